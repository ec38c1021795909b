#include "cli/data.h"

#include "loader/memory.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

cli_status cli_data_find(const char *name, const char **path)
{
    char *folder = LOADER_NEW(char, PATH_MAX);
    if (readlink("/proc/self/exe", folder, PATH_MAX - 1) > 0)
        *strrchr(folder, '/') = '\0';
    /* The first is for a build folder without shared libraries. */
    *path = loader_format("%s/share/asccpu/%s", folder, name);
    if (access(*path, R_OK) != 0)
        *path = loader_format("%s/../share/asccpu/%s", folder, name);
    return access(*path, R_OK) == 0 ? CLI_DONE : cli_fail("%s is not installed", *path);
}
