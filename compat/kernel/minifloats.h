// The 950's floats of 8 and 4 bits. Before that chip these names are free.
#ifndef ASCCPU_COMPAT_KERNEL_MINIFLOATS_H
#define ASCCPU_COMPAT_KERNEL_MINIFLOATS_H

#include "tensor.h"

#include <asccpu/minifloat.h>

namespace asc_compat {

// Of the 4-bit formats it holds two, and converts the low one.
template <asc_minifloat FORMAT> struct Minifloat {
    Minifloat() = default;
    template <typename T, typename = decltype(static_cast<float>(std::declval<T>()))>
    Minifloat(T value)
        : bits(asc_minifloat_from_float(FORMAT, static_cast<float>(value), ASC_CAST_RINT, false))
    {
    }
    operator float() const { return asc_minifloat_to_float(FORMAT, bits); }
    float ToFloat() const { return *this; }

    // As for a half.
    operator float() const volatile { return asc_minifloat_to_float(FORMAT, bits); }
    template <typename = void> Minifloat(const volatile Minifloat &other) : bits(other.bits) {}
    template <typename = void> void operator=(Minifloat other) volatile { bits = other.bits; }

    uint8_t bits;
};

template <typename T> constexpr asc_minifloat minifloat_of = asc_minifloat{};
template <asc_minifloat FORMAT> constexpr asc_minifloat minifloat_of<Minifloat<FORMAT>> = FORMAT;

} // namespace asc_compat

#if __NPU_ARCH__ == 3510
using float8_e4m3_t = asc_compat::Minifloat<ASC_E4M3>;
using float8_e5m2_t = asc_compat::Minifloat<ASC_E5M2>;
using float8_e8m0_t = asc_compat::Minifloat<ASC_E8M0>;
using hifloat8_t = asc_compat::Minifloat<ASC_HIFLOAT8>;
using float4_e2m1x2_t = asc_compat::Minifloat<ASC_E2M1>;
using float4_e1m2x2_t = asc_compat::Minifloat<ASC_E1M2>;
using __fp8e4m3 = float8_e4m3_t;
using __fp8e5m2 = float8_e5m2_t;
using __fp4e2m1x2 = float4_e2m1x2_t;
using __fp4e1m2x2 = float4_e1m2x2_t;
using fp8_e4m3fn_t = float8_e4m3_t;
using fp8_e5m2_t = float8_e5m2_t;
using fp8_e8m0_t = float8_e8m0_t;
using fp4x2_e2m1_t = float4_e2m1x2_t;
using fp4x2_e1m2_t = float4_e1m2x2_t;
template <> inline constexpr int64_t asc_compat::per_unit<fp4x2_e2m1_t> = 2;
template <> inline constexpr int64_t asc_compat::per_unit<fp4x2_e1m2_t> = 2;
template <> inline constexpr int64_t asc_compat::per_unit<AscendC::int2b_t> = 4;
template <> inline constexpr int64_t asc_compat::per_unit<AscendC::uint1b_t> = 8;
struct int4x2_t {
    uint8_t data;
};

namespace AscendC {
using ::fp4x2_e1m2_t, ::fp4x2_e2m1_t, ::fp8_e4m3fn_t, ::fp8_e5m2_t, ::fp8_e8m0_t, ::hifloat8_t;
using ::int4x2_t;
} // namespace AscendC
#endif

#endif
