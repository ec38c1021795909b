// Parameters and fields of 8 or 16 bits are declared wider here, and cut down only where they are
// used, so that the checker sees what was lost.
#ifndef ASCCPU_COMPAT_KERNEL_NARROW_H
#define ASCCPU_COMPAT_KERNEL_NARROW_H

#include "language.h"

#include <asccpu/narrow.h>

namespace asc_compat {

// Both promote to this, so expressions that read such a field keep their types.
using Wide8 = int32_t;
using Wide16 = int32_t;

template <typename T> T fit(int64_t value, const char *name, asc_site site)
{
    return static_cast<T>(value >> 8 * sizeof(T) ? asc_narrow_at(site, name, value, 8 * sizeof(T))
                                                 : value);
}

} // namespace asc_compat

#endif
