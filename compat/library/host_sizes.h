// For a tiling function: the sizes of the high-level calls' temporary buffers.
#ifndef ASCCPU_COMPAT_LIBRARY_HOST_SIZES_H
#define ASCCPU_COMPAT_LIBRARY_HOST_SIZES_H

#include "host_needs.h"

namespace AscendC {

#define ASC_COMPAT_LIST(...) __VA_ARGS__
#define ASC_COMPAT_PLATFORM const platform_ascendc::PlatformAscendC &

// Defines Get<name>MaxMinTmpSize. The rest make its Need.
#define ASC_COMPAT_MAX_MIN(name, parameters, ...)                                                  \
    inline bool Get##name##MaxMinTmpSize(ASC_COMPAT_LIST parameters, uint32_t &most,               \
                                         uint32_t &least)                                          \
    {                                                                                              \
        using namespace asc_compat;                                                                \
        return Need(__VA_ARGS__).tell(most, least);                                                \
    }
// Likewise Get<name>MaxTmpSize and Get<name>MinTmpSize.
#define ASC_COMPAT_MAX_AND_MIN(name, parameters, ...)                                              \
    inline uint32_t Get##name##MaxTmpSize parameters                                               \
    {                                                                                              \
        using namespace asc_compat;                                                                \
        return Need(__VA_ARGS__).max();                                                            \
    }                                                                                              \
    inline uint32_t Get##name##MinTmpSize parameters                                               \
    {                                                                                              \
        using namespace asc_compat;                                                                \
        return Need(__VA_ARGS__).min();                                                            \
    }
#define ASC_COMPAT_ALL_SIZES(name, parameters, ...)                                                \
    ASC_COMPAT_MAX_MIN(name, parameters, __VA_ARGS__)                                              \
    ASC_COMPAT_MAX_AND_MIN(name, parameters, __VA_ARGS__)
#define ASC_COMPAT_FACTOR(name, parameters, ...)                                                   \
    inline bool Get##name##TmpBufferFactorSize(ASC_COMPAT_LIST parameters, uint32_t &live,         \
                                               uint32_t &extra)                                    \
    {                                                                                              \
        using namespace asc_compat;                                                                \
        return Need(__VA_ARGS__).tell_factor(live, extra);                                         \
    }

// The rest is nothing, or a first parameter and a comma.
#define ASC_COMPAT_ELEMENTWISE(name, call, ...)                                                    \
    ASC_COMPAT_MAX_MIN(name, (__VA_ARGS__ asc_compat::RowShape shape, uint32_t size, bool reuses), \
                       call, shape, size, reusing(reuses))                                         \
    ASC_COMPAT_FACTOR(name, (__VA_ARGS__ uint32_t size), call, RowShape(1, 1), size)
ASC_COMPAT_ELEMENTWISE(Acos, ASC_CALL_ACOS, )
ASC_COMPAT_ELEMENTWISE(Acosh, ASC_CALL_ACOSH, )
ASC_COMPAT_ELEMENTWISE(Asin, ASC_CALL_ASIN, )
ASC_COMPAT_ELEMENTWISE(Asinh, ASC_CALL_ASINH, )
ASC_COMPAT_ELEMENTWISE(Atan, ASC_CALL_ATAN, )
ASC_COMPAT_ELEMENTWISE(Atanh, ASC_CALL_ATANH, )
ASC_COMPAT_ELEMENTWISE(Axpy, ASC_CALL_AXPY, )
ASC_COMPAT_ELEMENTWISE(Ceil, ASC_CALL_CEIL, )
ASC_COMPAT_ELEMENTWISE(Clamp, ASC_CALL_CLAMP_MAX, )
ASC_COMPAT_ELEMENTWISE(Cos, ASC_CALL_COS, )
ASC_COMPAT_ELEMENTWISE(Cosh, ASC_CALL_COSH, )
ASC_COMPAT_ELEMENTWISE(Digamma, ASC_CALL_DIGAMMA, )
ASC_COMPAT_ELEMENTWISE(Erf, ASC_CALL_ERF, )
ASC_COMPAT_ELEMENTWISE(Erfc, ASC_CALL_ERFC, )
ASC_COMPAT_ELEMENTWISE(Exp, ASC_CALL_EXP, )
ASC_COMPAT_ELEMENTWISE(Floor, ASC_CALL_FLOOR, )
ASC_COMPAT_ELEMENTWISE(Fmod, ASC_CALL_FMOD, )
ASC_COMPAT_ELEMENTWISE(Frac, ASC_CALL_FRAC, )
ASC_COMPAT_ELEMENTWISE(GeGLU, ASC_CALL_GEGLU, )
ASC_COMPAT_ELEMENTWISE(Hypot, ASC_CALL_HYPOT, )
ASC_COMPAT_ELEMENTWISE(Lgamma, ASC_CALL_LGAMMA, )
ASC_COMPAT_ELEMENTWISE(Log, ASC_CALL_LOG, )
ASC_COMPAT_ELEMENTWISE(Log10, ASC_CALL_LOG10, )
ASC_COMPAT_ELEMENTWISE(Log2, ASC_CALL_LOG2, )
ASC_COMPAT_ELEMENTWISE(ReGlu, ASC_CALL_REGLU, )
ASC_COMPAT_ELEMENTWISE(ReduceXorSum, ASC_CALL_REDUCE_XOR_SUM, )
ASC_COMPAT_ELEMENTWISE(Sigmoid, ASC_CALL_SIGMOID, )
ASC_COMPAT_ELEMENTWISE(Sign, ASC_CALL_SIGN, )
ASC_COMPAT_ELEMENTWISE(Sin, ASC_CALL_SIN, )
ASC_COMPAT_ELEMENTWISE(Sinh, ASC_CALL_SINH, )
ASC_COMPAT_ELEMENTWISE(Tan, ASC_CALL_TAN, )
ASC_COMPAT_ELEMENTWISE(Tanh, ASC_CALL_TANH, )
ASC_COMPAT_ELEMENTWISE(Trunc, ASC_CALL_TRUNC, )
ASC_COMPAT_ELEMENTWISE(WelfordFinalize, ASC_CALL_WELFORD_FINALIZE, )
ASC_COMPAT_ELEMENTWISE(Xor, ASC_CALL_XOR, )
ASC_COMPAT_ELEMENTWISE(BitwiseAnd, ASC_CALL_BITWISE_AND, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(BitwiseNot, ASC_CALL_BITWISE_NOT, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(BitwiseOr, ASC_CALL_BITWISE_OR, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(BitwiseXor, ASC_CALL_BITWISE_XOR, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(Fma, ASC_CALL_FMA, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(IsInf, ASC_CALL_IS_INF, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(IsNan, ASC_CALL_IS_NAN, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(LogicalAnd, ASC_CALL_LOGICAL_AND, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(LogicalAnds, ASC_CALL_LOGICAL_AND, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(LogicalNot, ASC_CALL_LOGICAL_NOT, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(LogicalOr, ASC_CALL_LOGICAL_OR, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(LogicalOrs, ASC_CALL_LOGICAL_OR, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(LogicalXor, ASC_CALL_LOGICAL_XOR, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(Rint, ASC_CALL_RINT, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(Round, ASC_CALL_ROUND, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(SinCos, ASC_CALL_SIN, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(Where, ASC_CALL_WHERE, ASC_COMPAT_PLATFORM, )
ASC_COMPAT_ELEMENTWISE(Cos, ASC_CALL_COS, const CosConfig &, )
ASC_COMPAT_ELEMENTWISE(Sin, ASC_CALL_SIN, const SinConfig &, )
ASC_COMPAT_ELEMENTWISE(Round, ASC_CALL_ROUND, )

ASC_COMPAT_MAX_MIN(Power,
                   (asc_compat::RowShape base, asc_compat::RowShape exponent, bool is_int,
                    uint32_t size, bool),
                   power_need(base, exponent, base.m *base.k == 1 || exponent.m * exponent.k == 1,
                              is_int, size))
ASC_COMPAT_FACTOR(Power, (bool base_is_tensor, bool exponent_is_tensor, bool is_int, uint32_t size),
                  power_need(RowShape(1, 1), RowShape(1, 1), !base_is_tensor || !exponent_is_tensor,
                             is_int, size))
ASC_COMPAT_ALL_SIZES(Gelu, (asc_compat::RowShape shape, uint32_t size), ASC_CALL_GELU, shape, size)
ASC_COMPAT_FACTOR(SwiGLU, (uint32_t size), ASC_CALL_SWIGLU, RowShape(1, 1), size)
inline void GetSwiGLUMaxMinTmpSize(asc_compat::RowShape shape, uint32_t size, uint32_t &most,
                                   uint32_t &least, bool)
{
    asc_compat::Need(ASC_CALL_SWIGLU, shape, size).tell(most, least);
}
inline void GetSiluTmpSize(asc_compat::RowShape, uint32_t, bool, uint32_t &most, uint32_t &least)
{
    most = least = 0;
}
inline void GetArangeMaxMinTmpSize(uint32_t &most, uint32_t &least)
{
    most = least = 0;
}
inline constexpr auto &GetSwishTmpSize = GetSiluTmpSize;
inline constexpr auto &GetArithProgressionMaxMinTmpSize = GetArangeMaxMinTmpSize;

ASC_COMPAT_MAX_AND_MIN(SoftMax, (asc_compat::RowShape shape, uint32_t size, bool), ASC_CALL_SOFTMAX,
                       shape, size)
ASC_COMPAT_MAX_AND_MIN(LogSoftMax, (asc_compat::RowShape shape, uint32_t size, bool),
                       ASC_CALL_LOG_SOFTMAX, shape, size)
ASC_COMPAT_MAX_AND_MIN(SoftMaxFlash,
                       (asc_compat::RowShape shape, uint32_t size, bool updates, bool),
                       ASC_CALL_SOFTMAX_FLASH, shape, size, flash_form(updates))
ASC_COMPAT_MAX_AND_MIN(SoftMaxFlashV2,
                       (asc_compat::RowShape shape, uint32_t size, uint32_t statistic_size,
                        bool updates, bool is_basic = false, bool is_packed = false),
                       ASC_CALL_SOFTMAX_FLASH_V2, shape, size,
                       flash_form(updates, is_basic, is_packed), statistic_size)
ASC_COMPAT_MAX_AND_MIN(SoftMaxGrad,
                       (asc_compat::RowShape shape, uint32_t size, bool is_front, bool),
                       is_front ? ASC_CALL_SOFTMAX_GRAD_FRONT : ASC_CALL_SOFTMAX_GRAD, shape, size)
inline void GetSoftMaxFlashV3MaxMinTmpSize(asc_compat::RowShape shape, uint32_t size, uint32_t,
                                           uint32_t &most, uint32_t &least, bool, bool = false)
{
    asc_compat::Need(ASC_CALL_SOFTMAX_FLASH_V3, shape, size).tell(most, least);
}

#define ASC_COMPAT_NORM_SIZES(name, call)                                                          \
    ASC_COMPAT_MAX_MIN(name, (const ge::Shape &shape, uint32_t size, bool reuses), call,           \
                       bsh(shape), size, reusing(reuses))
ASC_COMPAT_NORM_SIZES(LayerNorm, ASC_CALL_LAYER_NORM)
ASC_COMPAT_NORM_SIZES(LayerNormGrad, ASC_CALL_LAYER_NORM_GRAD)
ASC_COMPAT_NORM_SIZES(LayerNormGradBeta, ASC_CALL_LAYER_NORM_GRAD_BETA)
ASC_COMPAT_MAX_MIN(LayerNorm, (asc_compat::RowShape shape, uint32_t size, bool, bool, bool),
                   ASC_CALL_LAYER_NORM_RSTD, shape, size)
ASC_COMPAT_MAX_MIN(Normalize,
                   (asc_compat::RowShape shape, uint32_t gamma_size, uint32_t size, bool, bool,
                    bool),
                   ASC_CALL_NORMALIZE, shape, size, 0, gamma_size)
ASC_COMPAT_MAX_MIN(DeepNorm, (asc_compat::RowShape shape, uint32_t size, bool reuses, bool),
                   ASC_CALL_DEEP_NORM, shape, size, reusing(reuses))
ASC_COMPAT_MAX_MIN(GroupNorm, (const ge::Shape &shape, uint32_t size, bool reuses, uint32_t count),
                   ASC_CALL_GROUP_NORM, groups(shape, size, count), size, reusing(reuses))
ASC_COMPAT_MAX_MIN(WelfordUpdate,
                   (asc_compat::RowShape shape, uint32_t size, uint32_t, bool reuses, bool),
                   ASC_CALL_WELFORD_UPDATE, shape, size, reusing(reuses))
inline bool GetRmsNormMaxMinTmpSize(asc_compat::RowShape shape, uint32_t size, uint32_t &most,
                                    uint32_t &least, bool = false)
{
    return asc_compat::Need(ASC_CALL_RMS_NORM, shape, size).tell(most, least);
}
inline bool GetBatchNormMaxMinTmpSize(const ge::Shape &shape, const ge::Shape &unpadded,
                                      uint32_t size, bool, uint32_t &most, uint32_t &least,
                                      bool = false)
{
    const asc_compat::RowShape rows(unpadded.GetDim(0), shape.GetDim(1) * shape.GetDim(2));
    return asc_compat::Need(ASC_CALL_BATCH_NORM, rows, size).tell(most, least);
}

#define ASC_COMPAT_REDUCE_SIZES(name, call)                                                        \
    ASC_COMPAT_MAX_MIN(name,                                                                       \
                       (asc_compat::RowShape shape, ge::DataType dtype, ReducePattern pattern,     \
                        bool, bool reuses),                                                        \
                       call, shape, asc_compat_dtype_of(dtype).dtype,                              \
                       reusing(reuses) |                                                           \
                           form_if(pattern == ReducePattern::RA, ASC_FORM_FIRST_AXIS))
ASC_COMPAT_REDUCE_SIZES(ReduceSum, ASC_CALL_REDUCE_SUM)
ASC_COMPAT_REDUCE_SIZES(ReduceMean, ASC_CALL_REDUCE_MEAN)
ASC_COMPAT_REDUCE_SIZES(ReduceMax, ASC_CALL_REDUCE_MAX)
ASC_COMPAT_REDUCE_SIZES(ReduceMin, ASC_CALL_REDUCE_MIN)
ASC_COMPAT_REDUCE_SIZES(ReduceProd, ASC_CALL_REDUCE_PROD)
ASC_COMPAT_REDUCE_SIZES(ReduceAny, ASC_CALL_REDUCE_ANY)
ASC_COMPAT_REDUCE_SIZES(ReduceAll, ASC_CALL_REDUCE_ALL)
ASC_COMPAT_MAX_MIN(Sum, (uint32_t n, uint32_t size, bool), ASC_CALL_SUM, RowShape(1, n), size)
ASC_COMPAT_MAX_MIN(Mean, (uint32_t n, uint32_t size, uint32_t sum_size, bool), ASC_CALL_MEAN,
                   RowShape(1, n), size, 0, sum_size)
ASC_COMPAT_MAX_MIN(CumSum, (asc_compat::RowShape shape, uint32_t size, bool is_last_axis, bool),
                   ASC_CALL_CUM_SUM, shape, size, form_if(!is_last_axis, ASC_FORM_FIRST_AXIS))
ASC_COMPAT_MAX_MIN(TopK,
                   (ASC_COMPAT_PLATFORM, int32_t inner, int32_t rows, bool, bool is_indexed,
                    TopKMode mode, bool is_largest, uint32_t size),
                   top_k_need(inner, rows, is_indexed, mode, is_largest, size))
ASC_COMPAT_MAX_MIN(TopK,
                   (int32_t inner, int32_t rows, int32_t, bool, bool is_indexed, TopKMode mode,
                    bool is_largest, ge::DataType dtype, const TopKConfig &),
                   top_k_need(inner, rows, is_indexed, mode, is_largest,
                              ge::GetSizeByDataType(dtype)))
ASC_COMPAT_MAX_MIN(Sort,
                   (asc_compat::RowShape shape, ge::DataType dtype, ge::DataType, bool,
                    const SortConfig &),
                   ASC_CALL_SORT, shape, asc_compat_dtype_of(dtype).dtype)
inline uint32_t GetConcatTmpSize(ASC_COMPAT_PLATFORM, uint32_t, uint32_t)
{
    return 0;
}
inline uint32_t GetSortTmpSize(ASC_COMPAT_PLATFORM, uint32_t count, uint32_t)
{
    return 8 * count;
}

ASC_COMPAT_MAX_MIN(AscendQuant, (asc_compat::RowShape shape, uint32_t size), ASC_CALL_QUANT, shape,
                   size)
ASC_COMPAT_MAX_MIN(Quantize, (asc_compat::RowShape shape, uint32_t size), ASC_CALL_QUANT, shape,
                   size)
ASC_COMPAT_MAX_MIN(AscendDequant, (asc_compat::RowShape shape, uint32_t), ASC_CALL_DEQUANT, shape,
                   ASC_INT32)
ASC_COMPAT_MAX_MIN(Dequantize, (asc_compat::RowShape shape, uint32_t), ASC_CALL_DEQUANT, shape,
                   ASC_INT32)
ASC_COMPAT_ALL_SIZES(AscendAntiQuant,
                     (asc_compat::RowShape shape, asc_compat::RowShape scale, bool is_transposed,
                      ge::DataType, ge::DataType result),
                     anti_quant_need(shape, scale, is_transposed, result))
ASC_COMPAT_MAX_MIN(AntiQuantize,
                   (asc_compat::RowShape shape, asc_compat::RowShape scale, bool is_transposed,
                    ge::DataType, ge::DataType result),
                   anti_quant_need(shape, scale, is_transposed, result))

#define ASC_COMPAT_SELECT_SIZES(name)                                                              \
    ASC_COMPAT_ALL_SIZES(name,                                                                     \
                         (asc_compat::RowShape src0, asc_compat::RowShape src1, uint32_t size,     \
                          asc_compat::RowShape mask, uint32_t mask_size, bool reuses),             \
                         select_need(src0, src1, size, mask, mask_size, reuses))
ASC_COMPAT_SELECT_SIZES(Select)
ASC_COMPAT_SELECT_SIZES(SelectWithBytesMask)
ASC_COMPAT_ALL_SIZES(DropOut, (asc_compat::RowShape shape, uint32_t size, bool), ASC_CALL_DROP_OUT,
                     shape, size)
ASC_COMPAT_MAX_MIN(BroadCast,
                   (ASC_COMPAT_PLATFORM, asc_compat::RowShape src, asc_compat::RowShape dst,
                    uint32_t size, bool),
                   broadcast_need(src, dst, size))
ASC_COMPAT_MAX_MIN(Pad, (asc_compat::RowShape shape, uint32_t size), ASC_CALL_PAD, shape, size)
ASC_COMPAT_MAX_MIN(UnPad, (ASC_COMPAT_PLATFORM, asc_compat::RowShape shape, uint32_t size),
                   ASC_CALL_UNPAD, shape, size)
ASC_COMPAT_MAX_MIN(TransData,
                   (ASC_COMPAT_PLATFORM, asc_compat::RowShape src, asc_compat::RowShape,
                    ge::DataType dtype, TransDataConfig),
                   ASC_CALL_TRANS_DATA, src, asc_compat_dtype_of(dtype).dtype)

inline void GetTransposeMaxMinTmpSize(const ge::Shape &shape, uint32_t size, uint32_t type,
                                      uint32_t &most, uint32_t &least)
{
    using namespace asc_compat;
    most = least = 0;
    if (type <= 6)
        Need(ASC_CALL_TRANSPOSE, RowShape(shape.GetDim(2), shape.GetDim(3)), size,
             form_if(type > 2, ASC_FORM_TRANSPOSED))
            .tell(most, least);
}
inline constexpr auto &GetConfusionTransposeMaxMinTmpSize = GetTransposeMaxMinTmpSize;

} // namespace AscendC

#endif
