// Layout: a shape and its strides, as tuples that may nest.
#ifndef ASCCPU_COMPAT_KERNEL_LAYOUT_H
#define ASCCPU_COMPAT_KERNEL_LAYOUT_H

#include "std.h"

namespace AscendC {

template <typename... Ts> using Coord = Std::tuple<Ts...>;

template <typename... Ts> constexpr Std::tuple<Ts...> MakeShape(const Ts &...lengths)
{
    return {lengths...};
}
template <typename... Ts> constexpr Std::tuple<Ts...> MakeStride(const Ts &...strides)
{
    return {strides...};
}
template <typename... Ts> constexpr Std::tuple<Ts...> MakeCoord(const Ts &...indices)
{
    return {indices...};
}

} // namespace AscendC

namespace asc_compat {

template <typename T> constexpr int64_t product(const T &shape)
{
    if constexpr (AscendC::Std::is_tuple_v<T>)
        return std::apply([](const auto &...axes) { return (product(axes) * ... * int64_t{1}); },
                          shape);
    else
        return shape;
}

template <typename T> constexpr const T &part(const T &whole)
{
    return whole;
}
template <size_t first, size_t... rest, typename T> constexpr const auto &part(const T &whole)
{
    return part<rest...>(std::get<first>(whole));
}

// One index for several axes counts through them, the first fastest.
template <size_t axis = 0, typename C, typename S, typename D>
constexpr int64_t offset_of(const C &at, const S &shape, const D &stride)
{
    using std::get;
    if constexpr (!AscendC::Std::is_tuple_v<S>) {
        return int64_t(at) * int64_t(stride);
    } else if constexpr (axis == std::tuple_size_v<S>) {
        return 0;
    } else if constexpr (AscendC::Std::is_tuple_v<C>) {
        return offset_of(get<axis>(at), get<axis>(shape), get<axis>(stride)) +
               offset_of<axis + 1>(at, shape, stride);
    } else {
        const int64_t length = product(get<axis>(shape)), index = at;
        const bool is_last = axis + 1 == std::tuple_size_v<S>;
        return offset_of(is_last ? index : index % length, get<axis>(shape), get<axis>(stride)) +
               offset_of<axis + 1>(index / length, shape, stride);
    }
}

} // namespace asc_compat

namespace AscendC {

template <typename S, typename D> struct Layout {
    constexpr Layout(const S &lengths = {}, const D &strides = {})
        : shape_(lengths), stride_(strides)
    {
    }
    template <size_t... path> constexpr auto GetShape() const
    {
        return asc_compat::part<path...>(shape_);
    }
    template <size_t... path> constexpr auto GetStride() const
    {
        return asc_compat::part<path...>(stride_);
    }
    constexpr int64_t GetSize() const { return asc_compat::product(shape_); }
    constexpr const Layout &layout() const { return *this; }
    template <typename C> constexpr int64_t operator()(const C &at) const
    {
        return asc_compat::offset_of(at, shape_, stride_);
    }

  private:
    S shape_;
    D stride_;
};

template <typename S, typename D> constexpr Layout<S, D> MakeLayout(const S &shape, const D &stride)
{
    return {shape, stride};
}

template <typename T> struct is_layout : Std::false_type {};
template <typename S, typename D> struct is_layout<Layout<S, D>> : Std::true_type {};
template <typename T> constexpr bool is_layout_v = is_layout<T>::value;

template <typename C, typename S, typename D>
constexpr int64_t Crd2Idx(const C &at, const S &shape, const D &stride)
{
    return asc_compat::offset_of(at, shape, stride);
}
template <typename C, typename S, typename D>
constexpr int64_t Crd2Idx(const C &at, const Layout<S, D> &layout)
{
    return layout(at);
}

} // namespace AscendC

#endif
