/* A runner is a stack that runs threads in a loop; the first is the block's own. When its thread
 * has to wait, it keeps that one, and another runner goes on with the threads that follow. So there
 * are only as many stacks as there are threads waiting at once. */
#include "runtime/simt/scheduler.h"

#include "runtime/core/context.h"
#include "runtime/core/lock.h"

#include <asccpu/tiling.h>

#include <sys/mman.h>

enum {
    WARP = ASC_WARP_THREADS,
    WARPS = ASC_MAX_LAUNCH_BOUND / WARP,
    /* The odd size spreads the stacks' tops over the cache's sets. */
    STACK_BYTES = 64 * 1024 + 448,
    POLLS_BEFORE_YIELDING = 64,
    MOST_IDLE = 256
};
#define CANARY UINT64_C(0x5afe57ac4b07704d)

typedef struct runner {
    struct runner *next;
    asc_context context;
    uint64_t *canary; /* a guard page each would use up the process's mappings */
    uint32_t thread;
    uint64_t value;
    asc_finding_place place; /* where it waits */
} runner;

typedef struct {
    runner *first, *last;
    uint32_t count;
} line;

typedef struct asc_scheduler {
    struct asc_scheduler *next_idle;
    uint32_t made; /* of the runners, which outlast a call */
    runner *running, *spare;
    line ready, at_barrier, polling;
    uint64_t meeting_warps; /* a bit for each that has threads in its line */
    line in_warp[WARPS];
    asc_meeting meetings[WARPS];
    runner own, runners[ASC_MAX_LAUNCH_BOUND];
    _Alignas(64) unsigned char stacks[ASC_MAX_LAUNCH_BOUND][STACK_BYTES];
} asc_scheduler;

static asc_scheduler *idle;
static uint32_t idle_count;

static void join(line *queue, runner *who)
{
    who->next = NULL;
    *(queue->count++ ? &queue->last->next : &queue->first) = who;
    queue->last = who;
}

static runner *leave(line *queue)
{
    runner *first = queue->first;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the queue is not empty
    queue->first = first->next;
    queue->count--;
    return first;
}

static void give_back(void *kept)
{
    asc_scheduler *scheduler = *(asc_scheduler **)kept;
    if (!scheduler)
        return;
    asc_lock();
    const bool is_kept = idle_count < MOST_IDLE;
    if (is_kept) {
        scheduler->next_idle = idle;
        idle = scheduler;
        idle_count++;
    }
    asc_unlock();
    if (is_kept)
        return;
    for (uint32_t i = 0; i < scheduler->made; i++)
        asc_context_destroy(&scheduler->runners[i].context);
    munmap(scheduler, sizeof *scheduler);
}

static asc_scheduler *take(asc_block *block)
{
    asc_lock();
    asc_scheduler *scheduler = idle;
    if (scheduler) {
        idle = scheduler->next_idle;
        idle_count--;
    }
    asc_unlock();
    if (scheduler)
        return scheduler;
    scheduler = mmap(NULL, sizeof *scheduler, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (scheduler == MAP_FAILED)
        asc_fault(block, ASC_ERR_MEMORY, "out of memory for the stacks of SIMT threads");
    madvise(scheduler, sizeof *scheduler, MADV_NOHUGEPAGE); /* only their tops are touched */
    return scheduler;
}

/* A block keeps its scheduler until it ends, however it ends. */
static asc_scheduler *scheduler_of(asc_simt_state *state)
{
    if (state->scheduler)
        return state->scheduler;
    asc_block *block = state->block;
    if (!block->scheduler)
        block->scheduler = asc_block_allocate(block, sizeof(asc_scheduler *), give_back);
    if (!*block->scheduler)
        *block->scheduler = take(block);
    asc_scheduler *scheduler = state->scheduler = *block->scheduler;
    scheduler->spare = NULL;
    for (uint32_t i = asc_min_u32(scheduler->made, state->count); i-- > 0;) {
        scheduler->runners[i].next = scheduler->spare;
        scheduler->spare = &scheduler->runners[i];
    }
    scheduler->ready.count = scheduler->at_barrier.count = scheduler->polling.count = 0;
    for (; scheduler->meeting_warps; scheduler->meeting_warps &= scheduler->meeting_warps - 1)
        scheduler->in_warp[__builtin_ctzll(scheduler->meeting_warps)].count = 0;
    scheduler->running = &scheduler->own;
    asc_context_adopt(&scheduler->own.context);
    return scheduler;
}

static bool same_line(asc_site a, asc_site b)
{
    return a.line == b.line &&
           (a.file == b.file || (a.file && b.file && strcmp(a.file, b.file) == 0));
}

/* Lanes that have diverged meet again soonest if those on the earliest line go first. */
static void hold_meeting(asc_simt_state *state, asc_scheduler *scheduler, uint32_t warp)
{
    line *waiting = &scheduler->in_warp[warp], later = {0};
    asc_site earliest = waiting->first->place.site;
    for (const runner *who = waiting->first; who; who = who->next)
        earliest = who->place.site.line < earliest.line ? who->place.site : earliest;
    asc_meeting *meeting = &scheduler->meetings[warp];
    meeting->active = 0;
    while (waiting->count) {
        runner *who = leave(waiting);
        const bool takes_part = same_line(who->place.site, earliest);
        meeting->active |= (uint32_t)takes_part << who->thread % WARP;
        meeting->values[who->thread % WARP] = who->value;
        join(takes_part ? &scheduler->ready : &later, who);
    }
    *waiting = later;
    scheduler->meeting_warps &= ~((uint64_t)!later.count << warp);
    ASC_NOTICE(state->block, ASC_WARP_MET, .index = warp);
}

static void check_barrier(asc_simt_state *state, const line *waiting)
{
    const runner *first = waiting->first, *other = first;
    while (other && same_line(other->place.site, first->place.site))
        other = other->next;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): somebody waits
    asc_note note = {ASC_FINDING_BARRIER, .place = first->place,
                     .fix = "let every thread come to the same barriers, in the same order"};
    if (other) {
        note.other = other->place;
        asc_note_finding(state->block, &note,
                         "thread %" PRIu32 " waits here, while thread %" PRIu32
                         " waits at another barrier",
                         first->thread, other->thread);
    } else if (waiting->count < state->count) {
        asc_note_finding(state->block, &note,
                         "%" PRIu32 " of %" PRIu32
                         " threads returned without coming to this barrier",
                         state->count - waiting->count, state->count);
    }
    ASC_NOTICE(state->block, ASC_THREADS_MET);
}

/* The thread to go on with, or NULL if the next is a new one, or there is none. */
static runner *pick(asc_simt_state *state, asc_scheduler *scheduler)
{
    if (scheduler->ready.count)
        return leave(&scheduler->ready);
    const uint32_t warp =
        scheduler->meeting_warps ? (uint32_t)__builtin_ctzll(scheduler->meeting_warps) : WARPS;
    const bool all_started = state->next == state->count;
    if (warp < WARPS && (all_started || state->next >= (warp + 1) * WARP)) {
        hold_meeting(state, scheduler, warp);
    } else if (all_started && scheduler->polling.count) {
        asc_yield();
        scheduler->ready = scheduler->polling;
        scheduler->polling.count = 0;
    } else if (all_started && scheduler->at_barrier.count) {
        if (state->block->check)
            check_barrier(state, &scheduler->at_barrier);
        scheduler->ready = scheduler->at_barrier;
        scheduler->at_barrier.count = 0;
    }
    return scheduler->ready.count ? leave(&scheduler->ready) : NULL;
}

static void require_whole_stack(asc_simt_state *state, const runner *who)
{
    if (who->canary && *who->canary != CANARY) {
        *who->canary = CANARY;
        asc_fault(state->block, ASC_ERR_LIMIT, "a SIMT thread has overrun its 64 KiB of stack");
    }
}

/* Runs new threads while there are any that come before the others. Gives who is next. */
static runner *run_out(asc_simt_state *state, asc_scheduler *scheduler)
{
    for (;;) {
        runner *next = pick(state, scheduler);
        if (next || state->next == state->count)
            return next;
        asc_simt_run_threads(state);
    }
}

static void runner_entry(void)
{
    asc_simt_state *state = asc_current_block->simt;
    asc_scheduler *scheduler = state->scheduler;
    runner *self = scheduler->running, *next = run_out(state, scheduler);
    require_whole_stack(state, self);
    self->next = scheduler->spare;
    scheduler->spare = self;
    scheduler->running = next ? next : &scheduler->own;
    asc_context_abandon(&self->context, &scheduler->running->context);
}

static runner *new_runner(asc_scheduler *scheduler)
{
    runner *fresh = scheduler->spare;
    if (fresh) {
        scheduler->spare = fresh->next;
        return fresh;
    }
    unsigned char *stack = scheduler->stacks[scheduler->made];
    fresh = &scheduler->runners[scheduler->made++];
    fresh->canary = (uint64_t *)(void *)stack;
    *fresh->canary = CANARY;
    asc_context_create(&fresh->context, stack + 64, STACK_BYTES - 64, runner_entry);
    return fresh;
}

static void wait_in(asc_simt_state *state, asc_scheduler *scheduler, line *queue)
{
    runner *self = scheduler->running;
    require_whole_stack(state, self);
    self->thread = asc_simt_running(state);
    self->place = asc_place_of(state->block);
    if (!asc_simt_waited)
        state->next = self->thread + 1;
    join(queue, self);

    runner *next = pick(state, scheduler);
    scheduler->running = next ? next : new_runner(scheduler);
    if (!next)
        asc_context_start(&self->context, &scheduler->running->context);
    else if (next != self)
        asc_context_resume(&self->context, &next->context);
    asc_simt_place(state, self->thread);
    asc_simt_waited = true;
}

void asc_scheduler_run_all(asc_simt_state *state)
{
    asc_simt_run_threads(state);
    asc_scheduler *scheduler = state->scheduler;
    if (!scheduler)
        return;
    scheduler->running = &scheduler->own;
    runner *next = run_out(state, scheduler);
    if (!next)
        return;
    scheduler->running = next;
    asc_context_resume(&scheduler->own.context, &next->context);
}

void asc_thread_barrier_at(asc_site site)
{
    asc_simt_state *state = asc_simt_enter(site, "asc_thread_barrier");
    if (state)
        wait_in(state, scheduler_of(state), &scheduler_of(state)->at_barrier);
}

asc_meeting *asc_scheduler_meet(asc_simt_state *state, uint64_t value)
{
    asc_scheduler *scheduler = scheduler_of(state);
    const uint32_t warp = asc_simt_running(state) / WARP;
    scheduler->running->value = value;
    scheduler->meeting_warps |= UINT64_C(1) << warp;
    wait_in(state, scheduler, &scheduler->in_warp[warp]);
    return &scheduler->meetings[warp];
}

void asc_scheduler_poll(asc_simt_state *state)
{
    /* The upper half says whose polls the lower half counts. */
    const uint32_t thread = asc_simt_running(state);
    state->polls = state->polls >> 16 == thread ? state->polls + 1 : thread << 16;
    if ((state->polls & UINT16_MAX) < POLLS_BEFORE_YIELDING)
        return;
    state->polls = 0;
    wait_in(state, scheduler_of(state), &scheduler_of(state)->polling);
}
