/* Inside a kernel: Cast. docs/kernel-api.md lists the pairs of dtypes that each platform has. */
#ifndef ASCCPU_CAST_H
#define ASCCPU_CAST_H

#include <asccpu/extent.h>
#include <asccpu/scalar.h>

typedef enum asc_round_mode {
    ASC_CAST_NONE = 0, /* as RINT wherever something is lost */
    ASC_CAST_RINT = 1, /* to nearest, ties to even */
    ASC_CAST_FLOOR = 2,
    ASC_CAST_CEIL = 3,
    ASC_CAST_ROUND = 4, /* to nearest, ties away from zero */
    ASC_CAST_TRUNC = 5,
    ASC_CAST_ODD = 6 /* to the neighbour with an odd last bit; float32 to float16 only */
} asc_round_mode;

/* Integers saturate, and take NaN for 0. Floats overflow as IEEE 754 says for the mode. float32 to
 * float32 rounds to a whole number, unless the mode is NONE. int32 to float16 ignores the mode and
 * multiplies by the block's scale. In a repeat, the narrower operand fills fewer than 8 blocks. */
ASC_API void asc_cast_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                         asc_extent extent);
#define asc_cast(dst, src, mode, ...) asc_cast_at(ASC_HERE, dst, src, mode, ASC_EXTENT(__VA_ARGS__))

/* The same, but an integer result keeps its low bits, as with bit 59 of the control register set.
 */
ASC_API void asc_cast_wrapping_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                                  asc_extent extent);

/* Between float16 and 4-bit integers, which lie two to a byte of an int8 or uint8 tensor, the low
 * half first. The direction follows from the dtypes. Counts and masks must keep bytes whole. */
ASC_API void asc_cast_int4_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                              asc_extent extent);
#define asc_cast_int4(dst, src, mode, ...)                                                         \
    asc_cast_int4_at(ASC_HERE, dst, src, mode, ASC_EXTENT(__VA_ARGS__))

/* SetDeqScale: that scale, rounded to float16. A block starts with 1. */
ASC_API void asc_set_cast_scale_at(asc_site site, double scale);
#define asc_set_cast_scale(scale) asc_set_cast_scale_at(ASC_HERE, scale)

#endif
