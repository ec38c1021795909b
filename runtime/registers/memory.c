/* The loads and stores of registers that are not inline: those that are checked or near an edge of
 * UB, and those that go lane by lane. */
#include "runtime/memory/ub.h"
#include "runtime/registers/unit.h"
#include "runtime/registers/watch.h"

#include <asccpu/launch.h>
#include <asccpu/reg/memory.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, BLOCKS = ASC_REG_BYTES / BLOCK };

/* An address, as an offset that may lie outside UB. An array that a kernel declared __ubuf__ may be
 * on its stack instead: then the offset is 0 and there is no limit. */
typedef struct {
    unsigned char *memory;
    int64_t offset, limit;
    bool is_watched;
} place;

static place place_of(asc_block *block, const void *address, unsigned alignment)
{
    asc_block_require(block, ASC_FEATURE_SIMT, "registers");
    int64_t offset = (intptr_t)address;
    if (offset < -ASC_MAX_UB_BYTES || offset > ASC_MAX_UB_BYTES) {
        offset -= (intptr_t)block->ub;
        if (offset < -ASC_GUARD_BYTES || offset >= (int64_t)block->ub_bytes + ASC_GUARD_BYTES)
            return (place){(unsigned char *)address, 0, INT64_MAX};
    }
    if (offset % alignment)
        asc_fault(block, ASC_ERR_KERNEL,
                  "the address is at UB offset %" PRId64 ", which is not aligned to %u bytes",
                  offset, alignment);
    return (place){block->ub, offset, block->ub_bytes, block->check};
}

static bool holds(const place *at, int64_t offset, int64_t bytes)
{
    return offset >= 0 && offset <= at->limit - bytes;
}

static void require_room(asc_block *block, const place *at, int64_t offset, int64_t bytes)
{
    if (!holds(at, offset, bytes))
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                     "it stores %" PRId64 " bytes at offset %" PRId64 ", outside the %" PRIu32
                     " bytes of UB",
                     bytes, offset, block->ub_bytes);
}

const void *asc_reg_fetch_at(asc_site site, const void *from, unsigned bytes, unsigned alignment,
                             const void *reg)
{
    static const unsigned char nothing[2 * ASC_REG_BYTES];
    asc_block *block = asc_vector_enter(site, "asc_reg_load");
    if (!block)
        return nothing;
    const place at = place_of(block, from, alignment);
    const int64_t first = at.offset > 0 ? at.offset : 0;
    const int64_t end = at.offset + bytes < at.limit ? at.offset + bytes : at.limit;
    unsigned char *fetched = asc_registers_of(block)->fetched;
    if (end - first < bytes)
        memset(fetched, 0, bytes);
    if (first >= end)
        return fetched;
    if (at.is_watched)
        asc_watch_load(block, (uint32_t)first, (uint32_t)(end - first), reg);
    memcpy(fetched + (first - at.offset), at.memory + first, (size_t)(end - first));
    return fetched;
}

/* The range that the writes of one call span. */
typedef struct {
    int64_t first, end;
} hull;
static const hull no_hull = {INT64_MAX, 0};

static void extend(hull *range, int64_t offset, int64_t bytes)
{
    range->first = offset < range->first ? offset : range->first;
    range->end = offset + bytes > range->end ? offset + bytes : range->end;
}

static inline void write_run(asc_block *block, const place *at, int64_t offset, const void *data,
                             unsigned bytes, const void *reg, hull *range)
{
    require_room(block, at, offset, bytes);
    if (at->is_watched)
        asc_watch_stored(block, (uint32_t)offset, bytes, reg);
    memcpy(at->memory + offset, data, bytes);
    extend(range, offset, bytes);
}

/* The active lanes of bytes `first` to `end` of `data`, to `offset` onwards. */
static void write_lanes(asc_block *block, const place *at, int64_t offset, const char *data,
                        unsigned first, unsigned end, const asc_reg_mask *mask, unsigned width,
                        const void *reg, hull *range)
{
    for (unsigned start = first, stop; start < end; start = stop + width) {
        for (stop = mask ? start : end; stop < end && asc_mask_has(mask, 1, stop);)
            stop += width;
        if (stop > start)
            write_run(block, at, offset + (start - first), data + start, stop - start, reg, range);
    }
}

static void finish_store(asc_block *block, const place *at, hull range)
{
    if (at->is_watched && range.end)
        asc_watch_store_range(block,
                              (uint32_t)(holds(at, at->offset, 1) ? at->offset : range.first),
                              (uint32_t)range.first, (uint32_t)range.end);
}

static void finish_load(asc_block *block, const place *at, hull range)
{
    if (at->is_watched && range.end && holds(at, at->offset, 1))
        asc_watch_load_range(block, (uint32_t)at->offset, (uint32_t)range.first,
                             (uint32_t)range.end);
}

void asc_reg_commit_at(asc_site site, void *to, const void *data, unsigned bytes,
                       unsigned alignment, const asc_reg_mask *mask, unsigned width,
                       const void *reg)
{
    asc_block *block = asc_vector_enter(site, "asc_reg_store");
    if (!block)
        return;
    /* A store of no lanes may be anywhere. */
    unsigned first = 0;
    while (mask && first < bytes && !asc_mask_has(mask, 1, first))
        first += width;
    if (first >= bytes)
        return;
    const place at = place_of(block, to, alignment);
    hull range = no_hull;
    write_lanes(block, &at, at.offset, data, 0, bytes, mask, width, reg, &range);
    finish_store(block, &at, range);
}

void asc_reg_flush_at(asc_site site, asc_reg_tail *tail)
{
    if (tail->count)
        asc_reg_store_bytes_at(site, tail->to, tail->bytes, tail->count, 1, tail->reg);
    tail->count = 0;
}

void asc_reg_store_unaligned_at(asc_site site, void *to, const void *data, uint32_t bytes,
                                asc_reg_tail *tail)
{
    asc_block *block = asc_vector_enter(site, "asc_reg_store_unaligned");
    if (!block || bytes == 0)
        return;
    asc_require_range(block, "bytes", bytes, 0, (int64_t)2 * ASC_REG_BYTES);
    const uint32_t held = asc_min_u32(bytes, ((uintptr_t)to + bytes) % BLOCK);
    if (held < bytes || (uintptr_t)tail->to + tail->count != (uintptr_t)to) {
        asc_reg_flush_at(site, tail);
        tail->to = (unsigned char *)to + (bytes - held);
    }
    if (held < bytes)
        asc_reg_store_bytes_at(site, to, data, bytes - held, 1, data);
    memcpy(tail->bytes + tail->count, (const char *)data + (bytes - held), held);
    tail->count += held;
    tail->reg = data;
}

/* What lies outside UB is left as it is in `to`. */
static inline void read_run(asc_block *block, const place *at, int64_t offset, void *to,
                            unsigned bytes, const void *reg, hull *range)
{
    if (!holds(at, offset, bytes))
        return;
    memcpy(to, at->memory + offset, bytes);
    if (at->is_watched) {
        asc_watch_loaded(block, (uint32_t)offset, reg);
        extend(range, offset, bytes);
    }
}

void asc_reg_load_blocks_at(asc_site site, asc_reg *dst, const void *base, const uint32_t *offsets,
                            const asc_reg_mask *mask)
{
    static const char none[BLOCK];
    asc_block *block = asc_vector_enter(site, "asc_reg_load_blocks");
    if (!block)
        return;
    const place at = place_of(block, base, BLOCK);
    asc_reg loaded = {0};
    hull range = no_hull;
    for (size_t i = 0; i < BLOCKS; i++)
        if (!mask || memcmp((const char *)mask + i * BLOCK, none, BLOCK) != 0)
            read_run(block, &at, at.offset + (int64_t)offsets[i] / BLOCK * BLOCK,
                     (char *)&loaded + i * BLOCK, BLOCK, dst, &range);
    finish_load(block, &at, range);
    *dst = loaded;
}

void asc_reg_store_blocks_at(asc_site site, unsigned width, void *base, const asc_reg *src,
                             const uint32_t *offsets, const asc_reg_mask *mask)
{
    asc_block *block = asc_vector_enter(site, "asc_reg_store_blocks");
    if (!block)
        return;
    const place at = place_of(block, base, BLOCK);
    hull range = no_hull;
    for (unsigned i = 0; i < BLOCKS; i++)
        write_lanes(block, &at, at.offset + offsets[i], (const char *)src, i * BLOCK,
                    (i + 1) * BLOCK, mask, width, src, &range);
    finish_store(block, &at, range);
}

static void require_indexing(asc_block *block, asc_reg_indexing how)
{
    if (__builtin_popcount(how.width) != 1 || how.width > 8 || how.element_bytes == 0 ||
        how.element_bytes > how.width || how.index_bytes > how.width)
        asc_fault(block, ASC_ERR_KERNEL,
                  "lanes of %d bytes cannot have elements of %d and indices of %d", how.width,
                  how.element_bytes, how.index_bytes);
}

/* The device's addresses have 32 bits, so a huge index is a negative one. */
ASC_REG_INLINE int64_t offset_of(asc_reg_indexing how, const place *at, const asc_reg *indices,
                                 size_t lane)
{
    return at->offset +
           (int32_t)(uint32_t)(asc_reg_get(indices, how.index_bytes, lane) * how.element_bytes);
}

ASC_REG_INLINE void gather(asc_block *block, asc_reg_indexing how, asc_reg *dst, const place *at,
                           const asc_reg *indices, const asc_reg_mask *mask)
{
    asc_reg gathered = {0};
    hull range = no_hull;
    for (size_t lane = 0; lane < (size_t)ASC_REG_BYTES / how.width; lane++)
        if (!mask || asc_mask_has(mask, how.width, lane))
            read_run(block, at, offset_of(how, at, indices, lane),
                     (char *)&gathered + lane * how.width, how.element_bytes, dst, &range);
    finish_load(block, at, range);
    *dst = gathered;
}

ASC_REG_INLINE void scatter(asc_block *block, asc_reg_indexing how, const place *at,
                            const asc_reg *src, const asc_reg *indices, const asc_reg_mask *mask)
{
    hull range = no_hull;
    for (size_t lane = 0; lane < (size_t)ASC_REG_BYTES / how.width; lane++)
        if (!mask || asc_mask_has(mask, how.width, lane))
            write_run(block, at, offset_of(how, at, indices, lane),
                      (const char *)src + lane * how.width, how.element_bytes, src, &range);
    finish_store(block, at, range);
}

/* The commonest get loops of their own. */
static bool is_plain(asc_reg_indexing how, unsigned width)
{
    return how.width == width && how.element_bytes == width && how.index_bytes == width;
}

void asc_reg_gather_at(asc_site site, asc_reg_indexing how, asc_reg *dst, const void *base,
                       const asc_reg *indices, const asc_reg_mask *mask)
{
    asc_block *block = asc_vector_enter(site, "asc_reg_gather");
    if (!block)
        return;
    require_indexing(block, how);
    const place at = place_of(block, base, how.element_bytes);
    if (is_plain(how, 4))
        gather(block, (asc_reg_indexing){4, 4, 4}, dst, &at, indices, mask);
    else if (is_plain(how, 2))
        gather(block, (asc_reg_indexing){2, 2, 2}, dst, &at, indices, mask);
    else
        gather(block, how, dst, &at, indices, mask);
}

void asc_reg_scatter_at(asc_site site, asc_reg_indexing how, void *base, const asc_reg *src,
                        const asc_reg *indices, const asc_reg_mask *mask)
{
    asc_block *block = asc_vector_enter(site, "asc_reg_scatter");
    if (!block)
        return;
    require_indexing(block, how);
    const place at = place_of(block, base, how.element_bytes);
    if (is_plain(how, 4))
        scatter(block, (asc_reg_indexing){4, 4, 4}, &at, src, indices, mask);
    else if (is_plain(how, 2))
        scatter(block, (asc_reg_indexing){2, 2, 2}, &at, src, indices, mask);
    else
        scatter(block, how, &at, src, indices, mask);
}
