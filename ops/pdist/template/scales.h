/* Measuring rows, to scale them to unit length. */
#ifndef ASC_PDIST_SCALES_H
#define ASC_PDIST_SCALES_H

#include "ops/pdist/template/rows.h"

#include <asccpu/block.h>

#include <math.h>

enum {
    CHAINS = 4,                              /* of additions, which hide each other's latency */
    MEASURED_COLUMNS = 32 * LANES,           /* summed as reals; those sums are added in double */
    MEASURED_STRETCH = 1 << 20,              /* and in two levels, for any length */
    TURNED_REALS = (96 << 10) / sizeof(real) /* of a column-major input, read at a time */
};

ALWAYS_INLINE real sum_chains(const vreal *sums)
{
    return vreal_sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

ALWAYS_INLINE real sum_part(const real *values, int64_t count, row_scale scale, bool squares)
{
    vreal sums[CHAINS] = {{0}};
    int64_t at = 0;
    for (; at + CHAINS * LANES <= count; at += CHAINS * LANES) {
        UNROLLED
        for (int i = 0; i < CHAINS; i++) {
            const vreal value = less_mean(vreal_load(values + at + i * LANES), scale);
            sums[i] = squares ? vreal_fma(value, value, sums[i]) : sums[i] + value;
        }
    }
    for (; at < count; at += LANES) {
        const vreal value = vreal_keep(vbits_first((real_bits)(count - at)),
                                       less_mean(vreal_load(values + at), scale));
        sums[0] = squares ? vreal_fma(value, value, sums[0]) : sums[0] + value;
    }
    return sum_chains(sums);
}

/* Of the row's values, or their squares, as scaled so far. */
ALWAYS_INLINE double sum_row(const asc_tensor *x, int64_t row, row_scale scale, bool squares)
{
    real buffer[MEASURED_COLUMNS];
    double total = 0;
    for (int64_t column = 0; column < x->shape[1];) {
        const int64_t end = asc_min_i64(column + MEASURED_STRETCH, x->shape[1]);
        double stretch = 0;
        for (; column < end; column += MEASURED_COLUMNS) {
            const int64_t count = asc_min_i64(MEASURED_COLUMNS, end - column);
            stretch += sum_part(view_given(x, row, column, count, buffer), count, scale, squares);
        }
        total += stretch;
    }
    return total;
}

/* NaN if the row has one. */
static real largest_in_row(const asc_tensor *x, int64_t row, int64_t columns)
{
    real buffer[MEASURED_COLUMNS];
    vreal largest = {0};
    for (int64_t column = 0; column < columns; column += MEASURED_COLUMNS) {
        const int64_t count = asc_min_i64(MEASURED_COLUMNS, columns - column);
        const real *values = view_given(x, row, column, count, buffer);
        for (int64_t at = 0; at < count; at += LANES)
            largest = vreal_max_magnitude(largest, vreal_abs(vreal_load(values + at)));
    }
    return vreal_largest_magnitude(largest);
}

/* Fills in the mean and returns the squared length. The mean is in two parts, since a row may lie
 * far from zero for its spread. Those of a constant row add up to it exactly. */
ALWAYS_INLINE double squared_length(const asc_pdist_job *job, const asc_tensor *x, int64_t row,
                                    row_scale *scale)
{
    if (job->formula.scaling == ASC_ROWS_CENTRED_UNIT) {
        scale->mean = (real)(sum_row(x, row, *scale, false) / (double)job->columns);
        scale->mean_rest = (real)(sum_row(x, row, *scale, false) / (double)job->columns);
    }
    return sum_row(x, row, *scale, true);
}

/* For a row whose squares overflow or vanish, or that has no length. */
static __attribute__((noinline)) row_scale measure_extreme_row(const asc_pdist_job *job,
                                                               const asc_tensor *x, int64_t row)
{
    const real largest = largest_in_row(x, row, job->columns);
    if (largest == 0 || !isfinite(largest))
        return (row_scale){.factor = NAN};
    const double exponent = fmax(fmin(logb(largest), EXPONENT_BIAS - 1), 1 - EXPONENT_BIAS);
    row_scale scale = {.power = (real)ldexp(1, -(int)exponent)};
    const double squares = squared_length(job, x, row, &scale);
    scale.factor = squares > 0 ? (real)(1 / sqrt(squares)) : NAN;
    return scale;
}

/* Roots are taken a batch at a time, since each has a long latency. */
static void measure_in_place(const asc_pdist_job *job, const asc_tensor *x, asc_row_span rows,
                             row_scale *scales)
{
    enum { BATCH = 16, AHEAD = 8 };
    for (int64_t first = rows.first; first < rows.end; first += BATCH, scales += BATCH) {
        const int64_t count = asc_min_i64(BATCH, rows.end - first);
        double squares[BATCH];
        for (int64_t i = 0; i < count; i++) {
            prefetch_row(x, first + i + AHEAD, 0, asc_min_i64(job->columns, MEASURED_COLUMNS));
            row_scale scale = {.power = 1};
            squares[i] = squared_length(job, x, first + i, &scale);
            scales[i] = scale;
        }
        for (int64_t i = 0; i < count; i++) {
            if (squares[i] > job->formula.least_sum && squares[i] < job->formula.most_sum)
                scales[i].factor = (real)(1 / sqrt(squares[i]));
            else
                scales[i] = measure_extreme_row(job, x, first + i);
        }
    }
}

/* `buffer` is NULL, or has room for TURNED_REALS. */
static void measure_rows(const asc_pdist_job *job, const asc_tensor *x, asc_row_span rows,
                         row_scale *scales, real *buffer)
{
    const int64_t pitch = in_whole_vectors(job->columns);
    if (!buffer || !is_column_major(x) || pitch * LANES > TURNED_REALS) {
        measure_in_place(job, x, rows, scales);
        return;
    }
    asc_tensor turned = asc_tensor_make(buffer, REAL_DTYPE, 2, (int64_t[]){LANES, job->columns});
    turned.strides[0] = pitch;
    for (int64_t first = rows.first; first < rows.end; first += LANES) {
        const asc_row_span some = {first, asc_min_i64(first + LANES, rows.end)};
        transpose_rows(x, some, 0, job->columns, buffer, pitch);
        measure_in_place(job, &turned, (asc_row_span){0, asc_row_count(some)},
                         scales + (first - rows.first));
    }
}

static void measure_kernel(void *args)
{
    asc_pdist_job *job = args;
    row_scale *table = job->left.scales;
    real *buffer = asc_ub_alloc(TURNED_REALS * sizeof(real));
    const int64_t lefts = asc_row_count(job->left.rows), step = asc_measured_in_task(job);
    const int64_t to_left = job->left.rows.first,
                  to_right = job->right.rows.end - job->measured_rows;
    asc_claim claim = {0};
    for (uint64_t task; asc_tasks_next(&job->tasks, &claim, &task);) {
        const int64_t first = (int64_t)task * step;
        const int64_t end = asc_min_i64(first + step, job->measured_rows);
        const int64_t middle = later_of(first, asc_min_i64(lefts, end));
        measure_rows(job, job->left.x, (asc_row_span){to_left + first, to_left + middle},
                     table + first, buffer);
        measure_rows(job, job->right.x, (asc_row_span){to_right + middle, to_right + end},
                     table + middle, buffer);
    }
}

/* For a formula that does not scale each row by its own length. */
static inline row_source unmeasured_source(const asc_pdist_job *job, const asc_tensor *x)
{
    static const row_scale shrink = {.power = (real)(1 / SQUARES_RANGE), .factor = 1};
    return (row_source){x, job->formula.unit == 1 ? NULL : &shrink};
}

/* Measures these rows of the side into `scales`, if they need that still. */
static row_source source_of(const asc_pdist_job *job, const asc_pdist_side *side, asc_row_span rows,
                            row_scale *scales, real *buffer)
{
    if (job->formula.scaling == ASC_ROWS_AS_GIVEN)
        return unmeasured_source(job, side->x);
    if (side->scales)
        return (row_source){side->x, side->scales, side->rows.first, 1};
    measure_rows(job, side->x, rows, scales, buffer);
    return (row_source){side->x, scales, rows.first, 1};
}

#endif
