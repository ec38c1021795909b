#include "ops/pdist/fused.h"

#include "ops/common/elementwise.h"
#include "runtime/core/error.h"

#include <asccpu/plan.h>

#include <stdlib.h>

/* These decide the order of additions, and so the bits. */
enum {
    LEAST_DOT_ROWS = 48, /* fewer would not repay centring and packing the other side */
    LEAST_DOT_COLUMNS = 96,
    LEAST_SAMPLED_ROWS = 24,    /* fewer would not repay looking for huge values */
    MOST_DOT_COLUMNS = 1 << 15, /* bounds the rounding error of a dot product's running sum */
    FEW_QUERIES = 4,            /* would not repay transposing the other side */
    PIECES_WANTED = 128,
    LEAST_PIECE_COLUMNS = 2048,
    MOST_PIECE_COLUMNS = 1 << 20 /* bounds the rounding error of a piece's running sum */
};

/* These do not. */
enum {
    TILES_PER_THREAD = 4,
    MOST_PIECE_SUMS = 1 << 21,
    NANOSECONDS_WORTH_PLANNING = 20000 /* for several threads */
};

typedef struct {
    asc_pdist_job *job;
    const asc_pdist_kernels *kernels;
    const asc_launch_options *settings;
    double nanoseconds;
} planned_job;

static asc_pdist_path choose_path(const asc_pdist_call *call, int64_t lanes)
{
    const int64_t n = call->a->shape[0], k = call->b->shape[0], columns = call->a->shape[1];
    /* A metric that is held to an absolute error has shorter sums than long panels would take. */
    const int64_t panel_columns =
        call->formula.scaling == ASC_ROWS_AS_GIVEN ? ASC_PDIST_PANEL_COLUMNS : LEAST_DOT_COLUMNS;
    const asc_pdist_path direct = columns <= panel_columns ? ASC_PATH_PANELS : ASC_PATH_STRIPS;
    if (call->distance.method == ASC_METHOD_DIRECT)
        return direct;
    if (n <= ASC_PDIST_FEW_ROWS && k <= ASC_PDIST_FEW_ROWS) {
        const int64_t pairs = call->is_pdist ? n * (n - 1) / 2 : n * k;
        return columns <= asc_min_i64(lanes, pairs) ? ASC_PATH_PANELS : ASC_PATH_PAIRS;
    }
    if (asc_min_i64(n, k) <= FEW_QUERIES && columns >= asc_min_i64(n, k) * lanes)
        return ASC_PATH_STRIPS;
    const bool by_dots = call->formula.term == ASC_TERM_SQUARE &&
                         asc_min_i64(n, k) >= LEAST_DOT_ROWS && columns >= LEAST_DOT_COLUMNS &&
                         columns <= MOST_DOT_COLUMNS;
    return by_dots ? ASC_PATH_DOTS : direct;
}

static void cut_into_pieces(asc_pdist_job *job)
{
    const int64_t share = asc_ceil_div_i64(job->columns, PIECES_WANTED);
    job->piece_columns =
        asc_min_i64(asc_round_up_i64(share, LEAST_PIECE_COLUMNS), MOST_PIECE_COLUMNS);
    job->pieces = asc_ceil_div_i64(job->columns, job->piece_columns);
}

static double guess_nanoseconds(const asc_pdist_job *job, int64_t lanes)
{
    const double per_vector = job->formula.term == ASC_TERM_POWER ? 3 : 0.25;
    const double columns = (double)job->columns;
    const double rows = (double)asc_row_count(job->right.rows);
    return ((double)job->pairs * (columns * per_vector + 2) + rows * columns) / (double)lanes;
}

static int64_t count_threads(const planned_job *plan)
{
    asc_launch_info info;
    const bool worth = plan->nanoseconds > NANOSECONDS_WORTH_PLANNING;
    return worth && asc_launch_describe(0, plan->settings, &info) == ASC_OK ? info.threads : 1;
}

/* The length of the fewest equal tiles. */
static int64_t even_length(asc_row_span rows, int64_t most, int64_t step)
{
    const int64_t tiles = asc_ceil_div_i64(asc_row_count(rows), most);
    return asc_round_up_i64(asc_ceil_div_i64(asc_row_count(rows), tiles), step);
}

/* Returns about how many of the tiles have pairs. */
static int64_t set_tiles(asc_pdist_job *job, asc_pdist_tiling most)
{
    job->tile_lefts = even_length(job->left.rows, most.lefts, most.left_step);
    job->tile_rights = even_length(job->right.rows, most.rights, most.right_step);
    job->left_tiles = asc_ceil_div_i64(asc_row_count(job->left.rows), job->tile_lefts);
    job->right_tiles = asc_ceil_div_i64(asc_row_count(job->right.rows), job->tile_rights);
    return asc_ceil_div_i64(job->pairs, job->tile_lefts * job->tile_rights);
}

/* Large tiles pack least, so they shrink only until every thread has a few. */
static void shrink_tiles(asc_pdist_job *job, asc_pdist_tiling most, int64_t threads)
{
    while (set_tiles(job, most) < TILES_PER_THREAD * threads) {
        const bool lefts_can = job->tile_lefts > 2 * most.left_step;
        const bool rights_can = job->tile_rights > most.right_step;
        if (lefts_can && (!rights_can || job->tile_lefts >= job->tile_rights))
            most.lefts = job->tile_lefts - most.left_step;
        else if (rights_can)
            most.rights = job->tile_rights - most.right_step;
        else
            return;
    }
}

static asc_status launch(const planned_job *plan, asc_kernel_fn kernel, int64_t tasks,
                         double nanoseconds)
{
    return asc_tasks_launch(kernel, plan->job, &plan->job->tasks, (uint64_t)tasks, nanoseconds,
                            plan->settings);
}

/* Rows that one tile alone reads are measured there, while they are in cache. So are all, to the
 * same bits, if the table would be larger than they are or there is no room for it. */
static asc_status measure_rows(const planned_job *plan)
{
    asc_pdist_job *job = plan->job;
    const bool read_once = job->left_tiles == 1 && !job->piece_sums;
    const int64_t lefts = asc_row_count(job->left.rows);
    int64_t rows = lefts + (read_once ? 0 : asc_row_count(job->right.rows));
    /* In a triangle the right rows mostly go on from the left ones. */
    const int64_t shared = job->layout == ASC_LAYOUT_RECTANGLE || read_once || lefts == 1
                               ? 0
                               : job->left.rows.end - job->right.rows.first;
    rows -= shared;
    const size_t scale_bytes = plan->kernels->scale_bytes;
    const bool too_large = (size_t)job->columns * asc_dtype_size(job->out_dtype) < scale_bytes;
    char *scales = too_large ? NULL : malloc((size_t)rows * scale_bytes);
    if (!scales)
        return ASC_OK;
    job->left.scales = scales;
    job->right.scales = read_once ? NULL : scales + (size_t)(lefts - shared) * scale_bytes;
    job->measured_rows = rows;
    return launch(plan, plan->kernels->measure, asc_ceil_div_i64(rows, asc_measured_in_task(job)),
                  (double)rows * ((double)job->columns / (double)plan->kernels->lanes + 20));
}

static asc_status run_tiles(const planned_job *plan, asc_kernel_fn kernel)
{
    asc_pdist_job *job = plan->job;
    if (job->formula.scaling != ASC_ROWS_AS_GIVEN)
        ASC_TRY(measure_rows(plan));
    const int64_t tiles = job->left_tiles * job->right_tiles;
    if (!job->piece_sums)
        return launch(plan, kernel, tiles, plan->nanoseconds);
    job->tasks.alike = tiles == 1;
    ASC_TRY(launch(plan, kernel, tiles * job->pieces, plan->nanoseconds));
    return launch(plan, plan->kernels->merge, asc_ceil_div_i64(job->pairs, ASC_PDIST_MERGE_PAIRS),
                  (double)(job->pairs * job->pieces));
}

static asc_status plan_and_run(const planned_job *plan, asc_kernel_fn kernel, asc_pdist_tiling most)
{
    asc_pdist_job *job = plan->job;
    const int64_t threads = count_threads(plan);
    if (set_tiles(job, most) < TILES_PER_THREAD * threads && threads > 1) {
        if (job->pieces > 1 && job->pairs <= MOST_PIECE_SUMS / job->pieces)
            job->piece_sums = malloc((size_t)(job->pairs * job->pieces) * sizeof(double));
        if (!job->piece_sums || job->pieces < threads)
            shrink_tiles(job, most, threads);
    }
    const asc_status status = run_tiles(plan, kernel);
    free(job->piece_sums);
    free(job->left.scales);
    return status;
}

/* Pairs that fail the guard are read row by row, which is slow if a row has gaps. Without room for
 * a copy, the bits are the same. */
static asc_status close_gaps(const planned_job *plan, asc_pdist_side *side, asc_packed *packed)
{
    if (plan->job->pairs / (LEAST_DOT_ROWS / 2) < side->x->shape[0])
        return ASC_OK; /* a small range would not repay it */
    const asc_status status = asc_close_gaps(side->x, plan->settings, packed);
    side->x = &packed->tensor;
    return status;
}

static asc_status run_dots(const planned_job *plan)
{
    asc_pdist_job *job = plan->job;
    const bool one_input = job->left.x == job->right.x;
    asc_packed left = {0}, right = {0};
    asc_status status = close_gaps(plan, &job->left, &left);
    if (one_input)
        job->right.x = job->left.x;
    else if (status == ASC_OK)
        status = close_gaps(plan, &job->right, &right);
    if (status == ASC_OK)
        status = plan_and_run(plan, plan->kernels->dots, plan->kernels->dot_tiling);
    asc_gm_free(left.memory);
    asc_gm_free(right.memory);
    return status;
}

asc_status asc_pdist_launch(const asc_pdist_call *call, asc_pdist_job *job)
{
    const asc_isa isa = call->settings.isa;
    const asc_pdist_kernels *kernels = call->a->dtype == ASC_FLOAT64
                                           ? ASC_SIMD_SELECT(asc_pdist_kernels_f64, isa)
                                           : ASC_SIMD_SELECT(asc_pdist_kernels_f32, isa);
    job->formula = call->formula;
    job->path = choose_path(call, kernels->lanes);
    job->sampled = call->a->shape[0] > call->b->shape[0] ? call->a : call->b;
    job->columns = call->a->shape[1];
    job->out = call->out->data;
    job->out_dtype = call->out->dtype;
    job->pieces = 1;
    if (job->formula.term == ASC_TERM_SQUARE && job->formula.scaling == ASC_ROWS_AS_GIVEN &&
        call->distance.method == ASC_METHOD_AUTO && job->sampled->shape[0] >= LEAST_SAMPLED_ROWS) {
        job->formula.unit = kernels->choose_unit(job->sampled);
        job->formula.coarse *= job->formula.unit;
    }

    const planned_job plan = {job, kernels, &call->settings,
                              guess_nanoseconds(job, kernels->lanes)};
    if (job->path == ASC_PATH_DOTS)
        return run_dots(&plan);
    if (job->path == ASC_PATH_PANELS)
        return plan_and_run(&plan, kernels->panels, kernels->panel_tiling(job->columns));
    cut_into_pieces(job);
    return plan_and_run(&plan, kernels->strips, kernels->strip_tiling);
}
