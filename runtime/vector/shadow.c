/* Carries undefined bits through a sweep, by running it on the checker's shadow of UB with a loop
 * that makes a lane undefined if any of its sources is. */
#include "runtime/vector/checks.h"

enum { DST = ASC_SWEEP_DST, SRC0 = ASC_SWEEP_SRC0, SRC1 = ASC_SWEEP_SRC1, BITS = ASC_SWEEP_BITS };

/* These loops find dst's width in `args->first` and the sources' in `args->scalar`. */

ASC_LANES(define)
{
    memset(dst, 0, (count * args->first + 7) / 8);
}

/* Bit by bit, which keeps masks exact through And and Or. */
ASC_LANES(merge)
{
    unsigned char *to = dst;
    const unsigned char *first = a, *second = b ? b : a, *third = args->reads_dst ? dst : a;
    const size_t bytes = count * args->first / 8;
#pragma omp simd
    for (size_t i = 0; i < bytes; i++)
        to[i] = first[i] | second[i] | third[i];
}

static bool lane_is_undefined(const unsigned char *shadow, size_t lane, uint64_t bits)
{
    if (bits < 8)
        return shadow[lane * bits / 8] >> lane * bits % 8 & ((1U << bits) - 1);
    return !asc_shadow_is_defined(shadow + lane * bits / 8, bits / 8);
}

static void assign_lane(unsigned char *shadow, size_t lane, uint64_t bits, bool undefined)
{
    if (bits >= 8) {
        memset(shadow + lane * bits / 8, undefined ? UINT8_MAX : 0, bits / 8);
        return;
    }
    unsigned char *byte = shadow + lane * bits / 8;
    const unsigned shift = lane * bits % 8;
    *byte = (unsigned char)((shift ? *byte : 0) | (undefined ? ((1U << bits) - 1) << shift : 0));
}

ASC_LANES(convert)
{
    for (size_t i = 0; i < count; i++)
        assign_lane(dst, i, args->first,
                    lane_is_undefined(a, i, args->scalar) ||
                        (b && lane_is_undefined(b, i, args->scalar)) ||
                        (args->reads_dst && lane_is_undefined(dst, i, args->first)));
}

/* The commonest conversion has a loop of its own. */
ASC_LANES(widen_16_to_32)
{
    uint32_t *to = dst;
    const uint16_t *from = a;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = from[i] ? UINT32_MAX : 0;
}

ASC_LANES(spoil_where_bit_is_set)
{
    for (size_t i = 0; i < count; i++)
        if (lane_is_undefined(bits, i, 1))
            assign_lane(dst, i, args->first, true);
}

/* Kernels clear integers this way. With floats it fails, on a NaN. */
static bool ignores_its_sources(const asc_sweep *sweep)
{
    const asc_vector_op op = sweep->op;
    if (sweep->tensors[DST].dtype >= ASC_FLOAT16)
        return false;
    if (!sweep->bits[SRC1])
        return op == ASC_SHIFT_LEFT ? sweep->args.scalar == sweep->bits[DST]
                                    : (op == ASC_MUL || op == ASC_AND) && sweep->args.scalar == 0;
    return (op == ASC_SUB || op == ASC_XOR) &&
           sweep->tensors[SRC0].offset == sweep->tensors[SRC1].offset;
}

/* A bit of And is 0, whatever the other operand holds, if one holds a defined 0; likewise Or
 * with 1. Two undefined operands that are each other's inverse throughout come from v and Not(v).
 */
static void follow_logic(const asc_sweep *sweep, const asc_sweep_layout *real,
                         const asc_sweep_layout *shadows)
{
    const unsigned char *a = real->at[SRC0], *b = real->at[SRC1];
    const unsigned char *a_shadow = shadows->at[SRC0], *b_shadow = shadows->at[SRC1];
    const uint64_t bytes = asc_sweep_reach(sweep, real, DST);
    const unsigned flip = sweep->op == ASC_OR ? UINT8_MAX : 0;
    bool are_inverse = true;
    for (uint64_t i = 0; i < bytes && are_inverse; i++)
        are_inverse = (a[i] ^ b[i]) == UINT8_MAX && a_shadow[i] == b_shadow[i];
    for (uint64_t i = 0; i < bytes; i++)
        shadows->at[DST][i] = are_inverse ? 0
                                          : (unsigned char)((a_shadow[i] | b_shadow[i]) &
                                                            (a_shadow[i] | (a[i] ^ flip)) &
                                                            (b_shadow[i] | (b[i] ^ flip)));
}

/* Whether all operands of a call with two sources are the same whole run of bytes. */
static bool is_dense(const asc_sweep_layout *layout)
{
    const asc_schedule *s = &layout->schedule;
    if (layout->count)
        return true;
    const asc_strides dense[] = {{1, 8}, {1, 8}, {1, 8}}, given[] = {s->dst, s->src0, s->src1};
    return s->mask == asc_first_lanes(s->lanes) && s->last_mask == s->mask &&
           memcmp(dense, given, sizeof dense) == 0;
}

static asc_lanes_fn loop_for(const asc_sweep *sweep)
{
    const uint32_t to = sweep->bits[DST], from = sweep->bits[SRC0];
    if (to == from)
        return merge;
    return to == 32 && from == 16 && !sweep->args.reads_dst ? widen_16_to_32 : convert;
}

/* A Select follows the real bits, and is undefined wherever they are. */
static void shadow_select(asc_sweep *sweep, asc_sweep_layout *shadows, unsigned char *real_bits,
                          bool bits_are_defined)
{
    unsigned char *shadow_bits = shadows->at[BITS];
    shadows->at[BITS] = real_bits;
    sweep->args.scalar = 0;
    asc_sweep_execute(sweep, shadows);
    if (bits_are_defined)
        return;
    shadows->at[BITS] = shadow_bits;
    sweep->lanes = spoil_where_bit_is_set;
    sweep->args.reads_dst = true;
    asc_sweep_execute(sweep, shadows);
}

void asc_shadow_sweep(const asc_block *block, const asc_sweep *sweep,
                      const asc_sweep_layout *layout)
{
    asc_sweep_layout shadows = *layout;
    bool defined[ASC_SWEEP_OPERANDS];
    for (int i = 0; i < ASC_SWEEP_OPERANDS; i++) {
        shadows.at[i] = layout->at[i] ? asc_shadow_at(block, layout->at[i]) : NULL;
        const uint64_t reach = layout->at[i] ? asc_sweep_reach(sweep, layout, i) : 0;
        const bool is_dst = i > DST && layout->at[i] == layout->at[DST] &&
                            reach == asc_sweep_reach(sweep, layout, DST);
        defined[i] = is_dst ? defined[DST] : asc_shadow_is_defined(shadows.at[i], reach);
    }
    const bool sources_are_defined =
        defined[SRC0] && defined[SRC1] && defined[BITS] && (defined[DST] || !sweep->args.reads_dst);
    if (sources_are_defined && defined[DST])
        return;

    asc_sweep pass = *sweep;
    pass.args.first = sweep->bits[DST];
    pass.args.scalar = sweep->bits[SRC0];
    if (sources_are_defined || ignores_its_sources(sweep)) {
        pass.lanes = define;
    } else if ((sweep->op == ASC_AND || sweep->op == ASC_OR) && sweep->bits[SRC1] &&
               is_dense(layout)) {
        follow_logic(sweep, layout, &shadows);
        return;
    } else if (sweep->bits[BITS]) {
        shadow_select(&pass, &shadows, layout->at[BITS], defined[BITS]);
        return;
    } else {
        pass.lanes = loop_for(sweep);
    }
    asc_sweep_execute(&pass, &shadows);
}
