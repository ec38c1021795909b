/* asccpu test: references are Python, so this hands over to python/asccpu/testing. */
#include "cli/commands/command.h"
#include "cli/data.h"
#include "loader/memory.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool has_packages(const char *python)
{
    char *const words[] = {(char *)python, "-c",
                           "from importlib.util import find_spec as find\n"
                           "raise SystemExit(not (find('numpy') and find('hypothesis')))",
                           NULL};
    pid_t child;
    int status;
    return posix_spawnp(&child, python, NULL, NULL, words, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

/* The first on PATH may be a bare one, and hide the one that has the system's packages. */
static const char *choose_python(void)
{
    const char *asked = getenv("ASC_PYTHON");
    if (asked && *asked)
        return asked;
    const loader_list folders = loader_split(getenv("PATH"), ":");
    for (size_t i = 0; i < folders.count; i++) {
        const char *python = loader_format("%s/python3", folders.items[i]);
        if (access(python, X_OK) == 0 && has_packages(python))
            return python;
    }
    return "python3";
}

static cli_status test(const cli_arguments *arguments)
{
    if (cli_option_given(arguments, "trace"))
        return cli_misuse("test does not take --trace; the command that repeats a failure does");
    const char *script;
    Dl_info library;
    CLI_TRY(cli_data_find("python/asccpu/testing/_start.py", &script));
    if (!dladdr(asc_version(), &library) || !strstr(library.dli_fname, "libasccpu"))
        return cli_fail("test needs the shared library, and this command was built without");

    loader_list words = {0};
    LOADER_ADD(&words, choose_python(), script, library.dli_fname);
    for (size_t i = 0; i < arguments->spelled.count; i += 2) {
        const char *name = arguments->spelled.items[i], *value = arguments->spelled.items[i + 1];
        loader_add(&words, loader_format("--%s%s%s", name, value ? "=" : "", value ? value : ""));
    }
    loader_add(&words, "--");
    loader_add_all(&words, (const char **)arguments->operands, (size_t)arguments->operand_count);
    execvp(words.items[0], (char **)words.items);
    return cli_fail("cannot run %s: %s; ASC_PYTHON names another Python", words.items[0],
                    strerror(errno));
}

const cli_command cli_test_command = {
    .name = "test",
    .summary = "test Ascend C operators against a reference, under the checker",
    .usage = "OPERATOR_DIR... [--reference FILE.py:FUNCTION]",
    .description =
        "Runs the case tables in tests/st against tests/assets/golden.py, as the public\n"
        "repositories keep them. Without tables, or with --reference, it generates cases\n"
        "from the definition: every dtype, sizes near each boundary, optional inputs,\n"
        "attributes and core counts. Without a reference it compares core counts.\n"
        "A failure is shrunk and saved, with the 'asccpu run' line that repeats it.\n\n"
        "A reference takes the inputs as NumPy arrays, and the attributes by name. It runs\n"
        "in $ASC_PYTHON, or else in the first python3 that has NumPy and Hypothesis.\n"
        "The platform is the definition's chip, and --timeout is 30 by default.\n\n"
        "Exit status: 0 all passed, 3 the checker found an error, 1 otherwise.\n",
    .examples =
        "  asccpu test math/* --junit results.xml\n"
        "  asccpu test softmax --reference ref.py:softmax --attr axis=-1 --coverage\n"
        "  asccpu test gather --reference ref.py:take --input x=N,C --input index=M:0..N-1\n",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .option_groups =
        CLI_OPTIONS_TEST | CLI_OPTIONS_SOURCES | CLI_OPTIONS_CALLS | CLI_OPTIONS_LAUNCH,
    .run = test,
};
