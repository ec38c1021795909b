/* What an instrumented kernel tells: its accesses through raw pointers, and its launch bounds. */
#include "runtime/simt/watch.h"

#include <asccpu/threads.h>

void asc_raw_access_at(asc_site site, const void *address, size_t bytes, bool writes)
{
    asc_block *block = asc_block_enter(site, writes ? "a store" : "a load");
    if (block && block->check && bytes)
        asc_watch_access(block, NULL, address, bytes, writes ? ASC_RAW_WRITE : ASC_RAW_READ);
}

void asc_raw_access_from(const void *code, const void *address, size_t bytes, bool writes)
{
    asc_block *block = asc_current_block;
    /* Most are to the kernel's own variables. Above a stack there is only its guard. */
    if (!block || !block->check || !bytes ||
        (uintptr_t)address - (uintptr_t)__builtin_frame_address(0) < ASC_GUARD_BYTES / 2 ||
        (uintptr_t)address - (uintptr_t)&asc_simt_thread + 64 < 128)
        return;
    asc_watch_access(block, code, address, bytes, writes ? ASC_RAW_WRITE : ASC_RAW_READ);
}

uint32_t asc_launch_bound_before(const void *function)
{
#ifdef __aarch64__
    const uint32_t no_op = 0xd503201f, *code = function;
#else
    const uint8_t no_op = 0x90, *code = function;
#endif
    uint32_t count = 0;
    while (count < ASC_MAX_LAUNCH_BOUND && *--code == no_op)
        count++;
    return count < ASC_WARP_THREADS / 2 ? ASC_DEFAULT_LAUNCH_BOUND : count;
}
