// The compiler's own calls, and the interface for C over them.
#include "c_api/asc_simd.h"
#include "registers.h"

KERNEL_TEST(raw_calls, "950")
{
    TPipe pipe;
    Bench<int32_t> t(pipe);
    EACH_OF(64) t.b.set(i, t.b.at(i) == 0 ? 3 : t.b.at(i));
    t.load();
    EXPECT_LANES(vmod(t.result, t.x, t.y, t.all, MODE_ZEROING),
                 t.a.at(i) - std::floor(t.a.at(i) / t.b.at(i)) * t.b.at(i));
    EXPECT_LANES(vdup(t.result, 9, pset_b32(PAT_H), MODE_MERGING), i < 32 ? 9 : t.dst.at(i));
    EXPECT_LANES(vdup(t.result, t.x, t.all, POS_HIGHEST, MODE_ZEROING), t.a.at(63));
    EXPECT_LANES(vlds(t.result, t.from, 7, BRC_B32), t.a.at(7));
    int32_t *from = t.from;
    vlds(t.result, from, 64, NORM, POST_UPDATE);
    EXPECT_LANES(vlds(t.result, from, 64, NORM, POST_UPDATE), t.a.at(64 + i));

    vector_f32 quarters;
    vcvt(quarters, t.x, t.all, ROUND_R);
    vmuls(quarters, quarters, 0.25f, t.all);
    EXPECT_LANES(vcvt(t.result, quarters, t.all, ROUND_C, RS_ENABLE), std::ceil(t.a.at(i) / 4));

    vsstb(t.x, t.to, 2 << 16 | 1, t.all);
    EACH_OF(64) t.dst.want(8 + i / 8 * 16 + i % 8, t.a.at(i));
    t.dst.verify("vsstb");
}

KERNEL_TEST(raw_copies_take_offsets, "950")
{
    TPipe pipe;
    Local<float> ub(pipe);
    Global<float> src, out;
    float *const offset = reinterpret_cast<float *>(64);
    copy_gm_to_ubuf_align_v2(offset, src.data, 0, 3, 32, 0, 0, false, 0, 40, 96);
    copy_ubuf_to_gm_align_v2(out.data, offset, 0, 3, 12, 0, 20, 96);
    EACH_OF(24) ub.want(16 + i / 8 * 24 + i % 8, src.at(i / 8 * 10 + i % 8));
    EACH_OF(9) out.want(i / 3 * 5 + i % 3, src.at(i / 3 * 10 + i % 3));
    ub.verify("in"), out.verify("out");
    EXPECT(asc_ub_tile_ptr(offset) == ub.tensor.GetPhyAddr() + 16);
}

KERNEL_TEST(registers_in_the_interface_for_c, "950")
{
    TPipe pipe;
    Local<half> src(pipe);
    Local<float> dst(pipe);
    half *from = src.tensor.GetPhyAddr();
    float *to = dst.tensor.GetPhyAddr();
    vector_half narrow;
    vector_float wide;
    for (uint32_t left = 100; left;) {
        const vector_bool mask = asc_update_mask_b32(left);
        asc_loadalign_unpack_postupdate(narrow, from, 64);
        asc_half2float(wide, narrow, mask);
        asc_mul(wide, wide, wide, mask);
        asc_add_scalar(wide, wide, 1.0f, mask);
        asc_storealign_postupdate(to, wide, 64, mask);
    }
    EACH_OF(100) dst.want(i, src.at(i) * src.at(i) + 1);
    dst.verify("the loop");
}
