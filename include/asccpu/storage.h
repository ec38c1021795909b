/* The dtypes of ASC_STORAGE_DTYPE_TABLE: the tensors of a loaded operator may have them, but the
 * library's own operators do not compute with them.
 *
 * In a tensor an element takes whole bytes, and one of 4 bits or 1 bit is the low end of its byte.
 * A kernel sees those packed, the first in the low end. */
#ifndef ASCCPU_STORAGE_H
#define ASCCPU_STORAGE_H

#include <asccpu/tensor.h>

/* What an element takes on the device. For any dtype. */
ASC_API uint32_t asc_dtype_bits(asc_dtype dtype);

/* The dtype that holds all its values: float32, complex64, int8 or bool. Any other is its own. */
ASC_API asc_dtype asc_dtype_widened(asc_dtype dtype);

/* Between `count` elements of a storage dtype and of its widened one. Narrowing rounds to nearest,
 * as asc_minifloat_from_float does without saturating. Both fail with ASC_ERR_DTYPE for any other
 * dtype, and narrowing with ASC_ERR_ARGUMENT for an integer that does not fit. */
ASC_API asc_status asc_storage_widen(asc_dtype dtype, void *to, const void *from, uint64_t count);
ASC_API asc_status asc_storage_narrow(asc_dtype dtype, void *to, const void *from, uint64_t count);

/* What `count` elements of any dtype take on the device. */
ASC_API uint64_t asc_storage_bytes(asc_dtype dtype, uint64_t count);

/* To and from the device's layout, in place. `data` has room for the elements unpacked, and packing
 * clears what it frees. They do nothing for a dtype of whole bytes. */
ASC_API void asc_storage_pack(asc_dtype dtype, void *data, uint64_t count);
ASC_API void asc_storage_unpack(asc_dtype dtype, void *data, uint64_t count);

#endif
