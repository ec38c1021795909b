/* Device memory and pinned memory, by address. These need the lock. */
#ifndef ASC_DEVICE_ALLOCATIONS_H
#define ASC_DEVICE_ALLOCATIONS_H

#include "device/state.h"

#include <asccpu/check.h>

typedef struct asc_allocation {
    TAILQ_ENTRY(asc_allocation) link; /* among the freed */
    asc_device_memory kind;
    unsigned char *data;
    uint64_t bytes;
    uint64_t padded_bytes; /* what can be touched without harm */
    asc_site made_at, freed_at;
    bool is_freed;          /* the checker keeps the latest, so that their addresses stay unused */
    unsigned char *defined; /* for the checker, a map of what has been written; or NULL */
} asc_allocation;

/* The one that `address` lies in or just past; NULL if there is none. */
asc_allocation *asc_allocation_find(const void *address);

/* Reports a freed one, and returns whether it is. `what` is the pointer, in words. */
bool asc_allocation_check_freed(const asc_allocation *allocation, asc_finding_place place,
                                const char *what);

#endif
