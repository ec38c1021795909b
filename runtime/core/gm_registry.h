/* The GM of this process whose extent is known: allocated by the library, or registered. */
#ifndef ASC_CORE_GM_REGISTRY_H
#define ASC_CORE_GM_REGISTRY_H

#include <stdbool.h>
#include <stdint.h>

/* An allocation lies between these, so that a pointer that strays a little is still known as its
 * own, and an unchecked kernel that follows it spoils nothing. */
enum { ASC_GM_MARGIN_BEFORE = 512, ASC_GM_MARGIN_AFTER = 512 };

typedef struct asc_gm_entry {
    struct asc_gm_entry *previous, *next;
    uintptr_t start;
    uint64_t bytes;
    void *mapping;                /* what an allocation lies in */
    uint64_t mapping_bytes;       /* 0 if that is from the heap */
    struct asc_gm_ledger *ledger; /* the checker's, or NULL */
} asc_gm_entry;

/* The heads of two rings. Hold asc_lock() to walk them. */
extern asc_gm_entry asc_gm_allocated, asc_gm_registered;

void asc_gm_entry_add(asc_gm_entry *ring, asc_gm_entry *entry, const void *data, uint64_t bytes);
void asc_gm_entry_remove(asc_gm_entry *entry);

#endif
