/* Comparing an output with what it should be. */
#include "runtime/core/error.h"
#include "runtime/core/tensor.h"
#include "runtime/memory/scalar.h"

#include <asccpu/loader.h>
#include <asccpu/storage.h>

#include <float.h>
#include <math.h>
#include <string.h>

enum { ALLOWED_ULPS = 32 };

typedef enum { WITHIN, OUTSIDE, FAR_OFF } distance;

/* The standard has no row for float64. */
asc_tolerance asc_tolerance_of(asc_dtype dtype)
{
    switch (asc_part_dtype(dtype)) {
    case ASC_FLOAT16:
    case ASC_DTYPE_COMPLEX32:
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
    uint64_t bits = 0;
    memcpy(&bits, element, asc_dtype_size(dtype));
    if (dtype == ASC_BOOL)
        return bits != 0;
    const asc_scalar value = asc_scalar_decode(bits, dtype);
    if (value.kind == ASC_KIND_SIGNED)
        return (int64_t)value.bits;
    if (value.kind != ASC_KIND_FLOAT)
        return value.bits;
    double real;
    memcpy(&real, &value.bits, sizeof real);
    return real;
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

static asc_status validate(const asc_tensor *tensor, const char *what)
{
    const asc_tensor plain = asc_tensor_as_plain(tensor ? *tensor : (asc_tensor){0});
    return asc_tensor_validate(tensor ? &plain : NULL, what);
}

static distance element_distance(asc_dtype dtype, const char *got, const char *expected,
                                 const asc_tolerance *tolerance)
{
    const asc_dtype wide = asc_dtype_widened(dtype), part = asc_part_dtype(wide);
    uint64_t widened[2];
    if (wide != dtype) {
        asc_storage_widen(dtype, &widened[0], got, 1);
        asc_storage_widen(dtype, &widened[1], expected, 1);
        got = (const char *)&widened[0];
        expected = (const char *)&widened[1];
    }
    distance worst = WITHIN;
    for (size_t at = 0; at < asc_dtype_size(wide); at += asc_dtype_size(part)) {
        const distance off = distance_of(part, got + at, expected + at, tolerance);
        worst = off > worst ? off : worst;
    }
    return worst;
}

asc_status asc_tensor_differences(const asc_tensor *got, const asc_tensor *expected,
                                  const asc_tolerance *tolerance, asc_differences *found)
{
    if (!tolerance || !found || !ASC_RESERVED_IS_ZERO(tolerance))
        return asc_fail(ASC_ERR_ARGUMENT, "a pointer is NULL, or a reserved word is not zero");
    ASC_TRY(validate(got, "the output"));
    ASC_TRY(validate(expected, "the expected output"));
    const uint64_t count = asc_tensor_count(got);
    if (got->dtype != expected->dtype || count != asc_tensor_count(expected) ||
        !asc_tensor_is_contiguous(got) || !asc_tensor_is_contiguous(expected))
        return asc_fail(ASC_ERR_ARGUMENT, "only packed tensors of one dtype and size are compared");

    const size_t size = asc_dtype_size(got->dtype);
    bool any_is_far = false;
    *found = (asc_differences){0};
    for (uint64_t i = 0; i < count; i++) {
        const char *a = (char *)got->data + i * size, *b = (char *)expected->data + i * size;
        const distance worst =
            memcmp(a, b, size) == 0 ? WITHIN : element_distance(got->dtype, a, b, tolerance);
        if (worst != WITHIN && found->count++ < ASC_DIFFERENCES_LISTED)
            found->first[found->count - 1] = i;
        any_is_far = any_is_far || worst == FAR_OFF;
    }
    found->are_tolerable = !any_is_far && (double)found->count <= tolerance->share * (double)count;
    return ASC_OK;
}
