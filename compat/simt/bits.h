// SIMT's calls on the bits of integers.
#ifndef ASCCPU_COMPAT_SIMT_BITS_H
#define ASCCPU_COMPAT_SIMT_BITS_H

#include "../kernel/numbers.h"

namespace AscendC {
namespace Simt {

template <typename T> int32_t Popc(T value)
{
    return __builtin_popcountll(asc_compat::bits_of(value));
}
template <typename T> int32_t Ffs(T value)
{
    return __builtin_ffsll(asc_compat::bits_of(value));
}
template <typename T> int32_t Clz(T value)
{
    return (value ? __builtin_clzll(asc_compat::bits_of(value)) : 64) - (64 - 8 * sizeof(T));
}
template <typename T> T Brev(T value)
{
    uint64_t reversed = 0;
    for (unsigned bit = 0; bit < 8 * sizeof(T); bit++)
        reversed = reversed << 1 | (value >> bit & 1);
    return reversed;
}

// Each four bits of `selector` pick one of the eight bytes.
template <typename T> T BytePerm(T low, T high, T selector)
{
    const uint64_t bytes = uint64_t(uint32_t(high)) << 32 | uint32_t(low);
    uint32_t picked = 0;
    for (unsigned at = 0; at < 4; at++)
        picked |= (bytes >> 8 * (selector >> 4 * at & 7) & 0xff) << 8 * at;
    return picked;
}

template <typename T> T MulHi(T a, T b)
{
    using Wide = std::conditional_t<sizeof(T) == 8, __uint128_t, uint64_t>;
    return Wide(a) * Wide(b) >> 8 * sizeof(T);
}

// Division by a constant, after Granlund and Montgomery. The dividend's top bit must be clear.
template <typename T> T UintDiv(T dividend, T magic, T shift)
{
    return (MulHi(dividend, magic) + dividend) >> shift;
}

} // namespace Simt

template <typename T> void GetUintDivMagicAndShift(T &magic, T &shift, T divisor)
{
    shift = divisor > 1 ? 64 - __builtin_clzll(divisor - 1) : 0;
    magic = divisor ? (((__uint128_t{1} << shift) - divisor) << 8 * sizeof(T)) / divisor + 1 : 0;
}

} // namespace AscendC

#define ASC_COMPAT_OF_BITS(name, Name)                                                             \
    template <typename T> auto name(T value)                                                       \
    {                                                                                              \
        return AscendC::Simt::Name(value);                                                         \
    }
ASC_COMPAT_OF_BITS(__popc, Popc)
ASC_COMPAT_OF_BITS(__ffs, Ffs)
ASC_COMPAT_OF_BITS(__clz, Clz)
ASC_COMPAT_OF_BITS(__brev, Brev)

#define ASC_COMPAT_HIGH_PRODUCT(name, T)                                                           \
    inline T name(T a, T b)                                                                        \
    {                                                                                              \
        return AscendC::Simt::MulHi(a, b);                                                         \
    }
ASC_COMPAT_HIGH_PRODUCT(__mulhi, int)
ASC_COMPAT_HIGH_PRODUCT(__umulhi, unsigned)
ASC_COMPAT_HIGH_PRODUCT(__mul64hi, long long)
ASC_COMPAT_HIGH_PRODUCT(__umul64hi, unsigned long long)

inline void __trap(ASC_CALLER)
{
    asc_trap_at(site, "the kernel called __trap");
}
template <typename A, typename B> auto __mul_i32toi64(A a, B b)
{
    using Wide =
        std::conditional_t<std::is_signed_v<decltype(a * b)>, long long, unsigned long long>;
    return static_cast<Wide>(a) * static_cast<Wide>(b);
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    return AscendC::Simt::BytePerm(low, high, selector);
}

#endif
