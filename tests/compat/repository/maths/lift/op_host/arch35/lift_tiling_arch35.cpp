// For another chip, and in need of a checkout.
#include "atvoss/elewise/elewise_tiling.h"

namespace optiling
{

ge::graphStatus tile_for_registers(gert::TilingContext *context)
{
    return refuse(context);
}

} // namespace optiling
