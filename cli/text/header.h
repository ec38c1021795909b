/* The names above a table's columns, for comparing two tables. */
#ifndef CLI_TEXT_HEADER_H
#define CLI_TEXT_HEADER_H

#include "cli/columns.h"
#include "cli/text/cells.h"

typedef struct cli_header {
    char **names; /* of the columns that are read; NULL without a header */
    size_t count;
} cli_header;

/* `line` has a cell for each picked column. The caller frees the header, even on failure. */
cli_status cli_header_read(cli_cursor line, const cli_columns *columns, cli_header *header);
void cli_header_free(cli_header *header);

/* Fails if the two have a name in different places, whatever its case. */
cli_status cli_headers_agree(const cli_header *first, const cli_header *second);

#endif
