// TPipe, and the queues and buffers that it divides a core's memories into.
#ifndef ASCCPU_COMPAT_KERNEL_PIPE_H
#define ASCCPU_COMPAT_KERNEL_PIPE_H

#include "spill.h"
#include "static_tensors.h"

#include <asccpu/pool.h>

namespace asc_compat {

// A queue's buffers are at its end that is not GM; between two local ends, at the second.
constexpr asc_position position_of(AscendC::TPosition from, AscendC::TPosition to)
{
    using P = AscendC::TPosition;
    switch (to == P::GM || from == P::CO1 ? from : to) {
    case P::A1:
        return ASC_A1;
    case P::B1:
        return ASC_B1;
    case P::C1:
        return ASC_C1;
    case P::TSCM:
        return ASC_TSCM;
    case P::A2:
        return ASC_A2;
    case P::B2:
        return ASC_B2;
    case P::C2:
        return ASC_C2;
    case P::CO1:
        return ASC_CO1;
    case P::C2PIPE2GM:
        return ASC_C2PIPE2GM;
    case P::CO2:
        return ASC_VECOUT;
    default:
        return from == P::GM ? ASC_VECIN : to == P::GM ? ASC_VECOUT : ASC_VECIN_VECOUT;
    }
}

} // namespace asc_compat

namespace AscendC {

template <TPosition from, TPosition to, int32_t depth, auto mask = 0> class TQueBind {
  public:
    template <typename T> LocalTensor<T> AllocTensor(ASC_CALLER)
    {
        return LocalTensor<T>(asc_alloc_tensor_at(site, queue_, asc_compat::dtype_of<T>()));
    }
    template <typename T> void AllocTensor(LocalTensor<T> &tensor, ASC_CALLER)
    {
        tensor = AllocTensor<T>(site);
    }
    template <typename T> void FreeTensor(const LocalTensor<T> &tensor, ASC_CALLER)
    {
        asc_free_tensor_at(site, queue_, tensor.asc);
    }
    template <typename T> bool EnQue(const LocalTensor<T> &tensor, ASC_CALLER)
    {
        asc_enque_at(site, queue_, tensor.asc);
        return true;
    }
    template <typename T> LocalTensor<T> DeQue(ASC_CALLER)
    {
        return LocalTensor<T>(asc_local_as(asc_deque_at(site, queue_), asc_compat::dtype_of<T>()));
    }
    template <typename T> void DeQue(LocalTensor<T> &tensor, ASC_CALLER)
    {
        asc_deque_tensor_at(site, queue_, tensor.asc);
    }

    // The same without a type.
    TBufHandle DeQue(ASC_CALLER) { return {asc_deque_at(site, queue_)}; }
    bool EnQue(TBufHandle buffer, ASC_CALLER)
    {
        return asc_enque_at(site, queue_, buffer.asc), true;
    }
    void FreeBuffer(TBufHandle buffer, ASC_CALLER) { asc_free_tensor_at(site, queue_, buffer.asc); }

    // These name the step, so that one buffer can be copied in, computed on and copied out.
    template <TPosition source, TPosition target, typename T>
    bool EnQue(const LocalTensor<T> &tensor, ASC_CALLER)
    {
        const bool is_copied_in = source == TPosition::GM || source == TPosition::VECIN;
        const bool is_copied_out = target == TPosition::GM || target == TPosition::VECOUT;
        const asc_event event = !is_copied_in   ? ASC_V_MTE3
                                : is_copied_out ? ASC_MTE2_MTE3
                                                : ASC_MTE2_V;
        const uint32_t id = asc_fetch_event_id_at(site, event);
        asc_set_flag_at(site, event, id);
        asc_wait_flag_at(site, event, id);
        return EnQue(tensor, site);
    }
    template <TPosition source, TPosition target, typename T> LocalTensor<T> DeQue(ASC_CALLER)
    {
        return DeQue<T>(site);
    }

    int32_t GetTensorCountInQue(ASC_CALLER)
    {
        return static_cast<int32_t>(asc_queue_length_at(site, queue_));
    }
    bool HasTensorInQue(ASC_CALLER) { return GetTensorCountInQue(site) > 0; }
    bool VacantInQue(ASC_CALLER) { return GetTensorCountInQue(site) < depth; }
    bool HasIdleBuffer(ASC_CALLER) { return asc_queue_idle_at(site, queue_) > 0; }
    // One that never got buffers holds none.
    void FreeAllEvent(ASC_CALLER)
    {
        if (queue_)
            asc_queue_free_events_at(site, queue_);
    }

    TBuffAddr GetBufferAddr(TBufHandle buffer) const { return asc_compat::Address{{buffer.asc}}; }

    // A pool calls the first, and then the second for each buffer.
    void InitStartBufHandle(TBufHandle, uint8_t buffers, uint32_t) { buffers_ = buffers; }
    template <typename Pool>
    void InitBufHandle(Pool *pool, uint32_t index, TBufHandle, uint32_t offset, uint32_t bytes,
                       ASC_CALLER)
    {
        if (index == 0)
            queue_ = asc_pool_queue_at(site, &pool->asc, position, depth, buffers_);
        asc_queue_place_at(
            site, queue_, index,
            asc_local_make_in(asc_local_memory(pool->asc.memory), offset, bytes, ASC_UINT8));
    }

  private:
    friend class TPipe;
    static constexpr asc_position position = asc_compat::position_of(from, to);
    uint8_t buffers_ = 0;
    asc_queue *queue_ = nullptr;
};

// One at VECCALC goes from UB to UB, like a bound queue: it orders copies, and not the vector pipe.
template <TPosition at, int32_t depth, auto mask = 0>
class TQue
    : public TQueBind<at == TPosition::VECOUT || at == TPosition::VECCALC ? at : TPosition::GM,
                      at == TPosition::VECOUT ? TPosition::GM : at, depth, mask> {};

template <TPosition from, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<from, TPosition::TSCM, depth, mask>;

template <TPosition at = TPosition::VECCALC> class TBuf {
  public:
    template <typename T> LocalTensor<T> Get() const
    {
        return LocalTensor<T>(asc_local_as(buffer_, asc_compat::dtype_of<T>()));
    }
    template <typename T> LocalTensor<T> Get(uint32_t count) const
    {
        return GetWithOffset<T>(count, 0);
    }
    template <typename T> LocalTensor<T> GetWithOffset(uint32_t count, uint32_t offset) const
    {
        LocalTensor<T> part = Get<uint8_t>()[offset].template ReinterpretCast<T>();
        part.SetSize(count);
        return part;
    }

    // A TBuf takes a queue's calls, and they order nothing.
    template <typename T> LocalTensor<T> AllocTensor() const { return Get<T>(); }
    template <typename T> void EnQue(const LocalTensor<T> &) const {}
    template <typename T> LocalTensor<T> DeQue() const { return Get<T>(); }
    template <typename T> void FreeTensor(const LocalTensor<T> &) const {}

    TBuffAddr GetBufferAddr(TBufHandle buffer) const { return asc_compat::Address{{buffer.asc}}; }
    void InitStartBufHandle(TBufHandle, uint8_t, uint32_t) {}
    void InitBufHandle(const void *, uint32_t, TBufHandle, uint32_t offset, uint32_t bytes,
                       asc_site = {})
    {
        buffer_ = asc_local_make_in(asc_compat::memory_of(at), offset, bytes, ASC_UINT8);
    }

  private:
    friend class TPipe;
    asc_local buffer_ = asc_local_make(ASC_NO_BUFFER_OFFSET, 0, ASC_UINT8);
};

// The block holds the pipe's state. This object, unless it is a copy or a view, only says when that
// ends.
class TPipe : public asc_compat::Spill {
  public:
    TPipe(const char *file = __builtin_FILE(), uint32_t line = __builtin_LINE()) : site_(file, line)
    {
        InitSocState(site_);
    }
    explicit TPipe(std::nullptr_t) : owns_(false) {}
    TPipe(const TPipe &other) : Spill(other), site_(other.site_), owns_(false) {}
    TPipe &operator=(const TPipe &) { return *this; }
    ~TPipe()
    {
        if (owns_ && used_)
            Destroy(site_);
    }

    template <TPosition from, TPosition to, int32_t depth, auto mask>
    bool InitBuffer(TQueBind<from, to, depth, mask> &queue, uint8_t buffers, uint32_t bytes,
                    ASC_CALLER)
    {
        constexpr asc_position position = TQueBind<from, to, depth, mask>::position;
        if (position <= ASC_VECIN_VECOUT)
            announce(site,
                     position == ASC_VECIN    ? "VECIN"
                     : position == ASC_VECOUT ? "VECOUT"
                                              : "VECIN-VECOUT",
                     buffers, bytes);
        if (owns_)
            used_ = true;
        queue.queue_ = asc_queue_init_at(site, position, depth, buffers, bytes);
        return true;
    }
    // A buffer for each pair of an address and a length.
    template <TPosition from, TPosition to, int32_t depth, auto mask, typename... As,
              typename... Ls>
    bool InitBuffer(TQueBind<from, to, depth, mask> &queue, const std::tuple<As, Ls> &...places)
    {
        constexpr asc_memory memory = asc_compat::memory_of(to == TPosition::GM ? from : to);
        asc_pool none = {};
        used_ |= owns_;
        queue.queue_ = asc_pool_queue_at(site_, &none, queue.position, depth, sizeof...(places));
        uint32_t index = 0;
        for (const asc_local place :
             {asc_local_make_in(memory, std::get<0>(places), std::get<1>(places), ASC_UINT8)...})
            asc_queue_place_at(site_, queue.queue_, index++, place);
        return true;
    }
    template <TPosition at> bool InitBuffer(TBuf<at> &buffer, uint32_t bytes, ASC_CALLER)
    {
        if (asc_compat::memory_of(at) == ASC_UB)
            announce(site, "TBuf", 1, bytes);
        if (owns_)
            used_ = true;
        buffer.buffer_ = asc_scratch_init_in_at(site, asc_compat::memory_of(at), ASC_UINT8, bytes);
        return true;
    }

    template <typename Pool> bool InitBufPool(Pool &pool, uint32_t bytes, ASC_CALLER)
    {
        TBuf<Pool::poolPos> whole;
        InitBuffer(whole, bytes, site);
        pool.asc = {whole.buffer_, 0, 0};
        return true;
    }
    template <typename Pool, typename Other>
    bool InitBufPool(Pool &pool, uint32_t bytes, Other &shared, ASC_CALLER)
    {
        asc_pool whole = {shared.asc.memory, 0, 0};
        pool.asc = {asc_pool_take_at(site, &whole, bytes), 0, 0};
        return true;
    }
    uint8_t *GetBaseAddr(int8_t position, ASC_CALLER)
    {
        return (uint8_t *)LocalTensor<uint8_t>(TPosition(position), 0, 1).GetPhyAddr(0, site);
    }

    TEventID FetchEventID(HardEvent event, ASC_CALLER)
    {
        return static_cast<TEventID>(asc_compat::is_within_a_pipe(event)
                                         ? 0
                                         : asc_fetch_event_id_at(site, asc_event(event)));
    }
    template <HardEvent event> TEventID FetchEventID(ASC_CALLER)
    {
        return FetchEventID(event, site);
    }
    template <HardEvent event> TEventID AllocEventID(ASC_CALLER)
    {
        return static_cast<TEventID>(asc_compat::is_within_a_pipe(event)
                                         ? 0
                                         : asc_alloc_event_id_at(site, asc_event(event)));
    }
    template <HardEvent event> void ReleaseEventID(TEventID id, ASC_CALLER)
    {
        if (!asc_compat::is_within_a_pipe(event))
            asc_release_event_id_at(site, asc_event(event), id);
    }

    void Init(ASC_CALLER) { asc_pipe_reset_at(site); }
    void Reset(ASC_CALLER)
    {
        InitSocState(site);
        asc_pipe_reset_at(site);
    }
    void Destroy(ASC_CALLER)
    {
        pipe_barrier(PIPE_ALL, site);
        asc_pipe_reset_at(site);
    }

  private:
    void announce(asc_site site, const char *position, uint32_t count, uint64_t bytes)
    {
        if (asc_compat::launch.on_buffer)
            asc_compat::launch.on_buffer(site, position, count, bytes);
    }

    asc_compat::Site site_;
    bool owns_ = true, used_ = false;
};

} // namespace AscendC

inline AscendC::TPipe *GetTPipePtr()
{
    static AscendC::TPipe view(nullptr); // which never changes, so all blocks can share it
    return &view;
}

namespace AscendC {
using ::GetTPipePtr;
}

#endif
