// The matrix unit's low-level calls. The Matmul class comes with interface.h.
#ifndef ASCCPU_COMPAT_MATRIX_MATRIX_H
#define ASCCPU_COMPAT_MATRIX_MATRIX_H

#include "fixpipe.h"
#include "intrinsics.h"
#include "load.h"
#include "mmad.h"
#if __NPU_ARCH__ == 3510
#include "intrinsics_950.h"
#include "packed.h"
#endif

#endif
