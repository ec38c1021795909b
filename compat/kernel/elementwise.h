// The basic element-wise calls, and Cast.
#ifndef ASCCPU_COMPAT_KERNEL_ELEMENTWISE_H
#define ASCCPU_COMPAT_KERNEL_ELEMENTWISE_H

#include "shortcuts.h"

#include <asccpu/cast.h>
#include <asccpu/compound.h>
#include <asccpu/vector.h>

// The C call for each type of element. 950/tensors.h names others for that chip's own types.
namespace asc_compat {
template <typename T> constexpr auto &binary_of = asc_binary_at;
template <typename T> constexpr auto &with_scalar_of = asc_binary_scalar_at;
template <typename T, typename U, int arch = __NPU_ARCH__>
constexpr auto &cast_of = AscendC::SupportType<int4b_t, T, U>() ? asc_cast_int4_at : asc_cast_at;

// A kernel may name the scalar's type too.
template <typename T, typename U>
using ScalarFor = std::enable_if_t<std::is_same_v<Given<T>, U>, U>;

} // namespace asc_compat

namespace AscendC {

#define ASC_COMPAT_UNARY(name, op)                                                                 \
    ASC_COMPAT_BOTH_FORMS(name, (typename T),                                                      \
                          (const LocalTensor<T> &dst, const LocalTensor<T> &src),                  \
                          UnaryRepeatParams, asc_unary_at(site, op, dst.asc, src.asc, extent))
ASC_COMPAT_UNARY(Abs, ASC_ABS)
ASC_COMPAT_UNARY(Exp, ASC_EXP)
ASC_COMPAT_UNARY(Ln, ASC_LN)
ASC_COMPAT_UNARY(Not, ASC_NOT)
ASC_COMPAT_UNARY(Reciprocal, ASC_RECIPROCAL)
ASC_COMPAT_UNARY(Relu, ASC_RELU)
ASC_COMPAT_UNARY(Rsqrt, ASC_RSQRT)
ASC_COMPAT_UNARY(Sqrt, ASC_SQRT)

#define ASC_COMPAT_CALL_BINARY(function, op)                                                       \
    if constexpr (asc_compat::can_combine<T, op> && std::is_same_v<decltype(op), asc_vector_op>)   \
        if (asc_compat::combines<op>(dst.asc, src0.asc, src1.asc, nullptr, extent))                \
            return;                                                                                \
    function(site, op, dst.asc, src0.asc, src1.asc, extent)
#define ASC_COMPAT_BINARY(name, function, op)                                                      \
    ASC_COMPAT_BOTH_FORMS(                                                                         \
        name, (typename T),                                                                        \
        (const LocalTensor<T> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1),       \
        BinaryRepeatParams, ASC_COMPAT_CALL_BINARY(function, op))
ASC_COMPAT_BINARY(Add, asc_compat::binary_of<T>, ASC_ADD)
ASC_COMPAT_BINARY(Sub, asc_compat::binary_of<T>, ASC_SUB)
ASC_COMPAT_BINARY(Mul, asc_compat::binary_of<T>, ASC_MUL)
ASC_COMPAT_BINARY(Div, asc_compat::binary_of<T>, ASC_DIV)
ASC_COMPAT_BINARY(Max, asc_binary_at, ASC_MAX)
ASC_COMPAT_BINARY(Min, asc_binary_at, ASC_MIN)
ASC_COMPAT_BINARY(And, asc_binary_at, ASC_AND)
ASC_COMPAT_BINARY(Or, asc_binary_at, ASC_OR)
ASC_COMPAT_BINARY(AddRelu, asc_compound_at, ASC_ADD_RELU)
ASC_COMPAT_BINARY(SubRelu, asc_compound_at, ASC_SUB_RELU)
ASC_COMPAT_BINARY(FusedMulAdd, asc_compound_at, ASC_SCALE_ADD)
ASC_COMPAT_BINARY(FusedMulAddRelu, asc_compound_at, ASC_SCALE_ADD_RELU)
ASC_COMPAT_BINARY(MulAddRelu, asc_compound_at, ASC_SCALE_ADD_RELU)

#define ASC_COMPAT_CALL_WITH_SCALAR(op)                                                            \
    if constexpr (asc_compat::can_combine<T, op>)                                                  \
        if (const float value = scalar;                                                            \
            asc_compat::combines<op>(dst.asc, src.asc, src.asc, &value, extent))                   \
            return;                                                                                \
    asc_compat::with_scalar_of<T>(site, op, dst.asc, src.asc, asc_compat::scalar_of(scalar), extent)
#define ASC_COMPAT_WITH_SCALAR(name, op)                                                           \
    ASC_COMPAT_BOTH_FORMS(                                                                         \
        name, (typename T),                                                                        \
        (const LocalTensor<T> &dst, const LocalTensor<T> &src, asc_compat::Given<T> scalar),       \
        UnaryRepeatParams, ASC_COMPAT_CALL_WITH_SCALAR(op))                                        \
    ASC_COMPAT_BOTH_FORMS(name, (typename T, typename U),                                          \
                          (const LocalTensor<T> &dst, const LocalTensor<T> &src,                   \
                           asc_compat::ScalarFor<T, U> scalar),                                    \
                          UnaryRepeatParams, ASC_COMPAT_CALL_WITH_SCALAR(op))
ASC_COMPAT_WITH_SCALAR(Adds, ASC_ADD)
ASC_COMPAT_WITH_SCALAR(Subs, ASC_SUB)
ASC_COMPAT_WITH_SCALAR(Muls, ASC_MUL)
ASC_COMPAT_WITH_SCALAR(Divs, ASC_DIV)
ASC_COMPAT_WITH_SCALAR(Maxs, ASC_MAX)
ASC_COMPAT_WITH_SCALAR(Mins, ASC_MIN)
ASC_COMPAT_WITH_SCALAR(LeakyRelu, ASC_LEAKY_RELU)
ASC_COMPAT_WITH_SCALAR(ShiftLeft, ASC_SHIFT_LEFT)
ASC_COMPAT_WITH_SCALAR(ShiftRight, ASC_SHIFT_RIGHT)

template <typename T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T> &dst, const LocalTensor<T> &src, asc_compat::Given<T> bits,
                asc_compat::Mask mask, asc_compat::Wide8 repeats, const UnaryRepeatParams &params,
                bool rounds, ASC_CALLER)
{
    asc_binary_scalar_at(site, rounds ? ASC_SHIFT_RIGHT_ROUNDED : ASC_SHIFT_RIGHT, dst.asc, src.asc,
                         asc_compat::scalar_of(bits),
                         asc_compat::Repeat(isSetMask, mask, repeats, params, site));
}

template <typename T, typename U, bool isSetMask = true>
void ShiftRight(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                asc_compat::ScalarFor<T, U> bits, asc_compat::Mask mask, asc_compat::Wide8 repeats,
                const UnaryRepeatParams &params, bool rounds, ASC_CALLER)
{
    ShiftRight<T, isSetMask>(dst, src, bits, mask, repeats, params, rounds, site);
}

ASC_COMPAT_BOTH_FORMS(MulAddDst, (typename T, typename U),
                      (const LocalTensor<T> &dst, const LocalTensor<U> &src0,
                       const LocalTensor<U> &src1),
                      BinaryRepeatParams,
                      asc_binary_at(site, ASC_MUL_ADD, dst.asc, src0.asc, src1.asc, extent))
ASC_COMPAT_BOTH_FORMS(Axpy, (typename T, typename U),
                      (const LocalTensor<T> &dst, const LocalTensor<U> &src,
                       asc_compat::Given<U> scalar),
                      UnaryRepeatParams,
                      asc_binary_scalar_at(site, ASC_MUL_ADD, dst.asc, src.asc,
                                           asc_compat::scalar_of(scalar), extent))

template <typename T>
void Duplicate(const LocalTensor<T> &dst, asc_compat::Given<T> scalar, int32_t count, ASC_CALLER)
{
    asc_duplicate_at(site, dst.asc, asc_compat::scalar_of(scalar), asc_extent_count(count));
}

template <typename T, bool isSetMask = true>
void Duplicate(const LocalTensor<T> &dst, asc_compat::Given<T> scalar, asc_compat::Mask mask,
               asc_compat::Wide8 repeats, asc_compat::Wide16 block_stride,
               asc_compat::Wide8 repeat_stride, ASC_CALLER)
{
    asc_duplicate_at(site, dst.asc, asc_compat::scalar_of(scalar),
                     asc_compat::Repeat(isSetMask, mask, repeats,
                                        asc_compat::strides(block_stride, repeat_stride))
                         .narrow(site, 16, 8));
}

template <typename T>
void CreateVecIndex(const LocalTensor<T> &dst, asc_compat::Given<T> first, uint32_t count,
                    ASC_CALLER)
{
    asc_progression_at(site, dst.asc, asc_compat::scalar_of(first), asc_scalar_signed(1),
                       asc_extent_count(count));
}

template <typename T>
void CreateVecIndex(const LocalTensor<T> &dst, asc_compat::Given<T> first, asc_compat::Mask mask,
                    asc_compat::Wide8 repeats, asc_compat::Wide16 block_stride,
                    asc_compat::Wide8 repeat_stride, ASC_CALLER)
{
    asc_progression_at(
        site, dst.asc, asc_compat::scalar_of(first), asc_scalar_signed(1),
        asc_compat::Repeat(true, mask, repeats, asc_compat::strides(block_stride, repeat_stride))
            .narrow(site, 16, 8));
}

enum class RoundMode : uint8_t {
    CAST_NONE = ASC_CAST_NONE,
    CAST_RINT = ASC_CAST_RINT,
    CAST_FLOOR = ASC_CAST_FLOOR,
    CAST_CEIL = ASC_CAST_CEIL,
    CAST_ROUND = ASC_CAST_ROUND,
    CAST_TRUNC = ASC_CAST_TRUNC,
    CAST_ODD = ASC_CAST_ODD,
    CAST_HYBRID,
    CAST_EVEN,
    CAST_ZERO,
    UNKNOWN = 0xff
};

ASC_COMPAT_BOTH_FORMS(Cast, (typename T, typename U),
                      (const LocalTensor<T> &dst, const LocalTensor<U> &src, RoundMode mode),
                      UnaryRepeatParams,
                      (asc_compat::cast_of<T, U>)(site, dst.asc, src.asc, asc_round_mode(mode),
                                                  extent))

inline void SetDeqScale(half scale, ASC_CALLER)
{
    asc_set_cast_scale_at(site, scale);
}

} // namespace AscendC

#endif
