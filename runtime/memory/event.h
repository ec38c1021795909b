/* What the end of a pipe does to its events. */
#ifndef ASC_RUNTIME_MEMORY_EVENT_H
#define ASC_RUNTIME_MEMORY_EVENT_H

#include "runtime/core/block.h"

/* Waits for each flag that the pipe had set and the kernel took. */
void asc_take_back_flags(asc_block *block);

#endif
