/* Status codes, errors in words, and the conventions that every other header follows.
 *
 * A struct that the caller fills in ends in reserved words, which must be zero, and zero in any
 * option means its default: start from `= {0}`. Every function is safe to call from any thread. */
#ifndef ASCCPU_BASE_H
#define ASCCPU_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define ASC_API extern "C" __attribute__((visibility("default")))
#else
#define ASC_API extern __attribute__((visibility("default")))
#endif

typedef enum asc_status {
    ASC_OK = 0,
    ASC_ERR_ARGUMENT = 1,    /* a wrong pointer, rank, shape, attribute or option */
    ASC_ERR_DTYPE = 2,       /* a dtype that the call does not have */
    ASC_ERR_SETTING = 3,     /* a bad ASC_* environment variable */
    ASC_ERR_MEMORY = 4,      /* the system refused memory or a thread */
    ASC_ERR_UNSUPPORTED = 5, /* the platform or this CPU lacks what was asked for */
    ASC_ERR_LIMIT = 6,       /* past a documented limit */
    ASC_ERR_KERNEL = 7,      /* a kernel did what would stop the device */
    ASC_ERR_BARRIER = 8,     /* a SyncAll that could never complete */
    ASC_ERR_DEADLOCK = 20,   /* every live block waits, and nothing can wake one */
    ASC_ERR_CONTEXT = 9,     /* a launch inside a kernel */
    ASC_ERR_CHECK = 10,      /* the checker found an error */
    ASC_ERR_FILE = 11,       /* a file cannot be read or written */
    ASC_ERR_BUILD = 12,      /* an operator's sources cannot be found, compiled or linked */
    ASC_ERR_REFUSED = 13,    /* an operator's own inference or tiling function turned a call down */
    ASC_ERR_CRASH = 14,      /* a loaded operator's code crashed */
    ASC_ERR_TIMEOUT = 15     /* or ran out of time */
} asc_status;

/* A three-valued option, so that zero can mean "as the environment says". */
typedef enum asc_switch { ASC_DEFAULT = 0, ASC_ON = 1, ASC_OFF = 2 } asc_switch;

/* The calling thread's last failure in words, or "". The library owns the text, which lasts until
 * that thread's next failure. Success does not clear it. */
ASC_API const char *asc_last_error(void);

/* The library's version, such as "0.1.0". */
ASC_API const char *asc_version(void);

#endif
