/* Makes one object of a source's two builds. They have functions of the same names that differ, so
 * those of the cube build become local. Its variables stay shared, and the host's constructors of
 * them run once. */
#include "cli/cxx/compile.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* `nm --format=sysv` prints a symbol as name|value|class|type|size|line|section. */
static cli_status list_variables(const char *object, const char *path)
{
    const char *table = cxx_temporary("txt");
    loader_list command = {0};
    LOADER_ADD(&command, "nm", "--format=sysv", "--extern-only", "--defined-only", object);
    CLI_TRY(cxx_run(command, table));
    const loader_list lines = loader_split(loader_read(table, NULL), "\n");
    FILE *file = fopen(path, "we");
    if (file)
        fputs("asc_no_such_symbol\n", file); /* an empty list would keep every symbol */
    for (size_t i = 0; file && i < lines.count; i++) {
        const char *line = lines.items[i], *section = strrchr(line, '|');
        if (section && cxx_matches(section + 1, ".bss* .data* .tbss* .tdata*") &&
            !cxx_matches(section + 1, ".data.rel.ro*"))
            fprintf(file, "%.*s\n", (int)strcspn(line, " |"), line);
    }
    return file && fclose(file) == 0 ? CLI_DONE
                                     : cli_fail("cannot write %s: %s", path, strerror(errno));
}

cli_status cxx_merge(const cxx_toolchain *toolchain, const char *vector, const char *cube,
                     const char *output)
{
    const char *variables = cxx_temporary("txt");
    CLI_TRY(list_variables(cube, variables));
    /* The linker would keep one of two groups of the same name. */
    loader_list isolate = {0};
    LOADER_ADD(&isolate, "objcopy", "--remove-section=.group", "--remove-section=.init_array",
               "--remove-section=.fini_array", loader_format("--keep-global-symbols=%s", variables),
               loader_format("--weaken-symbols=%s", variables), cube);
    CLI_TRY(cxx_run(isolate, NULL));
    loader_list join = cxx_copy(toolchain->command);
    LOADER_ADD(&join, "-r", "-nostdlib", "-fno-sanitize=all", vector, cube, "-o", output);
    return cxx_run(join, NULL);
}
