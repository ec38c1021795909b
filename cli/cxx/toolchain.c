/* Finds the compiler, the headers and the library, and keeps the precompiled prelude. */
#include "cli/cxx/toolchain.h"

#include "cli/cxx/arguments.h"

#include <ctype.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static cli_status find_compiler(cxx_toolchain *toolchain)
{
    const loader_list chosen = loader_split(getenv("CXX"), " \t");
    /* A build that uses the driver may well name it in CXX. */
    const bool is_chosen =
        chosen.count && !cxx_any_matches(chosen, "asccpu */asccpu bisheng */bisheng ccec */ccec");
    const loader_list usual = loader_split("c++ g++ clang++", " ");
    const char *log = cxx_temporary("log");
    for (size_t i = 0; i < (is_chosen ? 1 : usual.count); i++) {
        toolchain->command = is_chosen ? chosen : loader_split(usual.items[i], " ");
        loader_list command = cxx_copy(toolchain->command);
        loader_add(&command, "--version");
        if (cxx_run(command, log) == CLI_DONE && (toolchain->version = loader_read(log, NULL))) {
            toolchain->is_clang = strstr(toolchain->version, "clang") != NULL;
            return CLI_DONE;
        }
    }
    return is_chosen ? cli_fail("CXX is '%s', which is no compiler", getenv("CXX"))
                     : cli_fail("no C++ compiler was found: install g++ or clang++, or set CXX");
}

static cli_status find_headers(cxx_toolchain *toolchain)
{
    char *program = LOADER_NEW(char, PATH_MAX);
    if (readlink("/proc/self/exe", program, PATH_MAX - 1) > 0)
        *strrchr(program, '/') = '\0';
    const char *const places[] = {
        loader_format("%s/compat/include", program), loader_format("%s/../compat/include", program),
        loader_format("%s/../include/asccpu-compat", program), ASC_COMPAT_HEADERS};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        if (access(loader_format("%s/kernel/kernel.h", places[i]), R_OK) == 0 &&
            (toolchain->headers = realpath(places[i], LOADER_NEW(char, PATH_MAX))))
            return CLI_DONE;
    return cli_fail("the Ascend C headers are not installed in %s", ASC_COMPAT_HEADERS);
}

cli_status cxx_toolchain_find(cxx_toolchain *toolchain)
{
    Dl_info own; /* programs get the library that this command has */
    if (!dladdr(asc_version(), &own) || !strstr(basename(own.dli_fname), ".so") ||
        !(toolchain->library = realpath(own.dli_fname, LOADER_NEW(char, PATH_MAX))))
        return cli_fail("programs need the shared library, and this asccpu was built without it");
    CLI_TRY(find_headers(toolchain));
    return find_compiler(toolchain);
}

void cxx_add_library(const cxx_toolchain *toolchain, loader_list *command)
{
    const char *library = toolchain->library;
    LOADER_ADD(command, library, "-Xlinker", "-rpath", "-Xlinker",
               loader_format("%.*s", (int)(basename(library) - library), library), "-pthread");
}

/* FNV-1a. */
uint64_t cxx_hash(uint64_t seed, const char *text)
{
    do
        seed = (seed ^ (unsigned char)*text) * 0x100000001b3;
    while (*text++);
    return seed;
}

static uint64_t headers_state;

static int add_to_state(const char *path, const struct stat *file, int kind)
{
    char text[64];
    if (kind == FTW_F) {
        snprintf(text, sizeof text, "%jd %jd.%ld", (intmax_t)file->st_size,
                 (intmax_t)file->st_mtim.tv_sec, file->st_mtim.tv_nsec);
        headers_state += cxx_hash(cxx_hash(0, path), text);
    }
    return 0;
}

static const char *cache_folder(const char *name)
{
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!base || *base != '/')
        base = home && *home ? loader_format("%s/.cache", home) : NULL;
    if (!base)
        return NULL;
    char *folder = loader_format("%s/asccpu/%s", base, name);
    cxx_make_parents(loader_format("%s/program/", folder), 0700);
    return folder;
}

static bool precompile(const cxx_toolchain *toolchain, loader_list flags, const char *header)
{
    const char *draft = loader_format("%s.tmp", header);
    loader_list command = cxx_copy(toolchain->command);
    loader_add_all(&command, flags.items, flags.count);
    LOADER_ADD(&command, "-include", "program/prelude.h", "-x", "c++-header", "/dev/null", "-o",
               draft);
    const bool is_made =
        cxx_run(command, cxx_temporary("log")) == CLI_DONE && rename(draft, header) == 0;
    unlink(draft);
    return is_made;
}

/* The file `state` says which headers the folder is for, and is the lock of whoever changes it. */
const char *cxx_precompiled(const cxx_toolchain *toolchain, loader_list flags)
{
    /* clang cannot take a precompiled header into source that is preprocessed already. */
    if (toolchain->is_clang)
        return NULL;
    if (!headers_state)
        ftw(toolchain->headers, add_to_state, 8);
    const char *folder = cache_folder(loader_format(
        "prelude-%016" PRIx64,
        cxx_hash(cxx_hash(cxx_hash(0, toolchain->version), loader_join(toolchain->command, "\n")),
                 loader_join(flags, "\n"))));
    const int state =
        folder ? open(loader_format("%s/state", folder), O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (state < 0)
        return NULL;
    const char *header = loader_format("%s/program/prelude.h.gch", folder);
    uint64_t known = 0;
    bool is_there = false;
    if (flock(state, LOCK_EX) != 0) {
        is_there = false;
    } else if (read(state, &known, sizeof known) == sizeof known && known == headers_state) {
        is_there = access(header, R_OK) == 0 || precompile(toolchain, flags, header);
    } else if (unlink(header), pwrite(state, &headers_state, sizeof headers_state, 0) < 0) {
        unlink(loader_format("%s/state", folder));
    }
    close(state);
    return is_there ? folder : NULL;
}

/* They are kept, as dependency files name them. */
const char *cxx_launcher_headers(const char *source)
{
    static const char prefix[] = "aclrtlaunch_";
    const char *folder = NULL;
    for (const char *at = loader_read(source, NULL); at && (at = strstr(at, prefix));) {
        at += strlen(prefix);
        int length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '_')
            length++;
        if (strncmp(at + length, ".h", 2) != 0 || !(folder = cache_folder("launchers")))
            continue;
        const char *path = loader_format("%s/%s%.*s.h", folder, prefix, length, at);
        const char *draft = loader_format("%s.%d.tmp", path, getpid());
        FILE *file = access(path, R_OK) == 0 ? NULL : fopen(draft, "we");
        if (!file)
            continue;
        fprintf(file, "#pragma once\n#include <acl/launcher.h>\nASC_COMPAT_LAUNCHER(%.*s)\n",
                length, at);
        if (fclose(file) != 0 || rename(draft, path) != 0)
            unlink(draft);
    }
    return folder;
}
