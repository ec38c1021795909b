#include "cli/run/attributes.h"

#include "cli/text/element.h"

#include <string.h>

static const char *type_words(const asc_attribute *attribute)
{
    static const char *const words[][2] = {
        [ASC_ATTRIBUTE_BOOL] = {"true or false", "a list of true and false"},
        [ASC_ATTRIBUTE_INT] = {"an integer", "a list of integers"},
        [ASC_ATTRIBUTE_FLOAT] = {"a number", "a list of numbers"},
        [ASC_ATTRIBUTE_STRING] = {"text", "text"}};
    return words[attribute->type][attribute->is_list];
}

static bool parse_item(asc_attribute_type type, const char *text, void *item)
{
    if (type == ASC_ATTRIBUTE_BOOL) {
        *(bool *)item = strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
        return *(bool *)item || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0;
    }
    cli_number number;
    return cli_number_parse(text, strchr(text, '\0'), '.', &number) &&
           cli_store_number(&number, type == ASC_ATTRIBUTE_INT ? ASC_INT64 : ASC_FLOAT32, item);
}

static cli_status parse_value(const asc_attribute *attribute, const char *text,
                              asc_attribute *value)
{
    if (attribute->type == ASC_ATTRIBUTE_STRING) {
        *value = (asc_attribute){loader_format("%s", attribute->name), attribute->type,
                                 .items = text, strlen(text)};
        return CLI_DONE;
    }
    const loader_list words = loader_split(text, attribute->is_list ? ",[]() " : " ");
    const size_t size = attribute->type == ASC_ATTRIBUTE_INT     ? sizeof(int64_t)
                        : attribute->type == ASC_ATTRIBUTE_FLOAT ? sizeof(float)
                                                                 : sizeof(bool);
    char *items = loader_allocate(words.count, size);
    bool fits = attribute->is_list || words.count == 1;
    for (size_t i = 0; i < words.count; i++)
        fits = fits && parse_item(attribute->type, words.items[i], items + i * size);
    *value = (asc_attribute){loader_format("%s", attribute->name), attribute->type, .items = items,
                             words.count};
    return fits ? CLI_DONE
                : cli_misuse("--attr %s is '%s' but must be %s", attribute->name, text,
                             type_words(attribute));
}

static cli_status parse_one(const asc_definition *op, const char *word, asc_attribute *values)
{
    const char *equals = strchr(word, '=');
    if (!equals)
        return cli_misuse("--attr takes NAME=VALUE, not '%s'", word);
    const char *name = loader_format("%.*s", (int)(equals - word), word);
    loader_list names = {0};
    for (size_t i = 0; i < op->attribute_count; i++) {
        if (strcmp(op->attributes[i].name, name) == 0)
            return values[i].items ? cli_misuse("--attr %s is given twice", name)
                                   : parse_value(&op->attributes[i], equals + 1, &values[i]);
        loader_add(&names, op->attributes[i].name);
    }
    return cli_misuse("%s has no attribute '%s'; it has %s", op->name, name,
                      names.count ? loader_join(names, ", ") : "none");
}

cli_status run_attributes_parse(const asc_definition *op, cli_words given,
                                const asc_attribute **values)
{
    asc_attribute *all = LOADER_NEW(asc_attribute, op->attribute_count), *next = all;
    for (size_t i = 0; i < given.count; i++)
        CLI_TRY(parse_one(op, given.items[i], all));
    for (size_t i = 0; i < op->attribute_count; i++) {
        const asc_attribute *attribute = &op->attributes[i];
        if (all[i].items)
            *next++ = all[i];
        else if (attribute->is_required)
            return cli_misuse("%s needs --attr %s=VALUE, %s", op->name, attribute->name,
                              type_words(attribute));
    }
    *values = all;
    return CLI_DONE;
}
