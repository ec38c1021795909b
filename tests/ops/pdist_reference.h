/* Distances by their definitions, in long double. */
#ifndef TESTS_OPS_PDIST_REFERENCE_H
#define TESTS_OPS_PDIST_REFERENCE_H

#include "tests/support/values.h"

/* Fails the test unless every distance in `out` is within `tolerance` of the truth, relatively. */
void expect_distances(const asc_tensor *x, double p, const asc_tensor *out, double tolerance);

/* Likewise for any metric, to the accuracy that is promised: of cdist, or with no `b` of pdist. */
void expect_metric(const asc_tensor *a, const asc_tensor *b, const asc_distance *metric,
                   const asc_tensor *out);
void expect_metric_of_each(const asc_tensor *a, const asc_tensor *b, const asc_distance *metric,
                           const asc_tensor *outs, int count);

void fill_uniform(const asc_tensor *x, double least, double most);

/* A fresh, marked output for `x`. */
asc_tensor distances_for(const asc_tensor *x);

#endif
