/* Inside a kernel: DataCopy and DataCopyPad. "In" is GM to UB, "out" is UB to GM.
 *
 * A copy faults if a UB address is not a multiple of 32, a range leaves UB, the dtypes differ or a
 * parameter is out of the device's range. A count or length of zero copies nothing. */
#ifndef ASCCPU_COPY_H
#define ASCCPU_COPY_H

#include <asccpu/memory.h>

#define ASC_MAX_COPY_ROWS 4095

/* DataCopy by count. As on the device, the bytes are rounded DOWN to whole 32-byte data blocks. */
ASC_API void asc_copy_in_at(asc_site site, asc_local dst, asc_global src, uint64_t count);
ASC_API void asc_copy_out_at(asc_site site, asc_global dst, asc_local src, uint64_t count);
ASC_API void asc_copy_local_at(asc_site site, asc_local dst, asc_local src, uint64_t count);
#define asc_copy_in(...) asc_copy_in_at(ASC_HERE, __VA_ARGS__)
#define asc_copy_out(...) asc_copy_out_at(ASC_HERE, __VA_ARGS__)
#define asc_copy_local(...) asc_copy_local_at(ASC_HERE, __VA_ARGS__)

/* DataCopyParams and DataCopyExtParams. A gap runs from the end of a row to the start of the next.
 *
 *                     length                    gap in GM          gap in UB
 *     *_strided       data blocks, < 2^16       blocks, < 2^16     blocks, < 2^16
 *     *_pad           bytes, < 2^21             bytes, < 2^32      blocks, < 2^32
 *
 * On 950 and host, the source gap of asc_copy_in_pad may go down to -length. */
typedef struct asc_copy_params {
    int64_t rows; /* blockCount, up to ASC_MAX_COPY_ROWS */
    int64_t length;
    int64_t src_gap;
    int64_t dst_gap;
    uint64_t reserved[2];
} asc_copy_params;

ASC_API void asc_copy_in_strided_at(asc_site site, asc_local dst, asc_global src,
                                    const asc_copy_params *params);
ASC_API void asc_copy_out_strided_at(asc_site site, asc_global dst, asc_local src,
                                     const asc_copy_params *params);
ASC_API void asc_copy_local_strided_at(asc_site site, asc_local dst, asc_local src,
                                       const asc_copy_params *params);
#define asc_copy_in_strided(...) asc_copy_in_strided_at(ASC_HERE, __VA_ARGS__)
#define asc_copy_out_strided(...) asc_copy_out_strided_at(ASC_HERE, __VA_ARGS__)
#define asc_copy_local_strided(...) asc_copy_local_strided_at(ASC_HERE, __VA_ARGS__)

/* DataCopyPadExtParams. */
typedef struct asc_pad_params {
    uint32_t fill;  /* isPad: 1 if the padding is to hold `value` */
    uint32_t left;  /* elements before each row, at most 32 bytes */
    uint32_t right; /* elements after it, likewise */
    uint32_t reserved_word;
    uint64_t value; /* the element's bits; must be 0 for a 64-bit dtype */
    uint64_t reserved[2];
} asc_pad_params;

/* DataCopyPad, which 310p lacks. GM may be at any byte. In UB a row takes left + length + right
 * bytes, rounded up to 32. With `pad` NULL, or no left or right padding, the rest of the last data
 * block repeats the row's first element, unless `fill` is set on 950. Otherwise it and the padding
 * hold `value` if `fill` is set, and are undefined if not. Copying out writes exactly `length`
 * bytes a row. */
ASC_API void asc_copy_in_pad_at(asc_site site, asc_local dst, asc_global src,
                                const asc_copy_params *params, const asc_pad_params *pad);
ASC_API void asc_copy_out_pad_at(asc_site site, asc_global dst, asc_local src,
                                 const asc_copy_params *params);
#define asc_copy_in_pad(...) asc_copy_in_pad_at(ASC_HERE, __VA_ARGS__)
#define asc_copy_out_pad(...) asc_copy_out_pad_at(ASC_HERE, __VA_ARGS__)

/* SetPadValue: the bits of the element that padding holds when `fill` is not set. */
ASC_API void asc_set_pad_value_at(asc_site site, uint64_t value);
#define asc_set_pad_value(value) asc_set_pad_value_at(ASC_HERE, value)

#endif
