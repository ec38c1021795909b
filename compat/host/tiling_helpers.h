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

template <typename = void> uint32_t GetAivCoreNum(const gert::TilingParseContext *context)
{
    return asc_platform_of(context).GetCoreNumAiv();
}
template <typename = void> uint32_t GetAicCoreNum(const gert::TilingParseContext *context)
{
    return asc_platform_of(context).GetCoreNumAic();
}
template <typename = void> uint32_t GetUbSize(const gert::TilingParseContext *context)
{
    return static_cast<uint32_t>(context->GetPlatformInfo()->launch.ub_bytes);
}
template <typename = void> uint32_t GetWorkspaceSize(const gert::TilingParseContext *context)
{
    return asc_platform_of(context).GetLibApiWorkSpaceSize();
}
template <typename = void> constexpr uint32_t GetCacheLineSize(const gert::TilingParseContext *)
{
    return 256;
}
template <typename = void>
constexpr uint32_t GetSectorCacheLineSize(const gert::TilingParseContext *)
{
    return 128;
}
template <typename = void> constexpr uint32_t GetNddmaDcacheSize(const gert::TilingParseContext *)
{
    return 8 << 10;
}
template <typename = void> constexpr uint32_t GetSimtMaxThreadNum(const gert::TilingParseContext *)
{
    return 2048;
}
template <typename = void> constexpr uint32_t GetSimtMaxDCacheSize(const gert::TilingParseContext *)
{
    return 128 << 10;
}

inline bool IsRegbaseSocVersion(const gert::TilingParseContext *context)
{
    return asc_platform_of(context).GetCurNpuArch() == NpuArch::DAV_3510;
}

// The largest power of two that is not above `value`, and at least 1.
constexpr uint64_t LastPow2(uint64_t value)
{
    return value ? UINT64_C(1) << (63 - __builtin_clzll(value)) : 1;
}

template <typename T> bool IsFloatEqual(T a, T b)
{
    return a == b || (a < b ? b - a : a - b) <= std::numeric_limits<T>::epsilon();
}

} // namespace Ops::Base

#endif
