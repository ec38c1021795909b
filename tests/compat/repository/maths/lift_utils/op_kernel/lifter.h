// A kernel finds this as ../lift_utils/lifter.h.
#pragma once

#include "kernel_operator.h"

// Each block adds `amount` to its share.
template <typename T> void lift_share(GM_ADDR x, GM_ADDR y, uint32_t share, float amount)
{
    using namespace AscendC;
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inputs;
    TQue<TPosition::VECOUT, 1> outputs;
    GlobalTensor<T> from, to;
    from.SetGlobalBuffer(reinterpret_cast<T *>(x) + GetBlockIdx() * share);
    to.SetGlobalBuffer(reinterpret_cast<T *>(y) + GetBlockIdx() * share);
    pipe.InitBuffer(inputs, 1, share * sizeof(T));
    pipe.InitBuffer(outputs, 1, share * sizeof(T));

    LocalTensor<T> in = inputs.AllocTensor<T>(), out = outputs.AllocTensor<T>();
    DataCopy(in, from, share);
    inputs.EnQue(in);
    in = inputs.DeQue<T>();
    Adds(out, in, static_cast<T>(amount), share);
    inputs.FreeTensor(in);
    outputs.EnQue(out);
    out = outputs.DeQue<T>();
    DataCopy(to, out, share);
    outputs.FreeTensor(out);
}
