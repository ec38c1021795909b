// x *= factor, in place.
#include "scale.h"

#include "kernel_operator.h"

extern "C" __global__ __aicore__ void scale(GM_ADDR x, float factor, ScaleTiling tiling)
{
    using namespace AscendC;
    GlobalTensor<float> own;
    own.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(x) + GetBlockIdx() * tiling.per_block);

    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::VECOUT, 1> out;
    pipe.InitBuffer(in, 1, tiling.per_block * sizeof(float));
    pipe.InitBuffer(out, 1, tiling.per_block * sizeof(float));

    LocalTensor<float> source = in.AllocTensor<float>(), result = out.AllocTensor<float>();
    DataCopy(source, own, tiling.per_block);
    in.EnQue(source);
    source = in.DeQue<float>();
    Muls(result, source, factor, tiling.per_block);
    in.FreeTensor(source);
    out.EnQue(result);
    result = out.DeQue<float>();
    if (GetBlockIdx() == 1) {
        assert(tiling.per_block >= 4, "only %u elements", tiling.per_block);
        printf("scaled by %g", factor);
        DumpTensor(result, 0, 4);
    }
    DataCopy(own, result, tiling.per_block);
    out.FreeTensor(result);
}
