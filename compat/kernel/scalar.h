// Arithmetic on single numbers.
#ifndef ASCCPU_COMPAT_KERNEL_SCALAR_H
#define ASCCPU_COMPAT_KERNEL_SCALAR_H

#include "../common/arithmetic.h"
#include "../intrinsics/bits.h"
#include "elementwise.h"

#ifndef INFINITY
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#endif

// The device's compiler has these built in. With a pack, they give way to any other declaration.
template <typename T, typename... U,
          typename = std::enable_if_t<std::is_arithmetic_v<T> && sizeof...(U) == 1>>
constexpr std::common_type_t<T, U...> min(T a, U... b)
{
    return ((b < a ? b : a), ...);
}
template <typename T, typename... U,
          typename = std::enable_if_t<std::is_arithmetic_v<T> && sizeof...(U) == 1>>
constexpr std::common_type_t<T, U...> max(T a, U... b)
{
    return ((a < b ? b : a), ...);
}
template <typename T> constexpr std::enable_if_t<std::is_arithmetic_v<T>, T> abs(T value)
{
    return value <= 0 ? 0 - value : value;
}
template <typename T> std::enable_if_t<std::is_arithmetic_v<T>, T> sqrt(T value)
{
    return static_cast<T>(__builtin_sqrtl(value));
}

namespace AscendC {

constexpr uint32_t Ceil(uint32_t value, uint32_t divisor)
{
    return divisor ? Ops::Base::CeilDiv(value, divisor) : 0;
}
constexpr int32_t CeilDivision(int32_t value, int32_t divisor)
{
    return divisor ? Ops::Base::CeilDiv(value, divisor) : 0;
}
constexpr int32_t ConstCeil(int32_t value, int32_t divisor)
{
    return CeilDivision(value, divisor);
}
constexpr uint32_t DivCeil(uint32_t value, uint32_t divisor)
{
    return Ceil(value, divisor);
}
constexpr uint32_t AlignUp(uint32_t value, uint32_t multiple)
{
    return Ceil(value, multiple) * multiple;
}

template <typename T> float ToFloat(const T &value)
{
    return static_cast<float>(value);
}
inline bfloat16_t ToBfloat16(float value)
{
    return value;
}

inline bfloat16_t Cast(float value)
{
    return value;
}
template <typename T, typename = std::enable_if_t<std::is_class_v<T>>> float Cast(const T &value)
{
    return static_cast<float>(value);
}

template <typename From, typename To, RoundMode mode>
std::enable_if_t<std::is_same_v<To, half>, To> Cast(From value)
{
    static_assert(mode == RoundMode::CAST_ODD, "a scalar becomes half by CAST_ODD alone");
    const half nearest = value;
    const uint64_t bits = asc_compat::bits_of(nearest);
    if (bits & 1 || float(nearest) == value || value != value)
        return nearest;
    return asc_compat::from_bits<half>(
        bits + (__builtin_fabsf(nearest) < __builtin_fabsf(value) ? 1 : -1));
}
template <typename From, typename To, RoundMode mode>
std::enable_if_t<std::is_same_v<To, int32_t>, To> Cast(From value)
{
    const float whole = mode == RoundMode::CAST_FLOOR   ? __builtin_floorf(value)
                        : mode == RoundMode::CAST_CEIL  ? __builtin_ceilf(value)
                        : mode == RoundMode::CAST_ROUND ? __builtin_roundf(value)
                        : mode == RoundMode::CAST_TRUNC ? value
                                                        : __builtin_rintf(value);
    const int64_t wide = asc_scalar_to_int(asc_scalar_real(whole));
    return static_cast<To>(Std::min(Std::max(wide, INT32_MIN), INT32_MAX));
}

template <typename From, typename To, RoundMode mode> To ScalarCast(From value)
{
    return Cast<From, To, mode>(value);
}

template <int bit> int64_t GetBitCount(uint64_t word)
{
    return bit ? bcnt1(word) : bcnt0(word);
}
template <int bit> int64_t GetSFFValue(uint64_t word)
{
    return bit ? sff1(word) : sff0(word);
}
inline int64_t CountLeadingZero(uint64_t word)
{
    return clz(word);
}

inline int64_t CountBitsCntSameAsSignBit(int64_t word)
{
    return word == 0 || word == -1 ? -1 : __builtin_clrsbll(word);
}

// Their older names.
template <int bit> int64_t ScalarGetCountOfValue(uint64_t word)
{
    return GetBitCount<bit>(word);
}
template <int bit> int64_t ScalarGetSFFValue(uint64_t word)
{
    return GetSFFValue<bit>(word);
}
inline int64_t ScalarCountLeadingZero(uint64_t word)
{
    return CountLeadingZero(word);
}

template <typename T, typename Bits = uint64_t> Bits GetScalarBitcodeValue(T value)
{
    return asc_compat::from_bits<Bits>(asc_compat::bits_of(value));
}

} // namespace AscendC

#endif
