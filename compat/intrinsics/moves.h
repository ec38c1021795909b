// The 910B compiler's intrinsics that move elements within UB.
#ifndef ASCCPU_COMPAT_INTRINSICS_MOVES_H
#define ASCCPU_COMPAT_INTRINSICS_MOVES_H

#include "../kernel/rearrange.h"
#include "vector.h"

ASC_COMPAT_INTRINSIC(vcopy, 2, (typename T), (T * dst, const T *src),
                     asc_move_repeats_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), extent))

template <typename T>
void vbrcb(T *dst, const T *src, uint16_t dst_block, uint16_t dst_repeat, uint8_t times, ASC_CALLER)
{
    asc_brcb_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), times, {dst_block, dst_repeat});
}

template <typename T> void vtranspose(T *dst, const T *src, ASC_CALLER)
{
    asc_transpose_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src));
}

// `base` is an address in UB, cut to 32 bits.
template <typename T>
void vgather(T *dst, const uint32_t *offsets, uint32_t base, uint16_t dst_repeat, uint8_t times,
             ASC_CALLER)
{
    using namespace asc_compat::c_api;
    asc_gather_at(site, ASC_C_LOCAL(dst), asc_local_make(0, 0, asc_compat::dtype_of<T>()),
                  ASC_C_LOCAL(offsets), ub_offset(base, site), repeats(times, {1, dst_repeat}));
}
template <typename T>
void vgatherb(T *dst, const uint32_t *offsets, uint32_t base, uint16_t dst_repeat,
              uint8_t dst_block, uint8_t times, ASC_CALLER)
{
    const asc_local src =
        asc_local_make(asc_compat::c_api::ub_offset(base, site), 0, asc_compat::dtype_of<T>());
    asc_gather_blocks_at(site, ASC_C_LOCAL(dst), src, ASC_C_LOCAL(offsets), times,
                         {dst_block, dst_repeat});
}

// GatherMask, which here leaves counter mode as it is.
template <typename T, typename U>
void vreducev2(T *dst, const T *src, const U *bits, uint16_t times, uint8_t src_block,
               uint8_t pattern, uint16_t src_repeat, uint8_t bits_repeat, ASC_CALLER)
{
    const uint64_t lanes = asc_counted_lanes_at(site);
    const asc_gather_mask_params params = {
        pattern, bits_repeat, lanes, times, {src_block, src_repeat}, {}};
    asc_gather_mask_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src),
                       pattern ? asc_local{} : ASC_C_LOCAL(bits), &params);
    asc_set_counter_mode_at(site, lanes);
}

enum ub_addr8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace asc_compat {

// Eight addresses each. Blocks change places on a thread only where they wait for each other.
inline thread_local uint64_t address_registers[8 * 8 + 8];

} // namespace asc_compat

inline void set_va_reg_sb(ub_addr8_t name, const uint64_t *addresses)
{
    __builtin_memcpy(asc_compat::address_registers + 8 * name, addresses, 8 * sizeof *addresses);
}

// TransDataTo5HD, whose lists are two registers each.
#define ASC_COMPAT_VNCHWCONV(bits)                                                                 \
    template <typename T = uint##bits##_t>                                                         \
    void scatter_vnchwconv_b##bits(ub_addr8_t dst, ub_addr8_t src, uint8_t times,                  \
                                   uint16_t dst_repeat, uint16_t src_repeat,                       \
                                   bool dst_high = false, bool src_high = false, ASC_CALLER)       \
    {                                                                                              \
        const uint64_t *lists = asc_compat::address_registers;                                     \
        AscendC::TransDataTo5HD<T>(lists + 8 * dst, lists + 8 * src,                               \
                                   {dst_high, src_high, times, dst_repeat, src_repeat}, site);     \
    }
ASC_COMPAT_VNCHWCONV(8)
ASC_COMPAT_VNCHWCONV(16)
ASC_COMPAT_VNCHWCONV(32)

#endif
