// AscendQuant, AscendDequant and AscendAntiQuant.
#ifndef ASCCPU_COMPAT_LIBRARY_QUANTIZE_H
#define ASCCPU_COMPAT_LIBRARY_QUANTIZE_H

#include "operands.h"

#include <asccpu/tiling.h>

namespace AscendC {

struct AscendQuantConfig {
    constexpr AscendQuantConfig(uint32_t count, uint32_t offsets, uint32_t scales, uint32_t room,
                                bool has_offset = false, int32_t axis = 1,
                                RoundMode mode = RoundMode::CAST_RINT)
        : calcCount(count), offsetCount(offsets), scaleCount(scales), workLocalSize(room),
          hasOffset(has_offset), kDim(axis), roundMode(mode)
    {
    }
    constexpr AscendQuantConfig(bool has_offset, int32_t axis = 1,
                                RoundMode mode = RoundMode::CAST_RINT)
        : AscendQuantConfig(0, 0, 0, 0, has_offset, axis, mode)
    {
    }
    uint32_t calcCount, offsetCount, scaleCount, workLocalSize;
    bool hasOffset;
    int32_t kDim;
    RoundMode roundMode;
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG{false};

enum DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };
struct DequantParams {
    uint32_t m, n, calCount;
};

struct AntiQuantShapeInfo {
    uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

} // namespace AscendC

namespace asc_compat {

template <typename T> asc_source factor_of(const T &factor)
{
    if constexpr (std::is_convertible_v<T, AnyLocal>)
        return asc_source_tensor(factor.asc);
    else
        return real_source(factor);
}

struct Quantization : asc_quantize_params {
    template <typename T, typename U>
    Quantization(const AscendC::LocalTensor<T> &to, const AscendC::LocalTensor<U> &from,
                 asc_source scales, asc_source offsets = {})
        : asc_quantize_params{}
    {
        static_assert(sizeof(T) > 1 || std::is_same_v<T, int8_t>, "asccpu quantises only to int8");
        static_assert(sizeof(U) > 1 || AscendC::SupportType<U, int8_t, int4b_t>(),
                      "of the small types, asccpu dequantises only int8 and int4");
        dst = to.asc, src = from.asc, scale = scales, offset = offsets;
        src_is_int4 = std::is_same_v<U, int4b_t>;
    }
    Quantization &shaped(uint32_t m, uint32_t n, uint32_t group_m = 0, uint32_t group_n = 1)
    {
        rows = m, columns = n, group_rows = group_m, group_columns = group_n;
        return *this;
    }
    // `count` elements, in rows of `n`.
    Quantization &in_rows_of(uint32_t n, uint32_t count) { return shaped(n ? count / n : 0, n); }

    Quantization &padded(const AscendC::DequantParams &p, AscendC::DeQuantMode how)
    {
        const asc_dtype dtype = asc_local_dtype(dst);
        if (how == AscendC::DEQUANT_WITH_SINGLE_ROW && p.m == 1 && p.calCount &&
            p.n % p.calCount == 0 && asc_round_up_to_blocks(p.calCount, dtype) == p.calCount)
            return in_rows_of(p.calCount, p.n);
        src_pitch = p.n, dst_pitch = asc_round_up_to_blocks(p.n, dtype);
        return shaped(p.m, p.calCount);
    }
    // `count` elements as [K, N] with groups of rows, or transposed.
    Quantization &grouped(uint32_t count, uint32_t k, bool is_transposed, uint32_t groups)
    {
        const uint32_t n = k ? count / k : 0, group = k / (groups ? groups : 1);
        return is_transposed ? shaped(n, k, 1, group) : shaped(k, n, group, 1);
    }
    void run(Site site, asc_library_call call, const AscendC::LocalTensor<uint8_t> &buffer) const
    {
        asc_quantize_at(site, call, this, Temporary(buffer));
    }
};

inline uint32_t groups_of(AnyLocal scale, const AscendC::AntiQuantShapeInfo &shape,
                          bool is_transposed)
{
    const uint32_t given = is_transposed ? shape.scaleWidth : shape.scaleHeight;
    return given ? given : scale.shape->shapeDim == 2 ? scale.shape->shape[is_transposed] : 1;
}

} // namespace asc_compat

namespace AscendC {

// A count in the config overrides the call's own.
#define ASC_COMPAT_QUANT(types, Small, factors, scales, count)                                     \
    ASC_COMPAT_LIBRARY_CALL((ASC_COMPAT_SPLICE types, bool isReuseSource = false,                  \
                             const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG),          \
                            AscendQuant,                                                           \
                            (const LocalTensor<Small> &dst, const LocalTensor<T> &src), factors,   \
                            const uint32_t all = config.calcCount ? config.calcCount : (count);    \
                            asc_compat::Quantization(dst, src, asc_compat::factor_of(scale),       \
                                                     asc_compat::factor_of(offset))                \
                                .in_rows_of(config.scaleCount ? config.scaleCount : (scales), all) \
                                .run(site, ASC_CALL_QUANT, buffer))
#define ASC_COMPAT_QUANT_FORMS(types, Small)                                                       \
    ASC_COMPAT_QUANT(types, Small, (float scale, float offset, int64_t count = -1), all,           \
                     count < 0 ? src.GetSize() : count)                                            \
    ASC_COMPAT_QUANT(types, Small, (const LocalTensor<T> &scale, asc_compat::Given<T> offset),     \
                     scale.GetSize(), src.GetSize())                                               \
    ASC_COMPAT_QUANT(types, Small, (const LocalTensor<T> &scale, const LocalTensor<T> &offset),    \
                     scale.GetSize(), src.GetSize())                                               \
    ASC_COMPAT_QUANT(types, Small,                                                                 \
                     (const LocalTensor<T> &scale, asc_compat::Given<T> offset, uint32_t scales,   \
                      uint32_t count),                                                             \
                     scales, count)                                                                \
    ASC_COMPAT_QUANT(types, Small,                                                                 \
                     (const LocalTensor<T> &scale, const LocalTensor<T> &offset, uint32_t scales,  \
                      uint32_t, uint32_t count),                                                   \
                     scales, count)
ASC_COMPAT_QUANT_FORMS((typename T), int8_t)

#define ASC_COMPAT_DEQUANT(Scale, shape, shaping)                                                  \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (typename T, typename S, DeQuantMode mode = DEQUANT_WITH_SINGLE_ROW), AscendDequant,       \
        (const LocalTensor<T> &dst, const LocalTensor<int32_t> &src, Scale scale), shape,          \
        asc_compat::Quantization(dst, src, asc_compat::factor_of(scale))                           \
            .shaping.run(site, ASC_CALL_DEQUANT, buffer))
ASC_COMPAT_DEQUANT(const LocalTensor<S> &, (DequantParams params), padded(params, mode))
ASC_COMPAT_DEQUANT(S, (DequantParams params), padded(params, mode))
ASC_COMPAT_DEQUANT(const LocalTensor<S> &, (int64_t count = -1),
                   padded({1, src.GetSize(), count < 0 ? scale.GetSize() : uint32_t(count)}, mode))

#define ASC_COMPAT_ANTI_QUANT(factors, offset, groups)                                             \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (typename U, typename T, bool isTranspose), AscendAntiQuant,                               \
        (const LocalTensor<T> &dst, const LocalTensor<U> &src, ASC_COMPAT_SPLICE factors),         \
        (uint32_t k, [[maybe_unused]] const AntiQuantShapeInfo &shape = {}),                       \
        asc_compat::Quantization(dst, src, asc_compat::factor_of(scale), offset)                   \
            .grouped(src.GetSize(), k, isTranspose, groups)                                        \
            .run(site, ASC_CALL_ANTI_QUANT, buffer))
ASC_COMPAT_ANTI_QUANT((const LocalTensor<T> &offset, const LocalTensor<T> &scale),
                      asc_compat::factor_of(offset),
                      asc_compat::groups_of(scale, shape, isTranspose))
ASC_COMPAT_ANTI_QUANT((const LocalTensor<T> &scale), {},
                      asc_compat::groups_of(scale, shape, isTranspose))
ASC_COMPAT_ANTI_QUANT((asc_compat::Given<T> offset, asc_compat::Given<T> scale),
                      asc_compat::factor_of(offset), 1)
ASC_COMPAT_ANTI_QUANT((asc_compat::Given<T> scale), {}, 1)

} // namespace AscendC

#endif
