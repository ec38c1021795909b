// DataCopy of a slice of each axis.
#ifndef ASCCPU_COMPAT_KERNEL_SLICES_H
#define ASCCPU_COMPAT_KERNEL_SLICES_H

#include "copy.h"

#include <asccpu/print.h>

namespace AscendC {

// Bursts from the first index to the last, with `stride` elements between them. Axis 0 is the
// innermost, and only its bursts are data blocks; those of the others are one element.
struct SliceInfo {
    SliceInfo() = default;
    constexpr SliceInfo(uint32_t first, uint32_t last, uint32_t gap, uint32_t burst,
                        uint32_t length = 0)
        : startIndex(first), endIndex(last), stride(gap), burstLen(burst), shapeValue(length)
    {
    }
    uint32_t startIndex = 0, endIndex = ONE_BLK_SIZE - 1, stride = 0, burstLen = ONE_BLK_SIZE,
             shapeValue = 0;
};

} // namespace AscendC

namespace asc_compat {

struct Slices {
    const AscendC::SliceInfo *axes;
    uint32_t rank, burst; // in elements

    uint64_t step(uint32_t axis) const { return uint64_t{axes[axis].stride} + (axis ? 1 : burst); }
    uint64_t count(uint32_t axis) const
    {
        const AscendC::SliceInfo &slice = axes[axis];
        return slice.endIndex < slice.startIndex
                   ? 0
                   : (uint64_t{slice.endIndex} - slice.startIndex + 1 + slice.stride) / step(axis);
    }
    uint64_t bursts() const
    {
        uint64_t all = 1;
        for (uint32_t axis = 0; axis < rank; axis++)
            all *= count(axis);
        return all;
    }
    int64_t start_of(uint64_t index) const
    {
        uint64_t start = 0, pitch = 1;
        for (uint32_t axis = 0; axis < rank; pitch *= axes[axis].shapeValue, index /= count(axis++))
            start += (axes[axis].startIndex + index % count(axis) * step(axis)) * pitch;
        return static_cast<int64_t>(start);
    }
};

template <typename To, typename From>
void copy_slices(const To &dst, const From &src, const AscendC::SliceInfo *to,
                 const AscendC::SliceInfo *from, uint32_t rank, Site site)
{
    if (rank < 1 || rank > 8 || to->burstLen != from->burstLen || !from->burstLen)
        return asc_trap_at(site, "a slice has 1 to 8 axes, and the same burstLen at both ends");
    const uint32_t burst = from->burstLen * AscendC::ONE_BLK_SIZE / sizeof(typename To::PrimType);
    const Slices target{to, rank, burst}, source{from, rank, burst};
    if (target.bursts() < source.bursts())
        return asc_trap_at(site, "the destination's slice is smaller than the source's");
    for (uint64_t i = 0; i < source.bursts(); i++)
        AscendC::DataCopy(dst[target.start_of(i)], src[source.start_of(i)], burst, site);
}

} // namespace asc_compat

namespace AscendC {

template <typename T>
void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src, const SliceInfo to[],
              const SliceInfo from[], uint32_t rank = 1, ASC_CALLER)
{
    asc_compat::copy_slices(dst, src, to, from, rank, site);
}
template <typename T>
void DataCopy(const GlobalTensor<T> &dst, const LocalTensor<T> &src, const SliceInfo to[],
              const SliceInfo from[], uint32_t rank = 1, ASC_CALLER)
{
    asc_compat::copy_slices(dst, src, to, from, rank, site);
}

} // namespace AscendC

#endif
