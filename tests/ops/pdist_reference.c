#include "tests/ops/pdist_reference.h"

#include <float.h>
#include <math.h>

static long double power(long double ratio, double p)
{
    if (p == 1 || p == 2)
        return p == 1 ? ratio : ratio * ratio;
    /* powl is many times slower, and double is enough unless the ratio underflows it. */
    return ratio > DBL_MIN ? pow((double)ratio, p) : powl(ratio, p);
}

static long double distance(const double *a, const double *b, int64_t columns, double p)
{
    long double largest = 0, sum = 0, unequal = 0;
    for (int64_t k = 0; k < columns; k++) {
        const long double difference = fabsl((long double)a[k] - b[k]);
        if (isnan(difference))
            return NAN;
        largest = difference > largest ? difference : largest;
        unequal += difference != 0;
    }
    if (p == 0)
        return unequal;
    if (isinf(p) || largest == 0 || isinf(largest))
        return largest;
    for (int64_t k = 0; k < columns; k++)
        sum += power(fabsl((long double)a[k] - b[k]) / largest, p);
    return largest * powl(sum, 1 / (long double)p);
}

static bool is_close(double got, long double truth, asc_dtype dtype, double tolerance)
{
    const double largest = dtype == ASC_FLOAT16 ? 65504 : dtype == ASC_FLOAT64 ? DBL_MAX : FLT_MAX;
    const double least = dtype == ASC_FLOAT16 ? 0x1p-14 : dtype == ASC_FLOAT64 ? DBL_MIN : FLT_MIN;
    if (isnan(truth) || isnan(got))
        return isnan(truth) && isnan(got);
    if (truth == 0 || isinf(truth))
        return got == truth;
    if (isinf(got))
        return truth * (1 + tolerance) > largest;
    return fabsl(got - truth) <= tolerance * fmaxl(truth, least);
}

static double *values_of(const asc_tensor *x)
{
    const uint64_t count = asc_tensor_count(x);
    double *values = test_alloc(count * sizeof *values);
    for (uint64_t at = 0; at < count; at++)
        values[at] = test_get(x, at);
    return values;
}

void expect_distances(const asc_tensor *x, double p, const asc_tensor *out, double tolerance)
{
    const int64_t rows = x->shape[0], columns = x->shape[1];
    const double *values = values_of(x);
    uint64_t pair = 0;
    for (int64_t i = 0; i < rows; i++) {
        for (int64_t j = i + 1; j < rows; j++) {
            const long double truth =
                distance(values + i * columns, values + j * columns, columns, p);
            const double got = test_get(out, pair++);
            EXPECT(is_close(got, truth, x->dtype, tolerance),
                   "%s [%" PRId64 ", %" PRId64 "], p = %g: rows %" PRId64 " and %" PRId64
                   " are %.17Lg apart, not %.17g",
                   asc_dtype_name(x->dtype), rows, columns, p, i, j, truth, got);
        }
    }
}

/* From the first value, so that a constant row has exactly that mean. */
static long double mean_of(const double *row, int64_t columns)
{
    long double sum = 0;
    for (int64_t k = 0; k < columns; k++)
        sum += (long double)row[k] - row[0];
    return columns ? row[0] + sum / (long double)columns : 0;
}

static long double angular(const double *a, const double *b, int64_t columns, bool centred)
{
    const long double a_mean = centred ? mean_of(a, columns) : 0;
    const long double b_mean = centred ? mean_of(b, columns) : 0;
    long double ab = 0, aa = 0, bb = 0;
    for (int64_t k = 0; k < columns; k++) {
        ab += (a[k] - a_mean) * (b[k] - b_mean);
        aa += (a[k] - a_mean) * (a[k] - a_mean);
        bb += (b[k] - b_mean) * (b[k] - b_mean);
    }
    return 1 - ab / sqrtl(aa * bb);
}

static long double measure(const double *a, const double *b, int64_t columns,
                           const asc_distance *metric)
{
    switch (metric->metric) {
    case ASC_METRIC_SQEUCLIDEAN:
        return powl(distance(a, b, columns, 2), 2);
    case ASC_METRIC_CITYBLOCK:
        return distance(a, b, columns, 1);
    case ASC_METRIC_CHEBYSHEV:
        return distance(a, b, columns, INFINITY);
    case ASC_METRIC_MINKOWSKI:
        return distance(a, b, columns, metric->p);
    case ASC_METRIC_HAMMING:
        return distance(a, b, columns, 0) / (long double)columns;
    case ASC_METRIC_COSINE:
    case ASC_METRIC_CORRELATION:
        return angular(a, b, columns, metric->metric == ASC_METRIC_CORRELATION);
    default:
        return distance(a, b, columns, 2);
    }
}

static bool is_as_promised(double got, long double truth, bool equal_rows, asc_dtype dtype,
                           asc_metric metric)
{
    const double rounding = dtype == ASC_FLOAT16 ? 0x1p-11 : dtype == ASC_BFLOAT16 ? 0x1p-8 : 0;
    const double relative = dtype == ASC_FLOAT64 ? 1e-12 : 1e-5;
    if ((metric != ASC_METRIC_COSINE && metric != ASC_METRIC_CORRELATION) || isnan(truth))
        return is_close(got, truth, dtype, relative + rounding);
    return equal_rows ? got == 0
                      : got >= 0 && fabsl(got - truth) <= relative / 10 + rounding * truth;
}

void expect_metric_of_each(const asc_tensor *a, const asc_tensor *b, const asc_distance *metric,
                           const asc_tensor *outs, int count)
{
    const int64_t columns = a->shape[1];
    const double *lefts = values_of(a), *rights = b ? values_of(b) : lefts;
    uint64_t pair = 0;
    for (int64_t i = 0; i < a->shape[0]; i++) {
        for (int64_t j = b ? 0 : i + 1; j < (b ? b : a)->shape[0]; j++, pair++) {
            const double *left = lefts + i * columns, *right = rights + j * columns;
            const long double truth = measure(left, right, columns, metric);
            const bool equal = columns && !memcmp(left, right, (size_t)columns * sizeof *left);
            for (int k = 0; k < count; k++)
                EXPECT(is_as_promised(test_get(&outs[k], pair), truth, equal, a->dtype,
                                      metric->metric),
                       "%s of %s, %" PRId64 " wide, result %d: rows %" PRId64 " and %" PRId64
                       " are %.17Lg apart, not %.17g",
                       asc_metric_name(metric->metric), asc_dtype_name(a->dtype), columns, k, i, j,
                       truth, test_get(&outs[k], pair));
        }
    }
}

void expect_metric(const asc_tensor *a, const asc_tensor *b, const asc_distance *metric,
                   const asc_tensor *out)
{
    expect_metric_of_each(a, b, metric, out, 1);
}

void fill_uniform(const asc_tensor *x, double least, double most)
{
    const uint64_t count = asc_tensor_count(x);
    for (uint64_t at = 0; at < count; at++)
        test_set(x, at, test_uniform(least, most));
}

asc_tensor distances_for(const asc_tensor *x)
{
    return TEST_TENSOR(x->dtype, x->shape[0] * (x->shape[0] - 1) / 2);
}
