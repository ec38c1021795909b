/* Between registers and UB, which is all that the checker sees of registers.
 *
 * An address is a pointer into UB, or an offset in it. A call faults if the address is misaligned,
 * or if it stores past the end of UB. A load has no mask, so it may read past what the kernel
 * needs: that is no finding, and what lies past the end of UB reads as zeros. */
#ifndef ASCCPU_REG_MEMORY_H
#define ASCCPU_REG_MEMORY_H

#include <asccpu/reg/arithmetic.h>
#include <asccpu/reg/shuffle.h>

/* LoadDist: how elements of `width` bytes fill a register. */
typedef enum asc_spread {
    ASC_SPREAD_NONE = 0,
    ASC_SPREAD_ELEMENT = 1,           /* BRC: one to every lane */
    ASC_SPREAD_BLOCK = 2,             /* BLK: 32 bytes, eight times */
    ASC_SPREAD_ELEMENT_PER_BLOCK = 3, /* E2B */
    ASC_SPREAD_TWICE = 4,             /* US */
    ASC_SPREAD_EVERY_OTHER = 5,       /* DS */
    ASC_SPREAD_WIDEN_2 = 6,           /* UNPACK: zero-extended */
    ASC_SPREAD_WIDEN_4 = 7            /* UNPACK4 */
} asc_spread;

/* For the inline calls, when they are checked or near an edge. `reg` tells registers apart. The
 * first gives the bytes to load, which last until the next call. */
ASC_API __attribute__((cold)) const void *asc_reg_fetch_at(asc_site site, const void *from,
                                                           unsigned bytes, unsigned alignment,
                                                           const void *reg);
ASC_API __attribute__((cold)) void asc_reg_commit_at(asc_site site, void *to, const void *data,
                                                     unsigned bytes, unsigned alignment,
                                                     const asc_reg_mask *mask, unsigned width,
                                                     const void *reg);

/* A register whose address is given out has to live in memory. So a build that is not for the
 * checker may define this, and the checker then misses a lacking asc_reg_barrier. */
#ifdef ASC_REG_UNNAMED
#define ASC_REG_NAME(reg) ((void)(reg), (const void *)0)
#else
#define ASC_REG_NAME(reg) (reg)
#endif

ASC_REG_INLINE bool asc_reg_is_direct(const void *address, unsigned alignment)
{
    const asc_reg_unit *unit = asc_reg_unit_of_block();
    const uintptr_t offset = (uintptr_t)address - unit->ub;
    return __builtin_expect((offset < unit->direct_bytes) & (offset % alignment == 0), 1);
}

ASC_REG_INLINE const char *asc_reg_source(asc_site site, const void *from, unsigned bytes,
                                          unsigned alignment, const void *reg)
{
    return (const char *)(asc_reg_is_direct(from, alignment)
                              ? from
                              : asc_reg_fetch_at(site, from, bytes, alignment, ASC_REG_NAME(reg)));
}

ASC_REG_INLINE void asc_reg_read(asc_reg *dst, const char *from)
{
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
    dst->chunks[i] = asc_chunk_load(from + (size_t)i * ASC_CHUNK_BYTES);
}

/* DINTLV: the even and the odd elements of two registers' worth. */
ASC_REG_INLINE void asc_reg_load_pair_at(asc_site site, unsigned width, asc_reg *even, asc_reg *odd,
                                         const void *from, unsigned alignment)
{
    const char *bytes = asc_reg_source(site, from, 2 * ASC_REG_BYTES, alignment, even);
    asc_reg first, second;
    asc_reg_read(&first, bytes);
    asc_reg_read(&second, bytes + ASC_REG_BYTES);
    asc_reg_deinterleave(width, even, odd, &first, &second);
}

/* LoadAlign: from a multiple of 32, or of the bytes that it reads if those are fewer. */
ASC_REG_INLINE void asc_reg_load_at(asc_site site, asc_spread spread, unsigned width, asc_reg *dst,
                                    const void *from)
{
    asc_reg other;
    if (spread == ASC_SPREAD_EVERY_OTHER) {
        asc_reg_load_pair_at(site, width, dst, &other, from, 32);
        return;
    }
    const unsigned count = spread == ASC_SPREAD_NONE                ? ASC_REG_BYTES
                           : spread == ASC_SPREAD_ELEMENT           ? width
                           : spread == ASC_SPREAD_BLOCK             ? 32
                           : spread == ASC_SPREAD_ELEMENT_PER_BLOCK ? 8 * width
                           : spread == ASC_SPREAD_WIDEN_4           ? ASC_REG_BYTES / 4
                                                                    : ASC_REG_BYTES / 2;
    const char *bytes = asc_reg_source(site, from, count, count < 32 ? count : 32, dst);
    if (spread == ASC_SPREAD_NONE) {
        asc_reg_read(dst, bytes);
    } else if (spread == ASC_SPREAD_ELEMENT) {
        uint64_t element = 0;
        __builtin_memcpy(&element, bytes, width);
        asc_reg_fill(width, dst, element, NULL, ASC_ZEROING);
    } else if (spread == ASC_SPREAD_BLOCK) {
        for (size_t at = 0; at < ASC_REG_BYTES; at += 32)
            __builtin_memcpy((char *)dst + at, bytes, 32);
    } else if (spread == ASC_SPREAD_ELEMENT_PER_BLOCK) {
        for (size_t at = 0; at < ASC_REG_BYTES; at += width)
            __builtin_memcpy((char *)dst + at, bytes + at / 32 * width, width);
    } else if (spread == ASC_SPREAD_TWICE) {
        asc_reg_zip(width, dst, bytes, bytes);
    } else if (spread == ASC_SPREAD_WIDEN_2) {
        asc_reg_widen(width, dst, bytes, ASC_REG_BYTES);
    } else {
        asc_reg_widen(width, &other, bytes, ASC_REG_BYTES / 2);
        asc_reg_widen(2 * width, dst, &other, ASC_REG_BYTES);
    }
}

/* LoadUnAlign: from any element. */
ASC_REG_INLINE void asc_reg_load_unaligned_at(asc_site site, asc_reg *dst, const void *from)
{
    asc_reg_read(dst, asc_reg_source(site, from, ASC_REG_BYTES, 1, dst));
}

/* As the next, where `src` is made of the register `reg`. */
ASC_REG_INLINE void asc_reg_store_as_at(asc_site site, unsigned ratio, unsigned width, void *to,
                                        const asc_reg *src, const asc_reg_mask *mask,
                                        const void *reg)
{
    asc_reg data = *src;
    asc_reg_mask lanes;
    if (mask)
        lanes = *mask;
    else
        asc_reg_fill(1, &lanes, 1, NULL, ASC_ZEROING);
    ASC_EACH_CHUNK(step, ratio / 2)
    {
        width /= 2;
        asc_reg_pack(width, &data, &data, false);
        asc_reg_pack(width, &lanes, &lanes, false);
    }
    if (!asc_reg_is_direct(to, 32)) {
        asc_reg copy, copy_lanes;
        ASC_EACH_CHUNK(i, ASC_REG_CHUNKS)
        {
            copy.chunks[i] = data.chunks[i];
            copy_lanes.chunks[i] = lanes.chunks[i];
        }
        asc_reg_commit_at(site, to, &copy, ASC_REG_BYTES / ratio, 32, &copy_lanes, width,
                          ASC_REG_NAME(reg));
        return;
    }
    ASC_EACH_CHUNK(i, ASC_REG_CHUNKS / ratio)
    {
        char *at = (char *)to + (size_t)i * ASC_CHUNK_BYTES;
        const asc_chunk merged = asc_chunk_select(asc_chunk_active(width, lanes.chunks[i]),
                                                  data.chunks[i], asc_chunk_load(at));
        __builtin_memcpy(at, &merged, sizeof merged);
    }
}

/* StoreAlign: the active lanes, to a multiple of 32. With a `ratio` of 2 or 4 (PACK, PACK4) only
 * that low part of each, packed. */
ASC_REG_INLINE void asc_reg_store_at(asc_site site, unsigned ratio, unsigned width, void *to,
                                     const asc_reg *src, const asc_reg_mask *mask)
{
    asc_reg_store_as_at(site, ratio, width, to, src, mask, src);
}

/* The first `bytes` at `data`, which is the register `reg` or is made of it. */
ASC_REG_INLINE void asc_reg_store_bytes_at(asc_site site, void *to, const void *data,
                                           unsigned bytes, unsigned alignment, const void *reg)
{
    if (asc_reg_is_direct(to, alignment)) {
        __builtin_memcpy(to, data, bytes);
        return;
    }
    asc_reg copy[2];
    __builtin_memcpy(copy, data, bytes);
    asc_reg_commit_at(site, to, copy, bytes, alignment, NULL, 1, ASC_REG_NAME(reg));
}

/* INTLV: every lane of both, in turn. */
ASC_REG_INLINE void asc_reg_store_pair_at(asc_site site, unsigned width, void *to,
                                          const asc_reg *even, const asc_reg *odd)
{
    asc_reg both[2];
    asc_reg_interleave(width, &both[0], &both[1], even, odd);
    asc_reg_store_bytes_at(site, to, both, sizeof both, 32, even);
}

#define asc_reg_load(...) asc_reg_load_at(ASC_HERE, __VA_ARGS__)
#define asc_reg_load_pair(...) asc_reg_load_pair_at(ASC_HERE, __VA_ARGS__)
#define asc_reg_load_unaligned(...) asc_reg_load_unaligned_at(ASC_HERE, __VA_ARGS__)
#define asc_reg_store(...) asc_reg_store_at(ASC_HERE, __VA_ARGS__)
#define asc_reg_store_pair(...) asc_reg_store_pair_at(ASC_HERE, __VA_ARGS__)

/* UnalignRegForStore. Start from `= {0}`; the fields are private. */
typedef struct asc_reg_tail {
    unsigned char *to;
    const void *reg;
    uint32_t count;
    unsigned char bytes[32];
} asc_reg_tail;

/* StoreUnAlign: up to 512 bytes to any address. As on the device, those past the last multiple of
 * 32 wait in `tail` for the next such store or for the flush, which is StoreUnAlignPost. */
ASC_API void asc_reg_store_unaligned_at(asc_site site, void *to, const void *data, uint32_t bytes,
                                        asc_reg_tail *tail);
ASC_API void asc_reg_flush_at(asc_site site, asc_reg_tail *tail);
#define asc_reg_store_unaligned(...) asc_reg_store_unaligned_at(ASC_HERE, __VA_ARGS__)
#define asc_reg_flush(tail) asc_reg_flush_at(ASC_HERE, tail)

/* Appends what the last asc_reg_squeeze kept to what such stores have put at `base`. */
ASC_REG_INLINE void asc_reg_store_squeezed_at(asc_site site, void *base, const asc_reg *src,
                                              asc_reg_tail *tail)
{
    asc_reg_unit *unit = asc_reg_unit_of_block();
    asc_reg_store_unaligned_at(site, (char *)base + unit->squeezed, src, unit->last_squeezed, tail);
    unit->squeezed += unit->last_squeezed;
}

/* The eight 32-byte blocks of a register, at base + offsets[i] bytes. A block is loaded whole if
 * any of its lanes is active, and else cleared. */
ASC_API void asc_reg_load_blocks_at(asc_site site, asc_reg *dst, const void *base,
                                    const uint32_t *offsets, const asc_reg_mask *mask);
ASC_API void asc_reg_store_blocks_at(asc_site site, unsigned width, void *base, const asc_reg *src,
                                     const uint32_t *offsets, const asc_reg_mask *mask);

/* Active lane i, of `width` bytes, goes with element indices[i] at `base`. */
typedef struct asc_reg_indexing {
    uint8_t width;
    uint8_t element_bytes; /* at most the width: the lane's low part */
    uint8_t index_bytes;
} asc_reg_indexing;

ASC_API void asc_reg_gather_at(asc_site site, asc_reg_indexing how, asc_reg *dst, const void *base,
                               const asc_reg *indices, const asc_reg_mask *mask);
ASC_API void asc_reg_scatter_at(asc_site site, asc_reg_indexing how, void *base, const asc_reg *src,
                                const asc_reg *indices, const asc_reg_mask *mask);
#define asc_reg_gather(...) asc_reg_gather_at(ASC_HERE, __VA_ARGS__)
#define asc_reg_scatter(...) asc_reg_scatter_at(ASC_HERE, __VA_ARGS__)

/* LocalMemBar: accesses of the kinds `before` end before later ones of the kinds `after` start. */
enum { ASC_REG_LOADS = 1, ASC_REG_STORES = 2 };
ASC_API void asc_reg_barrier_at(asc_site site, unsigned before, unsigned after);
#define asc_reg_barrier(...) asc_reg_barrier_at(ASC_HERE, __VA_ARGS__)

#endif
