/* Makes a Matmul tiling: first each core's part, then the tile, then how many tiles L1 holds. */
#include "tiling/matmul.h"

#include "runtime/core/error.h"

#include <math.h>

#define REFUSE(...) asc_fail(ASC_ERR_ARGUMENT, "matmul tiling: " __VA_ARGS__)

enum {
    USUAL_BASE_M = 128,
    USUAL_BASE_N = 256,
    LARGEST_BASE_K = 256,
    LARGEST_STEP_K = 8,
    RESIDENT_TILES = 3,
    MOST_CORES = 1024,
    LOAD_COST = 32 /* of a row of A or a column of B, in elements of C */
};

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* What a part of each axis must be a multiple of: C0 where it is a matrix's inner axis. */
static int64_t unit_of(asc_matmul_side side, bool is_inner)
{
    return larger(is_inner ? asc_matmul_c0(side) : 0, ASC_FRACTAL_ROWS);
}

static int64_t unit_m(const asc_matmul_types *types)
{
    return unit_of(types->a, types->a.transposed);
}

static int64_t unit_n(const asc_matmul_types *types)
{
    return larger(unit_of(types->b, !types->b.transposed), unit_of(types->c, types->c.fractal));
}

static int64_t unit_k(const asc_matmul_types *types)
{
    return types->block_scales ? ASC_SCALED_K_UNIT
                               : larger(unit_of(types->a, true), unit_of(types->b, true));
}

/* One core's length when `axis` is shared among at most `parts`. */
static int64_t part_of(const asc_matmul_axis *axis, int64_t unit, int64_t parts)
{
    if (axis->core > 0)
        return axis->core;
    int64_t length = larger(asc_ceil_div_i64(axis->size, parts), axis->core_min);
    length = asc_round_up_i64(length, axis->base > 0 ? axis->base : unit);
    length = asc_min_i64(asc_round_up_i64(length, axis->core_multiple), axis->size);
    return axis->core_max > 0 ? asc_min_i64(length, axis->core_max) : length;
}

typedef struct {
    int64_t m, n, k, parts;
    double cost;
} split;

/* Kernels often launch cores / 2 groups, or have no code for a short last part. So an even count
 * of equal parts is worth some imbalance. */
static split split_among(const asc_matmul_problem *problem, int64_t cores, int64_t m_parts,
                         int64_t n_parts, int64_t k_parts)
{
    split made = {part_of(&problem->m, unit_m(&problem->types), m_parts),
                  part_of(&problem->n, unit_n(&problem->types), n_parts),
                  part_of(&problem->k, unit_k(&problem->types), k_parts)};
    made.parts = asc_ceil_div_i64(problem->m.size, made.m) *
                 asc_ceil_div_i64(problem->n.size, made.n) *
                 (problem->split_k ? asc_ceil_div_i64(problem->k.size, made.k) : 1);
    const bool has_tail =
        problem->m.size % made.m || problem->n.size % made.n || problem->k.size % made.k;
    const bool is_odd = cores % 2 == 0 && made.parts % 2;
    const int64_t rounds = asc_ceil_div_i64(made.parts, cores);
    made.cost = (double)(made.m * made.n + LOAD_COST * (made.m + made.n)) * (double)made.k *
                (double)(rounds * rounds) * (has_tail ? 1.5 : 1) * (is_odd ? 4 : 1);
    return made;
}

static void split_cores(const asc_matmul_problem *problem, asc_matmul_tiling *tiling)
{
    const int64_t cores = asc_min_i64(larger(problem->cores, 1), MOST_CORES);
    split best = {.cost = INFINITY};
    /* A kernel brings an input to L1 whole. */
    const int64_t most_m = problem->types.a.in_l1 ? 1 : cores,
                  most_n = problem->types.b.in_l1 ? 1 : cores;
    for (int64_t k = 1; k <= (problem->split_k ? cores : 1); k++)
        for (int64_t n = 1; n <= most_n && n * k <= cores; n++)
            for (int64_t m = 1; m <= most_m && m * n * k <= cores; m++) {
                const split tried = split_among(problem, cores, m, n, k);
                best = tried.cost < best.cost ? tried : best;
            }
    tiling->cores = (int32_t)asc_min_i64(best.parts, cores);
    tiling->core_m = (int32_t)best.m;
    tiling->core_n = (int32_t)best.n;
    tiling->core_k = (int32_t)best.k;
}

/* L1 with one tile of each operand, and the quantisation vector beside them. */
static bool fits(const asc_matmul_problem *problem, const asc_matmul_tiling *tiling)
{
    asc_cube_space space = problem->space;
    const uint32_t scales =
        problem->types.column_scales ? (uint32_t)tiling->base_n * sizeof(uint64_t) : 0;
    space.l1 -= asc_min_u32(space.l1, scales);
    return asc_matmul_tiling_check(tiling, &problem->types, &space) == ASC_OK;
}

static int32_t first_base(const asc_matmul_axis *axis, int64_t core, int64_t unit, int64_t usual)
{
    const int64_t whole = asc_round_up_i64(core, unit);
    return (int32_t)(axis->base > 0
                         ? asc_min_i64(asc_round_up_i64(axis->base, ASC_FRACTAL_ROWS), whole)
                         : asc_min_i64(whole, usual));
}

static bool halve(int32_t *base, const asc_matmul_axis *axis, int64_t unit)
{
    if (axis->base > 0 || *base <= unit)
        return false;
    *base = (int32_t)asc_round_up_i64(*base / 2, unit);
    return true;
}

/* Halves the longer side of the tile that is ours to choose, or else the other. */
static bool shrink(const asc_matmul_problem *problem, asc_matmul_tiling *tiling)
{
    const int64_t m = unit_m(&problem->types), n = unit_n(&problem->types);
    return (tiling->base_m > tiling->base_n && halve(&tiling->base_m, &problem->m, m)) ||
           halve(&tiling->base_n, &problem->n, n) || halve(&tiling->base_m, &problem->m, m);
}

static asc_status choose_tile(const asc_matmul_problem *problem, asc_matmul_tiling *tiling)
{
    const asc_matmul_types *types = &problem->types;
    tiling->base_m = first_base(&problem->m, tiling->core_m, unit_m(types), USUAL_BASE_M);
    tiling->base_n = first_base(&problem->n, tiling->core_n, unit_n(types), USUAL_BASE_N);
    tiling->base_k = (int32_t)unit_k(types);
    if (problem->resident_a)
        tiling->base_m = (int32_t)larger(
            tiling->base_m,
            asc_round_up_i64(asc_ceil_div_i64(tiling->core_m, RESIDENT_TILES), unit_m(types)));

    /* A tile that goes to UB leaves half of it to the kernel. */
    while (types->c.in_ub &&
           2 * asc_matmul_tile_bytes(types->c, tiling->base_m, tiling->base_n) > problem->space.ub)
        if (!shrink(problem, tiling))
            break;
    while (!fits(problem, tiling))
        if (!shrink(problem, tiling))
            return ASC_ERR_ARGUMENT; /* with the rule that the smallest tile broke */
    return ASC_OK;
}

/* Sets `field` to `value` if the tiling then still fits. */
static bool try_value(const asc_matmul_problem *problem, asc_matmul_tiling *tiling, int32_t *field,
                      int64_t value)
{
    const int32_t before = *field;
    *field = (int32_t)value;
    if (fits(problem, tiling))
        return true;
    *field = before;
    return false;
}

/* Double buffers come before a longer K. */
static void choose_buffers(const asc_matmul_problem *problem, asc_matmul_tiling *tiling)
{
    try_value(problem, tiling, &tiling->l0a_buffers, 2);
    try_value(problem, tiling, &tiling->l0b_buffers, 2);
    try_value(problem, tiling, &tiling->depth_a, 2);
    try_value(problem, tiling, &tiling->depth_b, 2);
    const int64_t whole_k = asc_round_up_i64(tiling->core_k, unit_k(&problem->types));
    const int64_t longest =
        asc_min_i64(whole_k, problem->k.base > 0 ? problem->k.base : LARGEST_BASE_K);
    while (tiling->base_k < longest &&
           try_value(problem, tiling, &tiling->base_k,
                     asc_round_up_i64(asc_min_i64(2 * (int64_t)tiling->base_k, longest),
                                      unit_k(&problem->types))))
        continue;
}

static void choose_steps(const asc_matmul_problem *problem, asc_matmul_tiling *tiling)
{
    const int64_t k_tiles = asc_ceil_div_i64(tiling->core_k, tiling->base_k);
    for (int64_t step = asc_min_i64(k_tiles, LARGEST_STEP_K); step > 1; step /= 2) {
        asc_matmul_tiling tried = *tiling;
        tried.step_ka = tried.step_kb = (int32_t)step;
        tried.depth_a *= tried.step_ka;
        tried.depth_b *= tried.step_kb;
        if (fits(problem, &tried)) {
            *tiling = tried;
            return;
        }
    }
}

static asc_status keep_a_resident(const asc_matmul_problem *problem, asc_matmul_tiling *tiling)
{
    tiling->step_m = asc_ceil_div_i32(tiling->core_m, tiling->base_m);
    tiling->step_ka = tiling->step_kb = asc_ceil_div_i32(tiling->core_k, tiling->base_k);
    if (tiling->step_m > RESIDENT_TILES || tiling->step_ka > RESIDENT_TILES)
        return REFUSE("a core's %d x %d part of A is more than 3 x 3 tiles of %d x %d",
                      tiling->core_m, tiling->core_k, tiling->base_m, tiling->base_k);
    tiling->depth_a = tiling->step_m * tiling->step_ka;
    tiling->depth_b *= tiling->step_kb;
    return fits(problem, tiling) ? ASC_OK : ASC_ERR_ARGUMENT;
}

asc_status asc_matmul_tiling_make(const asc_matmul_problem *problem, asc_matmul_tiling *tiling)
{
    if (!problem || !tiling)
        return REFUSE("a pointer is NULL");
    if (!ASC_RESERVED_IS_ZERO(problem) || !ASC_RESERVED_IS_ZERO(&problem->space))
        return REFUSE("the reserved words are not zero");
    ASC_TRY(asc_matmul_types_check(&problem->types));
    if (problem->m.size < 1 || problem->n.size < 1 || problem->k.size < 1)
        return REFUSE("M, N and K are %d, %d and %d, and must be positive", problem->m.size,
                      problem->n.size, problem->k.size);

    asc_matmul_tiling made = {.m = problem->m.size,
                              .n = problem->n.size,
                              .ka = problem->k.size,
                              .kb = problem->k.size,
                              .has_bias = problem->types.bias_bits != 0,
                              .n_first = problem->n_first};
    made.depth_a = made.depth_b = made.step_m = made.step_n = made.step_ka = made.step_kb = 1;
    made.l0a_buffers = made.l0b_buffers = made.l0c_buffers = 1;
    made.batch_m = made.batch_n = made.core_batch_m = made.core_batch_n = 1;
    made.scale_steps = problem->types.block_scales ? 0x01010101 : 0;

    split_cores(problem, &made);
    ASC_TRY(choose_tile(problem, &made));
    choose_buffers(problem, &made);
    if (problem->resident_a)
        ASC_TRY(keep_a_resident(problem, &made));
    else
        choose_steps(problem, &made);
    made.l1_used = (int32_t)asc_matmul_l1_bytes(&made, &problem->types);
    made.l0c_used = made.base_m * made.base_n * ASC_ACCUMULATOR_BYTES;
    *tiling = made;
    return ASC_OK;
}
