// The compiler's intrinsics, and the rarer moves within UB.
#include "rig.h"

template <typename T> static T *raw(Local<T> &operand)
{
    return operand.tensor.GetPhyAddr();
}

KERNEL_TEST(intrinsics_keep_their_order_of_strides, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe), b(pipe), c(pipe);
    Local<int32_t> whole(pipe);
    const auto visit = [&](const Shape &s) {
        const auto at = [&](int operand, int r, int lane) { return s.index(operand, a, r, lane); };
        set_vector_mask(s.bits[1], s.bits[0]);
        vsub(raw(c), raw(a), raw(b), s.repeats, s.block[0], s.block[1], s.block[2], s.repeat[0],
             s.repeat[1], s.repeat[2]);
        s.each([&](int r, int i) { c.want(at(0, r, i), a.at(at(1, r, i)) - b.at(at(2, r, i))); });
        c.verify("vsub");
        vmuls(raw(c), raw(a), 3, s.repeats, s.block[0], s.block[1], s.repeat[0], s.repeat[1]);
        s.each([&](int r, int i) { c.want(at(0, r, i), 3 * a.at(at(1, r, i))); });
        c.verify("vmuls");
        vector_dup(raw(c), 7, s.repeats, s.block[0], 1, s.repeat[0], 8);
        s.each([&](int r, int i) { c.want(at(0, r, i), 7); });
        c.verify("vector_dup");
        vconv_f322s32c(raw(whole), raw(a), s.repeats, s.block[0], s.block[1], s.repeat[0],
                       s.repeat[1]);
        s.each([&](int r, int i) { whole.want(at(0, r, i), std::ceil(a.at(at(1, r, i)))); });
        whole.verify("vconv_f322s32c");
    };
    each_shape(64, visit, KEPT, COUNTER);
}

KERNEL_TEST(intrinsics_that_select_reduce_and_gather, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe, 128), b(pipe, 128), c(pipe, 128);
    Local<uint32_t> offsets(pipe, 64);
    vcmp_lt(raw(a), raw(b), 1, 1, 1, 1, 8, 8, 8);
    vsel(raw(c), raw(a), raw(b), 1, 1, 1, 1, 8, 8, 8, 0);
    for (int i = 0; i < 64; i++)
        c.want(i, std::fmin(a.at(i), b.at(i))), offsets.set(i, 4 * (63 - i));
    c.verify("vsel");

    vgather(raw(c), raw(offsets), uint32_t(reinterpret_cast<uint64_t>(raw(b))), 8, 1);
    for (int i = 0; i < 64; i++)
        c.want(i, b.at(63 - i));
    c.verify("vgather");

    a.set(70, 99);
    vcmax(raw(c), raw(a) + 64, 1, 1, 1, 8, ONLY_VALUE);
    c.want(0, 99), c.verify("vcmax");
    WholeReduceMax(c.tensor, a.tensor, 64, 2, 1, 1, 8);
    float best = 0, index = 0;
    GetReduceMaxMinCount(best, index);
    EXPECT(best == 99 && GetScalarBitcodeValue(index) == 70);

    c.randomise(0, 1, 1);
    set_mask_count(), set_vector_mask(0, 21);
    vreducev2(raw(c), raw(a), raw(offsets), 1, 1, 2, 0, 0);
    EXPECT(get_rsvd_cnt() == 10);
    for (int i = 0; i < 10; i++)
        c.want(i, a.at(2 * i + 1));
    c.verify("vreducev2");
    set_mask_norm(), ResetMask();
}

KERNEL_TEST(a_conversion_saturates_or_wraps, "910b4")
{
    TPipe pipe;
    Local<half> a(pipe, 128);
    Local<int8_t> b(pipe, 128);
    a.randomise(-500, 500, 2);
    for (const bool wraps : {true, false}) {
        set_ctrl((wraps ? sbitset1 : sbitset0)(get_ctrl(), 59));
        vconv_f162s8z(raw(b), raw(a), 1, 1, 1, 4, 8);
        for (int i = 0; i < 128; i++)
            b.want(i, wraps ? int8_t(int(a.at(i))) : std::fmax(-128, std::fmin(a.at(i), 127)));
        b.verify("vconv_f162s8z");
    }
}

KERNEL_TEST(intrinsics_that_copy, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe, 64);
    Global<float> x, y;
    set_mov_pad_val(GetScalarBitcodeValue(5.0F));
    copy_gm_to_ubuf_align_b32(raw(a), x.data, 0, 2, 24, 0, 2, 4, 0);
    for (int i = 0; i < 16; i++)
        a.want(i, i % 8 < 6 ? x.at(i / 8 * 7 + i % 8) : 5);
    a.verify("copy_gm_to_ubuf_align_b32");
    set_atomic_add(), set_atomic_f32();
    copy_ubuf_to_gm(y.data, reinterpret_cast<float *>(get_imm(32)), 0, 2, 1, 0, 1);
    set_atomic_none();
    for (int i = 0; i < 16; i++)
        y.want(i / 8 * 16 + i % 8, y.at(i / 8 * 16 + i % 8) + a.at(8 + i));
    y.verify("copy_ubuf_to_gm");
}

KERNEL_TEST(moves_that_offsets_direct, "310p")
{
    TPipe pipe;
    Local<half> a(pipe, 512), weights(pipe, 32), c(pipe, 512);
    Local<uint32_t> offsets(pipe, 32);
    for (int i = 0; i < 32; i++)
        offsets.set(i, i * 7 % 32 * 32);
    const auto gathered = [&](int block, int lane) { return a.at(block * 7 % 32 * 16 + lane); };
    Scatter(c.tensor, a.tensor, offsets.tensor, 6, 20);
    for (int i = 0; i < 20; i++)
        c.want(i * 7 % 32 * 16 + 3, a.at(i));
    c.verify("Scatter");
    Gatherb(c.tensor, a.tensor, offsets.tensor, 2, {2, 16});
    for (int i = 0; i < 256; i++)
        c.want(i / 16 * 32 + i % 16, gathered(i / 16, i % 16));
    c.verify("Gatherb");
    weights.randomise(-3, 3, 1);
    for (const bool by_block : {false, true}) {
        BilinearInterpolation(c.tensor, a.tensor, offsets.tensor, weights.tensor, 100, 2, by_block,
                              1, 256, 2, {});
        for (int i = 0; i < 200; i++) {
            const int lane = i % 100, first = i / 100 * 16 + lane / 16, step = by_block ? 1 : 8;
            c.want(i / 100 * 256 + lane,
                   gathered(first, lane % 16) * weights.at(first / step) +
                       gathered(first + 8, lane % 16) * weights.at((first + 8) / step));
        }
        c.verify("BilinearInterpolation");
    }
}
