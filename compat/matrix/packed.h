// The 950's BitMode forms of LoadData, SetFmatrix and Mmad, whose parameters are packed into words.
#ifndef ASCCPU_COMPAT_MATRIX_PACKED_H
#define ASCCPU_COMPAT_MATRIX_PACKED_H

#include "load.h"
#include "mmad.h"

// X(accessor, the field of the usual parameters, word, first bit, bits)
// clang-format off
#define ASC_COMPAT_WINDOW_BITS(X)                                                                  \
    X(MStartPosition, mStartPosition, 0, 0, 16) X(KStartPosition, kStartPosition, 0, 16, 16)       \
    X(MStep, mStep, 0, 32, 8) X(KStep, kStep, 0, 40, 8) X(SrcStride, srcStride, 1, 0, 16)          \
    X(DstStride, dstStride, 1, 16, 16) X(IfTranspose, ifTranspose, 2, 0, 1)
#define ASC_COMPAT_IMAGE_BITS(X)                                                                   \
    X(KExtension, kExtension, 0, 0, 16) X(MExtension, mExtension, 0, 16, 16)                       \
    X(KStartPt, kStartPt, 0, 32, 16) X(MStartPt, mStartPt, 0, 48, 16)                              \
    X(StrideW, strideW, 1, 0, 6) X(StrideH, strideH, 1, 6, 6)                                      \
    X(FilterW, filterW, 1, 12, 8) X(FilterH, filterH, 1, 20, 8)                                    \
    X(DilationFilterW, dilationFilterW, 1, 28, 8) X(DilationFilterH, dilationFilterH, 1, 36, 8)    \
    X(FilterSizeW, filterSizeW, 1, 44, 1) X(FilterSizeH, filterSizeH, 1, 45, 1)                    \
    X(Transpose, enTranspose, 1, 46, 1) X(FmatrixCtrl, fMatrixCtrl, 1, 47, 1)                      \
    X(ChannelSize, channelSize, 1, 48, 16)
#define ASC_COMPAT_SHAPE_BITS(X)                                                                   \
    X(L1H, l1H, 0, 0, 16) X(L1W, l1W, 0, 16, 16) X(PadList0, padList[0], 0, 32, 8)                 \
    X(PadList1, padList[1], 0, 40, 8) X(PadList2, padList[2], 0, 48, 8)                            \
    X(PadList3, padList[3], 0, 56, 8)
#define ASC_COMPAT_MMAD_BITS(X)                                                                    \
    X(M, m, 0, 0, 12) X(K, k, 0, 12, 12) X(N, n, 0, 24, 12) X(UnitFlag, unitFlag, 0, 55, 2)        \
    X(DisableGemv, disableGemv, 0, 61, 1) X(CmatrixSource, cmatrixSource, 0, 62, 1)                \
    X(CmatrixInitVal, cmatrixInitVal, 0, 63, 1)
// clang-format on

#define ASC_COMPAT_ACCESS(Name, field, word, first, bits)                                          \
    void Set##Name(uint64_t value)                                                                 \
    {                                                                                              \
        const uint64_t mask = ((uint64_t{1} << (bits)) - 1) << (first);                            \
        words_[word] = (words_[word] & ~mask) | (value << (first) & mask);                         \
    }                                                                                              \
    uint16_t Get##Name() const                                                                     \
    {                                                                                              \
        return words_[word] >> (first) & ((1U << (bits)) - 1);                                     \
    }
#define ASC_COMPAT_PACK(Name, field, ...) Set##Name(params.field);
#define ASC_COMPAT_UNPACK(Name, field, ...) params.field = Get##Name();

// `Usual` is the struct that it can be made from.
#define ASC_COMPAT_PACKED(Class, Usual, BITS, some_field)                                          \
  public:                                                                                          \
    template <typename Params, typename = decltype(Params::some_field)>                            \
    Class(const Params &params){BITS(ASC_COMPAT_PACK)} Usual unpacked() const                      \
    {                                                                                              \
        Usual params;                                                                              \
        BITS(ASC_COMPAT_UNPACK)                                                                    \
        return params;                                                                             \
    }                                                                                              \
    BITS(ASC_COMPAT_ACCESS)

namespace asc_compat {

class Words {
  public:
    void SetConfig0(uint64_t word) { words_[0] = word; }
    void SetConfig1(uint64_t word) { words_[1] = word; }
    uint64_t GetConfig0() const { return words_[0]; }
    uint64_t GetConfig1() const { return words_[1]; }

  protected:
    uint64_t words_[3] = {};
};

// Deduced, so that braces in a call still mean the usual struct.
template <typename T, typename Wanted> using IfIs = std::enable_if_t<std::is_same_v<T, Wanted>>;

} // namespace asc_compat

namespace AscendC {

class Load2DBitModeParam : public asc_compat::Words {
    ASC_COMPAT_PACKED(Load2DBitModeParam, LoadData2DParamsV2, ASC_COMPAT_WINDOW_BITS, mStep)
    Load2DBitModeParam() = default;
};

class Load3DBitModeParam : public asc_compat::Words {
    ASC_COMPAT_PACKED(Load3DBitModeParam, LoadData3DParamsV2<uint8_t>, ASC_COMPAT_IMAGE_BITS, l1H)
    Load3DBitModeParam() = default;
};

class SetFMatrixBitModeParams : public asc_compat::Words {
    ASC_COMPAT_PACKED(SetFMatrixBitModeParams, LoadData3DParamsV2<uint8_t>, ASC_COMPAT_SHAPE_BITS,
                      l1H)
    SetFMatrixBitModeParams() = default;
    void SetPadList(const uint8_t pads[PAD_SIZE])
    {
        SetPadList0(pads[0]), SetPadList1(pads[1]), SetPadList2(pads[2]), SetPadList3(pads[3]);
    }
};

class MmadBitModeParams : public asc_compat::Words {
    ASC_COMPAT_PACKED(MmadBitModeParams, MmadParams, ASC_COMPAT_MMAD_BITS, m)
    MmadBitModeParams() { SetCmatrixInitVal(true); }
};

template <TPosition, TPosition, typename T>
void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
              const Load2DBitModeParam &packed, ASC_CALLER)
{
    LoadData2DParamsV2 params = packed.unpacked();
    params.srcStride = static_cast<int16_t>(params.srcStride);
    asc_compat::load(site, asc_compat::ref_of(dst), asc_compat::ref_of(src), params);
}
template <TPosition, TPosition, typename T>
void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
              const Load3DBitModeParam &packed, ASC_CALLER)
{
    asc_compat::load_image(site, asc_compat::ref_of(dst), asc_compat::ref_of(src),
                           packed.unpacked());
}

inline void SetFmatrix(const SetFMatrixBitModeParams &packed, const FmatrixMode &side, ASC_CALLER)
{
    const LoadData3DParamsV2<uint8_t> params = packed.unpacked();
    SetFmatrix(params.l1H, params.l1W, params.padList, side, site);
}

template <typename T, typename U, typename S, typename P,
          typename = asc_compat::IfIs<P, MmadBitModeParams>>
void Mmad(const LocalTensor<T> &c, const LocalTensor<U> &a, const LocalTensor<S> &b,
          const P &packed, ASC_CALLER)
{
    Mmad(c, a, b, packed.unpacked(), site);
}
template <typename T, typename U, typename S, typename V, typename P,
          typename = asc_compat::IfIs<P, MmadBitModeParams>>
void Mmad(const LocalTensor<T> &c, const LocalTensor<U> &a, const LocalTensor<S> &b,
          const LocalTensor<V> &bias, const P &packed, ASC_CALLER)
{
    Mmad(c, a, b, bias, packed.unpacked(), site);
}

} // namespace AscendC

#undef ASC_COMPAT_PACKED
#undef ASC_COMPAT_UNPACK
#undef ASC_COMPAT_PACK
#undef ASC_COMPAT_ACCESS

#endif
