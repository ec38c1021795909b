// What the author's inference and tiling functions are given. GetInput* and GetOutput* count the
// tensors that are present; GetRequired*, GetOptional* and GetDynamic* count the definition's
// ports.
#ifndef ASCCPU_COMPAT_HOST_CONTEXTS_H
#define ASCCPU_COMPAT_HOST_CONTEXTS_H

#include "attributes.h"
#include "fields.h"
#include "platform.h"
#include "tensor.h"

#include <cstring>

namespace gert {

struct AnchorInstanceInfo {
    size_t start = 0, count = 0;
    size_t GetInstanceStart() const { return start; }
    size_t GetInstanceNum() const { return count; }
};

// Also the ComputeNodeInfo, which answers the same questions.
class ExtendedKernelContext {
    static const Stride *stride_of(const Tensor *tensor)
    {
        return tensor ? &tensor->GetStride() : nullptr;
    }

  public:
    ExtendedKernelContext(const asc_op &op, const asc_op_call &call);

    const char *GetNodeName() const { return name_; }
    const char *GetNodeType() const { return name_; }
    const RuntimeAttrs *GetAttrs() const { return &attributes_; }
    const ExtendedKernelContext *GetComputeNodeInfo() const { return this; }
    size_t GetComputeNodeInputNum() const { return tensors_[ASC_OP_INPUTS].size(); }
    size_t GetComputeNodeOutputNum() const { return tensors_[ASC_OP_OUTPUTS].size(); }
    size_t GetInputsNum() const { return GetComputeNodeInputNum(); }
    size_t GetOutputsNum() const { return GetComputeNodeOutputNum(); }
    size_t GetIrInputsNum() const { return ports_[ASC_OP_INPUTS].size(); }
    size_t GetIrOutputsNum() const { return ports_[ASC_OP_OUTPUTS].size(); }
    const AnchorInstanceInfo *GetIrInputInstanceInfo(size_t port) const
    {
        return item(ports_[ASC_OP_INPUTS], port);
    }
    const AnchorInstanceInfo *GetIrOutputInstanceInfo(size_t port) const
    {
        return item(ports_[ASC_OP_OUTPUTS], port);
    }
    const AnchorInstanceInfo *GetInputInstanceInfo(size_t port) const
    {
        return GetIrInputInstanceInfo(port);
    }
    const AnchorInstanceInfo *GetOutputInstanceInfo(size_t port) const
    {
        return GetIrOutputInstanceInfo(port);
    }

    const Tensor *GetInputTensor(size_t index) const
    {
        return item(tensors_[ASC_OP_INPUTS], index);
    }
    const Tensor *GetDynamicInputTensor(size_t port, size_t index) const
    {
        const AnchorInstanceInfo *tensors = GetIrInputInstanceInfo(port);
        return tensors && index < tensors->count ? GetInputTensor(tensors->start + index) : nullptr;
    }
    const Tensor *GetOptionalInputTensor(size_t port) const
    {
        return GetDynamicInputTensor(port, 0);
    }
    const Tensor *GetRequiredInputTensor(size_t port) const
    {
        return GetDynamicInputTensor(port, 0);
    }

// The four ways to reach an input, for something that `of` reads from its tensor.
#define ASC_COMPAT_INPUT_GETTERS(what, of)                                                         \
    auto GetInput##what(size_t index) const { return of(GetInputTensor(index)); }                  \
    auto GetDynamicInput##what(size_t port, size_t index) const                                    \
    {                                                                                              \
        return of(GetDynamicInputTensor(port, index));                                             \
    }                                                                                              \
    auto GetOptionalInput##what(size_t port) const { return of(GetOptionalInputTensor(port)); }    \
    auto GetRequiredInput##what(size_t port) const { return of(GetRequiredInputTensor(port)); }

    ASC_COMPAT_INPUT_GETTERS(Desc, static_cast<const CompileTimeTensorDesc *>)
    const CompileTimeTensorDesc *GetOutputDesc(size_t index) const { return output(index); }
    const CompileTimeTensorDesc *GetInputTdInfo(size_t index) const { return GetInputDesc(index); }
    const CompileTimeTensorDesc *GetOutputTdInfo(size_t index) const { return output(index); }
    CompileTimeTensorDesc *MutableOutputTdInfo(size_t index) const { return output(index); }

    // Tensors are dense here, and a dense one has no strides to tell.
    bool InputIsView(size_t) const { return false; }
    bool OutputIsView(size_t) const { return false; }
    bool RequiredInputIsView(size_t) const { return false; }
    bool OptionalInputIsView(size_t) const { return false; }
    bool DynamicInputIsView(size_t, size_t) const { return false; }
    ASC_COMPAT_INPUT_GETTERS(Stride, stride_of)
    int64_t GetInputOffset(size_t) const { return 0; }
    int64_t GetOutputOffset(size_t) const { return 0; }
    const Stride *GetOutputStride(size_t index) const { return stride_of(output(index)); }

  protected:
    Tensor *output(size_t index) const { return item(tensors_[ASC_OP_OUTPUTS], index); }

  private:
    template <typename Items> static auto item(Items &items, size_t index) -> decltype(&items[0])
    {
        return index < items.size() ? &items[index] : nullptr;
    }

    const char *name_;
    RuntimeAttrs attributes_;
    mutable std::vector<Tensor> tensors_[ASC_OP_SIDES];
    std::vector<AnchorInstanceInfo> ports_[ASC_OP_SIDES];
};
using ComputeNodeInfo = ExtendedKernelContext;

class InferShapeContext : public ExtendedKernelContext {
    static const Shape *shape_of(const Tensor *tensor)
    {
        return tensor ? &tensor->GetOriginShape() : nullptr;
    }

  public:
    using ExtendedKernelContext::ExtendedKernelContext;
    ASC_COMPAT_INPUT_GETTERS(Shape, shape_of)
    Shape *GetOutputShape(size_t index);

    std::map<size_t, Shape *> asc_inferred; // the outputs that were asked for
};

class InferDataTypeContext : public ExtendedKernelContext {
    static ge::DataType dtype_of(const Tensor *tensor)
    {
        return tensor ? tensor->GetDataType() : ge::DT_UNDEFINED;
    }

  public:
    using ExtendedKernelContext::ExtendedKernelContext;
    ASC_COMPAT_INPUT_GETTERS(DataType, dtype_of)
    ge::DataType GetOutputDataType(size_t index) const { return dtype_of(output(index)); }
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType dtype)
    {
        if (output(index))
            output(index)->SetDataType(dtype);
        return output(index) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
    }
};

template <typename T> class Range {
  public:
    Range(T *least = nullptr, T *most = nullptr) : least_(least), most_(most) {}
    T *GetMin() const { return least_; }
    T *GetMax() const { return most_; }
    void SetMin(T *least) { least_ = least; }
    void SetMax(T *most) { most_ = most; }

  private:
    T *least_, *most_;
};
using TensorRange = Range<Tensor>;

// Ranges are for graphs with unknown shapes. Such functions must compile, but are never called.
class InferShapeRangeContext : public ExtendedKernelContext {
  public:
    virtual const Range<Shape> *GetInputShapeRange(size_t index) const = 0;
    virtual const Range<Shape> *GetOptionalInputShapeRange(size_t port) const = 0;
    virtual const Range<Shape> *GetDynamicInputShapeRange(size_t port, size_t index) const = 0;
    virtual const TensorRange *GetInputTensorRange(size_t index) const = 0;
    virtual Range<Shape> *GetOutputShapeRange(size_t index) = 0;
};

class TilingParseContext : public ExtendedKernelContext {
  public:
    TilingParseContext(const asc_op &op, const asc_op_call &call, void *compile_info)
        : ExtendedKernelContext(op, call), platform_{call.launch}, compile_info_(compile_info)
    {
        asc_compat::tiling_platform = call.launch.platform;
    }
    fe::PlatFormInfos *GetPlatformInfo() const { return &platform_; }
    const char *GetCompiledJson() const { return "{}"; }
    template <typename T> T *GetCompiledInfo() const { return static_cast<T *>(compile_info_); }

  private:
    mutable fe::PlatFormInfos platform_;
    void *compile_info_;
};

class TilingData {
  public:
    size_t GetCapacity() const { return sizeof data_; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }
    void *GetData() { return data_; }
    const void *GetData() const { return data_; }
    template <typename T> ge::graphStatus Append(const T *values, size_t count)
    {
        if (size_ > sizeof data_ || count > (sizeof data_ - size_) / sizeof(T))
            return ge::GRAPH_FAILED;
        std::memcpy(data_ + size_, values, count * sizeof(T));
        size_ += count * sizeof(T);
        return ge::GRAPH_SUCCESS;
    }
    template <typename T> ge::graphStatus Append(const T &value) { return Append(&value, 1); }

  private:
    alignas(64) unsigned char data_[1 << 18] = {};
    size_t size_ = 0;
};

class TilingContext : public TilingParseContext {
    static const StorageShape *shape_of(const Tensor *tensor)
    {
        return tensor ? &tensor->GetShape() : nullptr;
    }

  public:
    using TilingParseContext::TilingParseContext;
    ASC_COMPAT_INPUT_GETTERS(Shape, shape_of)
    const StorageShape *GetOutputShape(size_t index) const { return shape_of(output(index)); }
    template <typename T = void> const T *GetCompileInfo() const { return GetCompiledInfo<T>(); }

    ge::graphStatus SetTilingKey(uint64_t key) { return key_ = key, ge::GRAPH_SUCCESS; }
    uint64_t GetTilingKey() const { return key_; }
    ge::graphStatus SetBlockDim(uint32_t blocks) { return block_dim_ = blocks, ge::GRAPH_SUCCESS; }
    uint32_t GetBlockDim() const { return block_dim_; }
    ge::graphStatus SetSimdNumBlocks(uint32_t blocks) { return SetBlockDim(blocks); }
    uint32_t GetSimdNumBlocks() const { return block_dim_; }
    // Mode 1 asks that all blocks start together, which SyncAll does not need here.
    ge::graphStatus SetScheduleMode(uint32_t) { return ge::GRAPH_SUCCESS; }
    // This asks for the outputs' InitValue, which they always get.
    ge::graphStatus SetNeedAtomic(bool needs) { return needs_atomic_ = needs, ge::GRAPH_SUCCESS; }
    bool NeedAtomic() const { return needs_atomic_; }
    // This leaves part of UB to the cache of SIMT code, which has no need of it here.
    ge::graphStatus SetLocalMemorySize(uint32_t) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetDynUBufSize(uint32_t bytes) { return SetLocalMemorySize(bytes); }
    ge::graphStatus SetAicpuBlockDim(uint32_t) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetTilingCond(int32_t value) { return condition_ = value, ge::GRAPH_SUCCESS; }
    int32_t GetTilingCond() const { return condition_; }
    int32_t GetDeterministic() const { return 0; }
    int32_t GetDeterministicLevel() const { return 0; }

    size_t *GetWorkspaceSizes(size_t count)
    {
        if (count > std::size(workspaces_))
            return nullptr;
        workspace_count_ = count;
        return workspaces_;
    }
    size_t GetWorkspaceNum() const { return workspace_count_; }

    TilingData *GetRawTilingData() { return &data_; }
    template <typename T> T *GetTilingData()
    {
        if (sizeof(T) > data_.GetCapacity())
            return nullptr;
        data_.SetDataSize(sizeof(T));
        asc_describe = [](const void *data, asc_compat::Fields &fields) {
            asc_compat::describe_members(*static_cast<const T *>(data), "", fields);
        };
        return static_cast<T *>(data_.GetData());
    }

    void (*asc_describe)(const void *data, asc_compat::Fields &fields) = nullptr;

  private:
    uint64_t key_ = 0;
    uint32_t block_dim_ = 0;
    int32_t condition_ = 0;
    bool needs_atomic_ = false;
    size_t workspaces_[16] = {}, workspace_count_ = 0;
    TilingData data_;
};

} // namespace gert

#endif
