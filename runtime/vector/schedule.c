/* Resolves a call's extent against the block's mask. */
#include "runtime/vector/schedule.h"

static void keep_mask(asc_block *block, asc_mask_kind kind, uint64_t low, uint64_t high)
{
    if ((unsigned)kind > ASC_MASK_KEPT)
        asc_fault(block, ASC_ERR_KERNEL, "%d is no kind of mask", kind);
    asc_keep_mask(block, kind, low, high);
}

void asc_set_mask_at(asc_site site, asc_mask_kind kind, uint64_t low, uint64_t high)
{
    asc_block *block = asc_vector_enter(site, "asc_set_mask");
    if (block)
        keep_mask(block, kind, low, high);
}

void asc_set_counter_mode_at(asc_site site, bool on)
{
    asc_block *block = asc_vector_enter(site, "asc_set_counter_mode");
    if (!block)
        return;
    ASC_NOTICE(block, ASC_MODE_SET, .index = ASC_COUNTER_MODE);
    block->modes.counter_mode = on;
}

static void cover(asc_schedule *schedule, uint64_t count)
{
    schedule->repeats = (count + schedule->lanes - 1) >> __builtin_ctz(schedule->lanes);
    schedule->mask = asc_first_lanes(schedule->lanes);
    schedule->last_mask = asc_first_lanes(((count - 1) & (schedule->lanes - 1)) + 1);
}

asc_schedule asc_schedule_make(asc_block *block, asc_extent extent, uint32_t bits,
                               uint64_t most_repeats)
{
    const asc_repeat *repeat = extent.repeat;
    if (bits < 16)
        asc_fault_as(block, ASC_ERR_DTYPE, ASC_FINDING_UNSUPPORTED,
                     "8-bit dtypes have no repeats; use the plain count form");
    asc_schedule schedule = {.lanes = ASC_REPEAT_BYTES * 8 >> __builtin_ctz(bits),
                             .dst = {1, 8},
                             .src0 = {1, 8},
                             .src1 = {1, 8}};
    if (!repeat) {
        asc_note_count_form(block, extent.count);
        cover(&schedule, extent.count);
        return schedule;
    }

    if (repeat->reserved_word || !ASC_RESERVED_IS_ZERO(repeat))
        asc_fault(block, ASC_ERR_KERNEL, "the repeat's reserved words are not zero");
    schedule.dst = repeat->dst;
    schedule.src0 = repeat->src0;
    schedule.src1 = repeat->src1;
    if ((repeat->dst.block | repeat->dst.repeat | repeat->src0.block | repeat->src0.repeat |
         repeat->src1.block | repeat->src1.repeat) > UINT16_MAX)
        asc_fault(block, ASC_ERR_KERNEL, "a stride is over %d", UINT16_MAX);
    keep_mask(block, repeat->mask_kind, repeat->mask[0], repeat->mask[1]);
    const uint64_t *mask = block->modes.mask;
    if (block->modes.counter_mode) {
        if (mask[0] > UINT32_MAX)
            asc_fault(block, ASC_ERR_KERNEL,
                      "in counter mode the mask is a count, but it is %#" PRIx64, mask[0]);
        cover(&schedule, mask[0]);
        return schedule;
    }
    if (block->check && repeat->mask_kind == ASC_MASK_LANES && repeat->mask[0] > schedule.lanes &&
        block->launch->is_ascend_c)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_NARROWED, .is_warning = true,
                                     .fix = "use more repeats, or the count form"},
                         "the mask is %" PRIu64 ", but a repeat has only %" PRIu32 " elements",
                         repeat->mask[0], schedule.lanes);
    asc_require_fit(block, "repeats", (int64_t)repeat->repeats, (int64_t)most_repeats);
    schedule.mask = ((asc_mask)mask[1] << 64 | mask[0]) & asc_first_lanes(schedule.lanes);
    schedule.last_mask = schedule.mask;
    schedule.repeats = schedule.mask ? repeat->repeats : 0;
    return schedule;
}

static uint32_t lowest_lane(asc_mask mask)
{
    return asc_mask_end(mask & -mask) - 1;
}

bool asc_mask_take_run(asc_mask *mask, asc_strides strides, uint32_t bits, uint32_t *first,
                       uint32_t *count)
{
    if (!*mask)
        return false;
    *first = lowest_lane(*mask);
    const asc_mask gaps = ~(*mask >> *first);
    *count = gaps ? lowest_lane(gaps) : 128;
    if (strides.block != 1) {
        const uint32_t per_block = ASC_DATA_BLOCK_BYTES * 8 / bits;
        *count = asc_min_u32(*count, per_block - *first % per_block);
    }
    *mask &= ~asc_first_lanes(*first + *count);
    return true;
}

uint64_t asc_schedule_reach(const asc_schedule *schedule, asc_strides strides, uint32_t bits)
{
    const uint64_t last = schedule->repeats - 1;
    const uint64_t in_last =
        asc_lane_offset(strides, bits, last, asc_mask_end(schedule->last_mask) - 1);
    const uint64_t before =
        last ? asc_lane_offset(strides, bits, last - 1, asc_mask_end(schedule->mask) - 1) : 0;
    return asc_round_up_u64((in_last > before ? in_last : before) + 1, ASC_DATA_BLOCK_BYTES);
}
