/* Tensors in UB with their values as doubles, for the float64 models to work on. */
#ifndef TESTS_LIBRARY_OPERAND_H
#define TESTS_LIBRARY_OPERAND_H

#include "tests/support/kernel.h"

#include <math.h>

typedef struct {
    asc_local tensor;
    double *at; /* as the dtype holds them */
    int count;
} operand;

/* Uniform between the bounds. */
operand random_operand(asc_dtype dtype, int count, double least, double most);
operand result_operand(asc_dtype dtype, int count);
void set_element(operand *o, int index, double value);

/* Within a few roundings of the dtype, relative to the value or to `scale`. */
#define EXPECT_NEAR(o, index, wanted, scale) expect_near(__LINE__, #o, &(o), index, wanted, scale)
void expect_near(int line, const char *name, const operand *o, int index, double wanted,
                 double scale);

/* The element is as the operand was made. */
#define EXPECT_KEPT(o, index)                                                                      \
    EXPECT(asc_local_get((o).tensor, index) == (o).at[index], "%s[%d] was written", #o, index)

/* Runs the statement for float16 and for float32, each time with all of UB. */
#define EACH_FLOAT(dtype)                                                                          \
    for (asc_dtype dtype = ASC_FLOAT16; asc_pipe_reset(), (dtype) <= ASC_FLOAT32; (dtype) += 2)

#endif
