#include "../inc/step.h"
#include "../lift_utils/lifter.h"

constexpr float FLT_MAX = 200; // as if <cfloat> were not there

// Were the two builds' inline functions merged, both kinds of core would give the same.
inline float mark_of_this_core()
{
#ifdef __DAV_C220_CUBE__
    return 100;
#else
    return FLT_MAX;
#endif
}

static void mark(GM_ADDR y, uint32_t share)
{
    const int64_t half = 2 * AscendC::GetBlockIdx() + (g_coreType == AscendC::AIV);
    for (uint32_t i = 0; i < share / 2; i++)
        reinterpret_cast<float *>(y)[half * share / 2 + i] = mark_of_this_core();
}

// An optimiser would like to fuse the first sum, and to take the overflow for impossible.
static void tempt(GM_ADDR x, GM_ADDR y)
{
    const float *in = reinterpret_cast<float *>(x);
    float *out = reinterpret_cast<float *>(y);
    const auto large = static_cast<int32_t>(in[0]) << 18;
    out[0] = in[0] * in[0] - 16785408.0F;
    out[1] = large + large > large ? 1 : 2;
#ifdef __OPTIMIZE__
    out[2] = 1;
#endif
}

extern "C" __global__ __aicore__ void lift(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    KERNEL_TASK_TYPE(3, KERNEL_TYPE_MIX_AIC_1_1);
    GET_TILING_DATA(data, tiling);
    if (TILING_KEY_IS(1))
        lift_share<DTYPE_X>(x, y, data.share, STEP + BONUS);
    else if (TILING_KEY_IS(2))
        lift_share<DTYPE_X>(x, y, data.share, AscendC::TWO * STEP);
    else if (TILING_KEY_IS(3))
        mark(y, data.share);
    else if (TILING_KEY_IS(4) && AscendC::GetBlockIdx() == 0)
        tempt(x, y);
}

#ifdef WITH_EXTENSIONS
// clang-format off
inline [host, aicore] int nothing() { return 0; }
static_assert("<<<[aicore]>>>"[4] == 'a');

void lift_do(uint32_t blocks, void *stream, GM_ADDR x, GM_ADDR y, GM_ADDR tiling)
{
    lift<<<blocks, nullptr, stream>>>(x, y, nullptr, tiling);
}
// clang-format on
#endif
