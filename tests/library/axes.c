#include "tests/library/operand.h"

enum { ROWS = 7, COLUMNS = 75, PITCH = 96, ALL = ROWS * PITCH };

static double reduced(asc_library_call call, const double *from, int count, int step)
{
    double sum = 0, product = 1, most = -INFINITY, least = INFINITY;
    for (int i = 0; i < count; i++, from += step)
        sum += *from, product *= *from, most = fmax(most, *from), least = fmin(least, *from);
    return (double[]){sum,       sum / count, most, least,      product,
                      most != 0, least != 0,  sum,  sum / count}[call - ASC_CALL_REDUCE_SUM];
}

static void check_reduction(asc_library_call call, asc_dtype dtype, uint32_t axis, double least,
                            double most)
{
    asc_pipe_reset();
    const operand x = random_operand(dtype, ALL, least, most), dst = result_operand(dtype, PITCH);
    asc_axis_reduce(call, dst.tensor, x.tensor,
                    &(asc_axis_params){ROWS, COLUMNS, PITCH, axis, true}, NULL);
    const int results = axis ? ROWS : COLUMNS;
    for (int i = 0; i < results; i++)
        EXPECT_NEAR(dst, i,
                    axis ? reduced(call, x.at + (ptrdiff_t)i * PITCH, COLUMNS, 1)
                         : reduced(call, x.at + i, ROWS, PITCH),
                    0);
    EXPECT_KEPT(dst, results);
}

KERNEL_TEST_EACH_ISA(reductions_along_either_axis)
{
    for (uint32_t axis = 0; axis < 2; axis++) {
        for (int call = ASC_CALL_REDUCE_SUM; call <= ASC_CALL_REDUCE_PROD; call++) {
            check_reduction(call, ASC_FLOAT32, axis, 0.8, 1.2);
            check_reduction(call, ASC_FLOAT16, axis, 0.8, 1.2);
        }
        check_reduction(ASC_CALL_REDUCE_SUM, ASC_INT64, axis, -1e12, 1e12);
        check_reduction(ASC_CALL_REDUCE_MIN, ASC_INT8, axis, -100, 100);
        check_reduction(ASC_CALL_REDUCE_ANY, ASC_UINT8, axis, 0, 1.02);
        check_reduction(ASC_CALL_REDUCE_ALL, ASC_UINT8, axis, 0.98, 1.99);
    }
    check_reduction(ASC_CALL_SUM, ASC_FLOAT32, 1, 0, 2);
    check_reduction(ASC_CALL_MEAN, ASC_FLOAT16, 1, 0, 2);
}

KERNEL_TEST(sum_rounds_each_level_of_its_tree)
{
    operand x = random_operand(ASC_FLOAT16, 16, 0, 0);
    const operand dst = result_operand(ASC_FLOAT16, 16);
    const double values[] = {2048, 1, 1, 1};
    for (int i = 0; i < COUNT_OF(values); i++)
        set_element(&x, i, values[i]);
    /* 2048 + 1 is 2048, to which 1 + 1 is added. One by one gives 2048, and exactly 2052. */
    asc_axis_reduce(ASC_CALL_SUM, dst.tensor, x.tensor, &(asc_axis_params){1, 4, 16, 1}, NULL);
    EXPECT(asc_local_get(dst.tensor, 0) == 2050, "not the tree's sum");
}

KERNEL_TEST_WITH(the_950_packs_the_rows_of_a_reduction, 1, .platform = ASC_PLATFORM_950)
{
    const operand x = random_operand(ASC_FLOAT32, 16, 0, 9), dst = result_operand(ASC_FLOAT32, 8);
    asc_axis_reduce(ASC_CALL_REDUCE_SUM, dst.tensor, x.tensor, &(asc_axis_params){2, 3, 0, 1},
                    NULL);
    EXPECT_NEAR(dst, 1, x.at[3] + x.at[4] + x.at[5], 0);
}

KERNEL_TEST(the_sum_of_xors_saturates)
{
    const operand a = random_operand(ASC_INT16, 300, 0, 512),
                  b = random_operand(ASC_INT16, 300, 0, 512);
    const operand dst = result_operand(ASC_INT16, 16);
    int sum = 0;
    for (int i = 0; i < 50; i++)
        sum += (int)a.at[i] ^ (int)b.at[i];
    asc_xor_sum(dst.tensor, a.tensor, b.tensor, 50, NULL);
    EXPECT_NEAR(dst, 0, sum, 0);
    asc_xor_sum(dst.tensor, a.tensor, b.tensor, 300, NULL);
    EXPECT_NEAR(dst, 0, INT16_MAX, 0);
}

KERNEL_TEST(running_sums_along_either_axis)
{
    for (uint32_t axis = 0; axis < 2; axis++) {
        EACH_FLOAT(dtype)
        {
            const operand x = random_operand(dtype, ALL, 0, 2), dst = result_operand(dtype, ALL);
            const operand last = result_operand(dtype, PITCH);
            asc_cumsum(dst.tensor, last.tensor, x.tensor, &(asc_axis_params){ROWS, PITCH, 0, axis},
                       NULL);
            for (int i = 0; i < ALL; i++) {
                const double sum = reduced(ASC_CALL_SUM, x.at + i,
                                           1 + (axis ? i % PITCH : i / PITCH), axis ? -1 : -PITCH);
                EXPECT_NEAR(dst, i, sum, 0);
                if (i >= ALL - PITCH)
                    EXPECT_NEAR(last, i % PITCH, sum, 0);
            }
        }
    }
}

/* How many elements of the row come before this one. */
static int rank_of(const double *row, int column, bool ascending, bool nan_first)
{
    int rank = 0;
    for (int i = 0; i < COLUMNS; i++) {
        const double first = nan_first ? -1e300 : 1e300, sign = ascending ? 1 : -1;
        const double other = isnan(row[i]) ? first : sign * row[i],
                     own = isnan(row[column]) ? first : sign * row[column];
        rank += other < own || (other == own && i < column);
    }
    return rank;
}

static void check_top_k(asc_library_call call, asc_dtype dtype, int k, bool ascending)
{
    asc_pipe_reset();
    operand x = random_operand(dtype, ALL, -9, 9);
    for (int i = 0; i < ALL; i += 5)
        set_element(&x, i, i % 35 == 0 && dtype >= ASC_FLOAT16 ? NAN : (float)(i % 3));
    const operand values = result_operand(dtype, ALL), indices = result_operand(ASC_INT32, ALL);
    const operand names = random_operand(ASC_INT32, PITCH, 0, 1e6);
    asc_top_k(call,
              &(asc_top_k_params){values.tensor,
                                  x.tensor,
                                  indices.tensor,
                                  names.tensor,
                                  {0},
                                  ROWS,
                                  COLUMNS,
                                  PITCH,
                                  (uint32_t)k,
                                  ascending},
              NULL);
    const int pitch = (int)asc_round_up_to_blocks((uint64_t)k, dtype),
              index_pitch = (k + 7) / 8 * 8;
    for (int i = 0; i < ALL; i++) {
        const int row = i / PITCH, column = i % PITCH;
        const int rank = column < COLUMNS ? rank_of(x.at + i - column, column, ascending,
                                                    call == ASC_CALL_TOP_K || !ascending)
                                          : k;
        if (rank < k) {
            EXPECT_NEAR(values, row * pitch + rank, x.at[i], 0);
            EXPECT_NEAR(indices, row * index_pitch + rank, names.at[column], 0);
        }
    }
}

KERNEL_TEST(top_k_and_sort_are_stable)
{
    const asc_dtype dtypes[] = {ASC_FLOAT16, ASC_FLOAT32, ASC_INT8, ASC_INT64};
    for (int test = 0; test < 8; test++) {
        check_top_k(ASC_CALL_TOP_K, dtypes[test / 2], 1, test % 2);
        check_top_k(ASC_CALL_TOP_K, dtypes[test / 2], 20, test % 2);
        check_top_k(ASC_CALL_TOP_K, dtypes[test / 2], 50, test % 2);
        check_top_k(ASC_CALL_SORT, dtypes[test / 2], COLUMNS, test % 2);
    }
}

KERNEL_TEST(a_finished_row_gets_no_valid_index)
{
    const operand x = random_operand(ASC_FLOAT32, 64, 0, 9),
                  values = result_operand(ASC_FLOAT32, 8);
    const operand indices = result_operand(ASC_INT32, 8);
    operand finished = random_operand(ASC_BOOL, 32, 0, 0);
    set_element(&finished, 1, 1);
    asc_top_k(ASC_CALL_TOP_K,
              &(asc_top_k_params){values.tensor,
                                  x.tensor,
                                  indices.tensor,
                                  {0},
                                  finished.tensor,
                                  2,
                                  30,
                                  32,
                                  1,
                                  .packed = true},
              NULL);
    EXPECT_NEAR(values, 0, x.at[asc_local_get_int(indices.tensor, 0)], 0);
    EXPECT_NEAR(indices, 1, 30, 0);
}
