#include "runtime/core/fault_log.h"

#include "runtime/core/lock.h"

#include <stdio.h>

static asc_fault_log *current; /* under asc_lock() */

void asc_fault_log_set(asc_fault_log *log)
{
    asc_lock();
    current = log;
    asc_unlock();
}

void asc_fault_log_add(const asc_block *block, const asc_block_fault *fault)
{
    asc_lock();
    if (current)
        current->has_ended_a_block = true;
    if (current && !(fault->kind && block->check) &&
        (!*current->message || block->serial < current->serial)) {
        current->serial = block->serial;
        current->block = block->idx;
        current->site = block->site;
        snprintf(current->message, sizeof current->message, "%s", fault->message);
    }
    asc_unlock();
}

void asc_fault_log_ub_overflow(void)
{
    asc_lock();
    if (current)
        current->has_overflowed_ub = true;
    asc_unlock();
}
