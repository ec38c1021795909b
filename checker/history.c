/* The accesses that a pipe has not waited for are the newest of each history, and in a kernel that
 * hands its buffers over they are few. */
#include "checker/history.h"

#include "checker/state.h"

enum {
    MERGE_REACH = 8, /* a loop body rarely has more operands */
    MOST_TOUCHES = 2048
};

static void report(asc_block *block, const asc_use *use, asc_pipe pipe, const asc_touch *earlier,
                   asc_span common)
{
    asc_note note = {ASC_FINDING_MISSING_SYNC,
                     .other = {earlier->site, earlier->call, block->idx, block->core},
                     .area = use->area, .bytes = common};
    const char *now = use->access == ASC_READ ? "reads" : "writes";
    const char *before = earlier->access == ASC_READ ? "reading" : "writing";
    const char *name = asc_pipe_name(use->pipe), *other_name = asc_pipe_name(pipe);
    if (pipe != use->pipe) {
        asc_note_finding(block, &note, "%s %s what %s may still be %s: no %s_%s event orders them",
                         name, now, other_name, before, other_name, name);
        return;
    }
    /* Kernels often copy the same values twice at a tail, which does no harm. */
    note.is_warning = !block->check->order.is_strict;
    note.fix = "put a PipeBarrier of that pipe between them";
    asc_note_finding(block, &note, "%s %s what an earlier call of its own may still be %s", name,
                     now, before);
}

static void compare_with(asc_block *block, const asc_use *use, asc_pipe pipe, bool writes)
{
    asc_order *order = &block->check->order;
    const asc_history *history = &order->histories[use->space][pipe][writes];
    const uint64_t waited = order->waited[use->pipe].of[pipe];
    for (size_t index = history->count; index-- > 0;) {
        const asc_touch *earlier = &history->items[index];
        asc_span common;
        if (earlier->time <= waited)
            return;
        if (!asc_spans_meet(&earlier->span, &use->span, &common))
            continue;
        const bool same_call = pipe == ASC_PIPE_V && earlier->time == order->now.of[pipe];
        const bool commutes = use->access >= ASC_ATOMIC && use->access == earlier->access;
        if (pipe == use->pipe && (same_call || commutes))
            continue;
        if (use->pipe == ASC_PIPE_S && !order->is_strict) {
            /* The device's compiler adds this event, and it orders all that follows too. */
            const asc_clock clock = asc_order_signal(order, pipe);
            asc_order_wait(order, ASC_PIPE_S, &clock);
            return;
        }
        report(block, use, pipe, earlier, common);
    }
}

static bool merge(asc_touch *touch, const asc_span *next, bool is_newest_of_its_site)
{
    asc_span *span = &touch->span;
    if (asc_span_absorb(span, next))
        return true;
    if (!is_newest_of_its_site || span->pitch || next->pitch || span->bytes != next->bytes ||
        next->start < span->start)
        return false;
    *span = asc_span_of_rows(span->start, span->bytes, 2, next->start - span->start);
    return true;
}

static bool same_access(const asc_touch *a, const asc_touch *b)
{
    return memcmp(&a->span, &b->span, sizeof a->span) == 0 && asc_same_site(a->site, b->site) &&
           a->call == b->call && a->access == b->access;
}

static size_t hash_of(const asc_touch *touch)
{
    const asc_span *span = &touch->span;
    const uint64_t mixed =
        span->start + (span->bytes + 1021 * (span->pitch + touch->site.line)) * 8191;
    return (size_t)(mixed * UINT64_C(0x9e3779b97f4a7c15) >> 40);
}

/* Of equal accesses the newest is the last to be waited for, so it stands for the others. Past the
 * limit the oldest go too. */
static void forget_repeats(asc_history *history)
{
    if (history->count == 0)
        return;
    uint16_t slots[2 * MOST_TOUCHES]; /* one more than an index, or 0 */
    const size_t slot_count =
        2 * history->count < ASC_COUNT_OF(slots) ? 2 * history->count : ASC_COUNT_OF(slots);
    memset(slots, 0, slot_count * sizeof *slots);
    size_t first = history->count;
    for (size_t index = history->count; index-- > 0 && history->count - first < MOST_TOUCHES;) {
        const asc_touch touch = history->items[index];
        size_t slot = hash_of(&touch) % slot_count;
        while (slots[slot] && !same_access(&history->items[slots[slot] - 1], &touch))
            slot = (slot + 1) % slot_count;
        if (!slots[slot]) {
            history->items[--first] = touch;
            slots[slot] = (uint16_t)(first + 1);
        }
    }
    history->count -= first;
    memmove(history->items, history->items + first, history->count * sizeof(asc_touch));
}

static void remember(asc_block *block, const asc_use *use)
{
    asc_order *order = &block->check->order;
    asc_history *history = &order->histories[use->space][use->pipe][use->access != ASC_READ];
    const uint64_t time = order->now.of[use->pipe];
    bool is_newest = true;
    for (uint64_t back = 1; back <= MERGE_REACH && back <= history->count; back++) {
        asc_touch *touch = &history->items[history->count - back];
        if (touch->time != time)
            break;
        if (!asc_same_site(touch->site, block->site) || touch->call != block->call ||
            touch->access != use->access)
            continue;
        if (merge(touch, &use->span, is_newest))
            return;
        is_newest = false;
    }
    if (history->count == history->capacity) {
        forget_repeats(history);
        if (!asc_list_reserve(history, history->count + !history->count))
            asc_check_out_of_memory();
    }
    history->items[history->count++] =
        (asc_touch){use->span, time, block->site, block->call, use->access};
}

static bool conflicts(const asc_use *use, const asc_touch *earlier, asc_span *common)
{
    return (use->access != ASC_READ || earlier->access != ASC_READ) &&
           asc_spans_meet(&earlier->span, &use->span, common);
}

static void report_between_cores(asc_block *block, const asc_use *use, const asc_block *other,
                                 const asc_touch *earlier, asc_span common)
{
    asc_note_finding(block,
                     &(asc_note){ASC_FINDING_MISSING_SYNC,
                                 .other = {earlier->site, earlier->call, other->idx, other->core},
                                 .area = use->area, .bytes = common,
                                 .fix = "put CrossCoreSetFlag and CrossCoreWaitFlag between them"},
                     "it %s what another core of the group may still be %s",
                     use->access == ASC_READ ? "reads" : "writes",
                     earlier->access == ASC_READ ? "reading" : "writing");
}

/* The owner forgets the visits that it knows are over. */
static void compare_with_visits(asc_block *block, asc_block *owner, const asc_use *use)
{
    __typeof__(owner->check->order.visits) *visits = &owner->check->order.visits;
    const asc_knowledge *known = asc_knowledge_now(block);
    size_t kept = 0;
    for (size_t i = 0; i < visits->count; i++) {
        const asc_visit visit = visits->items[i];
        const bool is_over =
            visit.phase != block->check->learner.phase ||
            visit.touch.time <= asc_known_time(known, visit.visitor->serial, visit.pipe);
        asc_span common;
        if (!is_over && visit.visitor != block && conflicts(use, &visit.touch, &common))
            report_between_cores(block, use, visit.visitor, &visit.touch, common);
        if (!(is_over && block == owner) && visits->count - i < MOST_TOUCHES)
            visits->items[kept++] = visit;
    }
    visits->count = kept;
}

void asc_history_add_visit(asc_block *block, asc_block *owner, const asc_use *use)
{
    asc_order *order = &owner->check->order;
    const asc_knowledge *known = asc_knowledge_now(block);
    const bool shares_phase = owner->check->learner.phase == block->check->learner.phase;
    for (int each = 0; shares_phase && each < 2 * ASC_PIPES; each++) {
        const asc_history *history = &order->histories[ASC_IN_CORE][each / 2][each % 2];
        const uint64_t over = asc_known_time(known, owner->serial, (asc_pipe)(each / 2));
        const uint64_t phase_start = owner->check->learner.phase_start.of[each / 2];
        asc_span common;
        for (size_t i = history->count;
             i-- > 0 && history->items[i].time > over && history->items[i].time > phase_start;)
            if (conflicts(use, &history->items[i], &common))
                report_between_cores(block, use, owner, &history->items[i], common);
    }
    compare_with_visits(block, owner, use);
    const asc_touch touch = {use->span, block->check->order.now.of[use->pipe], block->site,
                             block->call, use->access};
    asc_check_push(&order->visits,
                   (asc_visit){touch, block, use->pipe, block->check->learner.phase});
}

void asc_history_add(asc_block *block, const asc_use *use)
{
    asc_order *order = &block->check->order;
    const bool orders_itself = use->pipe == ASC_PIPE_S || use->pipe == ASC_PIPE_M ||
                               (use->pipe == ASC_PIPE_V && order->orders_vector_calls);
    for (uint32_t pipes = order->used_pipes & ~((uint32_t)orders_itself << use->pipe); pipes;
         pipes &= pipes - 1) {
        compare_with(block, use, (asc_pipe)__builtin_ctz(pipes), true);
        if (use->access != ASC_READ)
            compare_with(block, use, (asc_pipe)__builtin_ctz(pipes), false);
    }
    if (order->visits.count && use->space == ASC_IN_CORE)
        compare_with_visits(block, block, use);
    if (use->pipe != ASC_PIPE_S || order->is_strict) {
        order->used_pipes |= 1U << use->pipe;
        remember(block, use);
    }
}
