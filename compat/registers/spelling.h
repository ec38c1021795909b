// The loads and stores, under the names that memory.h gives these macros: it includes this file for
// the new spelling and again for the old.
#ifdef ASC_LOAD

template <typename T = DefaultType, LoadDist dist = LoadDist::DIST_NORM, typename U,
          typename = asc_compat::IfRegister<U>>
inline void ASC_LOAD(U &dst, T *src, ASC_CALLER)
{
    asc_compat::reg::load<dist>(site, dst, src);
}
template <typename T = DefaultType, LoadDist dist = LoadDist::DIST_NORM, typename U,
          typename = asc_compat::IfRegister<U>>
inline void ASC_LOAD(U &dst, T *src, AddrReg offset, ASC_CALLER)
{
    asc_compat::reg::load<dist>(site, dst, asc_compat::reg::at(src, offset.bytes));
}
template <typename T = DefaultType, PostLiteral mode, LoadDist dist = LoadDist::DIST_NORM,
          typename U, typename = asc_compat::IfRegister<U>>
inline void ASC_LOAD(U &dst, T *&src, int32_t stride, ASC_CALLER)
{
    asc_compat::reg::load<dist>(site, dst, asc_compat::reg::post<mode>(src, stride * sizeof(T)));
}

template <typename T = DefaultType, LoadDist dist, typename U>
inline void ASC_LOAD(U &even, U &odd, T *src, AddrReg offset = {}, ASC_CALLER)
{
    asc_compat::reg::load<dist>(site, even, odd, asc_compat::reg::at(src, offset.bytes));
}
template <typename T = DefaultType, PostLiteral mode, LoadDist dist, typename U>
inline void ASC_LOAD(U &even, U &odd, T *&src, int32_t stride, ASC_CALLER)
{
    asc_compat::reg::load<dist>(site, even, odd,
                                asc_compat::reg::post<mode>(src, stride * sizeof(T)));
}

template <typename T = DefaultType, DataCopyMode, typename U>
void ASC_LOAD(U &dst, T *src, uint32_t stride, const MaskReg &mask, ASC_CALLER)
{
    asc_reg_load_blocks_at(site, ASC_RAW(dst), src, asc_compat::reg::BlockOffsets(stride).bytes,
                           &mask.asc);
}
template <typename T = DefaultType, DataCopyMode blocks, PostLiteral mode, typename U>
void ASC_LOAD(U &dst, T *&src, uint32_t stride, uint32_t repeat, const MaskReg &mask, ASC_CALLER)
{
    ASC_LOAD<char, blocks>(dst, asc_compat::reg::post<mode>(src, 32 * int16_t(repeat)), stride,
                           mask, site);
}

template <typename T, MaskDist dist = MaskDist::DIST_NORM>
void ASC_LOAD(MaskReg &dst, T *src, AddrReg offset = {}, ASC_CALLER)
{
    asc_compat::reg::load<dist>(site, dst, asc_compat::reg::at(src, offset.bytes));
}
// A mask's stride is in bytes, whatever the pointer's type.
template <typename T, PostLiteral mode, MaskDist dist = MaskDist::DIST_NORM>
void ASC_LOAD(MaskReg &dst, T *&src, int32_t stride, ASC_CALLER)
{
    asc_compat::reg::load<dist>(site, dst, asc_compat::reg::post<mode>(src, stride));
}

template <typename T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, typename U>
inline void ASC_STORE(T *dst, const U &src, const MaskReg &mask, ASC_CALLER)
{
    asc_compat::reg::store<dist>(site, dst, src, mask);
}
template <typename T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, typename U>
inline void ASC_STORE(T *dst, const U &src, AddrReg offset, const MaskReg &mask, ASC_CALLER)
{
    asc_compat::reg::store<dist>(site, asc_compat::reg::at(dst, offset.bytes), src, mask);
}
template <typename T = DefaultType, PostLiteral mode, StoreDist dist = StoreDist::DIST_NORM,
          typename U>
inline void ASC_STORE(T *&dst, const U &src, int32_t stride, const MaskReg &mask, ASC_CALLER)
{
    asc_compat::reg::store<dist>(site, asc_compat::reg::post<mode>(dst, stride * sizeof(T)), src,
                                 mask);
}

// As on the device, these two ignore their mask.
template <typename T = DefaultType, StoreDist dist, typename U>
inline void ASC_STORE(T *dst, const U &even, const U &odd, const MaskReg &, ASC_CALLER)
{
    asc_compat::reg::store_both<dist>(site, dst, even, odd);
}
template <typename T = DefaultType, StoreDist dist, typename U>
inline void ASC_STORE(T *dst, const U &even, const U &odd, AddrReg offset, const MaskReg &,
                      ASC_CALLER)
{
    asc_compat::reg::store_both<dist>(site, asc_compat::reg::at(dst, offset.bytes), even, odd);
}

template <typename T = DefaultType, DataCopyMode, typename U>
void ASC_STORE(T *dst, const U &src, uint32_t stride, const MaskReg &mask, ASC_CALLER)
{
    asc_reg_store_blocks_at(site, asc_compat::width_of<U>, dst, ASC_RAW(src),
                            asc_compat::reg::BlockOffsets(stride).bytes, &mask.asc);
}
template <typename T = DefaultType, DataCopyMode blocks, PostLiteral mode, typename U>
void ASC_STORE(T *&dst, const U &src, uint32_t stride, uint32_t repeat, const MaskReg &mask,
               ASC_CALLER)
{
    ASC_STORE<char, blocks>(asc_compat::reg::post<mode>(dst, 32 * int16_t(repeat)), src, stride,
                            mask, site);
}

template <typename T, MaskDist dist = MaskDist::DIST_NORM>
void ASC_STORE(T *dst, const MaskReg &src, AddrReg offset = {}, ASC_CALLER)
{
    asc_compat::reg::store<dist>(site, asc_compat::reg::at(dst, offset.bytes), src);
}
template <typename T, PostLiteral mode, MaskDist dist = MaskDist::DIST_NORM>
void ASC_STORE(T *&dst, const MaskReg &src, int32_t stride, ASC_CALLER)
{
    asc_compat::reg::store<dist>(site, asc_compat::reg::post<mode>(dst, stride), src);
}

// A CPU loads from any address, so there is nothing to prepare.
template <typename T> void ASC_LOAD_PRE(UnalignReg &, T *, AddrReg = {}) {}

template <typename T = DefaultType, typename U>
inline void ASC_LOAD_UNALIGNED(U &dst, UnalignReg &, T *src, ASC_CALLER)
{
    asc_compat::reg::load_unaligned(site, dst, src);
}
template <typename T = DefaultType, PostLiteral mode = PostLiteral::POST_MODE_UPDATE, typename U>
inline void ASC_LOAD_UNALIGNED(U &dst, UnalignReg &, T *&src, uint32_t stride, ASC_CALLER)
{
    asc_compat::reg::load_unaligned(site, dst,
                                    asc_compat::reg::post<mode>(src, int32_t(stride) * sizeof(T)));
}
template <typename T = DefaultType, typename U>
void ASC_LOAD_UNALIGNED(U &dst, UnalignReg &, T *src, AddrReg &offset, uint32_t step, ASC_CALLER)
{
    asc_compat::reg::load_unaligned(site, dst, asc_compat::reg::at(src, offset.bytes));
    offset.bytes += step * sizeof(T);
}

template <typename T = DefaultType, PostLiteral mode = PostLiteral::POST_MODE_UPDATE, typename U>
void ASC_STORE_UNALIGNED(T *&dst, const U &src, UnalignReg &tail, uint32_t count, ASC_CALLER)
{
    asc_compat::reg::store_unaligned(site, dst, src, count * sizeof(T), tail);
    dst += mode == PostLiteral::POST_MODE_UPDATE ? count : 0;
}
template <typename T = DefaultType, PostLiteral = PostLiteral::POST_MODE_UPDATE, typename U>
void ASC_STORE_UNALIGNED(T *dst, const U &src, UnalignReg &tail, AddrReg &offset, ASC_CALLER)
{
    asc_compat::reg::store_unaligned(site, asc_compat::reg::at(dst, offset.bytes), src, sizeof src,
                                     tail);
    offset.bytes += sizeof src;
}
template <typename T = DefaultType, PostLiteral = PostLiteral::POST_MODE_UPDATE, typename U,
          typename = asc_compat::IfRegister<U>>
void ASC_STORE_UNALIGNED(T *dst, const U &src, UnalignReg &tail, ASC_CALLER)
{
    asc_reg_store_squeezed_at(site, dst, ASC_RAW(src), &tail.asc);
}
// A bit for each lane of T.
template <typename T>
void ASC_STORE_UNALIGNED(T *&dst, const MaskReg &src, UnalignReg &tail, ASC_CALLER)
{
    char bits[32];
    asc_mask_to_bits(bits, &src.asc, sizeof(T));
    asc_reg_store_unaligned_at(site, dst, bits, 32 / sizeof(T), &tail.asc);
    dst += 32 / sizeof(T) / sizeof(T);
}

template <typename T, PostLiteral mode = PostLiteral::POST_MODE_UPDATE>
void ASC_STORE_POST(T *&dst, UnalignReg &tail, int32_t stride, ASC_CALLER)
{
    asc_reg_flush_at(site, &tail.asc);
    dst += mode == PostLiteral::POST_MODE_UPDATE ? stride : 0;
}
template <typename T> void ASC_STORE_POST(T *, UnalignReg &tail, AddrReg = {}, ASC_CALLER)
{
    asc_reg_flush_at(site, &tail.asc);
}

template <typename T0 = DefaultType, typename T1, typename T2 = DefaultType, typename S, typename V>
void ASC_GATHER(S &dst, T1 *base, const V &indices, const MaskReg &mask, ASC_CALLER)
{
    asc_compat::reg::gather(site, dst, base, indices, mask);
}
template <typename T = DefaultType, typename S, typename V>
void ASC_GATHER_BLOCKS(S &dst, T *base, const V &offsets, const MaskReg &mask, ASC_CALLER)
{
    // Its mask goes with the offsets, one to a block.
    MaskReg blocks = CreateMask<uint8_t, MaskPattern::ALLF>();
    for (unsigned block = 0; block < 8; block++)
        asc_reg_set(&blocks.asc, 1, 32 * block, asc_mask_has(&mask.asc, 4, block));
    asc_reg_load_blocks_at(site, ASC_RAW(dst), base, reinterpret_cast<const uint32_t *>(&offsets),
                           &blocks.asc);
}
template <typename T = DefaultType, typename U = DefaultType, typename S, typename V>
void ASC_SCATTER(T *base, const S &src, const V &indices, const MaskReg &mask, ASC_CALLER)
{
    asc_compat::reg::scatter(site, base, src, indices, mask);
}

#undef ASC_LOAD
#undef ASC_STORE
#undef ASC_LOAD_PRE
#undef ASC_LOAD_UNALIGNED
#undef ASC_STORE_UNALIGNED
#undef ASC_STORE_POST
#undef ASC_GATHER
#undef ASC_GATHER_BLOCKS
#undef ASC_SCATTER
#endif
