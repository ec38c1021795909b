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
    const asc_chip *chip = asc_chip_of(platform ? platform : ASC_PLATFORM_HOST);
    const asc_compat_chip names = {chip->family,
                                   {chip->folders[0], chip->folders[1]},
                                   chip->vector_macro,
                                   chip->aicore,
                                   chip->npu_arch};
    return names;
}

/* The system workspace that a tiling function is told of, and so adds to its own. On the 310B that
 * is less than the kernel's side keeps. */
static inline uint64_t asc_compat_told_workspace(const asc_launch_info *launch)
{
    return launch->platform == ASC_PLATFORM_310B ? 2 << 20 : launch->system_workspace_bytes;
}

#endif
