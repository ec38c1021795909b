/* rsqrt: shape inference and validation. */
#include "ops/common/entry.h"
#include "ops/rsqrt/fused.h"
#include "ops/rsqrt/staged.h"
#include "runtime/core/broadcast.h"

static asc_status validate_dtype(const asc_tensor *x)
{
    if (asc_dtype_kind_of(x->dtype) != ASC_KIND_FLOAT)
        return asc_fail(ASC_ERR_DTYPE,
                        "rsqrt: the input is %s but must be float16, bfloat16, float32 or float64",
                        asc_dtype_name(x->dtype));
    return ASC_OK;
}

asc_status asc_rsqrt_infer(const asc_tensor *x, asc_tensor *out)
{
    ASC_TRY(asc_tensor_validate_shape(x, "rsqrt: the input"));
    ASC_TRY(validate_dtype(x));
    if (!out)
        return asc_fail(ASC_ERR_ARGUMENT, "rsqrt: the output is NULL");
    *out = asc_tensor_make(NULL, x->dtype, x->rank, x->shape);
    return ASC_OK;
}

asc_status asc_rsqrt(const asc_tensor *x, asc_precision precision, const asc_tensor *out,
                     asc_form form, const asc_launch_options *options)
{
    asc_launch_options settings;
    ASC_TRY(asc_operator_begin("rsqrt", form, options, &settings));
    if (precision != ASC_PRECISION_DEFAULT && precision != ASC_PRECISION_HIGH)
        return asc_fail(ASC_ERR_ARGUMENT, "rsqrt: %d is no precision", precision);
    ASC_TRY(asc_tensor_validate(x, "rsqrt: the input"));
    ASC_TRY(validate_dtype(x));
    ASC_TRY(asc_tensor_validate_output(out, x, "rsqrt: the output"));
    if (asc_overlaps_out_of_place(x, out))
        return asc_fail(ASC_ERR_ARGUMENT,
                        "rsqrt: the output overlaps the input, and is not in place");
    if (form == ASC_FORM_FUSED)
        return asc_rsqrt_fused(x, precision, out, &settings);
    asc_packed input = {*x};
    asc_status status =
        asc_tensor_is_contiguous(out) ? asc_close_gaps(x, &settings, &input) : ASC_OK;
    ASC_NAME_TENSORS(&settings, asc_gm_buffer_of(&input.tensor, "the input"),
                     asc_gm_buffer_of(out, "the output"));
    if (status == ASC_OK)
        status = asc_rsqrt_staged(&input.tensor, precision, out, &settings);
    asc_gm_free(input.memory);
    return status;
}
