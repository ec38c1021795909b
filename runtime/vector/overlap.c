/* How the device lets a vector call's operands overlap.
 *
 * Within a repeat, dst is exactly a source or apart from it; and no repeat reads what an earlier
 * one wrote, except that a few calls may accumulate in src1. */
#include "runtime/vector/checks.h"
#include "runtime/vector/dtypes.h"

enum { BLOCK = ASC_DATA_BLOCK_BYTES, DST = ASC_SWEEP_DST, MOST_UB_BLOCKS = 1 << 13 };

typedef struct {
    uint64_t offset, pitch, repeats;
    uint32_t bits, block_stride, lanes, last_lanes;
} geometry;

static geometry geometry_of(const asc_sweep *sweep, const asc_sweep_layout *layout, int operand)
{
    const asc_schedule *s = &layout->schedule;
    const uint32_t offset = sweep->tensors[operand].offset, bits = sweep->bits[operand];
    if (!layout->count)
        return (geometry){offset,
                          asc_sweep_pitch(sweep, s, operand),
                          s->repeats,
                          bits,
                          asc_sweep_strides(sweep, s, operand).block,
                          asc_mask_end(s->mask),
                          asc_mask_end(s->last_mask)};
    const uint32_t widest = sweep->bits[DST] > sweep->bits[1] ? sweep->bits[DST] : sweep->bits[1];
    const uint32_t lanes = ASC_REPEAT_BYTES * 8 / widest;
    return (geometry){offset,
                      lanes * bits / 8,
                      asc_ceil_div_u64(layout->count, lanes),
                      bits,
                      1,
                      lanes,
                      (uint32_t)((layout->count - 1) % lanes + 1)};
}

/* In whole data blocks, unless they lie side by side. */
static asc_span repeat_of(const geometry *g, uint64_t repeat)
{
    const uint64_t start = g->offset + repeat * g->pitch;
    const uint32_t bytes = ((repeat + 1 < g->repeats ? g->lanes : g->last_lanes) * g->bits + 7) / 8;
    if (g->block_stride == 1)
        return asc_span_of(start, bytes);
    return asc_span_of_rows(start, BLOCK, (bytes + BLOCK - 1) / BLOCK,
                            (uint64_t)g->block_stride * BLOCK);
}

/* Settles the usual cases at once: the same bytes once each, or rows that never meet. */
static bool is_plainly_allowed(const geometry *dst, const geometry *src)
{
    const asc_span first = repeat_of(dst, 0), src_first = repeat_of(src, 0);
    const uint64_t length = asc_span_end(&first) - first.start;
    if (dst->offset == src->offset && dst->bits == src->bits && dst->pitch == src->pitch &&
        dst->block_stride == src->block_stride && dst->pitch >= length)
        return true;
    const asc_span target = asc_span_of_rows(first.start, length, dst->repeats, dst->pitch);
    const asc_span source = asc_span_of_rows(
        src_first.start, asc_span_end(&src_first) - src_first.start, src->repeats, src->pitch);
    asc_span common;
    return !asc_spans_meet(&target, &source, &common);
}

/* A narrowing call may start where its source does, and a widening one may end there. */
static bool may_share_repeat(const geometry *dst, const geometry *src, const asc_span *target,
                             const asc_span *source)
{
    if (dst->bits == src->bits)
        return memcmp(target, source, sizeof *target) == 0;
    return dst->bits < src->bits ? target->start <= source->start
                                 : asc_span_end(source) >= asc_span_end(target);
}

/* Each data block of dst lies at or before the source's that it comes from, so it lands on what has
 * been read. The manual forbids that, but the vendor's own operators do it. */
static bool compacts(const geometry *dst, const geometry *src)
{
    return dst->bits == src->bits && dst->offset <= src->offset && dst->block_stride == 1 &&
           src->block_stride > 1;
}

static bool may_accumulate(const asc_block *block, const asc_sweep *sweep, int operand,
                           const geometry *dst, const geometry *src)
{
    return operand == ASC_SWEEP_SRC1 && (dst->pitch == 0 || src->pitch == 0) &&
           asc_has_rule(block, asc_call_of(sweep), ACCUMULATES) &&
           (ASC_SET_FLOATS_INT32 >> sweep->tensors[DST].dtype & 1);
}

/* Whether any of the span's data blocks is marked; then marks them all if asked to. */
static bool visit_blocks(uint8_t *marks, const asc_span *span, bool mark)
{
    bool any = false;
    for (uint64_t row = 0, start = span->start; row < span->rows; row++, start += span->pitch) {
        for (uint64_t i = start / BLOCK; i * BLOCK < start + span->bytes; i++) {
            any |= marks[i / 8] >> i % 8 & 1;
            marks[i / 8] |= (uint8_t)(mark << i % 8);
        }
    }
    return any;
}

static void report(asc_block *block, asc_local dst, asc_span bytes, const char *operand,
                   const char *problem)
{
    asc_note_finding(block, &(asc_note){ASC_FINDING_OVERLAP, .tensor = &dst, .bytes = bytes},
                     "%s %s", operand, problem);
}

static void check_source(asc_block *block, const asc_sweep *sweep, int operand, const geometry *dst,
                         const geometry *src)
{
    const char *name = asc_sweep_operand_names[operand];
    const bool accumulates = may_accumulate(block, sweep, operand, dst, src);
    uint8_t written[MOST_UB_BLOCKS / 8] = {0};
    for (uint64_t repeat = 0; repeat < dst->repeats; repeat++) {
        const asc_span target = repeat_of(dst, repeat), source = repeat_of(src, repeat);
        asc_span common;
        if (asc_spans_meet(&target, &source, &common) &&
            !may_share_repeat(dst, src, &target, &source)) {
            const bool is_warning = compacts(dst, src);
            asc_note_finding(block,
                             &(asc_note){ASC_FINDING_OVERLAP, is_warning,
                                         .tensor = &sweep->tensors[DST], .bytes = common},
                             "%s covers only a part of dst", name);
            if (!is_warning)
                return;
        }
        if (!accumulates && visit_blocks(written, &source, false)) {
            report(block, sweep->tensors[DST], source, name,
                   "is read after an earlier repeat of the same call has written it");
            return;
        }
        visit_blocks(written, &target, true);
    }
}

void asc_check_sweep_overlap(asc_block *block, const asc_sweep *sweep,
                             const asc_sweep_layout *layout)
{
    const geometry dst = geometry_of(sweep, layout, DST);
    if (dst.block_stride == 0 &&
        (dst.repeats > 1 ? dst.lanes : dst.last_lanes) * dst.bits > 8 * BLOCK)
        report(block, sweep->tensors[DST], repeat_of(&dst, 0), "dst",
               "has a block stride of 0, so its data blocks fall on each other");
    for (int operand = DST + 1; operand < ASC_SWEEP_OPERANDS; operand++) {
        if (!sweep->bits[operand])
            continue;
        const geometry src = geometry_of(sweep, layout, operand);
        if (!is_plainly_allowed(&dst, &src))
            check_source(block, sweep, operand, &dst, &src);
    }
}

void asc_check_apart(asc_block *block, asc_local dst, const asc_span *target,
                     const asc_span *source)
{
    asc_span common;
    if (asc_spans_meet(target, source, &common))
        report(block, dst, common, "src", "shares bytes with dst, which this call never allows");
}
