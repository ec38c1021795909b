/* A set of GM accesses. It merges those of one block, place and kind that no other block can tell
 * apart in time, so that it grows with the ranges touched and the hand-overs, not with the
 * accesses. */
#ifndef ASC_CHECKER_GM_LOG_H
#define ASC_CHECKER_GM_LOG_H

#include "checker/knowledge.h"

/* A line of the scalar cache, from a store until its flush. */
#define ASC_DIRTY_LINE ASC_SPOIL
/* The store's own bytes, for as long. No real atomic has this kind. */
#define ASC_UNFLUSHED ASC_ATOMIC

typedef struct asc_gm_record {
    asc_span span;
    asc_finding_place place;
    uint32_t serial;
    uint32_t twins; /* other blocks that did just the same, and that this stands for */
    asc_access access;
    uint8_t pipe;
    bool may_be_flag;
    /* It starts after all that is known, in its first phase, and is over at `time`, in its last. */
    const asc_knowledge *known;
    uint64_t time;
    uint32_t first_phase, last_phase;
} asc_gm_record;

typedef ASC_LIST_OF(asc_gm_record) asc_gm_log;

/* These two give false if memory is out. */
bool asc_gm_log_add(asc_gm_log *log, const asc_gm_record *record);
bool asc_gm_log_append(asc_gm_log *log, const asc_gm_log *more);

/* Adds to one of the latest records, if it can. */
bool asc_gm_log_absorb(asc_gm_log *log, const asc_gm_record *record);

void asc_gm_log_compact(asc_gm_log *log);

/* Orders records that differ in kind or line; their blocks, times and bytes do not count. */
int asc_gm_record_compare_sources(const asc_gm_record *a, const asc_gm_record *b);
/* Orders one block's records as they happened. */
int asc_gm_record_compare_times(const asc_gm_record *a, const asc_gm_record *b);

#endif
