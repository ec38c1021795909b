// The compiler's own loads and stores of registers. With POST_UPDATE the address is used as it is
// and then moved on; without, the same number is an offset.
#ifndef ASCCPU_COMPAT_REGISTERS_RAW_MEMORY_H
#define ASCCPU_COMPAT_REGISTERS_RAW_MEMORY_H

#include "raw_compute.h"

namespace asc_compat::reg {

using NoPost = Tag<PostLiteral::POST_MODE_NORMAL>;

struct Offset {
    template <typename T, typename = std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>>>
    Offset(T count) : elements(int32_t(count))
    {
    }
    Offset(vector_address address) : bytes(address.bytes) {}
    int64_t elements = 0, bytes = 0;
};

template <typename Pointer> using Pointee = std::remove_pointer_t<std::decay_t<Pointer>>;

template <typename Post, typename Pointer>
char *address_in(Pointer &pointer, Offset by, size_t size)
{
    if constexpr (Post::value == PostLiteral::POST_MODE_UPDATE)
        return post<Post::value>(pointer, by.bytes + by.elements * size);
    else
        return at(pointer, by.bytes + by.elements * size);
}

} // namespace asc_compat::reg

#define ASC_RAW_TRANSFER(name, operands, ...)                                                      \
    template <typename R = void, typename Second = void, typename Pointer, typename Dist = void,   \
              typename Post = asc_compat::reg::NoPost,                                             \
              typename T = asc_compat::reg::Pointee<Pointer>,                                      \
              typename = std::enable_if_t<std::is_pointer_v<std::decay_t<Pointer>>>>               \
    inline void name(ASC_COMPAT_SPLICE operands, Post = {}, ASC_CALLER)                            \
    {                                                                                              \
        using namespace asc_compat::reg;                                                           \
        __VA_ARGS__;                                                                               \
    }
#define ASC_RAW_PLACE Pointer &&base, asc_compat::reg::Offset offset
#define ASC_RAW_ADDRESS(size) address_in<Post>(base, offset, size)

ASC_RAW_TRANSFER(vlds, (R & dst, ASC_RAW_PLACE, Dist),
                 load<Dist::value>(site, dst, ASC_RAW_ADDRESS(sizeof(T))))
ASC_RAW_TRANSFER(vlds, (R & even, Second &odd, ASC_RAW_PLACE, Dist),
                 load<Dist::value>(site, plain(even), plain(odd), ASC_RAW_ADDRESS(sizeof(T))))
ASC_RAW_TRANSFER(vsts, (const R &src, ASC_RAW_PLACE, Dist, const vector_bool &mask),
                 store<store_dist_of(Dist::value)>(site, ASC_RAW_ADDRESS(sizeof(T)), src, mask))
ASC_RAW_TRANSFER(vsts, (const R &even, const Second &odd, ASC_RAW_PLACE, Dist, const vector_bool &),
                 store_both<store_dist_of(Dist::value)>(site, ASC_RAW_ADDRESS(sizeof(T)),
                                                        plain(even), plain(odd)))
ASC_RAW_TRANSFER(plds, (vector_bool & dst, ASC_RAW_PLACE, Dist),
                 load<mask_dist_of(Dist::value)>(site, dst, ASC_RAW_ADDRESS(1)))
ASC_RAW_TRANSFER(psts, (const vector_bool &src, ASC_RAW_PLACE, Dist),
                 store<mask_dist_of(Dist::value)>(site, ASC_RAW_ADDRESS(1), src))

// `strides` has that between the blocks above the offset, both in blocks.
ASC_RAW_TRANSFER(vsldb, (R & dst, Pointer &&base, uint32_t strides, const vector_bool &mask),
                 asc_reg_load_blocks_at(site, ASC_RAW(dst),
                                        address_in<Post>(base, int16_t(strides), 32),
                                        BlockOffsets(strides >> 16).bytes, &mask.asc))
ASC_RAW_TRANSFER(vsstb, (const R &src, Pointer &&base, uint32_t strides, const vector_bool &mask),
                 asc_reg_store_blocks_at(site, asc_compat::width_of<R>,
                                         address_in<Post>(base, int16_t(strides), 32), ASC_RAW(src),
                                         BlockOffsets(strides >> 16).bytes, &mask.asc))

template <typename T> void vldas(vector_align &, T *) {}
ASC_RAW_TRANSFER(vldus,
                 (R & dst, vector_align &, Pointer &&base, asc_compat::reg::Offset offset = 0),
                 load_unaligned(site, dst, ASC_RAW_ADDRESS(sizeof(T))))
ASC_RAW_TRANSFER(vstus, (vector_align & tail, uint32_t count, const R &src, Pointer &&base),
                 store_unaligned(site, at(base), src, count * sizeof(T), tail),
                 address_in<Post>(base, count, sizeof(T)))
ASC_RAW_TRANSFER(vstas, (vector_align & tail, ASC_RAW_PLACE), asc_reg_flush_at(site, &tail.asc),
                 ASC_RAW_ADDRESS(sizeof(T)))
ASC_RAW_TRANSFER(vstur, (vector_align & tail, const R &src, Pointer &&base),
                 asc_reg_store_squeezed_at(site, at(base), ASC_RAW(src), &tail.asc))
ASC_RAW_TRANSFER(vstar, (vector_align & tail, Pointer &&), asc_reg_flush_at(site, &tail.asc))

#define ASC_RAW_INDEXED Pointer &&base, const Second &indices, const vector_bool &mask
ASC_RAW_TRANSFER(vgather2, (R & dst, ASC_RAW_INDEXED), gather(site, dst, +base, indices, mask))
ASC_RAW_TRANSFER(vgather2_bc, (R & dst, ASC_RAW_INDEXED), gather(site, dst, +base, indices, mask))
ASC_RAW_TRANSFER(vgatherb, (R & dst, ASC_RAW_INDEXED),
                 AscendC::Reg::GatherB(dst, +base, indices, mask, site))
ASC_RAW_TRANSFER(vscatter, (const R &src, ASC_RAW_INDEXED),
                 scatter(site, +base, src, indices, mask))

inline void mem_bar(asc_compat::reg::Barrier kinds, ASC_CALLER)
{
    asc_reg_barrier_at(site, kinds.before, kinds.after);
}

#endif
