// The device's element types, and our dtype for each C++ type.
#ifndef ASCCPU_COMPAT_KERNEL_NUMBERS_H
#define ASCCPU_COMPAT_KERNEL_NUMBERS_H

#include "language.h"

#include <asccpu/scalar.h>

// The CPU's own conversions give the same bits, but for a NaN.
#if defined(__FLT16_MAX__) && (defined(__F16C__) || defined(__aarch64__))
#define ASC_COMPAT_CPU_HALF
#endif

namespace asc_compat {

// A 16-bit float. Arithmetic happens in float, and rounds where the result is stored.
template <int FRACTION_BITS> class Float16 {
  public:
    Float16() = default;
    template <typename T, typename = decltype(static_cast<double>(std::declval<T>()))>
    constexpr Float16(T value)
        : bits_(std::is_same_v<T, float> ? narrow_float(static_cast<double>(value))
                                         : narrow(static_cast<double>(value)))
    {
    }
    operator float() const
    {
        if constexpr (FRACTION_BITS == 7)
            return __builtin_bit_cast(float, uint32_t{bits_} << 16);
#ifdef ASC_COMPAT_CPU_HALF
        if ((bits_ & ~SIGN) <= INFINITE)
            return __builtin_bit_cast(_Float16, bits_);
#endif
        return asc_float16_to_float(bits_);
    }
    float ToFloat() const { return *this; }

    // SIMT code reaches GM through volatile pointers. As templates, these leave the type trivial.
    operator float() const volatile { return __builtin_bit_cast(Float16, uint16_t{bits_}); }
    template <typename = void> Float16(const volatile Float16 &other) : bits_(other.bits_) {}
    template <typename = void> void operator=(Float16 other) volatile { bits_ = other.bits_; }
    void operator+=(float other) volatile { *this = *this + other; }
    void operator-=(float other) volatile { *this = *this - other; }
    void operator*=(float other) volatile { *this = *this * other; }
    void operator/=(float other) volatile { *this = *this / other; }

    constexpr Float16 operator-() const
    {
        Float16 negated = *this;
        negated.bits_ ^= SIGN;
        return negated;
    }
    Float16 &operator+=(float other) { return *this = *this + other; }
    Float16 &operator-=(float other) { return *this = *this - other; }
    Float16 &operator*=(float other) { return *this = *this * other; }
    Float16 &operator/=(float other) { return *this = *this / other; }

  private:
    static constexpr int SIGN = 0x8000, ONE = 1 << FRACTION_BITS, INFINITE = SIGN - ONE;

    // Kernels write `constexpr half`, where the library's conversion cannot be called.
    static constexpr uint16_t narrow(double value)
    {
        const uint64_t wide = __builtin_bit_cast(uint64_t, value);
        const int sign = wide >> 63 ? SIGN : 0;
        if (__builtin_isnan(value))
            return sign | INFINITE | ONE / 2;
        const int exponent = static_cast<int>(wide >> 52 & 0x7ff) - 1023 + INFINITE / ONE / 2;
        const int dropped = 52 - FRACTION_BITS + (exponent < 1 ? 1 - exponent : 0);
        if (dropped > 53)
            return sign;
        const uint64_t digits = (wide << 12 >> 12) | uint64_t{1} << 52;
        const uint64_t kept =
            (digits + (uint64_t{1} << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped;
        const uint64_t size = kept + (exponent < 1 ? 0 : exponent - 1) * ONE;
        return sign | (size < INFINITE ? size : INFINITE);
    }

    static constexpr uint16_t narrow_float(float value)
    {
        const uint32_t wide = __builtin_bit_cast(uint32_t, value);
        if (FRACTION_BITS == 7 && !__builtin_isnan(value))
            return (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
#ifdef ASC_COMPAT_CPU_HALF
        if (!__builtin_is_constant_evaluated() && !__builtin_isnan(value))
            return __builtin_bit_cast(uint16_t, static_cast<_Float16>(value));
#endif
        return narrow(value);
    }

    uint16_t bits_;
};

template <typename T> struct Complex {
    using EleType = T;
    Complex() = default;
    constexpr Complex(T real_part, T imaginary_part) : real(real_part), imag(imaginary_part) {}
    template <typename U, typename = std::enable_if_t<std::is_convertible_v<U, T>>>
    constexpr Complex(U value) : real(value), imag(0)
    {
    }
    template <typename = void>
    Complex(const volatile Complex &other) : real(other.real), imag(other.imag)
    {
    }
    template <typename = void> void operator=(Complex other) volatile
    {
        real = other.real;
        imag = other.imag;
    }
    T real, imag;
};

} // namespace asc_compat

using half = asc_compat::Float16<10>;
using bfloat16_t = asc_compat::Float16<7>;
using float16_t = half;
using float32_t = float;
#define __bf16 bfloat16_t

// Two share a byte.
struct int4b_t {
    uint8_t pair;
};

namespace AscendC {
using ::bfloat16_t, ::half, ::int4b_t;
}

// Before the 950 these names are free, and kernels define them.
#if __NPU_ARCH__ == 3510
using complex32 = asc_compat::Complex<half>;
using complex64 = asc_compat::Complex<float>;
namespace AscendC {
using ::complex32, ::complex64;
// Four share a byte, and eight.
struct int2b_t {
    uint8_t bits;
};
struct uint1b_t {
    uint8_t bits;
};
} // namespace AscendC
#endif

namespace asc_compat {

// A type that the calls cannot compute with is still moved, as an unsigned integer of its size.
template <typename Qualified> constexpr asc_dtype dtype_of()
{
    using T = Given<std::remove_cv_t<Qualified>>;
    constexpr bool is_signed = std::is_signed_v<T>, is_float = std::is_floating_point_v<T>;
    static_assert(sizeof(T) <= 16 && (sizeof(T) & (sizeof(T) - 1)) == 0,
                  "a tensor's elements take 1, 2, 4, 8 or 16 bytes");
    switch (sizeof(T)) {
    case 1:
        return is_signed ? ASC_INT8 : ASC_UINT8;
    case 2:
        return std::is_same_v<T, half>         ? ASC_FLOAT16
               : std::is_same_v<T, bfloat16_t> ? ASC_BFLOAT16
               : is_signed                     ? ASC_INT16
                                               : ASC_UINT16;
    case 4:
        return is_float ? ASC_FLOAT32 : is_signed ? ASC_INT32 : ASC_UINT32;
    case 8:
        return is_float ? ASC_FLOAT64 : is_signed ? ASC_INT64 : ASC_UINT64;
    default:
        return ASC_COMPLEX128;
    }
}

template <typename T> uint64_t bits_of(const T &value)
{
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value < sizeof bits ? sizeof value : sizeof bits);
    return bits;
}

template <typename T> T from_bits(uint64_t bits)
{
    T value;
    __builtin_memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

template <typename T> asc_scalar scalar_of(const T &value)
{
    return asc_scalar_bits(bits_of(value));
}

} // namespace asc_compat

#endif
