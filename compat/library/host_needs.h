// Puts the size queries' arguments to asc_temporary_size_of.
#ifndef ASCCPU_COMPAT_LIBRARY_HOST_NEEDS_H
#define ASCCPU_COMPAT_LIBRARY_HOST_NEEDS_H

#include "../common/arithmetic.h"
#include "../common/library_options.h"
#include "../host/platform.h"
#include "../host/tensor.h"

#include <asccpu/device.h>
#include <asccpu/temporary.h>

#include <algorithm>

namespace asc_compat {

// A shape as rows of its last axis.
struct RowShape {
    RowShape(uint64_t rows, uint64_t columns) : m(rows), k(columns) {}
    template <typename Shape> RowShape(const Shape &shape) : m(1), k(1)
    {
        for (size_t axis = 0; axis < shape.GetDimNum(); axis++)
            m *= k, k = std::max<int64_t>(shape.GetDim(axis), 0);
    }
    RowShape(std::initializer_list<int64_t> dims) : RowShape(ge::Shape(dims)) {}
    uint64_t m, k;
};

inline asc_dtype float_of_size(uint32_t size)
{
    return size == 1 ? ASC_UINT8 : size == 2 ? ASC_FLOAT16 : size == 8 ? ASC_INT64 : ASC_FLOAT32;
}

inline uint32_t form_if(bool holds, asc_temporary_form form)
{
    return holds ? form : 0;
}

struct Need : asc_temporary_size {
    Need(asc_library_call call, RowShape shape, asc_dtype dtype, uint32_t form = 0,
         asc_dtype other = ASC_DTYPE_NONE)
    {
        asc_launch_info launch{};
        launch.platform = tiling_platform;
        const asc_temporary_query query = {call, dtype, other, form, shape.m, shape.k, {}};
        if ((!launch.platform && asc_device_describe(&launch)) ||
            asc_temporary_size_of(launch.platform, &query, this))
            throw std::invalid_argument(asc_last_error());
    }
    Need(asc_library_call call, RowShape shape, uint32_t size, uint32_t form = 0,
         uint32_t other = 0)
        : Need(call, shape, float_of_size(size), form, float_of_size(other ? other : size))
    {
    }
    uint32_t min() const { return static_cast<uint32_t>(std::min<uint64_t>(least, UINT32_MAX)); }
    uint32_t max() const { return static_cast<uint32_t>(std::min<uint64_t>(most, UINT32_MAX)); }
    bool tell(uint32_t &max_bytes, uint32_t &min_bytes) const
    {
        max_bytes = max(), min_bytes = min();
        return true;
    }
    bool tell_factor(uint32_t &live_buffers, uint32_t &extra_bytes) const
    {
        live_buffers = factor, extra_bytes = extra;
        return true;
    }
};

inline uint32_t reusing(bool reuses)
{
    return form_if(reuses, ASC_FORM_REUSES_SOURCE);
}

inline Need power_need(RowShape base, RowShape exponent, bool has_scalar, bool is_int,
                       uint32_t size)
{
    return {ASC_CALL_POWER, base.m * base.k > 1 ? base : exponent,
            is_int ? ASC_INT32 : float_of_size(size), form_if(has_scalar, ASC_FORM_SCALAR)};
}

inline Need broadcast_need(RowShape src, RowShape dst, uint32_t size)
{
    return {ASC_CALL_BROADCAST, src.m * src.k == 1 ? RowShape(1, dst.m * dst.k) : dst, size,
            form_if(src.m == 1, ASC_FORM_FIRST_AXIS)};
}

inline Need select_need(RowShape src0, RowShape src1, uint32_t size, RowShape mask,
                        uint32_t mask_size, bool reuses)
{
    const RowShape src = src0.m * src0.k > 1 ? src0 : src1;
    return {ASC_CALL_SELECT, src, size,
            reusing(reuses) | form_if(mask.k != src.k, ASC_FORM_WIDER_MASK), mask_size};
}

inline Need anti_quant_need(RowShape src, RowShape scale, bool is_transposed, ge::DataType result)
{
    return {ASC_CALL_ANTI_QUANT, src, asc_compat_dtype_of(result).dtype,
            form_if(scale.m * scale.k == 1, ASC_FORM_SCALAR) |
                form_if(is_transposed, ASC_FORM_TRANSPOSED)};
}

inline uint32_t flash_form(bool updates, bool is_basic = false, bool is_packed = false)
{
    return form_if(updates, ASC_FORM_UPDATE) | form_if(is_basic, ASC_FORM_BASIC_BLOCK) |
           form_if(is_packed, ASC_FORM_PACKED);
}

// The first three axes are B, S and H; a fourth is H without its padding.
inline RowShape bsh(const ge::Shape &shape)
{
    return shape.GetDimNum() == 4 ? RowShape(shape.GetDim(0) * shape.GetDim(1), shape.GetDim(2))
                                  : RowShape(shape);
}

inline RowShape groups(const ge::Shape &nchw, uint32_t size, uint32_t count)
{
    const uint64_t plane =
        Ops::Base::CeilAlign<uint64_t>(nchw.GetDim(2) * nchw.GetDim(3), 32 / size);
    return RowShape(nchw.GetDim(0) * count, nchw.GetDim(1) / std::max(count, 1U) * plane);
}

inline Need top_k_need(int32_t inner, int32_t rows, bool is_indexed, AscendC::TopKMode mode,
                       bool is_largest, uint32_t size)
{
    return {ASC_CALL_TOP_K, RowShape(rows, inner), size,
            form_if(is_indexed, ASC_FORM_INDEXED) | form_if(!is_largest, ASC_FORM_ASCENDING) |
                form_if(mode == AscendC::TopKMode::TOPK_NSMALL, ASC_FORM_PACKED)};
}

} // namespace asc_compat

#endif
