#include "tests/library/operand.h"

enum { ROWS = 5, COLUMNS = 70, PITCH = 80, ALL = ROWS * PITCH };

static int place(bool nz, int row, int column)
{
    return nz ? (column / 16 * ROWS + row) * 16 + column % 16 : row * PITCH + column;
}

/* Padding is large, so that it would be noticed in a max or a sum. */
static operand logits(asc_dtype dtype, bool nz)
{
    operand x = random_operand(dtype, ALL, -4, 4);
    for (int i = 0; i < ROWS * (PITCH - COLUMNS); i++)
        set_element(&x, place(nz, i % ROWS, COLUMNS + i / ROWS), 9);
    return x;
}

typedef struct {
    double max, sum;
} statistics;

static statistics of_row(const operand *x, bool nz, int row, double least_max)
{
    statistics s = {least_max, 0};
    for (int column = 0; column < COLUMNS; column++)
        s.max = fmax(s.max, x->at[place(nz, row, column)]);
    for (int column = 0; column < COLUMNS; column++)
        s.sum += exp(x->at[place(nz, row, column)] - s.max);
    return s;
}

static void check_softmax(asc_library_call call, asc_dtype dtype, bool nz)
{
    const int block = 32 / (int)asc_dtype_size(dtype);
    const operand x = logits(dtype, nz), dst = result_operand(dtype, ALL);
    const operand sum = result_operand(dtype, ROWS * block),
                  max = result_operand(dtype, ROWS * block);
    asc_softmax(call,
                &(asc_softmax_params){dst.tensor, x.tensor, .sum = sum.tensor, .max = max.tensor,
                                      .rows = ROWS, COLUMNS, PITCH, nz},
                NULL);
    for (int row = 0; row < ROWS; row++) {
        const statistics s = of_row(&x, nz, row, -INFINITY);
        for (int i = row * block; i < (row + 1) * block; i++) {
            EXPECT_NEAR(max, i, s.max, 0);
            EXPECT_NEAR(sum, i, s.sum, 0);
        }
        for (int column = 0; column < COLUMNS; column++) {
            const double share = exp(x.at[place(nz, row, column)] - s.max) / s.sum;
            EXPECT_NEAR(dst, place(nz, row, column),
                        call == ASC_CALL_SOFTMAX ? share : log10(share), 1e-4);
        }
    }
}

KERNEL_TEST_EACH_ISA(softmax_and_its_logarithm_in_both_layouts)
{
    EACH_FLOAT(dtype)
    for (int test = 0; test < 4; test++)
        check_softmax(test % 2 ? ASC_CALL_LOG_SOFTMAX : ASC_CALL_SOFTMAX, dtype, test / 2);
}

/* The statistics are updated in place, as attention kernels do. */
static void check_flash(asc_library_call call, asc_dtype dtype, bool packed)
{
    const int step = packed ? 1 : 8, scale_step = packed ? 1 : 32 / (int)asc_dtype_size(dtype);
    const operand x = logits(dtype, false), scale = result_operand(dtype, ROWS * scale_step);
    const operand sum = random_operand(ASC_FLOAT32, ROWS * step, 1, 9);
    const operand max = random_operand(ASC_FLOAT32, ROWS * step, 3, 5);
    asc_softmax(call,
                &(asc_softmax_params){x.tensor, x.tensor, .sum = sum.tensor, .max = max.tensor,
                                      .scale = scale.tensor, .in_sum = sum.tensor,
                                      .in_max = max.tensor, .rows = ROWS, COLUMNS, PITCH, false,
                                      packed, true},
                NULL);
    for (int row = 0; row < ROWS; row++) {
        const statistics s = of_row(&x, false, row, max.at[row * step]);
        const double factor = exp(max.at[row * step] - s.max),
                     carried = factor * sum.at[row * step];
        const bool divides = call == ASC_CALL_SOFTMAX_FLASH;
        EXPECT_NEAR(max, row * step + step - 1, s.max, 0);
        EXPECT_NEAR(sum, row * step, s.sum + carried, 0);
        EXPECT_NEAR(scale, row * scale_step, divides ? carried / (s.sum + carried) : factor, 0);
        for (int i = row * PITCH; i < row * PITCH + COLUMNS; i++)
            EXPECT_NEAR(x, i, exp(x.at[i] - s.max) / (divides ? s.sum + carried : 1), 1e-4);
    }
}

KERNEL_TEST_EACH_ISA(the_flash_forms_update_their_statistics)
{
    EACH_FLOAT(dtype)
    {
        check_flash(ASC_CALL_SOFTMAX_FLASH, dtype, false);
        check_flash(ASC_CALL_SOFTMAX_FLASH_V2, dtype, false);
        check_flash(ASC_CALL_SOFTMAX_FLASH_V2, dtype, true);
    }
}

KERNEL_TEST(flash_v3_shifts_each_eighth_by_its_mean)
{
    enum { LENGTH = 512 };
    const operand x = random_operand(ASC_FLOAT16, LENGTH, -1, 1),
                  dst = result_operand(ASC_FLOAT16, LENGTH);
    const operand mean = random_operand(ASC_FLOAT32, 8, 0, 0.1),
                  sum = random_operand(ASC_FLOAT32, 8, 1, 9);
    const operand max = random_operand(ASC_FLOAT32, 8, 0, 1),
                  scale = result_operand(ASC_FLOAT16, 16);
    asc_softmax(ASC_CALL_SOFTMAX_FLASH_V3,
                &(asc_softmax_params){dst.tensor,
                                      x.tensor,
                                      {0},
                                      sum.tensor,
                                      max.tensor,
                                      scale.tensor,
                                      mean.tensor,
                                      {0},
                                      sum.tensor,
                                      max.tensor,
                                      mean.tensor,
                                      1,
                                      LENGTH,
                                      LENGTH,
                                      .update = true,
                                      .step = 3,
                                      .alpha = 0.75F},
                NULL);
    double parts[8] = {0}, own = 0, shifted[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        parts[i / 64] += x.at[i] / 64, own += x.at[i] / LENGTH;
    const double running = (own + 2 * mean.at[0]) / 3, old = max.at[0] + 3 * (mean.at[0] - running);
    double top = old, total = 0;
    for (int i = 0; i < LENGTH; i++)
        top = fmax(top, shifted[i] = x.at[i] + 3 * (parts[i / 64] - running));
    for (int i = 0; i < LENGTH; i++) {
        EXPECT_NEAR(dst, i, exp(shifted[i] - top), 0);
        total += exp(shifted[i] - top);
    }
    EXPECT_NEAR(mean, 7, running, 1);
    EXPECT_NEAR(max, 7, top, 0);
    EXPECT_NEAR(scale, 15, exp(old - top), 0);
    EXPECT_NEAR(sum, 7, total + exp(old - top) * sum.at[0], 0);
}

KERNEL_TEST(simple_softmax_takes_its_statistics)
{
    const operand x = logits(ASC_FLOAT16, false), dst = result_operand(ASC_FLOAT16, ALL);
    const operand sum = random_operand(ASC_FLOAT32, 8 * ROWS, 1, 9),
                  max = random_operand(ASC_FLOAT32, 8 * ROWS, 1, 3);
    asc_softmax(ASC_CALL_SIMPLE_SOFTMAX,
                &(asc_softmax_params){dst.tensor, x.tensor, .in_sum = sum.tensor,
                                      .in_max = max.tensor, .rows = ROWS, COLUMNS, PITCH},
                NULL);
    for (int i = 0; i < ALL; i++)
        EXPECT_NEAR(dst, i, exp(x.at[i] - max.at[i / PITCH * 8]) / sum.at[i / PITCH * 8], 1e-4);
}

KERNEL_TEST_EACH_ISA(the_gradient_and_its_front)
{
    EACH_FLOAT(dtype)
    {
        const int block = 32 / (int)asc_dtype_size(dtype);
        const operand y = logits(dtype, false), grad = logits(dtype, false);
        const operand dst = result_operand(dtype, ALL), front = result_operand(dtype, ROWS * block);
        asc_softmax_params params = {dst.tensor,   y.tensor, grad.tensor,
                                     .rows = ROWS, COLUMNS,  PITCH};
        asc_softmax(ASC_CALL_SOFTMAX_GRAD, &params, NULL);
        params.dst = front.tensor;
        asc_softmax(ASC_CALL_SOFTMAX_GRAD_FRONT, &params, NULL);
        for (int row = 0; row < ROWS; row++) {
            double sum = 0;
            for (int i = row * PITCH; i < row * PITCH + COLUMNS; i++)
                sum += y.at[i] * grad.at[i];
            EXPECT_NEAR(front, row * block + block - 1, sum, 10);
            for (int i = row * PITCH; i < row * PITCH + COLUMNS; i++)
                EXPECT_NEAR(dst, i, (grad.at[i] - sum) * y.at[i], 30);
        }
    }
}

KERNEL_TEST(adjusting_replaces_the_rows_with_a_given_max)
{
    const operand dst = result_operand(ASC_FLOAT16, ALL);
    operand max = result_operand(ASC_FLOAT32, 8 * ROWS);
    const asc_softmax_params params = {dst.tensor, .in_max = max.tensor, .rows = ROWS, PITCH,
                                       PITCH};
    EXPECT(!asc_softmax_adjust(&params, 0xff800000, 0.5), "no row has that max");
    set_element(&max, 8 * 3, -INFINITY);
    EXPECT(asc_softmax_adjust(&params, 0xff800000, 0.5), "row 3 has it");
    for (int i = 0; i < ALL; i++)
        EXPECT_NEAR(dst, i, i / PITCH == 3 ? 0.5 : dst.at[i], 0);
}

FAULT_TEST(a_row_is_no_longer_than_its_pitch, ASC_ERR_KERNEL, "SoftMax",
           "the length of a row is 81")
{
    const operand x = logits(ASC_FLOAT32, false);
    asc_softmax(ASC_CALL_SOFTMAX,
                &(asc_softmax_params){x.tensor, x.tensor, .rows = 1, PITCH + 1, PITCH}, NULL);
}
