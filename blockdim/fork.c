/* Lets a forked child launch, by leading its teams from a fresh thread. */
#include "blockdim/fork.h"

#include "runtime/core/error.h"
#include "runtime/core/sanitizers.h"

#include <omp.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool forked;

/* Only the thread that forked uses this, so it needs no lock. */
static struct {
    bool running;
    sem_t posted, done;
    void (*job)(void *);
    void *argument;
} proxy;

static void note_fork(void)
{
    forked = true;
    proxy.running = false;
}

/* The process may have forked before it loaded this library. The kernel remembers: the flags in
 * field 9 of its status line have PF_FORKNOEXEC. */
static bool forked_without_exec(void)
{
    enum { NAME_FIELD = 2, FLAGS_FIELD = 9, FORKED_NO_EXEC = 0x40 };
    char line[512] = "";
    FILE *file = fopen("/proc/self/stat", "re");
    if (!file)
        return false;
    const char *field = fread(line, 1, sizeof line - 1, file) ? strrchr(line, ')') : NULL;
    fclose(file);
    for (int number = NAME_FIELD; field && number < FLAGS_FIELD; number++)
        field = strchr(field + 1, ' ');
    return field && (strtoul(field, NULL, 10) & FORKED_NO_EXEC);
}

__attribute__((constructor)) static void watch_for_forks(void)
{
    forked = forked_without_exec();
    pthread_atfork(NULL, NULL, note_fork);
    /* LLVM's OpenMP starts on its first call, under a lock that its fork handlers do not yet guard.
     * Left to the first launch, that would hang a child that another thread forked meanwhile.
     * Its TSan tool, though, crashes in any child of a process where it has started. */
    volatile int started = WITH_TSAN ? 0 : omp_get_thread_limit();
    (void)started;
}

static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0) {
        /* a signal interrupted the wait */
    }
}

static void *serve(void *unused)
{
    for (;;) {
        wait_for(&proxy.posted);
        proxy.job(proxy.argument);
        sem_post(&proxy.done);
    }
    return unused;
}

/* The proxy and its team inherit this mask, so that no signal for the process goes to a thread that
 * the host does not know of. Those that a thread brings on itself still reach it. */
static void block_outside_signals(sigset_t *before)
{
    static const int own[] = {SIGABRT, SIGBUS,  SIGFPE, SIGILL,  SIGPIPE,
                              SIGPROF, SIGSEGV, SIGSYS, SIGTRAP, SIGXFSZ};
    sigset_t outside;
    sigfillset(&outside);
    for (size_t i = 0; i < ASC_COUNT_OF(own); i++)
        sigdelset(&outside, own[i]);
    pthread_sigmask(SIG_BLOCK, &outside, before);
}

static asc_status start_proxy(void)
{
    pthread_t thread;
    sem_init(&proxy.posted, 0, 0);
    sem_init(&proxy.done, 0, 0);
    sigset_t mask;
    block_outside_signals(&mask);
    const int error = pthread_create(&thread, NULL, serve, NULL);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (error)
        return asc_fail(ASC_ERR_MEMORY, "cannot start a thread in this forked process: %s",
                        strerror(error));
    pthread_detach(thread);
    proxy.running = true;
    return ASC_OK;
}

asc_status asc_call_where_openmp_works(void (*job)(void *), void *argument)
{
    /* The thread that forked is the child's first. */
    if (!forked || syscall(SYS_gettid) != getpid()) {
        job(argument);
        return ASC_OK;
    }
    if (!proxy.running)
        ASC_TRY(start_proxy());
    proxy.job = job;
    proxy.argument = argument;
    sem_post(&proxy.posted);
    wait_for(&proxy.done);
    return ASC_OK;
}
