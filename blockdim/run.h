/* A launch in progress, as all its workers see it, and each worker's own state. */
#ifndef ASC_BLOCKDIM_RUN_H
#define ASC_BLOCKDIM_RUN_H

#include "blockdim/fiber.h"
#include "blockdim/signal.h"
#include "runtime/core/list.h"

#include <asccpu/launch.h>

#include <pthread.h>

/* One form of SyncAll, among the first so many blocks of each kind. */
typedef struct asc_barrier {
    atomic_uint arrived, rounds;
    uint32_t blocks_of[2];
    struct asc_barrier *next;
} asc_barrier;

/* A block that was still waiting when nothing could go on. */
typedef struct asc_stall {
    asc_finding_place place;
    char awaited[96];
    /* If it waits in a SyncAll that another block has left by returning: */
    bool is_stranded;
    uint32_t rounds, leaver;
    asc_core leaver_core;
} asc_stall;

typedef struct asc_run {
    asc_launch_context context; /* first, so that a block's launch is its run */
    asc_kernel_fn kernels[2];   /* by kind of core */
    void *args;
    uint32_t block_dim;
    uint32_t threads; /* wanted; OpenMP may grant fewer */
    size_t stack_bytes;
    uint32_t ub_bytes;
    bool may_spin;
    struct asc_worker *workers;
    _Atomic(asc_status) status; /* the first failure; it cancels the launch */
    char *message;              /* ASC_MESSAGE_BYTES, for that failure */
    atomic_bool has_fault;      /* a checked launch goes on after one */
    atomic_bool is_doomed;      /* it has a fault, or a SyncAll that cannot complete */

    /* Raised whenever a wait on another thread may have ended. */
    _Alignas(64) asc_signal signal;
    asc_barrier vector_barrier, full_barrier;

    _Alignas(64) atomic_uint claimed; /* groups, beyond each thread's first */
    atomic_uint returned[2];          /* by kind: the lowest block that has, or UINT32_MAX */
    atomic_uint finished;             /* threads */
    atomic_uint resting;              /* threads that found nothing to do at `rest_signal` */
    asc_signal all_finished;

    pthread_mutex_t lock; /* for the rest */
    unsigned rest_signal;
    bool has_pollers;
    atomic_bool is_stalled; /* the launcher itself has found that no block can go on */
    asc_barrier *soft_barriers;
    ASC_LIST_OF(asc_stall) stalls;
} asc_run;

typedef struct asc_fiber_list {
    asc_fiber *first, *last;
} asc_fiber_list;

typedef struct asc_worker {
    _Alignas(64) asc_run *run;
    uint32_t index, threads;
    uint32_t team_size;             /* the threads that `finished` comes to */
    uint32_t next_group, end_group; /* claimed, and not yet started */
    uint32_t live_groups, share;
    bool may_claim;
    asc_fiber *running;
    asc_fiber_list ready, waiting, waiting_for_wake;
    unsigned seen; /* the signal, when those were last tried */
    /* Its blocks arrive at a barrier together, in one atomic step. */
    asc_barrier *barrier;
    uint32_t arrivals;
    uint32_t vain_polls; /* yields in a row by blocks that can never go on by themselves */
    bool has_worked;     /* since it last rested */
    bool is_resting;     /* it is counted so, at `rest_signal` */
    unsigned rest_signal;
    asc_context context;
    asc_fiber_cache cache; /* outlives the launch */
} asc_worker;

static inline bool asc_run_is_cancelled(const asc_run *run)
{
    return atomic_load_explicit(&run->status, memory_order_relaxed) != ASC_OK;
}

__attribute__((format(printf, 3, 4), cold)) void asc_run_cancel(asc_run *run, asc_status status,
                                                                const char *format, ...);

#endif
