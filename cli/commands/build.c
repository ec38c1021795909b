/* asccpu build: compiles operators without calling them. */
#include "cli/commands/command.h"
#include "cli/run/session.h"

#include <limits.h>

static cli_status build_one(const cli_arguments *arguments, const char *folder)
{
    asc_operator *op;
    asc_job *job = NULL;
    CLI_TRY(cli_operator_open(arguments, folder, &op));
    const asc_call call = {cli_option_given(arguments, "all") ? ASC_GOAL_BUILD_ALL
                                                              : ASC_GOAL_BUILD};
    const cli_status status = cli_operator_call(op, &call, &job);
    if (status == CLI_DONE)
        printf("%s: built for %s\n", folder, asc_platform_name(asc_job_result(job)->platform));
    asc_job_free(job);
    asc_operator_close(op);
    return status;
}

static cli_status build(const cli_arguments *arguments)
{
    if (arguments->operand_count == 1)
        return build_one(arguments, arguments->operands[0]);
    int failed = 0;
    for (int i = 0; i < arguments->operand_count; i++)
        if (build_one(arguments, arguments->operands[i]) != CLI_DONE) {
            fprintf(stderr, "asccpu: %s: %s\n", arguments->operands[i], cli_last_error());
            failed++;
        }
    return failed ? cli_fail("%d of %d operators did not build", failed, arguments->operand_count)
                  : CLI_DONE;
}

const cli_command cli_build_command = {
    .name = "build",
    .summary = "compile Ascend C operators, and write compile_commands.json",
    .usage = "OPERATOR_DIR... [--all]",
    .description =
        "Compiles op_host/, and op_kernel/ for the definition's first dtypes and tiling key.\n"
        "Later runs find them in the cache. Each folder gets a compile_commands.json, with\n"
        "which clangd understands its sources, even if the kernel does not compile yet.\n",
    .examples = "  asccpu build softsign --all\n"
                "  asccpu build norm/* --with ../opbase --platform 950\n",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .option_groups = CLI_OPTIONS_BUILD | CLI_OPTIONS_SOURCES | CLI_OPTIONS_LAUNCH,
    .run = build,
};
