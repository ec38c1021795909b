// Broadcast, Pad, UnPad, Transpose and TransData.
#ifndef ASCCPU_COMPAT_LIBRARY_LAYOUTS_H
#define ASCCPU_COMPAT_LIBRARY_LAYOUTS_H

#include "../kernel/layout.h"
#include "../kernel/rearrange.h"
#include "operands.h"

#include <asccpu/tiling.h>

namespace AscendC {

// The shapes say which axis is repeated.
#define ASC_COMPAT_BROADCAST(name)                                                                 \
    template <typename T, int32_t rank, int32_t axis, bool isReuseSource = false>                  \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const uint32_t *dst_shape,     \
              const uint32_t *src_shape, const LocalTensor<uint8_t> &buffer = {}, ASC_CALLER)      \
    {                                                                                              \
        asc_repeat_axes_at(site, dst.asc, src.asc, rank, dst_shape, src_shape,                     \
                           asc_compat::Temporary(buffer));                                         \
    }
ASC_COMPAT_BROADCAST(BroadCast)
ASC_COMPAT_BROADCAST(Broadcast)

struct PadParams {
    uint16_t leftPad = 0, rightPad = 0;
    int32_t padValue = 0;
};
struct UnPadParams {
    uint16_t leftPad = 0, rightPad = 0;
};

// Rows of whole data blocks keep their place, and the padding replaces their ends.
ASC_COMPAT_LIBRARY_CALL(
    (typename T), Pad, (const LocalTensor<T> &dst, const LocalTensor<T> &src, const PadParams &pad),
    (const PadTiling &tiling),
    const uint32_t padded = asc_round_up_to_blocks(tiling.srcWidth, asc_compat::dtype_of<T>());
    const bool is_whole = padded == tiling.srcWidth;
    const asc_pad_rows_params params = {tiling.srcHeight,
                                        is_whole ? tiling.srcOriWidth : tiling.srcWidth,
                                        padded,
                                        tiling.srcWidth,
                                        pad.leftPad,
                                        pad.rightPad,
                                        asc_scalar_signed(pad.padValue),
                                        {}};
    asc_pad_rows_at(site, ASC_CALL_PAD, dst.asc, src.asc, &params, asc_compat::Temporary(buffer)))

// As on the chip, leftPad has no effect.
ASC_COMPAT_LIBRARY_CALL(
    (typename T), UnPad,
    (const LocalTensor<T> &dst, const LocalTensor<T> &src, const UnPadParams &pad),
    (const UnPadTiling &tiling), const uint32_t kept = tiling.srcWidth - pad.rightPad;
    const asc_pad_rows_params params =
        {tiling.srcHeight, kept, kept, tiling.srcWidth, 0, 0, {}, {}};
    asc_pad_rows_at(site, ASC_CALL_UNPAD, dst.asc, src.asc, &params, asc_compat::Temporary(buffer)))

enum class TransposeType : uint8_t {
    TRANSPOSE_TYPE_NONE,
    TRANSPOSE_NZ2ND_0213,
    TRANSPOSE_NZ2NZ_0213,
    TRANSPOSE_NZ2NZ_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITHOUT_N,
    TRANSPOSE_NZ2NZ_012_WITHOUT_N,
    TRANSPOSE_ND2ND_ONLY,
    TRANSPOSE_ND_UB_GM,
    TRANSPOSE_GRAD_ND_UB_GM,
    TRANSPOSE_ND2ND_B16,
    TRANSPOSE_NCHW2NHWC,
    TRANSPOSE_NHWC2NCHW,
    TRANSPOSE_ND2ND_021,
    TRANSPOSE_ND2ND_102,
    TRANSPOSE_ND2ND_210,
    TRANSPOSE_ND2NZ_WITH_INTLV
};

struct TransposeParamsExt {
    uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

template <typename T>
void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
               const LocalTensor<uint8_t> &buffer, const TransposeParamsExt &p, ASC_CALLER)
{
    const bool to_nhwc = p.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
    const uint32_t pixels = uint32_t{p.hSize} * p.wSize;
    const uint32_t shape[] = {p.nSize, to_nhwc ? p.cSize : pixels, to_nhwc ? pixels : p.cSize};
    if (p.transposeType == TransposeType::TRANSPOSE_ND2ND_B16)
        Transpose(dst, src, site);
    else
        asc_change_layout_at(site, asc_relayout(p.transposeType), dst.asc, src.asc, shape,
                             asc_compat::Temporary(buffer));
}

// The tiling holds the shape, from param1; for the 950's own types, from param0.
#define ASC_COMPAT_TRANSPOSE(name)                                                                 \
    ASC_COMPAT_LIBRARY_CALL((typename T), name,                                                    \
                            (const LocalTensor<T> &dst, const LocalTensor<T> &src),                \
                            (TransposeType type, const ConfusionTransposeTiling &t),               \
                            const asc_relayout change = asc_relayout(type);                        \
                            const uint32_t shape[] = {change == ASC_AXES_021_BY_16 ? 1 : t.param0, \
                                                      t.param1, t.param2},                         \
                            heads[] = {t.param1, t.param2, t.param4, t.param3};                    \
                            asc_change_layout_at(site, change, dst.asc, src.asc,                   \
                                                 change < ASC_AXES_021_BY_16 ? heads : shape,      \
                                                 asc_compat::Temporary(buffer)))
ASC_COMPAT_TRANSPOSE(Transpose)
ASC_COMPAT_TRANSPOSE(ConfusionTranspose)

template <typename T, typename U> struct TransDataParams {
    T srcLayout;
    U dstLayout;
};

} // namespace AscendC

namespace asc_compat {

template <const AscendC::TransDataConfig &config, typename Params>
void trans_data(Site site, AnyLocal dst, AnyLocal src, const Params &params,
                const asc_temporary *temporary)
{
    using AscendC::DataFormat, std::get;
    constexpr bool is_forward = config.srcFormat == DataFormat::NCDHW;
    constexpr DataFormat other = is_forward ? config.dstFormat : config.srcFormat;
    static_assert((is_forward || config.dstFormat == DataFormat::NCDHW) &&
                      (other == DataFormat::NDC1HWC0 || other == DataFormat::FRACTAL_Z_3D),
                  "TransData goes between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D");
    const auto ncdhw = get<!is_forward>(std::tie(params.srcLayout, params.dstLayout)).GetShape();
    const uint32_t shape[] = {uint32_t(get<0>(ncdhw)), uint32_t(get<1>(ncdhw)),
                              uint32_t(get<2>(ncdhw)), uint32_t(get<3>(ncdhw) * get<4>(ncdhw))};
    constexpr asc_relayout change =
        other == DataFormat::NDC1HWC0
            ? (is_forward ? ASC_NCDHW_TO_NDC1HWC0 : ASC_NDC1HWC0_TO_NCDHW)
            : (is_forward ? ASC_NCDHW_TO_FRACTAL_Z_3D : ASC_FRACTAL_Z_3D_TO_NCDHW);
    asc_change_layout_at(site, change, dst.asc, src.asc, shape, temporary);
}

} // namespace asc_compat

namespace AscendC {

ASC_COMPAT_LIBRARY_CALL((const TransDataConfig &config, typename T, typename U, typename S),
                        TransData, (const LocalTensor<T> &dst, const LocalTensor<T> &src),
                        (const TransDataParams<U, S> &params),
                        asc_compat::trans_data<config>(site, dst, src, params,
                                                       asc_compat::Temporary(buffer)))

} // namespace AscendC

#endif
