#include "loader/build/folder.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#define COMMON_HEADERS "common/{inc,include}"

/* It ends at .git or, in an unpacked archive, at the last folder with common headers. */
static const char *repository_of(const char *path)
{
    const char *top = path;
    for (; *path; path = loader_parent(path)) {
        if (access(loader_path(path, ".git"), F_OK) == 0)
            return path;
        if (loader_glob(path, COMMON_HEADERS).count)
            top = path;
    }
    return top;
}

static bool is_in_repository(const loader_folder *folder, const char *path)
{
    return loader_is(path, folder->repository) || loader_below(path, folder->repository);
}

/* The nearest folder of that name: beside `path`, or in a category further up. */
static const char *find_dependency(const loader_folder *folder, const char *path, const char *name)
{
    if (strpbrk(name, "$*?[{\\"))
        return NULL;
    const char *pattern = loader_format("{%s,*/%s}", name, name);
    do {
        path = loader_parent(path);
        const loader_list found = loader_glob(path, pattern);
        for (size_t i = 0; i < found.count; i++)
            if (loader_is_folder(found.items[i]))
                return loader_real(found.items[i]);
    } while (loader_below(path, folder->repository));
    for (size_t i = 0; i < folder->checkouts.count; i++) {
        const loader_list found = loader_glob(folder->checkouts.items[i], pattern);
        if (found.count)
            return loader_real(found.items[0]);
    }
    return NULL;
}

static void add_dependencies(loader_folder *folder, const char *path, loader_list names)
{
    for (size_t i = 0; i < names.count; i++) {
        const char *found = find_dependency(folder, path, names.items[i]);
        if (found && !loader_is(found, folder->path))
            loader_add_new(&folder->dependencies, found);
    }
}

loader_folder loader_folder_read(const char *path, const asc_chip *chip, loader_list includes,
                                 loader_list checkouts)
{
    loader_folder folder = {path,
                            repository_of(path),
                            chip,
                            loader_recipe_read(path, chip->family),
                            .includes = includes,
                            .checkouts = checkouts};
    add_dependencies(&folder, path, folder.recipe.dependencies);
    for (size_t i = 0; i < folder.dependencies.count; i++) {
        const char *other = folder.dependencies.items[i];
        add_dependencies(&folder, other, loader_recipe_read(other, chip->family).dependencies);
    }
    return folder;
}

static bool names_a_chip(const char *word)
{
    return (loader_starts(word, "arch") && isdigit((unsigned char)word[strlen("arch")])) ||
           (loader_starts(word, "ascend") && isdigit((unsigned char)word[strlen("ascend")]));
}

static bool names_this_chip(const loader_folder *folder, const char *word, bool is_of_the_host)
{
    const asc_chip *chip = folder->chip;
    const char *declared = folder->recipe.tiling_folder;
    if (is_of_the_host && declared && names_a_chip(declared) && loader_is(word, declared))
        return true;
    return loader_is(word, chip->family) || loader_is(word, chip->folders[0]) ||
           (chip->folders[1] && loader_is(word, chip->folders[1]));
}

loader_fit loader_folder_fit(const loader_folder *folder, const char *path)
{
    const char *inside = loader_below(path, folder->repository);
    const loader_list words = loader_split(inside ? inside : basename(path), "/_.");
    const bool is_of_the_host = strstr(path, "/op_host/");
    loader_fit fit = LOADER_ANY_CHIP;
    for (size_t i = 0; i < words.count && fit != LOADER_THIS_CHIP; i++) {
        const char *word = words.items[i];
        /* NAME_apt.cpp is the entry for the chips that have registers. */
        if (loader_is(word, "apt") && i + 2 == words.count)
            word = "arch35";
        if (names_a_chip(word))
            fit = names_this_chip(folder, word, is_of_the_host) ? LOADER_THIS_CHIP
                                                                : LOADER_OTHER_CHIP;
    }
    return fit;
}

loader_list loader_files_under(const char *path, const char *extensions)
{
    enum { MOST_FOLDERS = 1000 }; /* links may form a loop */
    loader_list folders = {0}, files = {0};
    loader_add(&folders, path);
    for (size_t next = 0; next < folders.count && next < MOST_FOLDERS; next++) {
        const loader_list entries = loader_glob(folders.items[next], "*");
        for (size_t i = 0; i < entries.count; i++) {
            const char *name = basename(entries.items[i]), *extension = strrchr(name, '.');
            if (loader_starts(name, "aclnn_") || loader_starts(name, "fallback_") ||
                loader_among(name, "op_api config test tests ut build CMakeFiles framework"))
                continue;
            if (extension && loader_among(extension, extensions))
                loader_add(&files, entries.items[i]);
            else if (loader_is_folder(entries.items[i]))
                loader_add(&folders, entries.items[i]);
        }
    }
    return files;
}

static const char *side_of(const loader_folder *folder, loader_side side)
{
    return loader_path(folder->path, side == LOADER_HOST ? "op_host" : "op_kernel");
}

loader_list loader_folder_sources(const loader_folder *folder, loader_side side)
{
    return loader_files_under(side_of(folder, side), ".cpp .cc");
}

loader_list loader_folder_select(const loader_folder *folder, loader_list files)
{
    loader_list chosen = {0};
    for (loader_fit fit = LOADER_ANY_CHIP; fit <= LOADER_THIS_CHIP; fit++)
        for (size_t i = 0; i < files.count; i++)
            if (loader_folder_fit(folder, files.items[i]) == fit)
                loader_add(&chosen, files.items[i]);
    return chosen;
}

loader_list loader_folder_search_path(const loader_folder *folder, loader_side side)
{
    loader_list folders = {0};
    const loader_side sides[] = {side, side == LOADER_HOST ? LOADER_KERNEL : LOADER_HOST};
    for (size_t i = 0; i < 2; i++) {
        const char *path = side_of(folder, sides[i]);
        if (loader_is_folder(path))
            loader_add(&folders, path);
        const loader_list inner = loader_glob(path, "{arch,ascend}*");
        for (size_t each = 0; each < inner.count; each++)
            if (loader_is_folder(inner.items[each]) &&
                loader_folder_fit(folder, inner.items[each]) == LOADER_THIS_CHIP)
                loader_add(&folders, inner.items[each]);
    }
    for (const char *path = folder->path; *path && is_in_repository(folder, path);
         path = loader_parent(path)) {
        loader_add(&folders, path);
        loader_append(&folders, loader_glob(path, COMMON_HEADERS));
    }
    for (size_t i = 0; i < folder->checkouts.count; i++)
        loader_append(&folders, loader_glob(folder->checkouts.items[i], "{include,pkg_inc}"));
    return folders;
}
