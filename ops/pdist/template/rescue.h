/* The slow and sure way, for a pair whose sum of powers overflowed or vanished. */
#ifndef ASC_PDIST_RESCUE_H
#define ASC_PDIST_RESCUE_H

#include "ops/pdist/template/terms.h"
#include "ops/pdist/template/tiles.h"

#include <math.h>

enum { RESCUE_COLUMNS = 32 * LANES, RESCUE_STRETCH = 1024 * RESCUE_COLUMNS };

typedef struct {
    real left[RESCUE_COLUMNS], right[RESCUE_COLUMNS];
} rescue_buffers;

/* Up to RESCUE_COLUMNS of a pair's rows. */
typedef struct {
    const real *left, *right;
    int64_t count;
} pair_part;

ALWAYS_INLINE pair_part view_pair(const asc_pdist_job *job, int64_t left, int64_t right,
                                  int64_t column, rescue_buffers *buffers)
{
    const int64_t count = asc_min_i64(RESCUE_COLUMNS, job->columns - column);
    return (pair_part){view_given(job->left.x, left, column, count, buffers->left),
                       view_given(job->right.x, right, column, count, buffers->right), count};
}

ALWAYS_INLINE vreal difference_at(pair_part part, int64_t at)
{
    return vreal_abs(vreal_load(part.left + at) - vreal_load(part.right + at));
}

static real largest_difference(const asc_pdist_job *job, int64_t left, int64_t right)
{
    rescue_buffers buffers;
    vreal largest = {0};
    for (int64_t column = 0; column < job->columns; column += RESCUE_COLUMNS) {
        const pair_part part = view_pair(job, left, right, column, &buffers);
        for (int64_t at = 0; at < part.count; at += LANES)
            largest = vreal_max_magnitude(largest, difference_at(part, at));
    }
    return vreal_largest_magnitude(largest);
}

ALWAYS_INLINE vlog2 log2_of_any(vreal magnitude)
{
    const vbits subnormal = magnitude < REAL_MIN;
    vlog2 log = vreal_log2(vreal_select(subnormal, magnitude * SUBNORMAL_SCALE, magnitude), 0);
    log.whole -= vreal_keep(subnormal, vreal_splat(DIGITS));
    return log;
}

/* The sum of (d / largest)^p. The ratio is taken between logarithms, where it cannot underflow. */
static real sum_relative_powers(pair_part part, real largest_value, real p)
{
    const vlog2 largest = log2_of_any(vreal_splat(largest_value));
    vreal total = {0};
    for (int64_t at = 0; at < part.count; at += LANES) {
        const vreal difference = difference_at(part, at);
        const vlog2 log = log2_of_any(difference);
        const vreal ratio = (log.whole - largest.whole) +
                            (log.factor * log.series - largest.factor * largest.series);
        const vreal exponent = vreal_min(vreal_max(ratio * p, vreal_splat(LEAST_EXP2)), (vreal){0});
        total += vreal_keep(difference != 0, vreal_exp2(exponent));
    }
    return vreal_sum(total);
}

ALWAYS_INLINE real sum_scaled_squares(pair_part part, real scale)
{
    vreal total = {0};
    for (int64_t at = 0; at < part.count; at += LANES) {
        const vreal difference = difference_at(part, at) * scale;
        total = vreal_fma(difference, difference, total);
    }
    return vreal_sum(total);
}

/* For squares `scale` multiplies the differences. For other powers it is the largest of them. */
ALWAYS_INLINE double sum_again(const asc_pdist_job *job, int64_t left, int64_t right, bool squares,
                               real scale)
{
    rescue_buffers buffers;
    double sum = 0;
    for (int64_t column = 0; column < job->columns;) {
        const int64_t end = asc_min_i64(column + RESCUE_STRETCH, job->columns);
        double stretch = 0;
        for (; column < end; column += RESCUE_COLUMNS) {
            const pair_part part = view_pair(job, left, right, column, &buffers);
            stretch += squares ? sum_scaled_squares(part, scale)
                               : sum_relative_powers(part, scale, (real)job->formula.p);
        }
        sum += stretch;
    }
    return sum;
}

/* Tries ever finer scales, until the sum is large enough to trust. */
static real rescue_squares(const asc_pdist_job *job, int64_t left, int64_t right, bool is_tiny)
{
    double unit = is_tiny ? 1 / SQUARES_RANGE : SQUARES_RANGE, scale = 1 / unit, sum;
    while ((sum = sum_again(job, left, right, true, (real)scale)) <= job->formula.least_sum &&
           unit >= 1) {
        unit *= 1 / SQUARES_RANGE;
        scale *= SQUARES_RANGE;
    }
    if (isnan(sum))
        return NAN;
    return (real)(job->formula.finish == ASC_FINISH_SQUARES ? sum * unit * unit : sqrt(sum) * unit);
}

/* `first_sum` is what could not be trusted. */
static real rescue_pair(const asc_pdist_job *job, int64_t left, int64_t right, real first_sum)
{
    const asc_pdist_formula *formula = &job->formula;
    if (formula->term == ASC_TERM_SQUARE)
        return rescue_squares(job, left, right, first_sum < 1 && formula->unit == 1);
    const real largest = largest_difference(job, left, right);
    if (largest == 0 || !isfinite(largest))
        return isnan(largest) ? NAN : largest;
    /* In two halves, since for a small p the root alone can overflow where the distance does not.
     */
    const double half_root = pow(sum_again(job, left, right, false, largest), 0.5 / formula->p);
    return (real)(largest * half_root * half_root);
}

/* Whether a sum of zero among these rows and columns could only mean equal values. */
static bool rows_are_coarse(const asc_pdist_job *job, const asc_tensor *x, asc_row_span rows,
                            int64_t first_column, int64_t end_column)
{
    const real coarse = (real)job->formula.coarse;
    real buffer[RESCUE_COLUMNS];
    vbits too_fine = {0};
    for (int64_t row = rows.first; coarse > 0 && row < rows.end; row++) {
        for (int64_t column = first_column; column < end_column; column += RESCUE_COLUMNS) {
            const int64_t count = asc_min_i64(RESCUE_COLUMNS, end_column - column);
            const real *values = view_given(x, row, column, count, buffer);
            for (int64_t at = 0; at < count; at += LANES) {
                const vreal magnitude = vreal_abs(vreal_load(values + at));
                too_fine |= (magnitude < coarse) & (magnitude > 0);
            }
        }
    }
    return !vbits_any(too_fine);
}

#endif
