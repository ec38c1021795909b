/* Gives each `__global__` function a first statement that turns a call from `<<<>>>` into a launch
 * of the function itself, and erases the qualifiers that say on which cores:
 *
 *     if (::asc_program::Launch::pending) {
 *         struct asc_kernel;
 *         return ::asc_program::submit<UNIT, asc_kernel>(
 *             {"add", "x, y", CUBES, VECTORS}, [](auto &...values) { (add<T>)(values...); }, x, y);
 *     }
 */
#include "loader/rewrite/rewrite.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Those with arguments, and those without. */
#define CALLED_QUALIFIERS "__mix__ __asc_macro__ KERNEL_TASK_TYPE_DEFAULT"
#define PLAIN_QUALIFIERS "__global__ __vector__ __cube__ __aicpu__"

/* Indices of tokens. */
typedef struct {
    size_t first, template_parameters; /* the `<`, or 0 */
    size_t name, parameters, body;     /* the last two are brackets */
} definition;

typedef struct {
    const char *word;
    const char *cores; /* cube and vector cores for each block of the launch */
} core_choice;

static const char VECTOR_ONLY[] = "0, 1", CUBE_ONLY[] = "1, 0", MIXED[] = "1, 2";

static const core_choice choices[] = {
    {"__vector__", VECTOR_ONLY},
    {"__aicpu__", "0, 0"},
    {"__cube__", CUBE_ONLY},
    {"KERNEL_TYPE_AIV_ONLY", VECTOR_ONLY},
    {"KERNEL_TYPE_MIX_AIV_1_0", VECTOR_ONLY},
    {"KERNEL_TYPE_AIC_ONLY", CUBE_ONLY},
    {"KERNEL_TYPE_MIX_AIC_1_0", CUBE_ONLY},
    {"KERNEL_TYPE_MIX_AIC_1_1", "1, 1"},
    {"KERNEL_TYPE_MIX_AIC_1_2", MIXED},
};

static size_t declaration_start(const cxx_tokens *tokens, size_t i)
{
    while (i > 1 && !cxx_is_among(tokens, i - 1, "; { }"))
        i = tokens->items[i - 1].partner && tokens->items[i - 1].partner < i
                ? tokens->items[i - 1].partner
                : i - 1;
    return i;
}

/* False if it is no function. A mere declaration has its `;` for a body. */
static bool read_definition(const cxx_tokens *tokens, size_t global, definition *kernel)
{
    *kernel = (definition){declaration_start(tokens, global)};
    const size_t keyword = cxx_find(tokens, kernel->first, global, "template");
    if (keyword && cxx_is(tokens, keyword + 1, "<"))
        kernel->template_parameters = keyword + 1;
    kernel->body = cxx_find(tokens, global, tokens->count, "; { }");
    if (!cxx_is(tokens, kernel->body, ";") && tokens->items[kernel->body].partner <= kernel->body)
        return false;
    for (size_t i = global + 1; i < kernel->body && !kernel->name; i = cxx_skip(tokens, i)) {
        if (!cxx_is_word(tokens, i) ||
            cxx_is_among(tokens, i,
                         CALLED_QUALIFIERS " __attribute__ __launch_bounds__ alignas decltype"))
            continue;
        kernel->parameters =
            cxx_is(tokens, i + 1, "<") ? cxx_angle_partner(tokens, i + 1) + 1 : i + 1;
        if (kernel->parameters > i && cxx_is(tokens, kernel->parameters, "("))
            kernel->name = i;
    }
    return kernel->name && tokens->items[kernel->parameters].partner;
}

/* Where the declarator ends that starts at `i`, or with `stops` of "," the whole parameter. */
static size_t parameter_end(const cxx_tokens *tokens, size_t i, size_t end, const char *stops)
{
    while (i < end && !cxx_is_among(tokens, i, stops)) {
        const size_t closing = cxx_is(tokens, i, "<") ? cxx_angle_partner(tokens, i) : 0;
        i = closing && closing < end ? closing + 1 : cxx_skip(tokens, i);
    }
    return i < end ? i : end;
}

/* Whether the last of these tokens is a name, and not the end of a type. */
static bool ends_in_name(const cxx_tokens *tokens, size_t first, size_t end)
{
    while (first < end && (tokens->items[first].is_erased ||
                           cxx_is_among(tokens, first, "const volatile struct enum union")))
        first++;
    return first + 1 < end && cxx_is_word(tokens, end - 1) && !cxx_is(tokens, end - 2, "::") &&
           !cxx_is_among(tokens, end - 1,
                         "bool char short int long signed unsigned float double const volatile "
                         "__restrict __restrict__ class typename");
}

/* Writes the names of the parameters between two brackets, and names those that have none. */
static void name_parameters(cxx_tokens *tokens, size_t open, size_t close, FILE *to)
{
    const char *stem = cxx_is(tokens, open, "<") ? "asc_template_parameter" : "asc_parameter";
    const char *separator = "";
    if (close == open + 2 && cxx_is(tokens, open + 1, "void"))
        return;
    for (size_t first = open + 1; first < close;
         first = parameter_end(tokens, first, close, ",") + 1, separator = ", ") {
        while (cxx_is(tokens, first, "[") && cxx_skip(tokens, first) < close)
            first = cxx_skip(tokens, first);
        size_t end = parameter_end(tokens, first, close, ", = [");
        if (end >= first + 3 && cxx_is(tokens, tokens->items[end - 1].partner - 1, "__attribute__"))
            end = tokens->items[end - 1].partner - 1;
        fputs(separator, to);
        if (ends_in_name(tokens, first, end)) {
            cxx_spell(tokens, end - 1, end, to);
        } else {
            cxx_insert(tokens, &tokens->items[end].before, " %s_%zu ", stem, first - open);
            fprintf(to, "%s_%zu", stem, first - open);
        }
        if (cxx_find(tokens, first, end, "..."))
            fputs("...", to);
    }
}

static bool user_mentions(const cxx_tokens *tokens, const char *words)
{
    for (size_t i = 1; i < tokens->count; i++)
        if (!tokens->items[i].is_system && cxx_is_word(tokens, i) && cxx_is_among(tokens, i, words))
            return true;
    return false;
}

/* For a kernel that does not say: by the calls that the source makes. `__global__` has brought
 * along what ASCENDC_CUBE_ONLY expands to, which is that name if it is no macro. */
static const char *infer_cores(const cxx_tokens *tokens, const definition *kernel)
{
    const size_t macro = cxx_find(tokens, kernel->first, kernel->name, "__asc_macro__");
    if (macro && !cxx_is(tokens, macro + 2, "ASCENDC_CUBE_ONLY"))
        return CUBE_ONLY;
    if (user_mentions(tokens, "Matmul") && user_mentions(tokens, "MatmulType MatmulTypeWithScale"))
        return MIXED;
    if (!user_mentions(tokens, "Mmad LoadData Fixpipe MatmulImpl"))
        return VECTOR_ONLY;
    return user_mentions(tokens, "VECIN VECOUT VECCALC CrossCoreSetFlag SyncAll") ? MIXED
                                                                                  : CUBE_ONLY;
}

static const char *stated_cores(const cxx_tokens *tokens, const definition *kernel)
{
    size_t task_type = 0;
    for (size_t i = tokens->items[kernel->body].partner; i > kernel->body; i--)
        task_type = cxx_is(tokens, i, "KERNEL_TASK_TYPE_DEFAULT") ? i + 2 : task_type;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        if (cxx_find(tokens, kernel->first, kernel->name, choices[i].word) ||
            cxx_is(tokens, task_type, choices[i].word))
            return choices[i].cores;
    return NULL;
}

/* Returns whether there may be cube cores among them. */
static bool write_cores(const cxx_tokens *tokens, const definition *kernel, FILE *to)
{
    const size_t mix = cxx_find(tokens, kernel->first, kernel->name, "__mix__");
    if (mix && cxx_is(tokens, mix + 1, "(")) {
        cxx_spell(tokens, mix + 2, tokens->items[mix + 1].partner, to);
        return !cxx_is(tokens, mix + 2, "0") || !cxx_is(tokens, mix + 3, ",");
    }
    const char *cores = stated_cores(tokens, kernel);
    cores = cores ? cores : infer_cores(tokens, kernel);
    fputs(cores, to);
    return *cores != '0';
}

static void write_self(cxx_tokens *tokens, const definition *kernel, FILE *to)
{
    cxx_spell(tokens, kernel->name, kernel->parameters, to);
    const size_t open = kernel->template_parameters;
    const size_t close = open ? cxx_angle_partner(tokens, open) : 0;
    if (kernel->parameters == kernel->name + 1 && close > open + 1) {
        fputc('<', to);
        name_parameters(tokens, open, close, to);
        fputc('>', to);
    }
}

static void write_submission(cxx_tokens *tokens, const definition *kernel, uint64_t unit,
                             const char *arguments, FILE *to, cxx_summary *summary)
{
    fprintf(to,
            " if (::asc_program::Launch::pending) { struct asc_kernel;"
            " return ::asc_program::submit<%#" PRIx64 "u, asc_kernel>({\"",
            unit);
    cxx_spell(tokens, kernel->name, kernel->name + 1, to);
    fprintf(to, "\", \"%s\", ", arguments);
    summary->needs_cube_build |= write_cores(tokens, kernel, to);
    fputs("}, [](auto &...asc_values) { (", to);
    write_self(tokens, kernel, to);
    fprintf(to, ")(asc_values...); }%s%s)", *arguments ? ", " : "", arguments);
    /* A kernel of the AI CPU returns a status. */
    fputs(cxx_find(tokens, kernel->first, kernel->name, "__aicpu__") ? ", 0; }" : "; }", to);
}

/* The string of its `extern "C"`, or of the block that it is in; 0 if there is none. */
static size_t c_linkage(const cxx_tokens *tokens, const definition *kernel)
{
    const size_t own = cxx_find(tokens, kernel->first, kernel->name, "\"C\"");
    const size_t block = own ? 0 : cxx_enclosing(tokens, kernel->first);
    return cxx_is(tokens, block - 1, "\"C\"") ? block - 1 : own;
}

/* As a C function, a kernel named `exp` would take the place of libm's, in our library too. */
static void protect_c_library(cxx_tokens *tokens, const definition *kernel)
{
    const size_t linkage = cxx_find(tokens, kernel->first, kernel->name, "\"C\"");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)tokens->items[kernel->name].length,
             tokens->items[kernel->name].text);
    if (linkage && dlsym(RTLD_DEFAULT, name)) {
        cxx_erase(tokens, linkage, linkage + 1);
        cxx_insert(tokens, &tokens->items[linkage].after, "\"C++\"");
    }
}

static bool needs_launchers(const cxx_tokens *tokens, const definition *kernel)
{
    if (kernel->template_parameters ||
        cxx_find(tokens, kernel->first, kernel->name, "static __aicpu__ ::"))
        return false;
    const size_t linkage = c_linkage(tokens, kernel);
    if (linkage)
        return !tokens->items[linkage].is_erased;
    char launcher[256];
    snprintf(launcher, sizeof launcher, "aclrtlaunch_%.*s", (int)tokens->items[kernel->name].length,
             tokens->items[kernel->name].text);
    for (size_t i = 1; i < tokens->count; i++)
        if (cxx_is(tokens, i, launcher))
            return true;
    return false;
}

static size_t count_names(const char *names)
{
    size_t count = *names != '\0';
    while ((names = strchr(names, ',')))
        names++, count++;
    return count;
}

static void rewrite_definition(cxx_tokens *tokens, const definition *kernel, uint64_t unit,
                               cxx_summary *summary)
{
    char *arguments = NULL, *statement = NULL;
    size_t length;
    FILE *text = open_memstream(&arguments, &length);
    if (text)
        name_parameters(tokens, kernel->parameters, tokens->items[kernel->parameters].partner,
                        text);
    text = text && fclose(text) == 0 ? open_memstream(&statement, &length) : NULL;
    if (text)
        write_submission(tokens, kernel, unit, arguments, text, summary);
    if (text && fclose(text) == 0)
        cxx_insert(tokens, &tokens->items[kernel->body].after, "%s", statement);
    else
        tokens->is_out_of_memory = true;
    if (!tokens->is_out_of_memory && needs_launchers(tokens, kernel))
        cxx_add_launchers(tokens, kernel->name, count_names(arguments),
                          tokens->items[kernel->body].partner);
    free(arguments);
    free(statement);
    summary->kernels++;
}

void cxx_rewrite_kernels(cxx_tokens *tokens, uint64_t unit, cxx_summary *summary)
{
    definition kernel;
    for (size_t i = 1; i < tokens->count; i++)
        if (cxx_is(tokens, i, "__global__") && read_definition(tokens, i, &kernel)) {
            protect_c_library(tokens, &kernel);
            if (cxx_is(tokens, kernel.body, "{"))
                rewrite_definition(tokens, &kernel, unit, summary);
            i = kernel.body;
        }
    summary->has_threads = user_mentions(tokens, CXX_THREAD_WORDS);
    summary->has_registers = user_mentions(tokens, "RegTensor vector_bool");
    for (size_t i = 1; i < tokens->count; i++) {
        if (*tokens->items[i].text != '_' && *tokens->items[i].text != 'K')
            continue;
        if (cxx_is_among(tokens, i, PLAIN_QUALIFIERS))
            cxx_erase(tokens, i, i + 1);
        else if (cxx_is_among(tokens, i, CALLED_QUALIFIERS) && cxx_is(tokens, i + 1, "("))
            cxx_erase(tokens, i, cxx_skip(tokens, i + 1));
    }
}
