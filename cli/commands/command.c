#include "cli/commands/command.h"

#include <string.h>

const cli_command *const cli_commands[] = {
    &cli_pdist_command,
    &cli_cdist_command,
    &cli_split_command,
    &cli_gcd_command,
    &cli_rsqrt_command,
    &cli_new_command,
    &cli_test_command,
    &cli_run_command,
    &cli_build_command,
    &cli_cxx_command,
    &cli_plan_command,
    &cli_info_command,
    NULL,
};

const cli_command *cli_command_find(const char *name)
{
    const cli_command *const *command = cli_commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}
