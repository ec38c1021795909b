/* The one way to wait: a block gives up its thread until a condition holds.
 *
 * Call `launch->wait` with one of these, usually the first member of a larger struct. Whoever makes
 * a condition true for another group calls `launch->wake` afterwards. */
#ifndef ASC_CORE_WAIT_H
#define ASC_CORE_WAIT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct asc_wait asc_wait;
struct asc_wait {
    bool (*holds)(const asc_wait *wait);
    /* For the report of a deadlock: what follows "waits for". */
    void (*describe)(const asc_wait *wait, char *text, size_t size);
    bool needs_wake; /* only `launch->wake` can end it, so it is not tried at every switch */
};

#endif
