/* Compiling kernels that were written for the device's compiler, which is a Clang with extensions.
 */
#ifndef ASC_LOADER_BUILD_DIALECTS_H
#define ASC_LOADER_BUILD_DIALECTS_H

#include "loader/build/survey.h"

/* Whether the kernel has those extensions, or an optimised build would gain. */
bool loader_needs_rewriting(const loader_survey *survey, bool is_optimised);

typedef struct {
    const loader_unit *unit;
    const char *digest; /* of its text: what it took to compile is noted under this */
    bool is_rewritten;
} loader_kernel_source;

/* As loader_compile, into `units`, but errors fail it. What the device's compiler might take gets
 * more tries. */
asc_status loader_compile_kernels(loader_build *build, const loader_kernel_source *sources,
                                  loader_unit *units, size_t count);

#endif
