// Into the cube's memories: DataCopy between ND and NZ, Fill and LoadData.
#ifndef ASCCPU_COMPAT_MATRIX_LOAD_H
#define ASCCPU_COMPAT_MATRIX_LOAD_H

#include "../kernel/copy.h"
#include "params.h"
#include "ref.h"

namespace asc_compat {

inline void copy_to_nz(Site site, asc_ref dst, asc_ref src, const AscendC::Nd2NzParams &p)
{
    const asc_nz_params params{p.ndNum,
                               p.nValue,
                               p.dValue,
                               static_cast<int64_t>(p.srcDValue),
                               static_cast<int64_t>(p.srcNdMatrixStride),
                               p.dstNzC0Stride,
                               p.dstNzNStride,
                               p.dstNzMatrixStride,
                               false,
                               {}};
    asc_copy_nd_to_nz_at(site, dst, src, &params);
}

inline asc_load_params fractals_of(const AscendC::LoadData2DParams &p)
{
    return {p.startIndex,
            p.repeatTimes,
            p.addrMode ? -p.srcStride : p.srcStride,
            p.dstGap,
            p.ifTranspose,
            0,
            0,
            {}};
}

inline void load(Site site, asc_ref dst, asc_ref src, const AscendC::LoadData2DParams &p)
{
    const asc_load_params params = fractals_of(p);
    asc_load_fractals_at(site, dst, src, &params);
}

inline void load(Site site, asc_ref dst, asc_ref src, const AscendC::LoadData2DParamsV2 &p)
{
    const asc_window_params params{p.mStartPosition, p.kStartPosition, p.mStep,       p.kStep,
                                   p.srcStride,      p.dstStride,      p.ifTranspose, {}};
    asc_load_window_at(site, dst, src, &params);
}

// `unit` is the fractals that the source's numbers count.
template <typename Params>
void load_transposed(Site site, asc_ref dst, asc_ref src, const Params &p, int64_t unit,
                     int64_t src_square_gap)
{
    const asc_load_params params{p.startIndex * unit,
                                 p.repeatTimes,
                                 p.srcStride * (p.addrMode ? -unit : unit),
                                 p.dstGap,
                                 true,
                                 src_square_gap,
                                 p.dstFracGap,
                                 {}};
    asc_load_fractals_at(site, dst, src, &params);
}

// The image's shape and the padding are in the core's registers by now.
template <typename T>
void load_image(Site site, asc_ref dst, asc_ref src, const AscendC::LoadData3DParamsV2<T> &p)
{
    const asc_cube_registers &set = cube_registers(site);
    asc_image_params params{set.height[p.fMatrixCtrl],
                            set.width[p.fMatrixCtrl],
                            p.channelSize,
                            p.mStartPt,
                            p.mExtension,
                            p.kStartPt,
                            p.kExtension,
                            set.image_dst_stride,
                            set.boundary,
                            set.pad_value,
                            p.enTranspose,
                            set.image_repeats,
                            uint32_t(set.image_repeat_stride),
                            uint32_t(set.image_repeats_across),
                            {}};
    params.height.filter = p.filterH + 256 * p.filterSizeH;
    params.width.filter = p.filterW + 256 * p.filterSizeW;
    params.height.stride = p.strideH, params.height.dilation = p.dilationFilterH;
    params.width.stride = p.strideW, params.width.dilation = p.dilationFilterW;
    asc_load_image_at(site, dst, src, &params);
}

inline AscendC::LoadData3DParamsV2<uint8_t> unpacked(const AscendC::LoadData3DParamsV2Pro &p)
{
    const uint8_t no_pads[AscendC::PAD_SIZE] = {};
    const auto window = [&](int field) { return static_cast<uint16_t>(p.extConfig >> 16 * field); };
    const auto filter = [&](int field) {
        return static_cast<uint8_t>(p.filterConfig >> 8 * field);
    };
    return {
        no_pads,       0,          0,         p.channelSize, window(0),     window(1),    window(2),
        window(3),     filter(0),  filter(1), filter(2),     filter(3),     filter(4),    filter(5),
        p.enTranspose, p.enSmallK, 0,         p.filterSizeW, p.filterSizeH, p.fMatrixCtrl};
}

} // namespace asc_compat

namespace AscendC {

template <typename T, bool small_c0 = false>
void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src, const Nd2NzParams &params,
              ASC_CALLER)
{
    static_assert(!small_c0, "asccpu has no enableSmallC0");
    asc_compat::copy_to_nz(site, asc_compat::ref_to_copy(dst), asc_compat::ref_to_copy(src),
                           params);
}
template <typename T>
void DataCopy(const LocalTensor<T> &dst, const LocalTensor<T> &src, const Nd2NzParams &params,
              ASC_CALLER)
{
    asc_compat::copy_to_nz(site, asc_compat::ref_to_copy(dst), asc_compat::ref_to_copy(src),
                           params);
}
#if __NPU_ARCH__ == 3510
template <typename T, bool small_c0 = false>
void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src, const Dn2NzParams &p,
              ASC_CALLER)
{
    static_assert(!small_c0, "asccpu has no enableSmallC0");
    const asc_nz_params params{p.dnNum,
                               p.nValue,
                               p.dValue,
                               static_cast<int64_t>(p.srcDValue),
                               static_cast<int64_t>(p.srcDnMatrixStride),
                               p.dstNzC0Stride,
                               p.dstNzNStride,
                               p.dstNzMatrixStride,
                               true,
                               {}};
    asc_copy_nd_to_nz_at(site, asc_compat::ref_to_copy(dst), asc_compat::ref_to_copy(src), &params);
}
#endif
template <typename T>
void DataCopy(const GlobalTensor<T> &dst, const LocalTensor<T> &src, const Nz2NdParamsFull &p,
              ASC_CALLER)
{
    const asc_nz_params params{p.ndNum,
                               p.nValue,
                               p.dValue,
                               p.dstDStride,
                               p.dstNdMatrixStride,
                               p.srcNStride,
                               1,
                               p.srcNdMatrixStride * BLOCK_CUBE * BLOCK_CUBE,
                               false,
                               {}};
    asc_copy_nz_to_nd_at(site, asc_compat::ref_to_copy(dst), asc_compat::ref_to_copy(src), &params);
}

// The device sends the rows through GM, whose pitch `to_nz` repeats.
template <typename T>
void DataCopyPad(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                 const DataCopyExtParams &rows, Nd2NzParams to_nz, ASC_CALLER)
{
    to_nz.srcDValue = ((rows.blockLen + ONE_BLK_SIZE - 1) / ONE_BLK_SIZE + rows.srcStride) *
                      ONE_BLK_SIZE / sizeof(T);
    DataCopy(dst, src, to_nz, site);
}
template <typename T>
void DataCopyPad(const LocalTensor<T> &dst, const LocalTensor<T> &src, const DataCopyParams &rows,
                 const Nd2NzParams &to_nz, ASC_CALLER)
{
    DataCopyPad(
        dst, src,
        DataCopyExtParams(rows.blockCount, rows.blockLen, rows.srcStride, rows.dstStride, 0), to_nz,
        site);
}

// To the bias table, which widens.
template <typename T, typename U>
void DataCopy(const LocalTensor<T> &dst, const LocalTensor<U> &src, const DataCopyParams &params,
              ASC_CALLER)
{
    asc_copy_cube_at(site, asc_ref_of(dst.asc), asc_ref_of(src.asc),
                     asc_compat::Rows(params, site));
}

template <typename T>
void Fill(const LocalTensor<T> &dst, const InitConstValueParams<T> &p, ASC_CALLER)
{
    const asc_fill_params params{
        p.repeatTimes, p.blockNum, p.dstGap, asc_compat::bits_of(p.initValue), {}};
    asc_fill_cube_at(site, dst.asc, &params);
}
template <typename T>
void InitConstValue(const LocalTensor<T> &dst, const InitConstValueParams<T> &params, ASC_CALLER)
{
    Fill(dst, params, site);
}

#define ASC_COMPAT_LOAD_DATA(From, Params)                                                         \
    template <typename T>                                                                          \
    void LoadData(const LocalTensor<T> &dst, const From<T> &src, const Params &params, ASC_CALLER) \
    {                                                                                              \
        asc_compat::load(site, asc_compat::ref_of(dst), asc_compat::ref_of(src), params);          \
    }
ASC_COMPAT_LOAD_DATA(LocalTensor, LoadData2DParams)
ASC_COMPAT_LOAD_DATA(GlobalTensor, LoadData2DParams)
ASC_COMPAT_LOAD_DATA(LocalTensor, LoadData2DParamsV2)
ASC_COMPAT_LOAD_DATA(GlobalTensor, LoadData2DParamsV2)
#undef ASC_COMPAT_LOAD_DATA

#if __NPU_ARCH__ == 3510
template <typename T, typename U = T>
void LoadData(const LocalTensor<U> &dst, const LocalTensor<T> &src,
              const LocalTensor<fp8_e8m0_t> &scales, const LoadData2DParamsV2 &params,
              const LoadData2DMxParams &p, ASC_CALLER)
{
    asc_compat::load(site, asc_compat::ref_of(dst), asc_compat::ref_of(src), params);
    const asc_window_params window{p.xStartPosition, p.yStartPosition, p.xStep, p.yStep,
                                   p.srcStride,      p.dstStride,      false,   {}};
    asc_load_scales_at(site, dst.asc, scales.asc, &window);
}
#endif

template <typename T>
void LoadDataWithTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LoadData2dTransposeParams &params, ASC_CALLER)
{
    asc_compat::load_transposed(site, asc_compat::ref_of(dst), asc_compat::ref_of(src), params,
                                asc_compat::square_fractals<T>, 0);
}
template <typename T>
void LoadDataWithTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LoadData2dTransposeParamsV2 &params, ASC_CALLER)
{
    asc_compat::load_transposed(site, asc_compat::ref_of(dst), asc_compat::ref_of(src), params, 1,
                                params.srcFracGap);
}

template <typename T = int8_t, typename U = uint8_t>
void LoadDataWithSparse(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                        const LocalTensor<U> &indices, const LoadData2DParams &p, ASC_CALLER)
{
    const asc_load_params params = asc_compat::fractals_of(p);
    asc_load_sparse_at(site, dst.asc, src.asc, indices.asc, &params);
}

inline void SetFmatrix(uint16_t height, uint16_t width, const uint8_t pads[PAD_SIZE],
                       const FmatrixMode &side, ASC_CALLER)
{
    asc_cube_registers &set = asc_compat::cube_registers(site);
    set.width[side == FmatrixMode::FMATRIX_RIGHT] = {width, pads[0], pads[1], 0, 0, 0};
    set.height[side == FmatrixMode::FMATRIX_RIGHT] = {height, pads[2], pads[3], 0, 0, 0};
}
inline void Load3DSetFMatrixCal(uint16_t height, uint16_t width, const uint8_t pads[PAD_SIZE],
                                ASC_CALLER)
{
    SetFmatrix(height, width, pads, FmatrixMode::FMATRIX_LEFT, site);
}
template <typename T> void SetLoadDataPaddingValue(T value, ASC_CALLER)
{
    asc_compat::cube_registers(site).pad_value = asc_compat::bits_of(value);
}
template <typename T> void Load3DSetPaddingCal(T value, ASC_CALLER)
{
    SetLoadDataPaddingValue(value, site);
}
inline void SetLoadDataBoundary(uint32_t bytes, ASC_CALLER)
{
    asc_compat::cube_registers(site).boundary = bytes;
}
inline void SetLoadDataRepeat(const LoadDataRepeatParam &params, ASC_CALLER)
{
    asc_cube_registers &set = asc_compat::cube_registers(site);
    set.image_repeats = params.repeatTime;
    set.image_repeat_stride = params.repeatStride, set.image_repeats_across = params.repeatMode;
    set.image_dst_stride = params.dstStride;
}
inline void SetLoadDataRepeatWithStride(const LoadDataRepeatParam &params, ASC_CALLER)
{
    SetLoadDataRepeat(params, site);
}

template <typename T, const IsResetLoad3dConfig &config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          typename U = T>
void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
              const LoadData3DParamsV2<U> &params, ASC_CALLER)
{
    if (config.isSetFMatrix)
        SetFmatrix(params.l1H, params.l1W, params.padList,
                   static_cast<FmatrixMode>(params.fMatrixCtrl), site);
    if (config.isSetPadding)
        SetLoadDataPaddingValue(params.padValue, site);
    asc_compat::load_image(site, asc_compat::ref_of(dst), asc_compat::ref_of(src), params);
}
template <typename T, const IsResetLoad3dConfig &config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          typename U = T>
void LoadDataWithStride(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                        const LoadData3DParamsV2<U> &params, ASC_CALLER)
{
    LoadData<T, config>(dst, src, params, site);
}
template <typename T>
void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
              const LoadData3DParamsV2Pro &params, ASC_CALLER)
{
    asc_compat::load_image(site, asc_compat::ref_of(dst), asc_compat::ref_of(src),
                           asc_compat::unpacked(params));
}

// The toolkit's inner name, which convolutions call.
template <typename T, const IsResetLoad3dConfig &config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          typename U = T>
void LoadDataImpl(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                  const LoadData3DParamsV2<U> &params, ASC_CALLER)
{
    LoadData<T, config>(dst, src, params, site);
}

} // namespace AscendC

#endif
