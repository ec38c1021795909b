/* Comparing an output with what it should be. */
#include "runtime/core/error.h"
#include "runtime/core/tensor.h"

#include <asccpu/loader.h>

#include <float.h>
#include <math.h>
#include <string.h>

enum { ALLOWED_ULPS = 32 };

typedef enum { WITHIN, OUTSIDE, FAR_OFF } distance;

static asc_dtype part_of(asc_dtype dtype)
{
    return dtype == ASC_COMPLEX64 ? ASC_FLOAT32 : dtype == ASC_COMPLEX128 ? ASC_FLOAT64 : dtype;
}

/* The standard has no row for float64. */
asc_tolerance asc_tolerance_of(asc_dtype dtype)
{
    switch (part_of(dtype)) {
    case ASC_FLOAT16:
        return (asc_tolerance){0x1p-9, 0x1p-9, 0.01, 0.1};
    case ASC_BFLOAT16:
        return (asc_tolerance){0x1p-6, 0x1p-6, 0.01, 1};
    case ASC_FLOAT32:
    case ASC_FLOAT64:
        return (asc_tolerance){0x1p-10, 0x1p-16, 0.01, 0.01};
    default:
        return (asc_tolerance){0};
    }
}

/* A long double holds every 64-bit integer. */
static long double load(asc_dtype dtype, const char *element)
{
    const size_t size = asc_dtype_size(dtype);
    const unsigned unused = 64 - 8 * (unsigned)size;
    union {
        uint64_t bits;
        float single;
        double twice;
    } value = {0};
    memcpy(&value, element, size);
    switch (dtype) {
    case ASC_BOOL:
        return value.bits != 0;
    case ASC_FLOAT16:
        return asc_float16_to_float((uint16_t)value.bits);
    case ASC_BFLOAT16:
        return asc_bfloat16_to_float((uint16_t)value.bits);
    case ASC_FLOAT32:
        return value.single;
    case ASC_FLOAT64:
        return value.twice;
    default:
        if (asc_dtype_kind_of(dtype) == ASC_KIND_SIGNED)
            return (int64_t)(value.bits << unused) >> unused;
        return value.bits;
    }
}

static double allowed_ulps(asc_dtype dtype, double expected)
{
    const int digits = dtype == ASC_FLOAT16    ? 11
                       : dtype == ASC_BFLOAT16 ? 8
                       : dtype == ASC_FLOAT32  ? FLT_MANT_DIG
                                               : DBL_MANT_DIG;
    int exponent;
    frexp(expected, &exponent);
    return ldexp(ALLOWED_ULPS, exponent - digits);
}

static distance distance_of(asc_dtype dtype, const char *got_element, const char *expected_element,
                            const asc_tolerance *tolerance)
{
    const long double got = load(dtype, got_element), expected = load(dtype, expected_element);
    if (got == expected || (isnan(got) && isnan(expected)))
        return WITHIN;
    const double error = isfinite(got - expected) ? (double)fabsl(got - expected) : INFINITY;
    if (error > tolerance->limit &&
        !(isfinite(error) && error <= allowed_ulps(dtype, (double)expected)))
        return FAR_OFF;
    return isfinite(error) && error <= tolerance->absolute + tolerance->relative * fabsl(expected)
               ? WITHIN
               : OUTSIDE;
}

asc_status asc_tensor_differences(const asc_tensor *got, const asc_tensor *expected,
                                  const asc_tolerance *tolerance, asc_differences *found)
{
    if (!tolerance || !found || !ASC_RESERVED_IS_ZERO(tolerance))
        return asc_fail(ASC_ERR_ARGUMENT, "a pointer is NULL, or a reserved word is not zero");
    ASC_TRY(asc_tensor_validate(got, "the output"));
    ASC_TRY(asc_tensor_validate(expected, "the expected output"));
    const uint64_t count = asc_tensor_count(got);
    if (got->dtype != expected->dtype || count != asc_tensor_count(expected) ||
        !asc_tensor_is_contiguous(got) || !asc_tensor_is_contiguous(expected))
        return asc_fail(ASC_ERR_ARGUMENT, "only packed tensors of one dtype and size are compared");

    const asc_dtype part = part_of(got->dtype);
    const size_t size = asc_dtype_size(got->dtype), part_size = asc_dtype_size(part);
    bool any_is_far = false;
    *found = (asc_differences){0};
    for (uint64_t i = 0; i < count; i++) {
        const char *a = (char *)got->data + i * size, *b = (char *)expected->data + i * size;
        distance worst = WITHIN;
        for (size_t at = memcmp(a, b, size) == 0 ? size : 0; at < size; at += part_size) {
            const distance off = distance_of(part, a + at, b + at, tolerance);
            worst = off > worst ? off : worst;
        }
        if (worst != WITHIN && found->count++ < ASC_DIFFERENCES_LISTED)
            found->first[found->count - 1] = i;
        any_is_far = any_is_far || worst == FAR_OFF;
    }
    found->are_tolerable = !any_is_far && (double)found->count <= tolerance->share * (double)count;
    return ASC_OK;
}
