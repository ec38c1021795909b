#include "cli/run/operands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define UNNAMED UINT32_MAX

/* The inputs or the outputs of an operator. */
typedef struct {
    const char *op, *name;
    const asc_port *ports;
    uint32_t port_count;
    bool is_read;
} port_side;

static cli_status parse_shape(const char *text, run_operand *operand)
{
    const loader_list lengths = loader_split(text, ",x() ");
    if (lengths.count > ASC_MAX_RANK)
        return cli_misuse("the shape %s has more than %d axes", text, ASC_MAX_RANK);
    operand->given.has_shape = *text != 0;
    operand->given.tensor.rank = (uint32_t)lengths.count;
    for (size_t axis = 0; axis < lengths.count; axis++) {
        errno = 0;
        operand->given.tensor.shape[axis] = strtoll(lengths.items[axis], NULL, 10);
        if (errno)
            return cli_misuse("the shape %s is too large", text);
    }
    return CLI_DONE;
}

static cli_status parse_word(const port_side *side, const char *word, run_operand *operand)
{
    *operand = (run_operand){word, {.port = UNNAMED}};
    if (side->is_read && access(word, F_OK) == 0)
        return CLI_DONE;
    for (uint32_t port = 0; port < side->port_count && operand->given.port == UNNAMED; port++) {
        const char *prefix = loader_format("%s=", side->ports[port].name);
        if (strncmp(word, prefix, strlen(prefix)) == 0) {
            operand->given.port = port;
            word += strlen(prefix);
        }
    }
    char *path = loader_format("%s", word), *colon = strrchr(path, ':');
    operand->path = path;
    if (colon && colon[1] >= 'A' && colon[1] <= 'Z' && !strpbrk(colon, "./")) {
        operand->given.format = colon + 1;
        *colon = '\0';
        colon = strrchr(path, ':');
    }
    if (colon && colon[1] >= 'a' && colon[1] <= 'z' && !strpbrk(colon, "./")) {
        if (asc_dtype_from_name(colon + 1, &operand->given.tensor.dtype) != ASC_OK)
            return cli_misuse("%s: %s", word, asc_last_error());
        *colon = '\0';
        colon = strrchr(path, ':');
    }
    if (colon && !strpbrk(colon, "./") && !(side->is_read && access(path, F_OK) == 0)) {
        if (colon[1 + strspn(colon + 1, "0123456789,x() ")])
            return cli_misuse("%s: '%s' is no shape, such as 3,4 or ()", word, colon + 1);
        CLI_TRY(parse_shape(colon + 1, operand));
        *colon = '\0';
    }
    return CLI_DONE;
}

static const char *describe_ports(const port_side *side)
{
    static const char *const marks[][2] = {[ASC_PORT_REQUIRED] = {"", ""},
                                           [ASC_PORT_OPTIONAL] = {"[", "]"},
                                           [ASC_PORT_LIST] = {"", "..."}};
    loader_list words = {0};
    for (size_t i = 0; i < side->port_count; i++) {
        const asc_port *port = &side->ports[i];
        loader_add(&words, loader_format("%s%s%s", marks[port->presence][0], port->name,
                                         marks[port->presence][1]));
    }
    return words.count ? loader_format("the %ss %s", side->name, loader_join(words, " "))
                       : loader_format("no %s", side->name);
}

/* The ports that no word names take the other words in order. Lists share what the required ones
 * leave; where there is no list, that goes to the optional ones. */
static cli_status assign_ports(const port_side *side, run_operand *operands, size_t count)
{
    size_t *named = LOADER_NEW(size_t, side->port_count), open[ASC_PORT_LIST + 1] = {0},
           unnamed = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t port = operands[i].given.port;
        if (port == UNNAMED)
            unnamed++;
        else if (named[port]++ && side->ports[port].presence != ASC_PORT_LIST)
            return cli_misuse("the %s %s is given twice", side->name, side->ports[port].name);
    }
    for (uint32_t port = 0; port < side->port_count; port++)
        open[side->ports[port].presence] += !named[port];
    const size_t lists = open[ASC_PORT_LIST], spare = unnamed - open[ASC_PORT_REQUIRED];
    if (unnamed < open[ASC_PORT_REQUIRED] + lists ||
        (lists ? spare % lists : spare > open[ASC_PORT_OPTIONAL]))
        return cli_misuse("%s has %s, but %zu %s given", side->op, describe_ports(side), count,
                          count == 1 ? "was" : "were");

    size_t optional = lists ? 0 : spare;
    for (uint32_t port = 0, next = 0; port < side->port_count; port++) {
        const asc_presence presence = side->ports[port].presence;
        size_t share = named[port] ? 0
                       : presence == ASC_PORT_LIST && lists
                           ? spare / lists
                           : presence == ASC_PORT_REQUIRED || optional;
        optional -= presence == ASC_PORT_OPTIONAL ? share : 0;
        for (; share; next++)
            if (operands[next].given.port == UNNAMED) {
                operands[next].given.port = port;
                share--;
            }
    }
    return CLI_DONE;
}

cli_status run_operands_parse(const asc_definition *op, bool are_outputs, cli_words words,
                              run_operand **operands)
{
    const port_side side =
        are_outputs ? (port_side){op->name, "output", op->outputs, (uint32_t)op->output_count}
                    : (port_side){op->name, "input", op->inputs, (uint32_t)op->input_count, true};
    run_operand *given = LOADER_NEW(run_operand, words.count);
    for (size_t i = 0; i < words.count; i++)
        CLI_TRY(parse_word(&side, words.items[i], &given[i]));
    CLI_TRY(assign_ports(&side, given, words.count));

    run_operand *next = *operands = LOADER_NEW(run_operand, words.count);
    for (uint32_t port = 0; port < side.port_count; port++)
        for (size_t i = 0; i < words.count; i++)
            if (given[i].given.port == port)
                *next++ = given[i];
    return CLI_DONE;
}
