/* One call, from its question to its answer. */
#include "loader/ending.h"
#include "loader/handover.h"
#include "loader/helper/server.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEPT_TEXT_BYTES = 1 << 20, READ_BYTES = 1 << 16 };

typedef struct {
    char *text;
    size_t length;
} captured;

struct asc_job {
    asc_operator *op;
    loader_process *process;
    double timeout;
    asc_call_result *result; /* in one of the next two */
    loader_wire answer;
    loader_ending ending;
    uint64_t memory_end;
    captured streams[LOADER_STREAMS];
};

/* One read empties a pipe. */
static void capture(int descriptor, captured *stream)
{
    if (stream->length > 2 * (size_t)KEPT_TEXT_BYTES) {
        memmove(stream->text, stream->text + stream->length - KEPT_TEXT_BYTES, KEPT_TEXT_BYTES + 1);
        stream->length = KEPT_TEXT_BYTES;
    }
    char *text = realloc(stream->text, stream->length + READ_BYTES + 1);
    if (!text)
        return;
    const ssize_t got = read(descriptor, text + stream->length, READ_BYTES);
    stream->text = text;
    stream->length += got > 0 ? (size_t)got : 0;
    text[stream->length] = '\0';
}

static void finish(asc_job *job, asc_call_result *result)
{
    const char *none = job->op->flags & ASC_OPEN_CAPTURE ? "" : NULL;
    result->printed = job->streams[0].text ? job->streams[0].text : none;
    result->logged = job->streams[1].text ? job->streams[1].text : none;
    job->result = result;
    if (result->status != ASC_OK)
        asc_set_error("%s", result->message);
}

static void finish_without_answer(asc_job *job)
{
    for (int i = 0; i < LOADER_STREAMS; i++)
        if (job->process->streams[i] >= 0)
            capture(job->process->streams[i], &job->streams[i]);
    finish(job, &job->ending.result);
}

static void fail_here(asc_job *job, asc_status status)
{
    snprintf(job->ending.message, sizeof job->ending.message, "%s", asc_last_error());
    job->ending.result = (asc_call_result){status, .message = job->ending.message};
    finish(job, &job->ending.result);
}

static bool is_sound(const loader_answer *answer)
{
    const asc_call_result *result = &answer->result;
    bool sound = result->message && (result->outputs || !result->output_count);
    for (uint64_t i = 0; sound && result->has_data && i < result->output_count; i++) {
        const uint64_t offset = (uintptr_t)result->outputs[i].tensor.data;
        sound = offset <= answer->memory_end &&
                asc_tensor_bytes(&result->outputs[i].tensor) <= answer->memory_end - offset;
    }
    return sound;
}

static void take_answer(asc_job *job, bool has_come)
{
    const loader_answer *answer;
    if (!has_come || !loader_transfer_answer(&job->answer, &answer) || !is_sound(answer)) {
        loader_end_by_crash(job->process, &job->ending);
        finish_without_answer(job);
        return;
    }
    const asc_status status = loader_process_map(job->process, answer->memory_end);
    if (status != ASC_OK) {
        fail_here(job, status);
        return;
    }
    asc_call_result *result = (asc_call_result *)&answer->result;
    for (uint64_t i = 0; i < result->output_count; i++) {
        asc_tensor *tensor = (asc_tensor *)&result->outputs[i].tensor;
        tensor->data = result->has_data ? job->process->mapping + (uintptr_t)tensor->data : NULL;
    }
    job->memory_end = answer->memory_end;
    finish(job, result);
}

asc_status asc_operator_start(asc_operator *op, const asc_call *call, asc_job **job)
{
    if (job)
        *job = NULL;
    if (!op || !call || !job)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_operator_start: a pointer is NULL");
    ASC_TRY(loader_call_validate(call));
    if (call->timeout && op->flags & ASC_OPEN_IN_PROCESS)
        return asc_fail(ASC_ERR_ARGUMENT, "a timeout needs a helper process");
    loader_process *process;
    ASC_TRY(loader_helper_take(op, &process));
    loader_wire question = {0};
    asc_job *made = calloc(1, sizeof *made);
    const asc_status status = made ? loader_hand_over(op, call, process, &question)
                                   : asc_fail(ASC_ERR_MEMORY, "out of memory for a call");
    if (status == ASC_OK) {
        *made = (asc_job){op, process, call->timeout};
        *job = made;
        if (process->server)
            take_answer(made, loader_server_ask(process->server, &question, &made->answer));
        else
            loader_wire_send(&question, process->socket); /* the wait finds one that has gone */
    } else {
        loader_helper_give_back(op, process);
        free(made);
    }
    loader_wire_free(&question);
    return status;
}

/* Outside the author's functions, how long it is at least until one can have run out of time. */
static double time_left(const asc_job *job)
{
    const loader_status *status = loader_process_status(job->process);
    const asc_stage stage = status->stage;
    if (!job->timeout)
        return INFINITY;
    if (stage == ASC_STAGE_NONE || stage == ASC_STAGE_BUILD || stage == ASC_STAGE_ARGUMENTS)
        return job->timeout;
    return status->stage_began + job->timeout - loader_now();
}

/* Gives false if a signal came. */
static bool watch(asc_job *job, double seconds)
{
    enum { LONGEST_POLL_SECONDS = 3600 };
    const loader_process *process = job->process;
    /* The socket is looked at first, so that what was printed before an answer is seen with it. */
    struct pollfd ends[] = {
        {process->socket, POLLIN}, {process->streams[0], POLLIN}, {process->streams[1], POLLIN}};
    const double span = fmax(0, fmin(fmin(seconds, time_left(job)), LONGEST_POLL_SECONDS));
    if (poll(ends, ASC_COUNT_OF(ends), (int)ceil(1000 * span)) < 0)
        return errno != EINTR;
    const bool has_answer = ends[0].revents;
    for (int i = 0; i < LOADER_STREAMS; i++)
        if (ends[1 + i].revents & POLLIN)
            capture(ends[1 + i].fd, &job->streams[i]);
    if (has_answer) {
        take_answer(job, loader_wire_receive(&job->answer, process->socket));
    } else if (time_left(job) <= 0) {
        loader_end_by_timeout(job->process, job->timeout, &job->ending);
        finish_without_answer(job);
    }
    return true;
}

bool asc_job_wait(asc_job *job, double seconds)
{
    if (!job->result && !job->process->id)
        fail_here(job, asc_fail(ASC_ERR_CONTEXT, "the call belongs to the parent process"));
    const double deadline = loader_now() + seconds;
    while (!job->result && watch(job, deadline - loader_now()) && loader_now() < deadline)
        continue;
    return job->result;
}

asc_status asc_operator_call(asc_operator *op, const asc_call *call, asc_job **job)
{
    ASC_TRY(asc_operator_start(op, call, job));
    while (!asc_job_wait(*job, INFINITY))
        continue;
    return (*job)->result->status;
}

const asc_call_result *asc_job_result(const asc_job *job)
{
    return job ? job->result : NULL;
}

uint32_t asc_job_writers(asc_job *job, uint64_t output, uint64_t byte, uint32_t *blocks,
                         uint32_t capacity)
{
    const asc_call_result *result = asc_job_result(job);
    if (!result || !result->has_data || output >= result->output_count ||
        byte >= asc_tensor_bytes(&result->outputs[output].tensor))
        return 0;
    const loader_process *process = job->process;
    const loader_question asked = {asc_version(), job->op->sources, .asks_writers = true,
                                   .output = output, .byte = byte};
    loader_wire question = {0}, wire = {0};
    const loader_answer *answer;
    uint32_t count = 0;
    if (loader_transfer_question(&question, &(const loader_question *){&asked}) &&
        (process->server ? loader_server_ask(process->server, &question, &wire)
                         : loader_wire_send(&question, process->socket) &&
                               loader_wire_receive(&wire, process->socket)) &&
        loader_transfer_answer(&wire, &answer) && answer->writers) {
        count = (uint32_t)answer->writer_count;
        for (uint32_t i = 0; i < count && i < capacity; i++)
            blocks[i] = answer->writers[i];
    }
    loader_wire_free(&question);
    loader_wire_free(&wire);
    return count;
}

void asc_job_free(asc_job *job)
{
    if (!job)
        return;
    /* A block that was cut short leaves ASan's marks on a stack that the next would use. */
    if (!job->result || (job->op->flags & ASC_OPEN_SANITIZE && job->result->status != ASC_OK &&
                         job->result->stage == ASC_STAGE_KERNEL))
        loader_process_stop(job->process);
    loader_process_trim(job->process, job->memory_end);
    loader_helper_give_back(job->op, job->process);
    for (int i = 0; i < LOADER_STREAMS; i++)
        free(job->streams[i].text);
    loader_wire_free(&job->answer);
    free(job);
}
