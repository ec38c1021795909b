/* The fused distances for float64. */
#define REAL_BITS 64
#define KERNELS ASC_SIMD_NAME(asc_pdist_kernels_f64)
#include "ops/pdist/template/kernels.h"
