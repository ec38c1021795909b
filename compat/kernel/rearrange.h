// The calls that move elements within UB.
#ifndef ASCCPU_COMPAT_KERNEL_REARRANGE_H
#define ASCCPU_COMPAT_KERNEL_REARRANGE_H

#include "extent.h"

#include <asccpu/compound.h>
#include <asccpu/rearrange.h>

namespace AscendC {

struct CopyRepeatParams {
    using Stride = asc_compat::Wide16;
    CopyRepeatParams() = default;
    constexpr CopyRepeatParams(Stride dst_block, Stride src_block, Stride dst_repeat,
                               Stride src_repeat)
        : dstStride(dst_block), srcStride(src_block), dstRepeatSize(dst_repeat),
          srcRepeatSize(src_repeat)
    {
    }
    Stride dstStride = 1, srcStride = 1, dstRepeatSize = 8, srcRepeatSize = 8;
};

template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src, asc_compat::Mask mask,
          asc_compat::Wide8 repeats, const CopyRepeatParams &params, ASC_CALLER)
{
    // Its repeats count in counter mode too.
    asc_move_repeats_at(
        site, dst.asc, src.asc,
        asc_compat::Repeat(isSetMask, mask, asc_compat::fit<uint8_t>(repeats, "repeatTime", site),
                           asc_compat::strides(params.dstStride, params.dstRepeatSize),
                           asc_compat::strides(params.srcStride, params.srcRepeatSize))
            .narrow(site, 16, 16));
}

// Older toolkits lack it, so kernels have their own. That one wins, since this count is converted.
template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src, asc_compat::Index count)
{
    asc_unary_at(count.site, ASC_MOVE, dst.asc, src.asc,
                 asc_extent_count(static_cast<uint32_t>(count.value)));
}

template <typename T>
void Gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
            const LocalTensor<uint32_t> &offsets, uint32_t base, uint32_t count, ASC_CALLER)
{
    asc_gather_at(site, dst.asc, src.asc, offsets.asc, base, asc_extent_count(count));
}

template <typename T>
void Gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
            const LocalTensor<uint32_t> &offsets, uint32_t base, asc_compat::Mask mask,
            asc_compat::Wide8 repeats, asc_compat::Wide16 dst_repeat, ASC_CALLER)
{
    asc_gather_at(site, dst.asc, src.asc, offsets.asc, base,
                  asc_compat::Repeat(true, mask, repeats, asc_compat::strides(1, dst_repeat))
                      .narrow(site, 16, 16));
}

template <typename T>
void Scatter(const LocalTensor<T> &dst, const LocalTensor<T> &src,
             const LocalTensor<uint32_t> &offsets, uint32_t base, uint32_t count, ASC_CALLER)
{
    asc_scatter_at(site, dst.asc, src.asc, offsets.asc, base, asc_extent_count(count));
}

template <typename T>
void Scatter(const LocalTensor<T> &dst, const LocalTensor<T> &src,
             const LocalTensor<uint32_t> &offsets, uint32_t base, asc_compat::Mask mask,
             asc_compat::Wide8 repeats, asc_compat::Wide8 src_repeat, ASC_CALLER)
{
    asc_scatter_at(
        site, dst.asc, src.asc, offsets.asc, base,
        asc_compat::Repeat(true, mask, repeats, {1, 8}, asc_compat::strides(1, src_repeat))
            .narrow(site, 8, 8));
}

struct GatherRepeatParams {
    constexpr GatherRepeatParams(uint8_t block = 1, uint8_t repeat = 8)
        : dstRepStride(repeat), dstBlkStride(block)
    {
    }
    uint16_t dstRepStride;
    uint8_t dstBlkStride;
    // No call reads these.
    uint32_t blockNumber = DEFAULT_BLK_NUM;
    uint8_t src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
};

template <typename T>
void Gatherb(const LocalTensor<T> &dst, const LocalTensor<T> &src,
             const LocalTensor<uint32_t> &offsets, asc_compat::Wide8 repeats,
             const GatherRepeatParams &params, ASC_CALLER)
{
    asc_gather_blocks_at(site, dst.asc, src.asc, offsets.asc,
                         asc_compat::fit<uint8_t>(repeats, "repeatTime", site),
                         {params.dstBlkStride, params.dstRepStride});
}

template <typename T>
void BilinearInterpolation(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LocalTensor<uint32_t> &offsets, const LocalTensor<T> &weights,
                           asc_compat::Mask mask, uint8_t terms, bool weighs_blocks,
                           uint16_t dst_block, uint16_t dst_pitch, uint8_t repeats,
                           const LocalTensor<uint8_t> &, ASC_CALLER)
{
    asc_blend_blocks_at(
        site, dst.asc, src.asc, offsets.asc, weights.asc, terms, weighs_blocks,
        asc_compat::Repeat(true, mask, repeats,
                           asc_compat::strides(dst_block, dst_pitch / ONE_BLK_HALF_NUM)));
}

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;

struct GatherMaskParams {
    GatherMaskParams() = default;
    constexpr GatherMaskParams(asc_compat::Wide8 src_block, asc_compat::Wide16 repeats,
                               asc_compat::Wide16 src_repeat, asc_compat::Wide8 bits_repeat)
        : src0BlockStride(src_block), repeatTimes(repeats), src0RepeatStride(src_repeat),
          src1RepeatStride(bits_repeat)
    {
    }
    asc_compat::Wide8 src0BlockStride = 1;
    asc_compat::Wide16 repeatTimes = 0, src0RepeatStride = 8;
    asc_compat::Wide8 src1RepeatStride = 8;
};

// `pattern` is a tensor of bits, or the number of a fixed pattern.
template <typename T, typename Pattern, GatherMaskMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src, const Pattern &pattern,
                bool counts, uint32_t lanes, const GatherMaskParams &params, uint64_t &kept,
                ASC_CALLER)
{
    using asc_compat::fit;
    asc_gather_mask_params plain{};
    plain.lanes = counts ? lanes : 0;
    plain.repeats = fit<uint16_t>(params.repeatTimes, "repeatTimes", site);
    plain.src.block = fit<uint8_t>(params.src0BlockStride, "src0BlockStride", site);
    if (plain.repeats > 1)
        plain.src.repeat = fit<uint16_t>(params.src0RepeatStride, "src0RepeatStride", site);
    if (plain.repeats > 1 && std::is_class_v<Pattern>)
        plain.bits_repeat = fit<uint8_t>(params.src1RepeatStride, "src1RepeatStride", site);
    asc_local bits{};
    if constexpr (std::is_class_v<Pattern>)
        bits = pattern.asc;
    else
        plain.pattern = pattern;
    kept = counts && lanes == 0 ? 0 : asc_gather_mask_at(site, dst.asc, src.asc, bits, &plain);
}

template <typename T, GatherMaskMode>
void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint8_t pattern, bool counts,
                uint32_t lanes, const GatherMaskParams &params, uint64_t &kept, ASC_CALLER)
{
    GatherMask<T, uint8_t>(dst, src, pattern, counts, lanes, params, kept, site);
}

template <typename T, typename U, GatherMaskMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<U> &bits,
                bool counts, uint32_t lanes, const GatherMaskParams &params, uint64_t &kept,
                ASC_CALLER)
{
    GatherMask<T, LocalTensor<U>>(dst, src, bits, counts, lanes, params, kept, site);
}

struct BrcbRepeatParams {
    constexpr BrcbRepeatParams(asc_compat::Wide16 block = 1, asc_compat::Wide16 repeat = 8)
        : dstBlkStride(block), dstRepStride(repeat)
    {
    }
    asc_compat::Wide16 dstBlkStride, dstRepStride;
};

template <typename T>
void Brcb(const LocalTensor<T> &dst, const LocalTensor<T> &src, asc_compat::Wide8 repeats,
          const BrcbRepeatParams &params, ASC_CALLER)
{
    asc_compat::Repeat plain(false, 0, repeats,
                             asc_compat::strides(params.dstBlkStride, params.dstRepStride));
    plain.narrow(site, 16, 16);
    asc_brcb_at(site, dst.asc, src.asc, plain.repeats, plain.dst);
}

template <typename T>
void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src, ASC_CALLER)
{
    asc_transpose_at(site, dst.asc, src.asc);
}

struct TransDataTo5HDParams {
    constexpr TransDataTo5HDParams(bool dst_high = false, bool src_high = false,
                                   asc_compat::Wide8 repeats = 1, asc_compat::Wide16 dst_repeat = 0,
                                   asc_compat::Wide16 src_repeat = 0)
        : dstHighHalf(dst_high), srcHighHalf(src_high), repeatTimes(repeats),
          dstRepStride(dst_repeat), srcRepStride(src_repeat)
    {
    }
    bool dstHighHalf, srcHighHalf;
    asc_compat::Wide8 repeatTimes;
    asc_compat::Wide16 dstRepStride, srcRepStride;
};

template <typename T>
void TransDataTo5HD(const LocalTensor<T> *dst, const LocalTensor<T> *src,
                    const TransDataTo5HDParams &params, ASC_CALLER)
{
    asc_local to[NCHW_CONV_ADDR_LIST_SIZE], from[NCHW_CONV_ADDR_LIST_SIZE];
    for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; i++)
        to[i] = dst[i].asc, from[i] = src[i].asc;
    const asc_transpose_params plain = {
        asc_compat::fit<uint8_t>(params.repeatTimes, "repeatTimes", site),
        asc_compat::fit<uint16_t>(params.dstRepStride, "dstRepStride", site),
        asc_compat::fit<uint16_t>(params.srcRepStride, "srcRepStride", site),
        params.dstHighHalf,
        params.srcHighHalf,
        {}};
    asc_transpose_blocks_at(site, to, from, &plain);
}

// The lists hold what GetPhyAddr gave.
template <typename T>
void TransDataTo5HD(const uint64_t *dst, const uint64_t *src, const TransDataTo5HDParams &params,
                    ASC_CALLER)
{
    const auto ub = reinterpret_cast<uint64_t>(asc_ub_start_at(site));
    LocalTensor<T> to[NCHW_CONV_ADDR_LIST_SIZE], from[NCHW_CONV_ADDR_LIST_SIZE];
    for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; i++) {
        to[i] = LocalTensor<T>(TPosition::VECCALC, dst[i] - ub, 0);
        from[i] = LocalTensor<T>(TPosition::VECCALC, src[i] - ub, 0);
    }
    TransDataTo5HD(to, from, params, site);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<uint64_t> &dst, const LocalTensor<uint64_t> &src,
                    const TransDataTo5HDParams &params, ASC_CALLER)
{
    if (asc_block_core() == ASC_VECTOR_CORE)
        TransDataTo5HD<T>((uint64_t *)dst.GetPhyAddr(0, site), (uint64_t *)src.GetPhyAddr(0, site),
                          params, site);
}

} // namespace AscendC

#endif
