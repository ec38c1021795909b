// The scalar unit's caches in Ascend C's interface for C.
#ifndef ASCCPU_COMPAT_C_API_CACHE_H
#define ASCCPU_COMPAT_C_API_CACHE_H

#include "../kernel/kernel.h"

// Newer toolkits take no address for the entire cache. UB is cached only with bit 49 of the control
// register, which cannot be set here, so there is nothing of it to flush.
#define ASC_C_DCCI(suffix, which)                                                                  \
    inline void asc_dcci_single##suffix(const void *at, ASC_CALLER)                                \
    {                                                                                              \
        dcci(at, SINGLE_CACHE_LINE, which, site);                                                  \
    }                                                                                              \
    inline void asc_dcci_entire##suffix(const void *at = nullptr, ASC_CALLER)                      \
    {                                                                                              \
        dcci(at, ENTIRE_DATA_CACHE, which, site);                                                  \
    }                                                                                              \
    inline void asc_ub_dcci_single##suffix(const void *) {}                                        \
    inline void asc_ub_dcci_entire##suffix(const void * = nullptr) {}
ASC_C_DCCI(, CACHELINE_OUT)
ASC_C_DCCI(_all, CACHELINE_ALL)
ASC_C_DCCI(_out, CACHELINE_OUT)
ASC_C_DCCI(_atomic, CACHELINE_ATOMIC)
#undef ASC_C_DCCI

// Hints, which change no result.
inline void asc_datacache_preload(const void *, int64_t) {}
inline void asc_icache_preload(const void *, int64_t = 0) {}

#endif
