// lib/matmul_intf.h. A kernel defines ASCENDC_CUBE_ONLY before it, so it is never precompiled.
#ifndef ASCCPU_COMPAT_MATRIX_INTERFACE_H
#define ASCCPU_COMPAT_MATRIX_INTERFACE_H

#include "matmul.h"

namespace asc_compat {

// Whether this core has no part in what follows. A cube core that would only serve its vector
// cores' requests has none here, since they do that work themselves.
template <typename Object, typename... Rest>
bool register_matmuls(Site site, bool cube_only, AscendC::TPipe *pipe, Object &object,
                      Rest &&...rest)
{
    if (!asc_matmul_register_at(site, cube_only ? ASC_CUBE_CORE : ASC_VECTOR_CORE) &&
        (cube_only || !Object::keeps_cube_running))
        return true;
    AscendC::InitCurObj(pipe, object, rest...);
    return false;
}

} // namespace asc_compat

namespace AscendC {

#ifdef ASCENDC_CUBE_ONLY
#define ASC_COMPAT_CUBE_ONLY true
template <ASC_COMPAT_MATMUL_PARAMETERS>
using Matmul = MatmulImpl<A, B, C, Bias, MM_CFG, Callbacks, MATMUL_POLICY>;
#else
#define ASC_COMPAT_CUBE_ONLY false
template <ASC_COMPAT_MATMUL_PARAMETERS>
using Matmul = MatmulClient<A, B, C, Bias, MM_CFG, Callbacks, MATMUL_POLICY>;
#endif

} // namespace AscendC

#define REGIST_CUBE_OBJ(pipe, workspace, ...)                                                      \
    if ((void)sizeof(workspace),                                                                   \
        asc_compat::register_matmuls(asc_compat::Site(), ASC_COMPAT_CUBE_ONLY, pipe, __VA_ARGS__)) \
    return
#define REGIST_MATMUL_OBJ REGIST_CUBE_OBJ
#define REGIST_MATMUL_OBJ_STATIC REGIST_CUBE_OBJ

#endif
