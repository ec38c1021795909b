/* What operators' sources call each platform. The platform `host` passes for a 910B. */
#ifndef ASCCPU_COMPAT_COMMON_CHIPS_H
#define ASCCPU_COMPAT_COMMON_CHIPS_H

#include <asccpu/launch.h>

typedef struct {
    const char *name;       /* in AddConfig */
    const char *folders[2]; /* of op_host, with sources for this chip alone */
    const char *macro;
    int aicore;   /* __CCE_AICORE__ */
    int npu_arch; /* __NPU_ARCH__ */
} asc_compat_chip;

static inline asc_compat_chip asc_compat_chip_of(asc_platform platform)
{
    static const asc_compat_chip chips[] = {
        {"ascend910b", {"arch22", "arch32"}, "__DAV_C220_VEC__", 220, 2201},
        {"ascend310p", {"arch20", NULL}, "__DAV_M200__", 200, 2002},
        {"ascend310b", {"arch30", NULL}, "__DAV_M300__", 300, 3002},
        {"ascend950", {"arch35", NULL}, "__DAV_C310__", 310, 3510},
    };
    return chips[platform == ASC_PLATFORM_310P   ? 1
                 : platform == ASC_PLATFORM_310B ? 2
                 : platform == ASC_PLATFORM_950  ? 3
                                                 : 0];
}

/* The system workspace that a tiling function is told of, and so adds to its own. On the 310B that
 * is less than the kernel's side keeps. */
static inline uint64_t asc_compat_told_workspace(const asc_launch_info *launch)
{
    return launch->platform == ASC_PLATFORM_310B ? 2 << 20 : launch->system_workspace_bytes;
}

#endif
