/* Telling a wait from a deadlock, and saying who waits for what. */
#ifndef ASC_BLOCKDIM_STALLS_H
#define ASC_BLOCKDIM_STALLS_H

#include "blockdim/run.h"

/* For a worker with no block that can run, or with `polls` only some that poll in vain. Returns
 * when that may have changed. If it holds for all workers, the launch is cancelled. */
void asc_worker_rest(asc_worker *worker, bool polls);

/* Dooms the launch if a block of this worker waits in a SyncAll that can never complete. */
void asc_worker_look_for_stranded(asc_worker *worker);

/* On the stack of a block that yields in a poll: true once it has long been repeating itself. */
bool asc_fiber_polls_in_vain(asc_fiber *fiber);

/* For each block that has not ended when the launch is cancelled with ASC_ERR_DEADLOCK. */
void asc_run_add_stall(asc_run *run, const asc_fiber *fiber);

/* Then, once: sets the error, or tells the checker and gives ASC_OK. */
asc_status asc_run_report_stalls(asc_run *run);

#endif
