/* The launcher inside other people's programs. */
#include "runtime/core/lock.h"
#include "runtime/core/sanitizers.h"
#include "tests/support/test.h"

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

enum { BLOCKS = 7 };

typedef struct {
    uint32_t values[BLOCKS], seen[BLOCKS];
    atomic_uint thread_mask;
} exchange;

static void exchange_values(void *args)
{
    exchange *e = args;
    const uint32_t block = asc_block_idx();
    e->thread_mask |= 1U << asc_block_thread();
    e->values[block] = block + 1;
    asc_sync_all();
    e->seen[block] = e->values[(block + 1) % BLOCKS];
}

/* The number of threads that a correct launch ran on, or 0. */
static int launch_and_verify(void)
{
    exchange e = {0};
    if (asc_launch(exchange_values, &e, BLOCKS, &(asc_launch_options){.threads = 2}) != ASC_OK)
        return 0;
    for (uint32_t block = 0; block < BLOCKS; block++)
        if (e.seen[block] != (block + 1) % BLOCKS + 1)
            return 0;
    return __builtin_popcount(e.thread_mask);
}

static void *launch_many(void *failures)
{
    for (int round = 0; round < 100; round++)
        *(atomic_int *)failures += !launch_and_verify();
    return NULL;
}

TEST(many_threads_launch_at_once)
{
    atomic_int failures = 0;
    pthread_t threads[6];
    for (int i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, launch_many, &failures);
    for (int i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    ck_assert_int_eq(failures, 0);
}

TEST_EACH(a_launch_works_inside_an_openmp_region, 2)
{
    const int levels = omp_get_max_active_levels();
    atomic_int failures = 0;
    omp_set_max_active_levels(1 + each);
#pragma omp parallel num_threads(3)
    failures += launch_and_verify() != 1 + each;
    omp_set_max_active_levels(levels);
    ck_assert_int_eq(failures, 0);
}

static void launch_from_kernel(void *statuses)
{
    ((asc_status *)statuses)[asc_block_idx()] = asc_launch(exchange_values, NULL, 1, NULL);
    asc_sync_all();
}

TEST(a_launch_inside_a_kernel_is_refused)
{
    asc_status statuses[2];
    EXPECT_OK(asc_launch(launch_from_kernel, statuses, 2, NULL));
    ck_assert(statuses[0] == ASC_ERR_CONTEXT && statuses[1] == ASC_ERR_CONTEXT);
}

static int launch_in_parallel_twice(void)
{
    const int first = launch_and_verify();
    return first == 2 && launch_and_verify() == 2 ? 0 : 1;
}

static int launch_then_fork_again(void)
{
    return launch_in_parallel_twice() || test_in_child(launch_in_parallel_twice);
}

/* TSan stops following synchronisation in the child of a process that had threads. */
TEST_EACH(a_forked_child_launches_in_parallel_and_so_does_the_parent, !WITH_TSAN)
{
    ck_assert_int_eq(launch_and_verify(), 2);
    ck_assert_int_eq(test_in_child(launch_then_fork_again), 0);
    ck_assert_int_eq(launch_and_verify(), 2);
}

/* A sanitizer's malloc hangs in a child if another thread was inside it at the fork. */
TEST_EACH(forking_while_another_thread_launches_is_safe, WITH_ASAN || WITH_TSAN ? 0 : 5)
{
    atomic_int failures = 0;
    pthread_t thread;
    pthread_create(&thread, NULL, launch_many, &failures);
    for (int round = 0; round < 10; round++)
        failures += test_in_child(launch_in_parallel_twice) != 0;
    pthread_join(thread, NULL);
    ck_assert_int_eq(failures, 0);
}

static sem_t holding, released;

static int fork_beside(void *(*hold)(void *), int (*child)(void))
{
    pthread_t thread;
    sem_init(&holding, 0, 0);
    sem_init(&released, 0, 0);
    pthread_create(&thread, NULL, hold, NULL);
    sem_wait(&holding);
    const int status = test_in_child(child);
    sem_post(&released);
    pthread_join(thread, NULL);
    return status;
}

static void *hold_the_lock_a_while(void *unused)
{
    asc_lock();
    sem_post(&holding);
    usleep(100000);
    asc_unlock();
    sem_wait(&released);
    return unused;
}

TEST_EACH(a_child_does_not_inherit_a_held_lock, !WITH_TSAN)
{
    ck_assert_int_eq(fork_beside(hold_the_lock_a_while, launch_in_parallel_twice), 0);
}

static void wait_for_release(void *unused)
{
    (void)unused;
    asc_sync_all();
    if (asc_block_idx() == 0) {
        sem_post(&holding);
        sem_wait(&released);
    }
}

static void *hold_a_team(void *unused)
{
    asc_launch(wait_for_release, NULL, 2, &(asc_launch_options){.threads = 2});
    return unused;
}

static void count_unpinned(void *count)
{
    cpu_set_t mask;
    sched_getaffinity(0, sizeof mask, &mask);
    *(atomic_int *)count += CPU_COUNT(&mask) > 1;
}

static int launch_pinned(void)
{
    atomic_int unpinned = 0;
    return asc_launch(count_unpinned, &unpinned, 2, &(asc_launch_options){.threads = 2}) ||
           unpinned;
}

TEST_EACH(a_child_does_not_make_room_for_its_parents_teams, !WITH_TSAN)
{
    ck_assert_int_eq(fork_beside(hold_a_team, launch_pinned), 0);
}

TEST(openmps_thread_count_bounds_ours_and_is_left_alone)
{
    const int before = omp_get_max_threads();
    asc_launch_info info;
    omp_set_num_threads(1);
    EXPECT_OK(asc_launch_describe(BLOCKS, NULL, &info));
    ck_assert(info.threads == 1 && info.openmp_threads == 1);
    ck_assert_int_eq(launch_and_verify(), 2);
    ck_assert_int_eq(omp_get_max_threads(), 1);
    omp_set_num_threads(before);
}

static void *fail_differently(void *message)
{
    asc_launch(NULL, NULL, 1, NULL);
    *(bool *)message = strstr(asc_last_error(), "kernel is NULL") != NULL;
    return NULL;
}

TEST(each_thread_has_its_own_last_error)
{
    bool other_saw_its_own = false;
    pthread_t thread;
    asc_launch(exchange_values, NULL, 70000, NULL);
    pthread_create(&thread, NULL, fail_differently, &other_saw_its_own);
    pthread_join(thread, NULL);
    ck_assert(other_saw_its_own && strstr(asc_last_error(), "70000"));
}
