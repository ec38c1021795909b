/* Inside a kernel: TBufPool, a part of a memory that is divided anew for each stage of the work. */
#ifndef ASCCPU_POOL_H
#define ASCCPU_POOL_H

#include <asccpu/queue.h>

/* Make one as {memory}. Several pools may take turns with the same memory. */
typedef struct asc_pool {
    asc_local memory;
    uint64_t used;   /* bytes */
    uint64_t queues; /* private */
} asc_pool;

/* The next `bytes`, rounded up to data blocks, as uint8. Faults past the end of the pool. */
ASC_API asc_local asc_pool_take_at(asc_site site, asc_pool *pool, uint64_t bytes);

/* A queue as from asc_queue_init, but each of its buffers has yet to be given a place. */
ASC_API asc_queue *asc_pool_queue_at(asc_site site, asc_pool *pool, asc_position position,
                                     uint32_t depth, uint32_t buffers);
ASC_API void asc_queue_place_at(asc_site site, asc_queue *queue, uint32_t buffer, asc_local place);

/* Waits for all pipes, ends the pool's queues and gives its memory back to it. */
ASC_API void asc_pool_reset_at(asc_site site, asc_pool *pool);

#define asc_pool_take(...) asc_pool_take_at(ASC_HERE, __VA_ARGS__)
#define asc_pool_queue(...) asc_pool_queue_at(ASC_HERE, __VA_ARGS__)
#define asc_queue_place(...) asc_queue_place_at(ASC_HERE, __VA_ARGS__)
#define asc_pool_reset(...) asc_pool_reset_at(ASC_HERE, __VA_ARGS__)

#endif
