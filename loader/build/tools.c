#include "loader/build/tools.h"

#include "loader/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Messages are read here, so they are to be in English. A second cache would only add its own ways
 * of being stale, and a sanitizer that was preloaded for the operator is not meant for its tools.
 */
static loader_list environment(void)
{
    loader_list variables = {0};
    LOADER_ADD(&variables, "LC_ALL=C", "CCACHE_DISABLE=1");
    for (char **variable = environ; *variable; variable++)
        if (!loader_starts(*variable, "LC_ALL=") &&
            !(loader_starts(*variable, "LD_PRELOAD=") && strstr(*variable, "asan")))
            loader_add(&variables, *variable);
    return variables;
}

asc_status loader_tool_start(const loader_cache *cache, loader_list command, loader_tool *tool)
{
    tool->log =
        loader_draft(loader_cache_path(cache, loader_digest(loader_join(command, "\n")), "log"));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, tool->log,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    const int error = posix_spawnp(&tool->id, command.items[0], &actions, NULL,
                                   (char **)command.items, (char **)environment().items);
    posix_spawn_file_actions_destroy(&actions);
    if (!error)
        return ASC_OK;
    unlink(tool->log);
    return asc_fail(ASC_ERR_BUILD, "cannot run %s with its messages in %s: %s", command.items[0],
                    cache->folder, strerror(error));
}

bool loader_tool_has_ended(const loader_tool *tool)
{
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)tool->id, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ended.si_pid != 0;
}

bool loader_tool_finish(const loader_tool *tool, const char **printed)
{
    int status = 1;
    while (waitpid(tool->id, &status, 0) < 0 && errno == EINTR)
        continue;
    const char *text = loader_read(tool->log, NULL);
    *printed = text ? text : "";
    unlink(tool->log);
    return status == 0;
}

asc_status loader_tool_run(const loader_cache *cache, loader_list command, const char **printed)
{
    loader_tool tool;
    ASC_TRY(loader_tool_start(cache, command, &tool));
    if (loader_tool_finish(&tool, printed))
        return ASC_OK;
    loader_say(*printed);
    return asc_fail(ASC_ERR_BUILD, "%s failed", command.items[0]);
}

size_t loader_tool_limit(void)
{
    cpu_set_t cpus;
    return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
}
