/* Inside a kernel: to and from small integers.
 *
 *     QUANT       src * scale + offset, rounded and saturated
 *     DEQUANT     src * scale + offset
 *     ANTI_QUANT  (src + offset) * scale
 *
 * The 910B and the 310s round each step of QUANT, and of ANTI_QUANT to float16, to float16. */
#ifndef ASCCPU_QUANTIZE_H
#define ASCCPU_QUANTIZE_H

#include <asccpu/cast.h>
#include <asccpu/functions.h>

typedef struct asc_quantize_params {
    asc_local dst, src;
    /* Each is a scalar, or a matrix with an element for each group; `offset` may be left zero. A
     * scale of uint64 holds a float32 in its low half. */
    asc_source scale, offset;
    uint32_t rows, columns;
    uint32_t dst_pitch, src_pitch, scale_pitch; /* in elements; 0: packed */
    uint32_t group_rows, group_columns;         /* that share a scale; 0: all of them */
    asc_round_mode mode;                        /* of QUANT; 0: to nearest even */
    uint32_t src_is_int4;                       /* 1: each byte holds two, the low half first */
    uint32_t reserved_word;
    uint64_t reserved[4];
} asc_quantize_params;

ASC_API void asc_quantize_at(asc_site site, asc_library_call call,
                             const asc_quantize_params *params, const asc_temporary *temporary);
#define asc_quantize(...) asc_quantize_at(ASC_HERE, __VA_ARGS__)

#endif
