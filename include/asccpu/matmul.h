/* Inside a kernel: the Matmul class. C = A x B + bias for one core's part of a product, on a cube
 * core or at the request of a vector core. It works by its meaning, and uses no L1 or L0.
 *
 *     asc_matmul mm = {.tiling = tiling, .a.at = asc_ref_of(a), .b.at = asc_ref_of(b)};
 *     asc_matmul_all(&mm, c, NULL);
 *
 * On a cube core the inputs are read on MTE2 and the result is written on FIX. On a vector core a
 * call follows the core's earlier copies out, and has ended when it returns unless it is
 * asynchronous. The results have the same bits as those of asc_mmad. */
#ifndef ASCCPU_MATMUL_H
#define ASCCPU_MATMUL_H

#include <asccpu/matmul_tiling.h>
#include <asccpu/matrix.h>
#include <asccpu/vector.h>

/* How the matrices of a batch lie. The letters are the tiling's axes; a matrix is S x D. */
typedef enum asc_batch_layout {
    ASC_BATCH_NONE = 0,
    ASC_BATCH_BSNGD = 1,
    ASC_BATCH_SBNGD = 2,
    ASC_BATCH_BNGSD = 3,
    ASC_BATCH_PLAIN = 4
} asc_batch_layout;

/* A or B. In GM or UB, its pitch comes from the tiling's m, n, ka and kb. In L1 it is NZ, and just
 * as large as the core's part. */
typedef struct asc_matmul_input {
    asc_ref at;
    asc_layout layout;
    asc_batch_layout batch;
    bool transposed;  /* A is stored as [K, M], or B as [N, K] */
    bool is_constant; /* every element has the bits `constant`, and `at` only gives the type */
    uint32_t constant;
    /* 950: an E8M0 scale for each 32 elements along K, as [M or N, K / 32] with an even pitch. */
    asc_ref scales;
    asc_layout scale_layout; /* DN: [K / 64, M or N, 2]. NZ: as asc_load_scales takes them. */
    /* If set, it brings each tile from `at` to L1, as NZ. Rows and columns are those of A or B. */
    void (*load)(void *context, asc_local l1, int32_t tile_row, int32_t tile_column, int32_t rows,
                 int32_t columns);
} asc_matmul_input;

/* Which tiles of a core's part are computed, or which part of each. */
typedef enum asc_matmul_share {
    ASC_ALL_TILES = 0,
    ASC_UPPER_TILES = 1,
    ASC_LOWER_TILES = 2,
    ASC_HALF_OF_TILE_ROWS = 3, /* each of a group's vector cores takes its half */
    ASC_HALF_OF_TILE_COLUMNS = 4,
    ASC_ONCE_A_GROUP = 5 /* both vector cores ask, and the first one's request counts */
} asc_matmul_share;

typedef struct asc_matmul_tile {
    int64_t row, column, rows, columns;
} asc_matmul_tile;

/* Any field but the private ones may change between products. The tiling's core_m, core_n and
 * core_k are the part to compute: lower them for a tail. */
typedef struct asc_matmul {
    asc_matmul_tiling tiling;
    asc_matmul_input a, b;
    asc_ref bias;         /* used if the tiling has_bias */
    asc_ref sparse_index; /* as for asc_load_sparse: B is [N, K / 2], and this is NZ */
    asc_finish finish;
    asc_layout c_layout;
    asc_batch_layout c_batch;
    int32_t c_pitch;     /* 0: the tiling's n */
    bool c_whole_blocks; /* ND rows are rounded up to data blocks */
    bool split_channels;
    bool shared_bias;  /* one bias for all of a batch */
    bool bulk_loads;   /* the MDL config */
    bool partial_sums; /* a tile covers base_k, not all of K */
    bool idle;         /* it belongs to the other kind of core: tiles are only counted */
    asc_matmul_share share;
    asc_hf32 hf32;
    asc_global workspace; /* for asc_matmul_all_tiles */
    /* If set, it takes each tile from L0C, with what Fixpipe would have been given. */
    void (*store)(void *context, asc_ref dst, asc_local l0c, const asc_fixpipe_params *params);
    void *context;
    uint64_t reserved[4];
    struct {
        int64_t done, taken; /* tiles */
        int64_t fetched;     /* elements of the workspace */
        asc_matmul_tile last;
        bool is_checked;
    } private_state;
} asc_matmul;

/* REGIST_MATMUL_OBJ, for objects that cores of kind `user` will call. False on the other kind. From
 * then on, what a vector core copies to L1 goes to a part of its own there, for its requests. */
ASC_API bool asc_matmul_register_at(asc_site site, asc_core user);
#define asc_matmul_register(user) asc_matmul_register_at(ASC_HERE, user)

/* NULL is all zeros. */
typedef struct asc_matmul_output {
    asc_vector_op atomic; /* ASC_ADD, ASC_MAX or ASC_MIN into GM */
    bool packed;          /* a tile goes to the start of dst, not to its place in C */
    bool async;           /* on a vector core: not done until asc_matmul_wait */
    bool unawaited;       /* asynchronous, and no wait will follow */
    bool no_work;         /* only keeps step with the group's other vector core */
    uint64_t reserved[1];
} asc_matmul_output;

/* IterateAll: the whole part, to GM, UB or L1. */
ASC_API void asc_matmul_all_at(asc_site site, asc_matmul *mm, asc_ref dst,
                               const asc_matmul_output *output);
#define asc_matmul_all(mm, dst, ...) asc_matmul_all_at(ASC_HERE, mm, asc_ref_of(dst), __VA_ARGS__)

/* Iterate: computes the next base_m x base_n tile, or adds it onto the last one. False if none is
 * left. The tile goes to `l0c` if that is not NULL. */
ASC_API bool asc_matmul_next_at(asc_site site, asc_matmul *mm, bool accumulate,
                                const asc_local *l0c);
#define asc_matmul_next(...) asc_matmul_next_at(ASC_HERE, __VA_ARGS__)

/* GetTensorC: stores the last tile. */
ASC_API void asc_matmul_store_at(asc_site site, asc_matmul *mm, asc_ref dst,
                                 const asc_matmul_output *output);
#define asc_matmul_store(mm, dst, ...)                                                             \
    asc_matmul_store_at(ASC_HERE, mm, asc_ref_of(dst), __VA_ARGS__)

/* After a change to any of the tiling but the shapes. */
static inline void asc_matmul_retile(asc_matmul *mm)
{
    mm->private_state.is_checked = false;
}

/* Makes the next tile the first again. */
static inline void asc_matmul_restart(asc_matmul *mm)
{
    mm->private_state.done = mm->private_state.taken = mm->private_state.fetched = 0;
}

/* Where the last tile lies in the core's part. */
ASC_API asc_matmul_tile asc_matmul_last_tile(const asc_matmul *mm);

/* Iterate<false>: the first call starts every tile, packed, on its way to the workspace, whose
 * dtype is C's. Each call counts a tile, like asc_matmul_next. */
ASC_API bool asc_matmul_all_tiles_at(asc_site site, asc_matmul *mm);
#define asc_matmul_all_tiles(mm) asc_matmul_all_tiles_at(ASC_HERE, mm)

/* GetTensorC<false>: waits for the next of those tiles and gives its place in the workspace. If
 * `ub` is not NULL, it also starts a copy to there, on MTE2. */
ASC_API asc_global asc_matmul_take_at(asc_site site, asc_matmul *mm, const asc_local *ub);
#define asc_matmul_take(...) asc_matmul_take_at(ASC_HERE, __VA_ARGS__)

/* WaitGetTensorC: later vector calls wait for those copies. */
ASC_API void asc_matmul_wait_taken_at(asc_site site);
#define asc_matmul_wait_taken() asc_matmul_wait_taken_at(ASC_HERE)

/* One count is a multiple of the other, and the fewer matrices each serve a run of the others. */
typedef struct asc_matmul_batch {
    int64_t a_count, b_count;
    int64_t rounds;             /* of those, one after another; 0 is 1 */
    int64_t a_stride, b_stride; /* elements from matrix to matrix; 0: as the layout says */
    bool accumulate;            /* onto the last batch's sums, which is refused */
    uint64_t reserved[2];
} asc_matmul_batch;

/* IterateBatch and IterateNBatch. If C's axis G is 1 and an input's is not, C is the sum over G. */
ASC_API void asc_matmul_batch_at(asc_site site, asc_matmul *mm, asc_ref dst,
                                 const asc_matmul_batch *batch, const asc_matmul_output *output);
#define asc_matmul_batched(mm, dst, ...)                                                           \
    asc_matmul_batch_at(ASC_HERE, mm, asc_ref_of(dst), __VA_ARGS__)

/* GetBatchTensorC: like asc_matmul_take, for the next `count` matrices of a batch whose destination
 * was the workspace. */
ASC_API asc_global asc_matmul_take_batch_at(asc_site site, asc_matmul *mm, int64_t count,
                                            const asc_local *ub);
#define asc_matmul_take_batch(...) asc_matmul_take_batch_at(ASC_HERE, __VA_ARGS__)

/* WaitIterateAll and WaitIterateBatch: waits for this object's oldest asynchronous call. */
ASC_API void asc_matmul_wait_at(asc_site site, asc_matmul *mm);
#define asc_matmul_wait(mm) asc_matmul_wait_at(ASC_HERE, mm)

#endif
