/* The order of a sort's scores, and the loops that sort one group of them. */
#ifndef ASC_VECTOR_SORT_KEYS_H
#define ASC_VECTOR_SORT_KEYS_H

#include "runtime/simd/dispatch.h"

#include <asccpu/sort.h>

/* Larger for the score that comes first. All NaNs come first alike, and the two zeros are equal. */
static inline int32_t asc_sort_key(uint32_t score, bool is_half)
{
    const int32_t past_infinity = is_half ? 0x7c01 : 0x7f800001;
    const int32_t size = (int32_t)(score & (is_half ? INT16_MAX : INT32_MAX));
    const int32_t sign = -(int32_t)(score >> (is_half ? 15 : 31) & 1);
    return size >= past_infinity ? past_infinity : (size ^ sign) - sign;
}

/* Both take ASC_SORT_GROUP elements. */
typedef struct asc_sort_lanes {
    void (*keys)(int32_t *keys, const void *scores, bool is_half);
    /* Where each key goes: larger ones first, and of equals the earlier. */
    void (*positions)(int32_t *positions, const int32_t *keys);
} asc_sort_lanes;

ASC_SIMD_DECLARE(asc_sort_lanes, asc_sort_lanes_table);

#endif
