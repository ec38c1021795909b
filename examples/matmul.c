/* A matrix product with tails on every axis. The kernel is in matmul_kernel.c. */
#include "example.h"
#include "matmul_kernel.h"

enum { M = 257, N = 270, K = 150 };

int main(void)
{
    uint16_t *a = make_halves((uint64_t)M * K, 5), *b = make_halves((uint64_t)K * N, 7);
    float *c = make_floats((uint64_t)M * N, 0);
    matmul_args args = {asc_global_make(a, ASC_FLOAT16),
                        asc_global_make(b, ASC_FLOAT16),
                        asc_global_make(c, ASC_FLOAT32),
                        M,
                        N,
                        K};
    require(asc_launch(matmul_kernel, &args, 0, &(asc_launch_options){.kind = ASC_LAUNCH_CUBE}));

    /* These few sixty-fourths add up exactly, in any order. */
    float *x = make_floats((uint64_t)M * K, 5), *y = make_floats((uint64_t)K * N, 7);
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
            double right = 0;
            for (int k = 0; k < K; k++)
                right += x[i * K + k] * y[k * N + j];
            expect_close(c[i * N + j], right, 0);
        }
    printf("the product of %d x %d and %d x %d is right\n", M, K, K, N);
    void *const all[] = {a, b, c, x, y};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        asc_gm_free(all[i]);
    return 0;
}
