// y = x + key, in two blocks, spread over a repository as the large ones spread their operators.
#include "register/op_def_registry.h"

namespace ops
{

struct Lift : OpDef {
    explicit Lift(const char *name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
        Output("y").ParamType(REQUIRED).Follow("x", FollowType::DTYPE);
        Attr("key").AttrType(OPTIONAL).Int(1);
        AICore().AddConfig("ascend910b");
        AICore().AddConfig("ascend950");
    }
};
OP_ADD(Lift);

} // namespace ops
