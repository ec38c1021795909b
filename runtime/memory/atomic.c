/* Atomic copies to GM. */
#include "runtime/memory/atomic.h"

#include "runtime/core/dtype.h"
#include "runtime/core/record.h"
#include "runtime/memory/scalar.h"
#include "runtime/vector/constraints.h"

#include <asccpu/global.h>

#include <math.h>

void asc_set_atomic_at(asc_site site, asc_vector_op op, asc_dtype dtype)
{
    asc_block *block = asc_block_enter(site, "asc_set_atomic");
    if (!block)
        return;
    if (op != ASC_VECTOR_OP_NONE && op != ASC_ADD && op != ASC_MAX && op != ASC_MIN)
        asc_fault(block, ASC_ERR_KERNEL, "an atomic is ASC_ADD, ASC_MAX or ASC_MIN, not %d", op);
    asc_name_call(block, op == ASC_MAX   ? "SetAtomicMax"
                         : op == ASC_MIN ? "SetAtomicMin"
                                         : "SetAtomicAdd");
    const asc_dtype_kind kind = asc_dtype_kind_of(dtype);
    if (op && ((kind != ASC_KIND_SIGNED && kind != ASC_KIND_FLOAT) || asc_size_of(dtype) > 4))
        asc_fault_as(block, ASC_ERR_DTYPE, ASC_FINDING_UNSUPPORTED, "there are no atomics of %s",
                     asc_dtype_name(dtype));
    if (block->check && op)
        asc_check_constraints(block, ASC_BASIC_ATOMIC, dtype, asc_extent_count(0));
    ASC_NOTICE(block, ASC_MODE_SET, .index = ASC_ATOMIC_MODE);
    block->modes.atomic_op = (uint8_t)op;
    block->modes.atomic_dtype = (uint8_t)dtype;
}

void asc_set_atomic_dtype_at(asc_site site, asc_dtype dtype)
{
    const asc_block *block = asc_block_enter(site, "asc_set_atomic_dtype");
    if (block)
        asc_set_atomic_at(site, (asc_vector_op)block->modes.atomic_op, dtype);
}

/* A double holds each of these dtypes exactly, and rounding their sum through it is harmless. */
static uint32_t combined(asc_vector_op op, asc_dtype dtype, uint32_t held, uint32_t added)
{
    if (op == ASC_ADD && dtype < ASC_FLOAT16)
        return held + added;
    const double x = asc_scalar_to_double(asc_scalar_decode(held, dtype));
    const double y = asc_scalar_to_double(asc_scalar_decode(added, dtype));
    if (op == ASC_ADD)
        return (uint32_t)asc_scalar_encode(asc_scalar_real(x + y), dtype);
    return isnan(x) || (op == ASC_MAX ? x >= y : x <= y) ? held : added;
}

#define COMBINE_AS(type)                                                                           \
    for (uint64_t i = 0; i < bytes / sizeof(type); i++) {                                          \
        type held = __atomic_load_n((type *)gm + i, __ATOMIC_RELAXED);                             \
        while (!__atomic_compare_exchange_n(                                                       \
            (type *)gm + i, &held, (type)combined(op, dtype, held, ((const type *)ub)[i]), true,   \
            __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {                                                 \
        }                                                                                          \
    }

static inline float combined_floats(asc_vector_op op, float held, float added)
{
    if (op == ASC_ADD)
        return held + added;
    return isnan(held) || (op == ASC_MAX ? held >= added : held <= added) ? held : added;
}

/* An exchange costs far more than the arithmetic, so each takes two, and none is made in vain. */
static void combine_float_pairs(asc_vector_op op, uint64_t *gm, const unsigned char *ub,
                                uint64_t pairs)
{
    for (uint64_t i = 0; i < pairs; i++) {
        uint64_t held = __atomic_load_n(&gm[i], __ATOMIC_RELAXED), result;
        do {
            float x[2], y[2];
            memcpy(x, &held, sizeof x);
            memcpy(y, ub + i * sizeof y, sizeof y);
            x[0] = combined_floats(op, x[0], y[0]);
            x[1] = combined_floats(op, x[1], y[1]);
            memcpy(&result, x, sizeof result);
        } while (result != held &&
                 !__atomic_compare_exchange_n(&gm[i], &held, result, true, __ATOMIC_RELAXED,
                                              __ATOMIC_RELAXED));
    }
}

void asc_atomic_combine(asc_block *block, unsigned char *gm, const unsigned char *ub,
                        uint64_t bytes)
{
    const asc_vector_op op = (asc_vector_op)block->modes.atomic_op;
    const asc_dtype dtype = (asc_dtype)block->modes.atomic_dtype;
    const size_t size = asc_size_of(dtype);
    if (((uintptr_t)gm | bytes) & (size - 1))
        asc_fault(block, ASC_ERR_KERNEL,
                  "%" PRIu64 " bytes at %p are not whole, aligned atomics of %s", bytes, (void *)gm,
                  asc_dtype_name(dtype));
    if (dtype == ASC_FLOAT32 && (uintptr_t)gm % sizeof(uint64_t) == 0) {
        const uint64_t paired = bytes - bytes % sizeof(uint64_t);
        combine_float_pairs(op, (uint64_t *)gm, ub, paired / sizeof(uint64_t));
        gm += paired, ub += paired, bytes -= paired;
    }
    if (size == 1) {
        COMBINE_AS(uint8_t)
    } else if (size == 2) {
        COMBINE_AS(uint16_t)
    } else {
        COMBINE_AS(uint32_t)
    }
}
