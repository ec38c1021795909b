/* Carries definedness through a high-level call, by how far each source's elements reach. */
#include "runtime/library/frame.h"

#include <stdlib.h>

/* For each row, the first column that is spoiled; for each column, the first row. */
typedef struct {
    uint32_t rows, columns;
    uint32_t *row_from, *column_from;
    bool *in_row; /* the elements of the row in hand */
    bool all;
} damage;

static bool is_undefined(const asc_frame *frame, const asc_plane *plane, uint32_t row,
                         uint32_t column)
{
    const unsigned char *shadow = asc_plane_shadow(frame, plane, row, column);
    const uint32_t bits = plane->shape.bits;
    if (bits >= 8)
        return !asc_shadow_is_defined(shadow, bits / 8);
    const uint64_t bit = ((uint64_t)row * plane->shape.pitch + column) * bits % 8;
    return *shadow >> bit & ((1U << bits) - 1);
}

static bool is_all_defined(const asc_frame *frame, const asc_plane *plane, uint32_t row)
{
    const uint64_t bytes = asc_ceil_div_u64((uint64_t)plane->shape.columns * plane->shape.bits, 8);
    return plane->shape.nz || plane->shape.bits < 8
               ? false
               : asc_shadow_is_defined(asc_plane_shadow(frame, plane, row, 0), bytes);
}

static bool has_undefined(const asc_frame *frame, const asc_plane *plane)
{
    return !plane->written && plane->reach != ASC_REACH_OWN &&
           !asc_shadow_is_defined(asc_plane_shadow(frame, plane, 0, 0), plane->bytes);
}

static void lower(uint32_t *first, uint32_t value)
{
    *first = value < *first ? value : *first;
}

static void spread(const asc_frame *frame, const asc_plane *plane, damage *found)
{
    const asc_reach reach = plane->reach;
    for (uint32_t row = 0; row < plane->shape.rows; row++) {
        if (is_all_defined(frame, plane, row))
            continue;
        for (uint32_t column = 0; column < plane->shape.columns - plane->shape.padding; column++) {
            if (!is_undefined(frame, plane, row, column))
                continue;
            if (reach == ASC_REACH_ROW || reach == ASC_REACH_RIGHTWARD)
                lower(&found->row_from[row], reach == ASC_REACH_ROW ? 0 : column);
            else if (reach == ASC_REACH_COLUMN || reach == ASC_REACH_DOWNWARD)
                lower(&found->column_from[column], reach == ASC_REACH_COLUMN ? 0 : row);
            else
                found->all = true;
        }
    }
}

/* An element of a source reaches its own place in the result, padding or not. */
static void find_in_row(const asc_frame *frame, uint32_t row, damage *found)
{
    memset(found->in_row, 0, found->columns);
    for (uint32_t i = 0; i < frame->plane_count; i++) {
        const asc_plane *plane = &frame->planes[i];
        if (plane->written || row >= plane->shape.rows ||
            (plane->reach != ASC_REACH_ELEMENT && !plane->shape.padding) ||
            is_all_defined(frame, plane, row))
            continue;
        for (uint32_t column = 0; column < plane->shape.columns; column++)
            found->in_row[column] |= is_undefined(frame, plane, row, column);
    }
}

static void mark_row(const asc_frame *frame, const asc_plane *plane, uint32_t row,
                     const damage *found)
{
    const asc_reach reach = plane->reach;
    for (uint32_t column = 0; column < plane->shape.columns; column++) {
        const bool by_row =
            reach == ASC_REACH_ROW ? found->row_from[row] == 0 : found->row_from[row] <= column;
        const bool by_column = found->column_from[column] <= row;
        const bool spoiled =
            found->all ||
            (reach == ASC_REACH_ELEMENT && (by_row || by_column || found->in_row[column])) ||
            (reach == ASC_REACH_ROW && by_row) || (reach == ASC_REACH_COLUMN && by_column);
        if (spoiled || !frame->moves_shadow)
            memset(asc_plane_shadow(frame, plane, row, column), spoiled ? UINT8_MAX : 0,
                   plane->shape.bits / 8);
    }
}

static void define(const asc_frame *frame, const asc_plane *plane)
{
    if (plane->shape.nz || plane->shape.pitch == plane->shape.columns) {
        memset(asc_plane_shadow(frame, plane, 0, 0), 0, plane->bytes);
        return;
    }
    for (uint32_t row = 0; row < plane->shape.rows; row++)
        memset(asc_plane_shadow(frame, plane, row, 0), 0,
               asc_plane_offset(plane, 0, plane->shape.columns));
}

static void trace_damage(const asc_frame *frame, damage *found)
{
    for (uint32_t i = 0; i < frame->plane_count; i++)
        if (frame->planes[i].reach != ASC_REACH_ELEMENT && has_undefined(frame, &frame->planes[i]))
            spread(frame, &frame->planes[i], found);
    for (uint32_t row = 0; row < found->rows; row++) {
        find_in_row(frame, row, found);
        for (uint32_t i = 0; i < frame->plane_count; i++)
            if (frame->planes[i].written && row < frame->planes[i].shape.rows)
                mark_row(frame, &frame->planes[i], row, found);
    }
}

void asc_frame_carry_shadow(const asc_frame *frame)
{
    damage found = {0};
    bool any = false;
    for (uint32_t i = 0; i < frame->plane_count; i++) {
        const asc_plane *plane = &frame->planes[i];
        found.rows = (uint32_t)asc_max_u64(found.rows, plane->shape.rows);
        found.columns = (uint32_t)asc_max_u64(found.columns, plane->shape.columns);
        any = any || has_undefined(frame, plane);
    }
    if (!any) {
        for (uint32_t i = 0; !frame->moves_shadow && i < frame->plane_count; i++)
            if (frame->planes[i].written)
                define(frame, &frame->planes[i]);
        return;
    }
    const size_t bytes = sizeof(uint32_t) * ((size_t)found.rows + found.columns);
    found.row_from = malloc(bytes + found.columns);
    if (!found.row_from)
        asc_fault(frame->block, ASC_ERR_MEMORY, "no memory to check the call");
    memset(found.row_from, UINT8_MAX, bytes);
    found.column_from = found.row_from + found.rows;
    found.in_row = (bool *)(found.column_from + found.columns);
    trace_damage(frame, &found);
    free(found.row_from);
}
