#include "loader/handover.h"

#include "runtime/core/tensor.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each takes three of the 65530 mappings that Linux allows a process. */
enum { MOST_TENSORS = 8192 };

static asc_status validate_operands(const asc_operand *operands, uint64_t count, bool have_data)
{
    const char *what = have_data ? "an input" : "an output";
    if (count && !operands)
        return asc_fail(ASC_ERR_ARGUMENT, "%s is NULL", what);
    if (count > MOST_TENSORS)
        return asc_fail(ASC_ERR_LIMIT, "%" PRIu64 " tensors; the limit is %d on each side", count,
                        MOST_TENSORS);
    for (uint64_t i = 0; i < count; i++) {
        const asc_tensor plain = asc_tensor_as_plain(operands[i].tensor), *tensor = &plain;
        if (!ASC_RESERVED_IS_ZERO(&operands[i]) || (i && operands[i].port < operands[i - 1].port))
            return asc_fail(ASC_ERR_ARGUMENT,
                            "%s is out of the ports' order, or its reserved words are not zero",
                            what);
        const asc_tensor given =
            asc_tensor_make(NULL, tensor->dtype ? tensor->dtype : ASC_UINT8,
                            operands[i].has_shape ? tensor->rank : 0, tensor->shape);
        ASC_TRY(have_data ? asc_tensor_validate(tensor, what)
                          : asc_tensor_validate_shape(&given, what));
    }
    return ASC_OK;
}

asc_status loader_call_validate(const asc_call *call)
{
    const asc_launch_options *launch = call->launch;
    if ((unsigned)call->goal > ASC_GOAL_KEYS || !ASC_RESERVED_IS_ZERO(call))
        return asc_fail(ASC_ERR_ARGUMENT, "the call has an unknown goal or option");
    if (!(call->timeout >= 0))
        return asc_fail(ASC_ERR_ARGUMENT, "the timeout is %g seconds", call->timeout);
    if (launch && (launch->workspace || launch->workspace_bytes || launch->buffer_count ||
                   launch->cube_kernel))
        return asc_fail(ASC_ERR_ARGUMENT,
                        "an operator's call sets its own workspace, buffers and kernels");
    if (call->attribute_count && !call->attributes)
        return asc_fail(ASC_ERR_ARGUMENT, "the attributes are NULL");
    for (uint64_t i = 0; i < call->attribute_count; i++) {
        const asc_attribute *attribute = &call->attributes[i];
        if (!attribute->name || (attribute->count && !attribute->items) ||
            (unsigned)attribute->type > ASC_ATTRIBUTE_STRING || !ASC_RESERVED_IS_ZERO(attribute))
            return asc_fail(ASC_ERR_ARGUMENT, "attribute %" PRIu64 " lacks a name, items or a type",
                            i);
    }
    ASC_TRY(validate_operands(call->inputs, call->input_count, true));
    return validate_operands(call->outputs, call->output_count, false);
}

/* With a constant size, each memcpy is one move. */
static inline void gather(char *to, const char *from, int64_t count, int64_t step, size_t size)
{
    for (int64_t i = 0; i < count; i++)
        memcpy(to + (size_t)i * size, from + i * step, size);
}

// NOLINTNEXTLINE(misc-no-recursion): once for each axis
static char *pack_axis(const asc_tensor *tensor, uint32_t axis, const char *from, char *to)
{
    const size_t size = asc_dtype_size(tensor->dtype);
    const int64_t count = tensor->shape[axis], step = tensor->strides[axis] * (int64_t)size;
    if (axis + 1 < tensor->rank) {
        for (int64_t i = 0; i < count; i++)
            to = pack_axis(tensor, axis + 1, from + i * step, to);
        return to;
    }
    if (tensor->strides[axis] == 1)
        memcpy(to, from, (size_t)count * size);
    else if (size == 2)
        gather(to, from, count, step, 2);
    else if (size == 4)
        gather(to, from, count, step, 4);
    else
        gather(to, from, count, step, size);
    return to + (size_t)count * size;
}

static void pack(const asc_tensor *tensor, char *to)
{
    if (!asc_tensor_is_contiguous(tensor))
        pack_axis(tensor, 0, tensor->data, to);
    else if (asc_tensor_count(tensor))
        memcpy(to, tensor->data, asc_tensor_bytes(tensor));
}

static asc_status copy_inputs(const asc_call *call, loader_process *process, asc_operand *placed)
{
    uint64_t end = LOADER_STATUS_BYTES;
    for (uint64_t i = 0; i < call->input_count; i++) {
        const asc_tensor *tensor = &call->inputs[i].tensor;
        const loader_place place = loader_place_at(end, asc_tensor_bytes(tensor));
        ASC_TRY(loader_process_map(process, end = place.end));
        pack(tensor, (char *)process->mapping + place.data);
        placed[i] = call->inputs[i];
        placed[i].tensor = asc_tensor_make(NULL, tensor->dtype, tensor->rank, tensor->shape);
    }
    return ASC_OK;
}

asc_status loader_hand_over(const asc_operator *op, const asc_call *call, loader_process *process,
                            loader_wire *question)
{
    asc_launch_options launch = call->launch ? *call->launch : (asc_launch_options){0};
    char folder[PATH_MAX], trace[2 * PATH_MAX];
    if (launch.trace && *launch.trace && *launch.trace != '/' && getcwd(folder, sizeof folder)) {
        snprintf(trace, sizeof trace, "%s/%s", folder, launch.trace);
        launch.trace = trace;
    }
    asc_operand *placed = calloc(call->input_count + 1, sizeof *placed);
    loader_question asked = {asc_version(), op->sources, *call, op->in_place};
    asked.call.inputs = op->in_place ? call->inputs : placed;
    asked.call.launch = &launch;
    asc_status status = placed && !op->in_place ? copy_inputs(call, process, placed) : ASC_OK;
    if (status == ASC_OK &&
        (!placed || !loader_transfer_question(question, &(const loader_question *){&asked})))
        status = asc_fail(ASC_ERR_MEMORY, "out of memory for a call");
    free(placed);
    return status;
}
