/* Inside a kernel: which elements a vector call works on.
 *
 * A vector call's last argument is a count, for the first so many elements of each operand, or a
 * pointer to an asc_repeat. Operands start at multiples of 32 bytes. */
#ifndef ASCCPU_EXTENT_H
#define ASCCPU_EXTENT_H

#include <asccpu/block.h>

#define ASC_REPEAT_BYTES 256
#define ASC_MAX_REPEATS 255

/* Data block b of repeat r starts 32 * (r * repeat + b * block) bytes into the operand. */
typedef struct asc_strides {
    uint32_t block;  /* 1 if dense; below 2^16 */
    uint32_t repeat; /* 8 if dense; below 2^16 */
} asc_strides;

typedef enum asc_mask_kind {
    ASC_MASK_LANES = 0, /* the first mask[0] lanes; more than there are means all */
    ASC_MASK_BITS = 1,  /* lane i if bit i % 64 of mask[i / 64] is set */
    ASC_MASK_KEPT = 2   /* the block's mask as it stands (isSetMask = false) */
} asc_mask_kind;

/* A repeat covers 256 bytes of the widest operand, one lane for each element. Lanes that the mask
 * leaves out keep what dst had. The mask also becomes the block's. */
typedef struct asc_repeat {
    uint64_t mask[2];
    uint64_t repeats;
    asc_mask_kind mask_kind;
    uint32_t reserved_word;
    asc_strides dst, src0, src1;
    uint64_t reserved[2];
} asc_repeat;

/* The first `lanes` lanes of each repeat, with dense operands. */
static inline asc_repeat asc_repeat_make(uint64_t lanes, uint64_t repeats)
{
    asc_repeat repeat = {{lanes, 0}, repeats, ASC_MASK_LANES, 0, {1, 8}, {1, 8}, {1, 8}, {0, 0}};
    return repeat;
}

/* A count or a repeat, as the functions take it. The calls' macros make it for you. */
typedef struct asc_extent {
    uint64_t count;
    const asc_repeat *repeat; /* NULL in the plain count form */
} asc_extent;

static inline asc_extent asc_extent_count(uint64_t count)
{
    asc_extent extent = {count, NULL};
    return extent;
}

static inline asc_extent asc_extent_repeat(const asc_repeat *repeat)
{
    asc_extent extent = {0, repeat};
    return extent;
}

/* The count form with isSetMask = false: dense operands under the block's mask as it stands. That
 * is one repeat, or in counter mode the mask's count. */
static inline asc_extent asc_extent_kept(void)
{
    static const asc_repeat kept = {{0, 0}, 1, ASC_MASK_KEPT, 0, {1, 8}, {1, 8}, {1, 8}, {0, 0}};
    asc_extent extent = {1, &kept};
    return extent;
}

#ifdef __cplusplus
template <typename T> static inline asc_extent ASC_EXTENT(T count)
{
    return asc_extent_count(static_cast<uint64_t>(count));
}
template <typename T> static inline asc_extent ASC_EXTENT(T *repeat)
{
    return asc_extent_repeat(repeat);
}
#else
#define ASC_EXTENT(...)                                                                            \
    _Generic((__VA_ARGS__),                                                                        \
        asc_repeat *: asc_extent_repeat,                                                           \
        const asc_repeat *: asc_extent_repeat,                                                     \
        default: asc_extent_count)(__VA_ARGS__)
#endif

/* SetVectorMask and ResetMask. A call in the count form resets the mask too, and except on 950 it
 * ends counter mode. */
ASC_API void asc_set_mask_at(asc_site site, asc_mask_kind kind, uint64_t low, uint64_t high);
#define asc_set_mask_lanes(lanes) asc_set_mask_at(ASC_HERE, ASC_MASK_LANES, lanes, 0)
#define asc_set_mask_bits(low, high) asc_set_mask_at(ASC_HERE, ASC_MASK_BITS, low, high)
#define asc_reset_mask() asc_set_mask_bits(UINT64_MAX, UINT64_MAX)

/* SetMaskCount (true) and SetMaskNorm (false). In counter mode the mask's low word is the number of
 * elements in all, and a call takes as many repeats as they need. */
ASC_API void asc_set_counter_mode_at(asc_site site, bool on);
#define asc_set_counter_mode(on) asc_set_counter_mode_at(ASC_HERE, on)

#endif
