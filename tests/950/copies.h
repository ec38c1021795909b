// Multi-axis and compact copies, and loop mode.
#include "../compat/calls/rig.h"

template <const NdDmaConfig &config> void copy_random_boxes()
{
    TPipe pipe;
    Global<int16_t> src(512);
    Local<int16_t> dst(pipe);
    for (int round = 0; round < 200; round++) {
        NdDmaParams<int16_t, 3> params = {{}, 77};
        NdDmaLoopInfo<3> &loops = params.loopInfo;
        int padded[3];
        for (int axis = 0, stride = 1, packed = 1; axis < 3; axis++) {
            loops.loopSize[axis] = 1 + random_below(5);
            loops.loopLpSize[axis] = random_below(4) / 3;
            loops.loopRpSize[axis] = random_below(4) / 3 * 2;
            loops.loopSrcStride[axis] = random_below(2) ? packed : random_below(30);
            loops.loopDstStride[axis] = stride += random_below(4) / 3;
            padded[axis] = loops.loopLpSize[axis] + loops.loopSize[axis] + loops.loopRpSize[axis];
            stride *= padded[axis];
            packed *= loops.loopSize[axis];
        }
        DataCopy<int16_t, 3, config>(dst.tensor, src.tensor, params);
        for (int element = 0; element < padded[0] * padded[1] * padded[2]; element++) {
            int from = 0, to = 0;
            bool is_padding = false;
            for (int axis = 0, rest = element; axis < 3; rest /= padded[axis++]) {
                const int index = rest % padded[axis] - loops.loopLpSize[axis];
                const int nearest = Std::min(Std::max(index, 0), int(loops.loopSize[axis]) - 1);
                is_padding |= index != nearest;
                from += nearest * loops.loopSrcStride[axis];
                to += rest % padded[axis] * loops.loopDstStride[axis];
            }
            dst.want(to, is_padding && !config.isNearestValueMode ? 77 : src.at(from));
        }
        dst.verify("DataCopy");
    }
}

KERNEL_TEST(axes_with_constant_padding, "950")
{
    copy_random_boxes<kDefaultNdDmaConfig>();
}

KERNEL_TEST(axes_with_nearest_padding, "950")
{
    static constexpr NdDmaConfig nearest = {true};
    copy_random_boxes<nearest>();
}

KERNEL_TEST(compact_rows_in_two_loops, "950")
{
    TPipe pipe;
    Global<float> src(512), out(512);
    Local<float> ub(pipe);
    SetLoopModePara({2, 3, 80, 64, 400, 160}, DataCopyMVType::OUT_TO_UB);
    DataCopyPad<float, PaddingMode::Compact>(ub.tensor, src.tensor, {3, 20, 4, 0, 0},
                                             DataCopyPadExtParams<float>{true, 0, 1, 9});
    ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
    SetLoopModePara({2, 3, 64, 200, 160, 440}, DataCopyMVType::UB_TO_OUT);
    DataCopyPad<float, PaddingMode::Compact>(out.tensor, ub.tensor, {3, 20, 0, 8, 0});
    ResetLoopModePara(DataCopyMVType::UB_TO_OUT);
    for (int outer = 0; outer < 3; outer++)
        for (int inner = 0; inner < 2; inner++) {
            for (int i = 0; i < 15; i++) {
                const double value = src.at(outer * 100 + inner * 20 + i / 5 * 6 + i % 5);
                ub.want(outer * 40 + inner * 16 + i, value);
                out.want(outer * 110 + inner * 50 + i / 5 * 7 + i % 5, value);
            }
            ub.want(outer * 40 + inner * 16 + 15, 9);
        }
    ub.verify("in");
    out.verify("out");

    DataCopy(ub.tensor, src.tensor[8], DataCopyParams{1, 1, 0, 0});
    for (int i = 0; i < 8; i++)
        ub.want(i, src.at(8 + i));
    ub.verify("after the reset");
}
