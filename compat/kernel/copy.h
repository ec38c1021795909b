// DataCopy and DataCopyPad, atomics, and filling GM.
#ifndef ASCCPU_COMPAT_KERNEL_COPY_H
#define ASCCPU_COMPAT_KERNEL_COPY_H

#include "narrow.h"
#include "tensor.h"

#include <asccpu/copy.h>
#include <asccpu/global.h>
#include <asccpu/matrix_copy.h>
#include <asccpu/multi_copy.h>

enum pad_t { PAD_NONE };

namespace AscendC {

struct DataCopyParams {
    using Field = asc_compat::Wide16;
    DataCopyParams() = default;
    constexpr DataCopyParams(Field count, Field length, Field src_gap, Field dst_gap)
        : blockCount(count), blockLen(length), srcStride(src_gap), dstStride(dst_gap)
    {
    }
    Field blockCount = 1, blockLen = 0;
    union {
        Field srcStride = 0, srcGap;
    };
    union {
        Field dstStride = 0, dstGap;
    };
};

struct DataCopyExtParams {
#if __NPU_ARCH__ == 3510
    using Gap = int64_t;
#else
    using Gap = uint32_t;
#endif
    DataCopyExtParams() = default;
    constexpr DataCopyExtParams(asc_compat::Wide16 count, uint32_t length, Gap src_gap, Gap dst_gap,
                                uint32_t)
        : blockCount(count), blockLen(length), srcStride(src_gap), dstStride(dst_gap)
    {
    }
    asc_compat::Wide16 blockCount = 1;
    uint32_t blockLen = 0;
    Gap srcStride = 0, dstStride = 0;
    uint32_t rsv = 0;
};

template <typename T> struct DataCopyPadExtParams {
    DataCopyPadExtParams() = default;
    constexpr DataCopyPadExtParams(bool fill, asc_compat::Wide8 left, asc_compat::Wide8 right,
                                   T value)
        : isPad(fill), leftPadding(left), rightPadding(right), paddingValue(value)
    {
    }
    bool isPad = false;
    asc_compat::Wide8 leftPadding = 0, rightPadding = 0;
    T paddingValue{};
};

// Its value is the element's bits.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
    using DataCopyPadExtParams::DataCopyPadExtParams;
};

} // namespace AscendC

namespace asc_compat {

// Whether a tensor lies in one of a cube core's memories.
[[gnu::always_inline]] inline bool is_cubes(const asc_local &tensor)
{
    return tensor.offset >> (ASC_MEMORY_SHIFT - 1) && asc_local_memory(tensor) != ASC_UB;
}
[[gnu::always_inline]] inline bool is_cubes(const asc_global &)
{
    return false;
}

// These convert to the pointer that the C call takes, and last until that has returned.
struct Rows : asc_copy_params {
    template <typename Params>
    Rows(const Params &params, asc_site site)
        : asc_copy_params{
              params.blockCount, params.blockLen, params.srcStride, params.dstStride, {}}
    {
        constexpr bool extended = std::is_same_v<Params, AscendC::DataCopyExtParams>;
        if ((extended ? rows : rows | length | src_gap | dst_gap) >> 16)
            asc_narrow_copy_at(site, this, extended);
    }
    operator const asc_copy_params *() const { return this; }
};

struct Padding : asc_pad_params {
    template <typename Params>
    Padding(const Params &params, asc_site site)
        : asc_pad_params{params.isPad,
                         fit<uint8_t>(params.leftPadding, "leftPadding", site),
                         fit<uint8_t>(params.rightPadding, "rightPadding", site),
                         0,
                         bits_of(params.paddingValue),
                         {}}
    {
    }
    operator const asc_pad_params *() const { return this; }
};

// The 950's DataCopyPad from GM to L1.
inline void copy_padded_to_l1(asc_site site, asc_local dst, asc_global src, const Rows &rows,
                              const Padding &pad, int64_t size, bool is_compact)
{
    const int64_t blocks = (rows.length + (pad.left + pad.right) * size + 31) / 32 + rows.dst_gap;
    const asc_padded_params params{
        rows.length,
        pad.left,
        pad.right,
        pad.value,
        {rows.rows, rows.length + rows.src_gap, is_compact ? rows.length : 32 * blocks},
        {},
        {}};
    asc_copy_cube_padded_at(site, asc_ref_of(dst), asc_ref_of(src), &params);
}

} // namespace asc_compat

namespace AscendC {

#define ASC_COMPAT_DATA_COPY(To, From, call)                                                       \
    template <typename T>                                                                          \
    void DataCopy(const To<T> &dst, const From<T> &src, uint32_t count, ASC_CALLER)                \
    {                                                                                              \
        count /= asc_compat::per_unit<T>;                                                          \
        if (asc_compat::is_cubes(dst.asc) || asc_compat::is_cubes(src.asc))                        \
            asc_copy_cube_count_at(site, asc_ref_of(dst.asc), asc_ref_of(src.asc), count);         \
        else                                                                                       \
            call##_at(site, dst.asc, src.asc, count);                                              \
    }                                                                                              \
    template <typename T>                                                                          \
    void DataCopy(const To<T> &dst, const From<T> &src, const DataCopyParams &params, ASC_CALLER)  \
    {                                                                                              \
        const asc_compat::Rows rows(params, site);                                                 \
        if (asc_compat::is_cubes(dst.asc) || asc_compat::is_cubes(src.asc))                        \
            asc_copy_cube_at(site, asc_ref_of(dst.asc), asc_ref_of(src.asc), rows);                \
        else                                                                                       \
            call##_strided_at(site, dst.asc, src.asc, rows);                                       \
    }
ASC_COMPAT_DATA_COPY(LocalTensor, GlobalTensor, asc_copy_in)
ASC_COMPAT_DATA_COPY(GlobalTensor, LocalTensor, asc_copy_out)
ASC_COMPAT_DATA_COPY(LocalTensor, LocalTensor, asc_copy_local)

enum class BlockMode : uint8_t {
    BLOCK_MODE_NORMAL,
    BLOCK_MODE_MATRIX,
    BLOCK_MODE_VECTOR,
    BLOCK_MODE_SMALL_CHANNEL,
    BLOCK_MODE_DEPTHWISE
};
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

struct DataCopyEnhancedParams {
    constexpr DataCopyEnhancedParams(BlockMode blocks = {}, DeqScale scale = {}, uint64_t value = 0,
                                     uint8_t store = 0, bool relu = false, pad_t pad = PAD_NONE,
                                     uint64_t filler = 0)
        : blockMode(blocks), deqScale(scale), deqValue(value), sidStoreMode(store), isRelu(relu),
          padMode(pad), padValue(filler)
    {
    }
    BlockMode blockMode;
    DeqScale deqScale;
    uint64_t deqValue;
    uint8_t sidStoreMode;
    bool isRelu;
    pad_t padMode;
    uint64_t padValue, deqTensorAddr = 0;
};

// They count only between L0C and UB, a way that the 310P has and asccpu has not.
template <typename T, typename U = T, template <typename> class To, template <typename> class From>
void DataCopy(const To<T> &dst, const From<U> &src, const DataCopyParams &params,
              const DataCopyEnhancedParams &, ASC_CALLER)
{
    if constexpr (std::is_same_v<T, U>)
        DataCopy(dst, src, params, site);
    else
        asc_trap_at(site, "asccpu has no DataCopy that converts by DataCopyEnhancedParams");
}

enum class PaddingMode : uint8_t { Normal, Compact };

#define ASC_COMPAT_DATA_COPY_PAD(Params, PadParams)                                                \
    template <typename T, PaddingMode mode = PaddingMode::Normal>                                  \
    void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src, const Params &params,  \
                     const PadParams &pad, ASC_CALLER)                                             \
    {                                                                                              \
        if (__NPU_ARCH__ == 3510 && asc_compat::is_cubes(dst.asc))                                 \
            return asc_compat::copy_padded_to_l1(site, dst.asc, src.asc, {params, site},           \
                                                 {pad, site}, sizeof(T),                           \
                                                 mode == PaddingMode::Compact);                    \
        (mode == PaddingMode::Compact ? asc_copy_in_compact_at : asc_copy_in_pad_at)(              \
            site, dst.asc, src.asc, asc_compat::Rows(params, site),                                \
            asc_compat::Padding(pad, site));                                                       \
    }                                                                                              \
    template <typename T, PaddingMode mode = PaddingMode::Normal>                                  \
    void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src, const Params &params,  \
                     ASC_CALLER)                                                                   \
    {                                                                                              \
        if (__NPU_ARCH__ == 3510 && asc_compat::is_cubes(src.asc))                                 \
            asc_trap_at(site, "the 950 has no path from L1 to GM");                                \
        (mode == PaddingMode::Compact ? asc_copy_out_compact_at : asc_copy_out_pad_at)(            \
            site, dst.asc, src.asc, asc_compat::Rows(params, site));                               \
    }
ASC_COMPAT_DATA_COPY_PAD(DataCopyParams, DataCopyPadParams)
ASC_COMPAT_DATA_COPY_PAD(DataCopyExtParams, DataCopyPadExtParams<T>)

template <typename T, TPosition to = TPosition::MAX> void SetPadValue(T value, ASC_CALLER)
{
    static_assert(asc_compat::memory_of(to) == ASC_UB, "asccpu pads only copies to UB");
    asc_set_pad_value_at(site, asc_compat::bits_of(value));
}

template <typename T> void SetAtomicAdd(ASC_CALLER)
{
    asc_set_atomic_at(site, ASC_ADD, asc_compat::dtype_of<T>());
}
template <typename T> void SetAtomicMax(ASC_CALLER)
{
    asc_set_atomic_at(site, ASC_MAX, asc_compat::dtype_of<T>());
}
template <typename T> void SetAtomicMin(ASC_CALLER)
{
    asc_set_atomic_at(site, ASC_MIN, asc_compat::dtype_of<T>());
}
template <typename T> void SetAtomicType(ASC_CALLER)
{
    asc_set_atomic_dtype_at(site, asc_compat::dtype_of<T>());
}
inline void SetAtomicNone(ASC_CALLER)
{
    asc_set_atomic_at(site, ASC_VECTOR_OP_NONE, ASC_DTYPE_NONE);
}
inline void DisableDmaAtomic(ASC_CALLER)
{
    SetAtomicNone(site);
}

template <typename T>
void Fill(const GlobalTensor<T> &dst, uint64_t count, asc_compat::Given<T> value, ASC_CALLER)
{
    asc_global_fill_at(site, dst.asc, count, asc_compat::scalar_of(value));
}
template <typename T>
void InitGlobalMemory(const GlobalTensor<T> &dst, uint64_t count, asc_compat::Given<T> value,
                      ASC_CALLER)
{
    Fill(dst, count, value, site);
}
template <typename T>
void InitOutput(const GlobalTensor<T> &dst, uint32_t count, asc_compat::Given<T> value = 0,
                ASC_CALLER)
{
    Fill(dst, count, value, site);
}

} // namespace AscendC

#endif
