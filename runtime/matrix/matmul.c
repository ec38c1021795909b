/* The Matmul class's ways through a core's part: all at once, tile by tile, and in batches. */
#include "runtime/matrix/matmul.h"

static void check_base(const asc_matmul_job *job)
{
    const asc_matmul_tiling *t = &job->mm->tiling;
    asc_matrix_range(job->block, "baseM", t->base_m, 1, ASC_LONGEST_SIDE);
    asc_matrix_range(job->block, "baseN", t->base_n, 1, ASC_LONGEST_SIDE);
    asc_matrix_range(job->block, "baseK", t->base_k, 1, INT32_MAX);
}

static int64_t steps_along_k(const asc_matmul *mm)
{
    return mm->partial_sums ? asc_ceil_div_i64(mm->tiling.core_k, mm->tiling.base_k) : 1;
}

static int64_t tile_count(const asc_matmul *mm)
{
    const asc_matmul_tiling *t = &mm->tiling;
    return asc_ceil_div_i64(t->core_m, t->base_m) * asc_ceil_div_i64(t->core_n, t->base_n) *
           steps_along_k(mm);
}

/* L1 holds a group of step_n columns of tiles while all rows pass by, or with n_first the mirror.
 */
static asc_matmul_tile tile_number(const asc_matmul *mm, int64_t number)
{
    const asc_matmul_tiling *t = &mm->tiling;
    const int64_t down = asc_ceil_div_i64(t->core_m, t->base_m),
                  across = asc_ceil_div_i64(t->core_n, t->base_n);
    const int64_t passing = t->n_first ? across : down, held = t->n_first ? down : across;
    const int64_t step = t->n_first ? t->step_m : t->step_n, group = step > 1 ? step : 1;
    number /= steps_along_k(mm);
    const int64_t first_held = number / (group * passing) * group,
                  within = number % (group * passing);
    const int64_t width = asc_min_i64(group, held - first_held);
    const int64_t passed = within / width, kept = first_held + within % width;
    const int64_t row = (t->n_first ? kept : passed) * t->base_m,
                  column = (t->n_first ? passed : kept) * t->base_n;
    return (asc_matmul_tile){row, column, asc_min_i64(t->base_m, t->core_m - row),
                             asc_min_i64(t->base_n, t->core_n - column)};
}

static bool is_wanted(const asc_matmul *mm, asc_matmul_tile tile)
{
    if (mm->share != ASC_UPPER_TILES && mm->share != ASC_LOWER_TILES)
        return true;
    const int64_t below = tile.row / mm->tiling.base_m - tile.column / mm->tiling.base_n;
    return mm->share == ASC_UPPER_TILES ? below <= 0 : below >= 0;
}

/* The first vector core takes the larger half. */
static asc_matmul_tile own_half(const asc_matmul *mm, asc_matmul_tile tile)
{
    if (mm->share != ASC_HALF_OF_TILE_ROWS && mm->share != ASC_HALF_OF_TILE_COLUMNS)
        return tile;
    int64_t *first = mm->share == ASC_HALF_OF_TILE_ROWS ? &tile.row : &tile.column;
    int64_t *count = mm->share == ASC_HALF_OF_TILE_ROWS ? &tile.rows : &tile.columns;
    const int64_t half = asc_ceil_div_i64(*count, 2), is_second = asc_sub_block_idx();
    *first += is_second * half;
    *count = is_second ? *count - half : half;
    return tile;
}

asc_matmul_tile asc_matmul_last_tile(const asc_matmul *mm)
{
    const bool has_one = mm && mm->tiling.base_m > 0 && mm->tiling.base_n > 0 &&
                         mm->tiling.base_k > 0 && mm->private_state.done > 0 &&
                         mm->private_state.done <= tile_count(mm);
    return has_one ? own_half(mm, tile_number(mm, mm->private_state.done - 1))
                   : (asc_matmul_tile){0};
}

static asc_view whole_c(const asc_matmul_job *job, asc_ref dst)
{
    const asc_matmul *mm = job->mm;
    const asc_matmul_tiling *t = &mm->tiling;
    const bool in_l1 = asc_ref_memory(dst) == ASC_L1;
    return asc_matmul_c_view(mm, asc_ref_element(job->block, dst, "C"), t->core_m, t->core_n,
                             mm->c_pitch ? mm->c_pitch : t->n,
                             in_l1 ? asc_round_up_i64(t->core_m, ASC_BAND) : t->m);
}

static asc_view packed_c(const asc_matmul_job *job, asc_ref dst, asc_matmul_tile at)
{
    return asc_matmul_c_view(job->mm, asc_ref_element(job->block, dst, "C"), at.rows, at.columns,
                             at.columns, at.rows);
}

/* Pieces are as large as suits the CPU, unless the kernel can tell them from the tiling's. */
static asc_matmul_tile piece_size(const asc_matmul_job *job)
{
    const asc_matmul *mm = job->mm;
    if (mm->share != ASC_UPPER_TILES && mm->share != ASC_LOWER_TILES && !mm->a.load &&
        !mm->b.load && !mm->store)
        return (asc_matmul_tile){0, 0, ASC_PACKED, ASC_PACKED};
    check_base(job);
    return (asc_matmul_tile){0, 0, mm->tiling.base_m, mm->tiling.base_n};
}

static asc_matmul_tile piece_of(asc_matmul_tile part, asc_matmul_tile size, int64_t i, int64_t j)
{
    return (asc_matmul_tile){part.row + i, part.column + j, asc_min_i64(size.rows, part.rows - i),
                             asc_min_i64(size.columns, part.columns - j)};
}

static void compute_all(asc_matmul_job *job, asc_ref dst)
{
    const asc_matmul *mm = job->mm;
    const asc_matmul_tile part =
        own_half(mm, (asc_matmul_tile){0, 0, mm->tiling.core_m, mm->tiling.core_n});
    const asc_matmul_tile size = piece_size(job);
    const asc_view c = job->output.packed || mm->share == ASC_HALF_OF_TILE_COLUMNS
                           ? packed_c(job, dst, part)
                           : whole_c(job, dst);
    asc_matmul_check_tiling(job, c.element);
    asc_matmul_locate(job, NULL, NULL);
    for (int64_t j = 0; j < part.columns; j += size.columns)
        for (int64_t i = 0; i < part.rows; i += size.rows) {
            const asc_tile tile =
                asc_tile_in(job, &asc_scratch_of(job->block)->whole, piece_of(part, size, i, j));
            if (is_wanted(mm, tile.at) &&
                asc_matmul_compute(job, &tile, 0, mm->tiling.core_k, false))
                asc_matmul_put(job, &tile, dst, c, i, j);
        }
}

void asc_matmul_all_at(asc_site site, asc_matmul *mm, asc_ref dst, const asc_matmul_output *output)
{
    asc_matmul_job job;
    if (!asc_matmul_enter(&job, site, "asc_matmul_all", mm, output))
        return;
    if (asc_matmul_begin(&job))
        compute_all(&job, dst);
    asc_matmul_end(&job);
    asc_matmul_restart(mm);
}

/* An object's L0C. The one that was given longest ago makes way for a new object. */
static asc_tile_sums *sums_of(const asc_matmul_job *job, bool must_exist)
{
    asc_matrix_state *state = asc_matrix_state_of(job->block);
    for (int i = 0; i < ASC_KEPT_TILES; i++)
        if (state->tile_owners[i] == job->mm)
            return &state->scratch->tiles[i];
    if (must_exist)
        asc_fault(job->block, ASC_ERR_KERNEL, "there is no tile from an earlier Iterate");
    const uint32_t slot = state->tiles_given++ % ASC_KEPT_TILES;
    state->tile_owners[slot] = job->mm;
    return &state->scratch->tiles[slot];
}

static bool advance(asc_matmul *mm)
{
    while (mm->private_state.done < tile_count(mm))
        if (is_wanted(mm, tile_number(mm, mm->private_state.done++)))
            return true;
    return false;
}

static bool compute_tile(const asc_matmul_job *job, const asc_tile *tile, int64_t number,
                         bool accumulate)
{
    const asc_matmul *mm = job->mm;
    const int64_t depth = mm->partial_sums ? mm->tiling.base_k : mm->tiling.core_k;
    const int64_t first_k = number % steps_along_k(mm) * depth;
    return tile->at.rows && tile->at.columns &&
           asc_matmul_compute(job, tile, first_k, asc_min_i64(depth, mm->tiling.core_k - first_k),
                              accumulate);
}

static void compute_into(const asc_matmul_job *job, asc_tile tile, asc_local l0c, bool accumulate)
{
    asc_block *block = job->block;
    asc_ref_expect(block, asc_ref_of(l0c), "C", ASC_IN(ASC_L0C));
    const asc_matrix sums =
        asc_matrix_at(block, block, "C", asc_ref_of(l0c), tile.sums, ASC_DATA_BLOCK_BYTES);
    tile.sums = sums.view;
    asc_spoiled_reset(tile.spoiled, tile.at.rows, tile.at.columns);
    if (!compute_tile(job, &tile, job->mm->private_state.done - 1, accumulate) || !block->check)
        return;
    const asc_view shadow = asc_matrix_new_shadow(block, &sums);
    if (!accumulate)
        asc_view_clear(&shadow);
    asc_spoiled_apply(tile.spoiled, &shadow);
    asc_observe_order(block, ASC_PIPE_MTE2, ASC_PIPE_M);
    asc_matrix_write(block, ASC_PIPE_M, ASC_WRITE, &sums, &shadow);
}

bool asc_matmul_next_at(asc_site site, asc_matmul *mm, bool accumulate, const asc_local *l0c)
{
    asc_matmul_job job;
    if (!asc_matmul_enter(&job, site, "asc_matmul_next", mm, NULL) ||
        (mm->idle && mm->tiling.base_m <= 0))
        return false;
    check_base(&job);
    if (!advance(mm))
        return false;
    if (asc_matmul_begin(&job)) {
        asc_matmul_check_tiling(&job, job.sum);
        asc_matmul_locate(&job, NULL, NULL);
        const asc_tile tile =
            asc_tile_in(&job, sums_of(&job, accumulate && !l0c), asc_matmul_last_tile(mm));
        mm->private_state.last = tile.at;
        if (l0c)
            compute_into(&job, tile, *l0c, accumulate);
        else
            compute_tile(&job, &tile, mm->private_state.done - 1, accumulate);
    }
    asc_matmul_end(&job);
    return true;
}

void asc_matmul_store_at(asc_site site, asc_matmul *mm, asc_ref dst,
                         const asc_matmul_output *output)
{
    asc_matmul_job job;
    if (!asc_matmul_enter(&job, site, "asc_matmul_store", mm, output))
        return;
    if (asc_matmul_begin(&job)) {
        const asc_tile tile = asc_tile_in(&job, sums_of(&job, true), mm->private_state.last);
        const bool packed = job.output.packed;
        if (tile.at.rows && tile.at.columns)
            asc_matmul_put(&job, &tile, dst,
                           packed ? packed_c(&job, dst, tile.at) : whole_c(&job, dst),
                           packed ? 0 : tile.at.row, packed ? 0 : tile.at.column);
    }
    asc_matmul_end(&job);
}

static int64_t packed_size(const asc_matmul_job *job, asc_matmul_tile at)
{
    const asc_ref workspace = asc_ref_of(job->mm->workspace);
    if (!asc_ref_is_given(workspace))
        asc_fault_as(job->block, ASC_ERR_KERNEL, ASC_FINDING_SCRATCH,
                     "an asynchronous Iterate needs SetWorkspace first");
    return asc_matmul_c_size(job->mm, asc_ref_element(job->block, workspace, "the workspace"),
                             at.rows, at.columns);
}

bool asc_matmul_all_tiles_at(asc_site site, asc_matmul *mm)
{
    asc_matmul_job job;
    const asc_matmul_output later = {.async = true, .unawaited = true};
    if (!asc_matmul_enter(&job, site, "asc_matmul_all_tiles", mm, &later) || mm->idle)
        return false;
    check_base(&job);
    if (mm->private_state.done == 0 && asc_matmul_begin(&job)) {
        asc_matmul_check_tiling(&job, job.sum);
        asc_matmul_locate(&job, NULL, NULL);
        asc_global rest = mm->workspace;
        for (int64_t number = 0; number < tile_count(mm); number++) {
            const asc_tile tile = asc_tile_in(&job, &asc_scratch_of(job.block)->whole,
                                              own_half(mm, tile_number(mm, number)));
            const int64_t size = packed_size(&job, tile.at);
            if (compute_tile(&job, &tile, number, false))
                asc_matmul_put(&job, &tile, asc_ref_of(rest),
                               packed_c(&job, asc_ref_of(rest), tile.at), 0, 0);
            rest = asc_global_slice(rest, size);
        }
        asc_matmul_end(&job);
    }
    return advance(mm);
}

asc_global asc_matmul_take_at(asc_site site, asc_matmul *mm, const asc_local *ub)
{
    asc_matmul_job job;
    if (!asc_matmul_enter(&job, site, "asc_matmul_take", mm, NULL) || mm->idle)
        return (asc_global){NULL};
    check_base(&job);
    if (!mm->private_state.done || mm->private_state.taken >= tile_count(mm))
        asc_fault_as(job.block, ASC_ERR_KERNEL, ASC_FINDING_FLAG_MISMATCH,
                     "no tile is on its way, so the device would wait forever");
    return asc_matmul_fetch(
        &job, packed_size(&job, own_half(mm, tile_number(mm, mm->private_state.taken++))), ub);
}
