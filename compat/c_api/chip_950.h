// What the 950 adds to Ascend C's interface for C, beside its registers and its cube.
#ifndef ASCCPU_COMPAT_C_API_CHIP_950_H
#define ASCCPU_COMPAT_C_API_CHIP_950_H

#include "scalar.h"

ASC_C_SAME(asc_get_buf, (pipe_t pipe, uint8_t id, bool mode, ), get_buf(pipe, id, mode, site))
ASC_C_SAME(asc_release_buf, (pipe_t pipe, uint8_t id, bool mode, ), rls_buf(pipe, id, mode, site))
ASC_C_SAME(asc_sync_intra_arrive, (pipe_t pipe, uint64_t id, ), set_intra_block(pipe, id, site))
ASC_C_SAME(asc_sync_intra_wait, (pipe_t pipe, uint64_t id, ), wait_intra_block(pipe, id, site))
ASC_C_SAME(asc_mem_bar, (asc_compat::reg::Barrier kinds, ), mem_bar(kinds, site))
ASC_C_SAME(asc_get_ar_spr, (), AscendC::GetSpr<AscendC::SpecialPurposeReg::AR>())
ASC_C_SAME(asc_get_vf_len, (), int64_t{ASC_REG_BYTES})

// The device counts the turns of the enclosing loop. The rewriter passes that loop's variable.
#define ASC_C_ITERATOR(bits)                                                                       \
    template <typename... Turn>                                                                    \
    vector_address asc_create_iter_reg_b##bits(uint32_t step, Turn... turn)                        \
    {                                                                                              \
        static_assert(sizeof...(turn) == 1, "it must be in the braces of a for loop from 0");      \
        return AscendC::Reg::CreateAddrReg<uint##bits##_t>(turn..., step);                         \
    }
ASC_C_ITERATOR(8)
ASC_C_ITERATOR(16)
ASC_C_ITERATOR(32)
#undef ASC_C_ITERATOR

#define ASC_C_LOOPS(route, raw, ub, gm)                                                            \
    ASC_C_SAME(asc_set_##route##_loop_size, (uint64_t inner, uint64_t outer, ),                    \
               set_loop_size_##raw(outer << 21 | inner, site))                                     \
    ASC_C_SAME(asc_set_##route##_loop1_stride, (uint64_t src, uint64_t dst, ),                     \
               set_loop1_stride_##raw((ub) << 40 | (gm), site))                                    \
    ASC_C_SAME(asc_set_##route##_loop2_stride, (uint64_t src, uint64_t dst, ),                     \
               set_loop2_stride_##raw((ub) << 40 | (gm), site))
ASC_C_LOOPS(gm2ub, outtoub, dst, src)
ASC_C_LOOPS(ub2gm, ubtoout, src, dst)
#undef ASC_C_LOOPS

#define ASC_C_AXIS(axis)                                                                           \
    inline void asc_set_ndim_loop##axis##_stride(uint64_t dst, uint64_t src)                       \
    {                                                                                              \
        asc_copy_axis &set = asc_axis_registers_of_block()->axes[axis];                            \
        set.dst_stride = dst, set.src_stride = src;                                                \
    }
ASC_C_AXIS(0)
ASC_C_AXIS(1)
ASC_C_AXIS(2)
ASC_C_AXIS(3)
ASC_C_AXIS(4)
#undef ASC_C_AXIS

union asc_ndim_pad_count_config {
    uint64_t config = 0;
    struct {
        uint8_t loop1_lp_count, loop1_rp_count, loop2_lp_count, loop2_rp_count;
        uint8_t loop3_lp_count, loop3_rp_count, loop4_lp_count, loop4_rp_count;
    };
};

inline void asc_set_ndim_pad_count(const asc_ndim_pad_count_config &counts)
{
    for (int axis = 1; axis < ASC_MAX_COPY_AXES; axis++) {
        asc_copy_axis &set = asc_axis_registers_of_block()->axes[axis];
        set.left = asc_compat::bit_field(counts.config, 16 * axis - 16, 8);
        set.right = asc_compat::bit_field(counts.config, 16 * axis - 8, 8);
    }
}
template <typename T> void asc_set_ndim_pad_value(T value)
{
    asc_axis_registers_of_block()->padding = asc_compat::bits_of(value);
}

template <typename T>
void asc_ndim_copy_gm2ub(T *dst, const T *src, uint32_t size0, uint32_t size1, uint32_t size2,
                         uint32_t size3, uint32_t size4, uint8_t left, uint8_t right,
                         bool is_constant, uint8_t, ASC_CALLER)
{
    asc_axis_registers set = *asc_axis_registers_of_block();
    asc_copy_axis *axis = set.axes;
    axis->left = left, axis->right = right;
    for (const uint32_t size : {size0, size1, size2, size3, size4})
        axis++->size = size;
    asc_copy_in_axes_at(site, asc_compat::ub_at(dst), asc_compat::global_at(src).global, set.axes,
                        ASC_MAX_COPY_AXES, is_constant ? &set.padding : nullptr);
}

#endif
