// c_api/asc_simd.h: the copies, events and queries of Ascend C's interface for C.
#ifndef ASCCPU_COMPAT_C_API_SIMD_H
#define ASCCPU_COMPAT_C_API_SIMD_H

#include "cube.h"
#include "scalar.h"
#include "vector.h"

#if __NPU_ARCH__ == 3510
#include "chip_950.h"
#include "register_memory.h"
#endif

inline void asc_init(ASC_CALLER)
{
    AscendC::InitSocState(site);
}
inline int64_t asc_get_block_idx()
{
    return asc_block_idx() / asc_sub_block_num();
}
inline int64_t asc_get_block_num()
{
    return asc_block_num();
}
inline int64_t asc_get_sub_block_id()
{
    return asc_sub_block_idx();
}
inline int64_t asc_get_sub_block_num()
{
    return asc_sub_block_num();
}
inline uint64_t asc_get_phy_buf_addr(uint64_t offset, ASC_CALLER)
{
    if (asc_block_core() == ASC_CUBE_CORE)
        return offset;
    return reinterpret_cast<uint64_t>(asc_local_pointer_at(site, asc_local_make(0, 0, ASC_UINT8))) +
           offset;
}

inline void asc_sync_notify(pipe_t from, pipe_t to, int32_t id, ASC_CALLER)
{
    set_flag(from, to, id, site);
}
inline void asc_sync_wait(pipe_t from, pipe_t to, int32_t id, ASC_CALLER)
{
    wait_flag(from, to, id, site);
}
inline void asc_sync_pipe(pipe_t pipe, ASC_CALLER)
{
    pipe_barrier(pipe, site);
}
inline void asc_sync(ASC_CALLER)
{
    pipe_barrier(PIPE_ALL, site);
}
inline void asc_sync_vec(ASC_CALLER)
{
    pipe_barrier(PIPE_ALL, site);
}

// What the scalar unit has waited for comes before all that it issues.
inline void asc_sync_mte2(int32_t id, ASC_CALLER)
{
    set_flag(PIPE_MTE2, PIPE_S, id, site);
    wait_flag(PIPE_MTE2, PIPE_S, id, site);
}
inline void asc_sync_mte3(int32_t id, ASC_CALLER)
{
    set_flag(PIPE_MTE3, PIPE_S, id, site);
    wait_flag(PIPE_MTE3, PIPE_S, id, site);
}

// Whole data blocks: a size in bytes, or bursts and gaps in blocks.
#define ASC_C_COPY(name, function, to, from)                                                       \
    inline void name(void *dst, const void *src, uint32_t bytes, ASC_CALLER)                       \
    {                                                                                              \
        function##_at(site, to, from, bytes);                                                      \
    }                                                                                              \
    inline void name##_sync(void *dst, const void *src, uint32_t bytes, ASC_CALLER)                \
    {                                                                                              \
        name(dst, src, bytes, site);                                                               \
        asc_sync(site);                                                                            \
    }                                                                                              \
    inline void name(void *dst, const void *src, uint16_t bursts, uint16_t length,                 \
                     uint16_t src_gap, uint16_t dst_gap, ASC_CALLER)                               \
    {                                                                                              \
        const asc_copy_params rows = {bursts, length, src_gap, dst_gap, {}};                       \
        function##_strided_at(site, to, from, &rows);                                              \
    }
ASC_C_COPY(asc_copy_gm2ub, asc_copy_in, ASC_C_LOCAL(dst), asc_compat::c_api::global(src))
ASC_C_COPY(asc_copy_ub2gm, asc_copy_out, asc_compat::c_api::global(dst), ASC_C_LOCAL(src))
ASC_C_COPY(asc_copy_ub2ub, asc_copy_local, ASC_C_LOCAL(dst), ASC_C_LOCAL(src))

template <typename T> void asc_set_copy_pad_val(T value, ASC_CALLER)
{
    AscendC::SetPadValue(value, site);
}

// Any number of bytes. The 950's strided forms have other parameters.
#if __NPU_ARCH__ != 3510
template <typename T>
void asc_copy_gm2ub_align(T *dst, const T *src, uint16_t bursts, uint32_t bytes, uint8_t left,
                          uint8_t right, uint32_t src_gap, uint32_t dst_gap, ASC_CALLER)
{
    const asc_copy_params rows = {bursts, bytes, src_gap, dst_gap, {}};
    const asc_pad_params padding = {false, left, right, 0, 0, {}};
    asc_copy_in_pad_at(site, ASC_C_LOCAL(dst), asc_compat::c_api::global(src), &rows, &padding);
}
template <typename T>
void asc_copy_ub2gm_align(T *dst, const T *src, uint16_t bursts, uint32_t bytes, uint8_t left,
                          uint8_t right, uint32_t src_gap, uint32_t dst_gap, ASC_CALLER)
{
    const asc_copy_params rows = {bursts, bytes, src_gap, dst_gap, {}};
    if (left || right)
        asc_trap_at(site, "a copy to GM takes no padding");
    asc_copy_out_pad_at(site, asc_compat::c_api::global(dst), ASC_C_LOCAL(src), &rows);
}
#else
template <typename T>
void asc_copy_gm2ub_align(T *dst, const T *src, uint16_t bursts, uint32_t bytes, uint8_t left,
                          uint8_t right, bool fills, uint8_t cache, uint64_t src_stride,
                          uint32_t dst_stride, ASC_CALLER)
{
    copy_gm_to_ubuf_align_v2(dst, src, 0, bursts, bytes, left, right, fills, cache, src_stride,
                             dst_stride, site);
}
template <typename T>
void asc_copy_ub2gm_align(T *dst, const T *src, uint16_t bursts, uint32_t bytes, uint8_t cache,
                          uint64_t dst_stride, uint32_t src_stride, ASC_CALLER)
{
    copy_ubuf_to_gm_align_v2(dst, src, 0, bursts, bytes, cache, dst_stride, src_stride, site);
}
#endif

template <typename T> void asc_copy_gm2ub_align(T *dst, const T *src, uint32_t bytes, ASC_CALLER)
{
    const asc_copy_params row = {1, bytes, 0, 0, {}};
    const asc_pad_params padding = {};
    asc_copy_in_pad_at(site, ASC_C_LOCAL(dst), asc_compat::c_api::global(src), &row, &padding);
}
template <typename T> void asc_copy_ub2gm_align(T *dst, const T *src, uint32_t bytes, ASC_CALLER)
{
    const asc_copy_params row = {1, bytes, 0, 0, {}};
    asc_copy_out_pad_at(site, asc_compat::c_api::global(dst), ASC_C_LOCAL(src), &row);
}
template <typename T>
void asc_copy_gm2ub_align_sync(T *dst, const T *src, uint32_t bytes, ASC_CALLER)
{
    asc_copy_gm2ub_align(dst, src, bytes, site);
    asc_sync(site);
}
template <typename T>
void asc_copy_ub2gm_align_sync(T *dst, const T *src, uint32_t bytes, ASC_CALLER)
{
    asc_copy_ub2gm_align(dst, src, bytes, site);
    asc_sync(site);
}

#define ASC_C_ATOMIC(name, op, dtype)                                                              \
    inline void name(ASC_CALLER)                                                                   \
    {                                                                                              \
        asc_set_atomic_at(site, op, dtype);                                                        \
    }
#define ASC_C_ATOMICS(name, op)                                                                    \
    ASC_C_ATOMIC(name##_int8, op, ASC_INT8)                                                        \
    ASC_C_ATOMIC(name##_int16, op, ASC_INT16)                                                      \
    ASC_C_ATOMIC(name##_int, op, ASC_INT32)                                                        \
    ASC_C_ATOMIC(name##_bfloat, op, ASC_BFLOAT16)                                                  \
    ASC_C_ATOMIC(name##_float16, op, ASC_FLOAT16)                                                  \
    ASC_C_ATOMIC(name##_float, op, ASC_FLOAT32)
ASC_C_ATOMICS(asc_set_atomic_add, ASC_ADD)
ASC_C_ATOMICS(asc_set_atomic_max, ASC_MAX)
ASC_C_ATOMICS(asc_set_atomic_min, ASC_MIN)

#endif
