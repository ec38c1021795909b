// What the device's compiler has built in. On the 950, the vector intrinsics work on registers.
#ifndef ASCCPU_COMPAT_INTRINSICS_INTRINSICS_H
#define ASCCPU_COMPAT_INTRINSICS_INTRINSICS_H

#include "bits.h"
#include "copies.h"
#include "sort.h"
#include "state.h"
#include "tiles.h"
#include "undocumented.h"

#if __NPU_ARCH__ != 3510
#include "casts.h"
#include "moves.h"
#include "vector.h"
#endif

#endif
