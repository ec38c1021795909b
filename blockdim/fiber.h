/* What a live block needs: a stack, a UB arena and a context. Idle ones are kept for reuse. */
#ifndef ASC_BLOCKDIM_FIBER_H
#define ASC_BLOCKDIM_FIBER_H

#include "runtime/core/block.h"
#include "runtime/core/context.h"

typedef enum {
    ASC_FIBER_NEW,
    ASC_FIBER_LIVE,
    ASC_FIBER_RETURNED,
    ASC_FIBER_FAILED
} asc_fiber_state;

typedef struct asc_fiber {
    asc_block block; /* first, so that a block's address is its fiber's */
    asc_context context;
    struct asc_worker *worker;
    struct asc_fiber *next;
    asc_fiber_state state;
    const asc_wait *wait; /* NULL unless it waits */
    uint32_t yields, doomed_yields;
    uint64_t state_hash; /* of a block that polls, and since when it has had that */
    int64_t same_since;
    uint32_t live_members; /* the first block of a group holds these two for all */
    asc_group group;
    void *mapping;
    size_t mapping_bytes;
    size_t stack_bytes;
} asc_fiber;

/* One thread's idle fibers. That thread touches them first, so their pages are near it. */
typedef struct asc_fiber_cache {
    asc_fiber *idle;
    uint32_t count;
} asc_fiber_cache;

/* NULL if the system refuses the memory. Every call must pass the same `entry`. */
asc_fiber *asc_fiber_take(asc_fiber_cache *cache, size_t stack_bytes, uint32_t ub_bytes,
                          void (*entry)(void));
void asc_fiber_give_back(asc_fiber_cache *cache, asc_fiber *fiber);

/* Frees all but `keep`. */
void asc_fiber_cache_trim(asc_fiber_cache *cache, uint32_t keep);

#endif
