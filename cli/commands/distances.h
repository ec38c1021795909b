/* What the pdist and cdist commands share: reading rows, and streaming the distances out. */
#ifndef CLI_COMMANDS_DISTANCES_H
#define CLI_COMMANDS_DISTANCES_H

#include "cli/options.h"

/* pdist for one operand, cdist for two. */
cli_status cli_distances_run(const cli_arguments *arguments);

#endif
