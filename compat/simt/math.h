// SIMT's math library under its C names. What C has is declared here, because a kernel may be named
// after a function in <math.h>. The rest are templates, which give way to any other declaration.
#ifndef ASCCPU_COMPAT_SIMT_MATH_H
#define ASCCPU_COMPAT_SIMT_MATH_H

#include "vectors.h"

#include <asccpu/special.h>

// X(its name in C without the f, its name in Simt)
// clang-format off
#define ASC_COMPAT_LIBM_OF_ONE(X)                                                                  \
    X(acos, Acos) X(acosh, Acosh) X(asin, Asin) X(asinh, Asinh) X(atan, Atan) X(atanh, Atanh)      \
    X(cbrt, Cbrt) X(ceil, Ceil) X(cos, Cos) X(cosh, Cosh) X(erf, Erf) X(erfc, Erfc) X(exp, Exp)    \
    X(exp2, Exp2) X(exp10, Exp10) X(expm1, Expm1) X(floor, Floor) X(j0, J0) X(j1, J1)              \
    X(lgamma, Lgamma) X(log, Log) X(log2, Log2) X(log10, Log10) X(log1p, Log1p) X(logb, Logb)      \
    X(nearbyint, NearbyInt) X(rint, Rint) X(round, Round) X(sin, Sin) X(sinh, Sinh) X(sqrt, Sqrt)  \
    X(tan, Tan) X(tanh, Tanh) X(tgamma, Tgamma) X(trunc, Trunc) X(y0, Y0) X(y1, Y1)
#define ASC_COMPAT_LIBM_OF_TWO(X)                                                                  \
    X(atan2, Atan2) X(copysign, CopySign) X(fdim, Fdim) X(fmod, Mod) X(hypot, Hypot)               \
    X(nextafter, NextAfter) X(pow, Pow) X(remainder, Remainder)
// clang-format on
// X(the same two, what it is)
// clang-format off
#define ASC_COMPAT_SPECIAL(X)                                                                      \
    X(sinpi, Sinpi, asc_sinpi(x)) X(cospi, Cospi, asc_cospi(x)) X(tanpi, Tanpi, asc_tanpi(x))      \
    X(erfinv, Erfinv, asc_erfinv(x)) X(erfcinv, Erfcinv, asc_erfcinv(x))                           \
    X(erfcx, Erfcx, asc_erfcx(x)) X(normcdf, Normcdf, asc_normcdf(x))                              \
    X(normcdfinv, Normcdfinv, asc_normcdfinv(x)) X(cyl_bessel_i0, CylBesselI0, asc_bessel_i0(x))   \
    X(cyl_bessel_i1, CylBesselI1, asc_bessel_i1(x)) X(rsqrt, Rsqrt, 1 / sqrtf(x))                  \
    X(rcbrt, Rcbrt, 1 / cbrtf(x))
// clang-format on

extern "C" {
#define ASC_COMPAT_DECLARE_ONE(name, Name) float name##f(float) noexcept;
#define ASC_COMPAT_DECLARE_TWO(name, Name) float name##f(float, float) noexcept;
ASC_COMPAT_LIBM_OF_ONE(ASC_COMPAT_DECLARE_ONE)
ASC_COMPAT_LIBM_OF_TWO(ASC_COMPAT_DECLARE_TWO)
float fabsf(float) noexcept;
float fmaxf(float, float) noexcept;
float fminf(float, float) noexcept;
float fmaf(float, float, float) noexcept;
float frexpf(float, int *) noexcept;
float ldexpf(float, int) noexcept;
float scalbnf(float, int) noexcept;
float scalblnf(float, long) noexcept;
float modff(float, float *) noexcept;
float remquof(float, float, int *) noexcept;
float jnf(int, float) noexcept;
float ynf(int, float) noexcept;
void sincosf(float, float *, float *) noexcept;
int ilogbf(float) noexcept;
long lrintf(float) noexcept;
long lroundf(float) noexcept;
long long llrintf(float) noexcept;
long long llroundf(float) noexcept;
long labs(long) noexcept;
long long llabs(long long) noexcept;
}

#define ASC_COMPAT_WEAK(Result, name, parameters, ...)                                             \
    template <int = 0> Result name parameters                                                      \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define ASC_COMPAT_DEFINE_ONE(name, Name, value) ASC_COMPAT_WEAK(float, name##f, (float x), value)
ASC_COMPAT_SPECIAL(ASC_COMPAT_DEFINE_ONE)

namespace asc_compat {
template <typename... Values> double length(Values... values)
{
    const float all[] = {values...};
    return asc_length(all, sizeof...(values));
}
} // namespace asc_compat

ASC_COMPAT_WEAK(bool, isnan, (float x), __builtin_isnan(x))
ASC_COMPAT_WEAK(bool, isinf, (float x), __builtin_isinf(x))
ASC_COMPAT_WEAK(bool, isfinite, (float x), __builtin_isfinite(x))
ASC_COMPAT_WEAK(int, signbit, (float x), __builtin_signbit(x) != 0)
ASC_COMPAT_WEAK(bool, __isnan, (float x), __builtin_isnan(x))
ASC_COMPAT_WEAK(bool, __isinf, (float x), __builtin_isinf(x))
ASC_COMPAT_WEAK(bool, __isfinite, (float x), __builtin_isfinite(x))
ASC_COMPAT_WEAK(void, sincospif, (float x, float *s, float *c), *s = asc_sinpi(x),
                *c = asc_cospi(x), void())
ASC_COMPAT_WEAK(float, fdividef, (float x, float y), x / y)
ASC_COMPAT_WEAK(float, rhypotf, (float x, float y), 1 / asc_compat::length(x, y))
ASC_COMPAT_WEAK(float, norm3df, (float x, float y, float z), asc_compat::length(x, y, z))
ASC_COMPAT_WEAK(float, rnorm3df, (float x, float y, float z), 1 / asc_compat::length(x, y, z))
ASC_COMPAT_WEAK(float, norm4df, (float x, float y, float z, float w),
                asc_compat::length(x, y, z, w))
ASC_COMPAT_WEAK(float, rnorm4df, (float x, float y, float z, float w),
                1 / asc_compat::length(x, y, z, w))
ASC_COMPAT_WEAK(float, normf, (int count, const float *values), asc_length(values, count))
ASC_COMPAT_WEAK(float, rnormf, (int count, const float *values), 1 / asc_length(values, count))

// The compiler's own. <math.h> declares these names and the C library does not define them.
#define __expf(x) expf(x)
#define __logf(x) logf(x)
#define __powf(x, y) powf(x, y)
#define __sqrtf(x) sqrtf(x)
#define __fabsf(x) fabsf(x)
#define __floorf(x) floorf(x)
#define __ceilf(x) ceilf(x)
#define __rintf(x) rintf(x)
#define __roundf(x) roundf(x)
#define __fmaxf(x, y) fmaxf(x, y)
#define __fminf(x, y) fminf(x, y)

#define ASC_COMPAT_EXTREMES(prefix, T)                                                             \
    ASC_COMPAT_WEAK(T, prefix##max, (T a, T b), a < b ? b : a)                                     \
    ASC_COMPAT_WEAK(T, prefix##min, (T a, T b), b < a ? b : a)
ASC_COMPAT_EXTREMES(ll, long long)
ASC_COMPAT_EXTREMES(ull, unsigned long long)
ASC_COMPAT_EXTREMES(u, unsigned)

// The 16-bit floats, alone and in pairs.
#define ASC_COMPAT_FOR_HALVES template <int BITS, typename H = asc_compat::Float16<BITS>>
#define ASC_COMPAT_HALF_FUNCTION(name, value)                                                      \
    ASC_COMPAT_FOR_HALVES H h##name(asc_compat::Float16<BITS> x)                                   \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    template <typename H> asc_compat::Short<H, 2> h2##name(asc_compat::Short<H, 2> both)           \
    {                                                                                              \
        return {h##name(both.x), h##name(both.y)};                                                 \
    }
#define ASC_COMPAT_AS_FLOAT(name) ASC_COMPAT_HALF_FUNCTION(name, name##f(x))
ASC_COMPAT_AS_FLOAT(ceil)
ASC_COMPAT_AS_FLOAT(cos)
ASC_COMPAT_AS_FLOAT(exp)
ASC_COMPAT_AS_FLOAT(exp2)
ASC_COMPAT_AS_FLOAT(exp10)
ASC_COMPAT_AS_FLOAT(floor)
ASC_COMPAT_AS_FLOAT(log)
ASC_COMPAT_AS_FLOAT(log2)
ASC_COMPAT_AS_FLOAT(log10)
ASC_COMPAT_AS_FLOAT(rint)
ASC_COMPAT_AS_FLOAT(rsqrt)
ASC_COMPAT_AS_FLOAT(sin)
ASC_COMPAT_AS_FLOAT(sqrt)
ASC_COMPAT_AS_FLOAT(tanh)
ASC_COMPAT_AS_FLOAT(trunc)
ASC_COMPAT_HALF_FUNCTION(rcp, 1 / float(x))

ASC_COMPAT_WEAK(bool, __hisnan, (float x), __builtin_isnan(x))
ASC_COMPAT_WEAK(bool, __hisinf, (float x), __builtin_isinf(x))
template <typename H> H __habs(H x)
{
    return fabsf(x);
}
template <typename H> H __hmax(H x, H y)
{
    return fmaxf(x, y);
}
template <typename H> H __hmin(H x, H y)
{
    return fminf(x, y);
}
template <typename H> H __hfma(H x, H y, H z)
{
    return double(x) * double(y) + double(z);
}

#endif
