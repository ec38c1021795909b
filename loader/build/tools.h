/* Running the compiler and its tools. */
#ifndef ASC_LOADER_BUILD_TOOLS_H
#define ASC_LOADER_BUILD_TOOLS_H

#include "loader/build/cache.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    const char *log; /* takes all that it prints, so that the messages of several do not mingle */
} loader_tool;

asc_status loader_tool_start(const loader_cache *cache, loader_list command, loader_tool *tool);

/* Whether it has ended, without waiting. */
bool loader_tool_has_ended(const loader_tool *tool);

/* Waits for it, and tells whether it succeeded. */
bool loader_tool_finish(const loader_tool *tool, const char **printed);

/* Starts and finishes one. Its failure is an error. */
asc_status loader_tool_run(const loader_cache *cache, loader_list command, const char **printed);

/* How many may run side by side. */
size_t loader_tool_limit(void);

#endif
