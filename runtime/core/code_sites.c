/* Until it is resolved, such a site's file is an entry of `modules`, and its line an offset there.
 */
#include "runtime/core/code_sites.h"

#include "runtime/core/lock.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_MODULES = 1024, LONGEST_PATH = 512 };

typedef struct answer {
    struct answer *next;
    asc_site code, source;
    char path[];
} answer;

/* Findings point into both, so they last as long as the process. */
static char modules[MOST_MODULES][LONGEST_PATH];
static answer *answers;

asc_site asc_site_of_code(const void *code)
{
    Dl_info info;
    const struct link_map *map;
    char path[LONGEST_PATH] = "";
    if (!dladdr1(code, &info, (void **)&map, RTLD_DL_LINKMAP) ||
        (*map->l_name ? snprintf(path, sizeof path, "%s", map->l_name)
                      : readlink("/proc/self/exe", path, sizeof path - 1)) <= 0)
        return (asc_site){0};
    asc_lock();
    size_t index = 0;
    while (index < MOST_MODULES && *modules[index] && strcmp(modules[index], path) != 0)
        index++;
    if (index < MOST_MODULES && !*modules[index])
        memcpy(modules[index], path, sizeof path);
    asc_unlock();
    return (asc_site){index < MOST_MODULES ? modules[index] : NULL,
                      (uint32_t)((uintptr_t)code - 1 - map->l_addr)};
}

/* Its lines are the place, and then each place that the code was inlined at. */
static FILE *start_addr2line(asc_site code, pid_t *child)
{
    char offset[16];
    snprintf(offset, sizeof offset, "%" PRIx32, code.line);
    char *const command[] = {"addr2line", "-i", "-e", (char *)code.file, offset, NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(child, command[0], &actions, NULL, command, environ) != 0)
        *child = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    if (!output)
        close(ends[0]);
    return output;
}

static bool is_a_library_header(const char *path)
{
    return strstr(path, "/asccpu-compat/") || strstr(path, "/compat/include/") ||
           strstr(path, "/include/asccpu/") || strstr(path, "/include/c++/");
}

static answer *ask(asc_site code)
{
    answer *found = calloc(1, sizeof *found + PATH_MAX);
    if (!found)
        return NULL;
    found->code = found->source = code;
    pid_t child = 0;
    FILE *output = start_addr2line(code, &child);
    char *line = NULL;
    for (size_t size = 0; output && getline(&line, &size, output) > 0;) {
        char *colon = strrchr(line, ':');
        const unsigned long number = colon ? strtoul(colon + 1, NULL, 10) : 0;
        if (number && (!*found->path || is_a_library_header(found->path))) {
            snprintf(found->path, PATH_MAX, "%.*s", (int)(colon - line), line);
            found->source = (asc_site){found->path, (uint32_t)number};
        }
    }
    free(line);
    if (output)
        fclose(output);
    if (child)
        waitpid(child, NULL, 0);
    return found;
}

asc_site asc_site_resolve(asc_site site)
{
    if ((uintptr_t)site.file - (uintptr_t)modules >= sizeof modules)
        return site;
    asc_lock();
    answer *found = answers;
    asc_unlock();
    while (found && (found->code.file != site.file || found->code.line != site.line))
        found = found->next;
    if (!found && (found = ask(site))) {
        asc_lock();
        found->next = answers;
        answers = found;
        asc_unlock();
    }
    return found ? found->source : site;
}
