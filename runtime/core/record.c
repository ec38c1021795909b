/* Hands records, notices and findings to a launch's observers. */
#include "runtime/core/record.h"

#define EACH_OBSERVER(block, observer)                                                             \
    for (const asc_observer *const *at = (block)->launch->observers, *(observer);                  \
         at < (block)->launch->observers + ASC_OBSERVERS && ((observer) = *at); at++)

void asc_tell_observers(asc_block *block, asc_notice *notice)
{
    EACH_OBSERVER(block, observer)
    {
        observer->notice(block, notice);
    }
    if (block->poll.is_compared)
        asc_wipe_dead_frames();
}

bool asc_observe(asc_block *block, const asc_record *record)
{
    bool may_run = true;
    EACH_OBSERVER(block, observer)
    {
        may_run &= observer->record(block, record);
    }
    if (block->poll.is_compared)
        asc_wipe_dead_frames();
    return may_run;
}

void asc_note_finding(asc_block *block, const asc_note *note, const char *format, ...)
{
    block->findings++;
    EACH_OBSERVER(block, observer)
    {
        va_list arguments;
        va_start(arguments, format);
        if (observer->note)
            observer->note(block, note, format, arguments);
        va_end(arguments);
    }
}

void asc_observe_local(asc_block *block, asc_pipe pipe, asc_access access, asc_local tensor,
                       asc_span span, const char *name)
{
    const asc_operand operand = {name, access, .local = tensor, .rows = span};
    asc_observe(block, &(asc_record){pipe, ASC_FLOW_OWN, 1, &operand});
}

void asc_observe_order(asc_block *block, asc_pipe source, asc_pipe waiter)
{
    asc_clock clock;
    ASC_NOTICE(block, ASC_CLOCK_READ, source, .clock = &clock);
    ASC_NOTICE(block, ASC_CLOCK_WAITED, waiter, .clock = &clock);
}

static bool find_local(const asc_block *block, const void *pointer, asc_dtype dtype,
                       asc_local *tensor)
{
    for (uint32_t open = block->open_memories; open; open &= open - 1) {
        const asc_memory memory = (asc_memory)__builtin_ctz(open);
        const asc_arena *arena = &block->arenas[memory];
        /* A pointer into a guard is this memory's too, and out of bounds. */
        const uintptr_t offset = (uintptr_t)pointer - (uintptr_t)arena->data;
        if (offset + ASC_GUARD_BYTES / 2 >= arena->bytes + (uintptr_t)ASC_GUARD_BYTES)
            continue;
        *tensor =
            asc_local_make(((uint32_t)memory << ASC_MEMORY_SHIFT) + (uint32_t)offset, 0, dtype);
        for (unsigned i = 0; i < block->pipe.buffer_count; i++) {
            const asc_buffer *buffer = &block->pipe.buffers[i];
            if (tensor->offset - buffer->offset < buffer->bytes)
                *tensor =
                    (asc_local){tensor->offset, buffer->offset + buffer->bytes - tensor->offset,
                                (uint16_t)dtype, (uint16_t)(i + 1), buffer->lease};
        }
        return true;
    }
    return false;
}

bool asc_local_from_pointer(const void *pointer, asc_dtype dtype, asc_local *tensor)
{
    return asc_current_block && tensor && find_local(asc_current_block, pointer, dtype, tensor);
}

asc_operand asc_pointer_operand(const asc_block *block, const char *name, asc_access access,
                                const void *pointer, uint64_t bytes)
{
    asc_local tensor;
    return find_local(block, pointer, ASC_UINT8, &tensor)
               ? asc_local_rows(name, access, tensor, bytes, 1, 0)
               : asc_global_rows(name, access, asc_global_make(pointer, ASC_UINT8), bytes, 1, 0);
}
