/* Choosing a sweep's loop, and its scalar, from a dtype. */
#ifndef ASC_VECTOR_TYPED_H
#define ASC_VECTOR_TYPED_H

#include "runtime/memory/scalar.h"
#include "runtime/vector/dtypes.h"
#include "runtime/vector/sweep.h"

#include <math.h>

static inline bool asc_is_half(uint32_t dtype)
{
    return dtype == ASC_FLOAT16 || dtype == ASC_BFLOAT16;
}

/* The loops that compute with `dtype`, which is in ASC_SET_ANY. */
static inline const asc_typed_lanes *asc_lanes_for(const asc_block *block, uint32_t dtype)
{
    const asc_isa isa = block->launch->isa;
    return dtype >= ASC_FLOAT16 ? ASC_SIMD_SELECT(asc_float_lanes, isa)
                                : ASC_SIMD_SELECT(asc_integer_lanes_table, isa)->of[dtype];
}

/* The loops that only move its bits. */
static inline const asc_typed_lanes *asc_bit_lanes_for(const asc_block *block, uint32_t dtype)
{
    return asc_lanes_for(block, asc_is_half(dtype)     ? ASC_UINT16
                                : dtype == ASC_FLOAT32 ? ASC_UINT32
                                                       : dtype);
}

/* `lanes` is one of asc_lanes_for(dtype). */
static inline void asc_sweep_compute(const asc_block *block, asc_sweep *sweep, asc_lanes_fn lanes,
                                     uint32_t dtype)
{
    sweep->lanes = sweep->args.in_float = lanes;
    sweep->args.src_dtype = (asc_dtype)dtype;
    if (asc_is_half(dtype))
        sweep->lanes = ASC_SIMD_SELECT(asc_cast_lanes_table, block->launch->isa)->through_float;
}

/* The scalar as an element of `dtype`, in the form that those loops take it. */
static inline uint64_t asc_scalar_to_compute(asc_scalar scalar, uint32_t dtype)
{
    enum { QUIET_BIT = 1 << 22 };
    const uint64_t bits =
        scalar.kind == ASC_KIND_NONE ? scalar.bits : asc_scalar_encode(scalar, (asc_dtype)dtype);
    if (!asc_is_half(dtype))
        return bits;
    const float real =
        (dtype == ASC_FLOAT16 ? asc_float16_to_float : asc_bfloat16_to_float)((uint16_t)bits);
    uint32_t wide;
    memcpy(&wide, &real, sizeof wide);
    return isnan(real) ? wide | QUIET_BIT : wide;
}

#endif
