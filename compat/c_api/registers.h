// The calls on registers in Ascend C's interface for C, which are other names for the compiler's.
#ifndef ASCCPU_COMPAT_C_API_REGISTERS_H
#define ASCCPU_COMPAT_C_API_REGISTERS_H

#include "vector.h"

#undef asc_arange
#undef asc_ceil
#undef asc_floor
#undef asc_ln
#undef asc_muls
#undef asc_reduce_sum
#undef asc_round
#undef asc_scatter
#undef asc_trunc
#undef asc_xor

using iter_reg = vector_address;
using vector_load_unalign = vector_align;
using vector_store_unalign = vector_align;

// The same operands, and then these tags.
#define ASC_C_REG(name, raw, ...)                                                                  \
    template <typename Dst, typename... Operands,                                                  \
              typename = std::enable_if_t<asc_compat::is_register<Dst> ||                          \
                                          std::is_same_v<Dst, vector_bool>>>                       \
    inline auto name(Dst &dst, Operands &&...operands)                                             \
        -> decltype(raw(dst, operands..., ##__VA_ARGS__))                                          \
    {                                                                                              \
        raw(dst, operands..., ##__VA_ARGS__);                                                      \
    }

ASC_C_REG(asc_abs, vabs)
ASC_C_REG(asc_exp, vexp)
ASC_C_REG(asc_ln, vln)
ASC_C_REG(asc_neg, vneg)
ASC_C_REG(asc_not, vnot)
ASC_C_REG(asc_not, pnot)
ASC_C_REG(asc_relu, vrelu)
ASC_C_REG(asc_sqrt, vsqrt)
ASC_C_REG(asc_add, vadd)
ASC_C_REG(asc_add, vaddc)
ASC_C_REG(asc_addc, vaddcs)
ASC_C_REG(asc_sub, vsub)
ASC_C_REG(asc_sub, vsubc)
ASC_C_REG(asc_subc, vsubcs)
ASC_C_REG(asc_mul, vmul)
ASC_C_REG(asc_mull, vmull)
ASC_C_REG(asc_madd, vmadd)
ASC_C_REG(asc_div, vdiv)
ASC_C_REG(asc_max, vmax)
ASC_C_REG(asc_min, vmin)
ASC_C_REG(asc_and, vand)
ASC_C_REG(asc_and, pand)
ASC_C_REG(asc_or, vor)
ASC_C_REG(asc_or, por)
ASC_C_REG(asc_xor, vxor)
ASC_C_REG(asc_xor, pxor)
ASC_C_REG(asc_select, vsel)
ASC_C_REG(asc_select, psel)
ASC_C_REG(asc_shiftleft, vshl)
ASC_C_REG(asc_shiftright, vshr)
ASC_C_REG(asc_prelu, vprelu)
ASC_C_REG(asc_abs_sub, vabsdif)
ASC_C_REG(asc_exp_sub, vexpdif, PART_EVEN)
ASC_C_REG(asc_exp_sub_v2, vexpdif, PART_ODD)
ASC_C_REG(asc_add_scalar, vadds)
ASC_C_REG(asc_mul_scalar, vmuls)
ASC_C_REG(asc_max_scalar, vmaxs)
ASC_C_REG(asc_min_scalar, vmins)
ASC_C_REG(asc_shiftleft_scalar, vshls)
ASC_C_REG(asc_shiftright_scalar, vshrs)
ASC_C_REG(asc_axpy, vaxpy)
ASC_C_REG(asc_leakyrelu, vlrelu)
ASC_C_REG(asc_muls, vmulscvt, PART_EVEN)
ASC_C_REG(asc_muls_v2, vmulscvt, PART_ODD)
ASC_C_REG(asc_reduce_sum, vcadd)
ASC_C_REG(asc_reduce_max, vcmax)
ASC_C_REG(asc_reduce_min, vcmin)
ASC_C_REG(asc_reduce_sum_datablock, vcgadd)
ASC_C_REG(asc_reduce_max_datablock, vcgmax)
ASC_C_REG(asc_reduce_min_datablock, vcgmin)
ASC_C_REG(asc_pair_reduce_sum, vcpadd)
ASC_C_REG(asc_cumulative_histogram_bin0, chistv2, Bin_N0)
ASC_C_REG(asc_cumulative_histogram_bin1, chistv2, Bin_N1)
ASC_C_REG(asc_frequency_histogram_bin0, dhistv2, Bin_N0)
ASC_C_REG(asc_frequency_histogram_bin1, dhistv2, Bin_N1)
ASC_C_REG(asc_duplicate, vdup)
ASC_C_REG(asc_arange, vci, INC_ORDER)
ASC_C_REG(asc_arange_descend, vci, DEC_ORDER)
ASC_C_REG(asc_copy, vmov, MODE_ZEROING)
ASC_C_REG(asc_intlv, vintlv)
ASC_C_REG(asc_deintlv, vdintlv)
ASC_C_REG(asc_pack, vpack, LOWER)
ASC_C_REG(asc_pack, ppack, LOWER)
ASC_C_REG(asc_pack_v2, vpack, HIGHER)
ASC_C_REG(asc_pack_v2, ppack, HIGHER)
ASC_C_REG(asc_unpack_lower, vunpack, LOWER)
ASC_C_REG(asc_unpack_lower, punpack, LOWER)
ASC_C_REG(asc_unpack_upper, vunpack, HIGHER)
ASC_C_REG(asc_unpack_upper, punpack, HIGHER)
ASC_C_REG(asc_squeeze, vsqz, MODE_NO_STORED)
ASC_C_REG(asc_squeeze_v2, vsqz, MODE_STORED)
ASC_C_REG(asc_unsqueeze, vusqz)

template <typename T, typename Scalar>
void asc_duplicate_scalar(asc_compat::Vector<T> &dst, Scalar value)
{
    vbr(dst, value);
}
ASC_C_REG(asc_duplicate_scalar, vdup)

template <typename... Mask> void asc_copy(vector_bool &dst, const vector_bool &src, Mask... mask)
{
    pmov(dst, src, mask...);
}
template <typename T, typename Index>
void asc_gather(asc_compat::Vector<T> &dst, const asc_compat::Vector<T> &src,
                const asc_compat::Vector<Index> &indices)
{
    vselr(dst, src, indices);
}
inline void asc_clear_ar_spr()
{
    sprclr(SPR_AR);
}

#define ASC_C_COMPARISON(name)                                                                     \
    ASC_C_REG(asc_##name, vcmp_##name) ASC_C_REG(asc_##name##_scalar, vcmps_##name)
ASC_C_COMPARISON(eq)
ASC_C_COMPARISON(ne)
ASC_C_COMPARISON(lt)
ASC_C_COMPARISON(le)
ASC_C_COMPARISON(gt)
ASC_C_COMPARISON(ge)

#define ASC_C_MASKS(bits)                                                                          \
    ASC_C_REG(asc_intlv_b##bits, pintlv_b##bits)                                                   \
    ASC_C_REG(asc_deintlv_b##bits, pdintlv_b##bits)                                                \
    template <typename Pattern> vector_bool asc_create_mask_b##bits(Pattern pattern)               \
    {                                                                                              \
        return pset_b##bits(pattern);                                                              \
    }                                                                                              \
    inline vector_bool asc_update_mask_b##bits(uint32_t &remaining)                                \
    {                                                                                              \
        return plt_b##bits(remaining, POST_UPDATE);                                                \
    }
ASC_C_MASKS(8)
ASC_C_MASKS(16)
ASC_C_MASKS(32)
inline constexpr auto &asc_get_mask_spr_b16 = movp_b16, &asc_get_mask_spr_b32 = movp_b32;

#define ASC_C_WHOLE(name, rounding)                                                                \
    template <typename T>                                                                          \
    void name(asc_compat::Vector<T> &dst, const asc_compat::Vector<T> &src,                        \
              const vector_bool &mask)                                                             \
    {                                                                                              \
        vtrc(dst, src, rounding, mask);                                                            \
    }
ASC_C_WHOLE(asc_ceil, ROUND_C)
ASC_C_WHOLE(asc_floor, ROUND_F)
ASC_C_WHOLE(asc_rint, ROUND_R)
ASC_C_WHOLE(asc_round, ROUND_A)
ASC_C_WHOLE(asc_trunc, ROUND_Z)

// A cast's name has its rounding, then _sat, then which narrow lanes: _v2 for the second, and so
// on.
#define ASC_C_REG_CAST(name, ...)                                                                  \
    template <typename To, typename From>                                                          \
    void asc_##name(asc_compat::Vector<To> &dst, const asc_compat::Vector<From> &src,              \
                    const vector_bool &mask)                                                       \
    {                                                                                              \
        vcvt(dst, src, mask, __VA_ARGS__);                                                         \
    }
#define ASC_C_PARTS_1 ASC_C_REG_CAST
#define ASC_C_PARTS_2(name, ...)                                                                   \
    ASC_C_REG_CAST(name, __VA_ARGS__) ASC_C_REG_CAST(name##_v2, __VA_ARGS__, PART_P1)
#define ASC_C_PARTS_4(name, ...)                                                                   \
    ASC_C_PARTS_2(name, __VA_ARGS__)                                                               \
    ASC_C_REG_CAST(name##_v3, __VA_ARGS__, PART_P2) ASC_C_REG_CAST(name##_v4, __VA_ARGS__, PART_P3)
#define ASC_C_PLAIN(name, parts, rounding) ASC_C_PARTS_##parts(name, rounding)
#define ASC_C_SATURATING(name, parts, rounding)                                                    \
    ASC_C_PLAIN(name, parts, rounding) ASC_C_PARTS_##parts(name##_sat, rounding, RS_ENABLE)
#define ASC_C_ROUNDINGS(KIND, name, parts)                                                         \
    KIND(name##_rn, parts, ROUND_R)                                                                \
    KIND(name##_rna, parts, ROUND_A)                                                               \
    KIND(name##_rd, parts, ROUND_F)                                                                \
    KIND(name##_ru, parts, ROUND_C) KIND(name##_rz, parts, ROUND_Z)
#define ASC_C_WIDENING(name, parts) ASC_C_PLAIN(name, parts, ROUND_R)
#define ASC_C_NARROWING(name, parts) ASC_C_SATURATING(name, parts, ROUND_R)

ASC_C_ROUNDINGS(ASC_C_SATURATING, float2half, 2)
ASC_C_ROUNDINGS(ASC_C_SATURATING, float2bfloat16, 2)
ASC_C_ROUNDINGS(ASC_C_SATURATING, float2int16, 2)
ASC_C_ROUNDINGS(ASC_C_SATURATING, float2int32, 1)
ASC_C_ROUNDINGS(ASC_C_SATURATING, float2int64, 2)
ASC_C_ROUNDINGS(ASC_C_SATURATING, half2int4x2, 4)
ASC_C_ROUNDINGS(ASC_C_SATURATING, half2int8, 2)
ASC_C_ROUNDINGS(ASC_C_SATURATING, half2uint8, 2)
ASC_C_ROUNDINGS(ASC_C_SATURATING, half2int16, 1)
ASC_C_ROUNDINGS(ASC_C_SATURATING, bfloat162half, 1)
ASC_C_ROUNDINGS(ASC_C_SATURATING, bfloat162int32, 2)
ASC_C_ROUNDINGS(ASC_C_PLAIN, half2int32, 2)
ASC_C_ROUNDINGS(ASC_C_PLAIN, half2bfloat16, 1)
ASC_C_ROUNDINGS(ASC_C_PLAIN, bfloat162e2m1x2, 4)
ASC_C_ROUNDINGS(ASC_C_PLAIN, bfloat162e1m2x2, 4)
ASC_C_ROUNDINGS(ASC_C_PLAIN, int162half, 1)
ASC_C_ROUNDINGS(ASC_C_PLAIN, int322float, 1)
ASC_C_ROUNDINGS(ASC_C_PLAIN, int642float, 2)
ASC_C_SATURATING(float2half_ro, 2, ROUND_O)
ASC_C_SATURATING(float2e4m3_rn, 4, ROUND_R)
ASC_C_SATURATING(float2e5m2_rn, 4, ROUND_R)
ASC_C_SATURATING(float2hif8_rna, 4, ROUND_A)
ASC_C_SATURATING(float2hif8_rh, 4, ROUND_H)
ASC_C_SATURATING(half2hif8_rna, 2, ROUND_A)
ASC_C_SATURATING(half2hif8_rh, 2, ROUND_H)
ASC_C_NARROWING(int162uint8, 2)
ASC_C_NARROWING(uint162uint8, 2)
ASC_C_NARROWING(int322uint8, 4)
ASC_C_NARROWING(int322int16, 2)
ASC_C_NARROWING(int322uint16, 2)
ASC_C_NARROWING(uint322uint8, 4)
ASC_C_NARROWING(uint322int16, 2)
ASC_C_NARROWING(uint322uint16, 2)
ASC_C_NARROWING(int642int32, 2)
ASC_C_WIDENING(half2float, 2)
ASC_C_WIDENING(bfloat162float, 2)
ASC_C_WIDENING(e4m32float, 4)
ASC_C_WIDENING(e5m22float, 4)
ASC_C_WIDENING(hif82float, 4)
ASC_C_WIDENING(hif82half, 2)
ASC_C_WIDENING(e2m1x22bfloat16, 4)
ASC_C_WIDENING(e1m2x22bfloat16, 4)
ASC_C_WIDENING(int4x22half, 4)
ASC_C_WIDENING(int4x22bfloat16, 4)
ASC_C_WIDENING(int4x22int16, 4)
ASC_C_WIDENING(int82half, 2)
ASC_C_WIDENING(int82int16, 2)
ASC_C_WIDENING(int82int32, 4)
ASC_C_WIDENING(uint82half, 2)
ASC_C_WIDENING(uint82uint16, 2)
ASC_C_WIDENING(uint82uint32, 4)
ASC_C_WIDENING(int162float, 2)
ASC_C_WIDENING(int162int32, 2)
ASC_C_WIDENING(int162uint32, 2)
ASC_C_WIDENING(uint162uint32, 2)
ASC_C_WIDENING(int322int64, 2)

#endif
