/* A sweep as a kernel call, in its general form: resolved, validated, observed and run. */
#include "runtime/vector/checks.h"

enum { BLOCK = ASC_DATA_BLOCK_BYTES, OPERANDS = ASC_SWEEP_OPERANDS, DST = ASC_SWEEP_DST };

/* False if no lane is active. */
static bool schedule_repeats(asc_block *block, const asc_sweep *sweep, asc_extent extent,
                             asc_schedule *schedule)
{
    const uint32_t widest = sweep->bits[DST] > sweep->bits[1] ? sweep->bits[DST] : sweep->bits[1];
    *schedule = asc_schedule_make(block, extent, widest, ASC_MAX_REPEATS);
    if (sweep->whole_repeats) {
        schedule->mask = schedule->last_mask = asc_first_lanes(schedule->lanes);
        if (extent.repeat && !block->modes.counter_mode)
            schedule->repeats = extent.repeat->repeats;
    }
    if (schedule->repeats == 0)
        return false;
    const asc_mask even_lanes = ~(asc_mask)0 / 3, masks = schedule->mask & schedule->last_mask;
    if ((sweep->bits[DST] == 4 || sweep->bits[1] == 4) &&
        (masks & even_lanes) != (masks >> 1 & even_lanes))
        asc_fault(block, ASC_ERR_KERNEL, "the mask splits a byte of 4-bit integers");
    return true;
}

void asc_sweep_run_in_general(asc_block *block, asc_sweep *sweep, asc_extent extent)
{
    asc_sweep_layout layout;
    layout.count = 0;
    sweep->is_dense = !extent.repeat && extent.count;
    if (extent.repeat || sweep->same_bits) {
        if (!schedule_repeats(block, sweep, extent, &layout.schedule))
            return;
    } else {
        asc_note_count_form(block, extent.count);
        if (!(layout.count = extent.count))
            return;
    }
    for (int operand = 0; operand < OPERANDS; operand++)
        layout.at[operand] = sweep->bits[operand]
                                 ? asc_ub_range(block, sweep->tensors[operand],
                                                asc_sweep_reach(sweep, &layout, operand), BLOCK,
                                                asc_sweep_operand_names[operand])
                                 : NULL;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    if (block->check) {
        asc_check_constraints(block, asc_call_of(sweep),
                              sweep->tensors[sweep->bits[ASC_SWEEP_SRC0] != 0].dtype, extent);
        asc_check_sweep(block, sweep, &layout);
    }
    asc_sweep_execute(sweep, &layout);
}
