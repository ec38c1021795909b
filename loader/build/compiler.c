#include "loader/build/compiler.h"

#include "loader/build/tools.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Near the file that holds this code, in a build folder or in an installed tree that may have
 * moved, and else where they were installed. */
static asc_status find_headers(loader_compiler *compiler)
{
    Dl_info library = {0};
    dladdr((void *)asc_platform_name, &library);
    const char *const origins[] = {loader_real("/proc/self/exe"),
                                   library.dli_fname ? loader_real(library.dli_fname) : NULL};
    loader_list places = {0};
    for (size_t i = 0; i < sizeof origins / sizeof *origins; i++)
        if (origins[i])
            loader_append(&places, loader_glob(loader_parent(origins[i]),
                                               "{compat/include,../compat/include,"
                                               "{..,../..}/include/asccpu-compat}"));
    loader_add(&places, ASC_COMPAT_HEADERS);
    for (size_t i = 0; i < places.count; i++)
        if (loader_is_file(loader_path(places.items[i], "kernel/kernel.h")) &&
            (compiler->headers = loader_real(places.items[i]))) {
            compiler->cache.installed = loader_real(loader_path(compiler->headers, "precompiled"));
            return ASC_OK;
        }
    return asc_fail(ASC_ERR_BUILD, "the Ascend C headers are not installed in %s",
                    ASC_COMPAT_HEADERS);
}

/* A line for each program of this name on the PATH, since the first may only call the next.
 * ccache does no more than that. */
static loader_list stamps_of(const char *program)
{
    const char *real = strchr(program, '/') ? loader_real(program) : NULL;
    if (real && loader_ends(real, "/ccache") && !loader_ends(program, "/ccache"))
        program = basename(program);
    const loader_list folders = loader_split(strchr(program, '/') ? "." : getenv("PATH"), ":");
    loader_list stamps = {0};
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = loader_real(loader_path(folders.items[i], program));
        struct stat file;
        if (path && stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_mode & S_IXUSR &&
            (loader_is(basename(program), "ccache") || !loader_ends(path, "/ccache")))
            loader_add(&stamps, loader_format("%s %jd %jd.%ld", path, (intmax_t)file.st_size,
                                              (intmax_t)file.st_mtime, file.st_mtim.tv_nsec));
    }
    return stamps;
}

static asc_status find_program(loader_compiler *compiler)
{
    compiler->program = loader_split(getenv("CXX"), " \t");
    if (compiler->program.count && !stamps_of(compiler->program.items[0]).count)
        return asc_fail(ASC_ERR_BUILD, "CXX is '%s', which is no program", getenv("CXX"));
    const loader_list usual = loader_split("c++ g++ clang++", " ");
    for (size_t i = 0; i < usual.count && !compiler->program.count; i++)
        if (stamps_of(usual.items[i]).count)
            loader_add(&compiler->program, usual.items[i]);
    return compiler->program.count
               ? ASC_OK
               : asc_fail(ASC_ERR_BUILD,
                          "no C++ compiler was found: install g++ or clang++, or set CXX");
}

/* What --version says after the program's name. It is asked only once. */
static asc_status find_version(const loader_compiler *compiler, const char **version)
{
    loader_list stamps = {0}, command = {0};
    for (size_t i = 0; i < compiler->program.count; i++)
        loader_append(&stamps, stamps_of(compiler->program.items[i]));
    loader_append(&stamps, compiler->program);
    const char *path =
        loader_cache_path(&compiler->cache, loader_digest(loader_join(stamps, "\n")), "version");
    const char *text = loader_read(path, NULL);
    if (!text || !loader_ends(text, "\n")) {
        loader_append(&command, compiler->program);
        loader_add(&command, "--version");
        ASC_TRY(loader_tool_run(&compiler->cache, command, &text));
        ASC_TRY(loader_cache_note(&compiler->cache, path, text));
    }
    *version = loader_starts(text, "clang") ? text : strchrnul(text, ' ');
    return ASC_OK;
}

static asc_status identify(loader_compiler *compiler)
{
    const char *version;
    ASC_TRY(find_version(compiler, &version));
    compiler->is_clang = strstr(version, "clang");
    /* Clang's precompiled headers cannot move. */
    loader_list facts = {0};
    LOADER_ADD(&facts, version, compiler->is_clang ? compiler->headers : "");
    for (size_t i = 0; i < compiler->program.count; i++) {
        const loader_list stamps = stamps_of(compiler->program.items[i]);
        loader_add(&facts, stamps.count ? stamps.items[0] : compiler->program.items[i]);
    }
    const loader_list variables =
        loader_split("CPATH CPLUS_INCLUDE_PATH GCC_EXEC_PREFIX COMPILER_PATH LIBRARY_PATH "
                     "CCC_OVERRIDE_OPTIONS SDKROOT",
                     " ");
    for (size_t i = 0; i < variables.count; i++) {
        const char *value = getenv(variables.items[i]);
        loader_add(&facts, value ? value : "");
    }
    /* Files that flags name, such as @FILE, -specs=FILE or a library, are in no dependency list. */
    for (size_t i = 0; i < compiler->user_flags.count; i++) {
        const char *flag = compiler->user_flags.items[i], *value = strrchr(flag, '=');
        const char *digest = loader_digest_file(value ? value + 1 : flag + (*flag == '@'));
        loader_add(&facts, digest ? digest : "");
    }
    compiler->identity = loader_digest(loader_join(facts, "\n"));
    return ASC_OK;
}

static loader_list user_folders(loader_list flags)
{
    loader_list named = loader_split(getenv("CPATH"), ":"), folders = {0};
    loader_append(&named, loader_split(getenv("CPLUS_INCLUDE_PATH"), ":"));
    const loader_list options = loader_split("-I -iquote -isystem -idirafter", " ");
    for (size_t i = 0; i < flags.count; i++)
        for (size_t option = 0; option < options.count; option++)
            if (loader_starts(flags.items[i], options.items[option])) {
                const char *rest = flags.items[i] + strlen(options.items[option]);
                loader_add(&named, *rest ? rest : loader_token(flags, i + 1));
            }
    for (size_t i = 0; i < named.count; i++) {
        const char *folder = loader_real(named.items[i]);
        if (folder)
            loader_add(&folders, folder);
    }
    return folders;
}

asc_status loader_compiler_find(const loader_request *request, const char *headers,
                                loader_compiler *compiler)
{
    *compiler = (loader_compiler){.user_flags = loader_split(getenv("CXXFLAGS"), " \t")};
    compiler->user_folders = user_folders(compiler->user_flags);
    ASC_TRY(find_program(compiler));
    if (headers) {
        compiler->headers = headers;
        compiler->cache = (loader_cache){loader_path(headers, "precompiled")};
        ASC_TRY(loader_make_folders(compiler->cache.folder));
    } else {
        ASC_TRY(find_headers(compiler));
        ASC_TRY(loader_cache_open(&compiler->cache));
    }
    ASC_TRY(identify(compiler));

    /* These make g++ and clang++ accept and compute what the device's compiler does. */
    loader_list *flags = &compiler->flags;
    LOADER_ADD(flags, "-std=gnu++17", "-fPIC", "-fvisibility=hidden", "-pipe", "-w",
               "-Wno-narrowing", "-fpermissive", "-fsigned-char", "-fno-strict-aliasing",
               "-ffp-contract=off", "-fno-math-errno");
    if (request->sanitize)
        LOADER_ADD(flags, "-fsanitize=address,undefined", "-fno-sanitize=alignment,vptr",
                   "-fno-sanitize-recover=all", "-fno-omit-frame-pointer");
    else
        loader_add(flags, "-fwrapv");
    if (request->sanitize && compiler->is_clang)
        loader_add(flags, "-shared-libsan");
    return ASC_OK;
}

bool loader_compiler_find_clang(const loader_compiler *compiler, loader_compiler *clang)
{
    *clang = *compiler;
    clang->program = loader_split("clang++", " ");
    return !getenv("CXX") && loader_contains(compiler->flags, "-fwrapv") && /* no sanitizer */
           stamps_of("clang++").count && identify(clang) == ASC_OK;
}

loader_list loader_compiler_optimising(const loader_compiler *compiler)
{
    loader_list flags = {0};
    LOADER_ADD(&flags, "-O2", "-fno-delete-null-pointer-checks", "-fno-finite-loops",
               "-fopenmp-simd", "-DASC_COMPAT_OMP_SIMD");
    /* Kernels do run off the end of a function that should return a value, and off the end of a
     * struct's array. GCC returns from the former only if `unreachable` is to be a trap. */
    if (compiler->is_clang)
        loader_add(&flags, "-fno-strict-return");
    else
        LOADER_ADD(&flags, "-fno-aggressive-loop-optimizations", "-fsanitize=unreachable",
                   "-fsanitize-undefined-trap-on-error");
    /* SIMT code branches on its data, which costs a thread little and a CPU much. */
    if (!compiler->is_clang)
        loader_add(&flags, "-ftree-loop-if-convert");
    /* Named, not `native`, so that machines can share a cache. */
    if (asc_isa_available(ASC_ISA_AVX2))
        LOADER_ADD(&flags, "-mavx2", "-mfma", "-mf16c");
#ifdef __x86_64__
    if (asc_isa_available(ASC_ISA_AVX2) && __builtin_cpu_supports("bmi2"))
        LOADER_ADD(&flags, "-mbmi", "-mbmi2");
#endif
    if (asc_isa_available(ASC_ISA_AVX512))
        LOADER_ADD(&flags, "-mavx512f", "-mavx512bw", "-mavx512cd", "-mavx512dq", "-mavx512vl");
    return flags;
}
