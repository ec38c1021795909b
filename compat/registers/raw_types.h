// The types and the tags of the compiler's own calls on registers, on which PTO stands.
#ifndef ASCCPU_COMPAT_REGISTERS_RAW_TYPES_H
#define ASCCPU_COMPAT_REGISTERS_RAW_TYPES_H

#include "cast.h"
#include "memory.h"
#include "reduce.h"

#define ASC_COMPAT_VECTOR(name, T)                                                                 \
    using vector_##name = asc_compat::Vector<T>;                                                   \
    using vector_##T = vector_##name
ASC_COMPAT_VECTOR(s8, int8_t);
ASC_COMPAT_VECTOR(u8, uint8_t);
ASC_COMPAT_VECTOR(s16, int16_t);
ASC_COMPAT_VECTOR(u16, uint16_t);
ASC_COMPAT_VECTOR(s32, int32_t);
ASC_COMPAT_VECTOR(u32, uint32_t);
ASC_COMPAT_VECTOR(s64, int64_t);
ASC_COMPAT_VECTOR(u64, uint64_t);
ASC_COMPAT_VECTOR(s4x2, int4x2_t);
ASC_COMPAT_VECTOR(f32, float);
ASC_COMPAT_VECTOR(f16, half);
ASC_COMPAT_VECTOR(bf16, bfloat16_t);
ASC_COMPAT_VECTOR(hif8, hifloat8_t);
ASC_COMPAT_VECTOR(f8e4m3, fp8_e4m3fn_t);
ASC_COMPAT_VECTOR(f8e5m2, fp8_e5m2_t);
ASC_COMPAT_VECTOR(f8e8m0, fp8_e8m0_t);
ASC_COMPAT_VECTOR(f4e2m1x2, fp4x2_e2m1_t);
ASC_COMPAT_VECTOR(f4e1m2x2, fp4x2_e1m2_t);

constexpr uint32_t CCE_VL = ASC_REG_BYTES;
constexpr uint32_t ELE_CNT_B8 = CCE_VL, ELE_CNT_B16 = CCE_VL / 2, ELE_CNT_B32 = CCE_VL / 4;

// Callers make its tags from their numbers.
enum class DistVST {
    DIST_NORM_B8,
    DIST_NORM_B16,
    DIST_NORM_B32,
    DIST_ONEPT_B8,
    DIST_ONEPT_B16,
    DIST_ONEPT_B32,
    DIST_PK_B16,
    DIST_PK_B32,
    DIST_INTLV_B8,
    DIST_INTLV_B16,
    DIST_PK_B64,
    DIST_INTLV_B32,
    DIST_PK4_B32
};
using Dist = AscendC::Reg::MaskDist;
enum class Spr { SPR_AR = 74 };

namespace asc_compat::reg {

template <auto value> using Tag = std::integral_constant<decltype(value), value>;

// The value of the tag of that type among a call's last arguments, if there is one.
template <auto otherwise, typename... Tags> constexpr auto tag_or()
{
    auto found = otherwise;
    (..., [&] {
        if constexpr (std::is_convertible_v<Tags, decltype(otherwise)>)
            found = Tags::value;
    }());
    return found;
}

template <typename... Tags>
constexpr auto merging = tag_or<AscendC::Reg::MaskMergeMode::ZEROING, Tags...>();
template <typename... Tags>
constexpr auto posting = tag_or<PostLiteral::POST_MODE_NORMAL, Tags...>();

constexpr StoreDist store_dist_of(DistVST dist)
{
    using S = StoreDist;
    constexpr S rows[] = {
        S::DIST_NORM_B8,          S::DIST_NORM_B16,          S::DIST_NORM_B32,
        S::DIST_FIRST_ELEMENT_B8, S::DIST_FIRST_ELEMENT_B16, S::DIST_FIRST_ELEMENT_B32,
        S::DIST_PACK_B16,         S::DIST_PACK_B32,          S::DIST_INTLV_B8,
        S::DIST_INTLV_B16,        S::DIST_PACK_B64,          S::DIST_INTLV_B32,
        S::DIST_PACK4_B32};
    return rows[int(dist)];
}

// NORM serves masks too.
constexpr MaskDist mask_dist_of(LoadDist)
{
    return MaskDist::DIST_NORM;
}
constexpr MaskDist mask_dist_of(MaskDist dist)
{
    return dist;
}

struct Barrier {
    unsigned before, after;
};

} // namespace asc_compat::reg

#define ASC_TAG(name, value)                                                                       \
    inline constexpr asc_compat::reg::Tag<value> name {}
#define ASC_REG_TAG(name, value) ASC_TAG(name, AscendC::Reg::value)
#define ASC_LOAD_TAG(name, dist) ASC_REG_TAG(name, LoadDist::DIST_##dist)
#define ASC_SAME_LOAD_TAG(name) ASC_LOAD_TAG(name, name)
#define ASC_STORE_TAG(name) ASC_TAG(name, DistVST::DIST_##name)
#define ASC_PATTERN_TAG(name) ASC_REG_TAG(PAT_##name, MaskPattern::name)
#define ASC_ROUND_TAG(letter, mode)                                                                \
    using Round##letter##Type = asc_compat::reg::Tag<AscendC::RoundMode::CAST_##mode>;             \
    inline constexpr Round##letter##Type ROUND_##letter {}

ASC_SAME_LOAD_TAG(NORM);
ASC_SAME_LOAD_TAG(BLK);
ASC_SAME_LOAD_TAG(BRC_B8);
ASC_SAME_LOAD_TAG(BRC_B16);
ASC_SAME_LOAD_TAG(BRC_B32);
ASC_SAME_LOAD_TAG(US_B8);
ASC_SAME_LOAD_TAG(US_B16);
ASC_SAME_LOAD_TAG(DS_B8);
ASC_SAME_LOAD_TAG(DS_B16);
ASC_SAME_LOAD_TAG(E2B_B16);
ASC_SAME_LOAD_TAG(E2B_B32);
ASC_SAME_LOAD_TAG(DINTLV_B8);
ASC_SAME_LOAD_TAG(DINTLV_B16);
ASC_SAME_LOAD_TAG(DINTLV_B32);
ASC_LOAD_TAG(UNPK_B8, UNPACK_B8);
ASC_LOAD_TAG(UNPK_B16, UNPACK_B16);
ASC_LOAD_TAG(UNPK_B32, UNPACK_B32);
ASC_LOAD_TAG(UNPK4_B8, UNPACK4_B8);
ASC_REG_TAG(US, MaskDist::DIST_US);
ASC_REG_TAG(DS, MaskDist::DIST_DS);
ASC_REG_TAG(PK, MaskDist::DIST_PACK);

ASC_STORE_TAG(NORM_B8);
ASC_STORE_TAG(NORM_B16);
ASC_STORE_TAG(NORM_B32);
ASC_STORE_TAG(ONEPT_B8);
ASC_STORE_TAG(ONEPT_B16);
ASC_STORE_TAG(ONEPT_B32);
ASC_STORE_TAG(PK_B16);
ASC_STORE_TAG(PK_B32);
ASC_STORE_TAG(PK_B64);
ASC_STORE_TAG(PK4_B32);
ASC_STORE_TAG(INTLV_B8);
ASC_STORE_TAG(INTLV_B16);
ASC_STORE_TAG(INTLV_B32);

ASC_PATTERN_TAG(ALL);
ASC_PATTERN_TAG(VL1);
ASC_PATTERN_TAG(VL2);
ASC_PATTERN_TAG(VL3);
ASC_PATTERN_TAG(VL4);
ASC_PATTERN_TAG(VL8);
ASC_PATTERN_TAG(VL16);
ASC_PATTERN_TAG(VL32);
ASC_PATTERN_TAG(VL64);
ASC_PATTERN_TAG(VL128);
ASC_PATTERN_TAG(M3);
ASC_PATTERN_TAG(M4);
ASC_PATTERN_TAG(H);
ASC_PATTERN_TAG(Q);
ASC_PATTERN_TAG(ALLF);

ASC_ROUND_TAG(R, RINT);
ASC_ROUND_TAG(A, ROUND);
ASC_ROUND_TAG(F, FLOOR);
ASC_ROUND_TAG(C, CEIL);
ASC_ROUND_TAG(Z, TRUNC);
ASC_ROUND_TAG(O, ODD);
ASC_ROUND_TAG(H, HYBRID);

namespace __cce_simd {
using ::RoundAType, ::RoundCType, ::RoundFType, ::RoundHType, ::RoundOType, ::RoundRType,
    ::RoundZType;
}

ASC_REG_TAG(RS_DISABLE, SatMode::NO_SAT);
ASC_REG_TAG(RS_ENABLE, SatMode::SAT);
ASC_REG_TAG(PART_EVEN, RegLayout::ZERO);
ASC_REG_TAG(PART_ODD, RegLayout::ONE);
ASC_REG_TAG(PART_P0, RegLayout::ZERO);
ASC_REG_TAG(PART_P1, RegLayout::ONE);
ASC_REG_TAG(PART_P2, RegLayout::TWO);
ASC_REG_TAG(PART_P3, RegLayout::THREE);
ASC_REG_TAG(MODE_UNKNOWN, MaskMergeMode::UNKNOWN);
ASC_REG_TAG(MODE_ZEROING, MaskMergeMode::ZEROING);
ASC_REG_TAG(MODE_MERGING, MaskMergeMode::MERGING);
ASC_REG_TAG(MODE_STORED, GatherMaskMode::STORE_REG);
ASC_REG_TAG(MODE_NO_STORED, GatherMaskMode::NO_STORE_REG);
ASC_REG_TAG(POST_UPDATE, PostLiteral::POST_MODE_UPDATE);
ASC_REG_TAG(NO_POST_UPDATE, PostLiteral::POST_MODE_NORMAL);
ASC_REG_TAG(LOWER, HighLowPart::LOWEST);
ASC_REG_TAG(HIGHER, HighLowPart::HIGHEST);
ASC_REG_TAG(POS_LOWEST, HighLowPart::LOWEST);
ASC_REG_TAG(POS_HIGHEST, HighLowPart::HIGHEST);
ASC_REG_TAG(INC_ORDER, IndexOrder::INCREASE_ORDER);
ASC_REG_TAG(DEC_ORDER, IndexOrder::DECREASE_ORDER);
ASC_REG_TAG(Bin_N0, HistogramsBinType::BIN0);
ASC_REG_TAG(Bin_N1, HistogramsBinType::BIN1);
ASC_TAG(SPR_AR, Spr::SPR_AR);

// As with LocalMemBar, those of scalar accesses order nothing that the checker sees.
inline constexpr asc_compat::reg::Barrier VST_VLD{ASC_REG_STORES, ASC_REG_LOADS},
    VLD_VST{ASC_REG_LOADS, ASC_REG_STORES}, VST_VST{ASC_REG_STORES, ASC_REG_STORES},
    VV_ALL{ASC_REG_LOADS | ASC_REG_STORES, ASC_REG_LOADS | ASC_REG_STORES}, VS_ALL{}, VST_LD{},
    VLD_ST{}, VST_ST{}, SV_ALL{}, ST_VLD{}, LD_VST{}, ST_VST{};

#undef ASC_ROUND_TAG
#undef ASC_PATTERN_TAG
#undef ASC_STORE_TAG
#undef ASC_SAME_LOAD_TAG
#undef ASC_LOAD_TAG
#undef ASC_REG_TAG
#undef ASC_TAG

#endif
