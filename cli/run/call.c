#include "cli/run/call.h"

#include "cli/run/attributes.h"
#include "cli/run/child.h"

#include <string.h>

static size_t place_in_port(const asc_op_tensor *tensors, size_t index)
{
    size_t place = 0;
    while (place < index && tensors[index - place - 1].port == tensors[index].port)
        place++;
    return place;
}

const char *run_tensor_name(const asc_op *op, const asc_op_call *call, asc_op_side side,
                            size_t index)
{
    const asc_op_port *port = &op->ports[side][call->tensors[side][index].port];
    return port->presence == ASC_OP_LIST
               ? loader_format("%s[%zu]", port->name, place_in_port(call->tensors[side], index))
               : port->name;
}

/* The tensor of the input `name` that corresponds to an output. */
static size_t find_input(const asc_op *op, const asc_op_call *call, const char *name, size_t output)
{
    const asc_op_tensor *inputs = call->tensors[ASC_OP_INPUTS];
    const size_t place = place_in_port(call->tensors[ASC_OP_OUTPUTS], output);
    for (size_t i = 0; name && i < call->tensor_count[ASC_OP_INPUTS]; i++) {
        const asc_op_port *port = &op->ports[ASC_OP_INPUTS][inputs[i].port];
        if (strcmp(port->name, name) == 0 &&
            (port->presence != ASC_OP_LIST || place_in_port(inputs, i) == place))
            return i;
    }
    return SIZE_MAX;
}

size_t run_shared_input(const asc_op *op, const asc_op_call *call, size_t output)
{
    return find_input(op, call,
                      op->ports[ASC_OP_OUTPUTS][call->tensors[ASC_OP_OUTPUTS][output].port].name,
                      output);
}

static size_t column_count(const asc_op *op)
{
    size_t count = 1;
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (const asc_op_port *port = op->ports[side];
             port < op->ports[side] + op->port_count[side]; port++)
            if (!port->in_any_column && port->dtype_count > count)
                count = port->dtype_count;
    return count;
}

static int32_t dtype_in(const asc_op_port *port, size_t column)
{
    return port->dtype_count ? port->dtypes[column < port->dtype_count ? column : 0]
                             : C_DT_UNDEFINED;
}

static bool allows(const asc_op_port *port, size_t column, asc_dtype dtype)
{
    const int32_t code = asc_compat_code_of(dtype);
    for (size_t i = 0; port->in_any_column && i < port->dtype_count; i++)
        if (port->dtypes[i] == code)
            return true;
    return dtype == ASC_DTYPE_NONE || port->dtype_count == 0 || dtype_in(port, column) == code;
}

/* The first column from `column` on that has the dtypes known so far, or SIZE_MAX. */
static size_t next_column(const asc_op *op, const asc_op_call *call, size_t column)
{
    for (; column < column_count(op); column++) {
        bool fits = true;
        for (int side = 0; side < ASC_OP_SIDES; side++)
            for (size_t i = 0; i < call->tensor_count[side]; i++) {
                const asc_op_tensor *tensor = &call->tensors[side][i];
                fits = fits && allows(&op->ports[side][tensor->port], column, tensor->tensor.dtype);
            }
        if (fits)
            return column;
    }
    return SIZE_MAX;
}

static const char *dtype_words(int32_t code)
{
    const asc_compat_dtype row = asc_compat_dtype_of(code);
    return row.dtype ? asc_dtype_name(row.dtype) : row.name;
}

static cli_status refuse_dtypes(const asc_op *op, const asc_op_call *call)
{
    loader_list given = {0}, columns = {0};
    for (size_t column = 0; column < column_count(op); column++) {
        loader_list dtypes = {0};
        for (int side = 0; side < ASC_OP_SIDES; side++)
            for (size_t i = 0; i < call->tensor_count[side]; i++) {
                const asc_op_tensor *tensor = &call->tensors[side][i];
                const asc_op_port *port = &op->ports[side][tensor->port];
                if (!tensor->tensor.dtype)
                    continue;
                if (column == 0)
                    loader_add(&given, loader_format("%s %s", run_tensor_name(op, call, side, i),
                                                     asc_dtype_name(tensor->tensor.dtype)));
                loader_list choices = {0};
                for (size_t each = 0; each < (port->in_any_column ? port->dtype_count : 1); each++)
                    loader_add(&choices,
                               dtype_words(dtype_in(port, port->in_any_column ? each : column)));
                if (place_in_port(call->tensors[side], i) == 0)
                    loader_add(&dtypes, loader_join(choices, "|"));
            }
        if (!loader_contains(columns, loader_join(dtypes, ", ")))
            loader_add(&columns, loader_join(dtypes, ", "));
    }
    return cli_fail("%s is not defined for %s. FILE:DTYPE converts an input; it takes (%s)",
                    op->name, loader_join(given, ", "), loader_join(columns, "), ("));
}

/* Gives an output that has no dtype yet this one, if the definition allows. */
static void offer_dtype(const asc_op *op, asc_op_call *call, size_t output, asc_dtype dtype)
{
    asc_tensor *tensor = &call->tensors[ASC_OP_OUTPUTS][output].tensor;
    if (tensor->dtype)
        return;
    tensor->dtype = dtype;
    if (next_column(op, call, 0) == SIZE_MAX)
        tensor->dtype = ASC_DTYPE_NONE;
}

/* Inference works on a copy, so that what the user gave stands. */
static asc_op_call with_own_outputs(asc_op_call call)
{
    const size_t count = call.tensor_count[ASC_OP_OUTPUTS];
    call.tensors[ASC_OP_OUTPUTS] =
        memcpy(LOADER_NEW(asc_op_tensor, count), call.tensors[ASC_OP_OUTPUTS],
               count * sizeof(asc_op_tensor));
    return call;
}

static cli_status infer_dtypes(const asc_op *op, asc_op_call *call)
{
    const asc_op_tensor *inputs = call->tensors[ASC_OP_INPUTS];
    asc_op_call inferred = with_own_outputs(*call);
    run_child_stage("the dtype inference");
    const bool has_inferred = op->infer_dtypes && op->infer_dtypes(op, &inferred);
    for (size_t i = 0; i < call->tensor_count[ASC_OP_OUTPUTS]; i++) {
        const asc_op_tensor *output = &call->tensors[ASC_OP_OUTPUTS][i];
        const asc_op_port *port = &op->ports[ASC_OP_OUTPUTS][output->port];
        const size_t followed =
            find_input(op, call, port->dtype_from ? port->dtype_from : port->name, i);
        if (has_inferred)
            offer_dtype(op, call, i, inferred.tensors[ASC_OP_OUTPUTS][i].tensor.dtype);
        if (followed != SIZE_MAX)
            offer_dtype(op, call, i, inputs[followed].tensor.dtype);
        if (output->tensor.dtype)
            continue;

        const size_t first = next_column(op, call, 0);
        bool is_open = port->in_any_column && port->dtype_count > 1;
        for (size_t column = first; column != SIZE_MAX; column = next_column(op, call, column + 1))
            is_open = is_open || dtype_in(port, column) != dtype_in(port, first);
        if (is_open && call->tensor_count[ASC_OP_INPUTS])
            offer_dtype(op, call, i, inputs[0].tensor.dtype);
        offer_dtype(op, call, i, asc_compat_dtype_of(dtype_in(port, first)).dtype);
        const char *name = run_tensor_name(op, call, ASC_OP_OUTPUTS, i);
        if (!output->tensor.dtype)
            return cli_fail("the dtype of %s is %s, which asccpu does not have", name,
                            dtype_words(dtype_in(port, first)));
        if (is_open)
            fprintf(stderr,
                    "asccpu: note: %s leaves the dtype of %s open; taking %s. -o FILE::DTYPE "
                    "chooses another\n",
                    op->name, name, asc_dtype_name(output->tensor.dtype));
    }
    return CLI_DONE;
}

static int32_t format_in(const asc_op_port *port, size_t column)
{
    return port->format_count ? port->formats[column < port->format_count ? column : 0]
                              : C_FORMAT_ND;
}

/* A file has no format, so a column in which the first input is ND is preferred. */
static size_t best_column(const asc_op *op, const asc_op_call *call)
{
    const size_t first = next_column(op, call, 0);
    for (size_t column = first; column != SIZE_MAX; column = next_column(op, call, column + 1))
        if (!op->port_count[ASC_OP_INPUTS] ||
            format_in(op->ports[ASC_OP_INPUTS], column) == C_FORMAT_ND)
            return column;
    return first;
}

static void sign(const asc_op *op, run_call *made)
{
    const size_t column = best_column(op, &made->call);
    for (int side = 0; side < ASC_OP_SIDES; side++) {
        int32_t *dtypes = made->signature.dtypes[side] = LOADER_NEW(int32_t, op->port_count[side]);
        int32_t *formats = made->signature.formats[side] =
            LOADER_NEW(int32_t, op->port_count[side]);
        for (size_t i = 0; i < op->port_count[side]; i++) {
            const asc_op_port *port = &op->ports[side][i];
            dtypes[i] = dtype_in(port, column);
            formats[i] = format_in(port, column);
        }
        for (size_t i = 0; i < made->call.tensor_count[side]; i++) {
            asc_op_tensor *tensor = &made->call.tensors[side][i];
            dtypes[tensor->port] = asc_compat_code_of(tensor->tensor.dtype);
            tensor->format = formats[tensor->port];
        }
    }
}

static cli_status infer_shapes(const asc_op *op, asc_op_call *call)
{
    asc_op_call inferred = with_own_outputs(*call);
    bool has_inferred = !op->infer_shapes;
    for (size_t i = 0; i < call->tensor_count[ASC_OP_OUTPUTS]; i++) {
        asc_op_tensor *output = &call->tensors[ASC_OP_OUTPUTS][i];
        const asc_op_port *port = &op->ports[ASC_OP_OUTPUTS][output->port];
        const char *name = run_tensor_name(op, call, ASC_OP_OUTPUTS, i);
        if (!output->has_shape && !has_inferred) {
            run_child_stage("the shape inference");
            if (!(has_inferred = op->infer_shapes(op, &inferred)))
                return cli_fail("the shape inference of %s failed; -o FILE:SHAPE replaces it",
                                op->name);
        }
        const size_t followed =
            find_input(op, call, port->shape_from ? port->shape_from : port->name, i);
        const asc_op_tensor *known =
            output->has_shape ? output : &inferred.tensors[ASC_OP_OUTPUTS][i];
        if (!known->has_shape && followed == SIZE_MAX)
            return cli_fail("%s infers no shape for %s: give one with -o FILE:SHAPE", op->name,
                            name);
        const asc_tensor *like =
            known->has_shape ? &known->tensor : &call->tensors[ASC_OP_INPUTS][followed].tensor;
        output->tensor = asc_tensor_make(NULL, output->tensor.dtype, like->rank, like->shape);
        if (asc_tensor_bytes(&output->tensor) == UINT64_MAX)
            return cli_fail("%s cannot have the shape %s: give one with -o FILE:SHAPE", name,
                            like->rank > ASC_MAX_RANK ? "of so many axes"
                                                      : cli_tuple_of(like->shape, like->rank).text);
    }
    return CLI_DONE;
}

static cli_status read_inputs(const loader_operator *loaded, const cli_arguments *arguments,
                              run_call *made)
{
    for (size_t i = 0; i < made->call.tensor_count[ASC_OP_INPUTS]; i++) {
        const run_operand *operand = &made->operands[ASC_OP_INPUTS][i];
        cli_read_options options = arguments->read;
        options.dtype = operand->given.dtype ? operand->given.dtype : options.dtype;
        const int32_t usual = dtype_in(&loaded->op->ports[ASC_OP_INPUTS][operand->port], 0);
        CLI_TRY(run_tensor_read(operand->path, options, asc_compat_dtype_of(usual).dtype,
                                &made->call.tensors[ASC_OP_INPUTS][i].tensor));
    }
    return CLI_DONE;
}

cli_status run_call_prepare(const loader_operator *loaded, const cli_arguments *arguments,
                            const asc_launch_info *launch, run_call *made)
{
    const asc_op *op = loaded->op;
    asc_op_call *call = &made->call;
    *made = (run_call){.call.launch = *launch};
    CLI_TRY(run_attributes_parse(op, arguments->attributes, &call->attributes));
    const cli_words words[] = {
        {(const char **)arguments->operands + 1, (size_t)arguments->operand_count - 1},
        arguments->outputs};
    for (int side = 0; side < ASC_OP_SIDES; side++) {
        CLI_TRY(run_operands_parse(op, side, words[side], &made->operands[side],
                                   &call->tensor_count[side]));
        call->tensors[side] = LOADER_NEW(asc_op_tensor, call->tensor_count[side]);
        for (size_t i = 0; i < call->tensor_count[side]; i++) {
            const run_operand *operand = &made->operands[side][i];
            call->tensors[side][i] =
                (asc_op_tensor){operand->given, operand->port, C_FORMAT_ND, operand->has_shape};
        }
    }
    CLI_TRY(read_inputs(loaded, arguments, made));
    if (next_column(op, call, 0) == SIZE_MAX)
        return refuse_dtypes(op, call);
    CLI_TRY(infer_dtypes(op, call));
    sign(op, made);
    return infer_shapes(op, call);
}
