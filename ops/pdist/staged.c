/* The kernel's plan leaves no UB for rearranging elements. So, as in the device's frameworks, a
 * tensor with gaps between neighbours goes through a packed workspace, by a kernel of its own. */
#include "ops/pdist/staged.h"

#include <asccpu/asccpu.h>

enum { WORKSPACE_PAIRS = 1 << 20 };

typedef struct {
    const asc_launch_options *settings;
    asc_launch_info info;
    asc_pdist_args args;
} pdist_host;

static void copy_kernel(void *plan)
{
    asc_graph_run(plan);
}

static asc_status copy(const pdist_host *host, const asc_tensor *to, const asc_tensor *from)
{
    asc_graph graph = {0};
    asc_graph_plan plan;
    asc_graph_copy_out(&graph, to, asc_graph_copy_in(&graph, from));
    const asc_status status =
        asc_graph_plan_make(&graph, host->info.cores, host->info.ub_bytes, &plan);
    return status == ASC_OK ? asc_launch(copy_kernel, &plan, plan.block_dim, host->settings)
                            : status;
}

static asc_status launch(pdist_host *host, uint64_t first, const asc_tensor *packed)
{
    asc_pdist_args *args = &host->args;
    const asc_partition *whole = &args->plan.pairs;
    args->first_pair = first;
    args->out = packed->data;
    const asc_status status =
        asc_partition_make(asc_tensor_count(packed), packed->dtype, whole->cores,
                           whole->tile_elements / whole->block_elements, &args->pairs);
    return status == ASC_OK
               ? asc_launch(asc_pdist_kernel, args, args->plan.block_dim, host->settings)
               : status;
}

static asc_status fill_output(pdist_host *host, uint64_t first, const asc_tensor *out)
{
    if (asc_tensor_is_contiguous(out))
        return launch(host, first, out);

    const int64_t count = out->shape[0], size = (int64_t)asc_dtype_size(out->dtype);
    void *workspace = asc_gm_alloc((uint64_t)(asc_min_i64(count, WORKSPACE_PAIRS) * size));
    asc_status status = workspace ? ASC_OK : ASC_ERR_MEMORY;
    for (int64_t done = 0; done < count && status == ASC_OK; done += WORKSPACE_PAIRS) {
        asc_tensor piece = *out;
        piece.data = (char *)out->data + done * out->strides[0] * size;
        piece.shape[0] = asc_min_i64(count - done, WORKSPACE_PAIRS);
        const asc_tensor packed = asc_tensor_make(workspace, out->dtype, 1, piece.shape);
        status = launch(host, first + (uint64_t)done, &packed);
        if (status == ASC_OK)
            status = copy(host, &piece, &packed);
    }
    asc_gm_free(workspace);
    return status;
}

asc_status asc_pdist_staged(const asc_tensor *x, double p, uint64_t first, const asc_tensor *out,
                            const asc_launch_options *settings)
{
    pdist_host host = {settings, .args = {.x = *x, .p = p}};
    asc_status status = asc_launch_describe(0, settings, &host.info);
    if (status == ASC_OK)
        status = asc_pdist_plan_make((uint64_t)x->shape[0], (uint64_t)x->shape[1], x->dtype, p,
                                     host.info.cores, host.info.ub_bytes, &host.args.plan);
    if (status != ASC_OK || out->shape[0] == 0)
        return status;
    if (x->shape[1] <= 1 || x->strides[1] == 1 || x->strides[1] == 0)
        return fill_output(&host, first, out);

    void *workspace = asc_gm_alloc(asc_tensor_bytes(x));
    host.args.x = asc_tensor_make(workspace, x->dtype, 2, x->shape);
    status = workspace ? copy(&host, &host.args.x, x) : ASC_ERR_MEMORY;
    if (status == ASC_OK)
        status = fill_output(&host, first, out);
    asc_gm_free(workspace);
    return status;
}
