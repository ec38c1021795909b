// The softmax family.
#ifndef ASCCPU_COMPAT_LIBRARY_SOFTMAX_H
#define ASCCPU_COMPAT_LIBRARY_SOFTMAX_H

#include "operands.h"

#include <asccpu/tiling.h>

namespace AscendC {

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
    constexpr SoftmaxConfig(bool checks_tiling, uint32_t rows = 0, uint32_t columns = 0,
                            SoftmaxMode statistics = SoftmaxMode::SOFTMAX_NORMAL)
        : isCheckTiling(checks_tiling), oriSrcM(rows), oriSrcK(columns), mode(statistics)
    {
    }
    bool isCheckTiling;
    uint32_t oriSrcM, oriSrcK;
    SoftmaxMode mode;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG{true};

struct SoftMaxShapeInfo {
    uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

struct SoftMaxParams {
    uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0, loopCnt = 1, splitMeanCnt = 8;
    float alpha = 0.9375F;
};

constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(uint32_t rows, uint32_t columns, uint32_t size,
                                                     uint32_t statistic_size, uint32_t room,
                                                     bool = false, bool = false, bool = false,
                                                     bool = false)
{
    const uint32_t block = ONE_BLK_SIZE / statistic_size;
    const uint32_t floats = ONE_REPEAT_FLOAT_SIZE + block + (size == 2 ? columns + block : 0);
    return asc_compat::softmax_tiling<SoftMaxTiling>(rows, columns, block, room, 4 * floats);
}
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo &shape, uint32_t size,
                                                 uint32_t statistic_size, uint32_t room,
                                                 bool = false, bool = false, bool = false,
                                                 bool = false)
{
    return SoftMaxFlashV2TilingFuncImpl(shape.srcM, shape.srcK, size, statistic_size, room);
}

} // namespace AscendC

namespace asc_compat {

struct Softmax : asc_softmax_params {
    // The shape is the config's, or the one given, or the source's own, or else the tiling's.
    template <typename Tiling>
    Softmax(AnyLocal to, AnyLocal from, const Tiling &tiling, AscendC::SoftMaxShapeInfo shape,
            bool is_nz, const AscendC::SoftmaxConfig &config = AscendC::SOFTMAX_DEFAULT_CFG)
        : asc_softmax_params{}
    {
        const AscendC::ShapeInfo &own = *from.shape;
        if (config.oriSrcM && config.oriSrcK) {
            const asc_dtype dtype = asc_local_dtype(from.asc);
            shape = {config.oriSrcM, uint32_t(asc_round_up_to_blocks(config.oriSrcK, dtype)), 0,
                     config.oriSrcK};
        } else if (!(shape.srcM && shape.srcK) && own.shapeDim) {
            shape.srcK = own.shape[own.shapeDim - 1];
            shape.srcM = shape.srcK ? GetShapeSize(own) / shape.srcK : 0;
            shape.oriSrcK = own.originalShapeDim ? own.originalShape[own.originalShapeDim - 1] : 0;
        } else if (!(shape.srcM && shape.srcK)) {
            shape = {tiling.srcM, tiling.srcK};
        }
        dst = to.asc, src = from.asc, nz = is_nz;
        rows = shape.srcM, pitch = shape.srcK, columns = shape.oriSrcK ? shape.oriSrcK : pitch;
        packed_statistics = config.mode == AscendC::SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;
    }
    Softmax &giving(AnyLocal sums, AnyLocal maxima, AnyLocal own_maxima = {})
    {
        sum = sums.asc, max = maxima.asc, row_max = own_maxima.asc;
        return *this;
    }
    Softmax &taking(AnyLocal sums, AnyLocal maxima, AnyLocal scales = {}, bool updates = false)
    {
        in_sum = sums.asc, in_max = maxima.asc, scale = scales.asc, update = updates;
        return *this;
    }
    Softmax &with_means(AnyLocal means, AnyLocal old_means, const AscendC::SoftMaxParams &params)
    {
        mean = means.asc, in_mean = old_means.asc, step = params.loopCnt, alpha = params.alpha;
        return *this;
    }
    Softmax &with_grad(AnyLocal grads)
    {
        grad = grads.asc;
        return *this;
    }
    void run(Site site, asc_library_call call, const AscendC::LocalTensor<uint8_t> &buffer) const
    {
        asc_softmax_at(site, call, this, Temporary(buffer));
    }
};

} // namespace asc_compat

namespace AscendC {

#define ASC_COMPAT_SOFTMAX_OPTIONS                                                                 \
    bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,            \
         const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG
#define ASC_COMPAT_SOFTMAX_SHAPE (const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {})

ASC_COMPAT_LIBRARY_CALL((typename T = void, ASC_COMPAT_SOFTMAX_OPTIONS), SoftMax,
                        (asc_compat::AnyLocal dst, asc_compat::AnyLocal sum,
                         asc_compat::AnyLocal max, asc_compat::AnyLocal src),
                        ASC_COMPAT_SOFTMAX_SHAPE,
                        asc_compat::Softmax(dst, src, tiling, shape, isDataFormatNZ, config)
                            .giving(sum, max)
                            .run(site, ASC_CALL_SOFTMAX, buffer))
ASC_COMPAT_LIBRARY_CALL(
    (typename T = void, bool isReuseSource = false, bool isBasicBlock = false,
     const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG),
    SoftMax, (asc_compat::AnyLocal dst, asc_compat::AnyLocal src), ASC_COMPAT_SOFTMAX_SHAPE,
    asc_compat::Softmax(dst, src, tiling, shape, false, config).run(site, ASC_CALL_SOFTMAX, buffer))
ASC_COMPAT_LIBRARY_CALL((typename T = void, bool isReuseSource = false,
                         bool isDataFormatNZ = false),
                        LogSoftMax,
                        (asc_compat::AnyLocal dst, asc_compat::AnyLocal sum,
                         asc_compat::AnyLocal max, asc_compat::AnyLocal src),
                        (const LogSoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {}),
                        asc_compat::Softmax(dst, src, tiling, shape, isDataFormatNZ)
                            .giving(sum, max)
                            .run(site, ASC_CALL_LOG_SOFTMAX, buffer))
ASC_COMPAT_LIBRARY_CALL((typename T = void, ASC_COMPAT_SOFTMAX_OPTIONS), SimpleSoftMax,
                        (asc_compat::AnyLocal dst, asc_compat::AnyLocal sum,
                         asc_compat::AnyLocal max, asc_compat::AnyLocal src),
                        ASC_COMPAT_SOFTMAX_SHAPE,
                        asc_compat::Softmax(dst, src, tiling, shape, isDataFormatNZ, config)
                            .taking(sum, max)
                            .run(site, ASC_CALL_SIMPLE_SOFTMAX, buffer))

#define ASC_COMPAT_FLASH_OPERANDS                                                                  \
    asc_compat::AnyLocal sum, asc_compat::AnyLocal max, asc_compat::AnyLocal src,                  \
        asc_compat::AnyLocal scale, asc_compat::AnyLocal in_sum, asc_compat::AnyLocal in_max
ASC_COMPAT_LIBRARY_CALL((typename T = void, bool isReuseSource = false, bool isBasicBlock = false),
                        SoftmaxFlash, (asc_compat::AnyLocal dst, ASC_COMPAT_FLASH_OPERANDS),
                        (const SoftMaxTiling &tiling, bool isUpdate = false,
                         const SoftMaxShapeInfo &shape = {}),
                        asc_compat::Softmax(dst, src, tiling, shape, false)
                            .giving(sum, max)
                            .taking(in_sum, in_max, scale, isUpdate)
                            .run(site, ASC_CALL_SOFTMAX_FLASH, buffer))
ASC_COMPAT_LIBRARY_CALL((typename T = void, bool isUpdate = false, ASC_COMPAT_SOFTMAX_OPTIONS),
                        SoftmaxFlashV2, (asc_compat::AnyLocal dst, ASC_COMPAT_FLASH_OPERANDS),
                        ASC_COMPAT_SOFTMAX_SHAPE,
                        asc_compat::Softmax(dst, src, tiling, shape, isDataFormatNZ, config)
                            .giving(sum, max)
                            .taking(in_sum, in_max, scale, isUpdate)
                            .run(site, ASC_CALL_SOFTMAX_FLASH_V2, buffer))
ASC_COMPAT_LIBRARY_CALL((typename T = void, bool isUpdate = false, ASC_COMPAT_SOFTMAX_OPTIONS),
                        SoftmaxFlashV2,
                        (asc_compat::AnyLocal dst, asc_compat::AnyLocal own_max,
                         ASC_COMPAT_FLASH_OPERANDS),
                        ASC_COMPAT_SOFTMAX_SHAPE,
                        static_assert(config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC,
                                      "with outReduceMax, the chip does nothing in any other mode");
                        asc_compat::Softmax(dst, src, tiling, shape, false, config)
                            .giving(sum, max, own_max)
                            .taking(in_sum, in_max, scale, isUpdate)
                            .run(site, ASC_CALL_SOFTMAX_FLASH_V2, buffer))
ASC_COMPAT_LIBRARY_CALL(
    (typename T = void, typename U = void, bool isUpdate = false, ASC_COMPAT_SOFTMAX_OPTIONS),
    SoftmaxFlashV3,
    (asc_compat::AnyLocal dst, asc_compat::AnyLocal mean, asc_compat::AnyLocal sum,
     asc_compat::AnyLocal max, asc_compat::AnyLocal src, asc_compat::AnyLocal scale,
     asc_compat::AnyLocal in_mean, asc_compat::AnyLocal in_sum, asc_compat::AnyLocal in_max),
    (const SoftMaxTiling &tiling, const SoftMaxParams &p),
    asc_compat::Softmax(dst, src, tiling, {p.srcM, p.srcK, 0, p.oriSrcK}, false)
        .giving(sum, max)
        .taking(in_sum, in_max, scale, isUpdate)
        .with_means(mean, in_mean, p)
        .run(site, ASC_CALL_SOFTMAX_FLASH_V3, buffer))

ASC_COMPAT_LIBRARY_CALL(
    (typename T = void, bool isReuseSource = false, bool isDataFormatNZ = false), SoftmaxGrad,
    (asc_compat::AnyLocal dst, asc_compat::AnyLocal grad, asc_compat::AnyLocal src),
    (const SoftMaxTiling &tiling, bool isFront = false, const SoftMaxShapeInfo &shape = {}),
    asc_compat::Softmax(dst, src, tiling, shape, isDataFormatNZ)
        .with_grad(grad)
        .run(site, isFront ? ASC_CALL_SOFTMAX_GRAD_FRONT : ASC_CALL_SOFTMAX_GRAD, buffer))
ASC_COMPAT_LIBRARY_CALL(
    (typename T = void, bool isBasicBlock = false, bool isDataFormatNZ = false), SoftmaxGradFront,
    (asc_compat::AnyLocal dst, asc_compat::AnyLocal grad, asc_compat::AnyLocal src),
    ASC_COMPAT_SOFTMAX_SHAPE,
    SoftmaxGrad<T, false, isDataFormatNZ>(dst, grad, src, buffer, tiling, true, shape, site))

template <typename T1, typename T2, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
bool AdjustSoftMaxRes(const LocalTensor<T1> &result, const LocalTensor<T2> &max, uint32_t from,
                      asc_compat::Given<T1> to, const SoftMaxShapeInfo &shape, ASC_CALLER)
{
    asc_compat::Softmax params(result, result, SoftMaxTiling(), shape, isDataFormatNZ);
    params.taking({}, max).packed_statistics = stepSizeMode != 0;
    return asc_softmax_adjust_at(site, &params, from, asc_compat::scalar_of(to));
}

} // namespace AscendC

#endif
