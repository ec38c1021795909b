/* ./dev overheads: what waiting costs. Uneven blocks beside the ideal, a hand-over beside an OpenMP
 * barrier, and the checker on ten times the rounds. */
#include <asccpu/asccpu.h>

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRIES = 9, BLOCKS = 40, UNIT_OF_WORK = 20000, ROUNDS = 20000, CHECKED_ROUNDS = 200 };

typedef struct {
    asc_kernel_fn kernel; /* NULL for OpenMP's barrier */
    uint32_t blocks, rounds;
    asc_launch_options options;
} subject;

static void work_unevenly(void *args)
{
    (void)args;
    uint64_t value = 1;
    for (int step = asc_block_idx() % 2 ? UNIT_OF_WORK : 10 * UNIT_OF_WORK; step > 0; step--)
        __asm__ volatile("" : "=r"(value) : "0"(value * value + 1));
}

static void hand_over(void *args)
{
    const bool is_cube = asc_block_core() == ASC_CUBE_CORE;
    for (uint32_t round = ((const subject *)args)->rounds; round > 0; round--) {
        if (is_cube)
            asc_cross_core_wait(0);
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_S, 0);
        if (!is_cube)
            asc_cross_core_wait(0);
    }
}

/* In each round a block writes its own cell and reads its neighbour's. */
static void exchange(const subject *s, void (*order)(void))
{
    const asc_global cells = asc_global_make(asc_user_workspace(), ASC_FLOAT32);
    const asc_local buffer = asc_scratch_init(ASC_FLOAT32, 64);
    asc_duplicate(buffer, 0, 16);
    asc_pipe_barrier(ASC_PIPE_ALL);
    for (uint32_t round = 0; round < s->rounds; round++) {
        asc_copy_out(asc_global_slice(cells, 8 * (int64_t)asc_block_idx()), buffer, 8);
        order();
        asc_copy_in(asc_local_slice(buffer, 8),
                    asc_global_slice(cells, 8 * (int64_t)(asc_block_idx() ^ 1)), 8);
        order();
    }
}

static void order_by_flags(void)
{
    asc_pipe_barrier(ASC_PIPE_ALL);
    hand_over(&(subject){.rounds = 1});
}

static void exchange_by_barriers(void *args)
{
    exchange(args, asc_sync_all);
}

static void exchange_by_flags(void *args)
{
    exchange(args, order_by_flags);
}

static double seconds_of(subject s)
{
    double best = INFINITY;
    for (int try = 0; try < TRIES; try++) {
        const double start = omp_get_wtime();
        if (!s.kernel) {
#pragma omp parallel num_threads(2)
            for (uint32_t round = 0; round < s.rounds; round++) {
#pragma omp barrier
            }
        } else if (asc_launch(s.kernel, &s, s.blocks, &s.options) != ASC_OK) {
            fprintf(stderr, "waits: %s\n", asc_last_error());
            exit(1);
        }
        best = fmin(best, omp_get_wtime() - start);
    }
    return best;
}

static void compare_checked(const char *title, asc_kernel_fn kernel, asc_launch_kind kind)
{
    subject s = {
        kernel,
        8,
        CHECKED_ROUNDS,
        {16, 1, .check = ASC_CHECK_ON, .workspace_bytes = 512, .report = ASC_OFF, .kind = kind}};
    const double few = seconds_of(s);
    s.rounds *= 10;
    printf("%-62s %6.2f\n", title, seconds_of(s) / few);
}

int main(void)
{
    const double alone = seconds_of((subject){work_unevenly, BLOCKS, .options.threads = 1});
    const double shared = seconds_of((subject){work_unevenly, BLOCKS, .options.threads = 2});
    printf("%-62s %6.2f\n", "40 uneven blocks on 2 threads, over half of 1 thread's time",
           2 * shared / alone);

    const double barriers = seconds_of((subject){.rounds = 2 * ROUNDS});
    const double flags =
        seconds_of((subject){hand_over, 1, ROUNDS, .options.kind = ASC_LAUNCH_MIXED_1_1});
    printf("%-62s %6.2f  (%.0f ns, %.0f ns)\n",
           "a hand-over in a group, over OpenMP's barrier of 2 threads", flags / barriers,
           flags * 1e9 / (2 * ROUNDS), barriers * 1e9 / (2 * ROUNDS));

    compare_checked("checked, 10 times the SyncAll calls", exchange_by_barriers, ASC_LAUNCH_VECTOR);
    compare_checked("checked, 10 times those of a mixed launch's vector cores",
                    exchange_by_barriers, ASC_LAUNCH_MIXED_1_2);
    compare_checked("checked, 10 times the cross-core flags", exchange_by_flags,
                    ASC_LAUNCH_MIXED_1_2);
    return 0;
}
