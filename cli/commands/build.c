/* asccpu build: compiles operators without calling them. */
#include "cli/aclnn/aclnn.h"
#include "cli/commands/command.h"
#include "cli/run/session.h"

#include <limits.h>

static cli_status add_calls(const cli_arguments *arguments, const char *folder, asc_operator *op,
                            asc_job **job, aclnn_library *library)
{
    CLI_TRY(cli_operator_call(op, &(asc_call){ASC_GOAL_DESCRIBE}, job));
    return aclnn_add(library, arguments, folder, asc_job_result(*job)->definition);
}

static cli_status build_one(const cli_arguments *arguments, const char *folder,
                            aclnn_library *library)
{
    asc_operator *op;
    asc_job *job = NULL;
    CLI_TRY(cli_operator_open(arguments, folder, &op));
    const asc_call call = {cli_option_given(arguments, "all") ? ASC_GOAL_BUILD_ALL
                                                              : ASC_GOAL_BUILD};
    cli_status status = library ? add_calls(arguments, folder, op, &job, library) : CLI_DONE;
    if (status == CLI_DONE)
        status = cli_operator_call(op, &call, &job);
    if (status == CLI_DONE)
        printf("%s: built for %s\n", folder, asc_platform_name(asc_job_result(job)->platform));
    asc_job_free(job);
    asc_operator_close(op);
    return status;
}

static cli_status build_each(const cli_arguments *arguments, aclnn_library *library)
{
    if (arguments->operand_count == 1)
        return build_one(arguments, arguments->operands[0], library);
    int failed = 0;
    for (int i = 0; i < arguments->operand_count; i++)
        if (build_one(arguments, arguments->operands[i], library) != CLI_DONE) {
            fprintf(stderr, "asccpu: %s: %s\n", arguments->operands[i], cli_last_error());
            failed++;
        }
    return failed ? cli_fail("%d of %d operators did not build", failed, arguments->operand_count)
                  : CLI_DONE;
}

static cli_status print_tiling_header(const cli_arguments *arguments)
{
    if (arguments->operand_count > 1 || arguments->output || cli_option_given(arguments, "aclnn") ||
        cli_option_given(arguments, "all"))
        return cli_misuse("--tiling-header is for one operator, and builds nothing else");
    asc_operator *op;
    asc_job *job = NULL;
    CLI_TRY(cli_operator_open(arguments, arguments->operands[0], &op));
    const cli_status status = cli_operator_call(op, &(asc_call){ASC_GOAL_DESCRIBE}, &job);
    if (status == CLI_DONE)
        fputs(asc_job_result(job)->definition->tiling_header, stdout);
    asc_job_free(job);
    asc_operator_close(op);
    return status;
}

static cli_status build(const cli_arguments *arguments)
{
    if (cli_option_given(arguments, "tiling-header"))
        return print_tiling_header(arguments);
    if (!cli_option_given(arguments, "aclnn"))
        return arguments->output ? cli_misuse("--prefix is for --aclnn")
                                 : build_each(arguments, NULL);
    if (arguments->output && !*arguments->output)
        return cli_misuse("--prefix is empty");
    aclnn_library library = {0};
    CLI_TRY(build_each(arguments, &library));
    return aclnn_write(&library, arguments->output ? arguments->output : "build_out/op_api");
}

const cli_command cli_build_command = {
    .name = "build",
    .summary = "compile Ascend C operators, and write compile_commands.json",
    .usage = "OPERATOR_DIR... [--all] [--aclnn [--prefix FOLDER]]",
    .description =
        "Compiles op_host/, and op_kernel/ for the definition's first dtypes and tiling key.\n"
        "Later runs find them in the cache. Each folder gets a compile_commands.json, with\n"
        "which clangd understands its sources, even if the kernel does not compile yet.\n\n"
        "--aclnn also writes include/aclnn_NAME.h and lib/libcust_opapi.so, with which a\n"
        "program calls aclnnNameGetWorkspaceSize and aclnnName. They refer to the sources.\n",
    .examples = "  asccpu build softsign --all\n"
                "  asccpu build norm/* --with ../opbase --platform 950\n"
                "  asccpu build softsign --aclnn --prefix api &&\n"
                "    asccpu c++ example.cpp -I api/include -L api/lib -lcust_opapi\n",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .option_groups = CLI_OPTIONS_BUILD | CLI_OPTIONS_SOURCES | CLI_OPTIONS_LAUNCH,
    .run = build,
};
