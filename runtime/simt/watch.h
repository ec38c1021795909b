/* What the checker hears of threads and of raw pointers. */
#ifndef ASC_SIMT_WATCH_H
#define ASC_SIMT_WATCH_H

#include "runtime/core/observer.h"

/* `code` is NULL for an access that the call in progress makes. */
static inline void asc_watch_access(asc_block *block, const void *code, const void *address,
                                    size_t bytes, asc_raw_kind kind)
{
    const asc_span span = asc_span_of((uintptr_t)address, bytes);
    ASC_NOTICE(block, ASC_RAW_ACCESS, .index = kind, .span = &span, .value = (void *)code);
}

#endif
