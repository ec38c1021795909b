/* Inside a kernel: normalisation. With rstd = 1 / sqrt(variance + epsilon), each call gives
 * dst = (src - mean) * rstd * gamma + beta. A row has one mean and a column one gamma, unless said.
 *
 *     LAYER_NORM            also gives mean and variance
 *     LAYER_NORM_RSTD       also gives mean, and rstd or variance, whichever is not left zero
 *     NORMALIZE             takes mean and variance, and gives rstd
 *     RMS_NORM              takes the mean for 0, and has no beta
 *     DEEP_NORM             LAYER_NORM of alpha * src + residual
 *     GROUP_NORM            a row is a channel, with its own gamma; `group` rows share a mean
 *     BATCH_NORM            a column has one mean, and a row one gamma
 *     LAYER_NORM_GRAD       takes grad, mean and variance; dst is the gradient of src, and
 *                           `normalized` is (src - mean) * rstd
 *     LAYER_NORM_GRAD_BETA  takes grad and `normalized`; gamma and beta get their gradients */
#ifndef ASCCPU_NORMS_H
#define ASCCPU_NORMS_H

#include <asccpu/temporary.h>

/* Tensors that a call does not use are left zero, as gamma and beta may be. Statistics are packed.
 */
typedef struct asc_norm_params {
    asc_local dst, src, gamma, beta;
    asc_local mean, variance, rstd;
    asc_local residual, grad, normalized;
    uint32_t rows, columns;
    uint32_t pitch;           /* the columns with their padding, which counts for nothing */
    uint32_t group, channels; /* GROUP_NORM: rows that share a mean, and rows of one sample */
    float epsilon, alpha;
    uint32_t reserved_word;
    uint64_t reserved[4];
} asc_norm_params;

ASC_API void asc_norm_at(asc_site site, asc_library_call call, const asc_norm_params *params,
                         const asc_temporary *temporary);
#define asc_norm(...) asc_norm_at(ASC_HERE, __VA_ARGS__)

/* Welford's running mean and sum of squared deviations, in each of `count` lanes. */
typedef struct asc_welford_params {
    asc_local mean, squares, in_mean, in_squares;
    asc_local src;    /* an update's new samples */
    asc_local counts; /* to finalize: each lane's samples, as int32; or zero, for the next four */
    uint32_t head_lanes, head_samples, tail_samples; /* of the first lanes, and of the others */
    uint32_t count;
    /* An update weighs its samples by `mean_scale`. To finalize, the weighted sum of the means is
     * multiplied by it, and the sum of squares by `squares_scale`. */
    float mean_scale, squares_scale;
    uint64_t reserved[4];
} asc_welford_params;

/* WELFORD_UPDATE, or WELFORD_FINALIZE, which gives one mean and one variance for all the lanes. */
ASC_API void asc_welford_at(asc_site site, asc_library_call call, const asc_welford_params *params,
                            const asc_temporary *temporary);
#define asc_welford(...) asc_welford_at(ASC_HERE, __VA_ARGS__)

#endif
