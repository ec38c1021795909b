/* The softmax family, a row at a time. */
#include "runtime/library/frame.h"

#include <asccpu/softmax.h>

#include <math.h>

enum { PARTS = 8 }; /* of a row, whose means FLASH_V3 evens out */

typedef struct {
    asc_frame frame;
    const asc_softmax_params *params;
    const asc_plane *dst, *src, *grad, *sum, *max, *scale, *mean, *row_max;
    const asc_plane *in_sum, *in_max, *in_mean;
} softmax;

static asc_plane_shape matrix_shape(const softmax *s)
{
    const asc_softmax_params *p = s->params;
    asc_block *block = s->frame.block;
    asc_require_range(block, "the length of a row", p->columns, 1, p->pitch);
    if (p->nz && p->pitch % ASC_STRIP_COLUMNS)
        asc_fault(block, ASC_ERR_KERNEL, "an NZ row has %" PRIu32 " elements, not a multiple of %d",
                  p->pitch, ASC_STRIP_COLUMNS);
    if (s->frame.level == ASC_LEVEL_CLASSIC && p->rows > 1 &&
        p->pitch * asc_size_of(p->dst.dtype) % ASC_DATA_BLOCK_BYTES)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_UNSUPPORTED,
                                     .fix = "pad each row, and give its own length as oriSrcK"},
                         "a row of %" PRIu32 " elements is not whole data blocks", p->pitch);
    return (asc_plane_shape){p->rows, p->pitch, .padding = p->pitch - p->columns, .nz = p->nz};
}

static const asc_plane *statistic(softmax *s, const char *name, asc_local tensor, bool written)
{
    asc_require_dtype(s->frame.block, tensor.dtype, ASC_SET_FLOATS, ASC_SET_FLOATS);
    const bool packed = s->params->packed_statistics;
    const uint32_t pitch = packed ? 1 : ASC_DATA_BLOCK_BYTES / (uint32_t)asc_size_of(tensor.dtype);
    const asc_plane_shape shape = {s->params->rows, written ? pitch : 1, pitch,
                                   .unaligned = packed};
    return (written ? asc_frame_write : asc_frame_read)(&s->frame, name, tensor, shape,
                                                        ASC_REACH_ROW);
}

static void take_statistics(softmax *s)
{
    const asc_softmax_params *p = s->params;
    const asc_library_call call = s->frame.call;
    const bool is_flash = call >= ASC_CALL_SOFTMAX_FLASH, updates = is_flash && p->update;
    if (updates || call == ASC_CALL_SIMPLE_SOFTMAX) {
        s->in_sum = statistic(s, "inSum", p->in_sum, false);
        s->in_max = statistic(s, "inMax", p->in_max, false);
    }
    if (is_flash || asc_is_given(p->sum))
        s->sum = statistic(s, "sum", p->sum, true);
    if (is_flash || asc_is_given(p->max))
        s->max = statistic(s, "max", p->max, true);
    if (updates)
        s->scale = statistic(s, "expMax", p->scale, true);
    if (updates && asc_is_given(p->row_max))
        s->row_max = statistic(s, "reduceMax", p->row_max, true);
    if (call != ASC_CALL_SOFTMAX_FLASH_V3)
        return;
    if (p->columns < 512 || p->columns % 64 || p->columns != p->pitch || (updates && !p->step))
        asc_fault(s->frame.block, ASC_ERR_KERNEL,
                  "rows must be unpadded, at least 512 long and a multiple of 64, and loopCnt at "
                  "least 1");
    s->mean = statistic(s, "mean", p->mean, true);
    if (updates)
        s->in_mean = statistic(s, "inMean", p->in_mean, false);
}

static void put(const asc_plane *plane, uint32_t row, float value)
{
    if (plane)
        asc_plane_fill(plane, row, value);
}

/* Moves each part of the row by its distance from the row's mean, and gives that mean. A part's
 * mean is of 64 elements among the first 512, and of 8 in each 64 after them. */
static float even_out(const softmax *s, float *x, float weight)
{
    const asc_frame *frame = &s->frame;
    const size_t columns = s->params->columns, length = columns / PARTS;
    float means[PARTS];
    for (size_t part = 0; part < PARTS; part++) {
        float sum = frame->loops->fold(ASC_ADD, x + 64 * part, 64);
        for (size_t at = 512; at < columns; at += 64)
            sum += frame->loops->fold(ASC_ADD, x + at + 8 * part, 8);
        means[part] = sum / (float)length;
    }
    const float mean = frame->loops->fold(ASC_ADD, means, PARTS) / PARTS;
    for (size_t part = 0; part < PARTS; part++)
        asc_apply_scalar(frame, ASC_SUB, x + part * length, (mean - means[part]) * weight, length);
    return mean;
}

static void forward_row(const softmax *s, uint32_t row, float *x, float *logits)
{
    const asc_frame *frame = &s->frame;
    const asc_softmax_params *p = s->params;
    const asc_library_call call = frame->call;
    float shift = 0, old_shift = 0;
    if (call == ASC_CALL_SOFTMAX_FLASH_V3) {
        const float weight = p->alpha / (1 - p->alpha), own = even_out(s, x, weight);
        const float old = s->in_mean ? asc_plane_get(s->in_mean, row, 0) : own;
        const float mean = s->in_mean ? (own + old * (float)(p->step - 1)) / (float)p->step : own;
        shift = (own - mean) * weight;
        old_shift = (old - mean) * weight;
        put(s->mean, row, mean);
    }
    const float own_max = frame->loops->fold(ASC_MAX, x, p->columns) + shift;
    const float old_max = s->in_max ? asc_plane_get(s->in_max, row, 0) + old_shift : own_max;
    const float max = old_max > own_max ? old_max : own_max;
    asc_apply_scalar(frame, ASC_SUB, x, max - shift, p->pitch);
    if (call == ASC_CALL_LOG_SOFTMAX)
        memcpy(logits, x, p->pitch * sizeof *x);
    asc_apply(frame, ASC_EXP, x, NULL, p->pitch);
    const float scale = s->in_max ? expf(old_max - max) : 0;
    const float carried = s->in_sum ? scale * asc_plane_get(s->in_sum, row, 0) : 0;
    const float sum = frame->loops->fold(ASC_ADD, x, p->columns) + carried;
    if (call == ASC_CALL_LOG_SOFTMAX) {
        x = logits;
        asc_apply_scalar(frame, ASC_SUB, x, logf(sum), p->pitch);
        asc_apply_scalar(frame, ASC_MUL, x, (float)M_LOG10E, p->pitch);
    } else if (call < ASC_CALL_SOFTMAX_FLASH_V2) {
        asc_apply_scalar(frame, ASC_DIV, x, sum, p->pitch);
    }
    asc_plane_store(frame, s->dst, row, x);
    put(s->sum, row, sum);
    put(s->max, row, max);
    put(s->row_max, row, own_max);
    put(s->scale, row, call == ASC_CALL_SOFTMAX_FLASH ? carried / sum : scale);
}

static void simple_row(const softmax *s, uint32_t row, float *x)
{
    const uint32_t pitch = s->params->pitch;
    asc_apply_scalar(&s->frame, ASC_SUB, x, asc_plane_get(s->in_max, row, 0), pitch);
    asc_apply(&s->frame, ASC_EXP, x, NULL, pitch);
    asc_apply_scalar(&s->frame, ASC_DIV, x, asc_plane_get(s->in_sum, row, 0), pitch);
    asc_plane_store(&s->frame, s->dst, row, x);
}

static void backward_row(const softmax *s, uint32_t row, const float *x, float *grad)
{
    const asc_frame *frame = &s->frame;
    asc_plane_load(frame, s->grad, row, grad);
    const float sum = frame->loops->dot(grad, x, s->params->columns);
    if (frame->call == ASC_CALL_SOFTMAX_GRAD_FRONT) {
        put(s->dst, row, sum);
        return;
    }
    asc_apply_scalar(frame, ASC_SUB, grad, sum, s->params->pitch);
    asc_apply(frame, ASC_MUL, grad, x, s->params->pitch);
    asc_plane_store(frame, s->dst, row, grad);
}

void asc_softmax_at(asc_site site, asc_library_call call, const asc_softmax_params *params,
                    const asc_temporary *temporary)
{
    softmax s = {.params = params};
    asc_frame *frame = &s.frame;
    if (!asc_frame_open(frame, site, call, ASC_CALL_SOFTMAX, ASC_CALL_SOFTMAX_GRAD_FRONT,
                        temporary))
        return;
    ASC_REQUIRE_PARAMS(frame->block, params);
    asc_frame_require_dtype(frame, params->src.dtype);
    asc_require_same_dtype(frame->block, "dst", params->dst.dtype, "src", params->src.dtype);
    if (params->rows == 0 || params->pitch == 0)
        return;
    const asc_plane_shape shape = matrix_shape(&s);
    s.dst = call == ASC_CALL_SOFTMAX_GRAD_FRONT
                ? statistic(&s, "dst", params->dst, true)
                : asc_frame_write(frame, "dst", params->dst, shape, ASC_REACH_ELEMENT);
    s.src = asc_frame_read(frame, "src", params->src, shape,
                           call == ASC_CALL_SIMPLE_SOFTMAX ? ASC_REACH_ELEMENT : ASC_REACH_ROW);
    if (call >= ASC_CALL_SOFTMAX_GRAD) {
        asc_require_same_dtype(frame->block, "grad", params->grad.dtype, "src", params->src.dtype);
        s.grad = asc_frame_read(frame, "grad", params->grad, shape, ASC_REACH_ROW);
    } else {
        take_statistics(&s);
    }
    const asc_temporary_query query = {0,
                                       (asc_dtype)params->src.dtype,
                                       (asc_dtype)params->max.dtype,
                                       params->update ? ASC_FORM_UPDATE : 0,
                                       params->rows,
                                       params->pitch};
    asc_frame_begin(frame, query, 2 * (uint64_t)params->pitch);
    float *x = frame->work, *other = x + params->pitch;
    for (uint32_t row = 0; row < params->rows; row++) {
        asc_plane_load(frame, s.src, row, x);
        if (s.grad)
            backward_row(&s, row, x, other);
        else if (call == ASC_CALL_SIMPLE_SOFTMAX)
            simple_row(&s, row, x);
        else
            forward_row(&s, row, x, other);
    }
    asc_frame_end(frame);
}

bool asc_softmax_adjust_at(asc_site site, const asc_softmax_params *params, uint32_t max_bits,
                           asc_scalar value)
{
    const asc_library_call call = ASC_CALL_ADJUST_SOFTMAX;
    softmax s = {.params = params};
    asc_frame *frame = &s.frame;
    if (!asc_frame_open(frame, site, call, call, call, NULL))
        return false;
    ASC_REQUIRE_PARAMS(frame->block, params);
    asc_frame_require_dtype(frame, params->dst.dtype);
    if (params->rows == 0 || params->pitch == 0)
        return false;
    const asc_plane *dst =
        asc_frame_write(frame, "softMaxRes", params->dst, matrix_shape(&s), ASC_REACH_ELEMENT);
    const asc_plane *max = statistic(&s, "max", params->in_max, false);
    frame->moves_shadow = true;
    asc_frame_begin(frame, (asc_temporary_query){0}, params->pitch);
    const asc_lane_args filler = {asc_scalar_to_compute(value, params->dst.dtype)};
    frame->floats->duplicate(frame->work, NULL, NULL, NULL, params->pitch, &filler);
    const size_t size = asc_size_of(params->dst.dtype);
    bool found = false;
    for (uint32_t row = 0; row < params->rows; row++) {
        if (memcmp(asc_plane_at(max, row, 0), &max_bits, max->shape.bits / 8) != 0)
            continue;
        found = true;
        asc_plane_store(frame, dst, row, frame->work);
        for (uint32_t column = 0; frame->block->check && column < params->pitch; column++)
            memset(asc_plane_shadow(frame, dst, row, column), 0, size);
    }
    asc_frame_end(frame);
    return found;
}
