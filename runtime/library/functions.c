/* The element-wise high-level calls, a piece at a time. */
#include "runtime/library/frame.h"

enum { MOST_SOURCES = 3 };

typedef union {
    float floats[ASC_PIECE];
    uint64_t widest[ASC_PIECE];
} piece;

typedef struct {
    asc_frame frame;
    uint32_t dtype;    /* of the sources */
    uint32_t computed; /* float32, or for an integer vector call the dtype itself */
    asc_vector_op op;
    const asc_plane *dst, *tensors[MOST_SOURCES]; /* NULL for a scalar */
    piece pieces[MOST_SOURCES];
} function;

static bool gives_truths(asc_library_call call)
{
    return call >= ASC_CALL_IS_FINITE && call <= ASC_CALL_LOGICAL_XOR;
}

static uint32_t dtype_of_sources(const asc_source *sources, uint32_t count, asc_local dst)
{
    for (uint32_t i = 0; i < count; i++)
        if (sources[i].kind == ASC_SOURCE_TENSOR)
            return sources[i].tensor.dtype;
    return dst.dtype;
}

static void take_source(function *f, const asc_source *source, uint32_t index, uint32_t count)
{
    static const char *const names[] = {"src0", "src1", "src2"};
    asc_frame *frame = &f->frame;
    const char *name = frame->rule->sources == 1 ? "src" : names[index];
    asc_plane *plane =
        asc_frame_source(frame, name, source, (asc_plane_shape){1, count}, ASC_REACH_ELEMENT);
    if (plane) {
        asc_require_same_dtype(frame->block, name, plane->tensor.dtype, "the first source",
                               f->dtype);
        plane->source = (uint8_t)(1 << index);
        plane->reusable = true;
    }
    if (source->kind == ASC_SOURCE_TENSOR) {
        f->tensors[index] = plane;
        return;
    }
    const asc_lane_args args = {
        asc_scalar_encode(asc_source_value(source, plane, f->dtype), (asc_dtype)f->computed)};
    asc_lanes_for(frame->block, f->computed)
        ->duplicate(&f->pieces[index], NULL, NULL, NULL, asc_min_u64(count, ASC_PIECE), &args);
}

static void compute_piece(function *f, uint32_t at, size_t count)
{
    const asc_frame *frame = &f->frame;
    const void *from[MOST_SOURCES];
    for (uint32_t i = 0; i < MOST_SOURCES; i++) {
        const asc_plane *plane = f->tensors[i];
        const bool is_direct = plane && plane->tensor.dtype == f->computed;
        const bool is_used = plane || i < frame->rule->sources;
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the loop above has filled it
        from[i] = is_direct ? asc_plane_at(plane, 0, at)
                  : is_used ? (void *)&f->pieces[i]
                            : from[0];
        if (plane && !is_direct)
            asc_load_floats(frame, f->pieces[i].floats, asc_plane_at(plane, 0, at),
                            plane->tensor.dtype, count);
    }
    piece result;
    const bool is_direct = f->dst->tensor.dtype == f->computed;
    void *to = is_direct ? asc_plane_at(f->dst, 0, at) : (void *)&result;
    const asc_lanes_fn *ops = asc_lanes_for(frame->block, f->computed)->ops;
    const asc_lane_args args = {0};
    if (frame->call == ASC_CALL_CLAMP) {
        ops[ASC_MAX](&result, from[0], from[1], NULL, count, &args);
        ops[ASC_MIN](to, &result, from[2], NULL, count, &args);
    } else if (f->op) {
        ops[f->op](to, from[0], from[1], NULL, count, &args);
    } else {
        frame->loops->formula(frame->call, to, (const float *[]){from[0], from[1], from[2]}, count);
    }
    if (!is_direct)
        asc_store_floats(frame, asc_plane_at(f->dst, 0, at), result.floats, f->dst->tensor.dtype,
                         count);
}

void asc_function_at(asc_site site, asc_library_call call, asc_local dst, const asc_source *sources,
                     uint64_t count, const asc_temporary *temporary)
{
    function f;
    asc_frame *frame = &f.frame;
    if (!asc_frame_open(frame, site, call, ASC_CALL_ACOS, ASC_CALL_SWIGLU, temporary))
        return;
    asc_block *block = frame->block;
    if (!sources)
        asc_fault(block, ASC_ERR_KERNEL, "sources is NULL");
    const uint32_t source_count = frame->rule->sources;
    f.dtype = dtype_of_sources(sources, source_count, dst);
    asc_frame_require_dtype(frame, f.dtype);
    if (gives_truths(call))
        asc_require_dtype(block, dst.dtype, 0, ASC_SET_ANY | ASC_SET_OF(ASC_BOOL));
    else if (call != ASC_CALL_AXPY || dst.dtype != ASC_FLOAT32)
        asc_require_same_dtype(block, "dst", dst.dtype, "the source", f.dtype);
    asc_require_range(block, "the count", (int64_t)count, 0, UINT32_MAX);
    if (count == 0)
        return;

    f.op = call == ASC_CALL_FMOD && frame->level == ASC_LEVEL_HOST ? ASC_FMOD : frame->rule->op;
    f.computed = f.op && f.dtype < ASC_FLOAT16 ? f.dtype : ASC_FLOAT32;
    const asc_plane_shape shape = {1, (uint32_t)count};
    f.dst = asc_frame_write(frame, "dst", dst, shape, ASC_REACH_ELEMENT);
    memset(f.tensors, 0, sizeof f.tensors);
    uint32_t form = 0;
    for (uint32_t i = 0; i < source_count; i++) {
        take_source(&f, &sources[i], i, shape.columns);
        form |= f.tensors[i] ? 0 : ASC_FORM_SCALAR;
    }
    if (call == ASC_CALL_AXPY)
        f.tensors[2] = asc_frame_read(frame, "dst", dst, shape, ASC_REACH_ELEMENT);
    const asc_dtype sized_by = (asc_dtype)(call == ASC_CALL_AXPY ? dst.dtype : f.dtype);
    asc_frame_begin(frame, (asc_temporary_query){0, sized_by, 0, form, 1, count}, 0);
    for (uint64_t at = 0; at < count; at += ASC_PIECE)
        compute_piece(&f, (uint32_t)at, asc_min_u64(count - at, ASC_PIECE));
    asc_frame_end(frame);
}

void asc_arange_at(asc_site site, asc_local dst, asc_scalar first, asc_scalar step, uint64_t count)
{
    asc_frame frame;
    if (!asc_frame_open(&frame, site, ASC_CALL_ARANGE, ASC_CALL_ARANGE, ASC_CALL_ARANGE, NULL))
        return;
    const uint64_t per_block =
        ASC_DATA_BLOCK_BYTES / asc_operand_size(frame.block, dst.dtype, "dst");
    if (frame.level == ASC_LEVEL_CLASSIC && count > per_block && count <= UINT32_MAX)
        count = asc_round_up_u64(count, per_block);
    asc_progression_at(site, dst, first, step, asc_extent_count(count));
}
