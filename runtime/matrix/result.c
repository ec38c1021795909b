/* Results leave in pieces of 16 rows, through a buffer that holds them in the destination's type.
 */
#include "runtime/matrix/result.h"

#include "runtime/memory/atomic.h"

#include <asccpu/minifloat.h>

enum {
    WIDTH = 256, /* of a piece */
    FACTOR_MASK = ~0x1fff,
    OFFSET_SHIFT = 37,
    OFFSET_SIGN = 0x100,
    SIGNED_SHIFT = 46
};

typedef struct {
    _Alignas(64) float factors[WIDTH];
    int32_t offsets[WIDTH], lowest[WIDTH];
} decoded_scales;

static bool is_scaled(const asc_finish *finish)
{
    return finish->scaled || asc_ref_is_given(finish->scales);
}

void asc_result_check(asc_block *block, asc_element from, asc_element to, const asc_finish *finish)
{
    const bool from_integers = from.dtype == ASC_INT32, is_plain = !is_scaled(finish);
    const bool to_floats = to.dtype >= ASC_FLOAT16 && to.dtype <= ASC_FLOAT32;
    const bool to_bytes = to.bits == 8 && to.dtype != ASC_BOOL;
    const bool exists =
        is_plain ? to.dtype == from.dtype || (to_floats && !from_integers) : to_bytes || to_floats;
    if ((from.dtype != ASC_FLOAT32 && !from_integers) || !exists)
        asc_fault(block, ASC_ERR_DTYPE, "%s does not become %s %s a scale", asc_element_name(from),
                  asc_element_name(to), is_plain ? "without" : "with");
    if (!is_plain && (to.encoding || (to_floats && !(from_integers && to.dtype == ASC_FLOAT16))))
        asc_matrix_needs(block, asc_is_950(block), "scaled conversion between these types");
}

int64_t asc_result_strip(asc_element element, bool split_channels)
{
    return element.bits == 32 && !split_channels ? ASC_BAND : asc_c0(element);
}

static void decode(decoded_scales *to, const unsigned char *words, uint64_t word, int64_t count)
{
    for (int64_t i = 0; i < asc_round_up_i64(count, ASC_BAND); i++) {
        if (words && i < count)
            memcpy(&word, words + i * (int64_t)sizeof word, sizeof word);
        const uint32_t factor = (uint32_t)word & (uint32_t)FACTOR_MASK;
        const int32_t offset = (int32_t)(word >> OFFSET_SHIFT & (2 * OFFSET_SIGN - 1));
        memcpy(&to->factors[i], &factor, sizeof factor);
        to->offsets[i] = (offset ^ OFFSET_SIGN) - OFFSET_SIGN;
        to->lowest[i] = word >> SIGNED_SHIFT & 1 ? INT8_MIN : 0;
    }
}

/* In place: the row holds floats, and then a byte for each. */
static void encode(unsigned char *row, asc_encoding encoding, int64_t count)
{
    const asc_minifloat format = encoding == ASC_AS_E4M3   ? ASC_E4M3
                                 : encoding == ASC_AS_E5M2 ? ASC_E5M2
                                                           : ASC_HIFLOAT8;
    for (int64_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, row + i * (int64_t)sizeof value, sizeof value);
        row[i] = asc_minifloat_from_float(format, value, ASC_CAST_RINT, true);
    }
}

static void store_atomically(asc_block *block, const asc_view *to, const asc_view *piece, bool flip)
{
    for (int64_t i = 0; i < piece->rows; i++)
        for (int64_t j = 0, run = 0; j < piece->columns; j += run) {
            run = flip ? 1 : asc_view_run(to, j);
            asc_atomic_combine(block, flip ? asc_view_at(to, j, i) : asc_view_at(to, i, j),
                               asc_view_at(piece, i, j),
                               (uint64_t)asc_element_bytes(piece->element, run));
        }
}

/* Up to 16 rows and WIDTH columns, from (i, j). */
static void store_piece(asc_block *block, const asc_matrix *dst, const asc_result *result,
                        const asc_narrowing *how, int64_t i, int64_t j)
{
    const asc_line_kernels *lines = asc_lines_of(block);
    const asc_view *sums = &result->sums;
    const asc_element element = dst->view.element;
    const int64_t rows = asc_min_i64(ASC_BAND, sums->rows - i),
                  columns = asc_min_i64(WIDTH, sums->columns - j);
    const int64_t panel_pitch =
        sums->strip_shift == ASC_UNCUT_SHIFT ? ASC_BAND : sums->strip_stride;
    _Alignas(64) unsigned char buffer[ASC_BAND][WIDTH * sizeof(float)];
    for (int64_t row = 0; row < rows; row++) {
        lines->narrow(buffer[row], asc_view_at(sums, i + row, j), panel_pitch, columns, how);
        if (element.encoding)
            encode(buffer[row], element.encoding, columns);
    }
    asc_view piece =
        asc_view_nd(element, rows, columns, (int64_t)sizeof buffer[0] * 8 / element.bits);
    piece.data = (unsigned char *)buffer;
    const asc_view to = result->flip ? asc_view_window(dst->view, j, i, columns, rows)
                                     : asc_view_window(dst->view, i, j, rows, columns);
    if (!dst->ref.is_local && block->modes.atomic_op)
        store_atomically(block, &to, &piece, result->flip);
    else
        (result->flip ? lines->transpose : lines->copy)(&to, &piece);
}

static bool observe(asc_block *block, const asc_matrix *dst, const asc_result *result)
{
    const asc_view *from = &result->shadow, to = asc_matrix_new_shadow(block, dst);
    asc_view_clear(&to);
    const bool is_defined = !from->data || asc_view_is_zero(from);
    for (int64_t i = 0; !is_defined && i < from->rows; i++)
        for (int64_t j = 0; j < from->columns; j++)
            if (*(const uint32_t *)asc_view_at(from, i, j))
                memset(result->flip ? asc_view_at(&to, j, i) : asc_view_at(&to, i, j), UINT8_MAX,
                       (size_t)to.element.bits / 8);
    return asc_matrix_write(block, result->pipe,
                            dst->ref.is_local ? ASC_WRITE : asc_store_access(block), dst, &to);
}

/* NULL unless each column has its own. */
static const unsigned char *scale_words(asc_block *block, const asc_result *result,
                                        bool *is_in_bounds)
{
    const asc_ref ref = result->finish.scales;
    if (!asc_ref_is_given(ref))
        return NULL;
    const asc_element word = {ASC_UINT64, ASC_AS_DTYPE, 64};
    const asc_matrix words =
        asc_matrix_at(block, block, "the scales", ref,
                      asc_view_nd(word, 1, result->sums.columns, 0), sizeof(uint64_t));
    asc_view shadow;
    *is_in_bounds = !block->check || asc_matrix_read(block, result->pipe, &words, &shadow);
    return words.view.data;
}

void asc_result_store(asc_block *block, const asc_matrix *dst, const asc_result *result)
{
    const asc_view *sums = &result->sums;
    const asc_element element = dst->view.element;
    ASC_OBSERVE(
        block, result->pipe,
        dst->ref.is_local ? 0 : (uint64_t)asc_element_bytes(element, sums->rows * sums->columns));
    bool is_in_bounds = true;
    const unsigned char *words = scale_words(block, result, &is_in_bounds);
    if (!is_in_bounds || (block->check && !observe(block, dst, result)))
        return;

    block->poll.writes++;
    decoded_scales scales;
    const asc_narrowing how = {element.encoding    ? ASC_FLOAT32
                               : element.bits == 8 ? ASC_INT8
                                                   : element.dtype,
                               sums->element.dtype == ASC_INT32,
                               result->finish.relu,
                               is_scaled(&result->finish) ? scales.factors : NULL,
                               scales.offsets,
                               scales.lowest};
    for (int64_t j = 0; j < sums->columns; j += WIDTH) {
        if (how.factors)
            decode(&scales, words ? words + j * (int64_t)sizeof(uint64_t) : NULL,
                   result->finish.scale, asc_min_i64(WIDTH, sums->columns - j));
        for (int64_t i = 0; i < sums->rows; i += ASC_BAND)
            store_piece(block, dst, result, &how, i, j);
    }
}
