// IMPL_OP*: registering the inference and tiling functions by macro.
#ifndef ASCCPU_COMPAT_HOST_REGISTRY_H
#define ASCCPU_COMPAT_HOST_REGISTRY_H

#include "contexts.h"
#include "tiling_data.h"

namespace ops {
class OpAttrDef;
}

namespace asc_compat {

template <typename Context> using Callback = ge::graphStatus (*)(Context *);

struct Functions {
    Callback<gert::InferShapeContext> infer_shapes;
    Callback<gert::InferDataTypeContext> infer_dtypes;
    Callback<gert::TilingContext> tile;
    Callback<gert::TilingParseContext> parse;
    void *(*make_compile_info)();
    void (*free_compile_info)(void *);
    std::vector<asc_op_attribute> private_attributes; // after those of the definition
};

Functions &functions_of(const char *op);
void add_private_attribute(Functions &functions, const ops::OpAttrDef &attribute);

} // namespace asc_compat

namespace gert {

enum class TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class OpImplRegisterV2 {
    template <typename Context> using Callback = asc_compat::Callback<Context>;
    using Self = OpImplRegisterV2;

  public:
    explicit OpImplRegisterV2(const char *op) : functions_(&asc_compat::functions_of(op)) {}

    Self &InferShape(Callback<InferShapeContext> infer)
    {
        return functions_->infer_shapes = infer, *this;
    }
    Self &InferDataType(Callback<InferDataTypeContext> infer)
    {
        return functions_->infer_dtypes = infer, *this;
    }
    Self &InferOutDataTypeSameWithFirstInput()
    {
        return InferDataType([](InferDataTypeContext *context) {
            for (size_t i = 0; i < context->GetComputeNodeOutputNum(); i++)
                context->SetOutputDataType(i, context->GetInputDataType(0));
            return ge::GRAPH_SUCCESS;
        });
    }
    Self &Tiling(Callback<TilingContext> tile, size_t = 0)
    {
        return functions_->tile = tile, *this;
    }
    template <typename CompileInfo> Self &TilingParse(Callback<TilingParseContext> parse)
    {
        functions_->parse = parse;
        functions_->make_compile_info = []() -> void * { return new CompileInfo(); };
        functions_->free_compile_info = [](void *info) { delete static_cast<CompileInfo *>(info); };
        return *this;
    }

    Self &PrivateAttr(const char *name, int64_t value = 0);
    Self &PrivateAttr(const char *name, bool value);
    Self &PrivateAttr(const char *name, float value);
    Self &PrivateAttr(const char *name, const char *value);
    Self &PrivateAttr(const char *name, const std::vector<int64_t> &values);
    Self &PrivateAttr(const char *name, const std::vector<float> &values);

    // These name a prebuilt kernel, or are run by a device's runtime, and there are none.
    template <typename Function> Self &ExceptionDumpParseFunc(Function) { return *this; }
    template <typename Function> Self &OpExecuteFunc(Function) { return *this; }
    template <typename Function> Self &GenSimplifiedKey(Function) { return *this; }

    // Shapes are always known, and inputs' values always at hand.
    Self &InferShapeRange(Callback<InferShapeRangeContext>) { return *this; }
    template <typename Function> Self &InferFormat(Function) { return *this; }
    Self &HostInputs(std::initializer_list<int32_t>) { return *this; }
    Self &OutputShapeDependOnCompute(std::initializer_list<int32_t>) { return *this; }
    Self &InputsDataDependency(std::initializer_list<int32_t>) { return *this; }
    Self &TilingInputsDataDependency(std::initializer_list<int32_t>,
                                     std::initializer_list<TilingPlacement> = {})
    {
        return *this;
    }

  private:
    asc_compat::Functions *functions_;
};

} // namespace gert

#define IMPL_OP(op) ASC_COMPAT_AT_START(gert::OpImplRegisterV2) = gert::OpImplRegisterV2(#op)
#define IMPL_OP_INFERSHAPE IMPL_OP
#define IMPL_OP_OPTILING IMPL_OP
// The same function again, to be run on the device.
#define DEVICE_IMPL_OP_OPTILING(op) IMPL_OP(op on the device)

#endif
