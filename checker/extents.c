/* Finds the buffer that a GM address belongs to. */
#include "checker/extents.h"

#include "runtime/core/gm_registry.h"
#include "runtime/core/lock.h"

#include <asccpu/tiling.h>

static asc_gm_extent extent_of(const char *name, uint64_t start, uint64_t bytes, asc_gm_role role)
{
    return (asc_gm_extent){{name, start, bytes}, start + bytes, start + bytes, role};
}

static asc_gm_extent padded(asc_gm_extent extent)
{
    extent.padded_end =
        extent.area.start + asc_round_up_u64(extent.area.bytes, ASC_DATA_BLOCK_BYTES);
    return extent;
}

static bool add(asc_extent_list *list, asc_gm_extent extent)
{
    if (!asc_list_reserve(list, 1))
        return false;
    list->items[list->count++] = extent;
    return true;
}

static bool add_registry(asc_extents *extents)
{
    bool added = true;
    asc_lock();
    for (const asc_gm_entry *e = asc_gm_allocated.next; e != &asc_gm_allocated; e = e->next) {
        asc_gm_extent extent =
            padded(extent_of("a GM allocation", e->start, e->bytes, ASC_GM_BUFFER));
        extent.ledger = e->ledger;
        added &= add(&extents->allocated, extent);
    }
    for (const asc_gm_entry *e = asc_gm_registered.next; e != &asc_gm_registered; e = e->next)
        added &= add(&extents->declared,
                     extent_of("a registered GM buffer", e->start, e->bytes, ASC_GM_BUFFER));
    asc_unlock();
    return added;
}

static int compare_extents(const void *left, const void *right)
{
    const asc_gm_extent *a = left, *b = right;
    ASC_ORDER_BY(a->area.start, b->area.start);
    return strcmp(a->area.name, b->area.name);
}

/* The extent that holds the address, or has it within these margins. */
static const asc_gm_extent *search(const asc_extent_list *list, uint64_t address, uint64_t before,
                                   uint64_t after)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (list->items[middle].area.start <= address + before)
            low = middle + 1;
        else
            high = middle;
    }
    return low && address < list->items[low - 1].end + after ? &list->items[low - 1] : NULL;
}

/* Views of one array become one extent, which has the padding of an allocation that it ends. */
static void settle_declared(asc_extents *extents)
{
    asc_extent_list *list = &extents->declared;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const asc_gm_extent next = list->items[i];
        if (kept == 0 || next.area.start >= list->items[kept - 1].end)
            list->items[kept++] = next;
        else
            list->items[kept - 1].must_be_written = false;
        asc_gm_extent *last = &list->items[kept - 1];
        if (next.end > last->end)
            *last = extent_of(last->area.name, last->area.start, next.end - last->area.start,
                              ASC_GM_BUFFER);
        const asc_gm_extent *allocation = search(&extents->allocated, last->area.start, 0, 0);
        if (allocation && allocation->end == last->end)
            last->padded_end = allocation->padded_end;
        last->ledger = allocation ? allocation->ledger : NULL;
    }
    list->count = kept;
}

asc_status asc_extents_gather(asc_extents *extents, const asc_launch_options *settings)
{
    bool added = add_registry(extents);
    for (uint64_t i = 0; i < settings->buffer_count; i++) {
        const asc_gm_buffer *buffer = &settings->buffers[i];
        if (buffer->reserved_word || !ASC_RESERVED_IS_ZERO(buffer) ||
            buffer->bytes > UINTPTR_MAX - (uintptr_t)buffer->data)
            return asc_fail(ASC_ERR_ARGUMENT,
                            "launch options: buffer %" PRIu64
                            " is too long, or its reserved words are not zero",
                            i);
        asc_gm_extent extent = extent_of(buffer->name ? buffer->name : "a buffer of the launch",
                                         (uintptr_t)buffer->data, buffer->bytes, ASC_GM_BUFFER);
        extent.must_be_written = buffer->is_output;
        if (buffer->bytes)
            added &= add(&extents->declared, extent);
    }
    if (!added)
        return asc_fail(ASC_ERR_MEMORY, "out of memory for the checker");
    asc_list_sort(&extents->allocated, compare_extents);
    asc_list_sort(&extents->declared, compare_extents);
    settle_declared(extents);
    return ASC_OK;
}

void asc_extents_free(asc_extents *extents)
{
    for (size_t i = 0; i < extents->declared.count; i++) {
        asc_workspace_map *output = extents->declared.items[i].output;
        if (output)
            asc_workspace_map_free(output);
        free(output);
    }
    free(extents->declared.items);
    free(extents->allocated.items);
}

static bool find_in_workspace(const asc_workspace *workspace, const char *name, asc_gm_role role,
                              uint64_t address, asc_gm_extent *extent)
{
    const uint64_t start = (uintptr_t)atomic_load(&workspace->memory);
    const uint64_t slack = workspace->borrowed ? 0 : ASC_WORKSPACE_SLACK_BYTES;
    if (!start || address - start >= workspace->bytes + slack)
        return false;
    *extent = extent_of(name, start, workspace->bytes, role);
    if (!workspace->borrowed)
        extent->padded_end = workspace->bytes ? padded(*extent).padded_end : start + slack;
    return true;
}

asc_gm_extent asc_extents_find(const asc_extents *extents, const asc_launch_context *launch,
                               uint64_t address)
{
    asc_gm_extent extent = {.end = UINT64_MAX, .padded_end = UINT64_MAX};
    if (find_in_workspace(&launch->user_workspace, "the workspace", ASC_GM_USER_WORKSPACE, address,
                          &extent) ||
        find_in_workspace(&launch->system_workspace, "the system workspace",
                          ASC_GM_SYSTEM_WORKSPACE, address, &extent))
        return extent;
    const asc_gm_extent *found = search(&extents->declared, address, 0, 0);
    if (!found)
        found = search(&extents->allocated, address, ASC_GM_MARGIN_BEFORE, ASC_GM_MARGIN_AFTER);
    return found ? *found : extent;
}
