/* Starting a SIMT function. */
#include "runtime/memory/ub.h"
#include "runtime/simt/loops.h"
#include "runtime/simt/scheduler.h"

static asc_dim3 shape_of(asc_block *block, const asc_simt_threads *threads)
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
    return (asc_dim3){x, y, z};
}

static void take_grid(asc_block *block, asc_simt_state *state, const asc_simt_grid *grid)
{
    const asc_dim3 blocks = grid->blocks;
    if (grid->reserved_word || !ASC_RESERVED_IS_ZERO(grid) ||
        (uint64_t)blocks.x * blocks.y > block->num ||
        (uint64_t)blocks.x * blocks.y * blocks.z != block->num)
        asc_fault(block, ASC_ERR_KERNEL,
                  "the grid's reserved words are not zero, or it is not of %" PRIu32 " blocks",
                  block->num);
    state->blocks = blocks;
}

/* The rest of UB is the threads' cache. Published kernels reserve it, and then do not use it. */
static void check_room(asc_block *block)
{
    static const char words[] = "the pipe holds %" PRIu32 " bytes of UB; SIMT leaves it %d";
    const uint32_t used = block->pipe.used[ASC_UB];
    if (used <= ASC_MAX_SIMT_UB_BYTES)
        return;
    if (!block->launch->is_ascend_c)
        asc_fault(block, ASC_ERR_KERNEL, words, used, ASC_MAX_SIMT_UB_BYTES);
    asc_note_finding(block,
                     &(asc_note){ASC_FINDING_UB_BOUNDS, .is_warning = true,
                                 .fix = "take 32 KiB off the UB that the tiling divides"},
                     words, used, ASC_MAX_SIMT_UB_BYTES);
}

static void run(asc_site site, const char *call, asc_simt_row_fn row, void *args,
                const asc_simt_threads *threads, const asc_simt_grid *grid)
{
    asc_block *block = asc_vector_enter(site, call);
    if (!block)
        return;
    asc_block_require(block, ASC_FEATURE_SIMT, "SIMT");
    if (!row)
        asc_fault(block, ASC_ERR_KERNEL, "the function is NULL");
    if (block->simt)
        asc_fault(block, ASC_ERR_KERNEL, "a SIMT function cannot start another");
    asc_simt_state state = {block, row, args, shape_of(block, threads),
                            .blocks = {block->num, 1, 1}};
    state.count = state.threads.x * state.threads.y * state.threads.z;
    if (grid)
        take_grid(block, &state, grid);
    state.block_index = grid ? asc_simt_index_in(state.blocks, block->idx) : (asc_dim3){block->idx};
    check_room(block);

    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    block->simt = &state;
    asc_scheduler_run_all(&state);
    if (state.turns)
        asc_simt_finish_turns(&state);
    asc_block_enter(site, call); /* the threads made calls of their own */
    ASC_NOTICE(block, ASC_SIMT_CALLED);
    block->simt = NULL;
}

void asc_simt_run_at(asc_site site, asc_simt_row_fn row, void *args,
                     const asc_simt_threads *threads, const asc_simt_grid *grid)
{
    run(site, "asc_simt_run", row, args, threads, grid);
}

typedef struct {
    asc_simt_fn function;
    void *args;
} bound_function;

static void call_each(void *args, uint32_t first, uint32_t end)
{
    const bound_function *bound = args;
    for (uint32_t x = first; x < end && !asc_simt_waited; x++) {
        asc_simt_thread.x = x;
        bound->function(bound->args);
    }
}

void asc_simt_call_at(asc_site site, asc_simt_fn function, void *args,
                      const asc_simt_threads *threads)
{
    run(site, "asc_simt_call", function ? call_each : NULL, &(bound_function){function, args},
        threads, NULL);
}

static uint32_t along(asc_site site, const char *call, asc_dim3 value, uint32_t axis)
{
    const asc_simt_state *state = asc_simt_enter(site, call);
    if (state && axis > 2)
        asc_fault(state->block, ASC_ERR_KERNEL, "the axis is %" PRIu32 "; axes are 0, 1 and 2",
                  axis);
    return !state ? 0 : axis == 0 ? value.x : axis == 1 ? value.y : value.z;
}

uint32_t asc_thread_idx_at(asc_site site, uint32_t axis)
{
    return along(site, "asc_thread_idx", asc_simt_thread, axis);
}

uint32_t asc_thread_num_at(asc_site site, uint32_t axis)
{
    return along(site, "asc_thread_num", asc_simt_thread_count, axis);
}

typedef struct asc_static_array {
    struct asc_static_array *next;
    const void *key;
    void *data;
} asc_static_array;

void *asc_static_ub_at(asc_site site, const void *key, size_t bytes)
{
    asc_block *block = asc_block_enter(site, "asc_static_ub");
    if (!block)
        return NULL;
    for (const asc_static_array *array = block->static_arrays; array; array = array->next)
        if (array->key == key)
            return array->data;
    asc_static_array *array = asc_block_allocate(block, sizeof *array, NULL);
    void *data = asc_local_pointer_at(site, asc_scratch_init_at(site, ASC_UINT8, bytes));
    *array = (asc_static_array){block->static_arrays, key, data};
    block->static_arrays = array;
    return array->data;
}
