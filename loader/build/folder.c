#include "loader/build/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has(const char *folder, const char *name)
{
    return access(loader_format("%s/%s", folder, name), F_OK) == 0;
}

static void list_files(const char *folder, loader_list *sources, loader_list *headers)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *extension = strrchr(name, '.');
        /* The aclnn files wrap the operator for a device's runtime. */
        if (extension && *name != '.' && strncmp(name, "aclnn_", strlen("aclnn_")) != 0) {
            if (loader_contains(loader_split(".cpp .cc", " "), extension))
                loader_add(sources, loader_format("%s/%s", folder, name));
            if (loader_contains(loader_split(".h .hpp", " "), extension))
                loader_add(headers, loader_format("%s/%s", folder, name));
        }
        free(entries[i]);
    }
    if (count >= 0)
        free((void *)entries);
}

static void list_side(loader_folder *folder, const char *side, asc_compat_chip chip,
                      loader_list *sources, loader_list *headers)
{
    const char *const parts[] = {"", chip.name, chip.folders[0], chip.folders[1]};
    for (size_t i = 0; i < sizeof parts / sizeof *parts && parts[i]; i++) {
        const char *path = loader_format("%s/%s%s%s", folder->path, side, i ? "/" : "", parts[i]);
        if (has(path, "."))
            loader_add(&folder->include_folders, path);
        list_files(path, sources, headers);
    }
}

/* The repository ends at .git or, in an unpacked archive, at the last folder of common headers. */
static void add_repository(loader_folder *folder)
{
    loader_list above = {0};
    size_t inside = 1;
    for (char *path = loader_format("%s", folder->path); *path; *strrchr(path, '/') = '\0') {
        const bool is_top = has(path, ".git");
        bool is_inside = is_top;
        loader_add(&above, loader_format("%s", path));
        const loader_list common = loader_split("common/inc common/include", " ");
        for (size_t i = 0; i < common.count; i++)
            if (has(path, common.items[i])) {
                loader_add(&above, loader_format("%s/%s", path, common.items[i]));
                is_inside = true;
            }
        inside = is_inside ? above.count : inside;
        if (is_top)
            break;
    }
    loader_add_all(&folder->include_folders, above.items, above.count ? inside : 0);
}

asc_status loader_folder_read(const char *path, asc_compat_chip chip, loader_folder *folder)
{
    *folder = (loader_folder){realpath(path, LOADER_NEW(char, PATH_MAX))};
    if (!folder->path)
        return asc_fail(ASC_ERR_BUILD, "%s: %s", path, strerror(errno));
    list_side(folder, "op_host", chip, &folder->host_sources, &folder->host_headers);
    list_side(folder, "op_kernel", chip, &folder->kernel_sources, &folder->kernel_headers);
    if (!folder->host_sources.count || !folder->kernel_sources.count)
        return asc_fail(ASC_ERR_BUILD, "%s is no operator's folder: it has no %s/*.cpp", path,
                        folder->host_sources.count ? "op_kernel" : "op_host");
    add_repository(folder);
    return ASC_OK;
}

bool loader_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

static bool is_word(const char *token)
{
    return isalpha((unsigned char)*token) || *token == '_';
}

/* The words and single marks of C++ source, without its comments and strings. */
static loader_list tokens_of(const char *path)
{
    loader_list tokens = {0};
    for (const char *at = loader_read(path, NULL), *end; at && *at; at = end) {
        end = at + 1;
        if (strncmp(at, "//", 2) == 0 || *at == '#') {
            end = strchrnul(at, '\n');
        } else if (strncmp(at, "/*", 2) == 0) {
            end = strstr(at + 2, "*/");
            end = end ? end + 2 : NULL;
        } else if (*at == '"') {
            end += strcspn(end, "\"\n");
            end += *end != '\0';
        } else if (!isspace((unsigned char)*at)) {
            while (is_word(at) && (is_word(end) || isdigit((unsigned char)*end)))
                end++;
            loader_add(&tokens, loader_format("%.*s", (int)(end - at), at));
        }
    }
    return tokens;
}

const char *loader_template_header(const loader_folder *folder)
{
    for (size_t i = 0; i < folder->kernel_headers.count; i++) {
        const char *path = folder->kernel_headers.items[i], *text = loader_read(path, NULL);
        if (text && strstr(text, "ASCENDC_TPL_ARGS_DECL") &&
            loader_contains(tokens_of(path), "ASCENDC_TPL_ARGS_DECL"))
            return path;
    }
    return NULL;
}

static void add_members(loader_list tokens, loader_list *names)
{
    const loader_list keywords = loader_split(
        "const override final noexcept true false nullptr operator default delete this "
        "break continue return else do try struct union enum int char long short float "
        "double bool unsigned void auto new",
        " ");
    uint64_t in_struct = 0; /* a bit for each open brace, the innermost lowest */
    bool opens = false;
    for (size_t i = 1; i + 1 < tokens.count; i++) {
        const char *token = tokens.items[i], *before = tokens.items[i - 1];
        opens = (opens && !strchr(";{(", *before)) || strcmp(before, "struct") == 0 ||
                strcmp(before, "class") == 0;
        if (*token == '{')
            in_struct = in_struct << 1 | opens;
        if (*token == '}')
            in_struct >>= 1;
        if (in_struct & 1 && is_word(token) && (is_word(before) || strchr(",>}", *before)) &&
            strchr(";=[{,", *tokens.items[i + 1]) && !loader_contains(keywords, token) &&
            !loader_contains(*names, token))
            loader_add(names, token);
    }
}

loader_list loader_member_names(const loader_folder *folder)
{
    loader_list names = {0};
    const loader_list places[] = {folder->kernel_headers, folder->host_headers};
    for (size_t place = 0; place < 2; place++)
        for (size_t i = 0; i < places[place].count; i++)
            add_members(tokens_of(places[place].items[i]), &names);
    return names;
}

/* Of several entries, the best has the name that is asked for, and then is a template. */
static void improve_entry(const char *path, const char *name, loader_entry *best, int *best_rank)
{
    const loader_list tokens = tokens_of(path);
    const char *file = basename(path);
    const bool file_matches =
        loader_same_name(loader_format("%.*s", (int)strcspn(file, "."), file), name);
    bool is_template = false, is_entry = false;
    for (size_t i = 1; i < tokens.count; i++) {
        const char *before = tokens.items[i - 1], *token = tokens.items[i];
        is_template = !strchr(";}", *before) && (is_template || strcmp(before, "template") == 0);
        /* Where #if chooses between the two, the real build takes extern "C". */
        is_template = is_template && strcmp(before, "extern") != 0;
        is_entry = is_entry || strcmp(before, "__global__") == 0;
        if (!is_entry || *token != '(' || strncmp(before, "__", 2) == 0)
            continue;
        const int rank = 1 + 4 * file_matches + 2 * loader_same_name(before, name) + is_template;
        if (rank > *best_rank) {
            *best = (loader_entry){path, before, is_template};
            *best_rank = rank;
        }
        is_entry = false;
    }
}

asc_status loader_entry_find(const loader_folder *folder, const char *name, loader_entry *entry)
{
    int rank = 0;
    for (size_t i = 0; i < folder->kernel_sources.count; i++)
        improve_entry(folder->kernel_sources.items[i], name, entry, &rank);
    if (rank == 0)
        return asc_fail(ASC_ERR_BUILD, "no file in %s/op_kernel has a __global__ function",
                        folder->path);
    if (rank <= 2 && folder->kernel_sources.count > 1)
        return asc_fail(ASC_ERR_BUILD,
                        "no file or __global__ function in %s/op_kernel is named after %s",
                        folder->path, name);
    return ASC_OK;
}
