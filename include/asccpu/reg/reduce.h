/* Work across the lanes of a register. */
#ifndef ASCCPU_REG_REDUCE_H
#define ASCCPU_REG_REDUCE_H

#include <asccpu/reg/arithmetic.h>
#include <asccpu/reg/shuffle.h>

/* What an inactive lane counts as: 0, or the type's least or greatest value. */
ASC_REG_INLINE uint64_t asc_reduce_identity(asc_vector_op op, asc_lane lane)
{
    const uint64_t sign = (uint64_t)1 << (asc_lane_bits(lane) - 1);
    if (op == ASC_ADD)
        return 0;
    if (asc_lane_is_integer(lane))
        return (op == ASC_MAX ? 0 : ~(uint64_t)0) ^ (asc_lane_is_signed_integer(lane) ? sign : 0);
    return (lane == ASC_FLOAT32 ? ASC_FLOAT_INFINITY : asc_float_format_of(lane).overflow) |
           (op == ASC_MAX ? sign : 0);
}

/* ADD, MAX or MIN over each `group` lanes, a power of two, as a tree of neighbours. The results
 * are the first lanes of dst, and the rest is cleared. */
ASC_REG_INLINE void asc_reg_reduce_groups(asc_vector_op op, asc_lane lane, asc_reg *dst,
                                          const asc_reg *src, const asc_reg_mask *mask,
                                          unsigned group)
{
    const unsigned width = asc_lane_width(lane);
    asc_reg level, even = {{{0}}}, odd = {{{0}}};
    asc_reg_fill(width, &level, asc_reduce_identity(op, lane), NULL, ASC_ZEROING);
    asc_reg_move(width, &level, src, mask, ASC_MERGING);
    for (; group > 1; group /= 2) {
        asc_reg_every_other(width, &even, &level, false);
        asc_reg_every_other(width, &odd, &level, true);
        asc_reg_binary(op, lane, &level, &even, &odd, NULL, ASC_ZEROING);
    }
    *dst = level;
}

/* Over the whole register, to lane 0. For MAX and MIN, lane 1 then holds the number of the first
 * lane with that value, as an integer. */
ASC_REG_INLINE void asc_reg_reduce(asc_vector_op op, asc_lane lane, asc_reg *dst,
                                   const asc_reg *src, const asc_reg_mask *mask)
{
    const unsigned width = asc_lane_width(lane), lanes = ASC_REG_BYTES / width;
    asc_reg result;
    asc_reg_reduce_groups(op, lane, &result, src, mask, lanes);
    const uint64_t best = asc_reg_get(&result, width, 0);
    for (size_t at = 0; at < lanes && op != ASC_ADD; at++)
        if (asc_reg_get(src, width, at) == best && (!mask || asc_mask_has(mask, width, at))) {
            asc_reg_set(&result, width, 1, at);
            break;
        }
    *dst = result;
}

/* Histograms: adds to uint16 lane i how many active bytes of src are first + i, or at most that. */
ASC_API void asc_reg_histogram(asc_reg *dst, const asc_reg *src, const asc_reg_mask *mask,
                               unsigned first, bool cumulative);

#endif
