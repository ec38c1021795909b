/* What operators' sources are told of the chip, where that differs from its table. */
#ifndef ASCCPU_COMPAT_COMMON_CHIPS_H
#define ASCCPU_COMPAT_COMMON_CHIPS_H

#include <asccpu/launch.h>

/* The system workspace that a tiling function is told of, and so adds to its own. On the 310B that
 * is less than the kernel's side keeps. */
static inline uint64_t asc_compat_told_workspace(const asc_launch_info *launch)
{
    return launch->platform == ASC_PLATFORM_310B ? 2 << 20 : launch->system_workspace_bytes;
}

#endif
