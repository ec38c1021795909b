#ifndef ASC_CORE_TENSOR_H
#define ASC_CORE_TENSOR_H

#include <asccpu/tensor.h>

/* `what` names the tensor in the error, as in "pdist: the input". */

/* The dtype, rank and shape alone, which is all that shape inference reads. */
asc_status asc_tensor_validate_shape(const asc_tensor *tensor, const char *what);

/* Those, the data pointer and the strides. */
asc_status asc_tensor_validate(const asc_tensor *tensor, const char *what);

/* Those, the dtype and shape of `expected`, and that no two elements share an address. */
asc_status asc_tensor_validate_output(const asc_tensor *tensor, const asc_tensor *expected,
                                      const char *what);

/* Whether two valid tensors share a byte. Exact, except that strides too tangled to settle quickly
 * count as overlapping. */
bool asc_tensors_overlap(const asc_tensor *a, const asc_tensor *b);

typedef struct asc_shape_text {
    char text[ASC_MAX_RANK * 22 + 3];
} asc_shape_text;

/* Such as "[3, 4]". The rank must be valid. */
asc_shape_text asc_tensor_shape_text(const asc_tensor *tensor);

/* A complex number is two of these; any other dtype is its own part. */
static inline asc_dtype asc_part_dtype(asc_dtype dtype)
{
    return dtype == ASC_COMPLEX64 ? ASC_FLOAT32 : dtype == ASC_COMPLEX128 ? ASC_FLOAT64 : dtype;
}

/* One of a storage dtype as integers of its size, for what only looks at where elements are. */
static inline asc_tensor asc_tensor_as_plain(asc_tensor tensor)
{
    if (asc_dtype_kind_of(tensor.dtype) == ASC_KIND_STORAGE)
        tensor.dtype = asc_dtype_size(tensor.dtype) == 1 ? ASC_UINT8 : ASC_UINT32;
    return tensor;
}

static inline uint64_t asc_magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

#endif
