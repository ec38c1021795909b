/* Inside a kernel: the element-wise vector calls. extent.h explains their last argument.
 *
 * Operands share one dtype, and dst is either exactly a source or apart from it. A dtype that the
 * platform's call does not have is a fault. 16-bit floats are computed in float32 and rounded once;
 * integers wrap. */
#ifndef ASCCPU_VECTOR_H
#define ASCCPU_VECTOR_H

#include <asccpu/extent.h>
#include <asccpu/scalar.h>

/* X(constant, value, name, sources, dtypes on the 910B and the 310s, dtypes on 950 and host)
 *
 * FLOATS are float16 and float32; NUMBERS adds int16 and int32; INTS are the integers, signed or
 * not; ANY is every integer, FLOATS and bfloat16; a suffix limits the width.
 *
 *     MUL_ADD              dst + a * b. dst may be float32 where the sources are float16.
 *     LEAKY_RELU           a if a >= 0, else a * b
 *     MAX, MIN             NaN if either is
 *     DIV                  of integers: towards zero, and all ones for a divisor of 0
 *     SHIFT_RIGHT          arithmetic if signed; _ROUNDED then adds the last bit shifted out
 *     RSQRT                a square root, then a division, in float32
 *     RSQRT, RECIPROCAL    on the 910B and the 310s, the chip's estimates of 9 bits
 *     AND, OR              on the 910B the count form takes 32 bits too, and counts 16-bit halves
 *     ROUND                to nearest, ties to even
 *     FRAC                 a - trunc(a)
 *     MOVE                 a copy, which unlike DataCopy has a mask */
#define ASC_VECTOR_OP_TABLE(X)                                                                     \
    X(ASC_ADD, 1, add, 2, NUMBERS, ANY)                                                            \
    X(ASC_SUB, 2, sub, 2, NUMBERS, ANY)                                                            \
    X(ASC_MUL, 3, mul, 2, NUMBERS, ANY)                                                            \
    X(ASC_DIV, 4, div, 2, FLOATS, FLOATS_INTS)                                                     \
    X(ASC_MAX, 5, max, 2, NUMBERS, ANY)                                                            \
    X(ASC_MIN, 6, min, 2, NUMBERS, ANY)                                                            \
    X(ASC_MUL_ADD, 7, mul_add, 2, FLOATS, ANY)                                                     \
    X(ASC_LEAKY_RELU, 8, leaky_relu, 2, FLOATS, FLOATS)                                            \
    X(ASC_POWER, 9, power, 2, FLOATS_INT32, ANY)                                                   \
    X(ASC_FMOD, 10, fmod, 2, FLOATS, FLOATS)                                                       \
    X(ASC_AND, 11, and, 2, INTS_16, INTS)                                                          \
    X(ASC_OR, 12, or, 2, INTS_16, INTS)                                                            \
    X(ASC_XOR, 13, xor, 2, INTS_16, INTS)                                                          \
    X(ASC_SHIFT_LEFT, 14, shift_left, 2, INTS_16_32, INTS)                                         \
    X(ASC_SHIFT_RIGHT, 15, shift_right, 2, INTS_16_32, INTS)                                       \
    X(ASC_SHIFT_RIGHT_ROUNDED, 16, shift_right_rounded, 2, INTS_16_32, INTS_16_32)                 \
    X(ASC_MOVE, 17, move, 1, ANY_16_32, ANY)                                                       \
    X(ASC_NOT, 18, not, 1, INTS_16, INTS)                                                          \
    X(ASC_ABS, 19, abs, 1, FLOATS, FLOATS_SIGNED)                                                  \
    X(ASC_RELU, 20, relu, 1, FLOATS_INT32, FLOATS_SIGNED)                                          \
    X(ASC_SIGN, 21, sign, 1, FLOATS, FLOATS_SIGNED)                                                \
    X(ASC_RECIPROCAL, 22, reciprocal, 1, FLOATS, FLOATS)                                           \
    X(ASC_SQRT, 23, sqrt, 1, FLOATS, FLOATS)                                                       \
    X(ASC_RSQRT, 24, rsqrt, 1, FLOATS, FLOATS)                                                     \
    X(ASC_FLOOR, 25, floor, 1, FLOATS, FLOATS)                                                     \
    X(ASC_CEIL, 26, ceil, 1, FLOATS, FLOATS)                                                       \
    X(ASC_ROUND, 27, round, 1, FLOATS, FLOATS)                                                     \
    X(ASC_TRUNC, 28, trunc, 1, FLOATS, FLOATS)                                                     \
    X(ASC_FRAC, 29, frac, 1, FLOATS, FLOATS)                                                       \
    X(ASC_EXP, 30, exp, 1, FLOATS, FLOATS)                                                         \
    X(ASC_LN, 31, ln, 1, FLOATS, FLOATS)                                                           \
    X(ASC_LOG2, 32, log2, 1, FLOATS, FLOATS)                                                       \
    X(ASC_LOG10, 33, log10, 1, FLOATS, FLOATS)                                                     \
    X(ASC_SIGMOID, 34, sigmoid, 1, FLOATS, FLOATS)                                                 \
    X(ASC_SIN, 35, sin, 1, FLOATS, FLOATS)                                                         \
    X(ASC_COS, 36, cos, 1, FLOATS, FLOATS)                                                         \
    X(ASC_TAN, 37, tan, 1, FLOATS, FLOATS)                                                         \
    X(ASC_ASIN, 38, asin, 1, FLOATS, FLOATS)                                                       \
    X(ASC_ACOS, 39, acos, 1, FLOATS, FLOATS)                                                       \
    X(ASC_ATAN, 40, atan, 1, FLOATS, FLOATS)                                                       \
    X(ASC_SINH, 41, sinh, 1, FLOATS, FLOATS)                                                       \
    X(ASC_COSH, 42, cosh, 1, FLOATS, FLOATS)                                                       \
    X(ASC_TANH, 43, tanh, 1, FLOATS, FLOATS)                                                       \
    X(ASC_ASINH, 44, asinh, 1, FLOATS, FLOATS)                                                     \
    X(ASC_ACOSH, 45, acosh, 1, FLOATS, FLOATS)                                                     \
    X(ASC_ATANH, 46, atanh, 1, FLOATS, FLOATS)                                                     \
    X(ASC_ERF, 47, erf, 1, FLOATS, FLOATS)                                                         \
    X(ASC_ERFC, 48, erfc, 1, FLOATS, FLOATS)

#define ASC_VECTOR_OP_CONSTANT(constant, value, name, sources, classic, wide) constant = (value),
typedef enum asc_vector_op {
    ASC_VECTOR_OP_NONE = 0,
    ASC_VECTOR_OP_TABLE(ASC_VECTOR_OP_CONSTANT)
} asc_vector_op;
#undef ASC_VECTOR_OP_CONSTANT

/* 1 or 2; 0 for a value that is no call. */
ASC_API uint32_t asc_vector_op_sources(asc_vector_op op);

ASC_API void asc_unary_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                          asc_extent extent);
ASC_API void asc_binary_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src0,
                           asc_local src1, asc_extent extent);
ASC_API void asc_binary_scalar_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                                  asc_scalar scalar, asc_extent extent);
#define asc_unary(op, dst, src, ...) asc_unary_at(ASC_HERE, op, dst, src, ASC_EXTENT(__VA_ARGS__))
#define asc_binary(op, dst, src0, src1, ...)                                                       \
    asc_binary_at(ASC_HERE, op, dst, src0, src1, ASC_EXTENT(__VA_ARGS__))
#define asc_binary_scalar(op, dst, src, scalar, ...)                                               \
    asc_binary_scalar_at(ASC_HERE, op, dst, src, ASC_SCALAR(scalar), ASC_EXTENT(__VA_ARGS__))

/* Duplicate: any dtype of 16 or 32 bits, and on 950 of 8 or 64. */
ASC_API void asc_duplicate_at(asc_site site, asc_local dst, asc_scalar scalar, asc_extent extent);
#define asc_duplicate(dst, scalar, ...)                                                            \
    asc_duplicate_at(ASC_HERE, dst, ASC_SCALAR(scalar), ASC_EXTENT(__VA_ARGS__))

/* ArithProgression and CreateVecIndex: element i is first + i * step, rounded once. */
ASC_API void asc_progression_at(asc_site site, asc_local dst, asc_scalar first, asc_scalar step,
                                asc_extent extent);
#define asc_progression(dst, first, step, ...)                                                     \
    asc_progression_at(ASC_HERE, dst, ASC_SCALAR(first), ASC_SCALAR(step), ASC_EXTENT(__VA_ARGS__))

/* Shorthands, named as in Ascend C; plain asc_rsqrt is the operator. */
#define asc_add(...) asc_binary(ASC_ADD, __VA_ARGS__)
#define asc_adds(...) asc_binary_scalar(ASC_ADD, __VA_ARGS__)
#define asc_sub(...) asc_binary(ASC_SUB, __VA_ARGS__)
#define asc_subs(...) asc_binary_scalar(ASC_SUB, __VA_ARGS__)
#define asc_mul(...) asc_binary(ASC_MUL, __VA_ARGS__)
#define asc_muls(...) asc_binary_scalar(ASC_MUL, __VA_ARGS__)
#define asc_div(...) asc_binary(ASC_DIV, __VA_ARGS__)
#define asc_divs(...) asc_binary_scalar(ASC_DIV, __VA_ARGS__)
#define asc_max(...) asc_binary(ASC_MAX, __VA_ARGS__)
#define asc_maxs(...) asc_binary_scalar(ASC_MAX, __VA_ARGS__)
#define asc_min(...) asc_binary(ASC_MIN, __VA_ARGS__)
#define asc_mins(...) asc_binary_scalar(ASC_MIN, __VA_ARGS__)
#define asc_mul_add(...) asc_binary(ASC_MUL_ADD, __VA_ARGS__)
#define asc_axpy(...) asc_binary_scalar(ASC_MUL_ADD, __VA_ARGS__)
#define asc_leaky_relu(...) asc_binary_scalar(ASC_LEAKY_RELU, __VA_ARGS__)
#define asc_power(...) asc_binary(ASC_POWER, __VA_ARGS__)
#define asc_powers(...) asc_binary_scalar(ASC_POWER, __VA_ARGS__)
#define asc_fmod(...) asc_binary(ASC_FMOD, __VA_ARGS__)
#define asc_and(...) asc_binary(ASC_AND, __VA_ARGS__)
#define asc_or(...) asc_binary(ASC_OR, __VA_ARGS__)
#define asc_xor(...) asc_binary(ASC_XOR, __VA_ARGS__)
#define asc_shift_left(...) asc_binary_scalar(ASC_SHIFT_LEFT, __VA_ARGS__)
#define asc_shift_right(...) asc_binary_scalar(ASC_SHIFT_RIGHT, __VA_ARGS__)
#define asc_shift_right_rounded(...) asc_binary_scalar(ASC_SHIFT_RIGHT_ROUNDED, __VA_ARGS__)
#define asc_move(...) asc_unary(ASC_MOVE, __VA_ARGS__)
#define asc_not(...) asc_unary(ASC_NOT, __VA_ARGS__)
#define asc_abs(...) asc_unary(ASC_ABS, __VA_ARGS__)
#define asc_relu(...) asc_unary(ASC_RELU, __VA_ARGS__)
#define asc_sign(...) asc_unary(ASC_SIGN, __VA_ARGS__)
#define asc_reciprocal(...) asc_unary(ASC_RECIPROCAL, __VA_ARGS__)
#define asc_sqrt(...) asc_unary(ASC_SQRT, __VA_ARGS__)
#define asc_vector_rsqrt(...) asc_unary(ASC_RSQRT, __VA_ARGS__)
#define asc_floor(...) asc_unary(ASC_FLOOR, __VA_ARGS__)
#define asc_ceil(...) asc_unary(ASC_CEIL, __VA_ARGS__)
#define asc_round(...) asc_unary(ASC_ROUND, __VA_ARGS__)
#define asc_trunc(...) asc_unary(ASC_TRUNC, __VA_ARGS__)
#define asc_frac(...) asc_unary(ASC_FRAC, __VA_ARGS__)
#define asc_exp(...) asc_unary(ASC_EXP, __VA_ARGS__)
#define asc_ln(...) asc_unary(ASC_LN, __VA_ARGS__)
#define asc_log2(...) asc_unary(ASC_LOG2, __VA_ARGS__)
#define asc_log10(...) asc_unary(ASC_LOG10, __VA_ARGS__)
#define asc_sigmoid(...) asc_unary(ASC_SIGMOID, __VA_ARGS__)
#define asc_sin(...) asc_unary(ASC_SIN, __VA_ARGS__)
#define asc_cos(...) asc_unary(ASC_COS, __VA_ARGS__)
#define asc_tan(...) asc_unary(ASC_TAN, __VA_ARGS__)
#define asc_asin(...) asc_unary(ASC_ASIN, __VA_ARGS__)
#define asc_acos(...) asc_unary(ASC_ACOS, __VA_ARGS__)
#define asc_atan(...) asc_unary(ASC_ATAN, __VA_ARGS__)
#define asc_sinh(...) asc_unary(ASC_SINH, __VA_ARGS__)
#define asc_cosh(...) asc_unary(ASC_COSH, __VA_ARGS__)
#define asc_tanh(...) asc_unary(ASC_TANH, __VA_ARGS__)
#define asc_asinh(...) asc_unary(ASC_ASINH, __VA_ARGS__)
#define asc_acosh(...) asc_unary(ASC_ACOSH, __VA_ARGS__)
#define asc_atanh(...) asc_unary(ASC_ATANH, __VA_ARGS__)
#define asc_erf(...) asc_unary(ASC_ERF, __VA_ARGS__)
#define asc_erfc(...) asc_unary(ASC_ERFC, __VA_ARGS__)

#endif
