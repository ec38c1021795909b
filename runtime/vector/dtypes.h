/* Which dtypes a vector call has, as sets with a bit for each. */
#ifndef ASC_VECTOR_DTYPES_H
#define ASC_VECTOR_DTYPES_H

#include "runtime/memory/ub.h"

#define ASC_SET_OF(dtype) (1U << (dtype))

enum {
    ASC_SET_FLOATS = ASC_SET_OF(ASC_FLOAT16) | ASC_SET_OF(ASC_FLOAT32),
    ASC_SET_SIGNED = ASC_SET_OF(ASC_INT8) | ASC_SET_OF(ASC_INT16) | ASC_SET_OF(ASC_INT32) |
                     ASC_SET_OF(ASC_INT64),
    ASC_SET_INTS_16 = ASC_SET_OF(ASC_INT16) | ASC_SET_OF(ASC_UINT16),
    ASC_SET_INTS_16_32 = ASC_SET_INTS_16 | ASC_SET_OF(ASC_INT32) | ASC_SET_OF(ASC_UINT32),
    ASC_SET_INTS =
        ASC_SET_SIGNED | ASC_SET_INTS_16_32 | ASC_SET_OF(ASC_UINT8) | ASC_SET_OF(ASC_UINT64),
    ASC_SET_FLOATS_INT32 = ASC_SET_FLOATS | ASC_SET_OF(ASC_INT32),
    ASC_SET_FLOATS_SIGNED = ASC_SET_FLOATS | ASC_SET_SIGNED,
    ASC_SET_FLOATS_INTS = ASC_SET_FLOATS | ASC_SET_INTS,
    ASC_SET_NUMBERS = ASC_SET_FLOATS_INT32 | ASC_SET_OF(ASC_INT16),
    ASC_SET_ANY_16_32 = ASC_SET_FLOATS | ASC_SET_INTS_16_32 | ASC_SET_OF(ASC_BFLOAT16),
    ASC_SET_ANY = ASC_SET_ANY_16_32 | ASC_SET_INTS
};

static inline bool asc_has_wide_dtypes(const asc_block *block)
{
    return block->launch->chip->features & ASC_FEATURE_WIDE_DTYPES;
}

typedef struct asc_dtype_names {
    char text[ASC_MESSAGE_BYTES / 4];
} asc_dtype_names;

/* Each after a space. */
asc_dtype_names asc_dtype_list(uint32_t set);

__attribute__((noreturn, cold)) void asc_refuse_dtype(asc_block *block, uint32_t dtype,
                                                      uint32_t set);

/* `classic` is what the 910B and the 310s have, and `wide` what 950 and host have. */
static inline void asc_require_dtype(asc_block *block, uint32_t dtype, uint32_t classic,
                                     uint32_t wide)
{
    const uint32_t set = asc_has_wide_dtypes(block) ? wide : classic;
    if (asc_size_of(dtype) == 0 || !(set >> dtype & 1))
        asc_refuse_dtype(block, dtype, set);
}

#endif
