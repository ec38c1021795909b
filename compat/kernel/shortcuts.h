// The smallest calls on floats, inline in an optimised build. Each gives false if the call is
// needed.
#ifndef ASCCPU_COMPAT_KERNEL_SHORTCUTS_H
#define ASCCPU_COMPAT_KERNEL_SHORTCUTS_H

#include "extent.h"

#include <asccpu/shortcuts.h>

namespace asc_compat {

#if defined(__OPTIMIZE__) && !defined(ASC_INSTRUMENTED)
template <typename T> inline constexpr bool has_shortcuts = std::is_same_v<T, float>;
#else
template <typename T> inline constexpr bool has_shortcuts = false;
#endif

template <typename T, int op>
inline constexpr bool can_combine =
    has_shortcuts<T> && (op == ASC_ADD || op == ASC_SUB || op == ASC_MUL);

template <int op>
bool combines(const asc_local &dst, const asc_local &src0, const asc_local &src1,
              const float *scalar, asc_extent extent)
{
    return !extent.repeat && dst.dtype && src0.dtype && src1.dtype &&
           asc_combines_floats(asc_vector_op(op), dst.offset, src0.offset, src1.offset, scalar,
                               extent.count);
}

inline bool sums(bool by_block, const asc_local &dst, const asc_local &src, bool sets_mask,
                 const Mask &mask, int32_t repeats, uint32_t dst_repeat, uint32_t src_block,
                 uint32_t src_repeat)
{
    return dst.dtype && src.dtype && dst_repeat == 1 && src_block == 1 && src_repeat == 8 &&
           (!sets_mask || mask.kind == ASC_MASK_LANES) &&
           asc_sums_floats(by_block, dst.offset, src.offset, sets_mask ? &mask.low : nullptr,
                           repeats);
}

} // namespace asc_compat

#endif
