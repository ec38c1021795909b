// Everything that an operator's op_kernel/ uses: kernel_operator.h and its neighbours lead here.
//
// Kernels are often named after C functions, so nothing here includes <cmath> or <cstdlib>.
#ifndef ASCCPU_COMPAT_KERNEL_KERNEL_H
#define ASCCPU_COMPAT_KERNEL_KERNEL_H

// Kernels count on the toolkit to bring these in.
#include <cfloat>
#include <climits>
#include <limits>

#include "../common/secure.h"
#include "../common/template_arguments.h"
#include "../common/tiling_structs.h"
#include "../intrinsics/intrinsics.h"
#include "../library/library.h"
#include "../matrix/matrix.h"
#include "../simt/instrumented.h"
#include "arrays.h"
#include "compare.h"
#include "copy.h"
#include "debug.h"
#include "dequant.h"
#include "elementwise.h"
#include "groups.h"
#include "operands.h"
#include "operators.h"
#include "pipe.h"
#include "pointers.h"
#include "pools.h"
#include "rearrange.h"
#include "reduce.h"
#include "refused.h"
#include "scalar.h"
#include "slices.h"
#include "sort.h"
#include "static_tensors.h"
#include "tensor_list.h"
#include "tensor_trait.h"
#include "tiling.h"
#include "tuning.h"
#include "turns.h"

#if __NPU_ARCH__ == 3510
#include "../950/950.h"
#endif

#include "../generated/define_dtypes.h"

#endif
