/* Runs a sweep's loop over its repeats. */
#include "runtime/vector/sweep.h"

enum { BLOCK = ASC_DATA_BLOCK_BYTES, OPERANDS = ASC_SWEEP_OPERANDS, DST = ASC_SWEEP_DST };

const char *const asc_sweep_operand_names[OPERANDS] = {"dst", "src0", "src1", "bits"};

static void store_lanes(unsigned char *dst, const unsigned char *packed, asc_mask mask,
                        asc_strides strides, uint32_t bits)
{
    if (bits == 1) {
        for (uint32_t byte = 0; byte * 8 < asc_mask_end(mask); byte++)
            dst[byte] = packed[byte] & (unsigned char)(mask >> byte * 8);
        return;
    }
    for (uint32_t first, count; asc_mask_take_run(&mask, strides, bits, &first, &count);)
        memcpy(dst + asc_lane_offset(strides, bits, 0, first), packed + first * bits / 8,
               count * bits / 8);
}

/* A repeat with gaps in its mask or its operands: packs them, and stores only the active lanes. */
static void run_scattered(const asc_sweep *sweep, const asc_schedule *schedule,
                          unsigned char *const at[OPERANDS], asc_mask mask)
{
    _Alignas(64) unsigned char packed[OPERANDS][ASC_REPEAT_BYTES];
    const uint32_t lanes = asc_mask_end(mask);
    const bool in_place =
        schedule->dst.block == 1 && sweep->bits[DST] >= 8 && asc_mask_is_prefix(mask);
    unsigned char *from[OPERANDS] = {in_place ? at[DST] : packed[DST]};
    for (int operand = in_place; operand < OPERANDS; operand++) {
        const uint32_t bytes = asc_ceil_div_u32(lanes * sweep->bits[operand], 8);
        const size_t step = asc_sweep_strides(sweep, schedule, operand).block;
        if (operand != DST && step == 1) {
            from[operand] = at[operand];
        } else if (at[operand] && (operand != DST || sweep->args.reads_dst)) {
            from[operand] = packed[operand];
            for (uint32_t byte = 0; byte < bytes; byte += BLOCK)
                memcpy(packed[operand] + byte, at[operand] + byte * step, BLOCK);
        }
    }
    sweep->lanes(from[0], from[1], from[2], from[3], lanes, &sweep->args);
    if (!in_place)
        store_lanes(at[DST], packed[DST], mask, schedule->dst, sweep->bits[DST]);
}

static void run_repeats(asc_sweep *sweep, const asc_schedule *schedule,
                        unsigned char *const start[OPERANDS])
{
    unsigned char *at[OPERANDS];
    uint64_t pitches[OPERANDS];
    bool packed = asc_mask_is_prefix(schedule->mask);
    bool dense = schedule->mask == asc_first_lanes(schedule->lanes);
    for (int operand = 0; operand < OPERANDS; operand++) {
        at[operand] = start[operand];
        pitches[operand] = at[operand] ? asc_sweep_pitch(sweep, schedule, operand) : 0;
        packed &= !at[operand] || asc_sweep_strides(sweep, schedule, operand).block == 1;
        dense &= pitches[operand] == schedule->lanes * sweep->bits[operand] / 8;
    }
    const uint32_t lanes = asc_mask_end(schedule->mask),
                   last_lanes = asc_mask_end(schedule->last_mask);
    sweep->args.position = 0;
    if (packed && dense) {
        sweep->lanes(at[0], at[1], at[2], at[3], (schedule->repeats - 1) * lanes + last_lanes,
                     &sweep->args);
        return;
    }
    uint64_t repeat = 0;
    if (packed && at[ASC_SWEEP_SRC1] && !at[ASC_SWEEP_BITS]) {
        /* Rows against rows is the commonest case, so it has a loop with nothing to decide. */
        unsigned char *dst = at[0], *a = at[1], *b = at[2];
        for (; repeat + 1 < schedule->repeats; repeat++) {
            sweep->lanes(dst, a, b, NULL, lanes, &sweep->args);
            dst += pitches[0], a += pitches[1], b += pitches[2];
        }
        at[0] = dst, at[1] = a, at[2] = b;
    }
    for (; repeat < schedule->repeats; repeat++) {
        if (packed)
            sweep->lanes(at[0], at[1], at[2], at[3],
                         repeat + 1 < schedule->repeats ? lanes : last_lanes, &sweep->args);
        else
            run_scattered(sweep, schedule, at, asc_mask_of(schedule, repeat));
        sweep->args.position += schedule->lanes;
        for (int operand = 0; operand < OPERANDS; operand++)
            if (at[operand])
                at[operand] += pitches[operand];
    }
}

uint64_t asc_sweep_reach(const asc_sweep *sweep, const asc_sweep_layout *layout, int operand)
{
    const asc_schedule *schedule = &layout->schedule;
    const uint32_t bits = sweep->bits[operand];
    if (layout->count)
        return (layout->count * bits + 7) / 8;
    if (bits == 1)
        return (schedule->repeats - 1) * asc_sweep_pitch(sweep, schedule, operand) +
               schedule->lanes / 8;
    return asc_schedule_reach(schedule, asc_sweep_strides(sweep, schedule, operand), bits);
}

void asc_sweep_execute(asc_sweep *sweep, const asc_sweep_layout *layout)
{
    unsigned char *const *at = layout->at;
    if (layout->count)
        sweep->lanes(at[0], at[1], at[2], at[3], layout->count, &sweep->args);
    else
        run_repeats(sweep, &layout->schedule, at);
}
