// The graph compiler's view of an operator. Functions that take it must compile, but are never
// called.
#ifndef ASCCPU_COMPAT_HOST_GRAPH_H
#define ASCCPU_COMPAT_HOST_GRAPH_H

#include "tensor.h"

namespace ge {

struct TensorDesc {
    Shape GetShape() const { return shape; }
    Shape GetOriginShape() const { return shape; }
    DataType GetDataType() const { return dtype; }
    Format GetFormat() const { return format; }
    Format GetOriginFormat() const { return format; }

    Shape shape;
    DataType dtype = DT_UNDEFINED;
    Format format = FORMAT_ND;
};

class Operator {
  public:
    virtual ~Operator() = default;
    virtual graphStatus GetName(AscendString &name) const = 0;
    virtual TensorDesc GetInputDesc(uint32_t index) const = 0;
    virtual TensorDesc GetInputDesc(const std::string &name) const = 0;
    virtual TensorDesc GetInputDescByName(const char *name) const = 0;
    virtual TensorDesc GetOutputDesc(uint32_t index) const = 0;
    virtual TensorDesc GetOutputDescByName(const char *name) const = 0;
    template <typename Name, typename T> graphStatus GetAttr(const Name &, T &) const
    {
        return GRAPH_FAILED;
    }
};

} // namespace ge

#endif
