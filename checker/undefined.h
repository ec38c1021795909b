/* uninit-read: follows undefined bytes between the memories, to where they do harm. */
#ifndef ASC_CHECKER_UNDEFINED_H
#define ASC_CHECKER_UNDEFINED_H

#include "checker/extents.h"

/* Undefined bytes that a block has written to an output. Kernels copy whole data blocks and then
 * write the next row over the excess, so they are a finding only if they stay. */
typedef struct asc_undefined_output {
    uint64_t start, end;
    asc_finding_place place;
} asc_undefined_output;

/* A scalar read of undefined bytes. It is no error if the next store only passes it on to UB. */
typedef struct asc_undefined_read {
    asc_finding_place place; /* no call if there is none */
    asc_area area;
    asc_span element;
} asc_undefined_read;

typedef struct asc_undefined {
    ASC_LIST_OF(asc_undefined_output) outputs;
    asc_undefined_read read;
    bool has_loaded;           /* a scalar, since the last one was stored */
    uint32_t moving_lines[16]; /* of stores that came after a load */
} asc_undefined;

void asc_undefined_reset(asc_undefined *undefined);

/* Carries definedness as the record says. With `skips_gm`, what it reads there counts as defined.
 */
void asc_check_flow(asc_block *block, const asc_record *record, bool skips_gm);

/* Each reports what is left of its kind, and forgets it. */
void asc_check_undefined_read(asc_block *block);
void asc_check_undefined_outputs(asc_block *block);

#endif
