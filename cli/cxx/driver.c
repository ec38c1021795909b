/* Compiles each source of a command line, and then links or archives. */
#include "cli/cxx/compile.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *own_name(const cxx_source *source, const char *extension)
{
    const char *slash = strrchr(source->path, '/');
    return cxx_with_extension(slash ? slash + 1 : source->path, extension);
}

static const char *output_of(const cxx_arguments *arguments, const cxx_source *source)
{
    if (arguments->goal < CXX_OBJECT)
        return cxx_temporary("o");
    if (arguments->goal == CXX_SYNTAX)
        return NULL;
    if (arguments->output || arguments->goal > CXX_SYNTAX)
        return arguments->output && strcmp(arguments->output, "-") == 0 &&
                       arguments->goal == CXX_PREPROCESS
                   ? NULL
                   : arguments->output;
    return own_name(source, arguments->goal == CXX_OBJECT ? "o" : "s");
}

static cli_status archive(const cxx_arguments *arguments)
{
    const char *path = arguments->output ? arguments->output : "a.a";
    loader_list command = {0};
    LOADER_ADD(&command, "ar", "qcs", "--", path);
    for (size_t i = 0; i < arguments->linking.count; i++)
        if (cxx_matches(arguments->linking.items[i], "[!-]*.o"))
            loader_add(&command, arguments->linking.items[i]);
    unlink(path);
    return cxx_run(command, NULL);
}

/* The toolkit's set_env.sh would put such a folder in LD_LIBRARY_PATH. */
static void add_operator_libraries(loader_list linking, loader_list *command)
{
    for (size_t i = 0; i < linking.count; i++) {
        const char *word = linking.items[i];
        const char *folder = cxx_matches(word, "-L?*") ? word + 2
                             : strcmp(word, "-L") == 0 ? linking.items[++i]
                                                       : NULL;
        if (folder && (folder = realpath(folder, LOADER_NEW(char, PATH_MAX))) &&
            access(loader_format("%s/libcust_opapi.so", folder), R_OK) == 0)
            LOADER_ADD(command, "-Xlinker", "-rpath", "-Xlinker", folder);
    }
}

static cli_status link_all(const cxx_toolchain *toolchain, const cxx_arguments *arguments)
{
    loader_list command = cxx_copy(toolchain->command);
    loader_add_all(&command, arguments->common.items, arguments->common.count);
    loader_add_all(&command, arguments->linking.items, arguments->linking.count);
    add_operator_libraries(arguments->linking, &command);
    cxx_add_library(toolchain, &command);
    if (arguments->output)
        LOADER_ADD(&command, "-o", arguments->output);
    return cxx_run(command, NULL) == CLI_DONE ? CLI_DONE : cli_fail("the program does not link");
}

cli_status cxx_drive(loader_list words)
{
    cxx_arguments arguments;
    cxx_toolchain toolchain;
    CLI_TRY(cxx_arguments_parse(words, &arguments));
    CLI_TRY(cxx_toolchain_find(&toolchain));
    if (loader_contains(words, "--print-paths")) { /* for ASCConfig.cmake */
        printf("%s\n%s\n%s\n", toolchain.headers, toolchain.library, CXX_TOOLKIT_LIBRARIES);
        return CLI_DONE;
    }
    if (!arguments.source_count && (!arguments.other_input_count || arguments.goal >= CXX_OBJECT)) {
        /* Such as --version, or assembling. */
        loader_list command = cxx_copy(toolchain.command);
        for (size_t i = 0; i < words.count; i++)
            if (!cxx_matches(words.items[i], "--npu-*=*"))
                loader_add(&command, words.items[i]);
        return cxx_run(command, NULL);
    }
    if (arguments.other_input_count && arguments.goal >= CXX_OBJECT)
        return cli_misuse("without linking, only C++ and Ascend C sources can come together");
    for (size_t i = 0; i < arguments.source_count; i++) {
        const cxx_source *source = &arguments.sources[i];
        const char *output = output_of(&arguments, source);
        CLI_TRY(cxx_compile(&toolchain, &arguments, source, output,
                            arguments.output ? arguments.output : own_name(source, "o")));
        arguments.linking.items[source->place] = output;
    }
    return arguments.goal == CXX_LINK      ? link_all(&toolchain, &arguments)
           : arguments.goal == CXX_ARCHIVE ? archive(&arguments)
                                           : CLI_DONE;
}
