/* The short way through a reduction of floats that gives values alone, as replay.h is for a sweep.
 * Each gives false if the call must go the long way. */
#ifndef ASC_VECTOR_REDUCE_PLAIN_H
#define ASC_VECTOR_REDUCE_PLAIN_H

#include "runtime/vector/constraints.h"
#include "runtime/vector/lanes.h"
#include "runtime/vector/plain.h"

#include <math.h>

typedef struct asc_plain_reduction {
    const asc_tree_lanes *loops;
    asc_plain plain;
    uint32_t size;
    const unsigned char *from;
    uint64_t pitch;
} asc_plain_reduction;

static inline const asc_tree_lanes *asc_tree_lanes_for(const asc_block *block, asc_vector_op op,
                                                       uint32_t dtype)
{
    const asc_reduce_lanes *lanes = ASC_SIMD_SELECT(asc_reduce_lanes_table, block->launch->isa);
    return &lanes->trees[op][dtype == ASC_FLOAT16];
}

/* The lanes that a tree has to span: a power of two, and at least a data block. */
static inline uint32_t asc_tree_width(uint32_t lanes, uint32_t size)
{
    return 2U << (31 - __builtin_clz((lanes - 1) | (size == sizeof(float) ? 7 : 15)));
}

static inline __attribute__((always_inline)) bool
asc_begin_plainly(asc_block *block, asc_vector_op op, asc_local dst, asc_local src,
                  const asc_repeat *repeat, asc_plain_reduction *r)
{
    if (!block || block->observed || !repeat || repeat->src0.block != 1 || dst.dtype != src.dtype ||
        (src.dtype != ASC_FLOAT32 && src.dtype != ASC_FLOAT16) ||
        (op != ASC_ADD && op != ASC_MAX && op != ASC_MIN))
        return false;
    r->size = src.dtype == ASC_FLOAT32 ? sizeof(float) : sizeof(uint16_t);
    r->plain =
        src.dtype == ASC_FLOAT32 ? asc_plain_of(block, repeat, 6) : asc_plain_of(block, repeat, 7);
    r->pitch = (uint64_t)repeat->src0.repeat * ASC_DATA_BLOCK_BYTES;
    if (r->plain.repeats == 0 ||
        !asc_ub_holds(block, src.offset,
                      (r->plain.repeats - 1) * r->pitch + ASC_REPEAT_BYTES + ASC_TREE_OVERREAD,
                      ASC_DATA_BLOCK_BYTES))
        return false;
    r->loops = asc_tree_lanes_for(block, op, src.dtype);
    r->from = block->ub + src.offset;
    return true;
}

/* With several repeats the long way reads a batch before it writes. That shows only if a result
 * falls on a later repeat's source. */
static inline bool asc_writes_behind(const asc_plain_reduction *r, const unsigned char *to,
                                     uint64_t pitch)
{
    const uint64_t last = r->plain.repeats - 1;
    return last == 0 || (to <= r->from && pitch <= r->pitch) ||
           to + (last + 1) * pitch <= r->from || to >= r->from + last * r->pitch + ASC_REPEAT_BYTES;
}

static inline __attribute__((always_inline)) bool
asc_reduces_repeats_plainly(asc_block *block, asc_vector_op op, asc_local dst, asc_local src,
                            const asc_repeat *repeat)
{
    asc_plain_reduction r;
    if (!asc_begin_plainly(block, op, dst, src, repeat, &r))
        return false;
    const uint64_t pitch = (uint64_t)r.size * repeat->dst.repeat, last = r.plain.repeats - 1;
    if (dst.offset + last * pitch + r.size > block->ub_bytes || dst.offset & (r.size - 1))
        return false;
    unsigned char *to = block->ub + dst.offset;
    if (!asc_writes_behind(&r, to, pitch))
        return false;
    const uint32_t width = asc_tree_width(last ? r.plain.lanes : r.plain.last_lanes, r.size);
    float best = 0;
    uint64_t i = 0;
    if (last >= 7 && op == ASC_ADD && r.size == sizeof(float) && pitch == sizeof(float) &&
        r.plain.lanes == r.plain.last_lanes) {
        i = ASC_SIMD_SELECT(asc_reduce_lanes_table, block->launch->isa)
                ->sums(to, r.from, r.pitch, r.plain.repeats, r.plain.lanes, width);
        to += i * pitch;
        r.from += i * r.pitch;
    }
    for (; i <= last; i++, to += pitch, r.from += r.pitch) {
        const float value =
            r.loops->tree(r.from, i < last ? r.plain.lanes : r.plain.last_lanes, width);
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        bits = r.size == sizeof bits ? bits : asc_float16_from_double(value);
        if (op != ASC_ADD && (i == 0 || (op == ASC_MAX ? value > best : value < best))) {
            best = value;
            block->modes.last_best = bits;
            block->modes.last_best_index =
                (uint32_t)i * (ASC_REPEAT_BYTES / r.size) + r.loops->find(r.from, value);
        }
        asc_move_element(to, &bits, r.size);
    }
    return true;
}

static inline __attribute__((always_inline)) bool
asc_reduces_blocks_plainly(asc_block *block, asc_vector_op op, asc_local dst, asc_local src,
                           const asc_repeat *repeat)
{
    asc_plain_reduction r;
    if (!asc_begin_plainly(block, op, dst, src, repeat, &r))
        return false;
    const uint32_t bytes = ASC_REPEAT_BYTES / ASC_DATA_BLOCK_BYTES * r.size;
    const uint64_t pitch = (uint64_t)bytes * repeat->dst.repeat, last = r.plain.repeats - 1;
    if (dst.offset + last * pitch + bytes > block->ub_bytes || dst.offset & (bytes - 1))
        return false;
    unsigned char *to = block->ub + dst.offset;
    if (!asc_writes_behind(&r, to, pitch))
        return false;
    if (r.plain.lanes * r.size == ASC_REPEAT_BYTES && r.pitch == ASC_REPEAT_BYTES &&
        pitch == bytes) {
        r.loops->blocks(to, r.from, (uint32_t)last * r.plain.lanes + r.plain.last_lanes);
        return true;
    }
    for (uint64_t i = 0; i <= last; i++)
        r.loops->blocks(to + i * pitch, r.from + i * r.pitch,
                        i < last ? r.plain.lanes : r.plain.last_lanes);
    return true;
}

/* The count form on float32, where the repeats' results are taken in turn. */
static inline __attribute__((always_inline)) bool
asc_reduces_all_plainly(asc_block *block, asc_vector_op op, asc_local dst, asc_local src,
                        asc_local scratch, asc_extent extent)
{
    enum { LANES = ASC_REPEAT_BYTES / sizeof(float) };
    if (!block || block->observed || extent.repeat || extent.count - 1 >= ASC_MAX_UB_BYTES ||
        dst.dtype != ASC_FLOAT32 || src.dtype != ASC_FLOAT32 ||
        (op != ASC_ADD && op != ASC_MAX && op != ASC_MIN) ||
        (op == ASC_ADD && block->launch->chip->features & ASC_QUIRK_TREE_SUM) ||
        !asc_ub_holds(block, src.offset, extent.count * sizeof(float) + ASC_TREE_OVERREAD,
                      ASC_DATA_BLOCK_BYTES) ||
        !asc_ub_holds(block, dst.offset, sizeof(float), sizeof(float)) ||
        !asc_ub_holds(block, scratch.offset, 0, ASC_DATA_BLOCK_BYTES))
        return false;
    asc_note_count_form(block, extent.count);
    const asc_tree_lanes *loops = asc_tree_lanes_for(block, op, ASC_FLOAT32);
    const float *from = (const float *)(block->ub + src.offset);
    const uint32_t count = (uint32_t)extent.count;
    const uint32_t width = asc_tree_width(asc_min_u32(count, LANES), sizeof(float));
    float all = 0;
    for (uint32_t at = 0; at < count && (op == ASC_ADD || !isnan(all)); at += LANES) {
        const float one = loops->tree(from + at, asc_min_u32(count - at, LANES), width);
        if (op == ASC_ADD)
            all += one;
        else if (at == 0 || isnan(one) || (op == ASC_MAX ? one > all : one < all))
            all = one;
    }
    memcpy(block->ub + dst.offset, &all, sizeof all);
    if (op == ASC_ADD)
        memcpy(&block->modes.last_sum, &all, sizeof all);
    return true;
}

/* The elements of a call on float32 whose repeats lie end to end, as do its results; else 0.
 * Kernels that reduce a short row at a time make millions of these. */
static inline __attribute__((always_inline)) uint32_t asc_dense_floats(asc_block *block,
                                                                       asc_local dst, asc_local src,
                                                                       const asc_repeat *repeat)
{
    enum { LANE_BITS = 6, LANES = 1 << LANE_BITS };
    if (!block || !repeat || dst.dtype != ASC_FLOAT32 || src.dtype != ASC_FLOAT32 ||
        repeat->src0.block != 1)
        return 0;
    const asc_plain plain = asc_plain_of(block, repeat, LANE_BITS);
    const bool is_dense =
        plain.repeats == 1 || (plain.repeats && plain.lanes == LANES && repeat->src0.repeat == 8 &&
                               repeat->dst.repeat == 1);
    const uint32_t count = is_dense ? (plain.repeats - 1) * LANES + plain.last_lanes : 0;
    const uint64_t bytes = count * sizeof(float);
    return asc_ub_holds(block, src.offset, bytes + ASC_TREE_OVERREAD, ASC_DATA_BLOCK_BYTES) &&
                   dst.offset - src.offset - 1 >= bytes
               ? count
               : 0;
}

/* Shows such a call to the checker. False, with nothing shown, if it must go the long way. */
bool asc_check_dense_reduction(asc_block *block, asc_basic_call call, const asc_local *dst,
                               const asc_local *src, uint32_t count, uint32_t results,
                               const asc_repeat *repeat);

#endif
