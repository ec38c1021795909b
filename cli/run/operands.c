#include "cli/run/operands.h"

#include "cli/files/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define UNNAMED SIZE_MAX

static const char *const side_names[] = {"input", "output"};

static cli_status parse_shape(const char *text, run_operand *operand)
{
    const loader_list lengths = loader_split(text, ",x() ");
    if (lengths.count > ASC_MAX_RANK)
        return cli_misuse("the shape %s has more than %d axes", text, ASC_MAX_RANK);
    operand->has_shape = *text;
    operand->given.rank = (uint32_t)lengths.count;
    for (size_t axis = 0; axis < lengths.count; axis++) {
        errno = 0;
        operand->given.shape[axis] = strtoll(lengths.items[axis], NULL, 10);
        if (errno)
            return cli_misuse("the shape %s is too large", text);
    }
    return CLI_DONE;
}

static cli_status parse_word(const asc_op *op, asc_op_side side, const char *word,
                             run_operand *operand)
{
    *operand = (run_operand){word, UNNAMED};
    if (side == ASC_OP_INPUTS && access(word, F_OK) == 0)
        return CLI_DONE;
    for (size_t port = 0; port < op->port_count[side] && operand->port == UNNAMED; port++) {
        const char *prefix = loader_format("%s=", op->ports[side][port].name);
        if (strncmp(word, prefix, strlen(prefix)) == 0) {
            operand->port = port;
            word += strlen(prefix);
        }
    }
    char *path = loader_format("%s", word), *colon = strrchr(path, ':');
    operand->path = path;
    if (colon && colon[1] >= 'a' && colon[1] <= 'z' && !strpbrk(colon, "./")) {
        if (asc_dtype_from_name(colon + 1, &operand->given.dtype) != ASC_OK)
            return cli_misuse("%s: %s", word, asc_last_error());
        *colon = '\0';
        colon = strrchr(path, ':');
    }
    if (colon && side == ASC_OP_OUTPUTS && !strpbrk(colon, "./")) {
        if (colon[1 + strspn(colon + 1, "0123456789,x() ")])
            return cli_misuse("%s: '%s' is no shape, such as 3,4 or ()", word, colon + 1);
        CLI_TRY(parse_shape(colon + 1, operand));
        *colon = '\0';
    }
    return CLI_DONE;
}

static const char *describe_ports(const asc_op *op, asc_op_side side)
{
    static const char *const marks[][2] = {
        [ASC_OP_REQUIRED] = {"", ""}, [ASC_OP_OPTIONAL] = {"[", "]"}, [ASC_OP_LIST] = {"", "..."}};
    loader_list words = {0};
    for (size_t i = 0; i < op->port_count[side]; i++) {
        const asc_op_port *port = &op->ports[side][i];
        loader_add(&words, loader_format("%s%s%s", marks[port->presence][0], port->name,
                                         marks[port->presence][1]));
    }
    return words.count ? loader_format("the %ss %s", side_names[side], loader_join(words, " "))
                       : loader_format("no %s", side_names[side]);
}

/* The ports that no word names take the other words in order. Lists share what the required ones
 * leave; where there is no list, that goes to the optional ones. */
static cli_status assign_ports(const asc_op *op, asc_op_side side, run_operand *operands,
                               size_t count)
{
    size_t *named = LOADER_NEW(size_t, op->port_count[side]), open[ASC_OP_LIST + 1] = {0},
           unnamed = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t port = operands[i].port;
        if (port == UNNAMED)
            unnamed++;
        else if (named[port]++ && op->ports[side][port].presence != ASC_OP_LIST)
            return cli_misuse("the %s %s is given twice", side_names[side],
                              op->ports[side][port].name);
    }
    for (size_t port = 0; port < op->port_count[side]; port++)
        open[op->ports[side][port].presence] += !named[port];
    const size_t lists = open[ASC_OP_LIST], spare = unnamed - open[ASC_OP_REQUIRED];
    if (unnamed < open[ASC_OP_REQUIRED] + lists ||
        (lists ? spare % lists : spare > open[ASC_OP_OPTIONAL]))
        return cli_misuse("%s has %s, but %zu %s given", op->name, describe_ports(op, side), count,
                          count == 1 ? "was" : "were");

    size_t optional = lists ? 0 : spare;
    for (size_t port = 0, next = 0; port < op->port_count[side]; port++) {
        const asc_op_presence presence = op->ports[side][port].presence;
        size_t share = named[port]                        ? 0
                       : presence == ASC_OP_LIST && lists ? spare / lists
                                                          : presence == ASC_OP_REQUIRED || optional;
        optional -= presence == ASC_OP_OPTIONAL ? share : 0;
        for (; share; next++)
            if (operands[next].port == UNNAMED) {
                operands[next].port = port;
                share--;
            }
    }
    return CLI_DONE;
}

cli_status run_operands_parse(const asc_op *op, asc_op_side side, cli_words words,
                              run_operand **operands, size_t *count)
{
    run_operand *given = LOADER_NEW(run_operand, words.count + op->port_count[side]);
    for (*count = 0; *count < words.count; ++*count)
        CLI_TRY(parse_word(op, side, words.items[*count], &given[*count]));
    for (size_t port = 0; side == ASC_OP_OUTPUTS && !words.count && port < op->port_count[side];
         port++) {
        if (op->ports[side][port].presence == ASC_OP_LIST)
            return cli_misuse("the output %s is a list: give one -o for each of its tensors",
                              op->ports[side][port].name);
        given[(*count)++].port = port;
    }
    CLI_TRY(assign_ports(op, side, given, *count));

    run_operand *next = *operands = LOADER_NEW(run_operand, *count);
    for (size_t port = 0; port < op->port_count[side]; port++)
        for (size_t i = 0; i < *count; i++)
            if (given[i].port == port)
                *next++ = given[i];
    return CLI_DONE;
}

static void pack(const asc_tensor *from, char *to)
{
    const size_t size = asc_dtype_size(from->dtype);
    const uint64_t count = asc_tensor_count(from);
    if (asc_tensor_is_contiguous(from)) {
        if (count)
            memcpy(to, from->data, count * size);
        return;
    }
    for (uint64_t i = 0; i < count; i++) {
        int64_t offset = 0, rest = (int64_t)i;
        for (uint32_t axis = from->rank; axis-- > 0; rest /= from->shape[axis])
            offset += rest % from->shape[axis] * from->strides[axis];
        memcpy(to + i * size, (const char *)from->data + offset * (int64_t)size, size);
    }
}

cli_status run_tensor_read(const char *path, cli_read_options options, asc_dtype text_dtype,
                           asc_tensor *tensor)
{
    cli_array array = {0};
    const cli_status status =
        cli_read_file(path, (cli_read_request){.user = options, .text_dtype = text_dtype}, &array);
    if (status == CLI_DONE) {
        const asc_tensor *read = &array.tensor;
        *tensor = asc_tensor_make(LOADER_NEW(char, asc_tensor_bytes(read)), read->dtype, read->rank,
                                  read->shape);
        pack(read, tensor->data);
    }
    cli_array_free(&array);
    return status;
}
