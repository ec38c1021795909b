#include "cli/commands/command.h"
#include "cli/commands/distances.h"

const cli_command cli_cdist_command = {
    .name = "cdist",
    .summary = "distances from each row of one input to each row of another",
    .usage = "A B [-o OUT] [-p P] [--metric NAME]",
    .description =
        "Writes a matrix with a row for each row of A and a column for each row of B.\n"
        "They are .npy or delimited text, and one may be - for standard input. Text is\n"
        "read as float32 and a .npy of integers as float64, unless --dtype says otherwise;\n"
        "of two dtypes the wider is taken. OUT is text unless it ends in .npy, and may be\n"
        "larger than memory.\n",
    .examples = "  asccpu cdist queries.npy corpus.npy --metric cosine -o distances.npy\n"
                "  echo 0,0 | asccpu cdist - points.csv -p 1\n",
    .least_operands = 2,
    .most_operands = 2,
    .option_groups = CLI_OPTIONS_PDIST | CLI_OPTIONS_METRIC | CLI_OPTIONS_FILES |
                     CLI_OPTIONS_OPERATOR | CLI_OPTIONS_LAUNCH,
    .run = cli_distances_run,
};
