/* The table of contexts, streams and events, and its lock. */
#include "device/state.h"

#include <pthread.h>
#include <stdlib.h>

struct asc_object_list asc_objects;
_Thread_local asc_device_context asc_current_context;
atomic_uint asc_device_running;

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static bool slot_is_taken[ASC_DEVICE_MAX_STREAMS];

void asc_device_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void asc_device_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

/* A recursive mutex knows its holder, which the child of a fork is not. */
static void renew_lock(void)
{
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&mutex, &recursive);
}

/* Handlers run in reverse, and this lock is taken before the runtime's. */
static void hold_lock_across_fork(void)
{
    pthread_atfork(asc_device_lock, asc_device_unlock, renew_lock);
}

asc_device_status asc_device_require(const void *pointer, const char *what)
{
    return pointer ? ASC_DEVICE_OK : asc_fail(ASC_DEVICE_BAD_ARGUMENT, "%s is NULL", what);
}

asc_device_status asc_object_create(asc_object_kind kind, asc_object **object)
{
    static uintptr_t last_handle;
    if (!last_handle)
        hold_lock_across_fork();
    size_t slot = 0;
    while (kind != ASC_OBJECT_EVENT && slot_is_taken[slot])
        if (++slot == ASC_DEVICE_MAX_STREAMS)
            return asc_fail(ASC_DEVICE_TOO_MANY_STREAMS, "the device has its %d streams already",
                            ASC_DEVICE_MAX_STREAMS);
    if (!(*object = malloc(sizeof **object)))
        return asc_fail(ASC_DEVICE_NO_MEMORY, "out of memory");
    last_handle += sizeof(void *);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is never followed */
    **object = (asc_object){.kind = kind, .handle = (void *)last_handle, .slot = slot};
    slot_is_taken[slot] |= kind != ASC_OBJECT_EVENT;
    LIST_INSERT_HEAD(&asc_objects, *object, link);
    return ASC_DEVICE_OK;
}

void asc_object_destroy(asc_object *object)
{
    if (object->kind != ASC_OBJECT_EVENT)
        slot_is_taken[object->slot] = false;
    LIST_REMOVE(object, link);
    free(object->clock.tasks);
    free(object->failure_text);
    free(object);
}

asc_object *asc_object_find(const void *handle)
{
    asc_object *object = LIST_FIRST(&asc_objects);
    while (object && object->handle != handle)
        object = LIST_NEXT(object, link);
    return object;
}

asc_device_status asc_device_context_require(asc_object **context)
{
    return (*context = asc_object_find(asc_current_context))
               ? ASC_DEVICE_OK
               : asc_fail(ASC_DEVICE_NO_CONTEXT, "this thread has no context: set a device first");
}
