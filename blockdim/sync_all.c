/* SyncAll, in its hard and its software forms. */
#include "blockdim/sync_all.h"

#include "checker/checker.h"

#include <asccpu/sync.h>
#include <asccpu/tiling.h>

#include <stdio.h>

typedef struct {
    asc_wait wait;
    const asc_barrier *barrier;
    uint32_t round;
} barrier_wait;

static bool has_opened(const asc_wait *wait)
{
    const barrier_wait *at = (const barrier_wait *)wait;
    return atomic_load_explicit(&at->barrier->rounds, memory_order_acquire) != at->round;
}

static void describe(const asc_wait *wait, char *text, size_t size)
{
    snprintf(text, size, "the other blocks, in SyncAll number %" PRIu32,
             ((const barrier_wait *)wait)->round + 1);
}

static uint32_t blocks_in(const uint32_t blocks_of[2])
{
    return blocks_of[ASC_VECTOR_CORE] + blocks_of[ASC_CUBE_CORE];
}

static bool ends_phase(const asc_run *run, const asc_barrier *barrier)
{
    return blocks_in(barrier->blocks_of) == blocks_in(run->context.blocks_of);
}

void asc_barrier_arrive(asc_worker *worker)
{
    asc_run *run = worker->run;
    asc_barrier *barrier = worker->barrier;
    const uint32_t arrivals = worker->arrivals, all = blocks_in(barrier->blocks_of);
    worker->arrivals = 0;
    if (arrivals < all && atomic_fetch_add(&barrier->arrived, arrivals) + arrivals < all)
        return;
    if (run->context.check && ends_phase(run, barrier) && !asc_check_end_phase(&run->context))
        asc_run_cancel(run, ASC_ERR_MEMORY, "out of memory for the checker");
    const unsigned round = atomic_load_explicit(&barrier->rounds, memory_order_relaxed);
    atomic_store_explicit(&barrier->arrived, 0, memory_order_relaxed);
    atomic_store_explicit(&barrier->rounds, round + 1, memory_order_release);
    asc_signal_raise(&run->signal);
}

/* A block that has returned had passed every round that it came to. */
bool asc_barrier_is_stranded(const asc_run *run, const asc_wait *wait, asc_stall *stall)
{
    const barrier_wait *at = (const barrier_wait *)wait;
    for (int core = 0; wait->holds == has_opened && core < 2; core++) {
        const uint32_t leaver = atomic_load(&run->returned[core]);
        if (leaver >= at->barrier->blocks_of[core] || has_opened(wait))
            continue;
        stall->rounds = at->round;
        stall->leaver = leaver;
        stall->leaver_core = (asc_core)core;
        return true;
    }
    return false;
}

static void pass(asc_block *block, asc_barrier *barrier)
{
    asc_worker *worker = ((asc_fiber *)block)->worker;
    const barrier_wait wait = {{has_opened, describe, .needs_wake = true},
                               barrier,
                               atomic_load_explicit(&barrier->rounds, memory_order_relaxed)};
    const bool is_full = ends_phase(worker->run, barrier);
    const uint64_t channel = asc_channel(ASC_BARRIER_CHANNEL, (uintptr_t)barrier);
    ASC_OBSERVE(block, ASC_PIPE_ALL, 0);
    ASC_NOTICE(block, ASC_PIPE_DRAINED, ASC_PIPE_ALL);
    ASC_NOTICE(block, is_full ? ASC_PHASE_LEFT : ASC_SIGNALLED, ASC_PIPE_ALL, .channel = channel,
               .round = wait.round);
    if (worker->arrivals && worker->barrier != barrier)
        asc_barrier_arrive(worker);
    worker->barrier = barrier;
    worker->arrivals++;
    block->launch->wait(block, &wait.wait);
    ASC_NOTICE(block, is_full ? ASC_PHASE_ENTERED : ASC_SIGNAL_TAKEN,
               .index = blocks_in(barrier->blocks_of), .channel = channel, .round = wait.round);
}

static void pass_hard(asc_block *block, bool joins_cubes)
{
    if (!block)
        return;
    asc_run *run = (asc_run *)block->launch;
    asc_block_require(block, ASC_FEATURE_SYNC_ALL, "SyncAll");
    asc_block_require_cores(block);
    if (joins_cubes || run->context.group_size == 1)
        pass(block, &run->full_barrier);
    else if (block->core == ASC_VECTOR_CORE)
        pass(block, &run->vector_barrier);
}

void asc_sync_all_at(asc_site site)
{
    pass_hard(asc_block_enter(site, "asc_sync_all"), false);
}

void(asc_sync_all)(void)
{
    asc_sync_all_at((asc_site){0});
}

void asc_sync_all_cores_at(asc_site site)
{
    pass_hard(asc_block_enter(site, "asc_sync_all_cores"), true);
}

static asc_barrier *soft_barrier_of(asc_block *block, uint32_t blocks)
{
    asc_run *run = (asc_run *)block->launch;
    pthread_mutex_lock(&run->lock);
    asc_barrier *barrier = run->soft_barriers;
    while (barrier && barrier->blocks_of[ASC_VECTOR_CORE] != blocks)
        barrier = barrier->next;
    if (!barrier && (barrier = malloc(sizeof *barrier))) {
        *barrier = (asc_barrier){.blocks_of = {blocks}, .next = run->soft_barriers};
        run->soft_barriers = barrier;
    }
    pthread_mutex_unlock(&run->lock);
    if (!barrier)
        asc_fault(block, ASC_ERR_MEMORY, "out of memory for the barrier");
    return barrier;
}

/* A kernel may zero the flags itself on its way in, so they are looked at after the first pass. */
static void check_flags(asc_block *block, asc_barrier *barrier, asc_global flags)
{
    const asc_span span =
        asc_span_of((uintptr_t)flags.address,
                    barrier->blocks_of[ASC_VECTOR_CORE] * (uint64_t)ASC_DATA_BLOCK_BYTES);
    if (block->idx > 0 ||
        !ASC_RECORD(block, ASC_PIPE_MTE2, ASC_FLOW_OWN,
                    asc_global_rows("the flags", ASC_READ, flags, span.bytes, 1, 0)))
        return;
    asc_observe_order(block, ASC_PIPE_MTE2, ASC_PIPE_S);
    for (uint64_t at = 0; at < span.bytes; at += ASC_DATA_BLOCK_BYTES) {
        if (asc_shadow_is_defined(flags.address + at, sizeof(int32_t)))
            continue;
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_BARRIER,
                                     .fix =
                                         "zero 32 bytes of the flags for each block, on the host "
                                         "or in every block"},
                         "the flag of block %" PRIu64 " does not start as zero, so on the device a "
                         "block would pass too early or wait forever",
                         at / ASC_DATA_BLOCK_BYTES);
        return;
    }
}

void asc_soft_sync_all_at(asc_site site, asc_global flags, uint32_t blocks)
{
    asc_block *block = asc_vector_enter(site, "asc_soft_sync_all");
    if (!block)
        return;
    const uint32_t all = block->launch->blocks_of[ASC_VECTOR_CORE];
    if (blocks > all)
        asc_note_finding(block, &(asc_note){ASC_FINDING_BARRIER},
                         "it waits for %" PRIu32 " blocks of %" PRIu32
                         ", and would hang the device",
                         blocks, all);
    blocks = blocks ? asc_min_u32(blocks, all) : all;
    asc_block_require_cores(block);
    /* A block past the count has a flag that nobody looks at. */
    if (block->idx >= blocks)
        return;
    asc_barrier *barrier = soft_barrier_of(block, blocks);
    const bool is_first = atomic_load(&barrier->rounds) == 0;
    if (flags.address)
        ASC_NOTICE(block, ASC_GM_EXEMPT,
                   .span = &(asc_span){(uintptr_t)flags.address,
                                       blocks * (uint64_t)ASC_DATA_BLOCK_BYTES, 1});
    pass(block, barrier);
    if (block->check && is_first && flags.address)
        check_flags(block, barrier, flags);
}
