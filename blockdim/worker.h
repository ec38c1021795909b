/* One thread's share of a launch: it claims groups of blocks and runs them, switching when one
 * waits. */
#ifndef ASC_BLOCKDIM_WORKER_H
#define ASC_BLOCKDIM_WORKER_H

#include "blockdim/run.h"

/* Gives blocks the means to wait, to yield and to fail. */
void asc_run_connect(asc_run *run);

/* Runs group `index`, then those that it can claim, to their ends or until the launch is cancelled.
 * The team's other threads must count themselves as finished. */
void asc_worker_run(asc_run *run, uint32_t index, uint32_t threads, uint32_t team_size);

#endif
