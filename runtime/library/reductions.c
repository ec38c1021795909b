/* Reductions and running sums along an axis of a matrix. */
#include "runtime/library/frame.h"

#include <asccpu/axes.h>
#include <asccpu/compound.h>

typedef struct {
    asc_frame frame;
    const asc_axis_params *params;
    asc_vector_op op;
    const asc_plane *dst, *src;
    uint32_t computed; /* float32, or an integer dtype itself */
    size_t size;       /* of that */
    const asc_typed_lanes *lanes;
} reduction;

static asc_vector_op op_of(asc_library_call call)
{
    return call == ASC_CALL_REDUCE_MAX || call == ASC_CALL_REDUCE_ANY   ? ASC_MAX
           : call == ASC_CALL_REDUCE_MIN || call == ASC_CALL_REDUCE_ALL ? ASC_MIN
           : call == ASC_CALL_REDUCE_PROD                               ? ASC_MUL
                                                                        : ASC_ADD;
}

static asc_plane_shape shape_of(const asc_frame *frame, const asc_axis_params *params,
                                asc_local src)
{
    const uint64_t padded = asc_round_up_to_blocks(params->columns, (asc_dtype)src.dtype);
    const uint64_t pitch = params->pitch                   ? params->pitch
                           : frame->level == ASC_LEVEL_950 ? params->columns
                                                           : asc_min_u64(padded, UINT32_MAX);
    return (asc_plane_shape){params->rows, params->columns, (uint32_t)pitch};
}

static asc_temporary_query query_of(const asc_axis_params *params, asc_local src)
{
    return (asc_temporary_query){0,
                                 (asc_dtype)src.dtype,
                                 params->sums_in_float ? ASC_FLOAT32 : 0,
                                 params->axis == 0 ? ASC_FORM_FIRST_AXIS : 0,
                                 params->rows,
                                 params->columns};
}

/* The row in place if it is of the computed dtype, and else widened into `work`. */
static const void *fetch(const reduction *r, uint32_t row, float *work)
{
    if (r->src->tensor.dtype == r->computed)
        return asc_plane_at(r->src, row, 0);
    asc_plane_load(&r->frame, r->src, row, work);
    return work;
}

/* Adds neighbours, level by level, as the chip does. */
static float sum_as_a_tree(const reduction *r, float *values, size_t count, float *next)
{
    const asc_frame *frame = &r->frame;
    const uint32_t dtype = r->src->tensor.dtype;
    const asc_reduce_lanes *trees =
        ASC_SIMD_SELECT(asc_reduce_lanes_table, frame->block->launch->isa);
    while (count > 1) {
        trees->pairs(ASC_ADD, next, values, count / 2);
        next[count / 2] = values[count - 1];
        count = (count + 1) / 2;
        if (asc_is_half(dtype) && !r->params->sums_in_float)
            asc_round_floats(frame, next, dtype, count);
        float *spare = values;
        values = next;
        next = spare;
    }
    return values[0];
}

static void reduce_integer_row(const reduction *r, uint32_t row, unsigned char *work)
{
    size_t count = r->params->columns;
    memcpy(work, asc_plane_at(r->src, row, 0), count * r->size);
    for (; count > 1; count -= count / 2)
        r->lanes->ops[r->op](work, work, work + (count - count / 2) * r->size, NULL, count / 2,
                             &(asc_lane_args){0});
    memcpy(asc_plane_at(r->dst, row, 0), work, r->size);
}

static void reduce_row(const reduction *r, uint32_t row)
{
    const asc_frame *frame = &r->frame;
    const uint32_t columns = r->params->columns;
    float value;
    if (r->computed != ASC_FLOAT32) {
        reduce_integer_row(r, row, (unsigned char *)frame->work);
        return;
    }
    if (frame->call >= ASC_CALL_SUM) {
        asc_plane_load(frame, r->src, row, frame->work);
        value = sum_as_a_tree(r, frame->work, columns, frame->work + columns);
    } else {
        value = frame->loops->fold(r->op, fetch(r, row, frame->work), columns);
    }
    const bool is_mean = frame->call == ASC_CALL_MEAN || frame->call == ASC_CALL_REDUCE_MEAN;
    asc_plane_fill(r->dst, row, is_mean ? value / (float)columns : value);
    if (frame->call == ASC_CALL_SUM)
        frame->block->modes.last_sum =
            (uint32_t)asc_scalar_encode(asc_scalar_real(value), (asc_dtype)r->dst->tensor.dtype);
}

static void reduce_columns(const reduction *r)
{
    const asc_frame *frame = &r->frame;
    const uint32_t columns = r->params->columns;
    float *totals = frame->work, *spare = totals + columns;
    memcpy(totals, fetch(r, 0, spare), columns * r->size);
    for (uint32_t row = 1; row < r->params->rows; row++)
        r->lanes->ops[r->op](totals, totals, fetch(r, row, spare), NULL, columns,
                             &(asc_lane_args){0});
    if (frame->call == ASC_CALL_REDUCE_MEAN)
        asc_apply_scalar(frame, ASC_DIV, totals, (float)r->params->rows, columns);
    if (r->computed == ASC_FLOAT32)
        asc_plane_store(frame, r->dst, 0, totals);
    else
        memcpy(r->dst->at, totals, columns * r->size);
}

void asc_axis_reduce_at(asc_site site, asc_library_call call, asc_local dst, asc_local src,
                        const asc_axis_params *params, const asc_temporary *temporary)
{
    reduction r;
    asc_frame *frame = &r.frame;
    if (!asc_frame_open(frame, site, call, ASC_CALL_REDUCE_SUM, ASC_CALL_MEAN, temporary))
        return;
    ASC_REQUIRE_PARAMS(frame->block, params);
    asc_require_range(frame->block, "the axis", params->axis, call >= ASC_CALL_SUM, 1);
    asc_frame_require_dtype(frame, src.dtype);
    asc_require_same_dtype(frame->block, "dst", dst.dtype, "src", src.dtype);
    if (params->rows == 0 || params->columns == 0)
        return;
    if (params->is_unpadded && frame->level == ASC_LEVEL_CLASSIC)
        asc_note_finding(
            frame->block,
            &(asc_note){ASC_FINDING_UNSUPPORTED,
                        params->rows == 1 ||
                            params->columns * asc_size_of(src.dtype) % ASC_DATA_BLOCK_BYTES == 0,
                        .fix = "pad each row to whole data blocks, and pass true"},
            "srcInnerPad is false, but the chip takes every row for padded");
    r.params = params;
    r.op = op_of(call);
    r.computed = src.dtype > ASC_BOOL && src.dtype < ASC_FLOAT16 ? src.dtype : ASC_FLOAT32;
    r.size = asc_size_of(r.computed);
    r.lanes = asc_lanes_for(frame->block, r.computed);
    const asc_reach reach = params->axis ? ASC_REACH_ROW : ASC_REACH_COLUMN;
    const asc_plane_shape results = params->axis
                                        ? (asc_plane_shape){params->rows, 1, .unaligned = true}
                                        : (asc_plane_shape){1, params->columns};
    r.dst = asc_frame_write(frame, "dst", dst, results, reach);
    asc_plane *source = asc_frame_read(frame, "src", src, shape_of(frame, params, src), reach);
    source->reusable = true;
    r.src = source;
    asc_frame_begin(frame, query_of(params, src), 2 * (uint64_t)params->columns + 1);
    for (uint32_t row = 0; params->axis && row < params->rows; row++)
        reduce_row(&r, row);
    if (!params->axis)
        reduce_columns(&r);
    asc_frame_end(frame);
}

void asc_reduce_axis_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                        uint32_t rows, uint32_t columns, uint32_t axis)
{
    asc_block *block = asc_block_enter(site, "asc_reduce_axis");
    if (!block)
        return;
    if (op != ASC_ADD && op != ASC_MAX && op != ASC_MIN)
        asc_fault(block, ASC_ERR_KERNEL, "a reduction is ASC_ADD, ASC_MAX or ASC_MIN");
    const asc_axis_params params = {
        rows, columns, (uint32_t)asc_round_up_to_blocks(columns, (asc_dtype)src.dtype), axis};
    asc_axis_reduce_at(site,
                       op == ASC_ADD   ? ASC_CALL_REDUCE_SUM
                       : op == ASC_MAX ? ASC_CALL_REDUCE_MAX
                                       : ASC_CALL_REDUCE_MIN,
                       dst, src, &params, &(asc_temporary){.is_waived = 1});
}

void asc_xor_sum_at(asc_site site, asc_local dst, asc_local src0, asc_local src1, uint32_t count,
                    const asc_temporary *temporary)
{
    const asc_library_call call = ASC_CALL_REDUCE_XOR_SUM;
    asc_frame frame;
    if (!asc_frame_open(&frame, site, call, call, call, temporary) || count == 0)
        return;
    const asc_plane_shape shape = {1, count};
    asc_plane *to = asc_frame_write(&frame, "dst", dst, (asc_plane_shape){1, 1}, ASC_REACH_ALL);
    asc_plane *a = asc_frame_read(&frame, "src0", src0, shape, ASC_REACH_ALL);
    asc_plane *b = asc_frame_read(&frame, "src1", src1, shape, ASC_REACH_ALL);
    for (uint32_t i = 0; i < frame.plane_count; i++)
        asc_frame_require_dtype(&frame, frame.planes[i].tensor.dtype);
    a->reusable = b->reusable = true;
    asc_frame_begin(&frame, (asc_temporary_query){0, ASC_INT16, 0, 0, 1, count}, 0);
    const int16_t *xs = (const int16_t *)a->at, *ys = (const int16_t *)b->at;
    int64_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += xs[i] ^ ys[i];
    asc_plane_fill(to, 0, (float)sum);
    asc_frame_end(&frame);
}

void asc_cumsum_at(asc_site site, asc_local dst, asc_local last_row, asc_local src,
                   const asc_axis_params *params, const asc_temporary *temporary)
{
    const asc_library_call call = ASC_CALL_CUM_SUM;
    asc_frame frame;
    if (!asc_frame_open(&frame, site, call, call, call, temporary))
        return;
    ASC_REQUIRE_PARAMS(frame.block, params);
    asc_require_range(frame.block, "the axis", params->axis, 0, 1);
    asc_frame_require_dtype(&frame, src.dtype);
    asc_require_same_dtype(frame.block, "dst", dst.dtype, "src", src.dtype);
    const uint32_t rows = params->rows, columns = params->columns;
    if (rows == 0 || columns == 0)
        return;
    const asc_plane_shape shape = shape_of(&frame, params, src);
    const asc_plane *to = asc_frame_write(&frame, "dst", dst, shape, ASC_REACH_ELEMENT);
    const asc_plane *from = asc_frame_read(&frame, "src", src, shape,
                                           params->axis ? ASC_REACH_RIGHTWARD : ASC_REACH_DOWNWARD);
    const asc_plane *last = NULL;
    if (asc_is_given(last_row)) {
        asc_require_same_dtype(frame.block, "lastRow", last_row.dtype, "src", src.dtype);
        last = asc_frame_write(&frame, "lastRow", last_row, (asc_plane_shape){1, columns},
                               ASC_REACH_OWN);
    }
    asc_frame_begin(&frame, query_of(params, src), 2 * (uint64_t)columns);
    float *sums = frame.work, *next = sums + columns;
    for (uint32_t row = 0; row < rows; row++) {
        const bool adds_row = !params->axis && row > 0;
        asc_plane_load(&frame, from, row, adds_row ? next : sums);
        if (adds_row)
            asc_apply(&frame, ASC_ADD, sums, next, columns);
        for (uint32_t column = 1; params->axis && column < columns; column++)
            sums[column] += sums[column - 1];
        asc_plane_store(&frame, to, row, sums);
    }
    if (last)
        asc_plane_store(&frame, last, 0, sums);
    asc_frame_end(&frame);
    if (last && frame.block->check)
        memmove(asc_plane_shadow(&frame, last, 0, 0), asc_plane_shadow(&frame, to, rows - 1, 0),
                last->bytes);
}
