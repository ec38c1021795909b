/* Plain matrices of small whole numbers, whose products are exact in every type, and the layouts
 * written out element by element. */
#ifndef TESTS_MATRIX_MODEL_H
#define TESTS_MATRIX_MODEL_H

#include "tests/support/test.h"

typedef struct {
    asc_dtype dtype;
    asc_encoding encoding;
    int bits;
} element_type;

/* float16, bfloat16, float32, int8, int4, e4m3. */
enum { INPUT_TYPES = 6 };
extern const element_type input_types[INPUT_TYPES];
extern const element_type halves, floats, int8s, int32s;

static inline int64_t c0_of(element_type type)
{
    return 256 / type.bits;
}

static inline element_type sum_type(element_type type)
{
    return type.dtype == ASC_INT8 || type.encoding == ASC_AS_INT4 ? int32s : floats;
}

typedef struct {
    int64_t rows, columns;
    int *at; /* row-major */
} matrix;

matrix random_matrix(int64_t rows, int64_t columns);
matrix transposed(matrix x);
matrix product(matrix a, matrix b);

typedef struct {
    enum { ND, NZ, ZZ } order;
    int64_t strip; /* columns; not for ND */
    int64_t pitch; /* ND and ZZ: columns of a row. NZ: rows of a strip. */
} layout;

int64_t index_in(layout form, int64_t row, int64_t column);
void put_element(void *data, element_type type, int64_t index, double value);
double get_element(const void *data, element_type type, int64_t index);

/* In `bytes` of GM whose other bytes are zeros. */
void *laid_out(matrix x, element_type type, layout form, int64_t bytes);
void expect_matrix(const void *data, element_type type, layout form, matrix right);

static inline asc_ref gm_ref(const void *data, element_type type)
{
    return asc_ref_as(asc_ref_of(asc_global_make(data, type.dtype)), type.encoding);
}

/* In a kernel. Both leave all pipes drained. */
asc_ref new_local(asc_memory memory, element_type type, int64_t bytes);
asc_ref local_copy(asc_memory memory, element_type type, const void *data, int64_t bytes);

/* Runs one block unchecked and then under the strict checker, which must find nothing. */
void run_clean(asc_kernel_fn kernel, asc_launch_options options);

#endif
