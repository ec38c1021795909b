/* The GEMM microkernel: a register tile of dot products, in float or double. gemm.h has the layouts
 * and the order of sums; a panel is one cache line wide. */
#ifndef ASC_SIMD_GEMM_TILE_H
#define ASC_SIMD_GEMM_TILE_H

#include "runtime/simd/real.h"

#include <math.h>

enum {
    GEMM_PANEL = 64 / sizeof(real),
    GEMM_PANEL_VECTORS = GEMM_PANEL / LANES,
    /* The largest tile that leaves registers for one row of `right` and a value of `left`. */
    GEMM_VECTORS = VECTOR_BYTES == 32 ? 2 : 4,
    GEMM_ROWS = VECTOR_BYTES > 16 || VECTOR_REGISTERS >= 32 ? 6 : 2,
    GEMM_COLUMNS = GEMM_VECTORS * LANES
};

/* Where a tile's vector number `vector` lies in a row of panels. */
ALWAYS_INLINE int64_t gemm_offset(int vector, int64_t panel_pitch)
{
    return vector / GEMM_PANEL_VECTORS * panel_pitch + vector % GEMM_PANEL_VECTORS * LANES;
}

/* The portable ISA rounds a product before it adds, unless it is told to pay for libm's fma. */
ALWAYS_INLINE vreal gemm_fma(vreal a, vreal b, vreal c)
{
#if defined(ASC_SIMD_SCALAR) && defined(GEMM_ALWAYS_FUSED)
    for (int lane = 0; lane < LANES; lane++)
        c[lane] = _Generic(c[0], float: fmaf, double: fma)(a[lane], b[lane], c[lane]);
    return c;
#else
    return vreal_fma(a, b, c);
#endif
}

/* Adds `depth` products to each of the totals, which are [rows][vectors]. Both are constants. */
ALWAYS_INLINE void gemm_tile(vreal *totals, int rows, int vectors, const real *left,
                             int64_t left_pitch, const real *right, int64_t panel_pitch,
                             int64_t depth)
{
#pragma GCC unroll 2
    for (int64_t k = 0; k < depth; k++) {
        vreal rights[GEMM_VECTORS];
        UNROLLED
        for (int j = 0; j < vectors; j++)
            rights[j] = vreal_load(right + gemm_offset(j, panel_pitch) + k * GEMM_PANEL);
        UNROLLED
        for (int i = 0; i < rows; i++) {
            const vreal value = vreal_splat(left[i * left_pitch + k]);
            UNROLLED
            for (int j = 0; j < vectors; j++)
                totals[i * vectors + j] = gemm_fma(value, rights[j], totals[i * vectors + j]);
        }
    }
}

#endif
