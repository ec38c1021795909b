#include "runtime/simt/update.h"

#include "runtime/core/dtype.h"
#include "runtime/memory/scalar.h"

#include <math.h>

void asc_update_require(asc_block *block, asc_update update, asc_dtype dtype)
{
    const bool suits_floats = update <= ASC_UPDATE_MIN || update == ASC_UPDATE_EXCHANGE;
    if ((unsigned)update > ASC_UPDATE_DECREMENT || dtype < ASC_BOOL ||
        dtype > (suits_floats ? ASC_FLOAT64 : ASC_UINT64))
        asc_fault(block, ASC_ERR_DTYPE, "update %d has no %s", update, asc_dtype_name(dtype));
}

static uint64_t update_float(asc_update update, asc_dtype dtype, uint64_t old, uint64_t value)
{
    const double a = asc_scalar_to_double(asc_scalar_decode(old, dtype));
    const double b = asc_scalar_to_double(asc_scalar_decode(value, dtype));
    return asc_scalar_encode(asc_scalar_real(update == ASC_UPDATE_ADD   ? a + b
                                             : update == ASC_UPDATE_SUB ? a - b
                                             : update == ASC_UPDATE_MAX ? fmax(a, b)
                                                                        : fmin(a, b)),
                             dtype);
}

uint64_t asc_update_apply(asc_update update, asc_dtype dtype, uint64_t old, uint64_t value)
{
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the dtype is valid
    const uint64_t all = UINT64_MAX >> (64 - 8 * asc_size_of(dtype));
    old &= all, value &= all;
    if (dtype >= ASC_FLOAT16 && update != ASC_UPDATE_EXCHANGE)
        return update_float(update, dtype, old, value);
    const uint64_t sign = asc_dtype_kind_of(dtype) == ASC_KIND_SIGNED ? all / 2 + 1 : 0;
    switch (update) {
    case ASC_UPDATE_ADD:
        return (old + value) & all;
    case ASC_UPDATE_SUB:
        return (old - value) & all;
    case ASC_UPDATE_MAX:
        return (old ^ sign) < (value ^ sign) ? value : old;
    case ASC_UPDATE_MIN:
        return (old ^ sign) < (value ^ sign) ? old : value;
    case ASC_UPDATE_AND:
        return old & value;
    case ASC_UPDATE_OR:
        return old | value;
    case ASC_UPDATE_XOR:
        return old ^ value;
    case ASC_UPDATE_INCREMENT:
        return old >= value ? 0 : old + 1;
    case ASC_UPDATE_DECREMENT:
        return old == 0 || old > value ? value : old - 1;
    default:
        return value;
    }
}
