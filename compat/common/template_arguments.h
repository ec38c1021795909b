// ASCENDC_TPL_*: the kernel's template parameters, and how the tiling key encodes them.
#ifndef ASCCPU_COMPAT_COMMON_TEMPLATE_ARGUMENTS_H
#define ASCCPU_COMPAT_COMMON_TEMPLATE_ARGUMENTS_H

#include "dtypes.h"

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

// The loader reads the selection from the kernel's text.
#define ASCENDC_TPL_SEL(...)

#ifdef ASC_COMPAT_HOST_BUILD
#include "../host/host.h"
#elif !defined(ASCENDC_TPL_ARGS_DECL)
#define ASCENDC_TPL_ARGS_DECL(...)
#endif

#endif
