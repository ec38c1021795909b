/* Moving lanes about. A width is that of a lane in bytes. */
#ifndef ASCCPU_REG_SHUFFLE_H
#define ASCCPU_REG_SHUFFLE_H

#include <asccpu/reg/chunk.h>

typedef uint8_t asc_half_chunk_u8 __attribute__((vector_size(ASC_CHUNK_BYTES / 2)));
typedef uint16_t asc_half_chunk_u16 __attribute__((vector_size(ASC_CHUNK_BYTES / 2)));
typedef uint32_t asc_half_chunk_u32 __attribute__((vector_size(ASC_CHUNK_BYTES / 2)));

/* Zero-extends half a chunk of lanes of 1, 2 or 4 bytes. */
ASC_REG_INLINE asc_chunk asc_chunk_widen(unsigned width, const void *from)
{
    asc_half_chunk_u32 half;
    __builtin_memcpy(&half, from, sizeof half);
    return width == 1 ? (asc_chunk) __builtin_convertvector((asc_half_chunk_u8)half, asc_chunk_u16)
           : width == 2 ? __builtin_convertvector((asc_half_chunk_u16)half, asc_chunk_u32)
                        : (asc_chunk) __builtin_convertvector(half, asc_chunk_u64);
}

/* The way back: `width` is again the narrow one. */
ASC_REG_INLINE void asc_chunk_narrow(unsigned width, void *to, asc_chunk wide)
{
    const asc_half_chunk_u32 half =
        width == 1
            ? (asc_half_chunk_u32) __builtin_convertvector((asc_chunk_u16)wide, asc_half_chunk_u8)
        : width == 2 ? (asc_half_chunk_u32) __builtin_convertvector(wide, asc_half_chunk_u16)
                     : __builtin_convertvector((asc_chunk_u64)wide, asc_half_chunk_u32);
    __builtin_memcpy(to, &half, sizeof half);
}

/* Fills `bytes` of dst with lanes twice as wide as those at `from`, which is apart from it. */
ASC_REG_INLINE void asc_reg_widen(unsigned width, asc_reg *dst, const void *from, unsigned bytes)
{
    ASC_EACH_CHUNK(i, bytes / ASC_CHUNK_BYTES)
    dst->chunks[i] = asc_chunk_widen(width, (const char *)from + i * ASC_CHUNK_BYTES / 2);
}

/* Half a register: the even lanes of `src`, or its odd ones. */
ASC_REG_INLINE void asc_reg_every_other(unsigned width, void *to, const asc_reg *src, bool odd)
{
    if (width == 8) {
        for (size_t lane = 0; lane < ASC_REG_BYTES / 16; lane++)
            __builtin_memcpy((char *)to + 8 * lane, (const char *)src + 8 * (2 * lane + odd), 8);
        return;
    }
    const asc_chunk shift = asc_chunk_splat(2 * width, odd ? 8 * width : 0);
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    asc_chunk_narrow(width, (char *)to + i * ASC_CHUNK_BYTES / 2,
                     asc_chunk_shift_right(2 * width, false, src->chunks[i], shift));
}

/* A lane from `even` and one from `odd` in turn: half a register of each, apart from dst. */
ASC_REG_INLINE void asc_reg_zip(unsigned width, asc_reg *dst, const void *even, const void *odd)
{
    if (width == 8) {
        for (size_t lane = 0; lane < ASC_REG_BYTES / 8; lane++)
            __builtin_memcpy((char *)dst + 8 * lane,
                             (const char *)(lane % 2 ? odd : even) + lane / 2 * 8, 8);
        return;
    }
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    {
        const unsigned at = i * ASC_CHUNK_BYTES / 2;
        dst->chunks[i] =
            asc_chunk_widen(width, (const char *)even + at) |
            asc_chunk_shift_left(2 * width, asc_chunk_widen(width, (const char *)odd + at),
                                 asc_chunk_splat(2 * width, (uint64_t)8 * width));
    }
}

ASC_REG_INLINE void asc_reg_interleave(unsigned width, asc_reg *first, asc_reg *second,
                                       const asc_reg *even, const asc_reg *odd)
{
    const asc_reg a = *even, b = *odd;
    asc_reg_zip(width, first, &a, &b);
    asc_reg_zip(width, second, &a.chunks[ASC_REG_CHUNKS / 2], &b.chunks[ASC_REG_CHUNKS / 2]);
}

ASC_REG_INLINE void asc_reg_deinterleave(unsigned width, asc_reg *even, asc_reg *odd,
                                         const asc_reg *first, const asc_reg *second)
{
    const asc_reg a = *first, b = *second;
    asc_reg_every_other(width, even, &a, false);
    asc_reg_every_other(width, &even->chunks[ASC_REG_CHUNKS / 2], &b, false);
    asc_reg_every_other(width, odd, &a, true);
    asc_reg_every_other(width, &odd->chunks[ASC_REG_CHUNKS / 2], &b, true);
}

/* The low halves of the lanes, each `width` wide, to one half of dst. The other is cleared. */
ASC_REG_INLINE void asc_reg_pack(unsigned width, asc_reg *dst, const asc_reg *src, bool upper)
{
    asc_reg packed = {{{0}}};
    asc_reg_every_other(width, &packed.chunks[upper ? ASC_REG_CHUNKS / 2 : 0], src, false);
    *dst = packed;
}

/* One half of src, in lanes twice as wide. */
ASC_REG_INLINE void asc_reg_unpack(unsigned width, bool is_signed, asc_reg *dst, const asc_reg *src,
                                   bool upper)
{
    const asc_reg narrow = *src;
    const asc_chunk sign = asc_chunk_splat(2 * width, (uint64_t)is_signed << (8 * width - 1));
    asc_reg_widen(width, dst, &narrow.chunks[upper ? ASC_REG_CHUNKS / 2 : 0], ASC_REG_BYTES);
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    dst->chunks[i] = asc_chunk_sub(2 * width, dst->chunks[i] ^ sign, sign);
}

/* Gather from a register. Indices wrap around. */
ASC_REG_INLINE void asc_reg_permute(unsigned width, asc_reg *dst, const asc_reg *src,
                                    const asc_reg *indices)
{
    const asc_reg from = *src;
    const size_t lanes = ASC_REG_BYTES / width;
    for (size_t lane = 0; lane < lanes; lane++)
        asc_reg_set(dst, width, lane,
                    asc_reg_get(&from, width, asc_reg_get(indices, width, lane) % lanes));
}

/* Squeeze: the active lanes, then zeros. With `to_store`, asc_reg_store_squeezed stores as many. */
ASC_REG_INLINE void asc_reg_squeeze(unsigned width, asc_reg *dst, const asc_reg *src,
                                    const asc_reg_mask *mask, bool to_store)
{
    asc_reg kept = {{{0}}};
    uint32_t count = 0;
    for (size_t lane = 0; lane < ASC_REG_BYTES / width; lane++) {
        const bool active = asc_mask_has(mask, width, lane);
        asc_reg_set(&kept, width, count, active ? asc_reg_get(src, width, lane) : 0);
        count += active;
    }
    *dst = kept;
    if (to_store)
        asc_reg_unit_of_block()->last_squeezed = count * width;
}

/* Unsqueeze: in each lane, how many before it are active. */
ASC_REG_INLINE void asc_reg_count_active(unsigned width, asc_reg *dst, const asc_reg_mask *mask)
{
    uint64_t count = 0;
    for (size_t lane = 0; lane < ASC_REG_BYTES / width; lane++) {
        asc_reg_set(dst, width, lane, count);
        count += asc_mask_has(mask, width, lane);
    }
}

#endif
