/* Follows the event ids that queues hold. */
#include "checker/queue_ids.h"

#include "checker/state.h"

uint32_t asc_queue_ids_held(const asc_block *block, asc_event event)
{
    uint32_t held = 0;
    for (unsigned i = 0; i < block->pipe.buffer_count; i++)
        if (block->check->buffers[i].event == event)
            held |= block->check->buffers[i].id_bit;
    return held;
}

static void report_clash(asc_block *block, asc_finding_place setter, asc_finding_place holder,
                         asc_event event, uint32_t id)
{
    asc_note_finding(block,
                     &(asc_note){ASC_FINDING_FLAG_MISMATCH, .place = setter, .other = holder,
                                 .fix = "take the id from FetchEventID just before SetFlag, or "
                                        "keep one from AllocEventID"},
                     "flag %" PRIu32 " of %s_%s is set here and by a queue, with no wait between, "
                     "which may hang the device",
                     id, asc_pipe_name(asc_event_source(event)),
                     asc_pipe_name(asc_event_waiter(event)));
}

void asc_queue_id_take(asc_block *block, unsigned buffer, asc_event event)
{
    const uint32_t reserved = block->pipe.has_events ? block->pipe.reserved_ids[event] : 0;
    const uint32_t taken = reserved | asc_queue_ids_held(block, event);
    const uint32_t of_pipe = event == ASC_M_MTE1 ? (1U << ASC_PIPE_FLAGS) - 1 : 0;
    const uint32_t past_pipe = (uint32_t)__builtin_ctz(~(taken | of_pipe));
    const uint32_t id = past_pipe < ASC_EVENT_IDS ? past_pipe : (uint32_t)__builtin_ctz(~taken);
    if (id >= ASC_EVENT_IDS) {
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_QUEUE_MISUSE,
                                     .fix = "use fewer buffers at this position, or call "
                                            "FreeAllEvent on a queue that is done"},
                         "the buffer needs an id of %s_%s, and all %d are taken",
                         asc_pipe_name(asc_event_source(event)),
                         asc_pipe_name(asc_event_waiter(event)), ASC_EVENT_IDS);
        return;
    }
    block->check->buffers[buffer].event = event;
    block->check->buffers[buffer].id_bit = (uint8_t)(1U << id);
    const asc_order *order = &block->check->order;
    if (order->used_events[event] && order->flags[event][id].is_set)
        report_clash(block, asc_order_setter_of(block, event, id), asc_place_of(block), event, id);
}

void asc_queue_id_check_set(asc_block *block, asc_event event, uint32_t id)
{
    for (unsigned i = 0; i < block->pipe.buffer_count; i++) {
        const asc_buffer_notes *notes = &block->check->buffers[i];
        if (notes->event == event && notes->id_bit == 1U << id)
            report_clash(block, asc_place_of(block), notes->last_move, event, id);
    }
}
