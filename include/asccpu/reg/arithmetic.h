/* Lane-wise arithmetic on registers. 16-bit floats are computed in float32 and rounded once, and
 * integers wrap. */
#ifndef ASCCPU_REG_ARITHMETIC_H
#define ASCCPU_REG_ARITHMETIC_H

#include <asccpu/compare.h>
#include <asccpu/reg/floats.h>
#include <asccpu/vector.h>

/* For the inline calls: every lane of what is too long to be inline. */
ASC_API void asc_reg_compute(asc_vector_op op, asc_lane lane, asc_reg *dst, const asc_reg *a,
                             const asc_reg *b);

ASC_REG_INLINE asc_chunk asc_chunk_integer_op(asc_vector_op op, asc_lane lane, asc_chunk a,
                                              asc_chunk b)
{
    const unsigned width = asc_lane_width(lane);
    const bool is_signed = asc_lane_is_signed_integer(lane);
    const asc_chunk zero = {0};
    switch (op) {
    case ASC_ADD:
        return asc_chunk_add(width, a, b);
    case ASC_SUB:
        return asc_chunk_sub(width, a, b);
    case ASC_MUL:
        return asc_chunk_mul(width, a, b);
    case ASC_MAX:
        return asc_chunk_select(asc_chunk_less(width, is_signed, a, b), b, a);
    case ASC_MIN:
        return asc_chunk_select(asc_chunk_less(width, is_signed, a, b), a, b);
    case ASC_ABS:
        return asc_chunk_select(asc_chunk_less(width, is_signed, a, zero),
                                asc_chunk_sub(width, zero, a), a);
    case ASC_RELU:
        return ~asc_chunk_less(width, is_signed, a, zero) & a;
    default: {
        const asc_chunk back = asc_chunk_sub(width, zero, b);
        const asc_chunk left = op == ASC_SHIFT_LEFT ? b : back;
        return asc_chunk_select(
            asc_chunk_less(width, true, b, zero) ^ asc_chunk_where(op == ASC_SHIFT_LEFT),
            asc_chunk_shift_left(width, a, left),
            asc_chunk_shift_right(width, is_signed, a, op == ASC_SHIFT_LEFT ? back : b));
    }
    }
}

ASC_REG_INLINE asc_chunk_f32 asc_chunk_float_op(asc_vector_op op, asc_chunk_f32 a, asc_chunk_f32 b,
                                                asc_chunk_f32 c)
{
    const asc_chunk x = (asc_chunk)a, y = (asc_chunk)b;
    switch (op) {
    case ASC_ADD:
        return a + b;
    case ASC_SUB:
        return a - b;
    case ASC_MUL:
        return a * b;
    case ASC_DIV:
        return a / b;
    case ASC_MAX: /* of equal numbers, only zeros differ in their bits */
        return (asc_chunk_f32)(asc_chunk_select((asc_chunk)(a >= b) | asc_chunk_is_nan(a), x, y) &
                               (y | (asc_chunk)(a != b)));
    case ASC_MIN:
        return (asc_chunk_f32)(asc_chunk_select((asc_chunk)(a <= b) | asc_chunk_is_nan(a), x, y) |
                               (y & (asc_chunk)(a == b)));
    case ASC_ABS:
        return (asc_chunk_f32)(x & ~ASC_FLOAT_SIGN);
    case ASC_RELU:
        return (asc_chunk_f32)(x & ~(asc_chunk)(a <= 0.0F));
    case ASC_LEAKY_RELU:
        return (asc_chunk_f32)asc_chunk_select((asc_chunk)(a > 0.0F), x, (asc_chunk)(a * b));
    default: {
        asc_chunk_f32 sum = c;
        for (unsigned i = 0; i < ASC_CHUNK_BYTES / 4; i++)
            sum[i] = __builtin_fmaf(a[i], b[i], c[i]);
        return sum;
    }
    }
}

/* On the 16-bit floats in the low halves of 32-bit lanes. */
ASC_REG_INLINE asc_chunk asc_chunk_half_op(asc_vector_op op, asc_lane lane, asc_chunk a,
                                           asc_chunk b, asc_chunk c)
{
    const asc_chunk_f32 exact = asc_chunk_float_op(
        op, asc_chunk_to_float(lane, a), asc_chunk_to_float(lane, b), asc_chunk_to_float(lane, c));
    return asc_chunk_from_float(lane, exact, ASC_CAST_RINT,
                                lane == ASC_FLOAT16 && asc_reg_unit_of_block()->halves_saturate);
}

/* Only ASC_MUL_ADD reads `c`. */
ASC_REG_INLINE asc_chunk asc_chunk_op(asc_vector_op op, asc_lane lane, asc_chunk a, asc_chunk b,
                                      asc_chunk c)
{
    if (op == ASC_AND || op == ASC_OR || op == ASC_XOR || op == ASC_NOT)
        return op == ASC_AND ? a & b : op == ASC_OR ? a | b : op == ASC_XOR ? a ^ b : ~a;
    if (asc_lane_is_integer(lane) && op == ASC_MUL_ADD)
        return asc_chunk_add(asc_lane_width(lane), asc_chunk_mul(asc_lane_width(lane), a, b), c);
    if (asc_lane_is_integer(lane))
        return asc_chunk_integer_op(op, lane, a, b);
    if (lane == ASC_FLOAT32 || lane == ASC_COMPLEX64)
        return (asc_chunk)asc_chunk_float_op(op, (asc_chunk_f32)a, (asc_chunk_f32)b,
                                             (asc_chunk_f32)c);
    const asc_lane half = lane == ASC_BFLOAT16 ? ASC_BFLOAT16 : ASC_FLOAT16;
    asc_chunk both = {0};
    for (unsigned at = 0; at < 32; at += 16)
        both |= asc_chunk_half_op(op, half, a >> at, b >> at, c >> at) << at;
    return both;
}

ASC_REG_INLINE bool asc_reg_is_inline(asc_vector_op op, asc_lane lane)
{
    if (op == ASC_AND || op == ASC_OR || op == ASC_XOR || op == ASC_NOT || op == ASC_ADD ||
        op == ASC_SUB)
        return true;
    if (asc_lane_is_complex(lane))
        return false;
    return op == ASC_MUL || op == ASC_MAX || op == ASC_MIN || op == ASC_ABS || op == ASC_RELU ||
           (asc_lane_is_integer(lane) ? op == ASC_SHIFT_LEFT || op == ASC_SHIFT_RIGHT
                                      : op == ASC_DIV || op == ASC_LEAKY_RELU);
}

ASC_REG_INLINE void asc_reg_move(unsigned width, asc_reg *dst, const asc_reg *src,
                                 const asc_reg_mask *mask, asc_inactive inactive)
{
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    asc_chunk_put(dst, i, src->chunks[i], width, mask, inactive);
}

/* Duplicate. */
ASC_REG_INLINE void asc_reg_fill(unsigned width, asc_reg *dst, uint64_t bits,
                                 const asc_reg_mask *mask, asc_inactive inactive)
{
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    asc_chunk_put(dst, i, asc_chunk_splat(width, bits), width, mask, inactive);
}

/* ADD, SUB, MUL, DIV, MAX, MIN, LEAKY_RELU, AND, OR, XOR and the shifts, where a negative count
 * shifts the other way. Complex numbers have the first four. Anything else is a fault. */
ASC_REG_INLINE void asc_reg_binary(asc_vector_op op, asc_lane lane, asc_reg *dst, const asc_reg *a,
                                   const asc_reg *b, const asc_reg_mask *mask,
                                   asc_inactive inactive)
{
    const unsigned width = asc_lane_width(lane);
    if (!asc_reg_is_inline(op, lane)) {
        const asc_reg x = *a, y = *b; /* copies, so that the originals can stay in registers */
        asc_reg result;
        asc_reg_compute(op, lane, &result, &x, &y);
        asc_reg_move(width, dst, &result, mask, inactive);
        return;
    }
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    asc_chunk_put(dst, i, asc_chunk_op(op, lane, a->chunks[i], b->chunks[i], a->chunks[i]), width,
                  mask, inactive);
}

/* NOT, ABS, RELU, and any function of one float in vector.h. A complex ABS is the real part. */
ASC_REG_INLINE void asc_reg_unary(asc_vector_op op, asc_lane lane, asc_reg *dst, const asc_reg *src,
                                  const asc_reg_mask *mask, asc_inactive inactive)
{
    asc_reg_binary(op, lane, dst, src, src, mask, inactive);
}

/* a * b + c, fused. Not for complex numbers. */
ASC_REG_INLINE void asc_reg_mul_add(asc_lane lane, asc_reg *dst, const asc_reg *a, const asc_reg *b,
                                    const asc_reg *c, const asc_reg_mask *mask,
                                    asc_inactive inactive)
{
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    asc_chunk_put(dst, i, asc_chunk_op(ASC_MUL_ADD, lane, a->chunks[i], b->chunks[i], c->chunks[i]),
                  asc_lane_width(lane), mask, inactive);
}

/* Mull: both halves of the 64-bit products of int32 or uint32. */
ASC_API void asc_reg_mul_wide(asc_lane lane, asc_reg *low, asc_reg *high, const asc_reg *a,
                              const asc_reg *b, const asc_reg_mask *mask);

/* a + b + carry in 32-bit lanes, or a + ~b + carry to subtract, so that there a clear carry is a
 * borrow. Without `carry_in` it is the plain sum or difference. */
ASC_API void asc_reg_add_carry(bool subtract, asc_reg_mask *carry_out, asc_reg *dst,
                               const asc_reg *a, const asc_reg *b, const asc_reg_mask *carry_in,
                               const asc_reg_mask *mask);

/* Makes subnormal floats zeros of their sign. */
ASC_REG_INLINE void asc_reg_flush_subnormals(asc_lane lane, asc_reg *reg)
{
    const unsigned width = asc_lane_width(lane);
    const asc_chunk sign = asc_chunk_splat(width, (uint64_t)1 << (8 * width - 1));
    const asc_chunk least = asc_chunk_splat(
        width, 1U << (lane == ASC_FLOAT32 ? 23 : asc_float_format_of(lane).fraction_bits));
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    reg->chunks[i] &= sign | ~asc_chunk_less(width, true, reg->chunks[i] & ~sign, least);
}

ASC_REG_INLINE asc_chunk asc_chunk_compare_floats(asc_comparison comparison, asc_chunk_f32 a,
                                                  asc_chunk_f32 b)
{
    return (asc_chunk)(comparison == ASC_LT   ? a < b
                       : comparison == ASC_GT ? a > b
                       : comparison == ASC_EQ ? a == b
                       : comparison == ASC_LE ? a <= b
                       : comparison == ASC_GE ? a >= b
                                              : a != b);
}

ASC_REG_INLINE asc_chunk asc_chunk_compare(asc_comparison comparison, asc_lane lane, asc_chunk a,
                                           asc_chunk b)
{
    const unsigned width = asc_lane_width(lane);
    if (asc_lane_is_integer(lane)) {
        const bool is_signed = asc_lane_is_signed_integer(lane);
        const asc_chunk holds =
            comparison == ASC_EQ || comparison == ASC_NE   ? asc_chunk_equal(width, a, b)
            : comparison == ASC_LT || comparison == ASC_GE ? asc_chunk_less(width, is_signed, a, b)
                                                           : asc_chunk_less(width, is_signed, b, a);
        return comparison == ASC_NE || comparison == ASC_GE || comparison == ASC_LE ? ~holds
                                                                                    : holds;
    }
    asc_chunk holds = {0};
    for (unsigned at = 0; at < 32; at += 8 * width)
        holds |= asc_chunk_compare_floats(comparison, asc_chunk_to_float(lane, a >> at),
                                          asc_chunk_to_float(lane, b >> at)) >>
                 (32 - 8 * width) << at;
    return holds;
}

ASC_REG_INLINE void asc_reg_compare(asc_comparison comparison, asc_lane lane, asc_reg_mask *dst,
                                    const asc_reg *a, const asc_reg *b, const asc_reg_mask *mask)
{
    const unsigned width = asc_lane_width(lane);
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    dst->chunks[i] = asc_chunk_compare(comparison, lane, a->chunks[i], b->chunks[i]) &
                     asc_chunk_splat(width, 1) & (mask ? mask->chunks[i] : asc_chunk_where(true));
}

/* `a` in the active lanes and `b` in the others. */
ASC_REG_INLINE void asc_reg_select(unsigned width, asc_reg *dst, const asc_reg *a, const asc_reg *b,
                                   const asc_reg_mask *mask)
{
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    dst->chunks[i] =
        asc_chunk_select(asc_chunk_active(width, mask->chunks[i]), a->chunks[i], b->chunks[i]);
}

/* Arange: `first` (a lane's bits) plus the lane's number, counted from the last if `descending`. */
ASC_REG_INLINE void asc_reg_count(asc_lane lane, asc_reg *dst, uint64_t first, bool descending)
{
    const unsigned width = asc_lane_width(lane);
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    {
        const asc_chunk numbers =
            asc_chunk_lane_numbers(width, i) ^
            asc_chunk_splat(width, descending ? ASC_REG_BYTES / width - 1 : 0);
        asc_chunk steps = asc_lane_is_integer(lane) ? numbers : asc_chunk_where(false);
        for (unsigned at = 0; at < 32 && !asc_lane_is_integer(lane); at += 8 * width) {
            const asc_chunk_i32 number = (asc_chunk_i32)(numbers >> at & 0xffff);
            steps |= asc_chunk_from_float(lane, __builtin_convertvector(number, asc_chunk_f32),
                                          ASC_CAST_RINT, false)
                     << at;
        }
        dst->chunks[i] = asc_chunk_op(ASC_ADD, lane, asc_chunk_splat(width, first), steps, steps);
    }
}

#endif
