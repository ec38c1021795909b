// Compare and Select.
#ifndef ASCCPU_COMPAT_KERNEL_COMPARE_H
#define ASCCPU_COMPAT_KERNEL_COMPARE_H

#include "extent.h"

#include <asccpu/check.h>
#include <asccpu/registers.h>

namespace AscendC {

enum class CMPMODE : uint8_t {
    LT = ASC_LT,
    GT = ASC_GT,
    EQ = ASC_EQ,
    LE = ASC_LE,
    GE = ASC_GE,
    NE = ASC_NE
};
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

} // namespace AscendC

namespace asc_compat {

// The 910B and the 310P hand the mode to the instruction, whatever src1 is.
inline void require_mode(asc_site site, AscendC::SELMODE mode, bool has_scalar)
{
    if (has_mask_register && has_scalar != (mode == AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE))
        asc_note_unsupported_at(
            site,
            has_scalar ? "src1 is a scalar, but the mode is not VSEL_TENSOR_SCALAR_MODE"
                       : "src1 is a tensor, but the mode is VSEL_TENSOR_SCALAR_MODE",
            nullptr);
}

} // namespace asc_compat

namespace AscendC {

ASC_COMPAT_BOTH_FORMS(Compare, (typename T, typename U),
                      (const LocalTensor<U> &bits, const LocalTensor<T> &src0,
                       const LocalTensor<T> &src1, CMPMODE mode),
                      BinaryRepeatParams,
                      asc_compare_at(site, bits.asc, src0.asc, src1.asc, asc_comparison(mode),
                                     extent))

#define ASC_COMPAT_COMPARE_SCALAR(name)                                                            \
    ASC_COMPAT_BOTH_FORMS(name, (typename T, typename U),                                          \
                          (const LocalTensor<U> &bits, const LocalTensor<T> &src,                  \
                           asc_compat::Given<T> scalar, CMPMODE mode),                             \
                          UnaryRepeatParams,                                                       \
                          asc_compare_scalar_at(site, bits.asc, src.asc,                           \
                                                asc_compat::scalar_of(scalar),                     \
                                                asc_comparison(mode), extent))
ASC_COMPAT_COMPARE_SCALAR(CompareScalar)
ASC_COMPAT_COMPARE_SCALAR(Compares)

ASC_COMPAT_BOTH_FORMS(Select, (typename T, typename U),
                      (const LocalTensor<T> &dst, const LocalTensor<U> &bits,
                       const LocalTensor<T> &src0, const LocalTensor<T> &src1, SELMODE mode),
                      BinaryRepeatParams,
                      (asc_compat::require_mode(site, mode, false),
                       asc_select_at(site, dst.asc, bits.asc, src0.asc, src1.asc,
                                     mode == SELMODE::VSEL_CMPMASK_SPR, extent)))
ASC_COMPAT_BOTH_FORMS(Select, (typename T, typename U),
                      (const LocalTensor<T> &dst, const LocalTensor<U> &bits,
                       const LocalTensor<T> &src0, asc_compat::Given<T> scalar, SELMODE mode),
                      BinaryRepeatParams,
                      (asc_compat::require_mode(site, mode, true),
                       asc_select_scalar_at(site, dst.asc, bits.asc, src0.asc,
                                            asc_compat::scalar_of(scalar), extent)))

// The rest go through the compare register.
template <typename T, bool isSetMask = true>
void Compare(const LocalTensor<T> &src0, const LocalTensor<T> &src1, CMPMODE mode,
             asc_compat::Mask mask, const BinaryRepeatParams &params, ASC_CALLER)
{
    asc_compare_to_register_at(site, src0.asc, src1.asc, asc_comparison(mode),
                               asc_compat::Repeat(isSetMask, mask, 1, params, site));
}

template <typename T> void SetCmpMask(const LocalTensor<T> &src, ASC_CALLER)
{
    asc_compare_register_load_at(site, src.asc);
}
template <typename T> void GetCmpMask(const LocalTensor<T> &dst, ASC_CALLER)
{
    asc_compare_register_store_at(site, dst.asc);
}

template <typename T, SELMODE mode>
void Select(const LocalTensor<T> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,
            asc_compat::Wide8 repeats, const BinaryRepeatParams &params, ASC_CALLER)
{
    static_assert(mode != SELMODE::VSEL_TENSOR_SCALAR_MODE, "that mode takes a tensor of bits");
    asc_select_with_register_at(site, asc_register_use(mode), dst.asc, src0.asc, src1.asc,
                                asc_compat::Repeat(false, 0, repeats, params, site));
}

template <typename T, typename U>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            asc_compat::Wide8 repeats, const BinaryRepeatParams &params, ASC_CALLER)
{
    asc_select_with_register_at(site, ASC_REGISTER_SCALAR, dst.asc, src0.asc, bits.asc,
                                asc_compat::Repeat(false, 0, repeats, params, site));
}

} // namespace AscendC

#endif
