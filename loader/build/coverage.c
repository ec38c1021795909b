#include "loader/build/coverage.h"

#include "loader/build/tools.h"

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* They outlast a call, and so are not in the loader's memory. */
typedef struct counted {
    struct counted *next;
    void (*write_counts)(void);
    char object[];
} counted;
static counted *kernels;

asc_status loader_coverage_add(void *library, const char *object)
{
    for (const counted *known = kernels; known; known = known->next)
        if (loader_is(known->object, object))
            return ASC_OK;
    counted *kernel = malloc(sizeof *kernel + strlen(object) + 1);
    if (!kernel)
        return asc_fail(ASC_ERR_MEMORY, "out of memory");
    *kernel = (counted){kernels, (void (*)(void))dlsym(library, "asc_op_write_counts")};
    memcpy(kernel->object, object, strlen(object) + 1);
    kernels = kernel;
    return ASC_OK;
}

/* Of the counts since the last time. */
static asc_status run_gcov(const loader_compiler *compiler, const counted *kernel,
                           const char *folder, const char **printed)
{
    ASC_TRY(loader_make_folders(folder));
    setenv("GCOV_PREFIX", folder, 1);
    setenv("GCOV_PREFIX_STRIP", "999", 1);
    kernel->write_counts();
    const loader_list counts = loader_glob(folder, "*.gcda");
    if (counts.count != 1)
        return asc_fail(ASC_ERR_BUILD, "the kernel wrote no counts in %s", folder);
    const char *data = counts.items[0];
    const char *notes = loader_format("%.*sgcno", (int)(strlen(data) - strlen("gcda")), data);
    if (symlink(loader_notes_of(kernel->object), notes) != 0 && errno != EEXIST)
        return asc_fail(ASC_ERR_BUILD, "cannot write %s: %s", notes, strerror(errno));
    loader_list command = loader_split(getenv("GCOV"), " \t");
    if (!command.count)
        command = loader_split(compiler->is_clang ? "llvm-cov gcov" : "gcov", " ");
    LOADER_ADD(&command, "-t", data);
    const asc_status status = loader_tool_run(&compiler->cache, command, printed);
    unlink(notes);
    unlink(data);
    rmdir(folder);
    return status;
}

typedef struct total {
    struct total *next;
    uint64_t count;
    char place[]; /* "LINE FILE" */
} total;
static total *totals;

static asc_status add_count(loader_map *known, const char *place, uint64_t count)
{
    total **found = (total **)loader_map_at(known, place);
    if (!*found) {
        if (!(*found = malloc(sizeof **found + strlen(place) + 1)))
            return asc_fail(ASC_ERR_MEMORY, "out of memory");
        **found = (total){totals};
        memcpy((*found)->place, place, strlen(place) + 1);
        totals = *found;
    }
    (*found)->count += count;
    return ASC_OK;
}

/* Its lines are "COUNT:LINE:TEXT". After a template's come those of each instance again. */
static asc_status add_counts(const loader_compiler *compiler, const char *printed,
                             loader_map *known)
{
    const loader_list lines = loader_split(printed, "\n");
    const char *file = NULL;
    unsigned long latest = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const char *count = lines.items[i] + strspn(lines.items[i], " "),
                   *colon = strchr(count, ':');
        char *rest;
        const unsigned long line = colon ? strtoul(colon + 1, &rest, 10) : 0;
        if (colon && line == 0 && loader_starts(rest, ":Source:")) {
            file = loader_real(rest + strlen(":Source:"));
            latest = 0;
        }
        if (!file || line <= latest || *count == '-' || loader_below(file, compiler->headers) ||
            loader_below(file, compiler->cache.folder) || strstr(file, "/include/asccpu/") ||
            strstr(file, "/include/c++/") || strstr(file, "/lib/gcc/"))
            continue;
        latest = line;
        ASC_TRY(add_count(known, loader_format("%lu %s", line, file), strtoull(count, NULL, 10)));
    }
    return ASC_OK;
}

asc_status loader_coverage(const loader_compiler *compiler, const char **report)
{
    loader_map known = {0};
    for (total *each = totals; each; each = each->next)
        *loader_map_at(&known, each->place) = each;
    for (const counted *kernel = kernels; kernel; kernel = kernel->next) {
        const char *printed;
        ASC_TRY(run_gcov(compiler, kernel, loader_draft(kernel->object), &printed));
        ASC_TRY(add_counts(compiler, printed, &known));
    }
    loader_list latest_first = {0}, lines = {0};
    for (const total *each = totals; each; each = each->next)
        loader_add(&latest_first, loader_format("%" PRIu64 " %s\n", each->count, each->place));
    for (size_t i = latest_first.count; i-- > 0;)
        loader_add(&lines, latest_first.items[i]);
    *report = loader_join(lines, "");
    return ASC_OK;
}
