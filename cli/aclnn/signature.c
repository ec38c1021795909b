/* The parameters of an operator's call, by the rules of the vendor's generator. */
#include "cli/aclnn/aclnn.h"
#include "cli/cxx/arguments.h"

#include <ctype.h>
#include <string.h>

/* Those that an author might well call a port or an attribute. */
#define TAKEN_NAMES                                                                                \
    "and auto bool break case char class const default delete do double else enum executor "       \
    "explicit export false float for if int long namespace new not operator or private public "    \
    "register restrict return short signed static stdin stdout switch template this true union "   \
    "unsigned using void while workspaceSize xor [0-9]*"

const char *aclnn_snake_case(const char *name)
{
    char *snake = LOADER_NEW(char, 2 * strlen(name) + 1), *to = snake;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (to > snake && to[-1] != '_' && isupper(*at) && (!isupper(at[-1]) || islower(at[1])))
            *to++ = '_';
        *to++ = (char)tolower(*at);
    }
    return snake;
}

static const char *camel_case(const char *name)
{
    char *camel = LOADER_NEW(char, strlen(name) + 1), *to = camel;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        const bool starts_word = to > camel && !isalnum(at[-1]);
        if (isalnum(*at))
            *to++ = (char)(starts_word ? toupper(*at) : *at);
    }
    return camel;
}

static bool has_parameter(const aclnn_call *call, const char *name)
{
    for (size_t i = 0; i < call->count; i++)
        if (strcmp(call->parameters[i].name, name) == 0)
            return true;
    return false;
}

static void add(aclnn_call *call, aclnn_parameter parameter)
{
    if (!*parameter.name || cxx_matches(parameter.name, TAKEN_NAMES))
        parameter.name = loader_format("the%s", parameter.name);
    while (has_parameter(call, parameter.name))
        parameter.name = loader_format("%s_", parameter.name);
    call->parameters[call->count++] = parameter;
}

static bool has_port(const asc_port *ports, uint64_t count, const char *name)
{
    for (uint64_t i = 0; i < count; i++)
        if (strcmp(ports[i].name, name) == 0)
            return true;
    return false;
}

/* NULL if the values that the tiling needs are of no one kind, and so stay a tensor. */
static const char *array_type(const asc_port *port)
{
    const char *type = NULL;
    for (uint64_t i = 0; port->traits & ASC_PORT_VALUES && i < port->dtype_count; i++) {
        const asc_dtype dtype = port->dtypes[i];
        const char *own = dtype == ASC_FLOAT32                            ? "const aclFloatArray *"
                          : dtype == ASC_BOOL                             ? "const aclBoolArray *"
                          : dtype && strstr(asc_dtype_name(dtype), "int") ? "const aclIntArray *"
                                                                          : NULL;
        if (!own || (type && strcmp(own, type) != 0))
            return NULL;
        type = own;
    }
    return port->presence == ASC_PORT_LIST ? NULL : type;
}

static const char *port_type(const asc_port *port, bool takes_arrays, bool is_in_place)
{
    if (is_in_place)
        return port->presence == ASC_PORT_LIST ? "const aclTensorList *" : "aclTensor *";
    return port->traits & ASC_PORT_SCALAR        ? "const aclScalar *"
           : port->traits & ASC_PORT_SCALAR_LIST ? "const aclScalarList *"
           : takes_arrays && array_type(port)    ? array_type(port)
           : port->presence == ASC_PORT_LIST     ? "const aclTensorList *"
                                                 : "const aclTensor *";
}

static void add_port(aclnn_call *call, const asc_port *port, const char *type, const char *name,
                     const char *role)
{
    name = loader_format("%s%s", name, port->presence == ASC_PORT_OPTIONAL ? "Optional" : "");
    add(call, (aclnn_parameter){type, name, port->name, role, "ASC_ACLNN_OBJECT"});
}

static void add_attribute(aclnn_call *call, const asc_attribute *attribute)
{
    static const struct {
        const char *type, *dtype, *list;
    } types[] = {[ASC_ATTRIBUTE_BOOL] = {"bool ", "ACL_BOOL", "const aclBoolArray *"},
                 [ASC_ATTRIBUTE_INT] = {"int64_t ", "ACL_INT64", "const aclIntArray *"},
                 [ASC_ATTRIBUTE_FLOAT] = {"double ", "ACL_DOUBLE", "const aclFloatArray *"},
                 [ASC_ATTRIBUTE_STRING] = {"const char *"}};
    const char *dtype = attribute->is_list ? NULL : types[attribute->type].dtype;
    add(call, (aclnn_parameter){attribute->is_list ? types[attribute->type].list
                                                   : types[attribute->type].type,
                                loader_format("%s%s", camel_case(attribute->name),
                                              dtype || attribute->is_required ? "" : "Optional"),
                                attribute->name, "ASC_NN_ATTRIBUTE",
                                dtype                ? "ASC_ACLNN_NUMBER"
                                : attribute->is_list ? "ASC_ACLNN_OBJECT"
                                                     : "ASC_ACLNN_TEXT",
                                dtype});
}

static aclnn_call call_of(const asc_definition *op, uint32_t version, bool takes_arrays)
{
    aclnn_call call = {
        .parameters =
            LOADER_NEW(aclnn_parameter, op->input_count + op->output_count + op->attribute_count)};
    for (const asc_port *port = op->inputs; port < op->inputs + op->input_count; port++) {
        const bool is_in_place = has_port(op->outputs, op->output_count, port->name);
        if (port->version <= version)
            add_port(&call, port, port_type(port, takes_arrays, is_in_place),
                     loader_format("%s%s", camel_case(port->name), is_in_place ? "Ref" : ""),
                     is_in_place ? "ASC_NN_IN_PLACE" : "ASC_NN_INPUT");
    }
    for (uint64_t i = 0; i < op->attribute_count; i++)
        if (op->attributes[i].version <= version)
            add_attribute(&call, &op->attributes[i]);
    for (const asc_port *port = op->outputs; port < op->outputs + op->output_count; port++)
        if (port->version <= version && !has_port(op->inputs, op->input_count, port->name))
            add_port(&call, port, port_type(port, false, false),
                     op->output_count == 1 ? "out" : loader_format("%sOut", camel_case(port->name)),
                     "ASC_NN_OUTPUT");
    return call;
}

aclnn_call *aclnn_calls(const asc_definition *definition, uint32_t version)
{
    aclnn_call *calls = LOADER_NEW(aclnn_call, 3);
    calls[0] = call_of(definition, version, true);
    calls[0].name = calls[0].second = loader_format(
        "aclnn%s%s", definition->name, version ? loader_format("V%" PRIu32, version) : "");
    for (uint64_t i = 0; i < definition->input_count && !calls[1].name; i++)
        if (definition->inputs[i].version <= version && array_type(&definition->inputs[i])) {
            calls[1] = call_of(definition, version, false);
            calls[1].name = loader_format("%sTensor", calls[0].name);
        }
    return calls;
}

uint32_t aclnn_next_version(const asc_definition *op, uint32_t version)
{
    uint32_t next = 0;
    for (uint64_t i = 0; i < op->input_count + op->output_count + op->attribute_count; i++) {
        const uint64_t ports = op->input_count + op->output_count;
        const uint32_t own = i < op->input_count ? op->inputs[i].version
                             : i < ports         ? op->outputs[i - op->input_count].version
                                                 : (uint32_t)op->attributes[i - ports].version;
        next = own > version && (!next || own < next) ? own : next;
    }
    return next;
}
