/* Makes and keeps fibers. One mapping holds:  guard | stack | guard | arena | guard */
#include "blockdim/fiber.h"

#include <asccpu/tiling.h>

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64, STAGGER_BYTES = 7 * CACHE_LINE };

static bool map_memory(asc_fiber *fiber, size_t stack_bytes, uint32_t ub_bytes, void (*entry)(void))
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t stack_span = asc_round_up_u64(stack_bytes, page) + page;
    const size_t arena_span = asc_round_up_u64(ub_bytes, page);
    const size_t bytes = stack_span + arena_span + 3 * (size_t)ASC_GUARD_BYTES;
    unsigned char *mapping = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return false;

    unsigned char *stack = mapping + ASC_GUARD_BYTES;
    unsigned char *arena = stack + stack_span + ASC_GUARD_BYTES;
    if (mprotect(stack, stack_span, PROT_READ | PROT_WRITE) != 0 ||
        mprotect(arena, arena_span, PROT_READ | PROT_WRITE) != 0) {
        munmap(mapping, bytes);
        return false;
    }
    fiber->mapping = mapping;
    fiber->mapping_bytes = bytes;
    fiber->stack_bytes = stack_bytes;
    fiber->block.ub = arena + arena_span - ub_bytes;
    fiber->block.ub_bytes = ub_bytes;
    memset(fiber->block.arenas, 0, sizeof fiber->block.arenas);
    memset(fiber->block.memos, 0, sizeof fiber->block.memos);
    fiber->block.arenas[ASC_UB] = (asc_arena){fiber->block.ub, ub_bytes};
    /* Stacks that all began at a page's end would fight over a few sets of the L1 cache. */
    static _Thread_local size_t made;
    const size_t stagger = made++ * STAGGER_BYTES % page;
    asc_context_create(&fiber->context, stack, stack_span - stagger, entry);
    return true;
}

static asc_fiber *pop(asc_fiber_cache *cache)
{
    asc_fiber *fiber = cache->idle;
    cache->idle = fiber->next;
    cache->count--;
    return fiber;
}

static void destroy(asc_fiber *fiber)
{
    asc_context_destroy(&fiber->context);
    for (int memory = 0; memory < ASC_MEMORIES; memory++)
        asc_arena_unmap(&fiber->block.arenas[memory]);
    munmap(fiber->mapping, fiber->mapping_bytes);
    free(fiber);
}

asc_fiber *asc_fiber_take(asc_fiber_cache *cache, size_t stack_bytes, uint32_t ub_bytes,
                          void (*entry)(void))
{
    while (cache->idle) {
        asc_fiber *idle = pop(cache);
        if (idle->stack_bytes == stack_bytes && idle->block.ub_bytes == ub_bytes)
            return idle;
        destroy(idle);
    }
    asc_fiber *fiber = aligned_alloc(CACHE_LINE, asc_round_up_u64(sizeof *fiber, CACHE_LINE));
    if (fiber && !map_memory(fiber, stack_bytes, ub_bytes, entry)) {
        free(fiber);
        return NULL;
    }
    return fiber;
}

void asc_fiber_give_back(asc_fiber_cache *cache, asc_fiber *fiber)
{
    fiber->next = cache->idle;
    cache->idle = fiber;
    cache->count++;
}

void asc_fiber_cache_trim(asc_fiber_cache *cache, uint32_t keep)
{
    while (cache->count > keep)
        destroy(pop(cache));
}
