#include "../inc/step.h"
#include "../lift_utils/lifter.h"

extern "C" __global__ __aicore__ void lift(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    if (TILING_KEY_IS(1))
        lift_share<DTYPE_X>(x, y, data.share, STEP + BONUS);
    else if (TILING_KEY_IS(2))
        lift_share<DTYPE_X>(x, y, data.share, 2 * STEP);
}
