/* Quantising and dequantising, a row at a time. */
#include "runtime/library/frame.h"

#include <asccpu/quantize.h>

/* A scale or an offset, spread over a row. */
typedef struct {
    const asc_source *source;
    const asc_plane *plane;
    float *row;
} factor;

typedef struct {
    asc_frame frame;
    const asc_quantize_params *params;
    uint32_t group_rows, group_columns;
    bool in_half_steps;
    const asc_plane *dst, *src;
    factor scale, offset;
} quantization;

static factor take_factor(quantization *q, const char *name, const asc_source *source)
{
    const asc_quantize_params *p = q->params;
    const asc_plane_shape shape = {(uint32_t)asc_ceil_div_u64(p->rows, q->group_rows),
                                   (uint32_t)asc_ceil_div_u64(p->columns, q->group_columns),
                                   p->scale_pitch};
    const asc_reach reach = shape.rows == 1 && q->group_columns == 1 ? ASC_REACH_COLUMN
                            : q->group_rows == 1                     ? ASC_REACH_ROW
                                                                     : ASC_REACH_ALL;
    const asc_plane *plane = asc_frame_source(&q->frame, name, source, shape, reach);
    const uint32_t dtypes = ASC_SET_FLOATS | ASC_SET_OF(ASC_BFLOAT16) | ASC_SET_OF(ASC_UINT64);
    if (plane)
        asc_require_dtype(q->frame.block, plane->tensor.dtype, dtypes, dtypes);
    return (factor){source, plane};
}

static float value_of(const factor *f, uint32_t row, uint32_t column)
{
    if (f->source->kind != ASC_SOURCE_TENSOR)
        return (float)asc_scalar_to_double(asc_source_value(f->source, f->plane, ASC_FLOAT32));
    if (f->plane->tensor.dtype != ASC_UINT64)
        return asc_plane_get(f->plane, row, column);
    float low_half;
    memcpy(&low_half, asc_plane_at(f->plane, row, column), sizeof low_half);
    return low_half;
}

static void spread(const quantization *q, const factor *f, uint32_t row)
{
    const uint32_t columns = q->params->columns, group = row / q->group_rows;
    const bool is_tensor = f->source->kind == ASC_SOURCE_TENSOR;
    if (row > 0 && (!is_tensor || row % q->group_rows))
        return;
    const uint32_t run = is_tensor ? q->group_columns : columns;
    if (is_tensor && run == 1 && f->plane->tensor.dtype != ASC_UINT64) {
        asc_plane_load(&q->frame, f->plane, group, f->row);
    } else {
        for (uint64_t at = 0; at < columns; at += run) {
            const asc_lane_args value = {asc_scalar_encode(
                asc_scalar_real(value_of(f, group, (uint32_t)(at / run))), ASC_FLOAT32)};
            q->frame.floats->duplicate(f->row + at, NULL, NULL, NULL,
                                       asc_min_u64(columns - at, run), &value);
        }
    }
    if (q->in_half_steps)
        asc_round_floats(&q->frame, f->row, ASC_FLOAT16, columns);
}

static void step(const quantization *q, asc_vector_op op, const factor *f, uint32_t row, float *x)
{
    if (!f->source)
        return;
    spread(q, f, row);
    asc_apply(&q->frame, op, x, f->row, q->params->columns);
    if (q->in_half_steps)
        asc_round_floats(&q->frame, x, ASC_FLOAT16, q->params->columns);
}

static void convert_row(const quantization *q, uint32_t row, float *x)
{
    const asc_frame *frame = &q->frame;
    const asc_quantize_params *p = q->params;
    if (p->src_is_int4) {
        /* dst's row is as long as the halves, and is about to be written anyway. */
        unsigned char *halves = asc_plane_at(q->dst, row, 0);
        frame->casts->from_int4(halves, asc_plane_at(q->src, row, 0), NULL, NULL, p->columns, NULL);
        asc_load_floats(frame, x, halves, ASC_FLOAT16, p->columns);
    } else {
        asc_plane_load(frame, q->src, row, x);
    }
    if (q->in_half_steps)
        asc_round_floats(frame, x, ASC_FLOAT16, p->columns);
    if (frame->call == ASC_CALL_ANTI_QUANT)
        step(q, ASC_ADD, &q->offset, row, x);
    step(q, ASC_MUL, &q->scale, row, x);
    if (frame->call != ASC_CALL_ANTI_QUANT)
        step(q, ASC_ADD, &q->offset, row, x);
    if (frame->call == ASC_CALL_QUANT && p->mode)
        frame->casts->cast(asc_plane_at(q->dst, row, 0), x, NULL, NULL, p->columns,
                           &(asc_lane_args){0, (asc_dtype)p->dst.dtype, ASC_FLOAT32, p->mode});
    else
        asc_plane_store(frame, q->dst, row, x);
}

void asc_quantize_at(asc_site site, asc_library_call call, const asc_quantize_params *params,
                     const asc_temporary *temporary)
{
    quantization q = {.params = params};
    asc_frame *frame = &q.frame;
    if (!asc_frame_open(frame, site, call, ASC_CALL_QUANT, ASC_CALL_ANTI_QUANT, temporary))
        return;
    asc_block *block = frame->block;
    ASC_REQUIRE_PARAMS(block, params);
    asc_frame_require_dtype(frame, params->src.dtype);
    const uint32_t results =
        call == ASC_CALL_QUANT ? ASC_SET_OF(ASC_INT8) : ASC_SET_FLOATS | ASC_SET_OF(ASC_BFLOAT16);
    asc_require_dtype(block, params->dst.dtype, results, results);
    asc_require_range(block, "the rounding mode", params->mode, 0, ASC_CAST_TRUNC);
    const uint32_t rows = params->rows, columns = params->columns;
    if (params->src_is_int4 && (call != ASC_CALL_ANTI_QUANT || (columns | params->src_pitch) % 2))
        asc_fault(block, ASC_ERR_DTYPE, "only AscendAntiQuant takes int4, in rows of whole bytes");
    if (rows == 0 || columns == 0)
        return;
    q.group_rows = params->group_rows ? params->group_rows : rows;
    q.group_columns = params->group_columns ? params->group_columns : columns;
    q.in_half_steps = frame->level == ASC_LEVEL_CLASSIC &&
                      (call == ASC_CALL_QUANT ||
                       (call == ASC_CALL_ANTI_QUANT && params->dst.dtype == ASC_FLOAT16));
    q.dst = asc_frame_write(frame, "dst", params->dst,
                            (asc_plane_shape){rows, columns, params->dst_pitch}, ASC_REACH_ELEMENT);
    q.src = asc_frame_read(
        frame, "src", params->src,
        (asc_plane_shape){rows, columns, params->src_pitch, .bits = params->src_is_int4 ? 4 : 0},
        ASC_REACH_ELEMENT);
    q.scale = take_factor(&q, "the scale", &params->scale);
    if (params->offset.kind != ASC_SOURCE_NONE)
        q.offset = take_factor(&q, "the offset", &params->offset);
    const uint32_t form = !q.scale.plane        ? ASC_FORM_SCALAR
                          : q.group_columns > 1 ? ASC_FORM_TRANSPOSED
                                                : 0;
    const asc_local sized_by = call == ASC_CALL_ANTI_QUANT ? params->dst : params->src;
    asc_frame_begin(frame,
                    (asc_temporary_query){0, (asc_dtype)sized_by.dtype, 0, form, rows, columns},
                    3 * (uint64_t)columns);
    q.scale.row = frame->work + columns;
    q.offset.row = q.scale.row + columns;
    for (uint32_t row = 0; row < rows; row++)
        convert_row(&q, row, frame->work);
    asc_frame_end(frame);
}
