#include "loader/helper/server.h"

#include "loader/build/coverage.h"
#include "loader/helper/describe.h"
#include "loader/helper/launch.h"
#include "loader/helper/watch.h"

#include <asccpu/check.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct loader_server {
    loader_status *status;
    loader_wire storage; /* of the request that `loaded` points to */
    loader_operator loaded;
    bool is_loaded;
    loader_launcher launcher;
};

asc_status loader_server_create(int memory, loader_server **made)
{
    loader_server *server = calloc(1, sizeof *server);
    void *status =
        server ? mmap(NULL, LOADER_STATUS_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0)
               : MAP_FAILED;
    if (status == MAP_FAILED) {
        free(server);
        return asc_fail(ASC_ERR_MEMORY, "cannot map the memory that a helper shares");
    }
    server->status = status;
    server->launcher.slots.memory = memory;
    *made = server;
    return ASC_OK;
}

void loader_server_free(loader_server *server)
{
    if (!server)
        return;
    loader_launcher_free(&server->launcher);
    munmap(server->status, LOADER_STATUS_BYTES);
    loader_wire_free(&server->storage);
    free(server);
}

const char *loader_server_cache(const loader_server *server)
{
    return server->loaded.compiler.cache.folder;
}

static asc_status load(loader_server *server, const loader_request *sources)
{
    if (server->is_loaded)
        return ASC_OK;
    loader_enter(ASC_STAGE_BUILD);
    loader_wire_free(&server->storage);
    loader_transfer_request(&server->storage, &sources);
    loader_wire_rewind(&server->storage);
    if (!loader_transfer_request(&server->storage, &sources))
        return asc_fail(ASC_ERR_MEMORY, "out of memory for an operator");
    const asc_status status = loader_operator_load(sources, &server->loaded);
    server->is_loaded = status == ASC_OK;
    if (server->is_loaded)
        loader_keep_all();
    else
        server->loaded = (loader_operator){0};
    return status;
}

static asc_status perform(loader_server *server, const loader_question *question,
                          asc_call_result *result)
{
    const asc_goal goal = question->call.goal;
    ASC_TRY(load(server, question->sources));
    const loader_operator *loaded = &server->loaded;
    if (goal == ASC_GOAL_RUN || goal == ASC_GOAL_INFER || goal == ASC_GOAL_TILE)
        return loader_launch(&server->launcher, loaded, &question->call, result);
    loader_enter(ASC_STAGE_BUILD);
    if (goal == ASC_GOAL_DESCRIBE || goal == ASC_GOAL_KEYS) {
        result->definition = loader_describe(loaded, goal == ASC_GOAL_KEYS);
        return ASC_OK;
    }
    if (goal == ASC_GOAL_COVERAGE)
        return loader_coverage(&loaded->compiler, &result->coverage);
    result->platform = loaded->platform;
    return loader_operator_build(loaded, goal == ASC_GOAL_BUILD_ALL);
}

static void find_writers(const loader_server *server, const loader_question *question,
                         loader_answer *answer)
{
    const char *address = loader_output_data(&server->launcher, question->output);
    if (!address || !asc_last_check())
        return;
    const uint32_t count = asc_last_check_writers(address + question->byte, NULL, 0);
    uint32_t *writers = LOADER_NEW(uint32_t, count);
    answer->writer_count = asc_last_check_writers(address + question->byte, writers, count);
    answer->writers = writers;
}

static void answer_question(loader_server *server, const loader_question *question,
                            loader_answer *answer)
{
    asc_call_result *result = &answer->result;
    if (question->asks_writers) {
        find_writers(server, question, answer);
        return;
    }
    loader_watch(server->status);
    server->launcher.slots.in_place = question->in_place;
    result->status = perform(server, question, result);
    if (result->status != ASC_OK) {
        result->stage = server->status->stage;
        result->message = loader_format("%s", asc_last_error());
    }
    answer->memory_end = server->launcher.slots.end;
    fflush(stdout);
    loader_enter(ASC_STAGE_NONE);
}

bool loader_server_ask(loader_server *server, loader_wire *question, loader_wire *answer)
{
    /* Only without a helper process can two threads come here. */
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    const loader_question *asked;
    loader_wire_rewind(question);
    if (!loader_transfer_question(question, &asked))
        return false;
    pthread_mutex_lock(&turn);
    loader_answer given = {.result.message = ""};
    answer_question(server, asked, &given);
    const bool is_written = loader_transfer_answer(answer, &(const loader_answer *){&given});
    loader_wire_rewind(answer);
    loader_release();
    pthread_mutex_unlock(&turn);
    return is_written;
}
