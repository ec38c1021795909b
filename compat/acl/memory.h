/* The acl runtime's memory. A macro over each function passes on the caller's line; the function is
 * for those who take its address. */
#ifndef ASCCPU_COMPAT_ACL_MEMORY_H
#define ASCCPU_COMPAT_ACL_MEMORY_H

#include "base.h"

typedef asc_stream aclrtStream;

/* Which pages to take changes no result. */
typedef enum aclrtMemMallocPolicy {
    ACL_MEM_MALLOC_HUGE_FIRST,
    ACL_MEM_MALLOC_HUGE_ONLY,
    ACL_MEM_MALLOC_NORMAL_ONLY,
    ACL_MEM_MALLOC_HUGE_FIRST_P2P,
    ACL_MEM_MALLOC_HUGE_ONLY_P2P,
    ACL_MEM_MALLOC_NORMAL_ONLY_P2P,
    ACL_MEM_MALLOC_HUGE1G_ONLY,
    ACL_MEM_MALLOC_HUGE1G_ONLY_P2P,
    ACL_MEM_TYPE_LOW_BAND_WIDTH = 0x100,
    ACL_MEM_TYPE_HIGH_BAND_WIDTH = 0x1000
} aclrtMemMallocPolicy;

typedef enum aclrtMemcpyKind {
    ACL_MEMCPY_HOST_TO_HOST,
    ACL_MEMCPY_HOST_TO_DEVICE,
    ACL_MEMCPY_DEVICE_TO_HOST,
    ACL_MEMCPY_DEVICE_TO_DEVICE,
    ACL_MEMCPY_DEFAULT,
    ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE,
    ACL_MEMCPY_INNER_DEVICE_TO_DEVICE,
    ACL_MEMCPY_INTER_DEVICE_TO_DEVICE
} aclrtMemcpyKind;

typedef enum aclrtMemAttr {
    ACL_DDR_MEM,
    ACL_HBM_MEM,
    ACL_DDR_MEM_HUGE,
    ACL_DDR_MEM_NORMAL,
    ACL_HBM_MEM_HUGE,
    ACL_HBM_MEM_NORMAL
} aclrtMemAttr;

static inline aclError asc_acl_alloc(asc_site site, void **memory, size_t bytes,
                                     aclrtMemMallocPolicy policy)
{
    (void)policy;
    return asc_device_alloc(site, ASC_ON_DEVICE, memory, bytes);
}

static inline aclError asc_acl_alloc_host(asc_site site, void **memory, size_t bytes)
{
    return asc_device_alloc(site, ASC_PINNED, memory, bytes);
}

static inline aclError asc_acl_free(asc_site site, asc_device_memory kind, void *memory)
{
    return asc_device_free(site, kind, memory);
}

static inline aclError asc_acl_copy_2d(asc_site site, void *to, size_t to_pitch, const void *from,
                                       size_t from_pitch, size_t width, size_t height,
                                       aclrtMemcpyKind kind)
{
    const asc_device_transfer copy = {site,  "aclrtMemcpy2d", to,       from,
                                      width, height,          to_pitch, from_pitch};
    return kind == ACL_MEMCPY_HOST_TO_HOST ? ACL_ERROR_INVALID_PARAM
                                           : (aclError)asc_device_move(&copy);
}

static inline aclError asc_acl_copy_2d_async(asc_site site, void *to, size_t to_pitch,
                                             const void *from, size_t from_pitch, size_t width,
                                             size_t height, aclrtMemcpyKind kind,
                                             aclrtStream stream)
{
    const asc_device_transfer copy = {site,     "aclrtMemcpy2dAsync", to,     from, width, height,
                                      to_pitch, from_pitch,           &stream};
    return kind == ACL_MEMCPY_HOST_TO_HOST ? ACL_ERROR_INVALID_PARAM
                                           : (aclError)asc_device_move(&copy);
}

static inline aclError asc_acl_copy(asc_site site, void *to, size_t room, const void *from,
                                    size_t bytes, aclrtMemcpyKind kind)
{
    const asc_device_transfer copy = {site, "aclrtMemcpy", to, from, bytes, 1, room, bytes};
    return (unsigned)kind > ACL_MEMCPY_INTER_DEVICE_TO_DEVICE ? ACL_ERROR_INVALID_PARAM
                                                              : (aclError)asc_device_move(&copy);
}

static inline aclError asc_acl_copy_async(asc_site site, void *to, size_t room, const void *from,
                                          size_t bytes, aclrtMemcpyKind kind, aclrtStream stream)
{
    const asc_device_transfer copy = {site,   "aclrtMemcpyAsync", to, from, bytes, 1, room, bytes,
                                      &stream};
    if ((unsigned)kind > ACL_MEMCPY_INTER_DEVICE_TO_DEVICE)
        return ACL_ERROR_INVALID_PARAM;
    return kind == ACL_MEMCPY_HOST_TO_HOST ? ACL_ERROR_RT_FEATURE_NOT_SUPPORT
                                           : (aclError)asc_device_move(&copy);
}

static inline aclError asc_acl_fill(asc_site site, void *to, size_t room, int32_t value,
                                    size_t bytes)
{
    const asc_device_transfer fill = {site, "aclrtMemset", to,    NULL, bytes, 1, room,
                                      0,    NULL,          value, 1};
    return asc_device_move(&fill);
}

static inline aclError asc_acl_fill_async(asc_site site, void *to, size_t room, int32_t value,
                                          size_t bytes, aclrtStream stream)
{
    const asc_device_transfer fill = {
        site, "aclrtMemsetAsync", to, NULL, bytes, 1, room, 0, &stream, value, 1};
    return asc_device_move(&fill);
}

#define aclrtMalloc(...) asc_acl_alloc(ASC_HERE, __VA_ARGS__)
#define aclrtMallocAlign32 aclrtMalloc
#define aclrtMallocCached aclrtMalloc
#define aclrtMallocHost(...) asc_acl_alloc_host(ASC_HERE, __VA_ARGS__)
#define aclrtFree(...) asc_acl_free(ASC_HERE, ASC_ON_DEVICE, __VA_ARGS__)
#define aclrtFreeHost(...) asc_acl_free(ASC_HERE, ASC_PINNED, __VA_ARGS__)
#define aclrtMemcpy(...) asc_acl_copy(ASC_HERE, __VA_ARGS__)
#define aclrtMemcpyAsync(...) asc_acl_copy_async(ASC_HERE, __VA_ARGS__)
#define aclrtMemcpy2d(...) asc_acl_copy_2d(ASC_HERE, __VA_ARGS__)
#define aclrtMemcpy2dAsync(...) asc_acl_copy_2d_async(ASC_HERE, __VA_ARGS__)
#define aclrtMemset(...) asc_acl_fill(ASC_HERE, __VA_ARGS__)
#define aclrtMemsetAsync(...) asc_acl_fill_async(ASC_HERE, __VA_ARGS__)

static inline aclError(aclrtMalloc)(void **memory, size_t bytes, aclrtMemMallocPolicy policy)
{
    return aclrtMalloc(memory, bytes, policy);
}

static inline aclError(aclrtMallocHost)(void **memory, size_t bytes)
{
    return aclrtMallocHost(memory, bytes);
}

static inline aclError(aclrtFree)(void *memory)
{
    return aclrtFree(memory);
}

static inline aclError(aclrtFreeHost)(void *memory)
{
    return aclrtFreeHost(memory);
}

static inline aclError(aclrtMemcpy)(void *to, size_t room, const void *from, size_t bytes,
                                    aclrtMemcpyKind kind)
{
    return aclrtMemcpy(to, room, from, bytes, kind);
}

static inline aclError aclrtGetMemInfo(aclrtMemAttr which, size_t *available, size_t *total)
{
    (void)which;
    return asc_device_capacity(available, total);
}

#endif
