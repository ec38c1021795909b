// The values of an operator's attributes, in the order of the definition.
#ifndef ASCCPU_COMPAT_HOST_ATTRIBUTES_H
#define ASCCPU_COMPAT_HOST_ATTRIBUTES_H

#include "../common/descriptor.h"

#include <stdexcept>
#include <type_traits>
#include <vector>

namespace gert {

class ContinuousVector {
  public:
    explicit ContinuousVector(asc_op_value value) : value_(value) {}
    size_t GetSize() const { return value_.count; }
    size_t GetCapacity() const { return value_.count; }
    const void *GetData() const { return value_.items; }

  private:
    asc_op_value value_;
};

template <typename T> class TypedContinuousVector : public ContinuousVector {
  public:
    const T *GetData() const { return static_cast<const T *>(ContinuousVector::GetData()); }
};

class RuntimeAttrs {
  public:
    RuntimeAttrs(const asc_op &op, const asc_op_call &call);

    size_t GetAttrNum() const { return values_.size(); }
    // As on the device, T's width is taken on trust. Reading a float as an integer, or the reverse,
    // is an error.
    template <typename T> const T *GetAttrPointer(size_t index) const
    {
        return static_cast<const T *>(
            pointer_to(index, reading_of(static_cast<const T *>(nullptr))));
    }
    const bool *GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
    const int64_t *GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
    const float *GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
    const char *GetStr(size_t index) const { return GetAttrPointer<char>(index); }
    const TypedContinuousVector<int64_t> *GetListInt(size_t index) const
    {
        return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
    }
    const TypedContinuousVector<float> *GetListFloat(size_t index) const
    {
        return GetAttrPointer<TypedContinuousVector<float>>(index);
    }

  private:
    enum class Reading { OTHER, INTEGER, REAL };
    template <typename T> static Reading reading_of(const T *)
    {
        return std::is_floating_point_v<T>              ? Reading::REAL
               : std::is_integral_v<T> && sizeof(T) > 1 ? Reading::INTEGER
                                                        : Reading::OTHER;
    }
    template <typename T> static Reading reading_of(const TypedContinuousVector<T> *)
    {
        return reading_of(static_cast<const T *>(nullptr));
    }
    const void *pointer_to(size_t index, Reading reading) const;

    struct Value {
        ContinuousVector items;
        const asc_op_attribute *declared;
    };
    std::vector<Value> values_;
};

} // namespace gert

#endif
