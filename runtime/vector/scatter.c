/* Scatter, Gatherb and BilinearInterpolation: more calls that a table of offsets directs. */
#include "runtime/vector/checks.h"
#include "runtime/vector/constraints.h"
#include "runtime/vector/typed.h"

#include <asccpu/rearrange.h>

enum { BLOCK = ASC_DATA_BLOCK_BYTES, BLOCKS = ASC_REPEAT_BYTES / BLOCK };

/* The place that an offset leads to. */
static asc_local follow(asc_block *block, asc_local tensor, uint64_t offset, size_t bytes)
{
    const uint64_t place = tensor.offset + offset;
    if (place + bytes > block->ub_bytes || place % bytes)
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_UB_BOUNDS,
                     "the offset %" PRIu64 " leads to UB offset %" PRIu64
                     ", which is outside UB or misaligned",
                     offset, place);
    return asc_local_slice(asc_local_as(tensor, ASC_UINT8), (int64_t)offset);
}

static void observe(asc_block *block, asc_access access, asc_local tensor, uint64_t bytes,
                    const char *name)
{
    if (block->check)
        asc_observe_local(block, ASC_PIPE_V, access, tensor, asc_span_of(tensor.offset, bytes),
                          name);
}

/* What an undefined offset directs is undefined. */
static void move(asc_block *block, uint32_t to, uint32_t from, size_t bytes, const uint32_t *offset)
{
    memmove(block->ub + to, block->ub + from, bytes);
    if (!block->check)
        return;
    if (asc_shadow_is_defined(asc_shadow_at(block, (const void *)offset), sizeof *offset))
        memmove(asc_shadow_of(block, to), asc_shadow_of(block, from), bytes);
    else
        memset(asc_shadow_of(block, to), UINT8_MAX, bytes);
}

static void require_operands(asc_block *block, asc_local dst, asc_local src, asc_local offsets)
{
    asc_require_dtype(block, dst.dtype, ASC_SET_ANY_16_32, ASC_SET_ANY);
    asc_require_same_dtype(block, "dst", dst.dtype, "src", src.dtype);
    asc_require_same_dtype(block, "offsets", offsets.dtype, "an offset", ASC_UINT32);
}

void asc_scatter_at(asc_site site, asc_local dst, asc_local src, asc_local offsets, uint64_t base,
                    asc_extent extent)
{
    asc_block *block = asc_vector_enter(site, "asc_scatter");
    if (!block)
        return;
    if (asc_family_of(block) == ASC_ON_910B && !asc_has_wide_dtypes(block))
        asc_fault(block, ASC_ERR_UNSUPPORTED, "platform %s has no Scatter",
                  block->launch->chip->name);
    require_operands(block, dst, src, offsets);
    asc_require_range(block, "the base", (int64_t)base, 0, UINT32_MAX);
    const size_t size = asc_size_of(dst.dtype);
    const uint32_t bits = asc_bits_of(src);
    const asc_schedule s = asc_schedule_make(block, extent, bits, ASC_MAX_REPEATS);
    if (s.repeats == 0)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    asc_ub_range(block, src, asc_schedule_reach(&s, s.src0, bits), BLOCK, "src");
    if (block->check)
        asc_check_strided(block, &s, ASC_READ, src, s.src0, "src");
    const uint64_t count = (s.repeats - 1) * s.lanes + asc_mask_end(s.last_mask);
    const uint32_t *table = (void *)asc_ub_operand(block, ASC_READ, offsets, count * 4, "offsets");
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t repeat = i / s.lanes, lane = i % s.lanes, offset = base + table[i];
        if (!(asc_mask_of(&s, repeat) >> lane & 1))
            continue;
        move(block, follow(block, dst, offset, size).offset,
             src.offset + (uint32_t)asc_lane_offset(s.src0, bits, repeat, (uint32_t)lane), size,
             &table[i]);
        lowest = asc_min_u64(lowest, offset);
        highest = offset > highest ? offset : highest;
    }
    if (block->check && lowest <= highest)
        asc_observe_local(block, ASC_PIPE_V, ASC_WRITE, dst,
                          asc_span_of(dst.offset + lowest, highest - lowest + size), "dst");
}

void asc_gather_blocks_at(asc_site site, asc_local dst, asc_local src, asc_local offsets,
                          uint64_t repeats, asc_strides dst_strides)
{
    asc_block *block = asc_vector_enter(site, "asc_gather_blocks");
    if (!block)
        return;
    require_operands(block, dst, src, offsets);
    asc_require_range(block, "repeats", (int64_t)repeats, 0, ASC_MAX_REPEATS);
    if (repeats == 0)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const uint64_t count = repeats * BLOCKS;
    const uint32_t *table = (void *)asc_ub_operand(block, ASC_READ, offsets, count * 4, "offsets");
    for (uint64_t i = 0; i < count; i++)
        observe(block, ASC_READ, follow(block, src, table[i], BLOCK), BLOCK, "src");
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t place = i / BLOCKS * dst_strides.repeat + i % BLOCKS * dst_strides.block;
        const asc_local to = follow(block, dst, place * BLOCK, BLOCK);
        observe(block, ASC_WRITE, to, BLOCK, "dst");
        move(block, to.offset, follow(block, src, table[i], BLOCK).offset, BLOCK, &table[i]);
    }
}

static float half_at(const asc_block *block, uint32_t offset, bool *is_defined)
{
    uint16_t bits;
    memcpy(&bits, block->ub + offset, sizeof bits);
    *is_defined &=
        !block->check || asc_shadow_is_defined(asc_shadow_of(block, offset), sizeof bits);
    return asc_float16_to_float(bits);
}

static float to_half(float value)
{
    return asc_float16_to_float(asc_float16_from_double(value));
}

void asc_blend_blocks_at(asc_site site, asc_local dst, asc_local src, asc_local offsets,
                         asc_local weights, uint32_t terms, bool weighs_blocks,
                         const asc_repeat *repeat)
{
    enum { HALF = 2, BITS = 16, PER_BLOCK = BLOCK / HALF };
    asc_block *block = asc_vector_enter(site, "asc_blend_blocks");
    if (!block)
        return;
    require_operands(block, dst, src, offsets);
    asc_require_dtype(block, dst.dtype, ASC_SET_OF(ASC_FLOAT16), ASC_SET_OF(ASC_FLOAT16));
    asc_require_same_dtype(block, "weights", weights.dtype, "src", src.dtype);
    asc_require_range(block, "the number of terms", repeat ? terms : 0, 1, ASC_MAX_REPEATS);
    const asc_schedule s =
        asc_schedule_make(block, asc_extent_repeat(repeat), BITS, ASC_MAX_REPEATS);
    if (s.repeats == 0)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const uint64_t count = s.repeats * terms * BLOCKS,
                   blocks_to_a_weight = weighs_blocks ? 1 : BLOCKS;
    const uint32_t *table = (void *)asc_ub_operand(block, ASC_READ, offsets, count * 4, "offsets");
    asc_ub_operand(block, ASC_READ, weights, count / blocks_to_a_weight * HALF, "weights");
    for (uint64_t i = 0; i < count; i++)
        observe(block, ASC_READ, follow(block, src, table[i], BLOCK), BLOCK, "src");
    asc_ub_range(block, dst, asc_schedule_reach(&s, s.dst, BITS), BLOCK, "dst");
    if (block->check)
        asc_check_strided(block, &s, ASC_WRITE, dst, s.dst, "dst");
    for (uint64_t i = 0; i < s.repeats * s.lanes; i++) {
        const uint32_t row = (uint32_t)(i / s.lanes), lane = (uint32_t)(i % s.lanes);
        if (!(asc_mask_of(&s, row) >> lane & 1))
            continue;
        bool is_defined = true;
        float sum = 0;
        for (uint32_t term = 0; term < terms; term++) {
            const uint32_t entry = (row * terms + term) * BLOCKS + lane / PER_BLOCK;
            const uint32_t from =
                follow(block, src, table[entry], BLOCK).offset + lane % PER_BLOCK * HALF;
            const uint32_t weight = weights.offset + (uint32_t)(entry / blocks_to_a_weight) * HALF;
            sum = to_half(sum + to_half(half_at(block, from, &is_defined) *
                                        half_at(block, weight, &is_defined)));
        }
        const uint64_t to = dst.offset + asc_lane_offset(s.dst, BITS, row, lane);
        memcpy(block->ub + to, &(uint16_t){asc_float16_from_double(sum)}, HALF);
        if (block->check)
            memset(asc_shadow_of(block, to), is_defined ? 0 : UINT8_MAX, HALF);
    }
}
