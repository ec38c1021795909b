/* Programs often destroy a list and then its tensors, so a stale pointer must do no harm. */
#include "aclnn/values.h"

#include "compat/common/dtypes.h"
#include "device/state.h"
#include "runtime/core/dtype.h"
#include "runtime/core/tensor.h"
#include "runtime/memory/scalar.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static void *registered;

static int compare(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

bool asc_nn_register(const void *object)
{
    return ASC_LOCKED(tsearch(object, &registered, compare) != NULL);
}

bool asc_nn_is_registered(const void *object)
{
    return ASC_LOCKED(tfind(object, &registered, compare) != NULL);
}

bool asc_nn_unregister(const void *object)
{
    return ASC_LOCKED(tdelete(object, &registered, compare) != NULL);
}

asc_nn_value *asc_nn_value_create(asc_nn_kind kind, int32_t dtype, const void *items,
                                  uint64_t count)
{
    const size_t size =
        kind == ASC_NN_LIST ? sizeof(void *) : asc_size_of(asc_compat_dtype_of(dtype).dtype);
    if (kind < ASC_NN_TENSOR || kind > ASC_NN_LIST || (count && !items) || count > INT32_MAX ||
        (kind == ASC_NN_SCALAR && count != 1)) {
        asc_set_error("a value's kind or count is invalid, or its items are NULL");
        return NULL;
    }
    if (count && !size) {
        asc_set_error("the host has no elements of %s", asc_compat_dtype_of(dtype).name);
        return NULL;
    }
    asc_nn_value *made = malloc(sizeof *made + count * size);
    if (!made || !asc_nn_register(made)) {
        free(made);
        asc_set_error("out of memory for a value");
        return NULL;
    }
    *made = (asc_nn_value){kind, dtype, C_FORMAT_ND, 1, .shape = {(int64_t)count}};
    if (count)
        made->data = memcpy(made + 1, items, count * size);
    return made;
}

// NOLINTNEXTLINE(misc-no-recursion): a list holds tensors or scalars, and no lists
asc_nn_status asc_nn_value_destroy(const asc_nn_value *value)
{
    if (value && !asc_nn_unregister(value))
        return asc_fail(ASC_NN_BAD_ARGUMENT, "%p is no value, or is destroyed", (void *)value);
    for (uint64_t i = 0; value && value->kind == ASC_NN_LIST && i < asc_nn_item_count(value); i++)
        asc_nn_value_destroy(asc_nn_item(value, i));
    free((void *)value);
    return ASC_NN_OK;
}

asc_nn_status asc_nn_tensor_set(asc_nn_value *tensor, const int64_t *shape, uint64_t rank,
                                int32_t dtype, const int64_t *strides, int64_t offset,
                                int32_t format, const int64_t *storage_shape, uint64_t storage_rank,
                                void *data)
{
    if (!tensor || (rank && !shape) || (storage_rank && !storage_shape))
        return asc_fail(ASC_NN_NULL_ARGUMENT, "the tensor or its shape is NULL");
    if (rank > ASC_MAX_RANK || storage_rank > ASC_MAX_RANK)
        return asc_fail(ASC_NN_BAD_ARGUMENT, "a tensor has at most %d axes", ASC_MAX_RANK);
    const asc_tensor packed = asc_tensor_make(NULL, ASC_UINT8, (uint32_t)rank, shape);
    *tensor = (asc_nn_value){
        ASC_NN_TENSOR,    dtype,       format, (uint32_t)rank, (uint32_t)storage_rank,
        .offset = offset, .data = data};
    for (uint64_t axis = 0; axis < rank; axis++) {
        tensor->shape[axis] = shape[axis];
        tensor->strides[axis] = strides ? strides[axis] : packed.strides[axis];
    }
    for (uint64_t axis = 0; axis < storage_rank; axis++)
        tensor->storage_shape[axis] = storage_shape[axis];
    return ASC_NN_OK;
}

uint64_t asc_nn_item_count(const asc_nn_value *value)
{
    return value && value->kind == ASC_NN_LIST ? (uint64_t)value->shape[0] : value != NULL;
}

const asc_nn_value *asc_nn_item(const asc_nn_value *value, uint64_t index)
{
    return value->kind == ASC_NN_LIST ? ((const asc_nn_value *const *)value->data)[index] : value;
}

uint64_t asc_nn_element_count(const asc_nn_value *value)
{
    return value->kind == ASC_NN_SCALAR ? 1 : (uint64_t)value->shape[0];
}

static void convert_element(const char *from, asc_dtype old, char *to, asc_dtype dtype)
{
    const size_t old_size = asc_dtype_size(asc_part_dtype(old)),
                 size = asc_dtype_size(asc_part_dtype(dtype));
    for (size_t part = 0; part * size < asc_dtype_size(dtype); part++) {
        uint64_t bits = 0;
        if (part * old_size < asc_dtype_size(old))
            memcpy(&bits, from + part * old_size, old_size);
        if (old != dtype)
            bits = asc_scalar_encode(asc_scalar_decode(bits, asc_part_dtype(old)),
                                     asc_part_dtype(dtype));
        memcpy(to + part * size, &bits, size);
    }
}

void asc_nn_convert(const asc_nn_value *value, asc_dtype dtype, void *to)
{
    for (uint64_t i = 0; i < asc_nn_element_count(value); i++) {
        const asc_nn_value *holder = asc_nn_item(value, i);
        const asc_dtype old = asc_compat_dtype_of(holder->dtype).dtype;
        convert_element((const char *)holder->data +
                            (holder == value ? i : 0) * asc_dtype_size(old),
                        old, (char *)to + i * asc_dtype_size(dtype), dtype);
    }
}
