/* gm-bounds, and the log of each block's accesses to GM. */
#include "checker/gm_access.h"

#include "checker/history.h"
#include "checker/outputs.h"
#include "checker/state.h"
#include "checker/strays.h"

#include <asccpu/tiling.h>

asc_gm_extent asc_check_extent_of(const asc_block *block, asc_global tensor)
{
    const asc_extents *extents = &block->launch->check->extents;
    const uint64_t address = (uintptr_t)tensor.address;
    asc_gm_extent extent =
        asc_extents_find(extents, block->launch, address - (uint64_t)tensor.travelled);
    if (!extent.role && tensor.travelled)
        extent = asc_extents_find(extents, block->launch, address);
    if (!extent.role &&
        (block->launch->is_ascend_c || extents->declared.count || extents->allocated.count))
        asc_trace_stray(block, tensor.address, &extent);
    return extent;
}

static bool is_in_bounds(asc_block *block, const asc_gm_extent *extent, const asc_use *use,
                         uint32_t dtype)
{
    const char *verb = use->access == ASC_READ ? "reads" : "writes";
    const uint64_t end = asc_span_end(&use->span);
    if (use->span.start < extent->area.start || end > extent->padded_end || end < use->span.start) {
        asc_report_outside(block, use->area, &use->span, dtype, verb);
        return false;
    }
    if (end > extent->end)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_GM_BOUNDS, .is_warning = true, .is_summary = true,
                                     .area = use->area,
                                     .bytes = asc_span_of(extent->end, end - extent->end),
                                     .fix = "none is needed while the buffer ends its allocation; "
                                            "DataCopyPad moves exact lengths"},
                         "it %s the padding after its buffer", verb);
    return true;
}

static void log_access(asc_block *block, const asc_use *use, bool may_be_flag)
{
    asc_block_check *state = block->check;
    /* A poll that scans many flags learns from them all at once, afterwards. */
    const bool polls = use->access == ASC_READ && asc_same_site(state->poller.site, block->site);
    const asc_gm_record record = {use->span,
                                  asc_place_of(block),
                                  block->serial,
                                  .access = use->access,
                                  .pipe = (uint8_t)use->pipe,
                                  .may_be_flag = may_be_flag,
                                  .known = polls ? state->learner.known : asc_knowledge_now(block),
                                  .time = state->order.now.of[use->pipe],
                                  .first_phase = state->learner.phase,
                                  .last_phase = state->learner.phase};
    asc_check_log(block, &state->log, &record);
    asc_check_cache_access(block, &record, use->area);
}

bool asc_check_gm(asc_block *block, asc_pipe pipe, const asc_operand *operand,
                  const asc_gm_extent *extent)
{
    const asc_use use = {ASC_IN_GM,
                         pipe,
                         operand->access == ASC_SPOIL ? ASC_WRITE : operand->access,
                         asc_span_of_operand(operand),
                         &extent->area,
                         .operand = operand->name};
    block->check->unbounded_accesses += extent->role == ASC_GM_UNKNOWN;
    if (!is_in_bounds(block, extent, &use, operand->global.dtype))
        return false;
    if (extent->ledger)
        asc_ledger_touch(extent->ledger, use.access != ASC_READ, &use.span);
    if (extent->output && use.access != ASC_WRITE)
        asc_output_settle(block, extent->output, &use.span);
    asc_history_add(block, &use);
    log_access(block, &use, asc_may_write_flag(operand));
    asc_check_flag_write(block, pipe, operand);
    return true;
}

void asc_check_hand_in(asc_block *block, bool has_ended)
{
    asc_launch_check *check = block->launch->check;
    asc_block_check *state = block->check;
    bool whole = asc_check_coarsen(block, &state->log, false) &&
                 asc_check_coarsen(block, &state->cache.flushed, false);
    asc_gm_log_compact(&state->log);

    pthread_mutex_lock(&check->lock);
    whole = whole && !check->out_of_memory && asc_gm_log_append(&check->phase, &state->log) &&
            asc_cache_hand_in(block, has_ended);
    check->out_of_memory = !whole;
    check->raw_pointers += state->raw_pointers;
    check->unbounded_accesses += state->unbounded_accesses;
    pthread_mutex_unlock(&check->lock);
    state->log.count = state->poller.flags.count = 0;
    state->raw_pointers = state->unbounded_accesses = 0;
}
