// The 950 compiler's own calls for copies of rows and for hand-overs.
#ifndef ASCCPU_COMPAT_950_RAW_H
#define ASCCPU_COMPAT_950_RAW_H

#include "../matrix/intrinsics.h"
#include "copies.h"

#define __ssbuf__

namespace asc_compat {

template <typename T> asc_local ub_at(const T *pointer)
{
    return local_at(ASC_UB, pointer).local;
}

inline void set_loop_sizes(Site site, asc_copy_direction direction, uint64_t sizes)
{
    for (uint32_t level = 0; level < 2; level++) {
        asc_copy_loop loop = asc_get_copy_loop(direction, level);
        loop.turns = bit_field(sizes, 21 * level, 21);
        asc_set_copy_loop_at(site, direction, level, loop);
    }
}

inline void set_loop_steps(Site site, asc_copy_direction direction, uint32_t level, uint64_t steps)
{
    asc_set_copy_loop_at(site, direction, level,
                         {asc_get_copy_loop(direction, level).turns,
                          uint64_t(bit_field(steps, 40, 21)), uint64_t(bit_field(steps, 0, 40))});
}

// The blocks between rows that start `pitch` bytes apart in UB.
inline int64_t ub_gap(Site site, uint32_t rows, int64_t bytes, int64_t pitch)
{
    if (rows > 1 && (pitch % 32 || pitch < bytes))
        asc_trap_at(site, "in UB, rows are packed or start whole data blocks apart");
    return rows > 1 ? (pitch - bytes) / 32 : 0;
}

} // namespace asc_compat

// The strides are bytes from one row's start to the next's.
template <typename T>
void copy_gm_to_ubuf_align_v2(T *dst, const T *src, uint8_t, uint32_t rows, uint32_t bytes,
                              uint8_t left, uint8_t right, bool fills, uint8_t, uint64_t src_stride,
                              uint32_t dst_stride, ASC_CALLER)
{
    using namespace asc_compat;
    const bool is_compact = dst_stride == bytes;
    const asc_copy_params params = {
        rows,
        bytes,
        int64_t(src_stride - bytes),
        is_compact ? 0 : ub_gap(site, rows, bytes + (left + right) * sizeof(T), dst_stride),
        {}};
    const asc_pad_params padding = {fills, left, right, 0, fills ? asc_get_pad_value() : 0, {}};
    (is_compact ? asc_copy_in_compact_at
                : asc_copy_in_pad_at)(site, ub_at(dst), global_at(src).global, &params, &padding);
}

template <typename T>
void copy_ubuf_to_gm_align_v2(T *dst, const void *src, uint8_t, uint32_t rows, uint32_t bytes,
                              uint8_t, uint64_t dst_stride, uint32_t src_stride, ASC_CALLER)
{
    using namespace asc_compat;
    const bool is_compact = src_stride == bytes;
    const asc_copy_params params = {rows,
                                    bytes,
                                    is_compact ? 0 : ub_gap(site, rows, bytes, src_stride),
                                    rows > 1 ? int64_t(dst_stride - bytes) : 0,
                                    {}};
    (is_compact ? asc_copy_out_compact_at : asc_copy_out_pad_at)(
        site, global_at(dst).global, ub_at(static_cast<const T *>(src)), &params);
}

inline void copy_ubuf_to_ubuf(void *dst, const void *src, uint16_t rows, uint16_t blocks,
                              uint16_t src_gap, uint16_t dst_gap, ASC_CALLER)
{
    const asc_copy_params params = {rows, blocks, src_gap, dst_gap, {}};
    asc_copy_local_strided_at(site, asc_compat::ub_at(dst), asc_compat::ub_at(src), &params);
}

#define ASC_RAW_LOOPS(route, direction)                                                            \
    inline void set_loop_size_##route(uint64_t sizes, ASC_CALLER)                                  \
    {                                                                                              \
        asc_compat::set_loop_sizes(site, direction, sizes);                                        \
    }                                                                                              \
    inline void set_loop1_stride_##route(uint64_t steps, ASC_CALLER)                               \
    {                                                                                              \
        asc_compat::set_loop_steps(site, direction, 0, steps);                                     \
    }                                                                                              \
    inline void set_loop2_stride_##route(uint64_t steps, ASC_CALLER)                               \
    {                                                                                              \
        asc_compat::set_loop_steps(site, direction, 1, steps);                                     \
    }
ASC_RAW_LOOPS(outtoub, ASC_COPY_IN)
ASC_RAW_LOOPS(ubtoout, ASC_COPY_OUT)

inline void set_pad_val_outtoub(uint64_t bits, ASC_CALLER)
{
    asc_set_pad_value_at(site, bits);
}

// A mode that is set only delays the call on the device.
inline void get_buf(pipe_t pipe, uint32_t id, bool = false, ASC_CALLER)
{
    asc_mutex_lock_at(site, asc_pipe(pipe), id);
}
inline void rls_buf(pipe_t pipe, uint32_t id, bool = false, ASC_CALLER)
{
    asc_mutex_unlock_at(site, asc_pipe(pipe), id);
}

inline void set_intra_block(pipe_t pipe, uint32_t id, ASC_CALLER)
{
    asc_cross_core_set_at(site, asc_flag_mode(4), asc_pipe(pipe), id);
}
inline void wait_intra_block(pipe_t, uint32_t id, ASC_CALLER)
{
    asc_cross_core_wait_at(site, id);
}

#endif
