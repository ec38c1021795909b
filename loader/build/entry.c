#include "loader/build/entry.h"

#include <ctype.h>
#include <string.h>

/* The next __global__ function from `*at` on. */
static bool next_entry(loader_list tokens, size_t *at, loader_entry *entry)
{
    bool is_entry = false;
    for (size_t i = *at, start = i; i < tokens.count; i++) {
        const char *token = tokens.items[i], *before = loader_token(tokens, i - 1);
        if (strchr(";}", *token))
            start = i + 1;
        is_entry = is_entry || loader_is(token, "__global__");
        if (!is_entry || *token != '(')
            continue;
        if (loader_starts(before, "__") || !loader_is_word(before)) {
            i = loader_closing(tokens, i);
            continue;
        }
        *entry =
            (loader_entry){entry->file, before, .qualifiers = {tokens.items + start, i - start}};
        entry->is_template = loader_contains(entry->qualifiers, "template");
        for (const loader_list *each = loader_arguments(tokens, i); each->count; each++)
            entry->parameter_count++;
        *at = i;
        return true;
    }
    return false;
}

static const char *in_snake_case(const char *name)
{
    char *snake = LOADER_NEW(char, 2 * strlen(name) + 1), *to = snake;
    for (const char *at = name; *at; *to++ = (char)tolower((unsigned char)*at++))
        if (at > name && isupper((unsigned char)*at) && islower((unsigned char)at[-1]))
            *to++ = '_';
    return snake;
}

/* How surely a file is the entry's, by its name: 0 if nothing says so. */
static int rank_file(const loader_folder *folder, const char *path, const char *op_name,
                     const char *file_name)
{
    const char *declared = folder->recipe.kernel_source, *stem = loader_stem(path);
    if (declared && loader_is(path, loader_format("%s/op_kernel/%s", folder->path, declared)))
        return 4;
    const bool is_the_chips = loader_folder_fit(folder, path) == LOADER_THIS_CHIP;
    if (file_name && loader_same_name(stem, file_name))
        return 2 + is_the_chips;
    const char *suffix = strrchr(stem, '_');
    const bool has_a_suffix =
        is_the_chips && suffix &&
        loader_same_name(loader_format("%.*s", (int)(suffix - stem), stem), op_name);
    return has_a_suffix || loader_same_name(stem, op_name) ? 1 + is_the_chips : 0;
}

asc_status loader_entry_find(const loader_folder *folder, const char *op_name,
                             const char *file_name, loader_entry *entry)
{
    const loader_list all = loader_folder_sources(folder, LOADER_KERNEL);
    loader_list found = {0};
    int best = 0;
    for (size_t i = 0; i < all.count; i++) {
        const int rank = 4 * rank_file(folder, all.items[i], op_name, file_name);
        if (rank < 8 && loader_folder_fit(folder, all.items[i]) == LOADER_OTHER_CHIP)
            continue;
        /* Its function may come from a header or a macro. */
        loader_entry each = {all.items[i], in_snake_case(op_name)};
        if (rank > best)
            *entry = each, best = rank;
        const loader_list tokens = loader_tokens(loader_read(each.file, NULL));
        for (size_t at = 0; next_entry(tokens, &at, &each);) {
            const int whole = rank + 1 + loader_same_name(each.name, op_name);
            loader_add_new(&found, each.name);
            if (whole > best)
                *entry = each, best = whole;
        }
    }
    if (best == 0)
        return asc_fail(ASC_ERR_BUILD, "no file in %s/op_kernel has a __global__ function for %s",
                        folder->path, folder->chip->family);
    if (best == 1 && found.count > 1)
        return asc_fail(ASC_ERR_BUILD,
                        "the kernel's entry or its file should be named %s, but %s/op_kernel has "
                        "only %s",
                        in_snake_case(op_name), folder->path, loader_join(found, ", "));
    return ASC_OK;
}

asc_status loader_entry_confirm(loader_list tokens, const char *op_name, loader_entry *entry)
{
    loader_list found = {0};
    loader_entry each = *entry, chosen = {0};
    int best = -1;
    for (size_t at = 0; next_entry(tokens, &at, &each);) {
        const int rank = 2 * loader_same_name(each.name, op_name) +
                         loader_same_name(each.name, loader_stem(each.file));
        loader_add_new(&found, each.name);
        if (rank > best)
            chosen = each, best = rank;
    }
    if (!found.count)
        return asc_fail(ASC_ERR_BUILD, "%s has no __global__ function for this chip", entry->file);
    if (best == 0 && found.count > 1)
        return asc_fail(ASC_ERR_BUILD, "the kernel's entry should be named %s, but %s has only %s",
                        in_snake_case(op_name), entry->file, loader_join(found, ", "));
    *entry = chosen;
    return ASC_OK;
}
