// The calls that narrow what they compute: CastDeq, AddReluCast and their like.
#ifndef ASCCPU_COMPAT_KERNEL_DEQUANT_H
#define ASCCPU_COMPAT_KERNEL_DEQUANT_H

#include "elementwise.h"

#include <asccpu/dequant.h>

namespace AscendC {

#define ASC_COMPAT_NARROWING(name, op)                                                             \
    ASC_COMPAT_BOTH_FORMS(                                                                         \
        name, (typename T, typename U),                                                            \
        (const LocalTensor<T> &dst, const LocalTensor<U> &src0, const LocalTensor<U> &src1),       \
        BinaryRepeatParams, asc_binary_cast_at(site, op, dst.asc, src0.asc, src1.asc, extent))
ASC_COMPAT_NARROWING(AddReluCast, ASC_NARROW_ADD_RELU)
ASC_COMPAT_NARROWING(AddDeqRelu, ASC_NARROW_ADD_RELU)
ASC_COMPAT_NARROWING(SubReluCast, ASC_NARROW_SUB_RELU)
ASC_COMPAT_NARROWING(MulCast, ASC_NARROW_MUL)

template <bool isSetMask>
void AddDeqRelu(const LocalTensor<half> &dst, const LocalTensor<int32_t> &src0,
                const LocalTensor<int32_t> &src1, asc_compat::Mask mask, asc_compat::Wide8 repeats,
                const BinaryRepeatParams &params, ASC_CALLER)
{
    AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeats, params, site);
}

constexpr uint8_t VDEQ_TENSOR_SIZE = 16;

struct VdeqInfo {
    VdeqInfo() = default;
    VdeqInfo(const float *scales, const int16_t *offsets, const bool *signs)
    {
        __builtin_memcpy(vdeqScale, scales, sizeof vdeqScale);
        __builtin_memcpy(vdeqOffset, offsets, sizeof vdeqOffset);
        __builtin_memcpy(vdeqSignMode, signs, sizeof vdeqSignMode);
    }
    float vdeqScale[VDEQ_TENSOR_SIZE] = {};
    int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
    bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

inline void SetDeqScale(float scale, int16_t offset, bool is_signed, ASC_CALLER)
{
    asc_set_dequant_at(site, asc_dequant_word(scale, offset, is_signed));
}

template <typename T>
void SetDeqScale(const LocalTensor<T> &words, const VdeqInfo &info, ASC_CALLER)
{
    for (int lane = 0; lane < VDEQ_TENSOR_SIZE; lane++)
        words.SetValue(
            lane,
            asc_dequant_word(info.vdeqScale[lane], info.vdeqOffset[lane], info.vdeqSignMode[lane]),
            site);
    asc_set_dequant_at(site, asc_local_offset(words.asc));
}

} // namespace AscendC

namespace asc_compat {

inline void cast_dequant(asc_site site, asc_local dst, asc_local src, bool per_lane,
                         bool second_half, asc_extent extent)
{
    if (asc_local_dtype(src) == ASC_INT32)
        asc_cast_at(site, dst, src, ASC_CAST_NONE, extent);
    else
        asc_cast_dequant_at(site, dst, src, per_lane, second_half, extent);
}

} // namespace asc_compat

namespace AscendC {

#define ASC_COMPAT_CAST_DEQUANT(name)                                                              \
    template <typename T, typename U, bool isVecDeq = true, bool halfBlock = true>                 \
    void name(const LocalTensor<T> &dst, const LocalTensor<U> &src, uint32_t count, ASC_CALLER)    \
    {                                                                                              \
        asc_compat::cast_dequant(site, dst.asc, src.asc, isVecDeq, halfBlock,                      \
                                 asc_extent_count(count));                                         \
    }                                                                                              \
    template <typename T, typename U, bool isSetMask = true, bool isVecDeq = true,                 \
              bool halfBlock = true>                                                               \
    void name(const LocalTensor<T> &dst, const LocalTensor<U> &src, asc_compat::Mask mask,         \
              asc_compat::Wide8 repeats, const UnaryRepeatParams &params, ASC_CALLER)              \
    {                                                                                              \
        asc_compat::cast_dequant(site, dst.asc, src.asc, isVecDeq, halfBlock,                      \
                                 asc_compat::Repeat(isSetMask, mask, repeats, params, site));      \
    }
ASC_COMPAT_CAST_DEQUANT(CastDeq)
ASC_COMPAT_CAST_DEQUANT(CastDequant)

} // namespace AscendC

#endif
