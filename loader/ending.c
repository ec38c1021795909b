#include "loader/ending.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BLOCKS_NAMED = 8, ANSWER_MILLISECONDS = 500 };

__attribute__((format(printf, 2, 3))) static void say(loader_ending *ending, const char *format,
                                                      ...)
{
    const size_t used = strlen(ending->message);
    va_list values;
    va_start(values, format);
    vsnprintf(ending->message + used, sizeof ending->message - used, format, values);
    va_end(values);
}

static const char *subject(asc_stage stage)
{
    static const char *const names[] = {[ASC_STAGE_NONE] = "the helper process",
                                        [ASC_STAGE_BUILD] = "building the operator",
                                        [ASC_STAGE_DEFINITION] = "the operator's definition",
                                        [ASC_STAGE_ARGUMENTS] = "the helper process",
                                        [ASC_STAGE_DTYPES] = "the dtype inference",
                                        [ASC_STAGE_SHAPES] = "the shape inference",
                                        [ASC_STAGE_TILING] = "the tiling function",
                                        [ASC_STAGE_KERNEL] = "the kernel"};
    return names[(unsigned)stage < ASC_COUNT_OF(names) ? stage : ASC_STAGE_NONE];
}

/* A copy, since whatever went wrong in the helper may have written over its status. */
static bool read_location(const loader_location *shared, loader_location *seen)
{
    memcpy(seen, shared, sizeof *seen);
    seen->file[sizeof seen->file - 1] = '\0';
    return seen->in_block = seen->is_complete && seen->in_block;
}

static void say_block(loader_ending *ending, const loader_location *seen)
{
    say(ending, "%sblock %" PRIu32, seen->is_cube ? "cube " : "", seen->block);
}

static void say_last_call(loader_ending *ending, const loader_location *seen)
{
    if (seen->in_block && *seen->file)
        say(ending, " (its last call was at %s:%" PRIu32 ")", seen->file, seen->line);
}

static void begin(const loader_status *status, asc_status outcome, const char *kind,
                  loader_ending *ending)
{
    const asc_stage stage = status->stage;
    *ending = (loader_ending){.finding = {kind, "error", .block = -1, .message = ending->message}};
    ending->result = (asc_call_result){outcome, stage, ending->message,
                                       .findings = &ending->finding, .finding_count = 1};
    if (stage == ASC_STAGE_KERNEL) {
        ending->result.tiling_key = status->tiling_key;
        ending->result.block_dim = status->block_dim;
        ending->result.cores = status->cores;
    }
    say(ending, "%s", subject(stage));
}

static void locate(loader_ending *ending, const loader_location *shared)
{
    if (!read_location(shared, &ending->seen))
        return;
    ending->finding.block = (int32_t)ending->seen.block;
    ending->finding.file = *ending->seen.file ? ending->seen.file : NULL;
    ending->finding.line = ending->seen.line;
}

void loader_end_by_crash(loader_process *process, loader_ending *ending)
{
    const int ended = loader_process_stop(process);
    const loader_status *status = loader_process_status(process);
    begin(status, ASC_ERR_CRASH, "crash", ending);
    locate(ending, &status->locations[0]);
    const int number = status->signal                      ? status->signal
                       : ended != -1 && WIFSIGNALED(ended) ? WTERMSIG(ended)
                                                           : 0;
    say(ending, number ? " crashed" : " ended its process");
    if (ending->seen.in_block) {
        say(ending, " in ");
        say_block(ending, &ending->seen);
    }
    if (number)
        say(ending, ": %s", number == SIGFPE ? "Integer division by zero" : strsignal(number));
    else if (ended != -1)
        say(ending, ", with status %d", WEXITSTATUS(ended));
    if (status->signal == SIGSEGV || status->signal == SIGBUS) {
        say(ending, " at address 0x%" PRIxPTR, status->address);
        ending->result.mishaps = ASC_MISHAP_BAD_ADDRESS;
    }
    say_last_call(ending, &ending->seen);
}

static void ask_threads(const loader_process *process)
{
    const loader_status *status = loader_process_status(process);
    uint32_t asked = 0, answered = 0;
    for (uint32_t i = 0; i < status->thread_count && i < ASC_MAX_THREADS; i++)
        asked += syscall(SYS_tgkill, process->id, status->threads[i], LOADER_SIGNAL_WHERE) == 0;
    for (int waited = 0;
         answered < asked && answered < LOADER_LOCATIONS && waited < ANSWER_MILLISECONDS;)
        if (status->locations[answered].is_complete)
            answered++;
        else
            waited += 1 + poll(NULL, 0, 1);
}

/* A block that polls is off its thread for part of the time, and so may not have been seen. */
static void say_unfinished(const loader_status *status, uint32_t running, loader_ending *ending)
{
    uint32_t count = 0, named = 0;
    for (uint32_t block = 0; block < LOADER_BLOCKS_WATCHED; block++)
        count += status->unfinished[block] != 0;
    if (count <= running)
        return;
    say(ending, "%s block%s", running ? ";" : ":", count == 1 ? "" : "s");
    for (uint32_t block = 0; block < LOADER_BLOCKS_WATCHED && named < BLOCKS_NAMED; block++) {
        if (!status->unfinished[block])
            continue;
        say(ending, "%s %" PRIu32, named++ ? "," : "", block);
        if (ending->finding.block < 0)
            ending->finding.block = (int32_t)block;
    }
    if (count > named)
        say(ending, " and %" PRIu32 " more", count - named);
    say(ending, " had begun and not ended");
}

void loader_end_by_timeout(loader_process *process, double seconds, loader_ending *ending)
{
    const loader_status *status = loader_process_status(process);
    begin(status, ASC_ERR_TIMEOUT, "timeout", ending);
    if (ending->result.stage == ASC_STAGE_KERNEL)
        ask_threads(process);
    loader_process_stop(process);
    say(ending, " timed out after %g s", seconds);
    if (ending->result.stage != ASC_STAGE_KERNEL)
        return;
    uint32_t running = 0;
    for (size_t i = 0; i < LOADER_LOCATIONS; i++) {
        loader_location seen;
        if (!read_location(&status->locations[i], &seen))
            continue;
        if (running == 0)
            locate(ending, &status->locations[i]);
        say(ending, running++ ? ", and " : ": ");
        say_block(ending, &seen);
        say(ending, " was still running");
        say_last_call(ending, &seen);
    }
    say_unfinished(status, running, ending);
}
