/* Whether reading text as float32 spoilt a distance. */
#ifndef CLI_COMMANDS_PRECISION_H
#define CLI_COMMANDS_PRECISION_H

#include "cli/array.h"

/* Says so on standard error. Of the one or two inputs, those from text have kept it. */
void cli_note_lost_precision(const cli_array *inputs, char *const *paths, int count,
                             const cli_read_request *request);

#endif
