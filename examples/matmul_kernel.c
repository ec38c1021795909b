/* Each step along K goes from GM to L1 (on MTE2), to L0A and L0B (MTE1), and into L0C (M), which
 * FIX stores in the end. An event tells the next pipe that a buffer is full, and the reverse event
 * tells the one before that it is free again. */
#include "matmul_kernel.h"

enum { SIDE = 16, FRACTAL = SIDE * SIDE }; /* in halves */

static int64_t fractals(int64_t length)
{
    return asc_ceil_div_i64(length, SIDE);
}

cube_buffers open_cube(void)
{
    asc_set_flag(ASC_MTE1_MTE2, 0);
    asc_set_flag(ASC_M_MTE1, 0);
    asc_set_flag(ASC_FIX_M, 0);
    const uint64_t a_bytes = sizeof(uint16_t[TILE_M][TILE_K]),
                   b_bytes = sizeof(uint16_t[TILE_K][TILE_N]);
    cube_buffers cube;
    cube.a1 = asc_scratch_init_in(ASC_L1, ASC_FLOAT16, a_bytes);
    cube.b1 = asc_scratch_init_in(ASC_L1, ASC_FLOAT16, b_bytes);
    cube.a2 = asc_scratch_init_in(ASC_L0A, ASC_FLOAT16, a_bytes);
    cube.b2 = asc_scratch_init_in(ASC_L0B, ASC_FLOAT16, b_bytes);
    cube.c = asc_scratch_init_in(ASC_L0C, ASC_FLOAT32, sizeof(float[TILE_M][TILE_N]));
    return cube;
}

void close_cube(void)
{
    asc_wait_flag(ASC_MTE1_MTE2, 0);
    asc_wait_flag(ASC_M_MTE1, 0);
    asc_wait_flag(ASC_FIX_M, 0);
}

static void copy_in(asc_local l1, asc_global matrix, int64_t pitch, int64_t row, int64_t column,
                    int64_t rows, int64_t columns)
{
    asc_copy_nd_to_nz(l1, asc_global_slice(matrix, row * pitch + column),
                      &(asc_nz_params){1, rows, columns, pitch,
                                       .nz_strip_stride = fractals(rows) * SIDE,
                                       .nz_row_stride = 1});
}

/* L1 has its fractals strip after strip, and L0A and L0B want them row after row. */
static void load_by_rows(asc_local l0, asc_local l1, int64_t rows, int64_t columns, bool transpose)
{
    for (int64_t i = 0; i < fractals(rows); i++)
        asc_load_fractals(
            asc_local_slice(l0, i * fractals(columns) * FRACTAL), l1,
            &(asc_load_params){i, fractals(columns), fractals(rows), .transpose = transpose});
}

void multiply_tile(const cube_buffers *cube, const matmul_args *args, int64_t row, int64_t column)
{
    const int64_t m = asc_min_i64(TILE_M, args->m - row), n = asc_min_i64(TILE_N, args->n - column);
    asc_wait_flag(ASC_FIX_M, 0);
    for (int64_t done = 0; done < args->k; done += TILE_K) {
        const int64_t k = asc_min_i64(TILE_K, args->k - done);
        asc_wait_flag(ASC_MTE1_MTE2, 0);
        copy_in(cube->a1, args->a, args->k, row, done, m, k);
        if (args->b_is_transposed)
            copy_in(cube->b1, args->b, args->k, column, done, n, k);
        else
            copy_in(cube->b1, args->b, args->n, done, column, k, n);
        asc_set_flag(ASC_MTE2_MTE1, 0);

        asc_wait_flag(ASC_MTE2_MTE1, 0);
        asc_wait_flag(ASC_M_MTE1, 0);
        load_by_rows(cube->a2, cube->a1, m, k, false);
        if (args->b_is_transposed)
            asc_load_fractals(cube->b2, cube->b1,
                              &(asc_load_params){0, fractals(n) * fractals(k), 1});
        else
            load_by_rows(cube->b2, cube->b1, k, n, true);
        asc_set_flag(ASC_MTE1_MTE2, 0);
        asc_set_flag(ASC_MTE1_M, 0);

        /* With m = 1 the cube would take A for a plain vector. */
        asc_wait_flag(ASC_MTE1_M, 0);
        asc_mmad(cube->c, cube->a2, cube->b2,
                 &(asc_mmad_params){m == 1 ? 2 : m, n, k, .accumulate = done > 0});
        asc_set_flag(ASC_M_MTE1, 0);
    }
    asc_set_flag(ASC_M_FIX, 0);
    asc_wait_flag(ASC_M_FIX, 0);
    asc_fixpipe(asc_global_slice(args->c, row * args->n + column), cube->c,
                &(asc_fixpipe_params){m, n, 1, fractals(m) * SIDE, .dst_stride = args->n});
    asc_set_flag(ASC_FIX_M, 0);
}

void matmul_kernel(void *arguments)
{
    const matmul_args *args = arguments;
    const cube_buffers cube = open_cube();
    const int64_t down = asc_ceil_div_i64(args->m, TILE_M),
                  across = asc_ceil_div_i64(args->n, TILE_N);
    for (int64_t tile = asc_block_idx(); tile < down * across; tile += asc_block_num())
        multiply_tile(&cube, args, tile % down * TILE_M, tile / down * TILE_N);
    close_cube();
}
