// The 950's quantisation by policy: a scale for the tensor, or for each channel, token or group.
#ifndef ASCCPU_COMPAT_LIBRARY_QUANTIZE_950_H
#define ASCCPU_COMPAT_LIBRARY_QUANTIZE_950_H

#include "quantize.h"

namespace AscendC {

enum class QuantizePolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
using DequantizePolicy = QuantizePolicy;
using AntiQuantizePolicy = QuantizePolicy;
using AscendQuantPolicy = QuantizePolicy;
using AscendDeQuantPolicy = QuantizePolicy;
using AscendAntiQuantPolicy = QuantizePolicy;

struct QuantizeConfig {
    QuantizePolicy policy;
    bool hasOffset;
    RoundMode roundMode = RoundMode::CAST_RINT;
    int32_t kDim = 1;
};
struct DequantizeConfig {
    QuantizePolicy policy;
    bool hasOffset = false;
    int32_t kDim = 1;
};
using AntiQuantizeConfig = DequantizeConfig;
struct AscendDeQuantConfig {
    bool hasOffset;
    int32_t kDim = 1;
};
struct AscendAntiQuantConfig {
    bool hasOffset, isTranspose;
    int32_t kDim = 1;
};

struct QuantizeParams {
    uint32_t m, n, groupSize = 0;
};
using DequantizeParams = QuantizeParams;
using AntiQuantizeParams = QuantizeParams;
struct AscendQuantParam {
    uint32_t m, n, calCount, groupSize = 0;
    operator QuantizeParams() const { return {n ? calCount / n : 0, n, groupSize}; }
};
using AscendDeQuantParam = AscendQuantParam;
using AscendAntiQuantParam = AscendQuantParam;

} // namespace AscendC

namespace asc_compat {

template <typename T, typename U, typename Scale, typename Offset>
void quantize(Site site, asc_library_call call, const AscendC::LocalTensor<T> &dst,
              const AscendC::LocalTensor<U> &src, const Scale &scale, const Offset &offset,
              const AscendC::QuantizeConfig &config, const AscendC::QuantizeParams &shape)
{
    using Policy = AscendC::QuantizePolicy;
    Quantization q(dst, src, factor_of(scale), config.hasOffset ? factor_of(offset) : asc_source{});
    q.mode = asc_round_mode(config.roundMode);
    if (config.policy == Policy::PER_GROUP)
        q.shaped(shape.m, shape.n, config.kDim ? 1 : shape.groupSize,
                 config.kDim ? shape.groupSize : 1);
    else
        q.shaped(shape.m, shape.n, config.policy == Policy::PER_TOKEN,
                 config.policy == Policy::PER_CHANNEL);
    q.run(site, call, {});
}

} // namespace asc_compat

namespace AscendC {

ASC_COMPAT_QUANT_FORMS((typename Small, typename T,
                        typename = std::enable_if_t < sizeof(Small) == 1 >),
                       Small)

#define ASC_COMPAT_QUANTIZED const LocalTensor<T> &dst, const LocalTensor<U> &src

ASC_COMPAT_LIBRARY_CALL(
    (const QuantizeConfig &config, typename T, typename U, typename Scale, typename Offset),
    Quantize, (ASC_COMPAT_QUANTIZED),
    (const Scale &scale, const Offset &offset, const QuantizeParams &shape), (void)buffer,
    asc_compat::quantize(site, ASC_CALL_QUANT, dst, src, scale, offset, config, shape))

#define ASC_COMPAT_UNQUANTIZE(name, call)                                                          \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (const DequantizeConfig &config, typename T, typename U, typename Scale, typename Offset), \
        name, (ASC_COMPAT_QUANTIZED, const Scale &scale, const Offset &offset),                    \
        (const QuantizeParams &shape), (void)buffer,                                               \
        asc_compat::quantize(site, call, dst, src, scale, offset,                                  \
                             {config.policy, config.hasOffset, {}, config.kDim}, shape))
ASC_COMPAT_UNQUANTIZE(Dequantize, ASC_CALL_DEQUANT)
ASC_COMPAT_UNQUANTIZE(AntiQuantize, ASC_CALL_ANTI_QUANT)

ASC_COMPAT_LIBRARY_CALL(
    (typename T, typename U, typename S, bool isReuseSource, const AscendQuantConfig &config,
     const QuantizePolicy &policy, typename Offset),
    AscendQuant, (ASC_COMPAT_QUANTIZED),
    (const LocalTensor<S> &scale, const Offset &offset, const AscendQuantParam &shape),
    (void)buffer,
    asc_compat::quantize(site, ASC_CALL_QUANT, dst, src, scale, offset,
                         {policy, config.hasOffset, config.roundMode, config.kDim}, shape))

#define ASC_COMPAT_UNQUANT(name, call, Config, axis)                                               \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (typename T, typename U, typename S, const Config &config, const QuantizePolicy &policy),  \
        name, (ASC_COMPAT_QUANTIZED, const LocalTensor<S> &scale, const LocalTensor<S> &offset),   \
        (const AscendQuantParam &shape), (void)buffer,                                             \
        asc_compat::quantize(site, call, dst, src, scale, offset,                                  \
                             {policy, config.hasOffset, {}, axis}, shape))
ASC_COMPAT_UNQUANT(AscendDequant, ASC_CALL_DEQUANT, AscendDeQuantConfig, config.kDim)
ASC_COMPAT_UNQUANT(AscendAntiQuant, ASC_CALL_ANTI_QUANT, AscendAntiQuantConfig,
                   config.kDim != config.isTranspose)

} // namespace AscendC

#endif
