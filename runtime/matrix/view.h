/* A window of a matrix in any of the cube's layouts, and the type of its elements. */
#ifndef ASC_MATRIX_VIEW_H
#define ASC_MATRIX_VIEW_H

#include <asccpu/ref.h>
#include <asccpu/tiling.h>

enum {
    ASC_BAND = 16,       /* rows of a fractal */
    ASC_UNCUT_SHIFT = 40 /* of a strip that no row is long enough to leave */
};

typedef struct asc_element {
    asc_dtype dtype;
    asc_encoding encoding;
    int bits;
} asc_element;

/* Rows come in bands of 16, and columns in strips of 1 << strip_shift. Strides count elements. */
typedef struct asc_view {
    unsigned char *data;
    asc_element element;
    int strip_shift;
    int64_t row_stride, band_stride, strip_stride;
    int64_t first_row, first_column;
    int64_t rows, columns;
} asc_view;

/* The elements in a data block. */
static inline int64_t asc_c0(asc_element element)
{
    return ASC_DATA_BLOCK_BYTES * 8 / element.bits;
}

static inline int64_t asc_element_bytes(asc_element element, int64_t count)
{
    return count * element.bits / 8;
}

static inline bool asc_is_integer(asc_element element)
{
    return element.encoding ? element.encoding == ASC_AS_INT4 : element.dtype < ASC_FLOAT16;
}

static inline asc_view asc_view_nd(asc_element element, int64_t rows, int64_t columns,
                                   int64_t pitch)
{
    return (asc_view){NULL, element, ASC_UNCUT_SHIFT, pitch, ASC_BAND * pitch, 0, 0,
                      0,    rows,    columns};
}

static inline asc_view asc_view_fractals(asc_element element, int64_t rows, int64_t columns,
                                         int64_t strip, int64_t band_stride, int64_t strip_stride)
{
    return (asc_view){
        NULL, element, __builtin_ctzll((uint64_t)strip), strip, band_stride, strip_stride, 0, 0,
        rows, columns};
}

/* Each strip has room for `height` rows. */
static inline asc_view asc_view_nz(asc_element element, int64_t rows, int64_t columns,
                                   int64_t strip, int64_t height)
{
    return asc_view_fractals(element, rows, columns, strip, ASC_BAND * strip, height * strip);
}

/* Fractals row after row. Each band has room for `width` columns. */
static inline asc_view asc_view_zz(asc_element element, int64_t rows, int64_t columns,
                                   int64_t width)
{
    const int64_t c0 = asc_c0(element);
    return asc_view_fractals(element, rows, columns, c0, ASC_BAND * asc_round_up_i64(width, c0),
                             ASC_BAND * c0);
}

static inline asc_view asc_view_window(asc_view view, int64_t row, int64_t column, int64_t rows,
                                       int64_t columns)
{
    view.first_row += row;
    view.first_column += column;
    view.rows = rows;
    view.columns = columns;
    return view;
}

static inline int64_t asc_view_row(const asc_view *view, int64_t row)
{
    const uint64_t at = (uint64_t)(view->first_row + row);
    return (int64_t)(at / ASC_BAND) * view->band_stride +
           (int64_t)(at % ASC_BAND) * view->row_stride;
}

static inline int64_t asc_view_column(const asc_view *view, int64_t column)
{
    const int64_t at = view->first_column + column, strip = at >> view->strip_shift;
    return strip * view->strip_stride + (at - (strip << view->strip_shift));
}

/* Elements from `data`. */
static inline int64_t asc_view_index(const asc_view *view, int64_t row, int64_t column)
{
    return asc_view_row(view, row) + asc_view_column(view, column);
}

static inline unsigned char *asc_view_at(const asc_view *view, int64_t row, int64_t column)
{
    return view->data + asc_element_bytes(view->element, asc_view_index(view, row, column));
}

/* How many of the columns from `column` on are adjacent in memory. */
static inline int64_t asc_view_run(const asc_view *view, int64_t column)
{
    const int64_t strip = INT64_C(1) << view->strip_shift;
    return asc_min_i64(view->columns - column,
                       strip - ((view->first_column + column) & (strip - 1)));
}

/* A word full of an element of at most 32 bits. */
static inline uint64_t asc_repeat_bits(uint64_t element, int bits)
{
    const uint64_t mask = UINT64_MAX >> (64 - bits);
    return (element & mask) * (UINT64_MAX / mask);
}

/* The element at `index`, of at most 8 bits. */
static inline unsigned asc_small_element(const unsigned char *data, int bits, int64_t index)
{
    const int64_t bit = index * bits;
    return (unsigned)data[bit >> 3] >> (bit & 7) & ((1U << bits) - 1);
}

#endif
