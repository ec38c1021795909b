// What the device's compiler adds to C++, and how a call learns the line that made it.
#ifndef ASCCPU_COMPAT_KERNEL_LANGUAGE_H
#define ASCCPU_COMPAT_KERNEL_LANGUAGE_H

#include "../common/descriptor.h"
#include "../common/hints.h"

#include <asccpu/block.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// `asccpu c++` stands for the device's compiler, so there it is the user's to define.
#if !defined(ASCENDC_CPU_DEBUG) && !defined(ASC_COMPAT_PROGRAM)
#define ASCENDC_CPU_DEBUG 1
#endif
#ifndef __CCE_AICORE__
#define __CCE_AICORE__ 220
#define __NPU_ARCH__ 2201
#define __DAV_C220_VEC__ 1
#endif

#include "constants.h"

#define __global__
#define __aicore__
#define __vector__
#define __cube__
#define __mix__(...)
#define __host_aicore__
#define __gm__
#ifndef __ubuf__
#define __ubuf__
#endif
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __biasbuf__
#define __local_mem__
#define __forceinline__ inline
// One for each thread, so blocks that share a thread and wait for each other share it too.
#define __BLOCK_LOCAL__ thread_local
#define __sync_alias__
#define __sync_noalias__
#define __inout_pipe__(...)
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __check_sync_alias__
#define GM_ADDR uint8_t *

// Whoever builds the kernel reads these, and launches the cores that they ask for.
#ifndef KERNEL_TASK_TYPE_DEFAULT
#define KERNEL_TASK_TYPE_DEFAULT(type)
#define KERNEL_TASK_TYPE(key, type)
#endif

// It tells the framework that the kernel has a deterministic form.
#define ENABLE_DETERMINISTIC()

// A mixed kernel is built once for each kind of core. In CPU debug mode one build serves both.
#if defined(__DAV_CUBE__) || defined(__DAV_VEC__)
#define ASC_COMPAT_IF_CORE(test) constexpr(test)
#else
#define ASC_COMPAT_IF_CORE(test) (test)
#endif
#define ASCEND_IS_AIV ASC_COMPAT_IF_CORE(g_coreType == AscendC::AIV)
#define ASCEND_IS_AIC ASC_COMPAT_IF_CORE(g_coreType == AscendC::AIC)
#define ASCEND_IS_NOT_AIV ASC_COMPAT_IF_CORE(g_coreType != AscendC::AIV)
#define ASCEND_IS_NOT_AIC ASC_COMPAT_IF_CORE(g_coreType != AscendC::AIC)

namespace asc_compat {

// As a default argument, it is the place of the call.
struct Site : asc_site {
    [[gnu::always_inline]] explicit constexpr Site(const char *path = __builtin_FILE(),
                                                   uint32_t at = __builtin_LINE())
        : asc_site{path, at}
    {
    }
};

// An operator cannot have default arguments, but the conversion of its operand can.
struct Index {
    Index(int64_t index, Site from = Site()) : value(index), site(from) {}
    int64_t value;
    Site site;
};

template <typename T> struct Primitive {
    using type = T;
};
// The element of a tensor of T. A parameter of this type takes no part in deducing T.
template <typename T> using Given = typename Primitive<T>::type;

// Set by whoever launches the kernel.
inline asc_op_launch launch;

} // namespace asc_compat

#define ASC_CALLER asc_compat::Site site = asc_compat::Site()

namespace AscendC {

constexpr int32_t MIX = 0, AIC = 1, AIV = 2;

template <typename T> using PrimT = asc_compat::Given<T>;

inline int64_t GetBlockIdx()
{
    return asc_block_idx();
}
inline int64_t GetBlockNum()
{
    return asc_block_num();
}
inline int64_t GetSubBlockIdx()
{
    return asc_sub_block_idx();
}
inline int64_t GetSubBlockNum()
{
    return asc_sub_block_num();
}
inline int64_t GetTaskRation()
{
    return asc_sub_block_num();
}
inline int64_t GetTaskRatio()
{
    return asc_sub_block_num();
}
constexpr int16_t GetDataBlockSizeInBytes()
{
    return ONE_BLK_SIZE;
}
constexpr uint32_t GetVecLen()
{
    return ONE_REPEAT_BYTE_SIZE;
}

// The entry is handed the user's part already, so there is nothing to skip or to remember.
inline uint8_t *GetUserWorkspace(uint8_t *workspace, ASC_CALLER)
{
    return asc_compat::launch.arguments ? static_cast<uint8_t *>(asc_user_workspace_at(site))
                                        : workspace;
}
inline void SetSysWorkspace(uint8_t *) {}
inline void SetSysWorkSpace(uint8_t *) {}
inline void SetSysWorkspaceForce(uint8_t *) {}

} // namespace AscendC

// Kernels with no matrix in them still open this namespace.
namespace matmul {
}

#if defined(__DAV_CUBE__)
constexpr int32_t g_coreType = AscendC::AIC;
#elif defined(__DAV_VEC__)
constexpr int32_t g_coreType = AscendC::AIV;
#else
// Where C++ needs a constant, it is a vector core's.
constexpr struct {
    constexpr operator int32_t() const
    {
        return !__builtin_is_constant_evaluated() && asc_block_core() == ASC_CUBE_CORE
                   ? AscendC::AIC
                   : AscendC::AIV;
    }
} g_coreType{};
#endif

// Unlike GetBlockIdx, it counts groups.
inline int64_t get_block_idx()
{
    return asc_block_idx() >> (asc_sub_block_num() == 2);
}
// The compiler's own variables. A program's host code may have the names for its own.
#ifndef ASC_COMPAT_PROGRAM
constexpr struct {
    operator int64_t() const { return get_block_idx(); }
} block_idx{};
constexpr struct {
    operator int64_t() const { return asc_block_num(); }
} block_num{};
#endif
inline int64_t get_subblockid()
{
    return asc_sub_block_idx();
}
inline int64_t get_subblockdim()
{
    return asc_sub_block_num();
}
inline int64_t get_block_num()
{
    return asc_block_num();
}
inline void *get_para_base()
{
    return static_cast<void *>(asc_compat::launch.arguments);
}
inline uint8_t *GetSysWorkSpacePtr(ASC_CALLER)
{
    return static_cast<uint8_t *>(asc_system_workspace_at(site));
}

#endif
