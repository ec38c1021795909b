// The compiler's intrinsics for a core's special registers, its cache and its flags.
#ifndef ASCCPU_COMPAT_INTRINSICS_STATE_H
#define ASCCPU_COMPAT_INTRINSICS_STATE_H

#include "../c_api/operands.h"
#include "../kernel/debug.h"
#include "../kernel/elementwise.h"
#include "../kernel/groups.h"

#include <asccpu/reg/types.h>
#include <asccpu/registers.h>
#include <asccpu/threads.h>

// An address in local memory. On a cube core only calls can use one, and they know its memory.
inline uint64_t get_imm(uint64_t offset, ASC_CALLER)
{
    return asc_block_core() == ASC_CUBE_CORE ? offset
                                             : asc_compat::c_api::ub_address(site) + offset;
}

inline void set_vector_mask(uint64_t high, uint64_t low, ASC_CALLER)
{
    asc_set_mask_at(site, ASC_MASK_BITS, low, high);
}
inline void set_mask_count(ASC_CALLER)
{
    asc_set_counter_mode_at(site, true);
}
inline void set_mask_norm(ASC_CALLER)
{
    asc_set_counter_mode_at(site, false);
}
inline void set_deqscale(half scale, ASC_CALLER)
{
    AscendC::SetDeqScale(scale, site);
}
template <typename T> void set_cmpmask(const T *bits, ASC_CALLER)
{
    asc_compare_register_load_at(site, ASC_C_LOCAL(bits));
}
template <typename T> void get_cmpmask(T *bits, ASC_CALLER)
{
    asc_compare_register_store_at(site, ASC_C_LOCAL(bits));
}
inline int64_t get_acc_val(ASC_CALLER)
{
    return asc_last_sum_at(site);
}
inline int64_t get_rsvd_cnt(ASC_CALLER)
{
    return asc_last_kept_at(site);
}

// Fields of the control register.
#define ASC_COMPAT_CONTROL(name, first, last, value)                                               \
    inline void name(ASC_CALLER)                                                                   \
    {                                                                                              \
        asc_control_set_at(site, first, last, value);                                              \
    }
ASC_COMPAT_CONTROL(set_atomic_none, 6, 8, 0)
ASC_COMPAT_CONTROL(set_atomic_f32, 6, 8, 1)
ASC_COMPAT_CONTROL(set_atomic_f16, 6, 8, 2)
ASC_COMPAT_CONTROL(set_atomic_s16, 6, 8, 3)
ASC_COMPAT_CONTROL(set_atomic_s32, 6, 8, 4)
ASC_COMPAT_CONTROL(set_atomic_s8, 6, 8, 5)
ASC_COMPAT_CONTROL(set_atomic_bf16, 6, 8, 6)
ASC_COMPAT_CONTROL(set_atomic_add, 9, 10, 0)
ASC_COMPAT_CONTROL(set_atomic_max, 9, 10, 1)
ASC_COMPAT_CONTROL(set_atomic_min, 9, 10, 2)

inline int64_t get_ctrl(ASC_CALLER)
{
    return asc_control_get_at(site, 0, 63);
}
inline void set_ctrl(uint64_t value, ASC_CALLER)
{
    asc_control_set_at(site, 0, 63, value);
}

enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

inline void dcci(const volatile void *address, uint64_t lines, uint64_t = CACHELINE_OUT, ASC_CALLER)
{
    using namespace AscendC;
    GlobalTensor<uint8_t> line;
    line.SetGlobalBuffer(static_cast<const uint8_t *>(const_cast<const void *>(address)));
    if (lines == SINGLE_CACHE_LINE)
        DataCacheCleanAndInvalid<uint8_t, CacheLine::SINGLE_CACHE_LINE>(line, site);
    else
        DataCacheCleanAndInvalid<uint8_t, CacheLine::ENTIRE_DATA_CACHE>(line, site);
}
inline void dsb(mem_dsb_t, ASC_CALLER)
{
    AscendC::DataSyncBarrier<AscendC::MemDsbT::ALL>(site);
}

#define __builtin_cce_dcci dcci

// GM past the cache. The offset is in bytes.
template <typename T> T ld_dev(const T *address, int16_t offset, ASC_CALLER)
{
    return AscendC::ReadGmByPassDCache((const T *)((const char *)address + offset), site);
}
template <typename T>
void st_dev(asc_compat::Given<T> value, T *address, int16_t offset, ASC_CALLER)
{
    AscendC::WriteGmByPassDCache((T *)((char *)address + offset), value, site);
}

// The one operation of a scalar atomic store is a sum, and its type is that of the call.
enum atomic_type_t {
    ATOMIC_NONE,
    ATOMIC_F32,
    ATOMIC_F16,
    ATOMIC_S16,
    ATOMIC_S32,
    ATOMIC_S8,
    ATOMIC_BF16
};
enum atomic_op_t { ATOMIC_SUM };
inline void set_st_atomic_cfg(atomic_type_t, atomic_op_t) {}
template <typename T> void st_atomic(asc_compat::Given<T> value, T *address, ASC_CALLER)
{
    asc_atomic_update_at(site, ASC_UPDATE_ADD, asc_compat::dtype_of<T>(), 1, address,
                         asc_compat::bits_of(value));
}

inline void trap(ASC_CALLER)
{
    AscendC::Trap(site);
}

// Bits 4 and 5 of the message are the mode, and 8 to 11 the flag.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t message, ASC_CALLER)
{
    asc_cross_core_set_at(site, asc_flag_mode(message >> 4 & 3), asc_pipe(pipe), message >> 8 & 15);
}
inline void wait_flag_dev(int64_t id, ASC_CALLER)
{
    asc_cross_core_wait_at(site, id);
}
inline void wait_flag_dev(pipe_t, int64_t id, ASC_CALLER)
{
    asc_cross_core_wait_at(site, id);
}
// Flags need no memory here.
inline void set_ffts_base_addr(uint64_t) {}

#endif
