/* The time, for spinning and for the timeline. */
#ifndef ASC_CORE_CLOCK_H
#define ASC_CORE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t asc_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif
