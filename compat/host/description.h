// The chip's description file, which the toolkit offers as text by section and key.
#ifndef ASCCPU_COMPAT_HOST_DESCRIPTION_H
#define ASCCPU_COMPAT_HOST_DESCRIPTION_H

#include "platform.h"
#include "support.h"
#include "types.h"

namespace fe {

struct PlatformInfo {
    struct {
        std::string soc_version, short_soc_version;
    } str_info;
    struct {
        uint32_t ai_core_cnt = 0, vector_core_cnt = 0;
        uint64_t l2_size = 0;
    } soc_info;
    struct {
        uint64_t l0_a_size = 0, l0_b_size = 0, l0_c_size = 0, l1_size = 0, ub_size = 0;
    } ai_core_spec;
};

struct OptionalInfo {
    std::string soc_version;
};

struct OptionalInfos {};

// For functions that have no context with the platform in it.
class PlatformInfoManager {
  public:
    static PlatformInfoManager &Instance();
    static PlatformInfoManager &GeInstance() { return Instance(); }
    uint32_t InitializePlatformInfo() const { return 0; }
    uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo &info, OptionalInfo &optional) const;
    uint32_t GetPlatformInfoWithOutSocVersion(PlatFormInfos &info, OptionalInfos &optional) const;

    asc_launch_info asc_launch{}; // of the call in hand
};

} // namespace fe

#ifndef ASC_COMPAT_HOST_BUILD
#include "description.cpp"
#endif

#endif
