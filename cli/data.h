/* The files that are installed with the command. */
#ifndef CLI_DATA_H
#define CLI_DATA_H

#include "cli/report.h"

/* `name` is within share/asccpu, which is found even if the installed tree has moved. */
cli_status cli_data_find(const char *name, const char **path);

#endif
