/* A float32 matrix product on one core: out (+)= left * right.
 *
 * Each element is one chain, c = fma(left[i][k], right[k][j], c) for k = 0, 1, ..., from zero or
 * from what `out` held. So its bits depend neither on the ISA nor on how a product is cut into
 * calls, along any of the three axes.
 *
 * The layouts are the same on every ISA. Pitches count floats, and nothing need be aligned, though
 * panels on cache lines are faster.
 *
 *     left    row-major    (i, k) is at i * left_pitch + k
 *     right   panels       (k, j) is at j / 16 * right_panel_pitch + k * 16 + j % 16
 *     out     either       (i, j) is at j / 16 * out_panel_pitch + i * out_pitch + j % 16
 *
 * The last panel of `right` is read whole. Of `out`, only rows x columns is touched. It is
 * row-major with an out_panel_pitch of 16, and in the cube's Nz fractals with an out_pitch of 16.
 *
 * The caller blocks for the cache: `right` is read once for every few rows, so it should fit L2, as
 * a depth of 256 by 256 columns does. */
#ifndef ASC_SIMD_GEMM_H
#define ASC_SIMD_GEMM_H

#include "runtime/simd/dispatch.h"

#include <asccpu/dtype.h>

enum { ASC_GEMM_PANEL = 16 };

typedef struct asc_gemm_product {
    int64_t rows, columns, depth;
    const float *left;
    int64_t left_pitch;
    const float *right;
    int64_t right_panel_pitch;
    float *out;
    int64_t out_pitch, out_panel_pitch;
    bool accumulate;
} asc_gemm_product;

/* A matrix to pack, of float32, float16 or bfloat16. Strides count elements; packing is fast if
 * either is 1. */
typedef struct asc_gemm_source {
    const void *data;
    asc_dtype dtype;
    int64_t rows, columns;
    int64_t row_stride, column_stride;
} asc_gemm_source;

typedef struct asc_gemm_kernels {
    void (*multiply)(const asc_gemm_product *product);
    /* Both write whole groups of 16 columns, the last filled up with zeros. So `pitch` is at least
     * the columns rounded up to 16, and `panel_pitch` at least 16 times the rows. */
    void (*pack_left)(float *to, int64_t pitch, const asc_gemm_source *from);
    void (*pack_right)(float *to, int64_t panel_pitch, const asc_gemm_source *from);
} asc_gemm_kernels;

ASC_SIMD_DECLARE(asc_gemm_kernels, asc_gemm);

#endif
