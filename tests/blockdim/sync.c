#include "runtime/core/sanitizers.h"
#include "tests/blockdim/layouts.h"

#include <stdatomic.h>
#include <stdio.h>

enum { ROUNDS = 1000 };

typedef struct {
    bool with_barrier;
    /* Two rows, so that one barrier a round is enough. Relaxed: only SyncAll orders them. */
    atomic_int values[2][40];
    atomic_int stale;
} ring;

static void pass_around(void *args)
{
    ring *r = args;
    const uint32_t own = asc_block_idx(), neighbour = (own + 1) % asc_block_num();
    for (int round = 1; round <= ROUNDS; round++) {
        atomic_int *values = r->values[round % 2];
        atomic_store_explicit(&values[own], round * 100 + (int)own, memory_order_relaxed);
        if (r->with_barrier)
            asc_sync_all();
        if (atomic_load_explicit(&values[neighbour], memory_order_relaxed) !=
            round * 100 + (int)neighbour)
            r->stale++;
    }
}

TEST_EACH_LAYOUT(each_round_sees_the_neighbours_write)
{
    ring r = {.with_barrier = true};
    EXPECT_OK(LAUNCH(pass_around, &r));
    ck_assert_int_eq(r.stale, 0);
}

TEST_EACH_LAYOUT(the_same_rounds_go_wrong_without_the_barrier)
{
    ring r = {.with_barrier = false};
    EXPECT_OK(LAUNCH(pass_around, &r));
    ck_assert_int_gt(r.stale, 0);
}

static void one_block_leaves(void *leaver)
{
    asc_sync_all();
    asc_sync_all();
    if (asc_block_idx() != *(uint32_t *)leaver)
        asc_sync_all();
}

TEST_EACH_LAYOUT(a_block_that_returns_while_others_wait_is_named)
{
    for (uint32_t leaver = 0; leaver < BLOCKS; leaver++) {
        char named[64];
        snprintf(named, sizeof named, "block %" PRIu32 " returned after 2 SyncAll", leaver);
        EXPECT_ERROR(LAUNCH(one_block_leaves, &leaver), ASC_ERR_BARRIER, named, "sync.c:");
    }
}

static void wait_for_flag(asc_global flags, int64_t index)
{
    for (int32_t flag = 0; !flag;)
        asc_global_read(flags, index, &flag);
}

static void leave_wait_or_poll(void *flag)
{
    if (asc_block_idx() == 1)
        asc_sync_all();
    else if (asc_block_idx() > 1)
        wait_for_flag(asc_global_make(flag, ASC_INT32), 0);
}

TEST_EACH_LAYOUT(blocks_that_poll_do_not_hide_a_stranded_barrier)
{
    EXPECT_ERROR(LAUNCH(leave_wait_or_poll, &(int32_t){0}), ASC_ERR_BARRIER, "block 0 returned");
}

/* Each block needs the one after it, which on its thread has not started yet. */
static void chain_by_scalar_reads(void *flags)
{
    const asc_global global = asc_global_make(flags, ASC_INT32);
    if (asc_block_idx() + 1 < asc_block_num())
        wait_for_flag(global, asc_block_idx() + 1);
    asc_global_write(global, asc_block_idx(), &(int32_t){1});
}

static void barrier_by_scanning_flags(void *flags)
{
    const asc_global global = asc_global_make(flags, ASC_INT32);
    asc_global_write(global, asc_block_idx(), &(int32_t){1});
    for (int32_t total = 0, flag; total < (int32_t)asc_block_num();) {
        total = 0;
        for (uint32_t block = 0; block < asc_block_num(); block++, total += flag)
            asc_global_read(global, block, &flag);
    }
}

static void barrier_by_copies(void *flags)
{
    const asc_global global = asc_global_make(flags, ASC_INT32);
    const asc_local copy = asc_scratch_init(ASC_INT32, 40 * sizeof(int32_t));
    asc_global_write(global, asc_block_idx(), &(int32_t){1});
    for (uint32_t block = 0; block < asc_block_num();) {
        int32_t flag;
        asc_copy_in(copy, global, 40);
        asc_local_read(copy, block, &flag);
        block += (uint32_t)flag;
    }
}

TEST_EACH_LAYOUT(a_block_that_polls_gm_lets_the_others_run)
{
    const asc_kernel_fn kernels[] = {chain_by_scalar_reads, barrier_by_scanning_flags,
                                     barrier_by_copies};
    /* Polling by copies works, but to TSan it is a race. */
    for (int i = 0; i < COUNT_OF(kernels) - WITH_TSAN; i++) {
        int32_t flags[40] = {0};
        EXPECT_OK(LAUNCH(kernels[i], flags));
        ck_assert(flags[0] == 1 && flags[BLOCKS - 1] == 1);
    }
}

static void sync_once(void *args)
{
    (void)args;
    asc_sync_all();
}

static void yield_forever(void *args)
{
    for ((void)args;;)
        asc_yield();
}

TEST(only_host_lets_more_blocks_than_cores_wait)
{
    EXPECT_OK(asc_launch(sync_once, NULL, 41, &(asc_launch_options){.cores = 40}));
    EXPECT_OK(
        asc_launch(sync_once, NULL, 40, &(asc_launch_options){.platform = ASC_PLATFORM_910B4}));
    EXPECT_ERROR(
        asc_launch(sync_once, NULL, 41, &(asc_launch_options){.platform = ASC_PLATFORM_910B4}),
        ASC_ERR_BARRIER, "41 blocks on 40 cores", "910b4");
    EXPECT_ERROR(
        asc_launch(sync_once, NULL, 1, &(asc_launch_options){.platform = ASC_PLATFORM_310B}),
        ASC_ERR_UNSUPPORTED, "310b has no SyncAll");
}

/* With TSan's shadows, that many stacks are more mappings than Linux allows. */
TEST_EACH(live_blocks_have_a_limit, !WITH_TSAN)
{
    EXPECT_OK(asc_launch(sync_once, NULL, ASC_MAX_LIVE_BLOCKS, NULL));
    EXPECT_ERROR(asc_launch(sync_once, NULL, ASC_MAX_LIVE_BLOCKS + 1, NULL), ASC_ERR_LIMIT, "8192");
    EXPECT_ERROR(asc_launch(yield_forever, NULL, ASC_MAX_BLOCK_DIM, NULL), ASC_ERR_LIMIT,
                 "polling");
}
