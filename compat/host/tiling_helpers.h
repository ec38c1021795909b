// The stock helpers for tiling functions.
#ifndef ASCCPU_COMPAT_HOST_TILING_HELPERS_H
#define ASCCPU_COMPAT_HOST_TILING_HELPERS_H

#include "../common/arithmetic.h"
#include "contexts.h"

namespace Ops::Base {

inline platform_ascendc::PlatformAscendC asc_platform_of(const gert::TilingParseContext *context)
{
    return platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
}

inline uint32_t GetAivCoreNum(const gert::TilingParseContext *context)
{
    return asc_platform_of(context).GetCoreNumAiv();
}
inline uint32_t GetAicCoreNum(const gert::TilingParseContext *context)
{
    return asc_platform_of(context).GetCoreNumAic();
}
inline uint32_t GetUbSize(const gert::TilingParseContext *context)
{
    return static_cast<uint32_t>(context->GetPlatformInfo()->launch.ub_bytes);
}
inline uint32_t GetWorkspaceSize(const gert::TilingParseContext *context)
{
    return asc_platform_of(context).GetLibApiWorkSpaceSize();
}
inline bool IsRegbaseSocVersion(const gert::TilingParseContext *context)
{
    return asc_platform_of(context).GetCurNpuArch() == NpuArch::DAV_3510;
}

template <typename T> bool IsFloatEqual(T a, T b)
{
    return (a < b ? b - a : a - b) <= std::numeric_limits<T>::epsilon();
}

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

    gert::TilingContext *context_;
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
