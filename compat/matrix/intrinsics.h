// The 910B compiler's own calls for the cube, which take raw pointers.
#ifndef ASCCPU_COMPAT_MATRIX_INTRINSICS_H
#define ASCCPU_COMPAT_MATRIX_INTRINSICS_H

#include "fixpipe.h"
#include "load.h"
#include "mmad.h"

namespace asc_compat {

// Kernels also make such pointers from plain offsets, and then only the call knows the memory.
template <typename Pointee> asc_ref local_at(asc_memory memory, const Pointee *pointer)
{
    using T = std::conditional_t<std::is_void_v<Pointee>, int4b_t, Pointee>;
    const auto offset = reinterpret_cast<uintptr_t>(pointer);
    asc_local tensor;
    if (!asc_local_from_pointer(pointer, dtype_of<T>(), &tensor))
        tensor = asc_local_make_in(memory, offset > UINT32_MAX ? UINT32_MAX : offset, 1 << 20,
                                   dtype_of<T>());
    return asc_ref_as(asc_ref_of(tensor), encoding_of<T>);
}

template <typename T> asc_ref global_at(const T *pointer)
{
    return asc_ref_as(asc_ref_of(asc_global_make(pointer, dtype_of<T>())), encoding_of<T>);
}

inline void copy_cube(Site site, asc_ref dst, asc_ref src, const AscendC::DataCopyParams &params)
{
    asc_copy_cube_at(site, dst, src, Rows(params, site));
}

constexpr uint64_t bit_field(uint64_t word, int first, int count)
{
    return word >> first & ((uint64_t{1} << count) - 1);
}

} // namespace asc_compat

enum addr_cal_mode_t { inc, dec };

template <typename T>
void copy_gm_to_cbuf(T *dst, const T *src, uint8_t, uint16_t rows, uint16_t blocks,
                     uint16_t src_gap, uint16_t dst_gap, int = 0, ASC_CALLER)
{
    asc_compat::copy_cube(site, asc_compat::local_at(ASC_L1, dst), asc_compat::global_at(src),
                          {rows, blocks, src_gap, dst_gap});
}
template <typename T>
void copy_cbuf_to_gm(T *dst, const T *src, uint8_t, uint16_t rows, uint16_t blocks,
                     uint16_t src_gap, uint16_t dst_gap, ASC_CALLER)
{
    asc_compat::copy_cube(site, asc_compat::global_at(dst), asc_compat::local_at(ASC_L1, src),
                          {rows, blocks, src_gap, dst_gap});
}
template <typename T>
void copy_cbuf_to_bt(uint64_t dst, const T *src, uint16_t, uint16_t rows, uint16_t length,
                     uint16_t src_gap, uint16_t dst_gap, ASC_CALLER)
{
    asc_compat::copy_cube(
        site, asc_compat::local_at(ASC_BIAS_TABLE, reinterpret_cast<const float *>(dst)),
        asc_compat::local_at(ASC_L1, src), {rows, length, src_gap, dst_gap});
}
template <typename T>
void copy_cbuf_to_fbuf(T *dst, const T *src, uint16_t rows, uint16_t length, uint16_t src_gap,
                       uint16_t dst_gap, ASC_CALLER)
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

#define ASC_COMPAT_LOADS(l0, memory)                                                               \
    template <typename T>                                                                          \
    void load_cbuf_to_##l0(T *dst, const T *src, uint16_t first, uint8_t repeats,                  \
                           uint16_t src_stride, uint16_t dst_gap, uint8_t, bool transpose,         \
                           uint8_t backwards, ASC_CALLER)                                          \
    {                                                                                              \
        asc_compat::load(site, asc_compat::local_at(memory, dst),                                  \
                         asc_compat::local_at(ASC_L1, src),                                        \
                         AscendC::LoadData2DParams(first, repeats, src_stride, 0, dst_gap,         \
                                                   transpose, backwards));                         \
    }                                                                                              \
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

template <typename T>
void create_cbuf_matrix(T *dst, uint64_t shape, asc_compat::Given<T> value, ASC_CALLER)
{
    const auto field = [&](int first) {
        return static_cast<int64_t>(asc_compat::bit_field(shape, first, 15));
    };
    const asc_fill_params params{field(0), field(16), field(32), asc_compat::bits_of(value), {}};
    asc_fill_cube_at(site, asc_compat::local_at(ASC_L1, dst).local, &params);
}

// With a bias, the upper half of `c` is its offset in the table.
template <typename T, typename U>
void mad(T *c, const U *a, const U *b, uint16_t m, uint16_t k, uint16_t n, uint8_t unit_flag,
         bool align_k, bool from_bias, bool from_zero, ASC_CALLER)
{
    asc_mmad_params params =
        asc_compat::mmad_params(site, {m, n, k, unit_flag, from_bias, from_zero});
    params.k_in_sixteens = align_k;
    const auto address = reinterpret_cast<uintptr_t>(c);
    if (asc_local tensor; params.has_bias && !asc_local_from_pointer(c, ASC_UINT8, &tensor)) {
        params.bias = asc_local_slice(asc_local_as(params.bias, ASC_UINT8), address >> 32);
        c = reinterpret_cast<T *>(address & UINT32_MAX);
    }
    asc_mmad_at(site, asc_compat::local_at(ASC_L0C, c).local, asc_compat::local_at(ASC_L0A, a),
                asc_compat::local_at(ASC_L0B, b), &params);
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
inline void set_quant_pre(uint64_t scale, ASC_CALLER)
{
    AscendC::SetFixpipePreQuantFlag(scale, site);
}
inline void set_padding(uint64_t bits, ASC_CALLER)
{
    AscendC::SetLoadDataPaddingValue(bits, site);
}
inline void set_fmatrix(uint64_t word, ASC_CALLER)
{
    const auto pad = [&](int index) { return static_cast<uint8_t>(word >> (32 + 8 * index)); };
    const uint8_t pads[] = {pad(0), pad(1), pad(2), pad(3)};
    AscendC::SetFmatrix(word >> 16, word, pads, AscendC::FmatrixMode::FMATRIX_LEFT, site);
}

#endif
