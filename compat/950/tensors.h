// The element-wise calls on tensors that the 950 adds, and the forms and types that it adds to
// others.
#ifndef ASCCPU_COMPAT_950_TENSORS_H
#define ASCCPU_COMPAT_950_TENSORS_H

#include "../registers/cast.h"

#include <asccpu/wide.h>

namespace asc_compat {

template <typename T, typename U>
void wide_cast(asc_site site, asc_local dst, asc_local src, asc_round_mode mode, asc_extent extent)
{
    const auto given = AscendC::RoundMode(mode);
    asc_wide_cast_at(site, dst, lane_type<T>(), src, lane_type<U>(), round_mode_of(given),
                     given == AscendC::RoundMode::CAST_HYBRID, extent);
}
template <typename T, typename U> constexpr auto &cast_of<T, U, 3510> = wide_cast<T, U>;

template <typename T>
void complex_binary(asc_site site, asc_vector_op op, asc_local dst, asc_local src0, asc_local src1,
                    asc_extent extent)
{
    asc_wide_binary_at(site, op, lane_type<T>(), dst, &src0, &src1, 0, extent);
}
template <typename T> constexpr auto &binary_of<Complex<T>> = complex_binary<Complex<T>>;

template <typename T>
void complex_with_scalar(asc_site site, asc_vector_op op, asc_local dst, asc_local src,
                         asc_scalar scalar, asc_extent extent)
{
    asc_wide_binary_at(site, op, lane_type<T>(), dst, &src, nullptr, scalar.bits, extent);
}
template <typename T> constexpr auto &with_scalar_of<Complex<T>> = complex_with_scalar<Complex<T>>;

template <typename T> constexpr bool is_local_tensor = false;
template <typename T> constexpr bool is_local_tensor<AscendC::LocalTensor<T>> = true;

// Two sources, of which one is a scalar, or stands for its first element.
template <typename T> struct TensorAndScalar {
    template <typename A, typename B>
    TensorAndScalar(Site site, const A &a, const B &b, int8_t scalar_index)
    {
        if constexpr (is_local_tensor<A> && is_local_tensor<B>) {
            scalar_is_first = scalar_index == 0;
            tensor = scalar_is_first ? b.asc : a.asc;
            bits = asc_first_element_at(site, scalar_is_first ? a.asc : b.asc);
        } else if constexpr (is_local_tensor<A>) {
            tensor = a.asc;
            bits = bits_of(static_cast<T>(b));
        } else {
            scalar_is_first = true;
            tensor = b.asc;
            bits = bits_of(static_cast<T>(a));
        }
    }

    void compute(Site site, asc_vector_op op, asc_local dst, asc_extent extent) const
    {
        if (scalar_is_first && (op == ASC_SUB || op == ASC_DIV))
            asc_wide_binary_at(site, op, lane_type<T>(), dst, nullptr, &tensor, bits, extent);
        else
            with_scalar_of<T>(site, op, dst, tensor, asc_scalar_bits(bits), extent);
    }
    void compare(Site site, AscendC::CMPMODE mode, asc_local dst, asc_extent extent) const
    {
        const asc_comparison given = asc_comparison(mode);
        const asc_comparison mirrored = given == ASC_LT   ? ASC_GT
                                        : given == ASC_GT ? ASC_LT
                                        : given == ASC_LE ? ASC_GE
                                        : given == ASC_GE ? ASC_LE
                                                          : given;
        asc_compare_scalar_at(site, dst, tensor, asc_scalar_bits(bits),
                              scalar_is_first ? mirrored : given, extent);
    }
    void select(Site site, asc_local choices, asc_local dst, asc_extent extent) const
    {
        if (scalar_is_first)
            asc_select_scalar_first_at(site, dst, choices, bits, tensor, extent);
        else
            asc_select_scalar_at(site, dst, choices, tensor, asc_scalar_bits(bits), extent);
    }

    asc_local tensor;
    uint64_t bits;
    bool scalar_is_first = false;
};

template <typename A, typename B>
using ElementOfEither = typename std::conditional_t<is_local_tensor<A>, A, B>::PrimType;

} // namespace asc_compat

namespace AscendC {

struct BinaryDefaultType {};
struct BinaryConfig {
    int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG;

#define ASC_COMPAT_FLEXIBLE_FORMS(name, head, condition, before, after, Params, call)              \
    template <ASC_COMPAT_SPLICE head, const BinaryConfig &config = DEFAULT_BINARY_CONFIG,          \
              typename D, typename A, typename B, std::enable_if_t<(condition), int> = 0>          \
    void name(const LocalTensor<D> &dst, ASC_COMPAT_SPLICE before const A &a, const B &b,          \
              ASC_COMPAT_SPLICE after int32_t count, ASC_CALLER)                                   \
    {                                                                                              \
        const asc_extent extent = asc_extent_count(count);                                         \
        ASC_COMPAT_SOURCES.call;                                                                   \
    }                                                                                              \
    template <ASC_COMPAT_SPLICE head, const BinaryConfig &config = DEFAULT_BINARY_CONFIG,          \
              typename D, typename A, typename B, std::enable_if_t<(condition), int> = 0>          \
    void name(const LocalTensor<D> &dst, ASC_COMPAT_SPLICE before const A &a, const B &b,          \
              ASC_COMPAT_SPLICE after asc_compat::Mask mask, asc_compat::Wide8 repeats,            \
              const Params &params, ASC_CALLER)                                                    \
    {                                                                                              \
        const asc_compat::Repeat extent(isSetMask, mask, repeats, params, site);                   \
        ASC_COMPAT_SOURCES.call;                                                                   \
    }
#define ASC_COMPAT_SOURCES                                                                         \
    asc_compat::TensorAndScalar<asc_compat::ElementOfEither<A, B>>(site, a, b,                     \
                                                                   config.scalarTensorIndex)

// A plain scalar in second place is left to the usual form, unless the caller spells out this one.
#define ASC_COMPAT_FLEXIBLE(name, others, after, call)                                             \
    ASC_COMPAT_FLEXIBLE_FORMS(                                                                     \
        name, (typename T = BinaryDefaultType, ASC_COMPAT_SPLICE others bool isSetMask = true),    \
        asc_compat::is_local_tensor<B>, (), after, UnaryRepeatParams, call)                        \
    ASC_COMPAT_FLEXIBLE_FORMS(                                                                     \
        name, (typename T, ASC_COMPAT_SPLICE others bool isSetMask = true),                        \
        (std::is_same_v<T, BinaryDefaultType> && !asc_compat::is_local_tensor<B>), (), after,      \
        UnaryRepeatParams, call)
#define ASC_COMPAT_FLEXIBLE_ARITHMETIC(name, op)                                                   \
    ASC_COMPAT_FLEXIBLE(name, (), (), compute(site, op, dst.asc, extent))
ASC_COMPAT_WITH_SCALAR(Ands, ASC_AND)
ASC_COMPAT_WITH_SCALAR(Ors, ASC_OR)
ASC_COMPAT_FLEXIBLE_ARITHMETIC(Adds, ASC_ADD)
ASC_COMPAT_FLEXIBLE_ARITHMETIC(Subs, ASC_SUB)
ASC_COMPAT_FLEXIBLE_ARITHMETIC(Muls, ASC_MUL)
ASC_COMPAT_FLEXIBLE_ARITHMETIC(Divs, ASC_DIV)
ASC_COMPAT_FLEXIBLE_ARITHMETIC(Maxs, ASC_MAX)
ASC_COMPAT_FLEXIBLE_ARITHMETIC(Mins, ASC_MIN)
ASC_COMPAT_FLEXIBLE_ARITHMETIC(Ands, ASC_AND)
ASC_COMPAT_FLEXIBLE_ARITHMETIC(Ors, ASC_OR)
ASC_COMPAT_FLEXIBLE(Compares, (typename U = BinaryDefaultType, ), (CMPMODE mode, ),
                    compare(site, mode, dst.asc, extent))
ASC_COMPAT_FLEXIBLE(CompareScalar, (typename U = BinaryDefaultType, ), (CMPMODE mode, ),
                    compare(site, mode, dst.asc, extent))

// Two tensors with no config are the usual Select, which takes the second as a scalar in that mode.
ASC_COMPAT_FLEXIBLE_FORMS(Select,
                          (typename T = BinaryDefaultType, typename U, bool isSetMask = true),
                          !asc_compat::is_local_tensor<A>, (const LocalTensor<U> &bits, ),
                          (SELMODE, ), BinaryRepeatParams, select(site, bits.asc, dst.asc, extent))
template <typename T, typename U, const BinaryConfig &config, typename D, typename M, typename A,
          typename B>
void Select(const LocalTensor<D> &dst, const LocalTensor<M> &bits, const A &a, const B &b, SELMODE,
            int32_t count, ASC_CALLER)
{
    ASC_COMPAT_SOURCES.select(site, bits.asc, dst.asc, asc_extent_count(count));
}

#define ASC_COMPAT_MULS_CAST(name)                                                                 \
    template <typename T = BinaryDefaultType, typename U = BinaryDefaultType,                      \
              const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename A, typename B>          \
    void name(const LocalTensor<half> &dst, const A &a, const B &b, uint32_t count, ASC_CALLER)    \
    {                                                                                              \
        const auto sources = ASC_COMPAT_SOURCES;                                                   \
        asc_scale_cast_at(site, dst.asc, sources.tensor,                                           \
                          __builtin_bit_cast(float, uint32_t(sources.bits)), count);               \
    }
ASC_COMPAT_MULS_CAST(MulsCast)
ASC_COMPAT_MULS_CAST(FusedMulsCast)

#define ASC_COMPAT_WITH_ALGORITHM(name, sources, ...)                                              \
    template <typename T, const name##Config &config>                                              \
    void name(const LocalTensor<T> &dst, ASC_COMPAT_SPLICE sources, int32_t count, ASC_CALLER)     \
    {                                                                                              \
        name<T>(dst, __VA_ARGS__, count, site);                                                    \
    }                                                                                              \
    template <typename T, bool isSetMask, const name##Config &config, typename Params>             \
    void name(const LocalTensor<T> &dst, ASC_COMPAT_SPLICE sources, asc_compat::Mask mask,         \
              asc_compat::Wide8 repeats, const Params &params, ASC_CALLER)                         \
    {                                                                                              \
        name<T, isSetMask>(dst, __VA_ARGS__, mask, repeats, params, site);                         \
    }
ASC_COMPAT_WITH_ALGORITHM(Div, (const LocalTensor<T> &src0, const LocalTensor<T> &src1), src0, src1)
ASC_COMPAT_WITH_ALGORITHM(Exp, (const LocalTensor<T> &src), src)
ASC_COMPAT_WITH_ALGORITHM(Ln, (const LocalTensor<T> &src), src)
ASC_COMPAT_WITH_ALGORITHM(Reciprocal, (const LocalTensor<T> &src), src)
ASC_COMPAT_WITH_ALGORITHM(Rsqrt, (const LocalTensor<T> &src), src)
ASC_COMPAT_WITH_ALGORITHM(Sqrt, (const LocalTensor<T> &src), src)

// These have the count form alone.
#define ASC_COMPAT_OF_TWO_TENSORS(name, ...)                                                       \
    template <typename T, typename U = T, typename A, typename B>                                  \
    void name(const LocalTensor<T> &dst, const LocalTensor<A> &src0, const LocalTensor<B> &src1,   \
              int32_t count, ASC_CALLER)                                                           \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
    }
#define ASC_COMPAT_LANE_BY_LANE(name, op)                                                          \
    ASC_COMPAT_OF_TWO_TENSORS(                                                                     \
        name, static_assert(sizeof(B) == sizeof(T), "the sources' elements are of one size");      \
        asc_binary_at(site, op, dst.asc, src0.asc,                                                 \
                      asc_local_as(src1.asc, asc_compat::dtype_of<T>()), asc_extent_count(count)))
ASC_COMPAT_LANE_BY_LANE(ShiftLeft, ASC_SHIFT_LEFT)
ASC_COMPAT_LANE_BY_LANE(ShiftRight, ASC_SHIFT_RIGHT)
ASC_COMPAT_LANE_BY_LANE(Prelu, ASC_LEAKY_RELU)
ASC_COMPAT_OF_TWO_TENSORS(AbsSub, Sub(dst, src0, src1, count, site), Abs(dst, dst, count, site))
ASC_COMPAT_OF_TWO_TENSORS(FusedAbsSub, AbsSub(dst, src0, src1, count, site))
ASC_COMPAT_OF_TWO_TENSORS(ExpSub, asc_exp_sub_at(site, dst.asc, src0.asc, src1.asc, count))
ASC_COMPAT_OF_TWO_TENSORS(FusedExpSub, ExpSub(dst, src0, src1, count, site))

template <typename T, RoundMode mode>
void Truncate(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, ASC_CALLER)
{
    asc_make_whole_at(site, dst.asc, src.asc, asc_compat::round_mode_of(mode), count);
}

template <typename T>
void Neg(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, ASC_CALLER)
{
    Muls(dst, src, -1, count, site);
}

template <typename T, typename U, typename = std::enable_if_t<sizeof(U) == 2 * sizeof(T)>>
void Abs(const LocalTensor<T> &dst, const LocalTensor<U> &src, int32_t count, ASC_CALLER)
{
    static_assert(std::is_same_v<U, asc_compat::Complex<T>>, "src is of dst's type, or complex");
    asc_modulus_at(site, dst.asc, src.asc, count);
}

template <typename T>
void Duplicate(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count, ASC_CALLER)
{
    asc_duplicate_at(site, dst.asc, asc_scalar_bits(asc_first_element_at(site, src.asc)),
                     asc_extent_count(count));
}

#define ASC_COMPAT_PAIR(name, op)                                                                  \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst0, const LocalTensor<T> &dst1, const LocalTensor<T> &src0,  \
              const LocalTensor<T> &src1, int32_t count, ASC_CALLER)                               \
    {                                                                                              \
        asc_pair_at(site, op, dst0.asc, dst1.asc, src0.asc, &src1.asc, count);                     \
    }
ASC_COMPAT_PAIR(Interleave, ASC_INTERLEAVE)
ASC_COMPAT_PAIR(DeInterleave, ASC_DEINTERLEAVE)
ASC_COMPAT_PAIR(Mull, ASC_MUL_WIDE)

template <typename T>
void DeInterleave(const LocalTensor<T> &even, const LocalTensor<T> &odd, const LocalTensor<T> &src,
                  int32_t count, ASC_CALLER)
{
    asc_pair_at(site, ASC_DEINTERLEAVE, even.asc, odd.asc, src.asc, nullptr, count);
}

} // namespace AscendC

#endif
