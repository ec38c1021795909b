/* The SIMD loops that take matrices in and out of the cube's layouts, 16 elements at a time. */
#ifndef ASC_MATRIX_LINES_H
#define ASC_MATRIX_LINES_H

#include "runtime/matrix/view.h"
#include "runtime/simd/dispatch.h"

/* Floats or int32, as in gemm.h: (i, j) is at j / 16 * panel_pitch + i * pitch + j % 16. Rows have
 * room for whole panels. */
typedef struct asc_sums {
    void *data;
    int64_t pitch, panel_pitch;
} asc_sums;

/* What becomes of a row of sums. The arrays have an entry for each column, in whole panels. */
typedef struct asc_narrowing {
    asc_dtype to; /* ASC_INT8 stands for both signs: `lowest` tells them apart */
    bool from_integers, relu;
    const float *factors; /* or NULL */
    const int32_t *offsets, *lowest;
} asc_narrowing;

typedef struct asc_line_kernels {
    /* To floats, with the last panel filled up with zeros. `values` has the value of each code if
     * the elements have an encoding. */
    void (*widen)(const asc_sums *to, const asc_view *from, const float *values);
    void (*widen_transposed)(const asc_sums *to, const asc_view *from, const float *values);
    /* Move bits. The source says how many. */
    void (*copy)(const asc_view *to, const asc_view *from);
    void (*transpose)(const asc_view *to, const asc_view *from);
    /* Adds floats that are whole numbers to int32, or replaces those. */
    void (*add_integers)(const asc_sums *to, const asc_sums *from, int64_t rows, int64_t columns,
                         bool accumulate);
    /* Writes whole panels of packed elements. */
    void (*narrow)(void *to, const void *row, int64_t panel_pitch, int64_t columns,
                   const asc_narrowing *how);
} asc_line_kernels;

ASC_SIMD_DECLARE(asc_line_kernels, asc_lines);

#endif
