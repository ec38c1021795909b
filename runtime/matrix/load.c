/* LoadData in two dimensions: fractals on their way to L0A and L0B, with scales or sparse indices.
 */
#include "runtime/matrix/route.h"

enum { MOST_REPEATS = 255, SCALE_FRACTAL_BYTES = 32, INDEX_FRACTAL_BYTES = ASC_FRACTAL_BYTES / 4 };

static const unsigned load_targets = ASC_IN(ASC_L1) | ASC_IN(ASC_L0A) | ASC_IN(ASC_L0B);

static void check_load(asc_block *block, const asc_load_params *params)
{
    ASC_MATRIX_PARAMS(block, params);
    asc_matrix_range(block, "the first fractal", params->first, 0, 4 * UINT16_MAX);
    asc_matrix_range(block, "the count of repeats", params->repeats, 0, MOST_REPEATS);
    asc_matrix_range(block, "the source's stride", params->src_stride, -4 * UINT16_MAX,
                     4 * UINT16_MAX);
    asc_matrix_range(block, "the destination's gap", params->dst_gap, 0, UINT16_MAX);
    asc_matrix_range(block, "the source's gap in a square", params->src_square_gap, 0, UINT16_MAX);
    asc_matrix_range(block, "the destination's gap in a square", params->dst_square_gap, 0,
                     UINT16_MAX);
}

static void check_element(const asc_route *route)
{
    if (route->element.bits > 32)
        asc_fault(route->block, ASC_ERR_DTYPE, "there are no fractals of %s",
                  asc_element_name(route->element));
}

/* Its fractals stand side by side if they are narrower than 16 columns, and else on each other. */
static asc_view square_of(asc_element element, int64_t gap)
{
    const int64_t c0 = asc_c0(element), side = c0 > ASC_BAND ? c0 : ASC_BAND;
    const int64_t stride = (1 + gap) * ASC_BAND * c0;
    return asc_view_fractals(element, side, side, c0, stride, stride);
}

/* `count` repeats, from number `first` on. */
static void load_repeats(const asc_route *route, asc_ref dst, asc_ref src,
                         const asc_load_params *params, int64_t first, int64_t count)
{
    const asc_element element = route->element;
    const int64_t src_pitch = count > 1 ? params->src_stride * ASC_FRACTAL_BYTES : 0;
    const int64_t dst_pitch = (1 + params->dst_gap) * ASC_FRACTAL_BYTES;
    asc_view from = asc_view_of_bytes(count, ASC_FRACTAL_BYTES, src_pitch);
    asc_view to = asc_view_of_bytes(count, ASC_FRACTAL_BYTES, dst_pitch);
    if (params->transpose && element.bits == 16) {
        from = asc_view_nz(element, ASC_BAND, count * ASC_BAND, ASC_BAND,
                           src_pitch / ASC_DATA_BLOCK_BYTES);
        to = asc_view_fractals(element, count * ASC_BAND, ASC_BAND, ASC_BAND, dst_pitch / 2, 0);
    } else if (params->transpose) {
        from = square_of(element, params->src_square_gap);
        to = square_of(element, params->dst_square_gap);
    }
    asc_route_move(
        route, asc_ref_bytes(dst, first * dst_pitch), to,
        asc_ref_bytes(src, (params->first + first * params->src_stride) * ASC_FRACTAL_BYTES), from,
        params->transpose);
}

static void load_fractals(const asc_route *route, asc_ref dst, asc_ref src,
                          const asc_load_params *params)
{
    const bool is_one_window =
        params->src_stride >= 0 && (!params->transpose || route->element.bits == 16);
    const int64_t step = is_one_window ? params->repeats : 1;
    for (int64_t first = 0; first < params->repeats; first += step)
        load_repeats(route, dst, src, params, first, step);
}

void asc_load_fractals_at(asc_site site, asc_ref dst, asc_ref src, const asc_load_params *params)
{
    const asc_route route = asc_route_enter(site, "asc_load_fractals", dst, src);
    asc_block *block = route.block;
    if (!block)
        return;
    check_load(block, params);
    check_element(&route);
    asc_ref_expect(block, dst, "dst", load_targets);
    asc_ref_expect(block, src, "src", ASC_IN(ASC_L1) | (params->transpose ? 0 : ASC_IN(ASC_GM)));
    load_fractals(&route, dst, src, params);
}

static void move_window(const asc_route *route, asc_ref dst, asc_ref src,
                        const asc_window_params *params)
{
    if (!params->transpose) {
        const int64_t bytes = params->rows * ASC_FRACTAL_BYTES;
        asc_route_move(
            route, dst,
            asc_view_of_bytes(params->strips, bytes, params->dst_stride * ASC_FRACTAL_BYTES), src,
            asc_view_of_bytes(params->strips, bytes, params->src_stride * ASC_FRACTAL_BYTES),
            false);
        return;
    }
    const asc_element element = route->element;
    const int64_t c0 = asc_c0(element), height = params->rows * ASC_BAND,
                  width = params->strips * c0;
    if (height % c0 || width % ASC_BAND)
        asc_fault(route->block, ASC_ERR_KERNEL,
                  "%" PRId64 " x %" PRId64 " fractals of %s are not whole squares to transpose",
                  params->rows, params->strips, asc_element_name(element));
    asc_route_move(route, dst,
                   asc_view_nz(element, width, height, c0, params->dst_stride * ASC_BAND), src,
                   asc_view_nz(element, height, width, c0, params->src_stride * ASC_BAND), true);
}

void asc_load_window_at(asc_site site, asc_ref dst, asc_ref src, const asc_window_params *params)
{
    const asc_route route = asc_route_enter(site, "asc_load_window", dst, src);
    asc_block *block = route.block;
    if (!block)
        return;
    ASC_MATRIX_PARAMS(block, params);
    check_element(&route);
    asc_ref_expect(block, dst, "dst", load_targets);
    asc_ref_expect(block, src, "src", ASC_IN(ASC_L1) | (params->transpose ? 0 : ASC_IN(ASC_GM)));
    asc_matrix_range(block, "the first row of fractals", params->first_row, 0, UINT32_MAX);
    asc_matrix_range(block, "the first strip", params->first_strip, 0, UINT16_MAX);
    asc_matrix_range(block, "the rows of fractals", params->rows, 0, UINT16_MAX);
    asc_matrix_range(block, "the count of strips", params->strips, 0, UINT16_MAX);
    asc_matrix_range(block, "the source's stride", params->src_stride, INT32_MIN, INT32_MAX);
    asc_matrix_range(block, "the destination's stride", params->dst_stride, 0, UINT16_MAX);
    if (!params->rows || !params->strips)
        return;

    const int64_t first = params->first_strip * params->src_stride + params->first_row;
    src = asc_ref_bytes(src, first * ASC_FRACTAL_BYTES);
    if (params->src_stride >= 0) {
        move_window(&route, dst, src, params);
        return;
    }
    asc_window_params strip = *params;
    strip.strips = 1, strip.src_stride = params->rows;
    const int64_t step = params->transpose ? asc_c0(route.element) / ASC_BAND : params->dst_stride;
    for (int64_t i = 0; i < params->strips; i++)
        move_window(&route, asc_ref_bytes(dst, i * step * ASC_FRACTAL_BYTES),
                    asc_ref_bytes(src, i * params->src_stride * ASC_FRACTAL_BYTES), &strip);
}

/* To one of the small buffers beside L0A and L0B, which no tensor names. */
static void load_beside(asc_block *block, unsigned char *buffer, int64_t room, int64_t start,
                        asc_view to, asc_ref src, asc_view from)
{
    if (start + (to.rows - 1) * to.row_stride + to.columns > room)
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                     "it writes past the %" PRId64 " bytes that hold scales or indices", room);
    const asc_matrix source =
        asc_matrix_at(block, block, "the scales or indices", src, from, ASC_DATA_BLOCK_BYTES);
    asc_view shadow;
    if (block->check)
        asc_matrix_read(block, ASC_PIPE_MTE1, &source, &shadow);
    to.data = buffer + start;
    asc_lines_of(block)->copy(&to, &source.view);
}

void asc_load_sparse_at(asc_site site, asc_local dst, asc_local src, asc_local indices,
                        const asc_load_params *params)
{
    const asc_route route =
        asc_route_enter(site, "asc_load_sparse", asc_ref_of(dst), asc_ref_of(src));
    asc_block *block = route.block;
    if (!block)
        return;
    check_load(block, params);
    asc_ref_expect(block, asc_ref_of(dst), "dst", ASC_IN(ASC_L0B));
    asc_ref_expect(block, asc_ref_of(indices), "indices", ASC_IN(ASC_L1));
    asc_matrix_needs(block, !asc_is_950(block), "sparse matrices");
    if (route.element.dtype != ASC_INT8 || params->transpose)
        asc_fault(block, ASC_ERR_DTYPE, "a sparse matrix is int8, and is not transposed");
    if (!params->repeats)
        return;
    /* The instruction has no strides. */
    const asc_load_params dense = {params->first, params->repeats, 1};
    load_fractals(&route, asc_ref_of(dst), asc_ref_of(src), &dense);
    asc_matrix_scratch *scratch = asc_scratch_of(block);
    const asc_view bytes = asc_view_of_bytes(1, params->repeats * INDEX_FRACTAL_BYTES, 0);
    load_beside(block, scratch->indices, sizeof scratch->indices, asc_local_offset(dst) / 4, bytes,
                asc_ref_bytes(asc_ref_of(indices), params->first * INDEX_FRACTAL_BYTES), bytes);
}

void asc_load_scales_at(asc_site site, asc_local dst, asc_local src,
                        const asc_window_params *params)
{
    asc_block *block = asc_cube_enter(site, "asc_load_scales");
    if (!block)
        return;
    ASC_MATRIX_PARAMS(block, params);
    asc_ref_expect(block, asc_ref_of(dst), "dst", ASC_IN(ASC_L0A) | ASC_IN(ASC_L0B));
    asc_ref_expect(block, asc_ref_of(src), "src", ASC_IN(ASC_L1));
    asc_matrix_needs(block, asc_is_950(block), "scaled matrices");
    const int64_t fields[] = {params->first_row, params->first_strip, params->rows,
                              params->strips,    params->src_stride,  params->dst_stride};
    for (size_t i = 0; i < ASC_COUNT_OF(fields); i++)
        asc_matrix_range(block, "a position, count or stride", fields[i], 0, UINT16_MAX);
    if (params->transpose)
        asc_fault(block, ASC_ERR_UNSUPPORTED, "scales cannot be transposed");
    if (!params->rows || !params->strips)
        return;
    ASC_OBSERVE(block, ASC_PIPE_MTE1, 0);
    asc_matrix_scratch *scratch = asc_scratch_of(block);
    const int64_t bytes = params->strips * SCALE_FRACTAL_BYTES;
    const int64_t first = params->first_row * params->src_stride + params->first_strip;
    load_beside(block, scratch->scales[asc_local_memory(dst) == ASC_L0B], sizeof scratch->scales[0],
                asc_local_offset(dst) / ASC_BYTES_PER_SCALE,
                asc_view_of_bytes(params->rows, bytes, params->dst_stride * SCALE_FRACTAL_BYTES),
                asc_ref_bytes(asc_ref_of(src), first * SCALE_FRACTAL_BYTES),
                asc_view_of_bytes(params->rows, bytes, params->src_stride * SCALE_FRACTAL_BYTES));
}
