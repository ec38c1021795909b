/* The fused distances for float32 and the 16-bit types. */
#define REAL_BITS 32
#define KERNELS ASC_SIMD_NAME(asc_pdist_kernels_f32)
#include "ops/pdist/template/kernels.h"
