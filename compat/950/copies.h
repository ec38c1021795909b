// The 950's loop mode and multi-axis DataCopy, its mutexes, and Nop.
#ifndef ASCCPU_COMPAT_950_COPIES_H
#define ASCCPU_COMPAT_950_COPIES_H

#include "../kernel/copy.h"
#include "../kernel/sync.h"

#include <asccpu/mutex.h>

namespace AscendC {

enum class DataCopyMVType : uint8_t { UB_TO_OUT = ASC_COPY_OUT, OUT_TO_UB = ASC_COPY_IN };

struct LoopModeParams {
    LoopModeParams() = default;
    constexpr LoopModeParams(uint32_t inner, uint32_t outer, uint64_t inner_src, uint64_t inner_dst,
                             uint64_t outer_src, uint64_t outer_dst)
        : loop1Size(inner), loop2Size(outer), loop1SrcStride(inner_src), loop1DstStride(inner_dst),
          loop2SrcStride(outer_src), loop2DstStride(outer_dst)
    {
    }
    uint32_t loop1Size = 0, loop2Size = 0;
    uint64_t loop1SrcStride = 0, loop1DstStride = 0, loop2SrcStride = 0, loop2DstStride = 0;
};

inline void SetLoopModePara(const LoopModeParams &loops, DataCopyMVType type, ASC_CALLER)
{
    const auto set = [&](uint32_t level, uint64_t turns, uint64_t src, uint64_t dst) {
        const bool in = type == DataCopyMVType::OUT_TO_UB;
        asc_set_copy_loop_at(site, asc_copy_direction(type), level,
                             {turns, in ? dst : src, in ? src : dst});
    };
    set(0, loops.loop1Size, loops.loop1SrcStride, loops.loop1DstStride);
    set(1, loops.loop2Size, loops.loop2SrcStride, loops.loop2DstStride);
}
inline void ResetLoopModePara(DataCopyMVType type, ASC_CALLER)
{
    SetLoopModePara({1, 1, 0, 0, 0, 0}, type, site);
}

struct NdDmaConfig {
    static constexpr uint16_t unsetPad = 0xffff;
    bool isNearestValueMode = false;
    uint16_t loopLpSize = unsetPad, loopRpSize = unsetPad;
    bool ascOptimize = false;
};
using MultiCopyConfig = NdDmaConfig;
inline constexpr NdDmaConfig kDefaultNdDmaConfig, kDefaultMultiCopyConfig;

template <uint8_t dim> struct MultiCopyLoopInfo {
    static_assert(dim >= 1 && dim <= ASC_MAX_COPY_AXES, "a copy has 1 to 5 axes");
    uint64_t loopSrcStride[dim] = {};
    uint32_t loopDstStride[dim] = {}, loopSize[dim] = {};
    uint8_t loopLpSize[dim] = {}, loopRpSize[dim] = {};
};
template <typename T, uint8_t dim> struct MultiCopyParams {
    MultiCopyLoopInfo<dim> loopInfo;
    T constantValue;
};
template <uint8_t dim> using NdDmaLoopInfo = MultiCopyLoopInfo<dim>;
template <typename T, uint8_t dim> using NdDmaParams = MultiCopyParams<T, dim>;

template <typename T, uint8_t dim, const NdDmaConfig &config = kDefaultNdDmaConfig>
void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
              const NdDmaParams<T, dim> &params, ASC_CALLER)
{
    const NdDmaLoopInfo<dim> &loops = params.loopInfo;
    asc_copy_axis axes[dim];
    const auto padding = [](uint32_t common, uint32_t own) {
        return common == NdDmaConfig::unsetPad ? own : common;
    };
    for (unsigned i = 0; i < dim; i++)
        axes[i] = {loops.loopSize[i], loops.loopSrcStride[i], loops.loopDstStride[i],
                   padding(config.loopLpSize, loops.loopLpSize[i]),
                   padding(config.loopRpSize, loops.loopRpSize[i])};
    asc_copy_in_axes_at(site, dst.asc, src.asc, axes, dim,
                        config.isNearestValueMode ? nullptr : &params.constantValue);
}

// These copies have no cache here that could go stale.
inline void NdDmaDci() {}

// It only lets the pipes run dry.
template <int count = 1> void Nop(ASC_CALLER)
{
    if (count > 0)
        PipeBarrier<PIPE_ALL>(site);
}

using MutexID = uint8_t;
constexpr MutexID MAX_MUTEXID = ASC_USER_MUTEXES - 1;

struct Mutex {
    template <pipe_t pipe> static void Lock(MutexID id, ASC_CALLER)
    {
        asc_mutex_lock_at(site, asc_pipe(pipe), id);
    }
    template <pipe_t pipe> static void Unlock(MutexID id, ASC_CALLER)
    {
        asc_mutex_unlock_at(site, asc_pipe(pipe), id);
    }
};

inline MutexID AllocMutexID(ASC_CALLER)
{
    return asc_mutex_reserve_at(site);
}
inline void ReleaseMutexID(MutexID id, ASC_CALLER)
{
    asc_mutex_release_at(site, id);
}

} // namespace AscendC

#endif
