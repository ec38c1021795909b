/* The vector calls' loops for float32, which the 16-bit floats go through as well. */
#include "config.h"
#include "runtime/vector/template/loops.h"

#include <float.h>

#define ELEMENT float
#define TYPED(name) float_##name
#include "runtime/vector/template/any_type.h"

/* Compilers do not unroll their own vector loops, whose upkeep rivals these calls' work. */
#define UNROLLED_LANES(name, expression)                                                           \
    MAP_LANES(name##_rest, float, expression)                                                      \
    ASC_LANES(name)                                                                                \
    {                                                                                              \
        enum { STEP = 4 * LANES_32 };                                                              \
        float *to = dst;                                                                           \
        const float *xs = a, *ys = b;                                                              \
        for (; ys && count >= STEP; count -= STEP, to += STEP, xs += STEP, ys += STEP) {           \
            UNROLLED for (size_t at = 0; at < STEP; at += LANES_32)                                \
            {                                                                                      \
                const vf32 x = (vf32)v_load(xs + at), y = (vf32)v_load(ys + at);                   \
                v_store(to + at, (vu32)(expression));                                              \
            }                                                                                      \
        }                                                                                          \
        const vf32 scalar = (vf32)((vu32){0} + (uint32_t)args->scalar);                            \
        for (; !ys && count >= STEP; count -= STEP, to += STEP, xs += STEP) {                      \
            UNROLLED for (size_t at = 0; at < STEP; at += LANES_32)                                \
            {                                                                                      \
                const vf32 x = (vf32)v_load(xs + at), y = scalar;                                  \
                v_store(to + at, (vu32)(expression));                                              \
            }                                                                                      \
        }                                                                                          \
        if (count)                                                                                 \
            name##_rest(to, xs, ys, NULL, count, args);                                            \
    }

/* A call for each repeat would cost as much as its work. */
#define ROW_LANES(name, expression)                                                                \
    static void name##_rows(const asc_repeat_rows *given)                                          \
    {                                                                                              \
        const asc_repeat_rows rows = *given;                                                       \
        for (uint64_t row = 0; row < rows.count; row++) {                                          \
            unsigned char *to = rows.at[0] + row * rows.pitches[0];                                \
            UNROLLED for (size_t at = 0; at < ASC_REPEAT_BYTES; at += VECTOR_BYTES)                \
            {                                                                                      \
                const vf32 x = (vf32)v_load(rows.at[1] + row * rows.pitches[1] + at);              \
                const vf32 y = (vf32)v_load(rows.at[2] + row * rows.pitches[2] + at);              \
                v_store(to + at, (vu32)(expression));                                              \
            }                                                                                      \
        }                                                                                          \
    }

ROW_LANES(float_add, x + y)
ROW_LANES(float_sub, x - y)
ROW_LANES(float_mul, (x) * (y))
ROW_LANES(float_mul_add, (vf32)v_load(to + at) + x * y)

UNROLLED_LANES(float_add, x + y)
UNROLLED_LANES(float_sub, x - y)
UNROLLED_LANES(float_mul, (x) * (y))
MAP_LANES(float_div, float, x / y)
MAP_LANES(float_max, float, larger_or_nan(x, y))
MAP_LANES(float_min, float, smaller_or_nan(x, y))
MAP_LANES(float_mul_add, float, d + x * y)
MAP_LANES(float_add_relu, float, larger_or_nan(x + y, 0))
MAP_LANES(float_sub_relu, float, larger_or_nan(x - y, 0))
MAP_LANES(float_scale_add, float, y + x * d)
MAP_LANES(float_scale_add_relu, float, larger_or_nan(y + x * d, 0))
MAP_LANES(float_leaky_relu, float, x >= 0 ? x : x * y)
MAP_UNARY_LANES(float_abs, float, fabsf(x))
MAP_UNARY_LANES(float_relu, float, larger_or_nan(x, 0))
MAP_UNARY_LANES(float_sign, float, (x > 0) - (x < 0))
MAP_UNARY_LANES(float_reciprocal, float, 1 / x)
MAP_UNARY_LANES(float_sqrt, float, sqrtf(x))
MAP_UNARY_LANES(float_rsqrt, float, 1 / sqrtf(x))
MAP_UNARY_LANES(float_floor, float, floorf(x))
MAP_UNARY_LANES(float_ceil, float, ceilf(x))
MAP_UNARY_LANES(float_round, float, rintf(x))
MAP_UNARY_LANES(float_trunc, float, truncf(x))
MAP_UNARY_LANES(float_frac, float, x - truncf(x))

ALWAYS_INLINE float float_of(uint64_t bits)
{
    const uint32_t low = (uint32_t)bits;
    float value;
    memcpy(&value, &low, sizeof value);
    return value;
}

/* The device's estimates see only the leading bits of the fraction. They are the function of the
 * middle of that interval, rounded to 9 bits. Zeros, subnormals and infinities stay exact. */
ALWAYS_INLINE float with_fraction(float x, int kept, uint32_t added, uint32_t last)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    const uint32_t half_step = 1U << (FLT_MANT_DIG - 2 - kept);
    const uint32_t cut = ((bits + added * half_step) & -(2 * half_step)) | last * half_step;
    const bool is_normal = (bits >> (FLT_MANT_DIG - 1) & 0xff) - 1 < 0xfe;
    return float_of(is_normal ? cut : bits);
}
#define MIDDLE(x, kept) with_fraction(x, kept, 0, 1)
#define NINE_BITS(x) with_fraction(x, 8, 1, 0)

MAP_UNARY_LANES(float_reciprocal_estimate, float, NINE_BITS(1 / MIDDLE(x, 8)))
MAP_UNARY_LANES(float_rsqrt_estimate, float, NINE_BITS(1 / sqrtf(MIDDLE(x, 7))))

ASC_LANES(float_progression)
{
    const double step = float_of(args->scalar), first = float_of(args->first);
    const int32_t position = (int32_t)args->position;
    EACH_LANE(i, count)
        ((float *)dst)[i] = (float)(first + (position + (int32_t)i) * step);
}

static void map_libm(float (*function)(float, float), float *to, const float *xs, const float *ys,
                     size_t count, float y)
{
    for (size_t i = 0; i < count; i++)
        to[i] = function(xs[i], ys ? ys[i] : y);
}

ASC_LANES(float_fmod)
{
    map_libm(fmodf, dst, a, b, count, float_of(args->scalar));
}

#if defined(HAVE_SLEEF) && defined(ASC_SIMD_AVX512) && defined(__AVX512F__)
#define SLEEF(name, ulps) Sleef_##name##f16_##ulps##avx512f
#elif defined(HAVE_SLEEF) && defined(ASC_SIMD_AVX2)
#define SLEEF(name, ulps) Sleef_##name##f8_##ulps##avx2
#elif defined(HAVE_SLEEF) && defined(ASC_SIMD_NEON)
#define SLEEF(name, ulps) Sleef_##name##f4_##ulps##advsimd
#endif

#ifdef SLEEF
#include <sleef.h>

ALWAYS_INLINE vf32 load_some(const float *from, size_t count)
{
    vf32 value = {0};
    if (count >= LANES_32)
        memcpy(&value, from, sizeof value);
    else
        memcpy(&value, from, count * sizeof(float));
    return value;
}

ALWAYS_INLINE void store_some(float *to, vf32 value, size_t count)
{
    if (count >= LANES_32)
        memcpy(to, &value, sizeof value);
    else
        memcpy(to, &value, count * sizeof(float));
}

/* Some of SLEEF's functions give up early and return infinity; `fallback` then has the last word.
 */
static void map_sleef(vf32 (*function)(vf32), float (*fallback)(float), float *to, const float *xs,
                      size_t count)
{
    for (size_t at = 0; at < count; at += LANES_32) {
        const vf32 x = load_some(xs + at, count - at);
        vf32 y = function(x);
        if (fallback && v_any((y == INFINITY) | (y == -INFINITY)))
            for (int lane = 0; lane < LANES_32; lane++)
                y[lane] = isinf(y[lane]) ? fallback(x[lane]) : y[lane];
        store_some(to + at, y, count - at);
    }
}

#define MATH_LANES(name, function, ulps, gives_up)                                                 \
    static vf32 sleef_##name(vf32 x)                                                               \
    {                                                                                              \
        return SLEEF(function, ulps)(x);                                                           \
    }                                                                                              \
    ASC_LANES(float_##name)                                                                        \
    {                                                                                              \
        map_sleef(sleef_##name, (gives_up) ? function##f : NULL, dst, a, count);                   \
    }

ASC_LANES(float_power)
{
    const vf32 scalar = float_of(args->scalar) - (vf32){0};
    for (size_t at = 0; at < count; at += LANES_32) {
        const vf32 y = b ? load_some((const float *)b + at, count - at) : scalar;
        const vf32 x = load_some((const float *)a + at, count - at);
        store_some((float *)dst + at, SLEEF(pow, u10)(x, y), count - at);
    }
}
#else
#define MATH_LANES(name, function, ulps, gives_up)                                                 \
    ASC_LANES(float_##name)                                                                        \
    {                                                                                              \
        for (size_t i = 0; i < count; i++)                                                         \
            ((float *)dst)[i] = function##f(((const float *)a)[i]);                                \
    }

ASC_LANES(float_power)
{
    map_libm(powf, dst, a, b, count, float_of(args->scalar));
}
#endif

MATH_LANES(exp, exp, u10, false)
MATH_LANES(ln, log, u10, false)
MATH_LANES(log2, log2, u10, false)
MATH_LANES(log10, log10, u10, false)
MATH_LANES(sin, sin, u10, false)
MATH_LANES(cos, cos, u10, false)
MATH_LANES(tan, tan, u10, false)
MATH_LANES(asin, asin, u10, false)
MATH_LANES(acos, acos, u10, false)
MATH_LANES(atan, atan, u10, false)
MATH_LANES(tanh, tanh, u10, false)
MATH_LANES(atanh, atanh, u10, false)
MATH_LANES(erf, erf, u10, false)
MATH_LANES(erfc, erfc, u15, false)
MATH_LANES(sinh, sinh, u10, true)
MATH_LANES(cosh, cosh, u10, true)
MATH_LANES(asinh, asinh, u10, true)
MATH_LANES(acosh, acosh, u10, true)

/* From e^-|x|, which cannot overflow. */
ASC_LANES(float_sigmoid)
{
    for (size_t at = 0; at < count; at += ASC_PIECE) {
        const size_t length = asc_min_u64(count - at, ASC_PIECE);
        const float *xs = (const float *)a + at;
        float decay[ASC_PIECE];
        EACH_LANE(i, length)
            decay[i] = -fabsf(xs[i]);
        float_exp(decay, decay, NULL, NULL, length, args);
        EACH_LANE(i, length)
            ((float *)dst)[at + i] = (xs[i] < 0 ? decay[i] : 1) / (1 + decay[i]);
    }
}

#define float_and NULL
#define float_or NULL
#define float_xor NULL
#define float_not NULL
#define float_shift_left NULL
#define float_shift_right NULL
#define float_shift_right_rounded NULL
#define FLOAT_ENTRY(constant, value, name, sources, classic, wide) [constant] = float_##name,

const asc_typed_lanes ASC_SIMD_NAME(asc_float_lanes) = {
    {ASC_VECTOR_OP_TABLE(FLOAT_ENTRY)},
    float_compare,
    float_select,
    float_duplicate,
    float_progression,
    {NULL, float_add_relu, float_sub_relu, float_scale_add, float_scale_add_relu},
    float_reciprocal_estimate,
    float_rsqrt_estimate,
    {[ASC_ADD] = float_add_rows,
     [ASC_SUB] = float_sub_rows,
     [ASC_MUL] = float_mul_rows,
     [ASC_MUL_ADD] = float_mul_add_rows}};
