/* What a metric comes to: how rows are scaled, a term for each column, and what becomes of the sum
 * (or maximum) of the terms.
 *
 * Cosine is half the squared distance between rows scaled to unit length, and correlation the same
 * for rows less their means. So neither is ever negative, and equal rows give exactly 0. */
#ifndef ASC_OPS_PDIST_FORMULA_H
#define ASC_OPS_PDIST_FORMULA_H

#include <asccpu/distance.h>

typedef enum { ASC_ROWS_AS_GIVEN, ASC_ROWS_UNIT, ASC_ROWS_CENTRED_UNIT } asc_pdist_scaling;

typedef enum {
    ASC_TERM_UNEQUAL,        /* p = 0, on finite values */
    ASC_TERM_UNEQUAL_OR_NAN, /* p = 0, on any */
    ASC_TERM_ABS,
    ASC_TERM_MAX,
    ASC_TERM_SQUARE,
    ASC_TERM_CUBE,
    ASC_TERM_WHOLE_POWER,
    ASC_TERM_POWER
} asc_pdist_term;

typedef enum {
    ASC_FINISH_SUM,
    ASC_FINISH_QUOTIENT, /* by `divisor`, and at most 2 */
    /* The rest have a range of trusted sums. */
    ASC_FINISH_SQUARES,
    ASC_FINISH_SQUARE_ROOT,
    ASC_FINISH_GENERAL_ROOT
} asc_pdist_finish;

typedef struct asc_pdist_formula {
    asc_pdist_scaling scaling;
    asc_pdist_term term;
    asc_pdist_finish finish;
    double p, divisor;
    /* A sum of powers strictly between these lost nothing to overflow or underflow. */
    double least_sum, most_sum;
    /* Values that are zero or at least this large differ by enough for the power not to vanish, so
     * among them a sum of zero means equal rows. */
    double coarse;
    /* A power of two that the rows are divided by, and the distances multiplied by. Mostly 1. */
    double unit;
} asc_pdist_formula;

/* `name` is the operator's, for errors. */
asc_status asc_pdist_formula_make(const char *name, const asc_distance *distance,
                                  const asc_tensor *x, asc_pdist_formula *formula);

/* Whether the metric is a p-norm, and if so its p. */
bool asc_distance_is_norm(const asc_distance *distance, double *p);

#endif
