// x[i] += start + steps[1] * i + bias, for the kinds of argument that a two-phase call has.
#include "../op_kernel/ramp.h"
#include "register/op_def_registry.h"

#include <cstring>

static ge::graphStatus TileRamp(gert::TilingContext *context)
{
    const gert::RuntimeAttrs *attributes = context->GetAttrs();
    if (std::strcmp(attributes->GetStr(0), "up") != 0)
        return ge::GRAPH_FAILED;
    *context->GetTilingData<RampTiling>() = {
        context->GetInputShape(0)->GetStorageShape().GetShapeSize(),
        context->GetInputTensor(2)->GetData<int32_t>()[1], *attributes->GetInt(1)};
    context->GetWorkspaceSizes(1)[0] = 64;
    return context->SetBlockDim(1);
}

namespace ops
{

struct Ramp : OpDef {
    explicit Ramp(const char *name) : OpDef(name)
    {
        Input("x").DataType({ge::DT_FLOAT});
        Input("start").DataType({ge::DT_FLOAT}).Scalar();
        Input("steps").DataType({ge::DT_INT32}).ValueDepend(REQUIRED);
        Output("x").DataType({ge::DT_FLOAT});
        Attr("default").AttrType(OPTIONAL).String("up");
        Attr("bias").AttrType(OPTIONAL).Int(0).Version(2);
        AICore().SetTiling(TileRamp).AddConfig("ascend910b");
    }
};

OP_ADD(Ramp);

} // namespace ops
