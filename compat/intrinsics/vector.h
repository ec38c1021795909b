// The 910B compiler's intrinsics that compute on UB. Each works under the mask that was set before.
#ifndef ASCCPU_COMPAT_INTRINSICS_VECTOR_H
#define ASCCPU_COMPAT_INTRINSICS_VECTOR_H

#include "../c_api/operands.h"
#include "../kernel/compare.h"
#include "../kernel/dequant.h"
#include "../kernel/reduce.h"

// `kind` picks the strides, as in c_api/operands.h. `call` uses `site` and `extent`.
#define ASC_COMPAT_INTRINSIC(name, kind, types, operands, call)                                    \
    template <ASC_COMPAT_SPLICE types>                                                             \
    void name(ASC_COMPAT_SPLICE operands, uint8_t times, ASC_C_STRIDES_##kind, ASC_CALLER)         \
    {                                                                                              \
        const asc_compat::Repeat extent = ASC_C_EXTENT_##kind;                                     \
        call;                                                                                      \
    }

#define ASC_COMPAT_V_UNARY(name, op)                                                               \
    ASC_COMPAT_INTRINSIC(name, 2, (typename T), (T * dst, const T *src),                           \
                         asc_unary_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), extent))
ASC_COMPAT_V_UNARY(vabs, ASC_ABS)
ASC_COMPAT_V_UNARY(vexp, ASC_EXP)
ASC_COMPAT_V_UNARY(vln, ASC_LN)
ASC_COMPAT_V_UNARY(vnot, ASC_NOT)
ASC_COMPAT_V_UNARY(vrec, ASC_RECIPROCAL)
ASC_COMPAT_V_UNARY(vrelu, ASC_RELU)
ASC_COMPAT_V_UNARY(vrsqrt, ASC_RSQRT)
ASC_COMPAT_V_UNARY(vsqrt, ASC_SQRT)

#define ASC_COMPAT_V_BINARY(name, function, op)                                                    \
    ASC_COMPAT_INTRINSIC(                                                                          \
        name, 3, (typename T, typename U), (T * dst, const U *src0, const U *src1),                \
        function(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src0), ASC_C_LOCAL(src1), extent))
ASC_COMPAT_V_BINARY(vadd, asc_binary_at, ASC_ADD)
ASC_COMPAT_V_BINARY(vsub, asc_binary_at, ASC_SUB)
ASC_COMPAT_V_BINARY(vmul, asc_binary_at, ASC_MUL)
ASC_COMPAT_V_BINARY(vdiv, asc_binary_at, ASC_DIV)
ASC_COMPAT_V_BINARY(vmax, asc_binary_at, ASC_MAX)
ASC_COMPAT_V_BINARY(vmin, asc_binary_at, ASC_MIN)
ASC_COMPAT_V_BINARY(vand, asc_binary_at, ASC_AND)
ASC_COMPAT_V_BINARY(vor, asc_binary_at, ASC_OR)
ASC_COMPAT_V_BINARY(vmla, asc_binary_at, ASC_MUL_ADD)
ASC_COMPAT_V_BINARY(vaddrelu, asc_compound_at, ASC_ADD_RELU)
ASC_COMPAT_V_BINARY(vsubrelu, asc_compound_at, ASC_SUB_RELU)
ASC_COMPAT_V_BINARY(vmadd, asc_compound_at, ASC_SCALE_ADD)
ASC_COMPAT_V_BINARY(vmaddrelu, asc_compound_at, ASC_SCALE_ADD_RELU)

// The last parameter picks a half of each data block on the first chips alone.
#define ASC_COMPAT_V_NARROWING(name, op)                                                           \
    template <typename T, typename U>                                                              \
    void name(T *dst, const U *src0, const U *src1, uint8_t times, ASC_C_STRIDES_3, bool = false,  \
              ASC_CALLER)                                                                          \
    {                                                                                              \
        asc_binary_cast_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src0), ASC_C_LOCAL(src1),       \
                           ASC_C_EXTENT_3);                                                        \
    }
ASC_COMPAT_V_NARROWING(vaddreluconv_f162s8, ASC_NARROW_ADD_RELU)
ASC_COMPAT_V_NARROWING(vaddreluconv_f322f16, ASC_NARROW_ADD_RELU)
ASC_COMPAT_V_NARROWING(vaddreluconv_s162s8, ASC_NARROW_ADD_RELU)
ASC_COMPAT_V_NARROWING(vadddeqrelu, ASC_NARROW_ADD_RELU)
ASC_COMPAT_V_NARROWING(vsubreluconv_f162s8, ASC_NARROW_SUB_RELU)
ASC_COMPAT_V_NARROWING(vsubreluconv_f322f16, ASC_NARROW_SUB_RELU)
ASC_COMPAT_V_NARROWING(vsubreluconv_s162s8, ASC_NARROW_SUB_RELU)
ASC_COMPAT_V_NARROWING(vmulconv_f162s8, ASC_NARROW_MUL)
ASC_COMPAT_V_NARROWING(vmulconv_f162u8, ASC_NARROW_MUL)

#define ASC_COMPAT_V_SCALAR(name, op)                                                              \
    ASC_COMPAT_INTRINSIC(name, 2, (typename T, typename U),                                        \
                         (T * dst, const U *src, asc_compat::Given<U> value),                      \
                         asc_binary_scalar_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src),        \
                                              asc_compat::scalar_of(value), extent))
ASC_COMPAT_V_SCALAR(vadds, ASC_ADD)
ASC_COMPAT_V_SCALAR(vmuls, ASC_MUL)
ASC_COMPAT_V_SCALAR(vmaxs, ASC_MAX)
ASC_COMPAT_V_SCALAR(vmins, ASC_MIN)
ASC_COMPAT_V_SCALAR(vaxpy, ASC_MUL_ADD)
ASC_COMPAT_V_SCALAR(vlrelu, ASC_LEAKY_RELU)
ASC_COMPAT_V_SCALAR(vshl, ASC_SHIFT_LEFT)

template <typename T>
void vshr(T *dst, const T *src, asc_compat::Given<T> bits, uint8_t times, ASC_C_STRIDES_2,
          bool rounds = false, ASC_CALLER)
{
    asc_binary_scalar_at(site, rounds ? ASC_SHIFT_RIGHT_ROUNDED : ASC_SHIFT_RIGHT, ASC_C_LOCAL(dst),
                         ASC_C_LOCAL(src), asc_compat::scalar_of(bits), ASC_C_EXTENT_2);
}

ASC_COMPAT_INTRINSIC(vector_dup, 2, (typename T), (T * dst, asc_compat::Given<T> value),
                     asc_duplicate_at(site, ASC_C_LOCAL(dst), asc_compat::scalar_of(value), extent))

// Into bits, into the compare register, and against a scalar.
#define ASC_COMPAT_V_COMPARE(how, HOW)                                                             \
    ASC_COMPAT_INTRINSIC(vcmpv_##how, 3, (typename T),                                             \
                         (uint8_t *bits, const T *src0, const T *src1),                            \
                         asc_compare_at(site, ASC_C_LOCAL(bits), ASC_C_LOCAL(src0),                \
                                        ASC_C_LOCAL(src1), HOW, extent))                           \
    ASC_COMPAT_INTRINSIC(                                                                          \
        vcmp_##how, 3, (typename T), (const T *src0, const T *src1),                               \
        asc_compare_to_register_at(site, ASC_C_LOCAL(src0), ASC_C_LOCAL(src1), HOW, extent))       \
    ASC_COMPAT_INTRINSIC(vcmpvs_##how, 2, (typename T),                                            \
                         (uint8_t *bits, const T *src, asc_compat::Given<T> value),                \
                         asc_compare_scalar_at(site, ASC_C_LOCAL(bits), ASC_C_LOCAL(src),          \
                                               asc_compat::scalar_of(value), HOW, extent))
ASC_COMPAT_V_COMPARE(lt, ASC_LT)
ASC_COMPAT_V_COMPARE(le, ASC_LE)
ASC_COMPAT_V_COMPARE(gt, ASC_GT)
ASC_COMPAT_V_COMPARE(ge, ASC_GE)
ASC_COMPAT_V_COMPARE(eq, ASC_EQ)
ASC_COMPAT_V_COMPARE(ne, ASC_NE)

template <typename T, typename U>
void vsel(T *dst, const T *src0, const U *src1, uint8_t times, ASC_C_STRIDES_3, uint8_t mode = 0,
          ASC_CALLER)
{
    const asc_local second = ASC_C_LOCAL(src1);
    asc_select_with_register_at(
        site, asc_register_use(mode), ASC_C_LOCAL(dst), ASC_C_LOCAL(src0),
        asc_local_as(second, mode == ASC_REGISTER_SCALAR ? ASC_UINT8 : asc_compat::dtype_of<T>()),
        ASC_C_EXTENT_3);
}

#define ASC_COMPAT_V_BLOCKS(name, op)                                                              \
    ASC_COMPAT_INTRINSIC(                                                                          \
        name, REDUCE, (typename T), (T * dst, const T *src),                                       \
        asc_reduce_blocks_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), extent))
ASC_COMPAT_V_BLOCKS(vcgadd, ASC_ADD)
ASC_COMPAT_V_BLOCKS(vcgmax, ASC_MAX)
ASC_COMPAT_V_BLOCKS(vcgmin, ASC_MIN)
ASC_COMPAT_INTRINSIC(vcpadd, REDUCE, (typename T), (T * dst, const T *src),
                     asc_reduce_pairs_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), extent))

enum Order_t {
    VALUE_INDEX = ASC_VALUE_INDEX,
    INDEX_VALUE = ASC_INDEX_VALUE,
    ONLY_VALUE = ASC_ONLY_VALUE,
    ONLY_INDEX = ASC_ONLY_INDEX
};

#define ASC_COMPAT_V_EXTREME(name, op)                                                             \
    template <typename T>                                                                          \
    void name(T *dst, const T *src, uint8_t times, ASC_C_STRIDES_REDUCE,                           \
              Order_t order = VALUE_INDEX, ASC_CALLER)                                             \
    {                                                                                              \
        asc_reduce_repeats_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src),                        \
                              asc_reduce_order(order), ASC_C_EXTENT_REDUCE);                       \
    }
ASC_COMPAT_V_EXTREME(vcmax, ASC_MAX)
ASC_COMPAT_V_EXTREME(vcmin, ASC_MIN)

template <typename T>
void vcadd(T *dst, const T *src, uint8_t times, ASC_C_STRIDES_REDUCE, bool accumulates = false,
           ASC_CALLER)
{
    if (accumulates)
        asc_trap_at(site, "asccpu has no vcadd into the accumulator: use ReduceSum");
    asc_reduce_repeats_at(site, ASC_ADD, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), ASC_ONLY_VALUE,
                          ASC_C_EXTENT_REDUCE);
}

#endif
