/* A stream's task that launches its kernel in a way of its own. */
#ifndef ASC_DEVICE_LAUNCH_H
#define ASC_DEVICE_LAUNCH_H

#include "device/state.h"

/* `options` are the device's, with the buffers that the kernel's arguments point into. */
typedef asc_status asc_stream_launcher(const asc_device_kernel *kernel,
                                       const asc_launch_options *options);

/* As asc_stream_launch. */
asc_device_status asc_stream_submit(asc_stream stream, const asc_device_kernel *kernel,
                                    asc_stream_launcher *launcher);

/* Whether a kernel ran and failed, rather than that its launch was refused. */
static inline bool asc_device_is_kernel_failure(asc_device_status status)
{
    return status >= ASC_DEVICE_CUBE_TIMEOUT;
}

#endif
