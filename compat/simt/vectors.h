// The short vector types, such as float2 and int4.
#ifndef ASCCPU_COMPAT_SIMT_VECTORS_H
#define ASCCPU_COMPAT_SIMT_VECTORS_H

#include "../kernel/minifloats.h"

namespace asc_compat {

template <typename T, int COUNT> struct Short;
template <typename T> struct Short<T, 1> {
    T x;
};
template <typename T> struct Short<T, 2> {
    T x, y;
};
template <typename T> struct Short<T, 3> {
    T x, y, z;
};
template <typename T> struct Short<T, 4> {
    T x, y, z, w;
};

template <typename T, int COUNT, typename Call>
Short<T, COUNT> each_of(Call call, Short<T, COUNT> a, Short<T, COUNT> b)
{
    for (int i = 0; i < COUNT; i++)
        reinterpret_cast<T *>(&a)[i] =
            call(reinterpret_cast<T *>(&a)[i], reinterpret_cast<T *>(&b)[i]);
    return a;
}

#define ASC_COMPAT_SHORT_OPERATOR(sign)                                                            \
    template <typename T, int COUNT>                                                               \
    Short<T, COUNT> operator sign(Short<T, COUNT> a, Short<T, COUNT> b)                            \
    {                                                                                              \
        return each_of([](T x, T y) { return x sign y; }, a, b);                                   \
    }                                                                                              \
    template <typename T, int COUNT>                                                               \
    Short<T, COUNT> &operator sign##=(Short<T, COUNT> &a, Short<T, COUNT> b)                       \
    {                                                                                              \
        return a = a sign b;                                                                       \
    }
ASC_COMPAT_SHORT_OPERATOR(+)
ASC_COMPAT_SHORT_OPERATOR(-)
ASC_COMPAT_SHORT_OPERATOR(*)
ASC_COMPAT_SHORT_OPERATOR(/)

template <typename T> struct ElementsOf {
    using Type = T;
    static constexpr uint32_t count = 1;
};
template <typename T, int COUNT> struct ElementsOf<Short<T, COUNT>> {
    using Type = T;
    static constexpr uint32_t count = COUNT;
};

} // namespace asc_compat

#define ASC_COMPAT_SHORT(name, T, count, parameters, ...)                                          \
    using name##count = asc_compat::Short<T, count>;                                               \
    inline name##count make_##name##count parameters                                               \
    {                                                                                              \
        return {__VA_ARGS__};                                                                      \
    }
#define ASC_COMPAT_SHORTS(name, T)                                                                 \
    ASC_COMPAT_SHORT(name, T, 1, (T x), x)                                                         \
    ASC_COMPAT_SHORT(name, T, 2, (T x, T y), x, y)                                                 \
    ASC_COMPAT_SHORT(name, T, 3, (T x, T y, T z), x, y, z)                                         \
    ASC_COMPAT_SHORT(name, T, 4, (T x, T y, T z, T w), x, y, z, w)
ASC_COMPAT_SHORTS(char, signed char)
ASC_COMPAT_SHORTS(uchar, unsigned char)
ASC_COMPAT_SHORTS(short, short)
ASC_COMPAT_SHORTS(ushort, unsigned short)
ASC_COMPAT_SHORTS(int, int)
ASC_COMPAT_SHORTS(uint, unsigned)
ASC_COMPAT_SHORTS(long, long)
ASC_COMPAT_SHORTS(ulong, unsigned long)
ASC_COMPAT_SHORTS(longlong, long long)
ASC_COMPAT_SHORTS(ulonglong, unsigned long long)
ASC_COMPAT_SHORTS(float, float)
ASC_COMPAT_SHORT(half, half, 2, (half x, half y), x, y)
ASC_COMPAT_SHORT(bfloat16, bfloat16_t, 2, (bfloat16_t x, bfloat16_t y), x, y)

using bfloat16x2_t = bfloat162;
using hifloat8x2_t = asc_compat::Short<hifloat8_t, 2>;
using float8_e4m3x2_t = asc_compat::Short<float8_e4m3_t, 2>;
using float8_e5m2x2_t = asc_compat::Short<float8_e5m2_t, 2>;

#endif
