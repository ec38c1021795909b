/* The matrix product that the cube unit and the distances share. */
#include "runtime/simd/gemm.h"

#include "tests/support/values.h"

#include <math.h>

static asc_tensor random_matrix(asc_dtype dtype, int64_t rows, int64_t columns)
{
    const asc_tensor matrix = test_strided_tensor(dtype, 2, (int64_t[]){rows, columns});
    for (int64_t at = 0; at < rows * columns; at++)
        test_set(&matrix, (uint64_t)at, test_uniform(-2, 2));
    return matrix;
}

static asc_gemm_source source_of(const asc_tensor *t)
{
    return (asc_gemm_source){t->data,     t->dtype,      t->shape[0],
                             t->shape[1], t->strides[0], t->strides[1]};
}

TEST_EACH(each_element_is_one_chain_of_fused_steps, test_isa_count())
{
    const asc_gemm_kernels *gemm = ASC_SIMD_SELECT(asc_gemm, test_isa(each));
    const asc_dtype dtypes[] = {ASC_FLOAT32, ASC_FLOAT16, ASC_BFLOAT16};
    for (int round = 0; round < 60; round++) {
        const int64_t m = test_between(1, 20), n = test_between(1, 130), k = test_between(1, 40);
        const int64_t panels = (n + 15) / 16, pitch = (k + 15) / 16 * 16;
        const asc_tensor a = random_matrix(dtypes[round % 3], m, k);
        const asc_tensor b = random_matrix(dtypes[round % 3], k, n);
        const asc_gemm_source left_source = source_of(&a), right_source = source_of(&b);
        float *left = test_alloc((size_t)(m * pitch) * sizeof(float));
        float *right = test_alloc((size_t)(panels * k * 16) * sizeof(float));
        gemm->pack_left(left, pitch, &left_source);
        gemm->pack_right(right, k * 16, &right_source);

        const bool fractal = round % 2;
        const int64_t cut = test_between(0, k);
        asc_gemm_product p = {m, n, cut, left, pitch, right, k * 16};
        p.out = test_alloc((size_t)(m * (fractal ? panels * 16 : n)) * sizeof(float));
        p.out_pitch = fractal ? 16 : n;
        p.out_panel_pitch = fractal ? m * 16 : 16;
        gemm->multiply(&p);
        p.left += cut;
        p.right += cut * 16;
        p.depth = k - cut;
        p.accumulate = true;
        gemm->multiply(&p);

        for (int64_t i = 0; i < m; i++) {
            for (int64_t j = 0; j < n; j++) {
                float expected = 0;
                for (int64_t step = 0; step < k; step++)
                    expected = fmaf((float)test_get(&a, (uint64_t)(i * k + step)),
                                    (float)test_get(&b, (uint64_t)(step * n + j)), expected);
                const float got = p.out[j / 16 * p.out_panel_pitch + i * p.out_pitch + j % 16];
                EXPECT(got == expected, "round %d: %a, not %a", round, got, expected);
            }
        }
        test_free_all();
    }
}
