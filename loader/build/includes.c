#include "loader/build/includes.h"

#include <string.h>

/* The folder of forwarding headers lies this deep in its tree, so that names may start with "../".
 */
#define FORWARDING_DEPTH "1/2/3/4/5/6"
enum { MOST_STEPS_UP = 6 };

typedef struct {
    const loader_folder *folder;
    loader_side side;
    loader_list search_path;
    loader_map found;     /* by name: where the search path or a guess led, or "" */
    loader_list forwards; /* a name, then its file, for each guess */
} search;

/* Each with its opening mark. Those that __has_include asks about count too. */
static loader_list names_in(const char *text)
{
    loader_list names = {0};
    for (const char *at = text; at && (at = strstr(at, "include"));) {
        const char *before = at;
        while (before > text && (before[-1] == ' ' || before[-1] == '\t'))
            before--;
        at += strlen("include");
        at += strspn(at, " \t(");
        if (before == text || !strchr("#_", before[-1]) || (*at != '"' && *at != '<'))
            continue;
        const size_t length = 1 + strcspn(at + 1, *at == '"' ? "\"\n" : ">\n");
        loader_add(&names, loader_format("%.*s", (int)length, at));
    }
    return names;
}

static loader_list included_by(loader_build *build, const char *path)
{
    const void **known = loader_map_at(&build->includes, path);
    if (!*known) {
        loader_list *names = LOADER_NEW(loader_list, 1);
        *names = names_in(loader_read(path, NULL));
        *known = names;
    }
    return *(const loader_list *)*known;
}

static const char *without_steps(const char *name, int *steps_up)
{
    *steps_up = 0;
    for (; loader_starts(name, "./") || loader_starts(name, "../"); name = strchr(name, '/') + 1)
        *steps_up += name[1] == '.';
    return name;
}

static const char *first_file(const char *folder, const char *pattern)
{
    const loader_list found = loader_glob(folder, pattern);
    for (size_t i = 0; i < found.count; i++)
        if (loader_is_file(found.items[i]))
            return loader_real(found.items[i]);
    return NULL;
}

/* `name` from any folder: as in the flat tree, or in one of the folders that builds add. */
static const char *pattern_for(const char *name, loader_side side)
{
    const char *slash = strchr(name, '/');
    const char *parts = side == LOADER_HOST ? "{op_host,op_host/op_tiling,op_api,op_kernel}"
                                            : "{op_kernel,kernel,op_host}";
    const char *flat =
        slash ? loader_format("{,common/}%.*s/op_kernel%s,", (int)(slash - name), name, slash) : "";
    return loader_format("{%s{,common/,{common,utils}/{inc,include}/}{,%s/}%s}", flat, parts, name);
}

static const char *guess_near(const search *state, const char *includer, const char *name)
{
    const loader_folder *folder = state->folder;
    const char *pattern = pattern_for(name, state->side), *found = NULL;
    /* An operator that stands alone still has neighbours. */
    const char *top = loader_is(folder->repository, folder->path) ? loader_parent(folder->path)
                                                                  : folder->repository;
    for (const char *path = includer; !found && loader_below(path, top);)
        found = first_file(path = loader_parent(path), pattern);
    for (size_t i = 0; !found && i < folder->dependencies.count; i++) {
        const char *path = folder->dependencies.items[i];
        if (!(found = first_file(path, pattern)))
            found = first_file(loader_parent(path), pattern);
    }
    for (const char *path = folder->path; !found && loader_below(path, folder->repository);) {
        path = loader_parent(path);
        if (strchr(name, '/'))
            found = first_file(path, loader_format("{*,third_party/*/include}/%s", pattern));
    }
    return found;
}

static const char *guess(const search *state, const char *includer, const char *written)
{
    int steps_up;
    const char *name = without_steps(written + 1, &steps_up);
    if (steps_up > MOST_STEPS_UP || *name == '/' || strstr(name, "..") || !strchr(name, '.') ||
        strpbrk(name, "\\*?[]{},") || (*written == '<' && !strchr(name, '/')))
        return NULL;
    const char *found = guess_near(state, includer, name);
    const loader_list checkouts = state->folder->checkouts;
    for (size_t i = 0; !found && i < checkouts.count; i++)
        if (!(found = first_file(checkouts.items[i], pattern_for(name, state->side))))
            found =
                first_file(checkouts.items[i], loader_format("{include,pkg_inc}/{*,*/*}/%s", name));
    /* In the flat tree, the toolkit's own headers are neighbours too. */
    for (size_t i = 0; !found && steps_up && i < state->search_path.count; i++)
        found = first_file(state->search_path.items[i], name);
    return found;
}

/* NULL for the system's headers and for those that are missing. */
static const char *resolve(search *state, const char *includer, const char *written)
{
    const char *name = written + 1, *beside = loader_path(loader_parent(includer), name);
    if (*written == '"' && loader_is_file(beside))
        return loader_real(beside);
    const void **known = loader_map_at(&state->found, written);
    for (size_t i = 0; !*known && i < state->search_path.count; i++)
        if (loader_is_file(loader_path(state->search_path.items[i], name)))
            *known = loader_real(loader_path(state->search_path.items[i], name));
    if (!*known && (*known = guess(state, includer, written)))
        LOADER_ADD(&state->forwards, name, *known);
    if (!*known)
        *known = "";
    return *(const char *)*known ? *known : NULL;
}

static asc_status write_forwards(const loader_cache *cache, loader_list forwards,
                                 const char **folder)
{
    const char *tree =
        loader_cache_path(cache, loader_digest(loader_join(forwards, "\n")), "found");
    *folder = loader_path(tree, FORWARDING_DEPTH);
    ASC_TRY(loader_make_folders(*folder));
    loader_list written = {0};
    for (size_t i = 0; i < forwards.count; i += 2) {
        const char *name = forwards.items[i], *path = loader_path(*folder, name);
        const char *text = loader_cache_include(cache, forwards.items[i + 1]);
        if (loader_contains(written, name))
            continue;
        loader_add(&written, name);
        if (*name != '.') /* a guess must not hide a header of the system */
            text =
                loader_format("#if __has_include_next(<%s>)\n#include_next <%s>\n#else\n%s#endif\n",
                              name, name, text);
        ASC_TRY(loader_make_folders(loader_parent(path)));
        ASC_TRY(loader_cache_note(cache, path, text));
    }
    return ASC_OK;
}

asc_status loader_find_includes(loader_build *build, const loader_folder *folder, loader_side side,
                                loader_list sources, loader_unit *unit, loader_list *reached)
{
    const loader_compiler *compiler = build->compiler;
    unit->folders = (loader_list){0};
    loader_append(&unit->folders, folder->includes);
    loader_add(&unit->folders, compiler->headers);
    loader_append(&unit->folders, loader_folder_search_path(folder, side));

    search state = {folder, side};
    loader_append(&state.search_path, unit->folders);
    loader_append(&state.search_path, compiler->user_folders);
    loader_list files = {0}, hiding = {0};
    loader_map seen = {0};
    loader_append(&files, sources);
    for (size_t next = 0; next < files.count; next++) {
        const loader_list names = included_by(build, files.items[next]);
        for (size_t i = 0; i < names.count; i++) {
            const char *path = resolve(&state, files.items[next], names.items[i]);
            if (path && !loader_below(path, compiler->headers) && !*loader_map_at(&seen, path)) {
                *loader_map_at(&seen, path) = path;
                loader_add(&files, path);
            }
            /* The compiler may prefer one of the user's folders, whichever we found first. */
            for (size_t each = 0; each < compiler->user_folders.count; each++) {
                path = loader_path(compiler->user_folders.items[each], names.items[i] + 1);
                if (loader_is_file(path))
                    loader_add_new(&hiding, path);
            }
        }
    }
    loader_append(&hiding, files);
    unit->headers = loader_digest(loader_join(hiding, "\n"));
    if (reached)
        *reached = files;
    if (state.forwards.count) {
        const char *forwarding;
        ASC_TRY(write_forwards(&compiler->cache, state.forwards, &forwarding));
        loader_add(&unit->folders, forwarding);
    }
    return ASC_OK;
}
