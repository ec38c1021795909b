// The shape that a kernel may attach to a tensor.
#ifndef ASCCPU_COMPAT_KERNEL_SHAPE_INFO_H
#define ASCCPU_COMPAT_KERNEL_SHAPE_INFO_H

#include "../common/library_options.h"

#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

namespace AscendC {

constexpr int32_t K_MAX_DIM = 8;

struct ShapeInfo {
    constexpr ShapeInfo() = default;
    constexpr ShapeInfo(uint8_t rank, const uint32_t dims[], uint8_t original_rank,
                        const uint32_t original_dims[], DataFormat format)
        : shapeDim(rank), originalShapeDim(original_rank), dataFormat(format)
    {
        for (int axis = 0; axis < K_MAX_DIM; axis++) {
            shape[axis] = axis < rank ? dims[axis] : 0;
            originalShape[axis] = axis < original_rank ? original_dims[axis] : 0;
        }
    }
    constexpr ShapeInfo(uint8_t rank, const uint32_t dims[], DataFormat format = DataFormat::ND)
        : ShapeInfo(rank, dims, rank, dims, format)
    {
    }
    uint8_t shapeDim = 0, originalShapeDim = 0;
    DataFormat dataFormat = DataFormat::ND;
    uint8_t asc_padding = 0; // so that equal shapes have equal bytes
    uint32_t shape[K_MAX_DIM] = {}, originalShape[K_MAX_DIM] = {};
};

constexpr uint64_t GetShapeSize(const ShapeInfo &info)
{
    uint64_t size = 1;
    for (int axis = 0; axis < info.shapeDim && axis < K_MAX_DIM; axis++)
        size *= info.shape[axis];
    return size;
}

} // namespace AscendC

namespace asc_compat {

inline constexpr AscendC::ShapeInfo no_shape;

// Tensors are copied all the time and seldom have a shape, so they only point to one. Each distinct
// shape is kept once, for good.
class WithShape {
  public:
    void SetShapeInfo(const AscendC::ShapeInfo &info)
    {
        struct Kept {
            AscendC::ShapeInfo info;
            Kept *next;
        };
        static Kept *all;
        Kept *const first = __atomic_load_n(&all, __ATOMIC_ACQUIRE), *kept = first;
        while (kept && __builtin_memcmp(&kept->info, &info, sizeof info))
            kept = kept->next;
        if (!kept) {
            kept = new Kept{info, first};
            while (!__atomic_compare_exchange_n(&all, &kept->next, kept, false, __ATOMIC_RELEASE,
                                                __ATOMIC_ACQUIRE)) {
            }
        }
        asc_shape = &kept->info;
    }
    AscendC::ShapeInfo GetShapeInfo() const { return *asc_shape; }

    const AscendC::ShapeInfo *asc_shape = &no_shape;
};

} // namespace asc_compat

#endif
