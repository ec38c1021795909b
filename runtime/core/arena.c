/* Maps a core's memory between guard pages. */
#include "runtime/core/arena.h"

#include <sys/mman.h>
#include <unistd.h>

bool asc_arena_map(asc_arena *arena, uint32_t bytes)
{
    if (arena->mapping && arena->bytes == bytes)
        return true;
    asc_arena_unmap(arena);
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), open = (bytes + page - 1) / page * page;
    const size_t span = open + 2 * (size_t)ASC_GUARD_BYTES;
    unsigned char *mapping = mmap(NULL, span, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    if (mprotect(mapping + ASC_GUARD_BYTES, open, PROT_READ | PROT_WRITE) != 0) {
        munmap(mapping, span);
        return false;
    }
    *arena = (asc_arena){mapping + ASC_GUARD_BYTES + open - bytes, bytes, mapping, span};
    return true;
}

void asc_arena_unmap(asc_arena *arena)
{
    if (arena->mapping)
        munmap(arena->mapping, arena->mapping_bytes);
    *arena = (asc_arena){0};
}
