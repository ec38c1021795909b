/* The observer that gathers a launch's timeline. */
#include "checker/timeline_file.h"

#include "runtime/core/clock.h"

#include <stdio.h>
#include <xxhash.h>

enum { MOST_SUMMARY_ROWS = 128 };

void asc_trace_begin_block(asc_block *block)
{
    asc_block_trace *trace = block->trace = &block->launch->trace->blocks[block->serial];
    trace->thread = block->thread;
    trace->idx = block->idx;
    trace->core = block->core;
}

void asc_trace_resume(asc_block *block)
{
    asc_block_trace *trace = block->trace;
    trace->resumed = asc_nanoseconds();
    if (!trace->start)
        trace->start = trace->resumed;
}

static void note_ub(const asc_block *block)
{
    if (block->trace->peak_ub < block->pipe.used[ASC_UB])
        block->trace->peak_ub = block->pipe.used[ASC_UB];
}

void asc_trace_suspend(asc_block *block)
{
    asc_block_trace *trace = block->trace;
    trace->end = asc_nanoseconds();
    trace->running += trace->end - trace->resumed;
    note_ub(block);
}

static void add_event(asc_block *block, asc_trace_event event)
{
    asc_block_trace *trace = block->trace;
    event.call = block->call;
    event.site = block->site;
    event.is_ascend_c = block->launch->is_ascend_c;
    note_ub(block);

    /* The waits say most about a long launch, so the last quarter of the room is theirs. */
    const size_t room = block->launch->trace->events_per_block;
    if (trace->events.count < (event.pipe == ASC_PIPE_ALL ? room : room - room / 4) &&
        asc_list_reserve(&trace->events, 1))
        trace->events.items[trace->events.count++] = event;
    else
        trace->dropped++;
}

static void end_call(asc_block *block, const asc_notice *call)
{
    asc_block_trace *trace = block->trace;
    const int64_t end = asc_nanoseconds();
    *(call->pipe == ASC_PIPE_MTE2 ? &trace->bytes_in : &trace->bytes_out) += call->bytes;
    trace->waiting += call->pipe == ASC_PIPE_ALL ? end - call->start : 0;
    add_event(block, (asc_trace_event){call->start, end, .bytes = call->bytes, .pipe = call->pipe,
                                       .hand_over = trace->taken});
    trace->taken = 0;
}

/* A barrier's many arrows would say nothing. */
static uint64_t hand_over_of(const asc_block *block, const asc_notice *signal)
{
    const uint64_t key[] = {signal->channel, signal->round, (uint64_t)block->launch->trace->start};
    return signal->channel >> 60 == ASC_BARRIER_CHANNEL ? 0 : XXH3_64bits(key, sizeof key);
}

static void trace_notice(asc_block *block, asc_notice *notice)
{
    if (notice->kind == ASC_CALL_BEGINS) {
        notice->start = asc_nanoseconds();
    } else if (notice->kind == ASC_CALL_ENDS) {
        end_call(block, notice);
    } else if (notice->kind == ASC_SIGNAL_TAKEN) {
        block->trace->taken = hand_over_of(block, notice);
    } else if (notice->kind == ASC_SIGNALLED && hand_over_of(block, notice)) {
        const int64_t now = asc_nanoseconds();
        add_event(block, (asc_trace_event){now, now, .pipe = notice->pipe, .signals = true,
                                           .hand_over = hand_over_of(block, notice)});
    }
}

/* Scalar accesses are too many to be events. */
static bool trace_record(asc_block *block, const asc_record *record)
{
    const asc_operand *element = record->operands;
    if (record->flow == ASC_FLOW_SCALAR && element->in_gm)
        *(element->access == ASC_READ ? &block->trace->bytes_in : &block->trace->bytes_out) +=
            element->rows.bytes;
    return true;
}

static const asc_observer timeline = {trace_record, trace_notice};

asc_status asc_trace_begin_launch(asc_launch_context *launch, const char *path, uint32_t block_dim)
{
    const uint32_t blocks = block_dim * launch->group_size;
    asc_launch_trace *trace = calloc(1, sizeof *trace + blocks * sizeof(asc_block_trace));
    if (!trace)
        return asc_fail(ASC_ERR_MEMORY, "out of memory for the trace");
    trace->path = path;
    trace->block_dim = block_dim;
    trace->block_count = blocks;
    const asc_status status = asc_trace_file_open(trace);
    if (status != ASC_OK) {
        free(trace);
        return status;
    }
    trace->start = asc_nanoseconds();
    launch->trace = trace;
    launch->observers[launch->observers[0] != NULL] = &timeline;
    return ASC_OK;
}

static double milliseconds(int64_t nanoseconds)
{
    return (double)nanoseconds / 1e6;
}

static void print_summary(const asc_launch_trace *trace, uint64_t dropped)
{
    int64_t total = 0;
    uint32_t slowest = 0;
    flockfile(stderr);
    fprintf(stderr, "asccpu trace: a launch of %.3f ms, in %s\n",
            milliseconds(trace->end - trace->start), trace->path);
    fputs("  block  thread  running ms  SyncAll ms      bytes in     bytes out  peak UB\n", stderr);
    for (uint32_t i = 0; i < trace->block_count; i++) {
        const asc_block_trace *b = &trace->blocks[i];
        total += b->running;
        slowest = b->running > trace->blocks[slowest].running ? i : slowest;
        if (i < MOST_SUMMARY_ROWS)
            fprintf(stderr,
                    "%s%*" PRIu32 "%8" PRIu32 "%12.3f%12.3f%14" PRIu64 "%14" PRIu64 "%9" PRIu32
                    "\n",
                    b->core == ASC_CUBE_CORE ? "cube" : "", b->core == ASC_CUBE_CORE ? 3 : 7,
                    b->idx, b->thread, milliseconds(b->running), milliseconds(b->waiting),
                    b->bytes_in, b->bytes_out, b->peak_ub);
    }
    if (trace->block_count > MOST_SUMMARY_ROWS)
        fprintf(stderr, "  and %" PRIu32 " more blocks\n", trace->block_count - MOST_SUMMARY_ROWS);
    if (total > 0)
        fprintf(stderr, "  imbalance: %s %" PRIu32 " ran %.2f times as long as the mean\n",
                asc_block_title(trace->blocks[slowest].core), trace->blocks[slowest].idx,
                (double)trace->blocks[slowest].running * trace->block_count / (double)total);
    if (dropped)
        fprintf(stderr, "  %" PRIu64 " events were dropped to bound the file\n", dropped);
    funlockfile(stderr);
}

asc_status asc_trace_end_launch(asc_launch_context *launch, bool prints_summary, asc_status status)
{
    asc_launch_trace *trace = launch->trace;
    trace->end = asc_nanoseconds();
    uint64_t dropped;
    const int error = asc_trace_file_close(trace, &dropped);
    if (error && status == ASC_OK)
        status = asc_trace_file_fail(trace, error);
    if (!error && prints_summary)
        print_summary(trace, dropped);
    for (uint32_t i = 0; i < trace->block_count; i++)
        free(trace->blocks[i].events.items);
    free(trace);
    launch->trace = NULL;
    return status;
}
