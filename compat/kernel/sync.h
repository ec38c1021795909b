// Events and barriers.
#ifndef ASCCPU_COMPAT_KERNEL_SYNC_H
#define ASCCPU_COMPAT_KERNEL_SYNC_H

#include "tensor.h"

#include <asccpu/check.h>
#include <asccpu/event.h>
#include <asccpu/global.h>
#include <asccpu/sync.h>

enum pipe_t {
    PIPE_S = ASC_PIPE_S,
    PIPE_V = ASC_PIPE_V,
    PIPE_MTE2 = ASC_PIPE_MTE2,
    PIPE_MTE3 = ASC_PIPE_MTE3,
    PIPE_ALL = ASC_PIPE_ALL,
    PIPE_MTE1 = ASC_PIPE_MTE1,
    PIPE_M = ASC_PIPE_M,
    PIPE_FIX = ASC_PIPE_FIX
};
enum event_t : int {
    EVENT_ID0,
    EVENT_ID1,
    EVENT_ID2,
    EVENT_ID3,
    EVENT_ID4,
    EVENT_ID5,
    EVENT_ID6,
    EVENT_ID7
};

inline void pipe_barrier(pipe_t pipe, ASC_CALLER)
{
    asc_pipe_barrier_at(site, asc_pipe(pipe));
}

// An event from a pipe to itself is that pipe's barrier.
inline void set_flag(pipe_t from, pipe_t to, int32_t id, ASC_CALLER)
{
    if (from != to)
        asc_set_flag_at(site, asc_event(ASC_EVENT_BETWEEN(from, to)), id);
}

inline void wait_flag(pipe_t from, pipe_t to, int32_t id, ASC_CALLER)
{
    if (from != to)
        asc_wait_flag_at(site, asc_event(ASC_EVENT_BETWEEN(from, to)), id);
    else
        pipe_barrier(to, site);
}

namespace AscendC {

using TEventID = int8_t;

enum class HardEvent : uint8_t {
    S_V = ASC_S_V,
    S_MTE2 = ASC_S_MTE2,
    S_MTE3 = ASC_S_MTE3,
    V_S = ASC_V_S,
    V_V = 5 * ASC_PIPE_V,
    V_MTE2 = ASC_V_MTE2,
    V_MTE3 = ASC_V_MTE3,
    MTE2_S = ASC_MTE2_S,
    MTE2_V = ASC_MTE2_V,
    MTE2_MTE3 = ASC_MTE2_MTE3,
    MTE3_S = ASC_MTE3_S,
    MTE3_V = ASC_MTE3_V,
    MTE3_MTE2 = ASC_MTE3_MTE2,
    MTE2_MTE1 = ASC_MTE2_MTE1,
    MTE1_MTE2 = ASC_MTE1_MTE2,
    MTE1_M = ASC_MTE1_M,
    M_MTE1 = ASC_M_MTE1,
    M_FIX = ASC_M_FIX,
    FIX_M = ASC_FIX_M,
    MTE2_M = ASC_MTE2_M,
    M_MTE2 = ASC_M_MTE2,
    MTE2_FIX = ASC_MTE2_FIX,
    FIX_MTE2 = ASC_FIX_MTE2,
    MTE1_FIX = ASC_MTE1_FIX,
    FIX_MTE1 = ASC_FIX_MTE1,
    MTE3_MTE1 = ASC_MTE3_MTE1,
    MTE1_MTE3 = ASC_MTE1_MTE3,
    MTE1_V = ASC_MTE1_V,
    V_MTE1 = ASC_V_MTE1,
    M_V = ASC_M_V,
    V_M = ASC_V_M,
    M_S = ASC_M_S,
    FIX_S = ASC_FIX_S,
    FIX_V = ASC_FIX_V,
    V_FIX = ASC_V_FIX,
    FIX_MTE3 = ASC_FIX_MTE3,
    MTE3_FIX = ASC_MTE3_FIX,
    FIX_FIX = ASC_EVENT_BETWEEN(ASC_PIPE_FIX, ASC_PIPE_FIX)
};

} // namespace AscendC

namespace asc_compat {

constexpr pipe_t source_of(AscendC::HardEvent event)
{
    return pipe_t(int(event) < 16 ? int(event) / 4 : (int(event) - 16) / 8);
}
constexpr pipe_t waiter_of(AscendC::HardEvent event)
{
    return pipe_t(int(event) % (int(event) < 16 ? 4 : 8));
}
constexpr bool is_within_a_pipe(AscendC::HardEvent event)
{
    return source_of(event) == waiter_of(event);
}

inline asc_global mailbox(asc_global flags, bool vector_only, int32_t block, int32_t event)
{
    const int64_t cores = int64_t(asc_block_num()) * (vector_only ? 1 : 2);
    return asc_global_slice(flags, (cores * event + block) * 8);
}

} // namespace asc_compat

namespace AscendC {

template <HardEvent event> void SetFlag(int32_t id, ASC_CALLER)
{
    set_flag(asc_compat::source_of(event), asc_compat::waiter_of(event), id, site);
}
template <HardEvent event> void WaitFlag(int32_t id, ASC_CALLER)
{
    wait_flag(asc_compat::source_of(event), asc_compat::waiter_of(event), id, site);
}
template <pipe_t pipe> void PipeBarrier(ASC_CALLER)
{
    pipe_barrier(pipe, site);
}

// It holds back the compiler, and no pipe.
inline void Barrier()
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

template <pipe_t from, pipe_t to> struct TQueSync {
    void SetFlag(TEventID id, ASC_CALLER) { set_flag(from, to, id, site); }
    void WaitFlag(TEventID id, ASC_CALLER) { wait_flag(from, to, id, site); }
};

template <bool isAIVOnly = true> void SyncAll(ASC_CALLER)
{
    (isAIVOnly ? asc_sync_all_at : asc_sync_all_cores_at)(site);
}

template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t> &flags, const LocalTensor<int32_t> &buffer,
             int32_t usedCores = 0, ASC_CALLER)
{
    asc_sync_buffer_at(site, buffer.asc, usedCores);
    asc_soft_sync_all_at(site, flags.asc, usedCores);
}
template <bool isAIVOnly = true>
void IBSet(const GlobalTensor<int32_t> &flags, const LocalTensor<int32_t> &buffer, int32_t blockIdx,
           int32_t eventID, ASC_CALLER)
{
    asc_sync_buffer_at(site, buffer.asc, 1);
    asc_mailbox_set_at(site, asc_compat::mailbox(flags.asc, isAIVOnly, blockIdx, eventID));
}
template <bool isAIVOnly = true>
void IBWait(const GlobalTensor<int32_t> &flags, const LocalTensor<int32_t> &buffer,
            int32_t blockIdx, int32_t eventID, ASC_CALLER)
{
    asc_sync_buffer_at(site, buffer.asc, 1);
    asc_mailbox_wait_at(site, asc_compat::mailbox(flags.asc, isAIVOnly, blockIdx, eventID));
}

template <uint8_t modeId, pipe_t pipe> void CrossCoreSetFlag(uint16_t flagId, ASC_CALLER)
{
    asc_cross_core_set_at(site, asc_flag_mode(modeId), asc_pipe(pipe), flagId);
}
// It holds back every pipe, in whichever mode the flag was set.
template <uint8_t modeId = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t flagId, ASC_CALLER)
{
    asc_cross_core_wait_at(site, flagId);
}

enum class CacheLine { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum class MemDsbT { ALL, DDR, UB, SEQ };

template <typename T, CacheLine lines, DcciDst to = DcciDst::CACHELINE_OUT>
void DataCacheCleanAndInvalid(const GlobalTensor<T> &tensor, ASC_CALLER)
{
    if (to == DcciDst::CACHELINE_UB || (to == DcciDst::CACHELINE_ATOMIC && __NPU_ARCH__ != 3510))
        asc_note_unsupported_at(site, "this DcciDst is only reserved",
                                "use DcciDst::CACHELINE_OUT");
    if (lines == CacheLine::SINGLE_CACHE_LINE)
        asc_cache_flush_line_at(site, tensor.asc);
    else
        asc_cache_flush_at(site);
}
template <MemDsbT> void DataSyncBarrier(ASC_CALLER)
{
    pipe_barrier(PIPE_ALL, site);
}

} // namespace AscendC

#endif
