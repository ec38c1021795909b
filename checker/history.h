/* missing-sync: compares each access with those of the block's pipes that it has not waited for. */
#ifndef ASC_CHECKER_HISTORY_H
#define ASC_CHECKER_HISTORY_H

#include "checker/order.h"

typedef struct asc_use {
    asc_space space;
    asc_pipe pipe;
    asc_access access;
    asc_span span;
    const asc_area *area; /* or NULL, for that of `tensor` */
    const asc_local *tensor;
    const char *operand;
} asc_use;

/* Reports the earlier accesses that this one conflicts with, and remembers it. */
void asc_history_add(asc_block *block, const asc_use *use);

/* Whether a whole buffer was free of conflicts. It holds until another pipe touches the core. */
typedef struct asc_verdict {
    uint64_t until; /* one more than the touches then */
    bool is_clear;
} asc_verdict;

/* The same for the vector pipe's dense operand, which lies in `buffer`. A loop of small calls has
 * its buffer compared once, and not each of its operands. */
void asc_history_add_in(asc_block *block, const asc_operand *operand, const asc_buffer *buffer,
                        asc_verdict *verdict);

/* Likewise for an access to the memory of `owner`, another block of the group. */
void asc_history_add_visit(asc_block *block, asc_block *owner, const asc_use *use);

#endif
