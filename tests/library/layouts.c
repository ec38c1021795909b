#include "tests/library/operand.h"

enum { ROOM = 8192 };

static operand numbered(void)
{
    operand x = result_operand(ASC_UINT16, ROOM);
    for (int i = 0; i < ROOM; i++)
        set_element(&x, i, i + 1);
    return x;
}

static int nz(int rows, int row, int column)
{
    return (column / 16 * rows + row) * 16 + column % 16;
}

KERNEL_TEST(attention_layouts)
{
    enum { B = 2, N = 3, S = 32, D = 32, H = N * D };
    const operand x = numbered(), dst = result_operand(ASC_UINT16, ROOM);
    for (int change = ASC_NZ_BNSD_TO_ND_BSND; change <= ASC_NZ_BNSD_TO_NZ_BSH; change++) {
        asc_change_layout(change, dst.tensor, x.tensor, (uint32_t[]){B, N, S, D}, NULL);
        for (int i = 0; i < B * S * H; i++) {
            const int b = i / (S * H), n = i / (S * D) % N, s = i / D % S, d = i % D,
                      base = b * S * H;
            const int heads = base + n * S * D + nz(S, s, d), merged = base + nz(S, s, n * D + d);
            const int bsh = base + s * H + n * D + d;
            const int to[] = {bsh, base + s * H + nz(N, n, d), heads, i, bsh, merged};
            EXPECT_NEAR(dst, to[change - 1], x.at[change == 3 || change == 4 ? merged : heads], 0);
        }
    }
}

KERNEL_TEST(axes_change_places)
{
    enum { A = 3, B = 5, C = 32 };
    const operand x = numbered(), dst = result_operand(ASC_UINT16, ROOM);
    for (int change = ASC_AXES_021; change <= ASC_ND_TO_NZ; change++) {
        asc_change_layout(change, dst.tensor, x.tensor, (uint32_t[]){A, B, C}, NULL);
        for (int i = 0; i < A * B * C; i++) {
            const int a = i / (B * C), b = i / C % B, c = i % C;
            const int to[] = {(a * C + c) * B + b, (b * A + a) * C + c, (c * B + b) * A + a,
                              a * B * C + nz(B, b, c)};
            EXPECT_NEAR(dst, to[change - ASC_AXES_021], x.at[i], 0);
        }
    }
}

KERNEL_TEST(channels_are_grouped_and_come_back)
{
    enum { N = 2, C = 19, D = 2, HW = 6 };
    const operand x = numbered(), dst = result_operand(ASC_UINT16, ROOM),
                  back = result_operand(ASC_UINT16, ROOM);
    for (int is_fractal = 0; is_fractal < 2; is_fractal++) {
        const int change = ASC_NCDHW_TO_NDC1HWC0 + 2 * is_fractal;
        asc_change_layout(change, dst.tensor, x.tensor, (uint32_t[]){N, C, D, HW}, NULL);
        asc_change_layout(change + 1, back.tensor, dst.tensor, (uint32_t[]){N, C, D, HW}, NULL);
        for (int i = 0; i < N * 32 * D * HW; i++) {
            const int n = i / (32 * D * HW), c = i / (D * HW) % 32, d = i / HW % D, p = i % HW;
            const int from = ((n * C + c) * D + d) * 16 + p, pixel = (d * 2 + c / 16) * HW + p;
            EXPECT_NEAR(dst, (is_fractal ? pixel * 16 + n : n * D * 2 * HW + pixel) * 16 + c % 16,
                        c < C ? x.at[from] : 0, 0);
            if (c < C)
                EXPECT_NEAR(back, from, x.at[from], 0);
        }
    }
}

KERNEL_TEST(rows_are_padded_in_place)
{
    const operand x = numbered();
    asc_pad_rows(ASC_CALL_PAD, x.tensor, x.tensor,
                 &(asc_pad_rows_params){9, 13, 16, 13, 1, 2, asc_scalar_signed(777)}, NULL);
    for (int i = 0; i < 9 * 16; i++)
        EXPECT_NEAR(x, i, i % 16 < 1 || i % 16 > 13 ? 777 : x.at[i / 16 * 13 + i % 16 - 1], 0);
}

KERNEL_TEST(broadcast_has_nine_axes)
{
    const operand x = numbered(), dst = result_operand(ASC_UINT16, ROOM);
    asc_repeat_axes(dst.tensor, x.tensor, 9, (uint32_t[]){2, 1, 1, 1, 3, 1, 1, 1, 5},
                    (uint32_t[]){1, 1, 1, 1, 3, 1, 1, 1, 1}, NULL);
    for (int i = 0; i < 30; i++)
        EXPECT_NEAR(dst, i, x.at[i / 5 % 3], 0);
}

FAULT_TEST(a_strip_is_whole, ASC_ERR_UNSUPPORTED, "Transpose", "not whole strips")
{
    const operand x = result_operand(ASC_UINT16, 16);
    asc_change_layout(ASC_AXES_021_BY_16, x.tensor, x.tensor, (uint32_t[]){1, 16, 17}, NULL);
}
