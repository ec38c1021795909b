#include "runtime/simd/moves.h"
#include "tests/ops/rsqrt_reference.h"

#include <float.h>
#include <math.h>

static const asc_dtype dtypes[] = {ASC_FLOAT16, ASC_BFLOAT16, ASC_FLOAT32, ASC_FLOAT64};

#define EACH_ISA_AND_DTYPE (test_isa_count() * COUNT_OF(dtypes))
#define ISA test_isa(each / COUNT_OF(dtypes))
#define DTYPE dtypes[each % COUNT_OF(dtypes)]

static void rsqrt(const asc_tensor *x, const asc_tensor *out, asc_launch_options options)
{
    EXPECT_OK(asc_rsqrt(x, ASC_PRECISION_DEFAULT, out, ASC_FORM_FUSED, &options));
}

/* Mostly ordinary values, so that some groups of vectors hold a special one and some do not. */
static asc_tensor filled(asc_tensor x)
{
    const uint64_t count = asc_tensor_count(&x);
    for (uint64_t at = 0; at < count; at++) {
        if (test_between(0, 99))
            test_set(&x, at, test_uniform(0, 100));
        else
            test_fill_random(test_element(&x, at), asc_dtype_size(x.dtype));
    }
    return x;
}

TEST_EACH(every_16_bit_value_is_right, 2 * test_isa_count())
{
    const asc_tensor x = TEST_TENSOR(dtypes[each % 2], 1 << 16);
    for (uint32_t bits = 0; bits < 1 << 16; bits++)
        ((uint16_t *)x.data)[bits] = (uint16_t)bits;
    expect_fused_rsqrt(&x, test_isa(each / 2));
}

TEST_EACH(random_bits_are_right, EACH_ISA_AND_DTYPE)
{
    const asc_tensor x = TEST_TENSOR(DTYPE, 200003);
    test_fill_random(x.data, asc_tensor_bytes(&x));
    expect_fused_rsqrt(&x, ISA);
    const asc_tensor ordinary = filled(x);
    expect_fused_rsqrt(&ordinary, ISA);
}

TEST_EACH(one_special_value_among_ordinary_ones_is_right, EACH_ISA_AND_DTYPE)
{
    const double specials[] = {0,       INFINITY, NAN,     1,       1e-40,    FLT_TRUE_MIN,
                               FLT_MIN, FLT_MAX,  0x1p128, 0x1p-24, 0x1p-160, DBL_TRUE_MIN,
                               1e-310,  DBL_MIN,  DBL_MAX};
    enum { APART = 131 };
    const asc_tensor x = TEST_TENSOR(DTYPE, 2 * COUNT_OF(specials) * APART);
    for (uint64_t at = 0; at < asc_tensor_count(&x); at++)
        test_set(&x, at, at % APART ? 3 : specials[at / APART / 2] * (at / APART % 2 ? -1 : 1));
    expect_fused_rsqrt(&x, ISA);
}

TEST_EACH(a_result_depends_on_neither_position_nor_layout_nor_cores, EACH_ISA_AND_DTYPE)
{
    static const int64_t longest[] = {1, 90000, 400, 60, 20};
    test_seed((uint64_t)each);
    for (int round = 0; round < 30; round++) {
        const uint32_t rank = (uint32_t)round % COUNT_OF(longest);
        int64_t shape[ASC_MAX_RANK];
        for (uint32_t axis = 0; axis < rank; axis++)
            shape[axis] = test_between(round % 7 != 0, longest[rank]);
        const asc_tensor x = filled(test_strided_tensor(DTYPE, rank, shape));
        const asc_tensor out = (round % 2 ? test_strided_tensor : test_tensor)(DTYPE, rank, shape);
        rsqrt(&x, &out, (asc_launch_options){.isa = ISA, .cores = round % 3 ? 2 : 40});

        const uint64_t count = asc_tensor_count(&x), size = asc_dtype_size(DTYPE);
        const asc_tensor reversed = TEST_TENSOR(DTYPE, (int64_t)count);
        for (uint64_t at = 0; at < count; at++)
            memcpy(test_element(&reversed, count - 1 - at), test_element(&x, at), size);
        rsqrt(&reversed, &reversed, (asc_launch_options){.isa = ISA, .cores = 1});
        for (uint64_t at = 0; at < count; at++)
            EXPECT(!memcmp(test_element(&reversed, count - 1 - at), test_element(&out, at), size),
                   "round %d, element %" PRIu64, round, at);
        test_free_all();
    }
}

TEST_EACH(a_streamed_output_has_the_same_bits, EACH_ISA_AND_DTYPE)
{
    enum { PERIOD = 1009 };
    const asc_tensor period = filled(TEST_TENSOR(DTYPE, PERIOD));
    const uint64_t bytes = asc_tensor_bytes(&period), rows = ASC_STREAMED_BYTES / bytes + 1;
    const asc_tensor x = TEST_TENSOR(DTYPE, (int64_t)rows, PERIOD);
    const asc_tensor out = TEST_TENSOR(DTYPE, (int64_t)rows, PERIOD);
    for (uint64_t row = 0; row < rows; row++)
        memcpy((char *)x.data + row * bytes, period.data, bytes);
    rsqrt(&x, &out, (asc_launch_options){.isa = ISA});
    rsqrt(&period, &period, (asc_launch_options){.isa = ISA});
    for (uint64_t row = 0; row < rows; row++)
        EXPECT(!memcmp((char *)out.data + row * bytes, period.data, bytes), "row %" PRIu64, row);
}

TEST(so_has_one_from_a_transposed_input)
{
    enum { ROWS = 1009, COLUMNS = ASC_STREAMED_BYTES / 8 / ROWS + 1 };
    const asc_tensor x = TEST_TENSOR(ASC_FLOAT64, COLUMNS, ROWS),
                     out = TEST_TENSOR(ASC_FLOAT64, ROWS, COLUMNS);
    test_fill_random(x.data, asc_tensor_bytes(&x));
    const asc_tensor turned = {x.data, x.dtype, 2, {ROWS, COLUMNS}, {1, ROWS}};
    rsqrt(&turned, &out, (asc_launch_options){0});
    rsqrt(&x, &x, (asc_launch_options){0});
    ck_assert(test_same_bits(&out, &turned));
}

TEST(bad_arguments_are_named_and_nothing_is_written)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_FLOAT32, 4)), out = TEST_TENSOR(ASC_FLOAT32, 4);
    const asc_tensor whole = TEST_TENSOR(ASC_INT32, 4), longer = TEST_TENSOR(ASC_FLOAT32, 5);
    const asc_tensor backwards = {test_element(&out, 3), ASC_FLOAT32, 1, {4}, {-1}};
    const asc_tensor repeated = {out.data, ASC_FLOAT32, 1, {4}, {0}};
#define RSQRT(x, out) asc_rsqrt(x, ASC_PRECISION_DEFAULT, out, ASC_FORM_FUSED, NULL)
    EXPECT_ERROR(RSQRT(NULL, &out), ASC_ERR_ARGUMENT, "input is NULL");
    EXPECT_ERROR(asc_rsqrt_infer(&x, NULL), ASC_ERR_ARGUMENT, "output is NULL");
    EXPECT_ERROR(RSQRT(&whole, &whole), ASC_ERR_DTYPE, "input is int32");
    EXPECT_ERROR(RSQRT(&x, &whole), ASC_ERR_DTYPE, "output is int32");
    EXPECT_ERROR(RSQRT(&longer, &out), ASC_ERR_ARGUMENT, "must have [5]");
    EXPECT_ERROR(RSQRT(&backwards, &out), ASC_ERR_ARGUMENT, "not in place");
    EXPECT_ERROR(RSQRT(&repeated, &out), ASC_ERR_ARGUMENT, "not in place");
    EXPECT_ERROR(RSQRT(&x, &repeated), ASC_ERR_ARGUMENT, "elements overlap");
    EXPECT_ERROR(asc_rsqrt(&x, 2, &out, ASC_FORM_FUSED, NULL), ASC_ERR_ARGUMENT, "no precision");
    ck_assert(test_is_marked(out.data, asc_tensor_bytes(&out)));
}
