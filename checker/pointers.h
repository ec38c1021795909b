/* Accesses through raw pointers: who makes them, and whether they stay in their buffer. */
#ifndef ASC_CHECKER_POINTERS_H
#define ASC_CHECKER_POINTERS_H

#include "runtime/core/record.h"

/* What lies at an address: a buffer, a stretch of UB with no buffer, or nothing known. */
typedef struct asc_region {
    uint64_t start, end; /* addresses; equal if nothing is known */
    bool in_ub, is_buffer;
} asc_region;

/* One load, store or atomic of the kernel's code. */
typedef struct asc_accessor {
    const void *code;
    asc_finding_place place;
    asc_raw_kind kind;
    uint16_t number;       /* from 1 */
    asc_region home;       /* where it last went */
    uint64_t last;         /* its last address */
    struct asc_page *page; /* threads.c's shortcut */
} asc_accessor;

/* Gives the accessor if the access is a SIMT thread's, which threads.h must hear of next. */
asc_accessor *asc_check_raw_access(asc_block *block, const asc_notice *notice);

const asc_accessor *asc_accessor_numbered(const asc_block *block, uint16_t number);

/* Makes records of the bytes that an accessor has touched. */
void asc_accessor_record(asc_block *block, const asc_accessor *accessor, asc_pipe pipe,
                         uint64_t start, uint64_t end);

/* A note about the bytes at an address. `area` is room for it to use. */
asc_note asc_raw_note(const asc_block *block, asc_finding_kind kind, uint64_t home, asc_span bytes,
                      asc_area *area);

/* Pointers are handed out afresh for each SIMT call, so where accessors went says no more. */
void asc_accessors_forget(asc_block *block);

#endif
