/* Atomic updates through raw pointers. */
#include "runtime/core/dtype.h"
#include "runtime/simt/scheduler.h"
#include "runtime/simt/update.h"
#include "runtime/simt/watch.h"

#include <stdatomic.h>

#define SWAP_AS(type) __sync_val_compare_and_swap((type *)address, (type)expected, (type)value)

static uint64_t swap_if(void *address, size_t bytes, uint64_t expected, uint64_t value)
{
    return bytes == 1   ? SWAP_AS(uint8_t)
           : bytes == 2 ? SWAP_AS(uint16_t)
           : bytes == 4 ? SWAP_AS(uint32_t)
                        : SWAP_AS(uint64_t);
}

static uint64_t load(const void *address, size_t bytes)
{
    return bytes == 1   ? __atomic_load_n((const uint8_t *)address, __ATOMIC_RELAXED)
           : bytes == 2 ? __atomic_load_n((const uint16_t *)address, __ATOMIC_RELAXED)
           : bytes == 4 ? __atomic_load_n((const uint32_t *)address, __ATOMIC_RELAXED)
                        : __atomic_load_n((const uint64_t *)address, __ATOMIC_RELAXED);
}

static void begin(asc_block *block, const void *address, size_t bytes, asc_raw_kind kind)
{
    if (!address || bytes > 8 || __builtin_popcountll(bytes) != 1 ||
        (uintptr_t)address & (bytes - 1))
        asc_fault(block, ASC_ERR_KERNEL,
                  "%zu bytes at %p: an atomic takes 1, 2, 4 or 8 aligned bytes", bytes, address);
    if (block->check)
        asc_watch_access(block, NULL, address, bytes, kind);
}

/* An atomic that changes nothing may be part of a loop that waits for another thread. */
static void end(asc_block *block, const void *address, bool changed)
{
    if (changed)
        block->poll.writes++;
    else if (block->simt)
        asc_scheduler_poll(block->simt);
    else
        asc_block_watch_read(block, address);
}

uint64_t asc_atomic_update_at(asc_site site, asc_update update, asc_dtype dtype, uint32_t count,
                              void *address, uint64_t value)
{
    asc_block *block = asc_block_enter(site, "asc_atomic_update");
    if (!block)
        return 0;
    asc_update_require(block, update, dtype);
    const size_t size = asc_size_of(dtype), bytes = size * count;
    begin(block, address, bytes, ASC_RAW_ATOMIC);
    /* A block's threads take turns, so its UB needs no lock. */
    const bool is_own = (uintptr_t)address - (uintptr_t)block->ub < block->ub_bytes;
    for (uint64_t old = load(address, bytes), seen;; old = seen) {
        uint64_t updated = 0;
        for (size_t bit = 0; bit < 8 * bytes; bit += 8 * size)
            updated |= asc_update_apply(update, dtype, old >> bit, value >> bit) << bit;
        if (is_own && bytes == 4)
            *(uint32_t *)address = (uint32_t)updated;
        else if ((seen = swap_if(address, bytes, old, updated)) != old)
            continue;
        const bool only_looks = update == ASC_UPDATE_EXCHANGE || value == 0;
        end(block, address, updated != old || !only_looks);
        return old;
    }
}

uint64_t asc_atomic_swap_if_at(asc_site site, uint32_t bytes, void *address, uint64_t expected,
                               uint64_t value)
{
    asc_block *block = asc_block_enter(site, "asc_atomic_swap_if");
    if (!block)
        return 0;
    begin(block, address, bytes, ASC_RAW_SWAP);
    const uint64_t old = swap_if(address, bytes, expected, value);
    end(block, address, old == expected && old != value);
    return old;
}

void asc_thread_fence(void)
{
    atomic_thread_fence(memory_order_seq_cst);
    asc_block *block = asc_current_block;
    if (!block || !block->simt)
        return;
    ASC_NOTICE(block, ASC_THREAD_FENCED);
    asc_scheduler_poll(block->simt);
}
