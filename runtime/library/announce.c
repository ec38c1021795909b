/* Shows the checker a high-level call: its planes, how they overlap, and its temporary buffer. */
#include "runtime/library/frame.h"

typedef struct {
    uint64_t start, bytes;
} range;

static range range_of(const asc_plane *plane)
{
    return (range){plane->tensor.offset, plane->bytes};
}

static bool meet(range a, range b)
{
    return a.bytes && b.bytes && a.start < b.start + b.bytes && b.start < a.start + a.bytes;
}

static asc_operand operand_of(const asc_plane *plane, asc_access access)
{
    const asc_plane_shape *shape = &plane->shape;
    if (shape->nz || shape->pitch == shape->columns || shape->rows == 1 || shape->bits < 8)
        return asc_local_rows(plane->name, access, plane->tensor, plane->bytes, 1, plane->bytes);
    return asc_local_rows(plane->name, access, plane->tensor,
                          asc_plane_offset(plane, 0, shape->columns), shape->rows,
                          asc_plane_offset(plane, 1, 0));
}

static void check_overlap(const asc_frame *frame, const asc_plane *dst, const asc_plane *src)
{
    const asc_call_rule *rule = frame->rule;
    const bool same_start = dst->tensor.offset == src->tensor.offset;
    if (!meet(range_of(dst), range_of(src)) || (same_start && rule->in_place))
        return;
    /* Axpy's dst is its own third source. */
    if (frame->call == ASC_CALL_AXPY && !src->source)
        return;
    const uint8_t rereads = src->shape.bits <= 16 ? rule->rereads_narrow : rule->rereads_broad;
    const bool is_wrong = same_start && dst->shape.bits <= src->shape.bits
                              ? frame->level != ASC_LEVEL_950 && rereads & src->source
                              : rule->sources > 0;
    const asc_note note = {ASC_FINDING_OVERLAP, !is_wrong, .tensor = &dst->tensor,
                           .bytes = asc_span_of(dst->tensor.offset, dst->bytes),
                           .fix = "give the result a buffer of its own"};
    asc_note_finding(frame->block, &note, "%s overlaps %s, %s", dst->name, src->name,
                     is_wrong ? "which the chip reads again after it has begun to write"
                              : "which its documentation forbids");
}

typedef struct {
    asc_local tensor;
    asc_need need;
    bool is_free_ub;
} temporary_area;

/* The 950 works in registers, and a kernel that lays out UB by itself leaves no known part free. */
static temporary_area area_of(const asc_frame *frame)
{
    const asc_block *block = frame->block;
    const uint32_t used = block->pipe.used[ASC_UB];
    temporary_area area = {frame->temporary.tensor, {0}, !asc_is_given(frame->temporary.tensor)};
    if (area.is_free_ub)
        area.tensor = asc_free_ub(block);
    if (frame->level != ASC_LEVEL_950 && frame->query.dtype && (used > 0 || !area.is_free_ub))
        area.need = asc_need_of(&frame->query);
    return area;
}

/* The element-wise calls work in pieces of 32 elements, though their queries ask for a repeat. */
static bool gets_by_with(const asc_frame *frame, const temporary_area *area)
{
    return frame->rule->sources > 0 && frame->call != ASC_CALL_POWER &&
           area->tensor.bytes >= area->need.least / 2;
}

static void check_temporary(const asc_frame *frame)
{
    asc_block *block = frame->block;
    const temporary_area area = area_of(frame);
    asc_note note = {ASC_FINDING_SCRATCH, .tensor = area.is_free_ub ? NULL : &area.tensor};
    if (frame->level == ASC_LEVEL_CLASSIC && area.tensor.bytes < area.need.enough) {
        note.is_warning = gets_by_with(frame, &area);
        note.bytes = asc_span_of(area.tensor.offset, area.need.least);
        note.fix =
            "ask the call's Get...MaxMinTmpSize in the tiling function, and leave or pass at "
            "least the minimum";
        asc_note_finding(block, &note,
                         area.is_free_ub
                             ? "works in the UB that InitBuffer has left, which is %" PRIu32
                               " bytes, and needs %" PRIu64
                             : "its temporary buffer has %" PRIu32 " bytes, and it needs %" PRIu64,
                         area.tensor.bytes, area.need.least);
    }
    const range surely_used = {area.tensor.offset,
                               asc_min_u64(area.tensor.bytes, area.need.enough)};
    for (uint32_t i = 0; i < frame->plane_count; i++) {
        const asc_plane *plane = &frame->planes[i];
        if (!meet(surely_used, range_of(plane)))
            continue;
        note.is_warning = false;
        note.fix = "give the call a temporary buffer that is none of its operands";
        note.bytes = asc_span_of(surely_used.start, surely_used.bytes);
        asc_note_finding(block, &note, "%s overlaps %s",
                         area.is_free_ub ? "the free UB that it works in" : "its temporary buffer",
                         plane->name);
    }
}

static void check_chip(const asc_frame *frame)
{
    asc_block *block = frame->block;
    const asc_family family = asc_family_of(block);
    const asc_note note = {ASC_FINDING_UNSUPPORTED};
    if (frame->temporary.is_waived)
        return;
    if (!asc_family_has(family, frame->call))
        asc_note_finding(block, &note, "platform %s has no such call", block->launch->chip->name);
    for (uint32_t i = 0; family == ASC_ON_310P && i < frame->plane_count; i++)
        if (frame->planes[i].tensor.dtype == ASC_BFLOAT16)
            asc_note_finding(block, &note, "%s is of bfloat16, which platform %s lacks",
                             frame->planes[i].name, block->launch->chip->name);
}

void asc_frame_announce(const asc_frame *frame)
{
    check_chip(frame);
    asc_operand operands[ASC_MOST_PLANES];
    for (uint32_t i = 0; i < frame->plane_count; i++) {
        const asc_plane *plane = &frame->planes[i];
        operands[i] = operand_of(plane, plane->written ? ASC_WRITE : ASC_READ);
        for (uint32_t j = 0; plane->written && !frame->delegates && j < frame->plane_count; j++)
            if (!frame->planes[j].written)
                check_overlap(frame, plane, &frame->planes[j]);
    }
    if (!frame->delegates)
        asc_observe(frame->block,
                    &(asc_record){ASC_PIPE_V, ASC_FLOW_OWN, frame->plane_count, operands});
    check_temporary(frame);
}

static bool meets_a_result(const asc_frame *frame, range bytes)
{
    for (uint32_t i = 0; i < frame->plane_count; i++)
        if (frame->planes[i].written && meet(bytes, range_of(&frame->planes[i])))
            return true;
    return false;
}

static bool saves_by_reusing(const asc_frame *frame, const asc_need *reusing)
{
    asc_temporary_query apart = frame->query;
    apart.form &= ~(uint32_t)ASC_FORM_REUSES_SOURCE;
    return frame->level != ASC_LEVEL_950 && frame->temporary.reuses_source &&
           asc_need_of(&apart).most > reusing->most;
}

void asc_frame_spoil(const asc_frame *frame)
{
    asc_block *block = frame->block;
    const temporary_area area = area_of(frame);
    const bool reuses = frame->query.dtype && saves_by_reusing(frame, &area.need);
    asc_operand operands[ASC_MOST_PLANES + 1];
    uint32_t count = 0;
    range used = {area.tensor.offset, asc_min_u64(area.tensor.bytes, area.need.most)};
    for (uint32_t i = 0; i < frame->plane_count; i++) {
        const asc_plane *plane = &frame->planes[i];
        if (meet(used, range_of(plane)))
            used.bytes = plane->tensor.offset - asc_min_u64(plane->tensor.offset, used.start);
        if (reuses && plane->reusable && !meets_a_result(frame, range_of(plane)))
            operands[count++] = operand_of(plane, ASC_SPOIL);
    }
    if (used.bytes && used.start + used.bytes <= block->ub_bytes)
        operands[count++] = asc_local_rows("the temporary buffer", ASC_SPOIL, area.tensor,
                                           used.bytes, 1, used.bytes);
    /* The chip's steps are ordered by barriers, and so is what comes after them. */
    asc_observe_order(block, ASC_PIPE_V, ASC_PIPE_V);
    if (count) {
        asc_observe(block, &(asc_record){ASC_PIPE_V, ASC_FLOW_OWN, count, operands});
        asc_observe_order(block, ASC_PIPE_V, ASC_PIPE_V);
    }
}
