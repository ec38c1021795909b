/* Showing how an output differs from what it should be. */
#ifndef CLI_RUN_COMPARE_H
#define CLI_RUN_COMPARE_H

#include "cli/run/session.h"

typedef struct {
    const asc_tensor *got, *expected;
    asc_differences found;
} run_comparison;

/* The tensors are packed, and alike in dtype and count. */
run_comparison run_compare(const cli_arguments *arguments, const asc_tensor *got,
                           const asc_tensor *expected);

/* Lists the first on standard error. `checked` is a checked run of the same call, which tells the
 * blocks that wrote them. */
void run_differences_print(const run_comparison *comparison, asc_job *checked, size_t output);

#endif
