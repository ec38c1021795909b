/* What the host has set on its threads: a launch neither changes it nor depends on it. */
#include "runtime/core/sanitizers.h"
#include "tests/support/values.h"

#include <fenv.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

enum { THREADS = 2 };

/* Subnormal operands count as zero too. */
static void flush_to_zero(void)
{
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1 << 24));
#endif
}

static bool flushes_to_zero(void)
{
    volatile float least = 0x1p-149F;
    return least * 2 == 0;
}

typedef struct {
    cpu_set_t cpus;
    sigset_t blocked;
    int rounding, flushes, max_threads, dynamic, max_levels, chunk;
    omp_sched_t schedule;
} thread_state;

static void read_states(thread_state states[THREADS])
{
    memset(states, 0, THREADS * sizeof *states);
#pragma omp parallel num_threads(THREADS)
    {
        thread_state *state = &states[omp_get_thread_num()];
        sched_getaffinity(0, sizeof state->cpus, &state->cpus);
        pthread_sigmask(SIG_BLOCK, NULL, &state->blocked);
        state->rounding = fegetround();
        state->flushes = flushes_to_zero();
        state->max_threads = omp_get_max_threads();
        state->dynamic = omp_get_dynamic();
        state->max_levels = omp_get_max_active_levels();
        omp_get_schedule(&state->schedule, &state->chunk);
    }
}

static void mask_signal(int how, int signal)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    pthread_sigmask(how, &set, NULL);
}

static cpu_set_t cpus_at_start;

__attribute__((constructor)) static void note_cpus_at_start(void)
{
    sched_getaffinity(0, sizeof cpus_at_start, &cpus_at_start);
}

static void make_thread_unusual(bool unusual, int signal, int rounding)
{
    sched_setaffinity(0, sizeof cpus_at_start, &cpus_at_start);
    mask_signal(unusual ? SIG_BLOCK : SIG_UNBLOCK, signal);
    fesetmode(FE_DFL_MODE);
    if (unusual) {
        fesetround(rounding);
        flush_to_zero();
    }
}

/* Sets all that a launch might change, lest an earlier one has made the same change already. */
static void make_threads_unusual(bool unusual)
{
    omp_set_num_threads(CPU_COUNT(&cpus_at_start) + (unusual ? 5 : 0));
#pragma omp parallel num_threads(THREADS)
    if (omp_get_thread_num() > 0)
        make_thread_unusual(unusual, SIGUSR2, FE_TOWARDZERO);
    /* Outside the region, at whose end LLVM's OpenMP restores the caller's modes. */
    make_thread_unusual(unusual, SIGUSR1, FE_UPWARD);
}

static void meet_then_end(void *how)
{
    fesetround(FE_DOWNWARD);
    asc_sync_all();
    if (*(int *)how == ASC_ERR_KERNEL && asc_block_idx() == 3)
        asc_trap("on purpose");
    if (*(int *)how != ASC_ERR_BARRIER || asc_block_idx() != 3)
        asc_sync_all();
}

TEST_EACH(every_thread_is_left_as_it_was_even_by_a_failed_launch, 3 * THREADS)
{
    int outcome = (int[]){ASC_OK, ASC_ERR_KERNEL, ASC_ERR_BARRIER}[each % 3];
    const asc_launch_options options = {.threads = (uint32_t)each / 3 + 1};
    thread_state before[THREADS], after[THREADS];
    /* The stacks that this leaves in the pool have seen other masks and modes. */
    asc_launch(meet_then_end, &outcome, 7, &options);
    make_threads_unusual(true);
    read_states(before);
    const asc_status status = asc_launch(meet_then_end, &outcome, 7, &options);
    read_states(after);
    make_threads_unusual(false);

    ck_assert_int_eq(status, outcome);
    ck_assert(before[0].flushes && sigismember(&before[1].blocked, SIGUSR2));
    ck_assert_mem_eq(before, after, sizeof before);
}

static asc_status compute(int which, const asc_tensor *x, const asc_tensor *out, asc_form form,
                          uint32_t cores)
{
    const asc_launch_options options = {.cores = cores, .threads = asc_min_u32(cores, THREADS)};
    if (which < 3)
        return asc_pdist(x, (double[]){1, 2, 1.7}[which], out, form, &options);
    if (which < 5)
        return asc_rsqrt(x, (asc_precision)(which - 3), out, form, &options);
    const asc_tensor a = {x->data, ASC_INT16, 2, {x->shape[0], x->shape[1]}, {x->shape[1], 1}};
    const asc_tensor b = {x->data, ASC_INT16, 1, {x->shape[1]}, {1}};
    asc_tensor gcds = *out;
    gcds.dtype = ASC_INT16;
    return asc_gcd(&a, &b, &gcds, form, &options);
}

TEST_EACH(the_operators_bits_do_not_depend_on_the_hosts_floating_point_modes, 2 * 6)
{
    enum { ROWS = 150, COLUMNS = 400 };
    const int which = each / 2;
    const asc_form form = (asc_form)(each % 2);
    const asc_tensor x = TEST_TENSOR(ASC_FLOAT32, ROWS, COLUMNS);
    for (uint64_t at = 0; at < asc_tensor_count(&x); at++)
        test_set(&x, at, test_uniform(0, at / COLUMNS % 50 < 2 ? 1e-39 : 1));
    asc_tensor like = x;
    if (which < 3)
        EXPECT_OK(asc_pdist_infer(&x, &like));
    const asc_tensor right = test_tensor(like.dtype, like.rank, like.shape);
    EXPECT_OK(compute(which, &x, &right, form, 1));

    for (uint32_t cores = 1; cores <= 40; cores += 13) {
        const asc_tensor out = test_tensor(like.dtype, like.rank, like.shape);
        make_threads_unusual(true);
        const asc_status status = compute(which, &x, &out, form, cores);
        make_threads_unusual(false);
        EXPECT(status == ASC_OK && test_same_bits(&out, &right), "on %" PRIu32 " cores", cores);
    }
}

/* A thread of ours that left the signal unblocked would take it, and die of it. */
static int launch_then_wait_for_a_signal(void)
{
    int outcome = ASC_OK, taken = 0;
    sigset_t blocked;
    if (asc_launch(meet_then_end, &outcome, 2, &(asc_launch_options){.threads = 2}) != ASC_OK)
        return 1;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    if (sigismember(&blocked, SIGTERM))
        return 2;
    mask_signal(SIG_BLOCK, SIGUSR1);
    kill(getpid(), SIGUSR1);
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    usleep(20000);
    return sigwait(&blocked, &taken) || taken != SIGUSR1;
}

TEST_EACH(the_threads_that_a_forked_child_needs_take_none_of_its_signals, !WITH_TSAN)
{
    ck_assert_int_eq(test_in_child(launch_then_wait_for_a_signal), 0);
}

typedef struct {
    sem_t started, cancelled;
    atomic_int ended_blocks;
} cancellation;

static void outlast_a_cancellation(void *args)
{
    cancellation *c = args;
    if (asc_block_idx() == 0) {
        sem_post(&c->started);
        sem_wait(&c->cancelled);
        pthread_testcancel();
    }
    asc_sync_all();
    c->ended_blocks++;
}

static void *launch_until_cancelled(void *c)
{
    asc_launch(outlast_a_cancellation, c, 3, &(asc_launch_options){.threads = THREADS});
    return NULL;
}

TEST(cancelling_a_thread_does_not_cut_its_launch_short)
{
    cancellation c = {0};
    pthread_t thread;
    sem_init(&c.started, 0, 0);
    sem_init(&c.cancelled, 0, 0);
    pthread_create(&thread, NULL, launch_until_cancelled, &c);
    sem_wait(&c.started);
    pthread_cancel(thread);
    sem_post(&c.cancelled);
    pthread_join(thread, NULL);
    ck_assert_int_eq(c.ended_blocks, 3);
}
