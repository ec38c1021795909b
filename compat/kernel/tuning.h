// Prefetches and the profiler's marks, which change no result; and what a core says of itself.
#ifndef ASCCPU_COMPAT_KERNEL_TUNING_H
#define ASCCPU_COMPAT_KERNEL_TUNING_H

#include "tensor.h"

namespace AscendC {

inline void ICachePreLoad(int64_t) {}
inline void PreLoad(int64_t) {}
inline int64_t GetICachePreloadStatus()
{
    return 0;
}
template <typename T> void DataCachePreload(const GlobalTensor<uint64_t> &, T) {}
inline void MetricsProfStart() {}
inline void MetricsProfStop() {}
template <auto pipe, uint16_t index> void MarkStamp() {}

[[gnu::noinline]] inline int64_t GetProgramCounter()
{
    return reinterpret_cast<int64_t>(__builtin_return_address(0));
}
// Its hexadecimal digits are the architecture's number.
inline void GetArchVersion(uint32_t &version)
{
    version = __CCE_AICORE__ / 100 << 8 | __CCE_AICORE__ / 10 % 10 << 4;
}

enum class EngineType : int32_t { AIC = AscendC::AIC, AIV = AscendC::AIV };

template <EngineType engine, auto function, typename... Arguments>
void Async(Arguments... arguments)
{
    if (g_coreType == int32_t(engine))
        function(arguments...);
}

} // namespace AscendC

#define PRELOAD(length) AscendC::PreLoad(length)
#define TRACE_START(id)
#define TRACE_STOP(id)

#endif
