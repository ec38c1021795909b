/* What makes a tile well formed, and assigning it. */
#include "runtime/tile/tile.h"

/* Gives the bytes from the tile's first element to the end of its last. */
static uint64_t require_shape(asc_block *block, const asc_tile *tile, const char *operand)
{
    if (!tile || !ASC_RESERVED_IS_ZERO(tile))
        asc_fault(block, ASC_ERR_KERNEL, "%s is NULL, or its reserved words are not zero", operand);
    const uint64_t size = asc_operand_size(block, tile->dtype, operand);
    if (tile->stride < tile->columns || tile->stride * size % ASC_DATA_BLOCK_BYTES)
        asc_fault(block, ASC_ERR_KERNEL,
                  "%s has a stride of %" PRIu32 " elements, which must be whole data blocks and at "
                  "least its %" PRIu32 " columns",
                  operand, tile->stride, tile->columns);
    if (tile->valid_rows > tile->rows || tile->valid_columns > tile->columns)
        asc_fault(block, ASC_ERR_KERNEL,
                  "%s is %" PRIu32 " x %" PRIu32 ", less than its valid region of %" PRIu32
                  " x %" PRIu32,
                  operand, tile->rows, tile->columns, tile->valid_rows, tile->valid_columns);
    const uint64_t elements =
        tile->rows ? (uint64_t)(tile->rows - 1) * tile->stride + tile->columns : 0;
    return asc_min_u64(elements, UINT32_MAX) * size;
}

void asc_tile_require(asc_block *block, const asc_tile *tile, const char *operand)
{
    const uint64_t bytes = require_shape(block, tile, operand);
    if (tile->data.dtype != tile->dtype)
        asc_fault(block, ASC_ERR_KERNEL, "%s has not been assigned as a tile of %s", operand,
                  asc_dtype_name(tile->dtype));
    asc_ub_range(block, tile->data, bytes, ASC_DATA_BLOCK_BYTES, operand);
}

void asc_tile_assign_at(asc_site site, asc_tile *tile, asc_local buffer)
{
    asc_block *block = asc_vector_enter(site, "asc_tile_assign");
    if (!block)
        return;
    const uint64_t bytes = require_shape(block, tile, "the tile");
    const uint64_t room = asc_local_count(asc_local_as(buffer, ASC_UINT8));
    asc_ub_range(block, buffer, bytes, ASC_DATA_BLOCK_BYTES, "the tile");
    if (bytes > room)
        asc_fault(block, ASC_ERR_KERNEL,
                  "the tile takes %" PRIu64 " bytes but the buffer has %" PRIu64, bytes, room);
    tile->data = asc_local_as(buffer, tile->dtype);
}
