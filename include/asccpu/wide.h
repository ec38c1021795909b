/* Inside a kernel: the calls on tensors that 950 and host add to those of vector.h.
 *
 * A tensor of a type with no dtype holds unsigned integers of its size, and the call names the type
 * as an asc_lane. */
#ifndef ASCCPU_WIDE_H
#define ASCCPU_WIDE_H

#include <asccpu/reg/types.h>
#include <asccpu/vector.h>

/* Cast, also of small floats, 4-bit integers, float64 and complex numbers. It saturates as the
 * control register says. `hybrid` is as asc_hifloat8_hybrid. */
ASC_API void asc_wide_cast_at(asc_site site, asc_local dst, asc_lane to, asc_local src,
                              asc_lane from, asc_round_mode mode, bool hybrid, asc_extent extent);

/* ADD, SUB, MUL or DIV, also of complex numbers. A source that is NULL is `scalar`, an element's
 * bits. */
ASC_API void asc_wide_binary_at(asc_site site, asc_vector_op op, asc_lane lane, asc_local dst,
                                const asc_local *src0, const asc_local *src1, uint64_t scalar,
                                asc_extent extent);

/* Select with `scalar` where the bit is set. */
ASC_API void asc_select_scalar_first_at(asc_site site, asc_local dst, asc_local bits,
                                        uint64_t scalar, asc_local src, asc_extent extent);

/* The bits of a tensor's first element, read by the vector pipe, to serve a call as its scalar. */
ASC_API uint64_t asc_first_element_at(asc_site site, asc_local src);

/* Truncate: floats to whole numbers of their own dtype. */
ASC_API void asc_make_whole_at(asc_site site, asc_local dst, asc_local src, asc_round_mode mode,
                               uint64_t count);

/* Abs of complex numbers, whose parts have dst's dtype. */
ASC_API void asc_modulus_at(asc_site site, asc_local dst, asc_local src, uint64_t count);

/* ExpSub: exp(src0 - src1) in float32, of float16 or float32. */
ASC_API void asc_exp_sub_at(asc_site site, asc_local dst, asc_local src0, asc_local src1,
                            uint64_t count);

/* MulsCast: float32 to float16, with ties away from zero. */
ASC_API void asc_scale_cast_at(asc_site site, asc_local dst, asc_local src, float scale,
                               uint64_t count);

typedef enum asc_pair_op {
    ASC_INTERLEAVE = 1,   /* an element of each source in turn, to dst0 and on into dst1 */
    ASC_DEINTERLEAVE = 2, /* the even elements of src0 and then src1, and the odd ones */
    ASC_MUL_WIDE = 3      /* Mull: the low and the high halves of 32-bit integers' products */
} asc_pair_op;

/* Each operand has `count` elements, and any may overlap. For DEINTERLEAVE src1 may be NULL, and
 * the results are then half as long. */
ASC_API void asc_pair_at(asc_site site, asc_pair_op op, asc_local dst0, asc_local dst1,
                         asc_local src0, const asc_local *src1, uint64_t count);

#endif
