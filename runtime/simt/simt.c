#include "runtime/core/record.h"

#include <asccpu/simt.h>

enum { AXES = 3 };

struct asc_simt_state {
    uint32_t idx[AXES], num[AXES];
};

static asc_simt_state first_thread(asc_block *block, const asc_simt_threads *threads)
{
    if (!threads || !ASC_RESERVED_IS_ZERO(threads))
        asc_fault(block, ASC_ERR_KERNEL, "threads is NULL, or its reserved words are not zero");
    const uint32_t bound = threads->launch_bound ? threads->launch_bound : ASC_DEFAULT_LAUNCH_BOUND;
    if (bound > ASC_MAX_LAUNCH_BOUND)
        asc_fault(block, ASC_ERR_KERNEL, "the launch bound is %" PRIu32 "; the range is 1 to %d",
                  bound, ASC_MAX_LAUNCH_BOUND);

    const uint32_t x = threads->x, y = threads->y ? threads->y : 1, z = threads->z ? threads->z : 1;
    if (x == 0 || (uint64_t)y * z > bound / x)
        asc_fault(block, ASC_ERR_KERNEL,
                  "%" PRIu32 " x %" PRIu32 " x %" PRIu32
                  " threads; there must be from 1 to the launch bound of %" PRIu32,
                  x, y, z, bound);
    return (asc_simt_state){.num = {x, y, z}};
}

void asc_simt_call_at(asc_site site, asc_simt_fn function, void *args,
                      const asc_simt_threads *threads)
{
    asc_block *block = asc_vector_enter(site, "asc_simt_call");
    if (!block)
        return;
    asc_block_require(block, ASC_FEATURE_SIMT, "SIMT");
    if (!function)
        asc_fault(block, ASC_ERR_KERNEL, "the function is NULL");
    if (block->simt)
        asc_fault(block, ASC_ERR_KERNEL, "a SIMT function cannot start another");
    if (block->pipe.used[ASC_UB] > ASC_MAX_SIMT_UB_BYTES)
        asc_fault(block, ASC_ERR_KERNEL,
                  "the pipe holds %" PRIu32 " bytes of UB; SIMT leaves it %d",
                  block->pipe.used[ASC_UB], ASC_MAX_SIMT_UB_BYTES);

    asc_simt_state state = first_thread(block, threads);
    uint32_t *idx = state.idx;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    ASC_NOTICE(block, ASC_SIMT_CALLED);
    block->simt = &state;
    for (idx[2] = 0; idx[2] < state.num[2]; idx[2]++)
        for (idx[1] = 0; idx[1] < state.num[1]; idx[1]++)
            for (idx[0] = 0; idx[0] < state.num[0]; idx[0]++)
                function(args);
    block->simt = NULL;
    asc_block_enter(site, "asc_simt_call"); /* the threads made calls of their own */
}

static const asc_simt_state *enter_thread(asc_site site, const char *call, uint32_t axis)
{
    asc_block *block = asc_block_enter(site, call);
    if (!block)
        return NULL;
    if (!block->simt)
        asc_fault(block, ASC_ERR_KERNEL, "this is not a SIMT function");
    if (axis >= AXES)
        asc_fault(block, ASC_ERR_KERNEL, "the axis is %" PRIu32 "; axes are 0, 1 and 2", axis);
    return block->simt;
}

uint32_t asc_thread_idx_at(asc_site site, uint32_t axis)
{
    const asc_simt_state *state = enter_thread(site, "asc_thread_idx", axis);
    return state ? state->idx[axis] : 0;
}

uint32_t asc_thread_num_at(asc_site site, uint32_t axis)
{
    const asc_simt_state *state = enter_thread(site, "asc_thread_num", axis);
    return state ? state->num[axis] : 0;
}
