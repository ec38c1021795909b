/* Keeps workers and their fibers from one launch to the next. */
#include "blockdim/pool.h"

#include "runtime/core/lock.h"

#include <stdlib.h>

/* There is a pool for each caller that launches at the same time as another. */
enum { IDLE_POOLS_KEPT = 16 };

static asc_pool *idle_pools;
static unsigned idle_count;

static void destroy(asc_pool *pool)
{
    for (uint32_t i = 0; i < pool->size; i++)
        asc_fiber_cache_trim(&pool->workers[i].cache, 0);
    free(pool);
}

asc_pool *asc_pool_take(uint32_t size)
{
    asc_lock();
    asc_pool *pool = idle_pools;
    if (pool) {
        idle_pools = pool->next;
        idle_count--;
    }
    asc_unlock();
    if (pool && pool->size >= size)
        return pool;
    if (pool)
        destroy(pool);

    const size_t bytes = sizeof(asc_pool) + size * sizeof(asc_worker);
    pool = aligned_alloc(_Alignof(asc_pool), bytes);
    if (pool) {
        memset(pool, 0, bytes);
        pool->size = size;
    }
    return pool;
}

void asc_pool_give_back(asc_pool *pool)
{
    asc_lock();
    const bool kept = idle_count < IDLE_POOLS_KEPT;
    if (kept) {
        pool->next = idle_pools;
        idle_pools = pool;
        idle_count++;
    }
    asc_unlock();
    if (!kept)
        destroy(pool);
}
