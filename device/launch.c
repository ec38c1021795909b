/* A kernel as a stream's task. */
#include "device/launch.h"

#include "device/arguments.h"
#include "device/journal.h"
#include "device/signals.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static asc_device_status failure_of(const asc_device_kernel *kernel, asc_status status)
{
    if (status == ASC_ERR_MEMORY)
        return ASC_DEVICE_NO_MEMORY;
    if (status == ASC_ERR_BARRIER || status == ASC_ERR_DEADLOCK)
        return kernel->cubes ? ASC_DEVICE_CUBE_TIMEOUT : ASC_DEVICE_VECTOR_TIMEOUT;
    if (status == ASC_ERR_KERNEL || status == ASC_ERR_CHECK || status == ASC_ERR_DTYPE)
        return kernel->cubes ? ASC_DEVICE_CUBE_FAULT : ASC_DEVICE_VECTOR_FAULT;
    return ASC_DEVICE_BAD_OBJECT;
}

static asc_status launch(const asc_device_kernel *kernel, const asc_launch_options *of_device)
{
    static const asc_launch_kind with_cube[] = {ASC_LAUNCH_CUBE, ASC_LAUNCH_MIXED_1_1,
                                                ASC_LAUNCH_MIXED_1_2};
    if (kernel->cubes > 1 || kernel->vectors > kernel->cubes + 1)
        return asc_fail(ASC_ERR_ARGUMENT, "no chip mixes %d cube and %d vector cores",
                        kernel->cubes, kernel->vectors);
    if (kernel->block_dim == 0)
        return asc_fail(ASC_ERR_ARGUMENT, "the block dim is 0");
    asc_launch_options options = *of_device;
    options.kind = kernel->cubes ? with_cube[kernel->vectors] : ASC_LAUNCH_VECTOR;
    options.language = ASC_LANGUAGE_ASCEND_C;
    options.cube_kernel = kernel->run_on_cube;
    const bool is_watched = kernel->run_checked && asc_device_is_checked();
    return asc_launch(is_watched ? kernel->run_checked : kernel->run, kernel->args,
                      kernel->block_dim, &options);
}

static asc_status run(const asc_device_kernel *kernel, const asc_argument_notes *notes,
                      asc_stream_launcher *launcher)
{
    asc_launch_options options = asc_device_options();
    options.buffers = notes->buffers;
    options.buffer_count = notes->count;
    ASC_TRY(asc_device_allowed(&options.allowed));

    asc_device_catch_signals();
    asc_device_running++;
    const asc_status status = launcher(kernel, &options);
    asc_device_running--;
    if ((status == ASC_OK || status >= ASC_ERR_KERNEL) && asc_device_is_checked() &&
        asc_last_check())
        asc_device_count_findings(asc_last_check());
    return status;
}

static asc_device_status prepare(asc_stream handle, const asc_device_kernel *kernel,
                                 asc_argument_notes *notes)
{
    asc_object *stream;
    ASC_DEVICE_TRY(asc_stream_find(handle, &stream));
    return asc_device_is_checked() ? asc_arguments_check(kernel, notes) : ASC_DEVICE_OK;
}

/* Another thread may have destroyed the stream meanwhile. */
static asc_device_status finish(asc_stream handle, const asc_device_kernel *kernel,
                                const asc_argument_notes *notes, asc_status status)
{
    const asc_device_status failure = status == ASC_OK ? ASC_DEVICE_OK : failure_of(kernel, status);
    asc_object *stream;
    ASC_DEVICE_TRY(asc_stream_find(handle, &stream));
    if (failure != ASC_DEVICE_OK && stream->failure == ASC_DEVICE_OK) {
        stream->failure = failure;
        stream->failure_text = strdup(asc_last_error());
    }
    if (asc_device_is_checked())
        asc_arguments_note_accesses(stream, kernel, notes);
    return failure;
}

asc_device_status asc_stream_submit(asc_stream stream, const asc_device_kernel *kernel,
                                    asc_stream_launcher *launcher)
{
    ASC_DEVICE_TRY(asc_device_require(kernel, "the kernel"));
    ASC_DEVICE_TRY(asc_device_require(kernel->name, "the kernel's name"));
    if (!ASC_RESERVED_IS_ZERO(kernel) || (kernel->argument_count && !kernel->arguments))
        return asc_fail(ASC_DEVICE_BAD_ARGUMENT, "the description of %s is invalid", kernel->name);
    /* The ledgers could not tell apart the accesses of kernels that run at once. */
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    const bool is_alone = asc_device_is_checked() && asc_block_num() == 0;
    if (is_alone)
        pthread_mutex_lock(&one_at_a_time);
    asc_argument_notes notes = {0};
    asc_device_status outcome = ASC_LOCKED(prepare(stream, kernel, &notes));
    asc_status status = ASC_OK;
    if (outcome == ASC_DEVICE_OK) {
        status = run(kernel, &notes, launcher);
        outcome = ASC_LOCKED(finish(stream, kernel, &notes, status));
    }
    if (outcome != ASC_DEVICE_OK && status != ASC_ERR_CHECK)
        asc_journal_fault(kernel->site);
    asc_argument_notes_free(&notes);
    if (is_alone)
        pthread_mutex_unlock(&one_at_a_time);
    return outcome;
}

asc_device_status asc_stream_launch(asc_stream stream, const asc_device_kernel *kernel)
{
    return asc_stream_submit(stream, kernel, launch);
}
