#include "loader/build/wrapper.h"

#include "loader/build/quirks.h"

#include <string.h>

static bool defines_type(const loader_survey *survey, const char *name)
{
    const loader_list tokens = survey->tokens;
    for (size_t i = 1; i < tokens.count; i++)
        if (loader_is(tokens.items[i], name) &&
            (loader_among(tokens.items[i - 1], "struct class using") ||
             *tokens.items[i - 1] == ')') &&
            loader_among(loader_token(tokens, i + 1), "{ : ="))
            return true;
    return false;
}

static const char *reading_as(const char *type)
{
    return loader_format("#undef GET_TILING_DATA\n#define GET_TILING_DATA(name, tiling) "
                         "GET_TILING_DATA_WITH_STRUCT(%s, name, tiling)",
                         type);
}

/* The host's macro-defined structs, a line each. It may know some for other chips, of which the
 * kernel has its own. */
static void add_host_structs(const loader_survey *survey, const loader_variant *variant,
                             loader_list *lines)
{
    const asc_op *op = variant->loaded->op;
    const char *main;
    const loader_list declarations = loader_split(op->declare(op, variant->key, &main), "\n");
    loader_list dropped = {0};
    for (size_t i = 0; i < declarations.count; i++) {
        char *declaration = loader_format("%s", declarations.items[i]);
        const char *name = strsep(&declaration, " ");
        const loader_list tokens = loader_tokens(declaration);
        bool is_dropped = defines_type(survey, name);
        for (size_t each = 0; each < dropped.count; each++)
            is_dropped = is_dropped || loader_contains(tokens, dropped.items[each]);
        loader_add(is_dropped ? &dropped : lines, is_dropped ? name : declaration);
    }
    if (main)
        loader_add(lines, reading_as(main));
}

/* Whether #if can judge a registration's condition before the kernel's own names are known. */
static bool asks_only_about_the_key(const char *condition)
{
    const loader_list tokens = loader_tokens(condition);
    for (size_t i = 0; i < tokens.count; i++) {
        const char *token = tokens.items[i];
        const bool is_lone_equals = *token == '=' && *loader_token(tokens, i + 1) != '=' &&
                                    !loader_among(loader_token(tokens, i - 1), "= ! < >");
        if (is_lone_equals || (loader_is_word(token) && !loader_is(token, "TILING_KEY_VAR")))
            return false;
    }
    return true;
}

/* A registration holds for the whole kernel, wherever it stands. */
static void add_registered_struct(const loader_survey *survey, const loader_choice *choice,
                                  loader_list *lines)
{
    size_t at = 0;
    const loader_list *given = loader_survey_next(survey, "REGISTER_TILING_DEFAULT", &at);
    if (given)
        loader_add(lines, reading_as(loader_spell(given[0])));
    for (at = 0; (given = loader_survey_next(survey, "REGISTER_TILING_FOR_TILINGKEY", &at));) {
        const loader_list condition = loader_split(loader_token(given[0], 0), "\"");
        if (given[0].count == 1 && condition.count == 1 &&
            asks_only_about_the_key(condition.items[0]))
            loader_add(lines, loader_format("#if %s\n%s\n#endif", condition.items[0],
                                            reading_as(loader_spell(given[1]))));
    }
    if (choice->tiling_struct)
        loader_add(lines, reading_as(choice->tiling_struct));
}

const char *loader_wrapper_head(const loader_survey *survey, const loader_variant *variant,
                                const loader_choice *choice)
{
    loader_list lines = {0};
    loader_add(&lines, "#include <kernel/kernel.h>");
    loader_add(&lines, loader_settle_names(survey));
    add_host_structs(survey, variant, &lines);
    loader_add(&lines, loader_variant_macros(variant));
    add_registered_struct(survey, choice, &lines);
    loader_add(&lines, "");
    return loader_join(lines, "\n");
}

/* A pointer for each port; then, if it takes one, that for computed shapes; the workspace; and the
 * tiling data. */
static asc_status list_arguments(const asc_op *op, const loader_entry *entry,
                                 loader_list *arguments)
{
    const size_t ports = op->port_count[ASC_OP_INPUTS] + op->port_count[ASC_OP_OUTPUTS];
    bool computes_shapes = false;
    for (size_t i = 0; i < op->port_count[ASC_OP_OUTPUTS]; i++)
        computes_shapes = computes_shapes || op->ports[ASC_OP_OUTPUTS][i].shape_is_computed;
    for (size_t i = 0; i < ports + 2; i++) {
        if (i == ports && computes_shapes && entry->parameter_count == ports + 3)
            loader_add(arguments, "asc_compat::shapes_argument()");
        loader_add(arguments, loader_format("asc_compat::Argument{%zu}", i));
    }
    if (entry->parameter_count == arguments->count)
        return ASC_OK;
    return asc_fail(ASC_ERR_BUILD,
                    "the entry %s has %zu parameters, but %s needs %zu: one for each input and "
                    "output, the workspace and the tiling data",
                    entry->name, entry->parameter_count, op->name, arguments->count);
}

asc_status loader_wrapper(const loader_survey *survey, const loader_variant *variant,
                          const loader_choice *choice, const char **source)
{
    const loader_operator *loaded = variant->loaded;
    const loader_entry *entry = &survey->entry;
    loader_list arguments = {0}, parts = {0};
    ASC_TRY(list_arguments(loaded->op, entry, &arguments));
    const char *values =
        entry->is_template ? loader_format("<%s>", loader_join(choice->values, ", ")) : "";
    LOADER_ADD(&parts, loader_wrapper_head(survey, variant, choice),
               "#include <kernel/exports.h>\n",
               entry->is_template ? "" : loader_rename_entry(entry),
               loader_cache_include(&loaded->compiler.cache, entry->file),
               loader_format("void asc_compat::enter() { ::%s%s(%s); }\n", entry->name, values,
                             loader_join(arguments, ", ")));
    return loader_cache_store(&loaded->compiler.cache, loader_join(parts, ""), "cpp", source);
}
