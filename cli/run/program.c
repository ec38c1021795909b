/* The launch options reach the program as variables, and its findings come back in a journal. */
#include "cli/run/program.h"

#include "cli/cxx/compile.h"
#include "cli/files/drafts.h"
#include "cli/run/findings.h"

#include <asccpu/check.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

typedef struct {
    const cli_arguments *arguments;
    int source_count;
    const char *path;
    loader_list findings;
    const char *fault; /* the first kernel's that failed */
    bool has_errors;
} program;

bool run_is_source(const char *path)
{
    struct stat file;
    return cxx_matches(path, "*.asc *.aicpu *.cce *.cpp *.cc *.cxx") &&
           !(stat(path, &file) == 0 && S_ISDIR(file.st_mode));
}

static cli_status refuse_options(const cli_arguments *arguments)
{
    static const char *const names[] = {"attr", "expect", "explain", "operator",
                                        "rtol", "atol",   "no-fork"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (cli_option_given(arguments, names[i]))
            return cli_misuse("--%s is for an operator's folder, not for a program", names[i]);
    return cli_options_allow(
        arguments, CLI_OPTIONS_RUN | CLI_OPTIONS_SOURCES | CLI_OPTIONS_CALLS | CLI_OPTIONS_LAUNCH,
        "a program");
}

static cli_status build(const program *work)
{
    const cli_arguments *arguments = work->arguments;
    asc_launch_info info;
    CLI_TRY(cli_library(asc_launch_describe(1, &arguments->launch, &info)));
    loader_list words = {0};
    LOADER_ADD(&words, "-o", work->path);
    if (info.platform != ASC_PLATFORM_HOST)
        loader_add(&words, loader_format("--npu-soc=Ascend%s", asc_platform_name(info.platform)));
    if (info.check != ASC_CHECK_OFF)
        loader_add(&words, "--check");
    if (cli_option_given(arguments, "sanitize"))
        LOADER_ADD(&words, "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all");
    for (size_t i = 0; i < arguments->includes.count; i++)
        LOADER_ADD(&words, "-I", arguments->includes.items[i]);
    for (size_t i = 0; i < arguments->checkouts.count; i++)
        LOADER_ADD(&words, "--with", arguments->checkouts.items[i]);
    for (size_t i = 0; i < arguments->defines.count; i++)
        LOADER_ADD(&words, "-D", arguments->defines.items[i]);
    for (int i = 0; i < work->source_count; i++)
        loader_add(&words, loader_format("%s%s", *arguments->operands[i] == '-' ? "./" : "",
                                         arguments->operands[i]));
    return cxx_drive(words);
}

static void export_options(const asc_launch_options *launch)
{
    loader_list allowed = loader_split(getenv("ASC_ALLOW"), ",");
    for (asc_finding_kind kind = 1; asc_finding_name(kind); kind++)
        if (launch->allowed >> kind & 1)
            loader_add(&allowed, asc_finding_name(kind));
    setenv("ASC_ALLOW", loader_join(allowed, ","), 1);
    if (launch->check)
        setenv("ASC_CHECK", launch->check == ASC_CHECK_STRICT ? "strict" : "1", 1);
    if (launch->platform)
        setenv("ASC_PLATFORM", asc_platform_name(launch->platform), 1);
    if (launch->trace)
        setenv("ASC_TRACE", launch->trace, 1);
}

/* device/journal.c writes it. */
static void read_journal(program *work, const char *path)
{
    enum { KIND, SEVERITY, FILE_NAME, LINE, BLOCK, MESSAGE, FIX, FIELDS };
    size_t size = 0;
    const char *at = loader_read(path, &size), *fields[FIELDS];
    for (size_t offset = 0, i = 0; offset < size; offset += strlen(at + offset) + 1) {
        fields[i] = at + offset;
        if ((i = (i + 1) % FIELDS))
            continue;
        const asc_call_finding found = {fields[KIND],
                                        fields[SEVERITY],
                                        *fields[FILE_NAME] ? fields[FILE_NAME] : NULL,
                                        (uint32_t)strtoul(fields[LINE], NULL, 10),
                                        (int32_t)strtol(fields[BLOCK], NULL, 10),
                                        fields[MESSAGE],
                                        *fields[FIX] ? fields[FIX] : NULL};
        run_findings_add(&work->findings,
                         &(asc_call_result){.findings = &found, .finding_count = 1});
        if (strcmp(found.kind, "fault") != 0)
            work->has_errors |= strcmp(found.severity, "error") == 0;
        else if (!work->fault)
            work->fault = found.message;
    }
}

static cli_status start_and_judge(program *work, uint32_t cores)
{
    const cli_arguments *arguments = work->arguments;
    const char *journal = cxx_temporary("journal"), *name = arguments->operands[0];
    setenv("ASC_JOURNAL", journal, 1);
    if (cores)
        setenv("ASC_CORES", loader_format("%" PRIu32, cores), 1);
    loader_list command = {0};
    loader_add(&command, work->path);
    loader_add_all(&command, (const char *const *)arguments->operands + work->source_count,
                   (size_t)(arguments->operand_count - work->source_count));
    pid_t process;
    CLI_TRY(cxx_start(command, NULL, &process));
    const bool is_in_time = !arguments->timeout || cxx_ends_within(process, arguments->timeout);
    if (!is_in_time)
        kill(process, SIGKILL);
    const int status = cxx_wait(process);
    read_journal(work, journal);
    if (work->has_errors) {
        cli_set_error("the checker found an error in %s", name);
        return CLI_CHECK_FAILED;
    }
    if (!is_in_time)
        return cli_fail("%s timed out after %g s", name, arguments->timeout);
    if (WIFSIGNALED(status))
        return cli_fail("%s crashed: %s", name, strsignal(WTERMSIG(status)));
    if (work->fault)
        return cli_fail("a kernel of %s failed", name);
    return status ? cli_fail("%s exited with %d", name, WEXITSTATUS(status)) : CLI_DONE;
}

static cli_status build_and_run(program *work)
{
    const cli_arguments *arguments = work->arguments;
    CLI_TRY(cxx_begin());
    work->path = cxx_temporary("program");
    CLI_TRY(build(work));
    export_options(&arguments->launch);
    for (size_t i = 0; i == 0 || i < arguments->core_count; i++)
        CLI_TRY(start_and_judge(work, arguments->cores[i]));
    return CLI_DONE;
}

cli_status run_program(const cli_arguments *arguments)
{
    CLI_TRY(refuse_options(arguments));
    program work = {arguments};
    while (work.source_count < arguments->operand_count &&
           run_is_source(arguments->operands[work.source_count]))
        work.source_count++;
    const cli_status status = cxx_finish(build_and_run(&work));
    const char *error = status == CLI_DONE ? NULL : loader_format("%s", cli_last_error());
    if (arguments->report)
        CLI_TRY(
            cli_drafts_finish(run_findings_write(arguments->report, work.findings, status, error)));
    if (error)
        cli_set_error("%s", error);
    return status;
}
