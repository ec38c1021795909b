/* The staged operators are clean, even by the strict rules, and checking changes no result. */
#include "tests/support/values.h"

#include <math.h>

static const uint32_t core_counts[] = {1, 7, 40};
static const asc_platform platforms[] = {ASC_PLATFORM_HOST, ASC_PLATFORM_950, ASC_PLATFORM_910B4};
enum { CHIPS = 9, SIMT_CHIPS = 6 };

static asc_launch_options chip(int index, asc_check_mode check)
{
    return (asc_launch_options){.cores = core_counts[index % 3],
                                .platform = platforms[index / 3],
                                .check = check,
                                .report = ASC_OFF};
}

/* `call` fills `out` with `options`. */
#define EXPECT_CLEAN(like, call)                                                                   \
    do {                                                                                           \
        asc_tensor results[2];                                                                     \
        for (int checked = 0; checked < 2; checked++) {                                            \
            const asc_launch_options options =                                                     \
                chip(each, checked ? ASC_CHECK_STRICT : ASC_CHECK_OFF);                            \
            const asc_tensor out = results[checked] =                                              \
                test_strided_tensor((like).dtype, (like).rank, (like).shape);                      \
            EXPECT_OK(call);                                                                       \
        }                                                                                          \
        expect_nothing_found();                                                                    \
        ck_assert(test_same_bits(&results[0], &results[1]));                                       \
    } while (0)

static void expect_nothing_found(void)
{
    const asc_check_report *report = asc_last_check();
    EXPECT(report && report->errors + report->warnings + report->unbounded_accesses == 0, "%s",
           report ? report->text : "nothing was checked");
}

static asc_tensor filled(asc_tensor x)
{
    for (uint64_t i = 0; i < asc_tensor_count(&x); i++)
        test_set(&x, i, test_uniform(0.5, 1));
    return x;
}

TEST_EACH(pdist_is_clean, CHIPS)
{
    static const double norms[] = {0, 1, 2, INFINITY, 1.7};
    static const int64_t shapes[][2] = {{75, 3}, {40, 13}, {40, 27}, {41, 203}, {4, 33001}};
    for (int i = 0; i < 25; i++) {
        const asc_dtype dtype = (i + each) % 2 ? ASC_FLOAT16 : ASC_FLOAT32;
        const asc_tensor x = filled(test_tensor(dtype, 2, shapes[i % 5]));
        asc_tensor like;
        EXPECT_OK(asc_pdist_infer(&x, &like));
        EXPECT_CLEAN(like, asc_pdist(&x, norms[i / 5], &out, ASC_FORM_STAGED, &options));
        test_free_all();
    }
}

TEST_EACH(rsqrt_is_clean, CHIPS)
{
    const asc_tensor inputs[] = {
        filled(TEST_TENSOR(ASC_FLOAT32, 40003)),
        filled(test_strided_tensor(ASC_FLOAT16, 3, (int64_t[]){9, 13, 37}))};
    for (int i = 0; i < COUNT_OF(inputs); i++)
        EXPECT_CLEAN(inputs[i],
                     asc_rsqrt(&inputs[i], ASC_PRECISION_DEFAULT, &out, ASC_FORM_STAGED, &options));
}

TEST_EACH(gcd_is_clean, SIMT_CHIPS)
{
    const asc_tensor a = TEST_TENSOR(ASC_INT16, 211, 1), b = TEST_TENSOR(ASC_INT16, 3, 1, 101);
    const asc_tensor like = asc_tensor_make(NULL, ASC_INT16, 3, (int64_t[]){3, 211, 101});
    test_fill_random(a.data, asc_tensor_bytes(&a));
    test_fill_random(b.data, asc_tensor_bytes(&b));
    EXPECT_CLEAN(like, asc_gcd(&a, &b, &out, ASC_FORM_STAGED, &options));
}

TEST_EACH(split_is_clean, CHIPS)
{
    const asc_tensor x = TEST_TENSOR(ASC_INT8, 503, 7, 301);
    const asc_launch_options options = chip(each, ASC_CHECK_STRICT);
    for (int64_t axis = 0; axis < 3; axis++) {
        const asc_split_params params = {axis, .indices = (int64_t[]){1, 1, 5, 3},
                                         .index_count = 4};
        asc_tensor outputs[5];
        uint64_t count;
        EXPECT_OK(asc_split_infer(&x, &params, outputs, 5, &count));
        for (int i = 0; i < 5; i++)
            outputs[i].data = test_alloc(asc_tensor_bytes(&outputs[i]));
        EXPECT_OK(asc_split(&x, &params, outputs, 5, ASC_FORM_STAGED, &options));
        expect_nothing_found();
    }
}

TEST(an_input_that_was_packed_first_is_clean)
{
    const asc_tensor rows = filled(TEST_TENSOR(ASC_FLOAT32, 30, 50));
    const asc_tensor x = {rows.data, ASC_FLOAT32, 2, {50, 30}, {1, 50}};
    const asc_tensor out = TEST_TENSOR(ASC_FLOAT32, 50, 30), pairs = TEST_TENSOR(ASC_FLOAT32, 1225);
    const asc_launch_options options = chip(1, ASC_CHECK_STRICT);
    EXPECT_OK(asc_rsqrt(&x, ASC_PRECISION_DEFAULT, &out, ASC_FORM_STAGED, &options));
    expect_nothing_found();
    EXPECT_OK(
        asc_split(&x, &(asc_split_params){.sections = 1}, &out, 1, ASC_FORM_STAGED, &options));
    expect_nothing_found();
    EXPECT_OK(asc_pdist(&x, 2, &pairs, ASC_FORM_STAGED, &options));
    expect_nothing_found();
}

TEST(the_fused_forms_are_not_checked)
{
    const asc_tensor x = filled(TEST_TENSOR(ASC_FLOAT32, 300, 40));
    const asc_tensor out = TEST_TENSOR(ASC_FLOAT32, 300 * 299 / 2);
    const asc_launch_options options = chip(1, ASC_CHECK_ON);
    EXPECT_OK(asc_pdist(&x, 2, &out, ASC_FORM_FUSED, &options));
    ck_assert_ptr_null(asc_last_check());
}
