/* Preprocesses a source, rewrites it and compiles it: for the host and the vector cores, and again
 * for the cube cores if a kernel needs them. */
#include "cli/cxx/compile.h"

#include "loader/rewrite/rewrite.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const cxx_toolchain *toolchain;
    const cxx_arguments *arguments;
    const char *source, *target;
    loader_list preprocessing;
    bool is_c, is_cube;
    bool is_instrumented;  /* a second build of the kernels, which a checked run takes */
    bool is_for_cpu_debug; /* ICPU_RUN_KF runs this one build on both kinds of core */
    bool has_host_headers; /* which then are precompiled too */
} build;

const char *cxx_with_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(basename(path), '.');
    return loader_format("%.*s.%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path,
                         extension);
}

static void add_list(loader_list *to, loader_list more)
{
    loader_add_all(to, more.items, more.count);
}

/* These make g++ and clang++ accept and compute what the device's compiler does. */
static loader_list code_flags(const build *b)
{
    loader_list flags = {0};
    LOADER_ADD(&flags, "-std=gnu++17", "-fPIC", "-Wno-narrowing", "-Wno-attributes",
               "-Wno-unknown-pragmas", "-Wno-conversion-null", "-Wno-psabi", "-fsigned-char",
               "-fwrapv", "-fno-strict-aliasing", "-ffp-contract=off");
    if (b->toolchain->is_clang)
        LOADER_ADD(&flags, "-Qunused-arguments", "-Wno-parentheses-equality", "-Wno-unused-value");
    else
        LOADER_ADD(&flags, "-fpermissive", "-fno-gnu-unique");
    /* Its register and SIMT calls are inline. */
    if (b->arguments->platform == ASC_PLATFORM_950)
        LOADER_ADD(&flags, "-O2", "-march=native", "-fno-math-errno", "-fopenmp-simd",
                   "-DASC_COMPAT_OMP_SIMD", "-fno-semantic-interposition");
    add_list(&flags, b->arguments->common);
    loader_add(&flags, "-frtti");
    /* The hooks that this calls are ours, so it is never linked with the flag. */
    if (b->is_instrumented)
        LOADER_ADD(&flags, "-O1", "-g1", "-fno-sanitize=all", "-fsanitize=thread",
                   "-U__SANITIZE_THREAD__", "-DASC_INSTRUMENTED");
    return flags;
}

static loader_list prelude_flags(const build *b)
{
    const asc_chip *chip = asc_chip_of(b->arguments->platform);
    loader_list flags = {0};
    LOADER_ADD(&flags, "-isystem", b->toolchain->headers, "-isystem",
               loader_format("%s/system", b->toolchain->headers),
               loader_format("-DASC_COMPAT_PROGRAM=%d", b->arguments->platform),
               loader_format("-D__CCE_AICORE__=%d", chip->aicore),
               loader_format("-D__NPU_ARCH__=%d", chip->npu_arch),
               loader_format("-D%s", b->is_cube ? chip->cube_macro : chip->vector_macro));
    if (b->is_cube)
        LOADER_ADD(&flags, "-D__DAV_CUBE__", "-DSPLIT_CORE_CUBE", "-DASC_COMPAT_CUBE_BUILD");
    else if (b->is_for_cpu_debug)
        loader_add(&flags, "-DASCENDC_CPU_DEBUG=1");
    else if (chip->features & ASC_FEATURE_SPLIT_CORES)
        LOADER_ADD(&flags, "-D__DAV_VEC__", "-DSPLIT_CORE_VEC");
    if (b->has_host_headers)
        loader_add(&flags, "-DASC_COMPAT_WITH_HOST");
    if (b->arguments->platform == ASC_PLATFORM_950 && !b->is_instrumented && !b->is_for_cpu_debug)
        loader_add(&flags, "-DASC_REG_UNNAMED");
    return flags;
}

/* The compiler goes without it if another of the user's macros bears on it. */
static const char *find_precompiled(const build *b)
{
    const loader_list code = code_flags(b), macros = b->arguments->preprocessing;
    loader_list flags = prelude_flags(b);
    for (size_t i = 0; i < code.count; i++)
        if (!cxx_matches(code.items[i], "-W* -w -v -fdiagnostics-*"))
            loader_add(&flags, code.items[i]);
    for (size_t i = 0; i < macros.count; i++)
        if (cxx_matches(macros.items[i], "-D_* -DNDEBUG -DASCENDC_*"))
            loader_add(&flags, macros.items[i]);
    return b->arguments->goal <= CXX_SYNTAX ? cxx_precompiled(b->toolchain, flags) : NULL;
}

static void add_dependency_flags(const build *b, loader_list *command)
{
    const loader_list given = b->arguments->dependencies;
    add_list(command, given);
    if (!cxx_any_matches(given, "-MD -MMD"))
        return;
    if (!cxx_any_matches(given, "-MF*"))
        LOADER_ADD(command, "-MF", cxx_with_extension(b->target, "d"));
    if (!cxx_any_matches(given, "-M[TQ]*"))
        LOADER_ADD(command, "-MQ", b->target);
}

static loader_list ascend_command(const build *b)
{
    loader_list command = cxx_copy(b->toolchain->command);
    add_list(&command, code_flags(b));
    add_list(&command, prelude_flags(b));
    const char *precompiled = find_precompiled(b);
    if (precompiled)
        LOADER_ADD(&command, "-I", precompiled, "-fpch-preprocess", "-fpch-deps");
    LOADER_ADD(&command, "-include", "program/prelude.h");
    if (b->is_cube || b->is_instrumented)
        LOADER_ADD(&command, "-include", "program/listed.h");
    add_list(&command, b->preprocessing);
    if (!b->is_cube && !b->is_instrumented)
        add_dependency_flags(b, &command);
    return command;
}

/* For C++ with no device code. It still finds acl/acl.h and the tiling headers. */
static loader_list plain_command(const build *b)
{
    loader_list command = cxx_copy(b->toolchain->command);
    if (!b->is_c)
        loader_add(&command, "-std=gnu++17");
    LOADER_ADD(&command, "-fPIC", "-isystem", b->toolchain->headers);
    add_list(&command, b->arguments->common);
    add_list(&command, b->preprocessing);
    return command;
}

static cli_status preprocess(const build *b, loader_list command, const char *log, char **text,
                             size_t *length)
{
    const char *path = cxx_temporary("ii");
    LOADER_ADD(&command, "-E", "-x", b->is_c ? "c" : "c++", b->source, "-o", path);
    if (cxx_run(command, log) != CLI_DONE)
        return cli_fail("%s does not compile", b->source);
    return (*text = loader_read(path, length))
               ? CLI_DONE
               : cli_fail("cannot read %s: %s", path, strerror(errno));
}

/* To standard output if `path` is NULL. */
static cli_status rewrite(const build *b, const char *text, size_t length, const char *path,
                          cxx_summary *summary)
{
    const char *whole_path = realpath(b->source, LOADER_NEW(char, PATH_MAX));
    const uint64_t unit = cxx_hash(cxx_hash(0, whole_path ? whole_path : b->source),
                                   loader_join(b->arguments->preprocessing, "\n"));
    FILE *file = path ? fopen(path, "we") : stdout;
    const bool is_written = file && cxx_rewrite(text, length, unit, file, summary) && !ferror(file);
    if (!file || (path && fclose(file) != 0) || !is_written)
        return cli_fail("cannot write %s: %s", path ? path : "standard output", strerror(errno));
    return CLI_DONE;
}

static cli_status translate(build *b, const char *log, const char *path, cxx_summary *summary)
{
    char *text;
    size_t length;
    CLI_TRY(preprocess(b, ascend_command(b), log, &text, &length));
    const build before = *b;
    b->has_host_headers |= !b->toolchain->is_clang && strstr(text, "/host/definition.h\"");
    b->is_for_cpu_debug |= strstr(text, "/kernel/cpu_debug.h\"") != NULL;
    if (b->has_host_headers != before.has_host_headers ||
        b->is_for_cpu_debug != before.is_for_cpu_debug)
        CLI_TRY(preprocess(b, ascend_command(b), cxx_temporary("log"), &text, &length));
    return rewrite(b, text, length, path, summary);
}

/* What does not even preprocess as plain C++ is left to the Ascend C route to report. */
static bool is_plain(const build *b)
{
    char *text;
    size_t length;
    cxx_summary summary;
    return strcmp(b->source, "-") != 0 &&
           preprocess(b, plain_command(b), cxx_temporary("log"), &text, &length) == CLI_DONE &&
           !strstr(text, "__global__") && !strstr(text, "/kernel/language.h\"") &&
           rewrite(b, text, length, "/dev/null", &summary) == CLI_DONE && summary.launches == 0;
}

static void add_goal(const build *b, const char *language, const char *input, const char *output,
                     loader_list *command)
{
    static const char *const flags[] = {"-c", "-c", "-c", "-S", "-fsyntax-only", "-E", "-E"};
    LOADER_ADD(command, flags[b->arguments->goal], "-x", language, input);
    if (output)
        LOADER_ADD(command, "-o", output);
}

static cli_status start_compiler(const build *b, const char *input, const char *output,
                                 const char *log, pid_t *process)
{
    loader_list command = cxx_copy(b->toolchain->command);
    add_list(&command, code_flags(b));
    add_goal(b, "c++-cpp-output", input, output, &command);
    return cxx_start(command, log, process);
}

static cli_status compile_again(build b, const char *output, const char *log)
{
    const char *rewritten = cxx_temporary("ii");
    cxx_summary summary;
    pid_t process;
    CLI_TRY(translate(&b, log, rewritten, &summary));
    CLI_TRY(start_compiler(&b, rewritten, output, log, &process));
    return cxx_wait(process) == 0 ? CLI_DONE : CLI_FAILED;
}

static cli_status fail_with_log(const build *b, const char *log, const char *purpose)
{
    const char *messages = loader_read(log, NULL);
    fputs(messages ? messages : "", stderr);
    return cli_fail("%s does not compile for %s", b->source, purpose);
}

/* The other builds' messages would mostly repeat the first one's, so they are shown only if that
 * succeeds. */
static cli_status compile_ascend(build *b, const char *output)
{
    const cxx_goal goal = b->arguments->goal;
    const char *rewritten = goal == CXX_PREPROCESS ? output : cxx_temporary("ii");
    cxx_summary summary;
    CLI_TRY(translate(b, NULL, rewritten, &summary));
    if (goal == CXX_PREPROCESS)
        return CLI_DONE;

    const bool is_split = asc_chip_of(b->arguments->platform)->features & ASC_FEATURE_SPLIT_CORES;
    const bool has_cube = is_split && summary.needs_cube_build && goal != CXX_ASSEMBLY;
    const bool merges = has_cube && goal != CXX_SYNTAX;
    const bool instruments =
        summary.kernels && goal < CXX_ASSEMBLY && !b->is_for_cpu_debug &&
        (summary.has_threads || summary.has_registers || b->arguments->is_checked);
    const char *plain = instruments ? cxx_temporary("o") : output;
    const char *vector = merges ? cxx_temporary("o") : plain;
    const char *cube = merges ? cxx_temporary("o") : NULL, *log = cxx_temporary("log");
    const char *instrumented = instruments ? cxx_temporary("o") : NULL;
    build for_cube = *b, for_checker = *b;
    for_cube.is_cube = for_checker.is_instrumented = true;
    pid_t process;
    CLI_TRY(start_compiler(b, rewritten, vector, NULL, &process));
    const cli_status cube_status = has_cube ? compile_again(for_cube, cube, log) : CLI_DONE;
    const cli_status checker_status = instruments && cube_status == CLI_DONE
                                          ? compile_again(for_checker, instrumented, log)
                                          : CLI_DONE;
    if (cxx_wait(process) != 0)
        return cli_fail("%s does not compile", b->source);
    if (cube_status != CLI_DONE)
        return fail_with_log(b, log, "the cube cores");
    if (checker_status != CLI_DONE)
        return fail_with_log(b, log, "the checker");
    if (merges)
        CLI_TRY(cxx_merge(b->toolchain, vector, cube, plain));
    return instruments ? cxx_merge(b->toolchain, plain, instrumented, output) : CLI_DONE;
}

cli_status cxx_compile(const cxx_toolchain *toolchain, const cxx_arguments *arguments,
                       const cxx_source *source, const char *output, const char *target)
{
    build b = {toolchain,   arguments, source->path, target, cxx_copy(arguments->preprocessing),
               source->is_c};
    const char *launchers = cxx_launcher_headers(source->path);
    if (launchers)
        LOADER_ADD(&b.preprocessing, "-idirafter", launchers);
    const bool is_ascend = source->is_surely_ascend || !is_plain(&b);
    b.is_c &= !is_ascend;
    if (is_ascend && arguments->goal != CXX_DEPENDENCIES)
        return compile_ascend(&b, output);
    loader_list command = is_ascend ? ascend_command(&b) : plain_command(&b);
    if (!is_ascend)
        add_dependency_flags(&b, &command);
    add_goal(&b, b.is_c ? "c" : "c++", b.source, output, &command);
    return cxx_run(command, NULL) == CLI_DONE ? CLI_DONE
                                              : cli_fail("%s does not compile", b.source);
}
