/* Inside a kernel: the softmax family, along the rows of a matrix. With e = exp(src - max):
 *
 *     SOFTMAX             dst = e / sum; `sum` and `max` are optional outputs
 *     LOG_SOFTMAX         the same, but dst = log10(e / sum)
 *     SIMPLE_SOFTMAX      dst = exp(src - in_max) / in_sum
 *     SOFTMAX_FLASH_V2    dst = e. To update, max includes in_max, scale = exp(in_max - max), and
 *                         sum includes scale * in_sum.
 *     SOFTMAX_FLASH       the same, but dst and scale * in_sum are divided by sum
 *     SOFTMAX_FLASH_V3    FLASH_V2 of src shifted by its means (PASA)
 *     SOFTMAX_GRAD        dst = (grad - sum of grad * src) * src
 *     SOFTMAX_GRAD_FRONT  dst = that sum, laid out as a statistic */
#ifndef ASCCPU_SOFTMAX_H
#define ASCCPU_SOFTMAX_H

#include <asccpu/scalar.h>
#include <asccpu/temporary.h>

/* Tensors that a call does not use are left zero. A statistic fills a data block for each row. */
typedef struct asc_softmax_params {
    asc_local dst, src, grad;
    asc_local sum, max, scale, mean;
    asc_local row_max; /* optional in an update: the max of src alone */
    asc_local in_sum, in_max, in_mean;
    uint32_t rows, columns;
    uint32_t pitch; /* the columns with their padding, which is written but counts for nothing */
    uint32_t nz;    /* 1: strips of 16 columns, each of all the rows */
    uint32_t packed_statistics; /* 1: one element for each row */
    uint32_t update;
    uint32_t step; /* FLASH_V3: which call of the row this is, from 1 */
    float alpha;   /* FLASH_V3 */
    uint64_t reserved[4];
} asc_softmax_params;

ASC_API void asc_softmax_at(asc_site site, asc_library_call call, const asc_softmax_params *params,
                            const asc_temporary *temporary);
#define asc_softmax(...) asc_softmax_at(ASC_HERE, __VA_ARGS__)

/* AdjustSoftMaxRes: fills each row of dst whose in_max has the bits `max_bits` with `value`, and
 * tells whether there was one. */
ASC_API bool asc_softmax_adjust_at(asc_site site, const asc_softmax_params *params,
                                   uint32_t max_bits, asc_scalar value);
#define asc_softmax_adjust(params, max_bits, value)                                                \
    asc_softmax_adjust_at(ASC_HERE, params, max_bits, ASC_SCALAR(value))

#endif
