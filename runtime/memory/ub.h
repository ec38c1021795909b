/* A core's memories: taking bytes from them, and turning tensors into checked addresses. */
#ifndef ASC_MEMORY_UB_H
#define ASC_MEMORY_UB_H

#include "runtime/core/record.h"
#include "runtime/memory/operands.h"

#include <asccpu/tiling.h>

/* Takes `copies` buffers of `bytes`, each rounded up to a data block; gives the first's offset. */
uint32_t asc_memory_take(asc_block *block, asc_memory memory, uint64_t bytes, uint32_t copies);

/* The UB that no buffer has taken. */
asc_local asc_free_ub(const asc_block *block);

__attribute__((noreturn, cold)) void asc_ub_refuse(asc_block *block, asc_local tensor,
                                                   uint64_t bytes, size_t alignment,
                                                   const char *operand);

/* The address of `bytes` at the tensor's start. Faults if they leave UB or are misaligned. */
static inline unsigned char *asc_ub_range(asc_block *block, asc_local tensor, uint64_t bytes,
                                          size_t alignment, const char *operand)
{
    if (tensor.offset > block->ub_bytes || bytes > block->ub_bytes - tensor.offset ||
        (tensor.offset & (alignment - 1)))
        asc_ub_refuse(block, tensor, bytes, alignment, operand);
    return block->ub + tensor.offset;
}

/* Likewise for a tensor that must lie in `memory`, of `owner`: the block, or another of its group.
 * The memory is mapped at its first use. */
unsigned char *asc_local_range(asc_block *block, asc_block *owner, asc_memory memory,
                               asc_local tensor, uint64_t bytes, size_t alignment,
                               const char *operand);

/* asc_ub_range for a vector call's dense operand, and the checker hears of it. `bytes` is not 0. */
static inline unsigned char *asc_ub_operand(asc_block *block, asc_access access, asc_local tensor,
                                            uint64_t bytes, const char *operand)
{
    unsigned char *address = asc_ub_range(block, tensor, bytes, ASC_DATA_BLOCK_BYTES, operand);
    if (block->check)
        asc_observe_local(block, ASC_PIPE_V, access, tensor, asc_span_of(tensor.offset, bytes),
                          operand);
    return address;
}

/* InitBuffer for a queue. */
asc_queue *asc_queue_add(asc_block *block, asc_position position, uint32_t depth, uint32_t buffers,
                         uint64_t bytes);

#endif
