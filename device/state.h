/* The device's objects. All of them are under one lock, which no kernel runs under. */
#ifndef ASC_DEVICE_STATE_H
#define ASC_DEVICE_STATE_H

#include "runtime/core/error.h"

#include <asccpu/device.h>

#include <stdatomic.h>
#include <sys/queue.h>

/* For each stream's slot, the last of its tasks that is known to be over. */
typedef struct {
    uint64_t *tasks;
    size_t slots;
} asc_stream_clock;

typedef enum { ASC_OBJECT_CONTEXT, ASC_OBJECT_STREAM, ASC_OBJECT_EVENT } asc_object_kind;

typedef struct asc_object {
    LIST_ENTRY(asc_object) link;
    asc_object_kind kind;
    void *handle;
    /* A context is also its own default stream. */
    struct asc_object *context; /* of a stream */
    size_t slot;                /* of a stream */
    asc_stream_clock clock;     /* what comes before a stream's next task, or before an event */
    asc_device_status failure;  /* of a stream, until it is waited for */
    char *failure_text;
    asc_stream recorded_in; /* of an event; NULL if it is not recorded */
    bool is_timed;
    uint64_t nanoseconds;
} asc_object;

/* It can be taken again by its holder, as a signal handler may have to. */
void asc_device_lock(void);
void asc_device_unlock(void);

static inline asc_device_status asc_device_unlocking(asc_device_status status)
{
    asc_device_unlock();
    return status;
}
#define ASC_LOCKED(call) (asc_device_lock(), asc_device_unlocking(call))

#define ASC_DEVICE_TRY(call)                                                                       \
    do {                                                                                           \
        const asc_device_status outcome = (call);                                                  \
        if (outcome != ASC_DEVICE_OK)                                                              \
            return outcome;                                                                        \
    } while (0)

asc_device_status asc_device_require(const void *pointer, const char *what);

/* How many of the streams' kernels are running. */
extern atomic_uint asc_device_running;
extern _Thread_local asc_device_context asc_current_context;

/* The rest need the lock. */
LIST_HEAD(asc_object_list, asc_object);
extern struct asc_object_list asc_objects;

asc_device_status asc_object_create(asc_object_kind kind, asc_object **object);
void asc_object_destroy(asc_object *object);
/* NULL if there is none. */
asc_object *asc_object_find(const void *handle);

asc_device_status asc_device_context_require(asc_object **context);
asc_device_status asc_stream_find(asc_stream handle, asc_object **stream);
/* The host has waited for it. Returns its failure. */
asc_device_status asc_stream_drain(asc_object *stream);

/* The options of every launch. */
asc_launch_options asc_device_options(void);

#endif
