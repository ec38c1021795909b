// The stock helpers for shape inference.
#ifndef ASCCPU_COMPAT_HOST_SHAPE_HELPERS_H
#define ASCCPU_COMPAT_HOST_SHAPE_HELPERS_H

#include "contexts.h"

namespace Ops::Base {

std::string ToString(const gert::Shape &shape);
inline std::string ToString(ge::DataType dtype)
{
    return ge::TypeUtils::DataTypeToSerialString(dtype);
}
inline std::string ToString(ge::Format format)
{
    return ge::GetFormatName(format);
}

std::string ToString(const std::vector<int64_t> &values);
std::string ToString(const std::vector<const gert::Shape *> &shapes);

template <typename Rank, typename Axis> bool CheckAxisBounds(Rank rank, Axis axis)
{
    return static_cast<int64_t>(axis) >= -static_cast<int64_t>(rank) &&
           static_cast<int64_t>(axis) < static_cast<int64_t>(rank);
}

inline bool IsUnknownRank(const gert::Shape &shape)
{
    return shape == gert::Shape{ge::UNKNOWN_DIM_NUM};
}
inline void SetUnknownRank(gert::Shape &shape)
{
    shape = {ge::UNKNOWN_DIM_NUM};
}
bool IsUnknownShape(const gert::Shape &shape);
void SetUnknownShape(int64_t rank, gert::Shape &shape);

// A scalar's shape becomes (1).
const gert::Shape &EnsureNotScalar(const gert::Shape &shape);

bool BroadcastShape(const gert::Shape *a, const gert::Shape *b, gert::Shape *result);
bool BroadcastShape(const std::vector<const gert::Shape *> &shapes, gert::Shape *result);

// Every output gets the first input's shape.
ge::graphStatus InferShape4Elewise(gert::InferShapeContext *context);

// The first output gets the shape that the first `inputs` inputs broadcast to.
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext *context, size_t inputs);
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext *context);

// The axes are the second input, and keep_dims is the first attribute.
ge::graphStatus InferShape4Reduce(gert::InferShapeContext *context);

} // namespace Ops::Base

namespace asc_compat {

ge::graphStatus reduce_shape(const gert::Shape &shape, const std::vector<int64_t> &axes,
                             bool keep_dims, gert::Shape &result);

// False unless the tensor holds int32 or int64.
bool read_integers(const gert::Tensor *tensor, std::vector<int64_t> &values);

} // namespace asc_compat

namespace Ops::Base {

template <typename T>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape *shape, const T *axes, int32_t count,
                                       gert::Shape *result)
{
    return asc_compat::reduce_shape(*shape, std::vector<int64_t>(axes, axes + count), true,
                                    *result);
}

template <typename T>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape *shape, const T *axes, int32_t count,
                                          gert::Shape *result)
{
    return asc_compat::reduce_shape(*shape, std::vector<int64_t>(axes, axes + count), false,
                                    *result);
}

template <typename T>
ge::graphStatus ReduceDims(const gert::Shape *shape, const gert::Tensor *axes, int32_t count,
                           bool keep_dims, gert::Shape *result)
{
    return (keep_dims ? ReduceDimsWithKeepDims<T>
                      : ReduceDimsWithoutKeepDims<T>)(shape, axes->GetData<T>(), count, result);
}

template <typename T> bool GetValueToShape(const gert::Tensor *tensor, gert::Shape &shape)
{
    shape.SetScalar();
    for (int64_t i = 0; i < tensor->GetShapeSize(); i++)
        shape.AppendDim(tensor->GetData<T>()[i]);
    return true;
}

template <typename Context, typename T> bool GetConstInt(Context *context, int64_t input, T &value)
{
    std::vector<int64_t> values;
    if (!asc_compat::read_integers(context->GetInputTensor(input), values) || values.empty())
        return false;
    value = static_cast<T>(values[0]);
    return true;
}

template <typename Context>
bool GetConstIntToShape(Context *context, int64_t input, gert::Shape &shape)
{
    std::vector<int64_t> values;
    if (!asc_compat::read_integers(context->GetInputTensor(input), values))
        return false;
    shape.SetScalar();
    for (int64_t value : values)
        shape.AppendDim(value);
    return true;
}

} // namespace Ops::Base

#endif
