/* Element-wise work that the public API has no call for. */
#ifndef ASC_VECTOR_ELEMENTWISE_H
#define ASC_VECTOR_ELEMENTWISE_H

#include <asccpu/vector.h>

/* Div with ones for src0: unlike ASC_RECIPROCAL, it is correctly rounded on every chip. */
void asc_divide_one_at(asc_site site, asc_local dst, asc_local src, asc_extent extent);

#endif
