#include "loader/helper/arguments.h"

#include "loader/helper/watch.h"

#include <string.h>

enum { LONGEST_IMPLIED_LIST = 256 };

static const char *const side_names[] = {"input", "output"};

#define FORMAT_ROW(name, code) {#name, code},
static const struct {
    const char *name;
    int32_t code;
} formats[] = {ASC_COMPAT_FORMAT_TABLE(FORMAT_ROW)};

const char *loader_format_name(int32_t code)
{
    for (size_t i = 0; i < ASC_COUNT_OF(formats); i++)
        if (formats[i].code == code)
            return formats[i].name;
    return NULL;
}

static asc_status find_format(const char *name, int32_t *code)
{
    *code = LOADER_ANY_FORMAT;
    for (size_t i = 0; name && i < ASC_COUNT_OF(formats); i++)
        if (strcmp(formats[i].name, name) == 0)
            *code = formats[i].code;
    return name && *code == LOADER_ANY_FORMAT
               ? asc_fail(ASC_ERR_ARGUMENT, "'%s' is no format, such as ND or NCHW", name)
               : ASC_OK;
}

static asc_status take_attribute(const asc_op *op, const asc_attribute *given, asc_op_value *values)
{
    static const char *const types[] = {"bool", "int", "float", "string"};
    size_t i = 0;
    while (i < op->attribute_count && strcmp(op->attributes[i].name, given->name) != 0)
        i++;
    if (i == op->attribute_count)
        return asc_fail(ASC_ERR_ARGUMENT, "%s has no attribute '%s'", op->name, given->name);
    const asc_op_attribute *declared = &op->attributes[i];
    if (values[i].items)
        return asc_fail(ASC_ERR_ARGUMENT, "the attribute %s is given twice", given->name);
    if ((asc_op_type)given->type != declared->type ||
        (given->count != 1 && !declared->is_list && declared->type != ASC_OP_STRING))
        return asc_fail(ASC_ERR_ARGUMENT, "the attribute %s must be %s %s", given->name,
                        declared->is_list ? "a list of" : "one", types[declared->type]);
    /* Authors read a float or a bool through a wider pointer, which the device's padding allows. */
    const size_t size = asc_op_type_size(declared->type);
    void *items = loader_allocate(given->count + sizeof(int64_t), size);
    if (given->count)
        memcpy(items, given->items, given->count * size);
    values[i] = (asc_op_value){items, given->count};
    return ASC_OK;
}

static asc_status take_attributes(const asc_op *op, const asc_call *given, asc_op_value *values)
{
    for (uint64_t i = 0; i < given->attribute_count; i++)
        ASC_TRY(take_attribute(op, &given->attributes[i], values));
    for (size_t i = 0; i < op->attribute_count; i++) {
        if (values[i].items)
            continue;
        if (op->attributes[i].must_be_given)
            return asc_fail(ASC_ERR_ARGUMENT, "%s needs the attribute %s", op->name,
                            op->attributes[i].name);
        values[i] = op->attributes[i].fallback;
    }
    return ASC_OK;
}

static size_t tensors_of(const asc_op_call *call, asc_op_side side, size_t port)
{
    size_t count = 0;
    for (size_t i = 0; i < call->tensor_count[side]; i++)
        count += call->tensors[side][i].port == port;
    return count;
}

static asc_status take_operands(const asc_op *op, asc_op_side side, const asc_operand *given,
                                size_t count, asc_op_call *call)
{
    call->tensors[side] = LOADER_NEW(asc_op_tensor, count);
    call->tensor_count[side] = count;
    for (size_t i = 0; i < count; i++) {
        const asc_tensor *tensor = &given[i].tensor;
        const bool has_shape = side == ASC_OP_INPUTS || given[i].has_shape;
        if (given[i].port >= op->port_count[side])
            return asc_fail(ASC_ERR_ARGUMENT, "%s has no %s number %" PRIu32, op->name,
                            side_names[side], given[i].port);
        call->tensors[side][i] = (asc_op_tensor){
            asc_tensor_make(NULL, tensor->dtype, has_shape ? tensor->rank : 0, tensor->shape),
            given[i].port, .has_shape = has_shape};
        ASC_TRY(find_format(given[i].format, &call->tensors[side][i].format));
    }
    for (size_t i = 0; i < op->port_count[side]; i++) {
        const asc_op_port *port = &op->ports[side][i];
        const size_t tensors = tensors_of(call, side, i);
        if (tensors > 1 ? port->presence != ASC_OP_LIST
                        : tensors == 0 && port->presence == ASC_OP_REQUIRED)
            return asc_fail(ASC_ERR_ARGUMENT, "the %s %s of %s is %s", side_names[side], port->name,
                            op->name, tensors ? "no list" : "missing");
    }
    return ASC_OK;
}

/* One tensor for each port, and `length` for a list. */
static void imply_outputs(const asc_op *op, size_t length, asc_op_call *call)
{
    const size_t ports = op->port_count[ASC_OP_OUTPUTS];
    asc_op_tensor *outputs = call->tensors[ASC_OP_OUTPUTS] =
        LOADER_NEW(asc_op_tensor, ports * length);
    size_t count = 0;
    for (size_t port = 0; port < ports; port++)
        for (size_t i = 0;
             i < (op->ports[ASC_OP_OUTPUTS][port].presence == ASC_OP_LIST ? length : 1); i++)
            outputs[count++] = (asc_op_tensor){.port = port, .format = LOADER_ANY_FORMAT};
    call->tensor_count[ASC_OP_OUTPUTS] = count;
}

static size_t length_by_inputs(const asc_op *op, const asc_op_call *call)
{
    for (size_t port = 0; port < op->port_count[ASC_OP_INPUTS]; port++)
        if (op->ports[ASC_OP_INPUTS][port].presence == ASC_OP_LIST)
            return tensors_of(call, ASC_OP_INPUTS, port);
    return 0;
}

/* The graph compiler is told a list's length by an attribute that is named for it. */
static size_t length_by_attributes(const asc_op *op, const asc_op_call *call)
{
    for (size_t i = 0; i < op->attribute_count; i++) {
        const asc_op_attribute *attribute = &op->attributes[i];
        const bool counts = strcmp(attribute->name, "N") == 0 ||
                            strcasestr(attribute->name, "num") ||
                            strcasestr(attribute->name, "sections");
        if (!counts || attribute->type != ASC_OP_INT || call->attributes[i].count != 1)
            continue;
        const int64_t length = *(const int64_t *)call->attributes[i].items;
        if (length > 0 && length <= LONGEST_IMPLIED_LIST)
            return (size_t)length;
    }
    return 0;
}

/* Offered more tensors than it needs, an inference may show how many it does. */
static size_t length_by_inference(const asc_op *op, asc_op_call call, size_t port)
{
    imply_outputs(op, LONGEST_IMPLIED_LIST, &call);
    loader_enter(ASC_STAGE_SHAPES);
    const bool has_inferred = op->infer_shapes && op->infer_shapes(op, &call);
    loader_enter(ASC_STAGE_ARGUMENTS);
    size_t length = 0;
    for (size_t i = 0; has_inferred && i < call.tensor_count[ASC_OP_OUTPUTS]; i++)
        length += call.tensors[ASC_OP_OUTPUTS][i].port == port &&
                  call.tensors[ASC_OP_OUTPUTS][i].has_shape;
    return length < LONGEST_IMPLIED_LIST ? length : 0;
}

static asc_status take_no_outputs(const asc_op *op, asc_op_call *call)
{
    const asc_op_port *ports = op->ports[ASC_OP_OUTPUTS];
    size_t list = 0, length = 1;
    while (list < op->port_count[ASC_OP_OUTPUTS] && ports[list].presence != ASC_OP_LIST)
        list++;
    if (list < op->port_count[ASC_OP_OUTPUTS]) {
        length = length_by_inputs(op, call);
        length = length ? length : length_by_attributes(op, call);
        length = length ? length : length_by_inference(op, *call, list);
    }
    if (!length) {
        loader_enter(ASC_STAGE_LISTS);
        return asc_fail(ASC_ERR_ARGUMENT, "the output %s is a list, and nothing implies its length",
                        ports[list].name);
    }
    imply_outputs(op, length, call);
    return ASC_OK;
}

asc_status loader_arguments_take(const asc_op *op, const asc_call *given, loader_slots *slots,
                                 asc_op_call *call)
{
    call->attributes = LOADER_NEW(asc_op_value, op->attribute_count);
    ASC_TRY(take_attributes(op, given, call->attributes));
    ASC_TRY(take_operands(op, ASC_OP_INPUTS, given->inputs, given->input_count, call));
    for (size_t i = 0; i < given->input_count; i++) {
        asc_tensor *tensor = &call->tensors[ASC_OP_INPUTS][i].tensor;
        if (slots->in_place)
            tensor->data = given->inputs[i].tensor.data;
        else
            ASC_TRY(loader_slots_take(slots, asc_tensor_bytes(tensor), true, &tensor->data));
    }
    return given->output_count
               ? take_operands(op, ASC_OP_OUTPUTS, given->outputs, given->output_count, call)
               : take_no_outputs(op, call);
}
