/* TCubeTiling: how a matrix product is cut among cores, and on each into tiles that fit the cube's
 * memories. For host code and kernels alike. */
#ifndef ASCCPU_MATMUL_TILING_H
#define ASCCPU_MATMUL_TILING_H

#include <asccpu/base.h>

/* X(our name, Ascend C's name), in the order in which the device lays them out. */
#define ASC_MATMUL_TILING_TABLE(X)                                                                 \
    X(cores, usedCoreNum)                                                                          \
    X(m, M)                                                                                        \
    X(n, N)                                                                                        \
    X(ka, Ka)                                                                                      \
    X(kb, Kb)                                                                                      \
    X(core_m, singleCoreM)                                                                         \
    X(core_n, singleCoreN)                                                                         \
    X(core_k, singleCoreK)                                                                         \
    X(base_m, baseM)                                                                               \
    X(base_n, baseN)                                                                               \
    X(base_k, baseK)                                                                               \
    X(depth_a, depthA1)                                                                            \
    X(depth_b, depthB1)                                                                            \
    X(step_m, stepM)                                                                               \
    X(step_n, stepN)                                                                               \
    X(has_bias, isBias)                                                                            \
    X(ub_staging, transLength)                                                                     \
    X(n_first, iterateOrder)                                                                       \
    X(share_mode, shareMode)                                                                       \
    X(l1_used, shareL1Size)                                                                        \
    X(l0c_used, shareL0CSize)                                                                      \
    X(ub_used, shareUbSize)                                                                        \
    X(batch_m, batchM)                                                                             \
    X(batch_n, batchN)                                                                             \
    X(core_batch_m, singleBatchM)                                                                  \
    X(core_batch_n, singleBatchN)                                                                  \
    X(step_ka, stepKa)                                                                             \
    X(step_kb, stepKb)                                                                             \
    X(depth_a_cached, depthAL1CacheUB)                                                             \
    X(depth_b_cached, depthBL1CacheUB)                                                             \
    X(l0a_buffers, dbL0A)                                                                          \
    X(l0b_buffers, dbL0B)                                                                          \
    X(l0c_buffers, dbL0C)                                                                          \
    X(a_b, ALayoutInfoB)                                                                           \
    X(a_s, ALayoutInfoS)                                                                           \
    X(a_n, ALayoutInfoN)                                                                           \
    X(a_g, ALayoutInfoG)                                                                           \
    X(a_d, ALayoutInfoD)                                                                           \
    X(b_b, BLayoutInfoB)                                                                           \
    X(b_s, BLayoutInfoS)                                                                           \
    X(b_n, BLayoutInfoN)                                                                           \
    X(b_g, BLayoutInfoG)                                                                           \
    X(b_d, BLayoutInfoD)                                                                           \
    X(c_b, CLayoutInfoB)                                                                           \
    X(c_s1, CLayoutInfoS1)                                                                         \
    X(c_n, CLayoutInfoN)                                                                           \
    X(c_g, CLayoutInfoG)                                                                           \
    X(c_s2, CLayoutInfoS2)                                                                         \
    X(batches, BatchNum)                                                                           \
    X(scale_steps, mxTypePara)

/* m, n, ka and kb are the whole matrices, and so give the row pitches; core_* is one core's part;
 * base_* is one tile. L1 holds depth_a tiles of A, loaded step_m x step_ka at a time, and likewise
 * of B. a_*, b_* and c_* are the axes of a batch. */
#define ASC_MATMUL_TILING_FIELD(ours, theirs) int32_t ours;
typedef struct asc_matmul_tiling {
    ASC_MATMUL_TILING_TABLE(ASC_MATMUL_TILING_FIELD)
} asc_matmul_tiling;
#undef ASC_MATMUL_TILING_FIELD

/* The bytes of each memory that a product may use. */
typedef struct asc_cube_space {
    uint32_t l1, l0a, l0b, l0c, bias, ub;
    uint64_t reserved[1];
} asc_cube_space;

/* What a tiling needs to know about A, B or C. */
typedef struct asc_matmul_side {
    uint8_t bits; /* of an element: 4, 8, 16 or 32 */
    bool transposed;
    bool fractal; /* stored as NZ */
    bool in_ub;
    bool in_l1;
} asc_matmul_side;

typedef struct asc_matmul_types {
    asc_matmul_side a, b, c;
    uint8_t bias_bits;  /* 0: no bias */
    bool column_scales; /* quantised by a vector */
    bool block_scales;  /* the MX formats */
    bool bulk_loads;    /* the MDL config, which has rules of its own */
    uint64_t reserved[1];
} asc_matmul_types;

/* Wishes about M, N or K. Zero leaves the choice to the library. */
typedef struct asc_matmul_axis {
    int32_t size; /* required */
    int32_t core, core_min, core_max, core_multiple;
    int32_t base;
} asc_matmul_axis;

typedef struct asc_matmul_problem {
    asc_matmul_types types;
    asc_cube_space space;
    asc_matmul_axis m, n, k;
    int32_t cores;   /* the most to use; 0 is 1 */
    bool split_k;    /* cores may share K, and add their results atomically */
    bool n_first;    /* the order of tiles */
    bool resident_a; /* a core's A must stay in L1, as at most 3 x 3 tiles */
    uint64_t reserved[2];
} asc_matmul_problem;

/* A tiling that the chip accepts, though not always the one that the vendor's library picks. Fails
 * with ASC_ERR_ARGUMENT, naming the wish that cannot be met. */
ASC_API asc_status asc_matmul_tiling_make(const asc_matmul_problem *problem,
                                          asc_matmul_tiling *tiling);

/* Fails with ASC_ERR_ARGUMENT, naming the rule, if the chip would refuse `tiling`. */
ASC_API asc_status asc_matmul_tiling_check(const asc_matmul_tiling *tiling,
                                           const asc_matmul_types *types,
                                           const asc_cube_space *space);

#endif
