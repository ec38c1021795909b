/* The calls that are several element-wise steps in one. */
#include "runtime/memory/operands.h"

#include <asccpu/compound.h>
#include <asccpu/event.h>
#include <asccpu/tiling.h>

void asc_scalar_power_at(asc_site site, asc_local dst, asc_scalar base, asc_local exponents,
                         uint64_t count)
{
    asc_block *block = asc_vector_enter(site, "asc_scalar_power");
    if (!block)
        return;
    if (dst.offset == exponents.offset)
        asc_fault(block, ASC_ERR_KERNEL, "dst and the exponents must be apart");
    asc_duplicate_at(site, dst, base, asc_extent_count(count));
    asc_pipe_barrier_at(site, ASC_PIPE_V);
    asc_binary_at(site, ASC_POWER, dst, dst, exponents, asc_extent_count(count));
}

void asc_move_repeats_at(asc_site site, asc_local dst, asc_local src, const asc_repeat *repeat)
{
    asc_block *block = asc_vector_enter(site, "asc_move_repeats");
    if (!block)
        return;
    ASC_REQUIRE_PARAMS(block, repeat);
    if (!block->modes.counter_mode) {
        asc_unary_at(site, ASC_MOVE, dst, src, asc_extent_repeat(repeat));
        return;
    }
    asc_require_range(block, "repeats", (int64_t)repeat->repeats, 0, ASC_MAX_REPEATS);
    const int64_t per_block =
        ASC_DATA_BLOCK_BYTES / (int64_t)asc_operand_size(block, dst.dtype, "dst");
    asc_repeat row = *repeat;
    row.dst.repeat = row.dst.block * (ASC_REPEAT_BYTES / ASC_DATA_BLOCK_BYTES);
    row.src0.repeat = row.src0.block * (ASC_REPEAT_BYTES / ASC_DATA_BLOCK_BYTES);
    for (int64_t i = 0; i < (int64_t)repeat->repeats; i++)
        asc_unary_at(site, ASC_MOVE, asc_local_slice(dst, i * repeat->dst.repeat * per_block),
                     asc_local_slice(src, i * repeat->src0.repeat * per_block),
                     asc_extent_repeat(&row));
}
