/* Hands each record and notice to the part of the checker that it concerns. */
#include "checker/observer.h"

#include "checker/gm_access.h"
#include "checker/queue_ids.h"
#include "checker/state.h"
#include "checker/threads.h"

#include <asccpu/tiling.h>

enum { CACHE_LINE = 64 };

bool asc_check_open_memory(asc_block *block, asc_memory memory)
{
    const asc_arena *arena = &block->arenas[memory];
    unsigned char **shadow = &block->check->shadows[memory];
    if (!*shadow &&
        !(*shadow = aligned_alloc(CACHE_LINE, asc_round_up_u64(arena->bytes + 1, CACHE_LINE))))
        return false;
    block->shadows[memory] = *shadow;
    /* A cube core has no UB, and the code that it shares with vector cores may use any value. */
    const bool is_real = memory != ASC_UB || block->core == ASC_VECTOR_CORE;
    memset(*shadow, is_real ? UINT8_MAX : 0, arena->bytes);
    if (is_real)
        asc_fill_loudly(arena->data, arena->bytes);
    return true;
}

static bool check_record(asc_block *block, const asc_record *record)
{
    bool in_bounds = true, has_flow = record->flow != ASC_FLOW_OWN;
    if (block->check->undefined.read.place.call && record->flow != ASC_FLOW_SCALAR)
        asc_check_undefined_read(block);
    for (const asc_operand *o = record->operands; o < record->operands + record->count; o++) {
        has_flow |= o->in_gm || o->access == ASC_SPOIL;
        if (o->in_gm) {
            const asc_gm_extent extent = asc_check_extent_of(block, o->global);
            in_bounds &= asc_check_gm(block, record->pipe, o, &extent);
        } else {
            asc_check_local(block, record->pipe, o);
            if (block->check->reserved.lost && !o->owner)
                asc_check_reserved_use(block, o);
        }
    }
    if (has_flow)
        asc_check_flow(block, record, !in_bounds);
    return in_bounds;
}

static void exempt(asc_block *block, const asc_span *span)
{
    asc_launch_check *check = block->launch->check;
    pthread_mutex_lock(&check->lock);
    bool is_kept = false;
    for (size_t i = 0; i < check->exempt.count && !is_kept; i++)
        is_kept = asc_span_absorb(&check->exempt.items[i], span);
    if (!is_kept && asc_list_reserve(&check->exempt, 1))
        check->exempt.items[check->exempt.count++] = *span;
    else if (!is_kept)
        check->out_of_memory = true;
    pthread_mutex_unlock(&check->lock);
}

static void check_notice(asc_block *block, asc_notice *notice)
{
    asc_order *order = &block->check->order;
    switch (notice->kind) {
    case ASC_CALL_BEGINS:
        /* A call's operands do not conflict with each other, so each gets a time of its own. */
        order->now.of[ASC_PIPE_V] += notice->pipe == ASC_PIPE_V && !order->orders_vector_calls;
        break;
    case ASC_CALL_ENDS:
        break;
    case ASC_MEMORY_OPENED:
        if (!asc_check_open_memory(block, (asc_memory)notice->index))
            asc_check_out_of_memory();
        break;
    case ASC_BUFFER_MADE:
        asc_check_new_buffer(block, notice->index, notice->queue);
        break;
    case ASC_BUFFER_MOVED:
        asc_check_hand_over(block, notice->index, notice->queue, notice->tensor);
        break;
    case ASC_PIPE_RESET:
        asc_check_pipe_reset(block);
        break;
    case ASC_FLAG_SET:
        asc_check_set_flag(block, notice->event, notice->index);
        break;
    case ASC_FLAG_WAITED:
        asc_check_wait_flag(block, notice->event, notice->index);
        break;
    case ASC_PIPE_DRAINED:
        asc_check_pipe_barrier(block, notice->pipe);
        break;
    case ASC_CLOCK_READ:
        *notice->clock = asc_order_signal(order, notice->pipe);
        /* The caller keeps it, and may yet pass it on to another block. */
        if (notice->index)
            asc_message_commit(block, &(asc_message){.clock = *notice->clock});
        break;
    case ASC_CLOCK_WAITED:
        asc_order_wait(order, notice->pipe, notice->clock);
        break;
    case ASC_CACHE_FLUSHED:
        asc_check_cache_flush(block, notice->span);
        break;
    case ASC_MODE_SET:
        block->check->mode_setters[notice->index] = asc_place_of(block);
        break;
    case ASC_EVENTS_FREED:
        asc_check_free_events(block, notice->queue);
        break;
    case ASC_HELD_IDS_ASKED:
        notice->index = asc_queue_ids_held(block, notice->event);
        break;
    case ASC_BOUNDS_ASKED: {
        const asc_gm_extent extent = asc_check_extent_of(block, *notice->global);
        *notice->bounds = asc_span_of(extent.area.start, extent.padded_end - extent.area.start);
        break;
    }
    case ASC_POINTER_TAKEN:
        /* The workspace's map sees by itself what is written there through a pointer. */
        block->check->raw_pointers++;
        if (notice->tensor)
            asc_check_local_pointer(block, *notice->tensor);
        break;
    case ASC_RAW_ACCESS: {
        asc_accessor *accessor = asc_check_raw_access(block, notice);
        if (accessor)
            asc_threads_access(block, accessor, notice->span);
        break;
    }
    case ASC_THREADS_MET:
    case ASC_WARP_MET:
    case ASC_THREAD_FENCED:
        asc_threads_order(block, notice);
        break;
    case ASC_RESERVED_WRITTEN:
        asc_check_reserved_write(block, notice->span);
        break;
    case ASC_SIMT_CALLED:
        if (!asc_threads_end(block))
            asc_check_simt_call(block);
        break;
    case ASC_GM_LOADED:
        if (notice->pipe == ASC_PIPE_S)
            asc_check_cached_load(block, notice);
        else
            asc_check_flag_read(block, notice, false);
        break;
    case ASC_GM_EXEMPT:
        exempt(block, notice->span);
        break;
    case ASC_SIGNALLED:
        asc_check_signal(block, notice);
        break;
    case ASC_SIGNAL_TAKEN:
        asc_check_take_signal(block, notice);
        break;
    case ASC_PHASE_LEFT:
        asc_check_undefined_read(block);
        asc_check_hand_in(block, false);
        break;
    case ASC_PHASE_ENTERED:
        asc_learner_start_phase(block);
        break;
    }
}

__attribute__((format(printf, 3, 0))) static void add_note(asc_block *block, const asc_note *given,
                                                           const char *format, va_list arguments)
{
    asc_note note = *given;
    asc_area area;
    if (!note.place.call)
        note.place = asc_place_of(block);
    if (note.tensor) {
        area = asc_check_area_of(block, *note.tensor);
        note.area = &area;
    }
    asc_findings_add_list(&block->launch->check->findings, &note, format, arguments);
}

const asc_observer asc_checker = {check_record, check_notice, add_note};
