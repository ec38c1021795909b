// The 16-bit floats, as a tiling function reads them from a tensor or writes them for its kernel.
#ifndef ASCCPU_COMPAT_HOST_HALVES_H
#define ASCCPU_COMPAT_HOST_HALVES_H

#include "host.h"

namespace Ops::Base {

struct fp16_t {
    fp16_t() = default;
    fp16_t(uint16_t bits) : val(bits) {}
    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
    fp16_t(T number) : val(asc_float16_from_double(static_cast<double>(number)))
    {
    }
    // Unlike the constructor, this takes a uint16_t for a number.
    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
    fp16_t &operator=(T number)
    {
        return *this = fp16_t(static_cast<double>(number));
    }
    operator float() const { return asc_float16_to_float(val); }
    float toFloat() const { return *this; }
    double toDouble() const { return toFloat(); }

    uint16_t val;
};

struct bfloat16 {
    struct from_bits_t {};
    static constexpr from_bits_t from_bits() { return {}; }

    bfloat16() = default;
    constexpr bfloat16(uint16_t bits, from_bits_t) : value(bits) {}
    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
    bfloat16(T number) : value(asc_bfloat16_from_double(static_cast<double>(number)))
    {
    }
    operator float() const { return asc_bfloat16_to_float(value); }

    uint16_t value;
};

} // namespace Ops::Base

#endif
