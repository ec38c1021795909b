// What the rewriter puts around operands: see choices.c, swaps.c and addresses.c in
// loader/rewrite/.
#ifndef ASCCPU_COMPAT_KERNEL_OPERANDS_H
#define ASCCPU_COMPAT_KERNEL_OPERANDS_H

#include "tensor.h"

namespace asc_compat {

// Around one side of `?:`.
template <typename T, std::enable_if_t<!std::is_class_v<T>, int> = 0> constexpr T widened(T value)
{
    return value;
}
template <typename T, std::enable_if_t<std::is_class_v<T>, int> = 0>
constexpr decltype(auto) widened(T &value)
{
    if constexpr (std::is_same_v<std::remove_cv_t<T>, half> ||
                  std::is_same_v<std::remove_cv_t<T>, bfloat16_t>)
        return static_cast<float>(value);
    else
        return (value);
}
template <typename T, std::enable_if_t<std::is_class_v<T>, int> = 0>
constexpr auto widened(T &&value)
{
    return widened(value);
}

// For an assignment that has lost its `if`.
template <typename New, typename Old> constexpr Old chosen(bool is_new, New value, Old old)
{
    return is_new ? Old(value) : old;
}

// by_bytes goes around a tensor to whose address the kernel adds.
template <typename T> struct ByBytes {
    uint64_t GetPhyAddr(uint32_t index = 0, ASC_CALLER) const
    {
        return (uint64_t)tensor.GetPhyAddr(index, site);
    }
    const AscendC::LocalTensor<T> &tensor;
};
template <typename T> ByBytes<T> by_bytes(const AscendC::LocalTensor<T> &tensor)
{
    return {tensor};
}
template <typename Other> Other &by_bytes(const Other &other)
{
    return const_cast<Other &>(other);
}

} // namespace asc_compat

#endif
