// The stock base of a tiling class. Repositories have their own of the same names, so host.h leaves
// it out.
#ifndef ASCCPU_COMPAT_HOST_TILING_CLASS_H
#define ASCCPU_COMPAT_HOST_TILING_CLASS_H

#include "host.h"

#define ASCENDC_EXTERN_C

namespace Ops::Base {

struct AiCoreParams {
    uint64_t ubSize = 0, numBlocks = 0, aicNum = 0;
    uint64_t l1Size = 0, l0aSize = 0, l0bSize = 0, l0cSize = 0;
};

struct CompileInfoCommon {
    uint32_t aivNum, aicNum;
    uint64_t ubSize, l1Size, l0aSize, l0bSize, l0cSize, l2CacheSize;
    int64_t coreNum;
    int32_t socVersion;
    uint32_t rsvd;
};

// One of several tilings that an operator tries in turn: GRAPH_PARAM_INVALID means "not this one".
class TilingBaseClass {
  public:
    explicit TilingBaseClass(gert::TilingContext *context) : context_(context) {}
    virtual ~TilingBaseClass() = default;
    virtual void Reset(gert::TilingContext *context) { context_ = context; }

    ge::graphStatus DoTiling()
    {
        using Self = TilingBaseClass;
        for (auto step :
             {&Self::GetShapeAttrsInfo, &Self::GetPlatformInfo, &Self::ask_if_capable,
              &Self::DoOpTiling, &Self::DoLibApiTiling, &Self::GetWorkspaceSize, &Self::PostTiling})
            if (const ge::graphStatus status = (this->*step)(); status != ge::GRAPH_SUCCESS)
                return status;
        return context_->SetTilingKey(GetTilingKey());
    }

  protected:
    virtual bool IsCapable() = 0;
    virtual ge::graphStatus GetPlatformInfo() = 0;
    virtual ge::graphStatus GetShapeAttrsInfo() = 0;
    virtual ge::graphStatus DoOpTiling() = 0;
    virtual ge::graphStatus DoLibApiTiling() = 0;
    virtual ge::graphStatus GetWorkspaceSize() = 0;
    virtual ge::graphStatus PostTiling() = 0;
    virtual uint64_t GetTilingKey() const = 0;
    virtual void DumpTilingInfo() {}

    static uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores)
    {
        return cube_cores && vector_cores > cube_cores ? CeilDiv(slices, vector_cores / cube_cores)
                                                       : slices;
    }
    std::string GetShapeDebugStr(const gert::Shape &shape) const { return ToString(shape); }
    std::string GetTensorDebugStr(const gert::StorageShape *shape,
                                  const gert::CompileTimeTensorDesc *tensor) const
    {
        return shape && tensor ? ToString(tensor->GetDataType()) + ToString(shape->GetShape()) + " "
                               : "none ";
    }
    std::string GetTilingContextDebugStr() const
    {
        std::string text;
        for (size_t i = 0; i < context_->GetInputsNum(); i++)
            text += GetTensorDebugStr(context_->GetInputShape(i), context_->GetInputDesc(i));
        return text;
    }
    std::string GetTilingDataDebugStr() const
    {
        const gert::TilingData *data = context_->GetRawTilingData();
        const auto *words = static_cast<const int32_t *>(data->GetData());
        return ToString(std::vector<int64_t>(words, words + data->GetDataSize() / sizeof *words));
    }

    gert::TilingContext *context_;
    std::unique_ptr<platform_ascendc::PlatformAscendC> ascendcPlatform_;
    AiCoreParams aicoreParams_;
    uint32_t blockDim_ = 0;
    uint64_t workspaceSize_ = 0, tilingKey_ = 0;

  private:
    ge::graphStatus ask_if_capable()
    {
        return IsCapable() ? ge::GRAPH_SUCCESS : ge::GRAPH_PARAM_INVALID;
    }
};

} // namespace Ops::Base

#endif
