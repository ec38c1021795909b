// Tiling data in words, for `asccpu run --explain`. C++ cannot list a struct's members, so the
// command guesses at names from the source, and those that prove to be members are shown.
#ifndef ASCCPU_COMPAT_HOST_FIELDS_H
#define ASCCPU_COMPAT_HOST_FIELDS_H

#include "log.h"

#include <map>
#include <type_traits>

namespace asc_compat {

using Fields = std::map<const void *, std::string>; // by address, and so in order

inline bool is_explaining = false;

// When it is to explain, the loader defines this as an ASC_COMPAT_MEMBER for each guess.
#ifdef ASC_COMPAT_EXPLAIN
static const bool starts_explaining = is_explaining = true;
template <typename T>
void describe_members(const T &object, const std::string &prefix, Fields &fields);
#else
template <typename T> void describe_members(const T &, const std::string &, Fields &) {}
#endif

template <typename T> std::string value_text(const T &value)
{
    if constexpr (std::is_array_v<T>) {
        size_t shown = std::extent_v<T>;
        std::string text;
        while (shown > 8 && value_text(value[shown - 1]) == "0")
            shown--;
        for (size_t i = 0; i < shown; i++)
            text += (i ? ", " : "") + value_text(value[i]);
        return "[" + text + (shown < std::extent_v<T> ? ", 0...]" : "]");
    } else if constexpr (std::is_enum_v<T>) {
        return join(static_cast<int64_t>(value));
    } else if constexpr (std::is_arithmetic_v<T>) {
        return join(+value);
    } else {
        return "?";
    }
}

template <typename T> void describe(const T &value, const std::string &name, Fields &fields)
{
    if constexpr (std::is_class_v<T>)
        describe_members(value, name + ".", fields);
    else if constexpr (std::is_class_v<std::remove_all_extents_t<T>>)
        for (size_t i = 0; i < std::extent_v<T>; i++)
            describe(value[i], join(name, "[", i, "]"), fields);
    else
        fields[&value] = name + " = " + value_text(value) + "\n";
}

template <typename T, typename Find>
void describe_if_member(const T &object, Find find, const std::string &name, Fields &fields)
{
    if constexpr (std::is_invocable_v<Find, const T &>)
        describe(*find(object), name, fields);
}

} // namespace asc_compat

#define ASC_COMPAT_MEMBER(name)                                                                    \
    describe_if_member(                                                                            \
        object, [](auto &of) -> decltype(&of.name) { return &of.name; }, prefix + #name, fields);

#endif
