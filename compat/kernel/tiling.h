// How a kernel gets its tiling data and its tiling key.
#ifndef ASCCPU_COMPAT_KERNEL_TILING_H
#define ASCCPU_COMPAT_KERNEL_TILING_H

#include "language.h"

namespace asc_compat {

template <typename T> void load(T &object, const void *from)
{
    __builtin_memcpy(static_cast<void *>(&object), from, sizeof object);
}

inline uint64_t tiling_key; // of a test program; `asccpu run` compiles the key in

} // namespace asc_compat

#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR asc_compat::tiling_key
#endif
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(first, second) (TILING_KEY_IS(first) || TILING_KEY_IS(second))

#define REGISTER_TILING_DEFAULT(Data) using asc_tiling_data [[maybe_unused]] = Data
// These tell the vendor's build how much room the data needs. There is always enough here.
#define REGISTER_TILING_FOR_TILINGKEY(condition, Data)
#define REGISTER_NONE_TILING

// A test program may bring its own.
#ifndef GET_TILING_DATA
#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(asc_tiling_data, name, tiling)
#endif
#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(Data, name, tiling)                                            \
    Data name;                                                                                     \
    asc_compat::load(name, tiling);
#endif
#define GET_TILING_DATA_MEMBER(Data, member, name, tiling)                                         \
    decltype(Data::member) name;                                                                   \
    asc_compat::load(name, (tiling) + offsetof(Data, member));
#define __tiling_data_ptr__
#define GET_TILING_DATA_PTR_WITH_STRUCT(Data, name, tiling) auto *name = (Data *)(tiling);

#define COPY_TILING_WITH_STRUCT(Data, from, name)                                                  \
    Data asc_copy_of_##name;                                                                       \
    asc_compat::load(asc_copy_of_##name, from);                                                    \
    const Data *name = &asc_copy_of_##name;
#define COPY_TILING_WITH_ARRAY(Element, count, from, name)                                         \
    Element asc_copy_of_##name[count];                                                             \
    asc_compat::load(asc_copy_of_##name, from);                                                    \
    const Element(*name)[count] = &asc_copy_of_##name;

// For a kernel that includes the host's macro-defined tiling data. `asccpu run` has declared the
// struct already, from what the host recorded.
// clang-format off
#ifdef ASC_COMPAT_KERNEL_BUILD
#define BEGIN_TILING_DATA_DEF(name) struct alignas(8) asc_repeated_##name {
#else
#define BEGIN_TILING_DATA_DEF(name) struct alignas(8) name {
#endif
#define TILING_DATA_FIELD_DEF(type, name) type name;
#define TILING_DATA_FIELD_DEF_ARR(type, count, name) type name[count];
#define TILING_DATA_FIELD_DEF_STRUCT(type, name) type name;
#define END_TILING_DATA_DEF };
#define REGISTER_TILING_DATA_CLASS(op, name)
// clang-format on

#endif
