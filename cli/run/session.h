/* The loader as the command uses it. */
#ifndef CLI_RUN_SESSION_H
#define CLI_RUN_SESSION_H

#include "cli/options.h"

#include <asccpu/loader.h>

/* With what the command line says of the sources. */
cli_status cli_operator_open(const cli_arguments *arguments, const char *folder, asc_operator **op);

/* Frees `*job`, which may be NULL, and makes the call. The caller frees the new job in any case. A
 * signal that ends the command ends the helper and its compilers first. */
cli_status cli_operator_call(asc_operator *op, const asc_call *call, asc_job **job);

#endif
