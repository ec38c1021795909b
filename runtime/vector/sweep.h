/* Runs a dense loop over an extent. Every call that makes one lane from one lane comes here. */
#ifndef ASC_VECTOR_SWEEP_H
#define ASC_VECTOR_SWEEP_H

#include "runtime/vector/lanes.h"
#include "runtime/vector/schedule.h"

enum { ASC_SWEEP_DST, ASC_SWEEP_SRC0, ASC_SWEEP_SRC1, ASC_SWEEP_BITS, ASC_SWEEP_OPERANDS };

typedef struct asc_sweep {
    asc_lanes_fn lanes;
    asc_lane_args args;
    asc_local tensors[ASC_SWEEP_OPERANDS];
    /* To an element; 0 for an operand that is absent. One of 1 bit is dense and has no strides. */
    uint8_t bits[ASC_SWEEP_OPERANDS];
    bool same_bits;     /* every repeat reads the first one's ASC_SWEEP_BITS */
    bool whole_repeats; /* the mask is ignored */
    asc_vector_op op;   /* none for a call that is not in the table */
    uint32_t call;      /* else its asc_call, if it has one */
    bool is_dense;      /* it ran in general, with a count */
    uint32_t findings;  /* the block's, when it began */
} asc_sweep;

/* Zeroing the whole struct would be a large part of a small call's time. */
static inline void asc_sweep_begin(asc_sweep *sweep, asc_local dst, uint32_t dst_bits)
{
    sweep->args.dst_dtype = (asc_dtype)dst.dtype;
    sweep->args.reads_dst = sweep->same_bits = sweep->whole_repeats = false;
    sweep->args.scalar = sweep->args.position = sweep->args.mode = 0;
    sweep->args.in_float = NULL;
    sweep->findings = asc_current_block->findings;
    sweep->op = ASC_VECTOR_OP_NONE;
    sweep->call = 0;
    sweep->tensors[ASC_SWEEP_DST] = dst;
    memset(sweep->bits, 0, sizeof sweep->bits);
    sweep->bits[ASC_SWEEP_DST] = (uint8_t)dst_bits;
}

static inline void asc_sweep_add(asc_sweep *sweep, int operand, asc_local tensor, uint32_t bits)
{
    sweep->tensors[operand] = tensor;
    sweep->bits[operand] = (uint8_t)bits;
}

static inline uint32_t asc_bits_of(asc_local tensor)
{
    return 8 * (uint32_t)asc_size_of(tensor.dtype);
}

/* A sweep whose extent has been resolved and whose operands have been found in UB. */
typedef struct asc_sweep_layout {
    uint64_t count; /* in the count form; else 0, and the schedule holds */
    unsigned char *at[ASC_SWEEP_OPERANDS];
    asc_schedule schedule;
} asc_sweep_layout;

extern const char *const asc_sweep_operand_names[ASC_SWEEP_OPERANDS];

static inline asc_strides asc_sweep_strides(const asc_sweep *sweep, const asc_schedule *schedule,
                                            int operand)
{
    if (sweep->bits[operand] == 1)
        return (asc_strides){1, 0};
    return operand == ASC_SWEEP_DST    ? schedule->dst
           : operand == ASC_SWEEP_SRC0 ? schedule->src0
                                       : schedule->src1;
}

/* The bytes from one repeat of an operand to the next. */
static inline uint64_t asc_sweep_pitch(const asc_sweep *sweep, const asc_schedule *schedule,
                                       int operand)
{
    if (sweep->bits[operand] == 1)
        return sweep->same_bits ? 0 : schedule->lanes / 8;
    return (uint64_t)asc_sweep_strides(sweep, schedule, operand).repeat * ASC_DATA_BLOCK_BYTES;
}

/* The bytes from an operand's start to the end of what is touched. */
uint64_t asc_sweep_reach(const asc_sweep *sweep, const asc_sweep_layout *layout, int operand);

void asc_sweep_execute(asc_sweep *sweep, const asc_sweep_layout *layout);

void asc_sweep_run_in_general(asc_block *block, asc_sweep *sweep, asc_extent extent);

/* Inline, so that a small call keeps its operands in registers. */
static inline __attribute__((always_inline)) void asc_sweep_run(asc_block *block, asc_sweep *sweep,
                                                                asc_extent extent)
{
    const uint64_t count = sweep->same_bits || block->observed || extent.repeat ? 0 : extent.count;
    if (count == 0) {
        asc_sweep_run_in_general(block, sweep, extent);
        return;
    }
    asc_note_count_form(block, count);
    unsigned char *at[ASC_SWEEP_OPERANDS];
#pragma GCC unroll 4
    for (int operand = 0; operand < ASC_SWEEP_OPERANDS; operand++) {
        const uint64_t bytes = (count * sweep->bits[operand] + 7) / 8;
        at[operand] = bytes ? asc_ub_range(block, sweep->tensors[operand], bytes,
                                           ASC_DATA_BLOCK_BYTES, asc_sweep_operand_names[operand])
                            : NULL;
    }
    sweep->lanes(at[0], at[1], at[2], at[3], count, &sweep->args);
}

#endif
