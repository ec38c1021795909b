/* The dense float32 loops that the high-level calls add to those of the vector calls. */
#ifndef ASC_LIBRARY_LOOPS_H
#define ASC_LIBRARY_LOOPS_H

#include "runtime/vector/lanes.h"

#include <asccpu/library_calls.h>

typedef struct asc_library_loops {
    /* One of the formulas of functions.h, on at most ASC_PIECE elements. `to` may be a source. */
    void (*formula)(asc_library_call call, float *to, const float *const from[3], size_t count);
    /* By ASC_ADD, ASC_MUL, ASC_MAX or ASC_MIN, in the same order on every ISA. */
    float (*fold)(asc_vector_op op, const float *from, size_t count);
    float (*dot)(const float *a, const float *b, size_t count);
    /* The four words of each of `count` counters, whose low words run on from counter[0]. */
    void (*philox)(uint32_t *to, const uint32_t key[2], const uint32_t counter[4], uint32_t rounds,
                   size_t count);
} asc_library_loops;

ASC_SIMD_DECLARE(asc_library_loops, asc_library_loops_table);

#endif
