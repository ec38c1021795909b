// RegTensor and MaskReg, the compiler's own types under them, and the calls' options.
#ifndef ASCCPU_COMPAT_REGISTERS_TYPES_H
#define ASCCPU_COMPAT_REGISTERS_TYPES_H

#include "../950/modes.h"
#include "../kernel/compare.h"
#include "../kernel/elementwise.h"
#include "../kernel/minifloats.h"

#include <asccpu/reg.h>

// Where the compiler reports every access to the checker, a register's own must stay out of it.
#ifdef ASC_INSTRUMENTED
#define ASC_REG_CALL inline __attribute__((noinline, no_sanitize("thread")))
#else
#define ASC_REG_CALL inline
#endif

#define __simd_vf__
#define __simd_callee__
#define __no_simd_vf_fusion__
#define __VEC_SCOPE__ if (const asc_compat::VectorScope asc_vector_scope; true)

namespace asc_compat {

struct VectorScope {
    ASC_REG_CALL VectorScope() { asc_reg_scope_begin(); }
    ASC_REG_CALL VectorScope(const VectorScope &) { asc_reg_scope_begin(); }
    VectorScope &operator=(const VectorScope &) = default;
    ASC_REG_CALL ~VectorScope() { asc_reg_scope_end(); }
};

template <typename T> struct Vector {
    using RegType = Vector;
    using Lane = T;
    Vector() = default;
    // As between the compiler's vector types, a cast keeps the bits.
    template <typename Other, typename = typename Other::RegType::Lane>
    explicit Vector(const Other &other) : asc(*(const asc_reg *)&other)
    {
    }
    asc_reg asc;
};

template <typename T> constexpr asc_lane lane_type()
{
    if constexpr (minifloat_of<T> != asc_minifloat{})
        return minifloat_of<T>;
    else if constexpr (std::is_same_v<T, int4x2_t> || std::is_same_v<T, int4b_t>)
        return ASC_LANE_INT4;
    else if constexpr (std::is_same_v<T, complex32>)
        return ASC_LANE_COMPLEX32;
    else if constexpr (std::is_same_v<T, complex64>)
        return ASC_COMPLEX64;
    else
        return dtype_of<T>();
}

// A register is any struct that names its RegType and holds nothing but one or two of them.
template <typename R> using LaneOf = typename R::RegType::Lane;
template <typename R> constexpr asc_lane lane_of = lane_type<LaneOf<R>>();
template <typename R> constexpr unsigned width_of = sizeof(LaneOf<R>);
template <typename R> constexpr bool is_pair = sizeof(R) == 2 * sizeof(asc_reg);
template <typename R, typename = void> constexpr bool is_register = false;
template <typename R> constexpr bool is_register<R, std::void_t<LaneOf<R>>> = true;
template <typename R> using IfRegister = std::enable_if_t<is_register<R>>;
template <typename R> using IfScalar = std::enable_if_t<!is_register<R>>;

// Sources lose their const too, which the C calls give back.
#define ASC_RAW(reg) ((asc_reg *)&(reg))

} // namespace asc_compat

struct vector_bool {
    // Published kernels use a mask that they never set, as one of all lanes.
    ASC_REG_CALL vector_bool() { asc_reg_fill(1, &asc, 1, nullptr, ASC_ZEROING); }
    asc_reg_mask asc;
};
struct vector_align {
    asc_reg_tail asc{};
};
struct vector_address {
    int32_t bytes = 0;
};

namespace AscendC::Reg {

using MaskReg = vector_bool;
using UnalignReg = vector_align;
using UnalignRegForLoad = vector_align;
using UnalignRegForStore = vector_align;
using AddrReg = vector_address;
using AscendC::ClearSpr, AscendC::GetSpr;

struct RegTrait {
    int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne{1}, RegTraitNumTwo{2};

template <typename Lane> struct TypeGet {
    using T = asc_compat::Vector<Lane>;
};

// A __simd_vf__ function can be called like any other, so its registers mark where it ends.
// Of a pair, reg[0] has the low half of each element and reg[1] the high half.
template <typename T, const RegTrait &regTrait = RegTraitNumOne>
struct RegTensor : private asc_compat::VectorScope {
    using ActualT = T;
    using RegType = asc_compat::Vector<T>;
    static constexpr RegTrait trait = regTrait;
    static constexpr int REG_NUM = trait.REG_NUM;

    RegTensor() {} // NOLINT(modernize-use-equals-default): `{}` must not clear it
    operator RegType &() { return reg[0]; }

    RegType reg[REG_NUM];
};

struct DefaultType {};
enum class RegLayout { UNKNOWN = -1, ZERO, ONE, TWO, THREE };
enum class SatMode { UNKNOWN = -1, NO_SAT, SAT };
enum class MaskMergeMode { UNKNOWN, MERGING, ZEROING };
enum class HighLowPart { LOWEST, HIGHEST };

} // namespace AscendC::Reg

namespace AscendC {
namespace MicroAPI = Reg;
constexpr uint32_t VECTOR_REG_WIDTH = ASC_REG_BYTES, VECTOR_REG_WIDTH_2XVL = 2 * ASC_REG_BYTES;
} // namespace AscendC

namespace asc_compat {

constexpr asc_inactive inactive_of(AscendC::Reg::MaskMergeMode mode)
{
    return mode == AscendC::Reg::MaskMergeMode::MERGING ? ASC_MERGING : ASC_ZEROING;
}

// A pair as two plain registers, of its first elements and of its last.
template <typename R> struct Halves {
    Halves() = default;
    explicit ASC_REG_CALL Halves(const R &pair)
    {
        asc_reg_interleave(width_of<R> / 2, &of[0].asc, &of[1].asc, ASC_RAW(pair),
                           ASC_RAW(pair) + 1);
    }
    ASC_REG_CALL void put(R &pair) const
    {
        asc_reg_deinterleave(width_of<R> / 2, ASC_RAW(pair), ASC_RAW(pair) + 1, &of[0].asc,
                             &of[1].asc);
    }
    Vector<LaneOf<R>> of[2];
};

template <> struct Halves<vector_bool> {
    Halves() = default;
    explicit ASC_REG_CALL Halves(const vector_bool &mask)
    {
        asc_reg_unpack(1, false, &of[0].asc, &mask.asc, false);
        asc_reg_unpack(1, false, &of[1].asc, &mask.asc, true);
    }
    ASC_REG_CALL void put(vector_bool &mask) const
    {
        asc_reg_every_other(1, &mask.asc, &of[0].asc, false);
        asc_reg_every_other(1, &mask.asc.chunks[ASC_REG_CHUNKS / 2], &of[1].asc, false);
    }
    vector_bool of[2];
};

// call(dst, operands...) on each half.
template <typename Call, typename R, typename... Operands>
void on_halves(Call call, R &dst, const Operands &...operands)
{
    Halves<R> result(dst);
    [&](const auto &...halves) {
        call(result.of[0], halves.of[0]...);
        call(result.of[1], halves.of[1]...);
    }(Halves<Operands>(operands)...);
    result.put(dst);
}
#define ASC_ON_HALVES(function, ...)                                                               \
    asc_compat::on_halves([](auto &...halves) { function(halves...); }, __VA_ARGS__)

template <typename R, typename Scalar> uint64_t lane_bits(const Scalar &value)
{
    using T = LaneOf<R>;
    if constexpr (std::is_class_v<T> && sizeof(T) == 1 && sizeof(Scalar) == 1)
        return bits_of(value);
    else if constexpr (lane_of<R> == ASC_LANE_INT4)
        return static_cast<uint8_t>(value);
    else
        return bits_of(static_cast<T>(value));
}

// A register like R, with a scalar in every lane.
template <typename R> struct Splat {
    using RegType = typename R::RegType;
    template <typename Scalar> explicit ASC_REG_CALL Splat(const Scalar &value)
    {
        constexpr unsigned count = sizeof(R) / sizeof(asc_reg), width = width_of<R> / count;
        const uint64_t bits = lane_bits<R>(value);
        for (unsigned part = 0; part < count; part++)
            asc_reg_fill(width, &parts[part], bits >> 8 * width * part, nullptr, ASC_ZEROING);
    }
    asc_reg parts[sizeof(R) / sizeof(asc_reg)];
};

} // namespace asc_compat

#endif
