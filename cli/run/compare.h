/* Comparing an output with what it should be. */
#ifndef CLI_RUN_COMPARE_H
#define CLI_RUN_COMPARE_H

#include "cli/options.h"
#include "loader/memory.h"

enum { RUN_DIFFERENCES_SHOWN = 8 };

typedef struct {
    const asc_tensor *got, *expected;
    uint64_t count; /* of elements outside the tolerance */
    uint64_t first[RUN_DIFFERENCES_SHOWN];
    bool are_tolerable; /* the vendor's standard lets a few small ones pass */
} run_differences;

/* The tensors are packed, and alike in dtype and count. */
run_differences run_compare(const asc_tensor *got, const asc_tensor *expected);

/* Lists the first on standard error. `checked` is the same output in the last checked launch, which
 * tells the blocks that wrote them, or NULL. */
void run_differences_print(const run_differences *found, const asc_tensor *checked);

#endif
