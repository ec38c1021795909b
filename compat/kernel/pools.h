// TBufPool, pools of a kernel's own making, and the UB that no buffer has taken.
#ifndef ASCCPU_COMPAT_KERNEL_POOLS_H
#define ASCCPU_COMPAT_KERNEL_POOLS_H

#include "pipe.h"

namespace AscendC {

constexpr uint32_t defaultBufIDSize = 4;

} // namespace AscendC

// The members that a pool of the kernel's own needs, and that ours is built on.
#define EXTERN_IMPL_BUFPOOL(Pool, at, most_buffers)                                                \
  public:                                                                                          \
    static constexpr AscendC::TPosition poolPos = at;                                              \
    void Init()                                                                                    \
    {                                                                                              \
        asc = {}, asc_buffers = 0;                                                                 \
    }                                                                                              \
    void Reset(ASC_CALLER)                                                                         \
    {                                                                                              \
        asc_pool_reset_at(site, &asc), asc_buffers = 0;                                            \
    }                                                                                              \
    AscendC::TBufHandle GetBufHandle(uint8_t)                                                      \
    {                                                                                              \
        return {asc.memory};                                                                       \
    }                                                                                              \
    uint32_t GetCurAddr() const                                                                    \
    {                                                                                              \
        return asc_local_offset(asc.memory) + asc.used;                                            \
    }                                                                                              \
    void SetCurAddr(uint32_t address)                                                              \
    {                                                                                              \
        asc.used = address - asc_local_offset(asc.memory);                                         \
    }                                                                                              \
    uint8_t GetCurBufSize() const                                                                  \
    {                                                                                              \
        return asc_buffers;                                                                        \
    }                                                                                              \
    void SetCurBufSize(uint8_t count, ASC_CALLER)                                                  \
    {                                                                                              \
        if ((asc_buffers = count) > (most_buffers))                                                \
            asc_trap_at(site, "%u buffers, in a pool of %u", count, unsigned(most_buffers));       \
    }                                                                                              \
    asc_pool asc{};                                                                                \
    uint8_t asc_buffers = 0

namespace AscendC {

template <TPosition at, uint32_t most_buffers = defaultBufIDSize> class TBufPool {
    EXTERN_IMPL_BUFPOOL(TBufPool, at, most_buffers);

    template <typename Queue>
    bool InitBuffer(Queue &queue, uint8_t buffers, uint32_t bytes, ASC_CALLER)
    {
        queue.InitStartBufHandle({}, buffers, bytes);
        for (uint32_t i = 0; i < buffers; i++) {
            const asc_local place = asc_pool_take_at(site, &asc, bytes);
            queue.InitBufHandle(this, i, {}, asc_local_offset(place), place.bytes, site);
        }
        SetCurBufSize(asc_buffers + buffers, site);
        return true;
    }
    template <TPosition position>
    bool InitBuffer(TBuf<position> &buffer, uint32_t bytes, ASC_CALLER)
    {
        return InitBuffer(buffer, 1, bytes, site);
    }
    template <typename Pool> bool InitBufPool(Pool &part, uint32_t bytes, ASC_CALLER)
    {
        part.asc = {asc_pool_take_at(site, &asc, bytes), 0, 0};
        return true;
    }
    template <typename Pool, typename Other>
    bool InitBufPool(Pool &part, uint32_t bytes, Other &shared, ASC_CALLER)
    {
        return GetTPipePtr()->InitBufPool(part, bytes, shared, site);
    }
};

template <typename T, TPosition at> bool PopStackBuffer(LocalTensor<T> &rest, ASC_CALLER)
{
    static_assert(asc_compat::memory_of(at) == ASC_UB, "asccpu has a stack buffer in UB alone");
    rest = LocalTensor<T>(asc_local_as(asc_ub_rest_at(site), asc_compat::dtype_of<T>()));
    return true;
}
template <TPosition at> bool PopStackBuffer(TBuf<at> &rest, ASC_CALLER)
{
    const asc_local place = asc_ub_rest_at(site);
    rest.InitBufHandle(GetTPipePtr(), 0, {}, place.offset, place.bytes, site);
    return true;
}

} // namespace AscendC

#endif
