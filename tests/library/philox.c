#include "tests/library/operand.h"

/* Known answers from the test vectors of Random123, by D. E. Shaw Research. */
static const struct {
    asc_philox_params params;
    uint32_t words[4];
} answers[] = {
    {{{0, 0}, {0, 0, 0, 0}, 10, 1, 4}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
    {{{0, 0}, {0, 0, 0, 0}, 7, 1, 4}, {0x5f6fb709, 0x0d893f64, 0x4f121f81, 0x4f730a48}},
    {{{0xa4093822, 0x299f31d0}, {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 10, 1, 4},
     {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
};

KERNEL_TEST_EACH_ISA(philox_gives_the_published_numbers)
{
    const operand bits = result_operand(ASC_UINT32, 8), floats = result_operand(ASC_FLOAT32, 8);
    for (int row = 0; row < COUNT_OF(answers); row++) {
        asc_philox(bits.tensor, &answers[row].params);
        asc_philox(floats.tensor, &answers[row].params);
        for (int i = 0; i < 4; i++) {
            EXPECT_NEAR(bits, i, answers[row].words[i], 0);
            EXPECT_NEAR(floats, i, ldexp(answers[row].words[i] % (1 << 23), -23), 0);
        }
    }
}

KERNEL_TEST_EACH_ISA(the_counter_carries_and_rows_skip)
{
    enum { BEFORE_ZERO = 70 };
    const operand bits = result_operand(ASC_UINT32, 400);
    asc_philox_params params = {
        {0, 0}, {-BEFORE_ZERO, UINT32_MAX, UINT32_MAX, UINT32_MAX}, 10, 1, 4 * BEFORE_ZERO + 1};
    asc_philox(bits.tensor, &params);
    EXPECT_NEAR(bits, 4 * BEFORE_ZERO, answers[0].words[0], 0);
    EXPECT_KEPT(bits, 4 * BEFORE_ZERO + 1);
    params.rows = 2, params.columns = 8, params.stride = 4 * BEFORE_ZERO;
    asc_philox(bits.tensor, &params);
    EXPECT_NEAR(bits, 9, answers[0].words[1], 0);
}
