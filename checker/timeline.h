/* The timeline: each block notes its calls in memory, and the launch's end writes them out. */
#ifndef ASC_CHECKER_TIMELINE_H
#define ASC_CHECKER_TIMELINE_H

#include "runtime/core/list.h"
#include "runtime/core/record.h"

#include <asccpu/launch.h>

typedef struct asc_trace_event {
    int64_t start, end; /* nanoseconds */
    const char *call;
    asc_site site;
    uint64_t bytes;
    asc_pipe pipe; /* ASC_PIPE_ALL for a wait */
    bool signals;
    uint64_t hand_over; /* joins a signal to the waits that take it; 0 for none */
    bool is_ascend_c;
} asc_trace_event;

typedef struct asc_block_trace {
    int64_t start, end, resumed;
    int64_t running, waiting;
    uint64_t bytes_in, bytes_out, dropped;
    uint64_t taken; /* the hand-over of the wait in progress */
    uint32_t peak_ub, thread, idx;
    asc_core core;
    ASC_LIST_OF(asc_trace_event) events;
} asc_block_trace;

typedef struct asc_launch_trace {
    int file;
    const char *path;
    int64_t start, end;
    uint32_t block_dim, block_count;
    size_t events_per_block;
    asc_block_trace blocks[]; /* by serial */
} asc_launch_trace;

/* Sets `launch->trace`, and fails at once if the file cannot be written. */
asc_status asc_trace_begin_launch(asc_launch_context *launch, const char *path, uint32_t block_dim);

/* Adds the launch to the file, frees the trace and gives the launch's status, so far `status`. */
asc_status asc_trace_end_launch(asc_launch_context *launch, bool prints_summary, asc_status status);

void asc_trace_begin_block(asc_block *block);

/* The block gets its thread, for the first time or again; and gives it up. */
void asc_trace_resume(asc_block *block);
void asc_trace_suspend(asc_block *block);

#endif
