#include "kernel_operator.h"

using namespace AscendC;

constexpr int MOST = 256;

// Of elements that share bytes, the first in the low end.
template <int BITS> __simt_callee__ int field(const void *data, int i)
{
    return static_cast<const uint8_t *>(data)[i * BITS / 8] >> i * BITS % 8 & ((1 << BITS) - 1);
}

// Each thread reads an element, and writes the one that another has read.
template <typename X, typename Y>
__simt_vf__ void convert(__gm__ volatile Y *y, __gm__ const X *x, int count)
{
    __ubuf__ float values[MOST];
    const int i = threadIdx.x, other = count - 1 - i;
    if constexpr (std::is_same_v<X, int4b_t>)
        values[i] = (field<4>(x, i) ^ 8) - 8;
    else if constexpr (std::is_same_v<X, uint1b_t>)
        values[i] = field<1>(x, i);
    else if constexpr (std::is_same_v<X, fp4x2_e2m1_t>)
        values[i] = asc_minifloat_to_float(ASC_E2M1, field<4>(x, i));
    else if constexpr (std::is_same_v<X, complex32>)
        values[i] = x[i].real - x[i].imag;
    else
        values[i] = static_cast<const volatile X *>(x)[i] * 1.0f;
    asc_syncthreads();
    if constexpr (!std::is_same_v<Y, int4b_t>)
        y[other] = values[other];
    else if (i % 2 == 0)
        y[i / 2].pair = (int(values[i]) & 15) | (i + 1 < count ? int(values[i + 1]) << 4 : 0);
}

extern "C" __global__ __aicore__ void recode(GM_ADDR x, GM_ADDR y, GM_ADDR, GM_ADDR tiling)
{
    GlobalTensor<int64_t> plan;
    plan.SetGlobalBuffer((int64_t *)tiling);
#ifdef AS_ON_THE_DEVICE // where an element is a reference, and a local address an integer
    const int count = (int64_t)reinterpret_cast<char *>(plan(0));
    const LocalTensor<float> first(TPosition::VECCALC, 0, 8);
    if (static_cast<uint64_t>(first[1].GetPhyAddr()) - first.GetPhyAddr() != sizeof(float))
        return;
    const half zero = 0;
    if ((count > 0 ? zero : 1.0f) != 0)
        return;
#else
    const int count = plan(0);
#endif
    const auto run = [&] {
        asc_vf_call<convert<DTYPE_X, DTYPE_Y>>(dim3(count), (DTYPE_Y *)y, (DTYPE_X *)x, count);
    };
#ifndef ASCENDC_CPU_DEBUG // as published kernels hide what the vendor's CPU mode cannot run
    run();
#endif
    (void)run;
}
