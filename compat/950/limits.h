// NumericLimits, and the size of UB.
#ifndef ASCCPU_COMPAT_950_LIMITS_H
#define ASCCPU_COMPAT_950_LIMITS_H

#include "../kernel/elementwise.h"

#include <asccpu/reg/types.h>

#include <limits>

namespace AscendC {

// Each is a value, or fills a tensor with it. The numbers are the bits of a half and a bfloat16_t.
#define ASC_COMPAT_LIMIT(Name, value, of_half, of_bfloat)                                          \
    static constexpr T Name()                                                                      \
    {                                                                                              \
        if constexpr (std::is_class_v<T>)                                                          \
            return __builtin_bit_cast(T, uint16_t(std::is_same_v<T, half> ? of_half : of_bfloat)); \
        else                                                                                       \
            return value;                                                                          \
    }                                                                                              \
    static void Name(const LocalTensor<T> &dst, uint32_t count, ASC_CALLER)                        \
    {                                                                                              \
        Duplicate(dst, Name(), count, site);                                                       \
    }
template <typename T> struct NumericLimits {
    using Of = std::numeric_limits<T>;
    ASC_COMPAT_LIMIT(Max, Of::max(), 0x7bff, 0x7f7f)
    ASC_COMPAT_LIMIT(Lowest, Of::lowest(), 0xfbff, 0xff7f)
    ASC_COMPAT_LIMIT(Min, Of::min(), 0x0400, 0x0080)
    ASC_COMPAT_LIMIT(DeNormMin, Of::denorm_min(), 0x0001, 0x0001)
    ASC_COMPAT_LIMIT(Infinity, Of::infinity(), 0x7c00, 0x7f80)
    ASC_COMPAT_LIMIT(NegativeInfinity, -Of::infinity(), 0xfc00, 0xff80)
    ASC_COMPAT_LIMIT(QuietNaN, Of::quiet_NaN(), 0x7e00, 0x7fc0)
    ASC_COMPAT_LIMIT(SignalingNaN, Of::signaling_NaN(), 0x7d00, 0x7fa0)
};

constexpr uint32_t GetUBSizeInBytes()
{
    return 248 * 1024;
}
inline uint32_t GetRuntimeUBSize()
{
    return asc_reg_unit_of_block()->ub_bytes;
}

} // namespace AscendC

#endif
