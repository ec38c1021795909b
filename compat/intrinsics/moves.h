// The 910B compiler's intrinsics that move elements within UB.
#ifndef ASCCPU_COMPAT_INTRINSICS_MOVES_H
#define ASCCPU_COMPAT_INTRINSICS_MOVES_H

#include "../kernel/rearrange.h"
#include "address_lists.h"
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

#endif
