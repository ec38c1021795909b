/* gcd: shape inference and validation. */
#include "ops/common/entry.h"
#include "ops/gcd/fused.h"
#include "ops/gcd/staged.h"
#include "runtime/core/broadcast.h"

static asc_status infer(const asc_tensor *a, const asc_tensor *b, asc_tensor *out)
{
    const asc_dtype_kind kind = asc_dtype_kind_of(a->dtype);
    if (a->dtype != b->dtype || (kind != ASC_KIND_SIGNED && kind != ASC_KIND_UNSIGNED))
        return asc_fail(ASC_ERR_DTYPE,
                        "gcd: the inputs are %s and %s but must be one integer dtype",
                        asc_dtype_name(a->dtype), asc_dtype_name(b->dtype));
    asc_tensor result;
    if (!asc_broadcast_shape(a, b, &result))
        return asc_fail(ASC_ERR_ARGUMENT, "gcd: the shapes %s and %s do not broadcast",
                        asc_tensor_shape_text(a).text, asc_tensor_shape_text(b).text);
    if (asc_tensor_bytes(&result) == UINT64_MAX)
        return asc_fail(ASC_ERR_LIMIT, "gcd: the broadcast shape %s is too large",
                        asc_tensor_shape_text(&result).text);
    *out = result;
    return ASC_OK;
}

asc_status asc_gcd_infer(const asc_tensor *a, const asc_tensor *b, asc_tensor *out)
{
    ASC_TRY(asc_tensor_validate_shape(a, "gcd: the first input"));
    ASC_TRY(asc_tensor_validate_shape(b, "gcd: the second input"));
    if (!out)
        return asc_fail(ASC_ERR_ARGUMENT, "gcd: the output is NULL");
    return infer(a, b, out);
}

static asc_status run_staged(const asc_tensor *a, const asc_tensor *b, const asc_tensor *out,
                             asc_launch_options settings)
{
    asc_packed inputs[] = {{*a}, {*b}};
    asc_status status = ASC_OK;
    for (int i = 0; i < 2 && status == ASC_OK && asc_tensor_is_contiguous(out); i++)
        status = asc_close_gaps(i ? b : a, &settings, &inputs[i]);
    ASC_NAME_TENSORS(&settings, asc_gm_buffer_of(&inputs[0].tensor, "the first input"),
                     asc_gm_buffer_of(&inputs[1].tensor, "the second input"),
                     asc_gm_buffer_of(out, "the output"));
    if (status == ASC_OK)
        status = asc_gcd_staged(&inputs[0].tensor, &inputs[1].tensor, out, &settings);
    asc_gm_free(inputs[0].memory);
    asc_gm_free(inputs[1].memory);
    return status;
}

asc_status asc_gcd(const asc_tensor *a, const asc_tensor *b, const asc_tensor *out, asc_form form,
                   const asc_launch_options *options)
{
    asc_launch_options settings;
    asc_tensor expected;
    ASC_TRY(asc_operator_begin("gcd", form, options, &settings));
    ASC_TRY(asc_tensor_validate(a, "gcd: the first input"));
    ASC_TRY(asc_tensor_validate(b, "gcd: the second input"));
    ASC_TRY(infer(a, b, &expected));
    ASC_TRY(asc_tensor_validate_output(out, &expected, "gcd: the output"));
    if (asc_overlaps_out_of_place(a, out) || asc_overlaps_out_of_place(b, out))
        return asc_fail(ASC_ERR_ARGUMENT, "gcd: the output overlaps an input, and is not in place");
    if (form == ASC_FORM_FUSED)
        return asc_gcd_fused(a, b, out, &settings);
    return run_staged(a, b, out, settings);
}
