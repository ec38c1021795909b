/* Loading and storing tiles, as DataCopyPad calls of as many rows as each can take. */
#include "runtime/core/tensor.h"
#include "runtime/memory/operands.h"
#include "runtime/tile/tile.h"

#include <asccpu/copy.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES };

typedef struct {
    asc_site site;
    int64_t size; /* of an element */
    bool loading;
    bool rows_may_overlap; /* in GM, within one copy */
} transfer;

/* Lengths and pitches are in bytes. */
typedef struct {
    asc_local local;
    asc_global global;
    int64_t count, length, local_pitch, global_pitch;
} row_run;

static void move_rows(const transfer *t, const row_run *run)
{
    const int64_t size = t->size;
    const int64_t gap = run->global_pitch - run->length;
    const bool gap_fits = gap >= (t->rows_may_overlap ? -run->length : 0) && gap <= UINT32_MAX;
    const int64_t most = gap_fits ? ASC_MAX_COPY_ROWS : 1;
    const int64_t global_gap = gap_fits ? gap : 0;
    const int64_t local_gap = (run->local_pitch - run->length) / BLOCK;
    const int64_t local_step = run->local_pitch / size, global_step = run->global_pitch / size;

    for (int64_t row = 0; row < run->count; row += most) {
        const int64_t rows = asc_min_i64(run->count - row, most);
        const asc_local local = asc_local_slice(run->local, row * local_step);
        const asc_global global = asc_global_slice(run->global, row * global_step);
        if (t->loading)
            asc_copy_in_pad_at(t->site, local, global,
                               &(asc_copy_params){rows, run->length, global_gap, local_gap}, NULL);
        else
            asc_copy_out_pad_at(t->site, global, local,
                                &(asc_copy_params){rows, run->length, local_gap, global_gap});
    }
}

/* Each row is one element over and over. A copy of one element fills its data block with it. */
static void load_repeating_rows(const transfer *t, const row_run *run)
{
    const int64_t size = t->size;
    for (int64_t row = 0; row < run->count; row++)
        move_rows(t, &(row_run){asc_local_slice(run->local, row * run->local_pitch / size),
                                asc_global_slice(run->global, row * run->global_pitch / size),
                                asc_ceil_div_i64(run->length, BLOCK), size, BLOCK, 0});
}

/* An axis counted from the last, which is 0. A view has as many more of length 1 as are needed. */
static int64_t length_of(const asc_tensor *view, uint32_t back)
{
    return back < view->rank ? view->shape[view->rank - 1 - back] : 1;
}

static int64_t stride_of(const asc_tensor *view, uint32_t back)
{
    return length_of(view, back) > 1 ? view->strides[view->rank - 1 - back] : 1;
}

static int64_t offset_of_row(const asc_tensor *view, int64_t row)
{
    int64_t offset = 0;
    for (uint32_t back = 1; row > 0; back++) {
        offset += row % length_of(view, back) * stride_of(view, back);
        row /= length_of(view, back);
    }
    return offset;
}

static void require_view(asc_block *block, const asc_tile *tile, const asc_tensor *view,
                         bool loading)
{
    const asc_status status = loading ? asc_tensor_validate(view, "the view")
                                      : asc_tensor_validate_output(view, view, "the view");
    if (status != ASC_OK)
        asc_fault(block, ASC_ERR_KERNEL, "%s", asc_last_error());
    if (view->dtype != tile->dtype)
        asc_fault(block, ASC_ERR_DTYPE, "the tile is %s but the view is %s",
                  asc_dtype_name(tile->dtype), asc_dtype_name(view->dtype));
    const uint64_t count = asc_tensor_count(view);
    if (length_of(view, 0) != tile->valid_columns ||
        count != (uint64_t)tile->valid_rows * tile->valid_columns)
        asc_fault(block, ASC_ERR_KERNEL,
                  "the view is %s but the valid region is %" PRIu32 " x %" PRIu32,
                  asc_tensor_shape_text(view).text, tile->valid_rows, tile->valid_columns);
    if (count && stride_of(view, 0) != 1 && stride_of(view, 0) != 0)
        asc_fault(block, ASC_ERR_KERNEL,
                  "the view's last axis has a stride of %" PRId64 ", but a copy takes packed rows",
                  stride_of(view, 0));
}

static void move_tile(asc_block *block, const asc_tile *tile, const asc_tensor *view, bool loading)
{
    asc_block_require(block, ASC_FEATURE_COPY_PAD, "DataCopyPad");
    asc_tile_require(block, tile, "the tile");
    require_view(block, tile, view, loading);
    const int64_t size = (int64_t)asc_operand_size(block, tile->dtype, "the tile");
    const transfer t = {block->site, size, loading,
                        loading && (block->launch->chip->features & ASC_FEATURE_NEGATIVE_GAP)};
    const asc_global origin = asc_global_make(view->data, view->dtype);
    const int64_t rows = tile->valid_columns ? tile->valid_rows : 0;

    for (int64_t row = 0; row < rows; row += length_of(view, 1)) {
        const row_run run = {.local = asc_tile_row(tile, (uint64_t)row),
                             .global = asc_global_slice(origin, offset_of_row(view, row)),
                             .count = length_of(view, 1),
                             .length = tile->valid_columns * size,
                             .local_pitch = tile->stride * size,
                             .global_pitch = stride_of(view, 1) * size};
        (stride_of(view, 0) ? move_rows : load_repeating_rows)(&t, &run);
    }
}

void asc_tile_load_at(asc_site site, const asc_tile *dst, const asc_tensor *view)
{
    asc_block *block = asc_vector_enter(site, "asc_tile_load");
    if (block)
        move_tile(block, dst, view, true);
}

void asc_tile_store_at(asc_site site, const asc_tensor *view, const asc_tile *src)
{
    asc_block *block = asc_vector_enter(site, "asc_tile_store");
    if (block)
        move_tile(block, src, view, false);
}
