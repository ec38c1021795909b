/* The staged operators, on shapes with tails and several tiles a block, and the examples. An
 * operator is held to its fused form, which shares no kernel code with it. */
#include "tests/check/mutation/mutation.h"
#include "tests/support/values.h"

#include <math.h>

static asc_tensor random_floats(asc_tensor x)
{
    for (uint64_t i = 0; i < asc_tensor_count(&x); i++)
        test_set(&x, i, test_uniform(0.5, 2));
    return x;
}

static int differ(const asc_tensor *a, const asc_tensor *b, double tolerance)
{
    for (uint64_t i = 0; i < asc_tensor_count(a); i++)
        if (!(fabs(test_get(a, i) - test_get(b, i)) <= tolerance * fabs(test_get(b, i))))
            return 1;
    return 0;
}

static int pdist(asc_dtype dtype, int64_t rows, int64_t columns, double p)
{
    const asc_tensor x = random_floats(TEST_TENSOR(dtype, rows, columns));
    const asc_tensor staged = TEST_TENSOR(dtype, rows * (rows - 1) / 2);
    const asc_tensor fused = TEST_TENSOR(dtype, rows * (rows - 1) / 2);
    return asc_pdist(&x, p, &staged, ASC_FORM_STAGED, NULL) ||
           asc_pdist(&x, p, &fused, ASC_FORM_FUSED, NULL) ||
           differ(&staged, &fused, dtype == ASC_FLOAT16 ? 0x1p-9 : 0x1p-13);
}

#define PDIST(name, ...)                                                                           \
    static int name(void)                                                                          \
    {                                                                                              \
        return pdist(__VA_ARGS__);                                                                 \
    }
PDIST(pdist_euclidean, ASC_FLOAT32, 131, 75, 2)
PDIST(pdist_full_batches, ASC_FLOAT32, 700, 128, 2)
PDIST(pdist_full_powers, ASC_FLOAT16, 700, 128, 1.7)
PDIST(pdist_hamming, ASC_FLOAT32, 131, 13, 0)
PDIST(pdist_general, ASC_FLOAT16, 163, 29, 1.7)
PDIST(pdist_huge, ASC_FLOAT32, 6, 12001, 2)
PDIST(pdist_empty_rows, ASC_FLOAT32, 131, 0, 2)

static int split(void)
{
    const asc_tensor x = random_floats(TEST_TENSOR(ASC_FLOAT32, 301, 203));
    const asc_split_params params = {.axis = 1, .sections = 2};
    const asc_tensor staged[] = {TEST_TENSOR(x.dtype, 301, 102), TEST_TENSOR(x.dtype, 301, 101)};
    const asc_tensor fused[] = {TEST_TENSOR(x.dtype, 301, 102), TEST_TENSOR(x.dtype, 301, 101)};
    return asc_split(&x, &params, staged, 2, ASC_FORM_STAGED, NULL) ||
           asc_split(&x, &params, fused, 2, ASC_FORM_FUSED, NULL) ||
           !test_same_bits(&staged[0], &fused[0]) || !test_same_bits(&staged[1], &fused[1]);
}

static int split_alone(void)
{
    const asc_tensor x = random_floats(TEST_TENSOR(ASC_FLOAT32, 103));
    const asc_tensor staged = TEST_TENSOR(x.dtype, 103);
    return asc_split(&x, &(asc_split_params){.sections = 1}, &staged, 1, ASC_FORM_STAGED, NULL) ||
           !test_same_bits(&staged, &x);
}

static int gcd(void)
{
    const int64_t count = 40003;
    const asc_tensor a = TEST_TENSOR(ASC_INT64, count), b = TEST_TENSOR(ASC_INT64, count);
    const asc_tensor staged = TEST_TENSOR(ASC_INT64, count), fused = TEST_TENSOR(ASC_INT64, count);
    for (int64_t i = 0; i < count; i++) {
        ((int64_t *)a.data)[i] = 6 * test_between(1, 99);
        ((int64_t *)b.data)[i] = 4 * test_between(1, 99);
    }
    return asc_gcd(&a, &b, &staged, ASC_FORM_STAGED, NULL) ||
           asc_gcd(&a, &b, &fused, ASC_FORM_FUSED, NULL) || !test_same_bits(&staged, &fused);
}

static int rsqrt(void)
{
    const int64_t count = 80003;
    const asc_tensor x = random_floats(TEST_TENSOR(ASC_FLOAT32, count));
    const asc_tensor staged = TEST_TENSOR(x.dtype, count), fused = TEST_TENSOR(x.dtype, count);
    return asc_rsqrt(&x, ASC_PRECISION_HIGH, &staged, ASC_FORM_STAGED, NULL) ||
           asc_rsqrt(&x, ASC_PRECISION_HIGH, &fused, ASC_FORM_FUSED, NULL) ||
           !test_same_bits(&staged, &fused);
}

/* The examples' `main`, renamed when they are compiled for this program. */
subject example_graph, example_softmax, example_sum, example_vector_add;

subject *const subjects[] = {pdist_euclidean,
                             pdist_hamming,
                             pdist_general,
                             pdist_huge,
                             pdist_empty_rows,
                             split,
                             split_alone,
                             gcd,
                             rsqrt,
                             example_graph,
                             example_softmax,
                             example_sum,
                             example_vector_add,
                             pdist_full_batches,
                             pdist_full_powers,
                             NULL};
