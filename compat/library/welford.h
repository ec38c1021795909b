// Welford's running mean and variance.
#ifndef ASCCPU_COMPAT_LIBRARY_WELFORD_H
#define ASCCPU_COMPAT_LIBRARY_WELFORD_H

#include "operands.h"

#include <asccpu/event.h>

namespace AscendC {

struct WelfordUpdateConfig {
    bool isInplace = false;
};
struct WelfordFinalizeConfig {
    bool isCorrection = false;
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG{};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG{};

struct WelfordUpdateParam {
    uint32_t rnLength, abLength, abComputeLength;
    float nRec;
};
struct WelfordFinalizePara {
    uint32_t rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength;
    float abRec, rRec, rRecWithCorrection;
};

} // namespace AscendC

namespace asc_compat {

// Past the lanes that are computed, isInplace hands the statistics on as they are.
inline void welford_update(Site site, asc_welford_params params,
                           const AscendC::WelfordUpdateParam &shape, bool keeps_rest,
                           const asc_temporary *temporary)
{
    if (keeps_rest && shape.abComputeLength < shape.abLength) {
        asc_unary_at(site, ASC_MOVE, params.mean, params.in_mean, asc_extent_count(shape.abLength));
        asc_unary_at(site, ASC_MOVE, params.squares, params.in_squares,
                     asc_extent_count(shape.abLength));
        asc_pipe_barrier_at(site, ASC_PIPE_V);
    }
    params.count = shape.abComputeLength, params.mean_scale = shape.nRec;
    asc_welford_at(site, ASC_CALL_WELFORD_UPDATE, &params, temporary);
}

inline void welford_finalize(Site site, asc_welford_params params,
                             const AscendC::WelfordFinalizePara &shape, bool corrects,
                             const asc_temporary *temporary)
{
    const bool is_even =
        !asc_local_dtype(params.counts) && (shape.tailCount == 0 || shape.tailCountLength == 0);
    params.count = shape.abLength;
    params.head_lanes = is_even ? shape.abLength : shape.headCountLength;
    params.head_samples = is_even ? shape.rnLength : shape.headCount;
    params.tail_samples = shape.tailCount;
    params.mean_scale = is_even ? shape.abRec / float(shape.rnLength) : shape.rRec;
    params.squares_scale = corrects ? shape.rRecWithCorrection : shape.rRec;
    asc_welford_at(site, ASC_CALL_WELFORD_FINALIZE, &params, temporary);
}

inline asc_welford_params welford(AnyLocal mean, AnyLocal squares, AnyLocal in_mean,
                                  AnyLocal in_squares, AnyLocal src, AnyLocal counts)
{
    return {mean.asc, squares.asc, in_mean.asc, in_squares.asc, src.asc, counts.asc, 0, 0, 0, 0,
            0,        0,           {}};
}

} // namespace asc_compat

namespace AscendC {

#define ASC_COMPAT_WELFORD_OPERANDS(type)                                                          \
    const LocalTensor<type> &mean, const LocalTensor<type> &squares,                               \
        const LocalTensor<type> &in_mean, const LocalTensor<type> &in_squares

ASC_COMPAT_LIBRARY_CALL((typename T, typename U, bool isReuseSource = false,
                         const WelfordUpdateConfig &config = WFUPDATE_DEFAULT_CFG),
                        WelfordUpdate, (ASC_COMPAT_WELFORD_OPERANDS(U), const LocalTensor<T> &src),
                        (const WelfordUpdateParam &shape),
                        asc_compat::welford_update(
                            site, asc_compat::welford(mean, squares, in_mean, in_squares, src, {}),
                            shape, config.isInplace, asc_compat::Temporary(buffer, isReuseSource)))

#define ASC_COMPAT_WELFORD_FINALIZE(operands, counts)                                              \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (bool isReuseSource = false,                                                               \
         const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG),                            \
        WelfordFinalize, operands, (const WelfordFinalizePara &shape),                             \
        asc_compat::welford_finalize(                                                              \
            site, asc_compat::welford(mean, squares, in_mean, in_squares, {}, counts), shape,      \
            config.isCorrection, asc_compat::Temporary(buffer)))
ASC_COMPAT_WELFORD_FINALIZE((ASC_COMPAT_WELFORD_OPERANDS(float)), {})
ASC_COMPAT_WELFORD_FINALIZE((ASC_COMPAT_WELFORD_OPERANDS(float),
                             const LocalTensor<int32_t> &counts),
                            counts)

} // namespace AscendC

#endif
