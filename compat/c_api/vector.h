// The vector calls of Ascend C's interface for C.
#ifndef ASCCPU_COMPAT_C_API_VECTOR_H
#define ASCCPU_COMPAT_C_API_VECTOR_H

#include "../intrinsics/address_lists.h"
#include "../kernel/kernel.h"
#include "operands.h"

#include <asccpu/asccpu.h>

// Our own shorthands of the same names give way.
#undef asc_abs
#undef asc_add
#undef asc_and
#undef asc_axpy
#undef asc_brcb
#undef asc_div
#undef asc_duplicate
#undef asc_exp
#undef asc_gather
#undef asc_max
#undef asc_min
#undef asc_mul
#undef asc_mul_add
#undef asc_not
#undef asc_or
#undef asc_relu
#undef asc_select
#undef asc_sqrt
#undef asc_sub
#undef asc_transpose

#define ASC_C_UNARY(name, op)                                                                      \
    ASC_C_FORMS(name, 2, (typename T), (T * dst, const T *src),                                    \
                asc_unary_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), extent))
ASC_C_UNARY(asc_abs, ASC_ABS)
ASC_C_UNARY(asc_exp, ASC_EXP)
ASC_C_UNARY(asc_log, ASC_LN)
ASC_C_UNARY(asc_not, ASC_NOT)
ASC_C_UNARY(asc_rcp, ASC_RECIPROCAL)
ASC_C_UNARY(asc_relu, ASC_RELU)
ASC_C_UNARY(asc_rsqrt, ASC_RSQRT)
ASC_C_UNARY(asc_sqrt, ASC_SQRT)

#define ASC_C_BINARY(name, function, op)                                                           \
    ASC_C_FORMS(                                                                                   \
        name, 3, (typename T, typename U), (T * dst, const U *src0, const U *src1),                \
        function(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src0), ASC_C_LOCAL(src1), extent))
ASC_C_BINARY(asc_add, asc_binary_at, ASC_ADD)
ASC_C_BINARY(asc_sub, asc_binary_at, ASC_SUB)
ASC_C_BINARY(asc_mul, asc_binary_at, ASC_MUL)
ASC_C_BINARY(asc_div, asc_binary_at, ASC_DIV)
ASC_C_BINARY(asc_max, asc_binary_at, ASC_MAX)
ASC_C_BINARY(asc_min, asc_binary_at, ASC_MIN)
ASC_C_BINARY(asc_and, asc_binary_at, ASC_AND)
ASC_C_BINARY(asc_or, asc_binary_at, ASC_OR)
ASC_C_BINARY(asc_fma, asc_binary_at, ASC_MUL_ADD)
ASC_C_BINARY(asc_add_relu, asc_compound_at, ASC_ADD_RELU)
ASC_C_BINARY(asc_sub_relu, asc_compound_at, ASC_SUB_RELU)
ASC_C_BINARY(asc_mul_add, asc_compound_at, ASC_SCALE_ADD)
ASC_C_BINARY(asc_mul_add_relu, asc_compound_at, ASC_SCALE_ADD_RELU)
ASC_C_BINARY(asc_select, asc_select_with_register_at,
             asc_register_use(AscendC::SELMODE::VSEL_CMPMASK_SPR))

#define ASC_C_WITH_SCALAR(name, op, scalar)                                                        \
    ASC_C_FORMS(name, 2, (typename T, typename U),                                                 \
                (T * dst, const U *src, asc_compat::Given<U> value),                               \
                asc_binary_scalar_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src),                 \
                                     asc_compat::scalar_of<U>(scalar), extent))
ASC_C_WITH_SCALAR(asc_add_scalar, ASC_ADD, value)
ASC_C_WITH_SCALAR(asc_sub_scalar, ASC_ADD, -value)
ASC_C_WITH_SCALAR(asc_mul_scalar, ASC_MUL, value)
ASC_C_WITH_SCALAR(asc_max_scalar, ASC_MAX, value)
ASC_C_WITH_SCALAR(asc_min_scalar, ASC_MIN, value)
ASC_C_WITH_SCALAR(asc_axpy, ASC_MUL_ADD, value)
ASC_C_WITH_SCALAR(asc_leakyrelu, ASC_LEAKY_RELU, value)
ASC_C_WITH_SCALAR(asc_shiftleft, ASC_SHIFT_LEFT, value)
ASC_C_WITH_SCALAR(asc_shiftright, ASC_SHIFT_RIGHT, value)
ASC_C_WITH_SCALAR(asc_shiftright_round, ASC_SHIFT_RIGHT_ROUNDED, value)

ASC_C_FORMS(asc_duplicate, 1, (typename T), (T * dst, asc_compat::Given<T> value),
            asc_duplicate_at(site, ASC_C_LOCAL(dst), asc_compat::scalar_of(value), extent))

// The parameter T only keeps these from being compiled until they are used.
#define ASC_C_CAST(name, From, To, mode)                                                           \
    ASC_C_FORMS(name, 2, (typename T = void), (To * dst, const From *src),                         \
                asc_cast_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), mode, extent))
#define ASC_C_ROUNDED_CASTS(name, From, To)                                                        \
    ASC_C_CAST(name##_rn, From, To, ASC_CAST_RINT)                                                 \
    ASC_C_CAST(name##_rna, From, To, ASC_CAST_ROUND)                                               \
    ASC_C_CAST(name##_rd, From, To, ASC_CAST_FLOOR)                                                \
    ASC_C_CAST(name##_ru, From, To, ASC_CAST_CEIL)                                                 \
    ASC_C_CAST(name##_rz, From, To, ASC_CAST_TRUNC)
ASC_C_CAST(asc_bfloat162float, bfloat16_t, float, ASC_CAST_NONE)
ASC_C_CAST(asc_float2half, float, half, ASC_CAST_NONE)
ASC_C_CAST(asc_float2half_ro, float, half, ASC_CAST_ODD)
ASC_C_CAST(asc_half2float, half, float, ASC_CAST_NONE)
ASC_C_CAST(asc_half2int8, half, int8_t, ASC_CAST_NONE)
ASC_C_CAST(asc_half2uint8, half, uint8_t, ASC_CAST_NONE)
ASC_C_CAST(asc_int82half, int8_t, half, ASC_CAST_NONE)
ASC_C_CAST(asc_uint82half, uint8_t, half, ASC_CAST_NONE)
ASC_C_CAST(asc_int162half, int16_t, half, ASC_CAST_NONE)
ASC_C_CAST(asc_int162float, int16_t, float, ASC_CAST_NONE)
ASC_C_CAST(asc_int322float, int32_t, float, ASC_CAST_NONE)
ASC_C_CAST(asc_deq_int322half, int32_t, half, ASC_CAST_NONE)
ASC_C_CAST(asc_int322int16, int32_t, int16_t, ASC_CAST_NONE)
ASC_C_CAST(asc_int322int64, int32_t, int64_t, ASC_CAST_NONE)
ASC_C_CAST(asc_int642int32, int64_t, int32_t, ASC_CAST_NONE)
ASC_C_ROUNDED_CASTS(asc_bfloat162int32, bfloat16_t, int32_t)
ASC_C_ROUNDED_CASTS(asc_float2bfloat16, float, bfloat16_t)
ASC_C_ROUNDED_CASTS(asc_float2float, float, float)
ASC_C_ROUNDED_CASTS(asc_float2half, float, half)
ASC_C_ROUNDED_CASTS(asc_float2int16, float, int16_t)
ASC_C_ROUNDED_CASTS(asc_float2int32, float, int32_t)
ASC_C_ROUNDED_CASTS(asc_float2int64, float, int64_t)
ASC_C_ROUNDED_CASTS(asc_half2int8, half, int8_t)
ASC_C_ROUNDED_CASTS(asc_half2uint8, half, uint8_t)
ASC_C_ROUNDED_CASTS(asc_half2int16, half, int16_t)
ASC_C_ROUNDED_CASTS(asc_half2int32, half, int32_t)
ASC_C_ROUNDED_CASTS(asc_int162half, int16_t, half)
ASC_C_ROUNDED_CASTS(asc_int322float, int32_t, float)
ASC_C_ROUNDED_CASTS(asc_int642float, int64_t, float)

#define ASC_C_REDUCE(name, call)                                                                   \
    ASC_C_FORMS(name, REDUCE, (typename T), (T * dst, const T *src), call)
#define ASC_C_REDUCE_BLOCKS(name, op)                                                              \
    ASC_C_REDUCE(name, asc_reduce_blocks_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), extent))
#define ASC_C_REDUCE_REPEATS(name, op, order)                                                      \
    ASC_C_REDUCE(                                                                                  \
        name, asc_reduce_repeats_at(site, op, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), order, extent))
ASC_C_REDUCE(asc_pair_reduce_sum,
             asc_reduce_pairs_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), extent))
ASC_C_REDUCE_BLOCKS(asc_datablock_reduce_sum, ASC_ADD)
ASC_C_REDUCE_BLOCKS(asc_datablock_reduce_max, ASC_MAX)
ASC_C_REDUCE_BLOCKS(asc_datablock_reduce_min, ASC_MIN)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_sum, ASC_ADD, ASC_ONLY_VALUE)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_max_value_index, ASC_MAX, ASC_VALUE_INDEX)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_max_index_value, ASC_MAX, ASC_INDEX_VALUE)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_max_only_value, ASC_MAX, ASC_ONLY_VALUE)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_max_only_index, ASC_MAX, ASC_ONLY_INDEX)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_min_value_index, ASC_MIN, ASC_VALUE_INDEX)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_min_index_value, ASC_MIN, ASC_INDEX_VALUE)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_min_only_value, ASC_MIN, ASC_ONLY_VALUE)
ASC_C_REDUCE_REPEATS(asc_repeat_reduce_min_only_index, ASC_MIN, ASC_ONLY_INDEX)

// Into bits, into the compare register, and against a scalar.
#define ASC_C_COMPARE(name, how)                                                                   \
    template <typename T>                                                                          \
    void name(uint8_t *bits, const T *src0, const T *src1, uint8_t times, ASC_C_STRIDES_3,         \
              ASC_CALLER)                                                                          \
    {                                                                                              \
        asc_compare_at(site, ASC_C_LOCAL(bits), ASC_C_LOCAL(src0), ASC_C_LOCAL(src1), how,         \
                       ASC_C_EXTENT_3);                                                            \
    }                                                                                              \
    template <typename T>                                                                          \
    void name(const T *src0, const T *src1, uint8_t times, ASC_C_STRIDES_3, ASC_CALLER)            \
    {                                                                                              \
        asc_compare_to_register_at(site, ASC_C_LOCAL(src0), ASC_C_LOCAL(src1), how,                \
                                   ASC_C_EXTENT_3);                                                \
    }                                                                                              \
    template <typename T>                                                                          \
    void name##_scalar(uint8_t *bits, const T *src, asc_compat::Given<T> value, uint8_t times,     \
                       ASC_C_STRIDES_2, ASC_CALLER)                                                \
    {                                                                                              \
        asc_compare_scalar_at(site, ASC_C_LOCAL(bits), ASC_C_LOCAL(src),                           \
                              asc_compat::scalar_of(value), how, ASC_C_EXTENT_2);                  \
    }
ASC_C_COMPARE(asc_lt, ASC_LT)
ASC_C_COMPARE(asc_le, ASC_LE)
ASC_C_COMPARE(asc_gt, ASC_GT)
ASC_C_COMPARE(asc_ge, ASC_GE)
ASC_C_COMPARE(asc_eq, ASC_EQ)
ASC_C_COMPARE(asc_ne, ASC_NE)

template <typename T> void asc_set_cmp_mask(const T *bits, ASC_CALLER)
{
    asc_compare_register_load_at(site, ASC_C_LOCAL(bits));
}
template <typename T> void asc_get_cmp_mask(T *bits, ASC_CALLER)
{
    asc_compare_register_store_at(site, ASC_C_LOCAL(bits));
}

template <typename T>
void asc_gather(T *dst, const T *src, const uint32_t *offsets, uint32_t count, ASC_CALLER)
{
    asc_gather_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), ASC_C_LOCAL(offsets), 0,
                  asc_extent_count(count));
}
template <typename T>
void asc_gather(T *dst, const T *src, const uint32_t *offsets, uint16_t dst_repeat, uint8_t times,
                ASC_CALLER)
{
    asc_gather_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(src), ASC_C_LOCAL(offsets), 0,
                  asc_compat::c_api::repeats(times, {1, dst_repeat}));
}
template <typename T>
void asc_brcb(T *dst, const T *src, uint16_t dst_block, uint16_t dst_repeat, uint8_t times,
              ASC_CALLER)
{
    using Tensor = AscendC::LocalTensor<T>;
    AscendC::Brcb(Tensor(ASC_C_LOCAL(dst)), Tensor(ASC_C_LOCAL(src)), times,
                  {dst_block, dst_repeat}, site);
}
template <typename T> void asc_transpose(T *dst, const T *src, ASC_CALLER)
{
    using Tensor = AscendC::LocalTensor<T>;
    AscendC::Transpose(Tensor(ASC_C_LOCAL(dst)), Tensor(ASC_C_LOCAL(src)), site);
}

constexpr uint32_t ASC_C_API_MRGSORT_ELEMENT_LEN = 4;

template <typename T>
void asc_bitsort(T *dst, const T *scores, const uint32_t *indices, int32_t times, ASC_CALLER)
{
    asc_sort_at(site, ASC_C_LOCAL(dst), ASC_C_LOCAL(scores), ASC_C_LOCAL(indices), times, false);
}
template <typename T>
void asc_mrgsort4(T *dst, T *const *src, uint8_t times, uint16_t first, uint16_t second,
                  uint16_t third, uint16_t fourth, bool stops, uint8_t lists, ASC_CALLER)
{
    vmrgsort4(dst, src,
              first | uint64_t{second} << 16 | uint64_t{third} << 32 | uint64_t{fourth} << 48,
              times | (lists & 15) << 8 | stops << 12, site);
}

template <typename T> void asc_set_va_reg(ub_addr8_t name, T *const *addresses)
{
    set_va_reg_sb(name, reinterpret_cast<const uint64_t *>(addresses));
}
#define ASC_C_TO_5HD(bits)                                                                         \
    inline void asc_transto5hd_b##bits(ub_addr8_t dst, ub_addr8_t src, uint8_t times,              \
                                       uint16_t dst_repeat, uint16_t src_repeat,                   \
                                       bool dst_high = false, bool src_high = false, ASC_CALLER)   \
    {                                                                                              \
        scatter_vnchwconv_b##bits(dst, src, times, dst_repeat, src_repeat, dst_high, src_high,     \
                                  site);                                                           \
    }                                                                                              \
    inline void asc_transto5hd_b##bits##_sync(                                                     \
        ub_addr8_t dst, ub_addr8_t src, uint8_t times, uint16_t dst_repeat, uint16_t src_repeat,   \
        bool dst_high = false, bool src_high = false, ASC_CALLER)                                  \
    {                                                                                              \
        asc_transto5hd_b##bits(dst, src, times, dst_repeat, src_repeat, dst_high, src_high, site); \
        pipe_barrier(PIPE_ALL, site);                                                              \
    }
ASC_C_TO_5HD(8)
ASC_C_TO_5HD(16)
ASC_C_TO_5HD(32)
#undef ASC_C_TO_5HD

template <typename T> void asc_transpose_sync(T *dst, const T *src, ASC_CALLER)
{
    asc_transpose(dst, src, site);
    pipe_barrier(PIPE_ALL, site);
}
template <typename T>
void asc_bitsort_sync(T *dst, const T *scores, const uint32_t *indices, int32_t times, ASC_CALLER)
{
    asc_bitsort(dst, scores, indices, times, site);
    pipe_barrier(PIPE_ALL, site);
}
template <typename T>
void asc_mrgsort4_sync(T *dst, T *const *src, uint8_t times, uint16_t first, uint16_t second,
                       uint16_t third, uint16_t fourth, bool stops, uint8_t lists, ASC_CALLER)
{
    asc_mrgsort4(dst, src, times, first, second, third, fourth, stops, lists, site);
    pipe_barrier(PIPE_ALL, site);
}

inline void asc_get_vms4_sr(uint16_t *counts, ASC_CALLER)
{
    AscendC::GetMrgSortResult(counts[0], counts[1], counts[2], counts[3], site);
}

inline void asc_set_mask_count(ASC_CALLER)
{
    AscendC::SetMaskCount(site);
}
inline void asc_set_mask_norm(ASC_CALLER)
{
    AscendC::SetMaskNorm(site);
}
inline void asc_set_vector_mask(uint64_t high, uint64_t low, ASC_CALLER)
{
    asc_set_mask_at(site, ASC_MASK_BITS, low, high);
}

#endif
