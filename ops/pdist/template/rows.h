/* The input's rows as the kernels want them: whole vectors of reals, scaled if the metric asks. */
#ifndef ASC_PDIST_ROWS_H
#define ASC_PDIST_ROWS_H

#include "ops/pdist/fused.h"
#include "runtime/simd/convert.h"

#include <asccpu/tiling.h>

/* Whatever squares overflow do not once their roots are divided by this, and whatever squares
 * vanish do not once they are multiplied. */
#define SQUARES_RANGE (REAL_BITS == 32 ? 0x1p88 : 0x1p716)

/* A value becomes ((value * power - mean) - mean_rest) * factor. */
typedef struct {
    real power; /* of two; 1 unless the row's squares would overflow or vanish */
    real mean, mean_rest;
    real factor;
} row_scale;

typedef struct {
    const asc_tensor *x;
    /* NULL, or row r has scales[(r - first) * scale_step]. */
    const row_scale *scales;
    int64_t first, scale_step;
} row_source;

static inline int64_t later_of(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t in_whole_vectors(int64_t count)
{
    return (count + LANES - 1) & -(int64_t)LANES;
}

static inline bool has_packed_reals(const asc_tensor *x)
{
    return x->dtype == REAL_DTYPE && x->strides[1] == 1;
}

/* More than one vector, and not whole ones. The tail comes as the end of a vector. */
static inline void copy_with_tail(real *to, const real *from, int64_t count)
{
    const int64_t whole = count / LANES * LANES;
    for (int64_t at = 0; at < whole; at += LANES)
        vreal_store(to + at, vreal_load(from + at));
    vreal_store(to + whole, (vreal){0});
    vreal_store(to + count - LANES, vreal_load(from + count - LANES));
}

/* Part of a row as it is given: in place if it is whole vectors of reals, else in `buffer`. */
ALWAYS_INLINE const real *view_given(const asc_tensor *x, int64_t row, int64_t column,
                                     int64_t count, real *buffer)
{
    const int64_t first = row * x->strides[0] + column * x->strides[1];
    if (has_packed_reals(x) && count > 0 && count % LANES == 0)
        return (const real *)x->data + first;
    if (has_packed_reals(x) && count > LANES)
        copy_with_tail(buffer, (const real *)x->data + first, count);
    else if (count > 0)
        load_reals(buffer, x->data, x->dtype, first, x->strides[1], count);
    return buffer;
}

ALWAYS_INLINE vreal less_mean(vreal values, row_scale scale)
{
    return vreal_fma(values, vreal_splat(scale.power), vreal_splat(-scale.mean)) - scale.mean_rest;
}

/* NULL if the row stays as given. */
static inline const row_scale *scale_of(const row_source *rows, int64_t row)
{
    return rows->scales ? &rows->scales[(row - rows->first) * rows->scale_step] : NULL;
}

/* The first `count` values scaled, and zeros after them. */
ALWAYS_INLINE vreal scale_first(vreal values, row_scale scale, int64_t count)
{
    const vreal scaled = less_mean(values, scale) * scale.factor;
    return count >= LANES ? scaled : vreal_keep(vbits_first((real_bits)count), scaled);
}

static inline const real *scale_row(const row_source *rows, int64_t row, const real *from,
                                    int64_t count, real *to)
{
    if (!rows->scales)
        return from;
    const row_scale scale = *scale_of(rows, row);
    int64_t at = 0;
    for (; at + LANES <= count; at += LANES)
        vreal_store(to + at, scale_first(vreal_load(from + at), scale, LANES));
    if (at < count)
        vreal_store(to + at, scale_first(vreal_load(from + at), scale, count - at));
    return to;
}

/* Part of a row, filled up to whole vectors with zeros: in place, or in `buffer`. */
ALWAYS_INLINE const real *view_row(const row_source *rows, int64_t row, int64_t column,
                                   int64_t count, real *buffer)
{
    return scale_row(rows, row, view_given(rows->x, row, column, count, buffer), count, buffer);
}

static inline uintptr_t element_size(asc_dtype dtype)
{
    return dtype == REAL_DTYPE ? sizeof(real) : sizeof(uint16_t);
}

/* For prefetching, so any row number will do. */
ALWAYS_INLINE uintptr_t address_of(const asc_tensor *x, int64_t row, int64_t column)
{
    const uintptr_t offset = (uintptr_t)row * (uintptr_t)x->strides[0] + (uintptr_t)column;
    return (uintptr_t)x->data + offset * element_size(x->dtype);
}

ALWAYS_INLINE void prefetch_row(const asc_tensor *x, int64_t row, int64_t column, int64_t count)
{
    const uintptr_t first = address_of(x, row, column);
    const uintptr_t bytes = x->strides[1] == 1 ? (uintptr_t)count * element_size(x->dtype) : 0;
    for (uintptr_t line = 0; line < bytes; line += 64)
        v_prefetch(first + line);
}

static inline bool is_column_major(const asc_tensor *x)
{
    return x->strides[0] == 1 && x->strides[1] != 1 && x->shape[0] >= LANES;
}

/* Reads up to LANES rows of a column-major input, a square at a time. */
static void transpose_rows(const asc_tensor *x, asc_row_span span, int64_t column, int64_t count,
                           real *to, int64_t pitch)
{
    const int64_t first = asc_min_i64(span.first, x->shape[0] - LANES), stride = x->strides[1];
    _Alignas(VECTOR_BYTES) real columns[LANES][LANES], rows[LANES][LANES];
    for (int64_t at = 0; at < count; at += LANES) {
        const int64_t start = first + (column + at) * stride;
        if (x->dtype == REAL_DTYPE && at + LANES <= count) {
            v_transpose(rows, sizeof rows[0], (const real *)x->data + start,
                        stride * (int64_t)sizeof(real), REAL_BITS / 32);
        } else {
            memset(columns, 0, sizeof columns);
            for (int64_t i = 0; i < LANES && at + i < count; i++)
                load_reals(columns[i], x->data, x->dtype, start + i * stride, 1, LANES);
            v_transpose(rows, sizeof rows[0], columns, sizeof columns[0], REAL_BITS / 32);
        }
        for (int64_t row = span.first; row < span.end; row++)
            vreal_store(to + (row - span.first) * pitch + at, vreal_load(rows[row - first]));
    }
}

/* view_row for each of several rows, whose buffers are `pitch` apart. While rows are copied, as
 * many after them are fetched. */
static void view_rows(const row_source *rows, asc_row_span span, int64_t column, int64_t count,
                      real *buffers, int64_t pitch, const real **views)
{
    const bool by_squares = is_column_major(rows->x) && asc_row_count(span) > 2 && count > 4;
    for (int64_t i = 0; i < asc_row_count(span); i++) {
        const int64_t row = span.first + i;
        real *buffer = buffers + i * pitch;
        if (by_squares && i % LANES == 0)
            transpose_rows(rows->x, (asc_row_span){row, asc_min_i64(row + LANES, span.end)}, column,
                           count, buffer, pitch);
        views[i] = by_squares ? scale_row(rows, row, buffer, count, buffer)
                              : view_row(rows, row, column, count, buffer);
        if (views[i] == buffer)
            prefetch_row(rows->x, row + asc_row_count(span), column, count);
    }
}

#endif
