/* Describes vector calls to the checker. For use only if `block->check` is set. */
#ifndef ASC_VECTOR_CHECKS_H
#define ASC_VECTOR_CHECKS_H

#include "runtime/vector/sweep.h"

static inline unsigned char *asc_shadow_at(const asc_block *block, const unsigned char *ub)
{
    return block->shadows[ASC_UB] + (ub - block->ub);
}

void asc_check_sweep(asc_block *block, const asc_sweep *sweep, const asc_sweep_layout *layout);

/* The active lanes of one operand. */
void asc_check_strided(asc_block *block, const asc_schedule *schedule, asc_access access,
                       asc_local tensor, asc_strides strides, const char *name);

typedef enum { ASC_RESULT_OF_ALL, ASC_RESULT_OF_REPEAT, ASC_RESULT_OF_BLOCK } asc_result_scope;

/* Each result takes `bytes`. */
void asc_check_reduction(asc_block *block, asc_local dst, asc_local src,
                         const asc_schedule *schedule, asc_result_scope scope, uint32_t bytes);

/* For a call whose dst may not share a byte with its source. */
void asc_check_apart(asc_block *block, asc_local dst, const asc_span *target,
                     const asc_span *source);

/* The two parts of asc_check_sweep that have files of their own. */
void asc_check_sweep_overlap(asc_block *block, const asc_sweep *sweep,
                             const asc_sweep_layout *layout);
void asc_shadow_sweep(const asc_block *block, const asc_sweep *sweep,
                      const asc_sweep_layout *layout);

#endif
