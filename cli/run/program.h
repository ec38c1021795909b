/* asccpu run X.asc: builds a whole program and runs it. */
#ifndef CLI_RUN_PROGRAM_H
#define CLI_RUN_PROGRAM_H

#include "cli/options.h"

/* Whether an operand names a source, rather than an operator's folder. */
bool run_is_source(const char *path);

cli_status run_program(const cli_arguments *arguments);

#endif
