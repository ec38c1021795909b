/* Maps a launch's workspaces, and keeps them for the next. */
#include "runtime/core/workspace.h"

#include "runtime/core/lock.h"

#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 1 << 21, SPARES = 2 /* a user and a system workspace */ };

typedef struct {
    void *memory;
    size_t bytes;
} mapping;

static mapping spares[SPARES]; /* the latest first; under asc_lock() */

/* Linux aligns a mapping to huge pages only if it is whole ones. */
static size_t bytes_to_map(const asc_workspace *workspace)
{
    const size_t bytes = workspace->bytes + ASC_WORKSPACE_SLACK_BYTES;
    return bytes < HUGE_PAGE_BYTES ? bytes : ((bytes - 1) | (HUGE_PAGE_BYTES - 1)) + 1;
}

static mapping take_spare(size_t bytes)
{
    mapping taken = {0};
    for (int i = 0; i < SPARES; i++) {
        if (taken.memory)
            spares[i - 1] = spares[i];
        else if (bytes <= spares[i].bytes && bytes >= spares[i].bytes / 2)
            taken = spares[i];
        if (taken.memory)
            spares[i] = (mapping){0};
    }
    return taken;
}

static mapping map(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return (mapping){0};
    if (bytes >= HUGE_PAGE_BYTES)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return (mapping){memory, bytes};
}

static void unmap(mapping *m)
{
    if (m->memory)
        munmap(m->memory, m->bytes);
    *m = (mapping){0};
}

void *asc_workspace_get(asc_workspace *workspace)
{
    void *memory = atomic_load(&workspace->memory);
    if (memory || workspace->bytes > INT64_MAX)
        return memory;

    asc_lock();
    if (!atomic_load(&workspace->memory)) {
        const size_t bytes = bytes_to_map(workspace);
        mapping got = take_spare(bytes);
        if (!got.memory)
            got = map(bytes);
        if (!got.memory) {
            for (int i = 0; i < SPARES; i++)
                unmap(&spares[i]);
            got = map(bytes);
        }
        workspace->mapped_bytes = got.bytes;
        atomic_store(&workspace->memory, got.memory);
    }
    asc_unlock();
    return atomic_load(&workspace->memory);
}

void asc_workspace_release(asc_workspace *workspace)
{
    mapping spare = {atomic_load(&workspace->memory), workspace->mapped_bytes};
    if (!spare.memory || workspace->borrowed)
        return;
    if (spare.bytes < HUGE_PAGE_BYTES || madvise(spare.memory, spare.bytes, MADV_FREE) == 0) {
        asc_lock();
        for (int i = 0; i < SPARES; i++) {
            const mapping older = spares[i];
            spares[i] = spare;
            spare = older;
        }
        asc_unlock();
    }
    unmap(&spare);
}
