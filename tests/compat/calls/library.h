// The adapters of the high-level calls: each operand must reach its place. tests/library has the
// arithmetic.
#include "rig.h"

static double over(int count, const std::function<double(int)> &term)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += term(i);
    return sum;
}

KERNEL_TEST(softmax_and_its_flash_form, "910b4")
{
    TPipe pipe;
    Local<float> x(pipe, 48), y(pipe, 48), sum(pipe, 16), max(pipe, 16), scale(pipe, 16);
    x.randomise(-2, 2, 4);
    x.set(3, 2), x.set(30, 2);
    const auto total = [&](int row) {
        return over(20, [&](int i) { return std::exp(x.at(row * 24 + i) - 2); });
    };
    SoftMax<float>(y.tensor, sum.tensor, max.tensor, x.tensor, SoftMaxTiling(), {2, 24, 2, 20});
    for (int i = 0; i < 48; i++)
        y.want(i, std::exp(x.at(i) - 2) / total(i / 24)), sum.want(i / 3, total(i / 24)),
            max.want(i / 3, 2);
    y.verify("SoftMax", 1e-5), sum.verify("its sum", 1e-5), max.verify("its max");

    for (int i = 0; i < 16; i++)
        max.set(i, 1);
    SoftmaxFlashV2<float, true>(y.tensor, sum.tensor, max.tensor, x.tensor, scale.tensor,
                                sum.tensor, max.tensor, SoftMaxTiling(), {2, 24, 2, 20});
    for (int i = 0; i < 48; i++) {
        y.want(i, std::exp(x.at(i) - 2)), max.want(i / 3, 2), scale.want(i / 3, std::exp(-1));
        sum.want(i / 3, total(i / 24) * (1 + std::exp(-1)));
    }
    y.verify("SoftmaxFlashV2", 1e-5), sum.verify("its sum", 1e-5), max.verify("its max");
    scale.verify("its expMax", 1e-5);
}

KERNEL_TEST(norms_take_their_shape_from_a_tiling, "910b4")
{
    TPipe pipe;
    Local<float> x(pipe, 32), y(pipe, 32), gamma(pipe, 16), beta(pipe, 16), mean(pipe, 8),
        variance(pipe, 8);
    beta.randomise(100, 120, 1);
    LayerNormTiling tiling;
    tiling.bLength = 1, tiling.sLength = 2, tiling.hLength = tiling.originalHLength = 16;
    LayerNorm(y.tensor, mean.tensor, variance.tensor, x.tensor, gamma.tensor, beta.tensor, 0.5F,
              tiling);
    for (int i = 0; i < 32; i++) {
        const int row = i / 16;
        const double centre = over(16, [&](int j) { return x.at(row * 16 + j) / 16; });
        const double spread =
            over(16, [&](int j) { return std::pow(x.at(row * 16 + j) - centre, 2) / 16; });
        mean.want(row, centre), variance.want(row, spread);
        y.want(i,
               (x.at(i) - centre) / std::sqrt(spread + 0.5) * gamma.at(i % 16) + beta.at(i % 16));
    }
    y.verify("LayerNorm", 1e-5), mean.verify("its mean", 1e-5),
        variance.verify("its variance", 1e-5);
}

KERNEL_TEST(selecting_quantising_and_reducing, "910b4")
{
    TPipe pipe;
    Local<float> x(pipe, 64), y(pipe, 64), scale(pipe, 32);
    Local<uint8_t> mask(pipe, 64), room(pipe, 2048);
    Local<int32_t> sums(pipe, 64);
    mask.randomise(0, 2, 1);
    SelectWithBytesMask(y.tensor, x.tensor, 99.0F, mask.tensor, room.tensor, {2, 32, 32});
    for (int i = 0; i < 64; i++)
        y.want(i, mask.at(i) ? 99 : x.at(i));
    y.verify("SelectWithBytesMask");
    AscendDequant(y.tensor, sums.tensor, scale.tensor, room.tensor, DequantParams{2, 32, 32});
    for (int i = 0; i < 64; i++)
        y.want(i, sums.at(i) * scale.at(i % 32));
    y.verify("AscendDequant");
    SwiGLU(y.tensor, x.tensor, scale.tensor, 0.5F, 32);
    for (int i = 0; i < 32; i++)
        y.want(i, x.at(i) * scale.at(i) / (1 + std::exp(-0.5 * scale.at(i))));
    y.verify("SwiGLU", 1e-5);
    const uint32_t shape[] = {4, 13};
    ReduceSum<float, Pattern::Reduce::RA>(y.tensor, x.tensor, room.tensor, shape, true);
    for (int i = 0; i < 13; i++)
        y.want(i, over(4, [&](int row) { return x.at(16 * row + i); }));
    y.verify("ReduceSum RA");
}
