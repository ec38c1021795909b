/* thread-race: two threads of one SIMT call touch the same bytes with nothing to order them. */
#ifndef ASC_CHECKER_THREADS_H
#define ASC_CHECKER_THREADS_H

#include "checker/pointers.h"

void asc_threads_access(asc_block *block, asc_accessor *accessor, const asc_span *span);

/* A barrier, a warp's meeting or a fence. */
void asc_threads_order(asc_block *block, const asc_notice *notice);

/* Makes records of what the threads touched. False if nothing was seen of them. */
bool asc_threads_end(asc_block *block);

#endif
