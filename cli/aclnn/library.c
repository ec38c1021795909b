/* Writes the calls' headers, and a library in C that hands their arguments to <asccpu/aclnn.h>. */
#include "cli/aclnn/aclnn.h"
#include "cli/cxx/toolchain.h"
#include "cli/files/drafts.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LIBRARY "libcust_opapi.so"

static const char *literal(const char *text)
{
    char *quoted = LOADER_NEW(char, strlen("\\377") * strlen(text) + sizeof "\"\""), *to = quoted;
    *to++ = '"';
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        to += sprintf(to, isprint(*at) && !strchr("\"\\?", *at) ? "%c" : "\\%03o", *at);
    *to = '"';
    return quoted;
}

/* The program may run in any folder. */
static const char *whole_path(const char *path)
{
    const char *whole = realpath(path, LOADER_NEW(char, PATH_MAX));
    return whole ? whole : path;
}

static const char *list_literal(cli_words words, bool are_paths)
{
    loader_list items = {0};
    for (size_t i = 0; i < words.count; i++)
        loader_add(&items, literal(are_paths ? whole_path(words.items[i]) : words.items[i]));
    loader_add(&items, "NULL");
    return loader_format("(const char *const[]){%s}", loader_join(items, ", "));
}

/* The source numbers its parameters, so that no name of the author's can hide one of ours. */
static const char *first_phase(const aclnn_call *call, bool is_named)
{
    loader_list parameters = {0};
    for (size_t i = 0; i < call->count; i++)
        loader_add(&parameters,
                   loader_format("%s%s", call->parameters[i].type,
                                 is_named ? call->parameters[i].name : loader_format("a%zu", i)));
    LOADER_ADD(&parameters, "uint64_t *workspaceSize", "aclOpExecutor **executor");
    return loader_format("ACLNN_API aclnnStatus %sGetWorkspaceSize(\n    %s)", call->name,
                         loader_join(parameters, ",\n    "));
}

static const char *second_phase(const aclnn_call *call)
{
    return loader_format("ACLNN_API aclnnStatus %s(void *workspace, uint64_t workspaceSize,\n"
                         "    aclOpExecutor *executor, aclrtStream stream)",
                         call->second);
}

static void add_call(loader_list *source, loader_list *header, const aclnn_call *call,
                     const char *op)
{
    LOADER_ADD(header, first_phase(call, true), ";\n\n");
    LOADER_ADD(source, first_phase(call, false),
               "\n{\n    const asc_nn_argument arguments[] = {\n");
    for (size_t i = 0; i < call->count; i++) {
        const aclnn_parameter *each = &call->parameters[i];
        loader_add(source, loader_format("        {%s, %s, %s(a%zu%s%s)},\n",
                                         literal(each->defined_name), each->role, each->value, i,
                                         each->dtype ? ", " : "", each->dtype ? each->dtype : ""));
    }
    loader_add(source,
               loader_format("        {NULL}};\n    return asc_aclnn_prepare(__func__, &%s, "
                             "arguments, %zu, workspaceSize, executor);\n}\n\n",
                             op, call->count));
    if (!call->second)
        return;
    LOADER_ADD(header, second_phase(call), ";\n\n");
    LOADER_ADD(source, second_phase(call),
               "\n{\n    return asc_aclnn_run(__func__, workspace, workspaceSize, executor, "
               "stream);\n}\n\n");
}

cli_status aclnn_add(aclnn_library *library, const cli_arguments *arguments, const char *folder,
                     const asc_definition *definition)
{
    CLI_TRY(aclnn_check_by_hand(folder, definition));
    const char *op = loader_format("operator%zu", library->headers.count);
    loader_add(&library->source,
               loader_format("static asc_nn_operator %s = {%s, {%s,\n    %s,\n    %s,\n    %s, "
                             "%d}};\n\n",
                             op, literal(whole_path(folder)), literal(definition->name),
                             list_literal(arguments->includes, true),
                             list_literal(arguments->defines, false),
                             list_literal(arguments->checkouts, true), arguments->launch.platform));
    uint32_t version = 0;
    do {
        const aclnn_call *calls = aclnn_calls(definition, version);
        const char *name = loader_format("%s.h", aclnn_snake_case(calls->name));
        if (loader_contains(library->header_names, name))
            return cli_fail("two of the operators have the call %s", calls->name);
        loader_list header = {0};
        loader_add(&header, "/* Made by `asccpu build --aclnn`. */\n#pragma once\n\n"
                            "#include <aclnn/acl_meta.h>\n\n"
                            "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
        for (const aclnn_call *call = calls; call->name; call++)
            add_call(&library->source, &header, call, op);
        loader_add(&header, "#ifdef __cplusplus\n}\n#endif\n");
        loader_add(&library->header_names, name);
        loader_add(&library->headers, loader_join(header, ""));
    } while ((version = aclnn_next_version(definition, version)));
    return CLI_DONE;
}

static cli_status compile(const aclnn_library *library, char **bytes, size_t *size)
{
    cxx_toolchain toolchain;
    CLI_TRY(cxx_toolchain_find(&toolchain));
    const char *source = cxx_temporary("c"), *output = cxx_temporary("so");
    FILE *file = fopen(source, "we");
    if (!file ||
        (fprintf(file, "#include <acl/nn_library.h>\n\n%s", loader_join(library->source, "")) < 0) +
            (fclose(file) != 0))
        return cli_fail("cannot write %s: %s", source, strerror(errno));
    loader_list command = cxx_copy(toolchain.command);
    LOADER_ADD(&command, "-g", "-fPIC", "-shared", "-fvisibility=hidden", "-isystem",
               toolchain.headers, "-x", "c", source, "-x", "none", ("-Wl,-soname," LIBRARY), "-o",
               output);
    cxx_add_library(&toolchain, &command);
    CLI_TRY(cxx_run(command, NULL));
    return (*bytes = loader_read(output, size))
               ? CLI_DONE
               : cli_fail("cannot read %s: %s", output, strerror(errno));
}

static cli_status write_file(const char *folder, const char *name, const char *bytes, size_t size)
{
    char *path = loader_format("%s/%s", folder, name);
    cxx_make_parents(path, 0777);
    return cli_output_bytes(path, bytes, size);
}

cli_status aclnn_write(const aclnn_library *library, const char *folder)
{
    char *bytes = NULL;
    size_t size = 0;
    const cli_status status = cxx_begin();
    CLI_TRY(cxx_finish(status == CLI_DONE ? compile(library, &bytes, &size) : status));
    CLI_TRY(write_file(folder, "lib/" LIBRARY, bytes, size));
    /* The vendor's own operators have theirs in aclnnop/, and examples name either. */
    for (size_t i = 0; i < 2 * library->headers.count; i++) {
        const char *text = library->headers.items[i / 2];
        CLI_TRY(write_file(folder,
                           loader_format("include/%s%s", i % 2 ? "aclnnop/" : "",
                                         library->header_names.items[i / 2]),
                           text, strlen(text)));
    }
    CLI_TRY(cli_drafts_finish(CLI_DONE));
    printf("%s: include/%s and lib/" LIBRARY "\n", folder,
           loader_join(library->header_names, ", include/"));
    return CLI_DONE;
}
