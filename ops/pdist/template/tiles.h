/* Which rows a task has, and where their pairs go in the output. */
#ifndef ASC_PDIST_TILES_H
#define ASC_PDIST_TILES_H

#include "ops/pdist/template/rows.h"

typedef struct {
    asc_row_span lefts, rights;
} pair_tile;

static inline bool is_triangle(const asc_pdist_job *job)
{
    return job->layout != ASC_LAYOUT_RECTANGLE;
}

/* Consecutive tiles share their right rows. In a triangle the tallest columns of tiles come first,
 * and a tile below the diagonal comes out with no left rows. */
static inline pair_tile tile_at(const asc_pdist_job *job, int64_t index)
{
    const asc_row_span lefts = job->left.rows, rights = job->right.rows;
    const int64_t left = lefts.first + index % job->left_tiles * job->tile_lefts;
    const int64_t left_end = asc_min_i64(left + job->tile_lefts, lefts.end);
    const int64_t passed = index / job->left_tiles * job->tile_rights;
    if (!is_triangle(job))
        return (pair_tile){{left, left_end},
                           {rights.first + passed,
                            asc_min_i64(rights.first + passed + job->tile_rights, rights.end)}};
    const int64_t right_end = rights.end - passed;
    return (pair_tile){{left, asc_min_i64(left_end, right_end - 1)},
                       {later_of(right_end - job->tile_rights, rights.first), right_end}};
}

/* How many of the right rows, from the first on, make no pair with this left row or a later one. */
static inline int64_t rights_before(const asc_pdist_job *job, int64_t left, asc_row_span rights)
{
    return is_triangle(job) ? later_of(left + 1 - rights.first, 0) : 0;
}

/* The wanted pairs of one left row with consecutive right rows. `count` may be 0 or less. */
typedef struct {
    int64_t left, right, count;
    int64_t number; /* of the first, among the job's pairs */
} pair_run;

static inline pair_run run_of(const asc_pdist_job *job, int64_t left, asc_row_span rights)
{
    const asc_row_span all = job->right.rows;
    if (!is_triangle(job))
        return (pair_run){left, rights.first, asc_row_count(rights),
                          (left - job->left.rows.first) * asc_row_count(all) + rights.first -
                              all.first};
    const int64_t rows = job->left.x->shape[0];
    const int64_t number_less_right = left * (2 * rows - left - 3) / 2 - 1 - job->first_pair;
    const int64_t first = later_of(later_of(rights.first, left + 1), -number_less_right);
    const int64_t end = asc_min_i64(rights.end, job->pairs - number_less_right);
    return (pair_run){left, first, end - first, number_less_right + first};
}

/* Of the run's first pair in the output, in elements. */
static inline int64_t place_of(const asc_pdist_job *job, pair_run run)
{
    if (job->layout == ASC_LAYOUT_CONDENSED)
        return run.number * job->right_step;
    if (job->layout == ASC_LAYOUT_MIRRORED)
        return run.left * job->left_step + run.right * job->right_step;
    return (run.left - job->left.rows.first) * job->left_step +
           (run.right - job->right.rows.first) * job->right_step;
}

/* For prefetching: where the pair of this left row with the first right one would go. */
static inline uintptr_t destination_of(const asc_pdist_job *job, int64_t left, asc_row_span rights)
{
    const pair_run run = run_of(job, asc_min_i64(left, job->left.rows.end - 1), rights);
    const int64_t before = run.right - rights.first;
    const pair_run first = {run.left, rights.first, .number = run.number - before};
    return (uintptr_t)job->out + (uintptr_t)place_of(job, first) * element_size(job->out_dtype);
}

ALWAYS_INLINE void mirror_elements(const asc_pdist_job *job, pair_tile tile, size_t size)
{
    char *out = job->out;
    const int64_t down = job->left_step * (int64_t)size, along = job->right_step * (int64_t)size;
    for (int64_t right = tile.rights.first; right < tile.rights.end; right++) {
        const int64_t end = asc_min_i64(tile.lefts.end, right);
        for (int64_t left = tile.lefts.first; left < end; left++)
            memcpy(out + right * down + left * along, out + left * down + right * along, size);
    }
}

static void mirror_square(const asc_pdist_job *job, pair_tile square)
{
    real *out = job->out;
    const int64_t left = square.lefts.first, right = square.rights.first;
    const int64_t pitch = job->left_step * (int64_t)sizeof(real);
    if (job->out_dtype != REAL_DTYPE)
        mirror_elements(job, square, sizeof(uint16_t));
    else if (job->right_step != 1 || square.lefts.end > right ||
             asc_row_count(square.lefts) < LANES || asc_row_count(square.rights) < LANES)
        mirror_elements(job, square, sizeof(real));
    else
        v_transpose(out + right * job->left_step + left, pitch, out + left * job->left_step + right,
                    pitch, REAL_BITS / 32);
}

/* Copies a finished tile across the diagonal, if the layout wants that, while it is in cache. */
static void mirror_tile(const asc_pdist_job *job, pair_tile tile)
{
    if (job->layout != ASC_LAYOUT_MIRRORED)
        return;
    for (int64_t right = tile.rights.first; right < tile.rights.end; right += LANES) {
        const asc_row_span rights = {right, asc_min_i64(right + LANES, tile.rights.end)};
        const int64_t end = asc_min_i64(tile.lefts.end, rights.end);
        for (int64_t left = tile.lefts.first; left < end; left += LANES)
            mirror_square(job, (pair_tile){{left, asc_min_i64(left + LANES, end)}, rights});
    }
}

#endif
