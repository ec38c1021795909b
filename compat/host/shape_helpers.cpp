#include "shape_helpers.h"

// An operator's own globals, which are linked first, may copy these.
[[gnu::init_priority(101)]] const std::vector<int64_t> ge::UNKNOWN_SHAPE = {UNKNOWN_DIM},
                                                       ge::UNKNOWN_RANK = {UNKNOWN_DIM_NUM};

bool asc_compat::read_integers(const gert::Tensor *tensor, std::vector<int64_t> &values)
{
    const ge::DataType dtype = tensor ? tensor->GetDataType() : ge::DT_UNDEFINED;
    if (dtype != ge::DT_INT32 && dtype != ge::DT_INT64)
        return false;
    for (int64_t i = 0; i < tensor->GetShapeSize(); i++)
        values.push_back(dtype == ge::DT_INT32 ? tensor->GetData<int32_t>()[i]
                                               : tensor->GetData<int64_t>()[i]);
    return true;
}

ge::graphStatus asc_compat::reduce_shape(const gert::Shape &shape, const std::vector<int64_t> &axes,
                                         bool keep_dims, gert::Shape &result)
{
    const int64_t rank = std::max<int64_t>(shape.GetDimNum(), 1);
    bool reduced[gert::Shape::kMaxDimNum] = {};
    for (int64_t axis : axes) {
        OP_CHECK_IF(
            axis < -rank || axis >= rank,
            OP_LOGE("", "%s",
                    join("no axis ", axis, " in the shape ", Ops::Base::ToString(shape)).c_str()),
            return ge::GRAPH_FAILED);
        reduced[(axis + rank) % rank] = true;
    }
    gert::Shape left;
    for (size_t axis = 0; axis < shape.GetDimNum(); axis++)
        if (keep_dims || !reduced[axis])
            left.AppendDim(reduced[axis] ? 1 : shape[axis]);
    result = left;
    return ge::GRAPH_SUCCESS;
}

namespace Ops::Base {

std::string ToString(const gert::Shape &shape)
{
    return ToString(std::vector<int64_t>(&shape[0], &shape[0] + shape.GetDimNum()));
}

std::string ToString(const std::vector<int64_t> &values)
{
    std::string text;
    for (int64_t value : values)
        text += (text.empty() ? "" : ", ") + std::to_string(value);
    return "[" + text + "]";
}

std::string ToString(const std::vector<const gert::Shape *> &shapes)
{
    std::string text;
    for (const gert::Shape *shape : shapes)
        text += (text.empty() ? "" : ", ") + (shape ? ToString(*shape) : "null");
    return "[" + text + "]";
}

bool IsUnknownShape(const gert::Shape &shape)
{
    return std::count(&shape[0], &shape[0] + shape.GetDimNum(), ge::UNKNOWN_DIM) > 0;
}

void SetUnknownShape(int64_t rank, gert::Shape &shape)
{
    shape.SetScalar();
    while (rank-- > 0)
        shape.AppendDim(ge::UNKNOWN_DIM);
}

const gert::Shape &EnsureNotScalar(const gert::Shape &shape)
{
    static const gert::Shape one = {1};
    return shape.IsScalar() ? one : shape;
}

bool BroadcastShape(const gert::Shape *a, const gert::Shape *b, gert::Shape *result)
{
    if (a->GetDimNum() < b->GetDimNum())
        std::swap(a, b);
    gert::Shape both = *a;
    for (size_t axis = 0; axis < b->GetDimNum(); axis++) {
        int64_t &length = both[a->GetDimNum() - b->GetDimNum() + axis];
        if (length == 1)
            length = (*b)[axis];
        OP_CHECK_IF((*b)[axis] != 1 && (*b)[axis] != length,
                    OP_LOGE("", "the shapes %s and %s do not broadcast", ToString(*a).c_str(),
                            ToString(*b).c_str()),
                    return false);
    }
    *result = both;
    return true;
}

bool BroadcastShape(const std::vector<const gert::Shape *> &shapes, gert::Shape *result)
{
    gert::Shape all;
    for (const gert::Shape *shape : shapes)
        if (!shape || !BroadcastShape(&all, shape, &all))
            return false;
    *result = all;
    return !shapes.empty();
}

ge::graphStatus InferShape4Elewise(gert::InferShapeContext *context)
{
    OP_CHECK_NULL_WITH_CONTEXT(context, context->GetInputShape(0));
    for (size_t i = 0; i < context->GetComputeNodeOutputNum(); i++)
        *context->GetOutputShape(i) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext *context, size_t inputs)
{
    gert::Shape *result = context->GetOutputShape(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, result);
    result->SetScalar();
    for (size_t i = 0; i < inputs; i++) {
        OP_CHECK_NULL_WITH_CONTEXT(context, context->GetInputShape(i));
        if (!BroadcastShape(result, context->GetInputShape(i), result))
            return ge::GRAPH_FAILED;
    }
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext *context)
{
    return InferShape4Broadcast(context, context->GetComputeNodeInputNum());
}

ge::graphStatus InferShape4Reduce(gert::InferShapeContext *context)
{
    std::vector<int64_t> axes;
    OP_CHECK_IF(
        !asc_compat::read_integers(context->GetInputTensor(1), axes),
        OP_LOGE(context, "InferShape4Reduce needs the axes as a second input of int32 or int64"),
        return ge::GRAPH_FAILED);
    const bool *keep_dims = context->GetAttrs()->GetBool(0);
    return asc_compat::reduce_shape(*context->GetInputShape(0), axes, keep_dims && *keep_dims,
                                    *context->GetOutputShape(0));
}

} // namespace Ops::Base
