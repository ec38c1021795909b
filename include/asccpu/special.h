/* The functions of SIMT's math library that C's lacks. They are right to about float32's last bit,
 * and may be called anywhere. */
#ifndef ASCCPU_SPECIAL_H
#define ASCCPU_SPECIAL_H

#include <asccpu/base.h>

/* Of pi * x. */
ASC_API float asc_sinpi(float x);
ASC_API float asc_cospi(float x);
ASC_API float asc_tanpi(float x);

ASC_API float asc_erfinv(float x);
ASC_API float asc_erfcinv(float x);
/* exp(x * x) * erfc(x) */
ASC_API float asc_erfcx(float x);

/* The standard normal distribution function, and its inverse. */
ASC_API float asc_normcdf(float x);
ASC_API float asc_normcdfinv(float x);

/* The modified Bessel functions of the first kind. */
ASC_API float asc_bessel_i0(float x);
ASC_API float asc_bessel_i1(float x);

/* The Euclidean length, with no overflow on the way. */
ASC_API double asc_length(const float *values, int count);

#endif
