/* missing-sync: compares each access with those of the block's pipes that it has not waited for. */
#ifndef ASC_CHECKER_HISTORY_H
#define ASC_CHECKER_HISTORY_H

#include "checker/order.h"

typedef struct asc_use {
    asc_space space;
    asc_pipe pipe;
    asc_access access;
    asc_span span;
    const asc_area *area;
} asc_use;

/* Reports the earlier accesses that this one conflicts with, and remembers it. */
void asc_history_add(asc_block *block, const asc_use *use);

/* Likewise for an access to the memory of `owner`, another block of the group. */
void asc_history_add_visit(asc_block *block, asc_block *owner, const asc_use *use);

#endif
