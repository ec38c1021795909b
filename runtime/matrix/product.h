/* The arithmetic of Mmad and of the Matmul class: any two windows, through the GEMM microkernel. */
#ifndef ASC_MATRIX_PRODUCT_H
#define ASC_MATRIX_PRODUCT_H

#include "runtime/matrix/operand.h"

enum { ASC_SCALED_GROUP = 32 }; /* elements along K that share a scale */

/* A or B, as it is stored: [M or N, K], or with `k_is_rows` its transpose. */
typedef struct asc_factor {
    asc_view view;
    bool k_is_rows;
    asc_view scales;  /* [M or N, K / 32] of E8M0, if it has data */
    asc_view indices; /* if it has data, K is halved, and this has two bits for each element */
} asc_factor;

typedef struct asc_product {
    asc_factor a, b;
    asc_sums sums;
    bool accumulate;
    asc_hf32 hf32;
} asc_product;

/* Faults unless the cube multiplies these. Gives the type of the sums. */
asc_element asc_product_check(asc_block *block, asc_element a, asc_element b);

/* May write the rest of the last panel of sums. */
void asc_product_run(asc_block *block, const asc_product *product);

/* Makes each of `rows` rows of sums a copy of `bias`, which is one row. */
void asc_sums_start(asc_block *block, const asc_sums *sums, int64_t rows, const asc_view *bias);

void asc_spoiled_reset(asc_spoiled *spoiled, int64_t rows, int64_t columns);

/* Sets `marks` for each row of the shadow, or `by_column` each column, that is not all zeros. */
void asc_spoiled_add(asc_spoiled *spoiled, bool *marks, const asc_view *shadow, bool by_column);

/* Makes the marked rows and columns undefined in a shadow of sums. */
void asc_spoiled_apply(const asc_spoiled *spoiled, const asc_view *shadow);

#endif
