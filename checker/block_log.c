/* Keeps a block's logs of GM accesses short. */
#include "checker/gm_access.h"
#include "checker/state.h"

#include <asccpu/tiling.h>

enum { SHORTEST_LOG = 64 };

static int compare_times(const void *left, const void *right)
{
    ASC_ORDER_BY(*(const uint64_t *)left, *(const uint64_t *)right);
    return 0;
}

/* The first of the times that is not before `time`, or `otherwise` if that is earlier. */
static uint64_t next_time(const asc_times *times, uint64_t time, uint64_t otherwise)
{
    size_t low = 0;
    for (size_t high = times->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (times->items[middle] < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low < times->count ? asc_min_u64(times->items[low], otherwise) : otherwise;
}

static bool add_time(asc_times *times, uint64_t time)
{
    if (!asc_list_reserve(times, 1))
        return false;
    times->items[times->count++] = time;
    return true;
}

/* The times of a pipe that the block could still pass on to another. */
static bool gather_times(const asc_block *block, int pipe, bool goes_on, asc_times *times)
{
    const asc_block_check *state = block->check;
    bool added = true;
    for (size_t i = 0; i < state->poller.flags.count; i++)
        added &= add_time(times, state->poller.flags.items[i]->message.clock.of[pipe]);
    for (int waiter = 0; goes_on && waiter < ASC_PIPES; waiter++)
        added &= add_time(times, state->order.waited[waiter].of[pipe]);
    for (unsigned i = 0; goes_on && i < block->pipe.buffer_count; i++)
        added &= add_time(times, state->buffers[i].signal.of[pipe]);
    for (int event = 0; goes_on && event < ASC_EVENTS; event++)
        for (int id = 0; state->order.used_events[event] && id < ASC_EVENT_IDS; id++)
            if (state->order.flags[event][id].is_set)
                added &= add_time(times, state->order.flags[event][id].clock.of[pipe]);
    asc_list_sort(times, compare_times);
    return added;
}

/* Another block learns only some of a pipe's times. Moving each record's up to the next of those
 * changes no verdict, and lets the records merge. False if memory is out. */
bool asc_check_coarsen(const asc_block *block, asc_gm_log *log, bool goes_on)
{
    asc_times untold[ASC_PIPES] = {{0}};
    uint32_t gathered = 0;
    bool whole = true;
    for (size_t i = 0; i < log->count && whole; i++) {
        asc_gm_record *record = &log->items[i];
        const int pipe = record->pipe;
        if (record->last_phase != block->check->learner.phase)
            continue;
        if (!(gathered >> pipe & 1))
            whole = gather_times(block, pipe, goes_on, &untold[pipe]);
        gathered |= 1U << pipe;
        const uint64_t latest = goes_on ? block->check->order.now.of[pipe] : UINT64_MAX;
        record->time = next_time(&block->check->learner.told[pipe], record->time,
                                 next_time(&untold[pipe], record->time, latest));
    }
    for (int pipe = 0; pipe < ASC_PIPES; pipe++)
        free(untold[pipe].items);
    return whole;
}

void asc_check_log(const asc_block *block, asc_gm_log *log, const asc_gm_record *record)
{
    if (asc_gm_log_absorb(log, record))
        return;
    const bool has_room =
        log->count < log->capacity ||
        (log->count ? asc_check_coarsen(block, log, true) : asc_list_reserve(log, SHORTEST_LOG));
    if (!has_room || !asc_gm_log_add(log, record))
        asc_check_out_of_memory();
}
