// TPipe's SPM buffer: a part of GM that a kernel spills UB to.
#ifndef ASCCPU_COMPAT_KERNEL_SPILL_H
#define ASCCPU_COMPAT_KERNEL_SPILL_H

#include "../common/arithmetic.h"
#include "copy.h"
#include "sync.h"

#include <asccpu/print.h>

namespace asc_compat {

// Each copy is ordered with the vector calls on both sides of it. `amount` is a number of elements,
// or DataCopyParams.
class Spill {
  public:
    template <typename T> void InitSpmBuffer(const AscendC::GlobalTensor<T> &workspace, int32_t)
    {
        memory_ = workspace.template ReinterpretCast<uint8_t>();
    }
    template <typename T, typename Amount = AscendC::DataCopyParams>
    void WriteSpmBuffer(const AscendC::LocalTensor<T> &src, const Amount &amount,
                        int32_t offset = 0, ASC_CALLER)
    {
        copy(PIPE_MTE3, from<T>(offset, site), src, whole_blocks<T>(amount), site);
    }
    template <typename T, typename Amount = AscendC::DataCopyParams>
    void ReadSpmBuffer(const AscendC::LocalTensor<T> &dst, const Amount &amount, int32_t offset = 0,
                       ASC_CALLER)
    {
        copy(PIPE_MTE2, dst, from<T>(offset, site), whole_blocks<T>(amount), site);
    }

  private:
    template <typename T, typename Amount>
    static AscendC::DataCopyParams whole_blocks(const Amount &amount)
    {
        if constexpr (std::is_class_v<Amount>)
            return amount;
        else
            return {1, Ops::Base::CeilDiv<int32_t>(amount * sizeof(T), AscendC::ONE_BLK_SIZE), 0,
                    0};
    }
    template <typename T> AscendC::GlobalTensor<T> from(int32_t offset, Site site) const
    {
        if (!memory_.asc.address)
            asc_trap_at(site, "the pipe has had no InitSpmBuffer");
        return memory_[offset].template ReinterpretCast<T>();
    }
    template <typename To, typename From>
    static void copy(pipe_t pipe, const To &dst, const From &src,
                     const AscendC::DataCopyParams &params, Site site)
    {
        const pipe_t other = pipe == PIPE_MTE2 ? PIPE_MTE3 : PIPE_MTE2;
        order(PIPE_V, pipe, site), order(other, pipe, site);
        AscendC::DataCopy(dst, src, params, site);
        order(pipe, PIPE_V, site), order(pipe, other, site);
    }
    static void order(pipe_t from, pipe_t to, Site site)
    {
        const uint32_t id = asc_fetch_event_id_at(site, asc_event(ASC_EVENT_BETWEEN(from, to)));
        set_flag(from, to, id, site);
        wait_flag(from, to, id, site);
    }

    AscendC::GlobalTensor<uint8_t> memory_;
};

} // namespace asc_compat

#endif
