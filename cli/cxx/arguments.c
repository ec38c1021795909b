/* Takes the vendor compiler's own flags out of a command line, and sorts the rest. */
#include "cli/cxx/arguments.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WITH_VALUE                                                                                 \
    "-o -x -[IDULluzTB] -include -imacros -isystem -iquote -idirafter -isysroot -M[FTQ] -mllvm "   \
    "-Xlinker -Xpreprocessor -Xassembler -Xclang -target --param --sysroot --npu-arch --npu-soc "  \
    "--with"

/* They steer the device's code generation, and change no result. */
#define VENDOR_FLAGS                                                                               \
    "--cce-* -cce-* -fcce-* --asc-* -mllvm --run-mode=* --sanitizer --enable-simt -Xaicore-* "     \
    "-Xhost-* -flto* -std=*++0x -std=*++1[14y] -std=*++03 -std=*++98"

bool cxx_matches(const char *word, const char *patterns)
{
    for (size_t length; *patterns; patterns += length + (patterns[length] == ' ')) {
        char pattern[64];
        snprintf(pattern, sizeof pattern, "%.*s", (int)(length = strcspn(patterns, " ")), patterns);
        if (fnmatch(pattern, word, 0) == 0)
            return true;
    }
    return false;
}

bool cxx_any_matches(loader_list words, const char *patterns)
{
    for (size_t i = 0; i < words.count; i++)
        if (cxx_matches(words.items[i], patterns))
            return true;
    return false;
}

static cli_status read_architecture(const char *name, asc_platform *platform)
{
    const asc_chip *chip;
    for (*platform = ASC_PLATFORM_910B1; (chip = asc_chip_of(*platform)); ++*platform)
        if (strcmp(name, loader_format("dav-%d", chip->npu_arch)) == 0 ||
            cxx_matches(name, loader_format("dav-[cm]%d dav-[cm]%d-*", chip->aicore, chip->aicore)))
            return CLI_DONE;
    return cli_misuse("no architecture '%s': use dav-2201, dav-3510, dav-2002 or dav-3002", name);
}

static cli_status read_soc(const char *name, asc_platform *platform)
{
    const char *model = strncasecmp(name, "ascend", 6) == 0 ? name + 6 : "";
    model = cxx_matches(model, "910_95*")           ? "950"
            : cxx_matches(model, "910[Bb] 910_93*") ? "910b1"
                                                    : model;
    const asc_chip *chip;
    for (*platform = ASC_PLATFORM_910B1; (chip = asc_chip_of(*platform)); ++*platform)
        if (strncasecmp(model, chip->name, strlen(chip->name)) == 0)
            return CLI_DONE;
    return cli_misuse("no chip '%s': use a name such as Ascend910B4 or Ascend950PR_9579", name);
}

typedef struct {
    const char *language; /* of -x; "none" for by the extension */
    const char *architecture, *soc;
} choices;

static void add_input(const char *path, const char *language, cxx_arguments *arguments)
{
    const bool by_name = strcmp(language, "none") == 0;
    const bool is_ascend =
        by_name ? cxx_matches(path, "*.asc *.aicpu *.cce") : cxx_matches(language, "asc aicpu cce");
    if (is_ascend || (by_name ? cxx_matches(path, "*.cpp *.cc *.cxx *.c++ *.[cC]")
                              : strcmp(language, "c++") == 0)) {
        arguments->sources[arguments->source_count++] = (cxx_source){
            path, is_ascend, by_name && cxx_matches(path, "*.c"), arguments->linking.count};
        loader_add(&arguments->linking, path);
        return;
    }
    arguments->other_input_count++;
    if (by_name)
        loader_add(&arguments->linking, path);
    else
        LOADER_ADD(&arguments->linking, "-x", language, path, "-x", "none");
}

static cxx_goal goal_of(const char *flag)
{
    static const char *const flags[] = {[CXX_ARCHIVE] = "-lib --cce-build-static-lib",
                                        [CXX_OBJECT] = "-c",
                                        [CXX_ASSEMBLY] = "-S",
                                        [CXX_SYNTAX] = "-fsyntax-only",
                                        [CXX_PREPROCESS] = "-E",
                                        [CXX_DEPENDENCIES] = "-M -MM"};
    cxx_goal goal = CXX_DEPENDENCIES;
    while (goal != CXX_LINK && !cxx_matches(flag, flags[goal]))
        goal--;
    return goal;
}

/* NULL if no step takes it. */
static loader_list *list_for(const char *flag, const char *value, cxx_arguments *arguments)
{
    if (cxx_matches(flag, VENDOR_FLAGS) ||
        (cxx_matches(flag, "-l*") && cxx_matches(value, CXX_TOOLKIT_LIBRARIES)))
        return NULL;
    if (cxx_matches(flag, "-M* -Wp,-M*"))
        return &arguments->dependencies;
    if (cxx_matches(
            flag,
            "-[IDU]* -include* -imacros* -isystem* -iquote* -idirafter* -Wp,* -Xpreprocessor"))
        return &arguments->preprocessing;
    if (cxx_matches(flag, "-[lL]* -[uzTs] -Wl,* -Xlinker -shared --shared -static* -rdynamic -pie "
                          "-no-pie -fuse-ld=*"))
        return &arguments->linking;
    return &arguments->common;
}

/* `apart` is its value, if that is the next word. */
static void add_flag(const char *flag, const char *apart, choices *chosen, cxx_arguments *arguments)
{
    const char *equals = strchr(flag, '=');
    const char *value = apart ? apart : flag[1] == '-' && equals ? equals + 1 : flag + 2;
    const cxx_goal goal = goal_of(flag);
    arguments->goal = goal > arguments->goal ? goal : arguments->goal;
    if (goal != CXX_LINK && goal != CXX_DEPENDENCIES)
        return;
    loader_list *list;
    if (cxx_matches(flag, "-o*"))
        arguments->output = value;
    else if (cxx_matches(flag, "-x*"))
        chosen->language = value;
    else if (cxx_matches(flag, "--npu-arch --npu-arch=* --cce-aicore-arch=*"))
        chosen->architecture = value;
    else if (cxx_matches(flag, "--npu-soc --npu-soc=*"))
        chosen->soc = value;
    else if (strcmp(flag, "--check") == 0)
        arguments->is_checked = true;
    else if (cxx_matches(flag, "--with --with=*"))
        LOADER_ADD(&arguments->preprocessing, "-I", loader_format("%s/include", value), "-I",
                   loader_format("%s/pkg_inc", value));
    else if ((list = list_for(flag, value, arguments)))
        loader_add_all(list, (const char *[]){flag, apart}, apart ? 2 : 1);
}

cli_status cxx_arguments_parse(loader_list words, cxx_arguments *arguments)
{
    *arguments = (cxx_arguments){.platform = ASC_PLATFORM_910B1,
                                 .sources = LOADER_NEW(cxx_source, words.count)};
    choices chosen = {"none"};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        /* CMake passes a generator expression's blanks along. */
        if (cxx_matches(word + strspn(word, " "), "--npu-*"))
            word = loader_split(word, " ").items[0];
        if (!*word)
            continue;
        if (word[0] != '-' || !word[1])
            add_input(word, chosen.language, arguments);
        else if (!cxx_matches(word, WITH_VALUE))
            add_flag(word, NULL, &chosen, arguments);
        else if (++i < words.count)
            add_flag(word, words.items[i], &chosen, arguments);
        else
            return cli_misuse("%s needs a value", word);
    }
    if (arguments->output && arguments->source_count > 1 && arguments->goal >= CXX_OBJECT &&
        arguments->goal != CXX_SYNTAX)
        return cli_misuse("-o names one file, but there is one for each of the sources");
    if (chosen.architecture)
        return read_architecture(chosen.architecture, &arguments->platform);
    return chosen.soc ? read_soc(chosen.soc, &arguments->platform) : CLI_DONE;
}
