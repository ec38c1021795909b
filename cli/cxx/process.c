/* Spawning, waiting, and clearing up after a signal. */
#include "cli/cxx/process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CHILDREN = 2 }; /* one compiler for each kind of core */

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
static volatile sig_atomic_t caught, children[MOST_CHILDREN];
static char *folder;

static void pass_on(int number)
{
    caught = number;
    for (size_t i = 0; i < MOST_CHILDREN; i++)
        if (children[i])
            kill(children[i], number);
}

static void handle_signals(void (*handler)(int))
{
    for (size_t i = 0; i < sizeof ending_signals / sizeof *ending_signals; i++)
        if (signal(ending_signals[i], handler) == SIG_IGN)
            signal(ending_signals[i], SIG_IGN);
}

cli_status cxx_begin(void)
{
    const char *base = getenv("TMPDIR");
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, there is no status to wait for */
    handle_signals(pass_on);
    base = base && *base ? base : P_tmpdir;
    folder = mkdtemp(loader_format("%s/asccpu-XXXXXX", base));
    return folder ? CLI_DONE : cli_fail("cannot make a folder in %s: %s", base, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place)
{
    (void)file, (void)kind, (void)place;
    remove(path);
    return 0;
}

cli_status cxx_finish(cli_status status)
{
    if (folder)
        nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    folder = NULL;
    handle_signals(SIG_DFL);
    if (caught)
        raise(caught);
    return status;
}

const char *cxx_temporary(const char *extension)
{
    static unsigned count;
    return loader_format("%s/%u.%s", folder, count++, extension);
}

static void replace_child(pid_t old, pid_t new)
{
    size_t i = 0;
    while (i + 1 < MOST_CHILDREN && children[i] != old)
        i++;
    children[i] = new;
}

cli_status cxx_start(loader_list command, const char *log, pid_t *process)
{
    if (caught)
        return cli_fail("interrupted");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (log) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                         0600);
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    }
    const int error =
        posix_spawnp(process, command.items[0], &actions, NULL, (char **)command.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return cli_fail("cannot run %s: %s", command.items[0], strerror(error));
    replace_child(0, *process);
    if (caught)
        kill(*process, caught);
    return CLI_DONE;
}

int cxx_wait(pid_t process)
{
    int status = W_EXITCODE(1, 0);
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    replace_child(process, 0);
    return status;
}

bool cxx_ends_within(pid_t process, double seconds)
{
    enum { STEPS_A_SECOND = 100 };
    siginfo_t ended = {0};
    for (uint64_t step = 0; (double)step < seconds * STEPS_A_SECOND && !ended.si_pid; step++) {
        usleep(1000000 / STEPS_A_SECOND);
        waitid(P_PID, (id_t)process, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    return ended.si_pid != 0;
}

cli_status cxx_run(loader_list command, const char *log)
{
    pid_t process;
    CLI_TRY(cxx_start(command, log, &process));
    return cxx_wait(process) == 0 ? CLI_DONE : cli_fail("%s failed", command.items[0]);
}

void cxx_make_parents(const char *path, mode_t mode)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(loader_format("%.*s", (int)(slash - path), path), mode);
}

loader_list cxx_copy(loader_list list)
{
    loader_list copy = {0};
    loader_add_all(&copy, list.items, list.count);
    return copy;
}
