// How the code behind an aclnn call asks about the chip. Some tiling functions borrow it.
#ifndef ASCCPU_COMPAT_HOST_CURRENT_PLATFORM_H
#define ASCCPU_COMPAT_HOST_CURRENT_PLATFORM_H

#include "host.h"

namespace op {

using platform_ascendc::SocVersion;

struct PlatformInfo : platform_ascendc::PlatformAscendC {
    using PlatformAscendC::PlatformAscendC;
    uint32_t GetCubeCoreNum() const { return GetCoreNumAic(); }
    uint32_t GetVectorCoreNum() const { return GetCoreNumAiv(); }
};

inline PlatformInfo GetCurrentPlatformInfo()
{
    const fe::PlatFormInfos chip{fe::PlatformInfoManager::Instance().asc_launch};
    return PlatformInfo(&chip);
}

} // namespace op

#endif
