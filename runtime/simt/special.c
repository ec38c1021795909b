/* Special functions, computed in double so that simple methods are precise enough. */
#include <asccpu/special.h>

#include <math.h>

/* sin(pi * x) for an x that is exact: the reduction loses nothing. */
static double sine_of_turns(double x)
{
    x = remainder(x, 2);
    return sin(M_PI * (fabs(x) > 0.5 ? copysign(1, x) - x : x));
}

static double cosine_of_turns(double x)
{
    return sine_of_turns(0.5 - fabs(remainder(x, 2)));
}

float asc_sinpi(float x)
{
    return (float)sine_of_turns(x);
}

float asc_cospi(float x)
{
    return (float)cosine_of_turns(x);
}

float asc_tanpi(float x)
{
    return (float)(sine_of_turns(x) / cosine_of_turns(x));
}

/* The x with erf(x) = y, where `rest` is 1 - y without its rounding, for y in [0, 1]. Winitzki's
 * formula is within 0.2%, and each of Halley's steps triples the digits. */
static double inverse_erf(double y, double rest)
{
    if (!(rest > 0))
        return rest == 0 ? INFINITY : NAN;
    const double a = 0.147, log_term = log(rest * (1 + y)), b = 2 / (M_PI * a) + log_term / 2;
    double x = y < 0.01 ? y / M_2_SQRTPI : sqrt(sqrt(b * b - log_term / a) - b);
    for (int step = 0; step < 4; step++) {
        const double miss = y < 0.5 ? erf(x) - y : rest - erfc(x);
        x -= miss / (M_2_SQRTPI * exp(-x * x) + x * miss);
    }
    return x;
}

static double inverse_erfc(double x)
{
    return x > 1 ? -inverse_erf(x - 1, 2 - x) : inverse_erf(1 - x, x);
}

float asc_erfinv(float x)
{
    return copysignf((float)inverse_erf(fabsf(x), 1 - fabs((double)x)), x);
}

float asc_erfcinv(float x)
{
    return (float)inverse_erfc(x);
}

float asc_erfcx(float x)
{
    const double square = (double)x * x;
    if (x < 25)
        return (float)(exp(square) * erfc((double)x));
    return (float)((1 - (0.5 - (0.75 - 1.875 / square) / square) / square) * M_2_SQRTPI / 2 / x);
}

float asc_normcdf(float x)
{
    return (float)(erfc(-x * M_SQRT1_2) / 2);
}

float asc_normcdfinv(float x)
{
    return (float)(0 - M_SQRT2 * inverse_erfc(2.0 * x));
}

/* The power series. Its terms are all of one sign, and float32 overflows before 92. */
static float bessel_i(int order, float x)
{
    const double half = fmin(fabsf(x), 100) / 2;
    double term = order ? half : 1, sum = term;
    for (int k = 1; term > sum * 1e-12; k++)
        sum += term *= half * half / (k * (k + order));
    return isnan(x) ? x : (float)(order ? copysign(sum, x) : sum);
}

float asc_bessel_i0(float x)
{
    return bessel_i(0, x);
}

float asc_bessel_i1(float x)
{
    return bessel_i(1, x);
}

double asc_length(const float *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        if (isinf(values[i]))
            return INFINITY;
        sum += (double)values[i] * values[i];
    }
    return sqrt(sum);
}
