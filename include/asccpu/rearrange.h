/* Inside a kernel: vector calls that move elements without changing them. They take dtypes of 16
 * and 32 bits, and on 950 and host of 8 and 64, unless they say otherwise. */
#ifndef ASCCPU_REARRANGE_H
#define ASCCPU_REARRANGE_H

#include <asccpu/extent.h>
#include <asccpu/memory.h>

/* Gather: dst[i] is the element `base + offsets[i]` BYTES into src. The offsets are uint32, and
 * dense in the repeat form. One that is misaligned or leaves UB is a fault. */
ASC_API void asc_gather_at(asc_site site, asc_local dst, asc_local src, asc_local offsets,
                           uint64_t base, asc_extent extent);
#define asc_gather(dst, src, offsets, base, ...)                                                   \
    asc_gather_at(ASC_HERE, dst, src, offsets, base, ASC_EXTENT(__VA_ARGS__))

/* Scatter, which the 910B lacks: the reverse of asc_gather. */
ASC_API void asc_scatter_at(asc_site site, asc_local dst, asc_local src, asc_local offsets,
                            uint64_t base, asc_extent extent);
#define asc_scatter(dst, src, offsets, base, ...)                                                  \
    asc_scatter_at(ASC_HERE, dst, src, offsets, base, ASC_EXTENT(__VA_ARGS__))

/* Gatherb: each repeat takes 8 offsets, and for each the data block that many bytes into src. */
ASC_API void asc_gather_blocks_at(asc_site site, asc_local dst, asc_local src, asc_local offsets,
                                  uint64_t repeats, asc_strides dst_strides);
#define asc_gather_blocks(...) asc_gather_blocks_at(ASC_HERE, __VA_ARGS__)

/* BilinearInterpolation, of float16: each repeat of dst is the sum of `terms` repeats that are
 * gathered as by asc_gather_blocks, times a weight for each of those, or for each data block. */
ASC_API void asc_blend_blocks_at(asc_site site, asc_local dst, asc_local src, asc_local offsets,
                                 asc_local weights, uint32_t terms, bool weighs_blocks,
                                 const asc_repeat *repeat);
#define asc_blend_blocks(...) asc_blend_blocks_at(ASC_HERE, __VA_ARGS__)

typedef struct asc_gather_mask_params {
    /* 1, 2: even, odd elements; 3 to 6: the first to fourth of each four; 7: all; 0: as `bits` */
    uint32_t pattern;
    uint32_t bits_repeat; /* data blocks from one repeat's bits to the next's */
    uint64_t lanes;       /* elements in a repeat, any number; 0 for 256 bytes of them */
    uint64_t repeats;     /* below 2^16 */
    asc_strides src;
    uint64_t reserved[2];
} asc_gather_mask_params;

/* GatherMask: packs the chosen elements at dst, which may be src, and returns how many. */
ASC_API uint64_t asc_gather_mask_at(asc_site site, asc_local dst, asc_local src, asc_local bits,
                                    const asc_gather_mask_params *params);
#define asc_gather_mask(...) asc_gather_mask_at(ASC_HERE, __VA_ARGS__)

/* Brcb: each repeat takes the next 8 elements of src, and fills a data block of dst with each. */
ASC_API void asc_brcb_at(asc_site site, asc_local dst, asc_local src, uint64_t repeats,
                         asc_strides dst_strides);
#define asc_brcb(...) asc_brcb_at(ASC_HERE, __VA_ARGS__)

/* BroadCast: packed src to packed dst, repeating each axis of length 1. Any dtype; up to 8 axes. */
ASC_API void asc_broadcast_at(asc_site site, asc_local dst, asc_local src, uint32_t rank,
                              const int64_t *dst_shape, const int64_t *src_shape);
#define asc_broadcast(...) asc_broadcast_at(ASC_HERE, __VA_ARGS__)

/* Transpose: 16 by 16 elements of 16 bits. dst may be src. */
ASC_API void asc_transpose_at(asc_site site, asc_local dst, asc_local src);
#define asc_transpose(...) asc_transpose_at(ASC_HERE, __VA_ARGS__)

typedef struct asc_transpose_params {
    uint64_t repeats;
    /* Data blocks from repeat to repeat. As on the device, a lone repeat starts one stride in. */
    uint32_t dst_repeat, src_repeat;
    uint32_t dst_high_half, src_high_half; /* for 8 bits: 1 to use bytes 16 to 31 of the blocks */
    uint64_t reserved[2];
} asc_transpose_params;

/* TransDataTo5HD: 16 data blocks anywhere in UB are the rows of a matrix, and its columns go to 16
 * others. Of 32-bit elements there are 8 columns, which take two blocks each. Also 8 bits. */
ASC_API void asc_transpose_blocks_at(asc_site site, const asc_local dst[16],
                                     const asc_local src[16], const asc_transpose_params *params);
#define asc_transpose_blocks(...) asc_transpose_blocks_at(ASC_HERE, __VA_ARGS__)

#endif
