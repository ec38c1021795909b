#include "tests/blockdim/layouts.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>

typedef struct {
    atomic_uint runs[ASC_MAX_BLOCK_DIM];
    atomic_uint block_num;
} census;

static void count_block(void *args)
{
    census *c = args;
    c->runs[asc_block_idx()]++;
    c->block_num = asc_block_num();
}

static void expect_each_once(census *c, uint32_t blocks)
{
    ck_assert_uint_eq(c->block_num, blocks);
    for (uint32_t block = 0; block < ASC_MAX_BLOCK_DIM; block++)
        EXPECT(c->runs[block] == (block < blocks), "block %" PRIu32, block);
}

static census *new_census(void)
{
    return memset(test_alloc(sizeof(census)), 0, sizeof(census));
}

TEST_EACH_LAYOUT(every_block_runs_once)
{
    census *c = new_census();
    EXPECT_OK(LAUNCH(count_block, c));
    expect_each_once(c, BLOCKS);
}

TEST_EACH(block_dim_zero_means_the_core_count, 2)
{
    census *c = new_census();
    EXPECT_OK(test_set_variable("ASC_CORES", "13"));
    EXPECT_OK(asc_launch(count_block, c, 0, &(asc_launch_options){.threads = (uint32_t)each}));
    expect_each_once(c, 13);
}

TEST(the_block_dim_ends_at_65535)
{
    census *c = new_census();
    EXPECT_ERROR(asc_launch(count_block, c, 65536, NULL), ASC_ERR_LIMIT, "65536", "65535");
    EXPECT_ERROR(asc_launch(NULL, c, 1, NULL), ASC_ERR_ARGUMENT, "NULL");
    EXPECT_OK(asc_launch(count_block, c, 65535, NULL));
    expect_each_once(c, 65535);
}

static void note_arena(void *args)
{
    static int32_t table[300];
    int32_t value;
    for (int i = 0; i < COUNT_OF(table); i++)
        asc_global_read(asc_global_make(table, ASC_INT32), i, &value);
    ((void **)args)[asc_block_idx()] = asc_ub_alloc(196608);
}

TEST(a_block_that_never_waits_hands_its_arena_to_the_next)
{
    void **arenas = test_alloc(1000 * sizeof(void *));
    EXPECT_OK(asc_launch(note_arena, arenas, 1000, &(asc_launch_options){.threads = 2}));
    ck_assert_uint_eq((uintptr_t)arenas[0] % 64, 0);
    ck_assert_ptr_ne(arenas[0], arenas[1]);
    for (int block = 2; block < 1000; block++)
        EXPECT(arenas[block] == arenas[0] || arenas[block] == arenas[1], "block %d", block);
}

static void keep_own_state(void *failures)
{
    const uint32_t block = asc_block_idx();
    volatile pthread_t thread = pthread_self();
    unsigned char *ub = memset(asc_ub_alloc(196608), (int)block, 196608);
    pthread_t (*volatile self)(void) = pthread_self;
    asc_sync_all();
    *(atomic_uint *)failures += ub[0] != block || ub[196607] != block || asc_block_idx() != block ||
                                !pthread_equal(thread, self());
}

TEST_EACH_LAYOUT(a_block_keeps_its_arena_and_its_thread_while_it_waits)
{
    atomic_uint failures = 0;
    EXPECT_OK(LAUNCH(keep_own_state, &failures));
    ck_assert_uint_eq(failures, 0);
}

static void note_thread(void *args)
{
    ((uint32_t *)args)[asc_block_idx()] = asc_block_thread();
}

TEST(with_a_thread_each_block_i_runs_on_thread_i)
{
    uint32_t threads[5];
    EXPECT_OK(asc_launch(note_thread, threads, 5, &(asc_launch_options){.threads = 8}));
    for (uint32_t block = 0; block < 5; block++)
        ck_assert_uint_eq(threads[block], block);
}

static void overflow_in_block_one(void *after_fault)
{
    asc_ub_alloc(1000);
    asc_sync_all();
    if (asc_block_idx() == 1) {
        asc_ub_alloc(196000);
        *(bool *)after_fault = true;
    }
    asc_sync_all();
}

TEST_EACH_LAYOUT(a_fault_ends_its_block_and_the_next_launch_works)
{
    for (int round = 0; round < 50; round++) {
        bool after_fault = false;
        atomic_uint failures = 0;
        EXPECT_ERROR(LAUNCH(overflow_in_block_one, &after_fault), ASC_ERR_KERNEL,
                     "block 1: asc_ub_alloc at ", "launch.c:", "196000 bytes", "195584 left");
        EXPECT_OK(LAUNCH(keep_own_state, &failures));
        ck_assert(!after_fault && failures == 0);
    }
}

static void call_by_address(void *args)
{
    void (*sync)(void) = asc_sync_all;
    void *(*alloc)(size_t) = asc_ub_alloc;
    sync();
    alloc(*(size_t *)args);
}

TEST(the_calls_are_functions_too)
{
    EXPECT_OK(asc_launch(call_by_address, &(size_t){32}, 3, NULL));
    EXPECT_ERROR(asc_launch(call_by_address, &(size_t){1 << 20}, 1, NULL), ASC_ERR_KERNEL,
                 "block 0: asc_ub_alloc: UB overflow");
}

TEST(ub_can_have_another_size)
{
    const asc_launch_options options = {.ub_bytes = 1 << 20};
    EXPECT_OK(asc_launch(call_by_address, &(size_t){1 << 20}, 3, &options));
    EXPECT_ERROR(asc_launch(call_by_address, &(size_t){(1 << 20) + 1}, 1, &options), ASC_ERR_KERNEL,
                 "1048576 left of 1048576");
    EXPECT_ERROR(asc_launch(call_by_address, NULL, 1, &(asc_launch_options){.ub_bytes = 33}),
                 ASC_ERR_LIMIT, "ub_bytes is 33");
}

static void touch_ub(void *offset)
{
    ((volatile char *)asc_ub_alloc(32))[*(int *)offset] = 1;
}

static void use_two_mebibytes_of_stack(void *args)
{
    volatile char frame[2 << 20];
    for (size_t at = sizeof frame; at > 0; at -= 1024)
        frame[at - 1] = 1;
    (void)args;
}

static int launch_expecting_a_crash(asc_kernel_fn kernel, int offset)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGSEGV, SIG_DFL);
    return asc_launch(kernel, &offset, 1, NULL);
}

static int write_past_ub(void)
{
    return launch_expecting_a_crash(touch_ub, 196608);
}

static int write_before_ub(void)
{
    return launch_expecting_a_crash(touch_ub, -1);
}

static int overrun_the_stack(void)
{
    return launch_expecting_a_crash(use_two_mebibytes_of_stack, 0);
}

TEST_EACH(leaving_the_arena_or_the_stack_hits_a_guard_page, 3)
{
    int (*const bodies[])(void) = {write_past_ub, write_before_ub, overrun_the_stack};
    const int status = test_in_child(bodies[each]);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
}

TEST(the_stack_size_is_an_option)
{
    EXPECT_OK(asc_launch(use_two_mebibytes_of_stack, NULL, 3,
                         &(asc_launch_options){.stack_bytes = 3 << 20}));
}
