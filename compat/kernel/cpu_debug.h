// tikicpulib.h: how an author's own test program launches a kernel.
#ifndef ASCCPU_COMPAT_KERNEL_CPU_DEBUG_H
#define ASCCPU_COMPAT_KERNEL_CPU_DEBUG_H

#include "kernel.h"

#include <asccpu/launch.h>

#include <stdexcept>

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace asc_compat {

// Until a program sets a mode, its kernels run on vector cores alone.
inline asc_launch_kind debug_launch_kind = ASC_LAUNCH_VECTOR;

} // namespace asc_compat

namespace AscendC {

using ::KernelMode;

inline void *GmAlloc(size_t bytes)
{
    void *memory = asc_gm_alloc_guarded(bytes);
    if (!memory)
        throw std::runtime_error(asc_last_error());
    return memory;
}

inline void GmFree(void *memory)
{
    asc_gm_free(memory);
}

inline void SetKernelMode(KernelMode mode)
{
    asc_compat::debug_launch_kind = mode == KernelMode::AIV_MODE   ? ASC_LAUNCH_VECTOR
                                    : mode == KernelMode::AIC_MODE ? ASC_LAUNCH_CUBE
                                    : mode == KernelMode::MIX_MODE ? ASC_LAUNCH_MIXED_1_2
                                                                   : ASC_LAUNCH_MIXED_1_1;
}

} // namespace AscendC

namespace asc_compat {

// The macro has no result to test, so a fault or a finding must not pass in silence.
template <typename Call> void run(uint32_t block_dim, Call call)
{
    asc_launch_options options{};
    options.kind = debug_launch_kind;
    options.language = ASC_LANGUAGE_ASCEND_C;
    if (asc_launch([](void *erased) { (*static_cast<Call *>(erased))(); }, &call, block_dim,
                   &options) != ASC_OK)
        throw std::runtime_error(asc_last_error());
}

} // namespace asc_compat

#define ICPU_SET_TILING_KEY(key) (asc_compat::tiling_key = (key))
#define ICPU_RUN_KF(kernel, block_dim, ...)                                                        \
    [&](auto... asc_values) {                                                                      \
        asc_compat::run(block_dim, [&] { kernel(asc_values...); });                                \
    }(__VA_ARGS__)

#endif
