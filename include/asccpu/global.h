/* Inside a kernel: writing global memory other than by a plain copy. */
#ifndef ASCCPU_GLOBAL_H
#define ASCCPU_GLOBAL_H

#include <asccpu/vector.h>

/* SetAtomicAdd, SetAtomicMax and SetAtomicMin: from now on this block's copies out combine with
 * what GM holds, as elements of `dtype`, each one atomically. `op` is ASC_ADD, ASC_MAX or ASC_MIN,
 * and `dtype` int8, int16, int32, float16, bfloat16 or float32. Integers wrap. */
ASC_API void asc_set_atomic_at(asc_site site, asc_vector_op op, asc_dtype dtype);
#define asc_set_atomic(...) asc_set_atomic_at(ASC_HERE, __VA_ARGS__)
#define asc_set_atomic_none() asc_set_atomic(ASC_VECTOR_OP_NONE, ASC_DTYPE_NONE)

/* SetAtomicType: another dtype for the operation that is set, if any. */
ASC_API void asc_set_atomic_dtype_at(asc_site site, asc_dtype dtype);
#define asc_set_atomic_dtype(dtype) asc_set_atomic_dtype_at(ASC_HERE, dtype)

/* WriteGmByPassDCache: stores the tensor's first element, and not the rest of its cache line. */
ASC_API void asc_global_write_through_at(asc_site site, asc_global tensor, const void *value);
#define asc_global_write_through(...) asc_global_write_through_at(ASC_HERE, __VA_ARGS__)

/* InitGlobalMemory (Fill): `count` elements. It counts as a copy out that later ones wait for.
 * A copy in needs MTE3_MTE2 to see it, and other blocks a SyncAll. */
ASC_API void asc_global_fill_at(asc_site site, asc_global dst, uint64_t count, asc_scalar value);
#define asc_global_fill(dst, count, value)                                                         \
    asc_global_fill_at(ASC_HERE, dst, count, ASC_SCALAR(value))

/* DataCacheCleanAndInvalid. The device keeps scalar stores to GM in a cache of 64-byte lines until
 * this call, and loads may hit old lines. Here stores are visible at once: this is a fence, and the
 * checker reports where it is missing. The second form is for the line that a tensor starts in. */
ASC_API void asc_cache_flush_at(asc_site site);
#define asc_cache_flush() asc_cache_flush_at(ASC_HERE)
ASC_API void asc_cache_flush_line_at(asc_site site, asc_global tensor);
#define asc_cache_flush_line(...) asc_cache_flush_line_at(ASC_HERE, __VA_ARGS__)

#endif
