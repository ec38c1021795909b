#include "ops/pdist/formula.h"

#include "runtime/core/names.h"

#include <asccpu/plan.h>

#include <float.h>
#include <math.h>

enum { MOST_WHOLE_POWER = 16 };

static const struct {
    const char *name;
    double p;
    bool is_norm;
    asc_pdist_scaling scaling;
} metrics[] = {
    [ASC_METRIC_DEFAULT] = {NULL, 2, true},
    [ASC_METRIC_EUCLIDEAN] = {"euclidean", 2, true},
    [ASC_METRIC_SQEUCLIDEAN] = {"sqeuclidean", 2},
    [ASC_METRIC_CITYBLOCK] = {"cityblock", 1, true},
    [ASC_METRIC_CHEBYSHEV] = {"chebyshev", INFINITY, true},
    [ASC_METRIC_MINKOWSKI] = {"minkowski", .is_norm = true},
    [ASC_METRIC_HAMMING] = {"hamming", 0},
    [ASC_METRIC_COSINE] = {"cosine", 2, .scaling = ASC_ROWS_UNIT},
    [ASC_METRIC_CORRELATION] = {"correlation", 2, .scaling = ASC_ROWS_CENTRED_UNIT},
};

const char *asc_metric_name(asc_metric metric)
{
    return (size_t)metric < ASC_COUNT_OF(metrics) ? metrics[metric].name : NULL;
}

static const char *name_of(int value)
{
    return asc_metric_name((asc_metric)value);
}

asc_status asc_metric_from_name(const char *name, asc_metric *metric)
{
    if (!metric)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_metric_from_name: metric is NULL");
    *metric = (asc_metric)asc_value_from_name("metric", name, name_of);
    return *metric ? ASC_OK : ASC_ERR_ARGUMENT;
}

bool asc_distance_is_norm(const asc_distance *distance, double *p)
{
    *p = distance->metric == ASC_METRIC_MINKOWSKI ? distance->p : metrics[distance->metric].p;
    return metrics[distance->metric].is_norm;
}

static asc_pdist_term term_for(asc_norm norm, double p)
{
    switch (norm) {
    case ASC_NORM_HAMMING:
        return ASC_TERM_UNEQUAL;
    case ASC_NORM_MANHATTAN:
        return ASC_TERM_ABS;
    case ASC_NORM_EUCLIDEAN:
        return ASC_TERM_SQUARE;
    case ASC_NORM_CHEBYSHEV:
        return ASC_TERM_MAX;
    default:
        if (p == 3)
            return ASC_TERM_CUBE;
        return p == floor(p) && p <= MOST_WHOLE_POWER ? ASC_TERM_WHOLE_POWER : ASC_TERM_POWER;
    }
}

/* With B the exponent bias and D the digits of the type that sums are taken in:
 *
 * - A term that underflows is off by at most 2^(2-B), so M of them cannot show in a sum that is
 *   2^D times larger than that together.
 * - The general power may take a difference of 2^(B+1-D) or more for that value, and infinity and
 *   NaN too, so a sum that could hold such a term is not trusted.
 * - The general power may flush subnormal terms to zero, and so vanish sooner than a product.
 * - Dot products square the distances from a centre, of which the larger is half a difference.
 * - The root must be a normal number.
 * - For a tiny p the root would multiply the sum's error beyond use, so no sum is trusted. */
static void bound_trusted_sums(asc_pdist_formula *f, int64_t columns, bool in_double)
{
    const double bias = (in_double ? DBL_MAX_EXP : FLT_MAX_EXP) - 1;
    const double digits = in_double ? DBL_MANT_DIG : FLT_MANT_DIG;
    const double tiny_p = 1.0 / 64;

    f->least_sum = fmax((double)columns * exp2(2 - bias + digits), exp2((3 - bias) * f->p));
    f->most_sum = f->p < tiny_p ? 0 : exp2(fmin(bias - 1, (bias - digits) * f->p));
    const double vanishing = f->term == ASC_TERM_POWER ? 3 - bias : 3 - bias - digits;
    f->coarse = exp2(vanishing / f->p + digits + (f->term == ASC_TERM_SQUARE));
}

static asc_status validate(const char *name, const asc_distance *distance)
{
    if ((size_t)distance->metric >= ASC_COUNT_OF(metrics))
        return asc_fail(ASC_ERR_ARGUMENT, "%s: %d is no metric", name, distance->metric);
    if (distance->method != ASC_METHOD_AUTO && distance->method != ASC_METHOD_DIRECT)
        return asc_fail(ASC_ERR_ARGUMENT, "%s: %d is no method", name, distance->method);
    if (distance->metric == ASC_METRIC_MINKOWSKI && !(distance->p >= 0))
        return asc_fail(ASC_ERR_ARGUMENT, "%s: p is %g but must be 0 or more", name, distance->p);
    return ASC_OK;
}

asc_status asc_pdist_formula_make(const char *name, const asc_distance *distance,
                                  const asc_tensor *x, asc_pdist_formula *formula)
{
    const double indistinguishable_from_infinite = 1e30;
    const int64_t columns = x->shape[1];
    double p;
    asc_norm norm;
    ASC_TRY(validate(name, distance));
    const bool is_norm = asc_distance_is_norm(distance, &p);
    ASC_TRY(asc_norm_from_p(p, &norm));

    asc_pdist_formula f = {metrics[distance->metric].scaling, term_for(norm, p), .unit = 1};
    f.p = f.term == ASC_TERM_SQUARE ? 2 : fmin(p, indistinguishable_from_infinite);
    if (distance->metric == ASC_METRIC_HAMMING || f.scaling != ASC_ROWS_AS_GIVEN) {
        f.finish = ASC_FINISH_QUOTIENT;
        f.divisor = f.scaling != ASC_ROWS_AS_GIVEN && columns > 0 ? 2 : (double)columns;
    } else if (f.term >= ASC_TERM_SQUARE) {
        f.finish = !is_norm                    ? ASC_FINISH_SQUARES
                   : f.term == ASC_TERM_SQUARE ? ASC_FINISH_SQUARE_ROOT
                                               : ASC_FINISH_GENERAL_ROOT;
    }
    if (f.term >= ASC_TERM_SQUARE)
        bound_trusted_sums(&f, columns, x->dtype == ASC_FLOAT64);
    *formula = f;
    return ASC_OK;
}
