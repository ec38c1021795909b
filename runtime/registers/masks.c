/* Masks to and from packed bits. */
#include "runtime/core/block.h"

#include <asccpu/reg/masks.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

void asc_mask_from_bits(asc_reg_mask *mask, const void *bits, unsigned repeats)
{
    /* Eight bytes at a time: each gets all the bits, and keeps its own. */
    const uint64_t own = repeats == 4   ? UINT64_C(0x0202020201010101)
                         : repeats == 2 ? UINT64_C(0x0808040402020101)
                                        : UINT64_C(0x8040201008040201);
    const unsigned step = repeats == 4 ? 2 : repeats == 2 ? 4 : 8;
    for (unsigned word = 0, bit = 0; word < ASC_REG_BYTES / 8; word++, bit += step) {
        const uint64_t kept =
            (uint64_t)(((const uint8_t *)bits)[bit / 8] >> bit % 8) * EACH_BYTE & own;
        asc_reg_set(mask, 8, word, (kept + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE);
    }
}

void asc_mask_to_bits(void *bits, const asc_reg_mask *mask, unsigned step)
{
    for (size_t byte = 0; step && byte < ASC_REG_BYTES / 8 / step; byte++) {
        unsigned packed = 0;
        for (unsigned bit = 0; bit < 8; bit++)
            packed |= (unsigned)asc_mask_has(mask, step, 8 * byte + bit) << bit;
        ((uint8_t *)bits)[byte] = (uint8_t)packed;
    }
}

void asc_mask_from_vector_mask(unsigned width, asc_reg_mask *mask)
{
    const asc_block *block = asc_block_enter((asc_site){0}, "asc_mask_from_vector_mask");
    asc_mask_from_bits(mask, block ? block->modes.mask : (uint64_t[2]){0}, width == 2 ? 2 : 4);
}
