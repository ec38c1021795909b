// The calls that narrow what they compute, and sliced copies.
#include "rig.h"

#include <algorithm>

KERNEL_TEST(narrowing_binary_calls, "910b4")
{
    TPipe pipe;
    Local<half> a(pipe), b(pipe), narrowed(pipe);
    Local<int8_t> bytes(pipe);
    Local<int32_t> whole(pipe), more(pipe);
    MulCast(bytes.tensor, a.tensor, b.tensor, 300);
    for (int i = 0; i < 300; i++)
        bytes.want(i, std::clamp(std::nearbyint(float(half(a.at(i) * b.at(i)))), -128.0f, 127.0f));
    bytes.verify("MulCast");

    SubReluCast(bytes.tensor, a.tensor, b.tensor, 40, 2, {1, 1, 2, 5, 8, 16});
    for (int repeat = 0; repeat < 2; repeat++)
        for (int i = 0; i < 40; i++) {
            const double difference =
                a.at(128 * repeat + i) - b.at(256 * repeat + i / 16 * 32 + i % 16);
            bytes.want(160 * repeat + i, std::nearbyint(std::max(difference, 0.0)));
        }
    bytes.verify("SubReluCast");

    SetDeqScale(half(0.25));
    AddDeqRelu(narrowed.tensor, whole.tensor, more.tensor, 100);
    for (int i = 0; i < 100; i++)
        narrowed.want(i, std::max(whole.at(i) + more.at(i), 0.0) / 4);
    narrowed.verify("AddDeqRelu");
}

KERNEL_TEST(cast_dequant, "910b4")
{
    TPipe pipe;
    Local<int16_t> source(pipe);
    Local<int8_t> bytes(pipe);
    SetDeqScale(8.5f, -3, true);
    CastDeq<int8_t, int16_t, false, false>(bytes.tensor, source.tensor, 150);
    for (int i = 0; i < 150; i++)
        bytes.want(i / 16 * 32 + i % 16,
                   std::clamp(std::nearbyint(8.5 * source.at(i)) - 3, -128.0, 127.0));
    bytes.verify("CastDeq");

    VdeqInfo each;
    for (int16_t lane = 0; lane < 16; lane++) {
        each.vdeqScale[lane] = 2;
        each.vdeqOffset[lane] = lane;
        each.vdeqSignMode[lane] = true;
    }
    SetDeqScale(local<uint64_t>(pipe, 16), each);
    CastDeq(bytes.tensor, source.tensor, 32);
    for (int i = 0; i < 32; i++)
        bytes.want(i / 16 * 32 + 16 + i % 16, 2 * source.at(i) + i % 16);
    bytes.verify("CastDeq by lanes");
}

KERNEL_TEST(sliced_copy, "910b4")
{
    TPipe pipe;
    Global<float> source;
    Local<float> target(pipe);
    const SliceInfo from[] = {{3, 23, 5, 1, 40}, {1, 4, 2, 1, 5}},
                    to[] = {{0, 15, 0, 1, 16}, {0, 1, 0, 1, 2}};
    DataCopy(target.tensor, source.tensor, to, from, 2);
    int next = 0;
    for (int first : {43, 56, 163, 176})
        for (int i = 0; i < 8; i++)
            target.want(next++, source.at(first + i));
    target.verify("DataCopy");
}
