// `asccpu c++` puts this before each source of Ascend C, and precompiles it.
#ifndef ASCCPU_COMPAT_PROGRAM_PRELUDE_H
#define ASCCPU_COMPAT_PROGRAM_PRELUDE_H

#include "launchers.h"

#include <cassert>

#ifdef ASC_COMPAT_WITH_HOST
#include "../host/host.h"
#endif

// Before the program's own constructors, which may ask about the chip.
__attribute__((constructor(101))) static void asc_program_choose_chip()
{
    asc_device_prefer(asc_platform(ASC_COMPAT_PROGRAM));
}

// These outlast preprocessing, for the rewriter to read.
#undef __global__
#undef __vector__
#undef __cube__
#undef __mix__
#undef __ubuf__
#undef __simt_vf__
#undef KERNEL_TASK_TYPE_DEFAULT
#define __global__ __global__ __asc_macro__(ASCENDC_CUBE_ONLY)

// Samples have an enumerator of this name.
#undef DT_UNDEFINED

#define __kfc_workspace__
#define __schedmode__(mode)

#endif
