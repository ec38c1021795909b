/* The Matmul class, against whole-number products. */
#include "tests/matrix/model.h"

enum { ROOM = 1 << 20 };

static asc_matmul_tiling tiling_of(int32_t m, int32_t n, int32_t k)
{
    asc_matmul_tiling t = {1, m, n, k, k, m, n, k, 32, 48, 64};
    t.depth_a = t.depth_b = t.step_m = t.step_n = t.step_ka = t.step_kb = 1;
    return t;
}

/* `x` as an input whose whole matrix is `rows` x `columns`. */
static asc_matmul_input input_of(matrix x, element_type type, int64_t rows, int64_t columns,
                                 bool flip, bool nz)
{
    const layout form = nz ? (layout){NZ, c0_of(type), asc_round_up_i64(flip ? columns : rows, 16)}
                           : (layout){ND, 0, flip ? rows : columns};
    return (asc_matmul_input){gm_ref(laid_out(flip ? transposed(x) : x, type, form, ROOM), type),
                              nz ? ASC_LAYOUT_NZ : ASC_LAYOUT_ND, .transposed = flip};
}

static asc_matmul plain(matrix a, matrix b)
{
    return (asc_matmul){tiling_of((int32_t)a.rows, (int32_t)b.columns, (int32_t)a.columns),
                        input_of(a, halves, a.rows, a.columns, false, false),
                        input_of(b, halves, b.rows, b.columns, false, false)};
}

static matrix window_of(matrix x, asc_matmul_tile tile)
{
    const matrix part = random_matrix(tile.rows, tile.columns);
    for (int64_t i = 0; i < tile.rows * tile.columns; i++)
        part.at[i] =
            x.at[(tile.row + i / tile.columns) * x.columns + tile.column + i % tile.columns];
    return part;
}

/* On a cube core, and at a vector core's request. */
#define MATMUL_TEST(name)                                                                          \
    static void name##_kernel(void *args);                                                         \
    TEST_EACH(name, 2)                                                                             \
    {                                                                                              \
        run_clean(name##_kernel,                                                                   \
                  (asc_launch_options){.kind = each ? ASC_LAUNCH_CUBE : ASC_LAUNCH_VECTOR});       \
    }                                                                                              \
    static void name##_kernel(__attribute__((unused)) void *args)

MATMUL_TEST(every_type_layout_and_transposition_of_a_part_is_right)
{
    for (int round = 0; round < 8 * INPUT_TYPES; round++) {
        const element_type type = input_types[round % INPUT_TYPES], sum = sum_type(type);
        const element_type out =
            sum.dtype == ASC_FLOAT32 && round % 5 < 2 ? input_types[round % 5] : sum;
        const int longest = round < 3 ? 300 : 60;
        const int32_t m = (int32_t)test_between(longest - 59, longest),
                      n = (int32_t)test_between(longest - 59, longest),
                      k = (int32_t)test_between(longest - 59, longest);
        const matrix a = random_matrix(m, k), b = random_matrix(k, n), bias = random_matrix(1, n),
                     right = product(a, b);
        asc_matmul mm = {tiling_of(m, n, k),
                         input_of(a, type, 310, 320, test_random() % 2, test_random() % 2),
                         input_of(b, type, 330, 340, test_random() % 2, test_random() % 2),
                         gm_ref(laid_out(bias, sum, (layout){ND}, ROOM), sum),
                         .c_layout = (asc_layout)(round / INPUT_TYPES % 3)};
        mm.tiling.m = 310, mm.tiling.ka = 320, mm.tiling.kb = 330, mm.tiling.n = 340;
        mm.tiling.has_bias = round % 2;
        mm.c_pitch = round % 4 ? 0 : 345;
        for (int i = 0; round % 2 && i < m * n; i++)
            right.at[i] += bias.at[i % n];
        void *c = test_alloc(ROOM);
        if (round % 7)
            asc_matmul_all(&mm, gm_ref(c, out), NULL);
        while (round % 7 == 0 && asc_matmul_next(&mm, false, NULL))
            asc_matmul_store(&mm, gm_ref(c, out), NULL);
        const layout forms[] = {{ND, 0, mm.c_pitch ? 345 : 340}, {NZ, 16, 310}, {ND, 0, 310}};
        expect_matrix(c, out, forms[mm.c_layout],
                      mm.c_layout == ASC_LAYOUT_DN ? transposed(right) : right);
        asc_pipe_barrier(ASC_PIPE_ALL);
        test_free_all();
    }
}

MATMUL_TEST(tiles_come_in_the_order_that_the_steps_give)
{
    /* Each tile as 10 * its row + its column, of 2 x 3. */
    static const int orders[][6] = {
        {0, 10, 1, 11, 2, 12}, {0, 1, 10, 11, 2, 12}, {0, 1, 2, 10, 11, 12}, {0, 10, 1, 11, 2, 12}};
    const matrix a = random_matrix(40, 20), b = random_matrix(20, 100), right = product(a, b);
    for (int round = 0; round < 4; round++) {
        asc_matmul mm = plain(a, b);
        mm.tiling.n_first = round / 2;
        mm.tiling.step_m = mm.tiling.step_n = 1 + round % 2;
        for (int i = 0; i < 6; i++) {
            ck_assert(asc_matmul_next(&mm, false, NULL));
            const asc_matmul_tile tile = asc_matmul_last_tile(&mm);
            ck_assert_int_eq(tile.row / 32 * 10 + tile.column / 48, orders[round][i]);
            void *c = test_alloc((size_t)(tile.rows * tile.columns) * sizeof(float));
            asc_matmul_store(&mm, gm_ref(c, floats), &(asc_matmul_output){.packed = true});
            expect_matrix(c, floats, (layout){ND, 0, tile.columns}, window_of(right, tile));
        }
        ck_assert(!asc_matmul_next(&mm, false, NULL));
    }
}

MATMUL_TEST(partial_sums_and_atomics_add_up)
{
    const matrix a = random_matrix(30, 150), b = random_matrix(150, 40), right = product(a, b);
    float *c = memset(test_alloc(sizeof(float[30][40])), 0, sizeof(float[30][40]));
    asc_matmul mm = plain(a, b);
    ck_assert(asc_matmul_next(&mm, false, NULL));
    asc_matmul_restart(&mm);
    ck_assert(asc_matmul_next(&mm, true, NULL));
    asc_matmul_store(&mm, gm_ref(c, floats), NULL);
    asc_matmul_restart(&mm);
    mm.partial_sums = true;
    int tiles = 0;
    for (; asc_matmul_next(&mm, false, NULL); tiles++)
        asc_matmul_store(&mm, gm_ref(c, floats), &(asc_matmul_output){ASC_ADD});
    ck_assert_int_eq(tiles, 3);
    for (int i = 0; i < 30 * 40; i++)
        right.at[i] *= 3;
    expect_matrix(c, floats, (layout){ND, 0, 40}, right);
}

MATMUL_TEST(a_triangle_leaves_the_other_tiles_alone)
{
    const matrix a = random_matrix(90, 16), b = random_matrix(16, 100), right = product(a, b);
    for (asc_matmul_share share = ASC_UPPER_TILES; share <= ASC_LOWER_TILES; share++) {
        float *c = test_alloc(sizeof(float[90][100]));
        asc_matmul mm = plain(a, b);
        mm.share = share;
        asc_matmul_all(&mm, gm_ref(c, floats), NULL);
        for (int i = 0; i < 90 * 100; i++) {
            const int below = i / 100 / 32 - i % 100 / 48;
            const bool is_skipped = share == ASC_UPPER_TILES ? below > 0 : below < 0;
            EXPECT(is_skipped ? test_is_marked(c + i, sizeof *c) : c[i] == (float)right.at[i],
                   "element %d", i);
        }
    }
}

static void load_a(void *context, asc_local l1, int32_t row, int32_t column, int32_t rows,
                   int32_t columns)
{
    asc_copy_nd_to_nz(
        asc_local_as(l1, ASC_FLOAT16),
        asc_global_make((uint16_t *)context + (int64_t)row * 32 * 100 + (int64_t)column * 64,
                        ASC_FLOAT16),
        &(asc_nz_params){1, rows, columns, 100, 0, asc_round_up_i64(rows, 16), 1});
}

static void store_with_relu(__attribute__((unused)) void *context, asc_ref dst, asc_local l0c,
                            const asc_fixpipe_params *given)
{
    asc_fixpipe_params params = *given;
    params.finish.relu = true;
    asc_fixpipe(dst, l0c, &params);
}

MATMUL_TEST(callbacks_load_and_store_each_tile)
{
    const matrix a = random_matrix(70, 100), b = random_matrix(100, 60), right = product(a, b);
    asc_matmul_register(asc_block_core());
    asc_matmul mm = plain(random_matrix(70, 100), b);
    mm.a.load = load_a, mm.store = store_with_relu;
    mm.context = laid_out(a, halves, (layout){ND, 0, 100}, ROOM);
    void *c = test_alloc(ROOM);
    asc_matmul_all(&mm, gm_ref(c, floats), NULL);
    for (int i = 0; i < 70 * 60; i++)
        right.at[i] = right.at[i] > 0 ? right.at[i] : 0;
    expect_matrix(c, floats, (layout){ND, 0, 60}, right);
}

/* The first element of matrix `index`, of 2 x 6, and the pitch of its rows. */
static layout batch_place(asc_batch_layout form, int64_t index, int64_t heads, matrix x,
                          int64_t *first)
{
    const int64_t d = x.columns;
    *first = form == ASC_BATCH_BSNGD   ? index / heads * x.rows * heads * d + index % heads * d
             : form == ASC_BATCH_SBNGD ? index * d
                                       : index * x.rows * d;
    return (layout){ND, 0,
                    form == ASC_BATCH_BSNGD   ? heads * d
                    : form == ASC_BATCH_SBNGD ? 2 * heads * d
                                              : d};
}

static matrix random_member(void *data, asc_batch_layout form, int64_t index, int64_t heads,
                            int64_t rows)
{
    const matrix x = random_matrix(rows, 24);
    int64_t first;
    const layout place = batch_place(form, index, heads, x, &first);
    for (int64_t i = 0; i < rows * 24; i++)
        put_element(data, halves, first + index_in(place, i / 24, i % 24), x.at[i]);
    return x;
}

/* Queries of 2 x 2 x 3 heads, against keys that each serve 3 of them. */
MATMUL_TEST(batches_share_keys_in_every_layout)
{
    for (asc_batch_layout form = ASC_BATCH_BSNGD; form <= ASC_BATCH_PLAIN; form++) {
        void *q = test_alloc(ROOM), *k = test_alloc(ROOM);
        float *c = test_alloc(ROOM);
        matrix queries[12], keys[4];
        for (int i = 0; i < 12; i++)
            queries[i] = random_member(q, form, i, 6, 10);
        for (int i = 0; i < 4; i++)
            keys[i] = random_member(k, form, i, 2, 19);
        asc_matmul mm = {tiling_of(10, 19, 24),
                         {gm_ref(q, halves), .batch = form},
                         {gm_ref(k, halves), .batch = form, true},
                         .c_batch = form};
        memcpy((char *)&mm.tiling + offsetof(asc_matmul_tiling, a_b),
               (int32_t[]){2, 10, 2, 3, 24, 2, 19, 2, 1, 24, 2, 10, 2, 3, 19}, sizeof(int32_t[15]));
        asc_matmul_batched(&mm, gm_ref(c, floats), &(asc_matmul_batch){6, 2, 2}, NULL);
        for (int i = 0; i < 12; i++) {
            const matrix right = product(queries[i], transposed(keys[i / 3]));
            int64_t first;
            const layout place = batch_place(form, i, 6, right, &first);
            expect_matrix(c + first, floats, place, right);
        }
    }
}

static void through_ub(__attribute__((unused)) void *args)
{
    const matrix a = random_matrix(40, 32), b = random_matrix(32, 50), right = product(a, b);
    asc_matmul mm = plain(a, b);
    mm.a.at = local_copy(ASC_UB, halves, mm.a.at.global.address, sizeof(uint16_t[40][32]));
    mm.c_whole_blocks = true;
    const asc_local c = new_local(ASC_UB, floats, sizeof(float[40][56])).local;
    asc_matmul_all(&mm, c, NULL);
    expect_matrix(asc_local_pointer(c), floats, (layout){ND, 0, 56}, right);

    mm.workspace = asc_global_make(test_alloc(sizeof(float[40][56])), ASC_FLOAT32);
    while (asc_matmul_all_tiles(&mm)) {
        asc_matmul_take(&mm, &c);
        asc_pipe_barrier(ASC_PIPE_ALL);
        const asc_matmul_tile tile = asc_matmul_last_tile(&mm);
        expect_matrix(asc_local_pointer(c), floats,
                      (layout){ND, 0, asc_round_up_i64(tile.columns, 8)}, window_of(right, tile));
    }
    ck_assert_int_eq(mm.private_state.taken, 4);
}

TEST(ub_gives_an_input_and_takes_results_at_once_or_later)
{
    run_clean(through_ub, (asc_launch_options){0});
}
