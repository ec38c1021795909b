// The compiler's intrinsics that copy to and from UB. The first number of each is a stream's id.
#ifndef ASCCPU_COMPAT_INTRINSICS_COPIES_H
#define ASCCPU_COMPAT_INTRINSICS_COPIES_H

#include "../c_api/operands.h"
#include "../kernel/copy.h"

#define ASC_COMPAT_UB_BURSTS(name, function, to, from)                                             \
    inline void name(void *dst, const void *src, uint8_t, asc_compat::Wide16 bursts,               \
                     asc_compat::Wide16 blocks, asc_compat::Wide16 src_gap,                        \
                     asc_compat::Wide16 dst_gap, ASC_CALLER)                                       \
    {                                                                                              \
        const AscendC::DataCopyParams params(bursts, blocks, src_gap, dst_gap);                    \
        function(site, to, from, asc_compat::Rows(params, site));                                  \
    }
ASC_COMPAT_UB_BURSTS(copy_gm_to_ubuf, asc_copy_in_strided_at, ASC_C_LOCAL(dst),
                     asc_compat::c_api::global(src))
ASC_COMPAT_UB_BURSTS(copy_ubuf_to_gm, asc_copy_out_strided_at, asc_compat::c_api::global(dst),
                     ASC_C_LOCAL(src))
ASC_COMPAT_UB_BURSTS(copy_ubuf_to_ubuf, asc_copy_local_strided_at, ASC_C_LOCAL(dst),
                     ASC_C_LOCAL(src))

template <typename T> void set_mov_pad_val(T value, ASC_CALLER)
{
    asc_set_pad_value_at(site, asc_compat::bits_of(value));
}

// Any number of bytes. The padding is in elements of so many bits.
#define ASC_COMPAT_ALIGNED_COPIES(bits)                                                            \
    inline void copy_gm_to_ubuf_align_b##bits(                                                     \
        void *dst, const void *src, uint8_t, uint16_t bursts, uint32_t bytes, uint8_t left,        \
        uint8_t right, uint32_t src_gap, uint32_t dst_gap, ASC_CALLER)                             \
    {                                                                                              \
        const asc_copy_params rows = {bursts, bytes, src_gap, dst_gap, {}};                        \
        const asc_pad_params padding = {false, left, right, 0, 0, {}};                             \
        asc_copy_in_pad_at(site, asc_local_as(ASC_C_LOCAL(dst), ASC_UINT##bits),                   \
                           asc_global_make(src, ASC_UINT##bits), &rows, &padding);                 \
    }                                                                                              \
    inline void copy_ubuf_to_gm_align_b##bits(                                                     \
        void *dst, const void *src, uint8_t, uint16_t bursts, uint32_t bytes, uint8_t left,        \
        uint8_t right, uint32_t src_gap, uint32_t dst_gap, ASC_CALLER)                             \
    {                                                                                              \
        const asc_copy_params rows = {bursts, bytes, src_gap, dst_gap, {}};                        \
        if (left || right)                                                                         \
            asc_trap_at(site, "a copy to GM takes no padding");                                    \
        asc_copy_out_pad_at(site, asc_global_make(dst, ASC_UINT##bits),                            \
                            asc_local_as(ASC_C_LOCAL(src), ASC_UINT##bits), &rows);                \
    }
ASC_COMPAT_ALIGNED_COPIES(8)
ASC_COMPAT_ALIGNED_COPIES(16)
ASC_COMPAT_ALIGNED_COPIES(32)

#endif
