/* A vector call's extent, resolved against the block's mask: which lanes of which repeats. */
#ifndef ASC_VECTOR_SCHEDULE_H
#define ASC_VECTOR_SCHEDULE_H

#include "runtime/memory/ub.h"

#include <asccpu/extent.h>
#include <asccpu/launch.h>

__extension__ typedef unsigned __int128 asc_mask;

typedef struct asc_schedule {
    uint64_t repeats; /* 0 if no lane is active */
    uint32_t lanes;   /* in a repeat */
    asc_mask mask;    /* of every repeat but the last */
    asc_mask last_mask;
    asc_strides dst, src0, src1;
} asc_schedule;

/* For operands whose widest has `bits` to an element, at least 16. A count becomes dense repeats.
 */
asc_schedule asc_schedule_make(asc_block *block, asc_extent extent, uint32_t bits,
                               uint64_t most_repeats);

/* What a call in the count form does to the block's mask. */
static inline void asc_note_count_form(asc_block *block, uint64_t count)
{
    if (count > UINT32_MAX)
        asc_fault(block, ASC_ERR_KERNEL, "the count is %" PRId64 ", which no UB holds",
                  (int64_t)count);
    block->modes.mask[0] = block->modes.mask[1] = UINT64_MAX;
    block->modes.counter_mode &= !!(block->launch->chip->features & ASC_QUIRK_KEEPS_COUNTER_MODE);
}

static inline asc_mask asc_first_lanes(uint64_t count)
{
    return count >= 128 ? ~(asc_mask)0 : ((asc_mask)1 << count) - 1;
}

/* Makes a call's mask the block's, and gives that. */
static inline asc_mask asc_keep_mask(asc_block *block, asc_mask_kind kind, uint64_t low,
                                     uint64_t high)
{
    uint64_t *kept = block->modes.mask;
    if (kind == ASC_MASK_KEPT)
        return (asc_mask)kept[1] << 64 | kept[0];
    const asc_mask mask = kind == ASC_MASK_LANES && !block->modes.counter_mode
                              ? asc_first_lanes(low)
                              : (asc_mask)high << 64 | low;
    kept[0] = (uint64_t)mask;
    kept[1] = (uint64_t)(mask >> 64);
    return mask;
}

static inline asc_mask asc_mask_of(const asc_schedule *schedule, uint64_t repeat)
{
    return repeat + 1 == schedule->repeats ? schedule->last_mask : schedule->mask;
}

/* One past the highest lane. */
static inline uint32_t asc_mask_end(asc_mask mask)
{
    if (mask >> 64)
        return 128 - (uint32_t)__builtin_clzll((uint64_t)(mask >> 64));
    return mask ? 64 - (uint32_t)__builtin_clzll((uint64_t)mask) : 0;
}

static inline bool asc_mask_is_prefix(asc_mask mask)
{
    return !(mask & (mask + 1));
}

/* The byte where a lane lies in an operand with `bits` to an element. */
static inline uint64_t asc_lane_offset(asc_strides strides, uint32_t bits, uint64_t repeat,
                                       uint32_t lane)
{
    const uint32_t byte = lane * bits / 8;
    return (repeat * strides.repeat + (uint64_t)(byte / ASC_DATA_BLOCK_BYTES) * strides.block) *
               ASC_DATA_BLOCK_BYTES +
           byte % ASC_DATA_BLOCK_BYTES;
}

/* Takes the lowest lanes out of `mask` that lie side by side in such an operand. */
bool asc_mask_take_run(asc_mask *mask, asc_strides strides, uint32_t bits, uint32_t *first,
                       uint32_t *count);

/* The bytes from such an operand's start to the end of the last data block that is touched. */
uint64_t asc_schedule_reach(const asc_schedule *schedule, asc_strides strides, uint32_t bits);

#endif
