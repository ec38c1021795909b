/* Which block runs on this thread, for the library's calls and for the inline ones. */
#ifndef ASC_CORE_CURRENT_H
#define ASC_CORE_CURRENT_H

#include "runtime/core/block.h"

#include <asccpu/shortcuts.h>
#include <asccpu/threads.h>

static inline void asc_make_current(asc_block *block)
{
    const bool is_vector = block->core == ASC_VECTOR_CORE;
    asc_current_block = block;
    asc_current_vector_block = is_vector ? block : NULL;
    /* Kernels read these outside their SIMT functions too. */
    if (!block->simt) {
        asc_simt_block = (asc_dim3){block->idx};
        asc_simt_block_count = (asc_dim3){block->num, 1, 1};
    }
    asc_shortcuts = (asc_shortcut_state){block->ub,
                                         is_vector && !block->observed ? block->ub_bytes : 0,
                                         0,
                                         block->modes.mask,
                                         &block->modes.counter_mode,
                                         &block->site};
}

static inline void asc_make_none_current(void)
{
    asc_current_block = asc_current_vector_block = NULL;
    asc_shortcuts = (asc_shortcut_state){0};
}

/* After a scalar access to GM. The poll watch then sees a sample of a block's reads, which has a
 * loop over any flags come round all the same. The period is prime, so it shares none with them. */
static inline void asc_grant_gm_shortcuts(const asc_block *block)
{
    enum { PERIOD = 127 };
    const bool may_poll = block->poll.is_compared || block->poll.has_hit;
    asc_shortcuts.gm_credit = block->observed || may_poll ? 0 : PERIOD - 1;
}

#endif
