/* What the streams may still be using: the checker's `host-sync`. These need the lock. */
#ifndef ASC_DEVICE_PENDING_H
#define ASC_DEVICE_PENDING_H

#include "device/allocations.h"

typedef struct {
    asc_finding_place place;
    const asc_allocation *allocation;
    uint64_t first, end; /* bytes of it */
    bool is_write;
} asc_device_access;

asc_device_status asc_stream_clock_join(asc_stream_clock *clock, const asc_stream_clock *other);

/* Reports each pending access that conflicts with this one and does not come before it. It is then
 * pending too, unless it is the host's, which a NULL stream means. */
void asc_pending_access(asc_object *stream, const asc_device_access *access);

/* The host has waited for all that `clock` covers. */
void asc_pending_retire(const asc_stream_clock *clock);
void asc_pending_forget(const asc_allocation *allocation);

/* Pinned pages are protected while a copy of them is pending, so that the host's own loads and
 * stores are seen. The device's copies lift that for a moment. */
void asc_pending_protect(const asc_allocation *allocation, bool is_on);
/* For the signal handler: whether `address` is such a page's. It is then reported, and free. */
bool asc_pending_explain(const asc_allocation *allocation, const void *address);

#endif
