/* Matmul tilings, against the chip's rules written out plainly. */
#include "tests/support/test.h"

static const asc_cube_space chip = {512 << 10, 64 << 10, 64 << 10, 128 << 10, 1 << 10, 192 << 10};

static asc_matmul_problem halves(int32_t m, int32_t n, int32_t k)
{
    return (asc_matmul_problem){
        .types = {{16}, {16}, {32}}, .space = chip, .m = {m}, .n = {n}, .k = {k}};
}

TEST(a_made_tiling_covers_the_product_and_fits_the_chip)
{
    test_seed(1);
    for (int round = 0; round < 200; round++) {
        const uint8_t bits = (uint8_t)(4 << test_between(0, 3));
        asc_matmul_problem problem =
            halves((int32_t)test_between(1, 5000), (int32_t)test_between(1, 5000),
                   (int32_t)test_between(1, 5000));
        problem.types.a = (asc_matmul_side){bits, test_between(0, 1)};
        problem.types.b = (asc_matmul_side){bits, test_between(0, 1)};
        problem.types.bias_bits = round % 2 ? 32 : 0;
        problem.cores = (int32_t)test_between(1, 48);
        problem.space.l1 >>= test_between(0, 3);
        asc_matmul_tiling t;
        EXPECT_OK(asc_matmul_tiling_make(&problem, &t));

        ck_assert_int_le(t.cores, problem.cores);
        ck_assert_int_eq(t.cores,
                         asc_ceil_div_i32(t.m, t.core_m) * asc_ceil_div_i32(t.n, t.core_n));
        ck_assert_int_eq(t.core_k, t.ka);
        ck_assert(t.base_m % 16 == 0 && t.base_n % 16 == 0 && t.base_k * bits % 256 == 0);
        const int a = t.base_m * t.base_k * bits / 8, b = t.base_n * t.base_k * bits / 8;
        ck_assert_int_le(a * t.l0a_buffers, 64 << 10);
        ck_assert_int_le(b * t.l0b_buffers, 64 << 10);
        ck_assert_int_le(t.base_m * t.base_n * 4 * t.l0c_buffers, 128 << 10);
        ck_assert_int_le(a * t.depth_a + b * t.depth_b + t.has_bias * t.base_n * 4,
                         problem.space.l1);
        ck_assert(t.depth_a == t.step_m * t.step_ka || t.depth_a == 2 * t.step_m * t.step_ka);
        ck_assert(t.depth_b == t.step_n * t.step_kb || t.depth_b == 2 * t.step_n * t.step_kb);
    }
}

TEST(wishes_are_met_or_refused_by_name)
{
    asc_matmul_problem problem = halves(1024, 640, 256);
    asc_matmul_tiling t;
    problem.cores = 2;
    problem.m.base = 256, problem.n.base = 128;
    EXPECT_OK(asc_matmul_tiling_make(&problem, &t));
    ck_assert(t.cores == 2 && t.core_m == 512 && t.core_n == 640);
    ck_assert(t.base_m == 256 && t.base_n == 128 && t.base_k == 64);

    problem.n.base = 256;
    ck_assert_int_eq(asc_matmul_tiling_make(&problem, &t), ASC_ERR_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(asc_last_error(), "262144 bytes, and L0C has 131072"));

    problem = halves(16, 16, 4096);
    problem.cores = 8, problem.split_k = true;
    EXPECT_OK(asc_matmul_tiling_make(&problem, &t));
    ck_assert(t.cores == 8 && t.core_k == 512);

    problem = halves(0, 16, 16);
    ck_assert_int_eq(asc_matmul_tiling_make(&problem, &t), ASC_ERR_ARGUMENT);
}

TEST(each_broken_rule_is_named)
{
    asc_matmul_problem problem = halves(1024, 1024, 1024);
    asc_matmul_tiling good, t;
    EXPECT_OK(asc_matmul_tiling_make(&problem, &good));
    problem.types.bulk_loads = true;
    EXPECT_OK(asc_matmul_tiling_check(&good, &problem.types, &chip));
    const struct {
        int32_t *field, value;
        const char *named;
    } faults[] = {
        {&t.base_m, 100, "baseM is 100"}, {&t.base_k, 0, "baseK is 0"},
        {&t.base_k, 128, "L0B"},          {&t.l0c_buffers, 2, "L0C"},
        {&t.depth_b, 16, "L1"},           {&t.step_m, 2, "stepM is 2"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        t = good;
        *faults[i].field = faults[i].value;
        ck_assert_int_eq(asc_matmul_tiling_check(&t, &problem.types, &chip), ASC_ERR_ARGUMENT);
        ck_assert_msg(strstr(asc_last_error(), faults[i].named), "%s", asc_last_error());
    }
}
