// The compiler's intrinsics on the bits of a word.
#ifndef ASCCPU_COMPAT_INTRINSICS_BITS_H
#define ASCCPU_COMPAT_INTRINSICS_BITS_H

#include <cstdint>

constexpr uint64_t sbitset0(uint64_t word, int64_t bit)
{
    return word & ~(uint64_t{1} << bit);
}
constexpr uint64_t sbitset1(uint64_t word, int64_t bit)
{
    return word | uint64_t{1} << bit;
}

constexpr int64_t clz(uint64_t word)
{
    return word ? __builtin_clzll(word) : 64;
}
constexpr int64_t bcnt1(uint64_t word)
{
    return __builtin_popcountll(word);
}
constexpr int64_t bcnt0(uint64_t word)
{
    return bcnt1(~word);
}
constexpr int64_t sff1(uint64_t word)
{
    return word ? __builtin_ctzll(word) : -1;
}
constexpr int64_t sff0(uint64_t word)
{
    return sff1(~word);
}

#endif
