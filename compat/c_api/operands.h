// Ascend C's interface for C, and the intrinsics, take pointers where the rest takes tensors.
#ifndef ASCCPU_COMPAT_C_API_OPERANDS_H
#define ASCCPU_COMPAT_C_API_OPERANDS_H

#include "../kernel/extent.h"
#include "../kernel/sync.h"

namespace asc_compat::c_api {

template <typename T> using Element = std::conditional_t<std::is_void_v<T>, uint8_t, T>;

template <typename T> asc_local local(const T *pointer, Site site)
{
    asc_local tensor{};
    // On the device an address in UB is its offset, and kernels make pointers from those.
    if (const auto offset = reinterpret_cast<uintptr_t>(pointer); offset < AscendC::TOTAL_UB_SIZE)
        return asc_local_make(offset, 0, dtype_of<Element<T>>());
    // A cube core skips the call, and has no UB to point to.
    if (!asc_local_from_pointer(pointer, dtype_of<Element<T>>(), &tensor) &&
        asc_block_core() == ASC_VECTOR_CORE)
        asc_trap_at(site, "%p is not in this block's UB", static_cast<const void *>(pointer));
    return tensor;
}

inline uint64_t ub_address(Site site)
{
    return reinterpret_cast<uint64_t>(asc_ub_start_at(site));
}

// Of a pointer that was cut to 32 bits, or of an offset.
inline uint32_t ub_offset(uint32_t address, Site site)
{
    const auto offset = static_cast<uint32_t>(address - ub_address(site));
    return offset < AscendC::TOTAL_UB_SIZE ? offset : address;
}

template <typename T> asc_global global(const T *pointer)
{
    return asc_global_make(pointer, dtype_of<Element<T>>());
}

// A repeat form uses the mask that was set before.
inline Repeat repeats(uint8_t times, asc_strides dst, asc_strides src0 = {1, 8},
                      asc_strides src1 = {1, 8})
{
    return Repeat(false, 0, times, dst, src0, src1);
}

} // namespace asc_compat::c_api

#define ASC_C_LOCAL(pointer) asc_compat::c_api::local(pointer, site)

// The parameters of each kind of repeat form, and the extent that they make.
#define ASC_C_STRIDES_1 uint16_t dst_block, uint16_t dst_repeat
#define ASC_C_EXTENT_1 asc_compat::c_api::repeats(times, {dst_block, dst_repeat})
#define ASC_C_STRIDES_2                                                                            \
    uint16_t dst_block, uint16_t src_block, uint16_t dst_repeat, uint16_t src_repeat
#define ASC_C_EXTENT_2                                                                             \
    asc_compat::c_api::repeats(times, {dst_block, dst_repeat}, {src_block, src_repeat})
#define ASC_C_STRIDES_3                                                                            \
    uint8_t dst_block, uint8_t src0_block, uint8_t src1_block, uint8_t dst_repeat,                 \
        uint8_t src0_repeat, uint8_t src1_repeat
#define ASC_C_EXTENT_3                                                                             \
    asc_compat::c_api::repeats(times, {dst_block, dst_repeat}, {src0_block, src0_repeat},          \
                               {src1_block, src1_repeat})
#define ASC_C_STRIDES_REDUCE uint16_t dst_repeat, uint16_t src_block, uint16_t src_repeat
#define ASC_C_EXTENT_REDUCE                                                                        \
    asc_compat::c_api::repeats(times, {1, dst_repeat}, {src_block, src_repeat})

// Defines a call's count form, that form with a barrier after it, and its repeat form. `call` uses
// `site` and `extent`.
#define ASC_C_FORMS(name, kind, types, operands, call)                                             \
    template <ASC_COMPAT_SPLICE types>                                                             \
    void name(ASC_COMPAT_SPLICE operands, uint32_t count, ASC_CALLER)                              \
    {                                                                                              \
        const asc_extent extent = asc_extent_count(count);                                         \
        call;                                                                                      \
    }                                                                                              \
    template <ASC_COMPAT_SPLICE types>                                                             \
    void name##_sync(ASC_COMPAT_SPLICE operands, uint32_t count, ASC_CALLER)                       \
    {                                                                                              \
        const asc_extent extent = asc_extent_count(count);                                         \
        call;                                                                                      \
        pipe_barrier(PIPE_ALL, site);                                                              \
    }                                                                                              \
    template <ASC_COMPAT_SPLICE types>                                                             \
    void name(ASC_COMPAT_SPLICE operands, uint8_t times, ASC_C_STRIDES_##kind, ASC_CALLER)         \
    {                                                                                              \
        const asc_compat::Repeat extent = ASC_C_EXTENT_##kind;                                     \
        call;                                                                                      \
    }

#endif
