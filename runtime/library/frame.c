/* Opening and closing a high-level call, and moving its rows to and from float32. */
#include "runtime/library/frame.h"

#include "runtime/vector/schedule.h"

#include <stdlib.h>

bool asc_frame_open(asc_frame *frame, asc_site site, asc_library_call call, asc_library_call first,
                    asc_library_call last, const asc_temporary *temporary)
{
    const asc_call_rule *rule = call >= first && call <= last ? asc_rule_of(call) : NULL;
    asc_block *block = asc_vector_enter(site, rule ? rule->name : "a high-level call");
    if (!block)
        return false;
    if (!rule)
        asc_fault(block, ASC_ERR_KERNEL, "call %d is not one of %s to %s", call,
                  asc_library_call_name(first), asc_library_call_name(last));
    if (temporary)
        ASC_REQUIRE_PARAMS(block, temporary);
    frame->block = block;
    frame->call = call;
    frame->rule = rule;
    frame->level = asc_is_host(block)           ? ASC_LEVEL_HOST
                   : asc_has_wide_dtypes(block) ? ASC_LEVEL_950
                                                : ASC_LEVEL_CLASSIC;
    frame->temporary = temporary ? *temporary : (asc_temporary){0};
    frame->loops = ASC_SIMD_SELECT(asc_library_loops_table, block->launch->isa);
    frame->floats = asc_lanes_for(block, ASC_FLOAT32);
    frame->casts = ASC_SIMD_SELECT(asc_cast_lanes_table, block->launch->isa);
    frame->moves_shadow = frame->delegates = false;
    frame->plane_count = 0;
    return true;
}

void asc_frame_require_dtype(const asc_frame *frame, uint32_t dtype)
{
    if (frame->level == ASC_LEVEL_CLASSIC && !frame->rule->classic)
        asc_fault(frame->block, ASC_ERR_UNSUPPORTED, "platform %s has no such call",
                  frame->block->launch->chip->name);
    asc_require_dtype(frame->block, dtype, frame->rule->classic, frame->rule->wide);
}

asc_plane *asc_frame_read(asc_frame *frame, const char *name, asc_local tensor,
                          asc_plane_shape shape, asc_reach reach)
{
    asc_block *block = frame->block;
    const size_t size = asc_scalar_size(block, tensor.dtype ? tensor.dtype : ASC_UINT8);
    asc_operand_size(block, tensor.dtype, name);
    shape.pitch = shape.pitch ? shape.pitch : shape.columns;
    shape.bits = shape.bits ? shape.bits : 8 * (uint32_t)size;
    if (shape.pitch < shape.columns)
        asc_fault(block, ASC_ERR_KERNEL,
                  "%s has rows of %" PRIu32 " elements, which are only %" PRIu32 " apart", name,
                  shape.columns, shape.pitch);
    const uint64_t elements = (uint64_t)(shape.rows - 1) * shape.pitch + shape.columns;
    const uint64_t bytes =
        asc_ceil_div_u64(asc_min_u64(elements, UINT64_C(1) << 56) * shape.bits, 8);
    unsigned char *at =
        asc_ub_range(block, tensor, bytes, shape.unaligned ? size : ASC_DATA_BLOCK_BYTES, name);
    asc_plane *plane = &frame->planes[frame->plane_count++];
    *plane = (asc_plane){name, tensor, shape, reach, .bytes = bytes, .at = at};
    return plane;
}

asc_plane *asc_frame_write(asc_frame *frame, const char *name, asc_local tensor,
                           asc_plane_shape shape, asc_reach reach)
{
    asc_plane *plane = asc_frame_read(frame, name, tensor, shape, reach);
    plane->written = true;
    return plane;
}

asc_plane *asc_frame_source(asc_frame *frame, const char *name, const asc_source *source,
                            asc_plane_shape shape, asc_reach reach)
{
    if (source->kind == ASC_SOURCE_TENSOR)
        return asc_frame_read(frame, name, source->tensor, shape, reach);
    if (source->kind == ASC_SOURCE_ELEMENT)
        return asc_frame_read(frame, name, source->tensor,
                              (asc_plane_shape){1, 1, .unaligned = true}, ASC_REACH_ALL);
    if (source->kind != ASC_SOURCE_SCALAR)
        asc_fault(frame->block, ASC_ERR_KERNEL, "%s is neither a tensor nor a scalar", name);
    return NULL;
}

void asc_frame_begin(asc_frame *frame, asc_temporary_query query, uint64_t work_floats)
{
    asc_block *block = frame->block;
    query.call = frame->call;
    query.form |= frame->temporary.reuses_source ? ASC_FORM_REUSES_SOURCE : 0;
    frame->query = frame->temporary.is_waived ? (asc_temporary_query){0} : query;
    if (block->check)
        asc_frame_announce(frame);
    /* A row may fill UB, which is too much for a block's stack. */
    frame->work = work_floats ? malloc(work_floats * sizeof(float)) : NULL;
    if (work_floats && !frame->work)
        asc_fault(block, ASC_ERR_MEMORY, "no memory for %" PRIu64 " floats", work_floats);
    asc_note_count_form(block, 0);
    frame->observed =
        frame->delegates ? (asc_observed_call){0} : asc_observed_begin(block, ASC_PIPE_V, 0);
}

void asc_frame_end(asc_frame *frame)
{
    free(frame->work);
    if (frame->block->check) {
        frame->block->call = frame->rule->name;
        if (!frame->delegates)
            asc_frame_carry_shadow(frame);
        asc_frame_spoil(frame);
    }
    asc_observed_end(&frame->observed);
}

static bool is_float(uint32_t dtype)
{
    return dtype == ASC_FLOAT32 || asc_is_half(dtype);
}

void asc_load_floats(const asc_frame *frame, float *to, const void *from, uint32_t dtype,
                     size_t count)
{
    if (is_float(dtype))
        frame->casts->widen(to, from, (asc_dtype)dtype, count);
    else
        frame->casts->cast(to, from, NULL, NULL, count,
                           &(asc_lane_args){.dst_dtype = ASC_FLOAT32,
                                            .src_dtype = dtype == ASC_BOOL ? ASC_UINT8 : dtype});
}

void asc_store_floats(const asc_frame *frame, void *to, const float *from, uint32_t dtype,
                      size_t count)
{
    if (is_float(dtype))
        frame->casts->narrow(to, from, (asc_dtype)dtype, count);
    else
        frame->casts->cast(to, from, NULL, NULL, count,
                           &(asc_lane_args){.dst_dtype = dtype == ASC_BOOL ? ASC_UINT8 : dtype,
                                            .src_dtype = ASC_FLOAT32,
                                            .mode = ASC_CAST_RINT});
}

void asc_round_floats(const asc_frame *frame, float *values, uint32_t dtype, size_t count)
{
    for (size_t at = 0; at < count; at += ASC_PIECE) {
        const size_t length = asc_min_u64(count - at, ASC_PIECE);
        uint16_t rounded[ASC_PIECE];
        frame->casts->narrow(rounded, values + at, (asc_dtype)dtype, length);
        frame->casts->widen(values + at, rounded, (asc_dtype)dtype, length);
    }
}

void asc_plane_load(const asc_frame *frame, const asc_plane *plane, uint32_t row, float *to)
{
    const uint32_t columns = plane->shape.columns;
    const uint32_t run = plane->shape.nz ? ASC_STRIP_COLUMNS : columns;
    for (uint32_t at = 0; at < columns; at += run)
        asc_load_floats(frame, to + at, asc_plane_at(plane, row, at), plane->tensor.dtype, run);
}

void asc_plane_store(const asc_frame *frame, const asc_plane *plane, uint32_t row,
                     const float *from)
{
    const uint32_t columns = plane->shape.columns;
    const uint32_t run = plane->shape.nz ? ASC_STRIP_COLUMNS : columns;
    for (uint32_t at = 0; at < columns; at += run)
        asc_store_floats(frame, asc_plane_at(plane, row, at), from + at, plane->tensor.dtype, run);
}

static asc_scalar element(const asc_plane *plane, uint32_t row, uint32_t column)
{
    uint64_t bits = 0;
    asc_move_element(&bits, asc_plane_at(plane, row, column), plane->shape.bits / 8);
    return asc_scalar_decode(bits, (asc_dtype)plane->tensor.dtype);
}

float asc_plane_get(const asc_plane *plane, uint32_t row, uint32_t column)
{
    return (float)asc_scalar_to_double(element(plane, row, column));
}

void asc_plane_fill(const asc_plane *plane, uint32_t row, float value)
{
    const uint64_t bits = asc_scalar_encode(asc_scalar_real(value), (asc_dtype)plane->tensor.dtype);
    const size_t size = plane->shape.bits / 8;
    unsigned char *to = asc_plane_at(plane, row, 0);
    for (uint32_t column = 0; column < plane->shape.columns; column++)
        asc_move_element(to + column * size, &bits, size);
}

asc_scalar asc_source_value(const asc_source *source, const asc_plane *plane, uint32_t dtype)
{
    if (source->kind == ASC_SOURCE_ELEMENT)
        return element(plane, 0, 0);
    return source->scalar.kind == ASC_KIND_NONE
               ? asc_scalar_decode(source->scalar.bits, (asc_dtype)dtype)
               : source->scalar;
}
