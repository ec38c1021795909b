/* How many CPUs the calling thread may use right now, and which. */
#ifndef ASC_BLOCKDIM_CPUS_H
#define ASC_BLOCKDIM_CPUS_H

#include <sched.h>
#include <stdint.h>

#define ASC_THREAD_LIMIT_REASON "OpenMP's thread limit (OMP_THREAD_LIMIT)"

typedef struct asc_cpus {
    cpu_set_t allowed; /* empty if the system would not say */
    cpu_set_t caller;  /* its own mask if OpenMP binds threads, else empty */
    uint32_t allowed_count;
    double quota; /* 0 if there is none */
    uint32_t quota_count;
    uint32_t openmp_count;
    uint32_t usable;
    const char *reason; /* which of them set `usable` */
} asc_cpus;

void asc_cpus_survey(asc_cpus *cpus);

/* Under OMP_PROC_BIND, OpenMP binds a thread that calls it. This gives the caller its mask back. */
void asc_cpus_restore(const asc_cpus *cpus);

#endif
