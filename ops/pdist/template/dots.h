/* Many long rows: |a - b|^2 as |a|^2 + |b|^2 - 2 a.b, which takes half the operations.
 *
 * That cancels when a and b are close for their lengths. So rows are first moved to a common
 * centre, and a pair must pass a guard, |a - b|^2 >= 0.4 (|a|^2 + |b|^2), or is done again by
 * differences. No partial sum of a pair that passes is much above its result, so each rounding
 * costs what it does in a sum of squares. Products are summed in blocks, blocks in strips, and then
 * the strips: at most 153 roundings in a row, or 9.1e-6.
 *
 * As in a BLAS, a strip of the right rows is packed into panels that stay in L2, and a few left
 * rows at a time run against them. Centring is part of the packing, so no input is copied. */
#ifndef ASC_PDIST_DOTS_H
#define ASC_PDIST_DOTS_H

#include "ops/pdist/template/centre.h"
#include "ops/pdist/template/finish.h"
#include "ops/pdist/template/redo.h"
#include "runtime/simd/gemm_tile.h"

enum {
    DOT_STRIP = 384,
    DOT_PITCH = DOT_STRIP + GEMM_PANEL,
    DOT_PANEL_PITCH = (DOT_STRIP + 1) * GEMM_PANEL,
    DOT_STAGED_ROWS = (int)LANES > SAMPLE_ROWS ? (int)LANES : SAMPLE_ROWS
};

typedef struct {
    real panels[DOT_RIGHTS / GEMM_PANEL][DOT_PANEL_PITCH];
    real staged[DOT_STAGED_ROWS][DOT_PITCH];
    real group_sums[GEMM_ROWS][DOT_SUMS_PITCH];
    real blocks[GEMM_ROWS * GEMM_COLUMNS]; /* the sum of a strip's earlier blocks */
    real centre[DOT_STRIP];
    real right_norms[DOT_SUMS_PITCH];
    real largest_norm; /* of those; NaN if one is */
    double left_squares[DOT_LEFTS], right_squares[DOT_RIGHTS];
    row_scale left_scales[DOT_LEFTS], right_scales[DOT_RIGHTS];
    _Alignas(64) redo_buffers redo;
} dot_buffers;

_Static_assert(sizeof(dot_buffers) <= ASC_FUSED_UB_BYTES, "must fit UB");

typedef struct {
    redo_task redo; /* has the job, the tile and its rows */
    dot_buffers *buffers;
    zero_verdict zeros;
    row_scale sample_scales[SAMPLE_ROWS];
    int64_t block;
    int64_t column, count; /* the strip */
} dot_task;

static void find_centre(const dot_task *t)
{
    const asc_pdist_job *job = t->redo.job;
    const bool scaled = job->formula.scaling != ASC_ROWS_AS_GIVEN;
    const real *samples[SAMPLE_ROWS];
    for (int i = 0; i < SAMPLE_ROWS; i++) {
        const row_source source = scaled ? (row_source){job->sampled, &t->sample_scales[i]}
                                         : unmeasured_source(job, job->sampled);
        samples[i] = view_row(&source, sample_row(job->sampled, i), t->column, t->count,
                              t->buffers->staged[i]);
    }
    take_medians(samples, t->count, t->buffers->centre);
}

/* Leaves the rows' strips, centred, in `staged`, and adds to their sums of squares. */
static void stage_rows(const dot_task *t, const row_source *source, asc_row_span rows,
                       double *squares)
{
    dot_buffers *b = t->buffers;
    const real *views[DOT_STAGED_ROWS];
    view_rows(&(row_source){source->x}, rows, t->column, t->count, (real *)b->staged, DOT_PITCH,
              views);
    for (int64_t i = 0; i < asc_row_count(rows); i++) {
        real sum;
        if (source->scales) {
            const row_scale scale = *scale_of(source, rows.first + i);
            sum = centre_strip(views[i], &scale, b->centre, t->count, b->staged[i]);
        } else {
            sum = centre_strip(views[i], NULL, b->centre, t->count, b->staged[i]);
        }
        squares[i] = (t->column ? squares[i] : 0) + sum;
    }
}

static void pack_rights(const dot_task *t)
{
    dot_buffers *b = t->buffers;
    const asc_row_span rights = t->redo.tile.rights;
    const int64_t count = asc_row_count(rights);
    for (int64_t at = 0; at < asc_round_up_i64(count, GEMM_PANEL); at += LANES) {
        const int64_t first = rights.first + asc_min_i64(at, count);
        const asc_row_span rows = {first, asc_min_i64(first + LANES, rights.end)};
        stage_rows(t, &t->redo.rights, rows, b->right_squares + at);
        for (int64_t i = asc_row_count(rows); i < LANES; i++)
            memset(b->staged[i], 0, sizeof b->staged[i]);
        real *to = b->panels[at / GEMM_PANEL] + at % GEMM_PANEL;
        for (int64_t k = 0; k < t->count; k += LANES) {
            for (int64_t i = 0; i < LANES; i++)
                prefetch_row(t->redo.rights.x, rows.end + i, t->column + k, LANES);
            v_transpose(to + k * GEMM_PANEL, GEMM_PANEL * sizeof(real), &b->staged[0][k],
                        sizeof b->staged[0], REAL_BITS / 32);
        }
    }
    for (int64_t at = 0; at < in_whole_vectors(count); at++)
        b->right_norms[at] = at < count ? (real)b->right_squares[at] : 0;
    vreal largest = {0};
    for (int64_t at = 0; at < count; at += LANES)
        largest = vreal_max_magnitude(largest, vreal_abs(vreal_load(b->right_norms + at)));
    b->largest_norm = vreal_largest_magnitude(largest);
}

ALWAYS_INLINE void add_stored(vreal *totals, int vectors, const real *stored, int64_t pitch)
{
    UNROLLED
    for (int i = 0; i < GEMM_ROWS * vectors; i++)
        totals[i] += vreal_load(stored + i / vectors * pitch + i % vectors * LANES);
}

ALWAYS_INLINE void store_totals(const vreal *totals, int vectors, real *to, int64_t pitch)
{
    UNROLLED
    for (int i = 0; i < GEMM_ROWS * vectors; i++)
        vreal_store(to + i / vectors * pitch + i % vectors * LANES, totals[i]);
}

/* Rows whose strips a register tile fetches as it goes, a line of each for a line of columns. */
typedef struct {
    const uintptr_t *starts;
    int64_t count;
    uintptr_t element_bytes;
} upcoming_rows;

/* The staged left rows by `vectors` vectors of right ones, over the strip. */
ALWAYS_INLINE void multiply_strip(const dot_task *t, const real *panel, int vectors, real *sums,
                                  upcoming_rows upcoming)
{
    real *blocks = t->buffers->blocks;
    const real *lefts = (const real *)t->buffers->staged;
    const int64_t count = t->count, block = t->block;
    for (int64_t first = 0;; first += block) {
        const int64_t end = asc_min_i64(first + block, count);
        vreal totals[GEMM_ROWS * GEMM_VECTORS];
        UNROLLED
        for (int i = 0; i < GEMM_ROWS * vectors; i++)
            totals[i] = (vreal){0};
        const int64_t step = upcoming.count ? GEMM_PANEL : block;
        for (int64_t k = first; k < end; k += step) {
            for (int64_t row = 0; row < upcoming.count; row++)
                v_prefetch(upcoming.starts[row] + (uintptr_t)k * upcoming.element_bytes);
            gemm_tile(totals, GEMM_ROWS, vectors, lefts + k, DOT_PITCH, panel + k * GEMM_PANEL,
                      DOT_PANEL_PITCH, asc_min_i64(step, end - k));
        }
        if (first > 0)
            add_stored(totals, vectors, blocks, GEMM_COLUMNS);
        if (end < count) {
            store_totals(totals, vectors, blocks, GEMM_COLUMNS);
            continue;
        }
        if (t->column > 0)
            add_stored(totals, vectors, sums, DOT_SUMS_PITCH);
        store_totals(totals, vectors, sums, DOT_SUMS_PITCH);
        return;
    }
}

enum { WIDEST_PANELS = GEMM_COLUMNS / GEMM_PANEL };

static __attribute__((noinline)) void multiply_panels(const dot_task *t, const real *panel,
                                                      int64_t panels, real *sums,
                                                      const upcoming_rows *upcoming)
{
    if (WIDEST_PANELS == 1 || panels == WIDEST_PANELS)
        multiply_strip(t, panel, GEMM_VECTORS, sums, *upcoming);
    else if (panels == 3)
        multiply_strip(t, panel, GEMM_VECTORS * 3 / 4, sums, *upcoming);
    else if (panels == 2)
        multiply_strip(t, panel, GEMM_VECTORS / 2, sums, *upcoming);
    else
        multiply_strip(t, panel, GEMM_PANEL_VECTORS, sums, *upcoming);
}

/* The next group's left rows and, towards the end of a strip, the next strip of some right rows.
 * Returns how many. */
static int64_t list_upcoming(const dot_task *t, int64_t left, uintptr_t *starts)
{
    const asc_pdist_job *job = t->redo.job;
    const pair_tile tile = t->redo.tile;
    const int64_t next_column = t->column + t->count, after = tile.lefts.end - left - GEMM_ROWS;
    int64_t count = 0;
    for (int64_t i = 0; i < GEMM_ROWS; i++) {
        starts[count++] = after > 0 ? address_of(job->left.x, left + GEMM_ROWS + i, t->column)
                                    : address_of(job->left.x, tile.lefts.first + i, next_column);
        if (next_column < job->columns && after + i < asc_row_count(tile.rights))
            starts[count++] =
                address_of(job->right.x, tile.rights.end - 1 - after - i, next_column);
    }
    return count;
}

/* In the last strip the output's lines arrive meanwhile. */
static void multiply_group(const dot_task *t, int64_t left, real *sums)
{
    const asc_pdist_job *job = t->redo.job;
    const asc_row_span rights = t->redo.tile.rights;
    const bool writes = t->column + t->count == job->columns && job->right_step == 1;
    uintptr_t destinations[GEMM_ROWS] = {0}, starts[2 * GEMM_ROWS];
    for (int row = 0; writes && row < GEMM_ROWS; row++)
        destinations[row] = destination_of(job, left + row, rights);

    const int64_t end = asc_ceil_div_i64(asc_row_count(rights), GEMM_PANEL);
    int64_t panel = rights_before(job, left, rights) / GEMM_PANEL;
    const int64_t rows = list_upcoming(t, left, starts);
    const int64_t share = asc_ceil_div_i64(rows, asc_ceil_div_i64(end - panel, WIDEST_PANELS));
    for (int64_t fetched = 0; panel < end; panel += WIDEST_PANELS) {
        const int64_t at = panel * GEMM_PANEL;
        for (int row = 0; row < GEMM_ROWS; row++) {
            UNROLLED
            for (int i = 0; i < GEMM_COLUMNS; i += GEMM_PANEL) {
                if (job->columns > DOT_STRIP)
                    v_prefetch((uintptr_t)(sums + row * DOT_SUMS_PITCH + at + i));
                if (writes)
                    v_prefetch(destinations[row] +
                               (uintptr_t)(at + i) * element_size(job->out_dtype));
            }
        }
        const upcoming_rows upcoming = {starts + fetched, asc_min_i64(share, rows - fetched),
                                        element_size(job->out_dtype)};
        fetched += upcoming.count;
        multiply_panels(t, t->buffers->panels[panel], asc_min_i64(end - panel, WIDEST_PANELS),
                        sums + at, &upcoming);
    }
}

/* Negative where the guard fails. A scaled metric's error is absolute, so it also limits the dot
 * product, to 0.75. */
ALWAYS_INLINE vreal guard_margin(vreal sum, vreal norms, bool scaled)
{
    const vreal margin = vreal_fma(norms, vreal_splat((real)-0.4), sum);
    return scaled ? vreal_min(margin, (real)1.5 - vreal_abs(norms - sum)) : margin;
}

/* Turns the dot products of the pairs [first, end) into squared distances. Returns whether the
 * guard may have failed, provided that the norms are finite. */
ALWAYS_INLINE bool take_squared_distances(const real *right_norms, real left_norm, real *sums,
                                          int64_t first, int64_t end, bool scaled)
{
    vreal least_margin = {0};
    for (int64_t at = first / LANES * LANES; at < end; at += LANES) {
        const vreal product = vreal_load(sums + at), right_norm = vreal_load(right_norms + at);
        const vreal sum = (left_norm - product) + (right_norm - product);
        least_margin = vreal_min(least_margin, guard_margin(sum, left_norm + right_norm, scaled));
        vreal_store(sums + at, sum);
    }
    return vbits_any(least_margin < 0);
}

/* Makes -1 the sums that failed the guard, and no others, and returns the last of them. Where the
 * norms overflow or are NaN, differences would too, and their sum tells finish_run so. */
static int64_t mark_failures(const dot_task *t, real left_norm, real *sums, int64_t first,
                             int64_t end, bool scaled)
{
    const real most = (real)t->redo.job->formula.most_sum;
    int64_t last = NO_ROW;
    for (int64_t at = 0; at < end; at += LANES) {
        const vreal norms = left_norm + vreal_load(t->buffers->right_norms + at);
        vreal sum = vreal_load(sums + at);
        sum = vreal_select(guard_margin(sum, norms, scaled) < 0, vreal_splat(-1), sum);
        sum = vreal_select(norms < most, sum, norms);
        if (at < first || at + LANES > end)
            sum = vreal_keep(
                vbits_first((real_bits)(end - at)) & ~vbits_first((real_bits)(first - at)), sum);
        vreal_store(sums + at, sum);
        last = vbits_any(sum < 0) ? at + LANES - 1 : last;
    }
    while (last != NO_ROW && !(sums[last] < 0))
        last--;
    return last;
}

static void finish_row(dot_task *t, int64_t row, real *sums)
{
    const pair_tile tile = t->redo.tile;
    const pair_run run = run_of(t->redo.job, tile.lefts.first + row, tile.rights);
    finish_run(t->redo.job, &run, sums + (run.right - tile.rights.first), &t->zeros);
}

/* Finishes a left row of the tile, or keeps it for redo_failures. */
static void guard_row(dot_task *t, int64_t row, real *sums)
{
    redo_buffers *redo = t->redo.buffers;
    const pair_tile tile = t->redo.tile;
    const pair_run run = run_of(t->redo.job, tile.lefts.first + row, tile.rights);
    if (run.count <= 0)
        return;
    const real norm = (real)t->buffers->left_squares[row];
    const int64_t first = run.right - tile.rights.first, end = first + run.count;
    const asc_pdist_formula *formula = &t->redo.job->formula;
    const real *right_norms = t->buffers->right_norms;
    const bool scaled = formula->scaling != ASC_ROWS_AS_GIVEN && REAL_BITS == 32;
    const bool doubtful = scaled
                              ? take_squared_distances(right_norms, norm, sums, first, end, true)
                              : take_squared_distances(right_norms, norm, sums, first, end, false);
    const int64_t last = doubtful || !(norm + t->buffers->largest_norm < (real)formula->most_sum)
                             ? mark_failures(t, norm, sums, first, end, scaled)
                             : NO_ROW;
    if (last == NO_ROW) {
        finish_row(t, row, sums);
        return;
    }
    if (sums != redo->sums[row])
        memcpy(redo->sums[row], sums, (size_t)in_whole_vectors(end) * sizeof(real));
    note_failures(redo, row, last);
}

static void redo_failures(dot_task *t)
{
    int16_t rows[SIDE];
    int count;
    for (int last = 0; last < asc_row_count(t->redo.tile.rights); last++)
        while (t->redo.buffers->first_with_last[last] != NO_ROW &&
               redo_next_group(&t->redo, last, rows, &count))
            for (int i = 0; i < count; i++)
                finish_row(t, rows[i], t->redo.buffers->sums[rows[i]]);
}

static void run_strip(dot_task *t)
{
    const asc_row_span lefts = t->redo.tile.lefts;
    const int64_t columns = t->redo.job->columns;
    for (int64_t first = lefts.first; first < lefts.end; first += GEMM_ROWS) {
        const asc_row_span group = {first, asc_min_i64(first + GEMM_ROWS, lefts.end)};
        const int64_t row = first - lefts.first;
        /* With one strip, every group may use the same sums, which then stay in L1. */
        real *sums = columns <= DOT_STRIP ? t->buffers->group_sums[0] : t->redo.buffers->sums[row];
        stage_rows(t, &t->redo.lefts, group, t->buffers->left_squares + row);
        multiply_group(t, first, sums);
        for (int64_t i = 0; t->column + t->count == columns && i < asc_row_count(group); i++)
            guard_row(t, row + i, sums + i * DOT_SUMS_PITCH);
    }
}

static void run_dot_tile(dot_task *t, pair_tile tile)
{
    const asc_pdist_job *job = t->redo.job;
    dot_buffers *b = t->buffers;
    const bool same_rights = tile.rights.end == t->redo.tile.rights.end;
    t->redo.tile = tile;
    t->zeros = (zero_verdict){tile, .rights = same_rights ? t->zeros.rights : NOT_LOOKED};
    t->redo.lefts = source_of(job, &job->left, tile.lefts, b->left_scales, NULL);
    if (!same_rights)
        t->redo.rights =
            source_of(job, &job->right, tile.rights, b->right_scales, (real *)b->panels);
    for (t->column = 0; t->column < job->columns; t->column += DOT_STRIP) {
        t->count = asc_min_i64(DOT_STRIP, job->columns - t->column);
        if (!same_rights || job->columns > DOT_STRIP) {
            find_centre(t);
            pack_rights(t);
        }
        run_strip(t);
    }
    redo_failures(t);
    mirror_tile(job, tile);
}

static void dots_kernel(void *args)
{
    enum { MOST_COLUMNS_FOR_LONG_BLOCKS = 4096 };
    asc_pdist_job *job = args;
    const bool scaled = job->formula.scaling != ASC_ROWS_AS_GIVEN;
    dot_task t = {.buffers = asc_ub_alloc(sizeof(dot_buffers)),
                  .block = scaled || job->columns > MOST_COLUMNS_FOR_LONG_BLOCKS ? 64 : 128};
    t.redo = (redo_task){job, &t.buffers->redo};
    for (int i = 0; scaled && i < SAMPLE_ROWS; i++) {
        const int64_t row = sample_row(job->sampled, i);
        measure_in_place(job, job->sampled, (asc_row_span){row, row + 1}, &t.sample_scales[i]);
    }
    forget_failures(t.redo.buffers);

    asc_claim claim = {0};
    for (uint64_t task; asc_tasks_next(&job->tasks, &claim, &task);) {
        const pair_tile tile = tile_at(job, (int64_t)task);
        if (tile.lefts.first < tile.lefts.end)
            run_dot_tile(&t, tile);
    }
}

#endif
