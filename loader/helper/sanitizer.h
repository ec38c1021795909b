/* ASan's runtime must be the first library of a process, so a helper starts again with it. */
#ifndef ASC_LOADER_HELPER_SANITIZER_H
#define ASC_LOADER_HELPER_SANITIZER_H

#include "runtime/core/error.h"

/* Returns only if the runtime is here already, or cannot be had. */
asc_status loader_sanitizer_enter(char **argv);

#endif
