/* Every type is widened to float32 for the one microkernel. That is exact for the floats, and for
 * integers too: a packed piece's sums stay below 2^24, and the pieces are added as int32. */
#include "runtime/matrix/product.h"

#include "runtime/simd/gemm.h"

#include <asccpu/minifloat.h>

#include <pthread.h>

enum { CODES = 256, HF32_DROPPED_BITS = 12, PANEL = ASC_GEMM_PANEL };

static float code_values[ASC_AS_E1M2 + 1][CODES], scale_values[CODES];

static void fill_code_values(void)
{
    static const asc_minifloat formats[] = {
        [ASC_AS_E4M3] = ASC_E4M3, ASC_E5M2, ASC_HIFLOAT8, ASC_E2M1, ASC_E1M2};
    for (int code = 0; code < CODES; code++) {
        code_values[ASC_AS_INT4][code] = (float)((code & 7) - (code & 8));
        for (int encoding = ASC_AS_E4M3; encoding <= ASC_AS_E1M2; encoding++)
            code_values[encoding][code] = asc_minifloat_to_float(formats[encoding], (uint8_t)code);
        scale_values[code] = asc_minifloat_to_float(ASC_E8M0, (uint8_t)code);
    }
}

static const float *values_of(asc_element element)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (element.encoding)
        pthread_once(&once, fill_code_values);
    return code_values[element.encoding];
}

static bool is_multiplied(asc_element element)
{
    return element.encoding || element.dtype == ASC_INT8 || element.dtype == ASC_UINT8 ||
           (element.dtype >= ASC_FLOAT16 && element.dtype <= ASC_FLOAT32);
}

asc_element asc_product_check(asc_block *block, asc_element a, asc_element b)
{
    const bool is_integer = asc_is_integer(a);
    if (!is_multiplied(a) || !is_multiplied(b) || a.bits != b.bits ||
        is_integer != asc_is_integer(b) || (a.bits == 16 && a.dtype != b.dtype))
        asc_fault(block, ASC_ERR_DTYPE, "the cube does not multiply %s by %s", asc_element_name(a),
                  asc_element_name(b));
    if (a.encoding)
        asc_matrix_needs(block, asc_is_950(block) != is_integer,
                         is_integer ? "products of int4" : "products of 8-bit or 4-bit floats");
    return (asc_element){is_integer ? ASC_INT32 : ASC_FLOAT32, ASC_AS_DTYPE, 32};
}

/* A packed piece of a factor: (i, k) of A, or (j, k) of B. */
typedef struct {
    asc_sums floats;
    bool is_right;
    int64_t first, count, first_k, depth;
} piece;

static float *float_at(const piece *p, int64_t index, int64_t k)
{
    const int64_t row = p->is_right ? k : index, column = p->is_right ? index : k;
    return (float *)p->floats.data + column / PANEL * p->floats.panel_pitch +
           row * p->floats.pitch + column % PANEL;
}

/* Of each four along K, the first stored element stands at its index and the second one further. */
static void spread(const piece *p, const asc_factor *factor)
{
    const asc_view *view = &factor->view;
    memset(p->floats.data, 0,
           (size_t)(asc_ceil_div_i64(p->count, PANEL) * p->floats.panel_pitch) * sizeof(float));
    for (int64_t j = 0; j < p->count; j++)
        for (int64_t k = 0; k < asc_ceil_div_i64(p->depth, 2); k++) {
            const int64_t row = p->first + j, column = p->first_k / 2 + k;
            const int64_t at = asc_view_index(view, row, column);
            const int64_t to = k / 2 * 4 + k % 2 +
                               asc_small_element(factor->indices.data, 2,
                                                 asc_view_index(&factor->indices, row, column));
            if (to < p->depth)
                *float_at(p, j, to) += (float)(int8_t)view->data[at];
        }
}

static void apply_scales(const piece *p, const asc_view *scales)
{
    for (int64_t i = 0; i < p->count; i++)
        for (int64_t k = 0; k < p->depth; k += ASC_SCALED_GROUP) {
            const float scale = scale_values[*asc_view_at(scales, p->first + i,
                                                          (p->first_k + k) / ASC_SCALED_GROUP)];
            for (int64_t at = k; at < asc_min_i64(k + ASC_SCALED_GROUP, p->depth); at++)
                *float_at(p, i, at) *= scale;
        }
}

static void round_to_hf32(const piece *p, asc_hf32 mode)
{
    const uint32_t half = 1U << (HF32_DROPPED_BITS - 1);
    for (int64_t i = 0; i < p->count; i++)
        for (int64_t k = 0; k < p->depth; k++) {
            float *value = float_at(p, i, k);
            uint32_t bits;
            memcpy(&bits, value, sizeof bits);
            bits += mode == ASC_HF32_TIES_AWAY ? half : half - 1 + (bits >> HF32_DROPPED_BITS & 1);
            bits &= ~(2 * half - 1);
            if (!__builtin_isnan(*value))
                memcpy(value, &bits, sizeof bits);
        }
}

static void pack(const asc_block *block, const piece *p, const asc_factor *factor, asc_hf32 hf32)
{
    if (factor->indices.data) {
        spread(p, factor);
        return;
    }
    const asc_line_kernels *lines = asc_lines_of(block);
    const asc_view window =
        factor->k_is_rows ? asc_view_window(factor->view, p->first_k, p->first, p->depth, p->count)
                          : asc_view_window(factor->view, p->first, p->first_k, p->count, p->depth);
    (factor->k_is_rows == p->is_right ? lines->widen : lines->widen_transposed)(
        &p->floats, &window, values_of(window.element));
    if (factor->scales.data)
        apply_scales(p, &factor->scales);
    if (hf32 && window.element.dtype == ASC_FLOAT32 && !asc_is_host(block))
        round_to_hf32(p, hf32);
}

static void multiply(asc_block *block, const asc_product *product, const piece *a, const piece *b)
{
    const asc_gemm_kernels *gemm = ASC_SIMD_SELECT(asc_gemm, block->launch->isa);
    asc_sums sums = product->sums;
    sums.data = (float *)sums.data + b->first / PANEL * sums.panel_pitch + a->first * sums.pitch;
    const bool accumulate = product->accumulate || a->first_k > 0;
    const bool is_integer = asc_is_integer(product->a.view.element);
    const asc_sums out =
        is_integer ? (asc_sums){asc_scratch_of(block)->part, PANEL, a->count * PANEL} : sums;
    gemm->multiply(&(asc_gemm_product){a->count, asc_round_up_i64(b->count, PANEL), a->depth,
                                       a->floats.data, a->floats.pitch, b->floats.data,
                                       b->floats.panel_pitch, out.data, out.pitch, out.panel_pitch,
                                       accumulate && !is_integer});
    if (is_integer)
        asc_lines_of(block)->add_integers(&sums, &out, a->count, b->count, accumulate);
}

void asc_product_run(asc_block *block, const asc_product *product)
{
    const asc_view *a = &product->a.view, *b = &product->b.view;
    const int64_t m = product->a.k_is_rows ? a->columns : a->rows;
    const int64_t n = product->b.k_is_rows ? b->columns : b->rows;
    const int64_t depth = product->a.k_is_rows ? a->rows : a->columns;
    asc_matrix_scratch *scratch = asc_scratch_of(block);
    for (int64_t k = 0; k < depth; k += ASC_PACKED) {
        const int64_t part = asc_min_i64(ASC_PACKED, depth - k),
                      padded = asc_round_up_i64(part, PANEL);
        for (int64_t j = 0; j < n; j += ASC_PACKED) {
            const piece right = {{scratch->right, PANEL, padded * PANEL}, true, j,
                                 asc_min_i64(ASC_PACKED, n - j),          k,    part};
            pack(block, &right, &product->b, product->hf32);
            for (int64_t i = 0; i < m; i += ASC_PACKED) {
                const piece left = {{scratch->left, padded + PANEL, PANEL}, false, i,
                                    asc_min_i64(ASC_PACKED, m - i),         k,     part};
                if (j == 0 || m > ASC_PACKED)
                    pack(block, &left, &product->a, product->hf32);
                multiply(block, product, &left, &right);
            }
        }
    }
}

void asc_sums_start(asc_block *block, const asc_sums *sums, int64_t rows, const asc_view *bias)
{
    asc_lines_of(block)->widen(sums, bias, NULL);
    for (int64_t column = 0; column < bias->columns; column += PANEL) {
        uint32_t *panel = (uint32_t *)sums->data + column / PANEL * sums->panel_pitch;
        for (int64_t row = 1; row < rows; row++)
            memcpy(panel + row * sums->pitch, panel, PANEL * sizeof *panel);
    }
}
