/* The command line. Each option is a row of the table in options.c, and belongs to a group; a
 * subcommand takes whole groups. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/files/output.h"

#include <asccpu/distance.h>

enum {
    CLI_OPTIONS_PDIST = 1 << 0,
    CLI_OPTIONS_METRIC = 1 << 24,
    CLI_OPTIONS_SQUARE = 1 << 25,
    CLI_OPTIONS_SPLIT = 1 << 1,
    CLI_OPTIONS_PLAN = 1 << 2,
    CLI_OPTIONS_FILES = 1 << 3,
    CLI_OPTIONS_OPERATOR = 1 << 4,
    CLI_OPTIONS_LAUNCH = 1 << 5,
    CLI_OPTIONS_HELP = 1 << 6,
    CLI_OPTIONS_RSQRT = 1 << 7,
    CLI_OPTIONS_RUN = 1 << 8,
    CLI_OPTIONS_BUILD = 1 << 12,
    CLI_OPTIONS_SOURCES = 1 << 16, /* which operator to build, and how */
    CLI_OPTIONS_CALLS = 1 << 17,   /* how to call it and judge the outcome */
    CLI_OPTIONS_TEST = 1 << 18,
    /* Those that belong to one operator, and so to `plan` for that operator. */
    CLI_OPTIONS_ATTRIBUTES = CLI_OPTIONS_PDIST | CLI_OPTIONS_SPLIT | CLI_OPTIONS_RSQRT
};

enum { CLI_MAX_CORE_COUNTS = 64 };

/* The values of an option that may be repeated, with a NULL after the last. */
typedef struct {
    const char **items;
    size_t count;
} cli_words;

typedef struct {
    char **operands;
    int operand_count;
    uint64_t given; /* a bit for each row of the table */
    const char *output;
    cli_format format;
    cli_read_options read;
    asc_form form;
    asc_launch_options launch;
    double p;
    asc_metric metric;
    asc_method method;
    asc_split_params split;
    asc_precision precision;
    uint32_t rank;
    int64_t shape[ASC_MAX_RANK];
    /* Only `run` takes several outputs and core counts. The first of each is also above. */
    cli_words outputs, attributes, includes, defines, checkouts, expected;
    uint32_t cores[CLI_MAX_CORE_COUNTS];
    size_t core_count;
    const char *operator_name;
    double timeout, rtol, atol;
    const char *report;
    cli_words spelled; /* each option's name and then its value or NULL, to be handed on */
} cli_arguments;

/* argv[0] is the subcommand. The caller frees the arguments, even on failure. */
cli_status cli_arguments_parse(int argc, char **argv, cli_arguments *arguments);
void cli_arguments_free(cli_arguments *arguments);

bool cli_option_given(const cli_arguments *arguments, const char *name);

/* Fails if an option outside `groups` was given; `user` is what does not take it. */
cli_status cli_options_allow(const cli_arguments *arguments, unsigned groups, const char *user);

void cli_options_print_help(unsigned groups);

#endif
