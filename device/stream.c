/* Streams and events. Their tasks are over already, so waiting only hands on clocks and failures.
 */
#include "device/pending.h"

#include <asccpu/print.h>

#include <stdlib.h>

asc_device_status asc_stream_find(asc_stream handle, asc_object **stream)
{
    asc_object *context;
    ASC_DEVICE_TRY(asc_device_context_require(&context));
    *stream = handle ? asc_object_find(handle) : context;
    if (!*stream || !(*stream)->context)
        return asc_fail(ASC_DEVICE_FOREIGN_STREAM, "%p is no stream, or is destroyed", handle);
    if ((*stream)->context != context)
        return asc_fail(ASC_DEVICE_FOREIGN_STREAM, "the stream is not of the current context");
    return ASC_DEVICE_OK;
}

static asc_device_status take_failure(asc_object *stream)
{
    const asc_device_status failure = stream->failure;
    if (failure != ASC_DEVICE_OK)
        asc_set_error("%s", stream->failure_text ? stream->failure_text : "a kernel failed");
    free(stream->failure_text);
    stream->failure = ASC_DEVICE_OK;
    stream->failure_text = NULL;
    return failure;
}

asc_device_status asc_stream_drain(asc_object *stream)
{
    asc_pending_retire(&stream->clock);
    return take_failure(stream);
}

static asc_device_status create_stream(asc_stream *handle)
{
    asc_object *context, *stream;
    ASC_DEVICE_TRY(asc_device_context_require(&context));
    ASC_DEVICE_TRY(asc_object_create(ASC_OBJECT_STREAM, &stream));
    stream->context = context;
    *handle = stream->handle;
    return ASC_DEVICE_OK;
}

asc_device_status asc_stream_create(asc_stream *stream)
{
    ASC_DEVICE_TRY(asc_device_require(stream, "the stream's address"));
    return ASC_LOCKED(create_stream(stream));
}

static asc_device_status destroy_stream(asc_stream handle)
{
    asc_object *stream;
    ASC_DEVICE_TRY(asc_stream_find(handle, &stream));
    if (stream->kind != ASC_OBJECT_STREAM)
        return asc_fail(ASC_DEVICE_BAD_OBJECT, "a context's own stream goes only with it");
    asc_stream_drain(stream);
    asc_object_destroy(stream);
    return ASC_DEVICE_OK;
}

asc_device_status asc_stream_destroy(asc_stream stream)
{
    ASC_DEVICE_TRY(asc_device_require(stream, "the stream"));
    return ASC_LOCKED(destroy_stream(stream));
}

static asc_device_status wait_for_stream(asc_stream handle)
{
    asc_object *stream;
    ASC_DEVICE_TRY(asc_stream_find(handle, &stream));
    return asc_stream_drain(stream);
}

asc_device_status asc_stream_wait(asc_stream stream)
{
    return ASC_LOCKED(wait_for_stream(stream));
}

static asc_device_status find_event(asc_stream_event handle, asc_object **event)
{
    ASC_DEVICE_TRY(asc_device_require(handle, "the event"));
    *event = asc_object_find(handle);
    return *event && (*event)->kind == ASC_OBJECT_EVENT
               ? ASC_DEVICE_OK
               : asc_fail(ASC_DEVICE_BAD_OBJECT, "%p is no event, or is destroyed", handle);
}

static asc_device_status create_event(asc_stream_event *handle, bool is_timed)
{
    asc_object *context, *event;
    ASC_DEVICE_TRY(asc_device_context_require(&context));
    ASC_DEVICE_TRY(asc_object_create(ASC_OBJECT_EVENT, &event));
    event->is_timed = is_timed;
    *handle = event->handle;
    return ASC_DEVICE_OK;
}

asc_device_status asc_stream_event_create(asc_stream_event *event, bool is_timed)
{
    ASC_DEVICE_TRY(asc_device_require(event, "the event's address"));
    return ASC_LOCKED(create_event(event, is_timed));
}

static asc_device_status destroy_event(asc_stream_event handle)
{
    asc_object *event;
    ASC_DEVICE_TRY(find_event(handle, &event));
    asc_object_destroy(event);
    return ASC_DEVICE_OK;
}

asc_device_status asc_stream_event_destroy(asc_stream_event event)
{
    return ASC_LOCKED(destroy_event(event));
}

/* A reset takes effect in its stream, after which the event holds nothing. */
static asc_device_status set_event(asc_stream_event handle, asc_stream in, bool is_record)
{
    asc_object *event, *stream;
    ASC_DEVICE_TRY(find_event(handle, &event));
    ASC_DEVICE_TRY(asc_stream_find(in, &stream));
    event->nanoseconds = asc_nanoseconds();
    event->recorded_in = is_record ? stream->handle : NULL;
    event->clock.slots = 0;
    return is_record ? asc_stream_clock_join(&event->clock, &stream->clock) : ASC_DEVICE_OK;
}

asc_device_status asc_stream_event_record(asc_stream_event event, asc_stream stream)
{
    return ASC_LOCKED(set_event(event, stream, true));
}

asc_device_status asc_stream_event_reset(asc_stream_event event, asc_stream stream)
{
    return ASC_LOCKED(set_event(event, stream, false));
}

static asc_device_status wait_for_event(asc_stream_event handle, bool *is_recorded)
{
    asc_object *event;
    ASC_DEVICE_TRY(find_event(handle, &event));
    asc_pending_retire(&event->clock);
    asc_object *stream = asc_object_find(event->recorded_in);
    if (is_recorded)
        *is_recorded = event->recorded_in != NULL;
    return stream && !is_recorded ? take_failure(stream) : ASC_DEVICE_OK;
}

asc_device_status asc_stream_event_wait(asc_stream_event event, bool *is_recorded)
{
    return ASC_LOCKED(wait_for_event(event, is_recorded));
}

static asc_device_status follow(asc_stream follower, asc_stream_event handle)
{
    asc_object *event, *stream;
    ASC_DEVICE_TRY(find_event(handle, &event));
    ASC_DEVICE_TRY(asc_stream_find(follower, &stream));
    return asc_stream_clock_join(&stream->clock, &event->clock);
}

asc_device_status asc_stream_follow(asc_stream stream, asc_stream_event event)
{
    return ASC_LOCKED(follow(stream, event));
}

static asc_device_status read_time(asc_stream_event handle, uint64_t *nanoseconds)
{
    asc_object *event;
    ASC_DEVICE_TRY(find_event(handle, &event));
    if (!event->is_timed || !event->recorded_in)
        return asc_fail(ASC_DEVICE_NO_TIMESTAMP, "the event %s",
                        event->is_timed ? "is not recorded" : "was made without a time line");
    *nanoseconds = event->nanoseconds;
    return ASC_DEVICE_OK;
}

asc_device_status asc_stream_event_time(asc_stream_event event, uint64_t *nanoseconds)
{
    ASC_DEVICE_TRY(asc_device_require(nanoseconds, "the time's address"));
    return ASC_LOCKED(read_time(event, nanoseconds));
}
