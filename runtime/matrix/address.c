/* From the raw addresses that intrinsics take to tensors. */
#include "runtime/matrix/state.h"

enum { OFFSETS = 1 << ASC_MEMORY_SHIFT };

static uint64_t start_of(const asc_block *block, asc_memory memory)
{
    return block->open_memories >> memory & 1 ? (uintptr_t)block->arenas[memory].data : 0;
}

asc_local asc_local_of_address(asc_memory memory, uint64_t address, asc_dtype dtype)
{
    const asc_block *block = asc_current_block;
    if (!block || (unsigned)memory >= ASC_MEMORIES)
        return asc_local_make(ASC_NO_BUFFER_OFFSET, 0, dtype);
    const uint64_t start = start_of(block, memory),
                   bytes = block->launch->chip->memory_bytes[memory];
    if (start && address <= UINT32_MAX && (uint32_t)(address - start) < bytes && address >= bytes)
        address = start + (uint32_t)(address - start);
    asc_local tensor;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const bool is_pointer =
        // NOLINTNEXTLINE(performance-no-int-to-ptr): an intrinsic's address is a number
        asc_local_from_pointer((const void *)(uintptr_t)address, dtype, &tensor);
    if (is_pointer && asc_local_memory(tensor) == memory)
        return tensor;
    const uint64_t offset = address < OFFSETS ? address : address - start_of(block, ASC_UB);
    if (offset >= bytes && is_pointer)
        return tensor; /* which the call refuses, naming its memory */
    return asc_local_make_in(memory, (uint32_t)asc_min_u64(offset, bytes), (uint32_t)bytes, dtype);
}
