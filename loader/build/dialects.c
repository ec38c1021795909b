#include "loader/build/dialects.h"

#include "loader/build/failure.h"
#include "loader/rewrite/rewrite.h"

#include <stdlib.h>
#include <string.h>

bool loader_needs_rewriting(const loader_survey *survey, bool is_optimised)
{
    cxx_needs needs;
    return !cxx_rewrite_operator(survey->text, strlen(survey->text), NULL, &needs) ||
           needs.to_work || (is_optimised && needs.to_be_fast);
}

static asc_status store_rewritten(const loader_cache *cache, const char *path, const char **source)
{
    size_t length, result_length;
    char *text = loader_read(path, &length), *result = NULL;
    FILE *to = text ? open_memstream(&result, &result_length) : NULL;
    const bool is_done = to && cxx_rewrite_operator(text, length, to, &(cxx_needs){0});
    const asc_status status = to && fclose(to) == 0 && is_done
                                  ? loader_cache_store(cache, result, "cpp", source)
                                  : asc_fail(ASC_ERR_BUILD, "cannot read or rewrite %s", path);
    free(result);
    return status;
}

asc_status loader_rewrite(loader_build *build, loader_unit *unit)
{
    unit->prelude = NULL;
    loader_unit expanded = *unit;
    expanded.product = LOADER_EXPANDED;
    expanded.flags = (loader_list){0};
    loader_append(&expanded.flags, unit->flags);
    LOADER_ADD(&expanded.flags, "-D__ubuf__=__ubuf__", "-D__simt_vf__=__simt_vf__");
    ASC_TRY(loader_compile(build, &expanded, 1));
    ASC_TRY(loader_explain_errors(&expanded, 1));
    return store_rewritten(&build->compiler->cache, expanded.output, &unit->source);
}

typedef struct {
    loader_build *build; /* NULL if there is no such choice */
    loader_unit unit;
} choice;

/* Clang finds Adds<float>(...) through its arguments' namespace. GCC does so only from C++20 on,
 * which refuses other things. */
static choice in_newer_dialect(loader_build *build, const loader_unit *unit)
{
    choice newer = {build, *unit};
    newer.unit.flags = (loader_list){0};
    loader_append(&newer.unit.flags, unit->flags);
    LOADER_ADD(&newer.unit.flags, "-std=gnu++20", "-fno-char8_t");
    newer.unit.prelude = NULL;
    return newer;
}

static bool may_want_newer_dialect(const char *errors)
{
    return strstr(errors, "internal compiler error") || /* see Cast in registers/cast.h */
           (strstr(errors, "was not declared") &&
            (strstr(errors, "expected primary-expression") || strstr(errors, "'AscendC::")));
}

/* GCC still links it, and so it can have none of Clang's own instruments. */
static choice with_clang(const loader_build *build, const loader_unit *unit)
{
    const loader_compiler *gcc = build->compiler;
    loader_compiler *clang = LOADER_NEW(loader_compiler, 1);
    if (loader_contains(unit->flags, "--coverage") || !loader_compiler_find_clang(gcc, clang))
        return (choice){0};
    choice other = {LOADER_NEW(loader_build, 1), *unit};
    *other.build = loader_build_start(clang);
    other.unit.flags = (loader_list){0};
    const loader_list optimising = loader_compiler_optimising(gcc);
    for (size_t i = 0; i < unit->flags.count; i++)
        if (loader_is(unit->flags.items[i], optimising.items[0]))
            loader_append(&other.unit.flags, loader_compiler_optimising(clang));
        else if (!loader_contains(optimising, unit->flags.items[i]))
            loader_add(&other.unit.flags, unit->flags.items[i]);
    return other;
}

/* Not if the first error is an everyday slip, for which the author should not wait twice. */
static bool may_want_clang(const char *errors)
{
    static const char *const slips[] = {"declared",    "expected",    "member",
                                        "not name a",  "no matching", "static assertion",
                                        "No such file"};
    const char *first = strstr(errors, "error: ");
    first = first ? loader_format("%.*s", (int)strcspn(first, "\n"), first) : "";
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++)
        if (strstr(first, slips[i]))
            return false;
    return true;
}

static const char *mark_of_clang(const loader_build *build, const loader_unit *unit)
{
    return loader_cache_path(&build->compiler->cache, loader_digest(unit->source), "clang");
}

static void take_if_cached(choice other, loader_unit *unit)
{
    if (other.build && !unit->output && loader_unit_is_cached(other.build, &other.unit))
        *unit = other.unit;
}

static asc_status try_again(loader_build *build, loader_unit *unit)
{
    choice other = {0};
    if (may_want_newer_dialect(unit->errors)) {
        other = in_newer_dialect(build, unit);
        ASC_TRY(loader_compile(build, &other.unit, 1));
    }
    if (!other.unit.output && may_want_clang(unit->errors) &&
        (other = with_clang(build, unit)).build) {
        ASC_TRY(loader_compile(other.build, &other.unit, 1));
        if (other.unit.output)
            ASC_TRY(loader_cache_note(&build->compiler->cache, mark_of_clang(build, unit), ""));
    }
    if (other.unit.output)
        *unit = other.unit;
    return ASC_OK;
}

asc_status loader_compile_kernels(loader_build *build, loader_unit *units, size_t count)
{
    const bool is_gcc = !build->compiler->is_clang;
    for (size_t i = 0; i < count && is_gcc; i++) {
        take_if_cached(in_newer_dialect(build, &units[i]), &units[i]);
        if (loader_is_file(mark_of_clang(build, &units[i])))
            take_if_cached(with_clang(build, &units[i]), &units[i]);
    }
    for (bool goes_on = true; goes_on;) {
        ASC_TRY(loader_compile(build, units, count));
        goes_on = false;
        for (size_t i = 0; i < count; i++) {
            if (!units[i].errors)
                continue;
            ASC_TRY(is_gcc ? try_again(build, &units[i]) : ASC_OK);
            ASC_TRY(loader_explain_errors(&units[i], 1));
            goes_on = true;
        }
    }
    return ASC_OK;
}
