/* asccpu c++: a compiler driver for whole programs. */
#include "cli/commands/command.h"
#include "cli/cxx/compile.h"

static cli_status run_raw(int argc, char **argv)
{
    loader_list words = {0};
    loader_add_all(&words, (const char *const *)argv + 1, (size_t)argc - 1);
    if (!words.count)
        return cli_misuse("there is nothing to compile");
    const cli_status status = cxx_begin();
    return cxx_finish(status == CLI_DONE ? cxx_drive(words) : status);
}

const cli_command cli_cxx_command = {
    .name = "c++",
    .summary = "compile and link Ascend C programs, as the vendor's compiler does",
    .usage = "[--npu-arch=dav-2201|dav-3510] [ARGUMENT]... SOURCE...",
    .description =
        "Rewrites <<<>>> launches and hands the sources to $CXX, once for each kind of core\n"
        "that their kernels need. The program gets the acl runtime, on this machine's CPUs.\n"
        "Other arguments are the compiler's: -c, -shared, -o, -g, -O2, -I, -D, -MD and so on.\n"
        "--with CHECKOUT finds the headers of a library such as pto-isa.\n"
        "ASC_CHECK=1 runs the program under the checker, which sees raw pointers too if the\n"
        "program has SIMT threads or was built with --check.\n",
    .examples = "  asccpu c++ add.asc -o add && ./add\n"
                "  asccpu c++ --npu-arch=dav-3510 -shared -x asc kernels.cpp -o libkernels.so\n",
    .run_raw = run_raw,
};
