/* Cross-core flags. Each block counts its sets and its waits, by mode and id, and a flag is up when
 * all who must set it have done so more often than the waiter has taken it. */
#include "runtime/sync/cross_core.h"

#include "runtime/core/lock.h"
#include "runtime/core/record.h"

#include <asccpu/sync.h>

#include <stdio.h>
#include <stdlib.h>

/* Mode 4 is kept in the fourth place. */
enum { SAME_KIND, VECTOR_PAIR, GROUP, ONE_VECTOR, NO_MODE, IDS = ASC_CROSS_CORE_IDS };

/* Mode 0 reaches across threads. */
struct asc_wide_flags {
    atomic_uint rounds[2][IDS]; /* by kind of core: how often all have set the id */
    atomic_uint set[][IDS];     /* by serial */
};

typedef struct {
    asc_wait wait;
    const asc_block *block;
    uint32_t id;
} flag_wait;

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* How often the flag has gone up for the block in a mode. */
static inline uint32_t raised(const asc_block *block, int mode, uint32_t id)
{
    const asc_launch_context *launch = block->launch;
    const uint32_t last = launch->group_size - 1;
    const __typeof__(*block->group->flags) *flags = block->group->flags;
    const bool is_cube = block->core == ASC_CUBE_CORE;
    if (mode == ONE_VECTOR && is_cube)
        return id / IDS < last ? flags[1 + id / IDS].set[mode][id % IDS] : 0;
    if (id >= IDS)
        return 0;
    if (mode == SAME_KIND) {
        const struct asc_wide_flags *wide = atomic_load(&launch->wide_flags);
        return wide ? atomic_load(&wide->rounds[block->core][id]) : 0;
    }
    if (mode == VECTOR_PAIR)
        return is_cube ? 0 : least(flags[last > 0].set[mode][id], flags[last].set[mode][id]);
    if (last == 0)
        return 0;
    if (is_cube)
        return least(flags[1].set[mode][id], flags[last].set[mode][id]);
    return flags[0].set[mode][mode == ONE_VECTOR ? id + IDS * (block->member - 1) : id];
}

static inline uint32_t pending(const asc_block *block, int mode, uint32_t id)
{
    return raised(block, mode, id) - block->group->flags[block->member].taken[mode][id];
}

/* The mode in which the flag is up. A wait does not name one, as on the 910B. */
static inline int mode_that_is_up(const asc_block *block, uint32_t id)
{
    return pending(block, GROUP, id)         ? GROUP
           : pending(block, ONE_VECTOR, id)  ? ONE_VECTOR
           : pending(block, VECTOR_PAIR, id) ? VECTOR_PAIR
           : pending(block, SAME_KIND, id)   ? SAME_KIND
                                             : NO_MODE;
}

static bool holds(const asc_wait *wait)
{
    const flag_wait *flag = (const flag_wait *)wait;
    return mode_that_is_up(flag->block, flag->id) != NO_MODE;
}

static void describe(const asc_wait *wait, char *text, size_t size)
{
    snprintf(text, size, "cross-core flag %" PRIu32, ((const flag_wait *)wait)->id);
}

/* Setters and waiters must come to the same number. `to` is the kind of core that waits. */
static uint64_t channel_of(const asc_block *block, int mode, uint32_t id, asc_core to)
{
    if (mode == SAME_KIND)
        return asc_channel(ASC_WIDE_CHANNEL, (uint64_t)to << 8 | id);
    if (mode == ONE_VECTOR && block->member == 2)
        id += IDS;
    return asc_channel(ASC_GROUP_CHANNEL,
                       (uint64_t)block->group->index << 16 | (uint64_t)(mode << 1 | to) << 8 | id);
}

static uint32_t takers_of(const asc_block *block, int mode)
{
    return mode == SAME_KIND                     ? block->launch->blocks_of[block->core]
           : mode != ONE_VECTOR && block->member ? block->launch->group_size - 1
                                                 : 1;
}

static asc_block *enter(asc_site site, const char *call, uint32_t id)
{
    asc_block *block = asc_block_enter(site, call);
    if (!block)
        return NULL;
    asc_block_require(block, ASC_FEATURE_SPLIT_CORES, "cross-core flags");
    const bool has_second =
        block->core == ASC_CUBE_CORE && (block->launch->chip->features & ASC_FEATURE_PAIR_FLAGS);
    if (id >= IDS * (1U + has_second))
        asc_fault(block, ASC_ERR_KERNEL, "the flag's id is %" PRIu32 "; ids are 0 to %d", id,
                  IDS * (1 + has_second) - 1);
    asc_group *group = block->group;
    if (!group->has_flags) {
        memset(group->flags, 0, block->launch->group_size * sizeof *group->flags);
        group->has_flags = true;
    }
    return block;
}

static void set_among_all(asc_block *block, uint32_t id)
{
    asc_launch_context *launch = block->launch;
    const uint32_t blocks = block->num * launch->group_size;
    asc_lock();
    struct asc_wide_flags *wide = atomic_load(&launch->wide_flags);
    if (!wide && (wide = calloc(1, sizeof *wide + blocks * sizeof *wide->set)))
        atomic_store(&launch->wide_flags, wide);
    uint32_t rounds = UINT32_MAX;
    if (wide) {
        wide->set[block->serial][id]++;
        for (uint32_t serial = 0; serial < blocks; serial++)
            if ((serial % launch->group_size == 0) == (block->member == 0))
                rounds = least(rounds, wide->set[serial][id]);
    }
    const bool completes =
        wide && atomic_exchange(&wide->rounds[block->core][id], rounds) != rounds;
    asc_unlock();
    if (!wide)
        asc_fault(block, ASC_ERR_MEMORY, "out of memory for the flags");
    if (completes)
        launch->wake(block);
}

/* A group's blocks take turns only when one waits, so a setter is as far ahead as it can get. */
static void check_backlog(asc_block *block, int mode, uint32_t id)
{
    for (uint32_t member = 0; member < block->launch->group_size; member++) {
        const asc_block *waiter = block->group->members[member];
        if (waiter != block && pending(waiter, mode, id) == ASC_MAX_PENDING_FLAGS + 1)
            asc_note_finding(
                block,
                &(asc_note){ASC_FINDING_FLAG_MISMATCH, .is_warning = true,
                            .fix = "wait for a flag in return, every 15 sets or fewer"},
                "cross-core flag %" PRIu32 " can be set more than %d times before it "
                "is taken, which overflows the device's counter",
                id, ASC_MAX_PENDING_FLAGS);
    }
}

void asc_cross_core_set_at(asc_site site, asc_flag_mode mode, asc_pipe pipe, uint32_t id)
{
    asc_block *block = enter(site, "asc_cross_core_set", id);
    if (!block)
        return;
    if ((unsigned)mode > ASC_FLAG_GROUP && mode != ASC_FLAG_ONE_VECTOR)
        asc_fault(block, ASC_ERR_KERNEL, "%d is no mode of a cross-core flag", mode);
    if ((unsigned)pipe >= ASC_PIPES)
        asc_fault(block, ASC_ERR_KERNEL, "%d is no pipe", pipe);
    if (mode == ASC_FLAG_ONE_VECTOR)
        asc_block_require(block, ASC_FEATURE_PAIR_FLAGS, "cross-core flags in mode 4");
    else if (id >= IDS)
        asc_fault(block, ASC_ERR_KERNEL, "the flag's id is %" PRIu32 ", which needs mode 4", id);
    if (mode == ASC_FLAG_SAME_KIND)
        asc_block_require_cores(block);

    const int slot = mode == ASC_FLAG_ONE_VECTOR ? ONE_VECTOR : (int)mode;
    const uint32_t round = block->group->flags[block->member].set[slot][id]++;
    if (block->observed) {
        const asc_core to = slot >= GROUP ? (asc_core)!block->core : block->core;
        block->group->flags[block->member].set_at[id] = site;
        ASC_NOTICE(block, ASC_SIGNALLED, pipe, .channel = channel_of(block, slot, id, to),
                   .round = round);
        if (slot != SAME_KIND)
            check_backlog(block, slot, id);
    }
    if (slot == SAME_KIND)
        set_among_all(block, id);
}

void asc_cross_core_wait_at(asc_site site, uint32_t id)
{
    asc_block *block = enter(site, "asc_cross_core_wait", id);
    if (!block)
        return;
    ASC_OBSERVE(block, ASC_PIPE_ALL, 0);
    int mode;
    while ((mode = mode_that_is_up(block, id)) == NO_MODE)
        block->launch->wait(block, &(flag_wait){{holds, describe}, block, id}.wait);
    const uint32_t round = block->group->flags[block->member].taken[mode][id]++;
    ASC_NOTICE(block, ASC_SIGNAL_TAKEN, .index = takers_of(block, mode),
               .channel = channel_of(block, mode, id, block->core), .round = round);
}

void asc_cross_core_report_leftovers(asc_block *block)
{
    const asc_group *group = block->group;
    for (int mode = VECTOR_PAIR; group->has_flags && mode < NO_MODE; mode++) {
        for (uint32_t id = 0; id < 2 * IDS; id++) {
            if (!pending(block, mode, id))
                continue;
            const asc_block *setter = mode == VECTOR_PAIR ? block
                                      : block->member     ? group->members[0]
                                                          : group->members[1 + id / IDS];
            const uint32_t set_id = mode == ONE_VECTOR && block->member == 2 ? id + IDS : id % IDS;
            const asc_finding_place place = {group->flags[setter->member].set_at[set_id],
                                             "asc_cross_core_set", setter->idx, setter->core};
            asc_note_finding(block,
                             &(asc_note){ASC_FINDING_FLAG_MISMATCH, true, .place = place,
                                         .fix = "take each CrossCoreSetFlag with one "
                                                "CrossCoreWaitFlag, on every path"},
                             "cross-core flag %" PRIu32 " is set more often than it is waited for",
                             set_id);
        }
    }
}
