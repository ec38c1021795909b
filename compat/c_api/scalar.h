// The scalar unit's calls in Ascend C's interface for C: bits, registers and flags.
#ifndef ASCCPU_COMPAT_C_API_SCALAR_H
#define ASCCPU_COMPAT_C_API_SCALAR_H

#include "cache.h"
#include "operands.h"

// `call` uses `site` if it needs the line.
#define ASC_C_SAME(name, parameters, call)                                                         \
    inline auto name(ASC_COMPAT_SPLICE parameters [[maybe_unused]] ASC_CALLER)                     \
    {                                                                                              \
        return call;                                                                               \
    }

ASC_C_SAME(asc_popc, (uint64_t word, ), AscendC::GetBitCount<1>(word))
ASC_C_SAME(asc_zero_bits_cnt, (uint64_t word, ), AscendC::GetBitCount<0>(word))
ASC_C_SAME(asc_ffs, (uint64_t word, ), AscendC::GetSFFValue<1>(word))
ASC_C_SAME(asc_ffz, (uint64_t word, ), AscendC::GetSFFValue<0>(word))
ASC_C_SAME(asc_clz, (uint64_t word, ), AscendC::CountLeadingZero(word))
ASC_C_SAME(asc_sflbits, (int64_t word, ), AscendC::CountBitsCntSameAsSignBit(word))
ASC_C_SAME(asc_set_nthbit, (uint64_t word, int64_t bit, ), sbitset1(word, bit))
ASC_C_SAME(asc_clear_nthbit, (uint64_t word, int64_t bit, ), sbitset0(word, bit))

ASC_C_SAME(asc_get_ctrl, (), get_ctrl(site))
ASC_C_SAME(asc_set_ctrl, (uint64_t value, ), set_ctrl(value, site))
ASC_C_SAME(asc_get_arch_ver, (uint32_t &version, ), AscendC::GetArchVersion(version))
ASC_C_SAME(asc_get_system_cycle, (), AscendC::GetSystemCycle())
ASC_C_SAME(asc_get_rsvd_count, (), get_rsvd_cnt(site))
ASC_C_SAME(asc_set_ffts_base_addr, (uint64_t address, ), set_ffts_base_addr(address))
ASC_C_SAME(asc_set_deq_scale, (half scale, ), set_deqscale(scale, site))

template <typename T> void asc_store_dev(T *address, asc_compat::Given<T> value, ASC_CALLER)
{
    st_dev(value, address, 0, site);
}

// Between a group's cube core and its vector cores.
ASC_C_SAME(asc_sync_block_arrive, (pipe_t pipe, int64_t id, ),
           asc_cross_core_set_at(site, asc_flag_mode(2), asc_pipe(pipe), id))
ASC_C_SAME(asc_sync_block_wait, (pipe_t pipe, int64_t id, ), wait_flag_dev(pipe, id, site))
ASC_C_SAME(asc_sync_inter_wait, (pipe_t pipe, int64_t id, ), wait_flag_dev(pipe, id, site))
ASC_C_SAME(asc_sync_data_barrier, (mem_dsb_t which, ), dsb(which, site))

#endif
