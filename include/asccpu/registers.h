/* Inside a kernel: the vector unit's result registers. Each block starts with zeros in them, and
 * the checker takes their contents as defined. */
#ifndef ASCCPU_REGISTERS_H
#define ASCCPU_REGISTERS_H

#include <asccpu/compare.h>

#define ASC_COMPARE_REGISTER_BYTES 16

/* Compare with no dst: a bit for each lane of one repeat, clear for those outside the mask.
 * float16 and float32. */
ASC_API void asc_compare_to_register_at(asc_site site, asc_local src0, asc_local src1,
                                        asc_comparison comparison, const asc_repeat *repeat);
#define asc_compare_to_register(...) asc_compare_to_register_at(ASC_HERE, __VA_ARGS__)

/* SetCmpMask and GetCmpMask. The tensor is aligned to the register's size. */
ASC_API void asc_compare_register_load_at(asc_site site, asc_local src);
ASC_API void asc_compare_register_store_at(asc_site site, asc_local dst);
#define asc_compare_register_load(src) asc_compare_register_load_at(ASC_HERE, src)
#define asc_compare_register_store(dst) asc_compare_register_store_at(ASC_HERE, dst)

/* What a Select finds in the compare register. */
typedef enum asc_register_use {
    ASC_REGISTER_BITS = 0,   /* the bits, for every repeat */
    ASC_REGISTER_SCALAR = 1, /* the scalar for clear bits; src1 holds the bits */
    ASC_REGISTER_ADDRESS = 2 /* where in UB the bits are: the low 32 bits of a pointer */
} asc_register_use;

ASC_API void asc_select_with_register_at(asc_site site, asc_register_use use, asc_local dst,
                                         asc_local src0, asc_local src1, const asc_repeat *repeat);
#define asc_select_with_register(...) asc_select_with_register_at(ASC_HERE, __VA_ARGS__)

/* GetAccVal: the result of the last asc_reduce_sum, as the bits of its dtype. */
ASC_API uint32_t asc_last_sum_at(asc_site site);
#define asc_last_sum() asc_last_sum_at(ASC_HERE)

/* How many elements the last asc_gather_mask kept. */
ASC_API uint32_t asc_last_kept_at(asc_site site);

/* GetReduceMaxMinCount: the bits of the greatest or least element that the last WholeReduceMax or
 * WholeReduceMin met, and in `index` its lane, counted through the repeats. */
ASC_API uint32_t asc_last_best_at(asc_site site, uint32_t *index);

/* The mask's count in counter mode, and else 0. */
ASC_API uint64_t asc_counted_lanes_at(asc_site site);

/* GetMrgSortResult: how many records the last asc_sort_merge took from list 0 to 3. */
ASC_API uint32_t asc_last_merged_at(asc_site site, uint32_t list);
#define asc_last_merged(list) asc_last_merged_at(ASC_HERE, list)

#endif
