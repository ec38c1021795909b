/* One call of the Matmul class, as its files share it. */
#ifndef ASC_MATRIX_MATMUL_H
#define ASC_MATRIX_MATMUL_H

#include "runtime/matrix/product.h"

typedef struct asc_matmul_job {
    asc_block *block;
    asc_matmul *mm;
    asc_matmul_output output;
    bool is_client; /* a vector core's request */
    asc_element sum;
    asc_matrix a, b; /* the core's part, as stored */
    int64_t first_bias;
} asc_matmul_job;

/* Where an input's matrix starts, and its pitch: elements for ND, and rows for NZ. */
typedef struct asc_placement {
    int64_t first, pitch;
} asc_placement;

/* A tile's sums, and what the checker knows of them. */
typedef struct asc_tile {
    asc_matmul_tile at;
    asc_view sums;
    asc_spoiled *spoiled;
} asc_tile;

/* matmul_job.c: starting and ending a call, and its order among the core's other work. */

/* False outside a kernel. */
bool asc_matmul_enter(asc_matmul_job *job, asc_site site, const char *call, asc_matmul *mm,
                      const asc_matmul_output *output);

/* Starts the work. False if there is none for this core; end it either way. */
bool asc_matmul_begin(asc_matmul_job *job);
void asc_matmul_end(const asc_matmul_job *job);

/* Tells the checker, once for each tiling, if the chip would refuse it. */
void asc_matmul_check_tiling(const asc_matmul_job *job, asc_element c);

/* matmul_tile.c: computing and storing. */

/* Whether K runs down the stored matrix. */
bool asc_matmul_k_is_rows(const asc_matmul *mm, const asc_matmul_input *input);

/* NULL is the place that the tiling implies. */
void asc_matmul_locate(asc_matmul_job *job, const asc_placement *a, const asc_placement *b);

asc_tile asc_tile_in(const asc_matmul_job *job, asc_tile_sums *room, asc_matmul_tile at);

/* False if the checker has refused an input. */
bool asc_matmul_compute(const asc_matmul_job *job, const asc_tile *tile, int64_t first_k,
                        int64_t depth, bool accumulate);

/* A C of `rows` x `columns` whose ND rows are `pitch` apart, or whose NZ strips have `height`. */
asc_view asc_matmul_c_view(const asc_matmul *mm, asc_element element, int64_t rows, int64_t columns,
                           int64_t pitch, int64_t height);

/* The elements of a packed C. */
int64_t asc_matmul_c_size(const asc_matmul *mm, asc_element element, int64_t rows, int64_t columns);

/* To (row, column) of the C that `view` lays over dst. */
void asc_matmul_put(const asc_matmul_job *job, const asc_tile *tile, asc_ref dst, asc_view view,
                    int64_t row, int64_t column);

/* The next `count` elements of the workspace. See asc_matmul_take. */
asc_global asc_matmul_fetch(const asc_matmul_job *job, int64_t count, const asc_local *ub);

#endif
