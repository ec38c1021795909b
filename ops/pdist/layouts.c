/* The pairs that each shape of output asks for, and where they go. */
#include "ops/pdist/fused.h"
#include "runtime/core/error.h"
#include "runtime/core/tensor.h"

#include <asccpu/plan.h>

#include <string.h>

static asc_status run_triangle(const asc_pdist_call *call, asc_pdist_job *job)
{
    if (job->pairs == 0)
        return ASC_OK;
    const int64_t rows = call->a->shape[0];
    uint64_t first_i, first_j, last_i, last_j;
    asc_pair_rows((uint64_t)rows, (uint64_t)job->first_pair, &first_i, &first_j);
    asc_pair_rows((uint64_t)rows, (uint64_t)(job->first_pair + job->pairs - 1), &last_i, &last_j);
    job->left = (asc_pdist_side){call->a, {(int64_t)first_i, (int64_t)last_i + 1}};
    job->right = (asc_pdist_side){call->a, {(int64_t)first_i + 1, rows}};
    if (first_i == last_i)
        job->right.rows = (asc_row_span){(int64_t)first_j, (int64_t)last_j + 1};
    return asc_pdist_launch(call, job);
}

asc_status asc_pdist_fused_condensed(const asc_pdist_call *call, int64_t first)
{
    asc_pdist_job job = {.layout = ASC_LAYOUT_CONDENSED,
                         .first_pair = first,
                         .pairs = call->out->shape[0],
                         .right_step = call->out->strides[0]};
    return run_triangle(call, &job);
}

/* Even a row of NaN is at distance 0 from itself, as in SciPy's squareform. */
static void zero_diagonal(const asc_tensor *out, int64_t row, int64_t column, int64_t count)
{
    const int64_t size = (int64_t)asc_dtype_size(out->dtype);
    for (int64_t i = 0; i < count; i++) {
        const int64_t place = (row + i) * out->strides[0] + (column + i) * out->strides[1];
        memset((char *)out->data + place * size, 0, (size_t)size);
    }
}

asc_status asc_pdist_fused_mirrored(const asc_pdist_call *call, asc_row_span rows)
{
    const asc_tensor *out = call->out;
    const uint64_t all = (uint64_t)out->shape[0];
    const uint64_t from_first = asc_pair_count(all - (uint64_t)rows.first);
    const int along = asc_magnitude(out->strides[1]) <= asc_magnitude(out->strides[0]);
    asc_pdist_job job = {.layout = ASC_LAYOUT_MIRRORED,
                         .first_pair = (int64_t)(asc_pair_count(all) - from_first),
                         .pairs = (int64_t)(from_first - asc_pair_count(all - (uint64_t)rows.end)),
                         .left_step = out->strides[!along],
                         .right_step = out->strides[along]};
    ASC_TRY(run_triangle(call, &job));
    zero_diagonal(out, rows.first, rows.first, asc_row_count(rows));
    return ASC_OK;
}

/* The kernels write runs of right rows, so those should be neighbours in the output. But they also
 * want many right rows, which counts for more if that axis is short. */
static int axis_of_rights(const asc_tensor *out)
{
    enum { SHORT_AXIS = 64 };
    const int along = asc_magnitude(out->strides[1]) <= asc_magnitude(out->strides[0]);
    const bool is_short = out->shape[along] < SHORT_AXIS && out->shape[along] < out->shape[!along];
    return is_short ? !along : along;
}

asc_status asc_pdist_fused_rectangle(const asc_pdist_call *call, int64_t row, int64_t column)
{
    const asc_tensor *out = call->out;
    const asc_pdist_side sides[] = {{call->a, {row, row + out->shape[0]}},
                                    {call->b, {column, column + out->shape[1]}}};
    const int along = axis_of_rights(out);
    asc_pdist_job job = {.layout = ASC_LAYOUT_RECTANGLE,
                         .left = sides[!along],
                         .right = sides[along],
                         .pairs = out->shape[0] * out->shape[1],
                         .left_step = out->strides[!along],
                         .right_step = out->strides[along]};
    if (job.pairs == 0)
        return ASC_OK;
    ASC_TRY(asc_pdist_launch(call, &job));
    const int64_t first = row > column ? row : column;
    if (call->is_pdist)
        zero_diagonal(out, first - row, first - column,
                      asc_min_i64(sides[0].rows.end, sides[1].rows.end) - first);
    return ASC_OK;
}
