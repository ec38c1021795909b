/* compile_commands.json, by which clangd and its kin understand an operator's sources. */
#ifndef ASC_LOADER_BUILD_COMMANDS_H
#define ASC_LOADER_BUILD_COMMANDS_H

#include "loader/build/kernel.h"

/* Writes it in the operator's folder. That it cannot, or that another's is there, is only noted. */
asc_status loader_write_commands(loader_build *build, const loader_kernel_plan *plan);

#endif
