/* The 950's floats of 8 and 4 bits, which travel as their bits. */
#ifndef ASCCPU_MINIFLOAT_H
#define ASCCPU_MINIFLOAT_H

#include <asccpu/cast.h>

typedef enum asc_minifloat {
    ASC_E4M3 = 64,     /* up to 448; no infinity */
    ASC_E5M2 = 65,     /* up to 57344 */
    ASC_HIFLOAT8 = 66, /* up to 32768; the further from 1, the fewer digits */
    ASC_E8M0 = 67,     /* a power of two with no sign */
    ASC_E2M1 = 68,     /* up to 6; no infinity or NaN */
    ASC_E1M2 = 69      /* up to 1.75, likewise */
} asc_minifloat;

/* Exact. NaN for a value that is no format. */
ASC_API float asc_minifloat_to_float(asc_minifloat format, uint8_t bits);

/* Past the largest value lies infinity, or NaN where there is none. With `saturate`, and always for
 * the 4-bit formats, the largest value takes their place and NaN becomes 0. HiFloat8 rounds ties
 * away from zero in every mode, and E8M0 drops the sign and the fraction. */
ASC_API uint8_t asc_minifloat_from_float(asc_minifloat format, float value, asc_round_mode mode,
                                         bool saturate);

/* CAST_HYBRID: outside [1/8, 16), the value's own last bits are the threshold for rounding up.
 * `source` is the dtype that it had, float32 or float16. */
ASC_API uint8_t asc_hifloat8_hybrid(float value, asc_dtype source, bool saturate);

#endif
