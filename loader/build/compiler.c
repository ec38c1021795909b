/* A compilation's key is a hash of its command, and KEY.d lists the files that it last read. Its
 * object is named by a hash of the key and of those files, so it is found again only if they are
 * the same. Everything is written under a temporary name, so that runs can share the cache. */
#include "loader/build/compiler.h"

#include "loader/messages.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* FNV-1a. */
__extension__ typedef unsigned __int128 hash;

static hash mix(hash state, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        state = (state ^ (unsigned char)bytes[i]) * (((hash)1 << 88) + 0x13b);
    return state;
}

static hash mix_text(hash state, const char *text)
{
    return mix(state, text, strlen(text) + 1);
}

static hash hash_text(const char *text)
{
    return mix_text((hash)0x6c62272e07bb0142 << 64 | 0x62b821756295c58d, text);
}

static const char *cached(const loader_compiler *compiler, hash name, const char *extension)
{
    return loader_format("%s/%016" PRIx64 "%016" PRIx64 ".%s", compiler->cache,
                         (uint64_t)(name >> 64), (uint64_t)name, extension);
}

static const char *temporary(const char *path)
{
    return loader_format("%s.%d.tmp", path, getpid());
}

static asc_status publish(const char *from, const char *to)
{
    return rename(from, to) == 0
               ? ASC_OK
               : asc_fail(ASC_ERR_BUILD, "cannot write %s: %s", to, strerror(errno));
}

static asc_status find_cache(loader_compiler *compiler)
{
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!base || *base != '/') {
        if (!home || !*home)
            return asc_fail(ASC_ERR_BUILD,
                            "builds need a cache folder: set HOME or XDG_CACHE_HOME");
        base = loader_format("%s/.cache", home);
    }
    char *path = loader_format("%s/asccpu/", base);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, 0700) != 0 && errno != EEXIST)
            return asc_fail(ASC_ERR_BUILD,
                            "cannot make the cache folder %s: %s; XDG_CACHE_HOME moves it", path,
                            strerror(errno));
        *slash = '/';
    }
    compiler->cache = loader_format("%s/asccpu", base);
    return ASC_OK;
}

/* Beside the program if it is in a build folder, and else where they were installed, even if that
 * tree has moved. */
static asc_status find_headers(loader_compiler *compiler)
{
    char *program = LOADER_NEW(char, PATH_MAX);
    if (readlink("/proc/self/exe", program, PATH_MAX - 1) > 0)
        *strrchr(program, '/') = '\0';
    const char *const places[] = {
        loader_format("%s/compat/include", program), loader_format("%s/../compat/include", program),
        loader_format("%s/../include/asccpu-compat", program), ASC_COMPAT_HEADERS};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        if (access(loader_format("%s/kernel/kernel.h", places[i]), R_OK) == 0 &&
            (compiler->headers = realpath(places[i], LOADER_NEW(char, PATH_MAX))))
            return ASC_OK;
    return asc_fail(ASC_ERR_BUILD, "the Ascend C headers are not installed in %s",
                    ASC_COMPAT_HEADERS);
}

static const char *identify(const char *program)
{
    const loader_list folders = loader_split(strchr(program, '/') ? "." : getenv("PATH"), ":");
    for (size_t i = 0; i < folders.count; i++) {
        const char *path =
            *program == '/' ? program : loader_format("%s/%s", folders.items[i], program);
        struct stat file;
        if (access(path, X_OK) == 0 && stat(path, &file) == 0)
            return loader_format("%s %jd %jd", path, (intmax_t)file.st_size,
                                 (intmax_t)file.st_mtime);
    }
    return NULL;
}

static asc_status find_program(loader_compiler *compiler)
{
    compiler->command = loader_split(getenv("CXX"), " \t");
    if (compiler->command.count) {
        compiler->identity = identify(compiler->command.items[0]);
        return compiler->identity
                   ? ASC_OK
                   : asc_fail(ASC_ERR_BUILD, "CXX is '%s', which is no program", getenv("CXX"));
    }
    const loader_list usual = loader_split("c++ g++ clang++", " ");
    for (size_t i = 0; i < usual.count; i++)
        if ((compiler->identity = identify(usual.items[i]))) {
            loader_add(&compiler->command, usual.items[i]);
            return ASC_OK;
        }
    return asc_fail(ASC_ERR_BUILD, "no C++ compiler was found: install g++ or clang++, or set CXX");
}

asc_status loader_compiler_find(const loader_request *request, loader_list folders,
                                loader_compiler *compiler)
{
    ASC_TRY(find_program(compiler));
    ASC_TRY(find_headers(compiler));
    ASC_TRY(find_cache(compiler));
    /* Unoptimised code compiles fastest and debugs best, and the vector calls are in the library.
     * The rest makes g++ and clang++ accept and compute what the device's compiler does. */
    LOADER_ADD(&compiler->command, "-std=gnu++17", "-g", "-fPIC", "-fvisibility=hidden", "-w",
               "-Wno-narrowing", "-fpermissive", "-fsigned-char", "-fwrapv", "-fno-strict-aliasing",
               "-ffp-contract=off");
    const loader_list extra = loader_split(getenv("CXXFLAGS"), " \t");
    loader_add_all(&compiler->command, extra.items, extra.count);

    for (size_t i = 0; i < request->includes.count; i++) {
        const char *folder = realpath(request->includes.items[i], LOADER_NEW(char, PATH_MAX));
        if (!folder)
            return asc_fail(ASC_ERR_BUILD, "-I %s: %s", request->includes.items[i],
                            strerror(errno));
        loader_add(&compiler->folders, folder);
    }
    loader_add(&compiler->folders, compiler->headers);
    loader_add_all(&compiler->folders, folders.items, folders.count);
    return ASC_OK;
}

asc_status loader_store(const loader_compiler *compiler, const char *text, const char *extension,
                        const char **path)
{
    *path = cached(compiler, hash_text(text), extension);
    const char *there = loader_read(*path, NULL);
    if (there && strcmp(there, text) == 0)
        return ASC_OK;
    FILE *file = fopen(temporary(*path), "we");
    const bool written = file && fputs(text, file) >= 0;
    if (!file || fclose(file) != 0 || !written)
        return asc_fail(ASC_ERR_BUILD, "cannot write %s: %s", *path, strerror(errno));
    return publish(temporary(*path), *path);
}

/* The prerequisites of the make rule that the compiler wrote. */
static loader_list dependencies(const char *path)
{
    char *rule = loader_read(path, NULL), *from = rule ? strchr(rule, ':') : NULL, *to = rule;
    if (!from)
        return (loader_list){0};
    for (from++; *from; from++) {
        const bool escapes =
            (*from == '\\' && from[1] && strchr(" #\n", from[1])) || strncmp(from, "$$", 2) == 0;
        from += escapes;
        *to++ = (char)(*from == ' ' && !escapes ? '\n' : *from);
    }
    *to = '\0';
    return loader_split(rule, "\n");
}

typedef struct {
    const loader_unit *unit;
    loader_list command;
    hash key;
    const char *object; /* NULL until there is one */
    pid_t process;
    struct timespec started;
} job;

/* NULL if a file is gone. */
static const char *object_for(const loader_compiler *compiler, const job *work, loader_list files)
{
    hash name = work->key;
    for (size_t i = 0; i < files.count; i++) {
        size_t size;
        const char *bytes = loader_read(files.items[i], &size);
        if (!bytes)
            return NULL;
        name = mix(mix_text(name, files.items[i]), bytes, size + 1);
        /* A new header of the same name may hide this one. */
        for (size_t f = 0; f < compiler->folders.count && !work->unit->stands_alone; f++)
            if (access(loader_format("%s/%s", compiler->folders.items[f], basename(files.items[i])),
                       F_OK) == 0)
                name = mix_text(name, compiler->folders.items[f]);
    }
    return files.count ? cached(compiler, name, "o") : NULL;
}

static job look_up(const loader_compiler *compiler, const loader_unit *unit)
{
    job work = {unit};
    loader_add_all(&work.command, compiler->command.items, compiler->command.count);
    for (size_t i = 0; i < compiler->folders.count; i++)
        if (!unit->stands_alone || compiler->folders.items[i] == compiler->headers)
            LOADER_ADD(&work.command, "-I", compiler->folders.items[i]);
    loader_add_all(&work.command, unit->flags.items, unit->flags.count);
    LOADER_ADD(&work.command, "-c", unit->source);
    work.key = mix_text(hash_text(compiler->identity), loader_join(work.command, "\n"));
    const char *object = object_for(compiler, &work, dependencies(cached(compiler, work.key, "d")));
    work.object = object && access(object, R_OK) == 0 ? object : NULL;
    return work;
}

bool loader_is_cached(const loader_compiler *compiler, const loader_unit *unit)
{
    return look_up(compiler, unit).object;
}

/* Its messages go to `log`, so that those of several do not mingle. */
static asc_status start(loader_list command, const char *log, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    const int error =
        posix_spawnp(process, command.items[0], &actions, NULL, (char **)command.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error ? asc_fail(ASC_ERR_BUILD, "cannot run %s with its messages in %s: %s",
                            command.items[0], log, strerror(error))
                 : ASC_OK;
}

static bool succeeds(pid_t process, const char *log, bool shows_errors)
{
    int status = 1;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    const char *messages = loader_read(log, NULL);
    if (status != 0 && messages && shows_errors)
        loader_say(messages);
    unlink(log);
    return status == 0;
}

static asc_status start_job(const loader_compiler *compiler, job *work)
{
    LOADER_ADD(&work->command, "-MMD", "-MT", "object", "-MF",
               temporary(cached(compiler, work->key, "d")), "-o",
               temporary(cached(compiler, work->key, "o")));
    clock_gettime(CLOCK_REALTIME, &work->started);
    return start(work->command, temporary(cached(compiler, work->key, "log")), &work->process);
}

static bool changed_while_compiling(const job *work, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return true;
    const double age = (double)(work->started.tv_sec - file.st_ctim.tv_sec) +
                       1e-9 * (double)(work->started.tv_nsec - file.st_ctim.tv_nsec);
    return age < 0 && file.st_ctim.tv_sec <= time(NULL); /* a file server's clock may be ahead */
}

static asc_status finish_job(const loader_compiler *compiler, job *work, bool shows_errors)
{
    const char *rule = cached(compiler, work->key, "d");
    const char *made = temporary(cached(compiler, work->key, "o"));
    asc_status status = ASC_OK;
    if (!succeeds(work->process, temporary(cached(compiler, work->key, "log")), shows_errors))
        status =
            shows_errors ? asc_fail(ASC_ERR_BUILD, "the operator does not compile") : ASC_ERR_BUILD;
    const loader_list files = dependencies(temporary(rule));
    work->object = object_for(compiler, work, files);
    for (size_t i = 0; i < files.count && status == ASC_OK; i++)
        if (changed_while_compiling(work, files.items[i]))
            status = asc_fail(ASC_ERR_BUILD, "%s changed while it was being compiled: run again",
                              files.items[i]);
    if (status == ASC_OK)
        status = work->object ? publish(made, work->object)
                              : asc_fail(ASC_ERR_BUILD, "%s did not list the files that it read",
                                         work->command.items[0]);
    if (status == ASC_OK)
        status = publish(temporary(rule), rule);
    unlink(made);
    unlink(temporary(rule));
    return status;
}

static asc_status compile_all(const loader_compiler *compiler, job *jobs, size_t count)
{
    cpu_set_t cpus;
    const size_t most =
        sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
    asc_status status = ASC_OK;
    for (size_t oldest = 0, next = 0, running = 0; oldest < count; oldest++) {
        for (; next < count && running < most && status == ASC_OK; next++)
            if (!jobs[next].object && (status = start_job(compiler, &jobs[next])) == ASC_OK)
                running++;
        if (!jobs[oldest].process)
            continue;
        running--;
        if (finish_job(compiler, &jobs[oldest],
                       status == ASC_OK && !jobs[oldest].unit->is_a_trial) != ASC_OK)
            status = ASC_ERR_BUILD;
    }
    return status;
}

asc_status loader_build(const loader_compiler *compiler, const loader_unit *units, size_t count,
                        void **library)
{
    job *jobs = LOADER_NEW(job, count);
    for (size_t i = 0; i < count; i++)
        jobs[i] = look_up(compiler, &units[i]);
    ASC_TRY(compile_all(compiler, jobs, count));

    loader_list command = {0};
    loader_add_all(&command, compiler->command.items, compiler->command.count);
    LOADER_ADD(&command, "-shared");
    for (size_t i = 0; i < count; i++)
        loader_add(&command, jobs[i].object);
    const hash name = hash_text(loader_join(command, "\n"));
    const char *path = cached(compiler, name, "so"),
               *log = temporary(cached(compiler, name, "log"));
    if (access(path, R_OK) != 0) {
        pid_t process;
        LOADER_ADD(&command, "-o", temporary(path));
        ASC_TRY(start(command, log, &process));
        if (!succeeds(process, log, true))
            return asc_fail(ASC_ERR_BUILD, "the operator does not link");
        ASC_TRY(publish(temporary(path), path));
    }
    /* The library's calls are those of this process. */
    *library = dlopen(path, RTLD_NOW);
    return *library ? ASC_OK : asc_fail(ASC_ERR_BUILD, "cannot load the operator: %s", dlerror());
}
