/* A kernel as a stream's task, and what the checker makes of its arguments. */
#include "device/findings.h"
#include "device/pending.h"
#include "device/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static asc_device_phrase argument_name(const asc_device_kernel *kernel, uint64_t index)
{
    const char *name = kernel->argument_names ? kernel->argument_names : "";
    for (uint64_t i = 0; i < index && strchr(name, ','); i++)
        name = strchr(name, ',') + 1;
    name += strspn(name, " ");
    asc_device_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "the argument %.*s", (int)strcspn(name, ","), name);
    return phrase;
}

static void check_pointer(const asc_device_kernel *kernel, uint64_t index, const void *pointer)
{
    const asc_finding_place place = {kernel->site, kernel->name};
    const asc_allocation *allocation = asc_allocation_find(pointer);
    const asc_device_phrase name = argument_name(kernel, index);
    if (allocation && allocation->kind == ASC_ON_DEVICE)
        asc_allocation_check_freed(allocation, place, name.text);
    else if (pointer && kernel->arguments[index].is_pointer)
        asc_device_report(
            (asc_finding){.kind = ASC_FINDING_GM_BOUNDS,
                          .place = place,
                          .fix = "pass memory from aclrtMalloc, and copy the data there"},
            "%s is a host pointer, which the device cannot follow", name.text);
}

/* Any word of a struct that points into device memory is taken for a pointer. */
static void check_arguments(const asc_device_kernel *kernel)
{
    for (uint64_t i = 0; i < kernel->argument_count; i++)
        for (size_t word = 0; word < kernel->arguments[i].bytes / sizeof(void *); word++) {
            const void *pointer;
            memcpy((void *)&pointer,
                   (const char *)kernel->arguments[i].value + word * sizeof pointer,
                   sizeof pointer);
            check_pointer(kernel, i, pointer);
        }
}

static asc_device_status keep_failure(asc_stream handle, asc_device_status failure)
{
    asc_object *stream;
    if (asc_stream_find(handle, &stream) == ASC_DEVICE_OK && stream->failure == ASC_DEVICE_OK) {
        stream->failure = failure;
        stream->failure_text = strdup(asc_last_error());
    }
    return failure;
}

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

static asc_status run(const asc_device_kernel *kernel, bool is_checked)
{
    asc_launch_options options = asc_device_options();
    if (kernel->cubes > 1 || kernel->vectors > kernel->cubes + 1)
        return asc_fail(ASC_ERR_ARGUMENT, "no chip mixes %d cube and %d vector cores",
                        kernel->cubes, kernel->vectors);
    const asc_launch_kind with_cube[] = {ASC_LAUNCH_CUBE, ASC_LAUNCH_MIXED_1_1,
                                         ASC_LAUNCH_MIXED_1_2};
    options.kind = kernel->cubes ? with_cube[kernel->vectors] : ASC_LAUNCH_VECTOR;
    options.cube_kernel = kernel->run_on_cube;
    if (kernel->block_dim == 0)
        return asc_fail(ASC_ERR_ARGUMENT, "the block dim is 0");
    asc_device_catch_signals();
    asc_device_running++;
    const asc_status status = asc_launch(kernel->run, kernel->args, kernel->block_dim, &options);
    asc_device_running--;
    if (is_checked && status != ASC_OK && asc_last_check())
        asc_device_count_errors(asc_last_check()->errors);
    return status;
}

static asc_device_status prepare(asc_stream handle, const asc_device_kernel *kernel,
                                 bool is_checked)
{
    asc_object *stream;
    ASC_DEVICE_TRY(asc_stream_find(handle, &stream));
    if (is_checked)
        check_arguments(kernel);
    return ASC_DEVICE_OK;
}

asc_device_status asc_stream_launch(asc_stream stream, const asc_device_kernel *kernel)
{
    ASC_DEVICE_TRY(asc_device_require(kernel, "the kernel"));
    ASC_DEVICE_TRY(asc_device_require(kernel->name, "the kernel's name"));
    if (!ASC_RESERVED_IS_ZERO(kernel) || (kernel->argument_count && !kernel->arguments))
        return asc_fail(ASC_DEVICE_BAD_ARGUMENT, "the description of %s is invalid", kernel->name);
    const bool is_checked = asc_device_is_checked();
    ASC_DEVICE_TRY(ASC_LOCKED(prepare(stream, kernel, is_checked)));
    const asc_status status = run(kernel, is_checked);
    return status == ASC_OK ? ASC_DEVICE_OK
                            : ASC_LOCKED(keep_failure(stream, failure_of(kernel, status)));
}
