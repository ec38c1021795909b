// The high-level calls that only the 950 has.
#ifndef ASCCPU_COMPAT_LIBRARY_FUNCTIONS_950_H
#define ASCCPU_COMPAT_LIBRARY_FUNCTIONS_950_H

#include "functions.h"

namespace asc_compat {

// If both are tensors, the config says which one's first element is the scalar.
template <typename A, typename B>
Sources tensor_and_scalar(const A &a, const B &b, int8_t scalar_index)
{
    if constexpr (!std::is_convertible_v<A, AnyLocal>)
        return {{source_of<typename B::PrimType>(a), asc_source_tensor(b.asc)}};
    else if constexpr (!std::is_convertible_v<B, AnyLocal>)
        return {{asc_source_tensor(a.asc), source_of<typename A::PrimType>(b)}};
    else if (scalar_index == 0)
        return {{asc_source_element(a.asc), asc_source_tensor(b.asc)}};
    else
        return {{asc_source_tensor(a.asc), asc_source_element(b.asc)}};
}

inline void sort_values(Site site, AnyLocal dst, AnyLocal dst_index, AnyLocal src,
                        AnyLocal src_index, uint32_t count, bool descends)
{
    const asc_top_k_params params = {dst.asc, src.asc, dst_index.asc, src_index.asc, {},   1,
                                     count,   count,   count,         !descends,     true, {}};
    asc_top_k_at(site, ASC_CALL_SORT, &params, nullptr);
}

} // namespace asc_compat

namespace AscendC {

#define ASC_COMPAT_CONFIG(name, constant)                                                          \
    struct name##Config {                                                                          \
        bool isReuseSource = false;                                                                \
        int8_t scalarTensorIndex = 1;                                                              \
    };                                                                                             \
    inline constexpr name##Config DEFAULT_##constant##_CONFIG{};

#define ASC_COMPAT_CONFIGURED(name, constant, operands, ...)                                       \
    ASC_COMPAT_CONFIG(name, constant)                                                              \
    ASC_COMPAT_LIBRARY_CALL(                                                                       \
        (const name##Config &config = DEFAULT_##constant##_CONFIG, typename T, typename U), name,  \
        (const LocalTensor<T> &dst, ASC_COMPAT_SPLICE operands), (uint32_t count),                 \
        asc_compat::function(site, ASC_CALL_##constant, dst, {{__VA_ARGS__}}, count,               \
                             asc_compat::Temporary(buffer)))
#define ASC_COMPAT_CONFIGURED_OF_ONE(name, constant)                                               \
    ASC_COMPAT_CONFIGURED(name, constant, (const LocalTensor<U> &src), asc_source_tensor(src.asc))
#define ASC_COMPAT_CONFIGURED_OF_TWO(name, constant)                                               \
    ASC_COMPAT_CONFIGURED(name, constant,                                                          \
                          (const LocalTensor<U> &src0, const LocalTensor<U> &src1),                \
                          asc_source_tensor(src0.asc), asc_source_tensor(src1.asc))
ASC_COMPAT_CONFIGURED_OF_ONE(BitwiseNot, BITWISE_NOT)
ASC_COMPAT_CONFIGURED_OF_ONE(IsInf, IS_INF)
ASC_COMPAT_CONFIGURED_OF_ONE(IsNan, IS_NAN)
ASC_COMPAT_CONFIGURED_OF_ONE(LogicalNot, LOGICAL_NOT)
ASC_COMPAT_CONFIGURED_OF_ONE(Rint, RINT)
ASC_COMPAT_CONFIGURED_OF_TWO(BitwiseAnd, BITWISE_AND)
ASC_COMPAT_CONFIGURED_OF_TWO(BitwiseOr, BITWISE_OR)
ASC_COMPAT_CONFIGURED_OF_TWO(BitwiseXor, BITWISE_XOR)
ASC_COMPAT_CONFIGURED_OF_TWO(LogicalAnd, LOGICAL_AND)
ASC_COMPAT_CONFIGURED_OF_TWO(LogicalOr, LOGICAL_OR)
ASC_COMPAT_CONFIGURED_OF_TWO(LogicalXor, LOGICAL_XOR)
ASC_COMPAT_CONFIGURED(
    Fma, FMA, (const LocalTensor<U> &src0, const LocalTensor<U> &src1, const LocalTensor<U> &src2),
    asc_source_tensor(src0.asc), asc_source_tensor(src1.asc), asc_source_tensor(src2.asc))
ASC_COMPAT_OF_TWO(Hypot, ASC_CALL_HYPOT)

#define ASC_COMPAT_LOGICAL_WITH_SCALAR(name, constant, call)                                       \
    ASC_COMPAT_CONFIG(name, constant)                                                              \
    template <const name##Config &config = DEFAULT_##constant##_CONFIG, typename T, typename U,    \
              typename S>                                                                          \
    void name(const LocalTensor<T> &dst, const U &src0, const S &src1, uint32_t count, ASC_CALLER) \
    {                                                                                              \
        asc_compat::function(site, call, dst,                                                      \
                             asc_compat::tensor_and_scalar(src0, src1, config.scalarTensorIndex),  \
                             count);                                                               \
    }
ASC_COMPAT_LOGICAL_WITH_SCALAR(LogicalAnds, LOGICAL_ANDS, ASC_CALL_LOGICAL_AND)
ASC_COMPAT_LOGICAL_WITH_SCALAR(LogicalOrs, LOGICAL_ORS, ASC_CALL_LOGICAL_OR)

template <typename T, typename U>
void IsFinite(const LocalTensor<U> &dst, const LocalTensor<T> &src, uint32_t count, ASC_CALLER)
{
    asc_compat::function(site, ASC_CALL_IS_FINITE, dst, {{asc_source_tensor(src.asc)}}, count);
}

ASC_COMPAT_CONFIG(SinCos, SINCOS)
ASC_COMPAT_LIBRARY_CALL((const SinCosConfig &config = DEFAULT_SINCOS_CONFIG, typename T), SinCos,
                        (const LocalTensor<T> &sines, const LocalTensor<T> &cosines,
                         const LocalTensor<T> &src),
                        (uint32_t count), Sin(sines, src, buffer, count, site),
                        Cos(cosines, src, buffer, count, site))

ASC_COMPAT_CONFIG(Clamp, CLAMP)
template <const ClampConfig &config = DEFAULT_CLAMP_CONFIG, typename T, typename U, typename S>
void Clamp(const LocalTensor<T> &dst, const LocalTensor<T> &src, const U &least, const S &most,
           uint32_t count, ASC_CALLER)
{
    using asc_compat::source_of;
    asc_compat::function(site, ASC_CALL_CLAMP, dst,
                         {{source_of<T>(src), source_of<T>(least), source_of<T>(most)}}, count);
}

template <typename T, typename U, typename S, typename V>
void Where(const LocalTensor<T> &dst, const U &src0, const S &src1, const LocalTensor<V> &condition,
           uint32_t count, ASC_CALLER)
{
    using asc_compat::source_of;
    const asc_filter_params params = {
        dst.asc, condition.asc, source_of<T>(src0), source_of<T>(src1), 1, count, count, 0, 0, 0,
        {}};
    asc_filter_at(site, ASC_CALL_WHERE, &params, nullptr);
}

inline constexpr SortConfig DEFAULT_SORT_CONFIG{};
ASC_COMPAT_LIBRARY_CALL((typename T, bool isReuseSource = false,
                         const SortConfig &config = DEFAULT_SORT_CONFIG),
                        Sort, (const LocalTensor<T> &dst, const LocalTensor<T> &src),
                        (uint32_t count), (void)buffer,
                        asc_compat::sort_values(site, dst, {}, src, {}, count, config.isDescend))
ASC_COMPAT_LIBRARY_CALL(
    (typename T, bool isReuseSource = false, const SortConfig &config = DEFAULT_SORT_CONFIG), Sort,
    (const LocalTensor<T> &dst, const LocalTensor<uint32_t> &dst_index, const LocalTensor<T> &src),
    (uint32_t count), (void)buffer,
    asc_compat::sort_values(site, dst, dst_index, src, {}, count, config.isDescend))
ASC_COMPAT_LIBRARY_CALL((typename T, typename U, bool isReuseSource = false,
                         const SortConfig &config = DEFAULT_SORT_CONFIG),
                        Sort,
                        (const LocalTensor<T> &dst, const LocalTensor<U> &dst_index,
                         const LocalTensor<T> &src, const LocalTensor<U> &src_index),
                        (uint32_t count), (void)buffer,
                        asc_compat::sort_values(site, dst, dst_index, src, src_index, count,
                                                config.isDescend))

using PhiloxKey = uint32_t[2];
using PhiloxCounter = uint32_t[4];
struct PhiloxRandomParams {
    uint32_t stride, row, column;
};

template <uint16_t Rounds = 7, typename T>
void PhiloxRandom(const LocalTensor<T> &dst, const PhiloxKey &key, const PhiloxCounter &counter,
                  const PhiloxRandomParams &shape, ASC_CALLER)
{
    const asc_philox_params params = {{key[0], key[1]},
                                      {counter[0], counter[1], counter[2], counter[3]},
                                      Rounds,
                                      shape.row,
                                      shape.column,
                                      shape.stride,
                                      {}};
    asc_philox_at(site, dst.asc, &params);
}
template <uint16_t Rounds = 7, typename T>
void PhiloxRandom(const LocalTensor<T> &dst, const PhiloxKey &key, const PhiloxCounter &counter,
                  uint16_t count, ASC_CALLER)
{
    PhiloxRandom<Rounds>(dst, key, counter, PhiloxRandomParams{count, 1, count}, site);
}

// The call is given the shapes again, so the tiling holds only their rank.
struct BroadcastTiling {
    uint32_t oriRank, rank;
};

template <typename T, int constRank = -1, uint32_t *constDstShape = nullptr,
          uint32_t *constSrcShape = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t *, const uint32_t *, bool,
                            BroadcastTiling &tiling)
{
    tiling = {rank, rank};
}

template <typename T, int constRank = -1, uint32_t *constDstShape = nullptr,
          uint32_t *constSrcShape = nullptr, bool constSrcInnerPad = false>
void Broadcast(const LocalTensor<T> &dst, const LocalTensor<T> &src, const uint32_t *dst_shape,
               const uint32_t *src_shape, const BroadcastTiling *tiling, ASC_CALLER)
{
    asc_repeat_axes_at(site, dst.asc, src.asc, tiling->oriRank, dst_shape, src_shape, nullptr);
}

} // namespace AscendC

#endif
