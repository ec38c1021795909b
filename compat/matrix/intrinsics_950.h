// The 950's forms of the cube's intrinsics.
#ifndef ASCCPU_COMPAT_MATRIX_INTRINSICS_950_H
#define ASCCPU_COMPAT_MATRIX_INTRINSICS_950_H

#include "intrinsics.h"

inline void set_mte2_nz_para(uint64_t word, ASC_CALLER)
{
    asc_nz_params &nz = asc_compat::cube_registers(site).nz;
    const auto field = [&](int index) { return asc_compat::bit_field(word, 16 * index, 16); };
    nz.matrices = field(0), nz.nz_row_stride = field(1), nz.nz_strip_stride = field(2),
    nz.nz_matrix_stride = field(3);
}

// The source's strides count bytes, and the register's data blocks.
#define ASC_COMPAT_TO_NZ(name, from_dn)                                                            \
    template <typename T>                                                                          \
    void name(T *dst, const T *src, uint8_t, uint64_t pitch, uint8_t, uint16_t rows,               \
              uint32_t columns, uint64_t src_matrix, asc_compat::Off, asc_compat::Off = 0,         \
              ASC_CALLER)                                                                          \
    {                                                                                              \
        using Element = std::conditional_t<sizeof(T) == 1, uint8_t, T>;                            \
        asc_nz_params params = asc_compat::cube_registers(site).nz;                                \
        params.rows = rows, params.columns = columns, params.column_major = from_dn;               \
        params.nd_pitch = pitch / sizeof(T), params.nd_matrix_stride = src_matrix / sizeof(T);     \
        params.nz_matrix_stride *= ASC_DATA_BLOCK_BYTES / sizeof(T);                               \
        asc_copy_nd_to_nz_at(site, asc_compat::local_at(ASC_L1, reinterpret_cast<Element *>(dst)), \
                             asc_compat::global_at(reinterpret_cast<const Element *>(src)),        \
                             &params);                                                             \
    }
ASC_COMPAT_TO_NZ(copy_gm_to_cbuf_multi_nd2nz, false)
ASC_COMPAT_TO_NZ(copy_gm_to_cbuf_multi_dn2nz, true)
#undef ASC_COMPAT_TO_NZ

inline void set_pad_val_outtol1(uint64_t bits, ASC_CALLER)
{
    asc_compat::cube_registers(site).padded.value = bits;
}
inline void set_loop_size_outtol1(uint64_t word, ASC_CALLER)
{
    asc_strided_loop *loops = asc_compat::cube_registers(site).padded.loops;
    loops[0].count = asc_compat::bit_field(word, 0, 21),
    loops[1].count = asc_compat::bit_field(word, 21, 21);
}
#define ASC_COMPAT_LOOP_STRIDES(number)                                                            \
    inline void set_loop##number##_stride_outtol1(uint64_t word, ASC_CALLER)                       \
    {                                                                                              \
        asc_strided_loop &loop = asc_compat::cube_registers(site).padded.loops[(number) - 1];      \
        loop.src_stride = asc_compat::bit_field(word, 0, 40),                                      \
        loop.dst_stride = asc_compat::bit_field(word, 40, 21);                                     \
    }
ASC_COMPAT_LOOP_STRIDES(1)
ASC_COMPAT_LOOP_STRIDES(2)
#undef ASC_COMPAT_LOOP_STRIDES

template <typename T>
void copy_gm_to_cbuf_align_v2(T *dst, const T *src, uint8_t, uint32_t rows, uint32_t bytes,
                              uint8_t left, uint8_t right, bool, uint8_t, int64_t src_stride,
                              uint32_t dst_stride, ASC_CALLER)
{
    asc_padded_params params = asc_compat::cube_registers(site).padded;
    params.bytes = bytes, params.left = left, params.right = right;
    params.rows = {rows, src_stride, dst_stride};
    asc_copy_cube_padded_at(site, asc_compat::local_at(ASC_L1, dst), asc_compat::global_at(src),
                            &params);
}

inline void copy_cbuf_to_ubuf(void *dst, const void *src, bool to_second, ASC_COMPAT_BURST_PARAMS,
                              ASC_CALLER)
{
    const asc_copy_params params{rows, length, src_gap, dst_gap, {}};
    asc_copy_to_vector_core_at(site, to_second, asc_compat::local_at(ASC_UB, dst).local,
                               asc_compat::local_at(ASC_L1, src).local, &params);
}

#define ASC_COMPAT_WINDOW                                                                          \
    uint16_t first_row, uint16_t first_strip, uint8_t rows, uint8_t strips, int16_t src_stride,    \
        uint16_t dst_stride

// The address of the scales is a sixteenth of their operand's.
#define ASC_COMPAT_LOADS(l0, memory)                                                               \
    template <typename T>                                                                          \
    void load_cbuf_to_##l0(T *dst, const T *src, ASC_COMPAT_WINDOW, bool transpose, ASC_CALLER)    \
    {                                                                                              \
        asc_compat::load(site, asc_compat::local_at(memory, dst),                                  \
                         asc_compat::local_at(ASC_L1, src),                                        \
                         AscendC::LoadData2DParamsV2(first_row, first_strip, rows, strips,         \
                                                     src_stride, dst_stride, transpose, 0));       \
    }                                                                                              \
    inline void load_cbuf_to_##l0##_s4(void *dst, const void *src, ASC_COMPAT_WINDOW,              \
                                       bool transpose, ASC_CALLER)                                 \
    {                                                                                              \
        load_cbuf_to_##l0(static_cast<int4b_t *>(dst), asc_compat::nibbles(src), first_row,        \
                          first_strip, rows, strips, src_stride, dst_stride, transpose, site);     \
    }                                                                                              \
    inline void load_cbuf_to_##l0##_mx(uint64_t dst, const void *src, ASC_COMPAT_WINDOW,           \
                                       ASC_CALLER)                                                 \
    {                                                                                              \
        const asc_window_params window{first_row,  first_strip, rows,  strips,                     \
                                       src_stride, dst_stride,  false, {}};                        \
        asc_load_scales_at(site, asc_local_of_address(memory, dst << 4, ASC_UINT8),                \
                           asc_compat::local_at(ASC_L1, src).local, &window);                      \
    }
ASC_COMPAT_LOADS(ca, ASC_L0A)
ASC_COMPAT_LOADS(cb, ASC_L0B)
#undef ASC_COMPAT_LOADS

template <typename T, typename U, typename V>
void mad_mx(T *c, const U *a, const V *b, ASC_COMPAT_MAD, ASC_CALLER)
{
    asc_mmad_params params =
        asc_compat::mad_params(site, m, k, n, unit_flag, shaping, from_bias, from_zero);
    params.scaled = true;
    asc_compat::multiply(site, c, a, b, params);
}

inline void set_loop3_para(uint64_t word, ASC_CALLER)
{
    AscendC::SetFixpipeNz2ndFlag(word, word >> 16, word >> 32, site);
}
inline void set_channel_para(uint64_t word, ASC_CALLER)
{
    asc_compat::cube_registers(site).src_row_stride = word >> 48;
}
inline void set_padding_b(uint64_t bits, ASC_CALLER)
{
    set_padding(bits, site);
}
inline void set_l3d_rpt_b(uint64_t word, ASC_CALLER)
{
    set_l3d_rpt(word, site);
}

#define ASC_COMPAT_SUMS uint16_t n, uint16_t m, uint32_t dst_stride, uint16_t src_stride
#define ASC_COMPAT_FINISH                                                                          \
    asc_compat::Off, uint8_t unit_flag, uint64_t mode, uint8_t relu, bool split_channels, bool to_nd
#define ASC_COMPAT_SEVEN_OFF                                                                       \
    asc_compat::Off, asc_compat::Off, asc_compat::Off, asc_compat::Off, asc_compat::Off,           \
        asc_compat::Off, asc_compat::Off
#define ASC_COMPAT_FROM_L0C(name, ref, delivery, ...)                                              \
    template <typename T, typename U>                                                              \
    void name(T *dst, const U *src, uint8_t, ASC_COMPAT_SUMS, __VA_ARGS__, ASC_COMPAT_FINISH,      \
              ASC_COMPAT_SEVEN_OFF, asc_compat::Off, asc_compat::Off, asc_compat::Off, bool to_dn, \
              ASC_CALLER)                                                                          \
    {                                                                                              \
        AscendC::DataCopyCO12DstParams params(n, m, dst_stride, src_stride, QuantMode_t(mode),     \
                                              relu, split_channels, to_nd);                        \
        params.unitFlag = unit_flag;                                                               \
        asc_compat::copy_from_l0c<T>(site, ref, asc_compat::local_at(ASC_L0C, src).local, params,  \
                                     to_dn, delivery);                                             \
    }
ASC_COMPAT_FROM_L0C(copy_matrix_cc_to_gm, asc_compat::global_at(dst), ASC_TO_FIRST, uint8_t)
ASC_COMPAT_FROM_L0C(copy_matrix_cc_to_cbuf, asc_compat::local_at(ASC_L1, dst), ASC_TO_FIRST,
                    uint8_t)
ASC_COMPAT_FROM_L0C(copy_matrix_cc_to_ub, asc_compat::local_at(ASC_UB, dst),
                    asc_compat::delivery_of(halving, to_second), uint8_t halving, bool to_second)
#undef ASC_COMPAT_FROM_L0C

#endif
