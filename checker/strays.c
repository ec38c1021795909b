#include "checker/strays.h"

#include "checker/state.h"
#include "runtime/core/dtype.h"

#include <asccpu/tiling.h>

#include <errno.h>
#include <sys/uio.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096, NEAR_BYTES = 1 << 26 };

#define WRAP (INT64_C(1) << 32)

/* Where the system forbids asking, the address gets the benefit of the doubt. */
static bool has_memory(const asc_block *block, const void *address)
{
    const uint64_t page = (uintptr_t)address / PAGE_BYTES;
    uint64_t *known = &block->check->mapped_pages[page % ASC_COUNT_OF(block->check->mapped_pages)];
    char byte;
    const int error = errno;
    if (*known != page + 1 && (process_vm_readv(getpid(), &(struct iovec){&byte, 1}, 1,
                                                &(struct iovec){(void *)address, 1}, 1, 0) == 1 ||
                               errno != EFAULT))
        *known = page + 1;
    errno = error;
    return *known == page + 1;
}

/* How far the address is from the extent, if a wrapped offset of any element size is undone. */
static uint64_t distance(const asc_gm_extent *extent, uint64_t address)
{
    static const int64_t wraps[] = {0, 1, -1, 2, -2, 4, -4, 8, -8};
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < ASC_COUNT_OF(wraps); i++) {
        const uint64_t meant = address + (uint64_t)(wraps[i] * WRAP);
        least = asc_min_u64(least, meant < extent->area.start ? extent->area.start - meant
                                   : meant > extent->end      ? meant - extent->end
                                                              : 0);
    }
    return least;
}

static void take_if_nearer(const asc_gm_extent *other, uint64_t address, uint64_t *least,
                           asc_gm_extent *extent)
{
    if (other->role && distance(other, address) < *least) {
        *least = distance(other, address);
        *extent = *other;
    }
}

void asc_trace_stray(const asc_block *block, const void *address, asc_gm_extent *extent)
{
    if (has_memory(block, address))
        return;
    const asc_extents *all = &block->launch->check->extents;
    const uint64_t at = (uintptr_t)address;
    uint64_t least = NEAR_BYTES;
    *extent = (asc_gm_extent){{"no buffer"}, .role = ASC_GM_BUFFER};
    for (size_t i = 0; i < all->declared.count; i++)
        take_if_nearer(&all->declared.items[i], at, &least, extent);
    for (size_t i = 0; i < all->allocated.count; i++)
        take_if_nearer(&all->allocated.items[i], at, &least, extent);
    const asc_gm_extent workspace = asc_extents_find(
        all, block->launch, (uintptr_t)atomic_load(&block->launch->user_workspace.memory));
    take_if_nearer(&workspace, at, &least, extent);
}

/* What the offset would have been in 64 bits, or itself if it does not look wrapped. */
static int64_t unwrapped(int64_t offset, int64_t length)
{
    if (offset > length && offset >= WRAP - WRAP / 4 && offset < WRAP + length)
        return offset - WRAP;
    const bool is_signed_overflow =
        offset >= INT32_MIN && (offset < INT32_MIN / 2 || offset + WRAP < length);
    return is_signed_overflow ? offset + WRAP : offset;
}

void asc_report_outside(asc_block *block, const asc_area *area, const asc_span *bytes,
                        uint32_t dtype, const char *verb)
{
    asc_note note = {ASC_FINDING_GM_BOUNDS, .area = area, .bytes = *bytes};
    if (area->start == 0) {
        note.area = NULL;
        note.fix = "check the tensor's address, and whether an optional input was given";
        asc_note_finding(block, &note, "it %s at %#" PRIx64 ", where there is no memory", verb,
                         bytes->start);
        return;
    }
    const int64_t units[] = {(int64_t)asc_size_of(dtype), 1};
    for (size_t i = units[0] == 0; i < ASC_COUNT_OF(units); i++) {
        const int64_t offset = (int64_t)(bytes->start - area->start) / units[i];
        const int64_t meant = unwrapped(offset, (int64_t)area->bytes / units[i]);
        if (meant == offset)
            continue;
        note.fix = "compute offsets in int64_t, and see that none is negative";
        asc_note_finding(block, &note,
                         "it %s outside its buffer: an offset of %" PRId64
                         " %s has overflowed 32 bits, and become %" PRId64,
                         verb, meant, i == 0 ? "elements" : "bytes", offset);
        return;
    }
    asc_note_finding(block, &note, "it %s outside its buffer", verb);
}
