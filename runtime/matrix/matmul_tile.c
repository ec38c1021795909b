/* The Matmul class's inputs as windows, and one tile's way from them to its destination. */
#include "runtime/matrix/matmul.h"
#include "runtime/matrix/result.h"

bool asc_matmul_k_is_rows(const asc_matmul *mm, const asc_matmul_input *input)
{
    const bool is_flipped = input->transposed != (input->layout == ASC_LAYOUT_DN);
    return (input == &mm->a) == is_flipped;
}

/* In L1 a strip is as high as its rows in whole fractals, or in whole squares if they are K. */
static int64_t l1_height(asc_element element, int64_t rows, bool k_is_rows)
{
    return asc_round_up_i64(asc_round_up_i64(rows, ASC_BAND), k_is_rows ? asc_c0(element) : 1);
}

static asc_matrix locate_input(const asc_matmul_job *job, asc_matmul_input *input,
                               const asc_placement *placement)
{
    asc_block *block = job->block;
    const asc_matmul_tiling *t = &job->mm->tiling;
    const bool is_a = input == &job->mm->a, k_is_rows = asc_matmul_k_is_rows(job->mm, input);
    const char *name = is_a ? "A" : "B";
    const asc_element element = asc_ref_element(block, input->at, name);
    const int64_t halved = !is_a && asc_ref_is_given(job->mm->sparse_index) ? 2 : 1;
    const int64_t side = is_a ? t->core_m : t->core_n, depth = asc_ceil_div_i64(t->core_k, halved);
    const int64_t whole_side = is_a ? t->m : t->n, whole_depth = (is_a ? t->ka : t->kb) / halved;
    const int64_t rows = k_is_rows ? depth : side, columns = k_is_rows ? side : depth;
    if (input->is_constant) {
        asc_view view = asc_view_fractals(element, rows, columns, 1, 0, 0);
        view.data = (unsigned char *)&input->constant;
        view.row_stride = 0;
        return (asc_matrix){name, .view = view};
    }

    asc_ref_expect(block, input->at, name, ASC_IN(ASC_GM) | ASC_IN(ASC_UB) | ASC_IN(ASC_L1));
    const bool in_l1 = asc_ref_memory(input->at) == ASC_L1,
               is_nz = in_l1 || input->layout == ASC_LAYOUT_NZ;
    /* The 950 takes rows from UB straight to L1, so each starts a data block. */
    const bool is_padded =
        asc_ref_memory(input->at) == ASC_UB && block->launch->chip == asc_chip_of(ASC_PLATFORM_950);
    const int64_t row =
        asc_round_up_i64(k_is_rows ? whole_side : whole_depth, is_padded ? asc_c0(element) : 1);
    const int64_t pitch = placement ? placement->pitch
                          : in_l1   ? l1_height(element, rows, k_is_rows)
                          : is_nz ? asc_round_up_i64(k_is_rows ? whole_depth : whole_side, ASC_BAND)
                                  : row;
    asc_matrix_range(block, "the pitch that the original shape gives", pitch, 0, INT64_C(1) << 40);
    if (element.bits < 8 && !is_nz && pitch % 2)
        asc_fault(block, ASC_ERR_KERNEL, "%s has rows of %" PRId64 " 4-bit elements, which is odd",
                  name, pitch);
    const asc_view view = is_nz ? asc_view_nz(element, rows, columns, asc_c0(element), pitch)
                                : asc_view_nd(element, rows, columns, pitch);
    if (input->load)
        return (asc_matrix){name, .view = view};
    return asc_matrix_at(block, block, name,
                         asc_ref_slice(input->at, element, placement ? placement->first : 0), view,
                         1);
}

void asc_matmul_locate(asc_matmul_job *job, const asc_placement *a, const asc_placement *b)
{
    job->a = locate_input(job, &job->mm->a, a);
    job->b = locate_input(job, &job->mm->b, b);
}

asc_tile asc_tile_in(const asc_matmul_job *job, asc_tile_sums *room, asc_matmul_tile at)
{
    const int64_t height = asc_round_up_i64(at.rows, ASC_BAND);
    if (height * asc_round_up_i64(at.columns, ASC_BAND) > ASC_MOST_SUMS)
        asc_fault(job->block, ASC_ERR_KERNEL, "a tile of %" PRId64 " x %" PRId64 " fits no L0C",
                  at.rows, at.columns);
    asc_tile tile = {at, asc_view_nz(job->sum, at.rows, at.columns, ASC_BAND, height),
                     &room->spoiled};
    tile.sums.data = (unsigned char *)room->data;
    return tile;
}

/* Records a read on the pipe that would make it, and what it spoils. */
static bool observe(const asc_matmul_job *job, const asc_matrix *input, asc_spoiled *spoiled,
                    bool *marks, bool by_column)
{
    asc_block *block = job->block;
    if (!block->check || !asc_ref_is_given(input->ref))
        return true;
    const asc_memory memory = asc_ref_memory(input->ref);
    const asc_pipe pipe = memory == ASC_UB   ? ASC_PIPE_MTE3
                          : job->is_client   ? ASC_PIPE_FIX
                          : memory == ASC_L1 ? ASC_PIPE_MTE1
                                             : ASC_PIPE_MTE2;
    if (memory == ASC_L1)
        asc_observe_order(block, ASC_PIPE_MTE2, pipe);
    asc_view shadow;
    if (!asc_matrix_read(block, pipe, input, &shadow))
        return false;
    asc_spoiled_add(spoiled, marks, &shadow, by_column);
    if (pipe != ASC_PIPE_FIX)
        asc_observe_order(block, pipe, ASC_PIPE_FIX);
    return true;
}

/* The kernel's own function brings a tile to the far end of L1, away from the kernel's buffers. */
static asc_matrix call_load(const asc_matmul_job *job, const asc_matmul_input *input,
                            const asc_matrix *window, int64_t first, int64_t first_k)
{
    asc_block *block = job->block;
    const asc_matmul *mm = job->mm;
    const bool is_a = input == &mm->a, k_is_rows = asc_matmul_k_is_rows(mm, input);
    const asc_view *shape = &window->view;
    const int32_t side = (int32_t)(k_is_rows ? shape->columns : shape->rows),
                  depth = (int32_t)(k_is_rows ? shape->rows : shape->columns);
    const int32_t tile = (int32_t)(first / (is_a ? mm->tiling.base_m : mm->tiling.base_n)),
                  k_tile = (int32_t)(first_k / mm->tiling.base_k);
    const uint32_t end =
        block->launch->chip->memory_bytes[ASC_L1] / ASC_FRACTAL_BYTES * ASC_FRACTAL_BYTES;
    const asc_local l1 =
        asc_local_make_in(ASC_L1, end - (is_a ? 2 : 1) * ASC_L0_BYTES, ASC_L0_BYTES, ASC_INT8);

    const asc_site site = block->site;
    const char *call = block->call;
    asc_matrix_order(block, ASC_PIPE_FIX, ASC_PIPE_MTE2);
    asc_matrix_order(block, ASC_PIPE_MTE1, ASC_PIPE_MTE2);
    input->load(mm->context, l1, is_a ? tile : k_tile, is_a ? k_tile : tile, is_a ? side : depth,
                is_a ? depth : side);
    asc_block_enter(site, call);
    const asc_view view =
        asc_view_nz(shape->element, shape->rows, shape->columns, asc_c0(shape->element),
                    l1_height(shape->element, shape->rows, k_is_rows));
    return asc_matrix_at(block, block, window->name, asc_ref_of(l1), view, 1);
}

/* [side, K / 32], where two neighbours along K are always adjacent. */
static asc_matrix locate_scales(const asc_matmul_job *job, const asc_matmul_input *input)
{
    const asc_matmul_tiling *t = &job->mm->tiling;
    const bool is_a = input == &job->mm->a;
    const int64_t side = is_a ? t->core_m : t->core_n, whole_side = is_a ? t->m : t->n;
    const int64_t depth = input->scales.is_local ? t->core_k : is_a ? t->ka : t->kb;
    const int64_t pitch = 2 * asc_ceil_div_i64(depth, INT64_C(2) * ASC_SCALED_GROUP);
    const int64_t groups = asc_ceil_div_i64(t->core_k, ASC_SCALED_GROUP);
    const asc_element byte = {ASC_UINT8, ASC_AS_DTYPE, 8};
    const asc_view view =
        input->scale_layout == ASC_LAYOUT_ND ? asc_view_nd(byte, side, groups, pitch)
        : input->scale_layout == ASC_LAYOUT_DN
            ? asc_view_nz(byte, side, groups, 2, whole_side)
            : asc_view_fractals(byte, side, groups, 2, ASC_BAND * pitch, INT64_C(2) * ASC_BAND);
    return asc_matrix_at(job->block, job->block, "the scales", input->scales, view, 1);
}

/* Of `count` rows of A or columns of B from `first`, the part along K. */
static bool take_factor(const asc_matmul_job *job, const asc_tile *tile, bool is_a, int64_t first_k,
                        int64_t depth, asc_factor *factor)
{
    const asc_matmul *mm = job->mm;
    const asc_matmul_input *input = is_a ? &mm->a : &mm->b;
    const int64_t first = is_a ? tile->at.row : tile->at.column,
                  count = is_a ? tile->at.rows : tile->at.columns;
    bool *marks = is_a ? tile->spoiled->rows : tile->spoiled->columns;
    *factor = (asc_factor){.k_is_rows = asc_matmul_k_is_rows(mm, input)};
    if (asc_ref_is_given(input->scales)) {
        const asc_matrix scales =
            asc_matrix_window(locate_scales(job, input), first, first_k / ASC_SCALED_GROUP, count,
                              asc_ceil_div_i64(depth, ASC_SCALED_GROUP));
        if (!observe(job, &scales, tile->spoiled, marks, false))
            return false;
        factor->scales = scales.view;
    }
    if (!is_a && asc_ref_is_given(mm->sparse_index)) {
        if (factor->k_is_rows || job->b.view.element.dtype != ASC_INT8)
            asc_fault(job->block, ASC_ERR_DTYPE, "a sparse B is int8, and transposed");
        first_k /= 2;
        depth = asc_ceil_div_i64(depth, 2);
        const asc_element pair = {ASC_UINT8, ASC_AS_DTYPE, 2};
        const asc_view view =
            asc_view_nz(pair, 0, 0, ASC_DATA_BLOCK_BYTES, asc_round_up_i64(mm->tiling.n, ASC_BAND));
        const asc_matrix indices =
            asc_matrix_at(job->block, job->block, "the sparse index", mm->sparse_index,
                          asc_view_window(view, first, first_k, count, depth), 1);
        if (!observe(job, &indices, tile->spoiled, marks, false))
            return false;
        factor->indices = indices.view;
    }
    const asc_matrix *whole = is_a ? &job->a : &job->b;
    asc_matrix window = factor->k_is_rows ? asc_matrix_window(*whole, first_k, first, depth, count)
                                          : asc_matrix_window(*whole, first, first_k, count, depth);
    if (input->load)
        window = call_load(job, input, &window, first, first_k);
    factor->view = window.view;
    return observe(job, &window, tile->spoiled, marks, factor->k_is_rows);
}

static bool start_from_bias(const asc_matmul_job *job, const asc_tile *tile, const asc_sums *sums)
{
    asc_block *block = job->block;
    const asc_element element = asc_ref_element(block, job->mm->bias, "the bias");
    if (job->sum.dtype == ASC_INT32 ? element.dtype != ASC_INT32
                                    : element.dtype < ASC_FLOAT16 || element.dtype > ASC_FLOAT32)
        asc_fault(block, ASC_ERR_DTYPE, "a bias of %s cannot be added to sums of %s",
                  asc_element_name(element), asc_element_name(job->sum));
    const asc_view view = asc_view_window(asc_view_nd(element, 1, 0, 0), 0,
                                          job->first_bias + tile->at.column, 1, tile->at.columns);
    const asc_matrix bias = asc_matrix_at(block, block, "the bias", job->mm->bias, view, 1);
    if (!observe(job, &bias, tile->spoiled, tile->spoiled->columns, true))
        return false;
    asc_sums_start(block, sums, tile->at.rows, &bias.view);
    return true;
}

bool asc_matmul_compute(const asc_matmul_job *job, const asc_tile *tile, int64_t first_k,
                        int64_t depth, bool accumulate)
{
    const asc_matmul *mm = job->mm;
    ASC_OBSERVE(job->block, ASC_PIPE_M, 0);
    asc_product product = {
        .sums = {tile->sums.data, ASC_BAND, tile->sums.strip_stride}, accumulate, mm->hf32};
    if (!accumulate) {
        asc_spoiled_reset(tile->spoiled, tile->at.rows, tile->at.columns);
        product.accumulate = mm->tiling.has_bias && asc_ref_is_given(mm->bias) && first_k == 0;
        if (product.accumulate && !start_from_bias(job, tile, &product.sums))
            return false;
    }
    const int64_t step = mm->a.load || mm->b.load ? mm->tiling.base_k : ASC_PACKED;
    for (int64_t k = first_k; k < first_k + depth; k += step) {
        const int64_t part = asc_min_i64(step, first_k + depth - k);
        if (!take_factor(job, tile, true, k, part, &product.a) ||
            !take_factor(job, tile, false, k, part, &product.b))
            return false;
        asc_product_run(job->block, &product);
        product.accumulate = true;
    }
    return true;
}

static int64_t c_pitch(const asc_matmul *mm, asc_element element, int64_t pitch)
{
    return mm->c_whole_blocks ? asc_round_up_i64(pitch, asc_c0(element)) : pitch;
}

asc_view asc_matmul_c_view(const asc_matmul *mm, asc_element element, int64_t rows, int64_t columns,
                           int64_t pitch, int64_t height)
{
    if (mm->c_layout == ASC_LAYOUT_NZ)
        return asc_view_nz(element, rows, columns, asc_result_strip(element, mm->split_channels),
                           height);
    return mm->c_layout == ASC_LAYOUT_DN
               ? asc_view_nd(element, columns, rows, height)
               : asc_view_nd(element, rows, columns, c_pitch(mm, element, pitch));
}

int64_t asc_matmul_c_size(const asc_matmul *mm, asc_element element, int64_t rows, int64_t columns)
{
    return rows * (mm->c_layout == ASC_LAYOUT_NZ
                       ? asc_round_up_i64(columns, asc_result_strip(element, mm->split_channels))
                       : c_pitch(mm, element, columns));
}

/* The kernel's own function takes the tile from L0C. */
static void call_store(const asc_matmul_job *job, const asc_result *result, const asc_matrix *dst,
                       asc_matmul_tile at)
{
    asc_block *block = job->block;
    const asc_matmul *mm = job->mm;
    const asc_view *to = &dst->view, *sums = &result->sums;
    const asc_local l0c =
        asc_local_make_in(ASC_L0C, 0, block->launch->chip->memory_bytes[ASC_L0C], job->sum.dtype);
    const asc_matrix held = asc_matrix_at(block, block, "the tile", asc_ref_of(l0c), *sums, 1);
    const asc_line_kernels *lines = asc_lines_of(block);
    lines->copy(&held.view, sums);
    if (block->check) {
        const asc_view shadow = asc_matrix_new_shadow(block, &held);
        asc_view_clear(&shadow);
        if (result->shadow.data)
            lines->copy(&shadow, &result->shadow);
    }
    const asc_fixpipe_params params = {
        sums->rows,
        sums->columns,
        1,
        sums->strip_stride / ASC_BAND,
        .dst_stride = mm->c_layout == ASC_LAYOUT_NZ ? to->strip_stride : to->row_stride,
        .layout = mm->c_layout,
        .finish = result->finish};
    const asc_site site = block->site;
    const char *call = block->call;
    job->mm->private_state.last = at;
    block->matrix->acts_as_cube = true;
    mm->store(mm->context, asc_ref_slice(dst->ref, to->element, asc_view_index(to, 0, 0)), l0c,
              &params);
    block->matrix->acts_as_cube = false;
    asc_block_enter(site, call);
}

static asc_result result_of(const asc_matmul_job *job, const asc_tile *tile)
{
    asc_result result = {tile->sums, .finish = job->mm->finish, ASC_PIPE_FIX,
                         job->mm->c_layout == ASC_LAYOUT_DN};
    if (asc_ref_is_given(result.finish.scales))
        result.finish.scales =
            asc_ref_bytes(result.finish.scales, tile->at.column * (int64_t)sizeof(uint64_t));
    if (job->block->check && tile->spoiled->any) {
        result.shadow = tile->sums;
        result.shadow.data = (unsigned char *)asc_scratch_of(job->block)->sums_shadow;
        asc_view_clear(&result.shadow);
        asc_spoiled_apply(tile->spoiled, &result.shadow);
    }
    return result;
}

/* On its way to UB a result waits in GM, and the vector core's MTE2 fetches it. */
static void order_fetch(const asc_matmul_job *job)
{
    asc_matrix_order(job->block, ASC_PIPE_FIX, ASC_PIPE_MTE2);
    asc_matrix_order(job->block, ASC_PIPE_MTE2, ASC_PIPE_MTE2);
    if (!job->output.async)
        asc_matrix_order(job->block, ASC_PIPE_V, ASC_PIPE_MTE2);
}

void asc_matmul_put(const asc_matmul_job *job, const asc_tile *tile, asc_ref dst, asc_view view,
                    int64_t row, int64_t column)
{
    asc_block *block = job->block;
    asc_result result = result_of(job, tile);
    asc_ref_expect(block, dst, "C",
                   ASC_IN(ASC_GM) | ASC_IN(ASC_L1) | (job->is_client ? ASC_IN(ASC_UB) : 0));
    asc_matrix_range(block, "C's pitch", asc_min_i64(view.row_stride, view.strip_stride), 0,
                     INT64_MAX);
    asc_result_check(block, job->sum, view.element, &result.finish);
    if (dst.is_local && job->output.atomic)
        asc_fault(block, ASC_ERR_UNSUPPORTED, "only a result that goes to GM can be atomic");
    const asc_matmul_tile at = tile->at;
    const asc_matrix to =
        asc_matrix_at(block, block, "C", dst,
                      result.flip ? asc_view_window(view, column, row, at.columns, at.rows)
                                  : asc_view_window(view, row, column, at.rows, at.columns),
                      ASC_DATA_BLOCK_BYTES);
    const bool to_ub = asc_ref_memory(dst) == ASC_UB;
    if (to_ub) {
        result.pipe = ASC_PIPE_MTE2;
        order_fetch(job);
    }

    /* A cube core's own atomic mode holds unless the call sets another. */
    const asc_block_modes modes = block->modes;
    if (job->output.atomic || job->is_client) {
        block->modes.atomic_op = (uint8_t)job->output.atomic;
        block->modes.atomic_dtype = (uint8_t)view.element.dtype;
    }
    if (job->mm->store)
        call_store(job, &result, &to, at);
    else
        asc_result_store(block, &to, &result);
    block->modes.atomic_op = modes.atomic_op;
    block->modes.atomic_dtype = modes.atomic_dtype;
    if (to_ub && !job->output.async)
        asc_matrix_order(block, ASC_PIPE_MTE2, ASC_PIPE_S);
}

asc_global asc_matmul_fetch(const asc_matmul_job *job, int64_t count, const asc_local *ub)
{
    asc_block *block = job->block;
    asc_matmul *mm = job->mm;
    const asc_global first = asc_global_slice(mm->workspace, mm->private_state.fetched);
    mm->private_state.fetched += count;
    asc_matrix_order(block, ASC_PIPE_FIX, ASC_PIPE_S);
    if (!ub || !count)
        return first;
    asc_ref_expect(block, asc_ref_of(*ub), "C", ASC_IN(ASC_UB));
    const asc_view view =
        asc_view_nd(asc_ref_element(block, asc_ref_of(first), "the workspace"), 1, count, count);
    const asc_matrix from =
        asc_matrix_at(block, block, "the workspace", asc_ref_of(first), view, 1);
    const asc_matrix to =
        asc_matrix_at(block, block, "C", asc_ref_of(*ub), view, ASC_DATA_BLOCK_BYTES);
    ASC_OBSERVE(block, ASC_PIPE_MTE2, (uint64_t)asc_element_bytes(view.element, count));
    asc_matrix_move(block, ASC_PIPE_MTE2, &to, &from, false);
    return first;
}
