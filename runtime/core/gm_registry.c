/* The process's list of GM allocations and registered buffers. */
#include "runtime/core/gm_registry.h"

#include "runtime/core/error.h"
#include "runtime/core/lock.h"

#include <asccpu/launch.h>

#include <stdlib.h>

asc_gm_entry asc_gm_allocated = {&asc_gm_allocated, &asc_gm_allocated};
asc_gm_entry asc_gm_registered = {&asc_gm_registered, &asc_gm_registered};

void asc_gm_entry_add(asc_gm_entry *ring, asc_gm_entry *entry, const void *data, uint64_t bytes)
{
    asc_lock();
    *entry = (asc_gm_entry){ring, ring->next, (uintptr_t)data, bytes};
    entry->next->previous = entry;
    ring->next = entry;
    asc_unlock();
}

static void unlink_entry(asc_gm_entry *entry)
{
    entry->previous->next = entry->next;
    entry->next->previous = entry->previous;
}

void asc_gm_entry_remove(asc_gm_entry *entry)
{
    asc_lock();
    unlink_entry(entry);
    asc_unlock();
}

asc_status asc_gm_register(const void *data, uint64_t bytes)
{
    if (!data || bytes > UINTPTR_MAX - (uintptr_t)data)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_gm_register: no memory has %" PRIu64 " bytes at %p",
                        bytes, data);
    asc_gm_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return asc_fail(ASC_ERR_MEMORY, "asc_gm_register: out of memory");
    asc_gm_entry_add(&asc_gm_registered, entry, data, bytes);
    return ASC_OK;
}

asc_status asc_gm_unregister(const void *data)
{
    asc_lock();
    asc_gm_entry *entry = asc_gm_registered.next;
    while (entry != &asc_gm_registered && entry->start != (uintptr_t)data)
        entry = entry->next;
    const bool found = entry != &asc_gm_registered;
    if (found)
        unlink_entry(entry);
    asc_unlock();
    if (!found)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_gm_unregister: %p is not registered", data);
    free(entry);
    return ASC_OK;
}
