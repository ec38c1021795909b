#include "loader/build/recipe.h"

#include <string.h>

/* A command's words, with the variables that set() has given so far put in. */
static loader_list words_of(const char *text, loader_map *variables)
{
    const loader_list written = loader_split(text, " \t\r\n\";");
    loader_list words = {0};
    for (size_t i = 0; i < written.count; i++) {
        const char *word = written.items[i];
        const loader_list *value =
            loader_starts(word, "${") ? *loader_map_at(variables, word) : NULL;
        if (value)
            loader_append(&words, *value);
        else
            loader_add(&words, word);
    }
    return words;
}

/* The words after `keyword`, up to the next one. */
static loader_list values_of(loader_list words, const char *keyword)
{
    loader_list values = {0};
    bool is_inside = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (!word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")])
            is_inside = loader_is(word, keyword);
        else if (is_inside)
            loader_add(&values, word);
    }
    return values;
}

static void read_command(loader_list words, const char *chip, loader_recipe *recipe)
{
    loader_append(&recipe->dependencies, values_of(words, "DEPENDENCIES"));
    loader_list chips = values_of(words, "COMPUTE_UNIT");
    loader_append(&chips, values_of(words, "COMPUTE_UNITS"));
    const loader_list folders = values_of(words, "TILING_DIR");
    for (size_t i = 0; i < chips.count && i < folders.count; i++)
        if (loader_is(chips.items[i], chip))
            recipe->tiling_folder = folders.items[i];
    if (chips.count && !loader_contains(chips, chip))
        return;
    const loader_list sources = values_of(words, "KERNEL_SRC");
    if (sources.count)
        recipe->kernel_source = sources.items[0];
    const loader_list options = values_of(words, "OPTIONS");
    for (size_t i = 0; i < options.count; i++)
        if (loader_starts(options.items[i], "-D") && !strchr(options.items[i], '$'))
            loader_add_new(&recipe->kernel_macros, options.items[i]);
}

static void read_assignment(loader_list words, loader_map *variables, loader_recipe *recipe)
{
    loader_list *value = LOADER_NEW(loader_list, 1);
    for (size_t i = 1; i < words.count && !loader_is(words.items[i], "CACHE"); i++)
        loader_add(value, words.items[i]);
    *loader_map_at(variables, loader_format("${%s}", words.items[0])) = value;
    if (loader_ends(words.items[0], "_depends"))
        loader_append(&recipe->dependencies, *value);
}

static void read_file(const char *path, const char *chip, loader_map *variables,
                      loader_recipe *recipe)
{
    char *text = loader_read(path, NULL);
    for (char *comment = text; comment && (comment = strchr(comment, '#'));)
        memset(comment, ' ', strcspn(comment, "\n"));
    for (char *command; (command = strsep(&text, ")"));) {
        const char *name = strsep(&command, "(");
        const loader_list words = words_of(command, variables);
        if (words.count && loader_is(loader_token(loader_tokens(name), 0), "set"))
            read_assignment(words, variables, recipe);
        else
            read_command(words, chip, recipe);
    }
}

loader_recipe loader_recipe_read(const char *folder, const char *chip)
{
    loader_recipe recipe = {0};
    loader_map variables = {0};
    const loader_list files = loader_glob(folder, "{,op_host/,op_kernel/}CMakeLists.txt");
    for (size_t i = 0; i < files.count; i++)
        read_file(files.items[i], chip, &variables, &recipe);
    return recipe;
}
