/* unwritten-output: the bytes of an output that no block wrote. */
#include "checker/outputs.h"

bool asc_outputs_open(asc_extents *extents)
{
    for (size_t i = 0; i < extents->declared.count; i++) {
        asc_gm_extent *extent = &extents->declared.items[i];
        void *memory = (void *)(uintptr_t)extent->area.start; // NOLINT(performance-no-int-to-ptr)
        if (extent->must_be_written && !extent->ledger &&
            !((extent->output = calloc(1, sizeof *extent->output)) &&
              asc_workspace_map_cover(extent->output, memory, extent->area.bytes)))
            return false;
    }
    return true;
}

void asc_output_settle(asc_block *block, asc_workspace_map *output, const asc_span *rows)
{
    for (uint64_t row = 0, at = rows->start; row < rows->rows; row++, at += rows->pitch) {
        if (asc_workspace_map_is_written(output, at, rows->bytes))
            continue;
        /* Several blocks may come to add to the same bytes. */
        pthread_mutex_lock(&block->launch->check->lock);
        asc_workspace_map_zero(output, at, rows->bytes);
        pthread_mutex_unlock(&block->launch->check->lock);
    }
}

/* The output's write that is on the gap, or else ends nearest before it, or else starts nearest
 * after it. NULL if it has none. */
static const asc_gm_record *nearest_write(const asc_gm_log *writes, const asc_gm_extent *extent,
                                          const asc_span *gap, bool *is_on_it)
{
    const asc_gm_record *nearest = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < writes->count; i++) {
        const asc_gm_record *write = &writes->items[i];
        const uint64_t start = write->span.start, end = asc_span_end(&write->span);
        asc_span common;
        if (start < extent->area.start || start >= extent->end)
            continue;
        const uint64_t distance = asc_spans_meet(&write->span, gap, &common) ? 0
                                  : start > gap->start ? extent->area.bytes + start - gap->start
                                  : end < gap->start   ? 1 + gap->start - end
                                                       : 1;
        if (distance < least)
            nearest = write, least = distance;
    }
    *is_on_it = least == 0;
    return nearest;
}

static void report(asc_launch_check *check, const asc_gm_extent *extent, const asc_span *gap,
                   uint64_t count)
{
    bool is_added_to;
    asc_gm_log_compact(&check->writes);
    const asc_gm_record *write = nearest_write(&check->writes, extent, gap, &is_added_to);
    asc_note note = {ASC_FINDING_UNWRITTEN_OUTPUT, .place = write ? write->place : check->last_call,
                     .area = &extent->area, .bytes = *gap};
    if (!write)
        note.place.call = "the kernel";
    if (is_added_to)
        note.fix = "clear it with InitGlobalMemory and then SyncAll, or give the output an "
                   "InitValue in its definition";
    asc_findings_add(&check->findings, &note,
                     is_added_to
                         ? "%" PRIu64
                           " bytes of %s are updated atomically, but never given a first value"
                         : "no block writes %" PRIu64 " bytes of %s",
                     count, extent->area.name);
}

void asc_outputs_close(asc_launch_check *check, bool reports)
{
    for (size_t i = 0; i < check->extents.declared.count; i++) {
        const asc_gm_extent *extent = &check->extents.declared.items[i];
        if (!extent->output)
            continue;
        asc_span gap;
        asc_workspace_map_zero(extent->output, extent->area.start, extent->area.bytes);
        const uint64_t count = reports ? asc_workspace_map_count(extent->output, &gap) : 0;
        if (count)
            report(check, extent, &gap, count);
    }
}
