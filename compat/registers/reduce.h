// Reductions and histograms of registers.
#ifndef ASCCPU_COMPAT_REGISTERS_REDUCE_H
#define ASCCPU_COMPAT_REGISTERS_REDUCE_H

#include "../kernel/reduce.h"
#include "shuffle.h"

namespace AscendC::Reg {

using AscendC::ReduceType; // one type, for kernels that open both namespaces
enum class PairReduce { SUM };
enum class HistogramsBinType { BIN0, BIN1 };
enum class HistogramsType { FREQUENCY, ACCUMULATE };

} // namespace AscendC::Reg

namespace asc_compat::reg {

constexpr asc_vector_op op_of(AscendC::Reg::ReduceType type)
{
    using AscendC::Reg::ReduceType;
    return type == ReduceType::SUM ? ASC_ADD : type == ReduceType::MAX ? ASC_MAX : ASC_MIN;
}

// Two registers of wide lanes become one, and that is reduced.
template <asc_vector_op op, typename S, typename V>
ASC_REG_CALL void reduce(S &dst, const V &src, const vector_bool &mask)
{
    using namespace AscendC::Reg;
    if constexpr (!is_pair<V> && width_of<S> == width_of<V>) {
        asc_reg_reduce(op, lane_of<S>, ASC_RAW(dst), ASC_RAW(src), &mask.asc);
    } else {
        V active;
        Duplicate(active, asc_reduce_identity(op, lane_of<V>));
        Move(active, src, mask);
        Halves<S> wide;
        if constexpr (is_pair<V>) {
            wide = Halves<V>(active);
        } else {
            UnPack(wide.of[0], active);
            UnPack<DefaultType, DefaultType, HighLowPart::HIGHEST>(wide.of[1], active);
        }
        const MaskReg all = CreateMask<uint8_t>();
        binary<op, MaskMergeMode::ZEROING>(wide.of[0], wide.of[0], wide.of[1], all);
        reduce<op>(wide.of[0], wide.of[0], all);
        Duplicate(wide.of[1], 0);
        if constexpr (is_pair<S>)
            wide.put(dst);
        else
            *ASC_RAW(dst) = wide.of[0].asc;
    }
}

template <asc_vector_op op, unsigned group, typename U>
ASC_REG_CALL void reduce_groups(U &dst, const U &src, const vector_bool &mask)
{
    asc_reg_reduce_groups(op, lane_of<U>, ASC_RAW(dst), ASC_RAW(src), &mask.asc, group);
}

} // namespace asc_compat::reg

namespace AscendC::Reg {

#define ASC_COMPAT_ONLY_ZEROING                                                                    \
    static_assert(mode != MaskMergeMode::MERGING, "a reduction clears the lanes that it leaves")

template <ReduceType type = ReduceType::SUM, typename T = DefaultType, typename U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename S, typename V>
inline void Reduce(S &dst, const V &src, const MaskReg &mask)
{
    ASC_COMPAT_ONLY_ZEROING;
    asc_compat::reg::reduce<asc_compat::reg::op_of(type)>(dst, src, mask);
}

template <ReduceType type = ReduceType::SUM, typename T = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename U>
inline void ReduceDataBlock(U &dst, const U &src, const MaskReg &mask)
{
    ASC_COMPAT_ONLY_ZEROING;
    asc_compat::reg::reduce_groups<asc_compat::reg::op_of(type), 32 / asc_compat::width_of<U>>(
        dst, src, mask);
}

template <PairReduce = PairReduce::SUM, typename T = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename U>
inline void PairReduceElem(U &dst, const U &src, const MaskReg &mask)
{
    ASC_COMPAT_ONLY_ZEROING;
    asc_compat::reg::reduce_groups<ASC_ADD, 2>(dst, src, mask);
}

// The older names.
template <typename T = DefaultType, typename U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename S, typename V>
inline void ReduceSum(S &dst, const V &src, const MaskReg &mask)
{
    Reduce<ReduceType::SUM, T, U, mode>(dst, src, mask);
}
#define ASC_COMPAT_REG_REDUCTION(name, ...)                                                        \
    ASC_COMPAT_REG_CALL name(U &dst, const U &src, const MaskReg &mask)                            \
    {                                                                                              \
        __VA_ARGS__(dst, src, mask);                                                               \
    }
ASC_COMPAT_REG_REDUCTION(ReduceMax, Reduce<ReduceType::MAX, T, T, mode>)
ASC_COMPAT_REG_REDUCTION(ReduceMin, Reduce<ReduceType::MIN, T, T, mode>)
ASC_COMPAT_REG_REDUCTION(ReduceSumWithDataBlock, ReduceDataBlock<ReduceType::SUM, T, mode>)
ASC_COMPAT_REG_REDUCTION(ReduceMaxWithDataBlock, ReduceDataBlock<ReduceType::MAX, T, mode>)
ASC_COMPAT_REG_REDUCTION(ReduceMinWithDataBlock, ReduceDataBlock<ReduceType::MIN, T, mode>)
ASC_COMPAT_REG_REDUCTION(PairReduceSum, PairReduceElem<PairReduce::SUM, T, mode>)

template <typename T = DefaultType, typename U = DefaultType, HistogramsBinType bins,
          HistogramsType type, typename S, typename V>
void Histograms(V &dst, const S &src, const MaskReg &mask)
{
    asc_reg_histogram(ASC_RAW(dst), ASC_RAW(src), &mask.asc, 128 * unsigned(bins),
                      type == HistogramsType::ACCUMULATE);
}

} // namespace AscendC::Reg

#endif
