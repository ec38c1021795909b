/* Inside a kernel: inline forms of the smallest calls, for adapters such as Ascend C's tensors.
 *
 * Each does the usual case by itself, in a block that nobody observes, and else makes the call that
 * it is named after. `size` is the bytes of the tensor's element, and should be a constant. */
#ifndef ASCCPU_SHORTCUTS_H
#define ASCCPU_SHORTCUTS_H

#include <asccpu/vector.h>

/* What they know of the running block. The fields are private. All zeros always leads to the call,
 * so a library with other needs can leave it so and still run the programs built with this. */
typedef struct asc_shortcut_state {
    unsigned char *ub;
    uint32_t ub_bytes;
    uint32_t gm_credit; /* accesses until the library looks whether the block polls a flag */
    uint64_t *mask;
    bool *counter_mode;
    asc_site *site;
    /* Loops over float32, once a call has found them. Both may read 512 bytes past `count`. */
    float (*sum)(const void *from, uint32_t count, uint32_t width);
    void (*block_sums)(void *to, const void *from, uint32_t count);
} asc_shortcut_state;

ASC_API __thread asc_shortcut_state asc_shortcuts __attribute__((tls_model("initial-exec")));

/* Also in a build that is not optimised, where a call would cost more than they save. */
#define ASC_SHORTCUT static inline __attribute__((always_inline))
#define ASC_USUALLY(condition) __builtin_expect(!!(condition), 1)

ASC_SHORTCUT uint32_t asc_local_count_sized(asc_local tensor, uint32_t size)
{
    return tensor.dtype && (int32_t)tensor.bytes > 0 ? tensor.bytes / size : 0;
}

/* Neither wild already, nor so far on that it could reach another memory. */
ASC_SHORTCUT bool asc_is_near(uint32_t offset, int64_t first)
{
    return !((offset & UINT32_C(0x86000000)) | ((uint64_t)first >> 20));
}

/* Whole, as a vector: a tensor that is stored field by field is slow to load for the next call. */
ASC_SHORTCUT void asc_local_slice_sized(asc_local *rest, const asc_local *tensor, int64_t first,
                                        uint32_t size)
{
    uint32_t fields __attribute__((vector_size(sizeof(asc_local))));
    __builtin_memcpy(&fields, tensor, sizeof fields);
    if (ASC_USUALLY(asc_is_near(fields[0], first) && fields[2])) {
        const __typeof__(fields) step = {(uint32_t)first * size, 0 - (uint32_t)first * size, 0, 0};
        fields += step;
    } else {
        const asc_local far = asc_local_slice(*tensor, first);
        __builtin_memcpy(&fields, &far, sizeof fields);
    }
    __builtin_memcpy(rest, &fields, sizeof fields);
}

ASC_SHORTCUT asc_global asc_global_slice_sized(asc_global tensor, int64_t first, uint32_t size)
{
    if (!ASC_USUALLY(tensor.address &&
                     !(((uint64_t)first >> 26) | ((uint32_t)tensor.travelled >> 30))))
        return asc_global_slice(tensor, first);
    tensor.address += first * size;
    tensor.travelled += (int32_t)(first * size);
    return tensor;
}

/* NULL if the access needs the call. */
ASC_SHORTCUT void *asc_local_element(asc_local tensor, int64_t index, uint32_t size)
{
    const uint64_t offset = tensor.offset + (uint64_t)(uint32_t)index * size;
    if (!ASC_USUALLY(index == (int64_t)(uint32_t)index && offset < asc_shortcuts.ub_bytes &&
                     tensor.offset % size == 0 && tensor.dtype))
        return NULL;
    void *element = asc_shortcuts.ub + offset;
    if (!element)
        __builtin_unreachable();
    return element;
}

/* Likewise. Blocks may pass flags through GM, so move the element with an atomic load or store. The
 * site is noted in case the address is unmapped. */
ASC_SHORTCUT void *asc_global_element(asc_site site, asc_global tensor, int64_t index,
                                      uint32_t size)
{
    if (!ASC_USUALLY(asc_shortcuts.gm_credit && tensor.address &&
                     (uintptr_t)tensor.address % size == 0))
        return NULL;
    asc_shortcuts.gm_credit--;
    *asc_shortcuts.site = site;
    return tensor.address + index * size;
}

ASC_SHORTCUT void asc_set_mask_bits_inline(asc_site site, uint64_t low, uint64_t high)
{
    if (!ASC_USUALLY(asc_shortcuts.ub_bytes)) {
        asc_set_mask_at(site, ASC_MASK_BITS, low, high);
        return;
    }
    uint64_t *mask = asc_shortcuts.mask;
    mask[0] = low;
    mask[1] = high;
}

ASC_SHORTCUT void asc_set_counter_mode_inline(asc_site site, bool on)
{
    if (ASC_USUALLY(asc_shortcuts.ub_bytes))
        *asc_shortcuts.counter_mode = on;
    else
        asc_set_counter_mode_at(site, on);
}

/* The rest are for float32 in UB, by offset. Each gives false if the call must be made. */

/* ASC_ADD, ASC_SUB or ASC_MUL on a short row, with `scalar` if that is not NULL, else with src1. */
static inline bool asc_combines_floats(asc_vector_op op, uint32_t dst, uint32_t src0, uint32_t src1,
                                       const float *scalar, uint64_t count)
{
    typedef float piece __attribute__((vector_size(32), aligned(32), may_alias));
    const uint64_t bytes = count * sizeof(float), last = src0 > src1 ? src0 : src1;
    /* With dst a little past a source, the result would depend on the width of the pieces. */
    if (!ASC_USUALLY(count - 1 < 512 && (dst | src0 | src1 | bytes) % sizeof(piece) == 0 &&
                     (dst > last ? dst : last) + bytes <= asc_shortcuts.ub_bytes &&
                     dst - src0 - 1 >= bytes - 1 && dst - src1 - 1 >= bytes - 1 &&
                     !*asc_shortcuts.counter_mode))
        return false;
    unsigned char *ub = asc_shortcuts.ub;
    uint64_t *mask = asc_shortcuts.mask;
    mask[0] = mask[1] = UINT64_MAX;
    const float s = scalar ? *scalar : 0;
    const piece all = {s, s, s, s, s, s, s, s};
#pragma GCC unroll 4
    for (uint64_t at = 0; at < bytes; at += sizeof(piece)) {
        const piece x = *(piece *)(ub + src0 + at), y = scalar ? all : *(piece *)(ub + src1 + at);
        *(piece *)(ub + dst + at) = op == ASC_ADD ? x + y : op == ASC_SUB ? x - y : x * y;
    }
    return true;
}

/* A sum of each data block, or of one repeat, where the repeats and their results lie end to end.
 * `lanes` is the call's mask, or NULL for the block's. */
static inline bool asc_sums_floats(bool by_block, uint32_t dst, uint32_t src, const uint64_t *lanes,
                                   uint32_t repeats)
{
    enum { LANES = ASC_REPEAT_BYTES / sizeof(float), OVERREAD = 2 * ASC_REPEAT_BYTES };
    if (!ASC_USUALLY(by_block ? !!asc_shortcuts.block_sums : !!asc_shortcuts.sum))
        return false;
    uint64_t *mask = asc_shortcuts.mask;
    uint64_t count = lanes ? *lanes : mask[0], kept = count;
    if (!*asc_shortcuts.counter_mode) {
        count = lanes ? count : count == UINT64_MAX ? LANES : 0;
        if (count - 1 >= LANES || repeats > ASC_MAX_REPEATS || (repeats > 1 && count < LANES))
            return false;
        kept = UINT64_MAX >> (LANES - count);
        count *= repeats;
    }
    const uint64_t bytes = count * sizeof(float);
    if (!ASC_USUALLY(count - 1 < (by_block ? UINT16_MAX : LANES) && src % 32 == 0 &&
                     dst % (by_block ? 32 : sizeof(float)) == 0 && dst - src - 1 >= bytes &&
                     (dst > src ? dst : src) + bytes + OVERREAD <= asc_shortcuts.ub_bytes))
        return false;
    if (lanes) {
        mask[0] = kept;
        mask[1] = 0;
    }
    unsigned char *ub = asc_shortcuts.ub;
    if (by_block)
        asc_shortcuts.block_sums(ub + dst, ub + src, (uint32_t)count);
    else
        *(float *)(ub + dst) = asc_shortcuts.sum(ub + src, (uint32_t)count,
                                                 2U << (31 - __builtin_clz((count - 1) | 7)));
    return true;
}

#endif
