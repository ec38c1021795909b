// Out of L0C: Fixpipe, and the DataCopy that does the same with settings in the core's registers.
#ifndef ASCCPU_COMPAT_MATRIX_FIXPIPE_H
#define ASCCPU_COMPAT_MATRIX_FIXPIPE_H

#include "params.h"
#include "ref.h"

// The values are the instruction's. A name with V in front has a scale for each column.
enum QuantMode_t {
    SHIFTS322S16 = -1, // these two give int16, which Fixpipe refuses here
    VSHIFTS322S16 = -2,
    NoQuant = 0,
    F322F16 = 1,
    VQF322HIF8_PRE = 2,
    QF322HIF8_PRE = 3,
    VQF322HIF8_PRE_HYBRID = 4,
    QF322HIF8_PRE_HYBRID = 5,
    VREQ8 = 8,
    REQ8 = 9,
    VDEQF16 = 10,
    DEQF16 = 11,
    VQF322FP8_PRE = 12,
    QF322FP8_PRE = 13,
    VQF322F32_PRE = 14,
    QF322F32_PRE = 15,
    F322BF16 = 16,
    VQF322B8_PRE = 23,
    QF322B8_PRE = 24,
    VQF322F16_PRE = 31,
    QF322F16_PRE = 32,
    VQF322BF16_PRE = 33,
    QF322BF16_PRE = 34,
    VQS322BF16_PRE = 35,
    QS322BF16_PRE = 36
};

enum QuantMode_post { NoConv };

namespace AscendC {

using ::QuantMode_t;

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
    constexpr FixpipeConfig(CO2Layout layout, bool to_ub = false) : format(layout), isToUB(to_ub) {}
    CO2Layout format;
    bool isToUB;
};
inline constexpr FixpipeConfig CFG_NZ{CO2Layout::NZ}, CFG_ROW_MAJOR{CO2Layout::ROW_MAJOR},
    CFG_COLUMN_MAJOR{CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
    FixpipeParamsV220() = default;
    constexpr FixpipeParamsV220(uint16_t n, uint16_t m, uint16_t src_stride, uint32_t dst_stride,
                                bool relu, QuantMode_t mode = NoQuant, int64_t scale = 0,
                                uint16_t matrices = 1, uint16_t src_matrix = 0,
                                uint16_t dst_matrix = 0, uint8_t unit_flag = 0,
                                bool split_channels = false)
        : nSize(n), mSize(m), srcStride(src_stride), dstStride(dst_stride), quantPre(mode),
          deqScalar(scale), ndNum(matrices), srcNdStride(src_matrix), dstNdStride(dst_matrix),
          unitFlag(unit_flag), reluEn(relu), isChannelSplit(split_channels)
    {
    }
    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    uint16_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
    uint8_t unitFlag = 0;
    bool reluEn = false, isChannelSplit = false;
};
using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

struct DataCopyCO12DstParams {
    DataCopyCO12DstParams() = default;
    constexpr DataCopyCO12DstParams(uint16_t n, uint16_t m, uint32_t dst_stride,
                                    uint16_t src_stride, QuantMode_t mode, uint8_t relu,
                                    bool split_channels, bool to_nd)
        : nSize(n), mSize(m), srcStride(src_stride), dstStride(dst_stride), quantPre(mode),
          reluPre(relu), channelSplit(split_channels), nz2ndEn(to_nd)
    {
    }
    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint8_t reluPre = 0, unitFlag = 0, sid = 0;
    bool channelSplit = false, nz2ndEn = false;
};

#if __NPU_ARCH__ != 3510
struct QuantParams {
    constexpr QuantParams(QuantMode_t mode = NoQuant, uint64_t scale = 0)
        : quantPre(mode), deqScalar(scale)
    {
    }
    QuantMode_t quantPre;
    uint64_t deqScalar;
};

struct Nz2NdParams {
    constexpr Nz2NdParams(bool to_nd = false, uint16_t matrices = 1, uint16_t src_matrix = 0,
                          uint16_t dst_matrix = 0, uint16_t n = 0)
        : nz2ndEn(to_nd), ndNum(matrices), srcNdStride(src_matrix), dstNdStride(dst_matrix),
          originalNSize(n)
    {
    }
    bool nz2ndEn;
    uint16_t ndNum, srcNdStride, dstNdStride, originalNSize;
};

// The oldest form: a burst for each strip, with lengths and gaps in data blocks.
template <typename T = int32_t> struct FixpipeParams {
    constexpr FixpipeParams(uint16_t strips = 1, uint16_t length = 1, uint16_t src_gap = 0,
                            uint32_t dst_gap = 0)
        : cburstNum(strips), burstLen(length), srcStride(src_gap), dstStride(dst_gap)
    {
    }
    uint16_t cburstNum, burstLen, srcStride;
    uint32_t dstStride;
    QuantParams quantParams;
    Nz2NdParams nz2ndParams;
    bool reluEn = false;
    uint8_t unitFlag = 0;
};
#else
namespace Impl {
inline constexpr FixpipeConfig CFG_ROW_MAJOR_UB{CO2Layout::ROW_MAJOR, true},
    CFG_NZ_UB{CO2Layout::NZ, true};
}

enum class ReluMode : uint8_t { NO_RELU, NORMAL_RELU, SCALAR_RELU, VECTOR_RELU };
// The values of dualDstCtl.
enum class McgShfMode : uint8_t { SINGLE_DST_MODE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N, RESERVED };

struct Nz2NdParams {
    constexpr Nz2NdParams(uint16_t matrices = 1, uint16_t src_matrix = 0, uint32_t dst_matrix = 0)
        : ndNum(matrices), srcNdStride(src_matrix), dstNdStride(dst_matrix)
    {
    }
    uint16_t ndNum, srcNdStride;
    uint32_t dstNdStride;
};

struct Nz2DnParams {
    constexpr Nz2DnParams(uint16_t matrices = 1, uint16_t src_matrix = 0, uint32_t dst_matrix = 0,
                          uint16_t src_row = 0)
        : dnNum(matrices), srcNzMatrixStride(src_matrix), dstDnMatrixStride(dst_matrix),
          srcNzC0Stride(src_row)
    {
    }
    uint16_t dnNum, srcNzMatrixStride;
    uint32_t dstDnMatrixStride;
    uint16_t srcNzC0Stride;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR> struct FixpipeParamsArch3510 {
    constexpr FixpipeParamsArch3510(uint16_t n = 0, uint16_t m = 0, uint16_t src_stride = 0,
                                    uint32_t dst_stride = 0)
        : nSize(n), mSize(m), srcStride(src_stride), dstStride(dst_stride)
    {
    }
    uint16_t nSize, mSize, srcStride;
    uint32_t dstStride;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    uint8_t unitFlag = 0, dualDstCtl = 0;
    bool reluEn = false, subBlockId = false, isChannelSplit = false;
    std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams,
                       std::conditional_t<format == CO2Layout::COLUMN_MAJOR, Nz2DnParams, uint8_t>>
        params{};
};
template <CO2Layout format = CO2Layout::ROW_MAJOR>
using FixpipeParamsC310 = FixpipeParamsArch3510<format>;
#endif

} // namespace AscendC

namespace asc_compat {

constexpr bool scales_each_column(QuantMode_t mode)
{
    return mode != NoQuant && mode != F322BF16 && (mode < F322BF16 ? mode % 2 == 0 : mode % 2 == 1);
}

constexpr asc_delivery delivery_of(uint8_t halving, bool to_second)
{
    return static_cast<asc_delivery>(halving ? 1 + halving : to_second);
}

// The first fields of any form of the parameters, and the others as for one matrix.
template <typename Params>
asc_fixpipe_params fixpipe_params(const Params &p, AscendC::CO2Layout layout, uint64_t scale,
                                  asc_ref scales)
{
    using AscendC::CO2Layout;
    asc_fixpipe_params params{};
    params.rows = p.mSize, params.columns = p.nSize, params.matrices = 1;
    params.src_strip_stride = p.srcStride, params.dst_stride = p.dstStride;
    params.layout = layout == CO2Layout::NZ          ? ASC_LAYOUT_NZ
                    : layout == CO2Layout::ROW_MAJOR ? ASC_LAYOUT_ND
                                                     : ASC_LAYOUT_DN;
    params.unit_flag = static_cast<asc_unit_flag>(p.unitFlag & 3);
    params.finish.scaled = p.quantPre != NoQuant && p.quantPre != F322F16 && p.quantPre != F322BF16;
    params.finish.scale = scale;
    params.finish.scales = scales_each_column(p.quantPre) ? scales : asc_ref{};
    params.keeps_type = p.quantPre == NoQuant;
    return params;
}

template <typename T>
void fixpipe(Site site, asc_ref dst, asc_local src, AscendC::CO2Layout layout, asc_ref scales,
             const AscendC::FixpipeParamsV220 &p)
{
    asc_fixpipe_params params = fixpipe_params(p, layout, p.deqScalar, scales);
    params.finish.relu = p.reluEn, params.split_channels = p.isChannelSplit;
    if (layout == AscendC::CO2Layout::NZ) {
        params.dst_stride *= 32 / sizeof(T);
    } else {
        params.matrices = p.ndNum, params.dst_matrix_stride = p.dstNdStride;
        params.src_matrix_stride = p.srcNdStride * AscendC::BLOCK_CUBE;
    }
    asc_fixpipe_at(site, dst, src, &params);
}

#if __NPU_ARCH__ == 3510
template <typename T, AscendC::CO2Layout layout>
void fixpipe(Site site, asc_ref dst, asc_local src, AscendC::CO2Layout configured, asc_ref scales,
             const AscendC::FixpipeParamsArch3510<layout> &p)
{
    if (configured != layout)
        asc_trap_at(site, "Fixpipe's parameters are for another layout than its config");
    asc_fixpipe_params params = fixpipe_params(p, layout, p.deqScalar, scales);
    params.finish.relu = p.reluEn, params.split_channels = p.isChannelSplit;
    params.delivery = delivery_of(p.dualDstCtl, p.subBlockId);
    if constexpr (layout == AscendC::CO2Layout::ROW_MAJOR) {
        params.matrices = p.params.ndNum;
        params.src_matrix_stride = p.params.srcNdStride,
        params.dst_matrix_stride = p.params.dstNdStride;
    } else if constexpr (layout == AscendC::CO2Layout::COLUMN_MAJOR) {
        params.matrices = p.params.dnNum, params.src_row_stride = p.params.srcNzC0Stride;
        params.src_matrix_stride = p.params.srcNzMatrixStride,
        params.dst_matrix_stride = p.params.dstDnMatrixStride;
    }
    asc_fixpipe_at(site, dst, src, &params);
}
#else
template <typename T, typename U>
void fixpipe(Site site, asc_ref dst, asc_local src, AscendC::CO2Layout, asc_ref scales,
             const AscendC::FixpipeParams<U> &p)
{
    using AscendC::CO2Layout;
    const AscendC::Nz2NdParams &nd = p.nz2ndParams;
    const uint16_t rows = p.burstLen / 2,
                   columns = nd.nz2ndEn ? nd.originalNSize : p.cburstNum * AscendC::BLOCK_CUBE;
    const uint32_t dst_stride = p.dstStride + (nd.nz2ndEn ? 0 : rows * (sizeof(T) == 4 ? 2 : 1));
    fixpipe<T>(site, dst, src, nd.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ, scales,
               AscendC::FixpipeParamsV220(columns, rows, rows + p.srcStride / 2, dst_stride,
                                          p.reluEn, p.quantParams.quantPre, p.quantParams.deqScalar,
                                          nd.ndNum, nd.srcNdStride, nd.dstNdStride, p.unitFlag));
}
#endif

template <typename T>
void copy_from_l0c(Site site, asc_ref dst, asc_local src, const AscendC::DataCopyCO12DstParams &p,
                   bool to_dn = false, asc_delivery delivery = ASC_TO_FIRST)
{
    using AscendC::CO2Layout;
    if (p.reluPre > 1)
        asc_trap_at(site, "asccpu has only the plain ReLU, not mode %d", p.reluPre);
    const asc_cube_registers &set = cube_registers(site);
    const CO2Layout layout = p.nz2ndEn ? CO2Layout::ROW_MAJOR
                             : to_dn   ? CO2Layout::COLUMN_MAJOR
                                       : CO2Layout::NZ;
    // Until the register is set, the scales are at the start of their buffer.
    const asc_local scales = asc_local_memory(set.scales) == ASC_FIXPIPE_BUFFER
                                 ? set.scales
                                 : asc_local_of_address(ASC_FIXPIPE_BUFFER, 0, ASC_UINT64);
    asc_fixpipe_params params = fixpipe_params(p, layout, set.scale, asc_ref_of(scales));
    params.delivery = delivery;
    params.src_row_stride = layout == CO2Layout::COLUMN_MAJOR ? set.src_row_stride : 0;
    params.finish.relu = p.reluPre, params.split_channels = p.channelSplit;
    if (layout != CO2Layout::NZ) {
        params.matrices = set.matrices;
        params.src_matrix_stride = set.src_matrix_stride,
        params.dst_matrix_stride = set.dst_matrix_stride;
    } else if (__NPU_ARCH__ != 3510) {
        params.dst_stride *= 32 / sizeof(T);
    }
    asc_fixpipe_at(site, dst, src, &params);
}

} // namespace asc_compat

namespace AscendC {

// The parameters have a layout of their own, as GCC cannot read a function's static `config` in
// their type.
#define ASC_COMPAT_FIXPIPE(To, ...)                                                                \
    template <typename T, typename U, const FixpipeConfig &config = CFG_ROW_MAJOR,                 \
              CO2Layout layout = config.format>                                                    \
    void Fixpipe(const To<T> &dst, const LocalTensor<U> &src, const __VA_ARGS__ &params,           \
                 ASC_CALLER)                                                                       \
    {                                                                                              \
        asc_compat::fixpipe<T>(site, asc_compat::ref_of(dst), src.asc, config.format, {}, params); \
    }                                                                                              \
    template <typename T, typename U, const FixpipeConfig &config = CFG_ROW_MAJOR,                 \
              CO2Layout layout = config.format>                                                    \
    void Fixpipe(const To<T> &dst, const LocalTensor<U> &src, const LocalTensor<uint64_t> &scales, \
                 const __VA_ARGS__ &params, ASC_CALLER)                                            \
    {                                                                                              \
        asc_compat::fixpipe<T>(site, asc_compat::ref_of(dst), src.asc, config.format,              \
                               asc_ref_of(scales.asc), params);                                    \
    }
ASC_COMPAT_FIXPIPE(GlobalTensor, FixpipeParamsV220)
ASC_COMPAT_FIXPIPE(LocalTensor, FixpipeParamsV220)
#if __NPU_ARCH__ == 3510
ASC_COMPAT_FIXPIPE(GlobalTensor, FixpipeParamsArch3510<layout>)
ASC_COMPAT_FIXPIPE(LocalTensor, FixpipeParamsArch3510<layout>)
#else
ASC_COMPAT_FIXPIPE(GlobalTensor, FixpipeParams<U>)
ASC_COMPAT_FIXPIPE(LocalTensor, FixpipeParams<U>)
#endif
#undef ASC_COMPAT_FIXPIPE

template <typename T, typename U>
void DataCopy(const GlobalTensor<T> &dst, const LocalTensor<U> &src,
              const DataCopyCO12DstParams &params, ASC_CALLER)
{
    asc_compat::copy_from_l0c<T>(site, asc_compat::ref_of(dst), src.asc, params);
}
template <typename T, typename U>
void DataCopy(const LocalTensor<T> &dst, const LocalTensor<U> &src,
              const DataCopyCO12DstParams &params, ASC_CALLER)
{
    asc_compat::copy_from_l0c<T>(site, asc_compat::ref_of(dst), src.asc, params);
}

inline void SetFixpipeNz2ndFlag(uint16_t matrices, uint16_t src_stride,
                                asc_compat::WideOn950<uint32_t> dst_stride, ASC_CALLER)
{
    asc_cube_registers &set = asc_compat::cube_registers(site);
    set.matrices = matrices, set.dst_matrix_stride = dst_stride;
    set.src_matrix_stride = src_stride * (__NPU_ARCH__ == 3510 ? 1 : BLOCK_CUBE);
}
template <typename = void> void SetFixpipePreQuantFlag(uint64_t scale, ASC_CALLER)
{
    asc_compat::cube_registers(site).scale = scale;
}
template <typename T, bool for_relu = false>
void SetFixPipeConfig(const LocalTensor<T> &scales, bool = false, ASC_CALLER)
{
    static_assert(!for_relu, "the chips have no ReLU with a tensor of slopes");
    asc_compat::cube_registers(site).scales = scales.asc;
}
template <typename T>
void SetFixPipeConfig(const LocalTensor<T> &, const LocalTensor<T> &scales, bool = false,
                      ASC_CALLER)
{
    SetFixPipeConfig(scales, false, site);
}

} // namespace AscendC

#endif
