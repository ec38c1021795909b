// Blocks that take turns in the order of their indices, so that atomic sums are repeatable.
#ifndef ASCCPU_COMPAT_KERNEL_TURNS_H
#define ASCCPU_COMPAT_KERNEL_TURNS_H

#include "copy.h"
#include "sync.h"

namespace asc_compat {

// The turn goes round a ring of mailboxes, one for each vector block.
inline asc_global mailbox_after(const AscendC::GlobalTensor<int32_t> &ring, int64_t steps)
{
    const int64_t blocks = int64_t{asc_block_num()} * asc_sub_block_num();
    return ring[(asc_block_idx() + steps) % blocks * AscendC::B32_DATA_NUM_PER_BLOCK].asc;
}

} // namespace asc_compat

namespace AscendC {

inline void InitDetermineComputeWorkspace(const GlobalTensor<int32_t> &ring,
                                          const LocalTensor<int32_t> &, ASC_CALLER)
{
    if (asc_block_core() == ASC_CUBE_CORE)
        return;
    const asc_global own = asc_compat::mailbox_after(ring, 0);
    asc_global_fill_at(site, own, B32_DATA_NUM_PER_BLOCK, asc_scalar_signed(0));
    asc_sync_all_at(site);
    if (asc_block_idx() == 0)
        asc_mailbox_set_at(site, own);
}
inline void WaitPreBlock(const GlobalTensor<int32_t> &ring, const LocalTensor<int32_t> &,
                         ASC_CALLER)
{
    asc_mailbox_wait_at(site, asc_compat::mailbox_after(ring, 0));
}
inline void NotifyNextBlock(const GlobalTensor<int32_t> &ring, const LocalTensor<int32_t> &,
                            ASC_CALLER)
{
    asc_mailbox_set_at(site, asc_compat::mailbox_after(ring, 1));
}

} // namespace AscendC

#endif
