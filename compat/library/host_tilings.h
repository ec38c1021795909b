// For a tiling function: the high-level calls' tilings. The calls here work on whole tensors, so a
// tiling gets the shape, and the fields that cut the work into passes stay 0; but for SoftMax's,
// which operators read.
#ifndef ASCCPU_COMPAT_LIBRARY_HOST_TILINGS_H
#define ASCCPU_COMPAT_LIBRARY_HOST_TILINGS_H

#include "../common/library_tilings.h"
#include "../host/tiling_data.h"
#include "host_sizes.h"

namespace optiling {

#define ASC_COMPAT_UINT32_MEMBER(name) TILING_DATA_FIELD_DEF(uint32_t, name)
#define ASC_COMPAT_SET_UINT32(name) set_##name(plain.name);
#define ASC_COMPAT_SET_TYPED(type, name) set_##name(plain.name);
#define ASC_COMPAT_HOST_TILING(name, FIELDS)                                                       \
    class name : public TilingDef {                                                                \
      public:                                                                                      \
        name() : TilingDef(#name, true) {}                                                         \
        name &operator=(const AscendC::tiling::name &plain)                                        \
        {                                                                                          \
            FIELDS(ASC_COMPAT_SET_UINT32, ASC_COMPAT_SET_TYPED) return *this;                      \
        }                                                                                          \
        FIELDS(ASC_COMPAT_UINT32_MEMBER, TILING_DATA_FIELD_DEF)                                    \
    };
ASC_COMPAT_LIBRARY_TILINGS(ASC_COMPAT_HOST_TILING)

} // namespace optiling

namespace asc_compat {

template <typename Plain = AscendC::tiling::SoftMaxTiling>
Plain softmax_passes(asc_library_call call, RowShape shape, uint32_t size, uint32_t statistic_size,
                     uint32_t room, bool updates = false)
{
    const Need row(call, RowShape(1, shape.k), size, flash_form(updates), statistic_size);
    return softmax_tiling<Plain>(shape.m, shape.k, 32 / statistic_size, room, row.min());
}

template <typename Plain> Plain bsh_tiling(const ge::Shape &shape, int64_t unpadded)
{
    Plain plain;
    plain.bLength = shape.GetDim(0), plain.sLength = shape.GetDim(1),
    plain.hLength = shape.GetDim(2);
    plain.originalHLength = unpadded ? unpadded : plain.hLength;
    return plain;
}

template <typename Plain> Plain layer_norm_tiling(const ge::Shape &shape, int64_t unpadded)
{
    Plain plain = bsh_tiling<Plain>(shape, unpadded);
    plain.meanVarSize = plain.bLength * plain.sLength;
    plain.inputXSize = plain.meanVarSize * plain.hLength;
    plain.lastDimValueBack = 1.0F / float(plain.originalHLength);
    return plain;
}

} // namespace asc_compat

// Each function takes either form of its tiling.
namespace AscendC {

template <typename Tiling>
void SoftMaxTilingFunc(asc_compat::RowShape shape, uint32_t size, uint32_t room, Tiling &out)
{
    out = asc_compat::softmax_passes(ASC_CALL_SOFTMAX, shape, size, size, room);
}
template <typename Tiling>
void LogSoftMaxTilingFunc(asc_compat::RowShape shape, uint32_t size, uint32_t room, Tiling &out)
{
    out = asc_compat::softmax_passes<tiling::LogSoftMaxTiling>(ASC_CALL_LOG_SOFTMAX, shape, size,
                                                               size, room);
}
template <typename Tiling>
void SoftMaxFlashTilingFunc(asc_compat::RowShape shape, uint32_t size, uint32_t room, Tiling &out,
                            bool updates = false)
{
    out = asc_compat::softmax_passes(ASC_CALL_SOFTMAX_FLASH, shape, size, size, room, updates);
}
template <typename Tiling>
void SoftMaxFlashV2TilingFunc(asc_compat::RowShape shape, uint32_t size, uint32_t statistic_size,
                              uint32_t room, Tiling &out, bool, bool = false, bool = false)
{
    out = asc_compat::softmax_passes(ASC_CALL_SOFTMAX_FLASH_V2, shape, size, statistic_size, room);
}
template <typename Tiling>
void SoftMaxFlashV3TilingFunc(asc_compat::RowShape shape, uint32_t size, uint32_t statistic_size,
                              uint32_t room, Tiling &out, bool, bool = false)
{
    out = asc_compat::softmax_passes(ASC_CALL_SOFTMAX_FLASH_V3, shape, size, statistic_size, room);
}
template <typename Tiling>
void SoftMaxGradTilingFunc(asc_compat::RowShape shape, uint32_t size, uint32_t room, Tiling &out,
                           bool is_front = false)
{
    out = asc_compat::softmax_passes(is_front ? ASC_CALL_SOFTMAX_GRAD_FRONT : ASC_CALL_SOFTMAX_GRAD,
                                     shape, size, size, room);
}

inline bool IsBasicBlockInSoftMax(const tiling::SoftMaxTiling &plain, uint32_t size = 2)
{
    return plain.splitM % 8 == 0 && plain.tailM == 0 && plain.srcK % 64 == 0 &&
           plain.srcK * size >= 256 && plain.srcK < 2048;
}
inline bool IsBasicBlockInSoftMax(const optiling::SoftMaxTiling &recorded, uint32_t size = 2)
{
    tiling::SoftMaxTiling plain;
    plain.splitM = recorded.get_splitM(), plain.tailM = recorded.get_tailM();
    plain.srcK = recorded.get_srcK();
    return IsBasicBlockInSoftMax(plain, size);
}

template <typename Tiling>
void GetLayerNormNDTilingInfo(const ge::Shape &shape, uint32_t, uint32_t, bool, Tiling &out)
{
    out = asc_compat::layer_norm_tiling<tiling::LayerNormTiling>(shape, shape.GetDim(3));
}
inline constexpr auto &GetLayerNormNDTillingInfo =
    GetLayerNormNDTilingInfo<optiling::LayerNormTiling>;

template <typename Tiling>
void GetLayerNormNDTilingInfo(asc_compat::RowShape shape, uint32_t, uint32_t, bool, bool,
                              Tiling &out)
{
    out = tiling::LayerNormSeparateTiling{uint32_t(shape.m), uint32_t(shape.k)};
}
template <typename Tiling>
void GetLayerNormGradNDTilingInfo(const ge::Shape &shape, uint32_t, uint32_t, bool, Tiling &out)
{
    out = asc_compat::bsh_tiling<tiling::LayerNormGradTiling>(shape, shape.GetDim(3));
}
template <typename Tiling>
void GetLayerNormGradBetaNDTilingInfo(const ge::Shape &shape, uint32_t, uint32_t, bool, Tiling &out)
{
    out = asc_compat::bsh_tiling<tiling::LayerNormGradBetaTiling>(shape, shape.GetDim(3));
}
template <typename Tiling>
bool GetDeepNormTilingInfo(const ge::Shape &shape, const ge::Shape &unpadded, uint32_t room,
                           uint32_t size, bool reuses, bool, Tiling &out)
{
    out = asc_compat::layer_norm_tiling<tiling::DeepNormTiling>(shape, unpadded.GetDim(2));
    return room >=
           asc_compat::Need(ASC_CALL_DEEP_NORM, shape, size, asc_compat::reusing(reuses)).min();
}
template <typename Tiling>
bool GetRmsNormTilingInfo(const ge::Shape &shape, const ge::Shape &unpadded, uint32_t room,
                          uint32_t size, Tiling &out, bool = false)
{
    auto plain = asc_compat::bsh_tiling<tiling::RmsNormTiling>(shape, unpadded.GetDim(2));
    plain.reciprocalOfHLength = 1.0F / float(plain.originalHLength);
    out = plain;
    return room >= asc_compat::Need(ASC_CALL_RMS_NORM, shape, size).min();
}
template <typename Tiling>
bool GetBatchNormNDTilingInfo(const ge::Shape &shape, const ge::Shape &unpadded, uint32_t room,
                              uint32_t size, bool reuses, Tiling &out, bool = false)
{
    out = tiling::BatchNormTiling{uint32_t(unpadded.GetDim(0)),
                                  uint32_t(shape.GetDim(1) * shape.GetDim(2))};
    uint32_t most = 0, least = 0;
    return GetBatchNormMaxMinTmpSize(shape, unpadded, size, reuses, most, least) && room >= least;
}
template <typename Tiling>
void GetGroupNormNDTilingInfo(const ge::Shape &shape, uint32_t, uint32_t size, bool,
                              uint32_t groups, Tiling &out)
{
    const uint32_t n = shape.GetDim(0), c = shape.GetDim(1), hw = shape.GetDim(2) * shape.GetDim(3);
    const uint32_t d = c / std::max(groups, 1U), padded = Ops::Base::CeilAlign(hw, 32 / size);
    out = tiling::GroupNormTiling{n,         c, hw, groups, d, padded, d * padded, n * c * padded,
                                  n * groups};
}

template <typename Tiling>
bool TopKTilingFunc(ASC_COMPAT_PLATFORM, int32_t inner, int32_t rows, int32_t, uint32_t size,
                    bool is_indexed, TopKMode mode, bool is_largest, Tiling &out)
{
    const uint32_t bytes =
        asc_compat::top_k_need(inner, rows, is_indexed, mode, is_largest, size).min();
    out = tiling::TopkTiling{int32_t(bytes / size), inner * rows};
    return inner > 0 && inner % 32 == 0;
}

template <typename Tiling>
void PadTilingFunc(asc_compat::RowShape shape, asc_compat::RowShape unpadded, uint32_t, uint32_t,
                   Tiling &out)
{
    out = tiling::PadTiling{uint32_t(shape.m), uint32_t(shape.k), uint32_t(unpadded.k)};
}
template <typename Tiling>
void UnPadTilingFunc(asc_compat::RowShape shape, uint32_t, uint32_t, Tiling &out)
{
    out = tiling::UnPadTiling{uint32_t(shape.m), uint32_t(shape.k)};
}

template <typename Tiling>
void GetTransposeTilingInfo(const ge::Shape &shape, uint32_t, uint32_t size, uint32_t type,
                            Tiling &out)
{
    const auto from_end = [&](size_t axis) {
        return axis < shape.GetDimNum() ? uint32_t(shape.GetDim(shape.GetDimNum() - 1 - axis)) : 1;
    };
    const uint32_t block = 32 / size, height = from_end(1), width = from_end(0);
    using Plain = tiling::ConfusionTransposeTiling;
    out = type < 7
              ? Plain{block, from_end(3), from_end(2), width, Ops::Base::CeilAlign(height, 16U)}
          : type == 7 ? Plain{block, height, width, height / 16, height, width / block}
                      : Plain{from_end(2), height, width};
}
template <typename Tiling>
void GetConfusionTransposeTilingInfo(const ge::Shape &shape, uint32_t room, uint32_t size,
                                     uint32_t type, Tiling &out)
{
    GetTransposeTilingInfo(shape, room, size, type, out);
}
template <typename Tiling>
void GetConfusionTransposeOnlyTilingInfo(const ge::Shape &shape, uint32_t room, uint32_t size,
                                         Tiling &out)
{
    GetTransposeTilingInfo(shape, room, size, 7, out);
}

} // namespace AscendC

#endif
