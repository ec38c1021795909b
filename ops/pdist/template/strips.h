/* Long rows. A tile takes its rows one strip of columns at a time, with the right rows' strips
 * packed in UB. Vectors run along the rows. Strips are added up in double, into pieces, and then
 * the pieces are. With few rows, blocks share the pieces; with very few, pairs go one at a time. */
#ifndef ASC_PDIST_STRIPS_H
#define ASC_PDIST_STRIPS_H

#include "ops/pdist/template/finish.h"
#include "ops/pdist/template/squares.h"

#include <asccpu/plan.h>

enum {
    TILE_LEFTS = 120,
    TILE_RIGHTS = 96,
    LEFT_BATCH = ASC_PDIST_FEW_ROWS, /* read at a time */
    AHEAD_BYTES = 4096
};

typedef double strip_totals[TILE_LEFTS][TILE_RIGHTS];

typedef struct {
    real rights[TILE_RIGHTS * STRIP_PITCH];
    real lefts[LEFT_BATCH * STRIP_PITCH];
    strip_totals totals, piece;
    row_scale left_scales[TILE_LEFTS], right_scales[TILE_RIGHTS];
} strip_buffers;

_Static_assert(TILE_RIGHTS % SIDE == 0 && LEFT_BATCH % SIDE == 0, "must be whole register tiles");

typedef struct {
    const asc_pdist_job *job;
    strip_buffers *buffers;
    pair_tile tile;
    row_source lefts, rights;
} strip_task;

/* Points `strips` at these rows' columns, padded to whole register tiles with the first again.
 * Returns the term to use with them. */
static asc_pdist_term gather_strips(const row_source *source, asc_pdist_term term,
                                    asc_row_span rows, int64_t column, int64_t count, real *buffers,
                                    const real **strips)
{
    view_rows(source, rows, column, count, buffers, STRIP_PITCH, strips);
    for (int64_t at = 0; term == ASC_TERM_UNEQUAL && at < asc_row_count(rows); at++)
        if (!are_finite(strips[at], in_whole_vectors(count)))
            term = ASC_TERM_UNEQUAL_OR_NAN;
    for (int64_t at = asc_row_count(rows); at % SIDE; at++)
        strips[at] = strips[0];
    return term;
}

/* Strips that were left in place may share cache sets, or straddle lines. */
static void pack_strips(const real **strips, int64_t rows, int64_t count, real *buffers)
{
    for (int64_t row = 0; row < rows; row++) {
        real *buffer = buffers + row * STRIP_PITCH;
        for (int64_t at = 0; strips[row] != buffer && at < count; at += LANES)
            vreal_store(buffer + at, vreal_load(strips[row] + at));
        strips[row] = buffer;
    }
}

/* From a right row to one that is a few KiB of strips on. */
static uintptr_t bytes_ahead(const asc_tensor *x, int64_t count)
{
    const int64_t rows = asc_round_up_i64(AHEAD_BYTES / (count * (int64_t)sizeof(real)), SIDE);
    return (uintptr_t)x->strides[0] * (uintptr_t)rows * sizeof(real);
}

static void sum_strip(const strip_task *t, int64_t column, int64_t count, strip_totals totals)
{
    const asc_pdist_job *job = t->job;
    const pair_tile tile = t->tile;
    const real *lefts[LEFT_BATCH] = {0}, *rights[TILE_RIGHTS] = {0};
    const asc_pdist_term right_term = gather_strips(&t->rights, job->formula.term, tile.rights,
                                                    column, count, t->buffers->rights, rights);
    if (asc_row_count(tile.lefts) > 2 * SIDE)
        pack_strips(rights, asc_row_count(tile.rights), count, t->buffers->rights);
    strip_sums sums = {
        .rights = rights, .count = count, (real)job->formula.p, .pitch = TILE_RIGHTS};
    if (rights[0] != t->buffers->rights)
        sums.ahead = bytes_ahead(t->rights.x, count);

    for (int64_t first = tile.lefts.first; first < tile.lefts.end; first += LEFT_BATCH) {
        const asc_row_span batch = {first, asc_min_i64(first + LEFT_BATCH, tile.lefts.end)};
        const asc_pdist_term term =
            gather_strips(&t->lefts, right_term, batch, column, count, t->buffers->lefts, lefts);
        for (int64_t left = first; left < batch.end; left += SIDE) {
            sums.lefts = lefts + (left - first);
            sums.totals = totals[left - tile.lefts.first];
            sum_squares_of[term](
                &sums, asc_min_i64(SIDE, batch.end - left),
                (asc_row_span){rights_before(job, left, tile.rights), asc_row_count(tile.rights)});
        }
    }
}

static void sum_strip_by_pairs(const strip_task *t, int64_t column, int64_t count,
                               strip_totals totals)
{
    const asc_pdist_job *job = t->job;
    const pair_tile tile = t->tile;
    const real *lefts[LEFT_BATCH] = {0}, *rights[LEFT_BATCH] = {0};
    /* In a triangle, the later left rows are right rows too. */
    const int64_t own_end =
        is_triangle(job) ? asc_min_i64(tile.lefts.end, tile.rights.first) : tile.lefts.end;
    asc_pdist_term term = gather_strips(&t->rights, job->formula.term, tile.rights, column, count,
                                        t->buffers->rights, rights);
    term = gather_strips(&t->lefts, term,
                         (asc_row_span){tile.lefts.first, later_of(own_end, tile.lefts.first)},
                         column, count, t->buffers->lefts, lefts);
    for (int64_t left = tile.lefts.first; left < tile.lefts.end; left++) {
        const real *strip =
            left < own_end ? lefts[left - tile.lefts.first] : rights[left - tile.rights.first];
        double *row = totals[left - tile.lefts.first];
        for (int64_t j = rights_before(job, left, tile.rights); j < asc_row_count(tile.rights); j++)
            row[j] = combine(term, row[j],
                             sum_pair_of[term](strip, rights[j], count, (real)job->formula.p));
    }
}

static void sum_piece(const strip_task *t, int64_t piece, strip_totals totals)
{
    const asc_pdist_job *job = t->job;
    const int64_t first = piece * job->piece_columns, strip = strip_columns(job);
    const int64_t end = asc_min_i64(first + job->piece_columns, job->columns);
    memset(totals, 0,
           (size_t)asc_round_up_i64(asc_row_count(t->tile.lefts), SIDE) * sizeof totals[0]);
    __typeof__(sum_strip) *sum = job->path == ASC_PATH_PAIRS ? sum_strip_by_pairs : sum_strip;
    for (int64_t column = first; column < end; column += strip)
        sum(t, column, asc_min_i64(strip, end - column), totals);
}

static void combine_all(asc_pdist_term term, double *totals, const double *parts, int64_t count)
{
#pragma omp simd
    for (int64_t at = 0; at < count; at++)
        totals[at] = combine(term, totals[at], parts[at]);
}

/* `run.count` is at most ASC_PDIST_MERGE_PAIRS. */
static void finish_totals(const asc_pdist_job *job, pair_run run, const double *totals,
                          zero_verdict *zeros)
{
    real sums[ASC_PDIST_MERGE_PAIRS + LANES];
#pragma omp simd
    for (int64_t at = 0; at < run.count; at++)
        sums[at] = (real)totals[at];
    vreal_store(sums + run.count, (vreal){0});
    finish_run(job, &run, sums, zeros);
}

static void run_whole_tile(const strip_task *t)
{
    const asc_pdist_job *job = t->job;
    const pair_tile tile = t->tile;
    strip_buffers *b = t->buffers;
    sum_piece(t, 0, b->totals);
    for (int64_t piece = 1; piece < job->pieces; piece++) {
        sum_piece(t, piece, b->piece);
        for (int64_t row = 0; row < asc_row_count(tile.lefts); row++)
            combine_all(job->formula.term, b->totals[row], b->piece[row],
                        asc_row_count(tile.rights));
    }
    zero_verdict zeros = {.tile = tile};
    for (int64_t row = 0; row < asc_row_count(tile.lefts); row++) {
        const pair_run run = run_of(job, tile.lefts.first + row, tile.rights);
        if (run.count > 0)
            finish_totals(job, run, b->totals[row] + (run.right - tile.rights.first), &zeros);
    }
    mirror_tile(job, tile);
}

/* Returns whether the piece has a sum of zero that may hide a difference. That is looked at here,
 * where the columns are in cache and the blocks share the work. */
static bool run_shared_piece(const strip_task *t, int64_t piece)
{
    const asc_pdist_job *job = t->job;
    const pair_tile tile = t->tile;
    sum_piece(t, piece, t->buffers->piece);
    bool any_zero = false;
    for (int64_t row = 0; row < asc_row_count(tile.lefts); row++) {
        const pair_run run = run_of(job, tile.lefts.first + row, tile.rights);
        for (int64_t at = 0; at < run.count; at++) {
            const double total = t->buffers->piece[row][run.right - tile.rights.first + at];
            job->piece_sums[piece * job->pairs + run.number + at] = total;
            any_zero |= total == 0;
        }
    }
    const int64_t first = piece * job->piece_columns;
    const int64_t end = asc_min_i64(first + job->piece_columns, job->columns);
    return any_zero && job->formula.finish >= ASC_FINISH_SQUARES &&
           !(rows_are_coarse(job, job->left.x, tile.lefts, first, end) &&
             rows_are_coarse(job, job->right.x, tile.rights, first, end));
}

static void strips_kernel(void *args)
{
    asc_pdist_job *job = args;
    strip_task t = {job, asc_ub_alloc(sizeof(strip_buffers))};
    const int64_t tiles = job->left_tiles * job->right_tiles;
    asc_claim claim = {0};
    for (uint64_t task; asc_tasks_next(&job->tasks, &claim, &task);) {
        t.tile = tile_at(job, (int64_t)task % tiles);
        if (t.tile.lefts.first >= t.tile.lefts.end)
            continue;
        t.lefts = source_of(job, &job->left, t.tile.lefts, t.buffers->left_scales, NULL);
        t.rights =
            source_of(job, &job->right, t.tile.rights, t.buffers->right_scales, t.buffers->rights);
        if (!job->piece_sums)
            run_whole_tile(&t);
        else if (run_shared_piece(&t, (int64_t)task / tiles))
            atomic_store(&job->zero_doubtful, true);
    }
}

/* From the job's pair of that number to the end of its left row's. */
static pair_run run_from(const asc_pdist_job *job, int64_t number)
{
    const asc_row_span rights = job->right.rows;
    uint64_t left = (uint64_t)(job->left.rows.first + number / asc_row_count(rights));
    uint64_t right = (uint64_t)(rights.first + number % asc_row_count(rights));
    if (is_triangle(job))
        asc_pair_rows((uint64_t)job->left.x->shape[0], (uint64_t)(job->first_pair + number), &left,
                      &right);
    return (pair_run){(int64_t)left, (int64_t)right, rights.end - (int64_t)right, number};
}

static void merge_pairs(const asc_pdist_job *job, int64_t first, int64_t count, zero_verdict *zeros)
{
    double totals[ASC_PDIST_MERGE_PAIRS] = {0};
    for (int64_t piece = 0; piece < job->pieces; piece++)
        combine_all(job->formula.term, totals, job->piece_sums + piece * job->pairs + first, count);
    for (int64_t done = 0; done < count;) {
        pair_run run = run_from(job, first + done);
        run.count = asc_min_i64(run.count, count - done);
        finish_totals(job, run, totals + done, zeros);
        mirror_tile(job, (pair_tile){{run.left, run.left + 1}, {run.right, run.right + run.count}});
        done += run.count;
    }
}

static void merge_kernel(void *args)
{
    asc_pdist_job *job = args;
    const grain verdict = atomic_load(&job->zero_doubtful) ? FINE : COARSE;
    zero_verdict zeros = {.lefts = verdict, .rights = verdict};
    asc_claim claim = {0};
    for (uint64_t task; asc_tasks_next(&job->tasks, &claim, &task);) {
        const int64_t first = (int64_t)task * ASC_PDIST_MERGE_PAIRS;
        merge_pairs(job, first, asc_min_i64(ASC_PDIST_MERGE_PAIRS, job->pairs - first), &zeros);
    }
}

#endif
