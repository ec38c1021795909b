/* Copies and loads, against their layouts written out element by element. */
#include "tests/matrix/model.h"

enum { ROOM = 32 << 10 };

static const asc_launch_options on_cube = {.kind = ASC_LAUNCH_CUBE};

#define EACH_ISA(name)                                                                             \
    static void name##_kernel(void *args);                                                         \
    TEST_EACH(name, test_isa_count())                                                              \
    {                                                                                              \
        run_clean(name##_kernel,                                                                   \
                  (asc_launch_options){.kind = ASC_LAUNCH_CUBE, .isa = test_isa(each)});           \
    }                                                                                              \
    static void name##_kernel(__attribute__((unused)) void *args)

static asc_ref zeros(asc_memory memory, element_type type)
{
    const asc_ref local = new_local(memory, type, ROOM);
    memset(asc_local_pointer(local.local), 0, ROOM);
    return local;
}

static void expect_laid_out(asc_ref local, matrix x, element_type type, layout form)
{
    asc_pipe_barrier(ASC_PIPE_ALL);
    EXPECT(memcmp(asc_local_pointer(local.local), laid_out(x, type, form, ROOM), ROOM) == 0,
           "%" PRId64 " x %" PRId64 " of %d bits is laid out wrongly", x.rows, x.columns,
           type.bits);
    asc_pipe_reset();
}

EACH_ISA(nd_and_dn_become_nz_with_zeros_after_a_short_strip)
{
    for (int round = 0; round < 40; round++) {
        const element_type type = input_types[round % 4];
        const matrix x = random_matrix(test_between(1, 50), test_between(1, 70));
        const bool is_dn = round % 3 == 0;
        const int64_t pitch = test_between(70, 90), height = x.rows + test_between(0, 9);
        const asc_ref l1 = zeros(ASC_L1, type);
        const layout nz = {NZ, c0_of(type), height};
        if (x.columns % nz.strip)
            put_element(asc_local_pointer(l1.local), type, index_in(nz, x.rows - 1, x.columns), 5);
        const void *gm = laid_out(is_dn ? transposed(x) : x, type, (layout){ND, 0, pitch}, ROOM);
        asc_copy_nd_to_nz(l1, gm_ref(gm, type),
                          &(asc_nz_params){1, x.rows, x.columns, pitch, 0, height, 1, 0, is_dn});
        expect_laid_out(l1, x, type, nz);
    }
}

/* Two matrices whose rows alternate make one of twice the height. */
EACH_ISA(matrices_and_row_strides_interleave)
{
    const matrix x = random_matrix(40, 37);
    const asc_ref l1 = zeros(ASC_L1, halves);
    asc_copy_nd_to_nz(l1, gm_ref(laid_out(x, halves, (layout){ND, 0, 37}, ROOM), halves),
                      &(asc_nz_params){2, 20, 37, 74, 37, 48, 2, 16});
    expect_laid_out(l1, x, halves, (layout){NZ, 16, 48});
}

static void nz_leaves_ub_as_nd(__attribute__((unused)) void *args)
{
    for (int round = 0; round < 2; round++) {
        const element_type type = round ? floats : halves;
        const matrix x = random_matrix(21, 48);
        const asc_ref ub =
            local_copy(ASC_UB, type, laid_out(x, type, (layout){NZ, 16, 24}, ROOM), ROOM);
        void *gm = test_alloc(ROOM);
        asc_copy_nz_to_nd(gm_ref(gm, type), ub, &(asc_nz_params){1, 21, 48, 50, 0, 24, 1});
        expect_matrix(gm, type, (layout){ND, 0, 50}, x);
        ck_assert(test_is_marked((char *)gm + 48 * type.bits / 8, (size_t)type.bits / 4));
    }
}

TEST(nz_becomes_nd)
{
    run_clean(nz_leaves_ub_as_nd, (asc_launch_options){0});
}

EACH_ISA(fractals_go_from_strips_to_rows_forwards_or_backwards)
{
    for (int round = 0; round < 2 * INPUT_TYPES; round++) {
        const element_type type = input_types[round / 2];
        const int64_t c0 = c0_of(type), fractal = 512 / (int64_t)asc_dtype_size(type.dtype);
        const matrix x = random_matrix(48, 4 * c0);
        const asc_ref l1 =
            local_copy(ASC_L1, type, laid_out(x, type, (layout){NZ, c0, 48}, ROOM), ROOM);
        const asc_ref l0 = zeros(ASC_L0A, type);
        if (round % 2) {
            for (int strip = 0; strip < 4; strip++)
                asc_load_fractals(asc_ref_as(asc_ref_of(asc_local_slice(l0.local, strip * fractal)),
                                             type.encoding),
                                  l1, &(asc_load_params){INT64_C(3) * strip, 3, 1, 3});
            expect_laid_out(l0, x, type, (layout){ZZ, c0, x.columns});
            continue;
        }
        asc_load_fractals(l0, l1, &(asc_load_params){11, 3, -5});
        asc_pipe_barrier(ASC_PIPE_ALL);
        const char *to = asc_local_pointer(l0.local), *from = asc_local_pointer(l1.local);
        for (int64_t i = 0; i < 3; i++)
            ck_assert_mem_eq(to + i * 512, from + (11 - 5 * i) * 512, 512);
        asc_pipe_reset();
    }
}

/* B, stored as [K, N], must become the NZ of its transpose. */
EACH_ISA(squares_and_windows_transpose_at_every_width)
{
    for (int round = 0; round < 2 * INPUT_TYPES; round++) {
        const element_type type = input_types[round / 2];
        const int64_t c0 = c0_of(type), side = c0 > 16 ? c0 : 16, k = 2 * side, n = 3 * side;
        const matrix x = random_matrix(k, n);
        const asc_ref l1 =
            local_copy(ASC_L1, type, laid_out(x, type, (layout){NZ, c0, k}, ROOM), ROOM);
        const asc_ref l0 = zeros(ASC_L0B, type);
        const int64_t tall = side / 16, wide = side / c0; /* a square's fractals */
        if (round % 2)
            asc_load_window(l0, l1,
                            &(asc_window_params){0, 0, k / 16, n / c0, k / 16, n / 16, true});
        for (int64_t i = 0; round % 2 == 0 && i < 2; i++) {
            const asc_local to =
                asc_local_slice(asc_local_as(l0.local, ASC_UINT8), i * wide * n / 16 * 512);
            asc_load_fractals(
                asc_ref_as(asc_ref_of(asc_local_as(to, type.dtype)), type.encoding), l1,
                &(asc_load_params){i * tall, 3, wide * k / 16, tall - 1, true,
                                   wide > 1 ? k / 16 - 1 : 0, wide > 1 ? n / 16 - 1 : 0});
        }
        expect_laid_out(l0, transposed(x), type, (layout){NZ, c0, n});
    }
}

EACH_ISA(a_window_can_take_its_strips_backwards)
{
    const matrix x = random_matrix(32, 48), reversed = random_matrix(32, 48);
    for (int64_t i = 0; i < x.rows * x.columns; i++)
        reversed.at[i] = x.at[i / 48 * 48 + (2 - i % 48 / 16) * 16 + i % 16];
    const asc_ref l1 =
        local_copy(ASC_L1, halves, laid_out(x, halves, (layout){NZ, 16, 32}, ROOM), ROOM);
    for (int flip = 0; flip < 2; flip++) {
        const asc_ref l0 = zeros(ASC_L0B, halves);
        const matrix right = flip ? transposed(reversed) : reversed;
        asc_load_window(l0, l1, &(asc_window_params){4, 0, 2, 3, -2, right.rows / 16, flip});
        expect_laid_out(l0, right, halves, (layout){NZ, 16, right.rows});
    }
}

static asc_image_axis random_axis(bool is_plain)
{
    return is_plain ? (asc_image_axis){8, 0, 0, 1, 1, 1}
                    : (asc_image_axis){test_between(7, 9), test_between(0, 2), test_between(0, 2),
                                       test_between(1, 3), test_between(1, 2), test_between(1, 2)};
}

static int64_t positions(asc_image_axis axis)
{
    return (axis.size + axis.pad_before + axis.pad_after - axis.dilation * (axis.filter - 1) - 1) /
               axis.stride +
           1;
}

/* `image` has a row for each pixel. */
static int unfolded(matrix image, const asc_image_params *p, int64_t c0, int64_t row,
                    int64_t column)
{
    const int64_t tap = column / c0 % (p->height.filter * p->width.filter);
    const int64_t channel = column / c0 / (p->height.filter * p->width.filter) * c0 + column % c0;
    const int64_t y = row / positions(p->width) * p->height.stride +
                      tap / p->width.filter * p->height.dilation - p->height.pad_before;
    const int64_t x = row % positions(p->width) * p->width.stride +
                      tap % p->width.filter * p->width.dilation - p->width.pad_before;
    const bool is_inside = row < positions(p->height) * positions(p->width) && y >= 0 &&
                           y < p->height.size && x >= 0 && x < p->width.size;
    return is_inside ? image.at[(y * p->width.size + x) * image.columns + channel] : 3;
}

EACH_ISA(an_image_unfolds_as_a_convolution_reads_it)
{
    for (int round = 0; round < 60; round++) {
        const element_type type = input_types[round % 4];
        const int64_t c0 = c0_of(type);
        const bool to_b = round % 3 == 0 && type.bits > 8;
        asc_image_params p = {random_axis(round < 12),
                              random_axis(round < 12),
                              3 * c0,
                              16 * test_between(0, 1),
                              32,
                              c0,
                              2 * c0,
                              .transpose = round % 3 == 1 && type.bits > 8};
        put_element(&p.pad_value, type, 0, 3);
        const matrix image = random_matrix(p.height.size * p.width.size, p.channels);
        const int64_t down = round % 5 == 3 ? 2 : 1, across = round % 5 == 4 ? 2 : 1;
        p.repeats = down * across, p.repeats_across = across > 1, p.repeat_stride = 1;
        const matrix window = random_matrix(down * p.rows, across * p.columns);
        for (int64_t i = 0; i < window.rows * window.columns; i++) {
            const int64_t row = i / window.columns, column = i % window.columns;
            const int64_t from = p.first_column + column / p.columns * c0 + column % p.columns;
            window.at[i] =
                from >= p.channels * p.height.filter * p.width.filter
                    ? 3
                    : unfolded(image, &p, c0, p.first_row + row / p.rows * 16 + row % p.rows, from);
        }
        const asc_ref l1 = local_copy(
            ASC_L1, type, laid_out(image, type, (layout){NZ, c0, image.rows}, ROOM), ROOM);
        const asc_ref l0 = zeros(to_b ? ASC_L0B : ASC_L0A, type);
        asc_load_image(l0, l1, &p);
        const matrix right = to_b || p.transpose ? transposed(window) : window;
        expect_laid_out(l0, right, type,
                        to_b ? (layout){NZ, c0, right.rows} : (layout){ZZ, c0, right.columns});
    }
}

EACH_ISA(a_fill_and_a_plain_copy_leave_their_gaps)
{
    const asc_ref l1 = zeros(ASC_L1, halves);
    uint16_t *gm = test_alloc(320);
    asc_fill_cube(l1.local, &(asc_fill_params){3, 2, 1, 0x1234});
    asc_pipe_barrier(ASC_PIPE_ALL);
    asc_copy_cube(gm_ref(gm, halves), l1, &(asc_copy_params){2, 4, 0, 1});
    for (int block = 0; block < 9; block++) {
        const int source = block - (block > 4);
        ck_assert_int_eq(gm[block * 16 + 5], block == 4 ? 0xa5a5 : source % 3 == 2 ? 0 : 0x1234);
    }
}

static void copy_padded(void *packed)
{
    enum { ROWS = 3, LENGTH = 5, PITCH = 7, PAD = 99 };
    uint16_t gm[2 * ROWS * PITCH];
    for (size_t i = 0; i < sizeof gm / sizeof gm[0]; i++)
        gm[i] = (uint16_t)i;
    const asc_ref l1 = zeros(ASC_L1, halves);
    const int pitch = packed ? LENGTH : 16, left = packed ? 0 : 2;
    asc_copy_cube_padded(
        l1, gm_ref(gm, halves),
        &(asc_padded_params){sizeof(uint16_t[LENGTH]),
                             2,
                             0,
                             PAD,
                             {ROWS, sizeof(uint16_t[PITCH]), INT64_C(2) * pitch},
                             {{2, sizeof(uint16_t[ROWS][PITCH]), sizeof(uint16_t[64])}}});
    const uint16_t *got = asc_local_pointer(l1.local);
    for (int at = 0; at < 128; at++) {
        const int row = at % 64 / pitch, column = at % 64 % pitch - left;
        const bool is_data = row < ROWS && column >= 0 && column < LENGTH;
        ck_assert_int_eq(got[at], is_data ? (at / 64 * ROWS + row) * PITCH + column
                                  : at % 64 < (packed ? 16 : 48) ? PAD
                                                                 : 0);
    }
}

TEST_EACH(a_padded_copy_fills_up_each_row_or_only_the_last, 2)
{
    EXPECT_OK(asc_launch(copy_padded, each ? "" : NULL, 1, &on_cube));
}

static void name_by_address(__attribute__((unused)) void *args)
{
    const asc_local tensor = asc_local_slice(zeros(ASC_L0B, halves).local, 512);
    const uintptr_t pointer = (uintptr_t)asc_local_pointer(tensor);
    const uint64_t addresses[] = {pointer, (uint32_t)pointer, asc_local_offset(tensor)};
    for (size_t i = 0; i < sizeof addresses / sizeof addresses[0]; i++)
        ck_assert_uint_eq(asc_local_of_address(ASC_L0B, addresses[i], ASC_FLOAT16).offset,
                          tensor.offset);
}

TEST(a_raw_address_is_a_pointer_its_lower_half_or_an_offset)
{
    EXPECT_OK(asc_launch(name_by_address, NULL, 1, &on_cube));
}

#define REFUSED(name, ...)                                                                         \
    static void name##_kernel(void *args);                                                         \
    TEST(name)                                                                                     \
    {                                                                                              \
        EXPECT_ERROR(asc_launch(name##_kernel, NULL, 1, &on_cube), ASC_ERR_KERNEL, __FILE__,       \
                     __VA_ARGS__);                                                                 \
    }                                                                                              \
    static void name##_kernel(__attribute__((unused)) void *args)

REFUSED(a_load_past_the_end_of_l0a_faults, "66048 bytes", "L0A")
{
    asc_load_fractals(zeros(ASC_L0A, halves), zeros(ASC_L1, halves), &(asc_load_params){0, 129, 0});
}

REFUSED(a_misaligned_fractal_faults, "not aligned to 512")
{
    asc_load_fractals(asc_local_slice(zeros(ASC_L0B, halves).local, 16), zeros(ASC_L1, halves),
                      &(asc_load_params){0, 1});
}

REFUSED(a_path_that_no_chip_has_is_named, "no path from L0A to L1")
{
    asc_copy_cube_count(zeros(ASC_L1, halves), zeros(ASC_L0A, halves), 16);
}
