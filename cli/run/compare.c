#include "cli/run/compare.h"

#include "cli/text/element.h"
#include "cli/text/print.h"

#include <asccpu/check.h>

#include <math.h>
#include <string.h>

enum { WRITERS_SHOWN = 4, ALLOWED_ULPS = 32, PERCENT_OUTSIDE = 1 };

/* The vendor's standard: 99% of the elements within absolute + relative * |expected|, and none
 * further off than both `most` and 32 units in the last place. It has no row for float64. */
static const struct {
    double relative, absolute, most;
    int fraction_bits;
} tolerances[] = {
    [ASC_FLOAT16] = {0x1p-9, 0x1p-9, 0.1, 10},
    [ASC_BFLOAT16] = {0x1p-6, 0x1p-6, 1, 7},
    [ASC_FLOAT32] = {0x1p-10, 0x1p-16, 0.01, 23},
    [ASC_FLOAT64] = {0x1p-10, 0x1p-16, 0.01, 52},
};

typedef enum { WITHIN, OUTSIDE, FAR_OFF } distance;

static distance real_distance(asc_dtype dtype, const void *got_element,
                              const void *expected_element)
{
    const double got = cli_load_double(dtype, got_element),
                 expected = cli_load_double(dtype, expected_element);
    if (!isfinite(got) || !isfinite(expected))
        return got == expected || (isnan(got) && isnan(expected)) ? WITHIN : FAR_OFF;
    int exponent;
    frexp(expected, &exponent);
    const double error = fabs(got - expected);
    if (error > fmax(tolerances[dtype].most,
                     ldexp(ALLOWED_ULPS, exponent - 1 - tolerances[dtype].fraction_bits)) &&
        error > 0)
        return FAR_OFF;
    return error > tolerances[dtype].absolute + tolerances[dtype].relative * fabs(expected)
               ? OUTSIDE
               : WITHIN;
}

static distance distance_of(asc_dtype dtype, const char *got, const char *expected)
{
    const size_t size = asc_dtype_size(dtype);
    if (memcmp(got, expected, size) == 0)
        return WITHIN;
    if (asc_dtype_kind_of(dtype) == ASC_KIND_FLOAT)
        return real_distance(dtype, got, expected);
    if (asc_dtype_kind_of(dtype) != ASC_KIND_COMPLEX)
        return dtype == ASC_BOOL && *got && *expected ? WITHIN : FAR_OFF;
    const asc_dtype part = dtype == ASC_COMPLEX64 ? ASC_FLOAT32 : ASC_FLOAT64;
    const distance real = real_distance(part, got, expected),
                   imaginary = real_distance(part, got + size / 2, expected + size / 2);
    return real > imaginary ? real : imaginary;
}

static const char *element_text(asc_dtype dtype, const void *element)
{
    char *text = LOADER_NEW(char, CLI_ELEMENT_TEXT_BYTES);
    cli_print_element(text, dtype, element);
    return text;
}

run_differences run_compare(const asc_tensor *got, const asc_tensor *expected)
{
    const size_t size = asc_dtype_size(got->dtype);
    const uint64_t count = asc_tensor_count(got);
    run_differences found = {got, expected, .are_tolerable = true};
    for (uint64_t i = 0; i < count; i++) {
        const distance off = distance_of(got->dtype, (char *)got->data + i * size,
                                         (char *)expected->data + i * size);
        if (off != WITHIN && found.count++ < RUN_DIFFERENCES_SHOWN)
            found.first[found.count - 1] = i;
        found.are_tolerable = found.are_tolerable && off != FAR_OFF;
    }
    found.are_tolerable = found.are_tolerable && found.count * 100 <= count * PERCENT_OUTSIDE;
    return found;
}

static const char *writers_of(const void *address)
{
    uint32_t blocks[WRITERS_SHOWN];
    const uint32_t count = asc_last_check_writers(address, blocks, WRITERS_SHOWN);
    loader_list numbers = {0};
    for (uint32_t i = 0; i < count && i < WRITERS_SHOWN; i++)
        loader_add(&numbers, loader_format("%" PRIu32, blocks[i]));
    if (count > WRITERS_SHOWN)
        loader_add(&numbers, loader_format("and %" PRIu32 " more", count - WRITERS_SHOWN));
    if (count)
        return loader_format("; written by block%s %s", cli_plural(count),
                             loader_join(numbers, ", "));
    return asc_last_check()->raw_pointers ? "; no block wrote it, unless through a raw pointer"
                                          : "; no block wrote it";
}

void run_differences_print(const run_differences *found, const asc_tensor *checked)
{
    const asc_tensor *got = found->got;
    for (uint64_t i = 0; i < found->count && i < RUN_DIFFERENCES_SHOWN; i++) {
        const size_t offset = found->first[i] * asc_dtype_size(got->dtype);
        int64_t index[ASC_MAX_RANK];
        for (uint32_t axis = 0; axis < got->rank; axis++)
            index[axis] = (int64_t)found->first[i] / got->strides[axis] % got->shape[axis];
        fprintf(stderr, "  %s is %s, not %s%s\n", cli_tuple_of(index, got->rank).text,
                element_text(got->dtype, (char *)got->data + offset),
                element_text(got->dtype, (char *)found->expected->data + offset),
                checked && asc_last_check() ? writers_of((char *)checked->data + offset) : "");
    }
}
