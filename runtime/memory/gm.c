/* Global memory: the host's allocations, the workspace as a kernel gets it, and filling. */
#include "runtime/core/gm_registry.h"
#include "runtime/core/lock.h"
#include "runtime/core/record.h"
#include "runtime/core/tensor.h"
#include "runtime/memory/operands.h"
#include "runtime/memory/scalar.h"
#include "runtime/vector/constraints.h"

#include <asccpu/global.h>
#include <asccpu/launch.h>
#include <asccpu/tiling.h>

#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    GM_ALIGNMENT = 512,
    HUGE_PAGE_BYTES = 1 << 21,
    FILL_PIECE_BYTES = 1 << 14,
    GUARD_BYTES = 1 << 24
};

_Static_assert(ASC_GM_MARGIN_BEFORE % GM_ALIGNMENT == 0, "the margin keeps the data aligned");

/* Entries by their address, under asc_lock(). They lie apart from the data, where no kernel that
 * strays into a margin can spoil them. */
static void *entries;

static int compare_starts(const void *left, const void *right)
{
    const asc_gm_entry *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* `mapping_bytes` is 0 for `memory` from the heap. */
static void release(void *memory, uint64_t mapping_bytes)
{
    if (mapping_bytes)
        munmap(memory, mapping_bytes);
    else
        free(memory);
}

static void *enter(void *memory, uint64_t mapping_bytes, void *data, uint64_t bytes)
{
    asc_gm_entry *entry = malloc(sizeof *entry);
    if (entry) {
        asc_gm_entry_add(&asc_gm_allocated, entry, data, bytes);
        entry->mapping = memory;
        entry->mapping_bytes = mapping_bytes;
        asc_lock();
        const bool is_filed = tsearch(entry, &entries, compare_starts);
        asc_unlock();
        if (is_filed)
            return data;
        asc_gm_entry_remove(entry);
    }
    free(entry);
    release(memory, mapping_bytes);
    asc_set_error("out of memory for %" PRIu64 " bytes of GM", bytes);
    return NULL;
}

void *asc_gm_alloc(uint64_t bytes)
{
    const uint64_t total =
        ASC_GM_MARGIN_BEFORE + asc_round_up_u64(bytes, ASC_DATA_BLOCK_BYTES) + ASC_GM_MARGIN_AFTER;
    const bool large = bytes >= 2 * (uint64_t)HUGE_PAGE_BYTES;
    void *memory = NULL;
    if (bytes > INT64_MAX / 2 ||
        posix_memalign(&memory, large ? HUGE_PAGE_BYTES : GM_ALIGNMENT, total) != 0) {
        asc_set_error("out of memory for %" PRIu64 " bytes of GM", bytes);
        return NULL;
    }
    if (large)
        madvise(memory, total, MADV_HUGEPAGE);
    return enter(memory, 0, (unsigned char *)memory + ASC_GM_MARGIN_BEFORE, bytes);
}

void *asc_gm_alloc_guarded(uint64_t bytes)
{
    const uint64_t total =
        ASC_GM_MARGIN_BEFORE + asc_round_up_u64(bytes, GM_ALIGNMENT) + ASC_GM_MARGIN_AFTER;
    const uint64_t open = asc_round_up_u64(total, (uint64_t)sysconf(_SC_PAGESIZE));
    const uint64_t span = open + 2 * (uint64_t)GUARD_BYTES;
    unsigned char *mapping = bytes > INT64_MAX / 2
                                 ? MAP_FAILED
                                 : mmap(NULL, span, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED || mprotect(mapping + GUARD_BYTES, open, PROT_READ | PROT_WRITE)) {
        if (mapping != MAP_FAILED)
            munmap(mapping, span);
        asc_set_error("out of memory for %" PRIu64 " bytes of GM", bytes);
        return NULL;
    }
    return enter(mapping, span, mapping + GUARD_BYTES + open - total + ASC_GM_MARGIN_BEFORE, bytes);
}

void asc_gm_free(void *memory)
{
    const asc_gm_entry key = {.start = (uintptr_t)memory};
    asc_lock();
    asc_gm_entry **found = (asc_gm_entry **)tfind(&key, &entries, compare_starts);
    asc_gm_entry *entry = found ? *found : NULL;
    if (entry)
        tdelete(entry, &entries, compare_starts);
    asc_unlock();
    if (!entry)
        return;
    asc_gm_entry_remove(entry);
    release(entry->mapping, entry->mapping_bytes);
    free(entry);
}

asc_gm_buffer asc_gm_buffer_of(const asc_tensor *tensor, const char *name)
{
    if (!tensor || asc_tensor_count(tensor) - 1 >= INT64_MAX)
        return (asc_gm_buffer){.name = name};
    const uint64_t size = asc_size_of(tensor->dtype);
    uint64_t below = 0, bytes = size;
    for (uint32_t axis = 0; axis < tensor->rank; axis++) {
        const uint64_t reach =
            asc_magnitude(tensor->strides[axis]) * (uint64_t)(tensor->shape[axis] - 1) * size;
        below += tensor->strides[axis] < 0 ? reach : 0;
        bytes += reach;
    }
    return (asc_gm_buffer){(const unsigned char *)tensor->data - below, bytes, name};
}

static void *map_workspace(asc_block *block, asc_workspace *workspace)
{
    void *memory = asc_workspace_get(workspace);
    if (!memory)
        asc_fault(block, ASC_ERR_MEMORY, "out of memory for a workspace of %" PRIu64 " bytes",
                  workspace->bytes);
    return memory;
}

void *asc_user_workspace_at(asc_site site)
{
    asc_block *block = asc_block_enter(site, "asc_user_workspace");
    return block ? map_workspace(block, &block->launch->user_workspace) : NULL;
}

void *asc_system_workspace_at(asc_site site)
{
    asc_block *block = asc_block_enter(site, "asc_system_workspace");
    return block ? map_workspace(block, &block->launch->system_workspace) : NULL;
}

/* The device fills the UB that no buffer has taken, and copies that out. */
static void check_fill(asc_block *block, uint32_t dtype)
{
    asc_check_constraints(block, ASC_BASIC_FILL, dtype, asc_extent_count(0));
    asc_observe_order(block, ASC_PIPE_V, ASC_PIPE_MTE3);
    if (asc_has_rule(block, ASC_BASIC_FILL, NEEDS_FREE_UB) &&
        block->pipe.used[ASC_UB] == block->ub_bytes)
        asc_note_finding(block,
                         &(asc_note){ASC_FINDING_SCRATCH, .fix = "call it before InitBuffer"},
                         "it works in the UB that InitBuffer has left, and none is left");
}

void asc_global_fill_at(asc_site site, asc_global dst, uint64_t count, asc_scalar value)
{
    asc_block *block = asc_vector_enter(site, "asc_global_fill");
    if (!block || count == 0)
        return;
    const size_t size = asc_scalar_size(block, dst.dtype);
    asc_require_range(block, "the count", (int64_t)count, 0, INT64_MAX / 8);
    unsigned char *to = asc_gm_address(block, dst, size, "dst");
    const uint64_t bytes = count * size, bits = asc_scalar_encode(value, (asc_dtype)dst.dtype);
    ASC_OBSERVE(block, ASC_PIPE_MTE3, bytes);
    if (block->check)
        check_fill(block, dst.dtype);
    if (block->check && !ASC_RECORD(block, ASC_PIPE_MTE3, ASC_FLOW_DEFINE,
                                    asc_global_rows("dst", ASC_WRITE, dst, bytes, 1, 0)))
        return;
    ASC_NOTICE(block, ASC_PIPE_DRAINED, ASC_PIPE_MTE3);
    block->poll.writes++;

    /* What is filled so far is the pattern for the rest, up to a piece that stays in cache. */
    memcpy(to, &bits, size);
    for (uint64_t done = size, piece; done < bytes; done += piece) {
        piece = asc_min_u64(asc_min_u64(done, FILL_PIECE_BYTES), bytes - done);
        memcpy(to + done, to, piece);
    }
}
