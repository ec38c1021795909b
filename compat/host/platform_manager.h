// How a whole program, which has no tiling context, asks about its chip.
#ifndef ASCCPU_COMPAT_HOST_PLATFORM_MANAGER_H
#define ASCCPU_COMPAT_HOST_PLATFORM_MANAGER_H

#include "platform.h"

#include <asccpu/device.h>

namespace platform_ascendc {

// The chip is the one that the kernels run on, whichever is named: a tiling for another would not
// fit it. The result is null if an ASC_* variable is bad.
struct PlatformAscendCManager {
    static PlatformAscendC *GetInstance(const char * = nullptr)
    {
        static fe::PlatFormInfos chip;
        static const bool is_known = asc_device_describe(&chip.launch) == ASC_DEVICE_OK;
        static PlatformAscendC platform(&chip);
        return is_known ? &platform : nullptr;
    }
};

} // namespace platform_ascendc

#endif
