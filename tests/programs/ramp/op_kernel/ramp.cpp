// Ramp, by the scalar unit.
#include "ramp.h"

#include "kernel_operator.h"

extern "C" __global__ __aicore__ void ramp(GM_ADDR x, GM_ADDR start, GM_ADDR, GM_ADDR, GM_ADDR,
                                           GM_ADDR tiling)
{
    using namespace AscendC;
    GET_TILING_DATA_WITH_STRUCT(RampTiling, plan, tiling);
    GlobalTensor<float> xs, first;
    xs.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(x));
    first.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(start));
    assert(plan.step >= 0, "downhill");
    for (int64_t i = 0; i < plan.count; i++)
        xs.SetValue(i, xs.GetValue(i) + first.GetValue(0) + float(plan.step * i + plan.bias));
    DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE>(xs);
}
