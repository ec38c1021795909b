/* Events and barriers between one core's pipes. */
#include "runtime/memory/event.h"

#include "runtime/core/record.h"

#include <asccpu/event.h>

static bool is_event(asc_event event)
{
    const asc_pipe source = asc_event_source(event), waiter = asc_event_waiter(event);
    return (unsigned)event < ASC_EVENTS && source != waiter && source != ASC_PIPE_ALL &&
           waiter != ASC_PIPE_ALL && event == ASC_EVENT_BETWEEN(source, waiter);
}

static asc_block *enter_event(asc_site site, const char *call, asc_event event, uint32_t id)
{
    asc_block *block = asc_block_enter(site, call);
    if (!block)
        return NULL;
    if (!is_event(event))
        asc_fault(block, ASC_ERR_KERNEL, "%d is no event", event);
    if (id >= ASC_EVENT_IDS)
        asc_fault(block, ASC_ERR_KERNEL, "the event id is %" PRIu32 "; ids are 0 to %d", id,
                  ASC_EVENT_IDS - 1);
    asc_pipe_state *pipe = &block->pipe;
    if (!pipe->has_events) {
        memset(pipe->reserved_ids, 0, sizeof pipe->reserved_ids);
        memset(pipe->flags_set, 0, sizeof pipe->flags_set);
        pipe->has_events = true;
    }
    return block;
}

/* The device's flag is one bit, and a second set is undefined there rather than sure to hang. So
 * sets are counted, and only a wait that nothing could ever end is a fault. */
static void set_flag(asc_block *block, asc_event event, uint32_t id)
{
    if (block->check)
        ASC_NOTICE(block, ASC_FLAG_SET, .event = event, .index = id);
    block->pipe.flags_set[event][id] += block->pipe.flags_set[event][id] < UINT8_MAX;
}

static void wait_flag(asc_block *block, asc_event event, uint32_t id)
{
    if (block->check)
        ASC_NOTICE(block, ASC_FLAG_WAITED, .event = event, .index = id);
    if (block->pipe.flags_set[event][id] > 0)
        block->pipe.flags_set[event][id]--;
    else if (!block->check)
        asc_fault(block, ASC_ERR_KERNEL,
                  "flag %" PRIu32 " of %s_%s is not set, so the device would wait forever", id,
                  asc_pipe_name(asc_event_source(event)), asc_pipe_name(asc_event_waiter(event)));
}

void asc_set_flag_at(asc_site site, asc_event event, uint32_t id)
{
    asc_block *block = enter_event(site, "asc_set_flag", event, id);
    if (block)
        set_flag(block, event, id);
}

/* Most kernels set their own flags, so one of the pipe's is set only when a wait needs it. */
static void lend_flag(asc_block *block, uint32_t id)
{
    asc_pipe_state *pipe = &block->pipe;
    if (id < ASC_PIPE_FLAGS && pipe->buffer_count && !pipe->flags_set[ASC_M_MTE1][id] &&
        !(pipe->flags_lent & 1U << id)) {
        pipe->flags_lent |= (uint8_t)(1U << id);
        set_flag(block, ASC_M_MTE1, id);
    }
}

void asc_take_back_flags(asc_block *block)
{
    for (uint32_t id = 0; id < ASC_PIPE_FLAGS; id++)
        if (block->pipe.flags_lent & 1U << id)
            wait_flag(block, ASC_M_MTE1, id);
}

void asc_wait_flag_at(asc_site site, asc_event event, uint32_t id)
{
    asc_block *block = enter_event(site, "asc_wait_flag", event, id);
    if (!block)
        return;
    if (event == ASC_M_MTE1 && block->launch->is_ascend_c)
        lend_flag(block, id);
    wait_flag(block, event, id);
}

static uint32_t free_id(asc_block *block, asc_event event)
{
    unsigned taken = block->pipe.reserved_ids[event];
    if (block->check) {
        asc_notice asked = {ASC_HELD_IDS_ASKED, .event = event};
        asc_tell_observers(block, &asked);
        taken |= asked.index;
    }
    const uint32_t id = (uint32_t)__builtin_ctz(~taken);
    if (id >= ASC_EVENT_IDS)
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_FLAG_MISMATCH,
                     "all %d ids of %s_%s are reserved", ASC_EVENT_IDS,
                     asc_pipe_name(asc_event_source(event)),
                     asc_pipe_name(asc_event_waiter(event)));
    return id;
}

uint32_t asc_fetch_event_id_at(asc_site site, asc_event event)
{
    asc_block *block = enter_event(site, "asc_fetch_event_id", event, 0);
    return block ? free_id(block, event) : 0;
}

uint32_t asc_alloc_event_id_at(asc_site site, asc_event event)
{
    asc_block *block = enter_event(site, "asc_alloc_event_id", event, 0);
    if (!block)
        return 0;
    const uint32_t id = free_id(block, event);
    block->pipe.reserved_ids[event] |= (uint8_t)(1U << id);
    return id;
}

void asc_release_event_id_at(asc_site site, asc_event event, uint32_t id)
{
    asc_block *block = enter_event(site, "asc_release_event_id", event, id);
    if (block)
        block->pipe.reserved_ids[event] &= (uint8_t)~(1U << id);
}

void asc_pipe_barrier_at(asc_site site, asc_pipe pipe)
{
    asc_block *block = asc_block_enter(site, "asc_pipe_barrier");
    if (block && (pipe < ASC_PIPE_V || (int)pipe >= ASC_PIPES))
        asc_fault(block, ASC_ERR_KERNEL,
                  "the pipe must be V, MTE1, MTE2, MTE3, M, FIX or ALL, not %s",
                  pipe == ASC_PIPE_S ? "S" : "an unknown value");
    if (block)
        ASC_NOTICE(block, ASC_PIPE_DRAINED, pipe);
}
