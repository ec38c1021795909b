/* The subcommands. Each is a file in this folder and a row of the table in command.c. */
#ifndef CLI_COMMANDS_COMMAND_H
#define CLI_COMMANDS_COMMAND_H

#include "cli/commands/plan_sheet.h"
#include "cli/options.h"

typedef struct {
    const char *name;
    const char *summary;
    const char *usage; /* what follows the name */
    const char *description;
    const char *examples;
    int least_operands;
    int most_operands;
    unsigned option_groups;
    cli_status (*run)(const cli_arguments *arguments);
    /* In place of `run`, for a command whose options are its own. argv[0] is its name. */
    cli_status (*run_raw)(int argc, char **argv);
    /* For an operator: describes its staged plan for an input like `x`, which has no data. */
    cli_status (*plan)(const cli_arguments *arguments, const asc_tensor *x,
                       const asc_launch_info *launch, cli_plan_sheet *sheet);
    asc_dtype plan_dtype; /* without --dtype; none means float32 */
} cli_command;

extern const cli_command cli_info_command, cli_pdist_command, cli_plan_command, cli_split_command;
extern const cli_command cli_cdist_command, cli_gcd_command, cli_rsqrt_command, cli_run_command;
extern const cli_command cli_build_command, cli_cxx_command;
extern const cli_command cli_new_command, cli_test_command;

/* Ends with NULL. */
extern const cli_command *const cli_commands[];

/* NULL if there is none. */
const cli_command *cli_command_find(const char *name);

#endif
