// What an array in UB is rewritten into: see loader/rewrite/arrays.c.
#ifndef ASCCPU_COMPAT_KERNEL_ARRAYS_H
#define ASCCPU_COMPAT_KERNEL_ARRAYS_H

#include "language.h"

#include <asccpu/threads.h>

namespace asc_compat {

inline thread_local uint64_t dynamic_ub_bytes; // of the running launch

// Each declaration has a `Key` of its own. An array without a size is the launch's dynamic UB.
template <typename Array, typename Key> Array &static_array(Key, ASC_CALLER)
{
    static char key;
    if constexpr (std::extent_v<Array> == 0)
        return *static_cast<Array *>(asc_static_ub_at(site, &dynamic_ub_bytes, dynamic_ub_bytes));
    else if constexpr (__NPU_ARCH__ == 3510) // where threads share it
        return *static_cast<Array *>(asc_static_ub_at(site, &key, sizeof(Array)));
    else
        return *static_cast<Array *>(asc_ub_alloc_at(site, sizeof(Array)));
}

} // namespace asc_compat

#endif
