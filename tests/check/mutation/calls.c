/* The kernel API's calls, as the active mutant changes them. Subjects run on one thread. */
#include "runtime/core/pipe.h"
#include "tests/check/mutation/mutation.h"

#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name

experiment *current;

/* What a mutant keeps from the queue, for the call that would have got it from there. */
static asc_local kept[MUTATION_CORES][ASC_MAX_BUFFERS];
static bool set_was_dropped[MUTATION_CORES];

static bool is_active(mutation change, asc_site site, uint32_t detail)
{
    const mutant here = {change, site, detail};
    if (current->active)
        return same_mutant(current->active, &here);
    uint32_t i = 0;
    while (i < current->found_count && !same_mutant(&current->found[i], &here))
        i++;
    if (i == current->found_count && i < MOST_MUTANTS)
        current->found[current->found_count++] = here;
    return false;
}

WRAP(asc_launch);
asc_status __wrap_asc_launch(asc_kernel_fn kernel, void *args, uint32_t block_dim,
                             const asc_launch_options *options)
{
    asc_launch_options quiet = options ? *options : (asc_launch_options){0};
    quiet.report = ASC_OFF;
    const asc_status status = __real_asc_launch(kernel, args, block_dim, &quiet);
    const asc_check_report *report = asc_last_check();
    /* A tensor that is never freed, and whose buffer nothing waits for, is only a warning. */
    const bool leaks = current->active && current->active->change == NO_FREE;
    for (uint64_t i = 0; leaks && report && i < report->errors + report->warnings; i++)
        if (report->findings[i]->kind == ASC_FINDING_LEFTOVER)
            current->finding_kinds |= 1U << ASC_FINDING_QUEUE_MISUSE;
    if (status == ASC_OK)
        return status;
    for (uint64_t i = 0; report && i < report->errors; i++)
        current->finding_kinds |= 1U << report->findings[i]->kind;
    current->faulted = true;
    _exit(1);
}

WRAP(asc_set_flag_at);
void __wrap_asc_set_flag_at(asc_site site, asc_event event, uint32_t id)
{
    set_was_dropped[asc_block_idx()] = is_active(NO_EVENT, site, event);
    if (!is_active(NO_SET, site, event) && !set_was_dropped[asc_block_idx()])
        __real_asc_set_flag_at(site, event, id);
}

WRAP(asc_wait_flag_at);
void __wrap_asc_wait_flag_at(asc_site site, asc_event event, uint32_t id)
{
    if (!is_active(NO_WAIT, site, event) && !set_was_dropped[asc_block_idx()])
        __real_asc_wait_flag_at(site, event, id);
}

WRAP(asc_pipe_barrier_at);
void __wrap_asc_pipe_barrier_at(asc_site site, asc_pipe pipe)
{
    if (!is_active(NO_BARRIER, site, 0))
        __real_asc_pipe_barrier_at(site, pipe);
}

WRAP(asc_sync_all_at);
void __wrap_asc_sync_all_at(asc_site site)
{
    if (!is_active(NO_SYNC_ALL, site, 0))
        __real_asc_sync_all_at(site);
}

static asc_local *kept_for(const asc_queue *queue)
{
    return &kept[asc_block_idx()][queue->first_buffer];
}

static bool take_kept(const asc_queue *queue, mutation change, asc_local *tensor)
{
    *tensor = *kept_for(queue);
    if (!tensor->buffer || current->active->change != change)
        return false;
    *kept_for(queue) = (asc_local){0};
    return true;
}

WRAP(asc_enque_at);
void __wrap_asc_enque_at(asc_site site, asc_queue *queue, asc_local tensor)
{
    const bool bypassed = is_active(NO_HAND_OVER, site, queue->first_buffer);
    const bool left_queued = is_active(NO_DEQUE, site, queue->first_buffer);
    if (bypassed || left_queued)
        *kept_for(queue) = tensor;
    if (!is_active(NO_ENQUE, site, queue->first_buffer) && !bypassed)
        __real_asc_enque_at(site, queue, tensor);
}

WRAP(asc_deque_at);
asc_local __wrap_asc_deque_at(asc_site site, asc_queue *queue)
{
    asc_local tensor;
    return take_kept(queue, NO_HAND_OVER, &tensor) || take_kept(queue, NO_DEQUE, &tensor)
               ? tensor
               : __real_asc_deque_at(site, queue);
}

WRAP(asc_free_tensor_at);
void __wrap_asc_free_tensor_at(asc_site site, asc_queue *queue, asc_local tensor)
{
    if (is_active(NO_HAND_BACK, site, queue->first_buffer))
        *kept_for(queue) = tensor;
    else if (!is_active(NO_FREE, site, queue->first_buffer))
        __real_asc_free_tensor_at(site, queue, tensor);
}

WRAP(asc_alloc_tensor_at);
asc_local __wrap_asc_alloc_tensor_at(asc_site site, asc_queue *queue, asc_dtype dtype)
{
    asc_local tensor;
    return take_kept(queue, NO_HAND_BACK, &tensor) ? asc_local_as(tensor, dtype)
                                                   : __real_asc_alloc_tensor_at(site, queue, dtype);
}

static int64_t block_of(asc_local tensor)
{
    return (int64_t)(ASC_DATA_BLOCK_BYTES / asc_dtype_size(asc_local_dtype(tensor)));
}

static uint64_t resize(uint64_t length, int64_t unit, bool longer, bool shorter)
{
    return length + longer * (uint64_t)unit - shorter * asc_min_u64(length, (uint64_t)unit);
}

/* Gives the copy's length, in units of which `unit` make a data block. */
static uint64_t shift_copy(asc_site site, asc_pipe pipe, asc_local *local, asc_global *global,
                           uint64_t length, int64_t unit)
{
    const int64_t step = is_active(GM_LATER, site, pipe) - is_active(GM_EARLIER, site, pipe);
    *global = asc_global_slice(*global, step * block_of(*local));
    *local = asc_local_slice(*local, is_active(UB_LATER, site, pipe) * block_of(*local));
    return resize(length, unit, is_active(COPY_LONGER, site, pipe),
                  is_active(COPY_SHORTER, site, pipe));
}

WRAP(asc_copy_in_at);
void __wrap_asc_copy_in_at(asc_site site, asc_local dst, asc_global src, uint64_t count)
{
    count = shift_copy(site, ASC_PIPE_MTE2, &dst, &src, count, block_of(dst));
    __real_asc_copy_in_at(site, dst, src, count);
}

WRAP(asc_copy_out_at);
void __wrap_asc_copy_out_at(asc_site site, asc_global dst, asc_local src, uint64_t count)
{
    count = shift_copy(site, ASC_PIPE_MTE3, &src, &dst, count, block_of(src));
    __real_asc_copy_out_at(site, dst, src, count);
}

WRAP(asc_copy_in_pad_at);
void __wrap_asc_copy_in_pad_at(asc_site site, asc_local dst, asc_global src,
                               const asc_copy_params *params, const asc_pad_params *pad)
{
    asc_copy_params rows = *params;
    rows.length = (int64_t)shift_copy(site, ASC_PIPE_MTE2, &dst, &src, (uint64_t)rows.length,
                                      ASC_DATA_BLOCK_BYTES);
    __real_asc_copy_in_pad_at(site, dst, src, &rows, pad);
}

WRAP(asc_copy_out_pad_at);
void __wrap_asc_copy_out_pad_at(asc_site site, asc_global dst, asc_local src,
                                const asc_copy_params *params)
{
    asc_copy_params rows = *params;
    rows.length = (int64_t)shift_copy(site, ASC_PIPE_MTE3, &src, &dst, (uint64_t)rows.length,
                                      ASC_DATA_BLOCK_BYTES);
    __real_asc_copy_out_pad_at(site, dst, src, &rows);
}

static void shift_call(asc_site site, asc_vector_op op, asc_local *dst, asc_extent *extent)
{
    *dst = asc_local_slice(*dst, is_active(DST_LATER, site, op) * block_of(*dst));
    if (!extent->repeat)
        extent->count = resize(extent->count, block_of(*dst), is_active(CALL_LONGER, site, op),
                               is_active(CALL_SHORTER, site, op));
}

WRAP(asc_unary_at);
void __wrap_asc_unary_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                         asc_extent extent)
{
    shift_call(site, op, &dst, &extent);
    __real_asc_unary_at(site, op, dst, src, extent);
}

WRAP(asc_binary_at);
void __wrap_asc_binary_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src0,
                          asc_local src1, asc_extent extent)
{
    shift_call(site, op, &dst, &extent);
    __real_asc_binary_at(site, op, dst, src0, src1, extent);
}

WRAP(asc_binary_scalar_at);
void __wrap_asc_binary_scalar_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                                 asc_scalar scalar, asc_extent extent)
{
    shift_call(site, op, &dst, &extent);
    __real_asc_binary_scalar_at(site, op, dst, src, scalar, extent);
}

WRAP(asc_duplicate_at);
void __wrap_asc_duplicate_at(asc_site site, asc_local dst, asc_scalar scalar, asc_extent extent)
{
    shift_call(site, ASC_VECTOR_OP_NONE, &dst, &extent);
    __real_asc_duplicate_at(site, dst, scalar, extent);
}

WRAP(asc_cast_at);
void __wrap_asc_cast_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                        asc_extent extent)
{
    shift_call(site, ASC_VECTOR_OP_NONE, &dst, &extent);
    __real_asc_cast_at(site, dst, src, mode, extent);
}

WRAP(asc_reduce_at);
void __wrap_asc_reduce_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                          asc_local scratch, asc_reduce_order order, asc_extent extent)
{
    shift_call(site, op, &dst, &extent);
    __real_asc_reduce_at(site, op, dst, src, scratch, order, extent);
}
// NOLINTEND(bugprone-reserved-identifier)
