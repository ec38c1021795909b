/* Order does not matter to integers, so the repeats are combined lane by lane with the element-wise
 * loops, and what is left is folded in halves. */
#include "runtime/vector/reduce_integers.h"

static const unsigned char *element_at(const asc_integer_source *src, uint64_t repeat,
                                       uint32_t lane)
{
    return src->data + asc_lane_offset(src->schedule->src0, 8 * (uint32_t)asc_size_of(src->dtype),
                                       repeat, lane);
}

uint64_t asc_reduce_integers(const asc_block *block, asc_vector_op op,
                             const asc_integer_source *src)
{
    const asc_schedule *s = src->schedule;
    const asc_typed_lanes *loops = asc_lanes_for(block, src->dtype);
    const uint32_t size = (uint32_t)asc_size_of(src->dtype);
    _Alignas(64) unsigned char totals[ASC_REPEAT_BYTES];
    asc_lane_args args = {0};
    /* Any one of the elements is neutral to a maximum or a minimum. */
    const uint32_t active = asc_mask_end(asc_mask_of(s, src->first_repeat)) - 1;
    if (op != ASC_ADD)
        memcpy(&args.scalar, element_at(src, src->first_repeat, active), size);
    loops->duplicate(totals, NULL, NULL, NULL, s->lanes, &args);

    for (uint64_t repeat = src->first_repeat; repeat < src->end_repeat; repeat++) {
        asc_mask mask = asc_mask_of(s, repeat);
        for (uint32_t first, count; asc_mask_take_run(&mask, s->src0, 8 * size, &first, &count);)
            loops->ops[op](totals + first * size, totals + first * size,
                           element_at(src, repeat, first), NULL, count, &args);
    }
    for (uint32_t half = s->lanes / 2; half > 0; half /= 2)
        loops->ops[op](totals, totals, totals + half * size, NULL, half, &args);
    uint64_t bits = 0;
    memcpy(&bits, totals, size);
    return bits;
}

uint32_t asc_find_integer(const asc_integer_source *src, uint64_t bits, uint64_t *repeat)
{
    for (*repeat = src->first_repeat;; ++*repeat) {
        const asc_mask mask = asc_mask_of(src->schedule, *repeat);
        for (uint32_t lane = 0; lane < src->schedule->lanes; lane++)
            if (mask >> lane & 1 &&
                memcmp(element_at(src, *repeat, lane), &bits, asc_size_of(src->dtype)) == 0)
                return lane;
    }
}
