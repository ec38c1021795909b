/* The heap may be corrupt and its lock taken when a signal comes, so handlers only copy bytes. */
#include "loader/helper/watch.h"

#include "runtime/core/block.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SIGNAL_STACK_BYTES = 1 << 16 };

static loader_status *shared;
static bool catches_crashes;

void loader_watch(loader_status *status)
{
    shared = status;
}

void loader_enter(asc_stage stage)
{
    shared->stage_began = loader_now();
    shared->stage = stage;
}

asc_stage loader_stage(void)
{
    return shared ? shared->stage : ASC_STAGE_NONE;
}

void loader_enter_kernel(const asc_call_result *tiled)
{
    shared->tiling_key = tiled->tiling_key;
    shared->block_dim = tiled->block_dim;
    shared->cores = tiled->cores;
    memset((void *)shared->unfinished, 0, sizeof shared->unfinished);
    loader_enter(ASC_STAGE_KERNEL);
}

/* The end of a path says most. */
static void copy_end(char *to, size_t room, const char *text)
{
    const size_t length = text ? strlen(text) : 0, kept = length < room ? length : room - 1;
    for (size_t i = 0; i < kept; i++)
        to[i] = text[length - kept + i];
    to[kept] = '\0';
}

static void record_location(void)
{
    const uint32_t index = shared ? atomic_fetch_add(&shared->location_count, 1) : UINT32_MAX;
    if (index >= LOADER_LOCATIONS)
        return;
    loader_location *seen = &shared->locations[index];
    const asc_block *block = asc_current_block;
    if (block) {
        seen->in_block = true;
        seen->is_cube = block->core == ASC_CUBE_CORE;
        seen->block = block->idx;
        seen->line = block->site.line;
        copy_end(seen->file, sizeof seen->file, block->site.file);
    }
    seen->is_complete = true;
}

static void on_crash(int number, siginfo_t *info, void *context)
{
    static atomic_flag has_crashed = ATOMIC_FLAG_INIT;
    (void)context;
    while (atomic_flag_test_and_set(&has_crashed))
        pause();
    if (shared) {
        shared->signal = number;
        shared->address = (uintptr_t)info->si_addr;
    }
    record_location();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_question(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (info->si_code != SI_TKILL) { /* the system's own use of this signal */
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    record_location();
    for (;;)
        pause();
}

/* With a stack of its own, a handler runs even if the block's is full. */
static void ready_thread(void)
{
    static _Thread_local bool is_ready;
    if (is_ready || !catches_crashes)
        return;
    is_ready = true;
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE) {
        stack = (stack_t){.ss_size = SIGNAL_STACK_BYTES};
        stack.ss_sp = mmap(NULL, stack.ss_size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
        if (stack.ss_sp != MAP_FAILED)
            sigaltstack(&stack, NULL);
    }
}

void loader_catch_crashes(bool has_asan)
{
    static const int crashes[] = {SIGABRT, SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE};
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < ASC_COUNT_OF(crashes) && !(has_asan && crashes[i] == SIGSEGV); i++)
        sigaction(crashes[i], &action, NULL);
    action.sa_sigaction = on_question;
    sigaction(LOADER_SIGNAL_WHERE, &action, NULL);
    atexit(record_location);
    catches_crashes = true;
    ready_thread();
}

void loader_block_begins(void)
{
    static _Thread_local bool is_listed;
    ready_thread();
    if (!is_listed) {
        /* OpenMP ends threads and starts others, so the oldest entry makes way. */
        shared->threads[atomic_fetch_add(&shared->thread_count, 1) % ASC_MAX_THREADS] =
            (pid_t)syscall(SYS_gettid);
        is_listed = true;
    }
    if (asc_block_idx() < LOADER_BLOCKS_WATCHED)
        shared->unfinished[asc_block_idx()]++;
}

void loader_block_ends(void)
{
    if (asc_block_idx() < LOADER_BLOCKS_WATCHED)
        shared->unfinished[asc_block_idx()]--;
}
