/* Times a product of two 1024 x 1024 float16 matrices, for perf/compare-matmul. Each line of the
 * input is a case: "class" or "example", then perhaps " checked". */
#include "examples/example.h"
#include "examples/matmul_kernel.h"

#include <omp.h>
#include <string.h>

enum { SIDE = 1024, ELEMENTS = SIDE * SIDE, SAMPLES = 64 };

typedef struct {
    matmul_args operands; /* first, for the example's kernel */
    asc_matmul_tiling tiling;
} arguments;

static void by_class(void *given)
{
    const arguments *args = given;
    asc_matmul mm = {args->tiling};
    const int64_t down = asc_ceil_div_i64(SIDE, mm.tiling.core_m);
    const int64_t row = asc_block_idx() % down * mm.tiling.core_m,
                  column = asc_block_idx() / down * mm.tiling.core_n;
    mm.tiling.core_m = (int32_t)asc_min_i64(mm.tiling.core_m, SIDE - row);
    mm.tiling.core_n = (int32_t)asc_min_i64(mm.tiling.core_n, SIDE - column);
    mm.a.at = asc_ref_of(asc_global_slice(args->operands.a, row * SIDE));
    mm.b.at = asc_ref_of(asc_global_slice(args->operands.b, column));
    asc_matmul_all(&mm, asc_global_slice(args->operands.c, row * SIDE + column), NULL);
}

static asc_matmul_tiling tiling_for(const asc_chip *chip)
{
    const uint32_t *bytes = chip->memory_bytes;
    const asc_matmul_problem problem = {{{16}, {16}, {32}},
                                        {bytes[ASC_L1], bytes[ASC_L0A], bytes[ASC_L0B],
                                         bytes[ASC_L0C], bytes[ASC_BIAS_TABLE], bytes[ASC_UB]},
                                        {SIDE},
                                        {SIDE},
                                        {SIDE},
                                        (int32_t)chip->cube_cores};
    asc_matmul_tiling tiling;
    require(asc_matmul_tiling_make(&problem, &tiling));
    return tiling;
}

/* These sixty-fourths add up exactly. */
static void verify(const uint16_t *a, const uint16_t *b, const float *c)
{
    for (int64_t at = 0; at < ELEMENTS; at += ELEMENTS / SAMPLES + 17) {
        double right = 0;
        for (int64_t k = 0; k < SIDE; k++)
            right += asc_float16_to_float(a[at / SIDE * SIDE + k]) *
                     asc_float16_to_float(b[k * SIDE + at % SIDE]);
        expect_close(c[at], right, 0);
    }
}

int main(void)
{
    uint16_t *a = make_halves(ELEMENTS, 5), *b = make_halves(ELEMENTS, 7);
    float *c = make_floats(ELEMENTS, 0);
    arguments args = {{asc_global_make(a, ASC_FLOAT16), asc_global_make(b, ASC_FLOAT16),
                       asc_global_make(c, ASC_FLOAT32), SIDE, SIDE, SIDE},
                      tiling_for(asc_chip_of(ASC_PLATFORM_910B1))};
    setvbuf(stdout, NULL, _IOLBF, 0);
    puts("case,seconds");
    for (char line[64]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        if (!*line)
            continue;
        const bool is_class = strstr(line, "class");
        const asc_launch_options options = {.platform = ASC_PLATFORM_910B1,
                                            .kind = ASC_LAUNCH_CUBE,
                                            .report = ASC_OFF,
                                            .check = strstr(line, "checked") ? ASC_CHECK_STRICT
                                                                             : ASC_CHECK_OFF};
        memset(c, 0, ELEMENTS * sizeof *c);
        const double start = omp_get_wtime();
        require(asc_launch(is_class ? by_class : matmul_kernel, &args,
                           is_class ? (uint32_t)args.tiling.cores : 0, &options));
        const double seconds = omp_get_wtime() - start;
        verify(a, b, c);
        printf("%s,%g\n", line, seconds);
    }
    return 0;
}
