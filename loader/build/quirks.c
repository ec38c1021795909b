#include "loader/build/quirks.h"

#include <dlfcn.h>
#include <string.h>

static bool is_given_a_value(loader_list tokens, size_t at)
{
    return *loader_token(tokens, at + 1) == '=' && *loader_token(tokens, at + 2) != '=';
}

static bool is_a_limit(const char *name)
{
    static const char types[] =
        "CHAR SCHAR UCHAR SHRT USHRT INT UINT LONG ULONG LLONG ULLONG FLT DBL";
    return loader_among(strchrnul(name, '_'), "_MAX _MIN _EPSILON") &&
           loader_among(loader_format("%.*s", (int)strcspn(name, "_"), name), types);
}

/* Our headers bring in <climits> and <cfloat>, whose macros would rewrite the declaration. */
static void free_limits(const char *path, loader_list *lines)
{
    const loader_list tokens =
        loader_tokens(loader_mentions(path, "_MAX _MIN _EPSILON") ? loader_read(path, NULL) : NULL);
    for (size_t at = 0; at < tokens.count; at++)
        if (is_given_a_value(tokens, at) && is_a_limit(tokens.items[at]))
            loader_add_new(lines, loader_format("#undef %s", tokens.items[at]));
}

/* The toolkit leaks these. Were they always there, a kernel's own would be ambiguous. */
static void lend_numbers(loader_list tokens, loader_list *lines)
{
    static const struct {
        const char *name;
        int value;
    } numbers[] = {{"TWO", 2},
                   {"THREE", 3},
                   {"FOUR", 4},
                   {"FIVE", 5},
                   {"SIX", 6},
                   {"SEVEN", 7},
                   {"EIGHT", 8},
                   {"NINE", 9},
                   {"TWELVE", 12},
                   {"SIXTEEN", 16},
                   {"THIRTY_TWO", 32},
                   {"FORTYEIGHT", 48},
                   {"ONE_BLOCK_SIZE", 32},
                   {"L0AUF_SIZE", 64 << 10},
                   {"L0BUF_SIZE", 64 << 10}};
    for (size_t row = 0; row < sizeof numbers / sizeof *numbers; row++) {
        bool is_used = false, is_declared = false, is_the_toolkits = false;
        for (size_t at = 0; at < tokens.count; at++)
            if (loader_is(tokens.items[at], numbers[row].name)) {
                is_used = true;
                is_declared |= is_given_a_value(tokens, at) || *loader_token(tokens, at + 1) == '{';
                is_the_toolkits |= loader_is(loader_token(tokens, at - 3), "AscendC");
            }
        if (is_used && (!is_declared || is_the_toolkits))
            loader_add(lines, loader_format("namespace AscendC { constexpr uint32_t %s = %d; }",
                                            numbers[row].name, numbers[row].value));
    }
}

static bool declares_type(loader_list tokens, const char *name)
{
    for (size_t at = 1; at < tokens.count; at++)
        if (loader_is(tokens.items[at], name) &&
            loader_among(tokens.items[at - 1], "struct class using typename"))
            return true;
    return false;
}

static void lend_layout_names(loader_list tokens, loader_list *lines)
{
    for (size_t at = 3; at < tokens.count; at++)
        if (loader_among(tokens.items[at], "Shape Stride") &&
            *loader_token(tokens, at + 1) == '<' &&
            (loader_is(tokens.items[at - 3], "AscendC") ||
             !declares_type(tokens, tokens.items[at])))
            loader_add_new(lines,
                           loader_format("namespace AscendC { template <typename... Ts> using "
                                         "%s = Std::tuple<Ts...>; }",
                                         tokens.items[at]));
}

const char *loader_free_limits(loader_list files)
{
    loader_list lines = {0};
    for (size_t i = 0; i < files.count; i++)
        free_limits(files.items[i], &lines);
    return loader_join(lines, "\n");
}

/* The vendor's CPU mode cannot run registers, so kernels for the 950 hide that code from it. */
const char *loader_show_device_code(const loader_survey *survey)
{
    if (!loader_contains(survey->unit.flags, "-D__NPU_ARCH__=3510"))
        return "";
    for (size_t i = 0; i < survey->files.count; i++) {
        const char *path = survey->files.items[i];
        const char *text =
            loader_mentions(path, "ASCENDC_CPU_DEBUG") ? loader_read(path, NULL) : NULL;
        if (text && strstr(text, "#ifndef ASCENDC_CPU_DEBUG"))
            return "#undef ASCENDC_CPU_DEBUG\n";
    }
    return "";
}

const char *loader_settle_names(const loader_survey *survey)
{
    loader_list lines = {0};
    loader_add(&lines, loader_show_device_code(survey));
    loader_add(&lines, loader_free_limits(survey->files));
    lend_layout_names(survey->tokens, &lines);
    lend_numbers(survey->tokens, &lines);
    return loader_join(lines, "\n");
}

/* The compiler takes a C function named asinh for the library's, and may drop the call; and the
 * library's users here would get the entry. So it is renamed wherever it has all its arguments. */
const char *loader_rename_entry(const loader_entry *entry)
{
    const char *name = entry->name;
    loader_list skipped = {0}, others = {0};
    for (size_t i = 0; i < entry->parameter_count; i++) {
        loader_add(&skipped, loader_format("a%zu, ", i));
        loader_add(&others, loader_format("%s, ", name));
    }
    return loader_format(
        "#if %d || __has_builtin(__builtin_%s)\n"
        "#define asc_pick(%schosen, ...) chosen\n#undef %s\n"
        "#define %s(...) asc_pick(__VA_ARGS__, %s_entry, %s)(__VA_ARGS__)\n#endif\n",
        dlsym(RTLD_DEFAULT, name) != NULL, name, loader_join(skipped, ""), name, name, name,
        loader_join(others, ""));
}
