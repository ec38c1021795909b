#ifndef TESTS_COMPAT_OPERATORS_H
#define TESTS_COMPAT_OPERATORS_H

#include "tests/cli/shell.h"

#include <stdio.h>

/* As shell_enter, and sets $examples, $misfit and $repository. All tests share one cache. */
void operators_enter(void);

/* Writes a float32 .npy file. */
void save_floats(const char *path, const float *values, int64_t rows, int64_t columns);

#endif
