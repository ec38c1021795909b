#include "log/log.h"
#include "register/tilingdata_base.h"
#include "shares.h"

namespace optiling
{

BEGIN_TILING_DATA_DEF(LiftTiling)
TILING_DATA_FIELD_DEF(uint32_t, share)
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Lift, LiftTiling)

ge::graphStatus tile_for_registers(gert::TilingContext *context);

static ge::graphStatus tile(gert::TilingContext *context)
{
    if (*context->GetAttrs()->GetInt(0) < 0)
        return tile_for_registers(context);
    const auto blocks = static_cast<uint32_t>(*context->GetAttrs()->GetInt(1));
    LiftTiling data;
    data.SetDataPtr(context->GetRawTilingData()->GetData());
    data.set_share(shared::Shares(context->GetInputTensor(0)->GetShapeSize()).each(blocks));
    context->GetRawTilingData()->SetDataSize(data.GetDataSize());
    context->SetTilingKey(*context->GetAttrs()->GetInt(0));
    return context->SetBlockDim(blocks);
}

IMPL_OP_OPTILING(Lift).Tiling(tile).PrivateAttr("blocks", int64_t{2});

} // namespace optiling
