// Converts between the dtypes that are only stored and those that hold their values.
#include "op_kernel/math_util.h"
#include "register/op_def_registry.h"
#include "register/op_impl_registry.h"

namespace
{

constexpr int64_t INT_MAX = 256; // published sources take the C library's names

ge::graphStatus Tile(gert::TilingContext *context)
{
    const int64_t count = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    *context->GetTilingData<int64_t>() = count;
    context->SetBlockDim(1);
    return count <= INT_MAX ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

} // namespace

IMPL_OP_OPTILING(Recode).Tiling(Tile);
IMPL_OP_INFERSHAPE(Recode).InferShape(Ops::Base::InferShape4Elewise);

namespace ops
{

class Recode : public OpDef
{
  public:
    explicit Recode(const char *name) : OpDef(name)
    {
        using namespace ge;
        Input("x").DataType({DT_FLOAT8_E4M3FN, DT_FLOAT, DT_FLOAT4_E2M1, DT_INT4, DT_INT8, DT_UINT1,
                             DT_COMPLEX32, DT_FLOAT16});
        Output("y").DataType(
            {DT_FLOAT, DT_FLOAT8_E5M2, DT_FLOAT, DT_INT8, DT_INT4, DT_INT8, DT_FLOAT, DT_FLOAT16});
        AICore().AddConfig("ascend950");
    }
};

OP_ADD(Recode);

} // namespace ops
