/* aclnn/acl_meta.h: the tensors, scalars, arrays and executors of two-phase calls, over
 * <asccpu/aclnn.h>. Each of the opaque types is an asc_nn_value. */
#ifndef ASCCPU_COMPAT_ACL_NN_H
#define ASCCPU_COMPAT_ACL_NN_H

#include "acl.h"

#include <asccpu/aclnn.h>

#define ACLNN_API ACL_FUNC_VISIBILITY

typedef int32_t aclnnStatus;
typedef struct aclTensor aclTensor;
typedef struct aclScalar aclScalar;
typedef struct aclOpExecutor aclOpExecutor;

#define ACLNN_SUCCESS 0
#define ACLNN_ERR_PARAM_NULLPTR 161001
#define ACLNN_ERR_PARAM_INVALID 161002
#define ACLNN_ERR_RUNTIME_ERROR 361001
#define ACLNN_ERR_INNER 561000
#define ACLNN_ERR_INNER_TILING_ERROR 561002
#define ACLNN_ERR_INNER_FIND_KERNEL_ERROR 561003
#define ACLNN_ERR_INNER_NULLPTR 561103
#ifdef __cplusplus
constexpr aclnnStatus OK = ACLNN_SUCCESS;
#endif

/* Nothing needs to be set up, so unlike aclInit it may be repeated. */
static inline aclnnStatus aclnnInit(const char *settings)
{
    (void)settings;
    return ACLNN_SUCCESS;
}

static inline aclnnStatus aclnnFinalize(void)
{
    return ACLNN_SUCCESS;
}

#define ASC_ACLNN_DESTROY(Type)                                                                    \
    static inline aclnnStatus aclDestroy##Type(const acl##Type *value)                             \
    {                                                                                              \
        return asc_nn_value_destroy((const asc_nn_value *)value);                                  \
    }
#define ASC_ACLNN_GET(name, Type, Result, field)                                                   \
    static inline aclnnStatus name(const Type *value, Result *result)                              \
    {                                                                                              \
        if (value && result)                                                                       \
            *result = (Result)((const asc_nn_value *)value)->field;                                \
        return value && result ? ACLNN_SUCCESS : ACLNN_ERR_PARAM_NULLPTR;                          \
    }
#define ASC_ACLNN_SEQUENCE(Type, Item, kind, dtype)                                                \
    typedef struct acl##Type acl##Type;                                                            \
    static inline acl##Type *aclCreate##Type(Item const *items, uint64_t count)                    \
    {                                                                                              \
        return (acl##Type *)asc_nn_value_create(kind, dtype, (const void *)items, count);          \
    }                                                                                              \
    ASC_ACLNN_DESTROY(Type)                                                                        \
    ASC_ACLNN_GET(aclGet##Type##Size, acl##Type, uint64_t, shape[0])

ASC_ACLNN_SEQUENCE(IntArray, int64_t, ASC_NN_ARRAY, ACL_INT64)
ASC_ACLNN_SEQUENCE(FloatArray, float, ASC_NN_ARRAY, ACL_FLOAT)
ASC_ACLNN_SEQUENCE(BoolArray, bool, ASC_NN_ARRAY, ACL_BOOL)
ASC_ACLNN_SEQUENCE(TensorList, const aclTensor *, ASC_NN_LIST, ACL_DT_UNDEFINED)
ASC_ACLNN_SEQUENCE(ScalarList, const aclScalar *, ASC_NN_LIST, ACL_DT_UNDEFINED)
ASC_ACLNN_DESTROY(Tensor)
ASC_ACLNN_DESTROY(Scalar)
ASC_ACLNN_GET(aclGetViewOffset, aclTensor, int64_t, offset)
ASC_ACLNN_GET(aclGetFormat, aclTensor, aclFormat, format)
ASC_ACLNN_GET(aclGetDataType, aclTensor, aclDataType, dtype)
ASC_ACLNN_GET(aclGetRawTensorAddr, aclTensor, void *, data)

static inline aclScalar *aclCreateScalar(void *value, aclDataType dtype)
{
    return (aclScalar *)asc_nn_value_create(ASC_NN_SCALAR, dtype, value, 1);
}

static inline aclnnStatus aclInitTensor(aclTensor *tensor, const int64_t *shape, uint64_t rank,
                                        aclDataType dtype, const int64_t *strides, int64_t offset,
                                        aclFormat format, const int64_t *storage_shape,
                                        uint64_t storage_rank, void *data)
{
    return asc_nn_tensor_set((asc_nn_value *)tensor, shape, rank, dtype, strides, offset, format,
                             storage_shape, storage_rank, data);
}

static inline aclTensor *aclCreateTensor(const int64_t *shape, uint64_t rank, aclDataType dtype,
                                         const int64_t *strides, int64_t offset, aclFormat format,
                                         const int64_t *storage_shape, uint64_t storage_rank,
                                         void *data)
{
    aclTensor *tensor = (aclTensor *)asc_nn_value_create(ASC_NN_TENSOR, dtype, NULL, 0);
    if (aclInitTensor(tensor, shape, rank, dtype, strides, offset, format, storage_shape,
                      storage_rank, data) == ACLNN_SUCCESS)
        return tensor;
    aclDestroyTensor(tensor);
    return NULL;
}

static inline aclnnStatus aclSetRawTensorAddr(aclTensor *tensor, void *data)
{
    if (tensor)
        ((asc_nn_value *)tensor)->data = data;
    return tensor ? ACLNN_SUCCESS : ACLNN_ERR_PARAM_NULLPTR;
}

#ifdef __cplusplus
/* The caller frees the axes with delete[], so C has none of these. */
#define ASC_ACLNN_GET_AXES(name, field, length)                                                    \
    static inline aclnnStatus name(const aclTensor *tensor, int64_t **axes, uint64_t *count)       \
    {                                                                                              \
        if (!tensor || !axes || !count)                                                            \
            return ACLNN_ERR_PARAM_NULLPTR;                                                        \
        const auto *value = reinterpret_cast<const asc_nn_value *>(tensor);                        \
        *count = value->length;                                                                    \
        *axes = new int64_t[*count];                                                               \
        __builtin_memcpy(*axes, value->field, *count * sizeof **axes);                             \
        return ACLNN_SUCCESS;                                                                      \
    }
ASC_ACLNN_GET_AXES(aclGetViewShape, shape, rank)
ASC_ACLNN_GET_AXES(aclGetViewStrides, strides, rank)
ASC_ACLNN_GET_AXES(aclGetStorageShape, storage_shape, storage_rank)
#endif

static inline aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor)
{
    return asc_nn_executor_keep((asc_nn_executor *)executor);
}

static inline aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor)
{
    return asc_nn_executor_destroy((asc_nn_executor *)executor);
}

#define ASC_ACLNN_REBIND(prefix, Side, role)                                                       \
    static inline aclnnStatus prefix##Set##Side##TensorAddr(aclOpExecutor *executor, size_t index, \
                                                            aclTensor *tensor, void *data)         \
    {                                                                                              \
        return asc_nn_executor_rebind((asc_nn_executor *)executor, role, index, 0,                 \
                                      (asc_nn_value *)tensor, data);                               \
    }                                                                                              \
    static inline aclnnStatus prefix##SetDynamic##Side##TensorAddr(                                \
        aclOpExecutor *executor, size_t port, size_t item, aclTensorList *list, void *data)        \
    {                                                                                              \
        return asc_nn_executor_rebind((asc_nn_executor *)executor, role, port, item,               \
                                      (asc_nn_value *)list, data);                                 \
    }
#define ASC_ACLNN_REBINDS(prefix)                                                                  \
    ASC_ACLNN_REBIND(prefix, Input, ASC_NN_INPUT)                                                  \
    ASC_ACLNN_REBIND(prefix, Output, ASC_NN_OUTPUT)                                                \
    ASC_ACLNN_REBIND(prefix, , ASC_NN_IN_PLACE)
ASC_ACLNN_REBINDS(acl)
ASC_ACLNN_REBINDS(Acl)

#endif
