/* What an operator's CMakeLists.txt files declare. They are read, never run. */
#ifndef ASC_LOADER_BUILD_RECIPE_H
#define ASC_LOADER_BUILD_RECIPE_H

#include "loader/build/files.h"

typedef struct {
    loader_list dependencies;  /* other operators, by name or by their path in the repository */
    const char *tiling_folder; /* of op_host, for this chip; or NULL */
    const char *kernel_source; /* within op_kernel, for this chip; or NULL */
    loader_list kernel_macros; /* -D flags */
} loader_recipe;

/* `chip` is a name such as "ascend910b". */
loader_recipe loader_recipe_read(const char *folder, const char *chip);

#endif
