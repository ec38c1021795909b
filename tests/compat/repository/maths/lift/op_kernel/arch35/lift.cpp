#include "../../lift_utils/lifter.h"

extern "C" __global__ __aicore__ void lift(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    lift_share<DTYPE_X>(x, y, data.share, __NPU_ARCH__);
}
