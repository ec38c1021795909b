/* Building an operator's kernel half, once for each kind of core that it runs on. */
#ifndef ASC_LOADER_BUILD_KERNEL_H
#define ASC_LOADER_BUILD_KERNEL_H

#include "loader/build/keys.h"

typedef struct {
    loader_variant variant;
    loader_survey survey;
    loader_choice choice;
    loader_kernel kernel;
    bool is_declared; /* its kind, which else may still narrow to ASC_LAUNCH_VECTOR */
    bool is_rewritten;
    loader_unit units[2]; /* the vector cores' first */
    size_t unit_count;
} loader_kernel_plan;

void loader_add_level_flags(const loader_compiler *compiler, const loader_request *request,
                            loader_level level, loader_list *flags);

/* The plan has its variant, and gets the rest. */
asc_status loader_kernel_prepare(loader_build *build, loader_level level, loader_kernel_plan *plan);

/* Compiles them side by side, and loads each. */
asc_status loader_kernels_finish(loader_build *build, loader_kernel_plan *plans, size_t count);

#endif
