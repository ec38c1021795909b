#include "loader/build/commands.h"

#include "loader/build/host.h"
#include "loader/build/includes.h"
#include "loader/build/wrapper.h"
#include "loader/messages.h"

#include <stdio.h>
#include <string.h>

static const char *quoted(const char *text)
{
    char *escaped = LOADER_NEW(char, strlen("\\u0000") * strlen(text) + 1), *to = escaped;
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || strchr("\"\\", *text))
            to += sprintf(to, "\\u%04x", (unsigned)*text);
        else
            *to++ = *text;
    return loader_format("\"%s\"", escaped);
}

static void add_entries(const loader_operator *loaded, loader_unit unit, loader_list files,
                        loader_list *entries)
{
    for (size_t i = 0; i < files.count; i++) {
        unit.source = files.items[i];
        const loader_list command = loader_unit_command(&loaded->compiler, &unit);
        loader_list words = {0};
        for (size_t at = 0; at < command.count; at++) {
            if (at + 2 == command.count)
                loader_add(&words,
                           loader_ends(unit.source, ".h") ? "\"-xc++-header\"" : "\"-xc++\"");
            if (!loader_is(command.items[at], "-w"))
                loader_add(&words, quoted(command.items[at]));
        }
        loader_add(entries,
                   loader_format("  {\"directory\": %s,\n   \"file\": %s,\n   \"arguments\": [%s]}",
                                 quoted(loaded->folder.path), quoted(unit.source),
                                 loader_join(words, ", ")));
    }
}

asc_status loader_write_commands(loader_build *build, const loader_kernel_plan *plan)
{
    const loader_operator *loaded = plan->variant.loaded;
    const loader_folder *folder = &loaded->folder;
    loader_list entries = {0}, kernel_files = {0};
    loader_unit host = loader_host_unit(loaded->request), kernel = plan->units[0];
    const loader_list sources =
        loader_folder_select(folder, loader_folder_sources(folder, LOADER_HOST));
    ASC_TRY(loader_find_includes(build, folder, LOADER_HOST, sources, &host, NULL));
    add_entries(loaded, host, sources, &entries);

    ASC_TRY(loader_cache_store(&loaded->compiler.cache,
                               loader_wrapper_head(&plan->survey, &plan->variant, &plan->choice),
                               "h", &kernel.prelude));
    for (size_t i = 0; i < plan->survey.files.count; i++)
        if (loader_below(plan->survey.files.items[i], loader_path(folder->path, "op_kernel")))
            loader_add(&kernel_files, plan->survey.files.items[i]);
    add_entries(loaded, kernel, kernel_files, &entries);

    const char *path = loader_path(folder->path, "compile_commands.json");
    const char *text = loader_format("[\n%s\n]\n", loader_join(entries, ",\n"));
    if (loader_is_file(path) && !loader_mentions(path, "-DASC_COMPAT_HOST_BUILD"))
        loader_note("%s is another tool's, and stays as it is", path);
    else if (loader_write(path, loader_draft(path), text) != ASC_OK)
        loader_note("%s", asc_last_error());
    return ASC_OK;
}
