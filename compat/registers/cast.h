// Cast and Truncate on registers, and the calls that have a cast built in.
#ifndef ASCCPU_COMPAT_REGISTERS_CAST_H
#define ASCCPU_COMPAT_REGISTERS_CAST_H

#include "arithmetic.h"

namespace AscendC::Reg {

struct CastTrait {
    RegLayout layoutMode = RegLayout::UNKNOWN;
    SatMode satMode = SatMode::UNKNOWN;
    MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
    RoundMode roundMode = RoundMode::UNKNOWN;
};
inline constexpr CastTrait castTrait;

} // namespace AscendC::Reg

// Kernels lean on these, which the toolkit leaks.
namespace AscendC {
inline constexpr Reg::CastTrait layoutZMrgZ{Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                            Reg::MaskMergeMode::ZEROING},
    layoutZMrgZRndR{Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN, Reg::MaskMergeMode::ZEROING,
                    RoundMode::CAST_RINT},
    layoutZSatSMrgZRndR{Reg::RegLayout::ZERO, Reg::SatMode::SAT, Reg::MaskMergeMode::ZEROING,
                        RoundMode::CAST_RINT};
} // namespace AscendC

namespace asc_compat {

constexpr asc_round_mode round_mode_of(AscendC::RoundMode mode)
{
    return mode == AscendC::RoundMode::CAST_ZERO ? ASC_CAST_TRUNC
           : mode > AscendC::RoundMode::CAST_ODD ? ASC_CAST_RINT
                                                 : asc_round_mode(mode);
}

namespace reg {

// The elements of a pair go with the lanes of the same numbers.
template <AscendC::RoundMode mode, unsigned part, bool saturate, asc_inactive inactive, typename S,
          typename V>
ASC_REG_CALL void cast(S &dst, const V &src, const vector_bool &mask)
{
    if constexpr (is_pair<S> || is_pair<V>) {
        static_assert(width_of<S> + width_of<V> == 12, "a pair is cast to or from 32 bits");
        const Halves<vector_bool> masks(mask);
        Halves<std::conditional_t<is_pair<S>, S, V>> wide;
        for (unsigned half = 0; half < 2; half++)
            if constexpr (is_pair<S>) {
                Vector<LaneOf<V>> spread;
                asc_reg_unpack(4, false, &spread.asc, ASC_RAW(src), half);
                cast<mode, 0, saturate, ASC_ZEROING>(wide.of[half], spread, masks.of[half]);
            } else {
                cast<mode, 0, saturate, ASC_ZEROING>(
                    reinterpret_cast<Vector<LaneOf<S>> &>(wide.of[half]), Halves<V>(src).of[half],
                    masks.of[half]);
            }
        std::conditional_t<is_pair<S>, S, V> result;
        wide.put(result);
        move<inactive>(dst, result, &mask.asc);
    } else {
        asc_reg_cast(lane_of<S>, lane_of<V>, ASC_RAW(dst), ASC_RAW(src), &mask.asc,
                     {round_mode_of(mode), part, saturate, mode == AscendC::RoundMode::CAST_HYBRID,
                      inactive});
    }
}

constexpr unsigned part_of(AscendC::Reg::RegLayout layout)
{
    return layout == AscendC::Reg::RegLayout::UNKNOWN ? 0 : unsigned(layout);
}

} // namespace reg
} // namespace asc_compat

namespace AscendC::Reg {

// GCC 12 crashes on some references to a class template's member, and C++20 can do without them.
#if __cpp_nontype_template_args >= 201911
using CastTraitArgument = CastTrait;
#else
using CastTraitArgument = const CastTrait &;
#endif

template <typename T = DefaultType, typename U = DefaultType, CastTraitArgument trait = castTrait,
          typename S, typename V>
inline void Cast(S &dst, const V &src, const MaskReg &mask)
{
    asc_compat::reg::cast<trait.roundMode, asc_compat::reg::part_of(trait.layoutMode),
                          trait.satMode == SatMode::SAT, asc_compat::inactive_of(trait.mrgMode)>(
        dst, src, mask);
}

template <typename T = DefaultType, RoundMode rounding = RoundMode::CAST_NONE,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename S>
ASC_REG_CALL void Truncate(S &dst, const S &src, const MaskReg &mask)
{
    asc_reg_round(asc_compat::lane_of<S>, ASC_RAW(dst), ASC_RAW(src),
                  asc_compat::round_mode_of(rounding), &mask.asc, asc_compat::inactive_of(mode));
}

#define ASC_COMPAT_REG_FUSED(MulsCast, ExpSub)                                                     \
    template <typename T0 = DefaultType, typename T1 = DefaultType, typename T2,                   \
              RegLayout layout = RegLayout::ZERO, typename S, typename V>                          \
    void MulsCast(S &dst, const V &src, T2 scalar, const MaskReg &mask)                            \
    {                                                                                              \
        V product;                                                                                 \
        Muls(product, src, scalar, mask);                                                          \
        asc_compat::reg::cast<RoundMode::CAST_ROUND, asc_compat::reg::part_of(layout), false,      \
                              ASC_ZEROING>(dst, product, mask);                                    \
    }                                                                                              \
    template <typename T = DefaultType, typename U = DefaultType,                                  \
              RegLayout layout = RegLayout::ZERO, MaskMergeMode mode = MaskMergeMode::ZEROING,     \
              typename S, typename V>                                                              \
    void ExpSub(S &dst, const V &src0, const V &src1, const MaskReg &mask)                         \
    {                                                                                              \
        constexpr unsigned part = asc_compat::reg::part_of(layout);                                \
        S a, b;                                                                                    \
        asc_compat::reg::cast<RoundMode::CAST_NONE, part, false, ASC_ZEROING>(a, src0, mask);      \
        asc_compat::reg::cast<RoundMode::CAST_NONE, part, false, ASC_ZEROING>(b, src1, mask);      \
        Sub(a, a, b, mask);                                                                        \
        Exp<T, mode>(dst, a, mask);                                                                \
    }
ASC_COMPAT_REG_FUSED(MulsCast, ExpSub)
ASC_COMPAT_REG_FUSED(FusedMulsCast, FusedExpSub)

} // namespace AscendC::Reg

#endif
