/* Counts the CPUs that a launch may use. */
#include "blockdim/cpus.h"

#include "blockdim/quota.h"

#include <asccpu/launch.h>
#include <asccpu/tiling.h>

#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <unistd.h>

static double quota;

static void read_quota(void)
{
    quota = asc_read_cpu_quota("");
}

/* When OpenMP binds threads it narrows the caller's mask to one place. */
static void use_openmp_places(cpu_set_t *allowed)
{
    cpu_set_t all;
    CPU_ZERO(&all);
    for (int place = 0; place < omp_get_num_places(); place++) {
        int ids[CPU_SETSIZE];
        const int count = omp_get_place_num_procs(place);
        if (count > CPU_SETSIZE)
            return;
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++)
            CPU_SET((size_t)ids[i], &all);
    }
    if (CPU_COUNT(&all))
        *allowed = all;
}

static void limit_to(asc_cpus *cpus, uint32_t count, const char *reason)
{
    if (count && count < cpus->usable) {
        cpus->usable = count;
        cpus->reason = reason;
    }
}

void asc_cpus_restore(const asc_cpus *cpus)
{
    if (CPU_COUNT(&cpus->caller))
        sched_setaffinity(0, sizeof cpus->caller, &cpus->caller);
}

void asc_cpus_survey(asc_cpus *cpus)
{
    static pthread_once_t quota_once = PTHREAD_ONCE_INIT;

    /* Before any OpenMP call, since libomp's first may change the mask. */
    if (sched_getaffinity(0, sizeof cpus->allowed, &cpus->allowed) != 0)
        CPU_ZERO(&cpus->allowed);
    const bool openmp_binds = omp_get_proc_bind() != omp_proc_bind_false;
    CPU_ZERO(&cpus->caller);
    if (openmp_binds) {
        cpus->caller = cpus->allowed;
        use_openmp_places(&cpus->allowed);
    }
    const long count = CPU_COUNT(&cpus->allowed);
    const long online = count ? count : sysconf(_SC_NPROCESSORS_ONLN);
    cpus->allowed_count = online > 0 ? (uint32_t)online : 1;

    pthread_once(&quota_once, read_quota);
    cpus->quota = quota;
    cpus->quota_count = (uint32_t)ceil(fmin(quota, UINT32_MAX));
    const uint32_t max_threads = (uint32_t)omp_get_max_threads();
    const uint32_t thread_limit = (uint32_t)omp_get_thread_limit();
    cpus->openmp_count = asc_min_u32(max_threads, thread_limit);

    cpus->usable = cpus->allowed_count;
    cpus->reason = openmp_binds ? "the CPUs in OpenMP's places" : "the CPUs in the affinity mask";
    limit_to(cpus, cpus->quota_count, "the cgroup's CPU quota");
    limit_to(cpus, max_threads, "OpenMP's thread count (OMP_NUM_THREADS)");
    limit_to(cpus, thread_limit, ASC_THREAD_LIMIT_REASON);
    limit_to(cpus, ASC_MAX_THREADS, "the library's thread limit");
    asc_cpus_restore(cpus);
}
