// The calls on registers, lane by lane.
#ifndef TESTS_950_REGISTERS_H
#define TESTS_950_REGISTERS_H

#include "tensors.h"

using Reg::LoadDist, Reg::MaskReg, Reg::RegTensor, Reg::StoreDist;

// Three buffers in UB, and a register that holds the start of each source.
template <typename T> struct Bench {
    static constexpr int LANES = 256 / sizeof(T);
    explicit Bench(TPipe &pipe) : dst(pipe, 1024), a(pipe, 1024), b(pipe, 1024)
    {
        load();
    }
    void load()
    {
        Reg::LoadAlign(x, from);
        Reg::LoadAlign(y, b.tensor.GetPhyAddr());
    }
    // The result register holds want(i) in every lane.
    void expect(const char *call, const std::function<double(int)> &want, double tolerance = 0,
                ASC_CALLER)
    {
        Reg::StoreAlign(to, result, all);
        EACH_OF(LANES) dst.want(i, want(i));
        dst.verify(call, tolerance, site);
    }
    Local<T> dst, a, b;
    T *to = dst.tensor.GetPhyAddr(), *from = a.tensor.GetPhyAddr();
    RegTensor<T> result, x, y;
    const MaskReg all = Reg::CreateMask<T>();
};
#define EXPECT_LANES(call, ...)                                                                    \
    (call, t.expect(#call, [&]([[maybe_unused]] int i) { return __VA_ARGS__; }))

template <typename T> void compute_under_a_mask()
{
    TPipe pipe;
    Bench<T> t(pipe);
    uint32_t left = t.LANES + 13;
    Reg::UpdateMask<T>(left);
    const MaskReg some = Reg::UpdateMask<T>(left);
    EXPECT(left == 0);
    EXPECT_LANES(Reg::Add(t.result, t.x, t.y, some), i < 13 ? t.a.at(i) + t.b.at(i) : 0);
    EXPECT_LANES((Reg::Max<T, Reg::MaskMergeMode::MERGING>(
                     t.result, t.x, t.y, Reg::CreateMask<T, Reg::MaskPattern::M3>())),
                 i % 3 ? t.dst.at(i) : std::fmax(t.a.at(i), t.b.at(i)));
    EXPECT_LANES(Reg::Muls(t.result, t.x, 3, t.all), 3 * t.a.at(i));
    MaskReg less;
    Reg::Compare<T, CMPMODE::LT>(less, t.x, t.y, some);
    EXPECT_LANES(Reg::Select(t.result, t.x, t.y, less),
                 i < 13 ? std::fmin(t.a.at(i), t.b.at(i)) : t.b.at(i));
    double sum = 0;
    EACH_OF(13) sum += t.a.at(i);
    if constexpr (sizeof(T) >= 4)
        EXPECT_LANES(Reg::ReduceSum(t.result, t.x, some), i ? 0 : sum);
    EXPECT_LANES(Reg::Arange(t.result, 5), 5 + i);
    RegTensor<T> other;
    EXPECT_LANES(Reg::Interleave(other, t.result, t.x, t.y),
                 (i % 2 ? t.b : t.a).at((t.LANES + i) / 2));
}

KERNEL_TEST(arithmetic_on_floats, "950")
{
    compute_under_a_mask<float>();
}
KERNEL_TEST(arithmetic_on_halves, "950")
{
    compute_under_a_mask<half>();
}
KERNEL_TEST(arithmetic_on_longs, "950")
{
    compute_under_a_mask<int64_t>();
}

KERNEL_TEST(distributions, "950")
{
    TPipe pipe;
    Bench<uint16_t> t(pipe);
#define EXPECT_LOAD(DIST, ...)                                                                     \
    EXPECT_LANES((Reg::LoadAlign<uint16_t, LoadDist::DIST>(t.result, t.from)), __VA_ARGS__)
    EXPECT_LOAD(DIST_BRC_B16, t.a.at(0));
    EXPECT_LOAD(DIST_BLK, t.a.at(i % 16));
    EXPECT_LOAD(DIST_E2B_B16, t.a.at(i / 16));
    EXPECT_LOAD(DIST_US_B16, t.a.at(i / 2));
    EXPECT_LOAD(DIST_DS_B16, t.a.at(2 * i));
    EXPECT_LOAD(DIST_UNPACK_B16, i % 2 ? 0 : t.a.at(i / 2));
    EXPECT_LANES((Reg::DataCopy<uint16_t, LoadDist::DIST_DINTLV_B16>(t.y, t.result, t.from)),
                 t.a.at(2 * i + 1));

    Reg::StoreAlign<uint16_t, StoreDist::DIST_PACK_B32>(
        t.to, t.x, Reg::CreateMask<float, Reg::MaskPattern::VL8>());
    EACH_OF(8) t.dst.want(i, t.a.at(2 * i));
    t.dst.verify("PACK");

    uint16_t *from = t.from + 3, *to = t.to + 5;
    Reg::UnalignReg loading, storing;
    Reg::LoadUnAlignPre(loading, from);
    for (int step = 0; step < 3; step++) {
        Reg::LoadUnAlign(t.x, loading, from, 70);
        Reg::StoreUnAlign(to, t.x, storing, 70);
    }
    Reg::StoreUnAlignPost(to, storing, 0);
    EACH_OF(210) t.dst.want(5 + i, t.a.at(3 + i));
    t.dst.verify("unaligned");
}

KERNEL_TEST(gather_scatter_and_squeeze, "950")
{
    TPipe pipe;
    Bench<uint32_t> t(pipe);
    EACH_OF(64) t.b.set(i, i * 37 % 101);
    t.load();
    EXPECT_LANES(Reg::Gather(t.result, t.from, t.y, t.all), t.a.at(i * 37 % 101));
    EXPECT_LANES(Reg::Squeeze(t.result, t.x, Reg::CreateMask<uint32_t, Reg::MaskPattern::M4>()),
                 i < 16 ? t.a.at(4 * i) : 0);
    Reg::Scatter(t.to, t.x, t.y, t.all);
    EACH_OF(64) t.dst.want(i * 37 % 101, t.a.at(i));
    t.dst.verify("Scatter");
}

KERNEL_TEST(a_pair_of_registers, "950")
{
    TPipe pipe;
    Local<int64_t> dst(pipe), a(pipe);
    EACH_OF(64) a.set(i, a.at(i) * 3e9);
    RegTensor<int64_t, Reg::RegTraitNumTwo> x;
    uint32_t left = 50;
    const MaskReg some = Reg::UpdateMask<int64_t, Reg::RegTraitNumTwo>(left);
    Reg::LoadAlign(x, a.tensor.GetPhyAddr());
    Reg::Muls(x, x, -7, some);
    Reg::StoreAlign(dst.tensor.GetPhyAddr(), x, some);
    EACH_OF(50) dst.want(i, -7 * a.at(i));
    dst.verify("Muls");
}

KERNEL_TEST(casts_keep_their_lanes, "950")
{
    using Reg::MaskMergeMode, Reg::RegLayout, Reg::SatMode;
    static constexpr Reg::CastTrait odd = {RegLayout::ONE, SatMode::NO_SAT, MaskMergeMode::ZEROING,
                                           RoundMode::CAST_FLOOR};
    TPipe pipe;
    Bench<half> halves(pipe);
    {
        Bench<float> t(pipe);
        EXPECT_LANES((Reg::Cast<float, half, odd>(t.result, halves.x, t.all)),
                     halves.a.at(2 * i + 1));
    }
    Bench<int8_t> t(pipe);
    halves.a.set(0, 259);
    halves.load();
    for (const int is_global : {1, 0}) {
        SetCtrlSpr<60, 60>(is_global);
        EXPECT_LANES((Reg::Cast<int8_t, half, odd>(t.result, halves.x, halves.all)),
                     i == 1  ? (is_global ? 127 : 3)
                     : i % 2 ? std::floor(halves.a.at(i / 2))
                             : 0);
    }
}

#endif
