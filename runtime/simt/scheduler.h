/* Threads that wait for each other. */
#ifndef ASC_SIMT_SCHEDULER_H
#define ASC_SIMT_SCHEDULER_H

#include "runtime/simt/state.h"

typedef struct asc_meeting {
    uint32_t active; /* a bit for each lane that came */
    uint64_t values[ASC_WARP_THREADS];
} asc_meeting;

/* Waits for the running thread's warp. The result lasts until that thread waits again. */
asc_meeting *asc_scheduler_meet(asc_simt_state *state, uint64_t value);

/* Lets other threads and blocks run, if the running thread seems to be waiting for one of them. */
void asc_scheduler_poll(asc_simt_state *state);

/* Runs the threads from `state->next` on, until all have returned. */
void asc_scheduler_run_all(asc_simt_state *state);

#endif
