/* Floats of every format, one in each 32-bit lane of a chunk. */
#ifndef ASCCPU_REG_FLOATS_H
#define ASCCPU_REG_FLOATS_H

#include <asccpu/reg/chunk.h>

#define ASC_FLOAT_SIGN 0x80000000U
#define ASC_FLOAT_INFINITY 0x7f800000U

/* A format with a sign, an exponent and a fraction. The codes are without the sign. */
typedef struct asc_float_format {
    unsigned fraction_bits, bias;
    uint32_t largest, overflow, nan;
} asc_float_format;

ASC_REG_INLINE asc_float_format asc_float_format_of(asc_lane lane)
{
    const asc_float_format float16 = {10, 15, 0x7bff, 0x7c00, 0x7fff},
                           bfloat16 = {7, 127, 0x7f7f, 0x7f80, 0x7fff},
                           e4m3 = {3, 7, 0x7e, 0x7f, 0x7f}, e5m2 = {2, 15, 0x7b, 0x7c, 0x7f},
                           e2m1 = {1, 1, 7, 7, 0}, e1m2 = {2, 1, 7, 7, 0};
    return lane == ASC_FLOAT16    ? float16
           : lane == ASC_BFLOAT16 ? bfloat16
           : lane == ASC_E4M3     ? e4m3
           : lane == ASC_E5M2     ? e5m2
           : lane == ASC_E2M1     ? e2m1
                                  : e1m2;
}

ASC_REG_INLINE asc_chunk asc_chunk_where(bool condition)
{
    return asc_chunk_splat(4, condition ? ~0U : 0);
}

/* The first operand is below 2^31, so that the cheaper, signed comparison serves. */
ASC_REG_INLINE asc_chunk asc_chunk_above(asc_chunk a, uint32_t bound)
{
    return (asc_chunk)((asc_chunk_i32)a > (int32_t)bound);
}

ASC_REG_INLINE asc_chunk asc_chunk_is_nan(asc_chunk_f32 a)
{
    return asc_chunk_above((asc_chunk)a & ~ASC_FLOAT_SIGN, ASC_FLOAT_INFINITY);
}

/* From the low bits of each lane; the others are ignored. Not for HiFloat8. */
ASC_REG_INLINE asc_chunk_f32 asc_chunk_to_float(asc_lane from, asc_chunk bits)
{
    if (from == ASC_FLOAT32)
        return (asc_chunk_f32)bits;
    if (from == ASC_BFLOAT16)
        return (asc_chunk_f32)(bits << 16);
    if (from == ASC_E8M0) {
        bits &= 0xff;
        const asc_chunk at_an_end = (asc_chunk)(bits == 0) | (asc_chunk)(bits == 0xff);
        return (asc_chunk_f32)(bits << 23 | (at_an_end & 1U << 22));
    }
    const asc_float_format format = asc_float_format_of(from);
    const unsigned sign_bit = asc_lane_bits(from) - 1;
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a narrow float
    const asc_chunk size = bits & ((1U << sign_bit) - 1);
    const asc_chunk normal = (size << (23 - format.fraction_bits)) + ((127 - format.bias) << 23);
    const float step = 1.0F / (float)(1U << (format.bias - 1 + format.fraction_bits));
    const asc_chunk subnormal =
        (asc_chunk)(__builtin_convertvector((asc_chunk_i32)size, asc_chunk_f32) * step);
    const asc_chunk is_normal = asc_chunk_above(size, (1U << format.fraction_bits) - 1);
    return (asc_chunk_f32)(asc_chunk_select(is_normal, normal, subnormal) |
                           (asc_chunk_above(size, format.largest) & ASC_FLOAT_INFINITY) |
                           bits >> sign_bit << 31);
}

/* Where a mode rounds every inexact size up. */
ASC_REG_INLINE asc_chunk asc_chunk_rounds_outwards(asc_round_mode mode, asc_chunk_f32 value)
{
    const asc_chunk negative = (asc_chunk)((asc_chunk_i32)value >> 31);
    return mode == ASC_CAST_FLOOR  ? negative
           : mode == ASC_CAST_CEIL ? ~negative
                                   : asc_chunk_where(false);
}

ASC_REG_INLINE bool asc_rounds_to_nearest(asc_round_mode mode)
{
    return mode == ASC_CAST_NONE || mode == ASC_CAST_RINT || mode == ASC_CAST_ROUND;
}

/* digits >> shift, rounded. */
ASC_REG_INLINE asc_chunk asc_chunk_drop_digits(asc_chunk digits, asc_chunk shift,
                                               asc_round_mode mode, asc_chunk outwards)
{
    const asc_chunk dropped = (asc_chunk_splat(4, 1) << shift) - 1;
    if (mode == ASC_CAST_ODD)
        return (digits | ((digits & dropped) + dropped)) >> shift;
    if (!asc_rounds_to_nearest(mode))
        return (digits + (dropped & outwards)) >> shift;
    const asc_chunk tie = mode == ASC_CAST_ROUND ? asc_chunk_splat(4, 1) : digits >> shift & 1;
    return (digits + (dropped >> 1) + tie) >> shift;
}

/* To the low bits of each lane, as asc_minifloat_from_float. Not for HiFloat8. */
ASC_REG_INLINE asc_chunk asc_chunk_from_float(asc_lane to, asc_chunk_f32 value, asc_round_mode mode,
                                              bool saturate)
{
    const asc_chunk size = (asc_chunk)value & ~ASC_FLOAT_SIGN, is_nan = asc_chunk_is_nan(value);
    if (to == ASC_FLOAT32)
        return (asc_chunk)value;
    if (to == ASC_E8M0)
        return (size >> 23) + (asc_chunk)(size == ASC_FLOAT_INFINITY);

    const asc_float_format format = asc_float_format_of(to);
    asc_chunk digits = size, shift = asc_chunk_splat(4, 23 - format.fraction_bits);
    if (to != ASC_BFLOAT16) {
        /* Each step below the least normal exponent drops one more digit. */
        const uint32_t least = 128 - format.bias;
        const asc_chunk is_normal = asc_chunk_above(size, (least << 23) - 1);
        const asc_chunk leading = asc_chunk_above(size, (1U << 23) - 1) & 1U << 23;
        digits =
            asc_chunk_select(is_normal, size - ((least - 1) << 23), (size & 0x7fffff) | leading);
        shift += ~is_normal & (least - (size >> 23));
        shift = (shift | asc_chunk_above(shift, 31)) & 31;
    }
    const asc_chunk outwards = asc_chunk_rounds_outwards(mode, value);
    const asc_chunk rounded = asc_chunk_drop_digits(digits, shift, mode, outwards);

    const asc_chunk overflows = asc_chunk_where(asc_rounds_to_nearest(mode)) | outwards |
                                (asc_chunk)(size == ASC_FLOAT_INFINITY);
    const asc_chunk beyond =
        asc_chunk_select(overflows, asc_chunk_splat(4, saturate ? format.largest : format.overflow),
                         asc_chunk_splat(4, format.largest));
    const asc_chunk sign = (asc_chunk)value >> 31 << (asc_lane_bits(to) - 1);
    const asc_chunk number =
        asc_chunk_select(asc_chunk_above(rounded, format.largest), beyond, rounded) | sign;
    return asc_chunk_select(is_nan, asc_chunk_splat(4, saturate ? 0 : format.nan), number);
}

/* To a whole number. Adding 2^23 leaves no room for a fraction. */
ASC_REG_INLINE asc_chunk_f32 asc_chunk_round(asc_chunk_f32 value, asc_round_mode mode)
{
    const asc_chunk sign = (asc_chunk)value & ASC_FLOAT_SIGN, one = asc_chunk_splat(4, 0x3f800000);
    const asc_chunk_f32 size = (asc_chunk_f32)((asc_chunk)value ^ sign);
    asc_chunk_f32 whole = size + 8388608.0F - 8388608.0F;
    if (mode != ASC_CAST_NONE && mode != ASC_CAST_RINT) {
        whole -= (asc_chunk_f32)((asc_chunk)(whole > size) & one);
        const asc_chunk up = mode == ASC_CAST_ROUND ? (asc_chunk)(size - whole >= 0.5F)
                                                    : asc_chunk_rounds_outwards(mode, value) &
                                                          (asc_chunk)(whole < size);
        whole += (asc_chunk_f32)(up & one);
    }
    return (asc_chunk_f32)asc_chunk_select((asc_chunk)(size < 8388608.0F), (asc_chunk)whole | sign,
                                           (asc_chunk)value);
}

#endif
