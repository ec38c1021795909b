/* The fused pdist and cdist. layouts.c makes a job of a call, fused.c plans and launches it, and
 * the kernels are in template/.
 *
 * A job is the pairs of some left rows with some right rows. The order of a pair's additions
 * depends on the whole inputs' shapes, the method and the ISA alone, never on the tile, block or
 * range that the pair falls in, nor on which of its rows is the left one. So its bits do not
 * either. */
#ifndef ASC_OPS_PDIST_FUSED_H
#define ASC_OPS_PDIST_FUSED_H

#include "ops/common/tasks.h"
#include "ops/pdist/formula.h"
#include "runtime/simd/dispatch.h"

/* The rows [first, end). */
typedef struct asc_row_span {
    int64_t first, end;
} asc_row_span;

typedef struct asc_pdist_side {
    const asc_tensor *x;
    asc_row_span rows;
    void *scales; /* of those rows, if the formula scales them and they were measured beforehand */
} asc_pdist_side;

typedef enum {
    ASC_LAYOUT_CONDENSED, /* left < right, in pdist's order */
    ASC_LAYOUT_MIRRORED,  /* left < right, on both sides of a square matrix's diagonal */
    ASC_LAYOUT_RECTANGLE  /* every left with every right */
} asc_pdist_layout;

typedef enum {
    ASC_PATH_PANELS, /* short rows: vectors run across rows */
    ASC_PATH_STRIPS, /* long rows: vectors run along them */
    ASC_PATH_PAIRS,  /* very few rows: as strips, but one pair at a time */
    ASC_PATH_DOTS    /* many long rows, and squares: dot products under a guard */
} asc_pdist_path;

typedef struct asc_pdist_job {
    asc_tasks tasks;
    asc_pdist_formula formula;
    asc_pdist_path path;
    asc_pdist_side left, right;
    const asc_tensor *sampled; /* whose rows choose the unit, and the dot products' centre */
    int64_t columns;
    int64_t measured_rows; /* in the table of scales, which starts with the left rows */

    asc_pdist_layout layout;
    int64_t first_pair, pairs; /* the first is a number in pdist's order; 0 for a rectangle */
    /* Steps count elements. A rectangle starts at `out` with the first left and right rows. */
    void *out;
    asc_dtype out_dtype;
    int64_t left_step, right_step;

    int64_t tile_lefts, tile_rights;
    int64_t left_tiles, right_tiles;
    /* Long rows are summed in pieces. If blocks share those, the sums meet here. */
    int64_t pieces, piece_columns;
    double *piece_sums;        /* [piece][pair] */
    atomic_bool zero_doubtful; /* some piece's sum of zero may hide a difference */
} asc_pdist_job;

enum {
    ASC_PDIST_PANEL_COLUMNS = 384, /* the longest row for the panel kernel */
    ASC_PDIST_FEW_ROWS = 12,       /* would leave most of a register tile empty */
    ASC_PDIST_MERGE_PAIRS = 256    /* in a task of the merge kernel */
};

/* The largest tile of a kernel. A smaller one is whole steps. */
typedef struct asc_pdist_tiling {
    int64_t lefts, rights, left_step, right_step;
} asc_pdist_tiling;

typedef struct asc_pdist_kernels {
    asc_kernel_fn panels, strips, dots;
    asc_kernel_fn merge;   /* adds up the pieces */
    asc_kernel_fn measure; /* fills the sides' scales */
    asc_pdist_tiling (*panel_tiling)(int64_t columns);
    asc_pdist_tiling strip_tiling, dot_tiling;
    double (*choose_unit)(const asc_tensor *sampled);
    int64_t lanes;
    size_t scale_bytes;
} asc_pdist_kernels;

ASC_SIMD_DECLARE(asc_pdist_kernels, asc_pdist_kernels_f32);
ASC_SIMD_DECLARE(asc_pdist_kernels, asc_pdist_kernels_f64);

static inline int64_t asc_row_count(asc_row_span rows)
{
    return rows.end - rows.first;
}

/* The rows in a task of the measuring kernel. */
static inline int64_t asc_measured_in_task(const asc_pdist_job *job)
{
    enum { ELEMENTS = 1 << 15 };
    return ELEMENTS / (job->columns + 1) + 1;
}

/* A validated call. For pdist, `b` is `a`. */
typedef struct asc_pdist_call {
    const asc_tensor *a, *b, *out;
    bool is_pdist;
    asc_distance distance;
    asc_pdist_formula formula;
    asc_launch_options settings;
} asc_pdist_call;

asc_status asc_pdist_fused_condensed(const asc_pdist_call *call, int64_t first);
asc_status asc_pdist_fused_mirrored(const asc_pdist_call *call, asc_row_span rows);
asc_status asc_pdist_fused_rectangle(const asc_pdist_call *call, int64_t row, int64_t column);

/* Chooses the path and the tiles of a job that has its sides and its output, and runs it. */
asc_status asc_pdist_launch(const asc_pdist_call *call, asc_pdist_job *job);

#endif
