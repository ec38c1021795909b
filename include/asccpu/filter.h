/* Inside a kernel: choosing elements by a mask.
 *
 *     SELECT, WHERE  `if_set` where the mask's element is not 0, and `if_clear` elsewhere
 *     DROP_OUT       `if_set` / keep where it is not 0, and 0 elsewhere */
#ifndef ASCCPU_FILTER_H
#define ASCCPU_FILTER_H

#include <asccpu/functions.h>

typedef struct asc_filter_params {
    asc_local dst, mask;
    asc_source if_set, if_clear;
    uint32_t rows, columns;
    uint32_t mask_pitch;   /* in the mask's elements, or bits */
    uint32_t mask_is_bits; /* 1: a bit for each element, from the lowest of each byte */
    float keep;
    uint32_t reserved_word;
    uint64_t reserved[4];
} asc_filter_params;

ASC_API void asc_filter_at(asc_site site, asc_library_call call, const asc_filter_params *params,
                           const asc_temporary *temporary);
#define asc_filter(...) asc_filter_at(ASC_HERE, __VA_ARGS__)

#endif
