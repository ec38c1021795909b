/* The asccpu command. It never calls setlocale, so the locale changes nothing. */
#include "cli/commands/command.h"
#include "cli/files/drafts.h"

#include <asccpu/loader.h>

#include <errno.h>
#include <string.h>

static void print_overview(FILE *stream)
{
    fputs("usage: asccpu COMMAND [ARGUMENT]...\n\n"
          "Runs Ascend C style operators on this machine's CPUs.\n\nCommands:\n",
          stream);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(stream, "  %-7s %s\n", (*command)->name, (*command)->summary);
    fputs("\nExamples:\n"
          "  asccpu pdist points.csv -o distances.npy\n"
          "  asccpu pdist --help\n"
          "  asccpu --version\n\n"
          "Exit status: 0 done, 1 failed, 2 wrong usage, 3 the checker found an error.\n"
          "'asccpu help all' and 'man asccpu' have the rest.\n",
          stream);
}

static cli_status print_help(const cli_command *command)
{
    printf("usage: asccpu %s %s\n\n%s\nOptions:\n", command->name, command->usage,
           command->description);
    cli_options_print_help(command->option_groups | CLI_OPTIONS_HELP);
    printf("\nExamples:\n%s", command->examples);
    return CLI_DONE;
}

/* In the form that help2man makes the manual page from. */
static cli_status print_all_help(void)
{
    puts("Usage: asccpu COMMAND [ARGUMENT]...\n\n"
         "Runs Ascend C kernels and operators on this machine's CPUs.");
    for (const cli_command *const *each = cli_commands; *each; each++) {
        const cli_command *command = *each;
        printf("\n*asccpu %s*\n\nasccpu %s %s\n\n%s\n", command->name, command->name,
               command->usage, command->description);
        cli_options_print_help(command->option_groups);
        for (const char *line = command->examples; *line; line += strcspn(line, "\n") + 1)
            printf("\n  $%.*s", (int)strcspn(line + 1, "\n"), line + 1);
        putchar('\n');
    }
    return CLI_DONE;
}

/* --check keeps a strict ASC_CHECK, and picks the form that can be checked. */
static cli_status settle_checking(const cli_command *command, cli_arguments *arguments)
{
    asc_launch_info info;
    CLI_TRY(cli_library(asc_launch_describe(1, &arguments->launch, &info)));
    if (cli_option_given(arguments, "check")) {
        info.check = arguments->launch.check =
            info.check == ASC_CHECK_OFF ? ASC_CHECK_ON : info.check;
        if (!cli_option_given(arguments, "form"))
            arguments->form = ASC_FORM_STAGED;
    }
    const bool is_operator = command->plan != NULL;
    if (is_operator && info.check != ASC_CHECK_OFF && arguments->form == ASC_FORM_FUSED)
        fputs("asccpu: note: nothing was checked: only --form staged can be\n", stderr);
    return CLI_DONE;
}

static cli_status run_parsed(const cli_command *command, cli_arguments *arguments)
{
    if (cli_option_given(arguments, "help"))
        return print_help(command);
    CLI_TRY(cli_options_allow(arguments, command->option_groups, command->name));
    if (arguments->operand_count < command->least_operands)
        return cli_misuse("an argument is missing: asccpu %s %s", command->name, command->usage);
    if (arguments->operand_count > command->most_operands)
        return cli_misuse("unexpected argument '%s'", arguments->operands[command->most_operands]);
    CLI_TRY(cli_library(asc_settings_reload())); /* before the time that reading a file takes */
    CLI_TRY(settle_checking(command, arguments));
    return cli_drafts_finish(command->run(arguments));
}

static cli_status run_command(const cli_command *command, int argc, char **argv)
{
    if (command->run_raw)
        return argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-help") == 0)
                   ? print_help(command)
                   : command->run_raw(argc, argv);
    cli_arguments arguments;
    cli_status status = cli_arguments_parse(argc, argv, &arguments);
    if (status == CLI_DONE)
        status = run_parsed(command, &arguments);
    cli_arguments_free(&arguments);
    return status;
}

static cli_status run_without_command(const char *word, const char *topic)
{
    if (strcmp(word, "--version") == 0) {
        printf("asccpu %s\n", asc_version());
        return CLI_DONE;
    }
    if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 && strcmp(word, "help") != 0)
        return cli_misuse("'%s' is not a command%s", word,
                          *word == '-' ? "; options come after the command" : "");
    if (topic && strcmp(topic, "all") == 0)
        return print_all_help();
    const cli_command *command = topic ? cli_command_find(topic) : NULL;
    if (command)
        return print_help(command);
    print_overview(stdout);
    return CLI_DONE;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return CLI_USAGE;
    }
    if (strcmp(argv[1], ASC_HELPER_ARGUMENT) == 0)
        return asc_operator_serve(argv);
    const cli_command *command = cli_command_find(argv[1]);
    cli_status status =
        command ? run_command(command, argc - 1, argv + 1) : run_without_command(argv[1], argv[2]);
    if (status == CLI_DONE && (fflush(stdout) != 0 || ferror(stdout)))
        status = cli_fail("cannot write standard output: %s", strerror(errno));
    if (status != CLI_DONE)
        fprintf(stderr, "asccpu: %s\n", cli_last_error());
    if (status == CLI_USAGE)
        fprintf(stderr, "Try 'asccpu %s%s--help'.\n", command ? command->name : "",
                command ? " " : "");
    return (int)status;
}
