/* The pairs of a tile that failed the guard, done again by differences.
 *
 * Such pairs come in clusters. The left rows of one cluster fail with the same right rows, and so
 * with the same last one. Grouped by that, they fill square register tiles. */
#ifndef ASC_PDIST_REDO_H
#define ASC_PDIST_REDO_H

#include "ops/pdist/template/squares.h"

enum {
    DOT_LEFTS = 384,
    DOT_RIGHTS = 1024 / sizeof(real),
    DOT_SUMS_PITCH = DOT_RIGHTS + 64 / sizeof(real),
    NO_ROW = -1
};

/* Rows are numbered within the tile. In `sums`, a pair that is to be done again is negative. */
typedef struct {
    real sums[DOT_LEFTS][DOT_SUMS_PITCH];
    real lefts[SIDE][STRIP_PITCH], rights[SIDE][STRIP_PITCH];
    double totals[SIDE][DOT_RIGHTS + SIDE];
    /* A list of left rows for each last right row. */
    int16_t first_with_last[DOT_RIGHTS], next[DOT_LEFTS];
} redo_buffers;

typedef struct {
    const asc_pdist_job *job;
    redo_buffers *buffers;
    pair_tile tile;
    row_source lefts, rights;
} redo_task;

typedef struct {
    int height, width;
    int16_t lefts[SIDE], rights[DOT_RIGHTS + 1];
} redo_group;

static void forget_failures(redo_buffers *b)
{
    for (size_t right = 0; right < DOT_RIGHTS; right++)
        b->first_with_last[right] = NO_ROW;
}

static void note_failures(redo_buffers *b, int64_t left, int64_t last_right)
{
    b->next[left] = b->first_with_last[last_right];
    b->first_with_last[last_right] = (int16_t)left;
}

/* Lists the right rows, up to `last`, that any of the left ones failed with. Returns the number of
 * failures. */
static int list_rights(const redo_buffers *b, redo_group *group, int last)
{
    int failures = 0, width = 0;
    for (int at = 0; at <= last; at += LANES) {
        vbits counts = {0};
        for (int i = 0; i < group->height; i++)
            counts -= vreal_load(b->sums[group->lefts[i]] + at) < 0;
        if (!vbits_any(counts != 0))
            continue;
        real_bits lanes[LANES];
        memcpy(lanes, &counts, sizeof lanes);
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) {
            group->rights[width] = (int16_t)(at + lane);
            width += lanes[lane] != 0;
            failures += (int)lanes[lane];
        }
    }
    group->width = width;
    return failures;
}

static void redo_strip(const redo_task *t, const redo_group *group, int64_t column, int64_t count)
{
    redo_buffers *b = t->buffers;
    const real *lefts[SIDE], *rights[SIDE];
    for (int i = 0; i < SIDE; i++)
        lefts[i] = i > 0 && i >= group->height
                       ? lefts[0]
                       : view_row(&t->lefts, t->tile.lefts.first + group->lefts[i], column, count,
                                  b->lefts[i]);
    for (int first = 0; first < group->width; first += SIDE) {
        for (int j = 0; j < SIDE; j++)
            rights[j] = first + j >= group->width
                            ? rights[0]
                            : view_row(&t->rights, t->tile.rights.first + group->rights[first + j],
                                       column, count, b->rights[j]);
        const strip_sums sums = {lefts, rights, count, 2, &b->totals[0][first], DOT_RIGHTS + SIDE};
        sum_squares_SQUARE(&sums, group->height, (asc_row_span){0, SIDE});
    }
}

static void redo_listed(const redo_task *t, const redo_group *group)
{
    redo_buffers *b = t->buffers;
    const int64_t columns = t->job->columns, strip = strip_columns(t->job);
    for (int i = 0; i < SIDE; i++)
        memset(b->totals[i], 0, (size_t)(group->width + SIDE) * sizeof(double));
    for (int64_t column = 0; column < columns; column += strip)
        redo_strip(t, group, column, asc_min_i64(strip, columns - column));
    for (int i = 0; i < group->height; i++) {
        real *sums = b->sums[group->lefts[i]];
        for (int j = 0; j < group->width; j++)
            if (sums[group->rights[j]] < 0)
                sums[group->rights[j]] = (real)b->totals[i][j];
    }
}

static void redo_rows(const redo_task *t, redo_group *group, int last)
{
    const int failures = list_rights(t->buffers, group, last);
    if (2 * failures > group->height * group->width) {
        redo_listed(t, group);
        return;
    }
    /* They have too little in common. */
    const int height = group->height;
    group->height = 1;
    for (int i = 0; i < height; i++) {
        group->lefts[0] = group->lefts[i];
        list_rights(t->buffers, group, last);
        redo_listed(t, group);
    }
}

/* Takes up to SIDE rows off the list of those whose last failure is with the right row `last`, and
 * mends their sums. Returns false if there are none. */
static bool redo_next_group(const redo_task *t, int last, int16_t *lefts, int *height)
{
    redo_buffers *b = t->buffers;
    redo_group group;
    int16_t *first = &b->first_with_last[last];
    for (*height = 0; *height < SIDE && *first != NO_ROW; *first = b->next[*first], ++*height)
        group.lefts[*height] = lefts[*height] = *first;
    group.height = *height;
    if (group.height > 0)
        redo_rows(t, &group, last);
    return *height > 0;
}

#endif
