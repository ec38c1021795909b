// The high-level calls that work along an axis: reductions, CumSum, TopK and Sort.
#ifndef ASCCPU_COMPAT_LIBRARY_AXES_H
#define ASCCPU_COMPAT_LIBRARY_AXES_H

#include "../kernel/sort.h"
#include "operands.h"

namespace asc_compat {

inline void reduce_axis(Site site, asc_library_call call, AnyLocal dst, AnyLocal src,
                        const asc_axis_params &params, const asc_temporary *temporary)
{
    asc_axis_reduce_at(site, call, dst.asc, src.asc, &params, temporary);
}

} // namespace asc_compat

namespace AscendC {

namespace Pattern::Reduce {
struct AR {
    static constexpr uint32_t axis = 1;
};
struct RA {
    static constexpr uint32_t axis = 0;
};
// Named by templates that choose among patterns. No chip's call takes them.
struct R {};
struct ARA {};
struct ARAR {};
} // namespace Pattern::Reduce

#define ASC_COMPAT_REDUCE_AXIS(name, call)                                                         \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (typename T, typename Axis, bool isReuseSource = false), name,                             \
        (const LocalTensor<T> &dst, const LocalTensor<T> &src),                                    \
        (const uint32_t shape[], bool is_padded),                                                  \
        asc_compat::reduce_axis(site, call, dst, src,                                              \
                                {shape[0], shape[1], 0, Axis::axis, 0, !is_padded, {}},            \
                                asc_compat::Temporary(buffer, isReuseSource)))
ASC_COMPAT_REDUCE_AXIS(ReduceSum, ASC_CALL_REDUCE_SUM)
ASC_COMPAT_REDUCE_AXIS(ReduceMean, ASC_CALL_REDUCE_MEAN)
ASC_COMPAT_REDUCE_AXIS(ReduceMax, ASC_CALL_REDUCE_MAX)
ASC_COMPAT_REDUCE_AXIS(ReduceMin, ASC_CALL_REDUCE_MIN)
ASC_COMPAT_REDUCE_AXIS(ReduceProd, ASC_CALL_REDUCE_PROD)
ASC_COMPAT_REDUCE_AXIS(ReduceAny, ASC_CALL_REDUCE_ANY)
ASC_COMPAT_REDUCE_AXIS(ReduceAll, ASC_CALL_REDUCE_ALL)

// The first `n` elements of each of `outter` rows, which are `inner` apart.
struct SumParams {
    uint32_t outter = 1, inner = 0, n = 0;
};
struct MeanParams {
    uint32_t outter = 1, inner = 0, n = 0;
};

ASC_COMPAT_LIBRARY_CALL(
    (typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false),
    Sum, (const LocalTensor<T> &dst, const LocalTensor<T> &src), (const SumParams &p),
    asc_compat::reduce_axis(site, ASC_CALL_SUM, dst, src,
                            {p.outter, p.n, p.outter > 1 ? p.inner : p.n, 1, 0, 0, {}},
                            asc_compat::Temporary(buffer)))
ASC_COMPAT_LIBRARY_CALL(
    (typename T, typename Sums = T, bool isReuseSource = false, bool isBasicBlock = false,
     int32_t reduceDim = -1),
    Mean, (const LocalTensor<T> &dst, const LocalTensor<T> &src), (const MeanParams &p),
    asc_compat::reduce_axis(site, ASC_CALL_MEAN, dst, src,
                            {p.outter, p.n, p.inner, 1, sizeof(Sums) == 4, 0, {}},
                            asc_compat::Temporary(buffer)))
ASC_COMPAT_LIBRARY_CALL((typename T, bool isReuseSource = false), ReduceXorSum,
                        (const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                         const LocalTensor<T> &src1),
                        (uint32_t count),
                        asc_xor_sum_at(site, dst.asc, src0.asc, src1.asc, count,
                                       asc_compat::Temporary(buffer, isReuseSource)))

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };
struct CumSumConfig {
    bool isLastAxis = true, isReuseSource = false, outputLastRow = false;
    CumSumAlgorithm algorithm{};
};
struct CumSumInfo {
    uint32_t outter = 0, inner = 0;
};
inline constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

ASC_COMPAT_LIBRARY_CALL(
    (typename T, const CumSumConfig &config = defaultCumSumConfig), CumSum,
    (const LocalTensor<T> &dst, const LocalTensor<T> &last_row, const LocalTensor<T> &src),
    (const CumSumInfo &p),
    const asc_axis_params params = {p.outter, p.inner, p.inner, config.isLastAxis, 0, 0, {}};
    asc_cumsum_at(site, dst.asc, config.outputLastRow ? last_row.asc : asc_local{}, src.asc,
                  &params, asc_compat::Temporary(buffer)))

struct TopKInfo {
    int32_t outter = 1, inner = 0, n = 0;
};
inline constexpr TopKConfig defaultTopKConfig{};

ASC_COMPAT_LIBRARY_CALL(
    (typename T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
     TopKMode mode = TopKMode::TOPK_NORMAL, const TopKConfig &config = defaultTopKConfig),
    TopK,
    (const LocalTensor<T> &values, const LocalTensor<int32_t> &indices, const LocalTensor<T> &src,
     const LocalTensor<int32_t> &src_indices, const LocalTensor<bool> &finished),
    (int32_t k, const TopkTiling &, const TopKInfo &p, bool isLargest = true),
    asc_top_k_params params{};
    params.values = values.asc, params.indices = indices.asc, params.src = src.asc;
    params.src_indices = isInitIndex ? src_indices.asc : asc_local{};
    params.finished = isHasfinish ? finished.asc : asc_local{};
    params.rows = p.outter, params.columns = p.n, params.pitch = p.inner, params.k = k;
    params.ascending = config.order == TopKOrder::UNSET ? !isLargest
                                                        : config.order == TopKOrder::SMALLEST;
    params.packed = mode == TopKMode::TOPK_NSMALL;
    asc_top_k_at(site, ASC_CALL_TOP_K, &params, asc_compat::Temporary(buffer)))

template <typename T, bool isFullSort>
void Sort(const LocalTensor<T> &dst, const LocalTensor<T> &scores,
          const LocalTensor<uint32_t> &indices, const LocalTensor<T> &buffer, int32_t repeats,
          ASC_CALLER)
{
    // It takes the buffer's address, and so has all of it, whatever SetSize has said.
    if (isFullSort)
        asc_full_sort_at(site, dst.asc, scores.asc, indices.asc, repeats,
                         asc_compat::Temporary(LocalTensor<T>(buffer.asc)));
    else
        Sort32(dst, scores, indices, repeats, site);
}

} // namespace AscendC

#endif
