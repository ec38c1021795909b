/* The float32 matrix product and its packing. */
#define REAL_BITS 32
#define GEMM_ALWAYS_FUSED
#include "runtime/simd/gemm.h"

#include "runtime/simd/convert.h"
#include "runtime/simd/gemm_tile.h"

enum { PANEL = ASC_GEMM_PANEL };

static inline int64_t at_most_a_panel(int64_t count)
{
    return count < PANEL ? count : PANEL;
}

ALWAYS_INLINE void multiply_tile(const asc_gemm_product *p, int64_t row, int rows, int64_t panel,
                                 int vectors)
{
    const int64_t pitch = p->out_pitch, panel_pitch = p->out_panel_pitch;
    float *out = p->out + row * pitch + panel * panel_pitch;
    vreal totals[GEMM_ROWS * GEMM_VECTORS];
    UNROLLED
    for (int i = 0; i < rows * vectors; i++) {
        const float *from = out + i / vectors * pitch + gemm_offset(i % vectors, panel_pitch);
        totals[i] = p->accumulate ? vreal_load(from) : (vreal){0};
    }
    gemm_tile(totals, rows, vectors, p->left + row * p->left_pitch, p->left_pitch,
              p->right + panel * p->right_panel_pitch, p->right_panel_pitch, p->depth);
    UNROLLED
    for (int i = 0; i < rows * vectors; i++)
        vreal_store(out + i / vectors * pitch + gemm_offset(i % vectors, panel_pitch), totals[i]);
}

ALWAYS_INLINE void multiply_rows(const asc_gemm_product *p, int64_t row, int rows)
{
    enum { WIDEST = GEMM_COLUMNS / PANEL };
    const int64_t panels = p->columns / PANEL;
    int64_t panel = 0;
    for (; panel + WIDEST <= panels; panel += WIDEST)
        multiply_tile(p, row, rows, panel, GEMM_VECTORS);
    for (; WIDEST > 2 && panel + WIDEST / 2 <= panels; panel += WIDEST / 2)
        multiply_tile(p, row, rows, panel, GEMM_VECTORS / 2);
    if (WIDEST > 1 && panel < panels)
        multiply_tile(p, row, rows, panel, GEMM_PANEL_VECTORS);
}

static void multiply_whole_panels(const asc_gemm_product *p)
{
    int64_t row = 0;
    for (; row + GEMM_ROWS <= p->rows; row += GEMM_ROWS)
        multiply_rows(p, row, GEMM_ROWS);
    for (; GEMM_ROWS > 2 && row + GEMM_ROWS * 2 / 3 <= p->rows; row += GEMM_ROWS * 2 / 3)
        multiply_rows(p, row, GEMM_ROWS * 2 / 3);
    for (; GEMM_ROWS > 2 && row + 2 <= p->rows; row += 2)
        multiply_rows(p, row, 2);
    if (row < p->rows)
        multiply_rows(p, row, 1);
}

/* Through a buffer that has the whole panel. */
static void multiply_last_columns(const asc_gemm_product *p)
{
    const int64_t panel = p->columns / PANEL;
    const size_t bytes = (size_t)(p->columns % PANEL) * sizeof(float);
    for (int64_t row = 0; row < p->rows; row += GEMM_ROWS) {
        float buffer[GEMM_ROWS][PANEL] = {{0}};
        float *out = p->out + row * p->out_pitch + panel * p->out_panel_pitch;
        asc_gemm_product part = *p;
        part.rows = p->rows - row < GEMM_ROWS ? p->rows - row : GEMM_ROWS;
        part.columns = part.out_pitch = PANEL;
        part.left += row * p->left_pitch;
        part.right += panel * p->right_panel_pitch;
        part.out = (float *)buffer;
        for (int64_t i = 0; p->accumulate && i < part.rows; i++)
            memcpy(buffer[i], out + i * p->out_pitch, bytes);
        multiply_whole_panels(&part);
        for (int64_t i = 0; i < part.rows; i++)
            memcpy(out + i * p->out_pitch, buffer[i], bytes);
    }
}

static void multiply(const asc_gemm_product *product)
{
    multiply_whole_panels(product);
    if (product->columns % PANEL)
        multiply_last_columns(product);
}

/* Up to a panel's width of elements, then zeros. */
ALWAYS_INLINE void load_line(float *to, const asc_gemm_source *from, int64_t first, int64_t stride,
                             int64_t count)
{
    if (count == PANEL && stride == 1) {
        UNROLLED
        for (int at = 0; at < PANEL; at += LANES)
            vreal_store(to + at, from->dtype == ASC_FLOAT32
                                     ? vreal_load((const float *)from->data + first + at)
                                     : vreal_load_16((const uint16_t *)from->data + first + at,
                                                     from->dtype));
        return;
    }
    memset(to, 0, PANEL * sizeof *to);
    load_reals(to, from->data, from->dtype, first, stride, count);
}

/* Of a source whose columns are contiguous, the square that starts at (row, column). */
static void pack_transposed(float *to, int64_t pitch, const asc_gemm_source *from, int64_t row,
                            int64_t column)
{
    const int64_t rows = at_most_a_panel(from->rows - row);
    const int64_t columns = at_most_a_panel(from->columns - column);
    _Alignas(64) float lines[PANEL][PANEL], square[PANEL][PANEL];
    for (int64_t j = 0; j < columns; j++)
        load_line(lines[j], from, row + (column + j) * from->column_stride, 1, rows);
    if (columns < PANEL)
        memset(lines[columns], 0, (size_t)(PANEL - columns) * sizeof lines[0]);
    for (int i = 0; i < PANEL; i += LANES)
        for (int j = 0; j < PANEL; j += LANES)
            v_transpose(&square[i][j], sizeof square[0], &lines[j][i], sizeof lines[0], 1);
    for (int64_t i = 0; i < rows; i++)
        memcpy(to + i * pitch, square[i], sizeof square[0]);
}

static void pack(float *to, int64_t pitch, int64_t panel_pitch, const asc_gemm_source *source)
{
    const asc_gemm_source from = *source;
    if (from.row_stride == 1 && from.column_stride != 1) {
        for (int64_t column = 0; column < from.columns; column += PANEL)
            for (int64_t row = 0; row < from.rows; row += PANEL)
                pack_transposed(to + column / PANEL * panel_pitch + row * pitch, pitch, &from, row,
                                column);
        return;
    }
    for (int64_t row = 0; row < from.rows; row++)
        for (int64_t column = 0; column < from.columns; column += PANEL)
            load_line(to + column / PANEL * panel_pitch + row * pitch, &from,
                      row * from.row_stride + column * from.column_stride, from.column_stride,
                      at_most_a_panel(from.columns - column));
}

static void pack_left(float *to, int64_t pitch, const asc_gemm_source *from)
{
    pack(to, pitch, PANEL, from);
}

static void pack_right(float *to, int64_t panel_pitch, const asc_gemm_source *from)
{
    pack(to, PANEL, panel_pitch, from);
}

const asc_gemm_kernels ASC_SIMD_NAME(asc_gemm) = {multiply, pack_left, pack_right};
