#include "loader/process.h"

#include "blockdim/cpus.h"
#include "loader/helper/server.h"
#include "runtime/core/lock.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Under asc_lock(), which also keeps a fork from coming between a descriptor and its entry here. */
static loader_process *all;

static void close_once(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void close_descriptors(loader_process *process)
{
    close_once(&process->socket);
    close_once(&process->memory);
    for (int i = 0; i < LOADER_STREAMS; i++)
        close_once(&process->streams[i]);
}

/* A helper ends when its socket closes, so a child must not hold that open. */
static void disown_all(void)
{
    for (loader_process *process = all; process; process = process->next) {
        close_descriptors(process);
        process->id = 0;
    }
}

static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, disown_all);
}

/* The command that was built or installed with this library, even if that tree has moved. */
static void find_command(char command[PATH_MAX])
{
    static const char *const places[] = {"../bin", "../../bin", "..", "."};
    char folder[PATH_MAX];
    Dl_info library;
    if (dladdr((const void *)&all, &library) && realpath(library.dli_fname, folder)) {
        *strrchr(folder, '/') = '\0';
        for (size_t i = 0; i < ASC_COUNT_OF(places); i++) {
            /* With a final slash, only a folder is found. */
            const int length = snprintf(command, PATH_MAX, "%s/%s/asccpu/", folder, places[i]);
            if (length >= PATH_MAX || access(command, F_OK) == 0)
                continue;
            command[length - 1] = '\0';
            if (access(command, X_OK) == 0)
                return;
        }
    }
    snprintf(command, PATH_MAX, "asccpu");
}

/* Out of the way of the numbers that the helper gets them under. */
static int moved_up(int descriptor)
{
    if (descriptor < 0 || descriptor > LOADER_MEMORY)
        return descriptor;
    const int higher = fcntl(descriptor, F_DUPFD_CLOEXEC, LOADER_MEMORY + 1);
    close(descriptor);
    return higher;
}

/* `theirs` is indexed by the helper's descriptors. */
static bool connect_ends(loader_process *process, bool captures, int theirs[LOADER_MEMORY])
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    process->socket = moved_up(ends[0]);
    theirs[LOADER_SOCKET] = moved_up(ends[1]);
    bool connected = process->socket >= 0 && theirs[LOADER_SOCKET] >= 0;
    for (int i = 0; i < LOADER_STREAMS && captures && connected; i++) {
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        process->streams[i] = moved_up(ends[0]);
        theirs[STDOUT_FILENO + i] = moved_up(ends[1]);
        connected =
            theirs[STDOUT_FILENO + i] >= 0 && fcntl(process->streams[i], F_SETFL, O_NONBLOCK) == 0;
    }
    return connected;
}

/* In a group of its own, it is spared a Ctrl-C that its caller survives, and its compilers can be
 * ended with it. */
static int spawn(loader_process *process, char *const *arguments, char *const *environment,
                 const int theirs[LOADER_MEMORY])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int number = 0; number < LOADER_MEMORY; number++)
        if (theirs[number] >= 0)
            posix_spawn_file_actions_adddup2(&actions, theirs[number], number);
    posix_spawn_file_actions_adddup2(&actions, process->memory, LOADER_MEMORY);

    posix_spawnattr_t attributes;
    sigset_t every, none;
    sigfillset(&every);
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &every);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    pid_t id;
    const int error =
        posix_spawnp(&id, arguments[0], &actions, &attributes, arguments, environment);
    process->id = error ? 0 : id;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static asc_status start_helper(loader_process *process, uint32_t flags, char *const *environment)
{
    char command[PATH_MAX];
    find_command(command);
    char *const arguments[] = {command, ASC_HELPER_ARGUMENT,
                               flags & ASC_OPEN_SANITIZE ? "sanitize" : NULL, NULL};

    /* OMP_PROC_BIND holds this thread to one place, and the helper would inherit that. */
    asc_cpus cpus;
    cpu_set_t own;
    asc_cpus_survey(&cpus);
    const bool widens = cpus.allowed_count && sched_getaffinity(0, sizeof own, &own) == 0 &&
                        !CPU_EQUAL(&own, &cpus.allowed) &&
                        sched_setaffinity(0, sizeof cpus.allowed, &cpus.allowed) == 0;

    int theirs[LOADER_MEMORY] = {-1, -1, -1, -1};
    asc_lock();
    const int error = connect_ends(process, flags & ASC_OPEN_CAPTURE, theirs)
                          ? spawn(process, arguments, environment, theirs)
                          : errno;
    for (int number = 0; number < LOADER_MEMORY; number++)
        close_once(&theirs[number]);
    asc_unlock();
    if (widens)
        sched_setaffinity(0, sizeof own, &own);
    return error ? asc_fail(error == ENOENT ? ASC_ERR_FILE : ASC_ERR_MEMORY,
                            "cannot start %s as a helper process: %s", command, strerror(error))
                 : ASC_OK;
}

static asc_status set_up(loader_process *process, uint32_t flags, char *const *environment)
{
    if (process->memory < 0)
        return asc_fail(ASC_ERR_MEMORY, "cannot make shared memory: %s", strerror(errno));
    ASC_TRY(loader_process_map(process, LOADER_STATUS_BYTES));
    return flags & ASC_OPEN_IN_PROCESS ? loader_server_create(process->memory, &process->server)
                                       : start_helper(process, flags, environment);
}

asc_status loader_process_start(uint32_t flags, char *const *environment, loader_process **made)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    loader_process *process = malloc(sizeof *process);
    if (!process)
        return asc_fail(ASC_ERR_MEMORY, "out of memory for a helper process");
    asc_lock();
    *process = (loader_process){all, .socket = -1, .streams = {-1, -1},
                                .memory = moved_up(memfd_create("asccpu", MFD_CLOEXEC))};
    all = process;
    asc_unlock();
    const asc_status status = set_up(process, flags, environment);
    if (status == ASC_OK)
        *made = process;
    else
        loader_process_free(process);
    return status;
}

bool loader_process_is_ready(const loader_process *process)
{
    if (process->server)
        return process->memory >= 0;
    return process->id && poll(&(struct pollfd){process->socket, POLLIN}, 1, 0) == 0;
}

asc_status loader_process_map(loader_process *process, uint64_t bytes)
{
    if (bytes <= process->mapped_bytes)
        return ASC_OK;
    ASC_TRY(loader_memory_grow(process->memory, bytes));
    void *mapping = process->mapping
                        ? mremap(process->mapping, process->mapped_bytes, bytes, MREMAP_MAYMOVE)
                        : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, process->memory, 0);
    if (mapping == MAP_FAILED)
        return asc_fail(ASC_ERR_MEMORY, "out of memory for %" PRIu64 " bytes of tensors", bytes);
    process->mapping = mapping;
    process->mapped_bytes = bytes;
    return ASC_OK;
}

void loader_process_trim(loader_process *process, uint64_t bytes)
{
    enum { ALWAYS_KEPT = 16 << 20, PATIENCE = 16 };
    const uint64_t kept = bytes > ALWAYS_KEPT ? bytes : ALWAYS_KEPT;
    process->small_calls = process->mapped_bytes > 4 * kept ? process->small_calls + 1 : 0;
    if (process->small_calls == PATIENCE)
        fallocate(process->memory, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)kept,
                  (off_t)(process->mapped_bytes - kept));
}

int loader_process_stop(loader_process *process)
{
    enum { GRACE_MILLISECONDS = 3000 };
    const pid_t id = process->id;
    int status = -1;
    if (!id)
        return status;
    /* One that is building removes its temporary files first. Its id stays ours until it is reaped.
     */
    shutdown(process->socket, SHUT_RDWR);
    siginfo_t ended = {0};
    for (int waited = 0;
         loader_process_status(process)->stage == ASC_STAGE_BUILD && waited < GRACE_MILLISECONDS &&
         waitid(P_PID, (id_t)id, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid;
         waited++)
        poll(NULL, 0, 1);
    kill(-id, SIGKILL);
    while (waitpid(id, &status, 0) < 0 && errno == EINTR)
        continue;
    process->id = 0;
    return status;
}

void loader_process_free(loader_process *process)
{
    loader_process_stop(process);
    loader_server_free(process->server);
    if (process->mapping)
        munmap(process->mapping, process->mapped_bytes);
    asc_lock();
    loader_process **link = &all;
    while (*link != process)
        link = &(*link)->next;
    *link = process->next;
    close_descriptors(process);
    asc_unlock();
    free(process);
}
