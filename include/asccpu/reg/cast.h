/* Cast and Truncate on registers. */
#ifndef ASCCPU_REG_CAST_H
#define ASCCPU_REG_CAST_H

#include <asccpu/reg/floats.h>

/* CastTrait. A cast never packs: wide lane i goes with narrow lane ratio * i + part, and the mask
 * follows the wide type. Two 4-bit numbers, which share a byte, go with two wide lanes. */
typedef struct asc_reg_rounding {
    asc_round_mode mode;
    unsigned part;
    bool saturate; /* what the call asks for; the control register has the last word */
    bool hybrid;   /* to HiFloat8, as asc_hifloat8_hybrid */
    asc_inactive inactive;
} asc_reg_rounding;

/* One number, between any two real types. From a float to its own type, it becomes whole. */
ASC_API uint64_t asc_lane_convert(asc_lane to, asc_lane from, uint64_t bits, asc_round_mode mode,
                                  bool saturate);

/* Whether a pair needs more than 32-bit SIMD has. */
ASC_REG_INLINE bool asc_cast_is_scalar(asc_lane to, asc_lane from, asc_round_mode mode,
                                       bool saturate)
{
    if (asc_lane_bits(to) == 64 || asc_lane_bits(from) == 64)
        return true;
    if (asc_lane_is_integer(from) && to == ASC_FLOAT32 && asc_lane_bits(from) == 32)
        return from == ASC_UINT32 || (mode != ASC_CAST_NONE && mode != ASC_CAST_RINT);
    return from == ASC_FLOAT32 && asc_lane_is_integer(to) && (!saturate || to == ASC_UINT32);
}

/* Integers that fit an int32, or those of `from`, cut or clamped to `to`. */
ASC_REG_INLINE asc_chunk asc_chunk_fit(asc_lane to, bool from_signed, asc_chunk value,
                                       bool saturate)
{
    const unsigned bits = asc_lane_bits(to), is_signed = asc_lane_is_signed_integer(to);
    const asc_chunk most = asc_chunk_splat(4, ~0U >> (32 - bits + is_signed));
    const asc_chunk least = is_signed ? ~most : asc_chunk_where(false);
    asc_chunk clamped = value;
    if (from_signed)
        clamped = asc_chunk_select(asc_chunk_less(4, true, value, least), least, value);
    clamped = asc_chunk_select(asc_chunk_less(4, from_signed && to != ASC_UINT32, most, clamped),
                               most, clamped);
    return asc_chunk_select(asc_chunk_where(saturate), clamped, value) & ~0U >> (32 - bits);
}

ASC_REG_INLINE asc_chunk asc_chunk_float_to_integer(asc_lane to, asc_chunk_f32 value,
                                                    asc_round_mode mode, bool saturate)
{
    const asc_chunk whole = (asc_chunk)asc_chunk_round(value, mode);
    const asc_chunk huge = asc_chunk_above(whole & ~ASC_FLOAT_SIGN, 0x4effffff); /* from 2^31 */
    const asc_chunk small =
        (asc_chunk) __builtin_convertvector((asc_chunk_f32)(whole & ~huge), asc_chunk_i32);
    const asc_chunk limit = asc_chunk_fit(to, true, 0x7fffffffU + (whole >> 31), true);
    return ~asc_chunk_is_nan(value) &
           asc_chunk_select(huge, limit, asc_chunk_fit(to, true, small, saturate));
}

ASC_REG_INLINE asc_chunk asc_chunk_float_to_float(asc_lane to, asc_lane from, asc_chunk_f32 value,
                                                  asc_reg_rounding how)
{
    if (to == ASC_HIFLOAT8) {
        asc_chunk bits = {0};
        for (unsigned i = 0; i < ASC_CHUNK_BYTES / 4; i++)
            bits[i] = how.hybrid ? asc_hifloat8_hybrid(value[i], (asc_dtype)from, how.saturate)
                                 : asc_minifloat_from_float(ASC_HIFLOAT8, value[i], how.mode,
                                                            how.saturate);
        return bits;
    }
    /* Nothing is out of range on the way to a wider format. */
    const bool widens =
        asc_lane_bits(to) > asc_lane_bits(from) || (to == ASC_BFLOAT16 && from == ASC_FLOAT16);
    const asc_chunk bits = asc_chunk_from_float(to, value, how.mode, how.saturate && !widens);
    if ((to == ASC_E4M3 || to == ASC_E5M2) && asc_reg_unit_of_block()->fp8_keeps_nan)
        return bits | (asc_chunk_is_nan(value) & asc_float_format_of(to).nan);
    return bits;
}

/* The number in the low bits of each 32-bit lane, to those of the result. */
ASC_REG_INLINE asc_chunk asc_chunk_cast(asc_lane to, asc_lane from, asc_chunk bits,
                                        asc_reg_rounding how)
{
    asc_chunk_f32 value = {0};
    if (asc_lane_is_integer(from)) {
        const unsigned spare = 32 - asc_lane_bits(from);
        const bool is_signed = asc_lane_is_signed_integer(from);
        bits <<= spare;
        bits = is_signed ? (asc_chunk)((asc_chunk_i32)bits >> spare) : bits >> spare;
        if (asc_lane_is_integer(to))
            return asc_chunk_fit(to, is_signed, bits,
                                 how.saturate || asc_lane_bits(to) > asc_lane_bits(from));
        value = is_signed ? __builtin_convertvector((asc_chunk_i32)bits, asc_chunk_f32)
                          : __builtin_convertvector(bits, asc_chunk_f32);
    } else if (from == ASC_HIFLOAT8) {
        for (unsigned i = 0; i < ASC_CHUNK_BYTES / 4; i++)
            value[i] = asc_minifloat_to_float(ASC_HIFLOAT8, (uint8_t)bits[i]);
    } else {
        value = asc_chunk_to_float(from, bits);
    }
    return asc_lane_is_integer(to) ? asc_chunk_float_to_integer(to, value, how.mode, how.saturate)
                                   : asc_chunk_float_to_float(to, from, value, how);
}

/* Where in 32 bits the narrow or wide number lies that goes with the wide lane at bit `at`. */
ASC_REG_INLINE unsigned asc_cast_position(unsigned bits, unsigned wide, unsigned at, unsigned part)
{
    if (bits == 4)
        return 8 * (part % 4) + 4 * (at / wide);
    return at + bits * (part % (wide / bits));
}

ASC_REG_INLINE void asc_reg_cast_lanes(asc_lane to, asc_lane from, asc_reg *dst, const asc_reg *src,
                                       const asc_reg_mask *mask, asc_reg_rounding how)
{
    const unsigned to_width = asc_lane_width(to), from_width = asc_lane_width(from);
    const unsigned wide = to_width > from_width ? to_width : from_width;
    const unsigned to_step = wide / to_width, from_step = wide / from_width;
    asc_reg result = {{{0}}};
    if (how.inactive == ASC_MERGING)
        result = *dst;
    for (size_t lane = 0; lane < ASC_REG_BYTES / wide; lane++) {
        if (mask && !asc_mask_has(mask, wide, lane))
            continue;
        const uint64_t bits = asc_reg_get(src, from_width, lane * from_step + how.part % from_step);
        asc_reg_set(&result, to_width, lane * to_step + how.part % to_step,
                    asc_lane_convert(to, from, bits, how.mode, how.saturate));
    }
    *dst = result;
}

/* Between any two real types. NaN becomes the
 * integer 0, and infinity the nearest integer even where the cast does not saturate. */
ASC_REG_INLINE void asc_reg_cast(asc_lane to, asc_lane from, asc_reg *dst, const asc_reg *src,
                                 const asc_reg_mask *mask, asc_reg_rounding how)
{
    how.saturate = asc_reg_unit_of_block()->cast_saturates[!asc_lane_is_integer(to)][how.saturate];
    if (asc_cast_is_scalar(to, from, how.mode, how.saturate)) {
        asc_reg_cast_lanes(to, from, dst, src, mask, how);
        return;
    }
    const unsigned to_bits = asc_lane_bits(to), from_bits = asc_lane_bits(from);
    const unsigned wide = to_bits > from_bits ? to_bits : from_bits;
    const bool in_pairs = to_bits == 4 || from_bits == 4;
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    {
        asc_chunk result = how.inactive == ASC_MERGING ? dst->chunks[i] : asc_chunk_where(false);
        for (unsigned at = 0; at < 32; at += wide) {
            const unsigned position = asc_cast_position(to_bits, wide, at, how.part);
            const asc_chunk source =
                src->chunks[i] >> asc_cast_position(from_bits, wide, at, how.part);
            asc_chunk field = asc_chunk_splat(4, ~0U >> (32 - to_bits) << position);
            if (mask)
                field &= asc_chunk_active(4, mask->chunks[i] >> (in_pairs ? 0 : at));
            result =
                asc_chunk_select(field, asc_chunk_cast(to, from, source, how) << position, result);
        }
        dst->chunks[i] = result;
    }
}

/* Truncate: floats to whole numbers of their own type. */
ASC_REG_INLINE void asc_reg_round(asc_lane lane, asc_reg *dst, const asc_reg *src,
                                  asc_round_mode mode, const asc_reg_mask *mask,
                                  asc_inactive inactive)
{
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    {
        asc_chunk result = {0};
        for (unsigned at = 0; at < 32; at += asc_lane_bits(lane)) {
            const asc_chunk_f32 whole =
                asc_chunk_round(asc_chunk_to_float(lane, src->chunks[i] >> at), mode);
            result |= asc_chunk_from_float(lane, whole, ASC_CAST_RINT, false) << at;
        }
        asc_chunk_put(dst, i, result, asc_lane_width(lane), mask, inactive);
    }
}

#endif
