/* LayerNorm and its kin, and their gradients. */
#include "runtime/library/frame.h"

#include <asccpu/norms.h>

#include <math.h>

enum { WORK_ROWS = 4 };

typedef struct {
    asc_frame frame;
    const asc_norm_params *params;
    uint32_t width; /* the columns that are written */
    const asc_plane *dst, *src, *gamma, *beta, *mean, *variance, *rstd, *residual, *grad,
        *normalized;
    float *x, *other, *gammas, *betas; /* rows of work */
} norm;

/* NULL for a tensor that is left zero, unless it is `needed`. */
static asc_plane *take(norm *n, const char *name, asc_local tensor, asc_plane_shape shape,
                       asc_reach reach, bool written, bool needed)
{
    if (!needed && !asc_is_given(tensor))
        return NULL;
    asc_operand_size(n->frame.block, tensor.dtype, name);
    asc_frame_require_dtype(&n->frame, tensor.dtype);
    return (written ? asc_frame_write : asc_frame_read)(&n->frame, name, tensor, shape, reach);
}

static asc_plane_shape matrix_shape(const norm *n)
{
    const asc_norm_params *p = n->params;
    return (asc_plane_shape){p->rows, n->width, p->pitch, n->width - p->columns};
}

static asc_plane_shape column_of(uint32_t rows)
{
    return (asc_plane_shape){rows, 1, .unaligned = true};
}

static void take_gamma_and_beta(norm *n, asc_plane_shape shape, asc_reach reach, bool written)
{
    n->gamma = take(n, "gamma", n->params->gamma, shape, reach, written, written);
    n->beta = take(n, "beta", n->params->beta, shape, reach, written, written);
}

static void take_statistics(norm *n, asc_plane_shape shape, asc_reach reach, bool written)
{
    n->mean = take(n, "the mean", n->params->mean, shape, reach, written, !written);
    n->variance = take(n, "the variance", n->params->variance, shape, reach, written, !written);
    n->rstd = take(n, "rstd", n->params->rstd, shape, reach, true, false);
}

static void take_operands(norm *n)
{
    const asc_norm_params *p = n->params;
    const asc_library_call call = n->frame.call;
    const asc_plane_shape matrix = matrix_shape(n), one_row = {1, n->width};
    const bool is_grad = call >= ASC_CALL_LAYER_NORM_GRAD;
    const asc_reach reach = call == ASC_CALL_NORMALIZE    ? ASC_REACH_ELEMENT
                            : call == ASC_CALL_GROUP_NORM ? ASC_REACH_ALL
                            : call == ASC_CALL_BATCH_NORM || call == ASC_CALL_LAYER_NORM_GRAD_BETA
                                ? ASC_REACH_COLUMN
                                : ASC_REACH_ROW;
    if (is_grad) {
        const bool is_result = call == ASC_CALL_LAYER_NORM_GRAD;
        n->grad = take(n, "dy", p->grad, matrix, reach, false, true);
        n->normalized = take(n, "resForGamma", p->normalized, matrix,
                             is_result ? ASC_REACH_ELEMENT : reach, is_result, true);
    }
    if (call == ASC_CALL_LAYER_NORM_GRAD_BETA) {
        take_gamma_and_beta(n, one_row, reach, true);
        return;
    }
    n->dst = take(n, "dst", p->dst, matrix, ASC_REACH_ELEMENT, true, true);
    asc_plane *src = take(n, "src", p->src, matrix, reach, false, true);
    src->reusable = true;
    n->src = src;
    if (call == ASC_CALL_DEEP_NORM)
        n->residual = take(n, "gx", p->residual, matrix, reach, false, true);
    if (call == ASC_CALL_GROUP_NORM) {
        if (!p->group || !p->channels || p->channels % p->group || p->rows % p->channels)
            asc_fault(n->frame.block, ASC_ERR_KERNEL,
                      "%" PRIu32 " channels do not make groups of %" PRIu32, p->channels, p->group);
        take_gamma_and_beta(n, column_of(p->channels), reach, false);
        take_statistics(n, column_of(p->rows / p->group), reach, true);
    } else if (call == ASC_CALL_BATCH_NORM) {
        take_gamma_and_beta(n, column_of(p->rows), ASC_REACH_ROW, false);
        take_statistics(n, one_row, reach, true);
    } else {
        take_gamma_and_beta(n, one_row, ASC_REACH_COLUMN, false);
        take_statistics(n, column_of(p->rows), ASC_REACH_ROW, !is_grad && reach == ASC_REACH_ROW);
    }
}

static float rstd_of(const norm *n, float variance)
{
    return 1 / sqrtf(variance + n->params->epsilon);
}

static void put_statistics(const norm *n, uint32_t row, float mean, float variance)
{
    if (n->mean && n->mean->written)
        asc_plane_fill(n->mean, row, mean);
    if (n->variance && n->variance->written)
        asc_plane_fill(n->variance, row, variance);
    if (n->rstd)
        asc_plane_fill(n->rstd, row, rstd_of(n, variance));
}

static void normalize_row(const norm *n, uint32_t row)
{
    const asc_frame *frame = &n->frame;
    const uint32_t columns = n->params->columns, width = n->width;
    float *x = n->x;
    asc_plane_load(frame, n->src, row, x);
    if (n->residual) {
        asc_plane_load(frame, n->residual, row, n->other);
        asc_apply_scalar(frame, ASC_MUL, x, n->params->alpha, width);
        asc_apply(frame, ASC_ADD, x, n->other, width);
    }
    const bool are_given = frame->call == ASC_CALL_NORMALIZE;
    float mean = 0;
    if (frame->call != ASC_CALL_RMS_NORM) {
        mean = are_given ? asc_plane_get(n->mean, row, 0)
                         : frame->loops->fold(ASC_ADD, x, columns) / (float)columns;
        asc_apply_scalar(frame, ASC_SUB, x, mean, width);
    }
    const float variance = are_given ? asc_plane_get(n->variance, row, 0)
                                     : frame->loops->dot(x, x, columns) / (float)columns;
    asc_apply_scalar(frame, ASC_MUL, x, rstd_of(n, variance), width);
    if (n->gamma)
        asc_apply(frame, ASC_MUL, x, n->gammas, width);
    if (n->beta)
        asc_apply(frame, ASC_ADD, x, n->betas, width);
    asc_plane_store(frame, n->dst, row, x);
    put_statistics(n, row, mean, variance);
}

/* For the calls in which a row has one gamma and one beta. */
static void scale_and_store(const norm *n, uint32_t row, uint32_t channel)
{
    if (n->gamma)
        asc_apply_scalar(&n->frame, ASC_MUL, n->x, asc_plane_get(n->gamma, channel, 0), n->width);
    if (n->beta)
        asc_apply_scalar(&n->frame, ASC_ADD, n->x, asc_plane_get(n->beta, channel, 0), n->width);
    asc_plane_store(&n->frame, n->dst, row, n->x);
}

static void normalize_group(const norm *n, uint32_t first)
{
    const asc_frame *frame = &n->frame;
    const asc_norm_params *p = n->params;
    const float count = (float)p->group * (float)p->columns;
    float sum = 0, squares = 0;
    for (uint32_t row = first; row < first + p->group; row++) {
        asc_plane_load(frame, n->src, row, n->x);
        sum += frame->loops->fold(ASC_ADD, n->x, p->columns);
    }
    for (uint32_t row = first; row < first + p->group; row++) {
        asc_plane_load(frame, n->src, row, n->x);
        asc_apply_scalar(frame, ASC_SUB, n->x, sum / count, p->columns);
        squares += frame->loops->dot(n->x, n->x, p->columns);
    }
    for (uint32_t row = first; row < first + p->group; row++) {
        asc_plane_load(frame, n->src, row, n->x);
        asc_apply_scalar(frame, ASC_SUB, n->x, sum / count, n->width);
        asc_apply_scalar(frame, ASC_MUL, n->x, rstd_of(n, squares / count), n->width);
        scale_and_store(n, row, row % p->channels);
    }
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a group has at least one row
    put_statistics(n, first / p->group, sum / count, squares / count);
}

static void normalize_columns(const norm *n)
{
    const asc_frame *frame = &n->frame;
    const uint32_t rows = n->params->rows, width = n->width;
    float *means = n->gammas, *spreads = n->betas;
    for (uint32_t row = 0; row < rows; row++) {
        asc_plane_load(frame, n->src, row, n->x);
        asc_apply(frame, ASC_ADD, means, n->x, width);
    }
    asc_apply_scalar(frame, ASC_DIV, means, (float)rows, width);
    for (uint32_t row = 0; row < rows; row++) {
        asc_plane_load(frame, n->src, row, n->x);
        asc_apply(frame, ASC_SUB, n->x, means, width);
        asc_apply(frame, ASC_MUL, n->x, n->x, width);
        asc_apply(frame, ASC_ADD, spreads, n->x, width);
    }
    asc_apply_scalar(frame, ASC_DIV, spreads, (float)rows, width);
    if (n->mean)
        asc_plane_store(frame, n->mean, 0, means);
    if (n->variance)
        asc_plane_store(frame, n->variance, 0, spreads);
    asc_apply_scalar(frame, ASC_ADD, spreads, n->params->epsilon, width);
    asc_apply(frame, ASC_SQRT, spreads, NULL, width);
    for (uint32_t row = 0; row < rows; row++) {
        asc_plane_load(frame, n->src, row, n->x);
        asc_apply(frame, ASC_SUB, n->x, means, width);
        asc_apply(frame, ASC_DIV, n->x, spreads, width);
        scale_and_store(n, row, row);
    }
}

/* With g = dy * gamma and h the normalized row, dx = rstd * (g - mean(g) - (h - mean(h)) *
 * mean(g h)). mean(h) is 0 only if the mean that was given is the row's own. */
static void differentiate_row(const norm *n, uint32_t row)
{
    const asc_frame *frame = &n->frame;
    const uint32_t columns = n->params->columns, width = n->width;
    const float rstd = rstd_of(n, asc_plane_get(n->variance, row, 0));
    float *h = n->x, *g = n->other;
    asc_plane_load(frame, n->src, row, h);
    asc_plane_load(frame, n->grad, row, g);
    asc_apply_scalar(frame, ASC_SUB, h, asc_plane_get(n->mean, row, 0), width);
    asc_apply_scalar(frame, ASC_MUL, h, rstd, width);
    asc_plane_store(frame, n->normalized, row, h);
    if (n->gamma)
        asc_apply(frame, ASC_MUL, g, n->gammas, width);
    const float slope = frame->loops->dot(g, h, columns) / (float)columns;
    asc_apply_scalar(frame, ASC_MUL, h, slope, width);
    asc_apply(frame, ASC_SUB, g, h, width);
    asc_apply_scalar(frame, ASC_SUB, g, frame->loops->fold(ASC_ADD, g, columns) / (float)columns,
                     width);
    asc_apply_scalar(frame, ASC_MUL, g, rstd, width);
    asc_plane_store(frame, n->dst, row, g);
}

static void differentiate_gamma_and_beta(const norm *n)
{
    const asc_frame *frame = &n->frame;
    for (uint32_t row = 0; row < n->params->rows; row++) {
        asc_plane_load(frame, n->grad, row, n->other);
        asc_plane_load(frame, n->normalized, row, n->x);
        asc_apply(frame, ASC_MUL, n->x, n->other, n->width);
        asc_apply(frame, ASC_ADD, n->gammas, n->x, n->width);
        asc_apply(frame, ASC_ADD, n->betas, n->other, n->width);
    }
    asc_plane_store(frame, n->gamma, 0, n->gammas);
    asc_plane_store(frame, n->beta, 0, n->betas);
}

static void compute(const norm *n)
{
    const asc_library_call call = n->frame.call;
    if (call == ASC_CALL_BATCH_NORM || call == ASC_CALL_LAYER_NORM_GRAD_BETA) {
        memset(n->gammas, 0, 2 * sizeof(float) * n->width);
        (call == ASC_CALL_BATCH_NORM ? normalize_columns : differentiate_gamma_and_beta)(n);
    } else if (call == ASC_CALL_GROUP_NORM) {
        for (uint32_t row = 0; row < n->params->rows; row += n->params->group)
            normalize_group(n, row);
    } else {
        if (n->gamma)
            asc_plane_load(&n->frame, n->gamma, 0, n->gammas);
        if (n->beta)
            asc_plane_load(&n->frame, n->beta, 0, n->betas);
        for (uint32_t row = 0; row < n->params->rows; row++)
            (call == ASC_CALL_LAYER_NORM_GRAD ? differentiate_row : normalize_row)(n, row);
    }
}

void asc_norm_at(asc_site site, asc_library_call call, const asc_norm_params *params,
                 const asc_temporary *temporary)
{
    norm n = {.params = params};
    asc_frame *frame = &n.frame;
    if (!asc_frame_open(frame, site, call, ASC_CALL_LAYER_NORM, ASC_CALL_LAYER_NORM_GRAD_BETA,
                        temporary))
        return;
    ASC_REQUIRE_PARAMS(frame->block, params);
    asc_require_range(frame->block, "the number of rows", params->rows, 1, UINT32_MAX);
    asc_require_range(frame->block, "the length of a row", params->columns, 1, params->pitch);
    const bool skips_padding = call == ASC_CALL_LAYER_NORM_RSTD || call == ASC_CALL_NORMALIZE;
    n.width = skips_padding ? params->columns : params->pitch;
    take_operands(&n);
    const uint32_t group = call == ASC_CALL_GROUP_NORM ? params->group : 1;
    const asc_temporary_query query = {0,
                                       (asc_dtype)(n.src ? params->src : params->grad).dtype,
                                       (asc_dtype)params->gamma.dtype,
                                       0,
                                       params->rows / group,
                                       (uint64_t)params->pitch * group};
    asc_frame_begin(frame, query, WORK_ROWS * (uint64_t)n.width);
    n.x = frame->work;
    n.other = n.x + n.width;
    n.gammas = n.other + n.width;
    n.betas = n.gammas + n.width;
    compute(&n);
    asc_frame_end(frame);
}
