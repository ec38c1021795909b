/* Fixpipe: from L0C to GM, L1 or a vector core's UB. */
#include "runtime/matrix/result.h"

enum { MOST_COLUMNS = 4095, SOURCE_ALIGNMENT = 64 };

static void check_params(asc_block *block, asc_ref dst, const asc_fixpipe_params *params)
{
    ASC_MATRIX_PARAMS(block, params);
    asc_matrix_range(block, "the count of rows", params->rows, 0, UINT16_MAX);
    asc_matrix_range(block, "the count of columns", params->columns, 0, MOST_COLUMNS);
    asc_matrix_range(block, "the count of matrices", params->matrices, 0, UINT16_MAX);
    asc_matrix_range(block, "the source's stride", params->src_strip_stride, 0, UINT16_MAX);
    asc_matrix_range(block, "the source's matrix stride", params->src_matrix_stride, 0, INT32_MAX);
    asc_matrix_range(block, "the destination's stride", params->dst_stride, 0, INT64_C(1) << 40);
    asc_matrix_range(block, "the destination's matrix stride", params->dst_matrix_stride, 0,
                     UINT32_MAX);
    asc_matrix_range(block, "the layout", params->layout, 0, ASC_LAYOUT_DN);
    asc_matrix_range(block, "the delivery", params->delivery, 0, ASC_HALF_OF_COLUMNS_EACH);
    asc_ref_expect(block, dst, "dst", ASC_IN(ASC_GM) | ASC_IN(ASC_L1) | ASC_IN(ASC_UB));
    const bool takes_rows_apart =
        params->layout == ASC_LAYOUT_DN && params->delivery <= ASC_TO_SECOND;
    asc_matrix_range(block, "the stride of the source's rows", params->src_row_stride, 0,
                     takes_rows_apart ? UINT16_MAX : 1);
    if (params->layout == ASC_LAYOUT_DN)
        asc_matrix_needs(block, asc_is_950(block), "column-major Fixpipe");
    if (asc_ref_memory(dst) == ASC_UB)
        asc_matrix_needs(block, block->launch->chip->npu_arch != 2201, "path from L0C to UB");
}

static asc_view destination_view(asc_element element, const asc_fixpipe_params *params,
                                 const asc_view *sums)
{
    if (params->layout == ASC_LAYOUT_ND)
        return asc_view_nd(element, sums->rows, sums->columns, params->dst_stride);
    if (params->layout == ASC_LAYOUT_DN)
        return asc_view_nd(element, sums->columns, sums->rows, params->dst_stride);
    const int64_t strip = asc_result_strip(element, params->split_channels);
    return asc_view_fractals(element, sums->rows, sums->columns, strip, ASC_BAND * strip,
                             params->dst_stride);
}

static void store(asc_block *block, asc_block *owner, asc_ref dst, const asc_matrix *src,
                  const asc_fixpipe_params *params, int64_t first_scale)
{
    asc_result result = {src->view, .finish = params->finish, ASC_PIPE_FIX,
                         params->layout == ASC_LAYOUT_DN};
    if (asc_ref_is_given(result.finish.scales))
        result.finish.scales =
            asc_ref_bytes(result.finish.scales, first_scale * (int64_t)sizeof(uint64_t));
    const asc_view view = destination_view(asc_ref_element(block, dst, "dst"), params, &src->view);
    const asc_matrix target = asc_matrix_at(block, owner, "dst", dst, view, ASC_DATA_BLOCK_BYTES);
    if (block->check)
        asc_matrix_read(block, ASC_PIPE_FIX, src, &result.shadow);
    asc_result_store(block, &target, &result);
}

static void deliver(asc_block *block, asc_ref dst, const asc_matrix *src,
                    const asc_fixpipe_params *params)
{
    if (asc_ref_memory(dst) != ASC_UB) {
        store(block, block, dst, src, params, 0);
        return;
    }
    if (params->delivery <= ASC_TO_SECOND) {
        store(block, asc_owner_of_ub(block, params->delivery), dst, src, params, 0);
        return;
    }
    const bool by_rows = params->delivery == ASC_HALF_OF_ROWS_EACH;
    if (by_rows ? params->rows % 2 : params->columns % (INT64_C(2) * ASC_BAND))
        asc_fault(block, ASC_ERR_KERNEL, "%" PRId64 " %s", by_rows ? params->rows : params->columns,
                  by_rows ? "rows cannot be halved" : "columns cannot be halved into whole strips");
    const int64_t rows = params->rows / (by_rows ? 2 : 1),
                  columns = params->columns / (by_rows ? 1 : 2);
    for (uint32_t sub = 0; sub < 2; sub++) {
        const int64_t column = sub * (params->columns - columns);
        const asc_matrix half =
            asc_matrix_window(*src, sub * (params->rows - rows), column, rows, columns);
        store(block, asc_owner_of_ub(block, sub), dst, &half, params, column);
    }
}

void asc_fixpipe_at(asc_site site, asc_ref dst, asc_local src, const asc_fixpipe_params *params)
{
    asc_block *block = asc_block_enter(site, "asc_fixpipe");
    if (!block ||
        !((block->matrix && block->matrix->acts_as_cube) || asc_cube_enter(site, block->call)))
        return;
    check_params(block, dst, params);
    const asc_ref source = asc_ref_of(src);
    asc_ref_expect(block, source, "src", ASC_IN(ASC_L0C));
    const asc_element from = asc_ref_element(block, source, "src"),
                      to = asc_ref_element(block, dst, "dst");
    asc_result_check(block, from, to, &params->finish);
    if (params->keeps_type && to.dtype != from.dtype)
        asc_fault(block, ASC_ERR_DTYPE, "%s becomes %s only with a mode of conversion (quantPre)",
                  asc_element_name(from), asc_element_name(to));
    if (!params->rows || !params->columns)
        return;

    asc_matrix_state *state = asc_matrix_state_of(block);
    if (params->unit_flag && state->unit_is_full)
        asc_matrix_order(block, ASC_PIPE_M, ASC_PIPE_FIX);
    state->unit_is_free |= params->unit_flag == ASC_UNIT_FLAG_LAST;
    /* Rows that are not neighbours go one at a time. */
    const int64_t rows = params->src_row_stride > 1 ? 1 : params->rows;
    const asc_view view =
        asc_view_nz(from, rows, params->columns, ASC_BAND, params->src_strip_stride);
    for (int64_t i = 0; i < params->matrices; i++)
        for (int64_t row = 0; row < params->rows; row += rows) {
            const int64_t first = i * params->src_matrix_stride + row * params->src_row_stride;
            const asc_matrix sums =
                asc_matrix_at(block, block, "src", asc_ref_slice(source, from, first * ASC_BAND),
                              view, SOURCE_ALIGNMENT);
            deliver(block, asc_ref_slice(dst, to, i * params->dst_matrix_stride + row), &sums,
                    params);
        }
}
