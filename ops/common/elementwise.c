/* The elements are cut into box-shaped tiles. An operand whose part of a tile is packed already is
 * used where it is; any other goes through UB. */
#include "ops/common/elementwise.h"

#include "ops/common/tasks.h"
#include "runtime/core/broadcast.h"
#include "runtime/core/tensor.h"
#include "runtime/simd/moves.h"

#include <asccpu/block.h>
#include <asccpu/tiling.h>

#include <string.h>

enum {
    OUT = 0, /* the inputs follow it */
    MOST_OPERANDS = 1 + ASC_MOST_INPUTS,
    BUFFER_BYTES = 16 << 10,
    LONGEST_TILE_BYTES = 128 << 10, /* when no operand needs a buffer */
    STREAMED_TILE_BYTES = 64 << 10, /* when an input is transposed, for rows worth streaming */
    LEAST_STREAMED_ROW_BYTES = 512,
    TILES_WANTED = 32,
    TRANSPOSED_SIDE = 64,
    SHORT = 8 /* an axis that is not worth a loop */
};

typedef struct {
    int64_t length, tile_length, tiles;
    int64_t strides[MOST_OPERANDS]; /* in bytes */
} axis;

typedef struct {
    asc_tasks tasks;
    const asc_microkernel *microkernel; /* NULL for a copy */
    const asc_moves *moves;
    int operands, rank;
    int transposed; /* an input that runs along the second axis, or OUT if none does */
    int64_t size;
    bool stream;
    char *data[MOST_OPERANDS];
    axis axes[ASC_MAX_RANK]; /* innermost first */
} elementwise_job;

typedef struct {
    char *data[MOST_OPERANDS];
    int64_t lengths[ASC_MAX_RANK];
    int64_t packed_strides[ASC_MAX_RANK];
    int64_t bytes;
} tile;

static tile tile_at(const elementwise_job *job, int64_t index)
{
    tile t = {.bytes = job->size};
    memcpy(t.data, job->data, sizeof t.data);
    for (int i = 0; i < job->rank; i++) {
        const axis *a = &job->axes[i];
        const int64_t first = index % a->tiles * a->tile_length;
        index /= a->tiles;
        for (int operand = 0; operand < job->operands; operand++)
            t.data[operand] += first * a->strides[operand];
        t.lengths[i] = asc_min_i64(a->tile_length, a->length - first);
        t.packed_strides[i] = t.bytes;
        t.bytes *= t.lengths[i];
    }
    return t;
}

static bool is_packed(const elementwise_job *job, const tile *t, int operand)
{
    for (int i = 0; i < job->rank; i++)
        if (t->lengths[i] > 1 && job->axes[i].strides[operand] != t->packed_strides[i])
            return false;
    return true;
}

/* Of the two innermost axes, the one to copy along: a long one that stays in few cache lines. */
static int axis_to_follow(const tile *t, const int64_t *strides)
{
    if (t->lengths[0] < SHORT || t->lengths[1] < SHORT)
        return t->lengths[1] > t->lengths[0];
    return asc_magnitude(strides[0]) >= ASC_LINE_BYTES &&
           asc_magnitude(strides[1]) < asc_magnitude(strides[0]);
}

/* Writes rows of the output past the cache, and meanwhile fetches the next tile of a transposed
 * input, which the CPU would not foresee. */
static void stream_rows(const elementwise_job *job, const tile *t, char *to, int64_t to_pitch,
                        asc_rows rows)
{
    const int64_t pitch = job->axes[0].strides[job->transposed];
    const uintptr_t next = (uintptr_t)t->data[job->transposed] + (uintptr_t)(t->lengths[0] * pitch);
    for (int64_t row = 0; row < rows.count; row++) {
        asc_upcoming upcoming[ASC_READ_STREAMS] = {0};
        if (job->transposed != OUT)
            upcoming[0] =
                (asc_upcoming){next + (uintptr_t)(row * t->lengths[0] / rows.count * pitch),
                               (uint64_t)(rows.count * job->size), (uint64_t)pitch};
        job->moves->stream(to + row * to_pitch,
                           &(asc_rows){rows.from + row * rows.pitch, 1, rows.bytes}, upcoming);
    }
}

/* Packs an input's tile into `buffer`, or unpacks the output's from it. */
static void move_tile(const elementwise_job *job, const tile *t, int operand, char *buffer)
{
    int64_t strides[ASC_MAX_RANK] = {0};
    for (int i = 0; i < job->rank; i++)
        strides[i] = job->axes[i].strides[operand];
    const int64_t *to_strides = operand == OUT ? strides : t->packed_strides;
    const int64_t *from_strides = operand == OUT ? t->packed_strides : strides;
    char *to = operand == OUT ? t->data[OUT] : buffer;

    const bool whole_rows = strides[0] == job->size;
    const int along = whole_rows ? 1 : axis_to_follow(t, strides);
    const bool turned = operand != OUT && !whole_rows && strides[1] == job->size &&
                        t->lengths[0] >= SHORT && t->lengths[1] >= SHORT;
    asc_rows rows = {operand == OUT ? buffer : t->data[operand], t->lengths[along],
                     whole_rows ? t->packed_strides[1] : job->size, from_strides[along]};
    if (turned)
        rows = (asc_rows){rows.from, t->lengths[0], t->lengths[1] * job->size, strides[0]};
    int64_t index[ASC_MAX_RANK] = {0};
    for (int i = 0; i < job->rank;) {
        if (turned)
            job->moves->transpose(to, to_strides[1], &rows, job->size);
        else if (operand == OUT && job->stream && rows.bytes >= LEAST_STREAMED_ROW_BYTES)
            stream_rows(job, t, to, to_strides[along], rows);
        else
            job->moves->copy(to, to_strides[along], &rows);
        for (i = turned ? 2 : whole_rows; i < job->rank; i++) {
            if (i == along)
                continue;
            const bool wraps = ++index[i] == t->lengths[i];
            const int64_t step = wraps ? 1 - t->lengths[i] : 1;
            to += step * to_strides[i];
            rows.from += step * from_strides[i];
            if (!wraps)
                break;
            index[i] = 0;
        }
    }
}

/* Less than a group or a cache line. The filler makes an ordinary value of every dtype. */
static void run_partial_group(const elementwise_job *job, char *const *data, int64_t at,
                              int64_t bytes)
{
    enum { FILLER = 0x3c };
    if (bytes == 0)
        return;
    _Alignas(ASC_LINE_BYTES) char groups[ASC_MOST_INPUTS][ASC_MOST_GROUP_BYTES];
    const int64_t padded = ((bytes - 1) | (job->microkernel->group_bytes - 1)) + 1;
    for (int input = 0; input < job->operands - 1 && input < ASC_MOST_INPUTS; input++) {
        memset(groups[input], FILLER, (size_t)padded);
        memcpy(groups[input], data[1 + input] + at, (size_t)bytes);
    }
    job->microkernel->run(groups[0], (const char *[]){groups[0], groups[1]}, padded, false);
    memcpy(data[OUT] + at, groups[0], (size_t)bytes);
}

static void run_packed(const elementwise_job *job, char *const *data, int64_t bytes, bool stream)
{
    const bool worth_aligning = bytes >= BUFFER_BYTES / 2;
    const int64_t head = worth_aligning ? (int64_t)(-(uintptr_t)data[OUT] % ASC_LINE_BYTES) : 0;
    const int64_t body = (bytes - head) & -job->microkernel->group_bytes;
    const char *inputs[] = {data[1] + head, data[job->operands - 1] + head};
    run_partial_group(job, data, 0, head);
    job->microkernel->run(data[OUT] + head, inputs, body, stream && worth_aligning);
    run_partial_group(job, data, head + body, bytes - head - body);
}

static size_t buffer_bytes(const elementwise_job *job)
{
    return job->stream && job->transposed != OUT ? STREAMED_TILE_BYTES : BUFFER_BYTES;
}

static void elementwise_kernel(void *args)
{
    elementwise_job *job = args;
    const size_t bytes = buffer_bytes(job);
    char *buffers = asc_ub_alloc(MOST_OPERANDS * bytes);
    asc_claim claim = {0};
    for (uint64_t task; asc_tasks_next(&job->tasks, &claim, &task);) {
        const tile t = tile_at(job, (int64_t)task);
        char *packed[MOST_OPERANDS] = {buffers, buffers + bytes, buffers + 2 * bytes};
        for (int operand = 0; operand < job->operands; operand++) {
            if (is_packed(job, &t, operand))
                packed[operand] = t.data[operand];
            else if (operand != OUT)
                move_tile(job, &t, operand, packed[operand]);
        }
        if (job->microkernel)
            run_packed(job, packed, t.bytes, job->stream && packed[OUT] != buffers);
        if (!job->microkernel || packed[OUT] == buffers)
            move_tile(job, &t, OUT, packed[job->microkernel ? OUT : 1]);
    }
    if (job->stream)
        job->moves->fence();
}

/* In the order of the output in memory, and forwards in it. */
static void collect_axes(elementwise_job *job, const asc_tensor *const *tensors)
{
    const asc_tensor *out = tensors[OUT];
    for (uint32_t i = out->rank; i-- > 0;) {
        axis added = {.length = out->shape[i]};
        if (added.length == 1)
            continue;
        for (int operand = 0; operand < job->operands; operand++) {
            const int64_t stride = asc_broadcast_stride(tensors[operand], out, i) * job->size;
            added.strides[operand] = out->strides[i] < 0 ? -stride : stride;
            job->data[operand] += out->strides[i] < 0 ? (added.length - 1) * stride : 0;
        }
        int place = job->rank++;
        for (; place > 0 && job->axes[place - 1].strides[OUT] > added.strides[OUT]; place--)
            job->axes[place] = job->axes[place - 1];
        job->axes[place] = added;
    }
}

static bool continues(const axis *outer, const axis *inner)
{
    for (int operand = 0; operand < MOST_OPERANDS; operand++)
        if (outer->strides[operand] != inner->strides[operand] * inner->length)
            return false;
    return true;
}

/* Leaves at least two axes, which move_tile counts on. */
static void merge_axes(elementwise_job *job)
{
    int kept = 0;
    for (int i = 0; i < job->rank; i++) {
        if (kept > 0 && continues(&job->axes[i], &job->axes[kept - 1]))
            job->axes[kept - 1].length *= job->axes[i].length;
        else
            job->axes[kept++] = job->axes[i];
    }
    for (; kept < 2; kept++)
        job->axes[kept] = (axis){.length = 1};
    job->rank = kept;
}

/* If an input runs across the output's rows, makes the axis that it runs along the second. */
static void pair_transposed_axes(elementwise_job *job)
{
    axis *axes = job->axes;
    for (int operand = 1; operand < job->operands; operand++) {
        for (int i = 1; i < job->rank; i++) {
            const uint64_t stride = asc_magnitude(axes[i].strides[operand]);
            if (stride == 0 || stride >= ASC_LINE_BYTES ||
                asc_magnitude(axes[0].strides[operand]) < ASC_LINE_BYTES)
                continue;
            const axis second = axes[1];
            axes[1] = axes[i];
            axes[i] = second;
            job->transposed = operand;
            return;
        }
    }
}

static bool is_flat(const elementwise_job *job)
{
    for (int operand = 0; operand < job->operands; operand++)
        if (job->axes[0].strides[operand] != job->size)
            return false;
    return job->axes[1].length == 1;
}

/* Returns the number of tiles. */
static int64_t cut_into_tiles(elementwise_job *job, int64_t bytes)
{
    pair_transposed_axes(job);
    int64_t tile_bytes = (int64_t)buffer_bytes(job);
    while (tile_bytes < LONGEST_TILE_BYTES && tile_bytes * TILES_WANTED < bytes && is_flat(job))
        tile_bytes *= 2;
    int64_t room = tile_bytes / job->size, tiles = 1;
    for (int i = 0; i < job->rank; i++) {
        axis *a = &job->axes[i];
        const bool leave_room = i == 0 && job->transposed != OUT;
        const int64_t side = asc_min_i64(job->axes[1].length, TRANSPOSED_SIDE);
        a->tile_length = asc_min_i64(a->length, leave_room ? room / side : room);
        a->tiles = asc_ceil_div_i64(a->length, a->tile_length);
        room /= a->tile_length;
        tiles *= a->tiles;
    }
    return tiles;
}

static asc_status run(const asc_microkernel *microkernel, const asc_tensor *const *inputs,
                      int input_count, const asc_tensor *out, uint64_t all_bytes,
                      const asc_launch_options *settings)
{
    const int64_t count = (int64_t)asc_tensor_count(out);
    if (count == 0)
        return ASC_OK;
    elementwise_job job = {.tasks.alike = true,
                           .microkernel = microkernel,
                           .moves = ASC_SIMD_SELECT(asc_moves, settings->isa),
                           .operands = 1 + input_count,
                           .size = (int64_t)asc_dtype_size(out->dtype),
                           .data = {out->data}};
    const asc_tensor *tensors[MOST_OPERANDS] = {out};
    job.stream = all_bytes >= ASC_STREAMED_BYTES;
    for (int input = 0; input < input_count; input++) {
        tensors[1 + input] = inputs[input];
        job.data[1 + input] = inputs[input]->data;
        job.stream &= inputs[input]->data != out->data; /* else its lines are in cache anyway */
    }
    collect_axes(&job, tensors);
    merge_axes(&job);
    const int64_t tiles = cut_into_tiles(&job, count * job.size);
    const double gathering = is_flat(&job) ? 0 : 0.3;
    return asc_tasks_launch(
        elementwise_kernel, &job, &job.tasks, (uint64_t)tiles,
        (double)count * ((microkernel ? microkernel->nanoseconds : 0) + gathering), settings);
}

asc_status asc_elementwise_fused(const asc_microkernel *microkernel,
                                 const asc_tensor *const *inputs, int input_count,
                                 const asc_tensor *out, const asc_launch_options *settings)
{
    return run(microkernel, inputs, input_count, out, asc_tensor_bytes(out), settings);
}

asc_status asc_elementwise_copy(const asc_tensor *from, const asc_tensor *to, uint64_t all_bytes,
                                const asc_launch_options *settings)
{
    return run(NULL, &from, 1, to, all_bytes, settings);
}

static bool has_gaps(const asc_tensor *x)
{
    bool gaps = false;
    for (uint32_t i = 0; i < x->rank; i++) {
        if (x->shape[i] > 1 && x->strides[i] == 0)
            return false; /* a copy could be far larger */
        gaps = x->shape[i] == 1 ? gaps : x->strides[i] != 1;
    }
    return gaps && asc_tensor_count(x) > 0;
}

asc_status asc_close_gaps(const asc_tensor *x, const asc_launch_options *settings,
                          asc_packed *packed)
{
    packed->memory = has_gaps(x) ? asc_gm_alloc(asc_tensor_bytes(x)) : NULL;
    packed->tensor =
        packed->memory ? asc_tensor_make(packed->memory, x->dtype, x->rank, x->shape) : *x;
    asc_launch_options fused = *settings;
    asc_settle_for_fused(&fused);
    return packed->memory ? asc_elementwise_copy(x, &packed->tensor, asc_tensor_bytes(x), &fused)
                          : ASC_OK;
}
