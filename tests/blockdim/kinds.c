/* Launches with cube cores: who each block is, its memories, and the flags between them. */
#include "runtime/core/sanitizers.h"
#include "tests/blockdim/layouts.h"
#include "tests/support/kernel.h"

#include <stdatomic.h>

enum { ROUNDS = 50 };

#define LAUNCH_AS(launch_kind, kernel, args)                                                       \
    asc_launch(kernel, args, BLOCKS,                                                               \
               &(asc_launch_options){.threads = layouts[each].threads, .kind = (launch_kind)})

typedef struct {
    uint32_t runs, num, sub_idx, sub_num, thread;
} identity;

static void note_identity(void *args)
{
    identity *own = &((identity(*)[80])args)[asc_block_core()][asc_block_idx()];
    *own = (identity){own->runs + 1, asc_block_num(), asc_sub_block_idx(), asc_sub_block_num(),
                      asc_block_thread()};
}

TEST_EACH_LAYOUT(each_kind_of_launch_numbers_its_blocks_as_the_device_does)
{
    static const uint32_t vectors[] = {1, 0, 1, 2}, cubes[] = {0, 1, 1, 1};
    for (asc_launch_kind kind = ASC_LAUNCH_VECTOR; kind <= ASC_LAUNCH_MIXED_1_2; kind++) {
        identity seen[2][80] = {0};
        EXPECT_OK(LAUNCH_AS(kind, note_identity, seen));
        for (uint32_t idx = 0; idx < 80; idx++) {
            const identity *vector = &seen[ASC_VECTOR_CORE][idx], *cube = &seen[ASC_CUBE_CORE][idx];
            EXPECT(vector->runs == (idx < vectors[kind] * BLOCKS), "vector block %u", idx);
            EXPECT(cube->runs == (idx < cubes[kind] * BLOCKS), "cube block %u", idx);
            EXPECT(!cube->runs || (cube->num == BLOCKS && !cube->sub_idx && cube->sub_num == 1),
                   "cube block %u", idx);
            if (!vector->runs)
                continue;
            EXPECT(vector->num == BLOCKS && vector->sub_num == vectors[kind] &&
                       vector->sub_idx == idx % vectors[kind],
                   "vector block %u", idx);
            EXPECT(!cubes[kind] ||
                       vector->thread == seen[ASC_CUBE_CORE][idx / vectors[kind]].thread,
                   "vector block %u left its group's thread", idx);
        }
    }
}

static void count_vector(void *counts)
{
    ((atomic_uint *)counts)[0]++;
}

static void count_cube(void *counts)
{
    ((atomic_uint *)counts)[1]++;
}

TEST(a_mixed_launch_rounds_the_cores_up_to_whole_groups)
{
    atomic_uint counts[2] = {0};
    EXPECT_OK(asc_launch(count_vector, counts, 0,
                         &(asc_launch_options){
                             .cores = 7, .kind = ASC_LAUNCH_MIXED_1_2, .cube_kernel = count_cube}));
    ck_assert(counts[0] == 8 && counts[1] == 4);
    EXPECT_ERROR(asc_launch(count_vector, counts, 1, &(asc_launch_options){.kind = 4}),
                 ASC_ERR_ARGUMENT, "asc_launch_kind");
}

typedef struct {
    asc_flag_mode mode;
    atomic_int values[2][2][80]; /* by round's parity, kind and index; only the flags order them */
    atomic_int stale;
} exchange;

static void expect_round(exchange *e, asc_core core, uint32_t idx, int round)
{
    e->stale +=
        atomic_load_explicit(&e->values[round % 2][core][idx], memory_order_relaxed) != round;
}

static void exchange_by_flags(void *args)
{
    exchange *e = args;
    const asc_core core = asc_block_core();
    const uint32_t idx = asc_block_idx(), of_kind = asc_block_num() * asc_sub_block_num();
    const bool sets_twice = e->mode == ASC_FLAG_ONE_VECTOR && core == ASC_CUBE_CORE;
    if (e->mode == ASC_FLAG_VECTOR_PAIR && core == ASC_CUBE_CORE)
        return;
    for (int round = 1; round <= ROUNDS; round++) {
        atomic_store_explicit(&e->values[round % 2][core][idx], round, memory_order_relaxed);
        for (uint32_t id = 7; id <= 7 + 16U * sets_twice; id += 16)
            asc_cross_core_set(e->mode, ASC_PIPE_S, id);
        for (uint32_t id = 7; id <= 7 + 16U * sets_twice; id += 16)
            asc_cross_core_wait(id);
        if (e->mode == ASC_FLAG_SAME_KIND)
            expect_round(e, core, (idx + (uint32_t)round) % of_kind, round);
        else if (e->mode == ASC_FLAG_VECTOR_PAIR)
            expect_round(e, core, idx ^ 1, round);
        else
            expect_round(e, !core, core == ASC_CUBE_CORE ? 2 * idx + round % 2 : idx / 2, round);
    }
}

TEST_EACH_LAYOUT(a_flag_of_each_mode_waits_for_all_who_must_set_it)
{
    const asc_flag_mode modes[] = {ASC_FLAG_SAME_KIND, ASC_FLAG_VECTOR_PAIR, ASC_FLAG_GROUP,
                                   ASC_FLAG_ONE_VECTOR};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        exchange e = {modes[i]};
        EXPECT_OK(LAUNCH_AS(ASC_LAUNCH_MIXED_1_2, exchange_by_flags, &e));
        ck_assert_int_eq(e.stale, 0);
    }
}

typedef struct {
    int32_t slots[40][8];
    uint32_t sums[40];
} relay;

/* Each block needs the one after it, which on its thread has not started yet. */
static void relay_by_mailboxes(void *args)
{
    relay *r = args;
    const uint32_t own = asc_block_idx();
    r->sums[own] = own;
    if (own + 1 < asc_block_num()) {
        asc_mailbox_wait(asc_global_make(r->slots[own + 1], ASC_INT32));
        r->sums[own] += r->sums[own + 1];
    }
    if (own > 0)
        asc_mailbox_set(asc_global_make(r->slots[own], ASC_INT32));
}

TEST_EACH_LAYOUT(mailboxes_pass_a_sum_down_and_end_empty)
{
    relay r = {0};
    EXPECT_OK(LAUNCH(relay_by_mailboxes, &r));
    ck_assert_uint_eq(r.sums[0], BLOCKS * (BLOCKS - 1) / 2);
    ck_assert_int_eq(r.slots[1][0], 0);
}

static void wait_in_three_ways(void *slot)
{
    if (asc_block_core() == ASC_CUBE_CORE)
        asc_cross_core_wait(9);
    else if (asc_block_idx() == 1)
        asc_mailbox_wait(asc_global_make(slot, ASC_INT32));
    else
        asc_sync_all();
}

TEST_EACH_LAYOUT(a_deadlock_names_each_block_and_its_line)
{
    EXPECT_ERROR(LAUNCH_AS(ASC_LAUNCH_MIXED_1_2, wait_in_three_ways, (int32_t[8]){0}),
                 ASC_ERR_DEADLOCK, "deadlock", "asc_cross_core_wait at ",
                 "kinds.c:", "cube blocks 0 to ", "wait for cross-core flag 9",
                 "block 1 waits for its mailbox to be set", "blocks 0, 2 to ", "SyncAll number 1");
}

static void poll_in_vain(void *flag)
{
    const asc_global global = asc_global_make(flag, ASC_INT32);
    const asc_local copy = asc_scratch_init(ASC_INT32, 32);
    if (asc_block_idx() == 3)
        while (asc_global_get(global, 0) == 0)
            asc_cache_flush();
    for (bool waits = asc_block_idx() == 4; waits; waits = asc_local_get(copy, 0) == 0) {
        asc_pipe_barrier(ASC_PIPE_ALL);
        asc_copy_in(copy, global, 8);
        asc_pipe_barrier(ASC_PIPE_ALL);
    }
}

/* Under the sanitizers, a loop's stack never looks the same twice. */
TEST_EACH(a_flag_that_no_block_will_set_is_a_deadlock, WITH_ASAN || WITH_TSAN ? 0 : 2)
{
    const asc_launch_options options = {
        .threads = 2, .check = each ? ASC_CHECK_ON : ASC_CHECK_OFF, .report = ASC_OFF};
    EXPECT_ERROR(asc_launch(poll_in_vain, (int32_t[8]){0}, 5, &options),
                 each ? ASC_ERR_CHECK : ASC_ERR_DEADLOCK, "deadlock",
                 "block 3 waits for a flag in GM", "kinds.c:");
}

static void note_thread_after_a_barrier(void *threads)
{
    asc_sync_all();
    ((atomic_uint *)threads)[asc_block_thread()]++;
}

TEST(blocks_that_all_wait_are_shared_out_evenly)
{
    atomic_uint threads[4] = {0};
    EXPECT_OK(
        asc_launch(note_thread_after_a_barrier, threads, 40, &(asc_launch_options){.threads = 4}));
    for (int thread = 0; thread < 4; thread++)
        ck_assert_uint_eq(threads[thread], 10);
}

/* Block 0 keeps its thread until all the others are done. */
static void outlast_the_rest(void *done)
{
    while (asc_block_idx() == 0 && *(atomic_uint *)done < asc_block_num() - 1) {
    }
    ++*(atomic_uint *)done;
}

TEST(a_free_thread_claims_the_blocks_that_a_busy_one_has_not_reached)
{
    atomic_uint done = 0;
    EXPECT_OK(asc_launch(outlast_the_rest, &done, 40, &(asc_launch_options){.threads = 2}));
    ck_assert_uint_eq(done, 40);
}

KERNEL_TEST_WITH(each_memory_is_an_arena_of_its_own, 1, .kind = ASC_LAUNCH_CUBE,
                 .platform = ASC_PLATFORM_910B4)
{
    static const uint32_t kib[ASC_MEMORIES] = {192, 512, 64, 64, 128, 1, 2};
    asc_local whole[ASC_MEMORIES];
    for (asc_memory memory = ASC_UB; memory < ASC_MEMORIES; memory++) {
        whole[memory] = asc_scratch_init_in(memory, ASC_INT32, kib[memory] * 1024ULL);
        asc_local_set(whole[memory], kib[memory] * 256 - 1, (int)memory);
    }
    for (asc_memory memory = ASC_UB; memory < ASC_MEMORIES; memory++) {
        const asc_local last = asc_local_slice(whole[memory], kib[memory] * 256 - 1);
        asc_local found;
        ck_assert(asc_local_from_pointer(asc_local_pointer(last), ASC_INT32, &found));
        ck_assert(asc_local_memory(found) == memory && asc_local_count(found) == 1);
        ck_assert_uint_eq(asc_local_offset(found), kib[memory] * 1024 - 4);
        ck_assert(asc_local_get(found, 0) == memory);
    }
    ck_assert(!asc_local_from_pointer(kib, ASC_INT32, whole));
}

FAULT_TEST(a_queue_that_overflows_l0a, ASC_ERR_KERNEL, "L0A overflow", "65536")
{
    asc_queue_init(ASC_A2, 1, 2, 32 * 1024 + 32);
}

FAULT_TEST(a_vector_call_on_l1, ASC_ERR_KERNEL, "dst is in L1, but must be in UB")
{
    asc_duplicate(asc_scratch_init_in(ASC_L1, ASC_FLOAT32, 256), 0, 64);
}

FAULT_TEST(a_cube_event_that_was_never_set, ASC_ERR_KERNEL, "flag 1 of M_FIX is not set")
{
    asc_set_flag(ASC_MTE1_M, 1);
    asc_wait_flag(ASC_M_FIX, 1);
}

FAULT_TEST_ON(mode_4_is_the_950s, ASC_PLATFORM_910B4, ASC_ERR_UNSUPPORTED, "mode 4")
{
    asc_cross_core_set(ASC_FLAG_ONE_VECTOR, ASC_PIPE_MTE3, 0);
}

static void copy_ones_out(void *y)
{
    const asc_local ones = asc_scratch_init(ASC_FLOAT32, 32);
    asc_duplicate(ones, 1, 8);
    asc_copy_out(asc_global_make(y, ASC_FLOAT32), ones, 8);
}

TEST(a_vector_call_does_nothing_on_a_cube_core)
{
    float y[8] = {7};
    EXPECT_OK(asc_launch(copy_ones_out, y, 1, &(asc_launch_options){.kind = ASC_LAUNCH_CUBE}));
    ck_assert(y[0] == 7);
}

static void note_workspace(void *address)
{
    *(void **)address = asc_user_workspace();
    memset(*(void **)address, 1, 1 << 20);
}

TEST(the_next_launch_gets_the_same_workspace)
{
    void *first, *second;
    EXPECT_OK(asc_launch(note_workspace, (void *)&first, 1,
                         &(asc_launch_options){.workspace_bytes = 3 << 20}));
    void *obstacle = test_alloc(4 << 20); /* where a fresh mapping would go */
    EXPECT_OK(asc_launch(note_workspace, (void *)&second, 1,
                         &(asc_launch_options){.workspace_bytes = 3 << 20}));
    ck_assert(first == second && test_is_marked(obstacle, 4 << 20));
}
