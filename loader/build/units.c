/* A compilation's key is a digest of its command, and KEY.d lists the files that it last read. Its
 * product is named by a digest of the key and of those files, so it is found again only if they are
 * the same. Our own headers count without their folder, so that an installed tree can move. */
#include "loader/build/units.h"

#include "loader/build/tools.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PRECOMPILED = 16 }; /* each takes up to 100 MB */
enum { MOST_TRIES = 3 };        /* while an editor goes on saving */

static const char *const extensions[] = {[LOADER_OBJECT] = "o",
                                         [LOADER_PREPROCESSED] = "ii",
                                         [LOADER_EXPANDED] = "ii",
                                         [LOADER_PRECOMPILED] = "h.gch"};

typedef struct {
    loader_unit *unit;
    const char *key;
    const loader_unit *prelude; /* precompiled, or NULL */
    loader_tool tool;
    struct timespec since; /* from when its files must have been as they are */
    int tries;
} job;

loader_build loader_build_start(const loader_compiler *compiler)
{
    loader_build build = {compiler};
    clock_gettime(CLOCK_REALTIME, &build.started);
    return build;
}

const char *loader_build_digest(loader_build *build, const char *path)
{
    const void **digest = loader_map_at(&build->digests, path);
    return *digest ? *digest : (*digest = loader_digest_file(path));
}

static loader_list command_with(const loader_compiler *compiler, const loader_unit *unit,
                                const char *prelude)
{
    loader_list command = {0};
    loader_append(&command, compiler->program);
    loader_append(&command, compiler->flags);
    loader_append(&command, unit->flags);
    if (prelude)
        LOADER_ADD(&command, "-include", prelude);
    loader_append(&command, compiler->user_flags);
    for (size_t i = 0; i < unit->folders.count; i++)
        LOADER_ADD(&command, "-I", loader_cache_plain(&compiler->cache, unit->folders.items[i]));
    if (unit->product == LOADER_PRECOMPILED)
        loader_add(&command, "-xc++-header");
    const char *folder = loader_cache_plain(&compiler->cache, loader_parent(unit->source));
    const bool is_text = unit->product == LOADER_PREPROCESSED || unit->product == LOADER_EXPANDED;
    LOADER_ADD(&command, is_text ? "-E" : "-c", loader_path(folder, basename(unit->source)));
    return command;
}

loader_list loader_unit_command(const loader_compiler *compiler, const loader_unit *unit)
{
    return command_with(compiler, unit,
                        unit->prelude ? loader_path(compiler->headers, unit->prelude) : NULL);
}

static const char *portable(const loader_compiler *compiler, const char *path)
{
    const char *rest = loader_below(path, compiler->headers);
    return rest ? loader_format("//%s", rest) : loader_is(path, compiler->headers) ? "//" : path;
}

static const char *key_of(const loader_compiler *compiler, const loader_unit *unit)
{
    const loader_list command = loader_unit_command(compiler, unit);
    loader_list facts = {0};
    LOADER_ADD(&facts, compiler->identity, unit->headers ? unit->headers : "");
    for (size_t i = compiler->program.count; i < command.count; i++)
        loader_add(&facts, portable(compiler, command.items[i]));
    return loader_digest(loader_join(facts, "\n"));
}

/* NULL if a file is gone. */
static const char *product_name(loader_build *build, const job *work, loader_list files)
{
    loader_list facts = {0};
    loader_add(&facts, work->key);
    for (size_t i = 0; i < files.count; i++) {
        const char *digest = loader_build_digest(build, files.items[i]);
        if (!digest)
            return NULL;
        LOADER_ADD(&facts, portable(build->compiler, files.items[i]), digest);
    }
    return loader_format("%s.%s", loader_digest(loader_join(facts, "\n")),
                         extensions[work->unit->product]);
}

const char *loader_notes_of(const char *object)
{
    return loader_format("%s.gcno", object);
}

static bool has_notes(const loader_unit *unit)
{
    return unit->product == LOADER_OBJECT && loader_contains(unit->flags, "--coverage");
}

static bool look_in(loader_build *build, const char *folder, const job *work)
{
    loader_list files =
        loader_split(loader_read(loader_format("%s/%s.d", folder, work->key), NULL), "\n");
    for (size_t i = 0; i < files.count; i++)
        if (loader_starts(files.items[i], "//"))
            files.items[i] = loader_path(build->compiler->headers, files.items[i] + 2);
    const char *name = files.count ? product_name(build, work, files) : NULL;
    if (!name || !loader_cache_holds(loader_path(folder, name)) ||
        (has_notes(work->unit) && !loader_cache_holds(loader_notes_of(loader_path(folder, name)))))
        return false;
    work->unit->output = loader_path(folder, name);
    work->unit->files = files;
    return true;
}

static job look_up(loader_build *build, loader_unit *unit)
{
    const loader_cache *cache = &build->compiler->cache;
    const job work = {unit, key_of(build->compiler, unit)};
    unit->output = unit->errors = NULL;
    if (!cache->installed || !look_in(build, cache->installed, &work))
        look_in(build, cache->folder, &work);
    return work;
}

bool loader_unit_is_cached(loader_build *build, loader_unit *unit)
{
    look_up(build, unit);
    return unit->output;
}

static const char *draft_of(const loader_build *build, const job *work, const char *extension)
{
    return loader_draft(loader_cache_path(&build->compiler->cache, work->key, extension));
}

/* The compiler is told of NAME.h, and takes NAME.h.gch in its place. */
static const char *header_of(const loader_unit *precompiled)
{
    const char *path = precompiled->output;
    return loader_format("%.*s", (int)(strlen(path) - strlen(".gch")), path);
}

static asc_status start(loader_build *build, job *work)
{
    const loader_compiler *compiler = build->compiler;
    loader_list command = work->prelude
                              ? command_with(compiler, work->unit, header_of(work->prelude))
                              : loader_unit_command(compiler, work->unit);
    work->since = build->started;
    if (work->unit->is_only_a_trial)
        loader_add(&command, "-Wfatal-errors");
    if (work->unit->product == LOADER_PRECOMPILED && compiler->is_clang)
        LOADER_ADD(&command, "-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates");
    LOADER_ADD(&command, compiler->is_clang ? "-ferror-limit=20" : "-fmax-errors=20", "-MD", "-MT",
               "product", "-MF", draft_of(build, work, "d"), "-o", draft_of(build, work, "out"));
    return loader_tool_start(&compiler->cache, command, &work->tool);
}

/* The prerequisites of the make rule that the compiler wrote. */
static loader_list prerequisites(const char *path)
{
    char *rule = loader_read(path, NULL), *from = rule ? strchr(rule, ':') : NULL, *to = rule;
    if (!from)
        return (loader_list){0};
    for (from++; *from; from++) {
        const bool escapes =
            (*from == '\\' && from[1] && strchr(" \t#\n", from[1])) || loader_starts(from, "$$");
        from += escapes;
        *to++ = (char)(*from == ' ' && !escapes ? '\n' : *from);
    }
    *to = '\0';
    return loader_split(rule, "\n");
}

static bool has_changed(const loader_build *build, const job *work, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return true;
    const double age = (double)(work->since.tv_sec - file.st_ctim.tv_sec) +
                       1e-9 * (double)(work->since.tv_nsec - file.st_ctim.tv_nsec);
    return age < 0 && file.st_ctim.tv_sec <= time(NULL) && /* a file server's clock may be ahead */
           !loader_below(path, build->compiler->cache.folder);
}

static asc_status keep_the_authors_text(const char *path)
{
    char *text = loader_read(path, NULL), *rest = text ? strstr(text, LOADER_START_MARK) : NULL;
    loader_list kept = {0};
    bool is_the_systems = false;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (loader_starts(line, "# ") && strchr(line, '"'))
            is_the_systems = strchr(strrchr(line, '"'), '3');
        else if (*line && !is_the_systems)
            loader_add(&kept, line);
    return loader_write(path, path, loader_join(kept, "\n"));
}

/* The unit is left without an output, for another try. */
static asc_status start_over(loader_build *build, job *work, const char *changed)
{
    clock_gettime(CLOCK_REALTIME, &build->started);
    build->digests = (loader_map){0};
    return ++work->tries < MOST_TRIES
               ? ASC_OK
               : asc_fail(ASC_ERR_BUILD, "%s keeps changing while it is compiled", changed);
}

static asc_status publish(loader_build *build, job *work)
{
    const loader_cache *cache = &build->compiler->cache;
    loader_unit *unit = work->unit;
    const loader_list listed = prerequisites(draft_of(build, work, "d"));
    loader_list files = {0}, lines = {0};
    if (work->prelude)
        loader_append(&files, work->prelude->files);
    for (size_t i = 0; i < listed.count; i++)
        if (!work->prelude || !loader_starts(listed.items[i], header_of(work->prelude)))
            loader_add(&files, listed.items[i]);

    const char *name = listed.count ? product_name(build, work, files) : NULL;
    for (size_t i = 0; i < files.count; i++) {
        if (has_changed(build, work, files.items[i]))
            return start_over(build, work, files.items[i]);
        loader_add(&lines, portable(build->compiler, files.items[i]));
    }
    if (!name)
        return asc_fail(ASC_ERR_BUILD, "%s did not list the files that it read",
                        build->compiler->program.items[0]);
    if (unit->product == LOADER_PREPROCESSED)
        ASC_TRY(keep_the_authors_text(draft_of(build, work, "out")));
    unit->output = loader_path(cache->folder, name);
    unit->files = files;
    /* The notes bear the stamp of this very object, and the name of its draft. */
    if (has_notes(unit)) {
        const char *notes =
            loader_cache_path(cache, work->key, loader_format("out.%d.gcno", getpid()));
        if (!loader_cache_holds(unit->output) ||
            !loader_cache_holds(loader_notes_of(unit->output))) {
            unlink(unit->output);
            unlink(loader_notes_of(unit->output));
        }
        ASC_TRY(loader_cache_publish(cache, notes, loader_notes_of(unit->output)));
    }
    /* A compiler that refuses the precompiled form reads this. */
    if (unit->product == LOADER_PRECOMPILED)
        ASC_TRY(
            loader_cache_note(cache, header_of(unit),
                              loader_format("#include <%s>\n",
                                            loader_below(unit->source, build->compiler->headers))));
    ASC_TRY(loader_cache_publish(cache, draft_of(build, work, "out"), unit->output));
    return loader_cache_note(cache, loader_cache_path(cache, work->key, "d"),
                             loader_join(lines, "\n"));
}

static asc_status finish(loader_build *build, job *work)
{
    const char *printed;
    asc_status status = ASC_OK;
    if (loader_tool_finish(&work->tool, &printed))
        status = publish(build, work);
    else
        work->unit->errors = printed;
    work->tool.id = 0;
    unlink(draft_of(build, work, "out"));
    unlink(draft_of(build, work, "d"));
    return status;
}

/* Waiting for any child could take one that is not ours, so several are polled. */
static job *next_to_end(job *jobs, size_t count, size_t running)
{
    for (;; nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL))
        for (job *work = jobs; work < jobs + count; work++)
            if (work->tool.id && (running == 1 || loader_tool_has_ended(&work->tool)))
                return work;
}

static asc_status run_jobs(loader_build *build, job *jobs, size_t count)
{
    const size_t most = loader_tool_limit();
    asc_status status = ASC_OK;
    bool goes_on = true;
    for (size_t next = 0, running = 0;; running--) {
        for (; next < count && running < most && goes_on && status == ASC_OK; next++)
            if (!jobs[next].unit->output && (status = start(build, &jobs[next])) == ASC_OK)
                running++;
        if (!running)
            return status;
        job *ended = next_to_end(jobs, next, running);
        asc_status outcome = finish(build, ended);
        if (outcome == ASC_OK && !ended->unit->output && !ended->unit->errors &&
            (outcome = start(build, ended)) == ASC_OK)
            running++;
        status = status == ASC_OK ? outcome : status;
        goes_on = goes_on && (!ended->unit->errors || ended->unit->may_fail);
    }
}

loader_unit loader_prelude_of(const loader_compiler *compiler, const loader_unit *unit)
{
    loader_unit header = {loader_path(compiler->headers, unit->prelude), LOADER_PRECOMPILED,
                          .flags = unit->flags};
    loader_add(&header.folders, compiler->headers);
    return header;
}

/* Precompiling costs as much as two or three uses save, so it waits for a sign of more to come. */
static asc_status find_prelude(loader_build *build, const loader_unit *unit, bool is_wanted,
                               const loader_unit **precompiled)
{
    const loader_compiler *compiler = build->compiler;
    const loader_cache *cache = &compiler->cache;
    loader_unit *header = LOADER_NEW(loader_unit, 1);
    *header = loader_prelude_of(compiler, unit);
    job work = look_up(build, header);
    const char *uses = loader_cache_path(cache, work.key, "uses"),
               *before = loader_read(uses, NULL);
    *precompiled = NULL;
    if (!header->output && !is_wanted && (!before || strlen(before) < 2))
        return loader_cache_note(cache, uses, before ? "++" : "+");
    if (!header->output) {
        loader_cache_trim(cache, extensions[LOADER_PRECOMPILED], MOST_PRECOMPILED - 1);
        ASC_TRY(run_jobs(build, &work, 1));
    }
    if (!header->output)
        return ASC_OK; /* the unit itself will show what is wrong */
    *precompiled = header;
    if (loader_below(header->output, cache->folder))
        utimensat(AT_FDCWD, header->output, NULL, 0);
    return ASC_OK;
}

static bool share_a_prelude(const loader_unit *a, const loader_unit *b)
{
    return a->prelude && b->prelude && loader_is(a->prelude, b->prelude) &&
           loader_is(loader_join(a->flags, "\n"), loader_join(b->flags, "\n"));
}

asc_status loader_compile(loader_build *build, loader_unit *units, size_t count)
{
    job *jobs = LOADER_NEW(job, count);
    for (size_t i = 0; i < count; i++)
        jobs[i] = units[i].output ? (job){&units[i]} : look_up(build, &units[i]);
    for (size_t i = 0; i < count; i++) {
        if (units[i].output || !units[i].prelude || jobs[i].prelude)
            continue;
        size_t users = 0;
        for (size_t other = i; other < count; other++)
            users += !units[other].output && share_a_prelude(&units[i], &units[other]);
        ASC_TRY(find_prelude(build, &units[i], users > 3, &jobs[i].prelude));
        for (size_t other = i + 1; other < count; other++)
            if (share_a_prelude(&units[i], &units[other]))
                jobs[other].prelude = jobs[i].prelude;
    }
    return run_jobs(build, jobs, count);
}

asc_status loader_link(const loader_compiler *compiler, loader_list inputs, const char **library)
{
    loader_list command = {0};
    loader_append(&command, compiler->program);
    loader_append(&command, compiler->flags);
    loader_add(&command, "-shared");
    loader_append(&command, inputs);
    loader_append(&command, compiler->user_flags);
    /* An object that was made again may differ, as in its stamp for gcov. */
    const char *first = loader_digest_file(inputs.items[0]);
    const char *facts = loader_format("%s\n%s", first ? first : "", loader_join(command, "\n"));
    *library = loader_cache_path(&compiler->cache, loader_digest(facts), "so");
    if (loader_cache_holds(*library))
        return ASC_OK;
    const char *printed;
    LOADER_ADD(&command, "-o", loader_draft(*library));
    if (loader_tool_run(&compiler->cache, command, &printed) != ASC_OK)
        return asc_fail(ASC_ERR_BUILD, "the operator does not link");
    return loader_cache_publish(&compiler->cache, loader_draft(*library), *library);
}

asc_status loader_undefined(const loader_compiler *compiler, const char *path, bool demangled,
                            loader_list *symbols)
{
    const loader_cache *cache = &compiler->cache;
    const char *kept = loader_cache_path(cache, loader_stem(path), demangled ? "names" : "symbols");
    const char *printed = loader_cache_holds(kept) ? loader_read(kept, NULL) : NULL;
    if (!printed) {
        loader_list command = {0};
        LOADER_ADD(&command, "nm", "--undefined-only", "--no-sort", path);
        if (demangled)
            loader_add(&command, "--demangle");
        ASC_TRY(loader_tool_run(cache, command, &printed));
        ASC_TRY(loader_write(loader_draft(kept), loader_draft(kept), printed));
        ASC_TRY(loader_cache_publish(cache, loader_draft(kept), kept));
    }
    const loader_list lines = loader_split(printed, "\n");
    *symbols = (loader_list){0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " ");
        if (loader_starts(line, "U "))
            loader_add(symbols, line + 2);
    }
    return ASC_OK;
}
