// LayerNorm and its kin. Of a tiling, only the shape is read.
#ifndef ASCCPU_COMPAT_LIBRARY_NORMS_H
#define ASCCPU_COMPAT_LIBRARY_NORMS_H

#include "operands.h"

namespace asc_compat {

struct Norm : asc_norm_params {
    Norm(AnyLocal to, AnyLocal from, AnyLocal gammas, AnyLocal betas, float small)
        : asc_norm_params{}
    {
        dst = to.asc, src = from.asc, gamma = gammas.asc, beta = betas.asc, epsilon = small;
    }
    Norm &shaped(uint32_t row_count, uint32_t length, uint32_t padded)
    {
        rows = row_count, columns = length, pitch = padded;
        return *this;
    }
    template <typename Tiling> Norm &shaped(const Tiling &bsh)
    {
        return shaped(bsh.bLength * bsh.sLength, bsh.originalHLength, bsh.hLength);
    }
    Norm &with_statistics(AnyLocal means, AnyLocal variances, AnyLocal rstds = {})
    {
        mean = means.asc, variance = variances.asc, rstd = rstds.asc;
        return *this;
    }
    template <typename Config> Norm &configured(const Config &config)
    {
        gamma = config.isNoGamma ? asc_local{} : gamma;
        beta = config.isNoBeta ? asc_local{} : beta;
        return *this;
    }
    Norm &with_grad(AnyLocal grads, AnyLocal normalized_rows)
    {
        grad = grads.asc, normalized = normalized_rows.asc;
        return *this;
    }
    void run(Site site, asc_library_call call, const asc_temporary *temporary) const
    {
        asc_norm_at(site, call, this, temporary);
    }
};

} // namespace asc_compat

namespace AscendC {

struct LayerNormConfig {
    bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;
};
struct NormalizeConfig {
    ReducePattern reducePattern = ReducePattern::AR;
    int32_t aLength = -1;
    bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;
};
constexpr NormalizeConfig GetNormalizeConfig(bool isNoBeta, bool isNoGamma)
{
    return {ReducePattern::AR, -1, isNoBeta, isNoGamma};
}
inline constexpr LayerNormConfig LNCFG_NORM{};
inline constexpr NormalizeConfig NLCFG_NORM{}, NLCFG_NOBETA = GetNormalizeConfig(true, false),
                                               NLCFG_NOGAMMA = GetNormalizeConfig(false, true),
                                               NLCFG_NOOPT = GetNormalizeConfig(true, true);

struct LayerNormPara {
    uint32_t aLength, rLength, rLengthWithPadding;
};
struct NormalizePara {
    uint32_t aLength, rLength, rLengthWithPadding;
};
struct LayerNormGradShapeInfo {
    DataFormat dataFormat = DataFormat::ND;
};

#define ASC_COMPAT_NORM_OPERANDS                                                                   \
    (const LocalTensor<T> &dst, const LocalTensor<T> &mean, const LocalTensor<T> &variance,        \
     const LocalTensor<T> &src, const LocalTensor<T> &gamma, const LocalTensor<T> &beta)

ASC_COMPAT_LIBRARY_CALL((typename T, bool isReuseSource = false), LayerNorm,
                        ASC_COMPAT_NORM_OPERANDS,
                        (asc_compat::Given<T> epsilon, const LayerNormTiling &tiling),
                        asc_compat::Norm(dst, src, gamma, beta, epsilon)
                            .shaped(tiling)
                            .with_statistics(mean, variance)
                            .run(site, ASC_CALL_LAYER_NORM,
                                 asc_compat::Temporary(buffer, isReuseSource)))

ASC_COMPAT_LIBRARY_CALL((typename U, typename T, bool isReuseSource = false,
                         const LayerNormConfig &config = LNCFG_NORM),
                        LayerNorm,
                        (const LocalTensor<T> &dst, const LocalTensor<float> &mean,
                         const LocalTensor<float> &spread, const LocalTensor<T> &src,
                         const LocalTensor<U> &gamma, const LocalTensor<U> &beta, float epsilon),
                        (const LayerNormPara &shape, const LayerNormSeparateTiling &),
                        static_assert(!config.isOnlyOutput, "the chip has no isOnlyOutput");
                        const LocalTensor<float> none{};
                        asc_compat::Norm(dst, src, gamma, beta, epsilon)
                            .shaped(shape.aLength, shape.rLength, shape.rLengthWithPadding)
                            .with_statistics(mean, config.isOutputRstd ? none : spread,
                                             config.isOutputRstd ? spread : none)
                            .configured(config)
                            .run(site, ASC_CALL_LAYER_NORM_RSTD, asc_compat::Temporary(buffer)))

ASC_COMPAT_LIBRARY_CALL((typename U, typename T, bool isReuseSource = false,
                         const NormalizeConfig &config = NLCFG_NORM),
                        Normalize,
                        (const LocalTensor<T> &dst, const LocalTensor<float> &rstd,
                         const LocalTensor<float> &mean, const LocalTensor<float> &variance,
                         const LocalTensor<T> &src, const LocalTensor<U> &gamma,
                         const LocalTensor<U> &beta),
                        (float epsilon, const NormalizePara &shape),
                        static_assert(config.reducePattern == ReducePattern::AR &&
                                          !config.isOnlyOutput,
                                      "the chip has only AR, and no isOnlyOutput");
                        asc_compat::Norm(dst, src, gamma, beta, epsilon)
                            .shaped(shape.aLength, shape.rLength, shape.rLengthWithPadding)
                            .with_statistics(mean, variance, rstd)
                            .configured(config)
                            .run(site, ASC_CALL_NORMALIZE, asc_compat::Temporary(buffer)))

ASC_COMPAT_LIBRARY_CALL((typename T, bool isBasicBlock = false), RmsNorm,
                        (const LocalTensor<T> &dst, const LocalTensor<T> &src,
                         const LocalTensor<T> &gamma),
                        (asc_compat::Given<T> epsilon, const RmsNormTiling &tiling),
                        asc_compat::Norm(dst, src, gamma, {}, epsilon)
                            .shaped(tiling)
                            .run(site, ASC_CALL_RMS_NORM, asc_compat::Temporary(buffer)))

ASC_COMPAT_LIBRARY_CALL(
    (typename T, bool isReuseSource = false, bool isBasicBlock = false), DeepNorm,
    (const LocalTensor<T> &dst, const LocalTensor<T> &mean, const LocalTensor<T> &variance,
     const LocalTensor<T> &src, const LocalTensor<T> &residual, const LocalTensor<T> &beta,
     const LocalTensor<T> &gamma),
    (asc_compat::Given<T> alpha, asc_compat::Given<T> epsilon, const DeepNormTiling &tiling),
    asc_compat::Norm norm(dst, src, gamma, beta, epsilon);
    norm.residual = residual.asc, norm.alpha = alpha;
    norm.shaped(tiling)
        .with_statistics(mean, variance)
        .run(site, ASC_CALL_DEEP_NORM, asc_compat::Temporary(buffer, isReuseSource)))

ASC_COMPAT_LIBRARY_CALL((typename T, bool isReuseSource = false), GroupNorm,
                        ASC_COMPAT_NORM_OPERANDS,
                        (asc_compat::Given<T> epsilon, const GroupNormTiling &tiling),
                        asc_compat::Norm norm(dst, src, gamma, beta, epsilon);
                        norm.group = tiling.d, norm.channels = tiling.c;
                        norm.shaped(tiling.n * tiling.c, tiling.hw, tiling.hwAlignSize)
                            .with_statistics(mean, variance)
                            .run(site, ASC_CALL_GROUP_NORM,
                                 asc_compat::Temporary(buffer, isReuseSource)))

ASC_COMPAT_LIBRARY_CALL((typename T, bool isReuseSource = false, bool isBasicBlock = false),
                        BatchNorm, ASC_COMPAT_NORM_OPERANDS,
                        (asc_compat::Given<T> epsilon, const BatchNormTiling &tiling),
                        asc_compat::Norm(dst, src, gamma, beta, epsilon)
                            .shaped(tiling.originalBLength, tiling.meanVarSize, tiling.meanVarSize)
                            .with_statistics(mean, variance)
                            .run(site, ASC_CALL_BATCH_NORM, asc_compat::Temporary(buffer)))

ASC_COMPAT_LIBRARY_CALL((typename T, bool isReuseSource = false), LayerNormGrad,
                        (const LocalTensor<T> &dx, const LocalTensor<T> &normalized,
                         const LocalTensor<T> &dy, const LocalTensor<T> &x,
                         const LocalTensor<T> &variance, const LocalTensor<T> &mean,
                         const LocalTensor<T> &gamma),
                        (asc_compat::Given<T> epsilon, const LayerNormGradTiling &tiling,
                         const LayerNormGradShapeInfo & = {}),
                        asc_compat::Norm(dx, x, gamma, {}, epsilon)
                            .shaped(tiling)
                            .with_statistics(mean, variance)
                            .with_grad(dy, normalized)
                            .run(site, ASC_CALL_LAYER_NORM_GRAD,
                                 asc_compat::Temporary(buffer, isReuseSource)))

ASC_COMPAT_LIBRARY_CALL((typename T, bool isReuseSource = false), LayerNormGradBeta,
                        (const LocalTensor<T> &dgamma, const LocalTensor<T> &dbeta,
                         const LocalTensor<T> &normalized, const LocalTensor<T> &dy),
                        (const LayerNormGradBetaTiling &tiling),
                        asc_compat::Norm({}, {}, dgamma, dbeta, 0)
                            .shaped(tiling)
                            .with_grad(dy, normalized)
                            .run(site, ASC_CALL_LAYER_NORM_GRAD_BETA,
                                 asc_compat::Temporary(buffer)))

} // namespace AscendC

#endif
