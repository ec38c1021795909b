/* Distances by metric, as SciPy's pdist and cdist give them. docs/distances.md has their accuracy.
 *
 * The rules at the top of ops.h hold here too. Inputs are matrices of one floating dtype, which the
 * output shares. A range has the bits that it would have in the whole result. */
#ifndef ASCCPU_DISTANCE_H
#define ASCCPU_DISTANCE_H

#include <asccpu/ops.h>

typedef enum asc_metric {
    ASC_METRIC_DEFAULT = 0, /* Euclidean */
    ASC_METRIC_EUCLIDEAN = 1,
    ASC_METRIC_SQEUCLIDEAN = 2,
    ASC_METRIC_CITYBLOCK = 3,
    ASC_METRIC_CHEBYSHEV = 4,
    ASC_METRIC_MINKOWSKI = 5, /* the p-norm, as asc_pdist takes it: p = 0 counts unequal columns */
    ASC_METRIC_HAMMING = 6,   /* the fraction of unequal columns */
    ASC_METRIC_COSINE = 7,
    ASC_METRIC_CORRELATION = 8
} asc_metric;

/* SciPy's name, or NULL. An unknown name fails, and the message lists the known ones. */
ASC_API const char *asc_metric_name(asc_metric metric);
ASC_API asc_status asc_metric_from_name(const char *name, asc_metric *metric);

/* Both are as accurate. They differ in the last bits. */
typedef enum asc_method {
    ASC_METHOD_AUTO = 0,  /* the fastest way for the inputs' shapes */
    ASC_METHOD_DIRECT = 1 /* by differences: a pair's bits depend on its two rows alone */
} asc_method;

/* All zeros, or a NULL pointer to it, means Euclidean. */
typedef struct asc_distance {
    asc_metric metric;
    asc_method method;
    double p; /* read for ASC_METRIC_MINKOWSKI only */
    uint64_t reserved[4];
} asc_distance;

/* asc_pdist and asc_pdist_range for any metric. The staged form has only the p-norms. */
ASC_API asc_status asc_pdist_metric(const asc_tensor *x, const asc_distance *distance,
                                    const asc_tensor *out, asc_form form,
                                    const asc_launch_options *options);
ASC_API asc_status asc_pdist_metric_range(const asc_tensor *x, const asc_distance *distance,
                                          uint64_t first, const asc_tensor *out, asc_form form,
                                          const asc_launch_options *options);

/* The same distances as an [N, N] matrix, exactly symmetric and with zeros on its diagonal. */
ASC_API asc_status asc_pdist_square_infer(const asc_tensor *x, asc_tensor *out);
ASC_API asc_status asc_pdist_square(const asc_tensor *x, const asc_distance *distance,
                                    const asc_tensor *out, const asc_launch_options *options);

/* The part of that matrix that starts at (row, column) and has the shape of `out`. */
ASC_API asc_status asc_pdist_square_range(const asc_tensor *x, const asc_distance *distance,
                                          uint64_t row, uint64_t column, const asc_tensor *out,
                                          const asc_launch_options *options);

/* One step of filling the whole matrix `out`: `count` rows from `row`, from the diagonal on, and
 * their mirror image. Unlike ranges, steps compute no pair twice. */
ASC_API asc_status asc_pdist_square_step(const asc_tensor *x, const asc_distance *distance,
                                         uint64_t row, uint64_t count, const asc_tensor *out,
                                         const asc_launch_options *options);

/* From each row of `a`, which is [N, M], to each row of `b`, which is [K, M]. `out` is [N, K]. */
ASC_API asc_status asc_cdist_infer(const asc_tensor *a, const asc_tensor *b, asc_tensor *out);
ASC_API asc_status asc_cdist(const asc_tensor *a, const asc_tensor *b, const asc_distance *distance,
                             const asc_tensor *out, const asc_launch_options *options);

/* The part of that matrix that starts at (row, column) and has the shape of `out`. */
ASC_API asc_status asc_cdist_range(const asc_tensor *a, const asc_tensor *b,
                                   const asc_distance *distance, uint64_t row, uint64_t column,
                                   const asc_tensor *out, const asc_launch_options *options);

#endif
