/* ub-bounds and queue-misuse: follows each buffer from hand to hand. */
#include "checker/history.h"
#include "checker/queue_ids.h"
#include "checker/state.h"

void asc_check_new_buffer(asc_block *block, unsigned index, const asc_queue *queue)
{
    block->pipe.buffers[index].lease = ++block->check->leases;
    block->check->buffers[index] =
        (asc_buffer_notes){asc_facts_of(queue ? queue->position : 0)->buffer_name, queue != NULL,
                           .made_at = block->site};
    if (!queue && block->launch->is_ascend_c)
        block->check->buffers[index].name = "a TBuf";
}

/* NULL for a tensor outside the pipe's bookkeeping, or from before the pipe was reset. */
static const asc_buffer *buffer_of(const asc_block *block, asc_local tensor)
{
    const unsigned index = tensor.buffer - 1U;
    if (index >= block->pipe.buffer_count)
        return NULL;
    const asc_buffer *buffer = &block->pipe.buffers[index];
    return tensor.offset + tensor.bytes == buffer->offset + buffer->bytes ? buffer : NULL;
}

asc_area asc_check_area_of(const asc_block *block, asc_local tensor)
{
    const asc_buffer *buffer = buffer_of(block, tensor);
    const asc_memory memory = asc_local_memory(tensor);
    if (!buffer)
        return (asc_area){asc_memory_name(memory), (uint64_t)memory << ASC_MEMORY_SHIFT,
                          block->arenas[memory].bytes};
    const asc_buffer_notes *notes = &block->check->buffers[tensor.buffer - 1];
    return (asc_area){notes->name, buffer->offset, buffer->bytes, notes->made_at};
}

static void report_misuse(asc_block *block, asc_local tensor, const char *operand,
                          const char *problem)
{
    const asc_area area = asc_check_area_of(block, tensor);
    asc_note_finding(block,
                     &(asc_note){ASC_FINDING_QUEUE_MISUSE,
                                 .other = block->check->buffers[tensor.buffer - 1].last_move,
                                 .area = &area, .bytes = asc_span_of(area.start, area.bytes)},
                     "%s is used %s", operand, problem);
}

/* False, after reporting it, if the tensor is from an earlier loan of its buffer. */
static bool check_lease(asc_block *block, asc_local tensor, const char *operand)
{
    const asc_buffer *buffer = buffer_of(block, tensor);
    if (!buffer || !block->check->buffers[tensor.buffer - 1].in_queue ||
        buffer->lease == tensor.lease)
        return true;
    report_misuse(block, tensor, operand, "after it was freed");
    return false;
}

void asc_check_hand_over(asc_block *block, unsigned index, const asc_queue *queue,
                         const asc_local *given)
{
    asc_order *order = &block->check->order;
    asc_buffer *buffer = &block->pipe.buffers[index];
    asc_buffer_notes *notes = &block->check->buffers[index];
    const asc_pipe fills = asc_facts_of(queue->position)->fills;
    const asc_pipe drains = asc_facts_of(queue->position)->drains;
    if (given)
        check_lease(block, *given, "the tensor");
    notes->has_pointer = false;
    notes->was_enqueued = notes->state != ASC_BUFFER_FREE &&
                          (notes->was_enqueued || buffer->state == ASC_BUFFER_ENQUEUED);
    notes->bare_lease =
        buffer->state == ASC_BUFFER_FREE && queue->buffer_count == 1 && !notes->was_enqueued
            ? buffer->lease
            : 0;
    if (buffer->state == ASC_BUFFER_HELD)
        asc_order_wait(order, notes->state == ASC_BUFFER_FREE ? fills : drains, &notes->signal);
    else
        notes->signal = asc_order_signal(order, buffer->state == ASC_BUFFER_FREE ? drains : fills);
    if (buffer->state == ASC_BUFFER_FREE)
        buffer->lease = ++block->check->leases;
    notes->id_bit = 0;
    if (block->launch->is_ascend_c && buffer->state != ASC_BUFFER_HELD && fills != drains)
        asc_queue_id_take(block, index,
                          (asc_event)(buffer->state == ASC_BUFFER_FREE
                                          ? ASC_EVENT_BETWEEN(drains, fills)
                                          : ASC_EVENT_BETWEEN(fills, drains)));
    notes->state = buffer->state;
    notes->last_move = asc_place_of(block);
}

/* A kernel may take a queue's only buffer, give it straight back and go on with its address, under
 * events of its own. Until the buffer is lent again, only their order can be wrong. */
static bool is_bare_address(asc_block *block, asc_local tensor, const asc_use *use,
                            const char *operand)
{
    const asc_buffer_notes *notes = &block->check->buffers[tensor.buffer - 1];
    if (!notes->bare_lease || notes->bare_lease != tensor.lease)
        return false;
    asc_note_finding(block,
                     &(asc_note){ASC_FINDING_QUEUE_MISUSE, .is_warning = true,
                                 .other = notes->last_move, .area = use->area, .bytes = use->span,
                                 .fix = "use a TBuf, or free the tensor after its last use"},
                     "%s is used after it was freed, so its queue orders nothing", operand);
    return true;
}

/* False if the access is so wrong that its order is beside the point. */
static bool check_use(asc_block *block, asc_local tensor, const asc_use *use, const char *operand)
{
    const asc_buffer *buffer = buffer_of(block, tensor);
    const asc_area *area = use->area;
    /* A tensor at an offset of the kernel's own knows only where it ends, if it was given a size.
     */
    const uint64_t end =
        buffer || tensor.bytes ? tensor.offset + tensor.bytes : area->start + area->bytes;
    if (use->span.start < area->start || asc_span_end(&use->span) > end) {
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_UB_BOUNDS, .area = area, .bytes = use->span},
                         "%s reaches outside its buffer", operand);
        return false;
    }
    if (buffer && is_bare_address(block, tensor, use, operand))
        return true;
    if (!check_lease(block, tensor, operand))
        return false;
    if (buffer && buffer->state == ASC_BUFFER_ENQUEUED) {
        report_misuse(block, tensor, operand, "while it is in its queue");
        return false;
    }
    return true;
}

/* The buffer, if the bytes lie in one that the kernel holds, as nearly all do. */
static inline const asc_buffer *held_buffer_of(const asc_block *block, const asc_operand *operand)
{
    const asc_buffer *buffer = buffer_of(block, operand->local);
    return buffer && !operand->owner && operand->rows.start >= buffer->offset &&
                   asc_span_end(&operand->rows) <= buffer->offset + buffer->bytes &&
                   buffer->lease == operand->local.lease && buffer->state != ASC_BUFFER_ENQUEUED
               ? buffer
               : NULL;
}

static __attribute__((noinline)) void check_closely(asc_block *block, asc_pipe pipe,
                                                    const asc_operand *operand)
{
    asc_block *owner = operand->owner ? operand->owner : block;
    asc_local tensor = operand->local;
    /* The buffer that another core's tensor names is that core's own idea of the layout. */
    tensor.buffer *= owner == block;
    const asc_area area = asc_check_area_of(owner, tensor);
    const asc_use use = {ASC_IN_CORE,
                         pipe,
                         operand->access == ASC_READ ? ASC_READ : ASC_WRITE,
                         asc_span_of_operand(operand),
                         &area,
                         .operand = operand->name};
    if (!check_use(block, tensor, &use, operand->name))
        return;
    if (owner == block)
        asc_history_add(block, &use);
    else
        asc_history_add_visit(block, owner, &use);
}

void asc_check_local(asc_block *block, asc_pipe pipe, const asc_operand *operand)
{
    const asc_buffer *buffer = held_buffer_of(block, operand);
    const bool writes = operand->access != ASC_READ;
    if (!buffer)
        check_closely(block, pipe, operand);
    else if (pipe == ASC_PIPE_V && operand->rows.rows == 1)
        asc_history_add_in(block, operand, buffer,
                           &block->check->buffers[operand->local.buffer - 1].verdicts[writes]);
    else
        asc_history_add(block, &(asc_use){ASC_IN_CORE, pipe, writes ? ASC_WRITE : ASC_READ,
                                          asc_span_of_operand(operand), NULL, &operand->local,
                                          operand->name});
}

void asc_check_local_pointer(asc_block *block, asc_local tensor)
{
    asc_area area = asc_check_area_of(block, tensor);
    if (buffer_of(block, tensor))
        block->check->buffers[tensor.buffer - 1].has_pointer = true;
    else if (tensor.bytes && tensor.bytes <= area.start + area.bytes - tensor.offset)
        area = (asc_area){.start = tensor.offset, .bytes = tensor.bytes};
    if (block->shadows[area.start >> ASC_MEMORY_SHIFT])
        memset(asc_shadow_of(block, area.start), 0, area.bytes);
}

void asc_check_simt_call(asc_block *block)
{
    /* The one chip that has SIMT runs its vector work in order. */
    asc_check_pipe_barrier(block, ASC_PIPE_V);
    for (unsigned q = 0; q < block->pipe.queue_count; q++) {
        const asc_queue *queue = &block->pipe.queues[q];
        for (unsigned i = queue->first_buffer; i < queue->first_buffer + queue->buffer_count; i++) {
            const asc_buffer *buffer = &block->pipe.buffers[i];
            const asc_buffer_notes *notes = &block->check->buffers[i];
            const asc_area area = {notes->name, buffer->offset, buffer->bytes, notes->made_at};
            if (notes->has_pointer && buffer->state == ASC_BUFFER_HELD && buffer->bytes)
                asc_history_add(block,
                                &(asc_use){ASC_IN_CORE, ASC_PIPE_V,
                                           queue->position == ASC_VECOUT ? ASC_WRITE : ASC_READ,
                                           asc_span_of(area.start, area.bytes), &area});
        }
    }
    asc_check_pipe_barrier(block, ASC_PIPE_V);
}

void asc_check_leaks(asc_block *block)
{
    for (unsigned index = 0; index < block->pipe.buffer_count; index++) {
        const asc_buffer *buffer = &block->pipe.buffers[index];
        const asc_buffer_notes *notes = &block->check->buffers[index];
        const asc_area area = {notes->name, buffer->offset, buffer->bytes, notes->made_at};
        /* One that is enqueued leaves a flag set. One that is held does no harm, this time. */
        const bool is_held = buffer->state == ASC_BUFFER_HELD;
        if (buffer->state != ASC_BUFFER_FREE)
            asc_note_finding(
                block,
                &(asc_note){is_held ? ASC_FINDING_LEFTOVER : ASC_FINDING_QUEUE_MISUSE,
                            .is_warning = is_held, .place = notes->last_move, .area = &area,
                            .bytes = asc_span_of(area.start, area.bytes),
                            .fix = is_held ? "call FreeTensor after its last use" : NULL},
                "the tensor is never %s", is_held ? "freed" : "taken from its queue");
    }
}

void asc_check_free_events(asc_block *block, const asc_queue *queue)
{
    for (unsigned i = queue->first_buffer; i < queue->first_buffer + queue->buffer_count; i++) {
        asc_buffer_notes *notes = &block->check->buffers[i];
        if (notes->state != ASC_BUFFER_FREE)
            continue;
        asc_order_wait(&block->check->order, asc_facts_of(queue->position)->fills, &notes->signal);
        notes->id_bit = 0;
    }
}

void asc_check_pipe_reset(asc_block *block)
{
    asc_check_leaks(block);
    asc_order_report_set_flags(block);
    for (unsigned q = 0; q < block->pipe.queue_count; q++)
        asc_check_free_events(block, &block->pipe.queues[q]);
}
