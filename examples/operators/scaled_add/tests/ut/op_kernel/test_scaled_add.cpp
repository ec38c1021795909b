// The kernel alone, with tiling data made by hand.
#include "tikicpulib.h"

#include <gtest/gtest.h>

extern "C" __global__ __aicore__ void scaled_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace,
                                                 GM_ADDR tiling);

TEST(ScaledAdd, ScalesATailToo)
{
    const uint64_t count = 2050;
    auto *x = static_cast<float *>(AscendC::GmAlloc(count * sizeof(float)));
    auto *z = static_cast<float *>(AscendC::GmAlloc(count * sizeof(float)));
    auto *tiling = static_cast<ScaledAddTiling *>(AscendC::GmAlloc(sizeof(ScaledAddTiling)));
    for (uint64_t i = 0; i < count; i++)
        x[i] = static_cast<float>(i);
    *tiling = {3, count};

    AscendC::SetKernelMode(KernelMode::AIV_MODE);
    ICPU_SET_TILING_KEY(1);
    ICPU_RUN_KF(scaled_add, 2, reinterpret_cast<uint8_t *>(x), nullptr,
                reinterpret_cast<uint8_t *>(z), nullptr, reinterpret_cast<uint8_t *>(tiling));
    for (uint64_t i = 0; i < count; i++)
        ASSERT_EQ(z[i], static_cast<float>(3 * i));
    AscendC::GmFree(x);
    AscendC::GmFree(z);
    AscendC::GmFree(tiling);
}
