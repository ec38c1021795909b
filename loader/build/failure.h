/* Saying why an operator does not build, and where a missing piece usually comes from. */
#ifndef ASC_LOADER_BUILD_FAILURE_H
#define ASC_LOADER_BUILD_FAILURE_H

#include "loader/build/units.h"

/* ASC_OK unless one that may not fail has errors. Those go to loader_say, and the first is named.
 */
asc_status loader_explain_errors(const loader_unit *units, size_t count);

/* Of a kernel's library, with what dlerror() said. */
asc_status loader_explain_loading(const loader_compiler *compiler, const char *library,
                                  const char *error);

asc_status loader_refuse_communication(const char *name);

#endif
