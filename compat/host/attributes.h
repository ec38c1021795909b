// The values of an operator's attributes, in the order of the definition.
#ifndef ASCCPU_COMPAT_HOST_ATTRIBUTES_H
#define ASCCPU_COMPAT_HOST_ATTRIBUTES_H

#include "../common/descriptor.h"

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
    // As on the device, T is taken on trust.
    template <typename T> const T *GetAttrPointer(size_t index) const
    {
        return static_cast<const T *>(pointer_to(index));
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
    const void *pointer_to(size_t index) const;

    struct Value {
        ContinuousVector items;
        bool is_list;
    };
    std::vector<Value> values_;
};

} // namespace gert

#endif
