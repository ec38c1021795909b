// tiling/tiling_api.h, with the names that it leaks. Sources that do without it have their own.
#ifndef ASCCPU_COMPAT_HOST_TILING_API_H
#define ASCCPU_COMPAT_HOST_TILING_API_H

#include "host.h"

#ifdef ASC_COMPAT_HOST_BUILD // a whole program has the kernel's
namespace AscendC {
constexpr uint32_t ONE_BLK_SIZE = 32, BLOCK_CUBE = 16, CUBE_MAX_SIZE = 256;
}
namespace matmul_tiling {
using half = double; // so it is in the toolkit, and tilings take its size
}
#endif

#endif
