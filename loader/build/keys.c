/* ASCENDC_TPL_ARGS_DECL gives each template parameter a field of the key, from the low bit up, and
 * ASCENDC_TPL_SEL lists the combinations that exist. Values are kept as text, numbers in decimal,
 * so that one which only the compiler can work out is passed on to it. */
#include "loader/build/keys.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARAMETERS = 64, MOST_IN_A_RANGE = 1 << 16 };
enum { AS_RANGES, AS_A_LIST }; /* ASCENDC_TPL_UI_* */

typedef struct {
    const char *macro, *name;
    uint64_t bits;
    bool by_position; /* the key holds an index into `values` */
    loader_list values;
} parameter;

typedef struct {
    parameter items[MOST_PARAMETERS];
    size_t count;
} parameter_list;

static const char *decimal(uint64_t number)
{
    return loader_format("%" PRIu64, number);
}

static const char *value_of(loader_list tokens)
{
    uint64_t number;
    return loader_evaluate(tokens, &number) ? decimal(number) : loader_spell(tokens);
}

static bool take_number(const loader_list **arguments, uint64_t *number)
{
    return (*arguments)->count && loader_evaluate(*(*arguments)++, number);
}

/* Unless they are a plain list, the values start with a number of ranges and the ends of each. */
static bool read_ranges(const loader_list **arguments, loader_list *values)
{
    uint64_t form, ranges = 0, first, last;
    if (!take_number(arguments, &form) || (form != AS_A_LIST && !take_number(arguments, &ranges)))
        return false;
    for (; ranges > 0; ranges--) {
        if (!take_number(arguments, &first) || !take_number(arguments, &last) ||
            last - first > MOST_IN_A_RANGE)
            return false;
        for (uint64_t step = 0; step <= last - first; step++)
            loader_add(values, decimal(first + step));
    }
    return true;
}

/* One such as ASCENDC_TPL_BOOL_DECL(name, 0, 1), or the same with _SEL. */
static asc_status read_parameter(loader_list call, parameter *read)
{
    const loader_list *arguments = loader_arguments(call, 1);
    const char *macro = call.items[0];
    *read = (parameter){macro, loader_spell(*arguments), strstr(macro, "_BOOL_") ? 1 : 8,
                        strstr(macro, "_UINT_")};
    bool is_clear = loader_starts(macro, "ASCENDC_TPL_") && arguments->count;
    if (is_clear && !loader_is(macro, "ASCENDC_TPL_KERNEL_TYPE_SEL"))
        arguments++;
    if (is_clear && loader_is(macro, "ASCENDC_TPL_UINT_DECL"))
        is_clear = take_number(&arguments, &read->bits) && read->bits - 1 < 64;
    if (!is_clear || (read->by_position && !read_ranges(&arguments, &read->values)))
        return asc_fail(ASC_ERR_BUILD, "cannot read %s: its widths and ranges must be numbers",
                        loader_spell(call));
    for (; arguments->count; arguments++)
        loader_add(&read->values, value_of(*arguments));
    return ASC_OK;
}

static asc_status read_parameters(const loader_list *calls, parameter_list *read)
{
    for (read->count = 0; calls->count; calls++) {
        if (read->count == MOST_PARAMETERS)
            return asc_fail(ASC_ERR_LIMIT, "a kernel has at most %d template parameters",
                            MOST_PARAMETERS);
        ASC_TRY(read_parameter(*calls, &read->items[read->count++]));
    }
    return ASC_OK;
}

/* The first argument is only meant to be the operator's name, and often is not. */
static asc_status read_declaration(const loader_survey *survey, const asc_op *op,
                                   parameter_list *declared)
{
    const loader_list *chosen = NULL, *each;
    for (size_t at = 0; (each = loader_survey_next(survey, "ASCENDC_TPL_ARGS_DECL", &at));)
        if (each->count && (!chosen || loader_same_name(each->items[0], op->name)))
            chosen = each;
    declared->count = 0;
    return chosen && survey->entry.is_template ? read_parameters(chosen + 1, declared) : ASC_OK;
}

static const parameter *find(const parameter_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (loader_is(list->items[i].name, name))
            return &list->items[i];
    return NULL;
}

/* The dtype or format of the port that ASCENDC_TPL_INPUT(i) or ASCENDC_TPL_OUTPUT(i) names. */
static const char *from_port(const parameter *declared, const loader_variant *variant)
{
    const char *first = loader_token(declared->values, 0), *open = strchr(first, '(');
    const asc_op_side side = strstr(first, "TPL_OUTPUT(") ? ASC_OP_OUTPUTS : ASC_OP_INPUTS;
    const size_t port = open ? strtoul(open + 1, NULL, 10) : SIZE_MAX;
    if (!loader_starts(first, "ASCENDC_TPL_") || port >= variant->loaded->op->port_count[side])
        return NULL;
    const loader_signature *signature = variant->signature;
    return decimal((uint64_t)(strstr(declared->macro, "_FORMAT_") ? signature->formats
                                                                  : signature->dtypes)[side][port]);
}

static bool selects(const parameter_list *selection, const loader_choice *choice)
{
    for (size_t i = 0; i < choice->names.count; i++) {
        const parameter *allowed = find(selection, choice->names.items[i]);
        if (allowed && !loader_contains(allowed->values, choice->values.items[i]) &&
            !loader_starts(loader_token(allowed->values, 0), "ASCENDC_TPL_"))
            return false;
    }
    return true;
}

static asc_status apply_selection(const loader_survey *survey, loader_choice *choice)
{
    parameter_list *selection = LOADER_NEW(parameter_list, 1);
    const loader_list *calls;
    for (size_t at = 0; (calls = loader_survey_next(survey, "ASCENDC_TPL_ARGS_SEL", &at));) {
        ASC_TRY(read_parameters(calls, selection));
        choice->is_left_out = !selects(selection, choice);
        for (size_t i = 0; i < selection->count && !choice->is_left_out; i++) {
            const parameter *part = &selection->items[i];
            if (loader_is(part->macro, "ASCENDC_TPL_KERNEL_TYPE_SEL"))
                choice->kernel_type = part->values.items[0];
            if (loader_is(part->macro, "ASCENDC_TPL_TILING_STRUCT_SEL"))
                choice->tiling_struct = part->name;
        }
        if (!choice->is_left_out)
            break;
    }
    return ASC_OK;
}

static asc_status decode_field(const parameter *declared, const loader_variant *variant,
                               uint64_t *rest, const char **value)
{
    const uint64_t field = *rest & (UINT64_MAX >> (64 - declared->bits));
    *rest = *rest >> (declared->bits - 1) >> 1;
    if (declared->by_position && field >= declared->values.count)
        return asc_fail(ASC_ERR_BUILD,
                        "the tiling key %" PRIu64 " picks value number %" PRIu64
                        " of %s, which has %zu",
                        variant->key, field, declared->name, declared->values.count);
    if (!(*value = from_port(declared, variant)))
        *value = declared->by_position ? declared->values.items[field] : decimal(field);
    return ASC_OK;
}

asc_status loader_key_decode(const loader_survey *survey, const loader_variant *variant,
                             loader_choice *choice)
{
    parameter_list *declared = LOADER_NEW(parameter_list, 1);
    ASC_TRY(read_declaration(survey, variant->loaded->op, declared));
    *choice = (loader_choice){0};
    if (!declared->count) {
        if (survey->entry.is_template) {
            loader_add(&choice->names, "key");
            loader_add(&choice->values, decimal(variant->key));
        }
        return ASC_OK;
    }
    uint64_t rest = variant->key;
    for (size_t i = 0; i < declared->count; i++) {
        const char *value;
        ASC_TRY(decode_field(&declared->items[i], variant, &rest, &value));
        loader_add(&choice->names, declared->items[i].name);
        loader_add(&choice->values, value);
        if (loader_is(declared->items[i].macro, "ASCENDC_TPL_KERNEL_TYPE_DECL"))
            choice->kernel_type = value;
    }
    /* A kernel that tests the key itself has keys beyond those that its parameters spell. */
    if (rest && !loader_contains(survey->tokens, "asc_known_key"))
        return asc_fail(ASC_ERR_BUILD,
                        "the tiling key %" PRIu64
                        " has more bits than the template parameters of %s",
                        variant->key, variant->loaded->op->name);
    ASC_TRY(apply_selection(survey, choice));
    for (size_t i = 0; i < declared->count; i++) {
        const char **value = &choice->values.items[i], *code = *value;
        if (loader_is(declared->items[i].macro, "ASCENDC_TPL_DATATYPE_DECL") &&
            !(*value = asc_compat_dtype_of(strtoll(code, NULL, 10)).kernel_type))
            return asc_fail(ASC_ERR_BUILD,
                            "the tiling key holds the dtype code %s, which has no type here", code);
    }
    return ASC_OK;
}

/* What a parameter's field may hold under one selection. */
static loader_list fields_of(const parameter *declared, const parameter_list *selection,
                             const loader_variant *variant)
{
    const parameter *allowed = find(selection, declared->name);
    const loader_list values = (allowed ? allowed : declared)->values;
    const char *fixed = from_port(declared, variant);
    loader_list fields = {0};
    if (fixed && (loader_contains(values, fixed) || loader_starts(values.items[0], "ASCENDC_TPL_")))
        loader_add(&fields, fixed);
    for (size_t i = 0; i < declared->values.count && !fixed; i++)
        if (loader_contains(values, declared->values.items[i]))
            loader_add(&fields, declared->by_position ? decimal(i) : declared->values.items[i]);
    return fields;
}

/* Counts through the combinations as an odometer does. */
static void add_combinations(const parameter_list *declared, const parameter_list *selection,
                             const loader_variant *variant, size_t most, loader_list *keys)
{
    loader_list fields[MOST_PARAMETERS];
    for (size_t i = 0; i < declared->count; i++)
        if (!(fields[i] = fields_of(&declared->items[i], selection, variant)).count)
            return;
    for (size_t turn = 0; keys->count < most; turn++) {
        uint64_t key = 0, shift = 0;
        size_t rest = turn;
        for (size_t i = 0; i < declared->count && shift < 64; shift += declared->items[i++].bits) {
            key |= (uint64_t)strtoull(fields[i].items[rest % fields[i].count], NULL, 10) << shift;
            rest /= fields[i].count;
        }
        if (rest)
            return;
        loader_add_new(keys, decimal(key));
    }
}

asc_status loader_keys_list(const loader_survey *survey, const loader_variant *variant, size_t most,
                            loader_list *keys)
{
    parameter_list *declared = LOADER_NEW(parameter_list, 1);
    parameter_list *selection = LOADER_NEW(parameter_list, 1);
    ASC_TRY(read_declaration(survey, variant->loaded->op, declared));
    const loader_list *found;
    for (size_t at = 0; declared->count && keys->count < most &&
                        (found = loader_survey_next(survey, "ASCENDC_TPL_ARGS_SEL", &at));) {
        ASC_TRY(read_parameters(found, selection));
        add_combinations(declared, selection, variant, most, keys);
    }
    if (declared->count && !loader_contains(survey->tokens, "ASCENDC_TPL_ARGS_SEL"))
        add_combinations(declared, selection, variant, most, keys);
    uint64_t key;
    for (size_t at = 0; !declared->count && keys->count < most &&
                        (found = loader_survey_next(survey, "asc_known_key", &at));)
        if (loader_evaluate(*found, &key))
            loader_add_new(keys, decimal(key));
    return ASC_OK;
}
