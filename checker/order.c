/* Vector clocks between one core's pipes, and flag-mismatch. */
#include "checker/queue_ids.h"
#include "checker/state.h"

void asc_order_reset(asc_order *order, bool is_strict, const asc_chip *chip)
{
    memset(order, 0, offsetof(asc_order, flags));
    order->is_strict = is_strict;
    order->orders_vector_calls = !is_strict || (chip->features & ASC_QUIRK_ORDERS_VECTOR_CALLS);
    order->visits.count = 0;
    for (int pipe = 0; pipe < ASC_PIPES; pipe++) {
        order->now.of[pipe] = 1;
        for (int space = 0; space < ASC_SPACES; space++)
            order->histories[space][pipe][0].count = order->histories[space][pipe][1].count = 0;
    }
}

void asc_order_free(asc_order *order)
{
    for (int space = 0; space < ASC_SPACES; space++)
        for (int pipe = 0; pipe < ASC_PIPES; pipe++)
            for (int writes = 0; writes < 2; writes++)
                free(order->histories[space][pipe][writes].items);
    free(order->visits.items);
}

asc_clock asc_order_signal(asc_order *order, asc_pipe pipe)
{
    asc_clock clock = pipe == ASC_PIPE_ALL ? order->now : order->waited[pipe];
    if (pipe != ASC_PIPE_ALL)
        clock.of[pipe] = order->now.of[pipe]++;
    for (int each = 0; pipe == ASC_PIPE_ALL && each < ASC_PIPES; each++)
        order->now.of[each]++;
    return clock;
}

void asc_order_wait(asc_order *order, asc_pipe pipe, const asc_clock *clock)
{
    if (pipe != ASC_PIPE_S && pipe != ASC_PIPE_ALL) {
        asc_clock_join(&order->waited[pipe], clock);
        return;
    }
    /* The scalar pipe hands the others their work, so while it waits they get none. */
    for (int waiter = 0; waiter < ASC_PIPES; waiter++)
        asc_clock_join(&order->waited[waiter], clock);
}

void asc_check_pipe_barrier(asc_block *block, asc_pipe pipe)
{
    asc_order *order = &block->check->order;
    /* Where it changes nothing, one time for many calls lets their accesses merge. */
    if (pipe == ASC_PIPE_V && order->orders_vector_calls)
        return;
    const asc_clock clock = asc_order_signal(order, pipe);
    asc_order_wait(order, pipe, &clock);
}

static asc_flag *flag_of(asc_order *order, asc_event event, uint32_t id)
{
    for (int each = 0; !order->used_events[event] && each < ASC_EVENT_IDS; each++)
        order->flags[event][each].is_set = false;
    order->used_events[event] = true;
    return &order->flags[event][id];
}

static void report_flag(asc_block *block, asc_note *note, asc_event event, uint32_t id,
                        const char *problem)
{
    asc_note_finding(block, note, "flag %" PRIu32 " of %s_%s %s", id,
                     asc_pipe_name(asc_event_source(event)), asc_pipe_name(asc_event_waiter(event)),
                     problem);
}

void asc_check_set_flag(asc_block *block, asc_event event, uint32_t id)
{
    asc_order *order = &block->check->order;
    asc_flag *flag = flag_of(order, event, id);
    asc_name_call(block, asc_flag_call_name(event, true));
    if (flag->is_set && !flag->is_blamed)
        report_flag(
            block,
            &(asc_note){ASC_FINDING_FLAG_MISMATCH, .other = asc_order_setter_of(block, event, id)},
            event, id, "is set twice with no wait between, which may hang the device");
    if (block->launch->is_ascend_c)
        asc_queue_id_check_set(block, event, id);
    const uint32_t extra_sets = flag->is_set && !flag->is_blamed ? flag->extra_sets + 1 : 0;
    *flag = (asc_flag){true, block->site, asc_order_signal(order, asc_event_source(event)),
                       .extra_sets = extra_sets};
}

void asc_check_wait_flag(asc_block *block, asc_event event, uint32_t id)
{
    asc_order *order = &block->check->order;
    asc_flag *flag = flag_of(order, event, id);
    asc_name_call(block, asc_flag_call_name(event, false));
    if (!flag->is_set) {
        /* A flag of that event with another id is most likely the one that was meant. */
        uint32_t meant = 0;
        while (meant < ASC_EVENT_IDS && !order->flags[event][meant].is_set)
            meant++;
        asc_note note = {ASC_FINDING_FLAG_MISMATCH};
        if (meant < ASC_EVENT_IDS) {
            note.other = asc_order_setter_of(block, event, meant);
            order->flags[event][meant].is_blamed = true;
        }
        report_flag(block, &note, event, id, "is not set, so the device would wait forever");
        /* Going on as if it were keeps the consequences out of the report. */
        flag->clock = asc_order_signal(order, asc_event_source(event));
    }
    /* A flag that was set twice has been reported, and so may be waited for twice. */
    flag->is_set = flag->is_blamed = flag->is_set && flag->extra_sets > 0;
    flag->extra_sets -= flag->is_set;
    asc_order_wait(order, asc_event_waiter(event), &flag->clock);
}

void asc_order_report_set_flags(asc_block *block)
{
    for (int event = 0; event < ASC_EVENTS; event++) {
        for (uint32_t id = 0; block->check->order.used_events[event] && id < ASC_EVENT_IDS; id++) {
            asc_flag *flag = &block->check->order.flags[event][id];
            if (flag->is_set && !flag->is_blamed)
                report_flag(block,
                            &(asc_note){ASC_FINDING_FLAG_MISMATCH,
                                        .place = asc_order_setter_of(block, (asc_event)event, id)},
                            (asc_event)event, id,
                            "is left set, for the core's next kernel to trip on");
            flag->is_set = false;
        }
    }
}
