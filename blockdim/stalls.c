/* Finds out that no block can go on, and says what each waits for. */
#include "blockdim/stalls.h"

#include "blockdim/sync_all.h"
#include "checker/checker.h"
#include "runtime/core/clock.h"

#include <stdio.h>
#include <xxhash.h>

enum { YIELDS_BEFORE_SUSPICION = 64 };

/* The host could still write the flag, or the loop count in memory that is not the block's. */
#define POLL_NANOSECONDS INT64_C(2000000000)

static void stop(asc_run *run)
{
    atomic_store(&run->is_stalled, true);
    asc_run_cancel(run, ASC_ERR_DEADLOCK, "every block waits, and none can go on");
}

void asc_worker_look_for_stranded(asc_worker *worker)
{
    asc_run *run = worker->run;
    const asc_fiber *waiter = worker->waiting_for_wake.first;
    if (!waiter || !asc_barrier_is_stranded(run, waiter->wait, &(asc_stall){0}))
        return;
    atomic_store(&run->is_doomed, true);
    if (!run->context.check)
        stop(run);
}

void asc_worker_rest(asc_worker *worker, bool polls)
{
    asc_run *run = worker->run;
    const unsigned seen = worker->seen;
    if (!polls && worker->threads > 1 && run->may_spin && asc_signal_spin(&run->signal, seen))
        return;

    pthread_mutex_lock(&run->lock);
    /* No signal tells of a write to a polled flag, so any work may have been one. */
    run->has_pollers |= polls;
    const bool may_have_written = run->has_pollers && worker->has_worked;
    const bool is_current = !may_have_written && atomic_load(&run->signal.count) == seen;
    if (is_current && !(worker->is_resting && worker->rest_signal == seen)) {
        atomic_store(&run->resting, run->rest_signal == seen ? atomic_load(&run->resting) + 1 : 1);
        run->rest_signal = worker->rest_signal = seen;
        worker->is_resting = true;
    }
    const bool all_rest =
        is_current &&
        atomic_load(&run->resting) + atomic_load(&run->finished) == worker->team_size &&
        atomic_load(&run->signal.count) == seen;
    pthread_mutex_unlock(&run->lock);
    worker->has_worked = false;

    asc_worker_look_for_stranded(worker);
    if (may_have_written)
        asc_signal_raise(&run->signal);
    else if (all_rest)
        stop(run);
    else
        asc_signal_sleep(&run->signal, seen, polls);
}

static __attribute__((noinline)) uint64_t hash_of_state(const asc_fiber *fiber)
{
    const unsigned char *frame = __builtin_frame_address(0);
    const uintptr_t used =
        (uintptr_t)fiber->context.stack + fiber->context.stack_bytes - (uintptr_t)frame;
    /* A SIMT thread has a stack of its own. */
    if (used > fiber->context.stack_bytes)
        return (uint64_t)asc_nanoseconds();
    const asc_block *block = &fiber->block;
    return XXH3_64bits_withSeed(block->ub, block->pipe.used[ASC_UB],
                                XXH3_64bits_withSeed(frame, used, block->poll.writes));
}

/* A loop that merely rereads its input has a counter somewhere. One whose registers, stack and UB
 * are the same at each turn can be ended only by another block. */
bool asc_fiber_polls_in_vain(asc_fiber *fiber)
{
    fiber->block.poll.is_compared = ++fiber->yields >= YIELDS_BEFORE_SUSPICION;
    if (fiber->yields <= YIELDS_BEFORE_SUSPICION)
        return false;
    __builtin_unwind_init();
    const uint64_t hash = hash_of_state(fiber);
    if (hash == fiber->state_hash)
        return asc_nanoseconds() - fiber->same_since > POLL_NANOSECONDS;
    /* After the first change, look only now and then. */
    fiber->yields = fiber->yields > YIELDS_BEFORE_SUSPICION + 2 ? 0 : fiber->yields;
    fiber->state_hash = hash;
    fiber->same_since = asc_nanoseconds();
    return false;
}

void asc_run_add_stall(asc_run *run, const asc_fiber *fiber)
{
    asc_stall stall = {asc_place_of(&fiber->block), "a flag in GM to change"};
    if (fiber->wait) {
        fiber->wait->describe(fiber->wait, stall.awaited, sizeof stall.awaited);
        stall.is_stranded = asc_barrier_is_stranded(run, fiber->wait, &stall);
    }
    pthread_mutex_lock(&run->lock);
    if (asc_list_reserve(&run->stalls, 1))
        run->stalls.items[run->stalls.count++] = stall;
    pthread_mutex_unlock(&run->lock);
}

static int compare_lines(const asc_stall *a, const asc_stall *b)
{
    ASC_ORDER_BY(b->is_stranded, a->is_stranded);
    ASC_ORDER_BY(a->place.site.line, b->place.site.line);
    const int by_file = strcmp(a->place.site.file ? a->place.site.file : "",
                               b->place.site.file ? b->place.site.file : "");
    return by_file ? by_file : strcmp(a->place.call, b->place.call);
}

static int compare_waits(const asc_stall *a, const asc_stall *b)
{
    const int by_line = compare_lines(a, b);
    ASC_ORDER_BY(by_line, 0);
    ASC_ORDER_BY(b->place.core, a->place.core);
    return strcmp(a->awaited, b->awaited);
}

static int compare_stalls(const void *left, const void *right)
{
    const asc_stall *a = left, *b = right;
    const int by_wait = compare_waits(a, b);
    ASC_ORDER_BY(by_wait, 0);
    ASC_ORDER_BY(a->place.block, b->place.block);
    return 0;
}

static const asc_stall *end_of_alike(const asc_stall *first, const asc_stall *end,
                                     int (*compare)(const asc_stall *, const asc_stall *))
{
    const asc_stall *next = first + 1;
    while (next < end && compare(first, next) == 0)
        next++;
    return next;
}

/* Such as "blocks 0 to 3, 6 wait for cross-core flag 2". */
static void print_waits(FILE *text, const asc_stall *first, const asc_stall *end)
{
    for (const asc_stall *next, *wait = first; wait < end; wait = next) {
        next = end_of_alike(wait, end, compare_waits);
        fprintf(text, "%s%s%s ", wait > first ? ", and " : "", asc_block_title(wait->place.core),
                next - wait > 1 ? "s" : "");
        for (const asc_stall *last, *stall = wait; stall < next; stall = last + 1) {
            for (last = stall; last + 1 < next && last[1].place.block == last->place.block + 1;)
                last++;
            fprintf(text, "%s%" PRIu32, stall > wait ? ", " : "", stall->place.block);
            if (last > stall)
                fprintf(text, " to %" PRIu32, last->place.block);
        }
        fprintf(text, " wait%s for %s", next - wait > 1 ? "" : "s", wait->awaited);
    }
}

static asc_status report_stranded(asc_run *run, const asc_stall *first, const asc_stall *end)
{
    char leaver[96];
    snprintf(leaver, sizeof leaver,
             "%s %" PRIu32 " returned after %" PRIu32 " SyncAll calls, while %s",
             asc_block_title(first->leaver_core), first->leaver, first->rounds,
             asc_block_title(first->place.core));
    if (!run->context.check)
        return asc_fail(ASC_ERR_BARRIER, "%s %" PRIu32 " waits in %s%s; the device would hang",
                        leaver, first->place.block,
                        asc_call_in_words(first->place.call, run->context.is_ascend_c).text,
                        asc_site_describe(first->place.site).text);
    const uint64_t alike = (uint64_t)(end_of_alike(first, end, compare_lines) - first);
    asc_check_report_wait(
        &run->context,
        &(asc_note){ASC_FINDING_BARRIER, .repeats = alike - 1, .place = first->place},
        "%s %" PRIu32 " waits in one more; the device would hang", leaver, first->place.block);
    asc_check_discard_phase(&run->context);
    return ASC_OK;
}

asc_status asc_run_report_stalls(asc_run *run)
{
    asc_list_sort(&run->stalls, compare_stalls);
    char all[ASC_MESSAGE_BYTES] = "";
    FILE *text = run->stalls.count ? fmemopen(all, sizeof all - 1, "w") : NULL;
    if (!text)
        return asc_fail(ASC_ERR_DEADLOCK, "deadlock: %s", run->message);
    const asc_stall *first = run->stalls.items, *end = first + run->stalls.count;
    /* Blocks that wait for one that has faulted are no news. */
    const bool is_deadlock = !first->is_stranded && !atomic_load(&run->has_fault);
    for (const asc_stall *next, *line = first; is_deadlock && line < end; line = next) {
        next = end_of_alike(line, end, compare_lines);
        if (run->context.check)
            rewind(text);
        else
            fprintf(text, "%sin %s%s, ", line > first ? "; " : "",
                    asc_call_in_words(line->place.call, run->context.is_ascend_c).text,
                    asc_site_describe(line->place.site).text);
        print_waits(text, line, next);
        if (!run->context.check)
            continue;
        fputc('\0', text);
        fflush(text);
        asc_check_report_wait(&run->context,
                              &(asc_note){ASC_FINDING_DEADLOCK,
                                          .repeats = (uint64_t)(next - line - 1),
                                          .place = line->place},
                              "%s, and no block can go on", all);
    }
    fclose(text);
    if (first->is_stranded)
        return report_stranded(run, first, end);
    return run->context.check ? ASC_OK
                              : asc_fail(ASC_ERR_DEADLOCK, "deadlock: no block can go on: %s", all);
}
