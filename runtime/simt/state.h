/* A SIMT call in progress. Threads are numbered with x fastest. */
#ifndef ASC_SIMT_STATE_H
#define ASC_SIMT_STATE_H

#include "runtime/core/record.h"

#include <asccpu/threads.h>

struct asc_simt_state {
    asc_block *block;
    asc_simt_row_fn row;
    void *args;
    asc_dim3 threads, block_index, blocks;
    uint32_t count;
    uint32_t next; /* the first thread that has not been started */
    uint32_t polls;
    struct asc_scheduler *scheduler; /* NULL until a thread waits */
    struct asc_simt_turns *turns;    /* NULL until a thread hands its loop over */
    bool is_in_turns, row_is_taken;
};

/* Starts a call that only a thread may make. */
asc_simt_state *asc_simt_enter(asc_site site, const char *call);

static inline asc_dim3 asc_simt_index_in(asc_dim3 shape, uint32_t number)
{
    if (number < shape.x)
        return (asc_dim3){number};
    return (asc_dim3){number % shape.x, number / shape.x % shape.y, number / shape.x / shape.y};
}

static inline uint32_t asc_simt_running(const asc_simt_state *state)
{
    const asc_dim3 at = asc_simt_thread;
    return (at.z * state->threads.y + at.y) * state->threads.x + at.x;
}

/* Sets the variables that tell a thread where it is. */
void asc_simt_place(const asc_simt_state *state, uint32_t thread);

/* Runs threads on the caller's stack, until all have been started or one of these has waited. */
void asc_simt_run_threads(asc_simt_state *state);

#endif
