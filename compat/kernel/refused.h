// What asccpu does not run. A kernel may name these; to use one is an error that says why.
#ifndef ASCCPU_COMPAT_KERNEL_REFUSED_H
#define ASCCPU_COMPAT_KERNEL_REFUSED_H

#include "language.h"

#define ASC_COMPAT_ONE_CHIP                                                                        \
    "asccpu models one chip, and does not run operators that communicate between chips (HCCL)"

namespace AscendC {

enum HcclServerType { HCCL_SERVER_TYPE_AICPU, HCCL_SERVER_TYPE_CCU = 5 };
constexpr uint32_t HCCL_GROUP_ID_0 = 0;
using HcclHandle = int8_t;

template <HcclServerType server = HCCL_SERVER_TYPE_AICPU, auto &...> class Hccl {
    static_assert(server != server, ASC_COMPAT_ONE_CHIP);
};
template <uint32_t group> uint8_t *GetHcclContext()
{
    static_assert(group != group, ASC_COMPAT_ONE_CHIP);
    return nullptr;
}

} // namespace AscendC

#endif
