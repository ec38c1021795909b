/* The arithmetic of atomics and warp reductions. */
#ifndef ASC_SIMT_UPDATE_H
#define ASC_SIMT_UPDATE_H

#include "runtime/core/block.h"

#include <asccpu/threads.h>

/* Faults unless the dtype is real and has that update. */
void asc_update_require(asc_block *block, asc_update update, asc_dtype dtype);

/* On one element's bits. Those above it are ignored, and are clear in the result. */
uint64_t asc_update_apply(asc_update update, asc_dtype dtype, uint64_t old, uint64_t value);

#endif
