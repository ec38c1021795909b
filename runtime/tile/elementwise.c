/* The element-wise calls on tiles, each as passes of a vector call. */
#include "runtime/vector/elementwise.h"
#include "runtime/tile/tile.h"

#include <asccpu/event.h>

static bool is_full_width(asc_block *block, const asc_tile *tile, const asc_tile *dst,
                          const char *operand)
{
    asc_tile_require(block, tile, operand);
    if (tile->valid_rows != dst->valid_rows || tile->valid_columns != dst->valid_columns)
        asc_fault(block, ASC_ERR_KERNEL,
                  "the valid region of %s is %" PRIu32 " x %" PRIu32 " but that of dst is %" PRIu32
                  " x %" PRIu32,
                  operand, tile->valid_rows, tile->valid_columns, dst->valid_rows,
                  dst->valid_columns);
    return tile->valid_columns == tile->stride;
}

/* Outside a kernel there are no passes. A call with fewer operands repeats its last. */
static asc_passes enter(asc_site site, const char *call, const asc_tile *dst, const asc_tile *src0,
                        const asc_tile *src1)
{
    asc_block *block = asc_vector_enter(site, call);
    if (!block)
        return (asc_passes){0};
    bool full_width = is_full_width(block, dst, dst, "dst");
    full_width &= is_full_width(block, src0, dst, src0 == src1 ? "src" : "src0");
    full_width &= is_full_width(block, src1, dst, "src1");
    return asc_passes_over(dst->valid_rows, dst->valid_columns, full_width);
}

static void run_unary(asc_site site, asc_passes passes, asc_vector_op op, const asc_tile *dst,
                      const asc_tile *src)
{
    for (uint32_t row = 0; row < passes.rows; row++)
        asc_unary_at(site, op, asc_tile_row(dst, row), asc_tile_row(src, row),
                     asc_extent_count(passes.count));
}

void asc_tile_unary_at(asc_site site, asc_vector_op op, const asc_tile *dst, const asc_tile *src)
{
    run_unary(site, enter(site, "asc_tile_unary", dst, src, src), op, dst, src);
}

void asc_tile_binary_at(asc_site site, asc_vector_op op, const asc_tile *dst, const asc_tile *src0,
                        const asc_tile *src1)
{
    const asc_passes passes = enter(site, "asc_tile_binary", dst, src0, src1);
    for (uint32_t row = 0; row < passes.rows; row++)
        asc_binary_at(site, op, asc_tile_row(dst, row), asc_tile_row(src0, row),
                      asc_tile_row(src1, row), asc_extent_count(passes.count));
}

void asc_tile_binary_scalar_at(asc_site site, asc_vector_op op, const asc_tile *dst,
                               const asc_tile *src, asc_scalar scalar)
{
    const asc_passes passes = enter(site, "asc_tile_binary_scalar", dst, src, src);
    for (uint32_t row = 0; row < passes.rows; row++)
        asc_binary_scalar_at(site, op, asc_tile_row(dst, row), asc_tile_row(src, row), scalar,
                             asc_extent_count(passes.count));
}

void asc_tile_duplicate_at(asc_site site, const asc_tile *dst, asc_scalar scalar)
{
    const asc_passes passes = enter(site, "asc_tile_duplicate", dst, dst, dst);
    for (uint32_t row = 0; row < passes.rows; row++)
        asc_duplicate_at(site, asc_tile_row(dst, row), scalar, asc_extent_count(passes.count));
}

void asc_tile_cast_at(asc_site site, const asc_tile *dst, const asc_tile *src, asc_round_mode mode)
{
    const asc_passes passes = enter(site, "asc_tile_cast", dst, src, src);
    for (uint32_t row = 0; row < passes.rows; row++)
        asc_cast_at(site, asc_tile_row(dst, row), asc_tile_row(src, row), mode,
                    asc_extent_count(passes.count));
}

static void require_options(asc_block *block, const asc_tile_rsqrt_options *options)
{
    if (!ASC_RESERVED_IS_ZERO(options))
        asc_fault(block, ASC_ERR_KERNEL, "the options' reserved words are not zero");
    if ((unsigned)options->precision > ASC_PRECISION_HIGH)
        asc_fault(block, ASC_ERR_KERNEL, "%d is no precision", options->precision);
    if ((unsigned)options->hint > ASC_HINT_2D_POST_UPDATE)
        asc_fault(block, ASC_ERR_KERNEL, "%d is no hint", options->hint);
    if (options->scratch)
        asc_tile_require(block, options->scratch, "the scratch tile");
}

void asc_tile_rsqrt_at(asc_site site, const asc_tile *dst, const asc_tile *src,
                       const asc_tile_rsqrt_options *options)
{
    const asc_passes passes = enter(site, "asc_tile_rsqrt", dst, src, src);
    asc_block *block = asc_current_block;
    if (!block)
        return;
    if (dst->dtype != src->dtype || (src->dtype != ASC_FLOAT16 && src->dtype != ASC_FLOAT32))
        asc_fault(block, ASC_ERR_DTYPE,
                  "dst is %s and src is %s, but both must be float16 or both float32",
                  asc_dtype_name(dst->dtype), asc_dtype_name(src->dtype));
    if (options)
        require_options(block, options);
    run_unary(site, passes, ASC_SQRT, dst, src);
    asc_pipe_barrier_at(site, ASC_PIPE_V);
    for (uint32_t row = 0; row < passes.rows; row++)
        asc_divide_one_at(site, asc_tile_row(dst, row), asc_tile_row(dst, row),
                          asc_extent_count(passes.count));
}
