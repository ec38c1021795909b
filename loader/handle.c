#include "loader/handle.h"

#include "runtime/core/lock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_IDLE_HELPERS = 16 };

static size_t length_of(const char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static void free_words(char **words)
{
    for (size_t i = 0; words && words[i]; i++)
        free(words[i]);
    free((void *)words);
}

static char *full_path(const char *path)
{
    return realpath(path, NULL);
}

/* A later helper may start in another working folder, so paths are made whole. */
static asc_status copy_words(const char *const *words, char *(*copy)(const char *), char ***copies)
{
    const size_t count = length_of(words);
    if (!(*copies = (char **)calloc(count + 1, sizeof **copies)))
        return asc_fail(ASC_ERR_MEMORY, "out of memory for an operator");
    for (size_t i = 0; i < count; i++)
        if (!((*copies)[i] = copy(words[i])))
            return asc_fail(errno == ENOMEM ? ASC_ERR_MEMORY : ASC_ERR_FILE, "%s: %s", words[i],
                            strerror(errno));
    return ASC_OK;
}

static loader_list list_of(const char *const *words)
{
    return (loader_list){(const char **)words, length_of(words)};
}

static asc_status choose_platform(asc_platform asked, asc_platform *platform)
{
    const char *variable = getenv("ASC_PLATFORM");
    asc_launch_info info;
    ASC_TRY(asc_launch_describe(1, &(asc_launch_options){.platform = asked}, &info));
    *platform = asked || (variable && *variable) ? info.platform : ASC_PLATFORM_DEFAULT;
    return ASC_OK;
}

static asc_status keep_sources(asc_operator *op, const char *folder,
                               const asc_open_options *options)
{
    char **folders = NULL, **includes = NULL, **checkouts = NULL;
    loader_request request = {.name = options->name,
                              .defines = list_of(options->defines),
                              .explain = options->flags & ASC_OPEN_EXPLAIN,
                              .sanitize = options->flags & ASC_OPEN_SANITIZE,
                              .coverage = options->flags & ASC_OPEN_COVERAGE};
    asc_status status = choose_platform(options->platform, &request.platform);
    if (status == ASC_OK)
        status = copy_words((const char *[]){folder, NULL}, full_path, &folders);
    if (status == ASC_OK)
        status = copy_words(options->includes, full_path, &includes);
    if (status == ASC_OK)
        status = copy_words(options->checkouts, full_path, &checkouts);
    if (status == ASC_OK) {
        request.folder = folders[0];
        request.includes = list_of((const char *const *)includes);
        request.checkouts = list_of((const char *const *)checkouts);
        loader_transfer_request(&op->storage, &(const loader_request *){&request});
        loader_wire_rewind(&op->storage);
        if (!loader_transfer_request(&op->storage, &op->sources))
            status = asc_fail(ASC_ERR_MEMORY, "out of memory for an operator");
    }
    free_words(folders);
    free_words(includes);
    free_words(checkouts);
    return status;
}

asc_status asc_operator_open(const char *folder, const asc_open_options *options, asc_operator **op)
{
    static const asc_open_options defaults;
    options = options ? options : &defaults;
    if (!folder || !op)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_operator_open: a pointer is NULL");
    *op = NULL;
    if (!ASC_RESERVED_IS_ZERO(options) || options->flags >= 2 * ASC_OPEN_IN_PROCESS)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_operator_open: an unknown flag or option is set");
    if (options->flags & ASC_OPEN_IN_PROCESS &&
        options->flags & (ASC_OPEN_SANITIZE | ASC_OPEN_CAPTURE))
        return asc_fail(ASC_ERR_ARGUMENT, "sanitizers and capturing need a helper process");
    asc_operator *made = calloc(1, sizeof *made);
    if (!made)
        return asc_fail(ASC_ERR_MEMORY, "out of memory for an operator");
    made->flags = options->flags;
    asc_status status = keep_sources(made, folder, options);
    if (status == ASC_OK)
        status = copy_words((const char *const *)environ, strdup, &made->environment);
    if (status == ASC_OK)
        *op = made;
    else
        asc_operator_close(made);
    return status;
}

static loader_process *pop_idle(asc_operator *op)
{
    asc_lock();
    loader_process *process = op->idle;
    if (process)
        op->idle = process->next_idle;
    asc_unlock();
    return process;
}

void asc_operator_close(asc_operator *op)
{
    if (!op)
        return;
    for (loader_process *process; (process = pop_idle(op));)
        loader_process_free(process);
    free_words(op->environment);
    loader_wire_free(&op->storage);
    free(op);
}

asc_status loader_helper_take(asc_operator *op, loader_process **process)
{
    while ((*process = pop_idle(op))) {
        if (loader_process_is_ready(*process))
            return ASC_OK;
        loader_process_free(*process);
    }
    return loader_process_start(op->flags, op->environment, process);
}

void loader_helper_give_back(asc_operator *op, loader_process *process)
{
    size_t count = 0;
    asc_lock();
    for (const loader_process *idle = op->idle; idle; idle = idle->next_idle)
        count++;
    const bool stays = count < MOST_IDLE_HELPERS && (process->id || process->server);
    if (stays) {
        process->next_idle = op->idle;
        op->idle = process;
    }
    asc_unlock();
    if (!stays)
        loader_process_free(process);
}
