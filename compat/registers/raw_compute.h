// The compiler's own calls that compute on registers and masks. Their options are tags, which
// follow the operands, and each may be left out.
#ifndef ASCCPU_COMPAT_REGISTERS_RAW_COMPUTE_H
#define ASCCPU_COMPAT_REGISTERS_RAW_COMPUTE_H

#include "raw_types.h"

// The operands of one call may be different wrappers of the same register type.
#define ASC_RAW_CALL(name, operands, ...)                                                          \
    template <typename R, typename A = R, typename B = R, typename C = R, typename... Tags,        \
              typename = asc_compat::IfRegister<R>>                                                \
    inline void name(ASC_COMPAT_SPLICE operands, Tags...)                                          \
    {                                                                                              \
        using namespace asc_compat::reg;                                                           \
        using namespace AscendC::Reg;                                                              \
        [[maybe_unused]] constexpr auto mode = merging<Tags...>;                                   \
        __VA_ARGS__;                                                                               \
    }
#define ASC_RAW_OF_ONE(name, ...)                                                                  \
    ASC_RAW_CALL(name, (R & dst, const A &a, const vector_bool &mask), __VA_ARGS__)
#define ASC_RAW_OF_TWO(name, ...)                                                                  \
    ASC_RAW_CALL(name, (R & dst, const A &a, const B &b, const vector_bool &mask), __VA_ARGS__)

namespace asc_compat::reg {

template <typename R> auto &plain(const R &reg)
{
    return *reinterpret_cast<typename R::RegType *>(const_cast<R *>(&reg));
}

// The remainder has the divisor's sign.
template <auto mode, typename R> void floor_remainder(R &dst, R a, R b, const vector_bool &mask)
{
    using namespace AscendC::Reg;
    R rest, signs, moved;
    MaskReg is_inexact, needs_moving;
    Div(rest, a, b, mask);
    Mul(rest, rest, b, mask);
    Sub(rest, a, rest, mask);
    Xor(signs, rest, b, mask);
    Add(moved, rest, b, mask);
    Compares<DefaultType, AscendC::CMPMODE::NE>(is_inexact, rest, 0, mask);
    Compares<DefaultType, AscendC::CMPMODE::LT>(needs_moving, signs, 0, is_inexact);
    Select(rest, moved, rest, needs_moving);
    move<inactive_of(mode)>(dst, rest, &mask.asc);
}

} // namespace asc_compat::reg

#define ASC_RAW_UNARY(name, op) ASC_RAW_OF_ONE(name, binary<op, mode>(dst, a, a, mask))
ASC_RAW_UNARY(vabs, ASC_ABS)
ASC_RAW_UNARY(vexp, ASC_EXP)
ASC_RAW_UNARY(vln, ASC_LN)
ASC_RAW_UNARY(vnot, ASC_NOT)
ASC_RAW_UNARY(vrelu, ASC_RELU)
ASC_RAW_UNARY(vsqrt, ASC_SQRT)
ASC_RAW_OF_ONE(vneg, Neg<DefaultType, mode>(plain(dst), plain(a), mask))

#define ASC_RAW_BINARY(name, op) ASC_RAW_OF_TWO(name, binary<op, mode>(dst, a, b, mask))
#define ASC_RAW_BINARY_AND_SCALAR(name, with_scalar, op)                                           \
    ASC_RAW_BINARY(name, op)                                                                       \
    ASC_RAW_OF_TWO(with_scalar, binary<op, mode>(dst, a, asc_compat::Splat<R>(b), mask))
ASC_RAW_BINARY_AND_SCALAR(vadd, vadds, ASC_ADD)
ASC_RAW_BINARY_AND_SCALAR(vmul, vmuls, ASC_MUL)
ASC_RAW_BINARY_AND_SCALAR(vmax, vmaxs, ASC_MAX)
ASC_RAW_BINARY_AND_SCALAR(vmin, vmins, ASC_MIN)
ASC_RAW_BINARY_AND_SCALAR(vshl, vshls, ASC_SHIFT_LEFT)
ASC_RAW_BINARY_AND_SCALAR(vshr, vshrs, ASC_SHIFT_RIGHT)
ASC_RAW_BINARY_AND_SCALAR(vprelu, vlrelu, ASC_LEAKY_RELU)
ASC_RAW_BINARY(vsub, ASC_SUB)
ASC_RAW_BINARY(vdiv, ASC_DIV)
ASC_RAW_BINARY(vand, ASC_AND)
ASC_RAW_BINARY(vor, ASC_OR)
ASC_RAW_BINARY(vxor, ASC_XOR)
ASC_RAW_OF_TWO(vmod, floor_remainder<mode>(plain(dst), plain(a), plain(b), mask))
ASC_RAW_OF_TWO(vmula, mul_add<mode>(dst, a, b, dst, mask))
ASC_RAW_OF_TWO(vmadd, mul_add<mode>(dst, dst, a, b, mask))
ASC_RAW_OF_TWO(vaxpy, mul_add<mode>(dst, a, asc_compat::Splat<R>(b), dst, mask))
ASC_RAW_OF_TWO(vabsdif, AbsSub<DefaultType, mode>(plain(dst), plain(a), plain(b), mask))
ASC_RAW_OF_TWO(vsel, Select(plain(dst), plain(a), plain(b), mask))
ASC_RAW_OF_TWO(vexpdif, ExpSub<DefaultType, DefaultType, tag_or<RegLayout::ZERO, Tags...>()>(
                            plain(dst), plain(a), plain(b), mask))
ASC_RAW_OF_TWO(vmulscvt, MulsCast<DefaultType, DefaultType, B, tag_or<RegLayout::ZERO, Tags...>()>(
                             plain(dst), plain(a), b, mask))
ASC_RAW_CALL(vmull, (R & low, C &high, const A &a, const B &b, const vector_bool &mask),
             Mull(plain(low), plain(high), plain(a), plain(b), mask))

#define ASC_RAW_CARRY(name, Name, Chained)                                                         \
    ASC_RAW_CALL(name,                                                                             \
                 (vector_bool & carry, R & dst, const A &a, const B &b, const vector_bool &mask),  \
                 Name(carry, plain(dst), plain(a), plain(b), mask))                                \
    ASC_RAW_CALL(name##s,                                                                          \
                 (vector_bool & carry, R & dst, const A &a, const B &b, const vector_bool &in,     \
                  const vector_bool &mask),                                                        \
                 Chained(carry, plain(dst), plain(a), plain(b), in, mask))
ASC_RAW_CARRY(vaddc, Add, AddC)
ASC_RAW_CARRY(vsubc, Sub, SubC)

#define ASC_RAW_COMPARISON(name, MODE)                                                             \
    ASC_RAW_CALL(vcmp_##name,                                                                      \
                 (vector_bool & dst, const R &a, const B &b, const vector_bool &mask),             \
                 compare<AscendC::CMPMODE::MODE>(dst, a, b, mask))                                 \
    ASC_RAW_CALL(vcmps_##name, (vector_bool & dst, const R &a, B b, const vector_bool &mask),      \
                 compare<AscendC::CMPMODE::MODE>(dst, a, asc_compat::Splat<R>(b), mask))
ASC_RAW_COMPARISON(eq, EQ)
ASC_RAW_COMPARISON(ne, NE)
ASC_RAW_COMPARISON(lt, LT)
ASC_RAW_COMPARISON(le, LE)
ASC_RAW_COMPARISON(gt, GT)
ASC_RAW_COMPARISON(ge, GE)

#define ASC_RAW_REDUCTION(name, op)                                                                \
    ASC_RAW_OF_ONE(vc##name, reduce<op>(plain(dst), plain(a), mask))                               \
    ASC_RAW_OF_ONE(vcg##name,                                                                      \
                   reduce_groups<op, 32 / asc_compat::width_of<R>>(plain(dst), plain(a), mask))
ASC_RAW_REDUCTION(add, ASC_ADD)
ASC_RAW_REDUCTION(max, ASC_MAX)
ASC_RAW_REDUCTION(min, ASC_MIN)
ASC_RAW_OF_ONE(vcpadd, reduce_groups<ASC_ADD, 2>(plain(dst), plain(a), mask))

#define ASC_RAW_HISTOGRAM(name, TYPE)                                                              \
    ASC_RAW_OF_ONE(                                                                                \
        name, Histograms<DefaultType, DefaultType, tag_or<HistogramsBinType::BIN0, Tags...>(),     \
                         HistogramsType::TYPE>(dst, a, mask))
ASC_RAW_HISTOGRAM(chistv2, ACCUMULATE)
ASC_RAW_HISTOGRAM(dhistv2, FREQUENCY)

ASC_RAW_OF_ONE(vcvt, cast<tag_or<AscendC::RoundMode::CAST_RINT, Tags...>(),
                          part_of(tag_or<RegLayout::ZERO, Tags...>()),
                          tag_or<SatMode::NO_SAT, Tags...>() == SatMode::SAT, inactive_of(mode)>(
                         plain(dst), plain(a), mask))
ASC_RAW_CALL(vtrc, (R & dst, const A &a, B, const vector_bool &mask),
             Truncate<DefaultType, B::value, mode>(plain(dst), plain(a), mask))

ASC_RAW_CALL(vbr, (R & dst, const A &value), Duplicate(plain(dst), value))
ASC_RAW_OF_ONE(vdup, if constexpr (asc_compat::is_register<A>)
                         Duplicate<DefaultType, tag_or<HighLowPart::LOWEST, Tags...>(), mode>(
                             plain(dst), plain(a), mask);
               else Duplicate<DefaultType, mode>(plain(dst), a, mask))
ASC_RAW_CALL(vci, (R & dst, const A &first),
             Arange<DefaultType, tag_or<IndexOrder::INCREASE_ORDER, Tags...>()>(plain(dst), first))
ASC_RAW_OF_ONE(vmov,
               move<inactive_of(tag_or<MaskMergeMode::MERGING, Tags...>())>(dst, a, &mask.asc))
template <typename R, typename A> inline void vmov(R &dst, const A &src)
{
    AscendC::Reg::Move(asc_compat::reg::plain(dst), asc_compat::reg::plain(src));
}

ASC_RAW_CALL(vintlv, (R & dst0, C &dst1, const A &a, const B &b),
             Interleave(plain(dst0), plain(dst1), plain(a), plain(b)))
ASC_RAW_CALL(vdintlv, (R & dst0, C &dst1, const A &a, const B &b),
             DeInterleave(plain(dst0), plain(dst1), plain(a), plain(b)))
ASC_RAW_CALL(vpack, (R & dst, const A &a, B), Pack<DefaultType, DefaultType, B::value>(dst, a))
ASC_RAW_CALL(vunpack, (R & dst, const A &a, B), UnPack<DefaultType, DefaultType, B::value>(dst, a))
ASC_RAW_CALL(vselr, (R & dst, const A &a, const B &indices), Gather(plain(dst), plain(a), indices))
ASC_RAW_OF_ONE(vsqz, Squeeze<DefaultType, tag_or<GatherMaskMode::NO_STORE_REG, Tags...>()>(
                         plain(dst), plain(a), mask))
ASC_RAW_CALL(vusqz, (R & dst, const vector_bool &mask), Unsqueeze(dst, mask))

template <typename Register> void sprclr(Register)
{
    static_assert(Register::value == Spr::SPR_AR, "asccpu has no other special register");
    AscendC::ClearSpr<AscendC::SpecialPurposeReg::AR>();
}

#define ASC_RAW_MASKS(bits)                                                                        \
    template <typename Pattern> vector_bool pset_b##bits(Pattern)                                  \
    {                                                                                              \
        return AscendC::Reg::CreateMask<uint##bits##_t, Pattern::value>();                         \
    }                                                                                              \
    template <typename Pattern> vector_bool pge_b##bits(Pattern pattern)                           \
    {                                                                                              \
        return pset_b##bits(pattern);                                                              \
    }                                                                                              \
    inline vector_bool plt_b##bits(uint32_t &remaining, decltype(POST_UPDATE))                     \
    {                                                                                              \
        return AscendC::Reg::UpdateMask<uint##bits##_t>(remaining);                                \
    }                                                                                              \
    inline constexpr auto &pintlv_b##bits = AscendC::Reg::MaskInterleave<uint##bits##_t>;          \
    inline constexpr auto &pdintlv_b##bits = AscendC::Reg::MaskDeInterleave<uint##bits##_t>;
ASC_RAW_MASKS(8)
ASC_RAW_MASKS(16)
ASC_RAW_MASKS(32)

inline constexpr auto &pand = AscendC::Reg::MaskAnd, &por = AscendC::Reg::MaskOr,
                      &pxor = AscendC::Reg::MaskXor, &psel = AscendC::Reg::MaskSel;
inline constexpr auto &pnot = AscendC::Reg::MaskNot;
inline constexpr auto &movp_b16 = AscendC::Reg::MoveMask<uint16_t>,
                      &movp_b32 = AscendC::Reg::MoveMask<uint32_t>;

template <typename... Mask> void pmov(vector_bool &dst, const vector_bool &src, const Mask &...mask)
{
    AscendC::Reg::MaskMov(dst, src, mask...);
}
template <typename Part> void ppack(vector_bool &dst, const vector_bool &src, Part)
{
    AscendC::Reg::MaskPack<Part::value>(dst, src);
}
template <typename Part> void punpack(vector_bool &dst, const vector_bool &src, Part)
{
    AscendC::Reg::MaskUnPack<Part::value>(dst, src);
}

#endif
