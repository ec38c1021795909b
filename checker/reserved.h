/* scratch: calls that write to a fixed place in UB, whatever lies there. */
#ifndef ASC_CHECKER_RESERVED_H
#define ASC_CHECKER_RESERVED_H

#include "runtime/core/record.h"

typedef struct asc_reserved {
    asc_finding_place writer; /* no call if there has been none */
    asc_span bytes;
    uint32_t lost; /* a bit for each of their data blocks that held data, and has had none since */
    bool is_in_a_buffer, has_done_harm;
} asc_reserved;

void asc_check_reserved_write(asc_block *block, const asc_span *bytes);

/* For each local operand while `lost` is not 0. */
void asc_check_reserved_use(asc_block *block, const asc_operand *operand);

/* Warns of a write into a buffer that happened to do no harm. */
void asc_check_reserved_at_return(asc_block *block);

#endif
