// Between registers and UB.
#ifndef ASCCPU_COMPAT_REGISTERS_MEMORY_H
#define ASCCPU_COMPAT_REGISTERS_MEMORY_H

#include "masks.h"
#include "transfers.h"

namespace AscendC::Reg {

#define ASC_LOAD LoadAlign
#define ASC_STORE StoreAlign
#define ASC_LOAD_PRE LoadUnAlignPre
#define ASC_LOAD_UNALIGNED LoadUnAlign
#define ASC_STORE_UNALIGNED StoreUnAlign
#define ASC_STORE_POST StoreUnAlignPost
#define ASC_GATHER Gather
#define ASC_GATHER_BLOCKS GatherB
#define ASC_SCATTER Scatter
#include "spelling.h"

#define ASC_LOAD DataCopy
#define ASC_STORE DataCopy
#define ASC_LOAD_PRE DataCopyUnAlignPre
#define ASC_LOAD_UNALIGNED DataCopyUnAlign
#define ASC_STORE_UNALIGNED DataCopyUnAlign
#define ASC_STORE_POST DataCopyUnAlignPost
#define ASC_GATHER DataCopyGather
#define ASC_GATHER_BLOCKS DataCopyGatherB
#define ASC_SCATTER DataCopyScatter
#include "spelling.h"

template <typename T = DefaultType, typename U> inline void Load(U &dst, T *src, ASC_CALLER)
{
    asc_compat::reg::load_unaligned(site, dst, src);
}

template <typename T = DefaultType, typename U>
void Store(T *dst, const U &src, uint32_t count = sizeof(U) / sizeof(T), ASC_CALLER)
{
    UnalignReg tail;
    asc_compat::reg::store_unaligned(site, dst, src, count * sizeof(T), tail);
    asc_reg_flush_at(site, &tail.asc);
}

template <typename T>
AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1 = 0, uint32_t stride1 = 0,
                      uint16_t index2 = 0, uint32_t stride2 = 0, uint16_t index3 = 0,
                      uint32_t stride3 = 0)
{
    return {int32_t((index0 * stride0 + index1 * stride1 + index2 * stride2 + index3 * stride3) *
                    sizeof(T))};
}

// A scalar access is not a register's, so those kinds order nothing that the checker sees.
enum class MemType {
    VEC_LOAD = ASC_REG_LOADS,
    VEC_STORE = ASC_REG_STORES,
    VEC_ALL = ASC_REG_LOADS | ASC_REG_STORES,
    SCALAR_LOAD = 4,
    SCALAR_STORE = 8,
    SCALAR_ALL = 12
};

template <MemType before, MemType after> void LocalMemBar(ASC_CALLER)
{
    asc_reg_barrier_at(site, unsigned(before) % 4, unsigned(after) % 4);
}

} // namespace AscendC::Reg

#endif
