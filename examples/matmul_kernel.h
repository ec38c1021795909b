/* A tiled matrix product on a cube core's low-level calls. */
#ifndef MATMUL_KERNEL_H
#define MATMUL_KERNEL_H

#include <asccpu/asccpu.h>

enum { TILE_M = 128, TILE_N = 256, TILE_K = 128 };

/* c = a x b, all row-major. a and b are float16, and c is float32. */
typedef struct {
    asc_global a, b, c;
    int64_t m, n, k;
    bool b_is_transposed; /* stored as n x k */
} matmul_args;

typedef struct {
    asc_local a1, b1, a2, b2, c;
} cube_buffers;

cube_buffers open_cube(void);
void multiply_tile(const cube_buffers *cube, const matmul_args *args, int64_t row, int64_t column);
void close_cube(void);

/* For a launch of cube cores, which share the tiles of c. */
void matmul_kernel(void *arguments);

#endif
