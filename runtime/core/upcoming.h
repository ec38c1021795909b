#ifndef ASC_CORE_UPCOMING_H
#define ASC_CORE_UPCOMING_H

#include <stdbool.h>
#include <stdint.h>

enum { ASC_READ_STREAMS = 3 }; /* few kernels have more inputs */

/* A copy in fetches so much of the next one, and leaves the rest to the copy out. Reads and writes
 * then keep memory busy together. */
enum { ASC_QUARTERS_BEGUN = 3 };

/* Rows that are likely to be read next. Addresses, since they need not be inside any object. */
typedef struct asc_upcoming {
    uintptr_t at; /* 0 for none, and then none follows in an array of these */
    uint64_t bytes, pitch;
    bool is_begun;
} asc_upcoming;

#endif
