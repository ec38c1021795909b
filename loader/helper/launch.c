#include "loader/helper/launch.h"

#include "loader/helper/describe.h"
#include "loader/helper/watch.h"
#include "runtime/core/tensor.h"
#include "runtime/memory/scalar.h"

#include <asccpu/storage.h>
#include <asccpu/tensor_list.h>

#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* A kernel may read a larger struct than the tiling function wrote. */
enum { SLACK_BYTES = 1 << 16 };
enum { DEVICE_STACK_BYTES = 32 << 10 };

typedef struct loader_known_kernel {
    struct loader_known_kernel *next;
    loader_kernel kernel;
    uint64_t key;
    int32_t signature[];
} loader_known_kernel;

static size_t port_count(const asc_op *op)
{
    return op->port_count[ASC_OP_INPUTS] + op->port_count[ASC_OP_OUTPUTS];
}

/* One that is optimised serves a small call too. */
static bool serves(const loader_kernel *kernel, loader_level level)
{
    return kernel->level == level || (level == LOADER_QUICK && kernel->level == LOADER_OPTIMISED);
}

static asc_status find_kernel(loader_launcher *launcher, const loader_operator *loaded,
                              const loader_call *prepared, uint64_t key, loader_kernel **kernel)
{
    const loader_signature *signature = &prepared->signature;
    const size_t bytes = 2 * port_count(loaded->op) * sizeof(int32_t);
    int32_t *codes = loader_allocate(1, bytes), *code = codes;
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t i = 0; i < loaded->op->port_count[side]; i++) {
            *code++ = signature->dtypes[side][i];
            *code++ = signature->formats[side][i];
        }
    const loader_level level = loader_level_for(loaded, &prepared->call);
    loader_known_kernel *known = launcher->kernels;
    while (known && (known->key != key || memcmp(known->signature, codes, bytes) != 0 ||
                     !serves(&known->kernel, level) || known->kernel.is_outgrown))
        known = known->next;
    if (!known) {
        loader_kernel built;
        loader_enter(ASC_STAGE_BUILD);
        ASC_TRY(loader_kernel_load(loaded, signature, key, level, &built));
        if (!(known = malloc(sizeof *known + bytes)))
            return asc_fail(ASC_ERR_MEMORY, "out of memory for a kernel");
        *known = (loader_known_kernel){launcher->kernels, built, key};
        memcpy(known->signature, codes, bytes);
        launcher->kernels = known;
    }
    *kernel = &known->kernel;
    return ASC_OK;
}

static void initialise(const asc_op_port *port, const asc_tensor *tensor)
{
    const size_t size = asc_dtype_size(tensor->dtype);
    if (!port->is_initialised || port->initial == 0)
        return;
    /* A complex number's imaginary part stays 0. */
    const asc_dtype wide = asc_dtype_widened(tensor->dtype), real = asc_part_dtype(wide);
    uint64_t element[2] = {asc_scalar_encode(ASC_SCALAR(port->initial), real)};
    if (asc_dtype_size(real) < sizeof *element)
        element[0] &= (UINT64_C(1) << 8 * asc_dtype_size(real)) - 1;
    if (wide != tensor->dtype)
        asc_storage_narrow(tensor->dtype, element, (uint64_t[]){element[0]}, 1);
    for (uint64_t i = 0, count = asc_tensor_count(tensor); i < count; i++)
        memcpy((char *)tensor->data + i * size, element, size);
}

static asc_status place_outputs(loader_launcher *launcher, const asc_op *op, asc_op_call *call)
{
    const size_t count = call->tensor_count[ASC_OP_OUTPUTS];
    free((void *)launcher->outputs);
    if (!(launcher->outputs = (void **)calloc(count + 1, sizeof *launcher->outputs)))
        return asc_fail(ASC_ERR_MEMORY, "out of memory for a call");
    launcher->output_count = count;
    for (size_t i = 0; i < count; i++) {
        asc_op_tensor *output = &call->tensors[ASC_OP_OUTPUTS][i];
        const uint64_t bytes = asc_tensor_bytes(&output->tensor);
        const size_t shared = loader_shared_input(op, call, i);
        if (shared == SIZE_MAX) {
            if (!launcher->slots.in_place)
                ASC_TRY(loader_slots_take(&launcher->slots, bytes, false, &output->tensor.data));
            initialise(&op->ports[ASC_OP_OUTPUTS][output->port], &output->tensor);
        } else if (bytes <= asc_tensor_bytes(&call->tensors[ASC_OP_INPUTS][shared].tensor)) {
            output->tensor.data = call->tensors[ASC_OP_INPUTS][shared].tensor.data;
        } else {
            return asc_fail(ASC_ERR_ARGUMENT,
                            "the output %s is larger than the input whose memory it shares",
                            loader_tensor_name(op, call, ASC_OP_OUTPUTS, i));
        }
        launcher->outputs[i] = output->tensor.data;
    }
    return ASC_OK;
}

/* A kernel takes the first tensor's rank for that of all, so the lower ones get leading 1s. */
static asc_status make_list(asc_tensor *tensors, size_t count, void **list)
{
    uint32_t rank = 0;
    for (size_t i = 0; i < count; i++)
        rank = tensors[i].rank > rank ? tensors[i].rank : rank;
    for (asc_tensor *each = tensors; each < tensors + count; each++) {
        int64_t shape[ASC_MAX_RANK];
        for (uint32_t axis = 0, added = rank - each->rank; axis < rank; axis++)
            shape[axis] = axis < added ? 1 : each->shape[axis - added];
        *each = asc_tensor_make(each->data, each->dtype, rank, shape);
    }
    return asc_tensor_list_create(tensors, count, list);
}

/* Elements of less than a byte are packed only while the kernel runs. */
static void pack_tensors(const asc_op *op, const asc_op_call *call)
{
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t i = 0; i < call->tensor_count[side]; i++) {
            const asc_tensor *tensor = &call->tensors[side][i].tensor;
            if (side == ASC_OP_INPUTS || loader_shared_input(op, call, i) == SIZE_MAX)
                asc_storage_pack(tensor->dtype, tensor->data, asc_tensor_count(tensor));
        }
}

static void unpack_outputs(const asc_op_call *call)
{
    for (size_t i = 0; i < call->tensor_count[ASC_OP_OUTPUTS]; i++) {
        const asc_tensor *tensor = &call->tensors[ASC_OP_OUTPUTS][i].tensor;
        asc_storage_unpack(tensor->dtype, tensor->data, asc_tensor_count(tensor));
    }
}

/* A pointer for each port: to its tensor, to its list, or NULL. */
static asc_status point_at_ports(const asc_op *op, const asc_op_call *call, void **pointers)
{
    for (int side = 0; side < ASC_OP_SIDES; side++) {
        const asc_op_tensor *next = call->tensors[side], *end = next + call->tensor_count[side];
        asc_tensor *tensors = LOADER_NEW(asc_tensor, call->tensor_count[side]);
        for (size_t port = 0; port < op->port_count[side]; port++, pointers++) {
            size_t count = 0;
            while (next < end && next->port == port)
                tensors[count++] = asc_tensor_as_plain(next++->tensor);
            if (op->ports[side][port].presence == ASC_OP_LIST)
                ASC_TRY(make_list(tensors, count, pointers));
            else
                *pointers = count ? tensors[0].data : NULL;
        }
    }
    return ASC_OK;
}

static void free_lists(const asc_op *op, void **pointers)
{
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t port = 0; port < op->port_count[side]; port++, pointers++)
            if (op->ports[side][port].presence == ASC_OP_LIST)
                asc_gm_free(*pointers);
}

typedef struct {
    asc_kernel_fn entry;
    void **workspace; /* in the arguments */
} block_job;

/* So that a variable which the kernel never sets is the same in every run. */
static __attribute__((noinline)) void clear_stack(void)
{
    char below[DEVICE_STACK_BYTES];
    explicit_bzero(below, sizeof below);
}

static void run_block(void *args)
{
    const block_job *job = args;
    loader_block_begins();
    /* Only a block can ask for the launch's own workspace. The first to ask fills it in. */
    void *none = NULL;
    __atomic_compare_exchange_n(job->workspace, &none, asc_user_workspace(), false,
                                __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
    clear_stack();
    job->entry(NULL);
    loader_block_ends();
}

/* Not if its definition gives it first values, lets the kernel choose its size, or lets it go. */
static bool must_be_written(const asc_op *op, const asc_op_call *call, size_t output)
{
    const asc_op_port *port =
        &op->ports[ASC_OP_OUTPUTS][call->tensors[ASC_OP_OUTPUTS][output].port];
    return !port->is_initialised && !port->shape_is_computed && port->presence != ASC_OP_OPTIONAL &&
           loader_shared_input(op, call, output) == SIZE_MAX;
}

static void name_buffers(const asc_op *op, const asc_op_call *call, asc_launch_options *options)
{
    asc_gm_buffer *buffers = LOADER_NEW(asc_gm_buffer, call->tensor_count[ASC_OP_INPUTS] +
                                                           call->tensor_count[ASC_OP_OUTPUTS]);
    options->buffers = buffers;
    for (int side = 0; side < ASC_OP_SIDES; side++) {
        for (size_t i = 0; i < call->tensor_count[side]; i++) {
            asc_gm_buffer *buffer = &buffers[options->buffer_count++];
            const asc_tensor *tensor = &call->tensors[side][i].tensor;
            *buffer = (asc_gm_buffer){
                tensor->data, asc_storage_bytes(tensor->dtype, asc_tensor_count(tensor)),
                loader_format("the %s %s", side == ASC_OP_INPUTS ? "input" : "output",
                              loader_tensor_name(op, call, side, i))};
            buffer->data = buffer->bytes ? buffer->data : NULL;
            buffer->is_output = side == ASC_OP_OUTPUTS && must_be_written(op, call, i);
        }
    }
}

static asc_status tile(const loader_operator *loaded, const loader_call *prepared,
                       asc_op_tiling *tiling, asc_call_result *result)
{
    const asc_op *op = loaded->op;
    loader_enter(ASC_STAGE_TILING);
    if (!op->tile(op, &prepared->call, tiling))
        return asc_fail(ASC_ERR_REFUSED, "the tiling function of %s failed", op->name);
    if (tiling->block_dim == 0)
        return asc_fail(ASC_ERR_REFUSED, "the tiling function of %s left the block dim at 0",
                        op->name);
    /* The host asks for the system's part and the user's together. */
    const uint64_t system = prepared->call.launch.system_workspace_bytes;
    result->workspace_bytes =
        tiling->workspace_bytes - (tiling->workspace_bytes < system ? 0 : system);
    return loader_describe_tiling(loaded, &prepared->signature, tiling, result);
}

/* The inference gave such an output's greatest shape. A kernel that says nothing leaves that. */
static void take_computed_shapes(const asc_op *op, const uint64_t *words, asc_call_result *result)
{
    for (size_t i = 0; i < result->output_count; i++) {
        asc_operand *output = (asc_operand *)&result->outputs[i];
        if (!op->ports[ASC_OP_OUTPUTS][output->port].shape_is_computed)
            continue;
        const uint32_t rank = words[0] & UINT8_MAX; /* the bits above say that axes have 64 */
        const asc_tensor computed = asc_tensor_make(output->tensor.data, output->tensor.dtype, rank,
                                                    (const int64_t *)words + 1);
        if (words[0] && asc_tensor_bytes(&computed) <= asc_tensor_bytes(&output->tensor))
            output->tensor = computed;
        words += ASC_OP_SHAPE_WORDS;
    }
}

static asc_status run(loader_launcher *launcher, const loader_operator *loaded,
                      loader_call *prepared, const asc_op_tiling *tiling,
                      asc_launch_options options, asc_call_result *result)
{
    const asc_op *op = loaded->op;
    asc_op_call *call = &prepared->call;
    const size_t ports = port_count(op);
    loader_kernel *kernel = NULL;
    void *block;
    ASC_TRY(find_kernel(launcher, loaded, prepared, tiling->key, &kernel));
    loader_enter(ASC_STAGE_ARGUMENTS);
    ASC_TRY(place_outputs(launcher, op, call));
    ASC_TRY(loader_slots_take(&launcher->slots,
                              (ports + 2) * sizeof(void *) + tiling->data_bytes + SLACK_BYTES,
                              false, &block));
    void *shapes = NULL;
    for (size_t i = 0; i < op->port_count[ASC_OP_OUTPUTS] && !shapes; i++)
        if (op->ports[ASC_OP_OUTPUTS][i].shape_is_computed)
            ASC_TRY(loader_slots_take(&launcher->slots,
                                      result->output_count * ASC_OP_SHAPE_WORDS * sizeof(uint64_t),
                                      false, &shapes));
    loader_slots_drop_rest(&launcher->slots);
    void **pointers = block, **lists = LOADER_NEW(void *, ports);
    asc_status status = point_at_ports(op, call, lists);
    memcpy(block, (const void *)lists, ports * sizeof *lists);
    pointers[ports + 1] = memcpy((void *)(pointers + ports + 2), tiling->data, tiling->data_bytes);
    const bool is_checked = call->launch.check != ASC_CHECK_OFF,
               explains = loaded->request->explain;
    if (is_checked)
        name_buffers(op, call, &options);
    options.language = ASC_LANGUAGE_ASCEND_C;
    options.workspace_bytes = result->workspace_bytes;
    options.kind = kernel->kind;

    if (status == ASC_OK) {
        pack_tensors(op, call);
        kernel->prepare(&(asc_op_launch){block, explains ? loader_note_buffer : NULL, shapes});
        loader_enter_kernel(result);
        asc_fault_log faults = {0};
        asc_fault_log_set(&faults);
        const double start = omp_get_wtime();
        status = asc_launch(run_block, &(block_job){kernel->entry, pointers + ports},
                            tiling->block_dim, &options);
        result->seconds = omp_get_wtime() - start;
        asc_fault_log_set(NULL);
        unpack_outputs(call);
        loader_kernel_has_run(loaded, kernel, result->seconds);
        loader_describe_findings(status, is_checked, &faults, result);
        if (explains)
            result->ub_map =
                loader_describe_ub(options.ub_bytes ? options.ub_bytes : call->launch.ub_bytes);
    }
    free_lists(op, lists);
    result->has_data = status == ASC_OK || status == ASC_ERR_CHECK;
    if (result->has_data && shapes)
        take_computed_shapes(op, shapes, result);
    result->has_data &= !launcher->slots.in_place;
    for (size_t i = 0; i < result->output_count && result->has_data; i++)
        ((asc_operand *)result->outputs)[i]
            .tensor.data = // NOLINTNEXTLINE(performance-no-int-to-ptr)
            (void *)(uintptr_t)loader_slots_offset(&launcher->slots, launcher->outputs[i]);
    return status;
}

/* The tiling function is told of the platform's UB, whatever the launch is to have. */
static asc_status settle_launch(const loader_operator *loaded, asc_launch_options *options,
                                asc_launch_info *info)
{
    options->platform = options->platform ? options->platform : loaded->platform;
    asc_launch_options of_platform = *options;
    of_platform.ub_bytes = 0;
    ASC_TRY(asc_launch_describe(0, &of_platform, info));
    if (strcmp(asc_chip_of(info->platform)->family, loaded->folder.chip->family) != 0)
        return asc_fail(ASC_ERR_ARGUMENT, "the operator was opened for %s, not for the platform %s",
                        loaded->folder.chip->family, asc_platform_name(info->platform));
    return ASC_OK;
}

asc_status loader_launch(loader_launcher *launcher, const loader_operator *loaded,
                         const asc_call *given, asc_call_result *result)
{
    asc_launch_options options = *given->launch;
    asc_launch_info info;
    loader_call prepared;
    asc_op_tiling tiling = {0};
    loader_enter(ASC_STAGE_ARGUMENTS);
    launcher->output_count = 0;
    launcher->slots.is_sanitized = loaded->request->sanitize;
    loader_slots_rewind(&launcher->slots);
    ASC_TRY(settle_launch(loaded, &options, &info));
    result->platform = info.platform;
    result->cores = info.cores;
    ASC_TRY(loader_call_prepare(loaded->op, given, &info, &launcher->slots, &prepared));
    loader_describe_outputs(loaded->op, &prepared.call, result);
    for (size_t i = 0; launcher->slots.in_place && i < given->output_count; i++)
        prepared.call.tensors[ASC_OP_OUTPUTS][i].tensor.data = given->outputs[i].tensor.data;
    if (given->goal == ASC_GOAL_INFER)
        return ASC_OK;
    ASC_TRY(tile(loaded, &prepared, &tiling, result));
    return given->goal == ASC_GOAL_TILE
               ? ASC_OK
               : run(launcher, loaded, &prepared, &tiling, options, result);
}

const void *loader_output_data(const loader_launcher *launcher, uint64_t output)
{
    return output < launcher->output_count ? launcher->outputs[output] : NULL;
}

void loader_launcher_free(loader_launcher *launcher)
{
    loader_slots_rewind(&launcher->slots);
    loader_slots_drop_rest(&launcher->slots);
    for (loader_known_kernel *known; (known = launcher->kernels); free(known))
        launcher->kernels = known->next;
    free((void *)launcher->outputs);
}
