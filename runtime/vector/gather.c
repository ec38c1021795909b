/* Gather and GatherMask: moves that the data itself directs. */
#include "runtime/vector/checks.h"
#include "runtime/vector/plain.h"
#include "runtime/vector/typed.h"

#include <asccpu/rearrange.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, LAST_PATTERN = 7 };

typedef struct {
    asc_local dst, src;
    uint64_t base;
    size_t size;
} gather;

static void check_run(asc_block *block, const gather *g, uint64_t to, uint64_t count,
                      asc_span source)
{
    const asc_span target = asc_span_of(to, count * g->size);
    asc_observe_local(block, ASC_PIPE_V, ASC_READ, g->src, source, "src");
    asc_observe_local(block, ASC_PIPE_V, ASC_WRITE, g->dst, target, "dst");
    asc_check_apart(block, g->dst, &target, &source);
}

/* Stops at an offset that is at fault, and gives how many it has moved. */
static inline __attribute__((always_inline)) uint64_t gather_sized(const asc_block *block,
                                                                   unsigned char *to, uint64_t base,
                                                                   const uint32_t *offsets,
                                                                   uint64_t count, size_t size)
{
    const unsigned char *ub = block->ub;
    const uint64_t ub_bytes = block->ub_bytes;
    uint64_t i = 0;
    for (uint64_t from; i < count && (from = base + offsets[i]) < ub_bytes && from % size == 0; i++)
        memmove(to + i * size, ub + from, size);
    return i;
}

static void gather_run(asc_block *block, const gather *g, uint64_t dst_offset,
                       const uint32_t *offsets, uint64_t count)
{
    unsigned char *shadow = block->check ? block->shadows[ASC_UB] : NULL;
    const uint64_t first = g->dst.offset + dst_offset;
    uint64_t lowest = UINT64_MAX, highest = 0;
    const uint64_t base = g->src.offset + g->base;
    uint64_t i = 0;
    if (!shadow && g->size == 4)
        i = gather_sized(block, block->ub + first, base, offsets, count, 4);
    else if (!shadow && g->size == 2)
        i = gather_sized(block, block->ub + first, base, offsets, count, 2);
    for (; i < count; i++) {
        const uint64_t from = base + offsets[i], to = first + i * g->size;
        if (from >= block->ub_bytes || (from & (g->size - 1)))
            asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                         "the offset %" PRIu32 " leads to UB offset %" PRIu64
                         ", which is outside UB or misaligned",
                         offsets[i], from);
        if (shadow) {
            const bool is_directed = asc_shadow_is_defined(
                shadow + ((const unsigned char *)&offsets[i] - block->ub), sizeof *offsets);
            asc_move_element(shadow + to,
                             is_directed ? shadow + from : (void *)&(uint64_t){UINT64_MAX},
                             g->size);
            lowest = asc_min_u64(lowest, from);
            highest = from > highest ? from : highest;
        }
        asc_move_element(block->ub + to, block->ub + from, g->size);
    }
    if (shadow)
        check_run(block, g, first, count, asc_span_of(lowest, highest - lowest + g->size));
}

static void check_count(asc_block *block, uint32_t dtype, asc_extent extent)
{
    const uint64_t repeats = extent.count * asc_size_of(dtype) / ASC_REPEAT_BYTES;
    asc_check_constraints(block, ASC_BASIC_GATHER, dtype, extent);
    if (repeats > ASC_MAX_REPEATS && asc_has_rule(block, ASC_BASIC_GATHER, COUNTS_255_REPEATS))
        asc_note_finding(block, &(asc_note){ASC_FINDING_NARROWED},
                         "the count makes %" PRIu64
                         " repeats, but their number has only 8 bits, and so becomes %" PRIu64,
                         repeats, repeats % (ASC_MAX_REPEATS + 1));
}

void asc_gather_at(asc_site site, asc_local dst, asc_local src, asc_local offsets, uint64_t base,
                   asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_gather");
    if (!block)
        return;
    asc_require_dtype(block, dst.dtype, ASC_SET_ANY_16_32, ASC_SET_ANY);
    asc_require_same_dtype(block, "dst", dst.dtype, "src", src.dtype);
    asc_require_same_dtype(block, "offsets", offsets.dtype, "an offset", ASC_UINT32);
    asc_require_range(block, "the base", (int64_t)base, 0, UINT32_MAX);
    asc_ub_range(block, src, 0, BLOCK, "src");
    const gather g = {dst, src, base, asc_size_of(dst.dtype)};
    ASC_OBSERVE(block, ASC_PIPE_V, 0);

    if (block->check)
        check_count(block, dst.dtype, extent);

    if (!extent.repeat) {
        asc_note_count_form(block, extent.count);
        if (extent.count == 0)
            return;
        asc_ub_range(block, dst, extent.count * g.size, BLOCK, "dst");
        const void *table = asc_ub_operand(block, ASC_READ, offsets, extent.count * 4, "offsets");
        gather_run(block, &g, 0, table, extent.count);
        return;
    }
    const uint32_t bits = asc_bits_of(dst);
    const asc_schedule s = asc_schedule_make(block, extent, bits, ASC_MAX_REPEATS);
    if (s.repeats == 0)
        return;
    asc_ub_range(block, dst, asc_schedule_reach(&s, s.dst, bits), BLOCK, "dst");
    const uint64_t count = (s.repeats - 1) * s.lanes + asc_mask_end(s.last_mask);
    const uint32_t *table = (void *)asc_ub_operand(block, ASC_READ, offsets, count * 4, "offsets");
    for (uint64_t repeat = 0; repeat < s.repeats; repeat++) {
        asc_mask mask = asc_mask_of(&s, repeat);
        for (uint32_t first, lanes; asc_mask_take_run(&mask, s.dst, bits, &first, &lanes);)
            gather_run(block, &g, asc_lane_offset(s.dst, bits, repeat, first),
                       table + repeat * s.lanes + first, lanes);
    }
}

/* It counts as reading src from its start to the last element that it takes. */
static void check_gather_mask(asc_block *block, asc_local dst, asc_local src, uint64_t dst_bytes,
                              uint64_t src_bytes)
{
    asc_ub_operand(block, ASC_READ, src, src_bytes, "src");
    asc_ub_operand(block, ASC_WRITE, dst, dst_bytes, "dst");
}

uint64_t asc_gather_mask_at(asc_site site, asc_local dst, asc_local src, asc_local bits,
                            const asc_gather_mask_params *params)
{
    static const uint8_t patterns[] = {0, 0x55, 0xaa, 0x11, 0x22, 0x44, 0x88, 0xff};
    asc_block *block = asc_vector_enter(site, "asc_gather_mask");
    if (!block)
        return 0;
    ASC_REQUIRE_PARAMS(block, params);
    asc_require_dtype(block, dst.dtype, ASC_SET_ANY_16_32, ASC_SET_ANY);
    asc_require_same_dtype(block, "dst", dst.dtype, "src", src.dtype);
    asc_require_range(block, "the pattern", params->pattern, 0, LAST_PATTERN);
    asc_require_fit(block, "repeats", (int64_t)params->repeats, UINT16_MAX);
    asc_require_range(block, "lanes", (int64_t)params->lanes, 0, block->ub_bytes);
    asc_require_range(block, "a stride",
                      params->src.block | params->src.repeat | params->bits_repeat, 0, UINT16_MAX);
    block->modes.counter_mode = false;
    if (block->check)
        asc_check_constraints(block, ASC_BASIC_GATHER_MASK, dst.dtype, asc_extent_count(0));
    if (params->repeats == 0)
        return 0;

    const size_t size = asc_size_of(dst.dtype);
    const uint32_t width = asc_bits_of(dst);
    const uint32_t lanes = (uint32_t)(params->lanes ? params->lanes : ASC_REPEAT_BYTES / size);
    const uint64_t last = params->repeats - 1, bits_pitch = (uint64_t)params->bits_repeat * BLOCK;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    asc_ub_range(block, src, asc_lane_offset(params->src, width, last, lanes - 1) + size, BLOCK,
                 "src");
    const uint8_t *chosen =
        params->pattern
            ? NULL
            : asc_ub_operand(block, ASC_READ, bits, last * bits_pitch + (lanes + 7) / 8, "bits");

    unsigned char *shadow = block->check ? block->shadows[ASC_UB] : NULL;
    unsigned char *const ub = block->ub;
    const asc_strides strides = params->src;
    const uint8_t pattern = patterns[params->pattern];
    const uint64_t room =
        asc_ub_holds(block, dst.offset, 0, BLOCK) ? (block->ub_bytes - dst.offset) / size : 0;
    uint64_t count = 0, reach = 0;
    for (uint64_t repeat = 0; repeat <= last; repeat++) {
        for (uint32_t lane = 0; lane < lanes; lane += 8) {
            unsigned byte = chosen ? chosen[repeat * bits_pitch + lane / 8] : pattern;
            for (byte &= (1U << asc_min_u32(lanes - lane, 8)) - 1; byte; byte &= byte - 1) {
                if (count == room)
                    asc_ub_refuse(block, dst, (count + 1) * size, BLOCK, "dst");
                const uint64_t to = dst.offset + count++ * size;
                const uint64_t from =
                    asc_lane_offset(strides, width, repeat, lane + (uint32_t)__builtin_ctz(byte));
                asc_move_element(ub + to, ub + src.offset + from, size);
                if (shadow) {
                    asc_move_element(shadow + to, shadow + src.offset + from, size);
                    reach = from + size > reach ? from + size : reach;
                }
            }
        }
    }
    if (shadow && count)
        check_gather_mask(block, dst, src, count * size, reach);
    block->modes.last_kept = (uint32_t)count;
    return count;
}
