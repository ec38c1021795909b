/* Looks through the checker's shadow for an undefined bit. */
#include "runtime/vector/template/loops.h"

static bool is_defined(const unsigned char *shadow, size_t bytes)
{
    enum { STEP = 4 * VECTOR_BYTES };
    vu32 seen = {0};
    unsigned char rest = 0;
    size_t at = 0;
    for (; at + STEP <= bytes; at += STEP)
        seen |= (v_load(shadow + at) | v_load(shadow + at + VECTOR_BYTES)) |
                (v_load(shadow + at + 2 * VECTOR_BYTES) | v_load(shadow + at + 3 * VECTOR_BYTES));
    for (; at + VECTOR_BYTES <= bytes; at += VECTOR_BYTES)
        seen |= v_load(shadow + at);
    if (at > 0)
        seen |= v_load(shadow + bytes - VECTOR_BYTES);
    for (size_t i = 0; at == 0 && i < bytes; i++)
        rest |= shadow[i];
    return !rest && !v_any(seen != 0);
}

const asc_shadow_lanes ASC_SIMD_NAME(asc_shadow_lanes_table) = {is_defined};
