/* Inside a kernel: calls that compute, and narrow the result in the same step. */
#ifndef ASCCPU_DEQUANT_H
#define ASCCPU_DEQUANT_H

#include <asccpu/vector.h>

typedef enum asc_narrowing {
    ASC_NARROW_ADD_RELU = 0, /* AddReluCast, and for int32 AddDeqRelu */
    ASC_NARROW_SUB_RELU = 1, /* SubReluCast */
    ASC_NARROW_MUL = 2       /* MulCast */
} asc_narrowing;

/* From float32 or int32 to float16, or from float16 or int16 to 8 bits. The result is rounded to
 * the sources' dtype, and then as asc_cast rounds to nearest. */
ASC_API void asc_binary_cast_at(asc_site site, asc_narrowing op, asc_local dst, asc_local src0,
                                asc_local src1, asc_extent extent);
#define asc_binary_cast(op, dst, src0, src1, ...)                                                  \
    asc_binary_cast_at(ASC_HERE, op, dst, src0, src1, ASC_EXTENT(__VA_ARGS__))

/* The device's word for a quantisation. It keeps 10 bits of the scale's fraction, and 9 of the
 * offset. */
ASC_API uint64_t asc_dequant_word(float scale, int16_t offset, bool is_signed);

/* SetDeqScale: that word, or the UB offset of 16 of them. */
ASC_API void asc_set_dequant_at(asc_site site, uint64_t word);
#define asc_set_dequant(word) asc_set_dequant_at(ASC_HERE, word)

/* CastDeq, from int16 to 8 bits: round(src * scale) + offset, saturated. Each data block of src
 * fills one half of a block of dst. With `per_lane`, its 16 elements have a word each. */
ASC_API void asc_cast_dequant_at(asc_site site, asc_local dst, asc_local src, bool per_lane,
                                 bool second_half, asc_extent extent);
#define asc_cast_dequant(dst, src, per_lane, second_half, ...)                                     \
    asc_cast_dequant_at(ASC_HERE, dst, src, per_lane, second_half, ASC_EXTENT(__VA_ARGS__))

#endif
