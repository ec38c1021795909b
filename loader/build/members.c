#include "loader/build/members.h"

#include <string.h>

static void add_members(loader_list tokens, loader_list *names)
{
    static const char keywords[] =
        "const override final noexcept true false nullptr operator default delete this break "
        "continue return else do try struct union enum int char long short float double bool "
        "unsigned void auto new";
    uint64_t in_struct = 0; /* a bit for each open brace, the innermost lowest */
    bool opens = false;
    for (size_t i = 1; i + 1 < tokens.count; i++) {
        const char *token = tokens.items[i], *before = tokens.items[i - 1];
        opens = (opens && !strchr(";{(", *before)) || loader_among(before, "struct class");
        if (*token == '{')
            in_struct = in_struct << 1 | opens;
        if (*token == '}')
            in_struct >>= 1;
        if (in_struct & 1 && loader_is_word(token) &&
            (loader_is_word(before) || strchr(",>}", *before)) &&
            strchr(";=[{,", *tokens.items[i + 1]) && !loader_among(token, keywords))
            loader_add_new(names, token);
    }
}

const char *loader_members_source(const loader_folder *folder)
{
    const loader_list sides = loader_glob(folder->path, "{op_kernel,op_host}");
    loader_list names = {0}, lines = {0};
    for (size_t side = 0; side < sides.count; side++) {
        const loader_list headers =
            loader_folder_select(folder, loader_files_under(sides.items[side], ".h .hpp"));
        for (size_t i = 0; i < headers.count; i++)
            add_members(loader_tokens(loader_read(headers.items[i], NULL)), &names);
    }
    LOADER_ADD(&lines, "#include <host/host.h>",
               "template <typename T> void asc_compat::describe_members(const T &object, const "
               "std::string &prefix, Fields &fields) {");
    for (size_t i = 0; i < names.count; i++)
        loader_add(&lines, loader_format("#ifndef %s\nASC_COMPAT_MEMBER(%s)\n#endif",
                                         names.items[i], names.items[i]));
    loader_add(&lines, "}\n");
    return loader_join(lines, "\n");
}
