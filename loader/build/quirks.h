/* What makes a kernel that the device's compiler takes acceptable to ours. */
#ifndef ASC_LOADER_BUILD_QUIRKS_H
#define ASC_LOADER_BUILD_QUIRKS_H

#include "loader/build/survey.h"

/* Source for between our headers and the kernel, on names that some kernels declare themselves and
 * others take from the toolkit. */
const char *loader_settle_names(const loader_survey *survey);

/* Of that, what a host source needs: it undefines the limits that these files declare. */
const char *loader_free_limits(loader_list files);

/* Macros that rename an entry if the C library has a function of its name. */
const char *loader_rename_entry(const loader_entry *entry);

/* A line for after our headers, or "". It needs only the survey's files and unit. */
const char *loader_show_device_code(const loader_survey *survey);

#endif
