/* soak [LAUNCHES [SEED]]: random block dims, kinds of launch, thread counts, barriers, flags and
 * faults. A hang ends it by SIGALRM. `make check` makes a few launches, and `./dev soak` a million.
 */
#include "tests/hosts/resident.h"

#include <asccpu/asccpu.h>

#include <stdatomic.h>

enum { MOST_BLOCKS = 200, MOST_THREADS = 6, MOST_BARRIERS = 4 };
enum { FEW_LAUNCHES = 1000, WARM_LAUNCHES = 20000, PATIENCE_SECONDS = 60, SLACK_KIB = 4096 };
enum { TRAP, UB_OVERFLOW, EMPTY_QUEUE, EARLY_RETURN, LOST_FLAG, FAULTS };

typedef struct {
    uint64_t number;
    uint32_t group_size, barriers, fault, faulty_block, faulty_round;
    uint64_t stamps[2][MOST_BLOCKS]; /* two rows, so that one barrier a round is enough */
    atomic_uint stale, finished;
} trial;

static uint64_t stamp(const trial *t, uint32_t round, uint32_t block)
{
    return (t->number * MOST_BARRIERS + round) * MOST_BLOCKS + block;
}

static void commit(uint32_t fault)
{
    if (fault == TRAP)
        asc_trap("on purpose");
    else if (fault == UB_OVERFLOW)
        asc_ub_alloc(asc_ub_available() + 1);
    else if (fault == EMPTY_QUEUE)
        asc_deque(asc_queue_init(ASC_VECIN, 1, 1, 32));
}

/* Up to the cube core and down again. */
static void hand_over(bool loses_flag)
{
    if (asc_block_core() == ASC_CUBE_CORE)
        asc_cross_core_wait(0);
    if (!loses_flag)
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_S, 0);
    if (asc_block_core() == ASC_VECTOR_CORE)
        asc_cross_core_wait(0);
}

static void kernel(void *args)
{
    trial *t = args;
    const uint32_t blocks = asc_block_num() * t->group_size;
    const bool follows_cubes = t->group_size > 1 && asc_block_core() == ASC_VECTOR_CORE;
    const uint32_t own = asc_block_idx() + (follows_cubes ? asc_block_num() : 0);
    volatile uint64_t *kept = asc_ub_alloc(sizeof *kept);
    for (uint32_t round = 0; round < t->barriers; round++) {
        const bool is_faulty = own == t->faulty_block && round == t->faulty_round;
        if (t->group_size > 1)
            hand_over(is_faulty && t->fault == LOST_FLAG);
        if (is_faulty && t->fault < LOST_FLAG) {
            commit(t->fault);
            return;
        }
        const uint32_t other = (uint32_t)((own + 1 + t->number + round) % blocks);
        *kept = t->stamps[round % 2][own] = stamp(t, round, own);
        asc_sync_all_cores();
        if (t->stamps[round % 2][other] != stamp(t, round, other) || *kept != stamp(t, round, own))
            t->stale++;
    }
    t->finished++;
}

static uint32_t below(uint32_t end)
{
    return (uint32_t)lrand48() % end;
}

static bool launch_fails(trial *t, asc_launch_options *options)
{
    options->kind = below(2) ? ASC_LAUNCH_VECTOR : (asc_launch_kind)(1 + below(3));
    t->group_size = options->kind == ASC_LAUNCH_VECTOR ? 1 : options->kind;
    const uint32_t block_dim = 1 + below(below(50) ? 12 : MOST_BLOCKS / t->group_size);
    const uint32_t blocks = block_dim * t->group_size;
    t->barriers = below(MOST_BARRIERS + 1);
    t->fault = t->barriers && blocks > 1 ? below(4 * FAULTS) : FAULTS;
    t->fault += t->fault == LOST_FLAG && t->group_size == 1;
    t->faulty_block = below(blocks);
    t->faulty_round = t->barriers ? below(t->barriers) : 0;
    t->stale = t->finished = 0;
    const asc_status right = t->fault >= FAULTS         ? ASC_OK
                             : t->fault == EARLY_RETURN ? ASC_ERR_BARRIER
                             : t->fault == LOST_FLAG    ? ASC_ERR_DEADLOCK
                                                        : ASC_ERR_KERNEL;
    const asc_status status = asc_launch(kernel, t, block_dim, options);
    if (status != right || t->stale || t->finished != (right == ASC_OK ? blocks : 0))
        errx(EXIT_FAILURE,
             "launch %llu of %u blocks on %u threads: status %d for %d, %u stale, %u finished (%s)",
             (unsigned long long)t->number, blocks, options->threads, status, right,
             (unsigned)t->stale, (unsigned)t->finished, asc_last_error());
    return status != ASC_OK;
}

int main(int argc, char **argv)
{
    static trial t;
    const uint64_t launches = argc > 1 ? strtoull(argv[1], NULL, 10) : FEW_LAUNCHES;
    srand48(argc > 2 ? strtol(argv[2], NULL, 10) : 1);
    asc_launch_options options = {0};
    long faults = 0, warm_kib = 0;
    for (t.number = 1; t.number <= launches; t.number++) {
        alarm(PATIENCE_SECONDS);
        /* A change of thread count makes threads, which would be most of the time if frequent. */
        if (below(20) == 0)
            options = (asc_launch_options){.threads = below(MOST_THREADS + 1), .pin = below(3)};
        faults += launch_fails(&t, &options);
        if (t.number == WARM_LAUNCHES)
            warm_kib = resident_kib();
    }
    printf("%llu launches, of which %ld faulted as they should\n", (unsigned long long)launches,
           faults);
    if (warm_kib == 0)
        return EXIT_SUCCESS;
    const long last_kib = resident_kib();
    printf("resident: %ld KiB after %d launches, %ld KiB at the end\n", warm_kib, WARM_LAUNCHES,
           last_kib);
    return last_kib - warm_kib > SLACK_KIB ? EXIT_FAILURE : EXIT_SUCCESS;
}
