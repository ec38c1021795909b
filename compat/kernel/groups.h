// Order between groups of vector cores, and between the kernels of a fused launch.
#ifndef ASCCPU_COMPAT_KERNEL_GROUPS_H
#define ASCCPU_COMPAT_KERNEL_GROUPS_H

#include "sync.h"

#include <asccpu/print.h>

namespace AscendC {

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

// Each core that arrives counts its rounds in a line of its own, which those that wait poll.
template <PipeMode> class GroupBarrier {
  public:
    GroupBarrier(uint8_t *workspace, uint32_t arriving, uint32_t waiting)
        : arriving_(arriving), waiting_(waiting)
    {
        counts_.SetGlobalBuffer(reinterpret_cast<uint32_t *>(workspace));
    }

    void Arrive(uint32_t index, ASC_CALLER)
    {
        require(index, arriving_, site);
        pipe_barrier(PIPE_ALL, site);
        counts_.SetValue(index * STRIDE, ++arrivals_, site);
        refresh(index, site);
    }

    void Wait(uint32_t index, ASC_CALLER)
    {
        require(index, waiting_, site);
        waits_++;
        for (uint32_t other = 0; other < arriving_; other++)
            do
                refresh(other, site);
            while (counts_.GetValue(other * STRIDE, site) < waits_);
    }

    uint64_t GetWorkspaceLen() const
    {
        return uint64_t{LINE_BYTES} * Std::max(arriving_, waiting_);
    }

  private:
    static constexpr uint32_t LINE_BYTES = 512, STRIDE = LINE_BYTES / sizeof(uint32_t);

    static void require(uint32_t index, uint32_t size, asc_site site)
    {
        if (index >= size)
            asc_trap_at(site, "GroupBarrier: index %u is not in a group of %u", index, size);
    }
    void refresh(uint32_t index, asc_compat::Site site) const
    {
        DataCacheCleanAndInvalid<uint32_t, CacheLine::SINGLE_CACHE_LINE>(counts_[index * STRIDE],
                                                                         site);
    }

    GlobalTensor<uint32_t> counts_;
    uint32_t arriving_, waiting_, arrivals_ = 0, waits_ = 0;
};

// These let fused kernels overlap. Here, as in any plain launch, one ends before the next starts.
template <pipe_t = PIPE_MTE3, pipe_t = PIPE_FIX> void SetNextTaskStart() {}
inline void WaitPreTaskEnd() {}

// For a kernel of the AI CPU.
inline void DataStoreBarrier()
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

} // namespace AscendC

#endif
