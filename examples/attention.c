/* Fused attention, out = softmax(q k' * scale) v, on a mixed launch. For each tile of queries the
 * cube core makes the scores, its two vector cores turn half of them each into weights, and the
 * cube core applies those. They meet in the workspace, and cross-core flags say when. */
#include "example.h"
#include "matmul_kernel.h"

enum { QUERIES = 224, KEYS = 96, WIDTH = 32, TILE = 32, HALF_TILE = TILE / 2 * KEYS };
enum { SCORES_READY, WEIGHTS_READY };
static const double scale = 1.0 / 64;

typedef struct {
    uint16_t *q, *k, *v;
    float *out;
} attention_args;

/* A group's part of the workspace. */
typedef struct {
    float scores[TILE * KEYS];
    uint16_t weights[TILE * KEYS];
} exchange;

static void on_cube_core(const attention_args *args, asc_global scores, asc_global weights)
{
    const cube_buffers cube = open_cube();
    const asc_global q = asc_global_make(args->q, ASC_FLOAT16),
                     k = asc_global_make(args->k, ASC_FLOAT16);
    const asc_global v = asc_global_make(args->v, ASC_FLOAT16),
                     out = asc_global_make(args->out, ASC_FLOAT32);
    for (int64_t tile = asc_block_idx(); tile < QUERIES / TILE; tile += asc_block_num()) {
        const int64_t first = tile * TILE * WIDTH;
        multiply_tile(
            &cube, &(matmul_args){asc_global_slice(q, first), k, scores, TILE, KEYS, WIDTH, true},
            0, 0);
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_FIX, SCORES_READY);
        asc_cross_core_wait(WEIGHTS_READY);
        multiply_tile(&cube,
                      &(matmul_args){weights, v, asc_global_slice(out, first), TILE, WIDTH, KEYS},
                      0, 0);
    }
    close_cube();
}

static double reduce(asc_vector_op op, asc_local row, asc_local result, asc_local scratch)
{
    asc_pipe_barrier(ASC_PIPE_V);
    asc_reduce(op, result, row, scratch, ASC_ONLY_VALUE, KEYS);
    asc_set_flag(ASC_V_S, 0);
    asc_wait_flag(ASC_V_S, 0);
    const double value = asc_local_get(result, 0);
    asc_set_flag(ASC_S_V, 0);
    asc_wait_flag(ASC_S_V, 0);
    return value;
}

static void softmax_in_place(asc_local row, asc_local result, asc_local scratch)
{
    asc_muls(row, row, scale, KEYS);
    asc_adds(row, row, -reduce(ASC_MAX, row, result, scratch), KEYS);
    asc_pipe_barrier(ASC_PIPE_V);
    asc_exp(row, row, KEYS);
    asc_muls(row, row, 1 / reduce(ASC_ADD, row, result, scratch), KEYS);
}

/* The flags also free these buffers: the next scores come only after these weights have left. */
static void on_vector_core(asc_global scores, asc_global weights)
{
    const asc_local rows = asc_scratch_init(ASC_FLOAT32, HALF_TILE * sizeof(float));
    const asc_local halves = asc_scratch_init(ASC_FLOAT16, HALF_TILE * sizeof(uint16_t));
    const asc_local result = asc_scratch_init(ASC_FLOAT32, sizeof(float));
    const asc_local scratch = asc_scratch_init(ASC_FLOAT32, KEYS * sizeof(float));
    const int64_t own = (int64_t)asc_sub_block_idx() * HALF_TILE;
    for (int64_t tile = asc_block_idx() / 2; tile < QUERIES / TILE; tile += asc_block_num()) {
        asc_cross_core_wait(SCORES_READY);
        asc_copy_in(rows, asc_global_slice(scores, own), HALF_TILE);
        asc_set_flag(ASC_MTE2_V, 0);
        asc_wait_flag(ASC_MTE2_V, 0);
        for (int64_t first = 0; first < HALF_TILE; first += KEYS)
            softmax_in_place(asc_local_slice(rows, first), result, scratch);
        asc_pipe_barrier(ASC_PIPE_V);
        asc_cast(halves, rows, ASC_CAST_RINT, HALF_TILE);
        asc_set_flag(ASC_V_MTE3, 0);
        asc_wait_flag(ASC_V_MTE3, 0);
        asc_copy_out(asc_global_slice(weights, own), halves, HALF_TILE);
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_MTE3, WEIGHTS_READY);
    }
}

static void attention(void *arguments)
{
    const bool is_cube = asc_block_core() == ASC_CUBE_CORE;
    exchange *shared = (exchange *)asc_user_workspace() + asc_block_idx() / asc_sub_block_num();
    const asc_global scores = asc_global_make(shared->scores, ASC_FLOAT32);
    const asc_global weights = asc_global_make(shared->weights, ASC_FLOAT16);
    if (is_cube)
        on_cube_core(arguments, scores, weights);
    else
        on_vector_core(scores, weights);
}

static void verify_query(const attention_args *args, int query)
{
    double weights[KEYS], total = 0;
    for (int key = 0; key < KEYS; key++) {
        double score = 0;
        for (int i = 0; i < WIDTH; i++)
            score += asc_float16_to_float(args->q[query * WIDTH + i]) *
                     asc_float16_to_float(args->k[key * WIDTH + i]);
        total += weights[key] = exp(score * scale);
    }
    for (int i = 0; i < WIDTH; i++) {
        double right = 0;
        for (int key = 0; key < KEYS; key++)
            right += weights[key] / total * asc_float16_to_float(args->v[key * WIDTH + i]);
        /* The weights were rounded to float16, and the values reach 6. */
        expect_close(args->out[query * WIDTH + i] + 12, right + 12, 0x1p-11);
    }
}

int main(void)
{
    const uint64_t queries = (uint64_t)QUERIES * WIDTH, keys = (uint64_t)KEYS * WIDTH;
    attention_args args = {make_halves(queries, 5), make_halves(keys, 7), make_halves(keys, 11),
                           make_floats(queries, 0)};
    asc_launch_options options = {.kind = ASC_LAUNCH_MIXED_1_2};
    asc_launch_info info;
    require(asc_launch_describe(0, &options, &info));
    options.workspace_bytes = info.cube_cores * sizeof(exchange);
    require(asc_launch(attention, &args, info.cube_cores, &options));

    for (int query = 0; query < QUERIES; query++)
        verify_query(&args, query);
    printf("the attention of %d queries to %d keys is right\n", QUERIES, KEYS);
    asc_gm_free(args.q);
    asc_gm_free(args.k);
    asc_gm_free(args.v);
    asc_gm_free(args.out);
    return 0;
}
