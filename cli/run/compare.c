#include "cli/run/compare.h"

#include "cli/run/tensors.h"
#include "cli/text/print.h"
#include "loader/memory.h"

#include <asccpu/storage.h>

#include <math.h>

enum { WRITERS_SHOWN = 4 };

run_comparison run_compare(const cli_arguments *arguments, const asc_tensor *got,
                           const asc_tensor *expected)
{
    const bool has_rtol = cli_option_given(arguments, "rtol"),
               has_atol = cli_option_given(arguments, "atol");
    asc_tolerance tolerance = asc_tolerance_of(got->dtype);
    if (has_rtol || has_atol)
        tolerance = (asc_tolerance){has_rtol ? arguments->rtol : tolerance.relative,
                                    has_atol ? arguments->atol : tolerance.absolute, 0, INFINITY};
    run_comparison comparison = {got, expected};
    asc_tensor_differences(got, expected, &tolerance, &comparison.found);
    return comparison;
}

static const char *element_text(const asc_tensor *tensor, size_t offset)
{
    char *text = LOADER_NEW(char, CLI_ELEMENT_TEXT_BYTES);
    const asc_tensor element =
        asc_tensor_make((char *)tensor->data + offset, tensor->dtype, 0, NULL);
    const asc_tensor wide = run_tensor_widened(&element);
    cli_print_element(text, wide.dtype, wide.data);
    return text;
}

static const char *writers_of(asc_job *checked, size_t output, size_t offset)
{
    const asc_call_result *result = asc_job_result(checked);
    if (!result || !result->has_data || !result->report)
        return "";
    uint32_t blocks[WRITERS_SHOWN];
    const uint32_t count = asc_job_writers(checked, output, offset, blocks, WRITERS_SHOWN);
    loader_list numbers = {0};
    for (uint32_t i = 0; i < count && i < WRITERS_SHOWN; i++)
        loader_add(&numbers, loader_format("%" PRIu32, blocks[i]));
    if (count > WRITERS_SHOWN)
        loader_add(&numbers, loader_format("and %" PRIu32 " more", count - WRITERS_SHOWN));
    if (count)
        return loader_format("; written by block%s %s", cli_plural(count),
                             loader_join(numbers, ", "));
    return result->raw_pointers ? "; no block wrote it, unless through a raw pointer"
                                : "; no block wrote it";
}

void run_differences_print(const run_comparison *comparison, asc_job *checked, size_t output)
{
    const asc_tensor *got = comparison->got;
    const asc_differences *found = &comparison->found;
    for (uint64_t i = 0; i < found->count && i < ASC_DIFFERENCES_LISTED; i++) {
        const size_t offset = found->first[i] * asc_dtype_size(got->dtype);
        int64_t index[ASC_MAX_RANK];
        for (uint32_t axis = 0; axis < got->rank; axis++)
            index[axis] = (int64_t)found->first[i] / got->strides[axis] % got->shape[axis];
        fprintf(stderr, "  %s is %s, not %s%s\n", cli_tuple_of(index, got->rank).text,
                element_text(got, offset), element_text(comparison->expected, offset),
                writers_of(checked, output, found->first[i] * asc_dtype_bits(got->dtype) / 8));
    }
}
