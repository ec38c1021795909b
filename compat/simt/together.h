// Barriers, warp calls and atomics, under their C names and under those of namespace Simt.
#ifndef ASCCPU_COMPAT_SIMT_TOGETHER_H
#define ASCCPU_COMPAT_SIMT_TOGETHER_H

#include "launch.h"
#include "vectors.h"

#include <asccpu/reduce.h>

// Here these two are warp calls. The library's own are still there with _at.
#undef asc_reduce_max
#undef asc_reduce_min

#define ASC_COMPAT_BARRIER(name)                                                                   \
    inline void name(ASC_CALLER)                                                                   \
    {                                                                                              \
        asc_thread_barrier_at(site);                                                               \
    }
#define ASC_COMPAT_FENCE(name)                                                                     \
    inline void name()                                                                             \
    {                                                                                              \
        asc_thread_fence();                                                                        \
    }
#define ASC_COMPAT_VOTES(ballot, active, any, all)                                                 \
    inline uint32_t ballot(int32_t vote, ASC_CALLER)                                               \
    {                                                                                              \
        return asc_warp_ballot_at(site, vote);                                                     \
    }                                                                                              \
    inline uint32_t active(ASC_CALLER)                                                             \
    {                                                                                              \
        return asc_warp_ballot_at(site, true);                                                     \
    }                                                                                              \
    inline int32_t any(int32_t vote, ASC_CALLER)                                                   \
    {                                                                                              \
        return asc_warp_ballot_at(site, vote) != 0;                                                \
    }                                                                                              \
    inline int32_t all(int32_t vote, ASC_CALLER)                                                   \
    {                                                                                              \
        return asc_warp_ballot_at(site, !vote) == 0;                                               \
    }
#define ASC_COMPAT_SHUFFLE(name, kind)                                                             \
    template <typename T> T name(T value, uint32_t operand, int32_t width = warpSize, ASC_CALLER)  \
    {                                                                                              \
        return asc_compat::from_bits<T>(                                                           \
            asc_warp_shuffle_at(site, kind, asc_compat::bits_of(value), operand, width));          \
    }
#define ASC_COMPAT_WARP_REDUCTION(name, update)                                                    \
    template <typename T> T name(T value, ASC_CALLER)                                              \
    {                                                                                              \
        return asc_compat::from_bits<T>(asc_warp_reduce_at(                                        \
            site, update, asc_compat::dtype_of<T>(), asc_compat::bits_of(value)));                 \
    }
#define ASC_COMPAT_ATOMIC(name, update)                                                            \
    template <typename T> auto name(T *address, asc_compat::Plain<T> value, ASC_CALLER)            \
    {                                                                                              \
        return asc_compat::atomic(site, update, const_cast<asc_compat::Plain<T> *>(address),       \
                                  value);                                                          \
    }
#define ASC_COMPAT_SWAP_IF(name)                                                                   \
    template <typename T>                                                                          \
    auto name(T *address, asc_compat::Plain<T> expected, asc_compat::Plain<T> value, ASC_CALLER)   \
    {                                                                                              \
        return asc_compat::from_bits<asc_compat::Plain<T>>(                                        \
            asc_atomic_swap_if_at(site, sizeof(T), (void *)address, asc_compat::bits_of(expected), \
                                  asc_compat::bits_of(value)));                                    \
    }

namespace asc_compat {

template <typename T> using Plain = std::remove_cv_t<T>;

template <typename T> T atomic(Site site, asc_update update, T *address, T value)
{
    return from_bits<T>(asc_atomic_update_at(site, update, dtype_of<typename ElementsOf<T>::Type>(),
                                             ElementsOf<T>::count, address, bits_of(value)));
}

} // namespace asc_compat

ASC_COMPAT_BARRIER(asc_syncthreads)
ASC_COMPAT_BARRIER(__syncthreads)
ASC_COMPAT_BARRIER(__sync_workitems)
ASC_COMPAT_FENCE(asc_threadfence)
ASC_COMPAT_FENCE(asc_threadfence_block)
ASC_COMPAT_FENCE(__threadfence)
ASC_COMPAT_FENCE(__threadfence_block)
ASC_COMPAT_VOTES(asc_ballot, asc_activemask, asc_any, asc_all)
ASC_COMPAT_VOTES(__ballot, __activemask, __any, __all)

inline int32_t laneid()
{
    return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
}

namespace AscendC::Simt {
ASC_COMPAT_BARRIER(ThreadBarrier)
ASC_COMPAT_FENCE(ThreadFence)
ASC_COMPAT_VOTES(WarpBallotSync, WarpActiveMask, WarpAnySync, WarpAllSync)

inline int32_t Uni(int32_t vote, ASC_CALLER)
{
    const uint32_t yes = WarpBallotSync(vote, site), active = WarpActiveMask(site);
    return yes == 0 || yes == active;
}
} // namespace AscendC::Simt

// Its C name, the compiler's own, and its name in Simt.
#define ASC_COMPAT_THREE_NAMES(DEFINE, c_name, builtin, Name, ...)                                 \
    DEFINE(c_name, ##__VA_ARGS__)                                                                  \
    DEFINE(builtin, ##__VA_ARGS__)                                                                 \
    namespace AscendC::Simt {                                                                      \
    DEFINE(Name, ##__VA_ARGS__)                                                                    \
    }
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_SHUFFLE, asc_shfl, __shfl, WarpShflSync, ASC_SHUFFLE_INDEX)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_SHUFFLE, asc_shfl_up, __shfl_up, WarpShflUpSync, ASC_SHUFFLE_UP)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_SHUFFLE, asc_shfl_down, __shfl_down, WarpShflDownSync,
                       ASC_SHUFFLE_DOWN)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_SHUFFLE, asc_shfl_xor, __shfl_xor, WarpShflXorSync,
                       ASC_SHUFFLE_XOR)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_WARP_REDUCTION, asc_reduce_add, __reduce_add, WarpReduceAddSync,
                       ASC_UPDATE_ADD)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_WARP_REDUCTION, asc_reduce_max, __reduce_max, WarpReduceMaxSync,
                       ASC_UPDATE_MAX)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_WARP_REDUCTION, asc_reduce_min, __reduce_min, WarpReduceMinSync,
                       ASC_UPDATE_MIN)

#define ASC_COMPAT_ATOMICS(name, Name, update)                                                     \
    ASC_COMPAT_THREE_NAMES(ASC_COMPAT_ATOMIC, asc_atomic_##name, atomic##Name, Atomic##Name, update)
ASC_COMPAT_ATOMICS(add, Add, ASC_UPDATE_ADD)
ASC_COMPAT_ATOMICS(sub, Sub, ASC_UPDATE_SUB)
ASC_COMPAT_ATOMICS(max, Max, ASC_UPDATE_MAX)
ASC_COMPAT_ATOMICS(min, Min, ASC_UPDATE_MIN)
ASC_COMPAT_ATOMICS(exch, Exch, ASC_UPDATE_EXCHANGE)
ASC_COMPAT_ATOMICS(inc, Inc, ASC_UPDATE_INCREMENT)
ASC_COMPAT_ATOMICS(dec, Dec, ASC_UPDATE_DECREMENT)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_ATOMIC, asc_atomic_and, atomicAnd, AtomicAnd, ASC_UPDATE_AND)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_ATOMIC, asc_atomic_or, atomicOr, AtomicOr, ASC_UPDATE_OR)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_ATOMIC, asc_atomic_xor, atomicXor, AtomicXor, ASC_UPDATE_XOR)
ASC_COMPAT_THREE_NAMES(ASC_COMPAT_SWAP_IF, asc_atomic_cas, atomicCAS, AtomicCas)

// Scalar code has these too. With both namespaces open, a name must still mean one function.
namespace AscendC {
using Simt::AtomicAdd, Simt::AtomicCas, Simt::AtomicExch, Simt::AtomicMax, Simt::AtomicMin;
}

// The hints about caches change no result.
template <typename T> asc_compat::Plain<T> asc_ldcg(T *address)
{
    return *address;
}
template <typename T> asc_compat::Plain<T> asc_ldca(T *address)
{
    return *address;
}
template <typename T> void asc_stcg(T *address, asc_compat::Plain<T> value)
{
    *address = value;
}
template <typename T> void asc_stwt(T *address, asc_compat::Plain<T> value)
{
    *address = value;
}

#endif
