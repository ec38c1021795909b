#include "cli/run/launch.h"

#include "cli/run/child.h"
#include "cli/run/explain.h"
#include "cli/text/element.h"

#include <asccpu/check.h>
#include <asccpu/tensor_list.h>

#include <string.h>

enum {
    SPACIOUS_UB_BYTES = 1 << 20,
    /* A kernel may read a larger struct than the tiling function wrote. */
    SLACK_BYTES = 1 << 16
};

static cli_status allocate(uint64_t bytes, void **memory)
{
    return (*memory = asc_gm_alloc_guarded(bytes)) ? CLI_DONE : cli_library(ASC_ERR_MEMORY);
}

static cli_status initialise(const asc_op_port *port, const asc_tensor *tensor)
{
    const size_t size = asc_dtype_size(tensor->dtype);
    const uint64_t count =
        port->is_initialised && port->initial != 0 ? asc_tensor_count(tensor) : 0;
    for (uint64_t i = 0; i < count; i++)
        if (!cli_store_double(port->initial, tensor->dtype, (char *)tensor->data + i * size))
            return cli_fail("the InitValue of %s does not fit %s", port->name,
                            asc_dtype_name(tensor->dtype));
    return CLI_DONE;
}

static cli_status place_tensors(const asc_op *op, const asc_op_call *call,
                                asc_tensor *placed[ASC_OP_SIDES])
{
    for (int side = 0; side < ASC_OP_SIDES; side++) {
        placed[side] = LOADER_NEW(asc_tensor, call->tensor_count[side]);
        for (size_t i = 0; i < call->tensor_count[side]; i++) {
            const asc_op_tensor *given = &call->tensors[side][i];
            asc_tensor *tensor = &placed[side][i];
            *tensor = given->tensor;
            const uint64_t bytes = asc_tensor_bytes(tensor);
            const size_t shared = side == ASC_OP_OUTPUTS ? run_shared_input(op, call, i) : SIZE_MAX;
            if (shared != SIZE_MAX) {
                tensor->data = placed[ASC_OP_INPUTS][shared].data;
                if (bytes > asc_tensor_bytes(&placed[ASC_OP_INPUTS][shared]))
                    return cli_fail("the output %s is larger than the input whose memory it shares",
                                    run_tensor_name(op, call, side, i));
                continue;
            }
            CLI_TRY(allocate(bytes, &tensor->data));
            if (side == ASC_OP_INPUTS)
                memcpy(tensor->data, given->tensor.data, bytes);
            else
                CLI_TRY(initialise(&op->ports[side][given->port], tensor));
        }
    }
    return CLI_DONE;
}

/* A pointer for each port: to its tensor, to its list, or NULL. */
static cli_status point_at_ports(const asc_op *op, const asc_op_call *call,
                                 asc_tensor *placed[ASC_OP_SIDES], void **pointers)
{
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t port = 0, first = 0, count; port < op->port_count[side];
             port++, pointers++, first += count) {
            for (count = 0; first + count < call->tensor_count[side] &&
                            call->tensors[side][first + count].port == port;)
                count++;
            if (op->ports[side][port].presence == ASC_OP_LIST)
                CLI_TRY(cli_library(asc_tensor_list_create(placed[side] + first, count, pointers)));
            else
                *pointers = count ? placed[side][first].data : NULL;
        }
    return CLI_DONE;
}

typedef struct {
    asc_kernel_fn entry;
    void **workspace; /* in the arguments */
} block_job;

static void run_block(void *args)
{
    const block_job *job = args;
    run_child_enter_block();
    /* Only a block can ask for the launch's own workspace. The first to ask fills it in. */
    void *none = NULL;
    __atomic_compare_exchange_n(job->workspace, &none, asc_user_workspace(), false,
                                __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
    job->entry(NULL);
}

static void name_buffers(const asc_op *op, const asc_op_call *call,
                         asc_tensor *placed[ASC_OP_SIDES], asc_launch_options *options)
{
    asc_gm_buffer *buffers = LOADER_NEW(asc_gm_buffer, call->tensor_count[ASC_OP_INPUTS] +
                                                           call->tensor_count[ASC_OP_OUTPUTS]);
    options->buffers = buffers;
    for (int side = 0; side < ASC_OP_SIDES; side++)
        for (size_t i = 0; i < call->tensor_count[side]; i++)
            buffers[options->buffer_count++] = asc_gm_buffer_of(
                &placed[side][i],
                loader_format("the %s %s", side == ASC_OP_INPUTS ? "input" : "output",
                              run_tensor_name(op, call, side, i)));
}

static cli_status tile(const asc_op *op, const asc_op_call *call, asc_op_tiling *tiling)
{
    run_child_stage("the tiling function");
    if (!op->tile(op, call, tiling))
        return cli_fail("the tiling function of %s failed", op->name);
    if (tiling->block_dim == 0)
        return cli_fail("the tiling function of %s left the block dim at 0", op->name);
    return CLI_DONE;
}

static cli_status launch_once(const loader_operator *loaded, const run_call *prepared,
                              asc_launch_options options, FILE *report, run_result *result)
{
    const asc_op *op = loaded->op;

    asc_op_call call = prepared->call;
    asc_op_tiling tiling;
    asc_launch_options of_platform = options;
    of_platform.ub_bytes = 0;
    CLI_TRY(cli_library(asc_launch_describe(0, &of_platform, &call.launch)));
    *result = (run_result){call.launch.cores};
    CLI_TRY(tile(op, &call, &tiling));

    /* The host asks for the system's part and the user's together. */
    const uint64_t system = call.launch.system_workspace_bytes;
    const uint64_t user = tiling.workspace_bytes - (tiling.workspace_bytes < system ? 0 : system);
    run_child_stage("loading the kernel");
    if (report)
        CLI_TRY(run_explain_tiling(report, loaded, &prepared->signature, &call, &tiling, user));
    loader_kernel kernel;
    CLI_TRY(run_status(loader_kernel_load(loaded, &prepared->signature, &tiling, &kernel)));

    const size_t ports = op->port_count[ASC_OP_INPUTS] + op->port_count[ASC_OP_OUTPUTS];
    asc_tensor *placed[ASC_OP_SIDES];
    void *block;
    CLI_TRY(place_tensors(op, &call, placed));
    CLI_TRY(allocate((ports + 2) * sizeof(void *) + tiling.data_bytes + SLACK_BYTES, &block));
    void **pointers = block;
    CLI_TRY(point_at_ports(op, &call, placed, pointers));
    name_buffers(op, &call, placed, &options);
    options.workspace_bytes = user;
    pointers[ports + 1] = memcpy((void *)(pointers + ports + 2), tiling.data, tiling.data_bytes);

    kernel.prepare(&(asc_op_launch){block, report ? run_explain_buffer : NULL});
    fflush(stdout);
    run_child_stage("the kernel");
    const cli_status status = cli_library(asc_launch(
        run_block, &(block_job){kernel.entry, pointers + ports}, tiling.block_dim, &options));
    run_child_stage("asccpu");
    result->has_launched = true;
    result->was_checked = call.launch.check != ASC_CHECK_OFF;
    if (report)
        run_explain_ub(report, call.launch.ub_bytes);
    if (status != CLI_FAILED)
        result->outputs = placed[ASC_OP_OUTPUTS];
    return status;
}

static bool buffers_overflowed(void)
{
    const asc_check_report *found = asc_last_check();
    for (uint64_t i = 0; found && i < found->errors; i++)
        if (strstr(found->findings[i]->description, "UB overflow"))
            return true;
    return false;
}

/* An overflow ends its block at the start, and would hide all else that the checker can find. */
cli_status run_launch(const loader_operator *loaded, const run_call *prepared,
                      asc_launch_options options, FILE *report, run_result *result)
{
    const cli_status status = launch_once(loaded, prepared, options, report, result);
    if (status == CLI_DONE || !result->was_checked || !buffers_overflowed())
        return status;
    const char *error = loader_format("%s", cli_last_error());
    if (options.report != ASC_OFF)
        fputs("asccpu: note: running again with 1 MiB of UB, to check the rest\n", stderr);
    options.ub_bytes = SPACIOUS_UB_BYTES;
    launch_once(loaded, prepared, options, NULL, result);
    cli_set_error("%s", error);
    return status;
}
