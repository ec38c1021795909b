/* The point that rows are measured from when they go by dot products: for each column, the median
 * of a fixed sample of rows. Being values of the data, it keeps whole numbers whole, ignores a few
 * wild rows, and is the same in every tile and range. */
#ifndef ASC_PDIST_CENTRE_H
#define ASC_PDIST_CENTRE_H

#include "ops/pdist/template/rescue.h"
#include "ops/pdist/template/scales.h"

enum { SAMPLE_ROWS = 9 };

/* Spread over the input, at uneven steps so that no period of the data is matched. */
static inline int64_t sample_row(const asc_tensor *x, int index)
{
    const int64_t stretch = x->shape[0] / SAMPLE_ROWS;
    return index * stretch + index * index % stretch;
}

/* If most of the sample is so large that squares might overflow, all rows are scaled down. */
static double choose_unit(const asc_tensor *sampled)
{
    enum { COLUMNS_LOOKED_AT = 256 };
    const real huge = (real)(REAL_BITS == 32 ? 0x1p56 : 0x1p500);
    const int64_t columns = asc_min_i64(sampled->shape[1], COLUMNS_LOOKED_AT);
    int huge_rows = 0;
    for (int i = 0; i < SAMPLE_ROWS; i++) {
        const real largest = largest_in_row(sampled, sample_row(sampled, i), columns);
        huge_rows += isfinite(largest) && largest > huge;
    }
    return 2 * huge_rows > SAMPLE_ROWS ? SQUARES_RANGE : 1;
}

/* `samples` is [SAMPLE_ROWS][count], in whole vectors. What is not finite counts as 0. */
static void take_medians(const real *const *samples, int64_t count, real *medians)
{
    for (int64_t at = 0; at < count; at += LANES) {
        vreal sorted[SAMPLE_ROWS];
        UNROLLED
        for (int i = 0; i < SAMPLE_ROWS; i++) {
            vreal value = vreal_load(samples[i] + at);
            value = vreal_keep(vreal_abs(value) <= REAL_MAX, value);
            UNROLLED
            for (int j = 0; j < i; j++) {
                const vreal lesser = vreal_min(sorted[j], value);
                value = vreal_max(sorted[j], value);
                sorted[j] = lesser;
            }
            sorted[i] = value;
        }
        vreal_store(medians + at, sorted[SAMPLE_ROWS / 2]);
    }
}

/* Writes `from`, scaled if there is a scale, less `centre`, all in whole vectors. Returns the sum
 * of its squares. */
ALWAYS_INLINE real centre_strip(const real *from, const row_scale *scale, const real *centre,
                                int64_t count, real *to)
{
    vreal sums[CHAINS] = {{0}};
    for (int64_t at = 0; at < count; at += CHAINS * LANES) {
        UNROLLED
        for (int i = 0; i < CHAINS; i++) {
            if (at + i * LANES >= count)
                break;
            vreal value = vreal_load(from + at + i * LANES);
            if (scale)
                value = scale_first(value, *scale, count - at - i * LANES);
            value -= vreal_load(centre + at + i * LANES);
            vreal_store(to + at + i * LANES, value);
            sums[i] = vreal_fma(value, value, sums[i]);
        }
    }
    return sum_chains(sums);
}

#endif
