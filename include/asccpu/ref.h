/* Inside a kernel: an operand of the matrix unit, which may lie in GM or in a local memory. */
#ifndef ASCCPU_REF_H
#define ASCCPU_REF_H

#include <asccpu/memory.h>

/* Elements that have no asc_dtype travel as bytes, and are named by one of these. The 4-bit ones
 * are two to a byte, the first in the low half. */
typedef enum asc_encoding {
    ASC_AS_DTYPE = 0,
    ASC_AS_INT4 = 1,
    ASC_AS_E4M3 = 2,
    ASC_AS_E5M2 = 3,
    ASC_AS_HIFLOAT8 = 4,
    ASC_AS_E2M1 = 5,
    ASC_AS_E1M2 = 6
} asc_encoding;

/* All zeros is no operand. The fields are private. */
typedef struct asc_ref {
    asc_global global;
    asc_local local;
    uint32_t is_local;
    uint32_t encoding;
} asc_ref;

static inline asc_ref asc_ref_of_global(asc_global tensor)
{
    asc_ref ref = {tensor, {0, 0, 0, 0, 0}, 0, 0};
    return ref;
}

static inline asc_ref asc_ref_of_local(asc_local tensor)
{
    asc_ref ref = {{NULL, 0, 0}, tensor, 1, 0};
    return ref;
}

static inline asc_ref asc_ref_as(asc_ref ref, asc_encoding encoding)
{
    ref.encoding = (uint32_t)encoding;
    return ref;
}

static inline asc_ref asc_ref_of_ref(asc_ref ref)
{
    return ref;
}

/* The reference to an asc_global, an asc_local or an asc_ref. The matrix calls' macros apply it. */
#ifdef __cplusplus
inline asc_ref asc_ref_of(asc_global tensor)
{
    return asc_ref_of_global(tensor);
}
inline asc_ref asc_ref_of(asc_local tensor)
{
    return asc_ref_of_local(tensor);
}
inline asc_ref asc_ref_of(asc_ref ref)
{
    return ref;
}
#else
#define asc_ref_of(tensor)                                                                         \
    _Generic((tensor),                                                                             \
        asc_global: asc_ref_of_global,                                                             \
        asc_local: asc_ref_of_local,                                                               \
        asc_ref: asc_ref_of_ref)(tensor)
#endif

#endif
