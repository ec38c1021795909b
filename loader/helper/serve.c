/* A helper process: it answers until its caller has gone, and then leaves nothing behind. */
#include "loader/helper/sanitizer.h"
#include "loader/helper/server.h"
#include "loader/helper/watch.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_MILLISECONDS = 1000 };

static loader_server *server;
static pthread_t main_thread;
static atomic_bool is_halted;

/* The watcher does the rest. */
static void halt(int number)
{
    (void)number;
    shutdown(LOADER_SOCKET, SHUT_RDWR);
    // NOLINTNEXTLINE(bugprone-signal-handler): it only compares two words
    is_halted = is_halted || pthread_equal(pthread_self(), main_thread);
    for (;;)
        pause();
}

/* Without opendir, since the halted thread may hold the heap's lock. */
static void remove_temporary_files(const char *cache)
{
    char suffix[32];
    _Alignas(struct dirent64) char entries[1 << 14];
    snprintf(suffix, sizeof suffix, ".%d.tmp", getpid());
    const int folder = cache ? open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    for (long size; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;)
        for (long at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            if (strstr(entry->d_name, suffix))
                unlinkat(folder, entry->d_name, 0);
            at += entry->d_reclen;
        }
}

/* SIGTERM lets a compiler remove its own temporary files. */
static void abandon_build(void)
{
    // NOLINTNEXTLINE(bugprone-bad-signal-to-kill-thread): its handler halts that thread alone
    pthread_kill(main_thread, SIGTERM);
    for (int waited = 0; !is_halted && waited < GRACE_MILLISECONDS; waited++)
        poll(NULL, 0, 1);
    kill(-getpid(), SIGTERM);
    pid_t ended;
    for (int waited = 0; waited < GRACE_MILLISECONDS && (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        waited += ended ? 0 : 1 + poll(NULL, 0, 1);
    remove_temporary_files(loader_server_cache(server));
}

static void *outlive_no_caller(void *unused)
{
    while (poll(&(struct pollfd){LOADER_SOCKET, POLLRDHUP}, 1, -1) < 0)
        continue;
    if (loader_stage() == ASC_STAGE_BUILD)
        abandon_build();
    kill(-getpid(), SIGKILL);
    return unused;
}

static bool start_watcher(void)
{
    sigset_t every, before;
    pthread_t watcher;
    main_thread = pthread_self();
    signal(SIGTERM, halt);
    signal(SIGTTOU, SIG_IGN); /* this group is never the terminal's foreground */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigfillset(&every);
    pthread_sigmask(SIG_BLOCK, &every, &before);
    const bool started = pthread_create(&watcher, NULL, outlive_no_caller, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static int give_up(const char *why)
{
    fprintf(stderr, "asccpu: %s\n", why);
    return 1;
}

int asc_operator_serve(char **argv)
{
    struct stat socket;
    if (fstat(LOADER_SOCKET, &socket) != 0 || !S_ISSOCK(socket.st_mode) || getpgrp() != getpid())
        return give_up(ASC_HELPER_ARGUMENT " is for the library's own use");
    const bool sanitizes = argv[2] != NULL;
    if (sanitizes && loader_sanitizer_enter(argv) != ASC_OK)
        return give_up(asc_last_error());
    /* Whatever else the caller left open would stay so for as long as this process is kept. */
    syscall(SYS_close_range, LOADER_MEMORY + 1, ~0U, 0);
    fcntl(LOADER_SOCKET, F_SETFD, FD_CLOEXEC);
    fcntl(LOADER_MEMORY, F_SETFD, FD_CLOEXEC);
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a crash loses no line */
    if (loader_server_create(LOADER_MEMORY, &server) != ASC_OK)
        return give_up(asc_last_error());
    if (!start_watcher())
        return give_up("cannot start a thread");
    loader_catch_crashes(sanitizes);

    for (loader_wire question = {0}; loader_wire_receive(&question, LOADER_SOCKET);) {
        loader_wire answer = {0};
        if (!loader_server_ask(server, &question, &answer))
            _exit(give_up("the helper is out of memory, or of another release than its caller"));
        loader_wire_send(&answer, LOADER_SOCKET);
        loader_wire_free(&answer);
    }
    _exit(0);
}
