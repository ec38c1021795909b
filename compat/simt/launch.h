// Starting SIMT functions and kernels, and a thread's place among the others.
#ifndef ASCCPU_COMPAT_SIMT_LAUNCH_H
#define ASCCPU_COMPAT_SIMT_LAUNCH_H

#include "../registers/types.h"

#include <asccpu/threads.h>

#ifndef __simt_vf__
#define __simt_vf__
#endif
#define __simt_callee__
#define __simt_device__
#define __maxnreg__(registers)

// No template can read a function's attributes. So a checked build has the compiler put as many
// no-ops before the function as it may have threads, and counts them.
#ifdef ASC_INSTRUMENTED
#define __launch_bounds__(threads, ...)                                                            \
    __attribute__((patchable_function_entry(int(threads), int(threads))))
#else
#define __launch_bounds__(...)
#endif
#define LAUNCH_BOUND(threads) __launch_bounds__(threads)

namespace cce {

struct dim3 {
    constexpr dim3(uint32_t width = 1, uint32_t height = 1, uint32_t depth = 1)
        : x(width), y(height), z(depth)
    {
    }
    uint32_t x, y, z;
};

} // namespace cce
using cce::dim3;

// Names, not macros, because kernels give them to variables of their own. The last three do not
// change during a row of threads, and as constants they stay in registers.
extern ASC_THREAD_LOCAL dim3 threadIdx __asm__("asc_simt_thread");
extern ASC_THREAD_LOCAL const dim3 blockDim __asm__("asc_simt_thread_count");
extern ASC_THREAD_LOCAL const dim3 blockIdx __asm__("asc_simt_block");
extern ASC_THREAD_LOCAL const dim3 gridDim __asm__("asc_simt_block_count");
constexpr int32_t warpSize = ASC_WARP_THREADS;

namespace asc_compat {

template <auto function> uint32_t launch_bound()
{
#ifdef ASC_INSTRUMENTED
    static const uint32_t bound = asc_launch_bound_before(reinterpret_cast<const void *>(function));
    return bound;
#else
    return ASC_MAX_LAUNCH_BOUND;
#endif
}

// The parameter pack of a launch leaves no room for a default argument, but this conversion has.
struct Threads {
    Threads(dim3 shape, Site from = Site()) : count(shape), site(from) {}
    Threads(uint32_t x, uint32_t y = 1, uint32_t z = 1, Site from = Site())
        : count(x, y, z), site(from)
    {
    }
    dim3 count;
    Site site;
};

template <typename Thread>
void run_threads(Threads threads, uint32_t bound, const asc_simt_grid *grid, Thread thread)
{
    const auto row = [](void *shared, uint32_t first, uint32_t end) {
        const Thread own = *static_cast<const Thread *>(shared);
        for (uint32_t x = first; x < end && !asc_simt_waited; x++) {
            threadIdx.x = x;
            own();
        }
    };
    const dim3 &count = threads.count;
    const asc_simt_threads shape = {count.y && count.z ? count.x : 0, count.y, count.z, bound, {}};
    asc_simt_run_at(threads.site, row, &thread, &shape, grid);
}

// What each block of kernel<<<grid, threads, bytes, stream>>>(...) does.
template <typename Thread> void simt_kernel(dim3 grid, dim3 threads, Thread thread, Site site)
{
    const asc_simt_grid whole = {{grid.x, grid.y, grid.z}, 0, {}};
    run_threads({threads, site}, ASC_MAX_LAUNCH_BOUND, &whole, thread);
}

template <typename Result, typename... Parameters> constexpr size_t arity(Result (*)(Parameters...))
{
    return sizeof...(Parameters);
}
template <auto function, typename... Arguments>
using IfTakes = std::enable_if_t<arity(function) == sizeof...(Arguments)>;

// An array is handed on as its address, as it would be to the function itself.
template <auto function, typename... Arguments> void start(Threads threads, Arguments... arguments)
{
    run_threads(threads, launch_bound<function>(), nullptr, [=] { function(arguments...); });
}

} // namespace asc_compat

#define ASC_COMPAT_START(name)                                                                     \
    template <auto function, typename... Arguments,                                                \
              typename = asc_compat::IfTakes<function, Arguments...>>                              \
    void name(asc_compat::Threads threads, Arguments &&...arguments)                               \
    {                                                                                              \
        asc_compat::start<function>(threads, arguments...);                                        \
    }
ASC_COMPAT_START(asc_vf_call)

// A function on registers takes its arguments and nothing else.
template <auto function, typename... Arguments,
          typename = asc_compat::IfTakes<function, Arguments...>>
void asc_vf_call(Arguments &&...arguments)
{
    const asc_compat::VectorScope scope;
    function(arguments...);
}

namespace cce {
ASC_COMPAT_START(async_invoke)
}

namespace AscendC {
template <auto function, typename... Arguments> void VF_CALL(Arguments &&...arguments)
{
    asc_vf_call<function>(arguments...);
}
} // namespace AscendC

namespace AscendC::Simt {

using Dim3 = dim3;
ASC_COMPAT_START(VF_CALL)

template <int32_t axis = 0> int32_t GetThreadIdx()
{
    static_assert(axis >= 0 && axis < 3, "the axes are 0, 1 and 2");
    return axis == 0 ? threadIdx.x : axis == 1 ? threadIdx.y : threadIdx.z;
}
template <int32_t axis = 0> int32_t GetThreadNum()
{
    static_assert(axis >= 0 && axis < 3, "the axes are 0, 1 and 2");
    return axis == 0 ? blockDim.x : axis == 1 ? blockDim.y : blockDim.z;
}
inline int32_t GetBlockIdx()
{
    return blockIdx.x;
}
inline int32_t GetBlockNum()
{
    return gridDim.x;
}
constexpr int32_t GetWarpSize()
{
    return warpSize;
}

} // namespace AscendC::Simt

#endif
