// What the loader calls in a compiled kernel. Only the source that it writes includes this.
#ifndef ASCCPU_COMPAT_KERNEL_EXPORTS_H
#define ASCCPU_COMPAT_KERNEL_EXPORTS_H

#include "language.h"

namespace asc_compat {

// Calls the entry.
void enter();

// The other build of a mixed kernel, in a library of its own.
inline asc_op_prepare_fn *prepare_cube;
inline asc_kernel_fn cube_kernel;

// The device hands an entry addresses, whatever it says they point to.
struct Argument {
    template <typename T> operator T *() const
    {
        return reinterpret_cast<T *>(launch.arguments[index]);
    }
    size_t index;
};

inline uint8_t *shapes_argument()
{
    alignas(64) static uint64_t unread[ASC_OP_SHAPE_WORDS * 64];
    return reinterpret_cast<uint8_t *>(launch.shapes ? launch.shapes : unread);
}

} // namespace asc_compat

// NOLINTBEGIN(misc-definitions-in-headers)
ASC_API void asc_op_pair(asc_op_prepare_fn *prepare, asc_kernel_fn kernel)
{
    asc_compat::prepare_cube = prepare;
    asc_compat::cube_kernel = kernel;
}

ASC_API void asc_op_prepare(const asc_op_launch *launch)
{
    asc_compat::launch = *launch;
    if (asc_compat::prepare_cube)
        asc_compat::prepare_cube(launch);
}

ASC_API void asc_op_kernel(void *)
{
    if (asc_compat::cube_kernel && asc_block_core() == ASC_CUBE_CORE)
        asc_compat::cube_kernel(nullptr);
    else
        asc_compat::enter();
}

#ifdef ASC_COMPAT_COVERAGE
extern "C" void __gcov_dump(), __gcov_reset();
ASC_API void asc_op_write_counts()
{
    __gcov_dump();
    __gcov_reset();
}
#endif
// NOLINTEND(misc-definitions-in-headers)

#endif
