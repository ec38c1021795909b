/* Takes bytes from a core's memories, and refuses ranges outside them. */
#include "runtime/memory/ub.h"

#include "runtime/core/fault_log.h"

#include <asccpu/launch.h>

static uint32_t size_of(const asc_block *block, asc_memory memory)
{
    return memory == ASC_UB ? block->ub_bytes : block->launch->chip->memory_bytes[memory];
}

uint32_t asc_memory_take(asc_block *block, asc_memory memory, uint64_t bytes, uint32_t copies)
{
    const uint32_t offset = block->pipe.used[memory];
    const uint32_t left = size_of(block, memory) - offset;
    const uint64_t each = asc_round_up_u64(bytes, ASC_DATA_BLOCK_BYTES);
    if (each > left / copies) {
        uint64_t asked;
        if (__builtin_mul_overflow(bytes, copies, &asked))
            asked = UINT64_MAX;
        if (memory == ASC_UB)
            asc_fault_log_ub_overflow();
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                     "%s overflow: asked for %" PRIu64 " bytes with %" PRIu32 " left of %" PRIu32,
                     asc_memory_name(memory), asked, left, size_of(block, memory));
    }
    block->pipe.used[memory] += (uint32_t)each * copies;
    return ((uint32_t)memory << ASC_MEMORY_SHIFT) + offset;
}

__attribute__((noreturn, cold)) static void refuse(asc_block *block, asc_memory memory,
                                                   asc_local tensor, uint64_t bytes,
                                                   size_t alignment, const char *operand)
{
    const char *name = asc_memory_name(memory);
    const uint32_t offset = asc_local_offset(tensor), size = size_of(block, memory);
    if (tensor.offset - ASC_NO_BUFFER_OFFSET < ASC_MAX_UB_BYTES)
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                     "%s comes from a TBuf that has had no InitBuffer", operand);
    if (asc_local_memory(tensor) != memory)
        asc_fault(block, ASC_ERR_KERNEL, "%s is in %s, but must be in %s", operand,
                  asc_memory_name(asc_local_memory(tensor)), name);
    if (offset > size)
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                     "%s starts outside the %" PRIu32 " bytes of %s", operand, size, name);
    if (offset % alignment)
        asc_fault(block, ASC_ERR_KERNEL,
                  "%s is at %s offset %" PRIu32 ", which is not aligned to %zu bytes", operand,
                  name, offset, alignment);
    asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                 "%s takes %" PRIu64 " bytes from %s offset %" PRIu32 ", past its end at %" PRIu32,
                 operand, bytes, name, offset, size);
}

void asc_ub_refuse(asc_block *block, asc_local tensor, uint64_t bytes, size_t alignment,
                   const char *operand)
{
    refuse(block, ASC_UB, tensor, bytes, alignment, operand);
}

unsigned char *asc_local_range(asc_block *block, asc_block *owner, asc_memory memory,
                               asc_local tensor, uint64_t bytes, size_t alignment,
                               const char *operand)
{
    const uint32_t offset = asc_local_offset(tensor), size = size_of(block, memory);
    if (asc_local_memory(tensor) != memory || offset > size || bytes > size - offset ||
        (offset & (alignment - 1)))
        refuse(block, memory, tensor, bytes, alignment, operand);
    if (!(owner->open_memories >> memory & 1)) {
        if (!asc_arena_map(&owner->arenas[memory], size))
            asc_fault(block, ASC_ERR_MEMORY, "out of memory for %s", asc_memory_name(memory));
        owner->open_memories |= 1U << memory;
        ASC_NOTICE(owner, ASC_MEMORY_OPENED, .index = memory);
    }
    return owner->arenas[memory].data + offset;
}

void *asc_ub_alloc_at(asc_site site, size_t bytes)
{
    asc_block *block = asc_block_enter(site, "asc_ub_alloc");
    if (!block)
        return NULL;
    const uint32_t offset = asc_memory_take(block, ASC_UB, bytes, 1);
    const asc_local taken = asc_local_make(offset, (uint32_t)bytes, ASC_UINT8);
    if (bytes)
        ASC_NOTICE(block, ASC_POINTER_TAKEN, .tensor = &taken);
    return block->ub + offset;
}

void *(asc_ub_alloc)(size_t bytes)
{
    return asc_ub_alloc_at((asc_site){0}, bytes);
}

uint64_t asc_ub_available(void)
{
    const asc_block *block = asc_block_enter((asc_site){0}, "asc_ub_available");
    return block ? block->ub_bytes - block->pipe.used[ASC_UB] : 0;
}

asc_local asc_free_ub(const asc_block *block)
{
    enum { KEPT_AT_THE_END = 128 }; /* for messages between cores */
    const uint32_t used = block->pipe.used[ASC_UB], end = block->ub_bytes - KEPT_AT_THE_END;
    return asc_local_make(used, used < end ? end - used : 0, ASC_UINT8);
}

asc_local asc_ub_rest_at(asc_site site)
{
    const asc_block *block = asc_vector_enter(site, "asc_ub_rest");
    return block ? asc_free_ub(block) : (asc_local){0};
}

void *asc_ub_start_at(asc_site site)
{
    const asc_block *block = asc_vector_enter(site, "asc_ub_start");
    return block ? block->ub : NULL;
}
