/* The operator's own sources are compiled as one if they can be, since most of a file's time goes
 * to headers. Then come the sources of other folders that define what those lack, until the library
 * loads. What that led to is noted as a plan, which holds until one of the sources changes. */
#include "loader/build/host.h"

#include "loader/build/failure.h"
#include "loader/build/includes.h"
#include "loader/build/members.h"
#include "loader/build/neighbours.h"
#include "loader/build/quirks.h"

#include <dlfcn.h>
#include <string.h>

typedef struct {
    bool is_apart;      /* the own sources' private names clash */
    loader_list others; /* sources from elsewhere */
    loader_list broken; /* those of them that are for other chips, and do not compile here */
    loader_list absent; /* the symbols that those would define */
} plan;

typedef struct {
    const loader_operator *loaded;
    loader_build build;
    loader_list own, reached;
    loader_unit model; /* of each unit */
    plan plan;
    size_t registering; /* how many of the others, from the first, register its functions */
} host_build;

loader_unit loader_host_support(const loader_compiler *compiler)
{
    loader_unit unit = {loader_path(compiler->headers, "host/export.cpp")};
    loader_add(&unit.flags, "-DASC_COMPAT_HOST_BUILD");
    loader_add(&unit.folders, compiler->headers);
    return unit;
}

loader_unit loader_host_unit(const loader_request *request)
{
    loader_unit unit = {.prelude = "host/host.h"};
    /* Lines are enough for a backtrace. Variables take a fifth of the time, and are for gdb. */
    LOADER_ADD(&unit.flags, request->explain ? "-g" : "-g1", "-DASC_COMPAT_HOST_BUILD");
    for (size_t i = 0; i < request->defines.count; i++)
        LOADER_ADD(&unit.flags, "-D", request->defines.items[i]);
    return unit;
}

static asc_status make_model(host_build *host)
{
    const loader_operator *loaded = host->loaded;
    host->model = loader_host_unit(loaded->request);
    if (!loaded->request->explain)
        return ASC_OK;
    const char *members;
    ASC_TRY(loader_cache_store(&loaded->compiler.cache, loader_members_source(&loaded->folder), "h",
                               &members));
    LOADER_ADD(&host->model.flags, "-DASC_COMPAT_EXPLAIN", "-include", members);
    host->model.prelude = NULL;
    return ASC_OK;
}

static asc_status make_unit(host_build *host, loader_list sources, loader_unit *unit)
{
    const loader_cache *cache = &host->loaded->compiler.cache;
    const loader_folder folder = loader_folder_of_source(&host->loaded->folder, sources.items[0]);
    loader_list reached, lines = {0};
    *unit = host->model;
    unit->source = sources.items[0];
    ASC_TRY(loader_find_includes(&host->build, &folder, LOADER_HOST, sources, unit, &reached));
    loader_append(&host->reached, reached);
    const char *freed = loader_free_limits(reached);
    if (sources.count == 1 && !*freed)
        return ASC_OK;
    if (*freed)
        loader_add(&lines, loader_format("#include <cfloat>\n#include <climits>\n%s\n", freed));
    for (size_t i = 0; i < sources.count; i++)
        loader_add(&lines, loader_cache_include(cache, sources.items[i]));
    unit->is_only_a_trial = unit->may_fail = sources.count > 1;
    return loader_cache_store(cache, loader_join(lines, ""), "cpp", &unit->source);
}

static asc_status store_stand_ins(const host_build *host, loader_unit *unit)
{
    loader_list lines = {0};
    loader_add(&lines, "namespace asc_compat { [[noreturn]] void absent(const char *symbol); }");
    for (size_t i = 0; i < host->plan.absent.count; i++) {
        const char *symbol = host->plan.absent.items[i];
        loader_add(
            &lines,
            loader_format("extern \"C\" [[gnu::weak]] void %s() { asc_compat::absent(\"%s\"); }",
                          symbol, symbol));
    }
    return loader_cache_store(&host->loaded->compiler.cache, loader_join(lines, "\n"), "cpp",
                              &unit->source);
}

/* Of two definitions of a name the linker takes the first, so the operator's own lead. The support
 * comes next, and notes what they have registered. */
static asc_status make_units(host_build *host, loader_unit *units, size_t *count)
{
    const loader_folder *folder = &host->loaded->folder;
    const loader_list others = host->plan.others;
    host->reached = (loader_list){0};
    const size_t step = host->plan.is_apart ? 1 : host->own.count;
    for (size_t i = 0; i < host->own.count; i += step)
        ASC_TRY(make_unit(host, (loader_list){host->own.items + i, step}, &units[(*count)++]));
    units[(*count)++] = loader_host_support(&host->loaded->compiler);
    for (size_t i = 0; i < others.count; i++) {
        if (loader_contains(host->plan.broken, others.items[i]))
            continue;
        ASC_TRY(make_unit(host, (loader_list){others.items + i, 1}, &units[*count]));
        units[(*count)++].may_fail =
            i >= host->registering &&
            loader_folder_fit(folder, others.items[i]) == LOADER_OTHER_CHIP;
    }
    return host->plan.absent.count ? store_stand_ins(host, &units[(*count)++]) : ASC_OK;
}

static asc_status compile(host_build *host, loader_list *objects)
{
    for (;;) {
        loader_unit *units = LOADER_NEW(loader_unit, 2 + host->plan.others.count + host->own.count);
        size_t count = 0;
        ASC_TRY(make_units(host, units, &count));
        ASC_TRY(loader_compile(&host->build, units, count));
        ASC_TRY(loader_explain_errors(units, count));
        *objects = (loader_list){0};
        for (size_t i = 0; i < count; i++)
            if (units[i].output)
                loader_add(objects, units[i].output);
            else if (!units[i].is_only_a_trial)
                loader_add(&host->plan.broken, units[i].source);
        if (!units[0].errors)
            return ASC_OK;
        host->plan.is_apart = true;
    }
}

/* What neither this process nor a library that the linker saw defines. */
static bool is_missing(const char *symbol)
{
    return !strchr(symbol, '@') && !dlsym(RTLD_DEFAULT, symbol);
}

static bool any_defines(loader_list sources, const char *symbol)
{
    for (size_t i = 0; i < sources.count; i++)
        if (loader_source_defines(sources.items[i], symbol))
            return true;
    return false;
}

/* Extends the plan for one symbol. `added` are the sources that have yet to be compiled. */
static bool provide(host_build *host, loader_list candidates, const char *symbol,
                    loader_list *added)
{
    if (any_defines(*added, symbol))
        return true;
    if (any_defines(host->plan.broken, symbol)) {
        loader_add(&host->plan.absent, symbol);
        return true;
    }
    for (size_t i = 0; i < candidates.count; i++) {
        const char *source = candidates.items[i];
        if (!loader_contains(host->own, source) && !loader_contains(host->plan.others, source) &&
            loader_source_defines(source, symbol)) {
            loader_add(added, source);
            return true;
        }
    }
    return false;
}

static asc_status extend_plan(host_build *host, const char *library, const char *load_error)
{
    const loader_operator *loaded = host->loaded;
    const loader_list candidates = loader_candidate_sources(&loaded->folder, host->reached);
    loader_list symbols, names, added = {0};
    bool has_grown = false;
    ASC_TRY(loader_undefined(&loaded->compiler, library, false, &symbols));
    for (size_t i = 0; i < symbols.count; i++) {
        if (!is_missing(symbols.items[i]))
            continue;
        if (provide(host, candidates, symbols.items[i], &added)) {
            has_grown = true;
            continue;
        }
        ASC_TRY(loader_undefined(&loaded->compiler, library, true, &names));
        return asc_fail(ASC_ERR_BUILD,
                        "the host code uses %s, which no source in or near the operator's folder "
                        "defines: --with names a checkout that does",
                        loader_token(names, i));
    }
    loader_append(&host->plan.others, added);
    return has_grown ? ASC_OK : asc_fail(ASC_ERR_BUILD, "cannot load the operator: %s", load_error);
}

static asc_status build_and_load(host_build *host, void **library)
{
    for (;;) {
        loader_list inputs;
        const char *path;
        ASC_TRY(compile(host, &inputs));
        /* Their own build may never put these together. */
        if (host->plan.others.count)
            loader_add(&inputs, "-Wl,--allow-multiple-definition");
        ASC_TRY(loader_link(&host->loaded->compiler, inputs, &path));
        if ((*library = dlopen(path, RTLD_NOW)))
            return ASC_OK;
        ASC_TRY(extend_plan(host, path, loader_format("%s", dlerror())));
    }
}

static void add_lines(loader_list *lines, const char *mark, loader_list items)
{
    for (size_t i = 0; i < items.count; i++)
        loader_add(lines, loader_format("%s%s\n", mark, items.items[i]));
}

/* A digest of all that could have led to another plan. */
static asc_status stamp_of(host_build *host, loader_list others, const char **stamp)
{
    const loader_compiler *compiler = &host->loaded->compiler;
    loader_list facts = {0};
    loader_unit unit;
    LOADER_ADD(&facts, compiler->identity, asc_version());
    loader_append(&facts, compiler->user_flags);
    loader_append(&facts, host->loaded->request->defines);
    host->reached = (loader_list){0};
    ASC_TRY(make_unit(host, host->own, &unit));
    for (size_t i = 0; i < others.count; i++)
        ASC_TRY(make_unit(host, (loader_list){others.items + i, 1}, &unit));
    for (size_t i = 0; i < host->reached.count; i++) {
        const char *digest = loader_build_digest(&host->build, host->reached.items[i]);
        loader_add(&facts, digest ? digest : "");
    }
    *stamp = loader_digest(loader_join(facts, "\n"));
    return ASC_OK;
}

static asc_status write_plan(host_build *host, const char *path)
{
    const plan *made = &host->plan;
    const char *stamp = "";
    if (made->others.count > host->registering)
        ASC_TRY(stamp_of(host, made->others, &stamp));
    loader_list lines = {0};
    loader_add(&lines, made->is_apart ? "apart\n" : "together\n");
    add_lines(&lines, "+", made->others);
    add_lines(&lines, "-", made->broken);
    add_lines(&lines, "?", made->absent);
    loader_add(&lines, stamp);
    return loader_cache_note(&host->loaded->compiler.cache, path, loader_join(lines, ""));
}

static asc_status read_plan(host_build *host, const char *path)
{
    const loader_list lines = loader_split(loader_read(path, NULL), "\n");
    plan read = {host->plan.is_apart = loader_contains(lines, "apart")};
    for (size_t i = 0; i < lines.count; i++) {
        const char mark = *lines.items[i];
        if (strchr("+-?", mark))
            loader_add(mark == '+'   ? &read.others
                       : mark == '-' ? &read.broken
                                     : &read.absent,
                       lines.items[i] + 1);
    }
    if (read.others.count <= host->registering)
        return ASC_OK;
    const char *stamp;
    ASC_TRY(stamp_of(host, read.others, &stamp));
    if (loader_contains(lines, stamp))
        host->plan = read;
    return ASC_OK;
}

asc_status loader_host_load(const loader_operator *loaded, void **library)
{
    const loader_folder *folder = &loaded->folder;
    const loader_cache *cache = &loaded->compiler.cache;
    host_build host = {loaded, loader_build_start(&loaded->compiler),
                       loader_folder_select(folder, loader_folder_sources(folder, LOADER_HOST))};
    if (!host.own.count)
        return asc_fail(ASC_ERR_BUILD, "%s/op_host has no source for %s", folder->path,
                        folder->chip->family);
    host.plan.others = loader_registering_sources(folder, host.own);
    host.registering = host.plan.others.count;
    ASC_TRY(make_model(&host));

    const char *about =
        loader_format("%s\n%s\n%s\n%s", folder->chip->family, loader_join(host.own, "\n"),
                      loader_join(host.plan.others, "\n"), loader_join(folder->checkouts, "\n"));
    const char *path = loader_cache_path(cache, loader_digest(about), "plan");
    ASC_TRY(read_plan(&host, path));
    const asc_status status = build_and_load(&host, library);
    if (status != ASC_OK)
        host.plan = (plan){host.plan.is_apart};
    ASC_TRY(write_plan(&host, path));
    return status;
}
