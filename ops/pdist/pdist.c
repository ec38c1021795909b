/* pdist and cdist: shape inference and validation. */
#include "ops/common/elementwise.h"
#include "ops/common/entry.h"
#include "ops/pdist/fused.h"
#include "ops/pdist/staged.h"

/* What errors call an operator and its tensors. */
typedef struct {
    const char *name, *a, *b, *out;
} wording;

static const wording pdist_words = {"pdist", "pdist: the input", NULL, "pdist: the output"};
static const wording cdist_words = {"cdist", "cdist: the first input", "cdist: the second input",
                                    "cdist: the output"};

static asc_status check_rows(const asc_tensor *x, const char *what)
{
    ASC_TRY(asc_tensor_validate_shape(x, what));
    if (x->rank != 2)
        return asc_fail(ASC_ERR_ARGUMENT, "%s has the shape %s but must have 2 axes", what,
                        asc_tensor_shape_text(x).text);
    if (asc_dtype_kind_of(x->dtype) != ASC_KIND_FLOAT || asc_dtype_size(x->dtype) < 2)
        return asc_fail(ASC_ERR_DTYPE, "%s is %s but must be float16, bfloat16, float32 or float64",
                        what, asc_dtype_name(x->dtype));
    return ASC_OK;
}

asc_status asc_pdist_infer(const asc_tensor *x, asc_tensor *out)
{
    ASC_TRY(check_rows(x, pdist_words.a));
    if (!out)
        return asc_fail(ASC_ERR_ARGUMENT, "pdist: the output is NULL");
    const uint64_t pairs = asc_pair_count((uint64_t)x->shape[0]);
    if (pairs > INT64_MAX / asc_dtype_size(x->dtype))
        return asc_fail(ASC_ERR_LIMIT, "pdist: %" PRId64 " rows have too many pairs", x->shape[0]);
    *out = asc_tensor_make(NULL, x->dtype, 1, &(int64_t){(int64_t)pairs});
    return ASC_OK;
}

static asc_status infer_matrix(const wording *words, const asc_tensor *a, const asc_tensor *b,
                               asc_tensor *out)
{
    if (!out)
        return asc_fail(ASC_ERR_ARGUMENT, "%s is NULL", words->out);
    const asc_tensor matrix =
        asc_tensor_make(NULL, a->dtype, 2, (int64_t[]){a->shape[0], b->shape[0]});
    if (asc_tensor_bytes(&matrix) == UINT64_MAX)
        return asc_fail(ASC_ERR_LIMIT, "%s: %" PRId64 " by %" PRId64 " rows have too many pairs",
                        words->name, a->shape[0], b->shape[0]);
    *out = matrix;
    return ASC_OK;
}

asc_status asc_pdist_square_infer(const asc_tensor *x, asc_tensor *out)
{
    ASC_TRY(check_rows(x, pdist_words.a));
    return infer_matrix(&pdist_words, x, x, out);
}

asc_status asc_cdist_infer(const asc_tensor *a, const asc_tensor *b, asc_tensor *out)
{
    ASC_TRY(check_rows(a, cdist_words.a));
    ASC_TRY(check_rows(b, cdist_words.b));
    if (a->dtype != b->dtype)
        return asc_fail(ASC_ERR_DTYPE, "cdist: the inputs are %s and %s but must have one dtype",
                        asc_dtype_name(a->dtype), asc_dtype_name(b->dtype));
    if (a->shape[1] != b->shape[1])
        return asc_fail(ASC_ERR_ARGUMENT,
                        "cdist: the inputs have %" PRId64 " and %" PRId64
                        " columns but must have equally many",
                        a->shape[1], b->shape[1]);
    return infer_matrix(&cdist_words, a, b, out);
}

/* `call` has its tensors, with valid shapes; for pdist, `b` is NULL. */
static asc_status begin(asc_pdist_call *call, const asc_distance *distance,
                        const asc_tensor *expected, asc_form form,
                        const asc_launch_options *options)
{
    call->is_pdist = !call->b;
    const wording *words = call->is_pdist ? &pdist_words : &cdist_words;
    if (distance)
        call->distance = *distance;
    ASC_TRY(asc_operator_begin(words->name, form, options, &call->settings));
    ASC_TRY(asc_pdist_formula_make(words->name, &call->distance, call->a, &call->formula));
    ASC_TRY(asc_tensor_validate(call->a, words->a));
    if (call->b)
        ASC_TRY(asc_tensor_validate(call->b, words->b));
    ASC_TRY(asc_tensor_validate_output(call->out, expected, words->out));
    if (asc_tensors_overlap(call->a, call->out) ||
        (call->b && asc_tensors_overlap(call->b, call->out)))
        return asc_fail(ASC_ERR_ARGUMENT, "%s overlaps %s input", words->out,
                        call->b ? "an" : "the");
    if (call->is_pdist)
        call->b = call->a;
    return ASC_OK;
}

static asc_status run_condensed(const asc_tensor *x, const asc_distance *distance, uint64_t first,
                                const asc_tensor *out, const asc_tensor *expected, asc_form form,
                                const asc_launch_options *options)
{
    asc_pdist_call call = {.a = x, .out = out};
    ASC_TRY(begin(&call, distance, expected, form, options));
    if (form == ASC_FORM_FUSED)
        return asc_pdist_fused_condensed(&call, (int64_t)first);
    double p;
    if (!asc_distance_is_norm(&call.distance, &p))
        return asc_fail(ASC_ERR_ARGUMENT, "pdist: the staged form has the p-norms but not %s",
                        asc_metric_name(call.distance.metric));
    asc_packed input = {*x};
    asc_status status = out->shape[0] ? asc_close_gaps(x, &call.settings, &input) : ASC_OK;
    ASC_NAME_TENSORS(&call.settings, asc_gm_buffer_of(&input.tensor, "the input"),
                     asc_gm_buffer_of(out, "the output"));
    if (status == ASC_OK)
        status = asc_pdist_staged(&input.tensor, p, first, out, &call.settings);
    asc_gm_free(input.memory);
    return status;
}

asc_status asc_pdist_metric(const asc_tensor *x, const asc_distance *distance,
                            const asc_tensor *out, asc_form form, const asc_launch_options *options)
{
    asc_tensor expected;
    ASC_TRY(asc_pdist_infer(x, &expected));
    return run_condensed(x, distance, 0, out, &expected, form, options);
}

static asc_status check_range(const wording *words, const char *unit, uint64_t first,
                              uint64_t count, int64_t all)
{
    if (first > (uint64_t)all || count > (uint64_t)all - first)
        return asc_fail(ASC_ERR_ARGUMENT,
                        "%s: %" PRIu64 " %s from number %" PRIu64 " go past the %" PRId64
                        " that there are",
                        words->name, count, unit, first, all);
    return ASC_OK;
}

asc_status asc_pdist_metric_range(const asc_tensor *x, const asc_distance *distance, uint64_t first,
                                  const asc_tensor *out, asc_form form,
                                  const asc_launch_options *options)
{
    asc_tensor expected;
    ASC_TRY(asc_pdist_infer(x, &expected));
    ASC_TRY(asc_tensor_validate_shape(out, pdist_words.out));
    const uint64_t count = asc_tensor_count(out);
    ASC_TRY(check_range(&pdist_words, "distances", first, count, expected.shape[0]));
    expected.shape[0] = (int64_t)count;
    return run_condensed(x, distance, first, out, &expected, form, options);
}

asc_status asc_pdist(const asc_tensor *x, double p, const asc_tensor *out, asc_form form,
                     const asc_launch_options *options)
{
    return asc_pdist_metric(x, &(asc_distance){ASC_METRIC_MINKOWSKI, .p = p}, out, form, options);
}

asc_status asc_pdist_range(const asc_tensor *x, double p, uint64_t first, const asc_tensor *out,
                           asc_form form, const asc_launch_options *options)
{
    return asc_pdist_metric_range(x, &(asc_distance){ASC_METRIC_MINKOWSKI, .p = p}, first, out,
                                  form, options);
}

asc_status asc_pdist_square_step(const asc_tensor *x, const asc_distance *distance, uint64_t row,
                                 uint64_t count, const asc_tensor *out,
                                 const asc_launch_options *options)
{
    asc_tensor expected;
    asc_pdist_call call = {.a = x, .out = out};
    ASC_TRY(asc_pdist_square_infer(x, &expected));
    ASC_TRY(check_range(&pdist_words, "rows", row, count, x->shape[0]));
    ASC_TRY(begin(&call, distance, &expected, ASC_FORM_FUSED, options));
    return asc_pdist_fused_mirrored(&call, (asc_row_span){(int64_t)row, (int64_t)(row + count)});
}

asc_status asc_pdist_square(const asc_tensor *x, const asc_distance *distance,
                            const asc_tensor *out, const asc_launch_options *options)
{
    ASC_TRY(check_rows(x, pdist_words.a));
    return asc_pdist_square_step(x, distance, 0, (uint64_t)x->shape[0], out, options);
}

/* `expected` is the whole matrix, and becomes the part of it that the output stands for. */
static asc_status run_range(asc_pdist_call *call, const asc_distance *distance, uint64_t row,
                            uint64_t column, asc_tensor *expected,
                            const asc_launch_options *options)
{
    const wording *words = call->b ? &cdist_words : &pdist_words;
    const asc_tensor *out = call->out;
    ASC_TRY(asc_tensor_validate_shape(out, words->out));
    if (out->rank == 2) {
        ASC_TRY(check_range(words, "rows", row, (uint64_t)out->shape[0], expected->shape[0]));
        ASC_TRY(check_range(words, "columns", column, (uint64_t)out->shape[1], expected->shape[1]));
        *expected = asc_tensor_make(NULL, expected->dtype, 2, out->shape);
    }
    ASC_TRY(begin(call, distance, expected, ASC_FORM_FUSED, options));
    return asc_pdist_fused_rectangle(call, (int64_t)row, (int64_t)column);
}

asc_status asc_pdist_square_range(const asc_tensor *x, const asc_distance *distance, uint64_t row,
                                  uint64_t column, const asc_tensor *out,
                                  const asc_launch_options *options)
{
    asc_tensor expected;
    asc_pdist_call call = {.a = x, .out = out};
    ASC_TRY(asc_pdist_square_infer(x, &expected));
    return run_range(&call, distance, row, column, &expected, options);
}

asc_status asc_cdist_range(const asc_tensor *a, const asc_tensor *b, const asc_distance *distance,
                           uint64_t row, uint64_t column, const asc_tensor *out,
                           const asc_launch_options *options)
{
    asc_tensor expected;
    asc_pdist_call call = {.a = a, .b = b, .out = out};
    ASC_TRY(asc_cdist_infer(a, b, &expected));
    return run_range(&call, distance, row, column, &expected, options);
}

asc_status asc_cdist(const asc_tensor *a, const asc_tensor *b, const asc_distance *distance,
                     const asc_tensor *out, const asc_launch_options *options)
{
    asc_tensor expected;
    asc_pdist_call call = {.a = a, .b = b, .out = out};
    ASC_TRY(asc_cdist_infer(a, b, &expected));
    ASC_TRY(begin(&call, distance, &expected, ASC_FORM_FUSED, options));
    return asc_pdist_fused_rectangle(&call, 0, 0);
}
