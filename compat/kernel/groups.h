// Order between cores through GM, and between the kernels of a fused launch.
#ifndef ASCCPU_COMPAT_KERNEL_GROUPS_H
#define ASCCPU_COMPAT_KERNEL_GROUPS_H

#include "sync.h"

#include <asccpu/print.h>

namespace AscendC {

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

template <typename T> T ReadGmByPassDCache(const T *address, ASC_CALLER)
{
    T value{};
    const asc_global element = asc_global_make(address, asc_compat::dtype_of<T>());
    asc_cache_flush_line_at(site, element);
    asc_global_read_at(site, element, 0, &value);
    return value;
}
template <typename T> void WriteGmByPassDCache(T *address, asc_compat::Given<T> value, ASC_CALLER)
{
    asc_global_write_through_at(site, asc_global_make(address, asc_compat::dtype_of<T>()), &value);
}

// Each core that arrives counts its rounds in a line of its own, which those that wait poll.
template <PipeMode> class GroupBarrier {
  public:
    GroupBarrier(uint8_t *workspace, uint32_t arriving, uint32_t waiting)
        : counts_(reinterpret_cast<uint32_t *>(workspace)), arriving_(arriving), waiting_(waiting)
    {
    }

    void Arrive(uint32_t index, ASC_CALLER)
    {
        require(index, arriving_, site);
        pipe_barrier(PIPE_ALL, site);
        WriteGmByPassDCache(counts_ + index * STRIDE, ++arrivals_, site);
    }

    void Wait(uint32_t index, ASC_CALLER)
    {
        require(index, waiting_, site);
        waits_++;
        for (uint32_t other = 0; other < arriving_; other++)
            while (ReadGmByPassDCache(counts_ + other * STRIDE, site) < waits_)
                continue;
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

    uint32_t *counts_;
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
