#include "loader/helper/slots.h"

#include "runtime/core/gm_registry.h"

#include <asccpu/memory.h>
#include <asccpu/tiling.h>

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { GUARD_BYTES = 1 << 24 };

/* They are there if ASan is, and let it see a raw pointer that strays into a margin. */
__attribute__((weak, visibility("default"))) void
__asan_poison_memory_region(const volatile void *address, size_t size); // NOLINT
__attribute__((weak, visibility("default"))) void
__asan_unpoison_memory_region(const volatile void *address, size_t size); // NOLINT

typedef struct loader_slot {
    struct loader_slot *next;
    loader_place place;
    unsigned char *pages;
    asc_gm_entry entry;
} loader_slot;

static uint64_t page_bytes(const loader_slot *slot)
{
    return slot->place.end - slot->place.start;
}

static void withdraw(loader_slot *slot)
{
    asc_gm_entry_remove(&slot->entry);
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(slot->pages, page_bytes(slot));
}

void loader_slots_rewind(loader_slots *slots)
{
    slots->next = &slots->first;
    slots->end = LOADER_STATUS_BYTES;
}

void loader_slots_drop_rest(loader_slots *slots)
{
    for (loader_slot *slot; (slot = *slots->next);) {
        *slots->next = slot->next;
        withdraw(slot);
        munmap(slot->pages - GUARD_BYTES, page_bytes(slot) + 2 * (size_t)GUARD_BYTES);
        free(slot);
    }
}

static asc_status map(const loader_slots *slots, loader_place place, loader_slot **made)
{
    ASC_TRY(loader_memory_grow(slots->memory, place.end));
    const uint64_t bytes = place.end - place.start, span = bytes + 2 * (uint64_t)GUARD_BYTES;
    unsigned char *guarded = mmap(NULL, span, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (guarded == MAP_FAILED ||
        mmap(guarded + GUARD_BYTES, bytes, PROT_READ | PROT_WRITE,
             MAP_SHARED | MAP_FIXED | MAP_POPULATE, slots->memory,
             (off_t)place.start) == MAP_FAILED ||
        !(*made = malloc(sizeof **made))) {
        if (guarded != MAP_FAILED)
            munmap(guarded, span);
        return asc_fail(ASC_ERR_MEMORY, "out of memory for %" PRIu64 " bytes of GM", bytes);
    }
    **made = (loader_slot){.place = place, .pages = guarded + GUARD_BYTES};
    return ASC_OK;
}

asc_status loader_slots_take(loader_slots *slots, uint64_t bytes, bool is_filled, void **data)
{
    const loader_place place = loader_place_at(slots->end, bytes);
    if (*slots->next && (*slots->next)->place.end == place.end) {
        withdraw(*slots->next);
    } else {
        loader_slots_drop_rest(slots);
        ASC_TRY(map(slots, place, slots->next));
    }
    loader_slot *slot = *slots->next;
    slot->place = place;
    slots->next = &slot->next;
    slots->end = place.end;

    const uint64_t before = place.data - place.start, kept = before + (is_filled ? bytes : 0);
    *data = slot->pages + before;
    memset(slot->pages, 0, before);
    memset(slot->pages + kept, 0, page_bytes(slot) - kept);
    asc_gm_entry_add(&asc_gm_allocated, &slot->entry, *data, bytes);
    if (__asan_poison_memory_region && slots->is_sanitized) {
        const uint64_t padded = before + asc_round_up_u64(bytes, ASC_DATA_BLOCK_BYTES);
        __asan_poison_memory_region(slot->pages, before);
        __asan_poison_memory_region(slot->pages + padded, page_bytes(slot) - padded);
    }
    return ASC_OK;
}

uint64_t loader_slots_offset(const loader_slots *slots, const void *data)
{
    const loader_slot *slot = slots->first;
    while (slot->pages + (slot->place.data - slot->place.start) != data)
        slot = slot->next;
    return slot->place.data;
}
