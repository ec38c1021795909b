/* Whether blocks that wait for each other can all have a core. */
#include "runtime/core/record.h"

#include <asccpu/launch.h>

void asc_block_require_cores(asc_block *block)
{
    const asc_launch_context *launch = block->launch;
    const uint32_t cores = launch->blocks_of[ASC_CUBE_CORE] ? launch->cube_cores : launch->cores;
    if (block->num > cores && !(launch->chip->features & ASC_FEATURE_SYNC_PAST_CORES))
        asc_fault_as(block, ASC_ERR_BARRIER, ASC_FINDING_BARRIER,
                     "%" PRIu32 " blocks on %" PRIu32 " cores would hang platform %s", block->num,
                     cores, launch->chip->name);
    if (block->num * launch->group_size > ASC_MAX_LIVE_BLOCKS)
        asc_fault(block, ASC_ERR_LIMIT, "%" PRIu32 " blocks; at most %d can wait for each other",
                  block->num * launch->group_size, ASC_MAX_LIVE_BLOCKS);
    if (block->check && block->num > 1 && block->num > cores)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_BARRIER,
                                     .fix = "launch no more blocks than there are cores, or raise "
                                            "ASC_CORES to the device's count"},
                         "%" PRIu32 " blocks on %" PRIu32 " cores would hang the device",
                         block->num, cores);
}
