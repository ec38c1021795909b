/* What the checker hears of registers, and the rule of LocalMemBar. Offsets are in UB. */
#ifndef ASC_REGISTERS_WATCH_H
#define ASC_REGISTERS_WATCH_H

#include "runtime/core/record.h"

/* Only the first byte of a load is surely needed: the rest may be a tail that is masked later. */
void asc_watch_load(asc_block *block, uint32_t offset, uint32_t bytes, const void *reg);

/* A store has two parts: the range that its lanes span, from the buffer that holds `base`, and each
 * run of bytes that it writes. */
void asc_watch_store_range(asc_block *block, uint32_t base, uint32_t first, uint32_t end);
void asc_watch_stored(asc_block *block, uint32_t offset, uint32_t bytes, const void *reg);

/* One element of a gather. */
void asc_watch_loaded(asc_block *block, uint32_t offset, const void *reg);
void asc_watch_load_range(asc_block *block, uint32_t base, uint32_t first, uint32_t end);

#endif
