/* Claiming groups of blocks, giving their blocks fibers and identities, and retiring them. */
#ifndef ASC_BLOCKDIM_GROUPS_H
#define ASC_BLOCKDIM_GROUPS_H

#include "blockdim/run.h"

/* A worker holds no more live groups than its even share. Otherwise the first thread to run would
 * claim every block that comes straight to a SyncAll, and keep them all. */
static inline bool asc_worker_may_start_group(const asc_worker *worker)
{
    return worker->next_group < worker->end_group ||
           (worker->may_claim && worker->live_groups < worker->share);
}

/* Makes the next group's blocks ready, unless other workers have claimed all that were left. */
void asc_worker_start_group(asc_worker *worker, void (*entry)(void));

/* For a block that has ended. With the last of its group, they all retire. */
void asc_worker_end_member(asc_worker *worker, asc_fiber *fiber);

static inline void asc_fiber_push(asc_fiber_list *list, asc_fiber *fiber)
{
    fiber->next = NULL;
    *(list->first ? &list->last->next : &list->first) = fiber;
    list->last = fiber;
}

static inline asc_fiber *asc_fiber_pop(asc_fiber_list *list)
{
    asc_fiber *fiber = list->first;
    list->first = fiber->next;
    return fiber;
}

#endif
