/* Copies that involve L1 or change between ND and NZ, and filling the cube's memories. */
#include "runtime/matrix/route.h"

enum { MOST_ROWS = 16384, MOST_MATRICES = 4095, MOST_FILLED = 32767 };
#define LONGEST_STRIDE (INT64_C(1) << 40)

/* False if there is nothing to move. */
static bool check_nz(asc_block *block, const asc_nz_params *params)
{
    ASC_MATRIX_PARAMS(block, params);
    asc_matrix_range(block, "the count of matrices", params->matrices, 0, MOST_MATRICES);
    asc_matrix_range(block, "the count of rows", params->rows, 0, MOST_ROWS);
    asc_matrix_range(block, "the count of columns", params->columns, 0, ASC_MOST_MOVED);
    asc_matrix_range(block, "the ND pitch", params->nd_pitch, 0, LONGEST_STRIDE);
    asc_matrix_range(block, "the ND matrix stride", params->nd_matrix_stride, 0, LONGEST_STRIDE);
    asc_matrix_range(block, "the NZ strip stride", params->nz_strip_stride, 0, UINT16_MAX);
    asc_matrix_range(block, "the NZ row stride", params->nz_row_stride, 0, UINT16_MAX);
    asc_matrix_range(block, "the NZ matrix stride", params->nz_matrix_stride, 0, UINT32_MAX);
    return params->matrices && params->rows && params->columns;
}

static asc_view nz_side(asc_element element, const asc_nz_params *params, int64_t strip)
{
    asc_view view =
        asc_view_nz(element, params->rows, params->columns, strip, params->nz_strip_stride);
    view.row_stride *= params->nz_row_stride;
    view.band_stride *= params->nz_row_stride;
    return view;
}

/* Ahead of the move, which then overwrites the start of each row. */
static void clear_last_strip(const asc_route *route, asc_ref dst, asc_view to)
{
    asc_block *block = route->block;
    const int64_t c0 = asc_c0(to.element);
    const asc_matrix last = asc_matrix_at(block, route->dst_owner, "dst", dst,
                                          asc_view_window(to, 0, to.columns / c0 * c0, to.rows, c0),
                                          ASC_DATA_BLOCK_BYTES);
    asc_view_clear(&last.view);
    if (block->check) {
        const asc_view shadow = asc_matrix_new_shadow(block, &last);
        asc_view_clear(&shadow);
    }
}

void asc_copy_nd_to_nz_at(asc_site site, asc_ref dst, asc_ref src, const asc_nz_params *params)
{
    const asc_route route = asc_route_enter(site, "asc_copy_nd_to_nz", dst, src);
    asc_block *block = route.block;
    if (!block || !check_nz(block, params))
        return;
    asc_ref_expect(block, dst, "dst", ASC_IN(ASC_L1) | ASC_IN(ASC_UB));
    if (params->column_major)
        asc_matrix_needs(block, asc_is_950(block), "copy from DN to NZ");
    const asc_element element = route.element;
    const asc_view to = nz_side(element, params, asc_c0(element));
    const asc_view from =
        params->column_major
            ? asc_view_nd(element, params->columns, params->rows, params->nd_pitch)
            : asc_view_nd(element, params->rows, params->columns, params->nd_pitch);
    for (int64_t i = 0; i < params->matrices; i++) {
        const asc_ref target = asc_ref_slice(dst, element, i * params->nz_matrix_stride);
        if (params->columns % asc_c0(element))
            clear_last_strip(&route, target, to);
        asc_route_move(&route, target, to,
                       asc_ref_slice(src, element, i * params->nd_matrix_stride), from,
                       params->column_major);
    }
}

void asc_copy_nz_to_nd_at(asc_site site, asc_ref dst, asc_ref src, const asc_nz_params *params)
{
    const asc_route route = asc_route_enter(site, "asc_copy_nz_to_nd", dst, src);
    asc_block *block = route.block;
    if (!block || !check_nz(block, params))
        return;
    asc_ref_expect(block, dst, "dst", ASC_IN(ASC_GM));
    if (params->column_major)
        asc_fault(block, ASC_ERR_UNSUPPORTED, "only Fixpipe writes DN");
    const asc_element element = route.element;
    const asc_view to = asc_view_nd(element, params->rows, params->columns, params->nd_pitch);
    for (int64_t i = 0; i < params->matrices; i++)
        asc_route_move(&route, asc_ref_slice(dst, element, i * params->nd_matrix_stride), to,
                       asc_ref_slice(src, element, i * params->nz_matrix_stride),
                       nz_side(element, params, ASC_BAND), false);
}

/* The table holds 32 bits for each bias, so each unit of the source fills two. */
static void widen_biases(const asc_route *route, asc_ref dst, asc_ref src,
                         const asc_copy_params *params)
{
    asc_block *block = route->block;
    const int64_t unit = (int64_t)route->dst_alignment, count = params->length * unit / 2;
    const asc_element wide = {ASC_FLOAT32, ASC_AS_DTYPE, 32};
    const asc_matrix from = asc_matrix_at(
        block, block, "src", src,
        asc_view_nd(route->element, params->rows, count, count + params->src_gap * 16),
        ASC_DATA_BLOCK_BYTES);
    const asc_matrix to =
        asc_matrix_at(block, block, "dst", dst,
                      asc_view_nd(wide, params->rows, count, count + params->dst_gap * unit / 4),
                      route->dst_alignment);
    ASC_OBSERVE(block, route->pipe, 0);
    const asc_line_kernels *lines = asc_lines_of(block);
    if (block->check) {
        asc_view read;
        const asc_view written = asc_matrix_new_shadow(block, &to);
        asc_matrix_read(block, route->pipe, &from, &read);
        read.element.dtype = ASC_BFLOAT16; /* which widens by a shift, so that set bits stay set */
        lines->widen(&(asc_sums){written.data, written.row_stride, ASC_BAND}, &read, NULL);
        asc_matrix_write(block, route->pipe, ASC_WRITE, &to, &written);
    }
    lines->widen(&(asc_sums){to.view.data, to.view.row_stride, ASC_BAND}, &from.view, NULL);
}

static void copy_rows(const asc_route *route, asc_ref dst, asc_ref src,
                      const asc_copy_params *params)
{
    asc_block *block = route->block;
    ASC_MATRIX_PARAMS(block, params);
    asc_ref_expect(block, dst, "dst", ~(ASC_IN(ASC_L0A) | ASC_IN(ASC_L0B)));
    asc_matrix_range(block, "the count of rows", params->rows, 0, ASC_MAX_COPY_ROWS);
    asc_matrix_range(block, "the length", params->length, 0, UINT16_MAX);
    asc_matrix_range(block, "the source's gap", params->src_gap, 0, UINT16_MAX);
    asc_matrix_range(block, "the destination's gap", params->dst_gap, 0, UINT16_MAX);
    if (!params->rows || !params->length)
        return;
    const asc_dtype dtype = route->element.dtype;
    if (asc_ref_memory(dst) == ASC_BIAS_TABLE && (dtype == ASC_FLOAT16 || dtype == ASC_BFLOAT16)) {
        widen_biases(route, dst, src, params);
        return;
    }
    const int64_t unit = (int64_t)route->dst_alignment, bytes = params->length * unit;
    asc_route_move(
        route, dst, asc_view_of_bytes(params->rows, bytes, bytes + params->dst_gap * unit), src,
        asc_view_of_bytes(params->rows, bytes, bytes + params->src_gap * ASC_DATA_BLOCK_BYTES),
        false);
}

void asc_copy_cube_at(asc_site site, asc_ref dst, asc_ref src, const asc_copy_params *params)
{
    const asc_route route = asc_route_enter(site, "asc_copy_cube", dst, src);
    if (route.block)
        copy_rows(&route, dst, src, params);
}

void asc_copy_to_vector_core_at(asc_site site, uint32_t sub, asc_local dst, asc_local src,
                                const asc_copy_params *params)
{
    asc_route route =
        asc_route_enter(site, "asc_copy_to_vector_core", asc_ref_of(dst), asc_ref_of(src));
    if (!route.block)
        return;
    asc_ref_expect(route.block, asc_ref_of(dst), "dst", ASC_IN(ASC_UB));
    route.dst_owner = asc_owner_of_ub(route.block, sub);
    copy_rows(&route, asc_ref_of(dst), asc_ref_of(src), params);
}

void asc_copy_cube_count_at(asc_site site, asc_ref dst, asc_ref src, uint64_t count)
{
    const asc_route route = asc_route_enter(site, "asc_copy_cube", dst, src);
    if (!route.block)
        return;
    asc_matrix_range(route.block, "the count", (int64_t)count, 0, UINT32_MAX);
    const int64_t bytes = asc_element_bytes(route.element, (int64_t)count),
                  unit = (int64_t)route.dst_alignment;
    const asc_memory to = asc_ref_memory(dst);
    const bool is_small = to == ASC_BIAS_TABLE || to == ASC_FIXPIPE_BUFFER;
    const int64_t length = is_small ? asc_ceil_div_i64(bytes, unit) : bytes / unit;
    copy_rows(&route, dst, src, &(asc_copy_params){1, length});
}

/* Rows are whole data blocks. */
static void fill_rows(const asc_view *view, uint64_t word)
{
    for (int64_t row = 0; row < view->rows; row++)
        for (int64_t at = 0; at < view->columns; at += sizeof word)
            memcpy(view->data + row * view->row_stride + at, &word, sizeof word);
}

static void copy_padded_rows(const asc_route *route, asc_ref dst, asc_ref src,
                             const asc_padded_params *params)
{
    asc_block *block = route->block;
    const asc_strided_loop rows = params->rows;
    const bool is_packed = rows.dst_stride == params->bytes;
    const int64_t left = is_packed ? 0 : asc_element_bytes(route->element, params->left);
    const int64_t used =
        is_packed ? rows.count * params->bytes
                  : left + params->bytes + asc_element_bytes(route->element, params->right);
    const asc_view whole = asc_view_of_bytes(
        is_packed ? 1 : rows.count, asc_round_up_i64(used, ASC_DATA_BLOCK_BYTES), rows.dst_stride);
    const asc_matrix padded = asc_matrix_at(block, block, "dst", dst, whole, ASC_DATA_BLOCK_BYTES);
    /* The checker hears of the data alone: a second write on this pipe would pass for a race. */
    if (whole.columns * whole.rows != params->bytes * rows.count) {
        fill_rows(&padded.view,
                  asc_repeat_bits(params->value, (int)asc_min_i64(route->element.bits, 64)));
        if (block->check) {
            const asc_view shadow = asc_matrix_new_shadow(block, &padded);
            asc_view_clear(&shadow);
        }
    }
    asc_route_move(route, dst,
                   asc_view_window(asc_view_of_bytes(0, 0, rows.dst_stride), 0, left, rows.count,
                                   params->bytes),
                   src, asc_view_of_bytes(rows.count, params->bytes, rows.src_stride), false);
}

void asc_copy_cube_padded_at(asc_site site, asc_ref dst, asc_ref src,
                             const asc_padded_params *params)
{
    const asc_route route = asc_route_enter(site, "asc_copy_cube_padded", dst, src);
    asc_block *block = route.block;
    if (!block)
        return;
    ASC_MATRIX_PARAMS(block, params);
    asc_ref_expect(block, dst, "dst", ASC_IN(ASC_L1));
    asc_ref_expect(block, src, "src", ASC_IN(ASC_GM));
    asc_matrix_needs(block, asc_is_950(block), "padded copy to L1");
    asc_matrix_range(block, "the length", params->bytes, 0, ASC_MOST_MOVED);
    asc_matrix_range(block, "the left padding", params->left, 0, asc_c0(route.element));
    asc_matrix_range(block, "the right padding", params->right, 0, asc_c0(route.element));
    const asc_strided_loop loops[] = {params->rows, params->loops[0], params->loops[1]};
    for (size_t i = 0; i < ASC_COUNT_OF(loops); i++) {
        asc_matrix_range(block, "a count", loops[i].count, 0, ASC_MOST_MOVED);
        asc_matrix_range(block, "a stride of the source", loops[i].src_stride, 0, LONGEST_STRIDE);
        asc_matrix_range(block, "a stride of the destination", loops[i].dst_stride, 0,
                         ASC_MOST_MOVED);
    }
    if (!params->bytes || !params->rows.count)
        return;
    for (int64_t outer = 0; outer == 0 || outer < loops[2].count; outer++)
        for (int64_t inner = 0; inner == 0 || inner < loops[1].count; inner++)
            copy_padded_rows(
                &route,
                asc_ref_bytes(dst, outer * loops[2].dst_stride + inner * loops[1].dst_stride),
                asc_ref_bytes(src, outer * loops[2].src_stride + inner * loops[1].src_stride),
                params);
}

void asc_fill_cube_at(asc_site site, asc_local dst, const asc_fill_params *params)
{
    asc_block *block = asc_cube_enter(site, "asc_fill_cube");
    if (!block)
        return;
    ASC_MATRIX_PARAMS(block, params);
    const asc_ref ref = asc_ref_of(dst);
    asc_ref_expect(block, ref, "dst", ASC_IN(ASC_L1) | ASC_IN(ASC_L0A) | ASC_IN(ASC_L0B));
    asc_matrix_range(block, "the count of rows", params->rows, 0, MOST_FILLED);
    asc_matrix_range(block, "the length", params->length, 0, MOST_FILLED);
    asc_matrix_range(block, "the gap", params->gap, 0, MOST_FILLED);
    const int bits = asc_ref_element(block, ref, "dst").bits;
    asc_matrix_range(block, "the bits of an element", bits, 8, 64);
    if (!params->rows || !params->length)
        return;

    const bool in_l1 = asc_local_memory(dst) == ASC_L1;
    const asc_pipe pipe = in_l1 ? ASC_PIPE_MTE2 : ASC_PIPE_MTE1;
    const int64_t unit = in_l1 ? ASC_DATA_BLOCK_BYTES : ASC_FRACTAL_BYTES;
    const int64_t bytes = params->length * unit, pitch = bytes + params->gap * unit;
    const asc_matrix to = asc_matrix_at(
        block, block, "dst", ref, asc_view_of_bytes(params->rows, bytes, pitch), (size_t)unit);
    ASC_OBSERVE(block, pipe, 0);
    if (block->check)
        ASC_RECORD(block, pipe, ASC_FLOW_DEFINE,
                   asc_local_rows("dst", ASC_WRITE, dst, (uint64_t)bytes, (uint64_t)params->rows,
                                  (uint64_t)pitch));
    fill_rows(&to.view, asc_repeat_bits(params->value, bits));
}
