#include "loader/build/dialects.h"

#include "loader/build/failure.h"
#include "loader/rewrite/rewrite.h"

#include <stdlib.h>
#include <string.h>

/* Ways to compile what our usual one refuses and the device's compiler takes. */
enum { NEWER = 1, CLANG = 2, PLAIN_ELEMENTS = 4, INTEGER_ADDRESSES = 8, WIDE_CHOICES = 16 };

bool loader_needs_rewriting(const loader_survey *survey, bool is_optimised)
{
    cxx_needs needs;
    return !cxx_rewrite_operator(survey->text, strlen(survey->text), false, NULL, &needs) ||
           needs.to_work || (is_optimised && needs.to_be_fast);
}

static asc_status store_rewritten(const loader_cache *cache, const char *path, unsigned ways,
                                  const char **source)
{
    size_t length, result_length;
    char *text = loader_read(path, &length), *result = NULL;
    FILE *to = text ? open_memstream(&result, &result_length) : NULL;
    const bool is_done =
        to && cxx_rewrite_operator(text, length, ways & WIDE_CHOICES, to, &(cxx_needs){0});
    const asc_status status = to && fclose(to) == 0 && is_done
                                  ? loader_cache_store(cache, result, "cpp", source)
                                  : asc_fail(ASC_ERR_BUILD, "cannot read or rewrite %s", path);
    free(result);
    return status;
}

/* Gives the unit a preprocessed and rewritten source. */
static asc_status rewrite(loader_build *build, loader_unit *unit, unsigned ways)
{
    unit->prelude = NULL;
    loader_unit expanded = *unit;
    expanded.product = LOADER_EXPANDED;
    expanded.flags = (loader_list){0};
    loader_append(&expanded.flags, unit->flags);
    LOADER_ADD(&expanded.flags, "-D__ubuf__=__ubuf__", "-D__simt_vf__=__simt_vf__");
    ASC_TRY(loader_compile(build, &expanded, 1));
    ASC_TRY(loader_explain_errors(&expanded, 1));
    return store_rewritten(&build->compiler->cache, expanded.output, ways, &unit->source);
}

typedef struct {
    loader_build *build; /* NULL if there is no such choice */
    loader_unit unit;
} choice;

static bool may_want_newer_dialect(const char *errors)
{
    return strstr(errors, "internal compiler error") || /* see Cast in registers/cast.h */
           (strstr(errors, "was not declared") &&
            (strstr(errors, "expected primary-expression") || strstr(errors, "'AscendC::")));
}

/* GCC still links it, and so it can have none of Clang's own instruments. */
static void switch_to_clang(choice *other)
{
    const loader_compiler *gcc = other->build->compiler;
    const loader_list flags = other->unit.flags, optimising = loader_compiler_optimising(gcc);
    loader_compiler *clang = LOADER_NEW(loader_compiler, 1);
    other->build = NULL;
    if (loader_contains(flags, "--coverage") || !loader_compiler_find_clang(gcc, clang))
        return;
    other->build = LOADER_NEW(loader_build, 1);
    *other->build = loader_build_start(clang);
    other->unit.flags = (loader_list){0};
    for (size_t i = 0; i < flags.count; i++)
        if (loader_is(flags.items[i], optimising.items[0]))
            loader_append(&other->unit.flags, loader_compiler_optimising(clang));
        else if (!loader_contains(optimising, flags.items[i]))
            loader_add(&other->unit.flags, flags.items[i]);
}

static choice in_dialect(loader_build *build, const loader_unit *unit, unsigned ways)
{
    choice other = {build, *unit};
    other.unit.flags = (loader_list){0};
    loader_append(&other.unit.flags, unit->flags);
    /* Clang finds Adds<float>(...) through its arguments' namespace. GCC does so only from C++20
     * on, which refuses other things. */
    if (ways & NEWER)
        LOADER_ADD(&other.unit.flags, "-std=gnu++20", "-fno-char8_t");
    if (ways & PLAIN_ELEMENTS)
        loader_add(&other.unit.flags, "-DASC_COMPAT_PLAIN_ELEMENTS");
    if (ways & INTEGER_ADDRESSES)
        loader_add(&other.unit.flags, "-DASC_COMPAT_INTEGER_ADDRESSES");
    if (ways & ~(unsigned)CLANG)
        other.unit.prelude = NULL;
    if (ways & CLANG)
        switch_to_clang(&other);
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

/* The next ways to try after these errors, or the same if there are none. */
static unsigned next_ways(unsigned ways, const char *errors, bool is_gcc)
{
    const bool casts = strstr(errors, "static_cast");
    if (!(ways & PLAIN_ELEMENTS) && strstr(errors, "asc_compat::Element<"))
        return ways | PLAIN_ELEMENTS;
    if (!(ways & INTEGER_ADDRESSES) && casts && strstr(errors, "GetPhyAddr"))
        return ways | INTEGER_ADDRESSES;
    if (!(ways & WIDE_CHOICES) && (strstr(errors, "operands to '?:'") ||
                                   strstr(errors, "conditional expression is ambiguous")))
        return ways | WIDE_CHOICES;
    if (!is_gcc || ways & CLANG)
        return ways;
    if (!(ways & NEWER) && may_want_newer_dialect(errors))
        return ways | NEWER;
    return may_want_clang(errors) ? (ways & ~(unsigned)NEWER) | CLANG : ways;
}

static asc_status compile_in(loader_build *build, const loader_kernel_source *source, unsigned ways,
                             loader_unit *result)
{
    choice other = in_dialect(build, source->unit, ways);
    if (!other.build)
        return ASC_OK;
    ASC_TRY(source->is_rewritten || ways & WIDE_CHOICES ? rewrite(other.build, &other.unit, ways)
                                                        : ASC_OK);
    ASC_TRY(loader_compile(other.build, &other.unit, 1));
    *result = other.unit;
    return ASC_OK;
}

static const char *note_of_ways(const loader_build *build, const loader_kernel_source *source)
{
    return loader_cache_path(&build->compiler->cache, source->digest, "dialect");
}

/* The author is shown the first errors, or Clang's, which the device's compiler would give. */
static asc_status try_again(loader_build *build, const loader_kernel_source *source,
                            loader_unit *unit)
{
    loader_unit latest = *unit;
    unsigned ways = 0;
    for (unsigned next; latest.errors && (next = next_ways(ways, latest.errors,
                                                           !build->compiler->is_clang)) != ways;) {
        ASC_TRY(compile_in(build, source, ways = next, &latest));
        if (!latest.errors || strstr(unit->errors, "internal compiler error") || ways & CLANG)
            *unit = latest;
    }
    return unit->errors ? loader_explain_errors(unit, 1)
                        : loader_cache_note(&build->compiler->cache, note_of_ways(build, source),
                                            loader_format("%u", ways));
}

asc_status loader_compile_kernels(loader_build *build, const loader_kernel_source *sources,
                                  loader_unit *units, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *ways = loader_read(note_of_ways(build, &sources[i]), NULL);
        loader_unit known = {0};
        ASC_TRY(ways ? compile_in(build, &sources[i], (unsigned)strtoul(ways, NULL, 10), &known)
                     : ASC_OK);
        units[i] = known.output ? known : *sources[i].unit;
        ASC_TRY(!known.output && sources[i].is_rewritten ? rewrite(build, &units[i], 0) : ASC_OK);
    }
    for (bool goes_on = true; goes_on;) {
        ASC_TRY(loader_compile(build, units, count));
        goes_on = false;
        for (size_t i = 0; i < count; i++) {
            goes_on |= units[i].errors != NULL;
            ASC_TRY(units[i].errors ? try_again(build, &sources[i], &units[i]) : ASC_OK);
        }
    }
    return ASC_OK;
}
