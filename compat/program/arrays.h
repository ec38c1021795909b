// What `asccpu c++` rewrites an array in UB into: see cli/cxx/arrays.c.
#ifndef ASCCPU_COMPAT_PROGRAM_ARRAYS_H
#define ASCCPU_COMPAT_PROGRAM_ARRAYS_H

#include "../kernel/language.h"

namespace asc_program {

// Each declaration has a `Key` of its own. An array without a size is the launch's dynamic UB.
template <typename Array, typename Key> Array &static_array(Key, ASC_CALLER)
{
    return *static_cast<Array *>(asc_ub_alloc_at(site, sizeof(Array)));
}

} // namespace asc_program

#endif
