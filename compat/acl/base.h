/* The acl runtime's status codes and element types, for C and C++. */
#ifndef ASCCPU_COMPAT_ACL_BASE_H
#define ASCCPU_COMPAT_ACL_BASE_H

#include "../common/dtypes.h"

#include <asccpu/device.h>

#include <stdio.h>

#define ACL_FUNC_VISIBILITY __attribute__((visibility("default")))

typedef int aclError;

/* Constants in C++, where programs compare them with all kinds of integers. */
#ifdef __cplusplus
#define ASC_ACL_CODES static constexpr aclError
#define ASC_ACL_CODES_END
#else
#define ASC_ACL_CODES enum {
#define ASC_ACL_CODES_END }
#endif

/* clang-format off */
ASC_ACL_CODES
    ACL_SUCCESS = 0, ACL_ERROR_NONE = 0, ACL_RT_SUCCESS = 0,
    ACL_ERROR_INVALID_PARAM = ASC_DEVICE_BAD_ARGUMENT,
    ACL_ERROR_UNINITIALIZE = 100001,
    ACL_ERROR_REPEAT_INITIALIZE = ASC_DEVICE_INITIALISED_ALREADY,
    ACL_ERROR_INVALID_FILE = ASC_DEVICE_BAD_FILE,
    ACL_ERROR_WRITE_FILE = 100004,
    ACL_ERROR_UNSUPPORTED_DATA_TYPE = 100026,
    ACL_ERROR_REPEAT_FINALIZE = ASC_DEVICE_FINALISED_ALREADY,
    ACL_ERROR_RT_PARAM_INVALID = ASC_DEVICE_BAD_OBJECT,
    ACL_ERROR_RT_INVALID_DEVICEID = ASC_DEVICE_BAD_ID,
    ACL_ERROR_RT_CONTEXT_NULL = ASC_DEVICE_NO_CONTEXT,
    ACL_ERROR_RT_STREAM_CONTEXT = ASC_DEVICE_FOREIGN_STREAM,
    ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID = ASC_DEVICE_NO_TIMESTAMP,
    ACL_ERROR_RT_INVALID_HANDLE = 107017,
    ACL_ERROR_BAD_ALLOC = 200000,
    ACL_ERROR_API_NOT_SUPPORT = 200001,
    ACL_ERROR_INVALID_DEVICE = 200002,
    ACL_ERROR_FEATURE_UNSUPPORTED = 200006,
    ACL_ERROR_RT_FEATURE_NOT_SUPPORT = ASC_DEVICE_UNSUPPORTED,
    ACL_ERROR_RT_MEMORY_ALLOCATION = ASC_DEVICE_NO_MEMORY,
    ACL_ERROR_RT_NO_STREAM_RESOURCE = ASC_DEVICE_TOO_MANY_STREAMS,
    ACL_ERROR_INTERNAL_ERROR = 500000,
    ACL_ERROR_FAILURE = 500001,
    ACL_ERROR_RT_FAILURE = 500003,
    ACL_ERROR_RT_INTERNAL_ERROR = 507000,
    ACL_ERROR_RT_AICORE_TIMEOUT = ASC_DEVICE_CUBE_TIMEOUT,
    ACL_ERROR_RT_AICORE_EXCEPTION = ASC_DEVICE_CUBE_FAULT,
    ACL_ERROR_RT_VECTOR_CORE_TIMEOUT = ASC_DEVICE_VECTOR_TIMEOUT,
    ACL_ERROR_RT_VECTOR_CORE_EXCEPTION = ASC_DEVICE_VECTOR_FAULT,
    ACL_ERROR_RT_STREAM_SYNC_TIMEOUT = 507046,
    ACL_ERROR_RT_EVENT_SYNC_TIMEOUT = 507047
ASC_ACL_CODES_END;
/* clang-format on */

#define ASC_ACL_DTYPE(name, code, ...) ACL_##name = (code),
#define ASC_ACL_FORMAT(name, code) ACL_FORMAT_##name = (code),
typedef enum { ASC_COMPAT_DTYPE_TABLE(ASC_ACL_DTYPE) ACL_DT_UNDEFINED = -1 } aclDataType;
typedef enum {
    ASC_COMPAT_FORMAT_TABLE(ASC_ACL_FORMAT) ACL_FORMAT_UNDEFINED = -1,
    ACL_FRACTAL_Z_3D = ACL_FORMAT_FRACTAL_Z_3D
} aclFormat;

typedef uint16_t aclFloat16;

static inline float aclFloat16ToFloat(aclFloat16 value)
{
    return asc_float16_to_float(value);
}

static inline aclFloat16 aclFloatToFloat16(float value)
{
    return asc_float16_from_double(value);
}

static inline size_t aclDataTypeSize(aclDataType dtype)
{
    return asc_compat_dtype_of(dtype).bits / 8;
}

/* Every package passes for release 9.0.0. */
static inline aclError aclsysGetVersionNum(const char *package, int32_t *version)
{
    if (!package || !version)
        return ACL_ERROR_INVALID_PARAM;
    *version = 90000000;
    return ACL_SUCCESS;
}

static inline const char *aclGetRecentErrMsg(void)
{
    return *asc_last_error() ? asc_last_error() : NULL;
}

#ifndef ASC_KEEP_EXIT_STATUS
/* Without <stdlib.h>, whose names kernels may have. */
ASC_API void asc_acl_exit_now(int status) __asm__("_Exit");

/* Programs seldom test a result, so the checker's verdict is the exit status. */
__attribute__((destructor)) static void asc_acl_exit(void)
{
    if (asc_device_check_errors()) {
        fflush(NULL);
        asc_acl_exit_now(3);
    }
}
#endif

#endif
