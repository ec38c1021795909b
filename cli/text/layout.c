#include "cli/text/layout.h"

#include "cli/text/header.h"
#include "cli/text/survey.h"

#include <string.h>

/* The lines above the first row that have cells. */
typedef struct {
    cli_cursor last; /* `at` is NULL if there is none */
    cli_line_survey last_survey;
} preamble;

/* A line with a number in it is a row, and any word in it a fault to report, unless it is mostly
 * words and does not line up with the next line, as "Results of run 12" does not. */
static bool is_row(const cli_line_survey *line, const preamble *above, cli_cursor next)
{
    const bool under_header = above->last_survey.words == line->cells;
    if (line->numbers == 0)
        return line->words == line->missing + (under_header ? line->mistyped : 0);
    if (line->starts_empty && line->counts_up && line->numbers > 1)
        return false; /* ",0,1,2": pandas's header for unnamed columns */
    if (line->numbers > line->words || !cli_find_cells(&next))
        return true;
    const cli_line_survey below = cli_survey_line(&next);
    return below.numbers > 0 && below.cells == line->cells &&
           (below.width == line->width || line->words < 1 + below.words);
}

static cli_status find_first_row(cli_cursor *cursor, preamble *above, cli_line_survey *row)
{
    const uint64_t first_line = cursor->line;
    while (cli_find_cells(cursor)) {
        if (cursor->line - first_line > CLI_MAX_PREAMBLE_LINES)
            return cli_fail("no row of numbers in the first %d lines; if there is one below, use "
                            "--skip-lines",
                            CLI_MAX_PREAMBLE_LINES);
        cli_cursor next = *cursor;
        *row = cli_survey_line(&next);
        if (is_row(row, above, next))
            return CLI_DONE;
        *above = (preamble){*cursor, *row};
        *cursor = next;
    }
    if (!above->last.at)
        return cli_fail("there is no row of numbers");
    const uint64_t line = above->last.line;
    const cli_cell cell = cli_take_cell(&above->last);
    return cli_fail("there is no row of numbers: line %" PRIu64 ", column 1 is '%s'", line,
                    cli_excerpt(cell.begin, cell.end).text);
}

/* Looks in every line above the rows, since a header may be a comment or have units below it. */
static cli_status search_names(const cli_layout *layout, const char *name, size_t length,
                               bool (*match)(cli_cell, const char *, size_t), int64_t *column)
{
    *column = -1;
    for (cli_cursor cursor = layout->start; cursor.at < layout->first_row.at;) {
        const uint64_t line = cursor.line;
        cursor.end = layout->first_row.at;
        cursor.at += *cursor.at == '#';
        int64_t cells = 0, found = -1, matches = 0;
        for (cli_cell cell = {0}; !cell.last; cells++) {
            cell = cli_take_cell(&cursor);
            if (match(cell, name, length)) {
                found = cells;
                matches++;
            }
        }
        if (cells < layout->width || found < 0 || found >= layout->columns.count)
            continue;
        if (matches > 1)
            return cli_fail("line %" PRIu64 " names %" PRId64 " columns '%s': use a number", line,
                            matches, cli_excerpt(name, name + length).text);
        *column = found;
    }
    return CLI_DONE;
}

static cli_status find_name(const void *context, const char *name, size_t length, int64_t *column)
{
    const cli_layout *layout = context;
    CLI_TRY(search_names(layout, name, length, cli_cell_equals, column));
    if (*column < 0)
        CLI_TRY(search_names(layout, name, length, cli_cell_resembles, column));
    if (*column < 0)
        return cli_fail("no header above line %" PRIu64 " names a column '%s'",
                        layout->first_row.line, cli_excerpt(name, name + length).text);
    return CLI_DONE;
}

/* A last line with a space in it may be a title rather than a header. */
static bool may_be_title(const preamble *above)
{
    cli_cursor next = above->last;
    cli_skip_line(&next);
    return memchr(above->last.at, ' ', (size_t)(next.at - above->last.at)) &&
           !(next.delimiter == ' ' && *above->last.at == '"');
}

/* "12,50" on every line is two columns, unless a leading zero or a one-word header says one. */
static cli_status refuse_decimal_commas(const cli_layout *layout, const preamble *above)
{
    bool leading_zero;
    if (layout->first_row.delimiter != ',' ||
        !cli_could_be_decimal_commas(layout->first_row, &leading_zero) ||
        above->last_survey.cells > 1 || !(leading_zero || (above->last.at && !may_be_title(above))))
        return CLI_DONE;
    return cli_fail("line %" PRIu64 ", column 1: ambiguous: the comma may separate two columns "
                    "(use --delimiter ,) or be a decimal comma (use --decimal ,)",
                    layout->first_row.line);
}

/* A line of names that does not match the rows means that the cells are not what they seem. */
static cli_status refuse_odd_header(const cli_layout *layout, const preamble *above)
{
    const cli_line_survey *header = &above->last_survey;
    if (!above->last.at || header->words < 2 || may_be_title(above) ||
        (header->cells >= layout->width && header->width <= layout->columns.count))
        return CLI_DONE;
    return cli_fail("line %" PRIu64 " has %" PRId64 " column%s, but the header on line %" PRIu64
                    " has %" PRId64 "; if that is no header, use --skip-lines %" PRIu64,
                    layout->first_row.line, layout->width, cli_plural((uint64_t)layout->width),
                    above->last.line, header->width, above->last.line);
}

/* "id,2023,2024" would pass for a row if --columns left out its only word. */
static cli_status refuse_numeric_header(const cli_layout *layout)
{
    cli_cursor row = layout->first_row, below = row;
    cli_survey_line(&below);
    if (!cli_find_cells(&below))
        return CLI_DONE;
    cli_cell cell = {0}, under = {0};
    for (int64_t column = 0; !cell.last && !under.last; column++) {
        cell = cli_take_cell(&row);
        under = cli_take_cell(&below);
        if (layout->columns.slots[column] == CLI_COLUMN_UNUSED && cell.begin < cell.end &&
            !cli_looks_numeric(cell) && cli_looks_numeric(under))
            return cli_fail("line %" PRIu64 ", column %" PRId64 ": ambiguous: '%s' is above a "
                            "number, so this line may be a header (use --skip-lines %" PRIu64
                            ") or a row (use --skip-lines 0)",
                            layout->first_row.line, column + 1,
                            cli_excerpt(cell.begin, cell.end).text, layout->first_row.line);
    }
    return CLI_DONE;
}

static void pick_all(cli_layout *layout, const preamble *above, const cli_read_request *request)
{
    const cli_line_survey *header = &above->last_survey;
    const bool labelled = header->starts_empty && header->width == layout->width &&
                          header->words + header->numbers == header->width - 1;
    if (labelled)
        cli_note(request, "left out column 1, which has no name, as row labels; --columns 1- "
                          "keeps it");
    if (layout->width < layout->columns.count)
        cli_note(request, "left out the empty cells after column %" PRId64, layout->width);
    for (int64_t column = labelled; column < layout->width; column++)
        layout->columns.slots[column] = layout->columns.picked++;
}

static void note_counting_row(cli_cursor row, const cli_read_request *request)
{
    const uint64_t line = row.line;
    cli_survey_line(&row);
    if (cli_find_cells(&row) && cli_survey_line(&row).has_fraction)
        cli_note(request,
                 "read line %" PRIu64 " (0, 1, ...) as a row; if it numbers the columns, "
                 "use --skip-lines %" PRIu64,
                 line, line);
}

/* The reader takes a point for the decimal mark, except between semicolons. Those who group
 * thousands with points write decimal commas, and so put none between their columns. */
static void note_thousands_points(const cli_layout *layout, const cli_read_request *request)
{
    const char delimiter = layout->first_row.delimiter;
    cli_place first;
    if (request->user.decimal || delimiter == ';' || (delimiter == ',' && layout->width > 1) ||
        !cli_could_be_thousands_points(layout->first_row, &layout->columns, &first))
        return;
    cli_note(request,
             "read '%s' on line %" PRIu64 ", column %" PRId64 " as a fraction (--decimal . says "
             "so); if the points separate thousands, save the numbers without them",
             cli_excerpt(first.cell.begin, first.cell.end).text, first.line, first.column + 1);
}

static cli_status pick_named(cli_layout *layout, const char *list)
{
    CLI_TRY(cli_columns_pick(&layout->columns, list, find_name, layout));
    for (int64_t column = layout->width; column < layout->columns.count; column++)
        if (layout->columns.slots[column] != CLI_COLUMN_UNUSED)
            layout->width = column + 1;
    return CLI_DONE;
}

cli_status cli_layout_find(const char *text, size_t bytes, const cli_read_request *request,
                           cli_layout *layout)
{
    const cli_read_options *user = &request->user;
    cli_cursor cursor = {text, text + bytes, 1};
    *layout = (cli_layout){.start = cursor};
    while (cursor.line <= user->skip_lines && cursor.at < cursor.end)
        cli_skip_line(&cursor);
    cursor.delimiter = (char)(user->delimiter ? user->delimiter : cli_guess_delimiter(cursor));
    if (!user->delimiter && user->decimal == ',' && cursor.delimiter == ',')
        cursor.delimiter = ';';
    layout->start.delimiter = cursor.delimiter;

    preamble above = {0};
    cli_line_survey row;
    CLI_TRY(find_first_row(&cursor, &above, &row));
    layout->first_row = cursor;
    /* An empty last cell is a missing value if the header has a name for it. */
    const int64_t named = above.last_survey.width <= row.cells ? above.last_survey.width : 0;
    layout->width = named > row.width ? named : row.width > 0 ? row.width : 1;
    CLI_TRY(cli_columns_make(&layout->columns, row.cells));
    if (!user->delimiter && !user->decimal)
        CLI_TRY(refuse_decimal_commas(layout, &above));
    CLI_TRY(refuse_odd_header(layout, &above));

    const bool may_be_header = !above.last.at && !user->skip_lines_given;
    if (may_be_header && row.counts_up && row.numbers > 1)
        note_counting_row(cursor, request);
    if (user->columns)
        CLI_TRY(pick_named(layout, user->columns));
    else
        pick_all(layout, &above, request);
    if (user->columns && may_be_header)
        CLI_TRY(refuse_numeric_header(layout));
    note_thousands_points(layout, request);
    if (request->header && above.last.at && above.last_survey.cells >= layout->width)
        return cli_header_read(above.last, &layout->columns, request->header);
    return CLI_DONE;
}
