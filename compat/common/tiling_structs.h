// kernel_tiling/kernel_tiling.h: the toolkit's tiling structs, as kernels see them.
#ifndef ASCCPU_COMPAT_COMMON_TILING_STRUCTS_H
#define ASCCPU_COMPAT_COMMON_TILING_STRUCTS_H

#include "cube_tiling.h"
#include "dtypes.h"
#include "library_tilings.h"

// The tiling headers of the repositories' kernel tests count on it.
#ifdef __CCE_KT_TEST__
#include <cstring>
#endif

#endif
