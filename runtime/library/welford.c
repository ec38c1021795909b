/* Welford's running mean and variance, in many lanes at once. */
#include "runtime/library/frame.h"

#include <asccpu/norms.h>

typedef struct {
    asc_frame frame;
    const asc_welford_params *params;
    const asc_plane *mean, *squares, *in_mean, *in_squares, *third; /* src, or the counts */
} welford;

static void update(const welford *w, float *mean, float *squares, float *x, float *step)
{
    const asc_frame *frame = &w->frame;
    const uint32_t count = w->params->count;
    asc_apply(frame, ASC_SUB, x, mean, count);
    memcpy(step, x, count * sizeof *x);
    asc_apply_scalar(frame, ASC_MUL, step, w->params->mean_scale, count);
    asc_apply(frame, ASC_ADD, mean, step, count);
    asc_plane_load(frame, w->third, 0, step);
    asc_apply(frame, ASC_SUB, step, mean, count);
    asc_apply(frame, ASC_MUL, x, step, count);
    asc_apply(frame, ASC_ADD, squares, x, count);
    asc_plane_store(frame, w->mean, 0, mean);
    asc_plane_store(frame, w->squares, 0, squares);
}

static void finalize(const welford *w, float *means, const float *squares, float *samples)
{
    const asc_frame *frame = &w->frame;
    const asc_welford_params *p = w->params;
    for (uint32_t lane = 0; !w->third && lane < p->count; lane++)
        samples[lane] = (float)(lane < p->head_lanes ? p->head_samples : p->tail_samples);
    const float mean = frame->loops->dot(means, samples, p->count) * p->mean_scale;
    asc_apply_scalar(frame, ASC_SUB, means, mean, p->count);
    asc_apply(frame, ASC_MUL, means, means, p->count);
    const float sum = frame->loops->fold(ASC_ADD, squares, p->count) +
                      frame->loops->dot(means, samples, p->count);
    asc_plane_fill(w->mean, 0, mean);
    asc_plane_fill(w->squares, 0, sum * p->squares_scale);
}

void asc_welford_at(asc_site site, asc_library_call call, const asc_welford_params *params,
                    const asc_temporary *temporary)
{
    welford w = {.params = params};
    asc_frame *frame = &w.frame;
    if (!asc_frame_open(frame, site, call, ASC_CALL_WELFORD_UPDATE, ASC_CALL_WELFORD_FINALIZE,
                        temporary))
        return;
    asc_block *block = frame->block;
    ASC_REQUIRE_PARAMS(block, params);
    asc_require_range(block, "the number of lanes", params->count, 1, UINT32_MAX);
    const bool updates = call == ASC_CALL_WELFORD_UPDATE;
    const asc_plane_shape lanes = {1, params->count}, one = {1, 1, .unaligned = true};
    const asc_reach reach = updates ? ASC_REACH_ELEMENT : ASC_REACH_ALL;
    w.mean = asc_frame_write(frame, "outputMean", params->mean, updates ? lanes : one, reach);
    w.squares = asc_frame_write(frame, "outputVariance", params->squares, w.mean->shape, reach);
    w.in_mean = asc_frame_read(frame, "inputMean", params->in_mean, lanes, reach);
    w.in_squares = asc_frame_read(frame, "inputVariance", params->in_squares, lanes, reach);
    for (uint32_t i = 0; i < frame->plane_count; i++)
        asc_require_same_dtype(block, frame->planes[i].name, frame->planes[i].tensor.dtype,
                               "a statistic", ASC_FLOAT32);
    if (updates) {
        asc_frame_require_dtype(frame, params->src.dtype);
        asc_plane *src = asc_frame_read(frame, "inputX", params->src, lanes, reach);
        src->reusable = true;
        w.third = src;
    } else if (asc_is_given(params->counts)) {
        asc_require_same_dtype(block, "counts", params->counts.dtype, "a count", ASC_INT32);
        w.third = asc_frame_read(frame, "counts", params->counts, lanes, reach);
    }
    const size_t count = params->count;
    const asc_dtype dtype = updates ? (asc_dtype)params->src.dtype : ASC_FLOAT32;
    asc_frame_begin(frame, (asc_temporary_query){0, dtype, 0, 0, 1, count}, 4 * count);
    float *mean = frame->work, *squares = mean + count, *third = squares + count;
    asc_plane_load(frame, w.in_mean, 0, mean);
    asc_plane_load(frame, w.in_squares, 0, squares);
    if (w.third)
        asc_plane_load(frame, w.third, 0, third);
    if (updates)
        update(&w, mean, squares, third, third + count);
    else
        finalize(&w, mean, squares, third);
    asc_frame_end(frame);
}
