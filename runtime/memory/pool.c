/* Pools, and what a tensor can be asked of its buffer.
 *
 * A queue that has ended has a depth of 0, and keeps its entries in the pipe for the next. */
#include "runtime/memory/ub.h"

#include <asccpu/pool.h>

static asc_block *enter(asc_site site, const char *call, const asc_pool *pool)
{
    asc_block *block = asc_block_enter(site, call);
    if (block && !pool)
        asc_fault(block, ASC_ERR_KERNEL, "the pool is NULL");
    return block;
}

asc_local asc_pool_take_at(asc_site site, asc_pool *pool, uint64_t bytes)
{
    asc_block *block = enter(site, "asc_pool_take", pool);
    if (!block)
        return (asc_local){0};
    const uint64_t size = pool->memory.bytes, used = asc_min_u64(pool->used, size);
    const uint64_t taken = asc_round_up_u64(asc_min_u64(bytes, UINT32_MAX), ASC_DATA_BLOCK_BYTES);
    if (taken > size - used)
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                     "pool overflow: asked for %" PRIu64 " bytes with %" PRIu64 " left of %" PRIu64,
                     bytes, size - used, size);
    pool->used += taken;
    return asc_local_make(pool->memory.offset + (uint32_t)used, (uint32_t)taken, ASC_UINT8);
}

static void unplace(asc_block *block, const asc_queue *queue)
{
    for (unsigned i = 0; i < queue->buffer_count; i++)
        block->pipe.buffers[queue->first_buffer + i] = (asc_buffer){ASC_NO_BUFFER_OFFSET};
}

static asc_queue *revived(asc_pipe_state *pipe, asc_position position, uint32_t depth,
                          uint32_t buffers)
{
    for (asc_queue *queue = pipe->queues; queue < pipe->queues + pipe->queue_count; queue++) {
        if (queue->depth || queue->position != position || queue->buffer_count != buffers)
            continue;
        *queue = (asc_queue){position, queue->first_buffer, queue->buffer_count,
                             .depth = (uint8_t)(depth ? asc_min_u32(depth, buffers) : buffers)};
        return queue;
    }
    return NULL;
}

asc_queue *asc_pool_queue_at(asc_site site, asc_pool *pool, asc_position position, uint32_t depth,
                             uint32_t buffers)
{
    asc_block *block = enter(site, "asc_pool_queue", pool);
    if (!block)
        return NULL;
    asc_queue *queue = revived(&block->pipe, position, depth, buffers);
    if (!queue)
        queue = asc_queue_add(block, position, depth, buffers, 0);
    unplace(block, queue);
    pool->queues |= UINT64_C(1) << (queue - block->pipe.queues);
    return queue;
}

void asc_queue_place_at(asc_site site, asc_queue *queue, uint32_t buffer, asc_local place)
{
    asc_block *block = asc_block_enter(site, "asc_queue_place");
    if (!block)
        return;
    asc_queue_length_at(site, queue); /* which faults unless it is one of this pipe */
    asc_require_range(block, "the buffer", buffer, 0, queue->buffer_count - 1);
    asc_local_range(block, block, asc_facts_of(queue->position)->memory, place, place.bytes,
                    ASC_DATA_BLOCK_BYTES, "the buffer");
    const unsigned index = queue->first_buffer + buffer;
    block->pipe.buffers[index] = (asc_buffer){place.offset, place.bytes};
    ASC_NOTICE(block, ASC_BUFFER_MADE, .index = index, .queue = queue);
}

void asc_pool_reset_at(asc_site site, asc_pool *pool)
{
    asc_block *block = enter(site, "asc_pool_reset", pool);
    if (!block)
        return;
    asc_pipe_barrier_at(site, ASC_PIPE_ALL);
    for (unsigned i = 0; i < block->pipe.queue_count; i++) {
        asc_queue *queue = &block->pipe.queues[i];
        if (!(pool->queues >> i & 1) || !queue->depth)
            continue;
        unplace(block, queue);
        ASC_NOTICE(block, ASC_EVENTS_FREED, .queue = queue);
        queue->depth = queue->length = 0;
    }
    pool->used = pool->queues = 0;
}

asc_position asc_local_position(asc_local tensor)
{
    const asc_block *block = asc_current_block;
    for (unsigned i = 0; block && i < block->pipe.queue_count; i++) {
        const asc_queue *queue = &block->pipe.queues[i];
        if (tensor.buffer - 1U - queue->first_buffer < queue->buffer_count)
            return queue->position;
    }
    return 0;
}

int32_t *asc_buffer_tag_at(asc_site site, asc_local tensor)
{
    static _Thread_local int32_t outside_a_kernel;
    asc_block *block = asc_block_enter(site, "asc_buffer_tag");
    if (!block)
        return &outside_a_kernel;
    if (tensor.buffer - 1U >= block->pipe.buffer_count)
        asc_fault(block, ASC_ERR_KERNEL, "the tensor is in none of the pipe's buffers");
    return &block->pipe.buffers[tensor.buffer - 1].tag;
}
