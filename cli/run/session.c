#include "cli/run/session.h"

#include <signal.h>
#include <string.h>

static volatile sig_atomic_t caught;
static bool has_helper;

cli_status cli_operator_open(const cli_arguments *arguments, const char *folder, asc_operator **op)
{
    has_helper = !cli_option_given(arguments, "no-fork");
    if (!has_helper && (arguments->timeout || cli_option_given(arguments, "sanitize")))
        return cli_misuse("--timeout and --sanitize need the process that --no-fork goes without");
    const asc_open_options options = {
        .name = arguments->operator_name,
        .includes = arguments->includes.items,
        .defines = arguments->defines.items,
        .checkouts = arguments->checkouts.items,
        .platform = arguments->launch.platform,
        .flags = (cli_option_given(arguments, "explain") ? ASC_OPEN_EXPLAIN : 0) |
                 (cli_option_given(arguments, "sanitize") ? ASC_OPEN_SANITIZE : 0) |
                 (has_helper ? 0 : ASC_OPEN_IN_PROCESS)};
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, there is no status to wait for */
    return cli_library(asc_operator_open(folder, &options, op));
}

static void note_signal(int number)
{
    caught = number;
}

static void wait_for(asc_job *job)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    enum { COUNT = sizeof fatal / sizeof *fatal };
    struct sigaction before[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        if (sigaction(fatal[i], NULL, &before[i]) == 0 && before[i].sa_handler != SIG_IGN)
            sigaction(fatal[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    while (!caught && !asc_job_wait(job, 0.1))
        continue;
    for (size_t i = 0; i < COUNT; i++)
        sigaction(fatal[i], &before[i], NULL);
    if (caught) {
        asc_job_free(job);
        raise(caught);
    }
}

static const char *advice(const asc_call_result *result)
{
    if (result->mishaps & ASC_MISHAP_BAD_ADDRESS && result->block_dim)
        return ". --check finds copies out of bounds, --sanitize other bad accesses, and --explain "
               "prints a gdb command";
    if (result->status == ASC_ERR_CRASH)
        return ". --explain prints a gdb command";
    if (result->status == ASC_ERR_DTYPE && result->stage == ASC_STAGE_ARGUMENTS)
        return ". FILE:DTYPE converts an input";
    if (result->status != ASC_ERR_TIMEOUT && result->stage == ASC_STAGE_SHAPES)
        return "; -o FILE:SHAPE replaces the inference";
    if (result->stage == ASC_STAGE_LISTS)
        return ": give one -o for each of its tensors";
    return "";
}

cli_status cli_operator_call(asc_operator *op, const asc_call *call, asc_job **job)
{
    asc_job_free(*job);
    fflush(stdout);
    CLI_TRY(cli_library(asc_operator_start(op, call, job)));
    if (has_helper)
        wait_for(*job);
    const asc_call_result *result = asc_job_result(*job);
    if (result->status == ASC_OK)
        return CLI_DONE;
    cli_set_error("%s%s", result->message, advice(result));
    if (result->status == ASC_ERR_ARGUMENT &&
        (result->stage <= ASC_STAGE_ARGUMENTS || result->stage == ASC_STAGE_LISTS))
        return CLI_USAGE;
    return result->status == ASC_ERR_CHECK ? CLI_CHECK_FAILED : CLI_FAILED;
}
