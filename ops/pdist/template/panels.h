/* Short rows. A batch of right rows is packed into UB as column-major panels, as in a BLAS. A few
 * left rows at a time then run against each panel, with every total in a register: a vector holds
 * one column of several right rows, and a left value is broadcast against it. */
#ifndef ASC_PDIST_PANELS_H
#define ASC_PDIST_PANELS_H

#include "ops/pdist/template/finish.h"
#include "ops/pdist/template/scales.h"

enum {
    GROUP = VECTOR_REGISTERS >= 32 ? 6 : 5,       /* left rows in a register tile */
    MOST_PANELS = VECTOR_REGISTERS >= 32 ? 2 : 1, /* side by side in one */
    PANEL_VECTORS = 2,
    PANEL = PANEL_VECTORS * LANES, /* right rows in a panel */
    PANEL_TILE_LEFTS = 8 * GROUP,
    STAGED_ROWS = (int)LANES > GROUP ? LANES : GROUP,
    BATCH_BYTES = 192 << 10, /* of the panels and the sums */
    MOST_SUMS_BYTES = 4096   /* of one left row's sums, which should stay in L1 */
};

typedef struct {
    int64_t columns, block, row_pitch, sums_pitch;
    real *panels;      /* [panel][column][right row] */
    real *lefts;       /* [STAGED_ROWS][row_pitch] */
    real *sums;        /* [GROUP][sums_pitch] */
    row_scale *scales; /* of the packed rows */
    asc_row_span packed;
    bool packed_is_finite;
    /* Where each left row's distance to the first packed row goes, if that pair is wanted. */
    uintptr_t destinations[GROUP], destination_step;
} panel_buffers;

static asc_pdist_tiling panel_tiling(int64_t columns)
{
    const int64_t spare =
        BATCH_BYTES / (int64_t)sizeof(real) - GROUP * (in_whole_vectors(columns) + LANES);
    const int64_t rights = asc_min_i64(spare / (columns + GROUP), MOST_SUMS_BYTES / sizeof(real));
    const int64_t step = rights >= MOST_PANELS * PANEL ? MOST_PANELS * PANEL : PANEL;
    return (asc_pdist_tiling){PANEL_TILE_LEFTS, rights - rights % step, GROUP, step};
}

/* Where a packed row's first column goes. */
static inline real *lane_of(const panel_buffers *b, int64_t row)
{
    return b->panels + row / PANEL * PANEL * b->columns + row % PANEL;
}

/* Up to LANES rows, which become one vector for each column. */
static void pack_vectors(const row_source *source, asc_row_span rows, real *to, panel_buffers *b)
{
    const asc_tensor *x = source->x;
    const int64_t count = asc_row_count(rows), columns = b->columns;
    enum { AHEAD_ROWS = 32 };
    if (is_column_major(x) && !source->scales) {
        for (int64_t column = 0; column < columns; column++)
            load_reals(to + column * PANEL, x->data, x->dtype, rows.first + column * x->strides[1],
                       1, count);
        return;
    }
    const real *from = b->lefts;
    int64_t pitch = b->row_pitch;
    if (has_packed_reals(x) && !source->scales) {
        from = (const real *)x->data + rows.first * x->strides[0];
        pitch = x->strides[0];
    } else {
        const real *views[LANES];
        view_rows(source, rows, 0, columns, b->lefts, pitch, views);
    }
    int64_t column = 0;
    for (; count == LANES && column + LANES <= columns; column += LANES) {
        UNROLLED
        for (int row = 0; row < LANES; row++)
            v_prefetch((uintptr_t)(from + column) +
                       (uintptr_t)((row + AHEAD_ROWS) * pitch) * sizeof(real));
        v_transpose(to + column * PANEL, PANEL * sizeof(real), from + column,
                    pitch * (int64_t)sizeof(real), REAL_BITS / 32);
    }
    for (; column < columns; column++)
        for (int64_t row = 0; row < count; row++)
            to[column * PANEL + row] = from[row * pitch + column];
}

static void pack_panels(const asc_pdist_job *job, asc_row_span rights, panel_buffers *b)
{
    const int64_t columns = b->columns, count = asc_row_count(rights);
    const int64_t padded = asc_round_up_i64(count, PANEL);
    const row_source source = source_of(job, &job->right, rights, b->scales, b->panels);
    if (padded > count)
        memset(b->panels + (padded - PANEL) * columns, 0, (size_t)columns * PANEL * sizeof(real));
    for (int64_t row = rights.first; row < rights.end && columns > 0; row += LANES)
        pack_vectors(&source, (asc_row_span){row, asc_min_i64(row + LANES, rights.end)},
                     lane_of(b, row - rights.first), b);
    b->packed = rights;
    b->packed_is_finite =
        job->formula.term == ASC_TERM_UNEQUAL && are_finite(b->panels, padded * columns);
}

/* The register tile: a group of left rows by `width` vectors of right ones, over the columns
 * [first, end). */
ALWAYS_INLINE void sum_block(asc_pdist_term term, const panel_buffers *b, const real *const *lefts,
                             int64_t right, int width, int64_t first, int64_t end, real p)
{
    const real *panel = b->panels + right * b->columns;
    const int64_t panel_pitch = PANEL * b->columns;
    vreal totals[MOST_PANELS * PANEL_VECTORS * GROUP];
    UNROLLED
    for (int i = 0; i < width * GROUP; i++)
        totals[i] = total_start(term);

    for (int64_t column = first; column < end; column++) {
        vreal rights[MOST_PANELS * PANEL_VECTORS];
        UNROLLED
        for (int i = 0; i < width; i++)
            rights[i] = vreal_load(panel + i / PANEL_VECTORS * panel_pitch + column * PANEL +
                                   i % PANEL_VECTORS * LANES);
        add_terms(term, totals, lefts, column, true, GROUP, rights, width, p);
    }

    real *const sums = b->sums + right;
    const int64_t sums_pitch = b->sums_pitch;
    UNROLLED
    for (int i = 0; i < width * GROUP; i++)
        totals[i] = total_end(term, totals[i]);
    if (first > 0) {
        UNROLLED
        for (int i = 0; i < width * GROUP; i++)
            totals[i] = join_totals(term, totals[i],
                                    vreal_load(sums + i % GROUP * sums_pitch + i / GROUP * LANES));
    }
    UNROLLED
    for (int i = 0; i < width * GROUP; i++)
        vreal_store(sums + i % GROUP * sums_pitch + i / GROUP * LANES, totals[i]);
}

/* The output's lines arrive while the sums are taken, which hides most of the cost of writing. */
ALWAYS_INLINE void prefetch_destinations(const panel_buffers *b, int64_t right)
{
    const uintptr_t offset = (uintptr_t)right * b->destination_step;
    UNROLLED
    for (int row = 0; row < GROUP; row++) {
        UNROLLED
        for (size_t line = 0; line < PANEL * sizeof(real); line += 64)
            v_prefetch(b->destinations[row] + offset + line);
    }
}

ALWAYS_INLINE void sum_tile(asc_pdist_term term, const panel_buffers *b, const real *const *lefts,
                            int64_t right, int panels, real p)
{
    const int64_t block = b->block;
    UNROLLED
    for (int i = 0; i < panels; i++)
        prefetch_destinations(b, right + i * PANEL);
    int64_t first = 0;
    do
        sum_block(term, b, lefts, right, panels * PANEL_VECTORS, first,
                  asc_min_i64(first + block, b->columns), p);
    while ((first += block) < b->columns);
}

/* A broadcast takes a turn in the vector units, so the simplest terms gain from a wider tile. The
 * others need its registers. */
ALWAYS_INLINE void sum_panels(asc_pdist_term term, const panel_buffers *b, const real *const *lefts,
                              int64_t first_right, real p)
{
    const bool wide = MOST_PANELS > 1 && term != ASC_TERM_UNEQUAL_OR_NAN && term <= ASC_TERM_CUBE;
    const int64_t end_right = b->packed.end - b->packed.first;
    const real *rows[GROUP];
    UNROLLED
    for (int row = 0; row < GROUP; row++)
        rows[row] = lefts[row];

    int64_t right = first_right / PANEL * PANEL;
    for (; wide && right + (MOST_PANELS - 1) * PANEL < end_right; right += MOST_PANELS * PANEL)
        sum_tile(term, b, rows, right, MOST_PANELS, p);
    for (; right < end_right; right += PANEL)
        sum_tile(term, b, rows, right, 1, p);
}

#define DEFINE_SUM_PANELS(term)                                                                    \
    static void sum_panels_##term(const panel_buffers *b, const real *const *lefts,                \
                                  int64_t first_right, real p)                                     \
    {                                                                                              \
        sum_panels(ASC_TERM_##term, b, lefts, first_right, p);                                     \
    }
FOR_EACH_TERM(DEFINE_SUM_PANELS)

#define SUM_PANELS(term) [ASC_TERM_##term] = sum_panels_##term,
static __typeof__(sum_panels_ABS) *const sum_panels_of[] = {FOR_EACH_TERM(SUM_PANELS)};

static void sum_group(const asc_pdist_job *job, const panel_buffers *b, asc_row_span group)
{
    asc_pdist_term term = job->formula.term;
    row_scale scales[GROUP];
    const row_source source = source_of(job, &job->left, group, scales, NULL);
    const real *lefts[GROUP] = {0};
    view_rows(&source, group, 0, b->columns, b->lefts, b->row_pitch, lefts);
    for (int row = 0; row < GROUP; row++) {
        if (row >= asc_row_count(group))
            lefts[row] = lefts[0];
        else if (term == ASC_TERM_UNEQUAL &&
                 !(b->packed_is_finite && are_finite(lefts[row], b->row_pitch)))
            term = ASC_TERM_UNEQUAL_OR_NAN;
    }
    sum_panels_of[term](b, lefts, rights_before(job, group.first, b->packed), (real)job->formula.p);
}

static void run_panel_tile(const asc_pdist_job *job, panel_buffers *b, zero_verdict *zeros)
{
    const pair_tile tile = zeros->tile;
    for (int64_t first = tile.lefts.first; first < tile.lefts.end; first += GROUP) {
        const asc_row_span group = {first, asc_min_i64(first + GROUP, tile.lefts.end)};
        for (int row = 0; row < GROUP; row++)
            b->destinations[row] = destination_of(job, first + row, tile.rights);
        sum_group(job, b, group);
        for (int64_t left = group.first; left < group.end; left++) {
            const pair_run run = run_of(job, left, tile.rights);
            real *sums = b->sums + (left - group.first) * b->sums_pitch;
            if (run.count > 0)
                finish_run(job, &run, sums + (run.right - tile.rights.first), zeros);
        }
    }
    mirror_tile(job, tile);
}

/* Summing n terms in float can lose n * 2^-24 of the sum, so columns go in blocks. The general
 * power has an error of its own to allow for, and a scaled metric's is absolute. */
static int64_t panel_block(const asc_pdist_formula *formula)
{
    if (formula->scaling != ASC_ROWS_AS_GIVEN && REAL_BITS == 32)
        return 16;
    return formula->term == ASC_TERM_POWER ? 64 : 128;
}

static void panels_kernel(void *args)
{
    asc_pdist_job *job = args;
    panel_buffers b = {.columns = job->columns,
                       .block = panel_block(&job->formula),
                       .row_pitch = in_whole_vectors(job->columns),
                       .sums_pitch = job->tile_rights + LANES,
                       .destination_step =
                           (uintptr_t)job->right_step * element_size(job->out_dtype)};
    b.sums = asc_ub_alloc((size_t)(GROUP * b.sums_pitch) * sizeof(real));
    b.lefts = asc_ub_alloc((size_t)(STAGED_ROWS * b.row_pitch) * sizeof(real));
    b.panels = asc_ub_alloc(BATCH_BYTES);
    b.scales = asc_ub_alloc((size_t)job->tile_rights * sizeof(row_scale));

    zero_verdict zeros = {0};
    asc_claim claim = {0};
    for (uint64_t task; asc_tasks_next(&job->tasks, &claim, &task);) {
        const pair_tile tile = tile_at(job, (int64_t)task);
        if (tile.lefts.first >= tile.lefts.end)
            continue;
        if (tile.rights.end != b.packed.end) {
            pack_panels(job, tile.rights, &b);
            zeros.rights = NOT_LOOKED;
        }
        zeros.tile = tile;
        zeros.lefts = NOT_LOOKED;
        run_panel_tile(job, &b, &zeros);
    }
}

#endif
