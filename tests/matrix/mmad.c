/* Mmad and Fixpipe, against whole-number products and conversions written out plainly. */
#include "tests/matrix/model.h"

#include <math.h>

enum { ROOM = 32 << 10, SUMS = 64 << 10 };

static bool a_is_nz; /* as on the 950 */

static int64_t whole(int64_t length, int64_t unit)
{
    return asc_round_up_i64(length, unit);
}

static asc_ref left_operand(matrix a, element_type type)
{
    const int64_t c0 = c0_of(type);
    const layout form = a.rows == 1 ? (layout){ND}
                        : a_is_nz   ? (layout){NZ, c0, whole(a.rows, 16)}
                                    : (layout){ZZ, c0, whole(a.columns, c0)};
    return local_copy(ASC_L0A, type, laid_out(a, type, form, ROOM), ROOM);
}

static asc_ref right_operand(matrix b, element_type type)
{
    return local_copy(ASC_L0B, type,
                      laid_out(transposed(b), type, (layout){NZ, c0_of(type), whole(b.columns, 16)},
                               2 * (int64_t)ROOM),
                      2 * (int64_t)ROOM);
}

static void expect_sums(asc_ref c, element_type type, matrix right)
{
    asc_pipe_barrier(ASC_PIPE_ALL);
    expect_matrix(asc_local_pointer(c.local), type, (layout){NZ, 16, whole(right.rows, 16)}, right);
    asc_pipe_reset();
}

/* From zero, onto itself, and from a bias that is widened on its way to the table. */
static void multiply(element_type type, int64_t m, int64_t n, int64_t k, int start)
{
    const matrix a = random_matrix(m, k), b = random_matrix(k, n), bias = random_matrix(1, n),
                 right = product(a, b);
    const element_type sum = sum_type(type), bias_type = type.bits == 16 ? halves : sum;
    const asc_ref a2 = left_operand(a, type), b2 = right_operand(b, type),
                  c = new_local(ASC_L0C, sum, SUMS);
    const asc_ref table = new_local(ASC_BIAS_TABLE, sum, 1024);
    asc_copy_cube_count(
        table, local_copy(ASC_L1, bias_type, laid_out(bias, bias_type, (layout){ND}, 1024), 1024),
        (uint64_t)n);
    asc_pipe_barrier(ASC_PIPE_ALL);
    asc_mmad(c.local, a2, b2,
             &(asc_mmad_params){m, n, k, .has_bias = start == 2, .bias = table.local});
    if (start == 1)
        asc_mmad(c.local, a2, b2, &(asc_mmad_params){m, n, k, .accumulate = true});
    for (int64_t i = 0; i < m * n; i++)
        right.at[i] += start == 1 ? right.at[i] : start == 2 ? bias.at[i % n] : 0;
    expect_sums(c, sum, right);
}

static void products(__attribute__((unused)) void *args)
{
    for (int round = 0; round < 6 * INPUT_TYPES; round++) {
        const element_type type = input_types[round % INPUT_TYPES];
        if (!a_is_nz || type.encoding != ASC_AS_INT4)
            multiply(type, round < INPUT_TYPES ? 1 : test_between(2, 70), test_between(1, 90),
                     test_between(1, 96), round / INPUT_TYPES % 3);
    }
    multiply(int8s, 16, 17, 1500, 1);
    multiply(halves, 300, 20, 17, 2);
}

TEST_EACH(every_type_and_tail_is_right, test_isa_count() + 1)
{
    a_is_nz = each == test_isa_count();
    run_clean(products,
              (asc_launch_options){.kind = ASC_LAUNCH_CUBE,
                                   .isa = test_isa(a_is_nz ? 0 : each),
                                   .platform = a_is_nz ? ASC_PLATFORM_950 : ASC_PLATFORM_HOST});
}

#define CUBE_TEST(name, on)                                                                        \
    static void name##_kernel(void *args);                                                         \
    TEST_EACH(name, test_isa_count())                                                              \
    {                                                                                              \
        a_is_nz = (on) == ASC_PLATFORM_950;                                                        \
        run_clean(name##_kernel, (asc_launch_options){.kind = ASC_LAUNCH_CUBE,                     \
                                                      .isa = test_isa(each),                       \
                                                      .platform = (on)});                          \
    }                                                                                              \
    static void name##_kernel(__attribute__((unused)) void *args)

/* Past 2^24, where a float would drop the odd one. */
CUBE_TEST(long_sums_of_bytes_are_exact, ASC_PLATFORM_910B2)
{
    const matrix a = random_matrix(2, 2001), b = random_matrix(2001, 2);
    for (int i = 0; i < 4002; i++)
        a.at[i] = b.at[i] = -127;
    const asc_ref c = new_local(ASC_L0C, int32s, SUMS);
    asc_mmad(c.local, left_operand(a, int8s), right_operand(b, int8s),
             &(asc_mmad_params){2, 2, 2001});
    expect_sums(c, int32s, product(a, b));
}

CUBE_TEST(a_sum_is_one_chain_of_fused_steps_and_hf32_rounds_first, ASC_PLATFORM_910B2)
{
    enum { K = 300 };
    float *a = test_alloc(K * sizeof *a), *b = memset(test_alloc(ROOM), 0, ROOM), right = 0;
    for (int k = 0; k < K; k++) {
        a[k] = (float)test_uniform(-1, 1);
        const float factor = b[k / 8 * 128 + k % 8] = (float)test_uniform(-1, 1);
        right = fmaf(a[k], factor, right);
    }
    const asc_ref a2 = local_copy(ASC_L0A, floats, a, K * sizeof *a),
                  b2 = local_copy(ASC_L0B, floats, b, ROOM);
    const asc_ref c = new_local(ASC_L0C, floats, SUMS);
    const float *sums = asc_local_pointer(c.local);
    asc_mmad(c.local, a2, b2, &(asc_mmad_params){1, 1, K});
    ck_assert_float_eq(sums[0], right);

    *(float *)asc_local_pointer(a2.local) = 1 + 0x1p-12F;
    *(float *)asc_local_pointer(b2.local) = 1;
    for (asc_hf32 mode = ASC_HF32_TIES_TO_EVEN; mode <= ASC_HF32_TIES_AWAY; mode++) {
        asc_mmad(c.local, a2, b2, &(asc_mmad_params){1, 1, 1, .hf32 = mode});
        ck_assert_float_eq(sums[0], mode == ASC_HF32_TIES_AWAY ? 1 + 0x1p-11F : 1);
    }
}

CUBE_TEST(a_sparse_matrix_is_spread_by_its_indices, ASC_PLATFORM_910B2)
{
    enum { M = 20, N = 32, K = 128 };
    const matrix a = random_matrix(M, K), kept = random_matrix(N, K / 2), b = random_matrix(K, N);
    const layout nz = {NZ, 32, N};
    uint8_t *indices = memset(test_alloc(512), 0, 512);
    memset(b.at, 0, sizeof(int[K][N]));
    for (int64_t j = 0; j < N; j++)
        for (int64_t k = 0, first = 0; k < K / 2; k++) {
            const int64_t index = first = test_between(k % 2 ? first : 0, 2),
                          at = index_in(nz, j, k);
            indices[at / 4] |= (uint8_t)(index << at % 4 * 2);
            b.at[(k / 2 * 4 + k % 2 + index) * N + j] = kept.at[j * K / 2 + k];
        }
    const asc_ref b2 = new_local(ASC_L0B, int8s, ROOM), c = new_local(ASC_L0C, int32s, SUMS);
    asc_load_sparse(b2.local,
                    local_copy(ASC_L1, int8s, laid_out(kept, int8s, nz, ROOM), ROOM).local,
                    local_copy(ASC_L1, int8s, indices, 512).local, &(asc_load_params){0, 4});
    asc_mmad(c.local, left_operand(a, int8s), b2, &(asc_mmad_params){M, N, K, .sparse = true});
    expect_sums(c, int32s, product(a, b));
}

/* Doubles some groups of 32 along the rows of `x`, and loads the scales that say so. */
static void scale_groups(matrix x, asc_ref l0)
{
    const int64_t pairs = x.columns / 64;
    uint8_t *scales = test_alloc(512);
    for (int64_t i = 0; i < x.rows; i++)
        for (int64_t group = 0; group < 2 * pairs; group++) {
            const int power = (int)test_between(0, 2);
            scales[(i / 16 * pairs + group / 2) * 32 + i % 16 * 2 + group % 2] =
                (uint8_t)(127 + power);
            for (int64_t k = 0; k < 32; k++)
                x.at[i * x.columns + group * 32 + k] *= 1 << power;
        }
    asc_load_scales(l0.local, local_copy(ASC_L1, int8s, scales, 512).local,
                    &(asc_window_params){0, 0, x.rows / 16, pairs, pairs, pairs});
}

CUBE_TEST(scales_apply_to_each_32_along_k, ASC_PLATFORM_950)
{
    const element_type e4m3 = input_types[5];
    const matrix a = random_matrix(32, 128), b_rows = random_matrix(48, 128);
    const asc_ref a2 = left_operand(a, e4m3), b2 = right_operand(transposed(b_rows), e4m3);
    scale_groups(a, a2);
    scale_groups(b_rows, b2);
    const asc_ref c = new_local(ASC_L0C, floats, SUMS);
    asc_mmad(c.local, a2, b2, &(asc_mmad_params){32, 48, 128, .scaled = true});
    expect_sums(c, floats, product(a, transposed(b_rows)));
}

static asc_local sums_of(matrix x, element_type type, int64_t height)
{
    return local_copy(ASC_L0C, type, laid_out(x, type, (layout){NZ, 16, height}, SUMS), SUMS).local;
}

CUBE_TEST(fixpipe_writes_each_layout_and_nothing_else, ASC_PLATFORM_HOST)
{
    for (int round = 0; round < 36; round++) {
        const element_type to = round % 4 == 3 ? int32s : input_types[round % 4],
                           from = round % 4 == 3 ? int32s : floats;
        const asc_layout form = (asc_layout)(round % 3);
        const bool split = to.dtype == ASC_FLOAT32 && round > 17, relu = round % 5 == 0;
        const matrix x =
            random_matrix(test_between(1, 40), form == ASC_LAYOUT_NZ ? 48 : test_between(1, 300));
        const int64_t strip = split ? 8 : 16, pitch = 301, bytes = 301 * 301 * to.bits / 8;
        void *gm = memset(test_alloc((size_t)bytes), 0, (size_t)bytes);
        asc_fixpipe(gm_ref(gm, to), sums_of(x, from, 48),
                    &(asc_fixpipe_params){x.rows, x.columns, 1, 48, 0,
                                          pitch * (form == ASC_LAYOUT_NZ ? strip : 1), 0, form,
                                          .split_channels = split, .finish.relu = relu});
        for (int64_t i = 0; relu && i < x.rows * x.columns; i++)
            x.at[i] = x.at[i] > 0 ? x.at[i] : 0;
        const void *right =
            laid_out(form == ASC_LAYOUT_DN ? transposed(x) : x, to,
                     (layout){form == ASC_LAYOUT_NZ ? NZ : ND, strip, pitch}, bytes);
        EXPECT(memcmp(gm, right, (size_t)bytes) == 0, "round %d", round);
        asc_pipe_barrier(ASC_PIPE_ALL);
        asc_pipe_reset();
    }
}

static uint64_t scale_word(float factor, int offset, bool is_signed)
{
    uint32_t bits;
    memcpy(&bits, &factor, sizeof bits);
    return bits | (uint64_t)(offset & 511) << 37 | (uint64_t)is_signed << 46;
}

CUBE_TEST(quantising_cuts_the_factor_then_rounds_offsets_and_saturates, ASC_PLATFORM_910B2)
{
    enum { M = 19, N = 270 };
    for (int round = 0; round < 6; round++) {
        const element_type to = round < 2   ? halves
                                : round < 4 ? int8s
                                            : (element_type){ASC_UINT8, ASC_AS_DTYPE, 8};
        const matrix x = random_matrix(M, N);
        uint64_t *words = test_alloc(N * sizeof *words);
        for (int j = 0; j < N; j++)
            words[j] = scale_word((float)(j - 100) * 0.25F * (1 + 0x1p-12F), j - 135,
                                  to.dtype == ASC_INT8);
        asc_fixpipe_params params = {
            M, N, 1, 32, 0, N, .finish = {.scaled = true, .scale = words[130]}};
        if (round % 2)
            params.finish.scales = local_copy(ASC_L1, floats, words, N * sizeof *words);
        void *gm = test_alloc(sizeof(uint16_t[M][N]));
        asc_fixpipe(gm_ref(gm, to), sums_of(x, round == 4 ? floats : int32s, 32), &params);
        for (int i = 0; i < M * N; i++) {
            const int j = round % 2 ? i % N : 130;
            const double scaled = x.at[i] * (j - 100) * 0.25,
                         lowest = to.dtype == ASC_INT8 ? -128 : 0;
            const double byte = fmin(
                fmax(nearbyint(fmin(fmax(scaled, -256), 255)) + j - 135, lowest), lowest + 255);
            EXPECT(get_element(gm, to, i) == (to.bits == 8 ? byte : scaled), "round %d, element %d",
                   round, i);
        }
        asc_pipe_barrier(ASC_PIPE_ALL);
        asc_pipe_reset();
    }
}

CUBE_TEST(fixpipe_adds_a_batch_atomically, ASC_PLATFORM_910B2)
{
    const matrix x = random_matrix(32, 20), sum = random_matrix(16, 20);
    void *gm = laid_out(sum, floats, (layout){ND, 0, 20}, ROOM);
    asc_set_atomic(ASC_ADD, ASC_FLOAT32);
    asc_fixpipe(gm_ref(gm, floats), sums_of(x, floats, 32),
                &(asc_fixpipe_params){16, 20, 2, 32, 16, 20, 0});
    asc_set_atomic(ASC_VECTOR_OP_NONE, ASC_DTYPE_NONE);
    for (int i = 0; i < 320; i++)
        sum.at[i] += x.at[i] + x.at[320 + i];
    expect_matrix(gm, floats, (layout){ND, 0, 20}, sum);
}

/* The 950: a matrix goes from UB to L1, through the cube, and half of it to each vector core. */
static void there_and_back(void *arguments)
{
    const matrix *x = arguments;
    const asc_local ub = asc_local_make_in(ASC_UB, 0, 4096, ASC_FLOAT32),
                    l1 = asc_local_make_in(ASC_L1, 0, 4096, ASC_FLOAT32);
    const int64_t own = (int64_t)asc_sub_block_idx() * 16;
    if (asc_block_core() == ASC_VECTOR_CORE) {
        memcpy(asc_local_pointer(ub),
               (float *)laid_out(*x, floats, (layout){ND, 0, 32}, 4096) + own * 32, 2048);
        asc_copy_nd_to_nz(asc_local_slice(l1, own * 8), ub,
                          &(asc_nz_params){1, 16, 32, 32, 0, 32, 1});
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_MTE3, 0);
        asc_cross_core_wait(1);
        const matrix square = product(*x, transposed(*x));
        expect_matrix(asc_local_pointer(ub), floats, (layout){ND, 0, 32},
                      (matrix){16, 32, square.at + own * 32});
        return;
    }
    const asc_ref a2 = new_local(ASC_L0A, floats, 4096), b2 = new_local(ASC_L0B, floats, 4096),
                  c = new_local(ASC_L0C, floats, 4096);
    asc_cross_core_wait(0);
    asc_load_window(a2, l1, &(asc_window_params){0, 0, 2, 4, 2, 2});
    asc_load_window(b2, l1, &(asc_window_params){0, 0, 2, 4, 2, 2});
    asc_pipe_barrier(ASC_PIPE_ALL);
    asc_mmad(c.local, a2, b2, &(asc_mmad_params){32, 32, 32, .unit_flag = ASC_UNIT_FLAG_LAST});
    asc_fixpipe(ub, c.local,
                &(asc_fixpipe_params){32, 32, 1, 32, 0, 32, .unit_flag = ASC_UNIT_FLAG_LAST,
                                      .delivery = ASC_HALF_OF_ROWS_EACH});
    asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_FIX, 1);
}

TEST_EACH(the_950_has_paths_between_its_kinds_of_core, 2)
{
    matrix x = random_matrix(32, 32);
    EXPECT_OK(asc_launch(there_and_back, &x, 1,
                         &(asc_launch_options){.kind = ASC_LAUNCH_MIXED_1_2,
                                               .platform = ASC_PLATFORM_950,
                                               .check = each ? ASC_CHECK_STRICT : ASC_CHECK_OFF}));
}
