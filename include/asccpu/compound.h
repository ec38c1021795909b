/* Inside a kernel: vector calls that are made of several others. Each step rounds to the dtype, and
 * a fault names the step. */
#ifndef ASCCPU_COMPOUND_H
#define ASCCPU_COMPOUND_H

#include <asccpu/vector.h>

/* These four are single instructions, which round once. */
typedef enum asc_compound_op {
    ASC_ADD_RELU = 1,      /* AddRelu: max(src0 + src1, 0) */
    ASC_SUB_RELU = 2,      /* SubRelu: max(src0 - src1, 0) */
    ASC_SCALE_ADD = 3,     /* FusedMulAdd: src0 * dst + src1 */
    ASC_SCALE_ADD_RELU = 4 /* FusedMulAddRelu: max(src0 * dst + src1, 0) */
} asc_compound_op;

ASC_API void asc_compound_at(asc_site site, asc_compound_op op, asc_local dst, asc_local src0,
                             asc_local src1, asc_extent extent);
#define asc_compound(op, dst, src0, src1, ...)                                                     \
    asc_compound_at(ASC_HERE, op, dst, src0, src1, ASC_EXTENT(__VA_ARGS__))

/* Power of a scalar base. Faults if dst is `exponents`. */
ASC_API void asc_scalar_power_at(asc_site site, asc_local dst, asc_scalar base, asc_local exponents,
                                 uint64_t count);
#define asc_scalar_power(dst, base, exponents, count)                                              \
    asc_scalar_power_at(ASC_HERE, dst, ASC_SCALAR(base), exponents, count)

/* Copy in the repeat form. It is ASC_MOVE, but for counter mode: there the mask counts the elements
 * of each repeat, however many data blocks they take, and `repeats` still counts. */
ASC_API void asc_move_repeats_at(asc_site site, asc_local dst, asc_local src,
                                 const asc_repeat *repeat);
#define asc_move_repeats(...) asc_move_repeats_at(ASC_HERE, __VA_ARGS__)

/* ReduceSum, ReduceMax and ReduceMin with a pattern: reduces axis 0 (RA) or 1 (AR) of a matrix
 * whose rows are padded to whole data blocks. The results are packed. */
ASC_API void asc_reduce_axis_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                                uint32_t rows, uint32_t columns, uint32_t axis);
#define asc_reduce_axis(...) asc_reduce_axis_at(ASC_HERE, __VA_ARGS__)

#endif
