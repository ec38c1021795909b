/* The pipe: its queues and scratch buffers. A tensor's `buffer` is its buffer's index plus one. */
#include "runtime/memory/event.h"
#include "runtime/memory/ub.h"

#include <asccpu/queue.h>

#define misuse(block, ...)                                                                         \
    asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_QUEUE_MISUSE, __VA_ARGS__)

/* `queue` is NULL for a scratch buffer. */
static uint8_t add_buffers(asc_block *block, const asc_queue *queue, asc_memory memory,
                           uint32_t count, uint64_t bytes)
{
    asc_pipe_state *pipe = &block->pipe;
    if (count > (uint32_t)(ASC_MAX_BUFFERS - pipe->buffer_count))
        asc_fault(block, ASC_ERR_KERNEL,
                  "%" PRIu32 " more buffers after %d; a kernel may have at most %d", count,
                  pipe->buffer_count, ASC_MAX_BUFFERS);
    const uint32_t offset = asc_memory_take(block, memory, bytes, count);
    const uint32_t each = asc_round_up_u32((uint32_t)bytes, ASC_DATA_BLOCK_BYTES);
    const uint8_t first = pipe->buffer_count;
    for (uint32_t i = 0; i < count; i++) {
        pipe->buffers[pipe->buffer_count++] = (asc_buffer){offset + i * each, each};
        ASC_NOTICE(block, ASC_BUFFER_MADE, .index = first + i, .queue = queue);
    }
    return first;
}

static inline void hand_over(asc_block *block, const asc_queue *queue, unsigned index,
                             asc_buffer_state state, const asc_local *given)
{
    block->pipe.buffers[index].state = state;
    ASC_NOTICE(block, ASC_BUFFER_MOVED, .index = index, .queue = queue, .tensor = given);
}

static inline asc_local tensor_of(asc_block *block, unsigned index, asc_dtype dtype)
{
    const asc_buffer *buffer = &block->pipe.buffers[index];
    asc_operand_size(block, dtype, "the tensor");
    return (asc_local){buffer->offset, buffer->bytes, (uint16_t)dtype, (uint16_t)(index + 1),
                       buffer->lease};
}

static asc_block *enter_init(asc_site site, const char *call, uint64_t bytes)
{
    asc_block *block = asc_block_enter(site, call);
    if (block && bytes == 0 && block->launch->is_ascend_c)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_UB_BOUNDS, .is_warning = true,
                                     .fix = "skip InitBuffer when the length is 0"},
                         "the buffer has no bytes, and so lies on the next one");
    return block;
}

asc_local asc_scratch_init_in_at(asc_site site, asc_memory memory, asc_dtype dtype, uint64_t bytes)
{
    asc_block *block = enter_init(site, "asc_scratch_init", bytes);
    if (!block)
        return (asc_local){0};
    asc_require_range(block, "the memory", memory, 0, ASC_MEMORIES - 1);
    return tensor_of(block, add_buffers(block, NULL, memory, 1, bytes), dtype);
}

asc_local asc_scratch_init_at(asc_site site, asc_dtype dtype, uint64_t bytes)
{
    return asc_scratch_init_in_at(site, ASC_UB, dtype, bytes);
}

asc_queue *asc_queue_add(asc_block *block, asc_position position, uint32_t depth, uint32_t buffers,
                         uint64_t bytes)
{
    asc_pipe_state *pipe = &block->pipe;
    if (position < ASC_VECIN || (int)position >= ASC_POSITIONS)
        asc_fault(block, ASC_ERR_KERNEL, "%d is no queue position", position);
    if (buffers == 0)
        asc_fault(block, ASC_ERR_KERNEL, "a queue needs at least one buffer");

    asc_queue made = {.position = position,
                      .buffer_count = (uint8_t)buffers,
                      .depth = (uint8_t)(depth ? asc_min_u32(depth, buffers) : buffers)};
    made.first_buffer = add_buffers(block, &made, asc_facts_of(position)->memory, buffers, bytes);
    asc_queue *queue = &pipe->queues[pipe->queue_count++];
    *queue = made;
    return queue;
}

asc_queue *asc_queue_init_at(asc_site site, asc_position position, uint32_t depth, uint32_t buffers,
                             uint64_t bytes)
{
    asc_block *block = enter_init(site, "asc_queue_init", bytes);
    return block ? asc_queue_add(block, position, depth, buffers, bytes) : NULL;
}

static inline asc_block *enter_queue(asc_site site, const char *call, const asc_queue *queue)
{
    asc_block *block = asc_block_enter(site, call);
    if (block && (uintptr_t)queue - (uintptr_t)block->pipe.queues >=
                     block->pipe.queue_count * sizeof(asc_queue))
        misuse(block, "the queue was not initialised in this block's pipe");
    return block;
}

static inline unsigned buffer_index(asc_block *block, const asc_queue *queue, asc_local tensor)
{
    const unsigned index = tensor.buffer - 1U;
    if (index - queue->first_buffer >= queue->buffer_count)
        misuse(block, "the tensor is not one of this queue's buffers");
    return index;
}

asc_local asc_alloc_tensor_at(asc_site site, asc_queue *queue, asc_dtype dtype)
{
    asc_block *block = enter_queue(site, "asc_alloc_tensor", queue);
    if (!block)
        return (asc_local){0};
    for (unsigned tried = 0; tried < queue->buffer_count; tried++) {
        const unsigned index = queue->first_buffer + queue->next_to_alloc;
        if (++queue->next_to_alloc == queue->buffer_count)
            queue->next_to_alloc = 0;
        if (block->pipe.buffers[index].state == ASC_BUFFER_FREE) {
            hand_over(block, queue, index, ASC_BUFFER_HELD, NULL);
            return tensor_of(block, index, dtype);
        }
    }
    misuse(block, "none of the queue's %d buffers is free, so the device would wait forever",
           queue->buffer_count);
}

/* The entry of a queue's ring that comes `age` after the oldest. */
static uint8_t *entry_of(asc_block *block, const asc_queue *queue, unsigned age)
{
    const unsigned place = queue->head + age;
    return &block->pipe.rings[queue->first_buffer + place -
                              (place < queue->buffer_count ? 0 : queue->buffer_count)];
}

void asc_enque_at(asc_site site, asc_queue *queue, asc_local tensor)
{
    asc_block *block = enter_queue(site, "asc_enque", queue);
    if (!block)
        return;
    const unsigned index = buffer_index(block, queue, tensor);
    asc_buffer *buffer = &block->pipe.buffers[index];
    if (buffer->state != ASC_BUFFER_HELD)
        misuse(block, "the tensor is %s",
               buffer->state == ASC_BUFFER_FREE ? "free" : "in the queue already");
    if (queue->length == queue->depth)
        misuse(block, "the queue is full: its depth is %d", queue->depth);
    hand_over(block, queue, index, ASC_BUFFER_ENQUEUED, &tensor);
    buffer->dtype = (asc_dtype)tensor.dtype;
    *entry_of(block, queue, queue->length++) = (uint8_t)index;
}

static inline asc_local take_oldest(asc_block *block, asc_queue *queue)
{
    if (queue->length == 0)
        misuse(block, "the queue is empty");
    const unsigned index = *entry_of(block, queue, 0);
    if (++queue->head == queue->buffer_count)
        queue->head = 0;
    queue->length--;
    asc_buffer *buffer = &block->pipe.buffers[index];
    /* The device lets a kernel free a buffer that is still enqueued. */
    if (buffer->state == ASC_BUFFER_FREE)
        misuse(block, "the oldest tensor was freed while it was in the queue");
    hand_over(block, queue, index, ASC_BUFFER_HELD, NULL);
    return tensor_of(block, index, buffer->dtype);
}

asc_local asc_deque_at(asc_site site, asc_queue *queue)
{
    asc_block *block = enter_queue(site, "asc_deque", queue);
    return block ? take_oldest(block, queue) : (asc_local){0};
}

void asc_deque_tensor_at(asc_site site, asc_queue *queue, asc_local tensor)
{
    asc_block *block = enter_queue(site, "asc_deque_tensor", queue);
    if (!block)
        return;
    const unsigned index = buffer_index(block, queue, tensor);
    unsigned age = 0;
    while (age < queue->length && *entry_of(block, queue, age) != index)
        age++;
    if (age == queue->length)
        misuse(block, "the tensor is not in the queue, so the device would wait forever");
    for (; age > 0; age--)
        *entry_of(block, queue, age) = *entry_of(block, queue, age - 1);
    *entry_of(block, queue, 0) = (uint8_t)index;
    take_oldest(block, queue);
}

void asc_queue_free_events_at(asc_site site, asc_queue *queue)
{
    asc_block *block = enter_queue(site, "asc_queue_free_events", queue);
    if (block)
        ASC_NOTICE(block, ASC_EVENTS_FREED, .queue = queue);
}

void asc_free_tensor_at(asc_site site, asc_queue *queue, asc_local tensor)
{
    asc_block *block = enter_queue(site, "asc_free_tensor", queue);
    if (!block)
        return;
    const unsigned index = buffer_index(block, queue, tensor);
    if (block->pipe.buffers[index].state == ASC_BUFFER_FREE)
        misuse(block, "the tensor is free already");
    hand_over(block, queue, index, ASC_BUFFER_FREE, &tensor);
}

uint32_t asc_queue_length_at(asc_site site, asc_queue *queue)
{
    return enter_queue(site, "asc_queue_length", queue) ? queue->length : 0;
}

uint32_t asc_queue_idle_at(asc_site site, asc_queue *queue)
{
    const asc_block *block = enter_queue(site, "asc_queue_idle", queue);
    uint32_t idle = 0;
    for (unsigned i = 0; block && i < queue->buffer_count; i++)
        idle += block->pipe.buffers[queue->first_buffer + i].state == ASC_BUFFER_FREE;
    return idle;
}

void asc_pipe_reset_at(asc_site site)
{
    asc_block *block = asc_block_enter(site, "asc_pipe_reset");
    if (!block)
        return;
    asc_take_back_flags(block);
    ASC_NOTICE(block, ASC_PIPE_RESET);
    asc_pipe_clear(&block->pipe);
}
