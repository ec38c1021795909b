/* The source that is compiled around a kernel's own, in place of what the vendor's build writes. */
#ifndef ASC_LOADER_BUILD_WRAPPER_H
#define ASC_LOADER_BUILD_WRAPPER_H

#include "loader/build/keys.h"

/* What comes before the entry's file: macros, and the tiling data's types. */
const char *loader_wrapper_head(const loader_survey *survey, const loader_variant *variant,
                                const loader_choice *choice);

/* All of it. It exports asc_op_prepare, asc_op_kernel and asc_op_pair. */
asc_status loader_wrapper(const loader_survey *survey, const loader_variant *variant,
                          const loader_choice *choice, const char **source);

#endif
