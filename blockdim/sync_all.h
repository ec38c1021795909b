/* SyncAll in all its forms, as the scheduler sees it. */
#ifndef ASC_BLOCKDIM_SYNC_ALL_H
#define ASC_BLOCKDIM_SYNC_ALL_H

#include "blockdim/run.h"

/* Makes the arrivals of the worker's blocks count, and opens the barrier if they were the last. */
void asc_barrier_arrive(asc_worker *worker);

/* Whether this is a wait in a barrier that can never open; if so it fills in why. */
bool asc_barrier_is_stranded(const asc_run *run, const asc_wait *wait, asc_stall *stall);

#endif
