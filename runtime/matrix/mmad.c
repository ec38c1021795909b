/* Mmad: the product of what L0A and L0B hold, in their own layouts. */
#include "runtime/matrix/product.h"

enum { SUMS_ALIGNMENT = 1024, BIAS_ALIGNMENT = 64 };

typedef struct {
    asc_matrix a, b, c, bias;
} operands;

static void check_params(asc_block *block, const asc_mmad_params *params)
{
    ASC_MATRIX_PARAMS(block, params);
    asc_matrix_range(block, "m", params->m, 0, ASC_MAX_MMAD_SIZE);
    asc_matrix_range(block, "n", params->n, 0, ASC_MAX_MMAD_SIZE);
    asc_matrix_range(block, "k", params->k, 0, ASC_MAX_MMAD_SIZE);
    asc_matrix_range(block, "the unit flag", params->unit_flag, 0, ASC_UNIT_FLAG_LAST);
    asc_matrix_range(block, "the HF32 mode", params->hf32, 0, ASC_HF32_TIES_AWAY);
    if (params->no_vector || params->scaled)
        asc_matrix_needs(block, asc_is_950(block),
                         params->scaled ? "scaled matrices" : "way to turn GEMV off");
}

static asc_view left_view(const asc_block *block, asc_element element,
                          const asc_mmad_params *params)
{
    const int64_t rows = asc_round_up_i64(params->m, ASC_BAND), k = params->k;
    if (params->m == 1 && !params->no_vector)
        return asc_view_nd(element, 1, k, k);
    if (asc_is_950(block))
        return asc_view_nz(element, rows, k, asc_c0(element), rows);
    return asc_view_zz(element, rows, k, params->k_in_sixteens ? asc_round_up_i64(k, ASC_BAND) : k);
}

static operands locate(asc_block *block, asc_ref c, asc_ref a, asc_ref b,
                       const asc_mmad_params *params)
{
    asc_ref_expect(block, a, "a", ASC_IN(ASC_L0A));
    asc_ref_expect(block, b, "b", ASC_IN(ASC_L0B));
    asc_ref_expect(block, c, "c", ASC_IN(ASC_L0C));
    const asc_element left = asc_ref_element(block, a, "a"), right = asc_ref_element(block, b, "b");
    const asc_element sum = asc_product_check(block, left, right);
    if (c.local.dtype != sum.dtype)
        asc_fault(block, ASC_ERR_DTYPE, "products of %s are %s, but c is %s",
                  asc_element_name(left), asc_element_name(sum),
                  asc_dtype_name(asc_local_dtype(c.local)));
    if ((params->sparse && left.dtype != ASC_INT8) ||
        (params->scaled && left.encoding < ASC_AS_E4M3))
        asc_fault(block, ASC_ERR_DTYPE, "%s cannot be %s", asc_element_name(left),
                  params->sparse ? "sparse" : "scaled");

    const int64_t n = asc_round_up_i64(params->n, ASC_BAND);
    const int64_t stored_k = params->sparse ? asc_ceil_div_i64(params->k, 2) : params->k;
    operands found = {
        asc_matrix_at(block, block, "a", a, left_view(block, left, params), ASC_FRACTAL_BYTES),
        asc_matrix_at(block, block, "b", b, asc_view_nz(right, n, stored_k, asc_c0(right), n),
                      ASC_FRACTAL_BYTES)};
    found.c = asc_matrix_at(
        block, block, "c", c,
        asc_view_nz(sum, found.a.view.rows, n, ASC_BAND, asc_round_up_i64(params->m, ASC_BAND)),
        SUMS_ALIGNMENT);
    if (params->has_bias) {
        asc_ref_expect(block, asc_ref_of(params->bias), "bias", ASC_IN(ASC_BIAS_TABLE));
        found.bias = asc_matrix_at(block, block, "bias", asc_ref_of(params->bias),
                                   asc_view_nd(sum, 1, n, n), BIAS_ALIGNMENT);
    }
    return found;
}

static void observe(asc_block *block, const operands *o, const asc_mmad_params *params)
{
    asc_matrix_state *state = asc_matrix_state_of(block);
    if (params->unit_flag && state->unit_is_free)
        asc_observe_order(block, ASC_PIPE_FIX, ASC_PIPE_M);
    state->unit_is_full |= params->unit_flag == ASC_UNIT_FLAG_LAST;

    asc_spoiled *spoiled = &state->scratch->whole.spoiled;
    asc_view shadow;
    asc_spoiled_reset(spoiled, o->c.view.rows, o->c.view.columns);
    asc_matrix_read(block, ASC_PIPE_M, &o->a, &shadow);
    asc_spoiled_add(spoiled, spoiled->rows, &shadow, false);
    asc_matrix_read(block, ASC_PIPE_M, &o->b, &shadow);
    asc_spoiled_add(spoiled, spoiled->columns, &shadow, false);
    if (params->has_bias) {
        asc_matrix_read(block, ASC_PIPE_M, &o->bias, &shadow);
        asc_spoiled_add(spoiled, spoiled->columns, &shadow, true);
    }
    shadow = asc_matrix_new_shadow(block, &o->c);
    if (!params->accumulate || params->has_bias)
        asc_view_clear(&shadow);
    asc_spoiled_apply(spoiled, &shadow);
    asc_matrix_write(block, ASC_PIPE_M, ASC_WRITE, &o->c, &shadow);
}

/* Fractals of 16 rows by two scales, row after row, at a sixteenth of the operand's offset. */
static asc_view scales_of(asc_block *block, const asc_matrix *operand, int64_t k)
{
    const asc_local tensor = operand->ref.local;
    const int64_t groups = 2 * asc_ceil_div_i64(k, INT64_C(2) * ASC_SCALED_GROUP);
    const int64_t start = asc_local_offset(tensor) / ASC_BYTES_PER_SCALE;
    asc_view view = asc_view_fractals((asc_element){ASC_UINT8, ASC_AS_DTYPE, 8}, operand->view.rows,
                                      groups, 2, ASC_BAND * groups, INT64_C(2) * ASC_BAND);
    asc_matrix_range(block, "the end of the scales",
                     start + asc_round_up_i64(view.rows, ASC_BAND) * groups, 0,
                     ASC_L0_BYTES / ASC_BYTES_PER_SCALE);
    view.data = asc_scratch_of(block)->scales[asc_local_memory(tensor) == ASC_L0B] + start;
    return view;
}

void asc_mmad_at(asc_site site, asc_local c, asc_ref a, asc_ref b, const asc_mmad_params *params)
{
    asc_block *block = asc_cube_enter(site, "asc_mmad");
    if (!block)
        return;
    check_params(block, params);
    if (!params->m || !params->n || !params->k)
        return;
    const operands o = locate(block, asc_ref_of(c), a, b, params);
    asc_product product = {{o.a.view},
                           {o.b.view},
                           {o.c.view.data, ASC_BAND, o.c.view.strip_stride},
                           params->accumulate || params->has_bias,
                           params->hf32};
    if (params->scaled) {
        product.a.scales = scales_of(block, &o.a, params->k);
        product.b.scales = scales_of(block, &o.b, params->k);
    }
    if (params->sparse) {
        product.b.indices = o.b.view;
        product.b.indices.data = asc_scratch_of(block)->indices + asc_local_offset(b.local) / 4;
    }

    ASC_OBSERVE(block, ASC_PIPE_M, 0);
    if (block->check)
        observe(block, &o, params);
    if (params->has_bias)
        asc_sums_start(block, &product.sums, o.c.view.rows, &o.bias.view);
    asc_product_run(block, &product);
}
