#include "tests/library/operand.h"

enum { ROWS = 6, COLUMNS = 64, ALL = ROWS * COLUMNS };

static void check_groups(asc_library_call call, int group_rows, int group_columns)
{
    asc_pipe_reset();
    const bool quantizes = call == ASC_CALL_QUANT;
    const asc_dtype from = quantizes                  ? ASC_FLOAT16
                           : call == ASC_CALL_DEQUANT ? ASC_INT32
                                                      : ASC_INT8;
    const operand x = random_operand(from, ALL, -99, 99),
                  dst = result_operand(quantizes ? ASC_INT8 : ASC_FLOAT32, ALL);
    const operand scale = random_operand(ASC_FLOAT16, ALL, 1, 2),
                  offset = random_operand(ASC_FLOAT16, ALL, 4, 8);
    asc_quantize(call,
                 &(asc_quantize_params){dst.tensor, x.tensor, asc_source_tensor(scale.tensor),
                                        asc_source_tensor(offset.tensor), ROWS, COLUMNS,
                                        .group_rows = (uint32_t)group_rows,
                                        (uint32_t)group_columns},
                 NULL);
    for (int i = 0; i < ALL; i++) {
        const int group =
            i / COLUMNS / group_rows * (COLUMNS / group_columns) + i % COLUMNS / group_columns;
        const double s = scale.at[group], o = offset.at[group], plain = x.at[i] * s + o;
        EXPECT_NEAR(dst, i,
                    quantizes                  ? fmin(fmax(rint(plain), -128), 127)
                    : call == ASC_CALL_DEQUANT ? plain
                                               : (x.at[i] + o) * s,
                    1);
    }
}

KERNEL_TEST_EACH_ISA(a_scale_serves_a_channel_a_token_or_a_group)
{
    for (int call = ASC_CALL_QUANT; call <= ASC_CALL_ANTI_QUANT; call++) {
        check_groups(call, ROWS, 1);
        check_groups(call, 1, COLUMNS);
        check_groups(call, 2, 1);
        check_groups(call, 1, 32);
    }
}

KERNEL_TEST_WITH(the_910b_quantises_in_float16, 1, .platform = ASC_PLATFORM_910B4)
{
    const operand x = random_operand(ASC_FLOAT32, 32, 100.51, 100.51),
                  dst = result_operand(ASC_INT8, 32);
    asc_quantize(ASC_CALL_QUANT,
                 &(asc_quantize_params){dst.tensor, x.tensor, asc_source_scalar(asc_scalar_real(1)),
                                        .rows = 1, 32},
                 NULL);
    EXPECT_NEAR(dst, 0, 100, 0);
}

KERNEL_TEST(int4_comes_two_to_a_byte)
{
    const operand pairs = random_operand(ASC_UINT8, ALL / 2, 0, 256),
                  dst = result_operand(ASC_BFLOAT16, ALL);
    asc_quantize(ASC_CALL_ANTI_QUANT,
                 &(asc_quantize_params){dst.tensor, pairs.tensor,
                                        asc_source_scalar(asc_scalar_real(0.5)), .rows = ROWS,
                                        COLUMNS, .src_is_int4 = true},
                 NULL);
    for (int i = 0; i < ALL; i++) {
        const int nibble = (int)pairs.at[i / 2] >> i % 2 * 4 & 15;
        EXPECT_NEAR(dst, i, 0.5 * (nibble < 8 ? nibble : nibble - 16), 0);
    }
}

KERNEL_TEST(a_wide_scale_holds_a_float_and_rows_may_be_padded)
{
    const operand x = random_operand(ASC_INT32, 16, -99, 99), dst = result_operand(ASC_FLOAT16, 32);
    const operand scale = random_operand(ASC_UINT64, 4, 0x73fc00000, 0x73fc00000);
    asc_quantize(ASC_CALL_DEQUANT,
                 &(asc_quantize_params){dst.tensor, x.tensor, asc_source_tensor(scale.tensor),
                                        .rows = 2, 4, 16, 8, .group_columns = 1},
                 NULL);
    EXPECT_NEAR(dst, 19, 1.5 * x.at[11], 0);
    EXPECT_KEPT(dst, 4);
}
