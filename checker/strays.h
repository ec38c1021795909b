/* gm-bounds far from any buffer, where the cause is mostly an offset that overflowed 32 bits. */
#ifndef ASC_CHECKER_STRAYS_H
#define ASC_CHECKER_STRAYS_H

#include "checker/extents.h"

/* For an address of no known extent. If it has no memory either, `*extent` becomes the buffer that
 * it was most likely meant for. */
void asc_trace_stray(const asc_block *block, const void *address, asc_gm_extent *extent);

void asc_report_outside(asc_block *block, const asc_area *area, const asc_span *bytes,
                        uint32_t dtype, const char *verb);

#endif
