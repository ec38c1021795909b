/* Local and global tensors: slices and addresses. */
#include "runtime/memory/ub.h"

/* Far outside any UB, so that a slice too wild to represent still faults where it is used. */
#define LOST_OFFSET UINT32_C(0x80000000)

asc_global asc_global_slice(asc_global tensor, int64_t first)
{
    if (!tensor.address)
        return tensor;
    const int64_t step = first * (int64_t)asc_size_of(tensor.dtype);
    tensor.address += step;
    if (__builtin_add_overflow(tensor.travelled, step, &tensor.travelled))
        tensor.travelled = 0;
    return tensor;
}

asc_local asc_local_slice(asc_local tensor, int64_t first)
{
    int32_t step;
    int32_t offset;
    if (tensor.offset == LOST_OFFSET ||
        __builtin_mul_overflow(first, (int64_t)asc_size_of(tensor.dtype), &step) ||
        __builtin_add_overflow((int32_t)tensor.offset, step, &offset) ||
        asc_local_memory((asc_local){(uint32_t)offset}) != asc_local_memory(tensor)) {
        tensor.offset = LOST_OFFSET;
        tensor.bytes = 0;
        return tensor;
    }
    tensor.offset = (uint32_t)offset;
    tensor.bytes -= (uint32_t)step;
    return tensor;
}

uint64_t asc_local_count(asc_local tensor)
{
    const size_t size = asc_size_of(tensor.dtype);
    return size && (int32_t)tensor.bytes > 0 ? tensor.bytes / size : 0;
}

void *asc_local_pointer_at(asc_site site, asc_local tensor)
{
    asc_block *block = asc_block_enter(site, "asc_local_pointer");
    if (!block)
        return NULL;
    void *address =
        asc_local_range(block, block, asc_local_memory(tensor), tensor, 0, 1, "the tensor");
    ASC_NOTICE(block, ASC_POINTER_TAKEN, .tensor = &tensor);
    return address;
}

void *asc_global_pointer_at(asc_site site, asc_global tensor)
{
    asc_block *block = asc_block_enter(site, "asc_global_pointer");
    if (block)
        ASC_NOTICE(block, ASC_POINTER_TAKEN);
    return block ? tensor.address : NULL;
}
