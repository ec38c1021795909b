#include "runtime/core/error.h"

#include <asccpu/minifloat.h>
#include <asccpu/storage.h>

uint32_t asc_dtype_bits(asc_dtype dtype)
{
#define BITS(constant, value, name, bits, widened) dtype == (constant) ? (bits):
    return ASC_STORAGE_DTYPE_TABLE(BITS) 8 * (uint32_t)asc_dtype_size(dtype);
}

asc_dtype asc_dtype_widened(asc_dtype dtype)
{
#define WIDENED(constant, value, name, bits, widened) dtype == (constant) ? (widened):
    return ASC_STORAGE_DTYPE_TABLE(WIDENED) dtype;
}

static asc_status validate(asc_dtype dtype, const void *to, const void *from, uint64_t count)
{
    if (asc_dtype_kind_of(dtype) != ASC_KIND_STORAGE)
        return asc_fail(ASC_ERR_DTYPE, "%s is no storage dtype", asc_dtype_name(dtype));
    return count && (!to || !from) ? asc_fail(ASC_ERR_ARGUMENT, "the elements are at NULL")
                                   : ASC_OK;
}

asc_status asc_storage_widen(asc_dtype dtype, void *to, const void *from, uint64_t count)
{
    ASC_TRY(validate(dtype, to, from, count));
    const uint8_t *bytes = from;
    const unsigned kept = (1U << asc_dtype_bits(dtype) % 32) - 1;
    if (dtype == ASC_DTYPE_COMPLEX32)
        for (uint64_t i = 0; i < 2 * count; i++)
            ((float *)to)[i] = asc_float16_to_float(((const uint16_t *)from)[i]);
    else if (asc_dtype_widened(dtype) == ASC_FLOAT32)
        for (uint64_t i = 0; i < count; i++)
            ((float *)to)[i] = asc_minifloat_to_float((asc_minifloat)dtype, bytes[i] & kept);
    else
        for (uint64_t i = 0; i < count; i++)
            ((int8_t *)to)[i] = (int8_t)(((bytes[i] & kept) ^ 8) - 8);
    return ASC_OK;
}

asc_status asc_storage_narrow(asc_dtype dtype, void *to, const void *from, uint64_t count)
{
    ASC_TRY(validate(dtype, to, from, count));
    const int8_t *integers = from;
    for (uint64_t i = 0; i < count && dtype == ASC_DTYPE_INT4; i++)
        if (integers[i] < -8 || integers[i] > 7)
            return asc_fail(ASC_ERR_ARGUMENT, "element %" PRIu64 " is %d, which does not fit int4",
                            i, integers[i]);
    if (dtype == ASC_DTYPE_COMPLEX32)
        for (uint64_t i = 0; i < 2 * count; i++)
            ((uint16_t *)to)[i] = asc_float16_from_double(((const float *)from)[i]);
    else if (asc_dtype_widened(dtype) == ASC_FLOAT32)
        for (uint64_t i = 0; i < count; i++)
            ((uint8_t *)to)[i] = asc_minifloat_from_float(
                (asc_minifloat)dtype, ((const float *)from)[i], ASC_CAST_RINT, false);
    else
        for (uint64_t i = 0; i < count; i++)
            ((uint8_t *)to)[i] = dtype == ASC_DTYPE_INT4 ? integers[i] & 15 : integers[i] != 0;
    return ASC_OK;
}

uint64_t asc_storage_bytes(asc_dtype dtype, uint64_t count)
{
    const uint64_t bits = asc_dtype_bits(dtype);
    return count / 8 * bits + (count % 8 * bits + 7) / 8;
}

static bool shares_bytes(asc_dtype dtype)
{
    return asc_dtype_bits(dtype) % 8 != 0;
}

void asc_storage_pack(asc_dtype dtype, void *data, uint64_t count)
{
    const unsigned bits = asc_dtype_bits(dtype);
    uint8_t *bytes = data;
    for (uint64_t i = 0, end = shares_bytes(dtype) ? count : 0; i < end; i++) {
        const unsigned element = bytes[i] & ((1U << bits) - 1);
        bytes[i] = 0;
        bytes[i * bits / 8] |= element << i * bits % 8;
    }
}

void asc_storage_unpack(asc_dtype dtype, void *data, uint64_t count)
{
    const unsigned bits = asc_dtype_bits(dtype);
    uint8_t *bytes = data;
    for (uint64_t i = shares_bytes(dtype) ? count : 0; i-- > 0;)
        bytes[i] = bytes[i * bits / 8] >> i * bits % 8 & ((1U << bits) - 1);
}
