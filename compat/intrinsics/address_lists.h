// The registers that hold lists of addresses, and the transposition that reads them.
#ifndef ASCCPU_COMPAT_INTRINSICS_ADDRESS_LISTS_H
#define ASCCPU_COMPAT_INTRINSICS_ADDRESS_LISTS_H

#include "../kernel/rearrange.h"

enum ub_addr8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace asc_compat {

// Eight addresses each. Blocks change places on a thread only where they wait for each other.
inline thread_local uint64_t address_registers[8 * 8 + 8];

} // namespace asc_compat

inline void set_va_reg_sb(ub_addr8_t name, const uint64_t *addresses)
{
    __builtin_memcpy(asc_compat::address_registers + 8 * name, addresses, 8 * sizeof *addresses);
}

// TransDataTo5HD, whose lists are two registers each.
#define ASC_COMPAT_VNCHWCONV(bits)                                                                 \
    template <typename T = uint##bits##_t>                                                         \
    void scatter_vnchwconv_b##bits(ub_addr8_t dst, ub_addr8_t src, uint8_t times,                  \
                                   uint16_t dst_repeat, uint16_t src_repeat,                       \
                                   bool dst_high = false, bool src_high = false, ASC_CALLER)       \
    {                                                                                              \
        const uint64_t *lists = asc_compat::address_registers;                                     \
        AscendC::TransDataTo5HD<T>(lists + 8 * dst, lists + 8 * src,                               \
                                   {dst_high, src_high, times, dst_repeat, src_repeat}, site);     \
    }
ASC_COMPAT_VNCHWCONV(8)
ASC_COMPAT_VNCHWCONV(16)
ASC_COMPAT_VNCHWCONV(32)

#endif
