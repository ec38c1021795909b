/* The Matmul class over a batch of matrices, in the layouts that attention uses. */
#include "runtime/matrix/matmul.h"

enum { MOST_MATRICES = 1 << 24 };

/* A matrix is `s` x `d`, and there are b x n x g of them. */
typedef struct {
    int64_t b, s, n, g, d;
} axes;

static bool is_interleaved(asc_batch_layout layout)
{
    return layout == ASC_BATCH_BSNGD || layout == ASC_BATCH_SBNGD;
}

static asc_placement interleaved(asc_block *block, asc_batch_layout layout, axes x, int64_t index)
{
    const int64_t sizes[] = {x.b, x.s, x.n, x.g, x.d};
    for (size_t i = 0; i < ASC_COUNT_OF(sizes); i++)
        asc_matrix_range(block, "an axis of the tiling's layouts", sizes[i], 1, INT32_MAX);
    const int64_t heads = x.n * x.g;
    if (layout == ASC_BATCH_SBNGD)
        return (asc_placement){index * x.d, x.b * heads * x.d};
    return (asc_placement){(index / heads * x.s * heads + index % heads) * x.d, heads * x.d};
}

static asc_placement place_input(const asc_matmul_job *job, const asc_matmul_input *input,
                                 int64_t stride, int64_t index)
{
    const asc_matmul_tiling *t = &job->mm->tiling;
    const bool is_a = input == &job->mm->a, k_is_rows = asc_matmul_k_is_rows(job->mm, input);
    if (is_interleaved(input->batch))
        return interleaved(job->block, input->batch,
                           is_a ? (axes){t->a_b, t->a_s, t->a_n, t->a_g, t->a_d}
                                : (axes){t->b_b, t->b_s, t->b_n, t->b_g, t->b_d},
                           index);
    const int64_t side = is_a ? t->core_m : t->core_n;
    const int64_t rows = k_is_rows ? t->core_k : side, columns = k_is_rows ? side : t->core_k;
    if (input->layout != ASC_LAYOUT_NZ && asc_ref_memory(input->at) != ASC_L1)
        return (asc_placement){index * (stride ? stride : rows * columns), columns};
    const int64_t height = asc_round_up_i64(rows, ASC_BAND);
    const int64_t width =
        asc_round_up_i64(columns, asc_c0(asc_ref_element(job->block, input->at, "an input")));
    return (asc_placement){index * height * width, height};
}

static asc_placement place_c(const asc_matmul_job *job, asc_element element, int64_t index)
{
    const asc_matmul *mm = job->mm;
    const asc_matmul_tiling *t = &mm->tiling;
    if (is_interleaved(mm->c_batch) && !job->output.packed)
        return interleaved(job->block, mm->c_batch,
                           (axes){t->c_b, t->c_s1, t->c_n, t->c_g, t->c_s2}, index);
    return (asc_placement){index * asc_matmul_c_size(mm, element, t->core_m, t->core_n), t->core_n};
}

static int64_t larger_count(const asc_matmul_batch *batch)
{
    return batch->a_count > batch->b_count ? batch->a_count : batch->b_count;
}

/* How many neighbouring products are summed into one C. */
static int64_t terms_of(const asc_matmul *mm, const asc_matmul_batch *batch)
{
    const asc_matmul_tiling *t = &mm->tiling;
    const int64_t g = t->a_g > t->b_g ? t->a_g : t->b_g;
    return mm->c_batch != ASC_BATCH_PLAIN && t->c_g == 1 && g > 1
               ? asc_min_i64(g, larger_count(batch))
               : 1;
}

static void compute_piece(asc_matmul_job *job, const asc_matmul_batch *batch, asc_ref dst,
                          int64_t index, asc_matmul_tile at)
{
    const asc_matmul *mm = job->mm;
    const asc_matmul_tiling *t = &mm->tiling;
    const int64_t count = larger_count(batch), terms = terms_of(mm, batch);
    const asc_tile tile = asc_tile_in(job, &asc_scratch_of(job->block)->whole, at);
    job->first_bias = mm->shared_bias ? 0 : index * t->core_n;
    for (int64_t term = index * terms; term < (index + 1) * terms; term++) {
        const asc_placement a =
            place_input(job, &mm->a, batch->a_stride, term / (count / batch->a_count));
        const asc_placement b =
            place_input(job, &mm->b, batch->b_stride, term / (count / batch->b_count));
        asc_matmul_locate(job, &a, &b);
        if (!asc_matmul_compute(job, &tile, 0, t->core_k, term > index * terms))
            return;
    }
    const asc_element element = asc_ref_element(job->block, dst, "C");
    const asc_placement c = place_c(job, element, index);
    asc_matmul_put(job, &tile, asc_ref_slice(dst, element, c.first),
                   asc_matmul_c_view(mm, element, t->core_m, t->core_n, c.pitch, t->core_m), at.row,
                   at.column);
}

static void compute_batch(asc_matmul_job *job, const asc_matmul_batch *batch, asc_ref dst)
{
    asc_block *block = job->block;
    const asc_matmul_tiling *t = &job->mm->tiling;
    ASC_MATRIX_PARAMS(block, batch);
    asc_matrix_range(block, "A's count", batch->a_count, 1, MOST_MATRICES);
    asc_matrix_range(block, "B's count", batch->b_count, 1, MOST_MATRICES);
    asc_matrix_range(block, "the count of rounds", batch->rounds, 0, MOST_MATRICES);
    asc_matrix_range(block, "A's stride", batch->a_stride, 0, UINT32_MAX);
    asc_matrix_range(block, "B's stride", batch->b_stride, 0, UINT32_MAX);
    if (batch->accumulate)
        asc_fault(block, ASC_ERR_UNSUPPORTED,
                  "asccpu keeps no sums from one batch to the next (enPartialSum)");
    const int64_t count = larger_count(batch);
    if (count % batch->a_count || count % batch->b_count)
        asc_fault(block, ASC_ERR_KERNEL,
                  "neither of the batch counts %" PRId64 " and %" PRId64 " divides the other",
                  batch->a_count, batch->b_count);
    asc_matmul_check_tiling(job, job->sum);
    const int64_t results = count * (batch->rounds ? batch->rounds : 1) / terms_of(job->mm, batch);
    for (int64_t index = 0; index < results; index++)
        for (int64_t j = 0; j < t->core_n; j += ASC_PACKED)
            for (int64_t i = 0; i < t->core_m; i += ASC_PACKED)
                compute_piece(job, batch, dst, index,
                              (asc_matmul_tile){i, j, asc_min_i64(ASC_PACKED, t->core_m - i),
                                                asc_min_i64(ASC_PACKED, t->core_n - j)});
}

void asc_matmul_batch_at(asc_site site, asc_matmul *mm, asc_ref dst, const asc_matmul_batch *batch,
                         const asc_matmul_output *output)
{
    asc_matmul_job job;
    if (!asc_matmul_enter(&job, site, "asc_matmul_batched", mm, output))
        return;
    if (asc_matmul_begin(&job))
        compute_batch(&job, batch, dst);
    asc_matmul_end(&job);
    asc_matmul_restart(mm);
}

asc_global asc_matmul_take_batch_at(asc_site site, asc_matmul *mm, int64_t count,
                                    const asc_local *ub)
{
    asc_matmul_job job;
    if (!asc_matmul_enter(&job, site, "asc_matmul_take_batch", mm, NULL) || mm->idle)
        return (asc_global){NULL};
    asc_matrix_range(job.block, "the count", count, 1, MOST_MATRICES);
    const asc_element element =
        asc_ref_element(job.block, asc_ref_of(mm->workspace), "the workspace");
    return asc_matmul_fetch(
        &job, count * asc_matmul_c_size(mm, element, mm->tiling.core_m, mm->tiling.core_n), ub);
}
