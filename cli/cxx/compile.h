/* From one source to one object. */
#ifndef CLI_CXX_COMPILE_H
#define CLI_CXX_COMPILE_H

#include "cli/cxx/arguments.h"
#include "cli/cxx/toolchain.h"

/* Goes as far as the arguments' goal. `output` is NULL for standard output, and `target` is the
 * file that a dependency rule is for. */
cli_status cxx_compile(const cxx_toolchain *toolchain, const cxx_arguments *arguments,
                       const cxx_source *source, const char *output, const char *target);

/* Joins the vector build, which is the host's too, and the cube build. */
cli_status cxx_merge(const cxx_toolchain *toolchain, const char *vector, const char *cube,
                     const char *output);

/* All of `asccpu c++`, between cxx_begin and cxx_finish. */
cli_status cxx_drive(loader_list words);

/* `path` with another extension. */
const char *cxx_with_extension(const char *path, const char *extension);

#endif
