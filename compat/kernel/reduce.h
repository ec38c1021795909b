// Reductions: of everything, of each repeat, of each data block, and along an axis.
#ifndef ASCCPU_COMPAT_KERNEL_REDUCE_H
#define ASCCPU_COMPAT_KERNEL_REDUCE_H

#include "shortcuts.h"

#include <asccpu/compound.h>
#include <asccpu/reduce.h>
#include <asccpu/registers.h>

namespace AscendC {

enum class ReduceOrder {
    ORDER_VALUE_INDEX = ASC_VALUE_INDEX,
    ORDER_INDEX_VALUE = ASC_INDEX_VALUE,
    ORDER_ONLY_VALUE = ASC_ONLY_VALUE,
    ORDER_ONLY_INDEX = ASC_ONLY_INDEX
};

#define ASC_COMPAT_REDUCE(name, op)                                                                \
    template <typename T, bool isSetMask = true>                                                   \
    void Reduce##name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                        \
                      const LocalTensor<T> &scratch, int32_t count,                                \
                      ASC_COMPAT_INDEX_PARAMETER ASC_CALLER)                                       \
    {                                                                                              \
        asc_reduce_at(site, op, dst.asc, src.asc, scratch.asc, ASC_COMPAT_ORDER,                   \
                      isSetMask ? asc_extent_count(count) : asc_compat::kept_or(count));           \
    }                                                                                              \
    template <typename T>                                                                          \
    void Reduce##name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                        \
                      const LocalTensor<T> &scratch, asc_compat::Mask mask, int32_t repeats,       \
                      uint32_t src_repeat, ASC_COMPAT_INDEX_PARAMETER ASC_CALLER)                  \
    {                                                                                              \
        asc_reduce_at(site, op, dst.asc, src.asc, scratch.asc, ASC_COMPAT_ORDER,                   \
                      asc_compat::Repeat(true, mask, repeats, {1, 8}, {1, src_repeat}));           \
    }                                                                                              \
    template <typename T, bool isSetMask = true, typename U = T>                                   \
    void WholeReduce##name(const LocalTensor<U> &dst, const LocalTensor<T> &src,                   \
                           asc_compat::Mask mask, int32_t repeats, uint32_t dst_repeat,            \
                           uint32_t src_block, uint32_t src_repeat,                                \
                           ReduceOrder order = (op) == ASC_ADD ? ReduceOrder::ORDER_ONLY_VALUE     \
                                                               : ReduceOrder::ORDER_VALUE_INDEX,   \
                           ASC_CALLER)                                                             \
    {                                                                                              \
        if constexpr (asc_compat::has_shortcuts<T> && std::is_same_v<T, U> && (op) == ASC_ADD)     \
            if (asc_compat::sums(false, dst.asc, src.asc, isSetMask, mask, repeats, dst_repeat,    \
                                 src_block, src_repeat))                                           \
                return;                                                                            \
        asc_reduce_repeats_at(                                                                     \
            site, op, dst.asc, src.asc, asc_reduce_order(order),                                   \
            asc_compat::Repeat(isSetMask, mask, repeats, {1, dst_repeat}, {src_block, src_repeat}) \
                .narrow(site, 16, 16));                                                            \
    }                                                                                              \
    template <typename T, bool isSetMask = true>                                                   \
    void BlockReduce##name(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t repeats,  \
                           asc_compat::Mask mask, uint32_t dst_repeat, uint32_t src_block,         \
                           uint32_t src_repeat, ASC_CALLER)                                        \
    {                                                                                              \
        if constexpr (asc_compat::has_shortcuts<T> && (op) == ASC_ADD)                             \
            if (asc_compat::sums(true, dst.asc, src.asc, isSetMask, mask, repeats, dst_repeat,     \
                                 src_block, src_repeat))                                           \
                return;                                                                            \
        asc_reduce_blocks_at(                                                                      \
            site, op, dst.asc, src.asc,                                                            \
            asc_compat::Repeat(isSetMask, mask, repeats, {1, dst_repeat}, {src_block, src_repeat}) \
                .narrow(site, 16, 16));                                                            \
    }

#define ASC_COMPAT_INDEX_PARAMETER
#define ASC_COMPAT_ORDER ASC_ONLY_VALUE
ASC_COMPAT_REDUCE(Sum, ASC_ADD)
#undef ASC_COMPAT_INDEX_PARAMETER
#undef ASC_COMPAT_ORDER

#define ASC_COMPAT_INDEX_PARAMETER bool with_index = false,
#define ASC_COMPAT_ORDER (with_index ? ASC_VALUE_INDEX : ASC_ONLY_VALUE)
ASC_COMPAT_REDUCE(Max, ASC_MAX)
ASC_COMPAT_REDUCE(Min, ASC_MIN)

enum class ReduceType { SUM = ASC_ADD, MAX = ASC_MAX, MIN = ASC_MIN };

template <ReduceType type, typename T, typename U, bool isSetMask = true>
void ReduceRepeat(const LocalTensor<T> &dst, const LocalTensor<U> &src, asc_compat::Mask mask,
                  int32_t repeats, uint32_t dst_repeat, uint32_t src_block, uint32_t src_repeat,
                  ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, ASC_CALLER)
{
    asc_reduce_repeats_at(
        site, asc_vector_op(type), dst.asc, src.asc, asc_reduce_order(order),
        asc_compat::Repeat(isSetMask, mask, repeats, {1, dst_repeat}, {src_block, src_repeat})
            .narrow(site, 16, 16));
}

template <ReduceType type, typename T, typename U, bool isSetMask = true>
void ReduceDataBlock(const LocalTensor<T> &dst, const LocalTensor<U> &src, asc_compat::Mask mask,
                     int32_t repeats, uint32_t dst_repeat, uint32_t src_block, uint32_t src_repeat,
                     ASC_CALLER)
{
    asc_reduce_blocks_at(
        site, asc_vector_op(type), dst.asc, src.asc,
        asc_compat::Repeat(isSetMask, mask, repeats, {1, dst_repeat}, {src_block, src_repeat})
            .narrow(site, 16, 16));
}

template <ReduceType type, typename T, typename U, bool isSetMask = true>
void ReducePairElem(const LocalTensor<T> &dst, const LocalTensor<U> &src, asc_compat::Mask mask,
                    int32_t repeats, uint32_t dst_repeat, uint32_t src_block, uint32_t src_repeat,
                    ASC_CALLER)
{
    static_assert(type == ReduceType::SUM, "pairs can only be summed");
    asc_reduce_pairs_at(
        site, dst.asc, src.asc,
        asc_compat::Repeat(isSetMask, mask, repeats, {1, dst_repeat}, {src_block, src_repeat})
            .narrow(site, 16, 16));
}

template <typename T, bool isSetMask = true>
void PairReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t repeats,
                   asc_compat::Mask mask, uint32_t dst_repeat, uint32_t src_block,
                   uint32_t src_repeat, ASC_CALLER)
{
    ReducePairElem<ReduceType::SUM, T, T, isSetMask>(dst, src, mask, repeats, dst_repeat, src_block,
                                                     src_repeat, site);
}

template <typename T, bool isSetMask = true, typename U = T>
void RepeatReduceSum(const LocalTensor<U> &dst, const LocalTensor<T> &src, int32_t repeats,
                     int32_t lanes, int32_t, uint32_t src_block, uint32_t dst_repeat,
                     uint32_t src_repeat, ASC_CALLER)
{
    WholeReduceSum<T, isSetMask>(dst, src, lanes, repeats, dst_repeat, src_block, src_repeat,
                                 ReduceOrder::ORDER_ONLY_VALUE, site);
}

// The index has the bits of an integer.
#define ASC_COMPAT_LAST_BEST(name)                                                                 \
    template <typename T> void name(T &value, T &index, ASC_CALLER)                                \
    {                                                                                              \
        uint32_t lane = 0;                                                                         \
        value = asc_compat::from_bits<T>(asc_last_best_at(site, &lane));                           \
        index = asc_compat::from_bits<T>(lane);                                                    \
    }                                                                                              \
    template <typename T> void name(T &value, ASC_CALLER)                                          \
    {                                                                                              \
        value = asc_compat::from_bits<T>(asc_last_best_at(site, nullptr));                         \
    }
ASC_COMPAT_LAST_BEST(GetReduceMaxMinCount)
ASC_COMPAT_LAST_BEST(GetReduceRepeatMaxMinSpr)

// Without a type, it is the register's bits.
template <typename T = int64_t> T GetAccVal(ASC_CALLER)
{
    return asc_compat::from_bits<T>(asc_last_sum_at(site));
}
template <typename T> T GetReduceRepeatSumSpr(ASC_CALLER)
{
    return GetAccVal<T>(site);
}

} // namespace AscendC

#endif
