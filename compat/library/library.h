// The high-level calls of a kernel. Before the 950, the names of its own calls are free.
#ifndef ASCCPU_COMPAT_LIBRARY_LIBRARY_H
#define ASCCPU_COMPAT_LIBRARY_LIBRARY_H

#include "axes.h"
#include "filter.h"
#include "functions.h"
#include "layouts.h"
#include "norms.h"
#include "quantize.h"
#include "softmax.h"
#include "welford.h"

#if __NPU_ARCH__ == 3510
#include "functions_950.h"
#include "quantize_950.h"
#endif

#endif
