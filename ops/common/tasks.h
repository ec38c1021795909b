/* How the fused forms share work: numbered tasks that blocks claim as they come free, so a slow
 * core holds nobody up. A task's result must not depend on which block runs it. */
#ifndef ASC_OPS_TASKS_H
#define ASC_OPS_TASKS_H

#include <asccpu/launch.h>

#include <stdatomic.h>

enum { ASC_FUSED_UB_BYTES = 1 << 20 };

/* To a fused form UB is a packing buffer, so it is sized for a CPU's L2 whatever the platform. It
 * is used through raw pointers, of which the checker sees nothing. */
static inline void asc_settle_for_fused(asc_launch_options *settings)
{
    settings->check = ASC_CHECK_OFF;
    settings->ub_bytes = ASC_FUSED_UB_BYTES;
}

typedef struct asc_tasks {
    _Alignas(64) _Atomic(uint64_t) next;
    uint64_t count;
    bool alike; /* the caller's word that all take about the same time */
    bool dealt; /* each block has a fixed share instead */
} asc_tasks;

/* A block's claimed run of consecutive tasks. Start from all zeros. */
typedef struct asc_claim {
    uint64_t next, end;
    bool has_share;
} asc_claim;

/* In a kernel: gives this block's next task, or false when none is left. */
bool asc_tasks_next(asc_tasks *tasks, asc_claim *claim, uint64_t *task);

/* Launches as many blocks as the work is worth; little work runs on the caller, with no team.
 * `nanoseconds` is a rough guess at the time that one core would take. */
asc_status asc_tasks_launch(asc_kernel_fn kernel, void *args, asc_tasks *tasks, uint64_t count,
                            double nanoseconds, const asc_launch_options *settings);

#endif
