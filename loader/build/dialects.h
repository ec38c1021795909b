/* Compiling kernels that were written for the device's compiler, which is a Clang with extensions.
 */
#ifndef ASC_LOADER_BUILD_DIALECTS_H
#define ASC_LOADER_BUILD_DIALECTS_H

#include "loader/build/survey.h"

/* Whether the kernel has those extensions, or an optimised build would gain. */
bool loader_needs_rewriting(const loader_survey *survey, bool is_optimised);

/* Gives the unit a preprocessed and rewritten source. */
asc_status loader_rewrite(loader_build *build, loader_unit *unit);

/* As loader_compile, but errors fail it. What GCC refuses and Clang might not gets a second try. */
asc_status loader_compile_kernels(loader_build *build, loader_unit *units, size_t count);

#endif
