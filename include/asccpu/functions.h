/* Inside a kernel: the element-wise high-level calls. 16-bit floats are computed in float32 and
 * rounded once. The sources are a, b and c, in that order.
 *
 *     FMOD            a - trunc(a / b) * b on a named chip; C's fmod on host, as FMOD_EXACT is
 *     CLAMP_MAX, _MIN min(a, b), max(a, b)
 *     CLAMP           min(max(a, b), c)
 *     AXPY            dst + a * b; dst may be wider than a
 *     FMA             a * b + c, rounded once
 *     IS_*, LOGICAL_* 0 or 1, in a dst of any dtype
 *     SILU, SWISH     a * sigmoid(a), a * sigmoid(b * a)
 *     GELU            a * sigmoid(sqrt(8 / pi) * (a + 0.044715 a^3)), which is the tanh form
 *     FASTER_GELU     a * sigmoid(1.702 a)
 *     FASTER_GELU_V2  a * (sign(a) * (0.5 - 0.1444 (min(0.7071 |a|, 1.769) - 1.769)^2) + 0.5)
 *     GEGLU, REGLU    a * gelu(b), a * max(b, 0)
 *     SWIGLU          a * b * sigmoid(c * b) */
#ifndef ASCCPU_FUNCTIONS_H
#define ASCCPU_FUNCTIONS_H

#include <asccpu/scalar.h>
#include <asccpu/temporary.h>

typedef enum asc_source_kind {
    ASC_SOURCE_NONE = 0,
    ASC_SOURCE_TENSOR = 1,
    ASC_SOURCE_SCALAR = 2,
    ASC_SOURCE_ELEMENT = 3 /* a tensor's first element, as a scalar */
} asc_source_kind;

/* The fields are private. */
typedef struct asc_source {
    asc_local tensor;
    asc_scalar scalar;
    uint32_t kind, reserved;
} asc_source;

static inline asc_source asc_source_tensor(asc_local tensor)
{
    asc_source source = {tensor, {0, 0, 0}, ASC_SOURCE_TENSOR, 0};
    return source;
}

static inline asc_source asc_source_element(asc_local tensor)
{
    asc_source source = {tensor, {0, 0, 0}, ASC_SOURCE_ELEMENT, 0};
    return source;
}

static inline asc_source asc_source_scalar(asc_scalar scalar)
{
    asc_source source = {{0, 0, 0, 0, 0}, scalar, ASC_SOURCE_SCALAR, 0};
    return source;
}

/* `sources` has as many entries as the call takes. */
ASC_API void asc_function_at(asc_site site, asc_library_call call, asc_local dst,
                             const asc_source *sources, uint64_t count,
                             const asc_temporary *temporary);
#define asc_function(...) asc_function_at(ASC_HERE, __VA_ARGS__)

/* Arange: asc_progression, but past its first data block the 910B and the 310s write whole ones. */
ASC_API void asc_arange_at(asc_site site, asc_local dst, asc_scalar first, asc_scalar step,
                           uint64_t count);
#define asc_arange(dst, first, step, count)                                                        \
    asc_arange_at(ASC_HERE, dst, ASC_SCALAR(first), ASC_SCALAR(step), count)

#endif
