/* The way out for Fixpipe and the Matmul class: sums are finished, converted and stored. */
#ifndef ASC_MATRIX_RESULT_H
#define ASC_MATRIX_RESULT_H

#include "runtime/matrix/operand.h"

typedef struct asc_result {
    asc_view sums; /* ND or in strips of 16, from a multiple of 16 columns; rows are whole panels */
    asc_view shadow; /* of those; without data if all are defined */
    asc_finish finish;
    asc_pipe pipe;
    bool flip; /* the destination is column-major */
} asc_result;

/* Faults if there is no such conversion. */
void asc_result_check(asc_block *block, asc_element from, asc_element to, const asc_finish *finish);

/* The columns of an NZ strip of results. */
int64_t asc_result_strip(asc_element element, bool split_channels);

/* The destination's window has the sums' shape, or if flipped its transpose's. A store to GM obeys
 * the block's atomic mode. */
void asc_result_store(asc_block *block, const asc_matrix *dst, const asc_result *result);

#endif
