// The macros that the toolkit and the repositories' own builds define for host code.
#ifndef ASCCPU_COMPAT_HOST_SETTINGS_H
#define ASCCPU_COMPAT_HOST_SETTINGS_H

// An operator's library exports nothing here.
#define FMK_FUNC_HOST_VISIBILITY
#define FMK_FUNC_DEV_VISIBILITY
#define GE_FUNC_HOST_VISIBILITY
#define GE_FUNC_DEV_VISIBILITY
#define GE_FUNC_VISIBILITY

#ifndef OPS_UTILS_LOG_SUB_MOD_NAME
#define OPS_UTILS_LOG_SUB_MOD_NAME "OP_TILING"
#endif
#ifndef OPS_UTILS_LOG_PACKAGE_TYPE
#define OPS_UTILS_LOG_PACKAGE_TYPE ""
#endif
#ifndef OP_SUBMOD_NAME
#define OP_SUBMOD_NAME "OPS"
#endif

// With it, ops-nn looks for the vendor's closed tiling library at run time, and does without.
#ifndef NN_ENABLE_DLOPEN_LEGACY
#define NN_ENABLE_DLOPEN_LEGACY
#endif

#endif
