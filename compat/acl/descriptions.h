/* aclTensorDesc and aclDataBuffer, in which programs keep a tensor's shape and its memory. Each is
 * an asc_nn_value. */
#ifndef ASCCPU_COMPAT_ACL_DESCRIPTIONS_H
#define ASCCPU_COMPAT_ACL_DESCRIPTIONS_H

#include "base.h"

#include <asccpu/aclnn.h>

typedef struct aclTensorDesc aclTensorDesc;
typedef struct aclDataBuffer aclDataBuffer;

/* A packed tensor, or NULL. */
static inline asc_nn_value *asc_acl_tensor(aclDataType dtype, uint64_t rank, const int64_t *shape,
                                           aclFormat format, void *data)
{
    asc_nn_value *made = asc_nn_value_create(ASC_NN_TENSOR, dtype, NULL, 0);
    if (asc_nn_tensor_set(made, shape, rank, dtype, NULL, 0, format, NULL, 0, data) == ASC_NN_OK)
        return made;
    asc_nn_value_destroy(made);
    return NULL;
}

static inline aclTensorDesc *aclCreateTensorDesc(aclDataType dtype, int rank, const int64_t *shape,
                                                 aclFormat format)
{
    return (aclTensorDesc *)asc_acl_tensor(dtype, (uint64_t)rank, shape, format, NULL);
}

static inline void aclDestroyTensorDesc(const aclTensorDesc *description)
{
    asc_nn_value_destroy((const asc_nn_value *)description);
}

static inline aclDataBuffer *aclCreateDataBuffer(void *data, size_t bytes)
{
    const int64_t count = (int64_t)bytes;
    return (aclDataBuffer *)asc_acl_tensor(ACL_UINT8, 1, &count, ACL_FORMAT_ND, data);
}

static inline aclError aclDestroyDataBuffer(const aclDataBuffer *buffer)
{
    return buffer && asc_nn_value_destroy((const asc_nn_value *)buffer) == ASC_NN_OK
               ? ACL_SUCCESS
               : ACL_ERROR_INVALID_PARAM;
}

#define ASC_ACL_FIELD(name, Type, Result, field, otherwise)                                        \
    static inline Result name(const Type *object)                                                  \
    {                                                                                              \
        return object ? (Result)((const asc_nn_value *)object)->field : (otherwise);               \
    }
ASC_ACL_FIELD(aclGetTensorDescType, aclTensorDesc, aclDataType, dtype, ACL_DT_UNDEFINED)
ASC_ACL_FIELD(aclGetTensorDescFormat, aclTensorDesc, aclFormat, format, ACL_FORMAT_UNDEFINED)
ASC_ACL_FIELD(aclGetTensorDescNumDims, aclTensorDesc, size_t, rank, 0)
ASC_ACL_FIELD(aclGetDataBufferAddr, aclDataBuffer, void *, data, NULL)
ASC_ACL_FIELD(aclGetDataBufferSizeV2, aclDataBuffer, size_t, shape[0], 0)

static inline aclError aclGetTensorDescDimV2(const aclTensorDesc *description, size_t axis,
                                             int64_t *length)
{
    if (axis >= aclGetTensorDescNumDims(description) || !length)
        return ACL_ERROR_INVALID_PARAM;
    *length = ((const asc_nn_value *)description)->shape[axis];
    return ACL_SUCCESS;
}

/* 0 if a length is unknown. */
static inline size_t aclGetTensorDescElementCount(const aclTensorDesc *description)
{
    const asc_nn_value *value = (const asc_nn_value *)description;
    if (!value)
        return 0;
    const asc_tensor tensor = asc_tensor_make(NULL, ASC_UINT8, value->rank, value->shape);
    return asc_tensor_count(&tensor) == UINT64_MAX ? 0 : asc_tensor_count(&tensor);
}

static inline size_t aclGetTensorDescSize(const aclTensorDesc *description)
{
    return aclGetTensorDescElementCount(description) *
           aclDataTypeSize(aclGetTensorDescType(description));
}

#endif
