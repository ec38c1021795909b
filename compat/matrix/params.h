// The parameter structs of the cube's copies and loads, and of Mmad.
#ifndef ASCCPU_COMPAT_MATRIX_PARAMS_H
#define ASCCPU_COMPAT_MATRIX_PARAMS_H

#include "../kernel/numbers.h"

namespace asc_compat {

// The 950 has more bits for some fields.
template <typename Wide> using WideOn950 = std::conditional_t<__NPU_ARCH__ == 3510, Wide, uint16_t>;

} // namespace asc_compat

namespace AscendC {

struct Nd2NzParams {
    using Wide = asc_compat::WideOn950<uint32_t>;
    using Wider = asc_compat::WideOn950<uint64_t>;
    Nd2NzParams() = default;
    constexpr Nd2NzParams(uint16_t matrices, uint16_t rows, Wide columns, Wider src_matrix,
                          Wider src_pitch, uint16_t dst_strip, uint16_t dst_row, Wide dst_matrix)
        : ndNum(matrices), nValue(rows), dValue(columns), srcNdMatrixStride(src_matrix),
          srcDValue(src_pitch), dstNzC0Stride(dst_strip), dstNzNStride(dst_row),
          dstNzMatrixStride(dst_matrix)
    {
    }
    uint16_t ndNum = 0, nValue = 0;
    Wide dValue = 0;
    Wider srcNdMatrixStride = 0, srcDValue = 0;
    uint16_t dstNzC0Stride = 0, dstNzNStride = 0;
    Wide dstNzMatrixStride = 0;
};

struct Dn2NzParams {
    Dn2NzParams() = default;
    constexpr Dn2NzParams(uint16_t matrices, uint16_t rows, uint32_t columns, uint64_t src_matrix,
                          uint64_t src_pitch, uint16_t dst_strip, uint16_t dst_row,
                          uint32_t dst_matrix)
        : dnNum(matrices), nValue(rows), dValue(columns), srcDnMatrixStride(src_matrix),
          srcDValue(src_pitch), dstNzC0Stride(dst_strip), dstNzNStride(dst_row),
          dstNzMatrixStride(dst_matrix)
    {
    }
    uint16_t dnNum = 0, nValue = 0;
    uint32_t dValue = 0;
    uint64_t srcDnMatrixStride = 0, srcDValue = 0;
    uint16_t dstNzC0Stride = 0, dstNzNStride = 0;
    uint32_t dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
    Nz2NdParamsFull() = default;
    constexpr Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns,
                              uint16_t src_matrix, uint16_t src_strip, uint16_t dst_pitch,
                              uint16_t dst_matrix)
        : ndNum(matrices), nValue(rows), dValue(columns), srcNdMatrixStride(src_matrix),
          srcNStride(src_strip), dstDStride(dst_pitch), dstNdMatrixStride(dst_matrix)
    {
    }
    uint16_t ndNum = 1, nValue = 0, dValue = 0, srcNdMatrixStride = 1, srcNStride = 0,
             dstDStride = 0, dstNdMatrixStride = 1;
};

template <typename T> struct InitConstValueParams {
    InitConstValueParams() = default;
    constexpr InitConstValueParams(uint16_t repeats, uint16_t blocks, uint16_t gap, T value)
        : repeatTimes(repeats), blockNum(blocks), dstGap(gap), initValue(value)
    {
    }
    constexpr InitConstValueParams(uint16_t repeats, T value)
        : repeatTimes(repeats), initValue(value)
    {
    }
    uint16_t repeatTimes = 0, blockNum = 0, dstGap = 0;
    T initValue{};
};

struct LoadData2DParams {
    LoadData2DParams() = default;
    constexpr LoadData2DParams(uint16_t first, uint8_t repeats, uint16_t src_stride, uint8_t,
                               uint16_t dst_gap, bool transpose, uint8_t backwards)
        : startIndex(first), srcStride(src_stride), dstGap(dst_gap), repeatTimes(repeats),
          addrMode(backwards), ifTranspose(transpose)
    {
    }
    uint16_t startIndex = 0, srcStride = 0, dstGap = 0;
    uint8_t repeatTimes = 0, sid = 0, addrMode = 0;
    bool ifTranspose = false;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2DParamsV2 {
    LoadData2DParamsV2() = default;
    constexpr LoadData2DParamsV2(uint32_t first_m, uint32_t first_k, uint16_t m, uint16_t k,
                                 int32_t src_stride, uint16_t dst_stride, bool transpose, uint8_t)
        : mStartPosition(first_m), kStartPosition(first_k), mStep(m), kStep(k),
          srcStride(src_stride), dstStride(dst_stride), ifTranspose(transpose)
    {
    }
    uint32_t mStartPosition = 0, kStartPosition = 0;
    uint16_t mStep = 0, kStep = 0;
    int32_t srcStride = 0;
    uint16_t dstStride = 0;
    bool ifTranspose = false;
    uint8_t sid = 0;
};

struct LoadData2DMxParams {
    LoadData2DMxParams() = default;
    constexpr LoadData2DMxParams(uint16_t first_x, uint16_t first_y, uint8_t x, uint8_t y,
                                 uint16_t src_stride, uint16_t dst_stride)
        : xStartPosition(first_x), yStartPosition(first_y), xStep(x), yStep(y),
          srcStride(src_stride), dstStride(dst_stride)
    {
    }
    uint16_t xStartPosition = 0, yStartPosition = 0;
    uint8_t xStep = 0, yStep = 0;
    uint16_t srcStride = 0, dstStride = 0;
};

// It counts the source in squares.
struct LoadData2dTransposeParams {
    LoadData2dTransposeParams() = default;
    constexpr LoadData2dTransposeParams(uint16_t first, uint8_t repeats, uint16_t src_stride,
                                        uint16_t dst_gap, uint16_t dst_square_gap,
                                        uint8_t backwards = 0)
        : startIndex(first), srcStride(src_stride), dstGap(dst_gap), dstFracGap(dst_square_gap),
          repeatTimes(repeats), addrMode(backwards)
    {
    }
    uint16_t startIndex = 0, srcStride = 0, dstGap = 0, dstFracGap = 0;
    uint8_t repeatTimes = 0, addrMode = 0;
};

// It counts the source in fractals.
struct LoadData2dTransposeParamsV2 {
    LoadData2dTransposeParamsV2() = default;
    constexpr LoadData2dTransposeParamsV2(uint16_t first, uint8_t repeats, uint16_t src_stride,
                                          uint16_t dst_gap, uint16_t dst_square_gap,
                                          uint16_t src_square_gap, uint8_t backwards = 0)
        : startIndex(first), srcStride(src_stride), dstGap(dst_gap), dstFracGap(dst_square_gap),
          srcFracGap(src_square_gap), repeatTimes(repeats), addrMode(backwards)
    {
    }
    uint16_t startIndex = 0, srcStride = 0, dstGap = 0, dstFracGap = 0, srcFracGap = 0;
    uint8_t repeatTimes = 0, addrMode = 0;
};

constexpr int32_t PAD_SIZE = 4;

template <typename T> struct LoadData3DParamsV2 {
    LoadData3DParamsV2() = default;
    constexpr LoadData3DParamsV2(const uint8_t pads[PAD_SIZE], uint16_t height, uint16_t width,
                                 uint16_t channels, uint16_t k, uint16_t m, uint16_t first_k,
                                 uint16_t first_m, uint8_t stride_w, uint8_t stride_h,
                                 uint8_t filter_w, uint8_t filter_h, uint8_t dilation_w,
                                 uint8_t dilation_h, bool transpose, bool small_k, T pad,
                                 bool wide_filter = false, bool high_filter = false,
                                 bool right = false)
        : padList{pads[0], pads[1], pads[2], pads[3]}, l1H(height), l1W(width),
          channelSize(channels), kExtension(k), mExtension(m), kStartPt(first_k), mStartPt(first_m),
          strideW(stride_w), strideH(stride_h), filterW(filter_w), filterH(filter_h),
          dilationFilterW(dilation_w), dilationFilterH(dilation_h), enTranspose(transpose),
          enSmallK(small_k), padValue(pad), filterSizeW(wide_filter), filterSizeH(high_filter),
          fMatrixCtrl(right)
    {
    }
    uint8_t padList[PAD_SIZE] = {};
    uint16_t l1H = 0, l1W = 0, channelSize = 0, kExtension = 0, mExtension = 0, kStartPt = 0,
             mStartPt = 0;
    uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1, dilationFilterW = 1,
            dilationFilterH = 1;
    bool enTranspose = false, enSmallK = false;
    T padValue{};
    bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
};

// The same, with the window and the filter packed into two words.
struct LoadData3DParamsV2Pro {
    LoadData3DParamsV2Pro() = default;
    constexpr LoadData3DParamsV2Pro(uint16_t channels, bool transpose, bool small_k,
                                    bool wide_filter, bool high_filter, bool right, uint64_t window,
                                    uint64_t filter)
        : channelSize(channels), enTranspose(transpose), enSmallK(small_k),
          filterSizeW(wide_filter), filterSizeH(high_filter), fMatrixCtrl(right), extConfig(window),
          filterConfig(filter)
    {
    }
    uint16_t channelSize = 0;
    bool enTranspose = false, enSmallK = false, filterSizeW = false, filterSizeH = false,
         fMatrixCtrl = false;
    uint64_t extConfig = 0, filterConfig = 0x010101010101;
};

struct IsResetLoad3dConfig {
    constexpr IsResetLoad3dConfig(bool image = true, bool padding = true)
        : isSetFMatrix(image), isSetPadding(padding)
    {
    }
    bool isSetFMatrix, isSetPadding;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG;

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

struct LoadDataRepeatParam {
    LoadDataRepeatParam() = default;
    constexpr LoadDataRepeatParam(uint16_t stride, uint8_t repeats, uint8_t along_k,
                                  uint16_t dst_stride = 0)
        : repeatStride(stride), repeatTime(repeats), repeatMode(along_k), dstStride(dst_stride)
    {
    }
    uint16_t repeatStride = 0;
    uint8_t repeatTime = 1, repeatMode = 0;
    uint16_t dstStride = 0;
};
using LoadDataRepeatParamWithStride = LoadDataRepeatParam;

struct MmadParams {
    MmadParams() = default;
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool accumulate,
                         int32_t offset, bool sparse, bool winograd_a, bool winograd_b)
        : m(rows), n(columns), k(depth), fmOffset(offset), isBias(accumulate), enSsparse(sparse),
          enWinogradA(winograd_a), enWinogradB(winograd_b)
    {
    }
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t unit_flag,
                         bool from_bias, bool from_zero)
        : m(rows), n(columns), k(depth), unitFlag(unit_flag), cmatrixSource(from_bias),
          cmatrixInitVal(from_zero)
    {
    }
    uint16_t m = 0, n = 0, k = 0;
    int32_t fmOffset = 0;
    bool isBias = false, enSsparse = false, enWinogradA = false, enWinogradB = false;
    uint8_t unitFlag = 0;
    bool kDirectionAlign = false, cmatrixSource = false, cmatrixInitVal = true, disableGemv = false;
};

} // namespace AscendC

#endif
