/* The calls that use the result registers. They are rare, so they go lane by lane. */
#include "runtime/vector/checks.h"
#include "runtime/vector/typed.h"

#include <asccpu/registers.h>

enum { REGISTER = ASC_COMPARE_REGISTER_BYTES };

static asc_schedule schedule_of(asc_block *block, asc_local src0, asc_local src1,
                                const asc_repeat *repeat)
{
    if (!repeat)
        asc_fault(block, ASC_ERR_KERNEL, "the repeat is NULL");
    asc_require_dtype(block, src0.dtype, ASC_SET_FLOATS, ASC_SET_FLOATS);
    asc_require_same_dtype(block, "src0", src0.dtype, "src1", src1.dtype);
    return asc_schedule_make(block, asc_extent_repeat(repeat), asc_bits_of(src0), ASC_MAX_REPEATS);
}

static unsigned char *reach(asc_block *block, const asc_schedule *schedule, asc_access access,
                            asc_local tensor, asc_strides strides, const char *name)
{
    unsigned char *address =
        asc_ub_range(block, tensor, asc_schedule_reach(schedule, strides, asc_bits_of(tensor)),
                     ASC_DATA_BLOCK_BYTES, name);
    if (block->check)
        asc_check_strided(block, schedule, access, tensor, strides, name);
    return address;
}

static float lane_of(const unsigned char *start, asc_strides strides, uint32_t bits, uint32_t lane)
{
    union {
        float single;
        uint16_t half;
    } value;
    memcpy(&value, start + asc_lane_offset(strides, bits, 0, lane), bits / 8);
    return bits == 16 ? asc_float16_to_float(value.half) : value.single;
}

void asc_compare_to_register_at(asc_site site, asc_local src0, asc_local src1,
                                asc_comparison comparison, const asc_repeat *repeat)
{
    asc_block *block = asc_vector_enter(site, "asc_compare_to_register");
    if (!block)
        return;
    asc_require_range(block, "the comparison", comparison, ASC_LT, ASC_NE);
    const asc_schedule s = schedule_of(block, src0, src1, repeat);
    asc_require_range(block, "repeats", (int64_t)s.repeats, 0, 1);
    if (s.repeats == 0)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const unsigned char *first = reach(block, &s, ASC_READ, src0, s.src0, "src0");
    const unsigned char *second = reach(block, &s, ASC_READ, src1, s.src1, "src1");
    asc_mask results = 0;
    for (uint32_t lane = 0; lane < s.lanes; lane++) {
        if (!(s.last_mask >> lane & 1))
            continue;
        const float a = lane_of(first, s.src0, asc_bits_of(src0), lane),
                    b = lane_of(second, s.src1, asc_bits_of(src0), lane);
        const bool holds[] = {[ASC_LT] = (a < b),  [ASC_GT] = (a > b),  [ASC_EQ] = (a == b),
                              [ASC_LE] = (a <= b), [ASC_GE] = (a >= b), [ASC_NE] = (a != b)};
        results |= (asc_mask)holds[comparison] << lane;
    }
    memcpy(block->modes.compared, &results, REGISTER);
}

static void move_register(asc_block *block, asc_access access, asc_local tensor)
{
    if (!block)
        return;
    const char *name = access == ASC_READ ? "src" : "dst";
    unsigned char *address = asc_ub_range(block, tensor, REGISTER, REGISTER, name);
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    if (block->check)
        asc_observe_local(block, ASC_PIPE_V, access, tensor, asc_span_of(tensor.offset, REGISTER),
                          name);
    if (access == ASC_READ) {
        memcpy(block->modes.compared, address, REGISTER);
        return;
    }
    memcpy(address, block->modes.compared, REGISTER);
    if (block->check)
        memset(asc_shadow_at(block, address), 0, REGISTER);
}

void asc_compare_register_load_at(asc_site site, asc_local src)
{
    move_register(asc_vector_enter(site, "asc_compare_register_load"), ASC_READ, src);
}

void asc_compare_register_store_at(asc_site site, asc_local dst)
{
    move_register(asc_vector_enter(site, "asc_compare_register_store"), ASC_WRITE, dst);
}

static void select_by_bits(asc_block *block, asc_local dst, asc_local src0, asc_local src1,
                           const asc_repeat *repeat)
{
    const asc_schedule s = schedule_of(block, src0, src1, repeat);
    asc_require_same_dtype(block, "dst", dst.dtype, "src0", src0.dtype);
    if (s.repeats == 0)
        return;
    ASC_OBSERVE(block, ASC_PIPE_V, 0);
    const unsigned char *first = reach(block, &s, ASC_READ, src0, s.src0, "src0");
    const unsigned char *second = reach(block, &s, ASC_READ, src1, s.src1, "src1");
    unsigned char *target = reach(block, &s, ASC_WRITE, dst, s.dst, "dst");
    const uint32_t bits = asc_bits_of(dst);
    for (uint64_t i = 0; i < s.repeats; i++)
        for (uint32_t lane = 0; lane < s.lanes; lane++) {
            if (!(asc_mask_of(&s, i) >> lane & 1))
                continue;
            unsigned char *to = target + asc_lane_offset(s.dst, bits, i, lane);
            const unsigned char *from = block->modes.compared[lane / 64] >> lane % 64 & 1
                                            ? first + asc_lane_offset(s.src0, bits, i, lane)
                                            : second + asc_lane_offset(s.src1, bits, i, lane);
            memmove(to, from, bits / 8);
            if (block->check)
                memmove(asc_shadow_at(block, to), asc_shadow_at(block, from), bits / 8);
        }
}

void asc_select_with_register_at(asc_site site, asc_register_use use, asc_local dst, asc_local src0,
                                 asc_local src1, const asc_repeat *repeat)
{
    asc_block *block = asc_vector_enter(site, "asc_select_with_register");
    if (!block)
        return;
    asc_require_range(block, "the use", use, ASC_REGISTER_BITS, ASC_REGISTER_ADDRESS);
    const uint64_t held = block->modes.compared[0];
    if (use == ASC_REGISTER_BITS || !repeat)
        select_by_bits(block, dst, src0, src1, repeat);
    else if (use == ASC_REGISTER_SCALAR)
        asc_select_scalar_at(site, dst, src1, src0, asc_scalar_bits(held),
                             asc_extent_repeat(repeat));
    else
        asc_select_at(site, dst,
                      asc_local_make((uint32_t)(held - (uintptr_t)block->ub), 0, ASC_UINT8), src0,
                      src1, false, asc_extent_repeat(repeat));
}

uint32_t asc_last_sum_at(asc_site site)
{
    const asc_block *block = asc_vector_enter(site, "asc_last_sum");
    return block ? block->modes.last_sum : 0;
}

uint32_t asc_last_kept_at(asc_site site)
{
    const asc_block *block = asc_vector_enter(site, "asc_last_kept");
    return block ? block->modes.last_kept : 0;
}

uint32_t asc_last_best_at(asc_site site, uint32_t *index)
{
    const asc_block *block = asc_vector_enter(site, "asc_last_best");
    if (index)
        *index = block ? block->modes.last_best_index : 0;
    return block ? block->modes.last_best : 0;
}

uint64_t asc_counted_lanes_at(asc_site site)
{
    const asc_block *block = asc_vector_enter(site, "asc_counted_lanes");
    return block && block->modes.counter_mode ? block->modes.mask[0] : 0;
}

uint32_t asc_last_merged_at(asc_site site, uint32_t list)
{
    asc_block *block = asc_vector_enter(site, "asc_last_merged");
    if (!block)
        return 0;
    asc_require_range(block, "the list", list, 0, 3);
    return block->modes.last_merged[list];
}
