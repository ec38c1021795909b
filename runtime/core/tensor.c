#include "runtime/core/tensor.h"

#include "runtime/core/dtype.h"
#include "runtime/core/error.h"

#include <stdio.h>
#include <string.h>

/* No address space is larger, and sums of a few such spans cannot overflow. */
#define MAX_SPAN_BYTES (UINT64_C(1) << 58)

asc_tensor asc_tensor_make(const void *data, asc_dtype dtype, uint32_t rank, const int64_t *shape)
{
    asc_tensor tensor = {.data = (void *)data, .dtype = dtype, .rank = rank};
    if (rank > ASC_MAX_RANK)
        return tensor;
    uint64_t stride = 1;
    for (uint32_t axis = rank; axis-- > 0;) {
        tensor.shape[axis] = shape ? shape[axis] : -1;
        tensor.strides[axis] = (int64_t)stride;
        stride *= (uint64_t)tensor.shape[axis];
    }
    return tensor;
}

uint64_t asc_tensor_count(const asc_tensor *tensor)
{
    if (!tensor || tensor->rank > ASC_MAX_RANK)
        return UINT64_MAX;
    int64_t count = 1;
    bool empty = false;
    bool overflow = false;
    for (uint32_t axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] < 0)
            return UINT64_MAX;
        empty |= tensor->shape[axis] == 0;
        overflow |= __builtin_mul_overflow(count, tensor->shape[axis], &count);
    }
    if (empty)
        return 0;
    return overflow ? UINT64_MAX : (uint64_t)count;
}

uint64_t asc_tensor_bytes(const asc_tensor *tensor)
{
    const uint64_t count = asc_tensor_count(tensor);
    int64_t bytes;
    if (count == UINT64_MAX || __builtin_mul_overflow(count, asc_dtype_size(tensor->dtype), &bytes))
        return UINT64_MAX;
    return (uint64_t)bytes;
}

bool asc_tensor_is_contiguous(const asc_tensor *tensor)
{
    const uint64_t count = asc_tensor_count(tensor);
    if (count == 0 || count == UINT64_MAX)
        return count == 0;
    int64_t packed = 1;
    for (uint32_t axis = tensor->rank; axis-- > 0;) {
        if (tensor->shape[axis] != 1 && tensor->strides[axis] != packed)
            return false;
        packed *= tensor->shape[axis];
    }
    return true;
}

asc_shape_text asc_tensor_shape_text(const asc_tensor *tensor)
{
    asc_shape_text shape = {"["};
    size_t used = 1;
    for (uint32_t axis = 0; axis < tensor->rank; axis++)
        used += (size_t)snprintf(shape.text + used, sizeof shape.text - used, "%s%" PRId64,
                                 axis ? ", " : "", tensor->shape[axis]);
    shape.text[used] = ']';
    return shape;
}

asc_status asc_tensor_validate_shape(const asc_tensor *tensor, const char *what)
{
    if (!tensor)
        return asc_fail(ASC_ERR_ARGUMENT, "%s is NULL", what);
    if (!ASC_RESERVED_IS_ZERO(tensor))
        return asc_fail(ASC_ERR_ARGUMENT, "%s has reserved words that are not zero", what);
    if (asc_dtype_kind_of(tensor->dtype) == ASC_KIND_STORAGE)
        return asc_fail(ASC_ERR_DTYPE, "%s is %s, which only a loaded operator takes", what,
                        asc_dtype_name(tensor->dtype));
    if (asc_size_of(tensor->dtype) == 0)
        return asc_fail(ASC_ERR_DTYPE, "%s has no valid dtype (%d)", what, (int)tensor->dtype);
    if (tensor->rank > ASC_MAX_RANK)
        return asc_fail(ASC_ERR_LIMIT, "%s has rank %" PRIu32 "; the limit is %d", what,
                        tensor->rank, ASC_MAX_RANK);
    if (asc_tensor_bytes(tensor) == UINT64_MAX)
        return asc_fail(ASC_ERR_ARGUMENT, "%s has the shape %s, which is negative or too large",
                        what, asc_tensor_shape_text(tensor).text);
    return ASC_OK;
}

static bool span_is_addressable(const asc_tensor *tensor)
{
    uint64_t span = 0;
    for (uint32_t axis = 0; axis < tensor->rank; axis++) {
        uint64_t reach;
        if (__builtin_mul_overflow(asc_magnitude(tensor->strides[axis]),
                                   (uint64_t)tensor->shape[axis] - 1, &reach) ||
            reach > MAX_SPAN_BYTES)
            return false;
        span += reach;
    }
    return span <= MAX_SPAN_BYTES && span * asc_size_of(tensor->dtype) <= MAX_SPAN_BYTES;
}

asc_status asc_tensor_validate(const asc_tensor *tensor, const char *what)
{
    ASC_TRY(asc_tensor_validate_shape(tensor, what));
    if (asc_tensor_count(tensor) == 0)
        return ASC_OK;
    if (!tensor->data)
        return asc_fail(ASC_ERR_ARGUMENT, "%s has elements but its data is NULL", what);
    const bool complex_pair = asc_dtype_kind_of(tensor->dtype) == ASC_KIND_COMPLEX;
    const size_t alignment = asc_size_of(tensor->dtype) >> complex_pair;
    if ((uintptr_t)tensor->data & (alignment - 1))
        return asc_fail(ASC_ERR_ARGUMENT, "%s is at %p, which is not aligned for %s", what,
                        tensor->data, asc_dtype_name(tensor->dtype));
    if (!span_is_addressable(tensor))
        return asc_fail(ASC_ERR_ARGUMENT, "%s has strides that span more than any memory", what);
    return ASC_OK;
}

/* True if each axis steps over everything that the axes with smaller strides reach. */
static bool elements_are_distinct(const asc_tensor *tensor)
{
    for (uint32_t axis = 0; axis < tensor->rank; axis++) {
        const uint64_t stride = asc_magnitude(tensor->strides[axis]);
        uint64_t reach = 0;
        for (uint32_t other = 0; other < tensor->rank; other++) {
            const uint64_t other_stride = asc_magnitude(tensor->strides[other]);
            if (other != axis && other_stride <= stride)
                reach += other_stride * (uint64_t)(tensor->shape[other] - 1);
        }
        if (tensor->shape[axis] > 1 && stride <= reach)
            return false;
    }
    return true;
}

asc_status asc_tensor_validate_output(const asc_tensor *tensor, const asc_tensor *expected,
                                      const char *what)
{
    ASC_TRY(asc_tensor_validate(tensor, what));
    if (tensor->dtype != expected->dtype)
        return asc_fail(ASC_ERR_DTYPE, "%s is %s but must be %s", what,
                        asc_dtype_name(tensor->dtype), asc_dtype_name(expected->dtype));
    if (tensor->rank != expected->rank ||
        memcmp(tensor->shape, expected->shape, tensor->rank * sizeof(int64_t)) != 0)
        return asc_fail(ASC_ERR_ARGUMENT, "%s has the shape %s but must have %s", what,
                        asc_tensor_shape_text(tensor).text, asc_tensor_shape_text(expected).text);
    if (asc_tensor_count(tensor) != 0 && !elements_are_distinct(tensor))
        return asc_fail(ASC_ERR_ARGUMENT, "%s has strides that make its elements overlap", what);
    return ASC_OK;
}
