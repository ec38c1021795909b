/* Inside a kernel: reductions of float16 and float32, with ASC_ADD, ASC_MAX or ASC_MIN. On 950 and
 * host some take integers too: see docs/constraints.md.
 *
 * A sum within a repeat is a tree of adjacent pairs, rounded to the dtype at each step. A NaN wins
 * a maximum or minimum, and among equals the lowest index does. An index is stored as the bits of
 * an unsigned integer as wide as the dtype. The source uses the `src0` strides. */
#ifndef ASCCPU_REDUCE_H
#define ASCCPU_REDUCE_H

#include <asccpu/vector.h>

/* What a maximum or minimum stores. A sum stores its value alone. */
typedef enum asc_reduce_order {
    ASC_VALUE_INDEX = 0,
    ASC_INDEX_VALUE = 1,
    ASC_ONLY_VALUE = 2,
    ASC_ONLY_INDEX = 3 /* always 32 bits */
} asc_reduce_order;

/* ReduceSum, ReduceMax and ReduceMin: one result, at dst, which need only be aligned to it.
 *
 * The repeats' sums are added in order in the count form on the 910B and host, and otherwise as a
 * tree. The repeat form may have more than 255 repeats. Except on 950 and 310b, an index counts the
 * gaps between the repeats too. `scratch` is left alone here, but on a named chip the checker holds
 * its size against what the device would write, and takes those bytes for lost. */
ASC_API void asc_reduce_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                           asc_local scratch, asc_reduce_order order, asc_extent extent);
#define asc_reduce(op, dst, src, scratch, order, ...)                                              \
    asc_reduce_at(ASC_HERE, op, dst, src, scratch, order, ASC_EXTENT(__VA_ARGS__))
#define asc_reduce_sum(dst, src, scratch, ...)                                                     \
    asc_reduce(ASC_ADD, dst, src, scratch, ASC_ONLY_VALUE, __VA_ARGS__)
#define asc_reduce_max(dst, src, scratch, ...)                                                     \
    asc_reduce(ASC_MAX, dst, src, scratch, ASC_ONLY_VALUE, __VA_ARGS__)
#define asc_reduce_min(dst, src, scratch, ...)                                                     \
    asc_reduce(ASC_MIN, dst, src, scratch, ASC_ONLY_VALUE, __VA_ARGS__)

/* WholeReduce* (ReduceRepeat): a result for each repeat. `dst.repeat` counts results, so 1 is
 * dense, and dst need only be aligned to one. */
ASC_API void asc_reduce_repeats_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                                   asc_reduce_order order, const asc_repeat *repeat);
#define asc_reduce_repeats(...) asc_reduce_repeats_at(ASC_HERE, __VA_ARGS__)

/* BlockReduce* (ReduceDataBlock): a value for each data block that has a lane in the mask.
 * `dst.repeat` counts groups of 8 values, so 1 is dense, and dst is aligned to one group. */
ASC_API void asc_reduce_blocks_at(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                                  const asc_repeat *repeat);
#define asc_reduce_blocks(...) asc_reduce_blocks_at(ASC_HERE, __VA_ARGS__)

/* PairReduceSum (ReducePairElem): a sum for each two adjacent lanes, of those that are in the mask.
 * `dst.repeat` counts 128 bytes, so 1 is dense. */
ASC_API void asc_reduce_pairs_at(asc_site site, asc_local dst, asc_local src,
                                 const asc_repeat *repeat);
#define asc_reduce_pairs(...) asc_reduce_pairs_at(ASC_HERE, __VA_ARGS__)

#endif
