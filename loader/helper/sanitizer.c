#include "loader/helper/sanitizer.h"

#include "loader/build/compiler.h"
#include "loader/build/text.h"
#include "loader/build/tools.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static asc_status find_runtime(const char **path)
{
    loader_compiler compiler;
    struct utsname system;
    uname(&system);
    ASC_TRY(loader_compiler_find(&(loader_request){0}, NULL, &compiler));
    const loader_list names =
        loader_split(compiler.is_clang ? loader_format("libclang_rt.asan.so libclang_rt.asan-%s.so",
                                                       system.machine)
                                       : "libasan.so",
                     " ");
    for (size_t i = 0; i < names.count; i++) {
        loader_list command = {0};
        loader_append(&command, compiler.program);
        loader_add(&command, loader_format("-print-file-name=%s", names.items[i]));
        const char *printed;
        ASC_TRY(loader_tool_run(&compiler.cache, command, &printed));
        *path = loader_format("%.*s", (int)strcspn(printed, "\n"), printed);
        if (**path == '/')
            return ASC_OK;
    }
    return asc_fail(ASC_ERR_BUILD, "%s has no ASan runtime: install %s", compiler.program.items[0],
                    compiler.is_clang ? "libclang-rt-dev" : "libasan");
}

static void prepend(const char *variable, const char *words)
{
    const char *before = getenv(variable);
    setenv(variable, before && *before ? loader_format("%s:%s", words, before) : words, 1);
}

asc_status loader_sanitizer_enter(char **argv)
{
    static char again[] = "preloaded";
    const char *runtime = NULL;
    if (dlsym(RTLD_DEFAULT, "__asan_init"))
        return ASC_OK;
    if (strcmp(argv[2], again) == 0)
        return asc_fail(ASC_ERR_BUILD, "ASan's runtime cannot be preloaded");
    ASC_TRY(find_runtime(&runtime));
    prepend("LD_PRELOAD", runtime);
    /* An abort lets the crash handler name the block. */
    prepend("ASAN_OPTIONS", "abort_on_error=1:detect_leaks=0:print_legend=0");
    prepend("UBSAN_OPTIONS", "abort_on_error=1:print_stacktrace=1");
    execv("/proc/self/exe", (char *[]){argv[0], argv[1], again, NULL});
    return asc_fail(ASC_ERR_BUILD, "cannot start again under ASan: %s", strerror(errno));
}
