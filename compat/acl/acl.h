/* acl/acl.h: the acl runtime's devices, contexts, streams and events, over <asccpu/device.h>. */
#ifndef ASCCPU_COMPAT_ACL_ACL_H
#define ASCCPU_COMPAT_ACL_ACL_H

#include "descriptions.h"
#include "memory.h"

typedef asc_device_context aclrtContext;
typedef asc_stream_event aclrtEvent;

#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel

#define ACL_EVENT_SYNC 0x1U
#define ACL_EVENT_CAPTURE_STREAM_PROGRESS 0x2U
#define ACL_EVENT_TIME_LINE 0x8U
#define ACL_STREAM_FAST_LAUNCH 0x1U
#define ACL_STREAM_FAST_SYNC 0x2U

typedef enum aclrtRunMode { ACL_DEVICE, ACL_HOST } aclrtRunMode;
typedef enum aclrtStreamStatus {
    ACL_STREAM_STATUS_COMPLETE,
    ACL_STREAM_STATUS_NOT_READY
} aclrtStreamStatus;
typedef enum aclrtEventRecordedStatus {
    ACL_EVENT_RECORDED_STATUS_NOT_READY,
    ACL_EVENT_RECORDED_STATUS_COMPLETE
} aclrtEventRecordedStatus;
typedef enum aclrtEventStatus {
    ACL_EVENT_STATUS_COMPLETE,
    ACL_EVENT_STATUS_NOT_READY
} aclrtEventStatus;
typedef enum aclrtDevAttr {
    ACL_DEV_ATTR_AICORE_CORE_NUM = 101,
    ACL_DEV_ATTR_CUBE_CORE_NUM = 102,
    ACL_DEV_ATTR_VECTOR_CORE_NUM = 201,
    ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE = 204
} aclrtDevAttr;
typedef enum aclDeviceInfo {
    ACL_DEVICE_INFO_AI_CORE_NUM,
    ACL_DEVICE_INFO_VECTOR_CORE_NUM
} aclDeviceInfo;

static inline aclError aclInit(const char *settings)
{
    return asc_device_init(settings);
}

static inline aclError aclFinalize(void)
{
    return asc_device_finalise();
}

static inline aclError aclrtSetDevice(int32_t id)
{
    return asc_device_open(id);
}

static inline aclError aclrtResetDevice(int32_t id)
{
    return asc_device_close(id, false);
}

static inline aclError aclrtResetDeviceForce(int32_t id)
{
    return asc_device_close(id, true);
}

static inline aclError aclrtGetDevice(int32_t *id)
{
    aclrtContext context;
    const aclError status = asc_device_context_current(id ? &context : NULL);
    if (status == ACL_SUCCESS && id)
        *id = 0;
    return status;
}

static inline aclError aclrtGetDeviceCount(uint32_t *count)
{
    if (count)
        *count = 1;
    return count ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM;
}

static inline aclError aclrtGetRunMode(aclrtRunMode *mode)
{
    if (mode)
        *mode = ACL_HOST;
    return mode ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM;
}

static inline const char *aclrtGetSocName(void)
{
    static const char *const names[] = {NULL,          "Ascend910B1", "Ascend910B1",
                                        "Ascend910B2", "Ascend910B3", "Ascend910B4",
                                        "Ascend310P3", "Ascend310B1", "Ascend950PR_9579"};
    asc_launch_info chip;
    return asc_device_describe(&chip) == ASC_DEVICE_OK ? names[chip.platform] : NULL;
}

static inline aclError aclrtGetDeviceInfo(uint32_t id, aclrtDevAttr attribute, int64_t *value)
{
    asc_launch_info chip;
    if (id != 0)
        return ACL_ERROR_RT_INVALID_DEVICEID;
    if (!value || asc_device_describe(&chip) != ASC_DEVICE_OK)
        return ACL_ERROR_INVALID_PARAM;
    if (attribute == ACL_DEV_ATTR_AICORE_CORE_NUM || attribute == ACL_DEV_ATTR_CUBE_CORE_NUM)
        *value = chip.cube_cores;
    else if (attribute == ACL_DEV_ATTR_VECTOR_CORE_NUM)
        *value = chip.cores;
    else if (attribute == ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE)
        *value = (int64_t)chip.ub_bytes;
    else
        return ACL_ERROR_INVALID_PARAM;
    return ACL_SUCCESS;
}

static inline aclError aclGetDeviceCapability(uint32_t id, aclDeviceInfo what, int64_t *value)
{
    return aclrtGetDeviceInfo(id,
                              what == ACL_DEVICE_INFO_AI_CORE_NUM ? ACL_DEV_ATTR_AICORE_CORE_NUM
                                                                  : ACL_DEV_ATTR_VECTOR_CORE_NUM,
                              value);
}

static inline aclError aclrtCreateContext(aclrtContext *context, int32_t device)
{
    return asc_device_context_create(context, device);
}

static inline aclError aclrtDestroyContext(aclrtContext context)
{
    return asc_device_context_destroy(context);
}

static inline aclError aclrtSetCurrentContext(aclrtContext context)
{
    return asc_device_context_select(context);
}

static inline aclError aclrtGetCurrentContext(aclrtContext *context)
{
    return asc_device_context_current(context);
}

static inline aclError aclrtSynchronizeDevice(void)
{
    return asc_device_context_wait();
}

static inline aclError aclrtCreateStream(aclrtStream *stream)
{
    return asc_stream_create(stream);
}

/* A priority, and the flags for speed, change no result. */
static inline aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t priority,
                                                   uint32_t flags)
{
    (void)priority;
    return flags & ~(ACL_STREAM_FAST_LAUNCH | ACL_STREAM_FAST_SYNC)
               ? ACL_ERROR_RT_FEATURE_NOT_SUPPORT
               : aclrtCreateStream(stream);
}

static inline aclError aclrtDestroyStream(aclrtStream stream)
{
    return asc_stream_destroy(stream);
}

static inline aclError aclrtDestroyStreamForce(aclrtStream stream)
{
    return asc_stream_destroy(stream);
}

static inline aclError aclrtSynchronizeStream(aclrtStream stream)
{
    return asc_stream_wait(stream);
}

static inline aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus *status)
{
    if (!status)
        return ACL_ERROR_INVALID_PARAM;
    *status = ACL_STREAM_STATUS_COMPLETE;
    return asc_stream_wait(stream);
}

static inline aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t flags)
{
    if (flags & ~(ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | ACL_EVENT_TIME_LINE))
        return ACL_ERROR_RT_FEATURE_NOT_SUPPORT;
    return asc_stream_event_create(event, (flags & ACL_EVENT_TIME_LINE) != 0);
}

static inline aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags)
{
    return aclrtCreateEventWithFlag(event, flags);
}

static inline aclError aclrtCreateEvent(aclrtEvent *event)
{
    return asc_stream_event_create(event, true);
}

static inline aclError aclrtDestroyEvent(aclrtEvent event)
{
    return asc_stream_event_destroy(event);
}

static inline aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream)
{
    return asc_stream_event_record(event, stream);
}

static inline aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream)
{
    return asc_stream_event_reset(event, stream);
}

static inline aclError aclrtSynchronizeEvent(aclrtEvent event)
{
    return asc_stream_event_wait(event, NULL);
}

static inline aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event)
{
    return asc_stream_follow(stream, event);
}

/* An event that was never recorded has no task to wait for. */
static inline aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status)
{
    bool is_recorded;
    if (!status)
        return ACL_ERROR_INVALID_PARAM;
    *status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
    return asc_stream_event_wait(event, &is_recorded);
}

static inline aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus *status)
{
    bool is_recorded = false;
    if (!status)
        return ACL_ERROR_INVALID_PARAM;
    const aclError result = asc_stream_event_wait(event, &is_recorded);
    *status = is_recorded ? ACL_EVENT_STATUS_COMPLETE : ACL_EVENT_STATUS_NOT_READY;
    return result;
}

static inline aclError aclrtEventElapsedTime(float *milliseconds, aclrtEvent start, aclrtEvent end)
{
    uint64_t first, last;
    aclError status = asc_stream_event_time(start, milliseconds ? &first : NULL);
    if (status == ACL_SUCCESS && (status = asc_stream_event_time(end, &last)) == ACL_SUCCESS)
        *milliseconds = (float)((double)(int64_t)(last - first) / 1e6);
    return status;
}

static inline aclError aclrtEventGetTimestamp(aclrtEvent event, uint64_t *microseconds)
{
    const aclError status = asc_stream_event_time(event, microseconds);
    if (status == ACL_SUCCESS)
        *microseconds /= 1000;
    return status;
}

/* The tasks are over by the time anyone waits, so no time runs out. -1 means no limit. */
static inline aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t milliseconds)
{
    return milliseconds < -1 ? ACL_ERROR_RT_PARAM_INVALID : aclrtSynchronizeStream(stream);
}

static inline aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t milliseconds)
{
    return milliseconds < -1 ? ACL_ERROR_RT_PARAM_INVALID : aclrtSynchronizeEvent(event);
}

static inline aclError aclrtSynchronizeDeviceWithTimeout(int32_t milliseconds)
{
    return milliseconds < -1 ? ACL_ERROR_RT_PARAM_INVALID : aclrtSynchronizeDevice();
}

#endif
