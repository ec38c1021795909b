/* A mixed launch. In each round, two vector cores hand their cube core a row each through the
 * workspace. It hands back their sum, reversed, which each mixes into its own row. */
#include "example.h"

enum { ROW = 16, ROUNDS = 100 };           /* a row is one line of the scalar cache */
enum { ROWS_ARE_THERE = 0, SUM_IS_THERE }; /* cross-core flags */

/* A group has three rows of the workspace: one from each vector core, and the sum. */
static asc_global slot(uint32_t group, uint32_t row)
{
    const asc_global workspace = asc_global_make(asc_user_workspace(), ASC_FLOAT32);
    return asc_global_slice(workspace, (3 * (int64_t)group + row) * ROW);
}

static void order(asc_event event)
{
    asc_set_flag(event, 0);
    asc_wait_flag(event, 0);
}

static void on_cube_core(void *rows)
{
    (void)rows;
    const uint32_t group = asc_block_idx();
    for (int round = 0; round < ROUNDS; round++) {
        asc_cross_core_wait(ROWS_ARE_THERE);
        asc_cache_flush();
        for (int i = 0; i < ROW; i++)
            asc_global_set(slot(group, 2), ROW - 1 - i,
                           asc_global_get(slot(group, 0), i) + asc_global_get(slot(group, 1), i));
        asc_cache_flush();
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_FIX, SUM_IS_THERE);
    }
}

static void on_vector_core(void *rows)
{
    const uint32_t group = asc_block_idx() / asc_sub_block_num();
    const asc_global own =
        asc_global_make((float *)rows + (size_t)asc_block_idx() * ROW, ASC_FLOAT32);
    const asc_local row = asc_scratch_init(ASC_FLOAT32, ROW * sizeof(float));
    const asc_local sum = asc_scratch_init(ASC_FLOAT32, ROW * sizeof(float));
    asc_copy_in(row, own, ROW);
    order(ASC_MTE2_MTE3);
    for (int round = 0; round < ROUNDS; round++) {
        asc_copy_out(slot(group, asc_sub_block_idx()), row, ROW);
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_MTE3, ROWS_ARE_THERE);
        asc_cross_core_wait(SUM_IS_THERE);
        asc_copy_in(sum, slot(group, 2), ROW);
        order(ASC_MTE2_V);
        asc_sub(row, sum, row, ROW);
        asc_pipe_barrier(ASC_PIPE_V);
        asc_muls(row, row, round % 2 ? 0.25 : 1, ROW);
        order(ASC_V_MTE3);
    }
    asc_copy_out(own, row, ROW);
}

static void relay_on_the_host(float *pair)
{
    for (int round = 0; round < ROUNDS; round++) {
        float sum[ROW];
        for (int i = 0; i < ROW; i++)
            sum[ROW - 1 - i] = pair[i] + pair[ROW + i];
        for (int i = 0; i < 2 * ROW; i++)
            pair[i] = (sum[i % ROW] - pair[i]) * (round % 2 ? 0.25F : 1);
    }
}

int main(void)
{
    asc_launch_options options = {.kind = ASC_LAUNCH_MIXED_1_2, .cube_kernel = on_cube_core};
    asc_launch_info info;
    require(asc_launch_describe(0, &options, &info));
    const uint64_t count = 2 * (uint64_t)info.block_dim * ROW;
    float *rows = make_floats(count, 5), *right = make_floats(count, 5);
    options.workspace_bytes = 3 * (uint64_t)info.block_dim * ROW * sizeof(float);
    require(asc_launch(on_vector_core, rows, info.block_dim, &options));

    for (uint64_t first = 0; first < count; first += 2 * (uint64_t)ROW)
        relay_on_the_host(right + first);
    for (uint64_t i = 0; i < count; i++)
        expect_close(rows[i], right[i], 0);
    printf("%u groups relayed their rows %d times\n", info.block_dim, ROUNDS);
    asc_gm_free(rows);
    asc_gm_free(right);
    return 0;
}
