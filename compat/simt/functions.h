// SIMT's math library under the names of namespace Simt. It computes in float.
#ifndef ASCCPU_COMPAT_SIMT_FUNCTIONS_H
#define ASCCPU_COMPAT_SIMT_FUNCTIONS_H

#include "../kernel/debug.h"
#include "conversions.h"
#include "math.h"

namespace AscendC::Simt {

using AscendC::PRINTF, AscendC::printf;

// A tensor must not match, where a kernel has both namespaces open.
#define ASC_COMPAT_SIMT(Result, Name, parameters, ...)                                             \
    template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, float>>>            \
    Result Name parameters                                                                         \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define ASC_COMPAT_SIMT_OF_ONE(name, Name, ...) ASC_COMPAT_SIMT(T, Name, (T x), name##f(x))
#define ASC_COMPAT_SIMT_OF_TWO(name, Name) ASC_COMPAT_SIMT(T, Name, (T x, T y), name##f(x, y))
ASC_COMPAT_LIBM_OF_ONE(ASC_COMPAT_SIMT_OF_ONE)
ASC_COMPAT_SPECIAL(ASC_COMPAT_SIMT_OF_ONE)
ASC_COMPAT_LIBM_OF_TWO(ASC_COMPAT_SIMT_OF_TWO)
ASC_COMPAT_SIMT_OF_TWO(rhypot, Rhypot)

ASC_COMPAT_SIMT(bool, IsNan, (T x), __builtin_isnan(float(x)))
ASC_COMPAT_SIMT(bool, IsInf, (T x), __builtin_isinf(float(x)))
ASC_COMPAT_SIMT(bool, IsFinite, (T x), __builtin_isfinite(float(x)))
ASC_COMPAT_SIMT(T, Abs, (T x), std::is_integral_v<T> ? T(x < 0 ? -x : x) : T(fabsf(x)))
ASC_COMPAT_SIMT(T, Max, (T x, T y), x < y || x != x ? y : x)
ASC_COMPAT_SIMT(T, Min, (T x, T y), y < x || x != x ? y : x)
ASC_COMPAT_SIMT(T, Fma, (T x, T y, T z), fmaf(x, y, z))
ASC_COMPAT_SIMT(int, Ilogb, (T x), ilogbf(x))
ASC_COMPAT_SIMT(T, Ldexp, (T x, int exponent), ldexpf(x, exponent))
ASC_COMPAT_SIMT(T, ScaLbn, (T x, long exponent), scalblnf(x, exponent))
ASC_COMPAT_SIMT(T, Frexp, (T x, int &exponent), frexpf(x, &exponent))
ASC_COMPAT_SIMT(T, RemQuo, (T x, T y, int *quotient), remquof(x, y, quotient))
ASC_COMPAT_SIMT(void, Sincos, (T x, T &s, T &c), s = sinf(x), c = cosf(x), void())
ASC_COMPAT_SIMT(void, Sincospi, (T x, T &s, T &c), s = asc_sinpi(x), c = asc_cospi(x), void())
ASC_COMPAT_SIMT(T, Norm3d, (T x, T y, T z), norm3df(x, y, z))
ASC_COMPAT_SIMT(T, Rnorm3d, (T x, T y, T z), rnorm3df(x, y, z))
ASC_COMPAT_SIMT(T, Norm4d, (T x, T y, T z, T w), norm4df(x, y, z, w))
ASC_COMPAT_SIMT(T, Rnorm4d, (T x, T y, T z, T w), rnorm4df(x, y, z, w))
ASC_COMPAT_SIMT(float, Norm, (T count, const float *values), normf(count, values))
ASC_COMPAT_SIMT(float, Rnorm, (T count, const float *values), rnormf(count, values))
ASC_COMPAT_SIMT(float, Jn, (T order, float x), jnf(order, x))
ASC_COMPAT_SIMT(float, Yn, (T order, float x), ynf(order, x))

enum class SatMode { NO_SAT, SAT };

template <typename To, typename From, RoundMode mode, SatMode saturation = SatMode::NO_SAT>
To Cast(From value)
{
    return asc_compat::convert<To>(value, asc_compat::round_mode_of(mode),
                                   saturation == SatMode::SAT);
}

} // namespace AscendC::Simt

#endif
