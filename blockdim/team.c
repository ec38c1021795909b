/* Borrows OpenMP's threads for a launch, and hands them back as they were. */
#include "blockdim/team.h"

#include "blockdim/fork.h"
#include "blockdim/topology.h"

#include <asccpu/tiling.h>

#include <fenv.h>
#include <omp.h>
#include <pthread.h>

typedef struct {
    asc_run *run;
    uint32_t size;
    const asc_topology *topology;
    uint32_t placed; /* threads from this one on run unpinned */
    uint16_t order[CPU_SETSIZE];
} team;

static atomic_uint teams_running;

static void forget_parents_teams(void)
{
    atomic_store(&teams_running, 0);
}

__attribute__((constructor)) static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, forget_parents_teams);
}

/* A host may have set flush-to-zero or another rounding on some threads, and results must not
 * depend on which thread computed them. */
static void run_in_default_modes(asc_run *run, uint32_t index, uint32_t threads, uint32_t granted)
{
    femode_t modes;
    fegetmode(&modes);
    fesetmode(FE_DFL_MODE);
    asc_worker_run(run, index, threads, granted);
    fesetmode(&modes);
}

/* OpenMP's own closing barrier spins for milliseconds, against any process that shares our CPUs.
 * After this one it has nothing left to wait for. */
static void finish(asc_run *run, uint32_t granted)
{
    if (atomic_fetch_add(&run->finished, 1) + 1 == granted) {
        asc_signal_raise(&run->all_finished);
        return;
    }
    /* Those that rest may now be all that are left. */
    if (atomic_load(&run->resting))
        asc_signal_raise(&run->signal);
    if (!run->may_spin || !asc_signal_spin(&run->all_finished, 0))
        asc_signal_sleep(&run->all_finished, 0, false);
}

static void run_member(team *t, uint32_t index, uint32_t granted)
{
    const uint32_t threads = asc_min_u32(t->run->threads, granted);
    if (index < threads) {
        cpu_set_t before;
        const bool pinned = threads > 1 && index < t->placed &&
                            sched_getaffinity(0, sizeof before, &before) == 0 &&
                            asc_topology_pin(t->topology, t->order[index]);
        run_in_default_modes(t->run, index, threads, granted);
        if (pinned)
            sched_setaffinity(0, sizeof before, &before);
    }
    finish(t->run, granted);
}

static void run_region(void *argument)
{
    team *t = argument;
#pragma omp parallel num_threads(t->size)
    run_member(t, (uint32_t)omp_get_thread_num(), (uint32_t)omp_get_num_threads());
}

void asc_team_run_alone(asc_run *run)
{
    run->may_spin = true;
    run_in_default_modes(run, 0, 1, 1);
}

asc_status asc_team_run(asc_run *run, uint32_t size, const asc_cpus *cpus, bool pin)
{
    /* Pinning and spinning pay only while each thread has a CPU to itself. */
    const bool only_team = atomic_fetch_add(&teams_running, 1) == 0;
    const bool uncrowded = only_team && run->threads <= cpus->allowed_count;
    run->may_spin = uncrowded && (cpus->quota == 0 || run->threads <= cpus->quota);

    team t;
    t.run = run;
    t.size = size;
    t.topology = pin && uncrowded ? asc_topology_shared() : NULL;
    t.placed =
        t.topology ? asc_topology_place(t.topology, &cpus->allowed, sched_getcpu(), t.order) : 0;
    const asc_status status = asc_call_where_openmp_works(run_region, &t);
    atomic_fetch_sub(&teams_running, 1);
    asc_cpus_restore(cpus);
    return status;
}
