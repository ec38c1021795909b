// SIMT's conversions, named __FROM2TO_MODE, and its reinterpretations.
#ifndef ASCCPU_COMPAT_SIMT_CONVERSIONS_H
#define ASCCPU_COMPAT_SIMT_CONVERSIONS_H

#include "../registers/cast.h"
#include "vectors.h"

namespace asc_compat {

// From a type to itself it rounds to a whole number. Integers always saturate.
template <typename To, typename From> To convert(From value, asc_round_mode mode, bool saturate)
{
    if constexpr (ElementsOf<To>::count == 2) {
        using Element = typename ElementsOf<To>::Type;
        return {convert<Element>(value.x, mode, saturate),
                convert<Element>(value.y, mode, saturate)};
    } else {
        return from_bits<To>(asc_lane_convert(lane_type<To>(), lane_type<From>(), bits_of(value),
                                              mode, saturate || std::is_integral_v<To>));
    }
}

} // namespace asc_compat

#define ASC_COMPAT_CONVERSION(name, From, To, mode, saturate)                                      \
    template <int = 0> To name(From value)                                                         \
    {                                                                                              \
        return asc_compat::convert<To>(value, mode, saturate);                                     \
    }
#define ASC_COMPAT_IN_MODE(name, From, To, mode)                                                   \
    ASC_COMPAT_CONVERSION(name, From, To, mode, false)                                             \
    ASC_COMPAT_CONVERSION(name##_sat, From, To, mode, true)
#define ASC_COMPAT_CONVERSIONS(name, From, To)                                                     \
    ASC_COMPAT_IN_MODE(name##_rn, From, To, ASC_CAST_RINT)                                         \
    ASC_COMPAT_IN_MODE(name##_rz, From, To, ASC_CAST_TRUNC)                                        \
    ASC_COMPAT_IN_MODE(name##_rd, From, To, ASC_CAST_FLOOR)                                        \
    ASC_COMPAT_IN_MODE(name##_ru, From, To, ASC_CAST_CEIL)                                         \
    ASC_COMPAT_IN_MODE(name##_rna, From, To, ASC_CAST_ROUND)
#define ASC_COMPAT_BOTH_WAYS(a, A, b, B)                                                           \
    ASC_COMPAT_CONVERSIONS(__##a##2##b, A, B)                                                      \
    ASC_COMPAT_CONVERSIONS(__##b##2##a, B, A)
#define ASC_COMPAT_WITH_INTEGERS(name, T)                                                          \
    ASC_COMPAT_CONVERSIONS(__##name##2##name, T, T)                                                \
    ASC_COMPAT_BOTH_WAYS(name, T, int, int)                                                        \
    ASC_COMPAT_BOTH_WAYS(name, T, uint, unsigned)                                                  \
    ASC_COMPAT_BOTH_WAYS(name, T, ll, long long)                                                   \
    ASC_COMPAT_BOTH_WAYS(name, T, ull, unsigned long long)

ASC_COMPAT_WITH_INTEGERS(float, float)
ASC_COMPAT_WITH_INTEGERS(half, half)
ASC_COMPAT_WITH_INTEGERS(bfloat16, bfloat16_t)
ASC_COMPAT_BOTH_WAYS(half, half, bfloat16, bfloat16_t)
ASC_COMPAT_CONVERSIONS(__float2half, float, half)
ASC_COMPAT_CONVERSIONS(__float2bfloat16, float, bfloat16_t)
ASC_COMPAT_CONVERSIONS(__float22half2, float2, half2)
ASC_COMPAT_CONVERSIONS(__float22bfloat162, float2, bfloat16x2_t)
ASC_COMPAT_IN_MODE(__float2half_ro, float, half, ASC_CAST_ODD)
ASC_COMPAT_IN_MODE(__float22half2_ro, float2, half2, ASC_CAST_ODD)
ASC_COMPAT_IN_MODE(__float22hif82_rna, float2, hifloat8x2_t, ASC_CAST_ROUND)
ASC_COMPAT_IN_MODE(__half22hif82_rna, half2, hifloat8x2_t, ASC_CAST_ROUND)

#define ASC_COMPAT_EXACT(name, From, To) ASC_COMPAT_CONVERSION(name, From, To, ASC_CAST_NONE, false)
ASC_COMPAT_EXACT(__half22float2, half2, float2)
ASC_COMPAT_EXACT(__bfloat1622float2, bfloat16x2_t, float2)
ASC_COMPAT_EXACT(__hif822float2, hifloat8x2_t, float2)
ASC_COMPAT_EXACT(__hif822half2, hifloat8x2_t, half2)
ASC_COMPAT_EXACT(__e4m3x22float2, float8_e4m3x2_t, float2)
ASC_COMPAT_EXACT(__e5m2x22float2, float8_e5m2x2_t, float2)

#define ASC_COMPAT_SMALL(Result, name, parameters, ...)                                            \
    inline Result name parameters                                                                  \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define ASC_COMPAT_HYBRID(name, From, dtype, saturate)                                             \
    ASC_COMPAT_SMALL(                                                                              \
        hifloat8x2_t, name, (From both),                                                           \
        {asc_compat::from_bits<hifloat8_t>(asc_hifloat8_hybrid(both.x, dtype, saturate)),          \
         asc_compat::from_bits<hifloat8_t>(asc_hifloat8_hybrid(both.y, dtype, saturate))})
ASC_COMPAT_HYBRID(__float22hif82_rh, float2, ASC_FLOAT32, false)
ASC_COMPAT_HYBRID(__float22hif82_rh_sat, float2, ASC_FLOAT32, true)
ASC_COMPAT_HYBRID(__half22hif82_rh, half2, ASC_FLOAT16, false)
ASC_COMPAT_HYBRID(__half22hif82_rh_sat, half2, ASC_FLOAT16, true)

enum __asc_fp8_interpretation_t { __ASC_E4M3, __ASC_E5M2 };
enum __asc_saturation_t { __ASC_NOSAT, __ASC_SATFINITE };
using __asc_fp8x2_storage_t = uint16_t;

inline uint16_t __asc_cvt_float2_to_fp8x2(float2 both, __asc_saturation_t saturate,
                                          __asc_fp8_interpretation_t format)
{
    return format == __ASC_E4M3
               ? asc_compat::bits_of(
                     asc_compat::convert<float8_e4m3x2_t>(both, ASC_CAST_RINT, saturate))
               : asc_compat::bits_of(
                     asc_compat::convert<float8_e5m2x2_t>(both, ASC_CAST_RINT, saturate));
}

#define ASC_COMPAT_PAIRS(name, T)                                                                  \
    ASC_COMPAT_SMALL(T, __float2##name, (float value), value)                                      \
    ASC_COMPAT_SMALL(float, __##name##2float, (T value), value)                                    \
    ASC_COMPAT_SMALL(name##2, __floats2##name##2_rn, (float x, float y), {x, y})                   \
    ASC_COMPAT_SMALL(name##2, __float2##name##2_rn, (float x), {x, x})                             \
    ASC_COMPAT_SMALL(name##2, __##name##2##name##2, (T x), {x, x})                                 \
    ASC_COMPAT_SMALL(name##2, __halves2##name##2, (T x, T y), {x, y})                              \
    ASC_COMPAT_SMALL(float, __low2float, (name##2 both), both.x)                                   \
    ASC_COMPAT_SMALL(float, __high2float, (name##2 both), both.y)                                  \
    ASC_COMPAT_SMALL(T, __low2##name, (name##2 both), both.x)                                      \
    ASC_COMPAT_SMALL(T, __high2##name, (name##2 both), both.y)                                     \
    ASC_COMPAT_SMALL(name##2, __low2##name##2, (name##2 both), {both.x, both.x})                   \
    ASC_COMPAT_SMALL(name##2, __high2##name##2, (name##2 both), {both.y, both.y})                  \
    ASC_COMPAT_SMALL(name##2, __lowhigh2highlow, (name##2 both), {both.y, both.x})                 \
    ASC_COMPAT_SMALL(name##2, __lows2##name##2, (name##2 a, name##2 b), {a.x, b.x})                \
    ASC_COMPAT_SMALL(name##2, __highs2##name##2, (name##2 a, name##2 b), {a.y, b.y})
ASC_COMPAT_PAIRS(half, half)
ASC_COMPAT_PAIRS(bfloat16, bfloat16_t)

#define ASC_COMPAT_SAME_BITS(a, A, b, B)                                                           \
    ASC_COMPAT_SMALL(B, __##a##_as_##b, (A value), __builtin_bit_cast(B, value))                   \
    ASC_COMPAT_SMALL(A, __##b##_as_##a, (B value), __builtin_bit_cast(A, value))
ASC_COMPAT_SAME_BITS(float, float, int, int)
ASC_COMPAT_SAME_BITS(float, float, uint, unsigned)
ASC_COMPAT_SAME_BITS(half, half, ushort, uint16_t)
ASC_COMPAT_SAME_BITS(bfloat16, bfloat16_t, ushort, uint16_t)

#endif
