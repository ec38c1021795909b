// Masks, repeats and strides: which elements a vector call works on.
#ifndef ASCCPU_COMPAT_KERNEL_EXTENT_H
#define ASCCPU_COMPAT_KERNEL_EXTENT_H

#include "narrow.h"
#include "tensor.h"

#include <asccpu/extent.h>

namespace AscendC {

struct UnaryRepeatParams {
    UnaryRepeatParams() = default;
    constexpr UnaryRepeatParams(asc_compat::Wide16 dst_block, asc_compat::Wide16 src_block,
                                asc_compat::Wide8 dst_repeat, asc_compat::Wide8 src_repeat)
        : dstBlkStride(dst_block), srcBlkStride(src_block), dstRepStride(dst_repeat),
          srcRepStride(src_repeat)
    {
    }
    uint32_t blockNumber = DEFAULT_BLK_NUM; // which no call reads
    asc_compat::Wide16 dstBlkStride = 1, srcBlkStride = 1;
    asc_compat::Wide8 dstRepStride = 8, srcRepStride = 8;
};

struct BinaryRepeatParams {
    using Stride = asc_compat::Wide8;
    BinaryRepeatParams() = default;
    constexpr BinaryRepeatParams(Stride dst_block, Stride src0_block, Stride src1_block,
                                 Stride dst_repeat, Stride src0_repeat, Stride src1_repeat)
        : dstBlkStride(dst_block), src0BlkStride(src0_block), src1BlkStride(src1_block),
          dstRepStride(dst_repeat), src0RepStride(src0_repeat), src1RepStride(src1_repeat)
    {
    }
    uint32_t blockNumber = DEFAULT_BLK_NUM; // which no call reads
    Stride dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
    Stride dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
};

enum class MaskMode { NORMAL, COUNTER };
constexpr uint64_t MASK_PLACEHOLDER = 0, MASK_PLACEHOLDER_LIST[2] = {}, FULL_MASK = UINT64_MAX;

inline void SetMaskCount(ASC_CALLER)
{
    asc_set_counter_mode_inline(site, true);
}
inline void SetMaskNorm(ASC_CALLER)
{
    asc_set_counter_mode_inline(site, false);
}
inline void ResetMask(ASC_CALLER)
{
    asc_set_mask_bits_inline(site, FULL_MASK, FULL_MASK);
}
template <typename T, MaskMode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low, ASC_CALLER)
{
    asc_set_mask_bits_inline(site, low, high);
}
template <typename T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int32_t lanes, ASC_CALLER)
{
    // A count stands as it is, even if SetMaskCount only comes afterwards.
    if constexpr (mode == MaskMode::COUNTER)
        asc_set_mask_bits_inline(site, lanes, 0);
    else
        asc_set_mask_at(site, ASC_MASK_LANES, lanes, 0);
}

} // namespace AscendC

namespace asc_compat {

// A number of lanes, or two words of bits.
struct Mask {
    template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, uint64_t>>>
    Mask(T lanes) : kind(ASC_MASK_LANES), low(static_cast<uint64_t>(lanes))
    {
    }
    Mask(const uint64_t *bits) : kind(ASC_MASK_BITS), low(bits[0]), high(bits[1]) {}
    // Not trivial, so that it is passed by address. Copied whole, it would wait for its stores.
    Mask(const Mask &other) : kind(other.kind), low(other.low), high(other.high) {} // NOLINT
    Mask &operator=(const Mask &) = default;
    asc_mask_kind kind;
    uint64_t low, high = 0;
};

inline asc_strides strides(int64_t block, int64_t repeat)
{
    return {static_cast<uint32_t>(block), static_cast<uint32_t>(repeat)};
}

// It converts to what the C call takes, and lasts until that has returned.
struct Repeat : asc_repeat {
    Repeat(bool sets_mask, Mask lanes, int64_t times, asc_strides to, asc_strides from0 = {1, 8},
           asc_strides from1 = {1, 8})
        : asc_repeat{{lanes.low, lanes.high},
                     static_cast<uint64_t>(times),
                     sets_mask ? lanes.kind : ASC_MASK_KEPT,
                     0,
                     to,
                     from0,
                     from1,
                     {}}
    {
    }
    Repeat(bool sets_mask, Mask lanes, int64_t times, const AscendC::UnaryRepeatParams &params,
           asc_site site)
        : Repeat(sets_mask, lanes, times, strides(params.dstBlkStride, params.dstRepStride),
                 strides(params.srcBlkStride, params.srcRepStride))
    {
        narrow(site, 16, 8);
    }
    Repeat(bool sets_mask, Mask lanes, int64_t times, const AscendC::BinaryRepeatParams &params,
           asc_site site)
        : Repeat(sets_mask, lanes, times, strides(params.dstBlkStride, params.dstRepStride),
                 strides(params.src0BlkStride, params.src0RepStride),
                 strides(params.src1BlkStride, params.src1RepStride))
    {
        narrow(site, 8, 8);
    }
    // Cuts the number of repeats to 8 bits, and the strides to so many.
    Repeat &narrow(asc_site site, uint32_t block_bits, uint32_t repeat_bits)
    {
        if (repeats >> 8 | (dst.block | src0.block | src1.block) >> block_bits |
            (dst.repeat | src0.repeat | src1.repeat) >> repeat_bits)
            asc_narrow_repeat_at(site, this, block_bits, repeat_bits);
        return *this;
    }
    operator asc_extent() const { return asc_extent_repeat(this); }
    operator const asc_repeat *() const { return this; }
};

// The 910B and the 310P. Later chips make each call of loops over registers.
constexpr bool has_mask_register = __CCE_AICORE__ == 220 || __CCE_AICORE__ == 200;

// The count form with isSetMask = false.
inline asc_extent kept_or(int32_t count)
{
    return has_mask_register ? asc_extent_kept() : asc_extent_count(count);
}

} // namespace asc_compat

#define ASC_COMPAT_SPLICE(...) __VA_ARGS__

// Defines a call's count form and its repeat form. `types` are its template parameters before
// isSetMask, and `operands` its parameters before the extent. `call` uses `site` and `extent`.
#define ASC_COMPAT_BOTH_FORMS(name, types, operands, Params, call)                                 \
    template <ASC_COMPAT_SPLICE types, bool isSetMask = true>                                      \
    void name(ASC_COMPAT_SPLICE operands, int32_t count, ASC_CALLER)                               \
    {                                                                                              \
        const asc_extent extent =                                                                  \
            isSetMask ? asc_extent_count(count) : asc_compat::kept_or(count);                      \
        call;                                                                                      \
    }                                                                                              \
    template <ASC_COMPAT_SPLICE types, bool isSetMask = true>                                      \
    void name(ASC_COMPAT_SPLICE operands, asc_compat::Mask mask, asc_compat::Wide8 repeats,        \
              const Params &params, ASC_CALLER)                                                    \
    {                                                                                              \
        const asc_compat::Repeat extent(isSetMask, mask, repeats, params, site);                   \
        call;                                                                                      \
    }

#endif
