/* Integer arithmetic on one chunk, for lanes of 1, 2, 4 or 8 bytes. A condition is a lane of all
 * ones or all zeros. */
#ifndef ASCCPU_REG_CHUNK_H
#define ASCCPU_REG_CHUNK_H

#include <asccpu/reg/types.h>

#define ASC_CHUNK_AS(type, a, sign, b) (asc_chunk)((asc_chunk_##type)(a)sign(asc_chunk_##type)(b))
#define ASC_CHUNK_BY_WIDTH(width, kind, a, sign, b)                                                \
    ((width) == 1   ? ASC_CHUNK_AS(kind##8, a, sign, b)                                            \
     : (width) == 2 ? ASC_CHUNK_AS(kind##16, a, sign, b)                                           \
     : (width) == 4 ? ASC_CHUNK_AS(kind##32, a, sign, b)                                           \
                    : ASC_CHUNK_AS(kind##64, a, sign, b))

ASC_REG_INLINE asc_chunk asc_chunk_splat(unsigned width, uint64_t bits)
{
    const asc_chunk zero = {0};
    return width == 1   ? (asc_chunk)((asc_chunk_u8)zero + (uint8_t)bits)
           : width == 2 ? (asc_chunk)((asc_chunk_u16)zero + (uint16_t)bits)
           : width == 4 ? zero + (uint32_t)bits
                        : (asc_chunk)((asc_chunk_u64)zero + bits);
}

ASC_REG_INLINE asc_chunk asc_chunk_load(const void *from)
{
    asc_chunk chunk;
    __builtin_memcpy(&chunk, from, sizeof chunk);
    return chunk;
}

ASC_REG_INLINE asc_chunk asc_chunk_select(asc_chunk condition, asc_chunk yes, asc_chunk no)
{
    return (condition & yes) | (~condition & no);
}

ASC_REG_INLINE asc_chunk asc_chunk_add(unsigned width, asc_chunk a, asc_chunk b)
{
    return ASC_CHUNK_BY_WIDTH(width, u, a, +, b);
}

ASC_REG_INLINE asc_chunk asc_chunk_sub(unsigned width, asc_chunk a, asc_chunk b)
{
    return ASC_CHUNK_BY_WIDTH(width, u, a, -, b);
}

ASC_REG_INLINE asc_chunk asc_chunk_mul(unsigned width, asc_chunk a, asc_chunk b)
{
    return ASC_CHUNK_BY_WIDTH(width, u, a, *, b);
}

ASC_REG_INLINE asc_chunk asc_chunk_equal(unsigned width, asc_chunk a, asc_chunk b)
{
    return ASC_CHUNK_BY_WIDTH(width, u, a, ==, b);
}

ASC_REG_INLINE asc_chunk asc_chunk_less(unsigned width, bool is_signed, asc_chunk a, asc_chunk b)
{
    return is_signed ? ASC_CHUNK_BY_WIDTH(width, i, a, <, b)
                     : ASC_CHUNK_BY_WIDTH(width, u, a, <, b);
}

/* These two take any count, as unsigned. */
ASC_REG_INLINE asc_chunk asc_chunk_shift_left(unsigned width, asc_chunk a, asc_chunk count)
{
    const asc_chunk most = asc_chunk_splat(width, 8 * width - 1);
    return ~asc_chunk_less(width, false, most, count) &
           ASC_CHUNK_BY_WIDTH(width, u, a, <<, count & most);
}

ASC_REG_INLINE asc_chunk asc_chunk_shift_right(unsigned width, bool is_signed, asc_chunk a,
                                               asc_chunk count)
{
    const asc_chunk most = asc_chunk_splat(width, 8 * width - 1);
    const asc_chunk beyond = asc_chunk_less(width, false, most, count);
    count = (count | beyond) & most;
    return is_signed ? ASC_CHUNK_BY_WIDTH(width, i, a, >>, count)
                     : ~beyond & ASC_CHUNK_BY_WIDTH(width, u, a, >>, count);
}

/* The condition that a chunk of a mask stands for. */
ASC_REG_INLINE asc_chunk asc_chunk_active(unsigned width, asc_chunk mask)
{
    return asc_chunk_sub(width, asc_chunk_splat(4, 0), mask & asc_chunk_splat(width, 1));
}

/* Makes `value` chunk `i` of a result. Here and everywhere, a NULL mask has every lane. */
ASC_REG_INLINE void asc_chunk_put(asc_reg *dst, unsigned i, asc_chunk value, unsigned width,
                                  const asc_reg_mask *mask, asc_inactive inactive)
{
    if (!mask)
        dst->chunks[i] = value;
    else if (inactive == ASC_ZEROING)
        dst->chunks[i] = value & asc_chunk_active(width, mask->chunks[i]);
    else
        dst->chunks[i] =
            asc_chunk_select(asc_chunk_active(width, mask->chunks[i]), value, dst->chunks[i]);
}

/* The lanes' numbers in their register. */
ASC_REG_INLINE asc_chunk asc_chunk_lane_numbers(unsigned width, unsigned i)
{
#define ASC_COUNT_4(n) (n), (n) + 1, (n) + 2, (n) + 3
#define ASC_COUNT_16(n)                                                                            \
    ASC_COUNT_4(n), ASC_COUNT_4((n) + 4), ASC_COUNT_4((n) + 8), ASC_COUNT_4((n) + 12)
    static const uint8_t bytes[] = {ASC_COUNT_16(0), ASC_COUNT_16(16), ASC_COUNT_16(32),
                                    ASC_COUNT_16(48)};
    static const uint16_t shorts[] = {ASC_COUNT_16(0), ASC_COUNT_16(16)};
    static const uint32_t words[] = {ASC_COUNT_16(0)};
    static const uint64_t longs[] = {ASC_COUNT_4(0), ASC_COUNT_4(4)};
#undef ASC_COUNT_16
#undef ASC_COUNT_4
    const asc_chunk first = width == 1   ? asc_chunk_load(bytes)
                            : width == 2 ? asc_chunk_load(shorts)
                            : width == 4 ? asc_chunk_load(words)
                                         : asc_chunk_load(longs);
    return asc_chunk_add(width, first, asc_chunk_splat(width, i * ASC_CHUNK_BYTES / width));
}

#undef ASC_CHUNK_BY_WIDTH
#undef ASC_CHUNK_AS

#endif
