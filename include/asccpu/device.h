/* The host's view of a chip: contexts, memory, streams and events. compat/acl gives these the acl
 * runtime's names, and docs/programs.md has their rules.
 *
 * There is one device. A task runs when it is put in its stream, on the caller's thread, so a
 * stream keeps its order; what the device would leave unordered is the checker's to report. A
 * `site` is the caller's place, for those reports. asc_last_error() explains each failure. */
#ifndef ASCCPU_DEVICE_H
#define ASCCPU_DEVICE_H

#include <asccpu/block.h>
#include <asccpu/launch.h>

/* The values are acl's. */
typedef enum asc_device_status {
    ASC_DEVICE_OK = 0,
    ASC_DEVICE_BAD_ARGUMENT = 100000,
    ASC_DEVICE_INITIALISED_ALREADY = 100002,
    ASC_DEVICE_BAD_FILE = 100003,
    ASC_DEVICE_FINALISED_ALREADY = 100037,
    ASC_DEVICE_BAD_OBJECT = 107000, /* a handle or an address that is not what the call needs */
    ASC_DEVICE_BAD_ID = 107001,
    ASC_DEVICE_NO_CONTEXT = 107002,
    ASC_DEVICE_FOREIGN_STREAM = 107003, /* not a stream of the current context */
    ASC_DEVICE_NO_TIMESTAMP = 107006,
    ASC_DEVICE_UNSUPPORTED = 207000,
    ASC_DEVICE_NO_MEMORY = 207001,
    ASC_DEVICE_TOO_MANY_STREAMS = 207008,
    ASC_DEVICE_CUBE_TIMEOUT = 507014, /* a deadlock */
    ASC_DEVICE_CUBE_FAULT = 507015,
    ASC_DEVICE_VECTOR_TIMEOUT = 507034,
    ASC_DEVICE_VECTOR_FAULT = 507035
} asc_device_status;

#define ASC_DEVICE_MAX_STREAMS 1984

/* Handles are never reused, so a stale one is refused. A NULL stream is the context's own. */
typedef void *asc_device_context, *asc_stream, *asc_stream_event;

/* Optional. `settings` is NULL, "" or the path of a file, which is not interpreted. */
ASC_API asc_device_status asc_device_init(const char *settings);
ASC_API asc_device_status asc_device_finalise(void);

/* The chip that the program was compiled for. ASC_PLATFORM overrides it. */
ASC_API void asc_device_prefer(asc_platform platform);
ASC_API asc_device_status asc_device_describe(asc_launch_info *info);

/* Opening makes the device's own context this thread's, and is counted. The last close, or one by
 * force, waits for that context's streams and destroys it. */
ASC_API asc_device_status asc_device_open(int32_t id);
ASC_API asc_device_status asc_device_close(int32_t id, bool by_force);

ASC_API asc_device_status asc_device_context_create(asc_device_context *context, int32_t device);
ASC_API asc_device_status asc_device_context_destroy(asc_device_context context);
ASC_API asc_device_status asc_device_context_select(asc_device_context context);
ASC_API asc_device_status asc_device_context_current(asc_device_context *context);
/* Waits for each of the current context's streams. */
ASC_API asc_device_status asc_device_context_wait(void);

ASC_API asc_device_status asc_stream_create(asc_stream *stream);
/* Waits for its tasks first. */
ASC_API asc_device_status asc_stream_destroy(asc_stream stream);
/* Returns, once, the first failure of a kernel since the last wait. */
ASC_API asc_device_status asc_stream_wait(asc_stream stream);

ASC_API asc_device_status asc_stream_event_create(asc_stream_event *event, bool is_timed);
ASC_API asc_device_status asc_stream_event_destroy(asc_stream_event event);
ASC_API asc_device_status asc_stream_event_record(asc_stream_event event, asc_stream stream);
ASC_API asc_device_status asc_stream_event_reset(asc_stream_event event, asc_stream stream);
/* The host waits. If `is_recorded` is not NULL this is a query: it leaves a failure pending. */
ASC_API asc_device_status asc_stream_event_wait(asc_stream_event event, bool *is_recorded);
/* The stream's later tasks wait. */
ASC_API asc_device_status asc_stream_follow(asc_stream stream, asc_stream_event event);
ASC_API asc_device_status asc_stream_event_time(asc_stream_event event, uint64_t *nanoseconds);

/* Pinned memory is the host's, but a stream's copy of it is asynchronous. */
typedef enum asc_device_memory { ASC_ON_DEVICE = 1, ASC_PINNED = 2 } asc_device_memory;

ASC_API asc_device_status asc_device_alloc(asc_site site, asc_device_memory kind, void **memory,
                                           uint64_t bytes);
ASC_API asc_device_status asc_device_free(asc_site site, asc_device_memory kind, void *memory);
/* This machine's memory stands for the device's. */
ASC_API asc_device_status asc_device_capacity(size_t *available, size_t *total);

/* A copy, or with no source a fill. */
typedef struct asc_device_transfer {
    asc_site site;
    const char *call; /* the name that reports use */
    void *to;
    const void *from;
    uint64_t bytes, rows;
    uint64_t to_pitch, from_pitch; /* neither may be less than `bytes` */
    const asc_stream *stream;      /* NULL: at once, whatever the streams are doing */
    int32_t value;                 /* of a fill */
    uint32_t is_fill;
    uint64_t reserved[4];
} asc_device_transfer;

ASC_API asc_device_status asc_device_move(const asc_device_transfer *transfer);

/* For the checker, which follows pointers, also those inside a struct. */
typedef struct asc_device_argument {
    const void *value;
    uint32_t bytes;
    uint32_t is_pointer;
} asc_device_argument;

typedef struct asc_device_kernel {
    asc_site site;
    const char *name;
    asc_kernel_fn run;
    void *args;
    uint32_t block_dim;
    uint16_t cubes, vectors;    /* cores for each of the block dim; none for the AI CPU */
    const char *argument_names; /* separated by commas */
    const asc_device_argument *arguments;
    uint64_t argument_count;
    asc_kernel_fn run_on_cube; /* if not `run` */
    asc_kernel_fn run_checked; /* likewise: a build that reports its raw pointers' accesses */
    uint64_t reserved[3];
} asc_device_kernel;

/* A kernel's failure is returned here, and again by the next wait. While a kernel runs, an invalid
 * address is its fault, and does not end the process: the first launch sets a handler for SIGSEGV,
 * which passes on all that is not its own. */
ASC_API asc_device_status asc_stream_launch(asc_stream stream, const asc_device_kernel *kernel);

/* How many errors the checker has reported through this interface. */
ASC_API uint64_t asc_device_check_errors(void);

#endif
