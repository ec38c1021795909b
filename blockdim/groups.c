/* Claims groups of blocks, starts them and retires them. */
#include "blockdim/groups.h"

#include "checker/checker.h"
#include "checker/timeline.h"
#include "runtime/sync/cross_core.h"

#include <asccpu/tiling.h>

#include <assert.h>

/* A claim costs a cache line's journey, so of very many blocks a thread takes several at once. */
enum { CLAIMS_PER_SHARE = 32 };

static bool claim(asc_worker *worker)
{
    asc_run *run = worker->run;
    const uint32_t left = run->block_dim - worker->end_group;
    const uint32_t wanted = worker->threads == 1 ? left : left / worker->threads / CLAIMS_PER_SHARE;
    const uint32_t count = asc_min_u32(wanted ? wanted : 1, worker->share - worker->live_groups);
    const uint32_t first =
        worker->threads + atomic_fetch_add_explicit(&run->claimed, count, memory_order_relaxed);
    worker->next_group = asc_min_u32(first, run->block_dim);
    worker->end_group = asc_min_u32(first + count, run->block_dim);
    worker->may_claim = worker->end_group < run->block_dim;
    return worker->next_group < worker->end_group;
}

static void retire(asc_worker *worker, asc_group *group, uint32_t members)
{
    bool all_returned = true;
    for (uint32_t member = 0; member < members; member++)
        all_returned &= ((asc_fiber *)group->members[member])->state == ASC_FIBER_RETURNED;
    for (uint32_t member = 0; all_returned && member < members; member++)
        if (group->members[member]->check)
            asc_cross_core_report_leftovers(group->members[member]);
    while (members > 0) {
        asc_block *block = group->members[--members];
        if (block->check)
            asc_check_end_block(block);
        if (block->matrix)
            free(block->matrix);
        asc_block_free_allocations(block);
        asc_fiber_give_back(&worker->cache, (asc_fiber *)block);
    }
}

void asc_worker_end_member(asc_worker *worker, asc_fiber *fiber)
{
    asc_group *group = fiber->block.group;
    asc_fiber *leader = (asc_fiber *)group->members[0];
    assert(leader->live_members > 0 && worker->live_groups > 0);
    if (--leader->live_members > 0)
        return;
    worker->live_groups--;
    retire(worker, group, worker->run->context.group_size);
}

static void identify(asc_worker *worker, asc_fiber *fiber, asc_group *group, uint32_t member)
{
    asc_launch_context *launch = &worker->run->context;
    asc_block *block = group->members[member] = &fiber->block;
    const bool has_cube = launch->blocks_of[ASC_CUBE_CORE] > 0;
    block->launch = launch;
    block->group = group;
    block->member = member;
    block->serial = group->index * launch->group_size + member;
    block->core = has_cube && member == 0 ? ASC_CUBE_CORE : ASC_VECTOR_CORE;
    block->idx = member ? group->index * (launch->group_size - 1) + member - 1 : group->index;
    block->num = worker->run->block_dim;
    block->thread = worker->index;
    block->threads = worker->threads;
    asc_block_reset(block);
    if (launch->trace)
        asc_trace_begin_block(block);
    fiber->worker = worker;
    fiber->state = ASC_FIBER_NEW;
    fiber->wait = NULL;
    fiber->yields = fiber->doomed_yields = 0;
    fiber->state_hash = 0;
}

void asc_worker_start_group(asc_worker *worker, void (*entry)(void))
{
    asc_run *run = worker->run;
    const uint32_t size = run->context.group_size;
    if (worker->next_group == worker->end_group && !claim(worker))
        return;
    const uint32_t index = worker->next_group++;
    if (worker->live_groups * size * worker->threads >= ASC_MAX_LIVE_BLOCKS) {
        asc_run_cancel(run, ASC_ERR_LIMIT,
                       "block %" PRIu32 " cannot start: about %d blocks are polling or waiting, "
                       "which is the limit",
                       index, ASC_MAX_LIVE_BLOCKS);
        return;
    }
    asc_group *group = NULL;
    for (uint32_t member = 0; member < size; member++) {
        asc_fiber *fiber = asc_fiber_take(&worker->cache, run->stack_bytes, run->ub_bytes, entry);
        if (fiber && !group) {
            group = &fiber->group;
            group->index = index;
            group->has_flags = false;
            fiber->live_members = size;
        }
        if (fiber)
            identify(worker, fiber, group, member);
        if (!fiber || (run->context.check && !asc_check_begin_block(&fiber->block))) {
            asc_run_cancel(run, ASC_ERR_MEMORY, "block %" PRIu32 ": out of memory for %s", index,
                           fiber ? "the checker" : "its stack and UB");
            retire(worker, group, member + (fiber != NULL));
            return;
        }
    }
    worker->live_groups++;
    for (uint32_t member = 0; member < size; member++)
        asc_fiber_push(&worker->ready, (asc_fiber *)group->members[member]);
}
