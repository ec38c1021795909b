// What PTO's tiles ask of the compiler. loader/rewrite/builtins.c does the rest.
#ifndef ASCCPU_COMPAT_INTRINSICS_TILES_H
#define ASCCPU_COMPAT_INTRINSICS_TILES_H

#include "../matrix/intrinsics.h"

#include <asccpu/reg/types.h>

#define __tf__
#define __in__
#define __out__

namespace __cce_scalar {
using ::addr_cal_mode_t;
}

namespace asc_compat {

// Stands for an address space in a specialisation that no type of ours can match.
template <typename T, size_t which> struct InSpace;

} // namespace asc_compat

// A tile holds an offset, and the rewriter turns this call into the next where that is in UB.
template <typename T> T *__cce_get_tile_ptr(T *offset)
{
    return offset;
}
template <typename T> T *asc_ub_tile_ptr(T *offset)
{
    const auto value = reinterpret_cast<uintptr_t>(offset);
    return value >> ASC_MEMORY_SHIFT ? offset
                                     : reinterpret_cast<T *>(asc_reg_unit_of_block()->ub + value);
}

#endif
