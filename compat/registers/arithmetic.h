// Lane-wise arithmetic, comparisons and selection on registers.
#ifndef ASCCPU_COMPAT_REGISTERS_ARITHMETIC_H
#define ASCCPU_COMPAT_REGISTERS_ARITHMETIC_H

#include "masks.h"

namespace AscendC::Reg {

#define ASC_COMPAT_SPECIFIC_MODE(Name, ...)                                                        \
    struct Name##SpecificMode {                                                                    \
        MaskMergeMode mrgMode = MaskMergeMode::ZEROING;                                            \
        __VA_ARGS__                                                                                \
        Name##Algo algo = Name##Algo::INTRINSIC;                                                   \
    }
ASC_COMPAT_SPECIFIC_MODE(Exp);
ASC_COMPAT_SPECIFIC_MODE(Ln);
ASC_COMPAT_SPECIFIC_MODE(Log);
ASC_COMPAT_SPECIFIC_MODE(Log2);
ASC_COMPAT_SPECIFIC_MODE(Log10);
ASC_COMPAT_SPECIFIC_MODE(Div, bool precisionMode = false;);
ASC_COMPAT_SPECIFIC_MODE(Sqrt, bool precisionMode = false;);

} // namespace AscendC::Reg

namespace asc_compat::reg {

template <typename Mode> constexpr asc_inactive inactive_of(const Mode *mode)
{
    return asc_compat::inactive_of(mode->mrgMode);
}
using asc_compat::inactive_of;

constexpr bool flushes(AscendC::Reg::MaskMergeMode)
{
    return false;
}
template <typename Mode> constexpr bool flushes(const Mode *mode)
{
    using Algo = decltype(mode->algo);
    if constexpr (std::is_same_v<Algo, AscendC::DivAlgo>)
        if (mode->algo == Algo::PRECISION_0ULP_FTZ_TRUE)
            return true;
    return mode->algo == Algo::PRECISION_1ULP_FTZ_TRUE;
}

template <asc_vector_op op, auto mode, typename R, typename A, typename B>
ASC_REG_CALL void binary(R &dst, const A &a, const B &b, const vector_bool &mask)
{
    if constexpr (is_pair<R>) {
        ASC_ON_HALVES((binary<op, mode>), dst, a, b, mask);
    } else if constexpr (flushes(mode) && !std::is_integral_v<LaneOf<R>>) {
        asc_reg x = *ASC_RAW(a), y = *ASC_RAW(b);
        asc_reg_flush_subnormals(lane_of<R>, &x);
        asc_reg_flush_subnormals(lane_of<R>, &y);
        asc_reg_binary(op, lane_of<R>, &x, &x, &y, nullptr, ASC_ZEROING);
        asc_reg_flush_subnormals(lane_of<R>, &x);
        asc_reg_move(width_of<R>, ASC_RAW(dst), &x, &mask.asc, inactive_of(mode));
    } else {
        asc_reg_binary(op, lane_of<R>, ASC_RAW(dst), ASC_RAW(a), ASC_RAW(b), &mask.asc,
                       inactive_of(mode));
    }
}

template <auto mode, typename R, typename A, typename B, typename C>
ASC_REG_CALL void mul_add(R &dst, const A &a, const B &b, const C &c, const vector_bool &mask)
{
    static_assert(lane_of<R> != ASC_COMPLEX64 && lane_of<R> != ASC_LANE_COMPLEX32);
    if constexpr (is_pair<R>)
        ASC_ON_HALVES(mul_add<mode>, dst, a, b, c, mask);
    else
        asc_reg_mul_add(lane_of<R>, ASC_RAW(dst), ASC_RAW(a), ASC_RAW(b), ASC_RAW(c), &mask.asc,
                        inactive_of(mode));
}

template <AscendC::CMPMODE mode, typename A, typename B>
ASC_REG_CALL void compare(vector_bool &dst, const A &a, const B &b, const vector_bool &mask)
{
    if constexpr (is_pair<A>)
        ASC_ON_HALVES(compare<mode>, dst, a, b, mask);
    else
        asc_reg_compare(asc_comparison(mode), lane_of<A>, &dst.asc, ASC_RAW(a), ASC_RAW(b),
                        &mask.asc);
}

// The parts of a pair are moved alike, as lanes of half the width.
template <typename R> constexpr unsigned parts_of = sizeof(R) / sizeof(asc_reg);
template <typename R> constexpr unsigned part_width = width_of<R> / parts_of<R>;

template <asc_inactive inactive, typename R, typename A>
ASC_REG_CALL void move(R &dst, const A &src, const asc_reg_mask *mask)
{
    for (unsigned part = 0; part < parts_of<R>; part++)
        asc_reg_move(part_width<R>, ASC_RAW(dst) + part, ASC_RAW(src) + part, mask, inactive);
}

} // namespace asc_compat::reg

namespace AscendC::Reg {

#define ASC_COMPAT_REG_BINARY(name, op)                                                            \
    template <typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename U,            \
              typename = asc_compat::IfRegister<U>>                                                \
    inline void name(U &dst, const U &src0, const U &src1, const MaskReg &mask)                    \
    {                                                                                              \
        asc_compat::reg::binary<op, mode>(dst, src0, src1, mask);                                  \
    }
ASC_COMPAT_REG_BINARY(Add, ASC_ADD)
ASC_COMPAT_REG_BINARY(Sub, ASC_SUB)
ASC_COMPAT_REG_BINARY(Mul, ASC_MUL)
ASC_COMPAT_REG_BINARY(Div, ASC_DIV)
ASC_COMPAT_REG_BINARY(Max, ASC_MAX)
ASC_COMPAT_REG_BINARY(Min, ASC_MIN)
ASC_COMPAT_REG_BINARY(And, ASC_AND)
ASC_COMPAT_REG_BINARY(Or, ASC_OR)
ASC_COMPAT_REG_BINARY(Xor, ASC_XOR)
ASC_COMPAT_REG_BINARY(Prelu, ASC_LEAKY_RELU)

#define ASC_COMPAT_REG_UNARY(name, op)                                                             \
    template <typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename U,            \
              typename = asc_compat::IfRegister<U>>                                                \
    inline void name(U &dst, const U &src, const MaskReg &mask)                                    \
    {                                                                                              \
        asc_compat::reg::binary<op, mode>(dst, src, src, mask);                                    \
    }
ASC_COMPAT_REG_UNARY(Abs, ASC_ABS)
ASC_COMPAT_REG_UNARY(Relu, ASC_RELU)
ASC_COMPAT_REG_UNARY(Not, ASC_NOT)
ASC_COMPAT_REG_UNARY(Exp, ASC_EXP)
ASC_COMPAT_REG_UNARY(Sqrt, ASC_SQRT)
ASC_COMPAT_REG_UNARY(Ln, ASC_LN)
ASC_COMPAT_REG_UNARY(Log, ASC_LN)
ASC_COMPAT_REG_UNARY(Log2, ASC_LOG2)
ASC_COMPAT_REG_UNARY(Log10, ASC_LOG10)

#define ASC_COMPAT_REG_WITH_SCALAR(name, op)                                                       \
    template <typename T = DefaultType, typename U, MaskMergeMode mode = MaskMergeMode::ZEROING,   \
              typename S>                                                                          \
    inline void name(S &dst, const S &src, U scalar, const MaskReg &mask)                          \
    {                                                                                              \
        asc_compat::reg::binary<op, mode>(dst, src, asc_compat::Splat<S>(scalar), mask);           \
    }
ASC_COMPAT_REG_WITH_SCALAR(Adds, ASC_ADD)
ASC_COMPAT_REG_WITH_SCALAR(Muls, ASC_MUL)
ASC_COMPAT_REG_WITH_SCALAR(Maxs, ASC_MAX)
ASC_COMPAT_REG_WITH_SCALAR(Mins, ASC_MIN)
ASC_COMPAT_REG_WITH_SCALAR(ShiftLefts, ASC_SHIFT_LEFT)
ASC_COMPAT_REG_WITH_SCALAR(ShiftRights, ASC_SHIFT_RIGHT)
ASC_COMPAT_REG_WITH_SCALAR(LeakyRelu, ASC_LEAKY_RELU)

#define ASC_COMPAT_REG_SHIFT(name, op)                                                             \
    template <typename T = DefaultType, typename U = DefaultType,                                  \
              MaskMergeMode mode = MaskMergeMode::ZEROING, typename S, typename V>                 \
    inline void name(S &dst, const S &src, const V &counts, const MaskReg &mask)                   \
    {                                                                                              \
        asc_compat::reg::binary<op, mode>(dst, src, counts, mask);                                 \
    }
ASC_COMPAT_REG_SHIFT(ShiftLeft, ASC_SHIFT_LEFT)
ASC_COMPAT_REG_SHIFT(ShiftRight, ASC_SHIFT_RIGHT)

// Those below have the same template parameters, and some an older name as well.
#define ASC_COMPAT_REG_CALL                                                                        \
    template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U>   \
    inline void
#define ASC_COMPAT_REG_SYNONYM(name, same)                                                         \
    ASC_COMPAT_REG_CALL name(U &dst, const U &src0, const U &src1, const MaskReg &mask)            \
    {                                                                                              \
        same<T, mode>(dst, src0, src1, mask);                                                      \
    }

ASC_COMPAT_REG_CALL Neg(U &dst, const U &src, const MaskReg &mask)
{
    Muls<T, int, mode>(dst, src, -1, mask);
}
ASC_COMPAT_REG_CALL MulAddDst(U &dst, const U &src0, const U &src1, const MaskReg &mask)
{
    asc_compat::reg::mul_add<mode>(dst, src0, src1, dst, mask);
}
ASC_COMPAT_REG_CALL MulDstAdd(U &dst, const U &src0, const U &src1, const MaskReg &mask)
{
    asc_compat::reg::mul_add<mode>(dst, dst, src0, src1, mask);
}
ASC_COMPAT_REG_CALL AbsSub(U &dst, const U &src0, const U &src1, const MaskReg &mask)
{
    U difference;
    Sub(difference, src0, src1, mask);
    Abs<T, mode>(dst, difference, mask);
}
ASC_COMPAT_REG_SYNONYM(Mula, MulAddDst)
ASC_COMPAT_REG_SYNONYM(FusedMulDstAdd, MulDstAdd)
ASC_COMPAT_REG_SYNONYM(FusedAbsSub, AbsSub)

template <typename T = DefaultType, typename U, MaskMergeMode mode = MaskMergeMode::ZEROING,
          typename S>
inline void Axpy(S &dst, const S &src, U scalar, const MaskReg &mask)
{
    asc_compat::reg::mul_add<mode>(dst, src, asc_compat::Splat<S>(scalar), dst, mask);
}

// The moduli of complex numbers. Those of one register fill the lower half of dst.
template <typename T = DefaultType, typename U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename S, typename V,
          typename = std::enable_if_t<
              std::is_same_v<asc_compat::LaneOf<V>, asc_compat::Complex<asc_compat::LaneOf<S>>>>>
void Abs(S &dst, const V &src, const MaskReg &mask)
{
    V moduli;
    asc_compat::reg::binary<ASC_ABS, MaskMergeMode::ZEROING>(moduli, src, src, mask);
    if constexpr (asc_compat::is_pair<V>)
        asc_compat::reg::move<asc_compat::inactive_of(mode)>(dst, moduli, &mask.asc);
    else
        asc_reg_pack(asc_compat::width_of<S>, ASC_RAW(dst), ASC_RAW(moduli), false);
}

template <typename T = DefaultType, typename U>
void Mull(U &low, U &high, const U &src0, const U &src1, const MaskReg &mask)
{
    static_assert(asc_compat::width_of<U> == 4, "Mull takes int32_t or uint32_t");
    asc_reg_mul_wide(asc_compat::lane_of<U>, ASC_RAW(low), ASC_RAW(high), ASC_RAW(src0),
                     ASC_RAW(src1), &mask.asc);
}

#define ASC_COMPAT_REG_CARRY(name, chained, subtract)                                              \
    template <typename T = DefaultType, typename U>                                                \
    void name(MaskReg &carry, U &dst, const U &a, const U &b, const MaskReg &mask)                 \
    {                                                                                              \
        asc_reg_add_carry(subtract, &carry.asc, ASC_RAW(dst), ASC_RAW(a), ASC_RAW(b), nullptr,     \
                          &mask.asc);                                                              \
    }                                                                                              \
    template <typename T = DefaultType, typename U>                                                \
    void chained(MaskReg &carry, U &dst, const U &a, const U &b, const MaskReg &in,                \
                 const MaskReg &mask)                                                              \
    {                                                                                              \
        asc_reg_add_carry(subtract, &carry.asc, ASC_RAW(dst), ASC_RAW(a), ASC_RAW(b), &in.asc,     \
                          &mask.asc);                                                              \
    }
ASC_COMPAT_REG_CARRY(Add, AddC, false)
ASC_COMPAT_REG_CARRY(Sub, SubC, true)
ASC_COMPAT_REG_CARRY(AddCarryOut, AddCarryOuts, false)
ASC_COMPAT_REG_CARRY(SubCarryOut, SubCarryOuts, true)

template <typename T = DefaultType, CMPMODE mode = CMPMODE::EQ, typename U>
inline void Compare(MaskReg &dst, const U &src0, const U &src1, const MaskReg &mask)
{
    asc_compat::reg::compare<mode>(dst, src0, src1, mask);
}
template <typename T = DefaultType, CMPMODE mode = CMPMODE::EQ, typename U, typename S>
inline void Compares(MaskReg &dst, const U &src, S scalar, const MaskReg &mask)
{
    asc_compat::reg::compare<mode>(dst, src, asc_compat::Splat<U>(scalar), mask);
}
template <typename T = DefaultType, CMPMODE mode = CMPMODE::EQ, typename U, typename S>
inline void CompareScalar(MaskReg &dst, const U &src, S scalar, const MaskReg &mask)
{
    Compares<T, mode>(dst, src, scalar, mask);
}

template <typename T = DefaultType, typename U, typename = asc_compat::IfRegister<U>>
ASC_REG_CALL void Select(U &dst, const U &src0, const U &src1, const MaskReg &mask)
{
    for (unsigned part = 0; part < asc_compat::reg::parts_of<U>; part++)
        asc_reg_select(asc_compat::reg::part_width<U>, ASC_RAW(dst) + part, ASC_RAW(src0) + part,
                       ASC_RAW(src1) + part, &mask.asc);
}

} // namespace AscendC::Reg

#endif
