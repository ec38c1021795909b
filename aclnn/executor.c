/* The two phases: the loader tiles in the first, and is a stream's task in the second. */
#include "aclnn/views.h"
#include "device/launch.h"
#include "loader/handle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct asc_nn_executor {
    asc_operator *op;
    asc_nn_binding binding;
    uint64_t workspace_bytes;
    bool is_kept;
    asc_nn_status refusal; /* of the latest run, if it ended before the kernel */
};

static asc_nn_status status_of(asc_status status)
{
    return status == ASC_OK                                        ? ASC_NN_OK
           : status == ASC_ERR_ARGUMENT || status == ASC_ERR_DTYPE ? ASC_NN_BAD_ARGUMENT
           : status == ASC_ERR_REFUSED                             ? ASC_NN_TILING_FAILED
           : status == ASC_ERR_BUILD || status == ASC_ERR_FILE     ? ASC_NN_NO_KERNEL
                                                                   : ASC_NN_FAILED;
}

static asc_status open_once(asc_nn_operator *op, asc_operator **opened)
{
    asc_open_options options = op->options;
    options.flags = ASC_OPEN_IN_PROCESS;
    asc_device_lock();
    const asc_status status =
        op->opened ? ASC_OK : asc_operator_open(op->folder, &options, &op->opened);
    if ((*opened = op->opened))
        op->opened->in_place = true;
    asc_device_unlock();
    return status;
}

/* An output that is an input too has that input's packed copy. */
static const asc_nn_place *place_for_kernel(const asc_nn_binding *binding, int side, uint64_t index)
{
    const asc_nn_place *place = &binding->places[side][index];
    for (uint64_t i = 0; side == ASC_NN_OUTPUTS && i < binding->counts[ASC_NN_INPUTS]; i++) {
        const asc_nn_place *input = &binding->places[ASC_NN_INPUTS][i];
        if (input->item == place->item && strcmp(input->name, place->name) == 0)
            return input;
    }
    return place;
}

static asc_call call_of(asc_nn_binding *binding, asc_goal goal, const asc_launch_options *launch)
{
    /* The first phase may come before there is memory, if the tiling needs no values. */
    static const max_align_t nowhere;
    for (int side = 0; side < ASC_NN_SIDES; side++)
        for (uint64_t i = 0; i < binding->counts[side]; i++) {
            const asc_nn_place *place = place_for_kernel(binding, side, i);
            binding->operands[side][i].tensor.data = place->own         ? place->own
                                                     : place->view.data ? place->view.data
                                                                        : (void *)&nowhere;
        }
    return (asc_call){goal,
                      binding->operands[ASC_NN_INPUTS],
                      binding->counts[ASC_NN_INPUTS],
                      binding->operands[ASC_NN_OUTPUTS],
                      binding->counts[ASC_NN_OUTPUTS],
                      binding->attributes,
                      binding->attribute_count,
                      launch};
}

/* With nothing to write, no kernel runs. */
static bool is_idle(const asc_nn_binding *binding)
{
    for (uint64_t i = 0; i < binding->counts[ASC_NN_OUTPUTS]; i++)
        if (asc_tensor_count(&binding->operands[ASC_NN_OUTPUTS][i].tensor))
            return false;
    return binding->counts[ASC_NN_OUTPUTS] > 0;
}

static asc_nn_status prepare(asc_nn_operator *op, const asc_nn_argument *arguments, uint64_t count,
                             asc_nn_executor *made)
{
    asc_job *job;
    ASC_NN_TRY(status_of(open_once(op, &made->op)));
    asc_nn_status status =
        status_of(asc_operator_call(made->op, &(asc_call){ASC_GOAL_DESCRIBE}, &job));
    if (status == ASC_NN_OK)
        status = asc_nn_bind(asc_job_result(job)->definition, arguments, count, &made->binding);
    asc_job_free(job);
    if (status != ASC_NN_OK || is_idle(&made->binding))
        return status;
    const asc_call call = call_of(&made->binding, ASC_GOAL_TILE, NULL);
    if ((status = status_of(asc_operator_call(made->op, &call, &job))) == ASC_NN_OK)
        made->workspace_bytes = asc_job_result(job)->workspace_bytes;
    asc_job_free(job);
    return status;
}

static void release(asc_nn_executor *executor)
{
    asc_nn_unregister(executor);
    asc_nn_binding_free(&executor->binding);
    free(executor);
}

asc_nn_status asc_nn_prepare(asc_nn_operator *op, const asc_nn_argument *arguments, uint64_t count,
                             uint64_t *workspace_bytes, asc_nn_executor **executor)
{
    if (!op || (count && !arguments) || !workspace_bytes || !executor)
        return asc_fail(ASC_NN_NULL_ARGUMENT, "the address of the size or the executor is NULL");
    asc_nn_executor *made = calloc(1, sizeof *made);
    if (!made || !asc_nn_register(made)) {
        free(made);
        return asc_fail(ASC_NN_FAILED, "out of memory for an executor");
    }
    const asc_nn_status status = prepare(op, arguments, count, made);
    if (status != ASC_NN_OK) {
        release(made);
        return status;
    }
    *workspace_bytes = made->workspace_bytes;
    *executor = made;
    return ASC_NN_OK;
}

/* Some kernels compute the shape of an output. */
static void hand_back_shapes(const asc_nn_binding *binding, const asc_call_result *result)
{
    for (uint64_t i = 0; i < result->output_count; i++) {
        const asc_tensor *got = &result->outputs[i].tensor;
        const asc_nn_place *place = &binding->places[ASC_NN_OUTPUTS][i];
        asc_nn_value *value = (asc_nn_value *)place->given;
        if ((got->rank != place->view.rank ||
             memcmp(got->shape, place->view.shape, got->rank * sizeof *got->shape) != 0) &&
            asc_nn_is_registered(value) && value->kind == ASC_NN_TENSOR &&
            (uintptr_t)value->data + (uintptr_t)place->offset == (uintptr_t)place->view.data)
            asc_nn_tensor_set(value, got->shape, got->rank, value->dtype, NULL, value->offset,
                              value->format, got->shape, got->rank, value->data);
    }
}

static asc_status launch(const asc_device_kernel *kernel, const asc_launch_options *of_device)
{
    asc_nn_executor *executor = kernel->args;
    const asc_launch_options options = {.allowed = of_device->allowed};
    const asc_call call = call_of(&executor->binding, ASC_GOAL_RUN, &options);
    asc_job *job;
    const asc_status status = asc_operator_call(executor->op, &call, &job);
    if (status == ASC_OK)
        hand_back_shapes(&executor->binding, asc_job_result(job));
    else if (!job || asc_job_result(job)->stage != ASC_STAGE_KERNEL)
        executor->refusal = status_of(status);
    asc_job_free(job);
    return executor->refusal ? ASC_OK : status;
}

/* The checker follows the pointers that the program gave. */
static asc_nn_status submit(const char *call, void *const *workspace, asc_nn_executor *executor,
                            asc_stream stream, asc_device_status *outcome)
{
    const asc_nn_binding *binding = &executor->binding;
    asc_device_argument *arguments = calloc(
        binding->counts[ASC_NN_INPUTS] + binding->counts[ASC_NN_OUTPUTS] + 1, sizeof *arguments);
    char *names = NULL;
    size_t length;
    FILE *text = arguments ? open_memstream(&names, &length) : NULL;
    asc_device_kernel kernel = {.name = call, .args = executor, .arguments = arguments};
    for (int side = 0; text && side < ASC_NN_SIDES; side++)
        for (const asc_nn_place *place = binding->places[side];
             place < binding->places[side] + binding->counts[side]; place++) {
            arguments[kernel.argument_count++] =
                (asc_device_argument){(const void *)&place->view.data, sizeof(void *), true};
            fprintf(text, "%s,", place->name);
        }
    if (text && fputs("workspace", text) >= 0 && fclose(text) == 0) {
        if (executor->workspace_bytes)
            arguments[kernel.argument_count++] =
                (asc_device_argument){(const void *)workspace, sizeof(void *), true};
        kernel.argument_names = names;
        executor->refusal = ASC_NN_OK;
        *outcome = asc_stream_submit(stream, &kernel, launch);
    } else {
        executor->refusal = asc_fail(ASC_NN_FAILED, "out of memory for a call");
    }
    free(names);
    free(arguments);
    return executor->refusal || *outcome == ASC_DEVICE_OK || asc_device_is_kernel_failure(*outcome)
               ? executor->refusal
               : ASC_NN_RUNTIME_FAILED;
}

static asc_nn_status run(const char *call, void *workspace, uint64_t workspace_bytes,
                         asc_nn_executor *executor, asc_stream stream, asc_device_status *outcome)
{
    const asc_nn_binding *binding = &executor->binding;
    if (executor->workspace_bytes && !workspace)
        return asc_fail(ASC_NN_NULL_ARGUMENT, "the workspace is NULL");
    if (workspace_bytes < executor->workspace_bytes)
        return asc_fail(ASC_NN_BAD_ARGUMENT,
                        "the workspace has %" PRIu64 " bytes, but needs %" PRIu64, workspace_bytes,
                        executor->workspace_bytes);
    if (is_idle(binding))
        return ASC_NN_OK;
    for (int side = 0; side < ASC_NN_SIDES; side++)
        for (uint64_t i = 0; i < binding->counts[side]; i++)
            ASC_NN_TRY(asc_nn_view_check(call, &binding->places[side][i]));
    for (int side = 0; side < ASC_NN_SIDES; side++)
        for (uint64_t i = 0; i < binding->counts[side]; i++)
            if (place_for_kernel(binding, side, i) == &binding->places[side][i])
                ASC_NN_TRY(asc_nn_view_open(call, stream, side, &binding->places[side][i]));
    ASC_NN_TRY(submit(call, &workspace, executor, stream, outcome));
    for (uint64_t i = 0; i < binding->counts[ASC_NN_OUTPUTS]; i++)
        ASC_NN_TRY(asc_nn_view_close(call, stream, place_for_kernel(binding, ASC_NN_OUTPUTS, i)));
    return ASC_NN_OK;
}

static asc_nn_status require(const asc_nn_executor *executor)
{
    return asc_nn_is_registered(executor)
               ? ASC_NN_OK
               : asc_fail(ASC_NN_NULL_OBJECT, "the executor is NULL, or has been used up");
}

asc_nn_status asc_nn_run(const char *call, void *workspace, uint64_t workspace_bytes,
                         asc_nn_executor *executor, asc_stream stream, asc_device_status *outcome)
{
    if (!call || !outcome || !executor)
        return asc_fail(ASC_NN_NULL_ARGUMENT, "the executor is NULL");
    *outcome = ASC_DEVICE_OK;
    ASC_NN_TRY(require(executor));
    const asc_nn_status status = run(call, workspace, workspace_bytes, executor, stream, outcome);
    if (!executor->is_kept)
        release(executor);
    return status;
}

asc_nn_status asc_nn_executor_keep(asc_nn_executor *executor)
{
    ASC_NN_TRY(require(executor));
    executor->is_kept = true;
    return ASC_NN_OK;
}

asc_nn_status asc_nn_executor_destroy(asc_nn_executor *executor)
{
    ASC_NN_TRY(require(executor));
    release(executor);
    return ASC_NN_OK;
}

asc_nn_status asc_nn_executor_rebind(asc_nn_executor *executor, asc_nn_role role, uint64_t index,
                                     uint64_t item, asc_nn_value *value, void *data)
{
    ASC_NN_TRY(require(executor));
    if (!asc_nn_is_registered(value))
        return asc_fail(ASC_NN_NULL_OBJECT, "the tensor is NULL or destroyed");
    const asc_nn_binding *binding = &executor->binding;
    const bool is_list = value->kind == ASC_NN_LIST;
    const uint64_t inputs =
        is_list ? binding->ports[ASC_NN_INPUTS] : binding->numbers[ASC_NN_INPUTS];
    const bool is_past_inputs = role == ASC_NN_IN_PLACE && index >= inputs;
    const int side = role == ASC_NN_OUTPUT || is_past_inputs;
    index -= is_past_inputs ? inputs : 0;
    for (uint64_t i = 0; i < binding->counts[side]; i++) {
        asc_nn_place *place = &binding->places[side][i];
        if (!place->view.dtype || item >= asc_nn_item_count(value) ||
            (is_list ? binding->operands[side][i].port != index || place->item != item
                     : place->number != index))
            continue;
        ((asc_nn_value *)asc_nn_item(value, item))->data = data;
        place->view.data = data ? (char *)data + place->offset : NULL;
        ((asc_nn_place *)place_for_kernel(binding, side, i))->view.data = place->view.data;
        return ASC_NN_OK;
    }
    return asc_fail(ASC_NN_BAD_ARGUMENT, "the executor has no such tensor");
}
