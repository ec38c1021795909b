/* Describes vector calls to the checker. For use only if `block->check` is set. */
#ifndef ASC_VECTOR_CHECKS_H
#define ASC_VECTOR_CHECKS_H

#include "runtime/vector/constraints.h"
#include "runtime/vector/sweep.h"

static inline unsigned char *asc_shadow_at(const asc_block *block, const unsigned char *ub)
{
    return block->shadows[ASC_UB] + (ub - block->ub);
}

static inline asc_basic_call asc_call_of(const asc_sweep *sweep)
{
    const bool has_scalar = asc_vector_op_sources(sweep->op) == 2 && !sweep->bits[ASC_SWEEP_SRC1];
    return (asc_basic_call)(sweep->op ? sweep->op + has_scalar * ASC_WITH_SCALAR : sweep->call);
}

void asc_check_sweep(asc_block *block, const asc_sweep *sweep, const asc_sweep_layout *layout);

/* The active lanes of one operand. */
void asc_check_strided(asc_block *block, const asc_schedule *schedule, asc_access access,
                       asc_local tensor, asc_strides strides, const char *name);

typedef enum { ASC_RESULT_OF_ALL, ASC_RESULT_OF_REPEAT, ASC_RESULT_OF_BLOCK } asc_result_scope;

/* Each result takes `bytes`. */
void asc_check_reduction(asc_block *block, asc_local dst, asc_local src,
                         const asc_schedule *schedule, asc_result_scope scope, uint32_t bytes);

typedef struct asc_whole_reduction {
    asc_local dst, work; /* a work buffer without a dtype is not used */
    const asc_schedule *schedule;
    bool is_sum, with_index, by_count;
} asc_whole_reduction;

/* What is left to say of ReduceSum, ReduceMax and ReduceMin after that. */
void asc_check_whole_reduction(asc_block *block, const asc_whole_reduction *reduction);

/* For a call whose dst may not share a byte with its source. */
void asc_check_apart(asc_block *block, asc_local dst, const asc_span *target,
                     const asc_span *source);

/* The two parts of asc_check_sweep that have files of their own. */
void asc_check_sweep_overlap(asc_block *block, const asc_sweep *sweep,
                             const asc_sweep_layout *layout);
void asc_shadow_sweep(const asc_block *block, const asc_sweep *sweep,
                      const asc_sweep_layout *layout);

#endif
