/* Definedness through a product: an undefined element of A spoils a row of C, and one of B or of
 * the bias a column. So the padding of an edge fractal is harmless unless it is stored. */
#include "runtime/matrix/product.h"

void asc_spoiled_reset(asc_spoiled *spoiled, int64_t rows, int64_t columns)
{
    spoiled->any = false;
    memset(spoiled->rows, 0, (size_t)rows);
    memset(spoiled->columns, 0, (size_t)columns);
}

static bool is_defined(const asc_view *shadow, int64_t row, int64_t column, int64_t count)
{
    const int bits = shadow->element.bits;
    if (bits < 8 && count == 1)
        return !asc_small_element(shadow->data, bits, asc_view_index(shadow, row, column));
    return asc_shadow_is_defined(asc_view_at(shadow, row, column), (size_t)(count * bits + 7) / 8);
}

void asc_spoiled_add(asc_spoiled *spoiled, bool *marks, const asc_view *shadow, bool by_column)
{
    if (asc_view_is_zero(shadow))
        return;
    for (int64_t row = 0; row < shadow->rows; row++)
        for (int64_t column = 0, run = 0; column < shadow->columns; column += run) {
            run = asc_view_run(shadow, column);
            if (is_defined(shadow, row, column, run))
                continue;
            spoiled->any = true;
            if (!by_column) {
                marks[row] = true;
                break;
            }
            for (int64_t at = column; at < column + run; at++)
                marks[at] |= !is_defined(shadow, row, at, 1);
        }
}

void asc_spoiled_apply(const asc_spoiled *spoiled, const asc_view *shadow)
{
    if (!spoiled->any)
        return;
    for (int64_t column = 0; column < shadow->columns; column++)
        for (int64_t row = 0; spoiled->columns[column] && row < shadow->rows; row++)
            memset(asc_view_at(shadow, row, column), UINT8_MAX, sizeof(uint32_t));
    for (int64_t row = 0; row < shadow->rows; row++)
        for (int64_t column = 0, run = 0; spoiled->rows[row] && column < shadow->columns;
             column += run) {
            run = asc_view_run(shadow, column);
            memset(asc_view_at(shadow, row, column), UINT8_MAX, (size_t)run * sizeof(uint32_t));
        }
}
