/* See lines.h. A line is 16 neighbours in a row; a square is 16 lines, with 32 bits an element. */
#include "runtime/matrix/lines.h"
#include "runtime/simd/simd.h"

enum { LINE = 16, LANES = LANES_32, LARGEST_HALF = 65504 };

typedef uint8_t vu8_quarter __attribute__((vector_size(LANES)));
typedef int8_t vi8_quarter __attribute__((vector_size(LANES)));

typedef struct {
    _Alignas(64) uint32_t at[LINE][LINE];
} square;

static void set_nibble(unsigned char *data, int64_t index, unsigned value)
{
    const unsigned shift = index & 1 ? 4 : 0;
    data[index >> 1] = (unsigned char)((data[index >> 1] & ~(15U << shift)) | value << shift);
}

/* A line that is short, or not in one piece. 4-bit elements get a byte each. */
static void gather_line(unsigned char *line, const asc_view *from, int64_t row, int64_t column)
{
    const int64_t count = asc_min_i64(LINE, from->columns - column), size = from->element.bits / 8;
    memset(line, 0, LINE * sizeof(uint32_t));
    for (int64_t i = 0, run = 0; i < count; i += run) {
        const int64_t index = asc_view_index(from, row, column + i);
        run = asc_min_i64(asc_view_run(from, column + i), count - i);
        if (size)
            memcpy(line + i * size, from->data + index * size, (size_t)(run * size));
        for (int64_t j = 0; !size && j < run; j++)
            line[i + j] = (unsigned char)asc_small_element(from->data, 4, index + j);
    }
}

static void scatter_line(const asc_view *to, int64_t row, int64_t column, int64_t count,
                         const unsigned char *line)
{
    const int64_t size = to->element.bits / 8;
    for (int64_t i = 0, run = 0; i < count; i += run) {
        const int64_t index = asc_view_index(to, row, column + i);
        run = asc_min_i64(asc_view_run(to, column + i), count - i);
        if (size)
            memcpy(to->data + index * size, line + i * size, (size_t)(run * size));
        for (int64_t j = 0; !size && j < run; j++)
            set_nibble(to->data, index + j, line[i + j]);
    }
}

/* How elements become lanes: as their bits, or as floats. */
typedef enum {
    BITS_8,
    BITS_16,
    BITS_32,
    HALVES,
    BFLOATS,
    SIGNED_BYTES,
    UNSIGNED_BYTES,
    CODES
} reading;

ALWAYS_INLINE int64_t size_of(reading how)
{
    return how == BITS_32 ? 4 : how == BITS_16 || how == HALVES || how == BFLOATS ? 2 : 1;
}

ALWAYS_INLINE vu32 read_lanes(const void *from, reading how, const float *values)
{
    vu8_quarter bytes;
    vf32 looked_up = {0};
    if (size_of(how) == 1)
        memcpy(&bytes, from, sizeof bytes);
    switch (how) {
    case BITS_8:
        return __builtin_convertvector(bytes, vu32);
    case BITS_16:
        return vu32_load_u16(from);
    case HALVES:
        return (vu32)vf32_load_f16(from);
    case BFLOATS:
        return (vu32)vf32_load_bf16(from);
    case SIGNED_BYTES:
        return (vu32) __builtin_convertvector(__builtin_convertvector((vi8_quarter)bytes, vi32),
                                              vf32);
    case UNSIGNED_BYTES:
        return (vu32) __builtin_convertvector(__builtin_convertvector(bytes, vi32), vf32);
    case CODES:
        for (int lane = 0; lane < LANES; lane++)
            looked_up[lane] = values[bytes[lane]];
        return (vu32)looked_up;
    default:
        return v_load(from);
    }
}

/* The lines at `column` of up to 16 rows. */
ALWAYS_INLINE void read_lines_as(uint32_t *to, int64_t pitch, const asc_view *from, int64_t row,
                                 int64_t column, reading how, const float *values)
{
    const int64_t rows = asc_min_i64(LINE, from->rows - row), size = size_of(how);
    const int64_t run = asc_view_run(from, column), start = asc_view_column(from, column);
    const bool is_whole = run >= LINE && from->element.bits >= 8;
    /* A strip of 32-bit elements is half a line. */
    const bool is_halved = how == BITS_32 && run == LINE / 2 && column + LINE <= from->columns;
    for (int64_t i = 0; i < rows; i++, to += pitch) {
        _Alignas(64) unsigned char gathered[LINE * sizeof(uint32_t)];
        const unsigned char *line = gathered;
        if (is_whole || is_halved)
            line = from->data + (asc_view_row(from, row + i) + start) * size;
        else
            gather_line(gathered, from, row + i, column);
        if (is_halved) {
            memcpy(to, line, sizeof gathered / 2);
            memcpy(to + LINE / 2, line + from->strip_stride * size, sizeof gathered / 2);
            continue;
        }
        UNROLLED
        for (int at = 0; at < LINE; at += LANES)
            v_store(to + at, read_lanes(line + at * size, how, values));
    }
}

static void read_lines(uint32_t *to, int64_t pitch, const asc_view *view, int64_t row,
                       int64_t column, reading how, const float *values)
{
    const asc_view from = *view;
#define READ_AS(constant)                                                                          \
    if (how == (constant))                                                                         \
    read_lines_as(to, pitch, &from, row, column, constant, values)
    READ_AS(BITS_8);
    READ_AS(BITS_16);
    READ_AS(BITS_32);
    READ_AS(HALVES);
    READ_AS(BFLOATS);
    READ_AS(SIGNED_BYTES);
    READ_AS(UNSIGNED_BYTES);
    READ_AS(CODES);
#undef READ_AS
}

static reading as_floats(asc_element element)
{
    if (element.encoding)
        return CODES;
    return element.dtype == ASC_FLOAT16    ? HALVES
           : element.dtype == ASC_BFLOAT16 ? BFLOATS
           : element.dtype == ASC_INT8     ? SIGNED_BYTES
           : element.dtype == ASC_UINT8    ? UNSIGNED_BYTES
                                           : BITS_32;
}

/* Writes all 16 lines. Rows that the source lacks become zeros. */
static void read_transposed(uint32_t *to, int64_t pitch, const asc_view *from, int64_t row,
                            int64_t column, reading how, const float *values)
{
    square lines;
    if (from->rows - row < LINE)
        memset(&lines, 0, sizeof lines);
    read_lines(lines.at[0], LINE, from, row, column, how, values);
    for (int i = 0; i < LINE; i += LANES)
        for (int j = 0; j < LINE; j += LANES)
            v_transpose(to + i * pitch + j, pitch * (int64_t)sizeof *to, &lines.at[j][i],
                        sizeof lines.at[0], 1);
}

static uint32_t *sums_at(const asc_sums *sums, int64_t row, int64_t column)
{
    return (uint32_t *)sums->data + column / LINE * sums->panel_pitch + row * sums->pitch;
}

static void widen(const asc_sums *to, const asc_view *from, const float *values)
{
    const reading how = as_floats(from->element);
    for (int64_t row = 0; row < from->rows; row += LINE)
        for (int64_t column = 0; column < from->columns; column += LINE)
            read_lines(sums_at(to, row, column), to->pitch, from, row, column, how, values);
}

/* Writes whole bands of 16 rows. */
static void widen_transposed(const asc_sums *to, const asc_view *from, const float *values)
{
    const reading how = as_floats(from->element);
    for (int64_t i = 0; i < from->rows; i += LINE)
        for (int64_t j = 0; j < from->columns; j += LINE)
            read_transposed(sums_at(to, j, i), to->pitch, from, i, j, how, values);
}

ALWAYS_INLINE void store_bytes(unsigned char *to, vu32 lanes)
{
    const vu8_quarter bytes = __builtin_convertvector(lanes, vu8_quarter);
    memcpy(to, &bytes, sizeof bytes);
}

ALWAYS_INLINE void write_lines_as(const asc_view *to, int64_t row, int64_t column,
                                  const square *from, int64_t size)
{
    const int64_t rows = asc_min_i64(LINE, to->rows - row), start = asc_view_column(to, column);
    const bool is_whole = asc_view_run(to, column) >= LINE && to->element.bits >= 8;
    for (int64_t i = 0; i < rows; i++) {
        _Alignas(64) unsigned char packed[sizeof from->at[0]];
        unsigned char *line =
            is_whole ? to->data + (asc_view_row(to, row + i) + start) * size : packed;
        UNROLLED
        for (int at = 0; at < LINE; at += LANES) {
            const vu32 lanes = v_load(&from->at[i][at]);
            if (size == 4)
                v_store(line + at * size, lanes);
            else if (size == 2)
                vu32_store_u16((uint16_t *)line + at, lanes);
            else
                store_bytes(line + at, lanes);
        }
        if (!is_whole)
            scatter_line(to, row + i, column, asc_min_i64(LINE, to->columns - column), packed);
    }
}

static void transpose(const asc_view *destination, const asc_view *from)
{
    const asc_view to = asc_view_window(*destination, 0, 0, from->columns, from->rows);
    const int bits = from->element.bits;
    for (int64_t i = 0; i < from->rows; i += LINE)
        for (int64_t j = 0; j < from->columns; j += LINE) {
            square flipped;
            read_transposed(flipped.at[0], LINE, from, i, j,
                            bits == 32   ? BITS_32
                            : bits == 16 ? BITS_16
                                         : BITS_8,
                            NULL);
            if (bits == 32)
                write_lines_as(&to, j, i, &flipped, 4);
            else if (bits == 16)
                write_lines_as(&to, j, i, &flipped, 2);
            else
                write_lines_as(&to, j, i, &flipped, 1);
        }
}

/* Band by band, so that the rows of an ND side stay in the cache from one strip to the next. */
static void copy(const asc_view *destination, const asc_view *source)
{
    const asc_view from = *source,
                   to = asc_view_window(*destination, 0, 0, from.rows, from.columns);
    const int bits = from.element.bits;
    for (int64_t band = 0; band < from.rows; band += LINE)
        for (int64_t column = 0, run = 0; column < from.columns; column += run) {
            const int64_t to_start = asc_view_column(&to, column);
            const int64_t from_start = asc_view_column(&from, column);
            run = asc_min_i64(asc_view_run(&to, column), asc_view_run(&from, column));
            const size_t bytes = (size_t)(run * bits + 7) / 8;
            for (int64_t row = band; row < asc_min_i64(band + LINE, from.rows); row++) {
                unsigned char *here = to.data + ((asc_view_row(&to, row) + to_start) * bits >> 3);
                const unsigned char *there =
                    from.data + ((asc_view_row(&from, row) + from_start) * bits >> 3);
                if (bytes == ASC_DATA_BLOCK_BYTES)
                    memcpy(here, there, ASC_DATA_BLOCK_BYTES);
                else
                    memcpy(here, there, bytes);
            }
        }
}

static void add_integers(const asc_sums *to, const asc_sums *from, int64_t rows, int64_t columns,
                         bool accumulate)
{
    for (int64_t column = 0; column < columns; column += LANES)
        for (int64_t row = 0; row < rows; row++) {
            uint32_t *total = sums_at(to, row, column) + column % LINE;
            const vf32 part = (vf32)v_load(sums_at(from, row, column) + column % LINE);
            const vu32 whole = (vu32) __builtin_convertvector(part, vi32);
            v_store(total, accumulate ? v_load(total) + whole : whole);
        }
}

/* NaN becomes zero. */
ALWAYS_INLINE vf32 clamp(vf32 value, float least, float most)
{
    const vf32 zero = {0};
    // NOLINTNEXTLINE(misc-redundant-expression): true for NaN
    value = (vf32)vi32_select(value == value, (vi32)value,
                              (vi32)zero); // NOLINT(misc-redundant-expression)
    return vf32_min(vf32_max(value, zero + least), zero + most);
}

/* Rounds to 9 bits, and only then adds the offset. */
ALWAYS_INLINE vu32 to_8_bits(vf32 value, vi32 offset, vi32 lowest)
{
    const float rounder = 0x1.8p23F;
    const vf32 rounded = (clamp(value, -256, 255) + rounder) - rounder;
    const vi32 sum = vi32_max(__builtin_convertvector(rounded, vi32) + offset, lowest);
    return (vu32)vi32_select(sum > lowest + 255, lowest + 255, sum);
}

static void narrow(void *to, const void *row, int64_t panel_pitch, int64_t columns,
                   const asc_narrowing *narrowing)
{
    const asc_narrowing how = *narrowing;
    for (int64_t at = 0; at < columns; at += LANES) {
        vi32 bits = (vi32)v_load((const uint32_t *)row + at / LINE * panel_pitch + at % LINE);
        if (how.relu)
            bits &= how.from_integers ? bits > 0 : ~((vf32)bits <= 0);
        vf32 value = how.from_integers ? __builtin_convertvector(bits, vf32) : (vf32)bits;
        if (how.factors)
            value *= (vf32)v_load(how.factors + at);
        if (how.to == ASC_FLOAT16)
            vf32_store_f16((uint16_t *)to + at,
                           how.from_integers ? clamp(value, -LARGEST_HALF, LARGEST_HALF) : value);
        else if (how.to == ASC_BFLOAT16)
            vf32_store_bf16((uint16_t *)to + at, value);
        else if (how.to == ASC_INT8)
            store_bytes((unsigned char *)to + at, to_8_bits(value, (vi32)v_load(how.offsets + at),
                                                            (vi32)v_load(how.lowest + at)));
        else
            v_store((uint32_t *)to + at, how.to == ASC_INT32 ? (vu32)bits : (vu32)value);
    }
}

const asc_line_kernels ASC_SIMD_NAME(asc_lines) = {widen,     widen_transposed, copy,
                                                   transpose, add_integers,     narrow};
