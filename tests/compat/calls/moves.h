// Copies between GM and UB, and the calls that move elements within UB.
#include "rig.h"

// All in elements.
static void want_rows(Values &dst, int dst_pitch, const Values &src, int src_pitch, int rows,
                      int length, int first = 0)
{
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < length; i++)
            dst.want(first + row * dst_pitch + i, src.at(row * src_pitch + i));
}

KERNEL_TEST(copies_of_data_blocks, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe, 512), b(pipe, 512);
    Global<float> x, y;
    const auto copy = [](auto &dst, auto &src) {
        DataCopy(dst.tensor, src.tensor, 29);
        want_rows(dst, 0, src, 0, 1, 24);
        dst.verify("DataCopy by count");
        DataCopyParams params(3, 2, 1, 0);
        params.dstGap = 4;
        DataCopy(dst.tensor, src.tensor, params);
        want_rows(dst, 48, src, 24, 3, 16);
        dst.verify("DataCopy with gaps");
    };
    copy(a, x), copy(b, a), copy(y, b);
}

KERNEL_TEST(copies_with_padding, "910b4")
{
    TPipe pipe;
    Local<int16_t> a(pipe, 512);
    Global<int16_t> x, y;
    // Two rows of 11 elements, with gaps of 3 elements in GM and of a data block in UB.
    const auto verify = [&](int left, int width, const std::function<double(int row)> &filler) {
        for (int i = 0; i < 2 * width; i++)
            a.want(i / width * (width + 16) + i % width, filler(i / width));
        want_rows(a, width + 16, x, 14, 2, 11, left);
        a.verify("DataCopyPad in");
    };
    DataCopyPad(a.tensor, x.tensor, DataCopyExtParams(2, 22, 6, 1, 0), {true, 2, 4, -7});
    verify(2, 32, [](int) { return -7; });
    DataCopyPad(a.tensor, x.tensor, DataCopyParams(2, 22, 6, 1), DataCopyPadParams(true, 0, 1, 9));
    verify(0, 16, [](int) { return 9; });
    DataCopyPad(a.tensor, x.tensor, DataCopyExtParams(2, 22, 6, 1, 0), {true, 0, 0, -7});
    verify(0, 16, [&](int row) { return x.at(14 * row); });
    SetPadValue<int16_t>(5);
    DataCopyPad(a.tensor, x.tensor, DataCopyExtParams(2, 22, 6, 1, 0), {false, 1, 0, -7});
    verify(1, 16, [](int) { return 5; });

    DataCopyPad(y.tensor[1], a.tensor, DataCopyExtParams(3, 22, 1, 6, 0));
    want_rows(y, 14, a, 32, 3, 11, 1);
    DataCopyPad(y.tensor[100], a.tensor, DataCopyParams(2, 34, 0, 2));
    want_rows(y, 18, a, 32, 2, 17, 100);
    y.verify("DataCopyPad out");
}

KERNEL_TEST(atomics_and_fills, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe, 16);
    Global<float> y;
    const auto store = [&](Oracle oracle) {
        a.randomise(-20, 20, 4);
        DataCopy(y.tensor, a.tensor, 16);
        for (int i = 0; i < 16; i++)
            y.want(i, oracle(y.at(i), a.at(i), 0));
        y.verify("an atomic copy");
    };
    SetAtomicAdd<float>(), store(ORACLE(d + x));
    SetAtomicNone(), store(ORACLE(x));
    SetAtomicMax<float>(), store(ORACLE(std::max(d, x)));
    SetAtomicMin<float>(), store(ORACLE(std::min(d, x)));
    DisableDmaAtomic(), store(ORACLE(x));

    Fill(y.tensor, 100, 1.0F);
    InitGlobalMemory(y.tensor, 37, 2.0F);
    InitOutput(y.tensor, 5);
    for (int i = 0; i < 100; i++)
        y.want(i, i < 5 ? 0 : i < 37 ? 2 : 1);
    y.verify("Fill");
}

KERNEL_TEST(moves_under_a_mask, "host")
{
    TPipe pipe;
    Local<float> dst(pipe), a(pipe);
    Local<uint32_t> offsets(pipe);
    each_shape(
        64,
        [&](const Shape &s) {
            s.call(BOTH(Copy, (float), dst.tensor, a.tensor),
                   CopyRepeatParams(s.block[0], s.block[1], s.repeat[0], s.repeat[1]));
            s.each([&](int r, int lane) {
                dst.want(s.index(0, dst, r, lane), a.at(s.index(1, a, r, lane)));
            });
            dst.verify("Copy");
        },
        COUNT, COUNTER);

    for (int i = 0; i < 256; i++)
        offsets.set(i, 4 * random_below(500));
    const auto gather = [&](auto... rest) {
        Gather(dst.tensor, a.tensor, offsets.tensor, 40, rest...);
    };
    each_shape(
        64,
        [&](Shape s) {
            s.block[0] = 1;
            s.call(gather, gather, s.repeat[0]);
            s.each([&](int r, int lane) {
                dst.want(s.index(0, dst, r, lane), a.at(10 + offsets.at(64 * r + lane) / 4));
            });
            dst.verify("Gather");
        },
        COUNT, KEPT);
}

KERNEL_TEST(chosen_elements_are_packed, "910b4")
{
    TPipe pipe;
    Local<float> dst(pipe), a(pipe);
    Local<uint32_t> bits(pipe);
    bits.randomise(0, 1 << 30, 1);
    for (int pattern = 0; pattern <= 7; pattern++)
        for (const int lanes : {64, 75}) {
            uint64_t kept = 0, wanted = 0;
            if (pattern)
                GatherMask(dst.tensor, a.tensor, pattern, lanes != 64, lanes, {2, 3, 20, 0}, kept);
            else
                GatherMask(dst.tensor, a.tensor, bits.tensor, lanes != 64, lanes, {2, 3, 20, 1},
                           kept);
            for (int i = 0; i < 3 * lanes; i++) {
                const int r = i / lanes, lane = i % lanes;
                const bool chosen = pattern == 0 ? int(bits.at(8 * r + lane / 32)) >> lane % 32 & 1
                                    : pattern <= 2 ? lane % 2 == pattern - 1
                                                   : pattern == 7 || lane % 4 == pattern - 3;
                if (chosen)
                    dst.want(wanted++, a.at(160 * r + lane / 8 * 16 + lane % 8));
            }
            EXPECT(kept == wanted);
            dst.verify("GatherMask");
        }
}

KERNEL_TEST(fixed_patterns, "910b4")
{
    TPipe pipe;
    Local<half> dst(pipe), a(pipe);
    Brcb(dst.tensor, a.tensor, 3, {2, 17});
    for (int i = 0; i < 3 * 8 * 16; i++)
        dst.want((i / 128 * 17 + i / 16 % 8 * 2) * 16 + i % 16, a.at(i / 16));
    dst.verify("Brcb");

    Transpose(dst.tensor, a.tensor);
    for (int i = 0; i < 256; i++)
        dst.want(i, a.at(i % 16 * 16 + i / 16));
    dst.verify("Transpose");

    // Rows of 48 elements become rows of 16, in three repeats.
    LocalTensor<half> to[NCHW_CONV_ADDR_LIST_SIZE], from[NCHW_CONV_ADDR_LIST_SIZE];
    for (int i = 0; i < 16; i++)
        to[i] = dst.tensor[16 * i], from[i] = a.tensor[48 * i];
    TransDataTo5HD(to, from, TransDataTo5HDParams(false, false, 3, 16, 1));
    for (int i = 0; i < 16 * 48; i++)
        dst.want(i, a.at(i % 16 * 48 + i / 16));
    dst.verify("TransDataTo5HD");
}

KERNEL_TEST(merging_stops_at_an_exhausted_list, "910b4")
{
    TPipe pipe;
    Local<float> scores(pipe, 64), sorted(pipe, 128), merged(pipe, 128);
    Local<uint32_t> indices(pipe, 64);
    for (int i = 0; i < 64; i++) // the second group's scores lie between the first's 12 greatest
        scores.set(i, i < 32 ? 4 * i : 49 + i), indices.set(i, i);
    Sort32(sorted.tensor, scores.tensor, indices.tensor, 2);
    const uint16_t lengths[] = {32, 32, 0, 0};
    MrgSort(merged.tensor,
            MrgSortSrcList<float>(sorted.tensor, sorted.tensor[GetSortLen<float>(32)], {}, {}),
            MrgSort4Info(lengths, true, 3, 1));
    uint16_t taken[4];
    GetMrgSortResult(taken[0], taken[1], taken[2], taken[3]);
    EXPECT(taken[0] == 11 && taken[1] == 32);
    EXPECT(merged.tensor(0) == 124 && merged.tensor(GetSortOffset<float>(42)) == 81);
    EXPECT(merged.tensor.ReinterpretCast<uint32_t>()(1) == 31);
}
