/* The loops that the 950 can put around a copy. */
#include "runtime/memory/loop_mode.h"

#include "runtime/memory/operands.h"

void asc_set_copy_loop_at(asc_site site, asc_copy_direction direction, uint32_t level,
                          asc_copy_loop loop)
{
    asc_block *block = asc_vector_enter(site, "asc_set_copy_loop");
    if (!block)
        return;
    asc_block_require(block, ASC_FEATURE_SIMT, "loop mode");
    asc_require_range(block, "the direction", direction, ASC_COPY_OUT, ASC_COPY_IN);
    asc_require_range(block, "the level", level, 0, 1);
    asc_require_range(block, "the loop's size", (int64_t)loop.turns, 0, (1 << 21) - 1);
    if (loop.turns > 1) {
        asc_require_range(block, "the loop's stride in UB", (int64_t)loop.ub_step, 0,
                          (1 << 21) - 1);
        asc_require_range(block, "the loop's stride in GM", (int64_t)loop.gm_step, 0,
                          (INT64_C(1) << 40) - 1);
    }
    asc_register_state *state = asc_registers_of(block);
    asc_copy_loop *loops = state->loops[direction];
    loops[level] = loop;
    state->loops_run[direction] = loops[0].turns != 1 || loops[1].turns != 1;
}

asc_copy_loop asc_get_copy_loop(asc_copy_direction direction, uint32_t level)
{
    const asc_block *block = asc_current_block;
    return block && block->registers && (unsigned)direction <= ASC_COPY_IN && level < 2
               ? block->registers->loops[direction][level]
               : (asc_copy_loop){1};
}

asc_axis_registers *asc_axis_registers_of_block(void)
{
    static _Thread_local asc_axis_registers outside_a_kernel;
    return asc_current_block ? &asc_registers_of(asc_current_block)->axes : &outside_a_kernel;
}

bool asc_next_turn(const asc_copy_loop *loops, uint64_t done, asc_local *local, asc_global *global)
{
    const asc_copy_loop inner = loops[0], outer = loops[1];
    if (done == 0 || done >= inner.turns * outer.turns)
        return done < inner.turns * outer.turns;
    const bool wraps = done % inner.turns == 0;
    const uint64_t ub = wraps ? outer.ub_step - (inner.turns - 1) * inner.ub_step : inner.ub_step;
    const uint64_t gm = wraps ? outer.gm_step - (inner.turns - 1) * inner.gm_step : inner.gm_step;
    *local = asc_local_as(asc_local_slice(asc_local_as(*local, ASC_UINT8), (int64_t)ub),
                          (asc_dtype)local->dtype);
    *global = asc_global_as(asc_global_slice(asc_global_as(*global, ASC_UINT8), (int64_t)gm),
                            (asc_dtype)global->dtype);
    return true;
}
