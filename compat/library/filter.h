// Select by a mask of whole elements, and DropOut.
#ifndef ASCCPU_COMPAT_LIBRARY_FILTER_H
#define ASCCPU_COMPAT_LIBRARY_FILTER_H

#include "operands.h"

namespace AscendC {

struct SelectWithBytesMaskShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};
struct DropOutShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};
constexpr uint32_t DROPOUT_MODE_BYTE_MISALIGN = 1, DROPOUT_MODE_BYTE_ALIGN = 2,
                   DROPOUT_MODE_BIT_ALIGN = 3, DROPOUT_MODE_BIT_MISALIGN = 4;

#define ASC_COMPAT_SELECT(name, First, Second)                                                     \
    template <typename T, typename U, bool isReuseMask = true>                                     \
    void name(const LocalTensor<T> &dst, First src0, Second src1, const LocalTensor<U> &mask,      \
              const LocalTensor<uint8_t> &buffer, const SelectWithBytesMaskShapeInfo &shape,       \
              ASC_CALLER)                                                                          \
    {                                                                                              \
        asc_filter_params params{};                                                                \
        params.dst = dst.asc, params.mask = mask.asc, params.mask_pitch = shape.maskLastAxis;      \
        params.if_clear = asc_compat::source_of<T>(src0);                                          \
        params.if_set = asc_compat::source_of<T>(src1);                                            \
        params.rows = shape.firstAxis, params.columns = shape.srcLastAxis;                         \
        asc_filter_at(site, ASC_CALL_SELECT, &params, asc_compat::Temporary(buffer, isReuseMask)); \
    }
ASC_COMPAT_SELECT(Select, const LocalTensor<T> &, asc_compat::Given<T>)
ASC_COMPAT_SELECT(Select, asc_compat::Given<T>, const LocalTensor<T> &)
ASC_COMPAT_SELECT(SelectWithBytesMask, const LocalTensor<T> &, asc_compat::Given<T>)
ASC_COMPAT_SELECT(SelectWithBytesMask, asc_compat::Given<T>, const LocalTensor<T> &)

} // namespace AscendC

namespace asc_compat {

// Mode 0 takes a mask with rows shorter than the source's for bits. In the aligned modes the mask
// has no padding, whatever the shape says.
inline void drop_out(Site site, AnyLocal dst, AnyLocal src, AnyLocal mask, float keep,
                     const AscendC::DropOutShapeInfo &shape, uint32_t mode,
                     const asc_temporary *temporary)
{
    using namespace AscendC;
    asc_filter_params params{};
    params.dst = dst.asc, params.mask = mask.asc, params.if_set = asc_source_tensor(src.asc);
    params.rows = shape.firstAxis, params.columns = shape.srcLastAxis, params.keep = keep;
    params.mask_is_bits =
        mode ? mode >= DROPOUT_MODE_BIT_ALIGN : shape.maskLastAxis < shape.srcLastAxis;
    params.mask_pitch = shape.maskLastAxis * (params.mask_is_bits ? 8 : 1);
    if (mode == DROPOUT_MODE_BYTE_ALIGN || mode == DROPOUT_MODE_BIT_ALIGN)
        params.columns *= params.rows, params.rows = 1, params.mask_pitch = 0;
    asc_filter_at(site, ASC_CALL_DROP_OUT, &params, temporary);
}

} // namespace asc_compat

namespace AscendC {

// It readies the buffer for DropOut's isInitBitMode, which needs nothing readied here.
template <typename T> void DropOutBitModeInit(const LocalTensor<T> &) {}
inline void DropOutBitModeInit() {}

ASC_COMPAT_LIBRARY_CALL(
    (typename T, bool isInitBitMode = false, uint32_t mode = 0), DropOut,
    (const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<uint8_t> &mask),
    (float keep, const DropOutShapeInfo &shape),
    static_assert(mode <= DROPOUT_MODE_BIT_MISALIGN, "DropOut has no such mode");
    asc_compat::drop_out(site, dst, src, mask, keep, shape, mode, asc_compat::Temporary(buffer)))

} // namespace AscendC

#endif
