/* Making masks. To combine, pack or interleave them, use the calls on registers of bytes. */
#ifndef ASCCPU_REG_MASKS_H
#define ASCCPU_REG_MASKS_H

#include <asccpu/reg/chunk.h>

/* The first `count` lanes, or all if there are fewer. */
ASC_REG_INLINE void asc_mask_first(unsigned width, asc_reg_mask *mask, uint32_t count)
{
    const asc_chunk one = asc_chunk_splat(width, 1);
    if (__builtin_expect(count >= ASC_REG_BYTES / width, 1)) {
        ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
        mask->chunks[i] = one;
        return;
    }
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    mask->chunks[i] = one & asc_chunk_less(width, width > 1, asc_chunk_lane_numbers(width, i),
                                           asc_chunk_splat(width, count));
}

/* UpdateMask: the same, and takes those lanes off `remaining`. */
ASC_REG_INLINE void asc_mask_take(unsigned width, asc_reg_mask *mask, uint32_t *remaining)
{
    const uint32_t lanes = ASC_REG_BYTES / width, count = *remaining;
    asc_mask_first(width, mask, count);
    *remaining = count < lanes ? 0 : count - lanes;
}

/* Lanes 0, step, 2 * step and so on. */
ASC_REG_INLINE void asc_mask_every(unsigned width, asc_reg_mask *mask, unsigned step)
{
    for (size_t lane = 0; lane < ASC_REG_BYTES / width; lane++)
        asc_reg_set(mask, width, lane, lane % step == 0);
}

/* From packed bits, the lowest first: each fills `repeats` (1, 2 or 4) of the mask's 256. */
ASC_API void asc_mask_from_bits(asc_reg_mask *mask, const void *bits, unsigned repeats);

/* To packed bits: one of each `step` (1, 2 or 4), so 32 / step bytes. */
ASC_API void asc_mask_to_bits(void *bits, const asc_reg_mask *mask, unsigned step);

/* MoveMask: the mask that asc_set_vector_mask set, for lanes of 2 or 4 bytes. */
ASC_API void asc_mask_from_vector_mask(unsigned width, asc_reg_mask *mask);

#endif
