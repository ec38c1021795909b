// Names from inside the toolkit that the vendor's own operators call.
#ifndef ASCCPU_COMPAT_INTRINSICS_UNDOCUMENTED_H
#define ASCCPU_COMPAT_INTRINSICS_UNDOCUMENTED_H

#include "../kernel/copy.h"
#include "../kernel/rearrange.h"
#include "../kernel/reduce.h"
#include "copies.h"
#include "state.h"

namespace AscendC {

struct AscendCUtils {
    template <typename T, bool isSetMask = true> static void SetMask(int32_t lanes, ASC_CALLER)
    {
        if (isSetMask)
            SetVectorMask<T>(lanes, site);
    }
    template <typename T, bool isSetMask = true>
    static void SetMask(uint64_t high, uint64_t low, ASC_CALLER)
    {
        if (isSetMask)
            SetVectorMask<T>(high, low, site);
    }
    static void ResetMask(ASC_CALLER) { AscendC::ResetMask(site); }
    template <typename T> static void SetMaskCount(ASC_CALLER) { set_mask_count(site); }
    template <typename T> static void SetMaskNorm(ASC_CALLER) { set_mask_norm(site); }
    static int64_t GetRsvdCnt(ASC_CALLER) { return get_rsvd_cnt(site); }
    // 1 lets float16 overflow to infinity, as it does from the start.
    static void SetOverflow(uint64_t to_infinity, ASC_CALLER)
    {
        asc_control_set_at(site, 48, 48, to_infinity == 1);
    }
    static constexpr int32_t GetBitSize(int32_t bytes) { return bytes * ONE_BYTE_BIT_SIZE; }
    static constexpr int32_t GetC0Size() { return ONE_BLK_SIZE; }
    static constexpr int32_t GetC0Count(int32_t bytes) { return ONE_BLK_SIZE / bytes; }
};

template <typename T> struct SizeOfBits {
    static constexpr uint32_t value = sizeof(T) * ONE_BYTE_BIT_SIZE / asc_compat::per_unit<T>;
};

template <pipe_t pipe, uint8_t mode = ASC_FLAG_GROUP> void NotifyEvent(uint16_t id, ASC_CALLER)
{
    CrossCoreSetFlag<mode, pipe>(id, site);
}
template <pipe_t pipe = PIPE_S, uint8_t mode = 0> void WaitEvent(uint16_t id, ASC_CALLER)
{
    CrossCoreWaitFlag<mode, pipe>(id, site);
}
inline void SetSyncBaseAddr(uint64_t) {}
constexpr uint16_t GetffstMsg(uint16_t mode, uint16_t id)
{
    return 1 | (mode & 3) << 4 | (id & 15) << 8;
}

#define ASC_COMPAT_COPY_IMPL(route, intrinsic)                                                     \
    template <typename T>                                                                          \
    void DataCopy##route##Impl(T *dst, const T *src, const DataCopyParams &p, ASC_CALLER)          \
    {                                                                                              \
        intrinsic(dst, src, 0, p.blockCount, p.blockLen, p.srcStride, p.dstStride, site);          \
    }
ASC_COMPAT_COPY_IMPL(GM2UB, copy_gm_to_ubuf)
ASC_COMPAT_COPY_IMPL(UB2GM, copy_ubuf_to_gm)
ASC_COMPAT_COPY_IMPL(UB2UB, copy_ubuf_to_ubuf)

template <typename T>
void DuplicateImpl(T *dst, asc_compat::Given<T> value, int32_t count, ASC_CALLER)
{
    Duplicate(LocalTensor<T>(ASC_C_LOCAL(dst)), value, count, site);
}

template <typename T, typename Params, typename PadParams>
void DataCopyPadGm2UBImpl(T *dst, const T *src, const Params &params, const PadParams &pad,
                          ASC_CALLER)
{
    asc_copy_in_pad_at(site, ASC_C_LOCAL(dst), asc_compat::c_api::global(src),
                       asc_compat::Rows(params, site), asc_compat::Padding(pad, site));
}
template <typename T, typename Params>
void DataCopyPadUB2GMImpl(T *dst, const T *src, const Params &params, ASC_CALLER)
{
    asc_copy_out_pad_at(site, asc_compat::c_api::global(dst), ASC_C_LOCAL(src),
                        asc_compat::Rows(params, site));
}

template <typename T>
void TransDataTo5HDImpl(T *const *dst, T *const *src, const TransDataTo5HDParams &params,
                        ASC_CALLER)
{
    LocalTensor<T> to[NCHW_CONV_ADDR_LIST_SIZE], from[NCHW_CONV_ADDR_LIST_SIZE];
    for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; i++)
        to[i] = LocalTensor<T>(ASC_C_LOCAL(dst[i])), from[i] = LocalTensor<T>(ASC_C_LOCAL(src[i]));
    TransDataTo5HD(to, from, params, site);
}

#define ASC_COMPAT_BLOCK_REDUCE_IMPL(name, op)                                                     \
    template <typename T>                                                                          \
    void BlockReduce##name##IntrinsicsImpl(T *dst, const T *src, uint8_t times,                    \
                                           ASC_C_STRIDES_REDUCE, ASC_CALLER)                       \
    {                                                                                              \
        asc_reduce_blocks_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), ASC_C_EXTENT_REDUCE);   \
    }
ASC_COMPAT_BLOCK_REDUCE_IMPL(Sum, ASC_ADD)
ASC_COMPAT_BLOCK_REDUCE_IMPL(Max, ASC_MAX)
ASC_COMPAT_BLOCK_REDUCE_IMPL(Min, ASC_MIN)

} // namespace AscendC

// It copies part of the tiling data to the stack.
inline void copy_data_align64(uint8_t *dst, const uint8_t *src, uint64_t bytes)
{
    __builtin_memcpy(dst, src, bytes);
}

#endif
