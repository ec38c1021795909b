// TCubeTiling as a plain struct, which kernels and host code share.
#ifndef ASCCPU_COMPAT_COMMON_CUBE_TILING_H
#define ASCCPU_COMPAT_COMMON_CUBE_TILING_H

#include <asccpu/matmul_tiling.h>

namespace AscendC::tiling {

struct TCubeTiling {
#define ASC_COMPAT_FIELD(ours, theirs) int32_t theirs = 0;
    ASC_MATMUL_TILING_TABLE(ASC_COMPAT_FIELD)
#undef ASC_COMPAT_FIELD
};

} // namespace AscendC::tiling

using AscendC::tiling::TCubeTiling;

#endif
