// How each distribution of a load or store maps to the C calls.
#ifndef ASCCPU_COMPAT_REGISTERS_TRANSFERS_H
#define ASCCPU_COMPAT_REGISTERS_TRANSFERS_H

#include "types.h"

namespace asc_compat::reg {

// A distribution's value is its kind, and the bytes of the elements that it is for.
constexpr int distribution(int kind, int width)
{
    return 16 * kind + width;
}
enum { IN_PAIRS = 8, FIRST_ONLY = 9, WHOLE = 1, PACKED_2 = 2, PACKED_4 = 4 };

} // namespace asc_compat::reg

namespace AscendC::Reg {

#define ASC_DIST(name, kind, bits)                                                                 \
    DIST_##name##_B##bits = asc_compat::reg::distribution(kind, (bits) / 8)
enum class LoadDist {
    DIST_NORM = asc_compat::reg::distribution(ASC_SPREAD_NONE, 0),
    DIST_BLK = asc_compat::reg::distribution(ASC_SPREAD_BLOCK, 0),
    ASC_DIST(BRC, ASC_SPREAD_ELEMENT, 8),
    ASC_DIST(BRC, ASC_SPREAD_ELEMENT, 16),
    ASC_DIST(BRC, ASC_SPREAD_ELEMENT, 32),
    ASC_DIST(E2B, ASC_SPREAD_ELEMENT_PER_BLOCK, 16),
    ASC_DIST(E2B, ASC_SPREAD_ELEMENT_PER_BLOCK, 32),
    ASC_DIST(US, ASC_SPREAD_TWICE, 8),
    ASC_DIST(US, ASC_SPREAD_TWICE, 16),
    ASC_DIST(DS, ASC_SPREAD_EVERY_OTHER, 8),
    ASC_DIST(DS, ASC_SPREAD_EVERY_OTHER, 16),
    ASC_DIST(UNPACK, ASC_SPREAD_WIDEN_2, 8),
    ASC_DIST(UNPACK, ASC_SPREAD_WIDEN_2, 16),
    ASC_DIST(UNPACK, ASC_SPREAD_WIDEN_2, 32),
    ASC_DIST(UNPACK4, ASC_SPREAD_WIDEN_4, 8),
    ASC_DIST(DINTLV, asc_compat::reg::IN_PAIRS, 8),
    ASC_DIST(DINTLV, asc_compat::reg::IN_PAIRS, 16),
    ASC_DIST(DINTLV, asc_compat::reg::IN_PAIRS, 32),
};

enum class StoreDist {
    DIST_NORM = asc_compat::reg::distribution(asc_compat::reg::WHOLE, 0),
    ASC_DIST(NORM, asc_compat::reg::WHOLE, 8),
    ASC_DIST(NORM, asc_compat::reg::WHOLE, 16),
    ASC_DIST(NORM, asc_compat::reg::WHOLE, 32),
    ASC_DIST(FIRST_ELEMENT, asc_compat::reg::FIRST_ONLY, 8),
    ASC_DIST(FIRST_ELEMENT, asc_compat::reg::FIRST_ONLY, 16),
    ASC_DIST(FIRST_ELEMENT, asc_compat::reg::FIRST_ONLY, 32),
    ASC_DIST(PACK, asc_compat::reg::PACKED_2, 16),
    ASC_DIST(PACK, asc_compat::reg::PACKED_2, 32),
    ASC_DIST(PACK, asc_compat::reg::PACKED_2, 64),
    ASC_DIST(PACK4, asc_compat::reg::PACKED_4, 32),
    ASC_DIST(INTLV, asc_compat::reg::IN_PAIRS, 8),
    ASC_DIST(INTLV, asc_compat::reg::IN_PAIRS, 16),
    ASC_DIST(INTLV, asc_compat::reg::IN_PAIRS, 32),
};
#undef ASC_DIST

enum class MaskDist { DIST_NORM, DIST_US, DIST_DS, DIST_PACK = DIST_US };
enum class PostLiteral { POST_MODE_NORMAL, POST_MODE_UPDATE };
enum class DataCopyMode { DATA_BLOCK_COPY };

} // namespace AscendC::Reg

namespace asc_compat::reg {

using AscendC::Reg::LoadDist, AscendC::Reg::MaskDist, AscendC::Reg::PostLiteral,
    AscendC::Reg::StoreDist;

template <auto dist> constexpr int kind_of = int(dist) / 16;
template <auto dist, typename R>
constexpr unsigned width_in = int(dist) % 16 ? int(dist) % 16 : width_of<R>;

template <typename T> char *at(T *address, int64_t bytes = 0)
{
    return (char *)address + bytes;
}

// The address to use. Either it is moved on afterwards, or `bytes` is an offset.
template <PostLiteral mode, typename T> char *post(T *&address, int64_t bytes)
{
    char *before = at(address);
    if constexpr (mode == PostLiteral::POST_MODE_NORMAL)
        return before + bytes;
    address = (T *)(before + bytes);
    return before;
}

template <LoadDist dist, typename R> ASC_REG_CALL void load(Site site, R &dst, const void *from)
{
    static_assert(kind_of<dist> != IN_PAIRS, "this distribution loads two registers");
    static_assert(!is_pair<R> || dist == LoadDist::DIST_NORM, "a pair has only DIST_NORM");
    if constexpr (is_pair<R>)
        asc_reg_load_pair_at(site, width_of<R> / 2, ASC_RAW(dst), ASC_RAW(dst) + 1, from, 32);
    else
        asc_reg_load_at(site, asc_spread(kind_of<dist>), width_in<dist, R>, ASC_RAW(dst), from);
}

template <LoadDist dist, typename R>
ASC_REG_CALL void load(Site site, R &even, R &odd, const void *from)
{
    static_assert(kind_of<dist> == IN_PAIRS, "this distribution loads one register");
    asc_reg_load_pair_at(site, width_in<dist, R>, ASC_RAW(even), ASC_RAW(odd), from, 32);
}

template <MaskDist dist> void load(Site site, vector_bool &dst, const void *from)
{
    constexpr unsigned bytes = dist == MaskDist::DIST_NORM ? 32
                               : dist == MaskDist::DIST_US ? 16
                                                           : 64;
    const char *bits = asc_reg_source(site, from, bytes, bytes < 32 ? bytes : 32, &dst);
    asc_mask_from_bits(&dst.asc, bits, dist == MaskDist::DIST_US ? 2 : 1);
    if constexpr (dist == MaskDist::DIST_DS) {
        Halves<vector_bool> both;
        both.of[0] = dst;
        asc_mask_from_bits(&both.of[1].asc, bits + 32, 1);
        both.put(dst);
    }
}

template <typename R> ASC_REG_CALL void load_unaligned(Site site, R &dst, const void *from)
{
    if constexpr (is_pair<R>)
        asc_reg_load_pair_at(site, width_of<R> / 2, ASC_RAW(dst), ASC_RAW(dst) + 1, from, 1);
    else
        asc_reg_load_unaligned_at(site, ASC_RAW(dst), from);
}

template <StoreDist dist, typename R>
ASC_REG_CALL void store(Site site, void *to, const R &src, const vector_bool &mask)
{
    constexpr unsigned width = width_in<dist, R>;
    static_assert(kind_of<dist> != IN_PAIRS, "this distribution stores two registers");
    if constexpr (is_pair<R>) {
        static_assert(kind_of<dist> == WHOLE, "a pair has only DIST_NORM");
        const Halves<R> halves(src);
        const Halves<vector_bool> masks(mask);
        for (unsigned half = 0; half < 2; half++)
            asc_reg_store_as_at(site, 1, width_of<R>, at(to, half * ASC_REG_BYTES),
                                &halves.of[half].asc, &masks.of[half].asc, &src);
    } else if constexpr (kind_of<dist> == FIRST_ONLY) {
        const uint64_t first = asc_reg_get(ASC_RAW(src), width, 0);
        asc_reg_store_bytes_at(site, to, &first, width, width, &src);
    } else {
        asc_reg_store_at(site, kind_of<dist>, width, to, ASC_RAW(src), &mask.asc);
    }
}

template <StoreDist dist, typename R>
ASC_REG_CALL void store_both(Site site, void *to, const R &even, const R &odd)
{
    static_assert(kind_of<dist> == IN_PAIRS, "this distribution stores one register");
    asc_reg_store_pair_at(site, width_in<dist, R>, to, ASC_RAW(even), ASC_RAW(odd));
}

template <MaskDist dist> void store(Site site, void *to, const vector_bool &src)
{
    constexpr unsigned step = dist == MaskDist::DIST_PACK ? 2 : 1;
    char bits[32];
    asc_mask_to_bits(bits, &src.asc, step);
    asc_reg_store_bytes_at(site, to, bits, 32 / step, 32 / step, &src);
}

template <typename R>
void store_unaligned(Site site, void *to, const R &src, uint64_t bytes, vector_align &tail)
{
    bytes = bytes < sizeof(R) ? bytes : sizeof(R);
    if constexpr (is_pair<R>)
        asc_reg_store_unaligned_at(site, to, Halves<R>(src).of, bytes, &tail.asc);
    else
        asc_reg_store_unaligned_at(site, to, &src, bytes, &tail.asc);
}

struct BlockOffsets {
    explicit BlockOffsets(uint32_t stride)
    {
        for (uint32_t block = 0; block < 8; block++)
            bytes[block] = 32 * stride * block;
    }
    uint32_t bytes[8];
};

// call(how, half, indices, mask) for the one or two registers of R.
template <typename R, typename Element, typename Indices, typename Call>
void each_indexed(const Indices &indices, const vector_bool &mask, Call call)
{
    constexpr uint8_t index_bytes = width_of<Indices>, size = sizeof(Element);
    constexpr asc_reg_indexing how = {size > index_bytes ? size : index_bytes, size, index_bytes};
    Halves<Indices> halves;
    if constexpr (is_pair<Indices>)
        halves = Halves<Indices>(indices);
    else if constexpr (is_pair<R>)
        for (unsigned half = 0; half < 2; half++)
            __builtin_memcpy(&halves.of[half], at(&indices, half * ASC_REG_BYTES / 2),
                             ASC_REG_BYTES / 2);
    if constexpr (is_pair<R>) {
        const Halves<vector_bool> masks(mask);
        for (unsigned half = 0; half < 2; half++)
            call(how, half, &halves.of[half].asc, &masks.of[half].asc);
    } else {
        call(how, 0, is_pair<Indices> ? &halves.of[0].asc : ASC_RAW(indices), &mask.asc);
    }
}

template <typename R, typename T, typename Indices>
void gather(Site site, R &dst, T *base, const Indices &indices, const vector_bool &mask)
{
    Halves<R> halves;
    each_indexed<R, T>(indices, mask, [&](auto how, unsigned half, auto *at, auto *active) {
        asc_reg_gather_at(site, how, is_pair<R> ? &halves.of[half].asc : ASC_RAW(dst), base, at,
                          active);
    });
    if constexpr (is_pair<R>)
        halves.put(dst);
}

template <typename R, typename T, typename Indices>
void scatter(Site site, T *base, const R &src, const Indices &indices, const vector_bool &mask)
{
    Halves<R> halves;
    if constexpr (is_pair<R>)
        halves = Halves<R>(src);
    each_indexed<R, T>(indices, mask, [&](auto how, unsigned half, auto *at, auto *active) {
        asc_reg_scatter_at(site, how, base, is_pair<R> ? &halves.of[half].asc : ASC_RAW(src), at,
                           active);
    });
}

} // namespace asc_compat::reg

#endif
