// The cube's part of Ascend C's interface for C: the intrinsics, under other names.
#ifndef ASCCPU_COMPAT_C_API_CUBE_H
#define ASCCPU_COMPAT_C_API_CUBE_H

#include "../kernel/kernel.h"
#include "operands.h"

#undef asc_mmad

union asc_fill_value_config {
    uint64_t config = 1 | 1 << 16;
    struct {
        uint64_t repeat : 15, : 1, blk_num : 15, : 1, dst_gap : 15;
    };
};

union asc_load3d_v2_config {
    uint64_t config = 1 << 16;
    struct {
        uint64_t rpt_stride : 16, rpt_time : 8, rpt_mode : 1;
    };
};

union asc_l13d_fmatrix_config {
    uint64_t config = 0;
    struct {
        uint16_t l1_height, l1_width;
        uint8_t padding_left_size, padding_right_size, padding_top_size, padding_bottom_size;
    };
};

#define ASC_C_LIST(...) __VA_ARGS__

// `name` and `name`_sync, whose first two parameters may be of any type.
#define ASC_C_CUBE(name, parameters, ...)                                                          \
    template <typename T, typename U> void name(T dst, U src, ASC_C_LIST parameters, ASC_CALLER)   \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    template <typename T, typename U>                                                              \
    void name##_sync(T dst, U src, ASC_C_LIST parameters, ASC_CALLER)                              \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
        pipe_barrier(PIPE_ALL, site);                                                              \
    }
#define ASC_C_SETTING(name, parameters, ...)                                                       \
    inline void name(ASC_C_LIST parameters, ASC_CALLER)                                            \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
    }

#define ASC_C_BURSTS rows, length, src_gap, dst_gap, site
#define ASC_C_MAD m, k, n, unit_flag, shaping, from_bias, from_zero, site
#define ASC_C_UNITS(bytes, unit)                                                                   \
    1, (bytes) / (__NPU_ARCH__ == 3510 ? (unit) / 2 : (unit)), 0, 0, site

ASC_C_CUBE(asc_copy_gm2l1, (uint32_t bytes),
           copy_gm_to_cbuf(dst, src, 0, 1, bytes / 32, 0, 0, 0, site))
ASC_C_CUBE(asc_copy_l12gm, (ASC_COMPAT_BURST_PARAMS), copy_cbuf_to_gm(dst, src, 0, ASC_C_BURSTS))
ASC_C_CUBE(asc_copy_l12bt, (uint16_t widens, ASC_COMPAT_BURST_PARAMS),
           copy_cbuf_to_bt(dst, src, widens, ASC_C_BURSTS))
ASC_C_CUBE(asc_copy_l12bt, (uint32_t bytes), copy_cbuf_to_bt(dst, src, 0, ASC_C_UNITS(bytes, 64)))
ASC_C_CUBE(asc_copy_l12fb, (ASC_COMPAT_BURST_PARAMS), copy_cbuf_to_fbuf(dst, src, ASC_C_BURSTS))
ASC_C_CUBE(asc_copy_l12fb, (uint32_t bytes), copy_cbuf_to_fbuf(dst, src, ASC_C_UNITS(bytes, 128)))
ASC_C_CUBE(asc_fill_l1, (const asc_fill_value_config &shape),
           create_cbuf_matrix(dst, shape.config, src, site))
ASC_C_CUBE(asc_fill_l0a, (const asc_fill_value_config &shape),
           create_ca_matrix(dst, shape.config, src, site))
ASC_C_CUBE(asc_fill_l0b, (const asc_fill_value_config &shape),
           create_cb_matrix(dst, shape.config, src, site))

#define ASC_C_IMAGE(name, intrinsic)                                                               \
    ASC_C_CUBE(name,                                                                               \
               (uint16_t k, uint16_t m, uint16_t first_k, uint16_t first_m, uint8_t stride_w,      \
                uint8_t stride_h, uint8_t filter_w, uint8_t filter_h, uint8_t dilation_w,          \
                uint8_t dilation_h, bool wide, bool high, bool transpose, bool right,              \
                uint16_t channels),                                                                \
               intrinsic(dst, src, k, m, first_k, first_m, stride_w, stride_h, filter_w, filter_h, \
                         dilation_w, dilation_h, wide, high, transpose, right, channels, site))
ASC_C_IMAGE(asc_copy_l12l0a, img2colv2_cbuf_to_ca)
ASC_C_IMAGE(asc_copy_l12l0b, img2colv2_cbuf_to_cb)

#define ASC_C_MMAD(name, ...)                                                                      \
    template <typename T, typename U, typename V>                                                  \
    void name(T *c, U *a, V *b, ASC_COMPAT_MAD, ASC_CALLER)                                        \
    {                                                                                              \
        __VA_ARGS__(c, a, b, ASC_C_MAD);                                                           \
    }                                                                                              \
    template <typename T, typename U, typename V>                                                  \
    void name##_sync(T *c, U *a, V *b, ASC_COMPAT_MAD, ASC_CALLER)                                 \
    {                                                                                              \
        name(c, a, b, ASC_C_MAD);                                                                  \
        pipe_barrier(PIPE_ALL, site);                                                              \
    }
ASC_C_MMAD(asc_mmad, mad)

inline void asc_enable_hf32(ASC_CALLER)
{
    AscendC::SetHF32Mode(true, site);
}
inline void asc_set_fp32_mode(ASC_CALLER)
{
    AscendC::SetHF32Mode(false, site);
}
// The order in which the cube goes through C changes no result.
inline void asc_set_mmad_direction_m() {}
inline void asc_set_mmad_direction_n() {}

ASC_C_SETTING(asc_enable_hf32_trans, (uint32_t mode), AscendC::SetHF32TransMode(mode != 0, site))
ASC_C_SETTING(asc_set_l0c2gm_config, (uint64_t, uint64_t scales, bool), set_fpc(scales << 8, site))
ASC_C_SETTING(asc_set_l0c2gm_nz2nd, (uint64_t matrices, uint64_t src, uint64_t dst),
              AscendC::SetFixpipeNz2ndFlag(matrices, src, dst, site))
ASC_C_SETTING(asc_set_l0c_copy_params, (uint16_t matrices, uint16_t src, uint16_t dst),
              AscendC::SetFixpipeNz2ndFlag(matrices, src, dst, site))
ASC_C_SETTING(asc_set_l0c_copy_prequant, (uint64_t scale), set_quant_pre(scale, site))
ASC_C_SETTING(asc_set_l13d_fmatrix, (const asc_l13d_fmatrix_config &image),
              set_fmatrix(image.config, site))
ASC_C_SETTING(asc_set_l13d_fmatrix_b, (const asc_l13d_fmatrix_config &image),
              set_fmatrix_b(image.config, site))
ASC_C_SETTING(asc_set_l13d_rpt, (const asc_load3d_v2_config &repeats),
              set_l3d_rpt(repeats.config, site))
ASC_C_SETTING(asc_set_l13d_size, (uint64_t bytes), set_l1_3d_size(bytes, site))
template <typename T> void asc_set_l13d_padding(T value, ASC_CALLER)
{
    AscendC::SetLoadDataPaddingValue(value, site);
}

#if __NPU_ARCH__ == 3510
ASC_C_MMAD(asc_mmad_mx, mad_mx)
ASC_C_CUBE(asc_copy_ub2l1, (ASC_COMPAT_BURST_PARAMS), copy_ubuf_to_cbuf(dst, src, 0, ASC_C_BURSTS))
ASC_C_CUBE(asc_copy_ub2l1, (uint32_t bytes),
           copy_ubuf_to_cbuf(dst, src, 0, 1, bytes / 32, 0, 0, site))
ASC_C_CUBE(asc_copy_l12ub, (bool to_second, ASC_COMPAT_BURST_PARAMS),
           copy_cbuf_to_ubuf(dst, src, to_second, ASC_C_BURSTS))
ASC_C_CUBE(asc_copy_gm2l1_align,
           (uint32_t rows, uint32_t bytes, uint8_t left, uint8_t right, bool, uint8_t,
            uint64_t src_stride, uint32_t dst_stride),
           copy_gm_to_cbuf_align_v2(dst, src, 0, rows, bytes, left, right, true, 0, src_stride,
                                    dst_stride, site))

#define ASC_C_TO_NZ(from)                                                                          \
    ASC_C_CUBE(asc_copy_gm2l1_##from##2nz,                                                         \
               (uint64_t pitch, uint8_t, uint16_t rows, uint32_t columns, uint64_t src_matrix,     \
                asc_compat::Off),                                                                  \
               copy_gm_to_cbuf_multi_##from##2nz(dst, src, 0, pitch, 0, rows, columns, src_matrix, \
                                                 0, 0, site))
ASC_C_TO_NZ(nd)
ASC_C_TO_NZ(dn)

#define ASC_C_WINDOW dst, src, first_row, first_strip, rows, strips, src_stride, dst_stride
#define ASC_C_LOADS(side)                                                                          \
    ASC_C_CUBE(asc_copy_l12l0##side, (ASC_COMPAT_WINDOW),                                          \
               load_cbuf_to_c##side(ASC_C_WINDOW, false, site))                                    \
    ASC_C_CUBE(asc_copy_l12l0##side##_transpose, (ASC_COMPAT_WINDOW),                              \
               load_cbuf_to_c##side(ASC_C_WINDOW, true, site))                                     \
    ASC_C_CUBE(asc_copy_l12l0##side##_mx, (ASC_COMPAT_WINDOW),                                     \
               load_cbuf_to_c##side##_mx(ASC_C_WINDOW, site))

#define ASC_C_FROM_L0C(name, intrinsic, choices, ...)                                              \
    ASC_C_CUBE(name,                                                                               \
               (ASC_COMPAT_SUMS, ASC_C_LIST choices, ASC_COMPAT_FINISH, ASC_COMPAT_SEVEN_OFF,      \
                bool to_dn),                                                                       \
               intrinsic(dst, src, 0, n, m, dst_stride, src_stride, __VA_ARGS__, 0, unit_flag,     \
                         mode, relu, split_channels, to_nd, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, to_dn,   \
                         site))
ASC_C_FROM_L0C(asc_copy_l0c2gm, copy_matrix_cc_to_gm, (uint8_t), 0)
ASC_C_FROM_L0C(asc_copy_l0c2l1, copy_matrix_cc_to_cbuf, (uint8_t), 0)
ASC_C_FROM_L0C(asc_copy_l0c2ub, copy_matrix_cc_to_ub, (uint8_t halving, bool to_second), halving,
               to_second)

ASC_C_CUBE(asc_copy_l12l0b_trans,
           (uint16_t first, uint8_t repeats, uint16_t src_stride, uint16_t dst_gap,
            uint16_t dst_square_gap, uint16_t src_square_gap),
           asc_compat::load_transposed(
               site, asc_compat::local_at(ASC_L0B, dst), asc_compat::local_at(ASC_L1, src),
               AscendC::LoadData2dTransposeParamsV2(first, repeats, src_stride, dst_gap,
                                                    dst_square_gap, src_square_gap),
               1, src_square_gap))

ASC_C_SETTING(asc_set_gm2l1_nz_para, (uint64_t word), set_mte2_nz_para(word, site))
ASC_C_SETTING(asc_set_l0c2gm_channel_para, (uint64_t word), set_channel_para(word, site))
ASC_C_SETTING(asc_set_gm2l1_pad, (uint32_t bits), set_pad_val_outtol1(bits, site))
ASC_C_SETTING(asc_set_gm2l1_loop_size, (uint64_t inner, uint64_t outer),
              set_loop_size_outtol1(outer << 21 | inner, site))
ASC_C_SETTING(asc_set_gm2l1_loop1_stride, (uint64_t src, uint64_t dst),
              set_loop1_stride_outtol1(dst << 40 | src, site))
ASC_C_SETTING(asc_set_gm2l1_loop2_stride, (uint64_t src, uint64_t dst),
              set_loop2_stride_outtol1(dst << 40 | src, site))
#else
ASC_C_MMAD(asc_mmad_s4, mad_s4)
ASC_C_CUBE(asc_copy_gm2l1_nd2nz,
           (uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t src_matrix,
            uint16_t src_pitch, uint16_t dst_strip, uint16_t dst_row, uint16_t dst_matrix),
           copy_gm_to_cbuf_multi_nd2nz_b16(dst, src, 0, matrices, rows, columns, src_matrix,
                                           src_pitch, dst_strip, dst_row, dst_matrix, site))

// Untyped, it copies bursts; typed, it loads fractals.
template <typename T>
void asc_copy_gm2l1(T *dst, const T *src, uint16_t a, uint16_t b, uint16_t src_stride,
                    uint16_t dst_gap, ASC_CALLER)
{
    if constexpr (std::is_void_v<T>)
        copy_gm_to_cbuf(dst, src, 0, a, b, src_stride, dst_gap, 0, site);
    else
        load_gm_to_cbuf(dst, src, a, b, src_stride, dst_gap, 0, false, 0, site);
}

#define ASC_C_FRACTALS uint16_t first, uint8_t repeats, uint16_t src_stride, uint16_t dst_gap
#define ASC_C_LOADS(side)                                                                          \
    ASC_C_CUBE(                                                                                    \
        asc_copy_gm2l0##side, (ASC_C_FRACTALS),                                                    \
        load_gm_to_c##side(dst, src, first, repeats, src_stride, dst_gap, 0, false, 0, site))      \
    ASC_C_CUBE(                                                                                    \
        asc_copy_l12l0##side, (ASC_C_FRACTALS),                                                    \
        load_cbuf_to_c##side(dst, src, first, repeats, src_stride, dst_gap, 0, false, 0, site))    \
    ASC_C_CUBE(asc_copy_l12l0##side##_trans,                                                       \
               (ASC_C_FRACTALS, bool backwards, uint16_t square_gap),                              \
               load_cbuf_to_c##side##_transpose(dst, src, first, repeats, src_stride, dst_gap,     \
                                                backwards, square_gap, site))

#define ASC_C_FROM_L0C(name, intrinsic)                                                            \
    ASC_C_CUBE(name,                                                                               \
               (uint16_t n, uint16_t m, uint32_t dst_stride, uint16_t src_stride,                  \
                uint8_t unit_flag, uint64_t mode, uint8_t relu, bool split_channels, bool to_nd),  \
               intrinsic(dst, src, 0, n, m, dst_stride, src_stride, unit_flag, mode, relu,         \
                         split_channels, to_nd, site))
ASC_C_FROM_L0C(asc_copy_l0c2gm, copy_matrix_cc_to_gm)
ASC_C_FROM_L0C(asc_copy_l0c2l1, copy_matrix_cc_to_cbuf)
#endif
ASC_C_LOADS(a)
ASC_C_LOADS(b)

#endif
