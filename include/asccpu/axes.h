/* Inside a kernel: the high-level calls that work along an axis of a matrix. */
#ifndef ASCCPU_AXES_H
#define ASCCPU_AXES_H

#include <asccpu/temporary.h>

typedef struct asc_axis_params {
    uint32_t rows, columns;
    uint32_t pitch;         /* 0: whole data blocks, but on the 950 the columns themselves */
    uint32_t axis;          /* 1 (AR) works along each row, 0 (RA) down each column */
    uint32_t sums_in_float; /* MEAN of float16: 1 keeps the steps in float32 */
    uint32_t is_unpadded;   /* 1: srcInnerPad is false, which only the 950 takes */
    uint64_t reserved[4];
} asc_axis_params;

/* REDUCE_SUM to REDUCE_ALL; and SUM and MEAN, which have only axis 1 and add as a binary tree whose
 * every step rounds to the dtype. The results are packed. */
ASC_API void asc_axis_reduce_at(asc_site site, asc_library_call call, asc_local dst, asc_local src,
                                const asc_axis_params *params, const asc_temporary *temporary);
#define asc_axis_reduce(...) asc_axis_reduce_at(ASC_HERE, __VA_ARGS__)

/* ReduceXorSum: the sum of src0 ^ src1, saturated to int16. */
ASC_API void asc_xor_sum_at(asc_site site, asc_local dst, asc_local src0, asc_local src1,
                            uint32_t count, const asc_temporary *temporary);
#define asc_xor_sum(...) asc_xor_sum_at(ASC_HERE, __VA_ARGS__)

/* CumSum. Unless it is zero, `last_row` gets a copy of dst's. */
ASC_API void asc_cumsum_at(asc_site site, asc_local dst, asc_local last_row, asc_local src,
                           const asc_axis_params *params, const asc_temporary *temporary);
#define asc_cumsum(...) asc_cumsum_at(ASC_HERE, __VA_ARGS__)

typedef struct asc_top_k_params {
    asc_local values, src;
    asc_local indices;     /* optional; of 32 or 64 bits */
    asc_local src_indices; /* optional: one row for all, or with `packed` one for each */
    asc_local finished;    /* optional: a bool for each row, which makes its indices `columns` */
    uint32_t rows, columns, pitch, k;
    uint32_t ascending;
    uint32_t packed; /* 1: the results' rows are not padded to data blocks */
    uint64_t reserved[4];
} asc_top_k_params;

/* The first k of each row in a stable order. For TOP_K a NaN comes first either way; for SORT, the
 * 950's Sort of plain values, it is the largest. */
ASC_API void asc_top_k_at(asc_site site, asc_library_call call, const asc_top_k_params *params,
                          const asc_temporary *temporary);
#define asc_top_k(...) asc_top_k_at(ASC_HERE, __VA_ARGS__)

/* Sort in full: asc_sort, with the temporary buffer that the chip merges in. */
ASC_API void asc_full_sort_at(asc_site site, asc_local dst, asc_local scores, asc_local indices,
                              uint32_t repeats, const asc_temporary *temporary);
#define asc_full_sort(...) asc_full_sort_at(ASC_HERE, __VA_ARGS__)

#endif
