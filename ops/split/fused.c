/* The fused split: straight from the input to the outputs, in one pass.
 *
 * The axes before the split one number the input's rows, and each output takes a piece of each row.
 * The rows go in bands that fit the cache, so that a line which several outputs share is fetched
 * once. A task is part of one band's pieces, laid end to end output by output. */
#include "ops/common/elementwise.h"
#include "ops/common/tasks.h"
#include "ops/split/forms.h"
#include "runtime/core/error.h"
#include "runtime/core/tensor.h"
#include "runtime/simd/moves.h"

#include <asccpu/tiling.h>

enum {
    TASK_BYTES = 128 << 10,
    BAND_BYTES = 32 << 10,
    FETCHED_BAND_BYTES = 12 << 10,      /* when each band fetches the next */
    STRETCH_BYTES = 2 << 10,            /* what a band should give an average output */
    TRANSPOSED_OUTPUT_BYTES = 64 << 10, /* the least that is worth a launch of its own */
    BYTES_PER_NANOSECOND = 16
};

typedef struct {
    asc_tasks tasks;
    const asc_split_layout *layout;
    const asc_tensor *outputs;
    const asc_moves *moves;
    int64_t size;
    uint64_t rows, row_elements, band_rows, tasks_per_band;
    bool stream;
    uint64_t spread; /* of the input, if bands fetch the next; else 0 */
} split_job;

static void copy_runs(const split_job *job, const asc_split_runs *runs, uintptr_t upcoming)
{
    const int64_t size = job->size;
    char *to = (char *)job->outputs[runs->output].data + (int64_t)runs->at * size;
    const asc_rows rows = {(const char *)job->layout->x->data + runs->source * size,
                           (int64_t)runs->rows, (int64_t)runs->length * size, runs->pitch * size};
    const int64_t bytes = rows.count * rows.bytes;
    if (!job->stream || bytes < STRETCH_BYTES / 2) {
        job->moves->copy(to, rows.bytes, &rows);
        return;
    }
    asc_upcoming shares[ASC_READ_STREAMS] = {0};
    for (uint64_t i = 0; i < job->spread; i++)
        shares[i] = (asc_upcoming){upcoming + i * (uint64_t)bytes, (uint64_t)bytes};
    job->moves->stream(to, &rows, shares);
}

static void run_task(const split_job *job, uint64_t task)
{
    const asc_split_part *parts = job->layout->parts;
    const uint64_t first_row = task / job->tasks_per_band * job->band_rows;
    const uint64_t rows = asc_min_u64(job->band_rows, job->rows - first_row);
    const uint64_t elements = rows * job->row_elements;
    const uint64_t step = job->spread * (uint64_t)job->size;
    const uintptr_t next_band =
        (uintptr_t)job->layout->x->data + (first_row + rows) * job->row_elements * step;
    const uint64_t share = asc_ceil_div_u64(elements, job->tasks_per_band);
    const uint64_t end = asc_min_u64((task % job->tasks_per_band + 1) * share, elements);

    uint64_t at = task % job->tasks_per_band * share;
    uint64_t output = asc_split_output_at(job->layout, at / rows * job->rows);
    for (; at < end; output++) {
        const uint64_t before = parts[output].offset / job->rows;
        const uint64_t piece = parts[output + 1].offset / job->rows - before;
        const uint64_t count = asc_min_u64(end, (before + piece) * rows) - at;
        const uint64_t first = parts[output].offset + first_row * piece + (at - before * rows);
        asc_split_walk walk;
        asc_split_walk_start(&walk, job->layout, output, first);
        for (asc_split_runs runs; asc_split_walk_next(&walk, first + count, &runs);)
            copy_runs(job, &runs, next_band + at * step);
        at += count;
    }
}

static void split_kernel(void *args)
{
    split_job *job = args;
    asc_claim claim = {0};
    for (uint64_t task; asc_tasks_next(&job->tasks, &claim, &task);)
        run_task(job, task);
    if (job->stream)
        job->moves->fence();
}

/* The elements from each to the next, if that is one small number throughout; else 0. */
static uint64_t even_spread(const asc_tensor *x)
{
    int64_t spread = 0, inside = 1;
    for (uint32_t axis = x->rank; axis-- > 0; inside *= x->shape[axis]) {
        if (x->shape[axis] == 1)
            continue;
        spread = spread ? spread : x->strides[axis];
        if (spread < 1 || spread > ASC_READ_STREAMS || x->strides[axis] != spread * inside)
            return 0;
    }
    return (uint64_t)spread;
}

/* A band's first output would do all of the reading and the others only write, leaving memory half
 * idle. So where the input is one run, each output fetches its share of the next band. */
static void cut_into_bands(split_job *job)
{
    const asc_tensor *x = job->layout->x;
    const uint64_t row_bytes = job->row_elements * (uint64_t)job->size;
    const uint64_t for_stretches = job->layout->count * STRETCH_BYTES;
    if (job->stream && row_bytes <= TASK_BYTES && for_stretches <= TASK_BYTES &&
        job->rows * job->row_elements == asc_tensor_count(x))
        job->spread = even_spread(x);
    const uint64_t least = job->spread ? FETCHED_BAND_BYTES / job->spread : BAND_BYTES;
    const uint64_t rows = (for_stretches > least ? for_stretches : least) / row_bytes;
    job->band_rows = asc_min_u64(rows ? rows : 1, job->rows);
    if (job->band_rows > ASC_LINE_BYTES && job->band_rows < job->rows)
        job->band_rows -= job->band_rows % ASC_LINE_BYTES; /* whole lines of each output */
    job->tasks_per_band = asc_ceil_div_u64(job->band_rows * row_bytes, TASK_BYTES);
}

/* Whether each element of a row is in a cache line of its own, which other rows share. */
static bool is_transposed(const asc_tensor *x, uint64_t size)
{
    bool is_innermost = true;
    for (uint32_t axis = x->rank; axis-- > 0;) {
        if (x->shape[axis] == 1)
            continue;
        const uint64_t step = asc_magnitude(x->strides[axis]) * size;
        if (step < ASC_LINE_BYTES && (is_innermost || step > 0))
            return !is_innermost;
        is_innermost = false;
    }
    return false;
}

static asc_status split_transposed(const asc_split_layout *layout, const asc_tensor *outputs,
                                   uint64_t all_bytes, const asc_launch_options *settings)
{
    const asc_tensor *x = layout->x;
    const int64_t step = x->strides[layout->axis] * (int64_t)asc_dtype_size(x->dtype);
    for (uint64_t output = 0; output < layout->count; output++) {
        asc_tensor part = *x;
        part.shape[layout->axis] = layout->parts[output].length;
        if (part.shape[layout->axis] == 0)
            continue;
        part.data = (char *)x->data + layout->parts[output].start * step;
        ASC_TRY(asc_elementwise_copy(&part, &outputs[output], all_bytes, settings));
    }
    return ASC_OK;
}

asc_status asc_split_fused(const asc_split_layout *layout, const asc_tensor *outputs,
                           const asc_launch_options *settings)
{
    const uint64_t size = asc_dtype_size(layout->x->dtype);
    const uint64_t total = layout->parts[layout->count].offset;
    if (total * size >= layout->count * TRANSPOSED_OUTPUT_BYTES && is_transposed(layout->x, size))
        return split_transposed(layout, outputs, total * size, settings);

    split_job job = {.tasks.alike = true,
                     .layout = layout,
                     .outputs = outputs,
                     .moves = ASC_SIMD_SELECT(asc_moves, settings->isa),
                     .size = (int64_t)size,
                     .rows = 1,
                     .stream = total * size >= ASC_STREAMED_BYTES};
    for (uint32_t axis = 0; axis < layout->axis; axis++)
        job.rows *= (uint64_t)layout->x->shape[axis];
    job.row_elements = total / job.rows;
    cut_into_bands(&job);
    const uint64_t tasks = asc_ceil_div_u64(job.rows, job.band_rows) * job.tasks_per_band;
    return asc_tasks_launch(split_kernel, &job, &job.tasks, tasks,
                            (double)(total * size) / BYTES_PER_NANOSECOND, settings);
}
