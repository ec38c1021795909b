// Shapes, and tensors as the host's functions see them.
#ifndef ASCCPU_COMPAT_HOST_TENSOR_H
#define ASCCPU_COMPAT_HOST_TENSOR_H

#include "types.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace gert {

class Shape {
  public:
    static constexpr size_t kMaxDimNum = 25;
    static constexpr int64_t kInvalidDimValue = std::numeric_limits<int64_t>::min();

    Shape() = default;
    Shape(const std::initializer_list<int64_t> &dims)
    {
        for (int64_t dim : dims)
            AppendDim(dim);
    }

    size_t GetDimNum() const { return rank_; }
    void SetDimNum(size_t rank) { rank_ = std::min(rank, kMaxDimNum); }
    bool IsScalar() const { return rank_ == 0; }
    void SetScalar() { rank_ = 0; }
    int64_t GetDim(size_t axis) const { return axis < kMaxDimNum ? dims_[axis] : kInvalidDimValue; }
    // Setting an axis past the last one makes it the last.
    void SetDim(size_t axis, int64_t length)
    {
        if (axis >= kMaxDimNum)
            return;
        dims_[axis] = length;
        rank_ = std::max(rank_, axis + 1);
    }
    Shape &AppendDim(int64_t length)
    {
        SetDim(rank_, length);
        return *this;
    }
    int64_t GetShapeSize() const
    {
        int64_t count = 1;
        for (size_t axis = 0; axis < rank_; axis++)
            if (__builtin_mul_overflow(count, dims_[axis], &count))
                return kInvalidDimValue;
        return count;
    }
    const int64_t &operator[](size_t axis) const { return dims_[axis]; }
    int64_t &operator[](size_t axis) { return dims_[axis]; }
    bool operator==(const Shape &other) const
    {
        return std::equal(dims_, dims_ + rank_, other.dims_, other.dims_ + other.rank_);
    }
    bool operator!=(const Shape &other) const { return !(*this == other); }

  private:
    size_t rank_ = 0;
    int64_t dims_[kMaxDimNum] = {};
};

class Stride : public Shape {
  public:
    using Shape::Shape;
    int64_t GetStride(size_t axis) const { return GetDim(axis); }
    void SetStride(size_t axis, int64_t stride) { SetDim(axis, stride); }
    Stride &AppendStride(int64_t stride) { return AppendDim(stride), *this; }
};

enum TensorPlacement { kOnDeviceHbm, kOnHost, kFollowing, kOnDeviceP2p, kTensorPlacementEnd };

struct TensorPlacementUtils {
    static bool IsOnDevice(TensorPlacement place) { return !IsOnHost(place); }
    static bool IsOnHost(TensorPlacement place) { return place == kOnHost || place == kFollowing; }
};

class StorageShape {
  public:
    StorageShape() = default;
    StorageShape(const std::initializer_list<int64_t> &origin,
                 const std::initializer_list<int64_t> &storage)
        : origin_(origin), storage_(storage)
    {
    }
    const Shape &GetShape() const { return origin_; }
    const Shape &GetOriginShape() const { return origin_; }
    const Shape &GetStorageShape() const { return storage_; }
    Shape &MutableShape() { return origin_; }
    Shape &MutableOriginShape() { return origin_; }
    Shape &MutableStorageShape() { return storage_; }
    bool operator==(const StorageShape &other) const
    {
        return origin_ == other.origin_ && storage_ == other.storage_;
    }
    bool operator!=(const StorageShape &other) const { return !(*this == other); }

  private:
    Shape origin_, storage_;
};

class StorageFormat {
  public:
    explicit StorageFormat(ge::Format format) : format_(format) {}
    void SetOriginFormat(ge::Format format) { format_ = format; }
    void SetStorageFormat(ge::Format format) { format_ = format; }
    ge::Format GetOriginFormat() const { return format_; }
    ge::Format GetStorageFormat() const { return format_; }

  private:
    ge::Format format_;
};

class CompileTimeTensorDesc : public StorageFormat {
  public:
    CompileTimeTensorDesc(ge::DataType dtype, ge::Format format)
        : StorageFormat(format), dtype_(dtype)
    {
    }
    ge::DataType GetDataType() const { return dtype_; }
    void SetDataType(ge::DataType dtype) { dtype_ = dtype; }
    const StorageFormat &GetFormat() const { return *this; }

  private:
    ge::DataType dtype_;
};

// An input's values can always be read, whether or not the author declared a dependency on them.
class Tensor : public CompileTimeTensorDesc {
  public:
    Tensor(const Shape &shape, ge::DataType dtype, ge::Format format, void *data)
        : CompileTimeTensorDesc(dtype, format), data_(data)
    {
        shape_.MutableOriginShape() = shape_.MutableStorageShape() = shape;
    }
    const StorageShape &GetShape() const { return shape_; }
    const Shape &GetOriginShape() const { return shape_.GetOriginShape(); }
    const Shape &GetStorageShape() const { return shape_.GetStorageShape(); }
    Shape &MutableOriginShape() { return shape_.MutableOriginShape(); }
    Shape &MutableStorageShape() { return shape_.MutableStorageShape(); }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }
    const Stride &GetStride() const
    {
        static const Stride none;
        return none;
    }
    int64_t GetOffset() const { return 0; }
    TensorPlacement GetPlacement() const { return kOnHost; }
    const void *GetAddr() const { return data_; }
    template <typename T> const T *GetData() const { return static_cast<const T *>(data_); }

  private:
    StorageShape shape_;
    void *data_;
};

} // namespace gert

namespace ge {

extern const std::vector<int64_t> UNKNOWN_SHAPE, UNKNOWN_RANK;

class Shape {
  public:
    Shape() = default;
    explicit Shape(const std::vector<int64_t> &dims) : dims_(dims) {}
    size_t GetDimNum() const { return dims_.size(); }
    int64_t GetDim(size_t axis) const { return axis < dims_.size() ? dims_[axis] : 0; }
    graphStatus SetDim(size_t axis, int64_t length)
    {
        return axis < dims_.size() ? (dims_[axis] = length, GRAPH_SUCCESS) : GRAPH_FAILED;
    }
    std::vector<int64_t> GetDims() const { return dims_; }
    int64_t GetShapeSize() const
    {
        int64_t count = !dims_.empty();
        for (int64_t dim : dims_)
            count *= dim;
        return count;
    }

  private:
    std::vector<int64_t> dims_;
};

} // namespace ge

#endif
