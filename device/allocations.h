/* Device memory and pinned memory, by address. These need the lock. */
#ifndef ASC_DEVICE_ALLOCATIONS_H
#define ASC_DEVICE_ALLOCATIONS_H

#include "checker/ledger.h"
#include "device/state.h"

#include <asccpu/check.h>

typedef struct asc_allocation {
    TAILQ_ENTRY(asc_allocation) link; /* among the freed */
    asc_device_memory kind;
    unsigned char *data;
    uint64_t bytes;
    uint64_t padded_bytes; /* what can be touched without harm */
    asc_site made_at, freed_at;
    bool is_freed;         /* the checker keeps the latest, so that their addresses stay unused */
    asc_gm_ledger *ledger; /* of device memory, if it is checked */
} asc_allocation;

/* The one that `address` lies in or just past; NULL if there is none. */
asc_allocation *asc_allocation_find(const void *address);

/* Calls `visit` for each, with `context`. */
void asc_allocations_visit(void (*visit)(asc_allocation *allocation, void *context), void *context);

/* Reports a freed one, and returns whether it is. `what` is the pointer, in words. */
bool asc_allocation_check_freed(const asc_allocation *allocation, asc_finding_place place,
                                const char *what);

#endif
