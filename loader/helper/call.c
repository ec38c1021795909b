#include "loader/helper/call.h"

#include "loader/helper/arguments.h"
#include "loader/helper/watch.h"
#include "loader/messages.h"
#include "runtime/core/tensor.h"

#include <string.h>

static size_t place_in_port(const asc_op_tensor *tensors, size_t index)
{
    size_t place = 0;
    while (place < index && tensors[index - place - 1].port == tensors[index].port)
        place++;
    return place;
}

const char *loader_tensor_name(const asc_op *op, const asc_op_call *call, asc_op_side side,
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

size_t loader_shared_input(const asc_op *op, const asc_op_call *call, size_t output)
{
    return find_input(op, call,
                      op->ports[ASC_OP_OUTPUTS][call->tensors[ASC_OP_OUTPUTS][output].port].name,
                      output);
}

size_t loader_column_count(const asc_op *op)
{
    size_t count = 1;
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (const asc_op_port *port = op->ports[side];
             port < op->ports[side] + op->port_count[side]; port++)
            if (!port->in_any_column && port->dtype_count > count)
                count = port->dtype_count;
    return count;
}

int32_t loader_dtype_in(const asc_op_port *port, size_t column)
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
    return dtype == ASC_DTYPE_NONE || port->dtype_count == 0 ||
           loader_dtype_in(port, column) == code;
}

/* The first column from `column` on that has the dtypes known so far, or SIZE_MAX. */
static size_t next_column(const asc_op *op, const asc_op_call *call, size_t column)
{
    for (; column < loader_column_count(op); column++) {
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

static asc_status refuse_dtypes(const asc_op *op, const asc_op_call *call)
{
    loader_list given = {0}, columns = {0};
    for (size_t column = 0; column < loader_column_count(op); column++) {
        loader_list dtypes = {0};
        for (int side = 0; side < ASC_OP_SIDES; side++)
            for (size_t i = 0; i < call->tensor_count[side]; i++) {
                const asc_op_tensor *tensor = &call->tensors[side][i];
                const asc_op_port *port = &op->ports[side][tensor->port];
                if (!tensor->tensor.dtype)
                    continue;
                if (column == 0)
                    loader_add(&given, loader_format("%s %s", loader_tensor_name(op, call, side, i),
                                                     asc_dtype_name(tensor->tensor.dtype)));
                loader_list choices = {0};
                for (size_t each = 0; each < (port->in_any_column ? port->dtype_count : 1); each++)
                    loader_add(&choices, dtype_words(loader_dtype_in(
                                             port, port->in_any_column ? each : column)));
                if (place_in_port(call->tensors[side], i) == 0)
                    loader_add(&dtypes, loader_join(choices, "|"));
            }
        if (!loader_contains(columns, loader_join(dtypes, ", ")))
            loader_add(&columns, loader_join(dtypes, ", "));
    }
    return asc_fail(ASC_ERR_DTYPE, "%s is not defined for %s; it takes (%s)", op->name,
                    loader_join(given, ", "), loader_join(columns, "), ("));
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

static asc_status infer_dtypes(const asc_op *op, asc_op_call *call)
{
    const asc_op_tensor *inputs = call->tensors[ASC_OP_INPUTS];
    asc_op_call inferred = with_own_outputs(*call);
    loader_enter(ASC_STAGE_DTYPES);
    const bool has_inferred = op->infer_dtypes && op->infer_dtypes(op, &inferred);
    bool is_needed = false;
    for (size_t i = 0; i < call->tensor_count[ASC_OP_OUTPUTS]; i++)
        is_needed = is_needed || !call->tensors[ASC_OP_OUTPUTS][i].tensor.dtype;
    if (op->infer_dtypes && !has_inferred && is_needed)
        loader_note("the dtype inference of %s failed; taking the definition's dtypes", op->name);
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
            is_open = is_open || loader_dtype_in(port, column) != loader_dtype_in(port, first);
        if (is_open && call->tensor_count[ASC_OP_INPUTS])
            offer_dtype(op, call, i, inputs[0].tensor.dtype);
        offer_dtype(op, call, i, asc_compat_dtype_of(loader_dtype_in(port, first)).dtype);
        const char *name = loader_tensor_name(op, call, ASC_OP_OUTPUTS, i);
        if (!output->tensor.dtype)
            return asc_fail(ASC_ERR_DTYPE, "the dtype of %s is %s, which asccpu does not have",
                            name, dtype_words(loader_dtype_in(port, first)));
        if (is_open)
            loader_note("%s leaves the dtype of %s open; taking %s, unless the output is given one",
                        op->name, name, asc_dtype_name(output->tensor.dtype));
    }
    return ASC_OK;
}

static int32_t format_in(const asc_op_port *port, size_t column)
{
    return port->format_count ? port->formats[column < port->format_count ? column : 0]
                              : C_FORMAT_ND;
}

/* The formats that the caller gave count most. Without one, the first input is better ND. */
static size_t format_score(const asc_op *op, const asc_op_call *call, size_t column)
{
    size_t score =
        op->port_count[ASC_OP_INPUTS] && format_in(op->ports[ASC_OP_INPUTS], column) == C_FORMAT_ND;
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t i = 0; i < call->tensor_count[side]; i++) {
            const asc_op_tensor *tensor = &call->tensors[side][i];
            score += tensor->format == format_in(&op->ports[side][tensor->port], column) ? 2 : 0;
        }
    return score;
}

static size_t best_column(const asc_op *op, const asc_op_call *call)
{
    size_t best = next_column(op, call, 0);
    for (size_t column = best; (column = next_column(op, call, column + 1)) != SIZE_MAX;)
        if (format_score(op, call, column) > format_score(op, call, best))
            best = column;
    return best;
}

static void sign(const asc_op *op, loader_call *made)
{
    const size_t column = best_column(op, &made->call);
    for (int side = 0; side < ASC_OP_SIDES; side++) {
        int32_t *dtypes = made->signature.dtypes[side] = LOADER_NEW(int32_t, op->port_count[side]);
        int32_t *formats = made->signature.formats[side] =
            LOADER_NEW(int32_t, op->port_count[side]);
        for (size_t i = 0; i < op->port_count[side]; i++) {
            const asc_op_port *port = &op->ports[side][i];
            dtypes[i] = loader_dtype_in(port, column);
            formats[i] = format_in(port, column);
        }
        for (size_t i = 0; i < made->call.tensor_count[side]; i++) {
            asc_op_tensor *tensor = &made->call.tensors[side][i];
            dtypes[tensor->port] = asc_compat_code_of(tensor->tensor.dtype);
            if (tensor->format == LOADER_ANY_FORMAT)
                tensor->format = formats[tensor->port];
            formats[tensor->port] = tensor->format;
        }
    }
}

static asc_status infer_shapes(const asc_op *op, asc_op_call *call)
{
    asc_op_call inferred = with_own_outputs(*call);
    bool has_inferred = !op->infer_shapes;
    loader_enter(ASC_STAGE_SHAPES);
    for (size_t i = 0; i < call->tensor_count[ASC_OP_OUTPUTS]; i++) {
        asc_op_tensor *output = &call->tensors[ASC_OP_OUTPUTS][i];
        const asc_op_port *port = &op->ports[ASC_OP_OUTPUTS][output->port];
        const char *name = loader_tensor_name(op, call, ASC_OP_OUTPUTS, i);
        if (!output->has_shape && !has_inferred) {
            if (!(has_inferred = op->infer_shapes(op, &inferred)))
                return asc_fail(ASC_ERR_REFUSED, "the shape inference of %s failed", op->name);
        }
        const size_t followed =
            find_input(op, call, port->shape_from ? port->shape_from : port->name, i);
        const asc_op_tensor *known =
            output->has_shape ? output : &inferred.tensors[ASC_OP_OUTPUTS][i];
        if (!known->has_shape && followed == SIZE_MAX)
            return asc_fail(ASC_ERR_ARGUMENT, "%s infers no shape for %s", op->name, name);
        const asc_tensor *like =
            known->has_shape ? &known->tensor : &call->tensors[ASC_OP_INPUTS][followed].tensor;
        output->tensor = asc_tensor_make(NULL, output->tensor.dtype, like->rank, like->shape);
        if (asc_tensor_bytes(&output->tensor) == UINT64_MAX)
            return asc_fail(ASC_ERR_ARGUMENT, "%s cannot have the shape %s", name,
                            like->rank > ASC_MAX_RANK ? "of so many axes"
                                                      : asc_tensor_shape_text(like).text);
    }
    return ASC_OK;
}

asc_status loader_call_prepare(const asc_op *op, const asc_call *given,
                               const asc_launch_info *launch, loader_slots *slots,
                               loader_call *made)
{
    asc_op_call *call = &made->call;
    *made = (loader_call){.call.launch = *launch};
    ASC_TRY(loader_arguments_take(op, given, slots, call));
    if (next_column(op, call, 0) == SIZE_MAX)
        return refuse_dtypes(op, call);
    ASC_TRY(infer_dtypes(op, call));
    sign(op, made);
    return infer_shapes(op, call);
}
