/* acl/acl_prof.h: the marks that a program leaves for the profiler. As on a device where none is
 * running, they go unread. The calls that start one are missing. */
#ifndef ASCCPU_COMPAT_ACL_PROFILING_H
#define ASCCPU_COMPAT_ACL_PROFILING_H

#include "acl.h"

#define ACL_PROF_EVENT_ATTR_VERSION 1
#define ACL_PROF_TENSOR_DATA_SHAPE_LEN 8

typedef enum { ACL_PROF_MESSAGE_TYPE_TENSOR_INFO } aclprofMessageType;

typedef struct aclprofTensor {
    uint32_t type, format, dataType, shapeDim, shape[ACL_PROF_TENSOR_DATA_SHAPE_LEN];
} aclprofTensor;

typedef struct aclprofTensorInfo {
    uint64_t opNameId, opTypeId;
    uint32_t resv, tensorNum, kernelType, blockNums;
    aclrtStream stream;
    aclprofTensor *tensors;
} aclprofTensorInfo;

typedef struct aclprofEventAttributes {
    uint16_t version, size;
    uint32_t messageType;
    union {
        aclprofTensorInfo *tensorInfo;
    } message;
} aclprofEventAttributes;

static inline uint64_t aclprofStr2Id(const char *text)
{
    uint64_t id = 0;
    while (text && *text)
        id = id * 257 + (unsigned char)*text++;
    return id;
}

static inline aclError aclprofRangePushEx(aclprofEventAttributes *mark)
{
    return mark ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM;
}

static inline aclError aclprofRangePop(void)
{
    return ACL_SUCCESS;
}

#endif
