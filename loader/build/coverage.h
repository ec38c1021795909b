/* Which of a kernel's lines have run, by gcov. */
#ifndef ASC_LOADER_BUILD_COVERAGE_H
#define ASC_LOADER_BUILD_COVERAGE_H

#include "loader/build/units.h"

/* Remembers a loaded kernel that was compiled with --coverage. */
asc_status loader_coverage_add(void *library, const char *object);

/* A line "COUNT LINE FILE" for each of the author's lines that has code in one of those kernels. */
asc_status loader_coverage(const loader_compiler *compiler, const char **report);

#endif
