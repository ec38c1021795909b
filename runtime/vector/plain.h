/* The repeat form as kernels mostly use it: a run of lanes from the start of each repeat. */
#ifndef ASC_VECTOR_PLAIN_H
#define ASC_VECTOR_PLAIN_H

#include "runtime/vector/schedule.h"

typedef struct asc_plain {
    uint32_t repeats; /* 0 if the call is not of that form, is empty or is at fault */
    uint32_t lanes, last_lanes;
} asc_plain;

/* For repeats of 2^`lane_bits` lanes. It sets the block's mask, as asc_schedule_make would. */
static inline __attribute__((always_inline)) asc_plain asc_plain_of(asc_block *block,
                                                                    const asc_repeat *repeat,
                                                                    uint32_t lane_bits)
{
    const uint32_t full = 1U << lane_bits;
    const asc_plain none = {0};
    if ((repeat->dst.block | repeat->dst.repeat | repeat->src0.block | repeat->src0.repeat |
         repeat->src1.block | repeat->src1.repeat) > UINT16_MAX ||
        (unsigned)repeat->mask_kind > ASC_MASK_KEPT ||
        (repeat->reserved_word | repeat->reserved[0] | repeat->reserved[1]))
        return none;
    const asc_mask kept = asc_keep_mask(block, repeat->mask_kind, repeat->mask[0], repeat->mask[1]);
    if (block->modes.counter_mode) {
        const uint64_t last = (uint64_t)kept - 1;
        if (last >= ASC_MAX_UB_BYTES)
            return none;
        return (asc_plain){(uint32_t)(last >> lane_bits) + 1, full, (uint32_t)(last % full) + 1};
    }
    const asc_mask mask = kept & asc_first_lanes(full);
    if (!mask || !asc_mask_is_prefix(mask) || repeat->repeats > ASC_MAX_REPEATS)
        return none;
    return (asc_plain){(uint32_t)repeat->repeats, asc_mask_end(mask), asc_mask_end(mask)};
}

/* Whether `bytes` from an offset lie in UB, and start at a multiple of `alignment`. */
static inline bool asc_ub_holds(const asc_block *block, uint32_t offset, uint64_t bytes,
                                uint32_t alignment)
{
    return (offset + bytes <= block->ub_bytes) & !(offset % alignment);
}

#endif
