/* The room that a Matmul tiling takes, for those who make one and those who check one. */
#ifndef ASC_TILING_MATMUL_H
#define ASC_TILING_MATMUL_H

#include <asccpu/matmul_tiling.h>
#include <asccpu/tiling.h>

enum { ASC_FRACTAL_ROWS = 16, ASC_ACCUMULATOR_BYTES = 4, ASC_SCALED_K_UNIT = 64 };

/* C0: the elements in a data block. */
static inline int64_t asc_matmul_c0(asc_matmul_side side)
{
    return ASC_DATA_BLOCK_BYTES * 8 / side.bits;
}

static inline int64_t asc_matmul_tile_bytes(asc_matmul_side side, int64_t rows, int64_t columns)
{
    return rows * columns * side.bits / 8;
}

/* Operands that the kernel itself keeps in L1 do not count. */
int64_t asc_matmul_l1_bytes(const asc_matmul_tiling *tiling, const asc_matmul_types *types);

/* Fails unless A, B and C have widths that the cube knows. */
asc_status asc_matmul_types_check(const asc_matmul_types *types);

#endif
