#include "loader/build/neighbours.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SOURCES ".cpp .cc"

/* Another operator's definition is never wanted. */
static void add_sources(loader_list *sources, loader_list files)
{
    for (size_t i = 0; i < files.count; i++)
        if (!loader_ends(loader_stem(files.items[i]), "_def"))
            loader_add(sources, files.items[i]);
}

static void add_under(loader_list *sources, const char *folder, const char *pattern)
{
    const loader_list folders = loader_glob(folder, pattern);
    for (size_t i = 0; i < folders.count; i++)
        add_sources(sources, loader_files_under(folders.items[i], SOURCES));
}

static loader_list declared_sources(const loader_folder *folder)
{
    loader_list sources = {0};
    for (size_t i = 0; i < folder->dependencies.count; i++)
        add_under(&sources, folder->dependencies.items[i], "op_host");
    return sources;
}

/* The folder's name, and those that OP_ADD gives. */
static loader_list operator_names(const loader_folder *folder, loader_list own)
{
    loader_list names = {0};
    for (size_t i = 0; i < own.count; i++) {
        if (!loader_mentions(own.items[i], "OP_ADD"))
            continue;
        const loader_list tokens = loader_tokens(loader_read(own.items[i], NULL));
        for (size_t at = 0; at < tokens.count; at++)
            if (loader_is(tokens.items[at], "OP_ADD"))
                loader_add(&names, loader_token(tokens, at + 2));
    }
    if (!names.count)
        loader_add(&names, basename(folder->path));
    return names;
}

/* Whether a macro whose name has `part` is called with one of the names first. */
static bool registers(const char *path, const char *part, loader_list names)
{
    if (!loader_mentions(path, part))
        return false;
    const char *text = loader_read(path, NULL);
    for (const char *at = text; at && (at = strstr(at, part)); at++) {
        const char *name = at + strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
        if (name[strspn(name, " ")] != '(')
            continue;
        name += strspn(name, " (\"\r\n");
        name = loader_format("%.*s", (int)strcspn(name, " ,)\""), name);
        for (size_t i = 0; i < names.count; i++)
            if (loader_same_name(name, names.items[i]))
                return true;
    }
    return false;
}

static void add_registering(loader_list *chosen, loader_list sources, const char *part,
                            loader_list names)
{
    for (size_t i = 0; i < sources.count; i++)
        if (registers(sources.items[i], part, names))
            loader_add_new(chosen, sources.items[i]);
}

static bool any_mentions(loader_list a, loader_list b, const char *texts)
{
    for (size_t i = 0; i < a.count + b.count; i++)
        if (loader_mentions(i < a.count ? a.items[i] : b.items[i - a.count], texts))
            return true;
    return false;
}

loader_list loader_registering_sources(const loader_folder *folder, loader_list own)
{
    static const struct {
        const char *signs, *macro;
    } functions[] = {{"SetTiling( IMPL_OP_OPTILING .Tiling(", "IMPL_OP_OPTILING"},
                     {"SetInferShape IMPL_OP_INFERSHAPE .InferShape(", "IMPL_OP_INFERSHAPE"}};
    const loader_list names = operator_names(folder, own), declared = declared_sources(folder);
    const loader_list fitting = loader_folder_select(folder, declared);
    loader_list chosen = {0};
    add_registering(&chosen, fitting, "IMPL_OP", names);
    add_registering(&chosen, fitting, "REGISTER_", names);
    /* What is still missing may be in a file for another chip, or with an undeclared neighbour. */
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (!any_mentions(own, chosen, functions[i].signs))
            add_registering(&chosen, loader_folder_sources(folder, LOADER_HOST), functions[i].macro,
                            names);
        if (any_mentions(own, chosen, functions[i].signs) ||
            loader_is(folder->repository, folder->path))
            continue;
        loader_list nearby = {0};
        add_under(&nearby, loader_parent(folder->path), "*/op_host");
        add_registering(&chosen, loader_folder_select(folder, nearby), functions[i].macro, names);
    }
    return chosen;
}

loader_list loader_candidate_sources(const loader_folder *folder, loader_list reached)
{
    loader_list sources = {0}, homes = {0};
    add_sources(&sources, loader_folder_sources(folder, LOADER_HOST));
    for (size_t i = 0; i < reached.count; i++) {
        const char *header = reached.items[i], *host = strstr(header, "/op_host/");
        const char *twin = loader_format("%s/%s.cpp", loader_parent(header), loader_stem(header));
        if (loader_is_file(twin) && !strstr(twin, "/op_kernel/") && !loader_is(twin, header))
            loader_add(&sources, twin);
        if (host)
            loader_add_new(&homes, loader_format("%.*s", (int)(host - header), header));
    }
    loader_append(&sources, declared_sources(folder));
    for (size_t i = 0; i < homes.count; i++)
        add_under(&sources, homes.items[i], "op_host");
    for (const char *path = folder->path; loader_below(path, folder->repository);)
        add_under(&sources, path = loader_parent(path), "{common,utils}/{op_host,src}");
    for (size_t i = 0; i < folder->checkouts.count; i++)
        add_under(&sources, folder->checkouts.items[i], "{src/op_common,common/src,src}");
    if (!loader_is(folder->repository, folder->path))
        add_under(&sources, loader_parent(folder->path), "*/op_host");

    /* Of a function for each chip, this chip's is meant. */
    loader_list ordered = loader_folder_select(folder, sources);
    for (size_t i = 0; i < sources.count; i++)
        if (loader_folder_fit(folder, sources.items[i]) == LOADER_OTHER_CHIP)
            loader_add(&ordered, sources.items[i]);
    return ordered;
}

typedef struct {
    const char *scope; /* the class or namespace around it, or "" */
    const char *name;
    bool is_a_class; /* a constructor, a destructor, an operator or a table of `name` */
} linker_name;

/* By the Itanium ABI, where each part of a name follows its length. */
static linker_name read_symbol(const char *symbol)
{
    if (!loader_starts(symbol, "_Z"))
        return (linker_name){"", symbol};
    /* A thunk stands with its function, whose name follows the offsets. */
    if ((loader_starts(symbol, "_ZTh") || loader_starts(symbol, "_ZTv")) && strchr(symbol, 'N'))
        symbol = loader_format("_Z%s", strchr(symbol, 'N'));
    linker_name read = {"", "", symbol[2] == 'T'};
    char *at = (char *)symbol + strcspn(symbol, "0123456789");
    const bool is_nested = memchr(symbol, 'N', (size_t)(at - symbol));
    while (isdigit((unsigned char)*at) && (is_nested || !*read.name)) {
        const size_t length = strtoul(at, &at, 10);
        read.scope = read.name;
        read.name = loader_format("%.*s", (int)strnlen(at, length), at);
        at += strlen(read.name);
    }
    read.is_a_class |= is_nested && *at && !strchr("EIB", *at);
    return read;
}

/* Whether the declarator at `at` has a body or a value. */
static bool has_definition(loader_list tokens, size_t at)
{
    if (*loader_token(tokens, at + 1) != '(')
        return loader_among(loader_token(tokens, at + 1), "= { [");
    at = loader_closing(tokens, at + 1) + 1;
    while (loader_is_word(loader_token(tokens, at)))
        at++;
    return loader_among(loader_token(tokens, at), "{ : = -");
}

static bool defines_at(loader_list tokens, size_t at, linker_name wanted)
{
    if (!loader_is(tokens.items[at], wanted.name))
        return false;
    if (wanted.is_a_class)
        return *loader_token(tokens, at + 1) == ':' && *loader_token(tokens, at + 2) == ':' &&
               (has_definition(tokens, at + 3) || has_definition(tokens, at + 4));
    const bool is_qualified = *loader_token(tokens, at - 1) == ':';
    return has_definition(tokens, at) &&
           (is_qualified ? loader_is(loader_token(tokens, at - 3), wanted.scope)
                         : !*wanted.scope || loader_contains(tokens, wanted.scope));
}

bool loader_source_defines(const char *path, const char *symbol)
{
    const linker_name wanted = read_symbol(symbol);
    if (!*wanted.name || !loader_mentions(path, wanted.name))
        return false;
    const loader_list tokens = loader_tokens(loader_read(path, NULL));
    bool is_private = false, opens_a_namespace = false;
    for (size_t at = 0; at < tokens.count; at++) {
        const char *token = tokens.items[at];
        if (!is_private && defines_at(tokens, at, wanted))
            return true;
        is_private |= loader_among(token, "static inline constexpr");
        opens_a_namespace |= loader_is(token, "namespace") && *loader_token(tokens, at + 1) != '{';
        if (*token == '(' ||
            (*token == '{' && !opens_a_namespace && *loader_token(tokens, at - 1) != '"'))
            at = loader_closing(tokens, at);
        if (strchr(";{}", *token))
            is_private = opens_a_namespace = false;
    }
    return false;
}

loader_folder loader_folder_of_source(const loader_folder *folder, const char *path)
{
    if (loader_below(path, folder->path))
        return *folder;
    const char *host = strstr(path, "/op_host/");
    const char *home = host ? loader_format("%.*s", (int)(host - path), path) : loader_parent(path);
    return loader_folder_read(home, folder->chip, folder->includes, folder->checkouts);
}
