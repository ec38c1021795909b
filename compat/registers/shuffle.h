// Filling registers, and moving their lanes about.
#ifndef ASCCPU_COMPAT_REGISTERS_SHUFFLE_H
#define ASCCPU_COMPAT_REGISTERS_SHUFFLE_H

#include "arithmetic.h"

namespace AscendC::Reg {

enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };
enum class GatherMaskMode { NO_STORE_REG, STORE_REG };

#define ASC_COMPAT_REG_MOVE(name)                                                                  \
    template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING, typename U,   \
              typename = asc_compat::IfRegister<U>>                                                \
    inline void name(U &dst, const U &src, const MaskReg &mask)                                    \
    {                                                                                              \
        asc_compat::reg::move<asc_compat::inactive_of(mode)>(dst, src, &mask.asc);                 \
    }                                                                                              \
    template <typename T = DefaultType, typename U, typename = asc_compat::IfRegister<U>>          \
    inline void name(U &dst, const U &src)                                                         \
    {                                                                                              \
        asc_compat::reg::move<ASC_ZEROING>(dst, src, nullptr);                                     \
    }
ASC_COMPAT_REG_MOVE(Move)
ASC_COMPAT_REG_MOVE(Copy)

template <typename T = DefaultType, typename U, typename S, typename = asc_compat::IfRegister<S>>
inline void Duplicate(S &dst, U scalar)
{
    asc_compat::reg::move<ASC_ZEROING>(dst, asc_compat::Splat<S>(scalar), nullptr);
}
template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U,
          typename S, typename = asc_compat::IfScalar<U>>
inline void Duplicate(S &dst, U scalar, const MaskReg &mask)
{
    asc_compat::reg::move<asc_compat::inactive_of(mode)>(dst, asc_compat::Splat<S>(scalar),
                                                         &mask.asc);
}
template <typename T = DefaultType, HighLowPart position = HighLowPart::LOWEST,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename S>
ASC_REG_CALL void Duplicate(S &dst, const S &src, const MaskReg &mask)
{
    constexpr unsigned width = asc_compat::reg::part_width<S>;
    constexpr unsigned lane = position == HighLowPart::LOWEST ? 0 : ASC_REG_BYTES / width - 1;
    for (unsigned part = 0; part < asc_compat::reg::parts_of<S>; part++)
        asc_reg_fill(width, ASC_RAW(dst) + part, asc_reg_get(ASC_RAW(src) + part, width, lane),
                     &mask.asc, asc_compat::inactive_of(mode));
}

template <typename T = DefaultType, IndexOrder order = IndexOrder::INCREASE_ORDER, typename U,
          typename S, typename = asc_compat::IfRegister<S>>
ASC_REG_CALL void Arange(S &dst, U first)
{
    constexpr bool descending = order == IndexOrder::DECREASE_ORDER;
    if constexpr (asc_compat::is_pair<S>) {
        asc_compat::Halves<S> halves;
        Arange<T, order>(halves.of[descending], first);
        Arange<T, order>(halves.of[!descending], asc_compat::LaneOf<S>(first) + ASC_REG_BYTES / 8);
        halves.put(dst);
    } else {
        asc_reg_count(asc_compat::lane_of<S>, ASC_RAW(dst), asc_compat::lane_bits<S>(first),
                      descending);
    }
}

#define ASC_COMPAT_REG_WEAVE(name, function)                                                       \
    template <typename T = DefaultType, typename U, typename = asc_compat::IfRegister<U>>          \
    ASC_REG_CALL void name(U &dst0, U &dst1, const U &src0, const U &src1)                         \
    {                                                                                              \
        for (unsigned part = 0; part < asc_compat::reg::parts_of<U>; part++)                       \
            function(asc_compat::reg::part_width<U>, ASC_RAW(dst0) + part, ASC_RAW(dst1) + part,   \
                     ASC_RAW(src0) + part, ASC_RAW(src1) + part);                                  \
    }
ASC_COMPAT_REG_WEAVE(Interleave, asc_reg_interleave)
ASC_COMPAT_REG_WEAVE(DeInterleave, asc_reg_deinterleave)

template <typename T = DefaultType, typename U = DefaultType,
          HighLowPart part = HighLowPart::LOWEST, typename S, typename V,
          typename = asc_compat::IfRegister<S>>
ASC_REG_CALL void Pack(S &dst, const V &src)
{
    if constexpr (asc_compat::is_pair<V>)
        *ASC_RAW(dst) = *ASC_RAW(src);
    else
        asc_reg_pack(asc_compat::width_of<S>, ASC_RAW(dst), ASC_RAW(src),
                     part == HighLowPart::HIGHEST);
}

template <typename T = DefaultType, typename U = DefaultType,
          HighLowPart part = HighLowPart::LOWEST, typename S, typename V,
          typename = asc_compat::IfRegister<S>>
ASC_REG_CALL void UnPack(S &dst, const V &src)
{
    if constexpr (asc_compat::is_pair<S>) {
        asc_compat::Halves<S> halves;
        UnPack<T, U, HighLowPart::LOWEST>(halves.of[0], src);
        UnPack<T, U, HighLowPart::HIGHEST>(halves.of[1], src);
        halves.put(dst);
    } else {
        asc_reg_unpack(asc_compat::width_of<V>, std::is_signed_v<asc_compat::LaneOf<V>>,
                       ASC_RAW(dst), ASC_RAW(src), part == HighLowPart::HIGHEST);
    }
}

template <typename T = DefaultType, typename U = DefaultType, typename S, typename V,
          typename = asc_compat::IfRegister<S>>
ASC_REG_CALL void Gather(S &dst, const S &src, const V &indices)
{
    asc_reg_permute(asc_compat::width_of<S>, ASC_RAW(dst), ASC_RAW(src), ASC_RAW(indices));
}

#define ASC_COMPAT_REG_SQUEEZE(squeeze, unsqueeze)                                                 \
    template <typename T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG,       \
              typename U>                                                                          \
    ASC_REG_CALL void squeeze(U &dst, const U &src, const MaskReg &mask)                           \
    {                                                                                              \
        for (unsigned part = 0; part < asc_compat::reg::parts_of<U>; part++)                       \
            asc_reg_squeeze(asc_compat::reg::part_width<U>, ASC_RAW(dst) + part,                   \
                            ASC_RAW(src) + part, &mask.asc, store == GatherMaskMode::STORE_REG);   \
    }                                                                                              \
    template <typename T = DefaultType, typename U>                                                \
    ASC_REG_CALL void unsqueeze(U &dst, const MaskReg &mask)                                       \
    {                                                                                              \
        asc_reg_count_active(asc_compat::width_of<U>, ASC_RAW(dst), &mask.asc);                    \
    }
ASC_COMPAT_REG_SQUEEZE(Squeeze, Unsqueeze)
ASC_COMPAT_REG_SQUEEZE(GatherMask, PrefixSum)

} // namespace AscendC::Reg

#endif
