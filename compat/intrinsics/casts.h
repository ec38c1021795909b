// The 910B compiler's intrinsics that convert. A last letter is the rounding: r to nearest even, a
// to nearest away from zero, f down, c up, z towards zero and o to odd.
#ifndef ASCCPU_COMPAT_INTRINSICS_CASTS_H
#define ASCCPU_COMPAT_INTRINSICS_CASTS_H

#include "state.h"
#include "vector.h"

namespace asc_compat {

inline void convert(Site site, asc_local dst, asc_local src, asc_round_mode mode, asc_extent extent)
{
    constexpr uint32_t WRAPS = 59;
    (asc_control_get_at(site, WRAPS, WRAPS) ? asc_cast_wrapping_at : asc_cast_at)(site, dst, src,
                                                                                  mode, extent);
}

} // namespace asc_compat

// The parameter T only keeps these from being compiled until they are used.
#define ASC_COMPAT_VCONV(name, From, To, function, mode)                                           \
    ASC_COMPAT_INTRINSIC(                                                                          \
        vconv_##name, 2, (typename T = void), (To * dst, const From *src),                         \
        function(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), ASC_CAST_##mode, extent))
#define ASC_COMPAT_VCONV_ROUNDED(name, ...)                                                        \
    ASC_COMPAT_VCONV(name##r, __VA_ARGS__, RINT)                                                   \
    ASC_COMPAT_VCONV(name##a, __VA_ARGS__, ROUND)                                                  \
    ASC_COMPAT_VCONV(name##f, __VA_ARGS__, FLOOR)                                                  \
    ASC_COMPAT_VCONV(name##c, __VA_ARGS__, CEIL)                                                   \
    ASC_COMPAT_VCONV(name##z, __VA_ARGS__, TRUNC)
#define ASC_COMPAT_VCONV_EITHER(name, ...)                                                         \
    ASC_COMPAT_VCONV(name, __VA_ARGS__, NONE)                                                      \
    ASC_COMPAT_VCONV_ROUNDED(name, __VA_ARGS__)

ASC_COMPAT_VCONV(bf162f32, bfloat16_t, float, asc_compat::convert, NONE)
ASC_COMPAT_VCONV(deq, int32_t, half, asc_compat::convert, NONE)
ASC_COMPAT_VCONV(f162f32, half, float, asc_compat::convert, NONE)
ASC_COMPAT_VCONV(f322f16o, float, half, asc_compat::convert, ODD)
ASC_COMPAT_VCONV(s162f32, int16_t, float, asc_compat::convert, NONE)
ASC_COMPAT_VCONV(s322s16, int32_t, int16_t, asc_compat::convert, NONE)
ASC_COMPAT_VCONV(s322s64, int32_t, int64_t, asc_compat::convert, NONE)
ASC_COMPAT_VCONV(s42f16, void, half, asc_cast_int4_at, NONE)
ASC_COMPAT_VCONV(s642s32, int64_t, int32_t, asc_compat::convert, NONE)
ASC_COMPAT_VCONV(s82f16, int8_t, half, asc_compat::convert, NONE)
ASC_COMPAT_VCONV(u82f16, uint8_t, half, asc_compat::convert, NONE)
ASC_COMPAT_VCONV_EITHER(f162s4, half, void, asc_cast_int4_at)
ASC_COMPAT_VCONV_EITHER(f162s8, half, int8_t, asc_compat::convert)
ASC_COMPAT_VCONV_EITHER(f162u8, half, uint8_t, asc_compat::convert)
ASC_COMPAT_VCONV_EITHER(f322f16, float, half, asc_compat::convert)
ASC_COMPAT_VCONV_EITHER(s162f16, int16_t, half, asc_compat::convert)
ASC_COMPAT_VCONV_EITHER(s322f32, int32_t, float, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(bf162s32, bfloat16_t, int32_t, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(f162s16, half, int16_t, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(f162s32, half, int32_t, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(f322bf16, float, bfloat16_t, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(f322f32, float, float, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(f322s16, float, int16_t, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(f322s32, float, int32_t, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(f322s64, float, int64_t, asc_compat::convert)
ASC_COMPAT_VCONV_ROUNDED(s642f32, int64_t, float, asc_compat::convert)

#endif
