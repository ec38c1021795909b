/* A block's matrix state, made at its first use, and the checks that all matrix calls share. */
#include "runtime/matrix/state.h"

#include <stdlib.h>

asc_matrix_state *asc_matrix_state_of(asc_block *block)
{
    if (block->matrix)
        return block->matrix;
    const size_t alignment = _Alignof(asc_matrix_scratch);
    const size_t head = asc_round_up_u64(sizeof(asc_matrix_state), alignment);
    unsigned char *memory = aligned_alloc(alignment, head + sizeof(asc_matrix_scratch));
    if (!memory)
        asc_fault(block, ASC_ERR_MEMORY, "out of memory for the matrix unit");
    block->matrix = (asc_matrix_state *)memory;
    *block->matrix = (asc_matrix_state){.scratch = (asc_matrix_scratch *)(memory + head)};
    return block->matrix;
}

asc_cube_registers *asc_cube_registers_at(asc_site site)
{
    asc_block *block = asc_block_enter(site, "asc_cube_registers");
    return block ? &asc_matrix_state_of(block)->registers : NULL;
}

asc_block *asc_owner_of_ub(asc_block *block, uint32_t sub)
{
    asc_block *owner = block->core == ASC_VECTOR_CORE ? block : asc_vector_block_of(block, sub);
    if (!owner)
        asc_fault(block, ASC_ERR_KERNEL,
                  "dst is in the UB of vector core %" PRIu32 ", which this launch lacks", sub);
    return owner;
}

void asc_matrix_needs(asc_block *block, bool has, const char *what)
{
    if (!has && !asc_is_host(block))
        asc_note_finding(block, &(asc_note){ASC_FINDING_UNSUPPORTED}, "platform %s has no %s",
                         block->launch->chip->name, what);
}

void asc_matrix_range(asc_block *block, const char *name, int64_t value, int64_t least,
                      int64_t most)
{
    if (value < least || value > most)
        asc_fault(block, ASC_ERR_KERNEL, "%s is %" PRId64 ", outside %" PRId64 " to %" PRId64, name,
                  value, least, most);
}
