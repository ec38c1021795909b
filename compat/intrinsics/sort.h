// The compiler's intrinsics that sort.
#ifndef ASCCPU_COMPAT_INTRINSICS_SORT_H
#define ASCCPU_COMPAT_INTRINSICS_SORT_H

#include "../c_api/operands.h"

#include <asccpu/registers.h>
#include <asccpu/sort.h>

template <typename T>
void vbitsort(T *dst, const T *scores, const uint32_t *indices, uint8_t times, ASC_CALLER)
{
    asc_sort_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(scores), ASC_C_LOCAL(indices), times, false);
}

// Each length has 16 bits. `config` has the repeats in its low byte, then a bit for each list, then
// one to stop when a list is used up.
template <typename T>
void vmrgsort4(T *dst, T *const *src, uint64_t lengths, uint64_t config, ASC_CALLER)
{
    asc_merge_params params{};
    params.lists = __builtin_popcountll(config >> 8 & 15);
    params.stops = config >> 12 & 1, params.repeats = config & 255;
    asc_local lists[4] = {};
    for (uint32_t i = 0; i < params.lists; i++)
        lists[i] = ASC_C_LOCAL(src[i]), params.lengths[i] = uint16_t(lengths >> 16 * i);
    asc_sort_merge_at(site, ASC_C_LOCAL(dst), lists, &params, nullptr);
}

inline int64_t get_vms4_sr(ASC_CALLER)
{
    uint64_t counts = 0;
    for (uint32_t i = 0; i < 4; i++)
        counts |= uint64_t{asc_last_merged_at(site, i)} << 16 * i;
    return counts;
}

#endif
