/* Inside a kernel: Ascend C's parameters of 8 and 16 bits.
 *
 * The calls of this API take wide values. Those of Ascend C silently keep a value's low bits, so
 * that 256 repeats become none. These functions do the same, and the checker reports it as
 * `narrowed` unless the value has no effect, as the stride of a lone repeat has none. */
#ifndef ASCCPU_NARROW_H
#define ASCCPU_NARROW_H

#include <asccpu/copy.h>
#include <asccpu/extent.h>

/* The low `bits` of `value`, which a report calls `name`. There are 1 to 32. */
ASC_API uint32_t asc_narrow_at(asc_site site, const char *name, int64_t value, uint32_t bits);
#define asc_narrow(...) asc_narrow_at(ASC_HERE, __VA_ARGS__)

/* Cuts `repeats` to 8 bits, and the block and repeat strides to so many. */
ASC_API void asc_narrow_repeat_at(asc_site site, asc_repeat *repeat, uint32_t block_bits,
                                  uint32_t repeat_bits);
#define asc_narrow_repeat(...) asc_narrow_repeat_at(ASC_HERE, __VA_ARGS__)

/* Cuts `rows` to 16 bits, and unless `extended` (DataCopyExtParams) the length and the gaps too. */
ASC_API void asc_narrow_copy_at(asc_site site, asc_copy_params *params, bool extended);
#define asc_narrow_copy(...) asc_narrow_copy_at(ASC_HERE, __VA_ARGS__)

#endif
