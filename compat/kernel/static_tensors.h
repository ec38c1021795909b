// Kernels that lay out their memory themselves, with no TPipe.
#ifndef ASCCPU_COMPAT_KERNEL_STATIC_TENSORS_H
#define ASCCPU_COMPAT_KERNEL_STATIC_TENSORS_H

#include "copy.h"
#include "extent.h"

namespace AscendC {

inline void InitSocState(ASC_CALLER)
{
    SetAtomicNone(site);
    SetMaskNorm(site);
    ResetMask(site);
}

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

// Each tensor starts a data block. One that does not fit is a fault where it is used.
template <Hardware hard = Hardware::UB> class LocalMemAllocator {
    static_assert(hard > Hardware::GM && hard < Hardware::MAX, "that is no memory of a core");

  public:
    uint32_t GetCurAddr() const { return used_; }

    template <typename T> LocalTensor<T> Alloc(uint32_t count)
    {
        constexpr asc_memory memories[] = {ASC_UB,  ASC_UB,  ASC_L1,         ASC_L0A,
                                           ASC_L0B, ASC_L0C, ASC_BIAS_TABLE, ASC_FIXPIPE_BUFFER};
        const uint32_t bytes = count * sizeof(T) / asc_compat::per_unit<T>, offset = used_;
        used_ += (bytes + ONE_BLK_SIZE - 1) / ONE_BLK_SIZE * ONE_BLK_SIZE;
        return LocalTensor<T>(
            asc_local_make_in(memories[int(hard)], offset, bytes, asc_compat::dtype_of<T>()));
    }
    template <typename T, uint32_t count> LocalTensor<T> Alloc() { return Alloc<T>(count); }
    template <TPosition, typename T> LocalTensor<T> Alloc(uint32_t count)
    {
        return Alloc<T>(count);
    }
    template <TPosition, typename T, uint32_t count> LocalTensor<T> Alloc()
    {
        return Alloc<T>(count);
    }

  private:
    uint32_t used_ = 0;
};

} // namespace AscendC

#endif
