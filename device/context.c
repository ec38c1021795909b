/* Starting up, the one device, and contexts. */
#include "device/state.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static enum { FRESH, INITIALISED, FINALISED } stage;
static _Atomic asc_platform preferred = ASC_PLATFORM_910B1;
static asc_device_context own_context; /* of the device, while it is open */
static uint64_t openings;

static asc_device_status initialise(const char *settings)
{
    if (stage == INITIALISED)
        return asc_fail(ASC_DEVICE_INITIALISED_ALREADY, "the runtime is initialised already");
    if (settings && *settings && access(settings, R_OK) != 0)
        return asc_fail(ASC_DEVICE_BAD_FILE, "cannot read %s: %s", settings, strerror(errno));
    stage = INITIALISED;
    return ASC_DEVICE_OK;
}

asc_device_status asc_device_init(const char *settings)
{
    return ASC_LOCKED(initialise(settings));
}

static asc_device_status finalise(void)
{
    if (stage == FINALISED)
        return asc_fail(ASC_DEVICE_FINALISED_ALREADY, "the runtime is finalised already");
    stage = FINALISED;
    return ASC_DEVICE_OK;
}

asc_device_status asc_device_finalise(void)
{
    return ASC_LOCKED(finalise());
}

void asc_device_prefer(asc_platform platform)
{
    preferred = platform;
}

asc_launch_options asc_device_options(void)
{
    const char *chosen = getenv("ASC_PLATFORM");
    return (asc_launch_options){.platform = chosen && *chosen ? ASC_PLATFORM_DEFAULT : preferred};
}

asc_device_status asc_device_describe(asc_launch_info *info)
{
    const asc_launch_options options = asc_device_options();
    return asc_launch_describe(0, &options, info) == ASC_OK ? ASC_DEVICE_OK
                                                            : ASC_DEVICE_BAD_ARGUMENT;
}

static asc_device_status require_device(int32_t id)
{
    return id == 0 ? ASC_DEVICE_OK
                   : asc_fail(ASC_DEVICE_BAD_ID, "there is no device %" PRId32 ", only 0", id);
}

static asc_device_status create_context(asc_device_context *handle)
{
    asc_object *context;
    ASC_DEVICE_TRY(asc_object_create(ASC_OBJECT_CONTEXT, &context));
    context->context = context;
    asc_current_context = *handle = context->handle;
    return ASC_DEVICE_OK;
}

static void destroy_context(asc_object *context)
{
    for (asc_object *stream = LIST_FIRST(&asc_objects), *next; stream; stream = next) {
        next = LIST_NEXT(stream, link);
        if (stream->context == context && stream != context) {
            asc_stream_drain(stream);
            asc_object_destroy(stream);
        }
    }
    asc_stream_drain(context);
    if (asc_current_context == context->handle)
        asc_current_context = own_context;
    asc_object_destroy(context);
}

static asc_device_status open_device(void)
{
    if (!openings)
        ASC_DEVICE_TRY(create_context(&own_context));
    openings++;
    asc_current_context = own_context;
    return ASC_DEVICE_OK;
}

asc_device_status asc_device_open(int32_t id)
{
    ASC_DEVICE_TRY(require_device(id));
    return ASC_LOCKED(open_device());
}

static asc_device_status close_device(bool by_force)
{
    if (openings && (openings = by_force ? 0 : openings - 1) == 0)
        destroy_context(asc_object_find(own_context));
    return ASC_DEVICE_OK;
}

asc_device_status asc_device_close(int32_t id, bool by_force)
{
    ASC_DEVICE_TRY(require_device(id));
    return ASC_LOCKED(close_device(by_force));
}

asc_device_status asc_device_context_create(asc_device_context *context, int32_t device)
{
    ASC_DEVICE_TRY(asc_device_require(context, "the context's address"));
    ASC_DEVICE_TRY(require_device(device));
    return ASC_LOCKED(create_context(context));
}

static asc_device_status find_context(asc_device_context handle, asc_object **context)
{
    ASC_DEVICE_TRY(asc_device_require(handle, "the context"));
    *context = asc_object_find(handle);
    return *context && (*context)->kind == ASC_OBJECT_CONTEXT
               ? ASC_DEVICE_OK
               : asc_fail(ASC_DEVICE_NO_CONTEXT, "%p is no context, or is destroyed", handle);
}

static asc_device_status destroy_created_context(asc_device_context handle)
{
    asc_object *context;
    ASC_DEVICE_TRY(find_context(handle, &context));
    if (handle == own_context)
        return asc_fail(ASC_DEVICE_BAD_OBJECT, "only a reset destroys the device's own context");
    destroy_context(context);
    return ASC_DEVICE_OK;
}

asc_device_status asc_device_context_destroy(asc_device_context context)
{
    return ASC_LOCKED(destroy_created_context(context));
}

asc_device_status asc_device_context_select(asc_device_context context)
{
    asc_object *found;
    ASC_DEVICE_TRY(ASC_LOCKED(find_context(context, &found)));
    asc_current_context = context;
    return ASC_DEVICE_OK;
}

asc_device_status asc_device_context_current(asc_device_context *context)
{
    asc_object *found;
    ASC_DEVICE_TRY(asc_device_require(context, "the context's address"));
    ASC_DEVICE_TRY(ASC_LOCKED(asc_device_context_require(&found)));
    *context = asc_current_context;
    return ASC_DEVICE_OK;
}

static asc_device_status drain_context(void)
{
    asc_object *context;
    ASC_DEVICE_TRY(asc_device_context_require(&context));
    asc_device_status last_failure = ASC_DEVICE_OK;
    for (asc_object *stream = LIST_FIRST(&asc_objects); stream; stream = LIST_NEXT(stream, link)) {
        const asc_device_status status =
            stream->context == context ? asc_stream_drain(stream) : ASC_DEVICE_OK;
        last_failure = status == ASC_DEVICE_OK ? last_failure : status;
    }
    return last_failure;
}

asc_device_status asc_device_context_wait(void)
{
    return ASC_LOCKED(drain_context());
}
