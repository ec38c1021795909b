/* The accesses that a pipe has not waited for are the newest of each history, and in a kernel that
 * hands its buffers over they are few. */
#include "checker/history.h"

#include "checker/state.h"

#include <stdio.h>

enum {
    MERGE_REACH = 8, /* a loop body rarely has more operands */
    MOST_TOUCHES = 2048
};

static void report(asc_block *block, const asc_use *use, asc_pipe pipe, const asc_touch *earlier,
                   asc_span common)
{
    asc_note note = {ASC_FINDING_MISSING_SYNC,
                     .other = {earlier->site, earlier->call, block->idx, block->core},
                     .area = use->area, .tensor = use->area ? NULL : use->tensor, .bytes = common};
    const char *now = use->access == ASC_READ ? "reads" : "writes";
    const char *before = earlier->access == ASC_READ ? "reading" : "writing";
    const char *name = asc_pipe_name(use->pipe), *other_name = asc_pipe_name(pipe);
    char fix[200];
    /* A vector core's FIX stands for the cube core that serves its Matmul objects. */
    if (pipe == ASC_PIPE_FIX && use->pipe != pipe && block->core == ASC_VECTOR_CORE &&
        (block->launch->chip->features & ASC_FEATURE_SPLIT_CORES)) {
        note.fix = "wait for it first: WaitIterateAll, WaitIterateBatch or GetTensorC";
        asc_note_finding(block, &note, "%s %s what an asynchronous product may still be %s", name,
                         now, before);
        return;
    }
    if (pipe != use->pipe) {
        const asc_event event = (asc_event)ASC_EVENT_BETWEEN(pipe, use->pipe);
        snprintf(fix, sizeof fix,
                 "put %s(id) and %s(id) between them, with an id from FetchEventID%s",
                 asc_flag_call_name(event, true), asc_flag_call_name(event, false),
                 use->space == ASC_IN_CORE ? "; or hand the buffer over through a queue" : "");
        note.fix = block->launch->is_ascend_c ? fix : NULL;
        asc_note_finding(block, &note, "%s %s what %s may still be %s: no %s_%s event orders them",
                         name, now, other_name, before, other_name, name);
        return;
    }
    /* Kernels often copy the same values twice at a tail, which does no harm. */
    note.is_warning = !block->check->order.is_strict;
    snprintf(fix, sizeof fix, "put PipeBarrier<PIPE_%s>() between them", name);
    note.fix = fix;
    asc_note_finding(block, &note, "%s %s what an earlier call of its own may still be %s", name,
                     now, before);
}

static __attribute__((noinline)) void compare_with(asc_block *block, const asc_use *use,
                                                   asc_pipe pipe, bool writes)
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
        /* The device's compiler adds this event, and it orders all that follows too. */
        const bool is_added = use->pipe == ASC_PIPE_S && !order->is_strict;
        if (!is_added)
            report(block, use, pipe, earlier, common);
        /* So would the fix, and going on as if it were made leaves one finding for one event. */
        if (is_added || (use->space == ASC_IN_CORE && pipe != use->pipe)) {
            const asc_clock clock = asc_order_signal(order, pipe);
            asc_order_wait(order, use->pipe, &clock);
            return;
        }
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

static bool outline_meets(const asc_outline *outline, const asc_span *span)
{
    const uint64_t end = asc_span_end(span);
    bool meets = false;
    for (int i = 0; i < ASC_OUTLINE_RANGES; i++)
        meets |= span->start < outline->ends[i] && outline->starts[i] < end;
    return meets;
}

/* The nearest range grows, unless it is far off and another is free. */
static void outline_add(asc_outline *outline, const asc_span *span)
{
    enum { FAR_BYTES = 1 << 16 };
    const uint64_t start = span->start, end = asc_span_end(span);
    uint64_t least = UINT64_MAX;
    int nearest = 0;
    for (int i = 0; i < ASC_OUTLINE_RANGES; i++) {
        const uint64_t gap = !outline->ends[i]          ? FAR_BYTES
                             : start > outline->ends[i] ? start - outline->ends[i]
                             : end < outline->starts[i] ? outline->starts[i] - end
                                                        : 0;
        nearest = gap < least ? i : nearest;
        least = gap < least ? gap : least;
    }
    if (!outline->ends[nearest] || start < outline->starts[nearest])
        outline->starts[nearest] = start;
    if (end > outline->ends[nearest])
        outline->ends[nearest] = end;
}

/* What a loop mostly does next: the same bytes, those after them, or one more row. */
static inline bool extends(asc_span *span, const asc_span *next)
{
    const uint64_t from = next->start - span->start;
    if (next->pitch)
        return false;
    if (!span->pitch && from <= span->bytes) {
        span->bytes = from + next->bytes > span->bytes ? from + next->bytes : span->bytes;
        return true;
    }
    const bool is_next_row =
        span->pitch && from == span->rows * span->pitch && next->bytes == span->bytes;
    span->rows += is_next_row;
    return is_next_row;
}

static inline bool is_same_operand(const asc_touch *touch, const asc_block *block,
                                   const asc_use *use)
{
    return touch->site.line == block->site.line && touch->operand == use->operand &&
           touch->call == block->call && touch->access == use->access &&
           touch->site.file == block->site.file;
}

static __attribute__((noinline)) void remember_anew(asc_block *block, asc_history *history,
                                                    asc_use given)
{
    const asc_use *use = &given;
    asc_order *order = &block->check->order;
    const uint64_t time = order->now.of[use->pipe];
    bool is_newest = true;
    for (uint64_t back = 1; back <= MERGE_REACH && back <= history->count; back++) {
        asc_touch *touch = &history->items[history->count - back];
        if (touch->time != time)
            break;
        if (!is_same_operand(touch, block, use))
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
        (asc_touch){use->span, time, block->site, block->call, use->access, use->operand};
    for (int waiter = 0; waiter < ASC_PIPES; waiter++)
        order->pending[use->space][waiter] |= 1 << (2 * use->pipe + (use->access != ASC_READ));
}

static inline __attribute__((always_inline)) void remember(asc_block *block, const asc_use *use)
{
    asc_order *order = &block->check->order;
    const bool writes = use->access != ASC_READ;
    asc_history *history = &order->histories[use->space][use->pipe][writes];
    order->other_touches += use->space == ASC_IN_CORE && use->pipe != ASC_PIPE_V;
    if (use->space == ASC_IN_GM) {
        if (history->count == 0)
            order->gm_outlines[use->pipe][writes] = (asc_outline){0};
        outline_add(&order->gm_outlines[use->pipe][writes], &use->span);
    }
    const uint64_t time = order->now.of[use->pipe];
    for (size_t back = 1; back <= MERGE_REACH && back <= history->count; back++) {
        asc_touch *touch = &history->items[history->count - back];
        if (touch->time != time)
            break;
        if (!is_same_operand(touch, block, use))
            continue;
        if (extends(&touch->span, &use->span))
            return;
        break;
    }
    remember_anew(block, history, *use);
}

/* False if the use is sure to conflict with nothing in that history. */
static inline bool may_conflict(asc_order *order, const asc_use *use, asc_pipe pipe, bool writes)
{
    const asc_history *history = &order->histories[use->space][pipe][writes];
    const asc_touch *newest = &history->items[history->count - 1];
    const uint64_t waited = order->waited[use->pipe].of[pipe];
    if (newest->time <= waited) {
        order->pending[use->space][use->pipe] &= (uint16_t)~(1 << (2 * pipe + writes));
        return false;
    }
    if (use->space == ASC_IN_GM)
        return outline_meets(&order->gm_outlines[pipe][writes], &use->span);
    return (history->count > 1 && newest[-1].time > waited) ||
           (newest->span.start < asc_span_end(&use->span) &&
            use->span.start < asc_span_end(&newest->span));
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
                                 .area = use->area, .tensor = use->area ? NULL : use->tensor,
                                 .bytes = common,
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
    enum { WRITES = 0xaaaa };
    uint32_t histories = order->pending[use->space][use->pipe] &
                         (use->access == ASC_READ ? WRITES : UINT16_MAX) &
                         ~((orders_itself ? 3U : 0) << 2 * use->pipe);
    /* Each pipe's writes come first, so that a finding names a write if there is one. */
    for (histories = (histories & WRITES) >> 1 | (histories & ~WRITES) << 1; histories;
         histories &= histories - 1) {
        const int bit = __builtin_ctz(histories);
        if (may_conflict(order, use, (asc_pipe)(bit / 2), bit % 2 == 0))
            compare_with(block, use, (asc_pipe)(bit / 2), bit % 2 == 0);
    }
    if (order->visits.count && use->space == ASC_IN_CORE)
        compare_with_visits(block, block, use);
    if (use->pipe != ASC_PIPE_S || order->is_strict)
        remember(block, use);
}

static bool is_clear_for_vectors(const asc_order *order, const asc_buffer *buffer, bool writes)
{
    enum { MOST_COMPARED = 8 };
    for (uint32_t pending = order->pending[ASC_IN_CORE][ASC_PIPE_V]; pending;
         pending &= pending - 1) {
        const int bit = __builtin_ctz(pending), pipe = bit / 2;
        const asc_history *history = &order->histories[ASC_IN_CORE][pipe][bit % 2];
        const uint64_t waited = order->waited[ASC_PIPE_V].of[pipe];
        if (pipe == ASC_PIPE_V || !(writes || bit % 2))
            continue;
        for (size_t i = history->count; i-- > 0 && history->items[i].time > waited;) {
            const asc_span *span = &history->items[i].span;
            if (history->count - i > MOST_COMPARED ||
                (span->start < buffer->offset + buffer->bytes &&
                 buffer->offset < asc_span_end(span)))
                return false;
        }
    }
    return true;
}

void asc_history_add_in(asc_block *block, const asc_operand *operand, const asc_buffer *buffer,
                        asc_verdict *verdict)
{
    const asc_order *order = &block->check->order;
    const bool writes = operand->access != ASC_READ;
    if (verdict->until != order->other_touches + 1)
        *verdict = (asc_verdict){order->other_touches + 1,
                                 order->orders_vector_calls &&
                                     is_clear_for_vectors(order, buffer, writes)};
#define USE                                                                                        \
    &(asc_use)                                                                                     \
    {                                                                                              \
        ASC_IN_CORE, ASC_PIPE_V, writes ? ASC_WRITE : ASC_READ,                                    \
            asc_span_of(operand->rows.start, operand->rows.bytes), NULL, &operand->local,          \
            operand->name                                                                          \
    }
    if (verdict->is_clear && order->visits.count == 0)
        remember(block, USE);
    else
        asc_history_add(block, USE);
}
