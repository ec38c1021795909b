/* An aclnn layer written by hand is a little graph of operators, and is never built. The generated
 * call stands for one that has the same parameters and only wraps its own operator. */
#include "cli/aclnn/aclnn.h"
#include "cli/cxx/arguments.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define BLANKS " \t\r\n"

/* The generated call packs views itself. It refuses a dtype that a Cast would have to change. */
#define WRAPPING "Contiguous ViewCopy Cast"

static loader_list find_sources(const char *folder)
{
    char *pattern = LOADER_NEW(char, 2 * strlen(folder) + 1), *to = pattern;
    for (const char *at = folder; *at; *to++ = *at++)
        if (*at != '/')
            *to++ = '\\';
    glob_t found = {0};
    loader_list paths = {0};
    glob(loader_format("%s/{op_api,op_host,op_host/op_api}/aclnn_*.cpp", pattern), GLOB_BRACE, NULL,
         &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        loader_add(&paths, loader_format("%s", found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

static void add_operators(const char *text, const char *own, loader_list *others)
{
    static const char *const marks[] = {"l0op::", "= aclnn"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        for (const char *at = text; (at = strstr(at, marks[i]));) {
            at += strlen(marks[i]);
            const char *name = loader_format("%.*s", (int)strspn(at, WORD), at);
            if (at[strlen(name)] == '(' && !strcasestr(name, own) && !cxx_matches(name, WRAPPING) &&
                !loader_contains(*others, name))
                loader_add(others, name);
        }
}

/* Such as "aclTensor*" of "const aclTensor *x". */
static const char *bare_type(const char *parameter)
{
    const loader_list words = loader_split(parameter, BLANKS "*");
    size_t first = 0;
    while (first + 1 < words.count && strcmp(words.items[first], "const") == 0)
        first++;
    return loader_format("%s%s", words.count ? words.items[first] : "",
                         strchr(parameter, '*') ? "*" : "");
}

/* Whether the text defines the call with these parameters. */
static bool defines(const char *text, const aclnn_call *call)
{
    const char *name = loader_format("%sGetWorkspaceSize", call->name);
    for (const char *at = text; (at = strstr(at, name));) {
        at += strlen(name);
        at += strspn(at, BLANKS);
        const loader_list given =
            loader_split(loader_format("%.*s", (int)strcspn(at, ")"), at), "(,");
        bool is_same = *at == '(' && given.count == call->count + 2;
        for (size_t i = 0; is_same && i < call->count; i++)
            is_same = strcmp(bare_type(given.items[i]), bare_type(call->parameters[i].type)) == 0;
        if (is_same)
            return true;
    }
    return false;
}

cli_status aclnn_check_by_hand(const char *folder, const asc_definition *definition)
{
    const loader_list paths = find_sources(folder);
    const aclnn_call *call = aclnn_calls(definition, 0);
    const char *problem = NULL;
    bool has_twin = false;
    for (size_t i = 0; i < paths.count; i++) {
        const char *text = loader_read(paths.items[i], NULL);
        loader_list others = {0};
        add_operators(text ? text : "", definition->name, &others);
        const bool is_twin = text && !others.count && defines(text, call);
        has_twin |= is_twin;
        const char *words = loader_format(
            "%s is an aclnn layer written by hand, %s", paths.items[i],
            is_twin ? "for which the generated call stands, without its own checks and casts"
            : others.count
                ? loader_format("which calls other operators (%s) and so cannot be built",
                                loader_join(others, ", "))
                : loader_format("which cannot be built, and differs from the %s that the "
                                "definition gives",
                                call->name));
        if (problem)
            fprintf(stderr, "asccpu: note: %s\n", problem);
        problem = words;
    }
    if (problem && !has_twin)
        return cli_fail("%s; `asccpu run` calls the operator itself", problem);
    if (problem)
        fprintf(stderr, "asccpu: note: %s\n", problem);
    return CLI_DONE;
}
