/* The bytes that a vector call touches: only those of its active lanes. */
#include "runtime/vector/checks.h"

#include "runtime/memory/scalar.h"

enum { BLOCK = ASC_DATA_BLOCK_BYTES, BLOCKS = ASC_REPEAT_BYTES / BLOCK };

typedef struct {
    asc_local tensor;
    asc_strides strides;
    uint32_t bits;
    asc_access access;
    const char *name;
} operand;

static void check_repeats(asc_block *block, const operand *o, asc_mask mask, uint64_t repeat,
                          uint64_t repeats)
{
    for (uint32_t first, count; asc_mask_take_run(&mask, o->strides, o->bits, &first, &count);) {
        const uint64_t start =
            o->tensor.offset + asc_lane_offset(o->strides, o->bits, repeat, first);
        asc_observe_local(block, ASC_PIPE_V, o->access, o->tensor,
                          asc_span_of_rows(start, count * o->bits / 8, repeats,
                                           (uint64_t)o->strides.repeat * BLOCK),
                          o->name);
    }
}

static void check_lanes(asc_block *block, const asc_schedule *s, const operand *o)
{
    const uint64_t alike = s->repeats - (s->mask != s->last_mask);
    if (alike > 0)
        check_repeats(block, o, s->mask, 0, alike);
    if (alike < s->repeats)
        check_repeats(block, o, s->last_mask, alike, 1);
}

void asc_check_strided(asc_block *block, const asc_schedule *schedule, asc_access access,
                       asc_local tensor, asc_strides strides, const char *name)
{
    check_lanes(block, schedule, &(operand){tensor, strides, asc_bits_of(tensor), access, name});
}

/* A Compare that ignores its mask reads on past the lanes that the kernel meant, to no harm. */
static asc_schedule lanes_meant(const asc_block *block, const asc_sweep *sweep, asc_schedule s)
{
    const asc_mask given =
        ((asc_mask)block->modes.mask[1] << 64 | block->modes.mask[0]) & asc_first_lanes(s.lanes);
    if (sweep->whole_repeats && !block->modes.counter_mode && given)
        s.mask = s.last_mask = given;
    return s;
}

void asc_check_sweep(asc_block *block, const asc_sweep *sweep, const asc_sweep_layout *layout)
{
    for (int i = ASC_SWEEP_OPERANDS; i-- > 0;) {
        const asc_local tensor = sweep->tensors[i];
        const asc_access access = i == ASC_SWEEP_DST ? ASC_WRITE : ASC_READ;
        const char *name = asc_sweep_operand_names[i];
        if (!sweep->bits[i])
            continue;
        if (layout->count || sweep->bits[i] == 1) {
            asc_ub_operand(block, access, tensor, asc_sweep_reach(sweep, layout, i), name);
            continue;
        }
        const asc_schedule meant = lanes_meant(block, sweep, layout->schedule);
        check_lanes(
            block, &meant,
            &(operand){tensor, asc_sweep_strides(sweep, &meant, i), sweep->bits[i], access, name});
    }
    asc_check_sweep_overlap(block, sweep, layout);
    asc_shadow_sweep(block, sweep, layout);
}

static bool lanes_are_defined(const unsigned char *shadow, const operand *o, uint64_t repeat,
                              asc_mask mask)
{
    for (uint32_t first, count; asc_mask_take_run(&mask, o->strides, o->bits, &first, &count);)
        if (!asc_shadow_is_defined(shadow + o->tensor.offset +
                                       asc_lane_offset(o->strides, o->bits, repeat, first),
                                   count * o->bits / 8))
            return false;
    return true;
}

static void reduce_shadow(unsigned char *shadow, asc_local dst, const operand *src,
                          const asc_schedule *s, uint32_t groups, uint32_t bytes)
{
    const uint32_t lanes = s->lanes / groups;
    const bool all_defined = asc_shadow_is_defined(shadow + src->tensor.offset,
                                                   asc_schedule_reach(s, src->strides, src->bits));
    for (uint64_t repeat = 0; repeat < s->repeats; repeat++) {
        for (uint32_t group = 0; group < groups; group++) {
            const asc_mask mask = asc_mask_of(s, repeat) & asc_first_lanes(lanes) << group * lanes;
            const uint64_t result =
                all_defined || lanes_are_defined(shadow, src, repeat, mask) ? 0 : UINT64_MAX;
            if (mask)
                asc_move_element(shadow + dst.offset +
                                     (repeat * s->dst.repeat * groups + group) * bytes,
                                 &result, bytes);
        }
    }
}

void asc_check_reduction(asc_block *block, asc_local dst, asc_local src,
                         const asc_schedule *schedule, asc_result_scope scope, uint32_t bytes)
{
    unsigned char *shadow = block->shadows[ASC_UB];
    const operand source = {src, schedule->src0, asc_bits_of(src), ASC_READ, "src"};
    check_lanes(block, schedule, &source);
    if (scope == ASC_RESULT_OF_ALL) {
        bool defined = true;
        for (uint64_t repeat = 0; repeat < schedule->repeats && defined; repeat++)
            defined = lanes_are_defined(shadow, &source, repeat, asc_mask_of(schedule, repeat));
        asc_observe_local(block, ASC_PIPE_V, ASC_WRITE, dst, asc_span_of(dst.offset, bytes), "dst");
        memset(shadow + dst.offset, defined ? 0 : UINT8_MAX, bytes);
        return;
    }
    const uint32_t groups = scope == ASC_RESULT_OF_BLOCK ? BLOCKS : 1;
    const uint32_t used =
        asc_ceil_div_u32(asc_mask_end(schedule->repeats > 1 ? schedule->mask : schedule->last_mask),
                         schedule->lanes / groups);
    asc_observe_local(block, ASC_PIPE_V, ASC_WRITE, dst,
                      asc_span_of_rows(dst.offset, used * bytes, schedule->repeats,
                                       (uint64_t)schedule->dst.repeat * groups * bytes),
                      "dst");
    reduce_shadow(shadow, dst, &source, schedule, groups, bytes);
}
