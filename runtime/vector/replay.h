/* The short way through a sweep, which keeps a small call cheap.
 *
 * A block remembers the loop that a call came to, for its dtypes on this chip and ISA. The next
 * such call needs only its operands' bounds checked. Whatever is unusual or at fault goes the long
 * way, which alone knows the rules and gives the messages. */
#ifndef ASC_VECTOR_REPLAY_H
#define ASC_VECTOR_REPLAY_H

#include "runtime/vector/plain.h"
#include "runtime/vector/sweep.h"

typedef enum { ASC_FILLS = 1, ASC_UNARY, ASC_WITH_A_SCALAR, ASC_BINARY, ASC_CASTS } asc_call_shape;

typedef struct asc_small_call {
    asc_call_shape shape;
    uint32_t variant;          /* the operation, or the rounding mode */
    asc_local dst, src0, src1; /* an absent source repeats the operand before it */
} asc_small_call;

static inline uint64_t asc_key_of(const asc_block *block, const asc_small_call *call)
{
    return block->memo_tag + ((uint64_t)((uint32_t)call->shape << 20 | call->variant << 12 |
                                         call->dst.dtype << 6 | call->src0.dtype)
                              << 40);
}

static inline asc_memo *asc_memo_for(asc_block *block, uint64_t key)
{
    return &block->memos[(uint32_t)(key >> 40) * UINT32_C(0x9e3779b1) >> (32 - ASC_MEMO_BITS)];
}

/* After the long way has run `sweep` for `call`. */
static inline void asc_remember(asc_block *block, const asc_small_call *call,
                                const asc_sweep *sweep)
{
    const uint64_t key = asc_key_of(block, call);
    const uint32_t dst_bits = sweep->bits[ASC_SWEEP_DST], src_bits = sweep->bits[ASC_SWEEP_SRC0];
    /* A call that the checker had something to say about must be heard each time. */
    if (!block->trace && (!block->check || (sweep->is_dense && block->findings == sweep->findings)))
        *asc_memo_for(block, key) = (asc_memo){key,
                                               block->call,
                                               (void (*)(void))sweep->lanes,
                                               (void (*)(void))sweep->args.in_float,
                                               (uint8_t)(dst_bits / 8),
                                               (uint8_t)((src_bits ? src_bits : dst_bits) / 8),
                                               (uint8_t)sweep->args.mode,
                                               sweep->args.reads_dst};
}

typedef struct asc_replay {
    asc_call_shape shape;
    uint32_t variant, offsets[3];
    const asc_memo *memo;
    const asc_lane_args *args;
} asc_replay;

bool asc_replay_repeats(asc_block *block, const asc_replay *replay, const asc_repeat *repeat);

/* Shows the count form to the checker. False, with nothing shown, if it must go the long way. */
bool asc_check_dense_sweep(asc_block *block, const asc_small_call *call, const asc_memo *memo,
                           uint64_t count);

/* False if the call must go the long way. `scalar` is as asc_lane_args has it. */
static inline __attribute__((always_inline)) bool
asc_replays(asc_site site, const asc_small_call *call, uint64_t scalar, asc_extent extent)
{
    asc_block *block = asc_current_vector_block;
    if (!block || ((call->variant >> 2 | call->dst.dtype | call->src0.dtype) >> 6) ||
        call->src0.dtype != call->src1.dtype)
        return false;
    const uint64_t key = asc_key_of(block, call);
    const asc_memo *memo = asc_memo_for(block, key);
    const uint32_t dst = call->dst.offset, src0 = call->src0.offset, src1 = call->src1.offset;
    if (memo->key != key || (dst | src0 | src1) % ASC_DATA_BLOCK_BYTES)
        return false;
    block->site = site;
    const asc_lane_args args = {scalar,
                                (asc_dtype)call->dst.dtype,
                                (asc_dtype)call->src0.dtype,
                                memo->mode,
                                memo->reads_dst,
                                0,
                                0,
                                (asc_lanes_fn)memo->in_float};
    if (extent.repeat)
        return !block->observed &&
               asc_replay_repeats(
                   block, &(asc_replay){call->shape, call->variant, {dst, src0, src1}, memo, &args},
                   extent.repeat);

    const uint64_t count = extent.count;
    if (count - 1 >= ASC_MAX_UB_BYTES || dst + count * memo->dst_size > block->ub_bytes ||
        (src0 > src1 ? src0 : src1) + count * memo->src_size > block->ub_bytes)
        return false;
    /* A copy, so that an unchecked call keeps its operands in registers. */
    if (block->observed &&
        !asc_check_dense_sweep(block,
                               &(asc_small_call){call->shape, 0, call->dst, call->src0, call->src1},
                               memo, count))
        return false;
    asc_note_count_form(block, count);
    unsigned char *ub = block->ub;
    ((asc_lanes_fn)memo->lanes)(ub + dst, call->shape == ASC_FILLS ? NULL : ub + src0,
                                call->shape == ASC_BINARY ? ub + src1 : NULL, NULL, count, &args);
    return true;
}

#endif
