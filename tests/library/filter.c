#include "tests/library/operand.h"

enum { ROWS = 3, COLUMNS = 272, WIDER = 288, ALL = ROWS * COLUMNS };

KERNEL_TEST_EACH_ISA(select_drops_the_rest_of_a_wider_mask)
{
    const asc_dtype masks[] = {ASC_BOOL, ASC_INT16, ASC_UINT32};
    for (int test = 0; test < COUNT_OF(masks); test++) {
        const operand x = random_operand(ASC_FLOAT16, ALL, -9, 9),
                      dst = result_operand(ASC_FLOAT16, ALL);
        operand mask = result_operand(masks[test], ROWS * WIDER);
        for (int i = 0; i < mask.count; i++)
            set_element(&mask, i, (double)test_between(0, 1) * 256);
        asc_filter(ASC_CALL_SELECT,
                   &(asc_filter_params){dst.tensor, mask.tensor,
                                        asc_source_scalar(asc_scalar_real(-1e4)),
                                        asc_source_tensor(x.tensor), ROWS, COLUMNS, WIDER},
                   NULL);
        for (int i = 0; i < ALL; i++)
            EXPECT_NEAR(dst, i, mask.at[i / COLUMNS * WIDER + i % COLUMNS] ? -1e4 : x.at[i], 0);
    }
}

KERNEL_TEST_EACH_ISA(drop_out_takes_bits_and_scales_what_it_keeps)
{
    const operand x = random_operand(ASC_FLOAT32, ALL, -9, 9),
                  mask = random_operand(ASC_UINT8, ROWS * WIDER / 8, 0, 256);
    asc_filter(ASC_CALL_DROP_OUT,
               &(asc_filter_params){x.tensor, mask.tensor, asc_source_tensor(x.tensor),
                                    .rows = ROWS, COLUMNS, WIDER, true, 0.8F},
               NULL);
    for (int i = 0; i < ALL; i++) {
        const int bit = i / COLUMNS * WIDER + i % COLUMNS;
        EXPECT_NEAR(x, i, (int)mask.at[bit / 8] >> bit % 8 & 1 ? x.at[i] / 0.8 : 0, 0);
    }
}
