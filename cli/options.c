#include "cli/options.h"

#include "cli/text/element.h"

#include <asccpu/check.h>
#include <asccpu/plan.h>

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* A parser's message continues "--name: ". Whatever it returns, a failure is wrong usage. */
typedef cli_status option_parser(const char *text, cli_arguments *arguments);

static cli_status parse_integer(const char *text, const char *end, int64_t least, int64_t most,
                                int64_t *value)
{
    cli_number number;
    if (!cli_number_parse(text, end, CLI_NO_POINT, &number) ||
        !cli_store_number(&number, ASC_INT64, value))
        return cli_fail("'%s' is not a whole number of 64 bits", cli_excerpt(text, end).text);
    if (*value < least && most == INT64_MAX)
        return cli_fail("%" PRId64 " is less than %" PRId64, *value, least);
    if (*value < least || *value > most)
        return cli_fail("%" PRId64 " is not from %" PRId64 " to %" PRId64, *value, least, most);
    return CLI_DONE;
}

static size_t count_items(const char *list)
{
    size_t count = 1;
    for (; *list; list++)
        count += *list == ',';
    return count;
}

static cli_status parse_integers(const char *list, int64_t least, int64_t *values)
{
    for (const char *end;; list = end + 1) {
        end = strchrnul(list, ',');
        CLI_TRY(parse_integer(list + strspn(list, " "), end, least, INT64_MAX, values++));
        if (!*end)
            return CLI_DONE;
    }
}

static cli_status parse_p(const char *text, cli_arguments *arguments)
{
    cli_number number;
    asc_norm norm;
    if (!cli_number_parse(text, strchr(text, '\0'), '.', &number) ||
        !cli_store_number(&number, ASC_FLOAT64, &arguments->p) ||
        asc_norm_from_p(arguments->p, &norm) != ASC_OK)
        return cli_fail("p is '%s' but must be a number from 0 to inf", text);
    return CLI_DONE;
}

static cli_status parse_metric(const char *text, cli_arguments *arguments)
{
    return cli_library(asc_metric_from_name(text, &arguments->metric));
}

static cli_status parse_method(const char *text, cli_arguments *arguments)
{
    if (strcmp(text, "auto") != 0 && strcmp(text, "direct") != 0)
        return cli_fail("'%s' is neither auto nor direct", text);
    arguments->method = strcmp(text, "auto") == 0 ? ASC_METHOD_AUTO : ASC_METHOD_DIRECT;
    return CLI_DONE;
}

static cli_status parse_sections(const char *text, cli_arguments *arguments)
{
    return parse_integer(text, strchr(text, '\0'), 1, ASC_MAX_SPLIT_OUTPUTS,
                         &arguments->split.sections);
}

static cli_status parse_indices(const char *text, cli_arguments *arguments)
{
    free((void *)arguments->split.indices);
    arguments->split.index_count = count_items(text);
    int64_t *indices = calloc(arguments->split.index_count, sizeof *indices);
    arguments->split.indices = indices;
    return indices ? parse_integers(text, INT64_MIN, indices) : cli_fail("out of memory");
}

static cli_status parse_axis(const char *text, cli_arguments *arguments)
{
    return parse_integer(text, strchr(text, '\0'), -ASC_MAX_RANK, ASC_MAX_RANK - 1,
                         &arguments->split.axis);
}

static cli_status parse_precision(const char *text, cli_arguments *arguments)
{
    if (strcmp(text, "default") != 0 && strcmp(text, "high") != 0)
        return cli_fail("'%s' is neither default nor high", text);
    arguments->precision = strcmp(text, "high") == 0 ? ASC_PRECISION_HIGH : ASC_PRECISION_DEFAULT;
    return CLI_DONE;
}

static cli_status parse_shape(const char *text, cli_arguments *arguments)
{
    if (count_items(text) > ASC_MAX_RANK)
        return cli_fail("more than %d axes", ASC_MAX_RANK);
    arguments->rank = (uint32_t)count_items(text);
    return parse_integers(text, 0, arguments->shape);
}

/* Keeps a NULL after the last. */
static cli_status append(cli_words *words, const char *text)
{
    const char **items =
        (const char **)realloc((void *)words->items, (words->count + 2) * sizeof *items);
    if (!items)
        return cli_fail("out of memory");
    items[words->count++] = text;
    items[words->count] = NULL;
    words->items = items;
    return CLI_DONE;
}

static cli_status add_word(cli_words *words, const char *text)
{
    CLI_TRY(append(words, text));
    return *text ? CLI_DONE : cli_fail("the name is empty");
}

static cli_status parse_output(const char *text, cli_arguments *arguments)
{
    if (!arguments->output)
        arguments->output = text;
    return add_word(&arguments->outputs, text);
}

static cli_status parse_attribute(const char *text, cli_arguments *arguments)
{
    return add_word(&arguments->attributes, text);
}

static cli_status parse_include(const char *text, cli_arguments *arguments)
{
    return add_word(&arguments->includes, text);
}

static cli_status parse_define(const char *text, cli_arguments *arguments)
{
    return add_word(&arguments->defines, text);
}

static cli_status parse_checkout(const char *text, cli_arguments *arguments)
{
    return add_word(&arguments->checkouts, text);
}

static cli_status parse_amount(const char *text, double *value)
{
    cli_number number;
    if (!cli_number_parse(text, strchr(text, '\0'), '.', &number) ||
        !cli_store_number(&number, ASC_FLOAT64, value) || !(*value >= 0))
        return cli_fail("'%s' is not a number from 0 to inf", text);
    return CLI_DONE;
}

static cli_status parse_timeout(const char *text, cli_arguments *arguments)
{
    return parse_amount(text, &arguments->timeout);
}

static cli_status parse_rtol(const char *text, cli_arguments *arguments)
{
    return parse_amount(text, &arguments->rtol);
}

static cli_status parse_atol(const char *text, cli_arguments *arguments)
{
    return parse_amount(text, &arguments->atol);
}

static cli_status parse_allow(const char *text, cli_arguments *arguments)
{
    char names[512] = "";
    for (asc_finding_kind kind = 1; asc_finding_name(kind); kind++) {
        if (strcmp(text, asc_finding_name(kind)) == 0) {
            arguments->launch.allowed |= UINT32_C(1) << kind;
            return CLI_DONE;
        }
        snprintf(strchr(names, '\0'), sizeof names - strlen(names), " %s", asc_finding_name(kind));
    }
    return cli_fail("'%s' is none of the findings:%s", text, names);
}

/* The next two are for options that are handed on as they were spelled. */
static cli_status check_count(const char *text, cli_arguments *arguments)
{
    (void)arguments;
    return parse_integer(text, strchr(text, '\0'), 1, INT64_MAX, &(int64_t){0});
}

static cli_status check_seed(const char *text, cli_arguments *arguments)
{
    (void)arguments;
    return parse_integer(text, strchr(text, '\0'), 0, INT64_MAX, &(int64_t){0});
}

static cli_status parse_report(const char *text, cli_arguments *arguments)
{
    arguments->report = text;
    return *text ? CLI_DONE : cli_fail("the name is empty");
}

static cli_status parse_expect(const char *text, cli_arguments *arguments)
{
    return add_word(&arguments->expected, text);
}

static cli_status parse_operator(const char *text, cli_arguments *arguments)
{
    arguments->operator_name = text;
    return CLI_DONE;
}

static cli_status parse_format(const char *text, cli_arguments *arguments)
{
    arguments->format = cli_format_from_name(text);
    return arguments->format ? CLI_DONE : cli_fail("'%s' is not npy, csv or tsv", text);
}

static cli_status parse_columns(const char *text, cli_arguments *arguments)
{
    arguments->read.columns = text;
    return CLI_DONE;
}

static cli_status parse_delimiter(const char *text, cli_arguments *arguments)
{
    if (strcmp(text, "tab") == 0 || strcmp(text, "\\t") == 0)
        text = "\t";
    else if (strcmp(text, "space") == 0)
        text = " ";
    if (strlen(text) != 1 || !strchr(",;|:\t ", *text))
        return cli_fail("'%s' is not one of , ; | : tab space", text);
    arguments->read.delimiter = *text;
    return CLI_DONE;
}

static cli_status parse_decimal(const char *text, cli_arguments *arguments)
{
    if (strcmp(text, ".") != 0 && strcmp(text, ",") != 0)
        return cli_fail("'%s' is neither . nor ,", text);
    arguments->read.decimal = *text;
    return CLI_DONE;
}

static cli_status parse_skip_lines(const char *text, cli_arguments *arguments)
{
    int64_t lines;
    CLI_TRY(parse_integer(text, strchr(text, '\0'), 0, INT64_MAX, &lines));
    arguments->read.skip_lines = (uint64_t)lines;
    arguments->read.skip_lines_given = true;
    return CLI_DONE;
}

static cli_status parse_dtype(const char *text, cli_arguments *arguments)
{
    CLI_TRY(cli_library(asc_dtype_from_name(text, &arguments->read.dtype)));
    return asc_dtype_kind_of(arguments->read.dtype) == ASC_KIND_STORAGE
               ? cli_misuse("%s is only for one file of `asccpu run`, given as FILE:%s", text, text)
               : CLI_DONE;
}

static cli_status parse_form(const char *text, cli_arguments *arguments)
{
    if (strcmp(text, "fused") != 0 && strcmp(text, "staged") != 0)
        return cli_fail("'%s' is neither fused nor staged", text);
    arguments->form = strcmp(text, "fused") == 0 ? ASC_FORM_FUSED : ASC_FORM_STAGED;
    return CLI_DONE;
}

static cli_status parse_cores(const char *text, cli_arguments *arguments)
{
    arguments->core_count = count_items(text);
    if (arguments->core_count > CLI_MAX_CORE_COUNTS)
        return cli_fail("more than %d counts", CLI_MAX_CORE_COUNTS);
    for (size_t i = 0; i < arguments->core_count; i++) {
        const char *end = strchrnul(text, ',');
        int64_t cores;
        CLI_TRY(parse_integer(text, end, 1, ASC_MAX_CORES, &cores));
        arguments->cores[i] = (uint32_t)cores;
        text = end + 1;
    }
    arguments->launch.cores = arguments->cores[0];
    return CLI_DONE;
}

static cli_status parse_platform(const char *text, cli_arguments *arguments)
{
    return cli_library(asc_platform_from_name(text, &arguments->launch.platform));
}

static cli_status parse_trace(const char *text, cli_arguments *arguments)
{
    arguments->launch.trace = text;
    return *text ? CLI_DONE : cli_fail("the name is empty");
}

static const struct {
    unsigned group;
    const char *name;
    char letter;
    const char *value;    /* NULL for a switch, */
    option_parser *parse; /* which needs no parser: see cli_option_given */
    const char *help;
} options[] = {
    {CLI_OPTIONS_PDIST, "p", 'p', "P", parse_p, "the norm: 0, 1, 2 (default), inf or any other"},
    {CLI_OPTIONS_METRIC, "metric", 0, "NAME", parse_metric,
     "as in SciPy: cosine, correlation, sqeuclidean, ..."},
    {CLI_OPTIONS_METRIC, "method", 0, "HOW", parse_method,
     "auto, or direct: a pair's bits from its rows alone"},
    {CLI_OPTIONS_SQUARE, "square", 0, NULL, NULL, "write the full symmetric matrix"},
    {CLI_OPTIONS_SPLIT, "sections", 0, "K", parse_sections, "K parts of nearly equal length"},
    {CLI_OPTIONS_SPLIT, "indices", 0, "I,J,...", parse_indices,
     "cut before these positions, from 0"},
    {CLI_OPTIONS_SPLIT, "axis", 0, "A", parse_axis,
     "0 (default) cuts between rows; -1 is the last axis"},
    {CLI_OPTIONS_RSQRT, "precision", 0, "HOW", parse_precision,
     "default (2 ulp) or high (IEEE root, then division)"},
    {CLI_OPTIONS_CALLS, "attr", 0, "NAME=VALUE", parse_attribute, "an attribute; a list is 1,2,3"},
    {CLI_OPTIONS_RUN, "expect", 0, "FILE", parse_expect, "compare the next output with this file"},
    {CLI_OPTIONS_RUN, "explain", 0, NULL, NULL, "print the tiling, the UB map and a gdb command"},
    {CLI_OPTIONS_BUILD, "all", 0, NULL, NULL, "the kernel for every dtype and tiling key"},
    {CLI_OPTIONS_BUILD, "aclnn", 0, NULL, NULL,
     "make the header and library of the two-phase call"},
    {CLI_OPTIONS_BUILD, "prefix", 0, "FOLDER", parse_output,
     "for those (default: build_out/op_api)"},
    {CLI_OPTIONS_BUILD, "tiling-header", 0, NULL, NULL,
     "only print the tiling structs, for a kernel's own tests"},
    {CLI_OPTIONS_SOURCES, "I", 'I', "FOLDER", parse_include, "search this for headers first"},
    {CLI_OPTIONS_SOURCES, "D", 'D', "MACRO[=VALUE]", parse_define, "define a macro"},
    {CLI_OPTIONS_SOURCES, "operator", 0, "NAME", parse_operator,
     "which, if the folder has several"},
    {CLI_OPTIONS_SOURCES, "with", 0, "CHECKOUT", parse_checkout,
     "a repository that the sources depend on, such as opbase"},
    {CLI_OPTIONS_SOURCES, "sanitize", 0, NULL, NULL, "build the sources with ASan and UBSan"},
    {CLI_OPTIONS_CALLS, "timeout", 0, "SECONDS", parse_timeout,
     "end a kernel or host function that runs longer"},
    {CLI_OPTIONS_LAUNCH, "allow", 0, "FINDING", parse_allow, "make this kind of error a warning"},
    {CLI_OPTIONS_CALLS, "report", 0, "FILE.json", parse_report, "write the findings as JSON"},
    {CLI_OPTIONS_CALLS, "rtol", 0, "R", parse_rtol, "every element within A + R * |expected|,"},
    {CLI_OPTIONS_CALLS, "atol", 0, "A", parse_atol, "instead of the vendor's standard"},
    {CLI_OPTIONS_TEST, "reference", 0, "FILE.py:F", NULL, "compare with this function"},
    {CLI_OPTIONS_TEST, "input", 0, "NAME=SHAPE", NULL,
     "such as x=N,C or index=M:0..N-1 or bias=none"},
    {CLI_OPTIONS_TEST, "generate", 0, NULL, NULL, "generate cases, though there are tables"},
    {CLI_OPTIONS_TEST, "cases", 0, "N", check_count, "so many for each dtype, or of the tables"},
    {CLI_OPTIONS_TEST, "max-elements", 0, "N", check_count,
     "skip and count larger cases (default: 4194304)"},
    {CLI_OPTIONS_TEST, "seed", 0, "N", check_seed, "other cases and values (default: 0)"},
    {CLI_OPTIONS_TEST, "coverage", 0, NULL, NULL, "list the kernel's lines that never ran"},
    {CLI_OPTIONS_TEST, "junit", 0, "FILE", NULL, "write the results as JUnit XML"},
    {CLI_OPTIONS_TEST, "save", 0, "FOLDER", NULL, "for failed cases (default: asccpu-failures)"},
    {CLI_OPTIONS_TEST, "jobs", 'j', "N", check_count,
     "folders at once (default: one for each CPU)"},
    {CLI_OPTIONS_RUN, "no-fork", 0, NULL, NULL, "stay in one process, for a debugger"},
    {CLI_OPTIONS_PLAN, "shape", 0, "N,M", parse_shape, "the shape of the input"},
    {CLI_OPTIONS_PLAN, "json", 0, NULL, NULL, "print JSON"},
    {CLI_OPTIONS_FILES, "output", 'o', "OUT", parse_output,
     "where to write; the default, -, prints text"},
    {CLI_OPTIONS_FILES, "format", 0, "FORMAT", parse_format,
     "write npy, csv or tsv, whatever OUT's name"},
    {CLI_OPTIONS_FILES, "columns", 0, "LIST", parse_columns,
     "read these: names, numbers from 1, ranges (2-5, 2-)"},
    {CLI_OPTIONS_FILES, "delimiter", 0, "D", parse_delimiter,
     "of text: , ; | : tab or space (default: detected)"},
    {CLI_OPTIONS_FILES, "decimal", 0, "MARK", parse_decimal, "of text: . or , (default: detected)"},
    {CLI_OPTIONS_FILES, "skip-lines", 0, "N", parse_skip_lines, "ignore the first N lines of text"},
    {CLI_OPTIONS_OPERATOR, "dtype", 0, "T", parse_dtype,
     "the element type: float32, bfloat16, int64, ..."},
    {CLI_OPTIONS_OPERATOR, "form", 0, "FORM", parse_form,
     "fused (fastest, default) or staged (as on the device)"},
    {CLI_OPTIONS_LAUNCH, "cores", 0, "N", parse_cores, "emulated cores; overrides ASC_CORES"},
    {CLI_OPTIONS_LAUNCH, "platform", 0, "NAME", parse_platform,
     "host, 910b1, 310p, ...; overrides ASC_PLATFORM"},
    {CLI_OPTIONS_LAUNCH, "check", 0, NULL, NULL, "find what would go wrong on the device"},
    {CLI_OPTIONS_LAUNCH, "trace", 0, "FILE", parse_trace, "write a timeline that Perfetto opens"},
    {CLI_OPTIONS_HELP, "help", 'h', NULL, NULL, "show this help"},
};
enum { OPTION_COUNT = sizeof options / sizeof options[0], FIRST_LONG_CODE = 256 };
_Static_assert(OPTION_COUNT <= 64, "cli_arguments.given has a bit for each option");

static int code_of(int row)
{
    return options[row].letter ? options[row].letter : FIRST_LONG_CODE + row;
}

/* An option whose name is its letter has no long form. */
static bool has_long_form(int row)
{
    return options[row].name[1] != '\0';
}

static cli_status take_option(int code, const char *word, cli_arguments *arguments)
{
    if (code == ':')
        return cli_misuse("%s needs a value", word);
    int row = 0;
    while (row < OPTION_COUNT && code_of(row) != code)
        row++;
    if (row == OPTION_COUNT)
        return cli_misuse("unknown option '%s'", word);
    arguments->given |= UINT64_C(1) << row;
    CLI_TRY(append(&arguments->spelled, options[row].name));
    CLI_TRY(append(&arguments->spelled, options[row].value ? optarg : NULL));
    if (options[row].parse && options[row].parse(optarg, arguments) != CLI_DONE)
        return cli_misuse("%s%s: %s", has_long_form(row) ? "--" : "-", options[row].name,
                          cli_last_error());
    return CLI_DONE;
}

cli_status cli_arguments_parse(int argc, char **argv, cli_arguments *arguments)
{
    /* "-" hands over operands in order, whatever POSIXLY_CORRECT says; ":" leaves errors to us. */
    char letters[2 * OPTION_COUNT + 3] = "-:", *letter = letters + 2;
    struct option names[OPTION_COUNT + 1] = {0};
    for (int row = 0; row < OPTION_COUNT; row++) {
        names[row] =
            (struct option){options[row].name, options[row].value != NULL, NULL, code_of(row)};
        if (options[row].letter)
            letter += sprintf(letter, "%c%s", options[row].letter, options[row].value ? ":" : "");
    }

    /* The operands take the places of words that have been read. */
    *arguments = (cli_arguments){.operands = argv, .p = 2};
    for (int word = 1, code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;
         word = optind) {
        if (code == 1)
            argv[arguments->operand_count++] = optarg;
        else
            CLI_TRY(take_option(code, argv[word], arguments));
    }
    while (optind < argc)
        argv[arguments->operand_count++] = argv[optind++];
    return CLI_DONE;
}

void cli_arguments_free(cli_arguments *arguments)
{
    free((void *)arguments->split.indices);
    free((void *)arguments->outputs.items);
    free((void *)arguments->attributes.items);
    free((void *)arguments->includes.items);
    free((void *)arguments->defines.items);
    free((void *)arguments->expected.items);
    free((void *)arguments->checkouts.items);
    free((void *)arguments->spelled.items);
}

bool cli_option_given(const cli_arguments *arguments, const char *name)
{
    for (int row = 0; row < OPTION_COUNT; row++)
        if (arguments->given >> row & 1 && strcmp(options[row].name, name) == 0)
            return true;
    return false;
}

cli_status cli_options_allow(const cli_arguments *arguments, unsigned groups, const char *user)
{
    for (int row = 0; row < OPTION_COUNT; row++)
        if (arguments->given >> row & 1 && !(options[row].group & groups))
            return cli_misuse("%s does not take %s%s", user, has_long_form(row) ? "--" : "-",
                              options[row].name);
    if (arguments->outputs.count > 1 && !(groups & CLI_OPTIONS_RUN))
        return cli_misuse("--output: give it only once");
    if (arguments->core_count > 1 && !(groups & CLI_OPTIONS_CALLS))
        return cli_misuse("--cores: %s takes one count", user);
    return CLI_DONE;
}

void cli_options_print_help(unsigned groups)
{
    enum { HELP_COLUMN = 26 };
    for (int row = 0; row < OPTION_COUNT; row++) {
        if (!(options[row].group & groups))
            continue;
        int width = options[row].letter ? printf("  -%c", options[row].letter) : printf("    ");
        if (has_long_form(row))
            width += printf("%c --%s", options[row].letter ? ',' : ' ', options[row].name);
        if (options[row].value)
            width += printf(" %s", options[row].value);
        printf("%*s%s\n", width + 2 < HELP_COLUMN ? HELP_COLUMN - width : 2, "", options[row].help);
    }
}
