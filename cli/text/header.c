#include "cli/text/header.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

cli_status cli_header_read(cli_cursor line, const cli_columns *columns, cli_header *header)
{
    header->names = calloc((size_t)columns->picked + 1, sizeof(char *));
    if (!header->names)
        return cli_fail("out of memory");
    header->count = (size_t)columns->picked;
    cli_cell cell = {0};
    for (int64_t column = 0; column < columns->count; column++) {
        cell = cell.last ? (cli_cell){cell.end, cell.end, true} : cli_take_cell(&line);
        if (columns->slots[column] == CLI_COLUMN_UNUSED)
            continue;
        char *name = strndup(cell.begin, (size_t)(cell.end - cell.begin));
        if (!name)
            return cli_fail("out of memory");
        header->names[columns->slots[column]] = name;
    }
    return CLI_DONE;
}

void cli_header_free(cli_header *header)
{
    for (size_t i = 0; i < header->count; i++)
        free(header->names[i]);
    free((void *)header->names);
    *header = (cli_header){0};
}

static int compare_names(const void *left, const void *right)
{
    return strcasecmp(*(char *const *)left, *(char *const *)right);
}

static cli_phrase quoted(const char *name)
{
    return cli_excerpt(name, name + strlen(name));
}

cli_status cli_headers_agree(const cli_header *first, const cli_header *second)
{
    const size_t count = first->count;
    if (count == 0 || second->count != count)
        return CLI_DONE;
    char **sorted = calloc(count, sizeof(char *));
    if (!sorted)
        return cli_fail("out of memory");
    memcpy((void *)sorted, (const void *)second->names, count * sizeof(char *));
    qsort((void *)sorted, count, sizeof(char *), compare_names);
    size_t at = 0;
    while (at < count && (strcasecmp(first->names[at], second->names[at]) == 0 ||
                          !bsearch(first->names + at, (const void *)sorted, count, sizeof(char *),
                                   compare_names)))
        at++;
    free((void *)sorted);
    if (at == count)
        return CLI_DONE;
    return cli_fail(
        "ambiguous: where the first input has the column '%s' the second has '%s', and "
        "the former elsewhere; --columns pairs them by the names or numbers that you list",
        quoted(first->names[at]).text, quoted(second->names[at]).text);
}
