// Making and combining masks.
#ifndef ASCCPU_COMPAT_REGISTERS_MASKS_H
#define ASCCPU_COMPAT_REGISTERS_MASKS_H

#include "types.h"

namespace AscendC::Reg {

enum class MaskPattern {
    ALL,
    VL1,
    VL2,
    VL3,
    VL4,
    VL8,
    VL16,
    VL32,
    VL64,
    VL128,
    M3,
    M4,
    H,
    Q,
    ALLF = 15
};

template <typename T, MaskPattern pattern = MaskPattern::ALL,
          const RegTrait &trait = RegTraitNumOne>
ASC_REG_CALL MaskReg CreateMask()
{
    constexpr unsigned width = sizeof(T) / trait.REG_NUM, lanes = ASC_REG_BYTES / width;
    constexpr unsigned counts[16] = {lanes, 1,  2,   3, 4, 8,         16,
                                     32,    64, 128, 0, 0, lanes / 2, lanes / 4};
    MaskReg mask;
    if constexpr (pattern == MaskPattern::M3 || pattern == MaskPattern::M4)
        asc_mask_every(width, &mask.asc, pattern == MaskPattern::M3 ? 3 : 4);
    else
        asc_mask_first(width, &mask.asc, counts[int(pattern)]);
    return mask;
}

template <typename T, const RegTrait &trait = RegTraitNumOne>
ASC_REG_CALL MaskReg UpdateMask(uint32_t &remaining)
{
    MaskReg mask;
    asc_mask_take(sizeof(T) / trait.REG_NUM, &mask.asc, &remaining);
    return mask;
}

template <typename T> MaskReg MoveMask()
{
    static_assert(sizeof(T) == 2 || sizeof(T) == 4, "MoveMask takes a type of 16 or 32 bits");
    MaskReg mask;
    asc_mask_from_vector_mask(sizeof(T), &mask.asc);
    return mask;
}

template <typename T = DefaultType, int16_t offset, typename U>
void MaskGenWithRegTensor(MaskReg &dst, const U &src)
{
    constexpr unsigned width = asc_compat::width_of<U>;
    static_assert(offset >= 0 && offset < 8 * width, "the offset lies past the register");
    asc_mask_from_bits(&dst.asc, reinterpret_cast<const char *>(&src) + offset * 32 / width, width);
}

// Each call has a name of its own, and shares that of the call on registers.
#define ASC_COMPAT_MASK_LOGIC(name, op)                                                            \
    ASC_REG_CALL void Mask##name(MaskReg &dst, const MaskReg &a, const MaskReg &b,                 \
                                 const MaskReg &mask)                                              \
    {                                                                                              \
        asc_reg_binary(op, ASC_UINT8, &dst.asc, &a.asc, &b.asc, &mask.asc, ASC_ZEROING);           \
    }                                                                                              \
    inline void name(MaskReg &dst, const MaskReg &a, const MaskReg &b, const MaskReg &mask)        \
    {                                                                                              \
        Mask##name(dst, a, b, mask);                                                               \
    }
ASC_COMPAT_MASK_LOGIC(And, ASC_AND)
ASC_COMPAT_MASK_LOGIC(Or, ASC_OR)
ASC_COMPAT_MASK_LOGIC(Xor, ASC_XOR)

inline void MaskNot(MaskReg &dst, const MaskReg &src, const MaskReg &mask)
{
    MaskXor(dst, src, mask, mask);
}
inline void Not(MaskReg &dst, const MaskReg &src, const MaskReg &mask)
{
    MaskNot(dst, src, mask);
}

inline void MaskMov(MaskReg &dst, const MaskReg &src, const MaskReg &mask)
{
    MaskAnd(dst, src, src, mask);
}
inline void MaskMov(MaskReg &dst, const MaskReg &src)
{
    dst = src;
}
inline void Move(MaskReg &dst, const MaskReg &src, const MaskReg &mask)
{
    MaskMov(dst, src, mask);
}
inline void Move(MaskReg &dst, const MaskReg &src)
{
    dst = src;
}

ASC_REG_CALL void MaskSel(MaskReg &dst, const MaskReg &a, const MaskReg &b, const MaskReg &mask)
{
    asc_reg_select(1, &dst.asc, &a.asc, &b.asc, &mask.asc);
}
inline void Select(MaskReg &dst, const MaskReg &a, const MaskReg &b, const MaskReg &mask)
{
    MaskSel(dst, a, b, mask);
}

template <HighLowPart part = HighLowPart::LOWEST>
ASC_REG_CALL void MaskPack(MaskReg &dst, const MaskReg &src)
{
    asc_reg_pack(1, &dst.asc, &src.asc, part == HighLowPart::HIGHEST);
}
template <HighLowPart part = HighLowPart::LOWEST> void Pack(MaskReg &dst, const MaskReg &src)
{
    MaskPack<part>(dst, src);
}

template <HighLowPart part = HighLowPart::LOWEST>
ASC_REG_CALL void MaskUnPack(MaskReg &dst, const MaskReg &src)
{
    asc_reg_unpack(1, false, &dst.asc, &src.asc, part == HighLowPart::HIGHEST);
}
template <HighLowPart part = HighLowPart::LOWEST> void UnPack(MaskReg &dst, const MaskReg &src)
{
    MaskUnPack<part>(dst, src);
}

template <typename T>
ASC_REG_CALL void MaskInterleave(MaskReg &first, MaskReg &second, const MaskReg &even,
                                 const MaskReg &odd)
{
    asc_reg_interleave(sizeof(T), &first.asc, &second.asc, &even.asc, &odd.asc);
}
template <typename T>
ASC_REG_CALL void MaskDeInterleave(MaskReg &even, MaskReg &odd, const MaskReg &first,
                                   const MaskReg &second)
{
    asc_reg_deinterleave(sizeof(T), &even.asc, &odd.asc, &first.asc, &second.asc);
}
template <typename T>
void Interleave(MaskReg &first, MaskReg &second, const MaskReg &even, const MaskReg &odd)
{
    MaskInterleave<T>(first, second, even, odd);
}
template <typename T>
void DeInterleave(MaskReg &even, MaskReg &odd, const MaskReg &first, const MaskReg &second)
{
    MaskDeInterleave<T>(even, odd, first, second);
}

} // namespace AscendC::Reg

#endif
