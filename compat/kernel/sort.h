// Sorting, in the layout of the 910B and later: a score and its index make a record of 8 bytes.
#ifndef ASCCPU_COMPAT_KERNEL_SORT_H
#define ASCCPU_COMPAT_KERNEL_SORT_H

#include "tensor.h"

#include <asccpu/check.h>
#include <asccpu/registers.h>
#include <asccpu/sort.h>

namespace AscendC {

template <typename T> constexpr uint32_t GetSortLen(uint32_t count)
{
    return count * (ASC_SORT_RECORD_BYTES / sizeof(T));
}
template <typename T> constexpr uint32_t GetSortOffset(uint32_t index)
{
    return GetSortLen<T>(index);
}

// How many rounds of merging four lists at a time make one of so many.
constexpr uint32_t GetFullSortInnerLoopTimes(int32_t lists)
{
    return lists > 1 ? (33 - __builtin_clz(lists - 1)) / 2 : 0;
}

// In this layout the scores need no preparing.
template <typename T>
void Concat(LocalTensor<T> &prepared, const LocalTensor<T> &scores, const LocalTensor<T> &, int32_t)
{
    prepared = scores;
}

template <typename T>
void Sort32(const LocalTensor<T> &dst, const LocalTensor<T> &scores,
            const LocalTensor<uint32_t> &indices, int32_t repeats, ASC_CALLER)
{
    asc_sort_at(site, dst.asc, scores.asc, indices.asc, repeats, false);
}

template <typename T>
void Extract(const LocalTensor<T> &scores, const LocalTensor<uint32_t> &indices,
             const LocalTensor<T> &records, int32_t repeats, ASC_CALLER)
{
    asc_sort_extract_at(site, scores.asc, indices.asc, records.asc, repeats);
}

template <typename T> struct MrgSortSrcList {
    MrgSortSrcList() = default;
    MrgSortSrcList(const LocalTensor<T> &a, const LocalTensor<T> &b, const LocalTensor<T> &c,
                   const LocalTensor<T> &d)
        : src1(a), src2(b), src3(c), src4(d)
    {
    }
    LocalTensor<T> src1, src2, src3, src4;
};

struct MrgSort4Info {
    MrgSort4Info() = default;
    MrgSort4Info(const uint16_t lengths[4], bool stops, uint16_t valid, uint16_t repeats)
        : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
          ifExhaustedSuspension(stops), validBit(valid), repeatTimes(repeats)
    {
    }
    uint16_t elementLengths[4] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0, repeatTimes = 1;
};

template <typename T, bool isExhaustedSuspension = false>
void MrgSort(const LocalTensor<T> &dst, const MrgSortSrcList<T> &src, const uint16_t lengths[4],
             uint32_t taken[4], uint16_t valid, int32_t repeats, ASC_CALLER)
{
    if (valid & (valid + 1))
        asc_note_unsupported_at(site, "validBit leaves out a list before one that it takes",
                                "give 3, 7 or 15");
    const asc_local lists[] = {src.src1.asc, src.src2.asc, src.src3.asc, src.src4.asc};
    const asc_merge_params params = {{lengths[0], lengths[1], lengths[2], lengths[3]},
                                     static_cast<uint32_t>(__builtin_popcount(valid)),
                                     isExhaustedSuspension,
                                     static_cast<uint64_t>(repeats),
                                     {}};
    asc_sort_merge_at(site, dst.asc, lists, &params, isExhaustedSuspension ? taken : nullptr);
}

template <typename T>
void MrgSort(const LocalTensor<T> &dst, const MrgSortSrcList<T> &src, const MrgSort4Info &info,
             ASC_CALLER)
{
    if (info.ifExhaustedSuspension)
        MrgSort<T, true>(dst, src, info.elementLengths, nullptr, info.validBit, info.repeatTimes,
                         site);
    else
        MrgSort<T, false>(dst, src, info.elementLengths, nullptr, info.validBit, info.repeatTimes,
                          site);
}

inline void GetMrgSortResult(uint16_t &first, uint16_t &second, uint16_t &third, uint16_t &fourth,
                             ASC_CALLER)
{
    first = asc_last_merged_at(site, 0), second = asc_last_merged_at(site, 1);
    third = asc_last_merged_at(site, 2), fourth = asc_last_merged_at(site, 3);
}

} // namespace AscendC

#endif
