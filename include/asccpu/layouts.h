/* Inside a kernel: the high-level calls that only move elements. */
#ifndef ASCCPU_LAYOUTS_H
#define ASCCPU_LAYOUTS_H

#include <asccpu/scalar.h>
#include <asccpu/temporary.h>

/* Broadcast: asc_broadcast under the chip's rules, for a rank of up to 9. */
ASC_API void asc_repeat_axes_at(asc_site site, asc_local dst, asc_local src, uint32_t rank,
                                const uint32_t *dst_shape, const uint32_t *src_shape,
                                const asc_temporary *temporary);
#define asc_repeat_axes(...) asc_repeat_axes_at(ASC_HERE, __VA_ARGS__)

/* Each row of dst is `left` fillers, `columns` elements of src, and `right` fillers. */
typedef struct asc_pad_rows_params {
    uint32_t rows, columns, dst_pitch, src_pitch;
    uint32_t left, right;
    asc_scalar filler;
    uint64_t reserved[4];
} asc_pad_rows_params;

/* PAD or UNPAD. */
ASC_API void asc_pad_rows_at(asc_site site, asc_library_call call, asc_local dst, asc_local src,
                             const asc_pad_rows_params *params, const asc_temporary *temporary);
#define asc_pad_rows(...) asc_pad_rows_at(ASC_HERE, __VA_ARGS__)

/* The first 16 values are those of Ascend C's TransposeType. NZ is strips of 16 columns, each of
 * all the rows, of the last two axes. */
typedef enum asc_relayout {
    /* The shape is B, N, S, D, with S and D multiples of 16. */
    ASC_NZ_BNSD_TO_ND_BSND = 1,
    ASC_NZ_BNSD_TO_NZ_BSND = 2,
    ASC_NZ_BSH_TO_NZ_BNSD = 3, /* H is N * D */
    ASC_NZ_BSH_TO_ND_BNSD = 4,
    ASC_NZ_BNSD_TO_ND_BSH = 5,
    ASC_NZ_BNSD_TO_NZ_BSH = 6,
    /* The shape has three axes, and the digits give dst's order of them. */
    ASC_AXES_021_BY_16 = 7, /* the last two are multiples of 16 */
    ASC_NCHW_TO_NHWC = 11,  /* both are 021, with H * W as one axis */
    ASC_NHWC_TO_NCHW = 12,
    ASC_AXES_021 = 13,
    ASC_AXES_102 = 14,
    ASC_AXES_210 = 15,
    ASC_ND_TO_NZ = 16, /* three axes too; a strip is one data block wide */
    /* TransData. The shape is N, C, D, H * W; NCDHW pads the last to whole data blocks. */
    ASC_NCDHW_TO_NDC1HWC0 = 32,
    ASC_NDC1HWC0_TO_NCDHW = 33,
    ASC_NCDHW_TO_FRACTAL_Z_3D = 34,
    ASC_FRACTAL_Z_3D_TO_NCDHW = 35
} asc_relayout;

ASC_API void asc_change_layout_at(asc_site site, asc_relayout change, asc_local dst, asc_local src,
                                  const uint32_t *shape, const asc_temporary *temporary);
#define asc_change_layout(...) asc_change_layout_at(ASC_HERE, __VA_ARGS__)

#endif
