/* Arguments are matched by name, so that a library outlasts edits of the operator's sources. */
#include "aclnn/binding.h"

#include "compat/common/dtypes.h"
#include "loader/helper/arguments.h"

#include <asccpu/memory.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    const asc_definition *definition;
    const asc_nn_argument *arguments;
    uint64_t count;
} request;

#define OUT_OF_MEMORY asc_fail(ASC_NN_FAILED, "out of memory for a call")

static const asc_port *ports_of(const asc_definition *definition, int side, uint64_t *count)
{
    *count = side == ASC_NN_INPUTS ? definition->input_count : definition->output_count;
    return side == ASC_NN_INPUTS ? definition->inputs : definition->outputs;
}

static const asc_nn_value *value_for(const request *given, int side, const asc_port *port)
{
    for (const asc_nn_argument *each = given->arguments; each < given->arguments + given->count;
         each++)
        if (each->role & 1 << side && strcmp(each->name, port->name) == 0)
            return each->value;
    return NULL;
}

static bool is_on_host(const asc_nn_value *value)
{
    return asc_nn_item_count(value) && asc_nn_item(value, 0)->kind != ASC_NN_TENSOR;
}

static asc_dtype dtype_of(const asc_nn_value *value)
{
    return asc_compat_dtype_of(asc_nn_item(value, 0)->dtype).dtype;
}

static asc_nn_status check_argument(const asc_definition *definition, const asc_nn_argument *given)
{
    bool is_known = false;
    uint64_t count;
    const asc_port *ports = ports_of(definition, given->role == ASC_NN_OUTPUT, &count);
    for (uint64_t i = 0; i < count; i++)
        is_known |= strcmp(ports[i].name, given->name) == 0;
    if (!is_known)
        return asc_fail(ASC_NN_BAD_ARGUMENT, "%s has no %s any more: build its library again",
                        definition->name, given->name);
    if (given->value && !asc_nn_is_registered(given->value))
        return asc_fail(ASC_NN_BAD_ARGUMENT, "%s is destroyed", given->name);
    for (uint64_t i = 0; i < asc_nn_item_count(given->value); i++)
        if (!asc_nn_is_registered(asc_nn_item(given->value, i)))
            return asc_fail(ASC_NN_NULL_ARGUMENT, "%s[%" PRIu64 "] is NULL or destroyed",
                            given->name, i);
    return ASC_NN_OK;
}

static bool takes(const asc_port *port, uint64_t column, asc_dtype dtype)
{
    for (uint64_t i = 0; i < port->dtype_count; i++)
        if (port->dtypes[i] == dtype && (i == column || port->in_any_column))
            return true;
    return false;
}

/* The tensors must fit a column. The host's values are converted, so they only should. */
static uint64_t score_of(const request *given, uint64_t column)
{
    uint64_t score = 1, count;
    for (int side = 0; side < ASC_NN_SIDES; side++) {
        const asc_port *ports = ports_of(given->definition, side, &count);
        for (uint64_t i = 0; i < count; i++) {
            const asc_nn_value *value = value_for(given, side, &ports[i]);
            if (!asc_nn_item_count(value) || !ports[i].dtype_count)
                continue;
            if (takes(&ports[i], column, dtype_of(value)))
                score++;
            else if (!is_on_host(value))
                return 0;
        }
    }
    return score;
}

static asc_dtype dtype_for_host(const request *given, const asc_port *port, asc_dtype own)
{
    uint64_t best = 0;
    for (uint64_t column = 1; !port->in_any_column && column < port->dtype_count; column++)
        best = score_of(given, column) > score_of(given, best) ? column : best;
    return !port->dtype_count || takes(port, best, own) || !port->dtypes[best] ? own
                                                                               : port->dtypes[best];
}

static asc_nn_status take_values(const asc_nn_value *value, asc_dtype dtype, asc_operand *operand,
                                 asc_nn_place *place)
{
    const int64_t count = (int64_t)asc_nn_element_count(value);
    if (!(place->own = asc_gm_alloc_guarded((uint64_t)count * asc_dtype_size(dtype))))
        return OUT_OF_MEMORY;
    asc_nn_convert(value, dtype, place->own);
    operand->tensor = asc_tensor_make(place->own, dtype, 1, &count);
    return ASC_NN_OK;
}

/* In these formats the view is only what the tensor means, and the kernel gets the storage. */
static bool is_tiled(int32_t format)
{
    return format == C_FORMAT_NC1HWC0 || format == C_FORMAT_NDC1HWC0 ||
           format == C_FORMAT_FRACTAL_Z || format == C_FORMAT_FRACTAL_Z_3D ||
           format == C_FORMAT_FRACTAL_NZ;
}

static asc_nn_status take_tensor(const asc_nn_value *value, asc_operand *operand,
                                 asc_nn_place *place)
{
    const asc_dtype dtype = dtype_of(place->given = value);
    const bool is_storage = is_tiled(value->format) && value->storage_rank;
    if (!dtype || asc_compat_dtype_of(value->dtype).bits % 8)
        return asc_fail(ASC_NN_BAD_ARGUMENT, "%s is %s, which a two-phase call does not take here",
                        place->name, asc_compat_dtype_of(value->dtype).name);
    operand->tensor = is_storage
                          ? asc_tensor_make(NULL, dtype, value->storage_rank, value->storage_shape)
                          : asc_tensor_make(NULL, dtype, value->rank, value->shape);
    operand->format = value->format == C_FORMAT_ND ? NULL : loader_format_name(value->format);
    bool is_valid = asc_tensor_bytes(&operand->tensor) != UINT64_MAX && value->offset >= 0 &&
                    !__builtin_mul_overflow(value->offset, asc_dtype_size(dtype), &place->offset);
    place->view = operand->tensor;
    for (uint32_t axis = 0; !is_storage && axis < value->rank; axis++)
        is_valid &= (place->view.strides[axis] = value->strides[axis]) >= 0;
    if (!is_valid)
        return asc_fail(ASC_NN_BAD_ARGUMENT,
                        "the shape, strides or offset of %s are negative or too large",
                        place->name);
    place->view.data = value->data ? (char *)value->data + place->offset : NULL;
    return asc_tensor_is_contiguous(&place->view) ||
                   (place->own = asc_gm_alloc_guarded(asc_tensor_bytes(&operand->tensor)))
               ? ASC_NN_OK
               : OUT_OF_MEMORY;
}

static uint64_t operands_of(const asc_nn_value *value)
{
    return is_on_host(value) ? 1 : asc_nn_item_count(value);
}

static asc_nn_status bind_port(const request *given, int side, const asc_port *port, uint32_t index,
                               asc_nn_binding *binding)
{
    const asc_nn_value *value = value_for(given, side, port);
    if (!value && port->presence != ASC_PORT_OPTIONAL)
        return asc_fail(ASC_NN_NULL_ARGUMENT, "%s is NULL", port->name);
    binding->numbers[side] += !value;
    for (uint64_t item = 0; item < operands_of(value); item++) {
        asc_operand *operand = &binding->operands[side][binding->counts[side]];
        asc_nn_place *place = &binding->places[side][binding->counts[side]++];
        *operand = (asc_operand){.port = index, .has_shape = side == ASC_NN_OUTPUTS};
        *place =
            (asc_nn_place){strdup(port->name), .number = binding->numbers[side]++, .item = item,
                           .is_initialised = port->traits & ASC_PORT_INITIALISED};
        if (!place->name)
            return OUT_OF_MEMORY;
        ASC_NN_TRY(
            is_on_host(value)
                ? take_values(value, dtype_for_host(given, port, dtype_of(value)), operand, place)
                : take_tensor(asc_nn_item(value, item), operand, place));
    }
    return ASC_NN_OK;
}

static asc_nn_status bind_side(const request *given, int side, asc_nn_binding *binding)
{
    const asc_port *ports = ports_of(given->definition, side, &binding->ports[side]);
    uint64_t count = 1;
    for (uint64_t i = 0; i < binding->ports[side]; i++)
        count += operands_of(value_for(given, side, &ports[i]));
    if (!(binding->operands[side] = calloc(count, sizeof(asc_operand))) ||
        !(binding->places[side] = calloc(count, sizeof(asc_nn_place))))
        return OUT_OF_MEMORY;
    for (uint32_t i = 0; i < binding->ports[side]; i++)
        ASC_NN_TRY(bind_port(given, side, &ports[i], i, binding));
    return ASC_NN_OK;
}

static asc_nn_status bind_attribute(const asc_definition *definition, const asc_nn_argument *given,
                                    asc_nn_binding *binding)
{
    static const asc_dtype dtypes[] = {[ASC_ATTRIBUTE_BOOL] = ASC_BOOL,
                                       [ASC_ATTRIBUTE_INT] = ASC_INT64,
                                       [ASC_ATTRIBUTE_FLOAT] = ASC_FLOAT32,
                                       [ASC_ATTRIBUTE_STRING] = ASC_INT8};
    const asc_attribute *declared = definition->attributes,
                        *end = declared + definition->attribute_count;
    while (declared < end && strcmp(declared->name, given->name) != 0)
        declared++;
    if (declared == end)
        return asc_fail(ASC_NN_BAD_ARGUMENT,
                        "%s has no attribute %s any more: build its library again",
                        definition->name, given->name);
    if (!given->value)
        return declared->is_required ? asc_fail(ASC_NN_NULL_ARGUMENT, "%s is NULL", given->name)
                                     : ASC_NN_OK;
    const uint64_t count = asc_nn_element_count(given->value);
    void *items = calloc(count + 1, sizeof(int64_t));
    asc_attribute *kept = &binding->attributes[binding->attribute_count++];
    *kept = (asc_attribute){strdup(given->name), declared->type, .items = items, .count = count};
    if (!items || !kept->name)
        return OUT_OF_MEMORY;
    asc_nn_convert(given->value, dtypes[declared->type], items);
    return ASC_NN_OK;
}

asc_nn_status asc_nn_bind(const asc_definition *definition, const asc_nn_argument *arguments,
                          uint64_t count, asc_nn_binding *binding)
{
    if (!(binding->attributes = calloc(count + 1, sizeof *binding->attributes)))
        return OUT_OF_MEMORY;
    for (uint64_t i = 0; i < count; i++)
        ASC_NN_TRY(arguments[i].role == ASC_NN_ATTRIBUTE
                       ? bind_attribute(definition, &arguments[i], binding)
                       : check_argument(definition, &arguments[i]));
    for (int side = 0; side < ASC_NN_SIDES; side++)
        ASC_NN_TRY(bind_side(&(request){definition, arguments, count}, side, binding));
    return ASC_NN_OK;
}

void asc_nn_binding_free(asc_nn_binding *binding)
{
    for (int side = 0; side < ASC_NN_SIDES; side++) {
        for (uint64_t i = 0; i < binding->counts[side]; i++) {
            free((void *)binding->places[side][i].name);
            asc_gm_free(binding->places[side][i].own);
        }
        free(binding->operands[side]);
        free(binding->places[side]);
    }
    for (uint64_t i = 0; i < binding->attribute_count; i++) {
        free((void *)binding->attributes[i].name);
        free((void *)binding->attributes[i].items);
    }
    free(binding->attributes);
}
