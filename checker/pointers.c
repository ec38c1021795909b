/* A pointer does not say which buffer it was meant for. So an access is out of bounds if it leaves
 * the buffer that its instruction was in, for memory nearby that is nobody's, or straight on into
 * the next buffer. */
#include "checker/pointers.h"

#include "checker/gm_access.h"
#include "checker/state.h"
#include "runtime/core/code_sites.h"
#include "runtime/core/gm_registry.h"

#include <asccpu/reg/types.h>
#include <asccpu/threads.h>
#include <asccpu/tiling.h>
#include <asccpu/vector.h>

enum { SLOTS = 8192, MOST_ACCESSORS = SLOTS / 2, NEARBY = 64 * 1024, PAGE = 4096 };

typedef struct asc_accessors {
    uint16_t count, slots[SLOTS];
    asc_accessor *numbered[MOST_ACCESSORS + 1];
} asc_accessors;

const asc_accessor *asc_accessor_numbered(const asc_block *block, uint16_t number)
{
    return block->check->accessors->numbered[number];
}

void asc_accessors_forget(asc_block *block)
{
    const asc_accessors *all = block->check->accessors;
    for (unsigned number = 1; all && number <= all->count; number++) {
        all->numbered[number]->home = (asc_region){0};
        all->numbered[number]->page = NULL;
    }
}

/* NULL past the limit. */
static asc_accessor *accessor_of(asc_block *block, const void *code, asc_raw_kind kind)
{
    if (!block->check->accessors)
        block->check->accessors = asc_block_allocate(block, sizeof(asc_accessors), NULL);
    asc_accessors *all = block->check->accessors;
    size_t slot = (code ? (uintptr_t)code / 4 : (size_t)block->site.line * 61) % SLOTS;
    for (; all->slots[slot]; slot = (slot + 1) % SLOTS) {
        asc_accessor *known = all->numbered[all->slots[slot]];
        if (known->code == code && known->kind == kind &&
            (code || asc_same_site(known->place.site, block->site)))
            return known;
    }
    if (all->count == MOST_ACCESSORS)
        return NULL;
    asc_accessor *added = asc_block_allocate(block, sizeof *added, NULL);
    *added = (asc_accessor){code, asc_place_of(block), kind, ++all->count};
    if (code) {
        added->place.site = asc_site_of_code(code);
        added->place.call = kind == ASC_RAW_READ ? "a load" : "a store";
    }
    all->slots[slot] = added->number;
    return all->numbered[added->number] = added;
}

static bool is_near_ub(const asc_block *block, uint64_t address)
{
    return address - (uintptr_t)block->ub + ASC_GUARD_BYTES / 2 <
           block->ub_bytes + (uint64_t)ASC_GUARD_BYTES;
}

static asc_gm_extent extent_at(const asc_block *block, uint64_t address)
{
    return asc_extents_find(&block->launch->check->extents, block->launch, address);
}

/* In a margin or a guard, it is the region that this surrounds. */
static asc_region region_at(const asc_block *block, uint64_t address)
{
    const uint64_t ub = (uintptr_t)block->ub;
    if (!is_near_ub(block, address)) {
        const asc_gm_extent extent = extent_at(block, address);
        return extent.role ? (asc_region){extent.area.start, extent.end, false, true}
                           : (asc_region){0};
    }
    asc_region gap = {ub, ub + block->ub_bytes, true};
    for (unsigned i = 0; i < block->pipe.buffer_count; i++) {
        const asc_buffer *buffer = &block->pipe.buffers[i];
        const uint64_t start = ub + buffer->offset, end = start + buffer->bytes;
        if (buffer->offset >= block->ub_bytes)
            continue;
        if (address >= start && address < end)
            return (asc_region){start, end, true, true};
        if (end <= address)
            gap.start = end > gap.start ? end : gap.start;
        else
            gap.end = asc_min_u64(gap.end, start);
    }
    return gap;
}

asc_note asc_raw_note(const asc_block *block, asc_finding_kind kind, uint64_t home, asc_span bytes,
                      asc_area *area)
{
    if (is_near_ub(block, home)) {
        const void *pointer = block->ub + (home - (uintptr_t)block->ub);
        *area =
            asc_check_area_of(block, asc_pointer_operand(block, "", ASC_READ, pointer, 1).local);
        bytes.start -= (uintptr_t)block->ub;
    } else {
        *area = extent_at(block, home).area;
    }
    return (asc_note){kind, .area = area, .bytes = bytes};
}

static bool is_inside(const asc_region *region, const asc_span *span)
{
    return span->start >= region->start && asc_span_end(span) <= region->end;
}

/* The access cannot be left undone, so the block ends here unless it is harmless to this process.
 */
static void report_outside(asc_block *block, const asc_accessor *accessor, const asc_span *span)
{
    const asc_region *home = &accessor->home;
    const uint64_t last = asc_span_end(span) - 1, ub = (uintptr_t)block->ub;
    const bool reads = accessor->kind == ASC_RAW_READ;
    asc_area area;
    asc_note note = asc_raw_note(block, home->in_ub ? ASC_FINDING_UB_BOUNDS : ASC_FINDING_GM_BOUNDS,
                                 home->start, *span, &area);
    note.place = accessor->place;
    asc_note_finding(block, &note, "it %s outside its buffer", reads ? "reads" : "writes");
    const bool is_harmless = home->in_ub ? span->start >= ub && last < ub + block->ub_bytes
                                         : reads && last / PAGE == (home->end - 1) / PAGE;
    if (!is_harmless) {
        asc_block_enter(asc_site_resolve(accessor->place.site), accessor->place.call);
        asc_fault(block, ASC_ERR_KERNEL, "the block was stopped before this access");
    }
}

/* False if the access is to nothing known, or has been reported. */
static bool move_home(asc_block *block, asc_accessor *accessor, const asc_span *span)
{
    const asc_region home = accessor->home;
    asc_region found = region_at(block, span->start);
    if (!found.end && !home.end)
        found = region_at(block, span->start - ASC_GM_MARGIN_AFTER);
    const bool is_nearby =
        home.is_buffer && span->start + NEARBY >= home.start && span->start < home.end + NEARBY;
    const uint64_t step = span->start - accessor->last;
    const bool runs_on = home.in_ub && span->start >= home.end &&
                         (step == span->bytes || step == span->bytes * asc_simt_thread_count.x);
    if (!is_nearby || (found.is_buffer && !runs_on)) {
        accessor->home = found;
        if (!found.end || is_inside(&found, span))
            return found.end;
    }
    /* What pads an allocation is for the records to judge. */
    if (!accessor->home.in_ub && span->start >= accessor->home.start &&
        asc_span_end(span) <= extent_at(block, accessor->home.start).padded_end &&
        accessor->kind == ASC_RAW_READ)
        return true;
    report_outside(block, accessor, span);
    return false;
}

void asc_accessor_record(asc_block *block, const asc_accessor *accessor, asc_pipe pipe,
                         uint64_t start, uint64_t end)
{
    const asc_access access = accessor->kind == ASC_RAW_READ ? ASC_READ
                              : accessor->kind == ASC_RAW_WRITE
                                  ? ASC_WRITE
                                  : ASC_ATOMIC + (ASC_ADD << 8 | ASC_UINT32);
    const asc_finding_place outer = asc_place_of(block);
    asc_block_enter(accessor->place.site, accessor->place.call);
    for (uint64_t next; start < end; start = next) {
        const asc_region region = region_at(block, start);
        next = region.end > start ? asc_min_u64(region.end, end) : end;
        const void *pointer = (const void *)(uintptr_t)start; // NOLINT(performance-no-int-to-ptr)
        ASC_RECORD(block, pipe, ASC_FLOW_DEFINE,
                   asc_pointer_operand(block, "the pointer", access, pointer, next - start));
    }
    asc_block_enter(outer.site, outer.call);
}

asc_accessor *asc_check_raw_access(asc_block *block, const asc_notice *notice)
{
    const asc_span *span = notice->span;
    const bool is_plain_data = !block->simt && !region_at(block, span->start).end;
    asc_accessor *accessor =
        is_plain_data ? NULL : accessor_of(block, notice->value, notice->index);
    /* Scalar code takes new pointers all the time, so only a thread's accessors keep their home. */
    if (accessor && !block->simt)
        accessor->home = (asc_region){0};
    if (!accessor || (!is_inside(&accessor->home, span) && !move_home(block, accessor, span)))
        return NULL;
    accessor->last = span->start;
    if (block->simt)
        return accessor;
    const bool in_registers = block->registers && asc_reg_unit_of_block()->holders;
    asc_accessor_record(block, accessor, in_registers ? ASC_PIPE_V : ASC_PIPE_S, span->start,
                        asc_span_end(span));
    return NULL;
}
