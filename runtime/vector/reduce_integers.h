/* The arithmetic of reductions over integers, which the 950 has. Sums wrap. */
#ifndef ASC_VECTOR_REDUCE_INTEGERS_H
#define ASC_VECTOR_REDUCE_INTEGERS_H

#include "runtime/vector/typed.h"

typedef struct asc_integer_source {
    const unsigned char *data;
    asc_dtype dtype;
    const asc_schedule *schedule;
    uint64_t first_repeat, end_repeat;
} asc_integer_source;

/* The result's bits. `op` is ASC_ADD, ASC_MAX or ASC_MIN. */
uint64_t asc_reduce_integers(const asc_block *block, asc_vector_op op,
                             const asc_integer_source *src);

/* The first active lane that holds these bits, which one must, and its repeat. */
uint32_t asc_find_integer(const asc_integer_source *src, uint64_t bits, uint64_t *repeat);

#endif
