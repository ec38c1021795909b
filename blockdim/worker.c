/* One thread's scheduler: runs its blocks, and switches when one waits. */
#include "blockdim/worker.h"

#include "blockdim/groups.h"
#include "blockdim/stalls.h"
#include "blockdim/sync_all.h"
#include "checker/checker.h"
#include "checker/timeline.h"
#include "runtime/core/current.h"

#include <asccpu/threads.h>
#include <asccpu/tiling.h>

#include <sched.h>

enum {
    IDLE_FIBERS_KEPT = 128,   /* among all workers: enough for the cores of any chip */
    YIELDS_WHEN_DOOMED = 1024 /* a block that only rereads its input yields too, now and then */
};

static void note_work(asc_worker *worker)
{
    worker->has_worked = true;
    worker->vain_polls = 0;
}

static void wake_those_in(asc_worker *worker, asc_fiber_list *list)
{
    asc_fiber *fiber = list->first;
    list->first = NULL;
    for (asc_fiber *next; fiber; fiber = next) {
        next = fiber->next;
        asc_fiber_push(fiber->wait->holds(fiber->wait) ? &worker->ready : list, fiber);
    }
}

/* Moves the blocks whose wait has ended to the ready ones. */
static void wake_waiters(asc_worker *worker, bool must_arrive)
{
    if (worker->arrivals && (must_arrive || !asc_worker_may_start_group(worker)))
        asc_barrier_arrive(worker);
    const unsigned signal = atomic_load_explicit(&worker->run->signal.count, memory_order_acquire);
    if (signal != worker->seen) {
        worker->seen = signal;
        worker->vain_polls = 0;
        wake_those_in(worker, &worker->waiting_for_wake);
    }
    wake_those_in(worker, &worker->waiting);
}

static void switch_to(asc_worker *worker, asc_context *from, asc_fiber *fiber)
{
    asc_block *block = &fiber->block;
    worker->running = fiber;
    asc_make_current(block);
    if (block->trace)
        asc_trace_resume(block);
    const bool is_new = fiber->state == ASC_FIBER_NEW;
    fiber->state = ASC_FIBER_LIVE;
    if (is_new)
        asc_context_start(from, &fiber->context);
    else
        asc_context_resume(from, &fiber->context);
}

/* These run on a block's stack. */

static asc_worker *leave(asc_fiber *fiber)
{
    if (fiber->block.trace)
        asc_trace_suspend(&fiber->block);
    return fiber->worker;
}

__attribute__((noreturn)) static void end_block(asc_fiber *fiber, asc_fiber_state state)
{
    note_work(fiber->worker);
    fiber->state = state;
    asc_context_abandon(&fiber->context, &leave(fiber)->context);
}

static void note_return(asc_run *run, const asc_block *block)
{
    atomic_uint *lowest = &run->returned[block->core];
    for (unsigned seen = atomic_load_explicit(lowest, memory_order_relaxed); block->idx < seen;)
        if (atomic_compare_exchange_weak(lowest, &seen, block->idx) && atomic_load(&run->resting))
            asc_signal_raise(&run->signal);
}

static void run_block(void)
{
    asc_fiber *fiber = (asc_fiber *)asc_current_block;
    asc_run *run = fiber->worker->run;
    run->kernels[fiber->block.core](run->args);
    if (fiber->block.check)
        asc_check_return(&fiber->block);
    note_return(run, &fiber->block);
    end_block(fiber, ASC_FIBER_RETURNED);
}

__attribute__((noreturn)) static void fail_block(asc_block *block, const asc_block_fault *fault)
{
    asc_run *run = (asc_run *)block->launch;
    if (block->check)
        asc_check_fault(block, fault);
    if (!block->check || fault->status == ASC_ERR_MEMORY)
        asc_run_cancel(run, fault->status, "%s", fault->message);
    atomic_store(&run->has_fault, true);
    atomic_store(&run->is_doomed, true);
    end_block((asc_fiber *)block, ASC_FIBER_FAILED);
}

typedef struct {
    asc_dim3 thread, threads, block, blocks;
    bool waited;
} simt_place;

/* A SIMT function's indices are thread-locals, which the next block's function would overwrite. */
static simt_place simt_place_now(void)
{
    return (simt_place){asc_simt_thread, asc_simt_thread_count, asc_simt_block,
                        asc_simt_block_count, asc_simt_waited};
}

static void return_to(const simt_place *place)
{
    asc_simt_thread = place->thread;
    asc_simt_thread_count = place->threads;
    asc_simt_block = place->block;
    asc_simt_block_count = place->blocks;
    asc_simt_waited = place->waited;
}

/* The next block takes the thread straight from this one. */
static void wait_block(asc_block *block, const asc_wait *wait)
{
    asc_fiber *fiber = (asc_fiber *)block;
    asc_worker *worker = fiber->worker;
    note_work(worker);
    fiber->wait = wait;
    fiber->yields = 0;
    block->poll.is_compared = false;
    if (wait->needs_wake)
        asc_fiber_push(&worker->waiting_for_wake, fiber);
    if (!worker->ready.first)
        wake_waiters(worker, false);
    if (!wait->needs_wake)
        asc_fiber_push(&worker->waiting, fiber);

    if (!worker->ready.first || asc_run_is_cancelled(worker->run))
        asc_context_resume(&fiber->context, &leave(fiber)->context);
    else if (worker->ready.first != fiber)
        switch_to(leave(fiber), &fiber->context, asc_fiber_pop(&worker->ready));
    else
        asc_fiber_pop(&worker->ready);
    fiber->wait = NULL;
}

static void wait_anywhere(asc_block *block, const asc_wait *wait)
{
    if (!block->simt) {
        wait_block(block, wait);
        return;
    }
    const simt_place place = simt_place_now();
    wait_block(block, wait);
    return_to(&place);
}

static void wake_others(asc_block *block)
{
    asc_signal_raise(&((asc_run *)block->launch)->signal);
}

static void yield_block(asc_block *block, const void *polled)
{
    asc_fiber *fiber = (asc_fiber *)block;
    asc_worker *worker = fiber->worker;
    const asc_run *run = worker->run;
    if (block->check && atomic_load(&run->is_doomed) && ++fiber->doomed_yields > YIELDS_WHEN_DOOMED)
        end_block(fiber, ASC_FIBER_FAILED);
    if (polled && asc_fiber_polls_in_vain(fiber))
        worker->vain_polls++;
    else
        note_work(worker);
    /* With more threads than CPUs, the block that this one waits for may need this CPU. */
    if (!run->may_spin)
        sched_yield();
    asc_fiber_push(&worker->ready, fiber);
    const simt_place place = block->simt ? simt_place_now() : (simt_place){0};
    asc_context_resume(&fiber->context, &leave(fiber)->context);
    if (block->simt)
        return_to(&place);
}

/* The rest runs on the thread's own stack. */

/* True if the block that gave the thread back had yielded. */
static bool run_ready_block(asc_worker *worker)
{
    switch_to(worker, &worker->context, asc_fiber_pop(&worker->ready));
    asc_make_none_current();
    asc_fiber *last = worker->running;
    if (last->state == ASC_FIBER_LIVE)
        return !last->wait;
    asc_worker_end_member(worker, last);
    return false;
}

static void schedule(asc_worker *worker)
{
    const asc_run *run = worker->run;
    for (bool yielded = false; !asc_run_is_cancelled(run);) {
        if (yielded || !worker->ready.first)
            wake_waiters(worker, yielded);
        if (yielded)
            asc_worker_look_for_stranded(worker);
        /* Finishing started blocks first keeps few alive; but one that yields may be waiting for
         * a block that has yet to start. */
        if ((yielded || !worker->ready.first) && asc_worker_may_start_group(worker))
            asc_worker_start_group(worker, run_block);
        else if (worker->vain_polls > 2 * worker->live_groups * run->context.group_size)
            asc_worker_rest(worker, true);

        yielded = worker->ready.first && !asc_run_is_cancelled(run) && run_ready_block(worker);
        if (worker->ready.first || asc_worker_may_start_group(worker))
            continue;
        if (worker->live_groups == 0)
            return;
        wake_waiters(worker, true);
        if (!worker->ready.first && !asc_run_is_cancelled(run))
            asc_worker_rest(worker, false);
    }
}

static void abandon_all_in(asc_worker *worker, asc_fiber_list *list)
{
    while (list->first) {
        asc_fiber *fiber = asc_fiber_pop(list);
        if (atomic_load(&worker->run->status) == ASC_ERR_DEADLOCK && fiber->state == ASC_FIBER_LIVE)
            asc_run_add_stall(worker->run, fiber);
        if (fiber->state == ASC_FIBER_LIVE)
            asc_context_discard(&fiber->context);
        fiber->state = ASC_FIBER_FAILED;
        asc_worker_end_member(worker, fiber);
    }
}

void asc_run_connect(asc_run *run)
{
    run->context.wait = wait_anywhere;
    run->context.wake = wake_others;
    run->context.yield = yield_block;
    run->context.fail = fail_block;
}

void asc_worker_run(asc_run *run, uint32_t index, uint32_t threads, uint32_t team_size)
{
    asc_worker *worker = &run->workers[index];
    memset(worker, 0, offsetof(asc_worker, context));
    worker->run = run;
    worker->index = worker->next_group = index;
    worker->end_group = index + 1;
    worker->threads = threads;
    worker->team_size = team_size;
    worker->share = asc_ceil_div_u32(run->block_dim, threads);
    worker->may_claim = run->block_dim > threads;
    asc_context_adopt(&worker->context);

    schedule(worker);

    abandon_all_in(worker, &worker->ready);
    abandon_all_in(worker, &worker->waiting);
    abandon_all_in(worker, &worker->waiting_for_wake);
    /* A host that is short of memory needs it more than the next launch does. */
    const bool short_of_memory = atomic_load(&run->status) == ASC_ERR_MEMORY;
    asc_fiber_cache_trim(&worker->cache,
                         short_of_memory ? 0 : asc_ceil_div_u32(IDLE_FIBERS_KEPT, threads));
}
