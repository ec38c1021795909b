// AscendC::Std, the part of the standard library that the device has, and AscendC's own traits.
#ifndef ASCCPU_COMPAT_KERNEL_STD_H
#define ASCCPU_COMPAT_KERNEL_STD_H

#include "numbers.h"

#include <tuple>
#include <utility>

namespace AscendC {

template <typename A, typename B> struct IsSameType : std::is_same<A, B> {};
template <bool condition, typename A, typename B>
using Conditional = std::conditional<condition, A, B>;
template <typename T, T value> using IntegralConstant = std::integral_constant<T, value>;
using TrueType = std::true_type;
using FalseType = std::false_type;

template <typename T, typename... Among> constexpr bool SupportType()
{
    return (std::is_same_v<T, Among> || ...);
}
template <typename T, int... sizes> constexpr bool SupportBytes()
{
    return ((sizeof(T) == sizes) || ...);
}
template <typename...> struct Tuple {};

namespace Std {

using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_volatile;
using std::add_lvalue_reference, std::add_lvalue_reference_t, std::add_pointer, std::add_pointer_t;
using std::add_rvalue_reference, std::add_rvalue_reference_t, std::add_volatile_t;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t;
using std::decay, std::decay_t, std::declval, std::forward, std::move, std::void_t;
using std::forward_as_tuple, std::get, std::ignore, std::make_tuple, std::tie, std::tuple;
using std::index_sequence, std::integer_sequence, std::make_index_sequence;
using std::is_array, std::is_array_v, std::is_class, std::is_class_v, std::is_const,
    std::is_const_v;
using std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v;
using std::is_function, std::is_function_v;
using std::is_lvalue_reference, std::is_lvalue_reference_v, std::is_pointer, std::is_pointer_v;
using std::is_reference, std::is_reference_v, std::is_rvalue_reference, std::is_rvalue_reference_v;
using std::is_same, std::is_same_v, std::is_union, std::is_union_v, std::is_void, std::is_void_v;
using std::make_integer_sequence, std::tuple_element, std::tuple_size, std::tuple_size_v;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t;
using std::remove_extent, std::remove_extent_t, std::remove_pointer, std::remove_pointer_t;
using std::remove_reference, std::remove_reference_t, std::remove_volatile, std::remove_volatile_t;

template <typename A, typename B> using IsSame = is_same<A, B>;
template <typename T> using unwrap_decay_t = decay_t<T>;
template <size_t value> using Int = integral_constant<size_t, value>;
using ignore_t = remove_const_t<decltype(ignore)>;

// Layouts mix constants with numbers.
template <typename T> struct is_integral : std::is_integral<T> {};
template <typename T, T value> struct is_integral<integral_constant<T, value>> : true_type {};
template <typename T> struct is_integral<const T> : is_integral<T> {};
template <typename T> constexpr bool is_integral_v = is_integral<T>::value;

template <auto value, typename T> struct is_constant : false_type {};
template <auto value, typename T, T held>
struct is_constant<value, integral_constant<T, held>> : bool_constant<value == held> {};
template <typename T, T value, T... among>
using is_one_of_value = bool_constant<((value == among) || ...)>;

template <typename T> using remove_cvref = remove_cv<remove_reference_t<T>>;
template <typename T> using remove_cvref_t = typename remove_cvref<T>::type;

template <typename T, typename... Among>
using is_one_of = bool_constant<SupportType<T, Among...>()>;
template <typename T, typename... Among> constexpr bool is_one_of_v = SupportType<T, Among...>();

template <typename T>
constexpr bool is_floating_point_v = std::is_floating_point_v<T> || is_same_v<remove_cv_t<T>, half>;
template <typename T> using is_floating_point = bool_constant<is_floating_point_v<T>>;

template <typename... Ts> true_type asc_is_tuple(const tuple<Ts...> *);
false_type asc_is_tuple(...);
template <typename T> struct is_tuple : decltype(asc_is_tuple(declval<remove_cvref_t<T> *>())){};
template <typename T> constexpr bool is_tuple_v = is_tuple<T>::value;

template <typename T, typename U> constexpr T min(T a, U b)
{
    return b < a ? b : a;
}
template <typename T, typename U> constexpr T max(T a, U b)
{
    return a < b ? b : a;
}
template <typename T> constexpr T abs(T value)
{
    if constexpr (std::is_integral_v<T>)
        return value < 0 ? -value : value;
    else
        return __builtin_fabs(value);
}
template <typename T> T sqrt(T value)
{
    return static_cast<T>(__builtin_sqrt(value));
}
template <typename T, typename U> constexpr auto ceil_division(T a, U b)
{
    return b == 0 ? 0 : (a + b - 1) / b;
}
template <typename T, typename U> constexpr auto ceil_align(T a, U b)
{
    return ceil_division(a, b) * b;
}

} // namespace Std

// Constants stay constants.
#define ASC_COMPAT_CONSTANT(op)                                                                    \
    template <size_t a, size_t b>                                                                  \
    constexpr Std::Int<(a op b)> operator op(Std::Int<a>, Std::Int<b>)                             \
    {                                                                                              \
        return {};                                                                                 \
    }
ASC_COMPAT_CONSTANT(+)
ASC_COMPAT_CONSTANT(-)
ASC_COMPAT_CONSTANT(*)
ASC_COMPAT_CONSTANT(/)
ASC_COMPAT_CONSTANT(%)
#undef ASC_COMPAT_CONSTANT

} // namespace AscendC

#endif
