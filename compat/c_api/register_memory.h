// The loads and stores of registers in Ascend C's interface for C. An offset counts elements, or
// for a mask bytes, and in a _postupdate call it moves the pointer on afterwards.
#ifndef ASCCPU_COMPAT_C_API_REGISTER_MEMORY_H
#define ASCCPU_COMPAT_C_API_REGISTER_MEMORY_H

#include "registers.h"

namespace asc_compat::c_api {

template <int kind, typename T>
constexpr auto load_dist = reg::LoadDist(reg::distribution(kind, sizeof(T)));
template <int kind, typename V>
constexpr auto store_dist = reg::StoreDist(reg::distribution(kind, width_of<V>));

} // namespace asc_compat::c_api

#define ASC_C_TRANSFER(name, operands, ...)                                                        \
    template <typename T, typename V = void, typename U = V>                                       \
    inline void name(ASC_COMPAT_SPLICE operands, ASC_CALLER)                                       \
    {                                                                                              \
        using namespace asc_compat::reg;                                                           \
        using namespace asc_compat::c_api;                                                         \
        __VA_ARGS__;                                                                               \
    }

// The three forms of a call. `before` and `after` the address lie the registers, and `call` finds
// that address in `place`.
#define ASC_C_PLACES(name, version, before, after, unit, call)                                     \
    ASC_C_TRANSFER(name##version,                                                                  \
                   (ASC_COMPAT_SPLICE before T * base ASC_C_FIRST after ASC_C_LAST after),         \
                   char *place = at(base);                                                         \
                   call)                                                                           \
    ASC_C_TRANSFER(name##version,                                                                  \
                   (ASC_COMPAT_SPLICE before T * base ASC_C_FIRST after,                           \
                    asc_compat::reg::Offset offset ASC_C_LAST after),                              \
                   char *place = address_in<NoPost>(base, offset, unit);                           \
                   call)                                                                           \
    ASC_C_TRANSFER(                                                                                \
        name##_postupdate##version,                                                                \
        (ASC_COMPAT_SPLICE before T * &base ASC_C_FIRST after, int32_t step ASC_C_LAST after),     \
        char *place = post<PostLiteral::POST_MODE_UPDATE>(base, step * int64_t(unit));             \
        call)
#define ASC_C_FIRST(sources, mask) ASC_COMPAT_SPLICE sources
#define ASC_C_LAST(sources, mask) ASC_COMPAT_SPLICE mask

#define ASC_C_LOAD(name, version, kind)                                                            \
    ASC_C_PLACES(asc_loadalign##name, version, (asc_compat::Vector<V> & dst, ), ((), ()),          \
                 sizeof(T), (load<load_dist<ASC_SPREAD_##kind, T>>(site, dst, place)))
ASC_C_LOAD(, , NONE)
ASC_C_LOAD(_brc, , ELEMENT)
ASC_C_LOAD(_brc, _v2, BLOCK)
ASC_C_LOAD(_brc, _v3, ELEMENT_PER_BLOCK)
ASC_C_LOAD(_upsample, , TWICE)
ASC_C_LOAD(_downsample, , EVERY_OTHER)
ASC_C_LOAD(_unpack, , WIDEN_2)
ASC_C_LOAD(_unpack, _v2, WIDEN_4)
ASC_C_PLACES(asc_loadalign_deintlv, , (V & even, V &odd, ), ((), ()), sizeof(T),
             (load<load_dist<IN_PAIRS, T>>(site, even, odd, place)))

#define ASC_C_LOAD_MASK(name, DIST)                                                                \
    ASC_C_PLACES(asc_loadalign##name, , (vector_bool & dst, ), ((), ()), 1,                        \
                 load<MaskDist::DIST>(site, dst, place))
ASC_C_LOAD_MASK(, DIST_NORM)
ASC_C_LOAD_MASK(_upsample, DIST_US)
ASC_C_LOAD_MASK(_downsample, DIST_DS)

#define ASC_C_STORE(name, version, kind)                                                           \
    ASC_C_PLACES(asc_storealign##name, version, (),                                                \
                 ((, const asc_compat::Vector<V> &src), (, const vector_bool &mask)), sizeof(T),   \
                 (store<store_dist<kind, asc_compat::Vector<V>>>(site, place, src, mask)))
ASC_C_STORE(, , WHOLE)
ASC_C_STORE(_pack, , PACKED_2)
ASC_C_STORE(_pack, _v2, PACKED_4)
ASC_C_PLACES(asc_storealign_1st, , (), ((, const V &src), ()), sizeof(T),
             (store<store_dist<FIRST_ONLY, V>>(site, place, src, {})))
ASC_C_PLACES(asc_storealign_intlv, , (), ((, const V &even, const V &odd), ()), sizeof(T),
             (store_both<store_dist<IN_PAIRS, V>>(site, place, even, odd)))

#define ASC_C_STORE_MASK(name, DIST)                                                               \
    ASC_C_PLACES(asc_storealign##name, , (), ((, const vector_bool &src), ()), 1,                  \
                 store<MaskDist::DIST>(site, place, src))
ASC_C_STORE_MASK(, DIST_NORM)
ASC_C_STORE_MASK(_pack, DIST_PACK)

#define ASC_C_BY_BLOCKS(suffix, Base, post)                                                        \
    ASC_C_TRANSFER(                                                                                \
        asc_loadalign##suffix,                                                                     \
        (V & dst, Base base, uint16_t stride, uint16_t offset, const vector_bool &mask),           \
        vsldb(dst, base, uint32_t(stride) << 16 | offset, mask, post, site))                       \
    ASC_C_TRANSFER(                                                                                \
        asc_storealign##suffix,                                                                    \
        (Base base, const V &src, uint16_t stride, uint16_t offset, const vector_bool &mask),      \
        vsstb(src, base, uint32_t(stride) << 16 | offset, mask, post, site))
ASC_C_BY_BLOCKS(, T *, NO_POST_UPDATE)
ASC_C_BY_BLOCKS(_postupdate, T *&, POST_UPDATE)

ASC_C_TRANSFER(asc_load, (V & dst, T *src), load_unaligned(site, dst, src))
ASC_C_TRANSFER(asc_store, (T * dst, const V &src, uint32_t count = sizeof(V) / sizeof(T)),
               AscendC::Reg::Store(dst, src, count, site))
template <typename T> void asc_loadunalign_pre(vector_align &, T *, iter_reg = {}) {}
ASC_C_TRANSFER(asc_loadunalign, (V & dst, vector_align &, T *src), load_unaligned(site, dst, src))
ASC_C_TRANSFER(asc_loadunalign_postupdate, (V & dst, vector_align &state, T *&src, uint32_t step),
               vldus(dst, state, src, step, POST_UPDATE, site))
ASC_C_TRANSFER(asc_storeunalign, (T * dst, vector_align &tail, const V &src, uint32_t count),
               vstus(tail, count, src, dst, NO_POST_UPDATE, site))
ASC_C_TRANSFER(asc_storeunalign_postupdate,
               (T * &dst, vector_align &tail, const V &src, uint32_t count),
               vstus(tail, count, src, dst, POST_UPDATE, site))
ASC_C_TRANSFER(asc_storeunalign_postupdate, (T * dst, vector_align &tail, const V &src),
               vstur(tail, src, dst, POST_UPDATE, site))
ASC_C_TRANSFER(asc_storeunalign_post,
               (T * dst, vector_align &tail, asc_compat::reg::Offset offset = 0),
               vstas(tail, dst, offset, NO_POST_UPDATE, site))
ASC_C_TRANSFER(asc_storeunalign_post_postupdate, (T * &dst, vector_align &tail, int32_t step),
               vstas(tail, dst, step, POST_UPDATE, site))

#define ASC_C_INDEXED                                                                              \
    (asc_compat::Vector<V> & reg, T * base, const U &indices, const vector_bool &mask)
ASC_C_TRANSFER(asc_gather, ASC_C_INDEXED, gather(site, reg, base, indices, mask))
ASC_C_TRANSFER(asc_gather_datablock, ASC_C_INDEXED,
               AscendC::Reg::GatherB(reg, base, indices, mask, site))
ASC_C_TRANSFER(asc_scatter, ASC_C_INDEXED, scatter(site, base, reg, indices, mask))

#endif
