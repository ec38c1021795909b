/* Pipes run in program order here, so a mutex only tells the checker what it orders. */
#include "runtime/core/record.h"
#include "runtime/memory/operands.h"
#include "runtime/registers/unit.h"

#include <asccpu/mutex.h>

typedef struct asc_mutex {
    asc_clock unlocked;
    asc_finding_place locked_at; /* no call while it is free */
    asc_pipe holder;
} asc_mutex;

/* NULL unless the launch is checked. */
static asc_mutex *mutex_of(asc_block *block, asc_pipe pipe, uint32_t id)
{
    if (!block)
        return NULL;
    asc_block_require(block, ASC_FEATURE_SIMT, "mutexes");
    asc_require_range(block, "the mutex id", id, 0, ASC_MUTEXES - 1);
    if ((unsigned)pipe >= ASC_PIPES || pipe == ASC_PIPE_ALL)
        asc_fault(block, ASC_ERR_KERNEL, "a mutex is for one pipe, and %d is none", pipe);
    if (!block->check)
        return NULL;
    asc_register_state *state = asc_registers_of(block);
    if (!state->mutexes)
        state->mutexes = asc_block_allocate(block, ASC_MUTEXES * sizeof(asc_mutex), NULL);
    return &state->mutexes[id];
}

static asc_note mismatch(const asc_mutex *mutex)
{
    return (asc_note){ASC_FINDING_FLAG_MISMATCH, .other = mutex->locked_at,
                      .fix = "pair each Lock with an Unlock of the same pipe and id"};
}

void asc_mutex_lock_at(asc_site site, asc_pipe pipe, uint32_t id)
{
    asc_block *block = asc_block_enter(site, "asc_mutex_lock");
    asc_mutex *mutex = mutex_of(block, pipe, id);
    if (!mutex)
        return;
    const asc_note note = mismatch(mutex);
    if (mutex->locked_at.call)
        asc_note_finding(block, &note,
                         "pipe %s still holds mutex %" PRIu32 ", which may hang the device",
                         asc_pipe_name(mutex->holder), id);
    mutex->locked_at = asc_place_of(block);
    mutex->holder = pipe;
    ASC_NOTICE(block, ASC_CLOCK_WAITED, pipe, .clock = &mutex->unlocked);
}

void asc_mutex_unlock_at(asc_site site, asc_pipe pipe, uint32_t id)
{
    asc_block *block = asc_block_enter(site, "asc_mutex_unlock");
    asc_mutex *mutex = mutex_of(block, pipe, id);
    if (!mutex)
        return;
    const asc_note note = mismatch(mutex);
    if (!mutex->locked_at.call || mutex->holder != pipe)
        asc_note_finding(block, &note, "pipe %s does not hold mutex %" PRIu32, asc_pipe_name(pipe),
                         id);
    mutex->locked_at = (asc_finding_place){0};
    ASC_NOTICE(block, ASC_CLOCK_READ, pipe, .index = 1, .clock = &mutex->unlocked);
}

uint32_t asc_mutex_reserve_at(asc_site site)
{
    asc_block *block = asc_block_enter(site, "asc_mutex_reserve");
    if (!block)
        return 0;
    uint32_t *reserved = &asc_registers_of(block)->reserved_mutexes;
    const uint32_t id = (uint32_t)__builtin_ctz(~*reserved);
    if (id >= ASC_USER_MUTEXES)
        asc_fault(block, ASC_ERR_KERNEL, "all %d mutex ids are reserved", ASC_USER_MUTEXES);
    *reserved |= 1U << id;
    return id;
}

void asc_mutex_release_at(asc_site site, uint32_t id)
{
    asc_block *block = asc_block_enter(site, "asc_mutex_release");
    if (!block)
        return;
    asc_require_range(block, "the mutex id", id, 0, ASC_USER_MUTEXES - 1);
    asc_registers_of(block)->reserved_mutexes &= ~(1U << id);
}
