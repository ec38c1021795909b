// The compiler's own calls for the cube, which take raw pointers. The 950 adds intrinsics_950.h.
#ifndef ASCCPU_COMPAT_MATRIX_INTRINSICS_H
#define ASCCPU_COMPAT_MATRIX_INTRINSICS_H

#include "pointers.h"

enum addr_cal_mode_t { inc, dec };
enum unit_flag_t { UFMode0, UFMode2 = 2, UFMode3 };
inline void copy_gm_to_cbuf(void *dst, const void *src, uint8_t, ASC_COMPAT_BURST_PARAMS,
                            asc_compat::Off = 0, ASC_CALLER)
{
    asc_compat::copy_cube(site, asc_compat::local_at(ASC_L1, dst), asc_compat::global_at(src),
                          {rows, length, src_gap, dst_gap});
}
template <typename T>
void copy_cbuf_to_gm(T *dst, const void *src, uint8_t, ASC_COMPAT_BURST_PARAMS, ASC_CALLER)
{
    asc_compat::copy_cube(site, asc_compat::global_at(dst),
                          asc_compat::local_at(ASC_L1, static_cast<const T *>(src)),
                          {rows, length, src_gap, dst_gap});
}
inline void copy_ubuf_to_cbuf(void *dst, const void *src, uint8_t, ASC_COMPAT_BURST_PARAMS,
                              ASC_CALLER)
{
    asc_compat::copy_cube(site, asc_compat::local_at(ASC_L1, dst),
                          asc_compat::local_at(ASC_UB, src), {rows, length, src_gap, dst_gap});
}
template <typename T>
void copy_cbuf_to_bt(uint64_t dst, const T *src, uint16_t widens, ASC_COMPAT_BURST_PARAMS,
                     ASC_CALLER)
{
    using Untyped = std::conditional_t<std::is_void_v<T>, half, T>;
    const asc_ref from = widens ? asc_compat::local_at(ASC_L1, static_cast<const Untyped *>(src))
                                : asc_compat::local_at<void>(ASC_L1, src);
    asc_compat::copy_cube(site, asc_ref_of(asc_local_of_address(ASC_BIAS_TABLE, dst, ASC_FLOAT32)),
                          from, {rows, length, src_gap, dst_gap});
}
inline void copy_cbuf_to_fbuf(void *dst, const void *src, ASC_COMPAT_BURST_PARAMS, ASC_CALLER)
{
    asc_compat::copy_cube(site, asc_compat::local_at(ASC_FIXPIPE_BUFFER, dst),
                          asc_compat::local_at(ASC_L1, src), {rows, length, src_gap, dst_gap});
}

#define ASC_COMPAT_ND2NZ(name)                                                                     \
    template <typename T>                                                                          \
    void name(T *dst, const T *src, uint8_t, uint16_t matrices, uint16_t rows, uint16_t columns,   \
              uint16_t src_matrix, uint16_t src_pitch, uint16_t dst_strip, uint16_t dst_row,       \
              uint16_t dst_matrix, ASC_CALLER)                                                     \
    {                                                                                              \
        asc_compat::copy_to_nz(                                                                    \
            site, asc_compat::local_at(ASC_L1, dst), asc_compat::global_at(src),                   \
            {matrices, rows, columns, src_matrix, src_pitch, dst_strip, dst_row, dst_matrix});     \
    }
ASC_COMPAT_ND2NZ(copy_gm_to_cbuf_multi_nd2nz_b8)
ASC_COMPAT_ND2NZ(copy_gm_to_cbuf_multi_nd2nz_b16)
ASC_COMPAT_ND2NZ(copy_gm_to_cbuf_multi_nd2nz_b32s)
#undef ASC_COMPAT_ND2NZ

#define ASC_COMPAT_LOAD(name, memory, source)                                                      \
    template <typename T>                                                                          \
    void name(T *dst, const T *src, uint16_t first, uint8_t repeats, uint16_t src_stride,          \
              uint16_t dst_gap, uint8_t, bool transpose = false, uint8_t backwards = 0,            \
              ASC_CALLER)                                                                          \
    {                                                                                              \
        asc_compat::load(site, asc_compat::local_at(memory, dst), source,                          \
                         AscendC::LoadData2DParams(first, repeats, src_stride, 0, dst_gap,         \
                                                   transpose, backwards));                         \
    }
#if __NPU_ARCH__ != 3510
ASC_COMPAT_LOAD(load_cbuf_to_ca, ASC_L0A, asc_compat::local_at(ASC_L1, src))
ASC_COMPAT_LOAD(load_cbuf_to_cb, ASC_L0B, asc_compat::local_at(ASC_L1, src))
ASC_COMPAT_LOAD(load_cbuf_to_ca_s4, ASC_L0A, asc_compat::local_at(ASC_L1, src))
ASC_COMPAT_LOAD(load_cbuf_to_cb_s4, ASC_L0B, asc_compat::local_at(ASC_L1, src))
#endif
ASC_COMPAT_LOAD(load_gm_to_ca, ASC_L0A, asc_compat::global_at(src))
ASC_COMPAT_LOAD(load_gm_to_cb, ASC_L0B, asc_compat::global_at(src))
ASC_COMPAT_LOAD(load_gm_to_cbuf, ASC_L1, asc_compat::global_at(src))
#undef ASC_COMPAT_LOAD

#define ASC_COMPAT_LOADS(l0, memory)                                                               \
    template <typename T>                                                                          \
    void load_cbuf_to_##l0##_transpose(T *dst, const T *src, uint16_t first, uint8_t repeats,      \
                                       uint16_t src_stride, uint16_t dst_gap, uint8_t backwards,   \
                                       uint16_t square_gap, ASC_CALLER)                            \
    {                                                                                              \
        const AscendC::LoadData2dTransposeParams params(first, repeats, src_stride, dst_gap,       \
                                                        square_gap, backwards);                    \
        asc_compat::load_transposed(site, asc_compat::local_at(memory, dst),                       \
                                    asc_compat::local_at(ASC_L1, src), params,                     \
                                    asc_compat::square_fractals<T>, 0);                            \
    }                                                                                              \
    template <typename T>                                                                          \
    void img2colv2_cbuf_to_##l0(T *dst, const T *src, uint16_t k, uint16_t m, uint16_t first_k,    \
                                uint16_t first_m, uint8_t stride_w, uint8_t stride_h,              \
                                uint8_t filter_w, uint8_t filter_h, uint8_t dilation_w,            \
                                uint8_t dilation_h, bool wide, bool high, bool transpose,          \
                                bool right, uint16_t channels, ASC_CALLER)                         \
    {                                                                                              \
        const uint8_t no_pads[AscendC::PAD_SIZE] = {};                                             \
        asc_compat::load_image<uint8_t>(                                                           \
            site, asc_compat::local_at(memory, dst), asc_compat::local_at(ASC_L1, src),            \
            {no_pads,   0,        0,        channels, k,        m,          first_k,               \
             first_m,   stride_w, stride_h, filter_w, filter_h, dilation_w, dilation_h,            \
             transpose, false,    0,        wide,     high,     right});                           \
    }
ASC_COMPAT_LOADS(ca, ASC_L0A)
ASC_COMPAT_LOADS(cb, ASC_L0B)
#undef ASC_COMPAT_LOADS

#define ASC_COMPAT_FILL(name, memory)                                                              \
    template <typename T, typename Value>                                                          \
    void name(T *dst, uint64_t shape, Value value, ASC_CALLER)                                     \
    {                                                                                              \
        using Element = std::conditional_t<std::is_integral_v<Value>, uint32_t, Value>;            \
        const auto field = [&](int first) { return asc_compat::bit_field(shape, first, 15); };     \
        const asc_fill_params params{                                                              \
            field(0), field(16), field(32), asc_compat::bits_of<Element>(value), {}};              \
        asc_fill_cube_at(                                                                          \
            site, asc_compat::local_at(memory, reinterpret_cast<Element *>(dst)).local, &params);  \
    }
ASC_COMPAT_FILL(create_cbuf_matrix, ASC_L1)
ASC_COMPAT_FILL(create_cbuf_matrix_bf16, ASC_L1)
ASC_COMPAT_FILL(create_ca_matrix, ASC_L0A)
ASC_COMPAT_FILL(create_cb_matrix, ASC_L0B)
#undef ASC_COMPAT_FILL

template <typename T, typename U, typename V>
void mad(T *c, const U *a, const V *b, ASC_COMPAT_MAD, ASC_CALLER)
{
    asc_compat::multiply(
        site, c, a, b,
        asc_compat::mad_params(site, m, k, n, unit_flag, shaping, from_bias, from_zero));
}
inline void mad_s4(int32_t *c, const void *a, const void *b, ASC_COMPAT_MAD, ASC_CALLER)
{
    mad(c, asc_compat::nibbles(a), asc_compat::nibbles(b), m, k, n, unit_flag, shaping, from_bias,
        from_zero, site);
}

#define ASC_COMPAT_FROM_L0C(name, ref)                                                             \
    template <typename T, typename U>                                                              \
    void name(T *dst, const U *src, uint8_t, uint16_t n, uint16_t m, uint32_t dst_stride,          \
              uint16_t src_stride, uint8_t unit_flag, int mode, uint8_t relu, bool split_channels, \
              bool to_nd, ASC_CALLER)                                                              \
    {                                                                                              \
        AscendC::DataCopyCO12DstParams params(n, m, dst_stride, src_stride, QuantMode_t(mode),     \
                                              relu, split_channels, to_nd);                        \
        params.unitFlag = unit_flag;                                                               \
        asc_compat::copy_from_l0c<T>(site, ref, asc_compat::local_at(ASC_L0C, src).local, params); \
    }
ASC_COMPAT_FROM_L0C(copy_matrix_cc_to_gm, asc_compat::global_at(dst))
ASC_COMPAT_FROM_L0C(copy_matrix_cc_to_cbuf, asc_compat::local_at(ASC_L1, dst))
#undef ASC_COMPAT_FROM_L0C

inline void set_nd_para(uint64_t word, ASC_CALLER)
{
    AscendC::SetFixpipeNz2ndFlag(word, word >> 16, word >> 32, site);
}
namespace AscendC {
inline void SetNdParaImpl(uint64_t word, ASC_CALLER)
{
    set_nd_para(word, site);
}
} // namespace AscendC
inline void set_quant_pre(uint64_t scale, ASC_CALLER)
{
    AscendC::SetFixpipePreQuantFlag(scale, site);
}
inline void set_padding(uint64_t bits, ASC_CALLER)
{
    AscendC::SetLoadDataPaddingValue(bits, site);
}
inline void set_fpc(uint64_t word, ASC_CALLER)
{
    const uint64_t address = asc_compat::bit_field(word, 8, 55) << 7;
    asc_compat::cube_registers(site).scales =
        asc_local_of_address(ASC_FIXPIPE_BUFFER, address, ASC_UINT64);
}
inline void set_l1_3d_size(uint64_t bytes, ASC_CALLER)
{
    AscendC::SetLoadDataBoundary(bytes, site);
}
inline void set_l3d_rpt(uint64_t word, ASC_CALLER)
{
    AscendC::SetLoadDataRepeat(
        AscendC::LoadDataRepeatParam(word, word >> 16, word >> 24 & 1, word >> 32), site);
}

#define ASC_COMPAT_FMATRIX(name, side)                                                             \
    inline void name(uint64_t word, ASC_CALLER)                                                    \
    {                                                                                              \
        const auto pad = [&](int index) {                                                          \
            return static_cast<uint8_t>(word >> (32 + 8 * index));                                 \
        };                                                                                         \
        const uint8_t pads[] = {pad(0), pad(1), pad(2), pad(3)};                                   \
        AscendC::SetFmatrix(word >> 16, word, pads, AscendC::FmatrixMode::side, site);             \
    }
ASC_COMPAT_FMATRIX(set_fmatrix, FMATRIX_LEFT)
ASC_COMPAT_FMATRIX(set_fmatrix_b, FMATRIX_RIGHT)
#undef ASC_COMPAT_FMATRIX

#endif
