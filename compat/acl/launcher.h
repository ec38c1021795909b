// ACLRT_LAUNCH_KERNEL(kernel)(block_dim, stream, arguments...), the older form of a launch.
//
// The vendor's build writes aclrtlaunch_KERNEL.h from the kernel's source. Ours knows only the
// name, so the arguments travel with their kinds, and the kernel's side converts them.
#ifndef ASCCPU_COMPAT_ACL_LAUNCHER_H
#define ASCCPU_COMPAT_ACL_LAUNCHER_H

#include "acl.h"

#include <type_traits>

namespace asc_program {

// A struct comes by its address.
struct LooseArgument {
    template <typename T> LooseArgument(const T &value)
    {
        if constexpr (std::is_null_pointer_v<T> || std::is_pointer_v<std::decay_t<T>>)
            address = (const void *)value;
        else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
            real = static_cast<double>(whole = static_cast<int64_t>(value));
        else if constexpr (std::is_convertible_v<T, double>)
            real = value, is_real = true;
        else
            address = &value;
    }

    template <typename T> T as() const
    {
        if constexpr (std::is_pointer_v<T>)
            return (T)address;
        else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
            return static_cast<T>(is_real ? static_cast<int64_t>(real) : whole);
        else if constexpr (std::is_convertible_v<T, double>)
            return address ? *static_cast<const T *>(address) : static_cast<T>(real);
        else
            return *static_cast<const T *>(address);
    }

    const void *address = nullptr;
    int64_t whole = 0;
    double real = 0;
    bool is_real = false;
};

struct LooseLaunch {
    asc_site site;
    uint32_t block_dim;
    aclrtStream stream;
    const LooseArgument *arguments;
    size_t count;
};

template <typename... Values>
uint32_t launch_loosely(uint32_t (*launcher)(const LooseLaunch *), asc_site site,
                        uint32_t block_dim, aclrtStream stream, const Values &...values)
{
    const LooseArgument arguments[] = {values..., 0};
    const LooseLaunch launch = {site, block_dim, stream, arguments, sizeof...(values)};
    return launcher(&launch);
}

// It is made from the block dim, and so learns the caller's line.
struct BlockDim {
    BlockDim(uint32_t count, const char *file = __builtin_FILE(), uint32_t line = __builtin_LINE())
        : value(count), site{file, line}
    {
    }
    uint32_t value;
    asc_site site;
};

} // namespace asc_program

// All that aclrtlaunch_KERNEL.h holds.
#define ASC_COMPAT_LAUNCHER(kernel)                                                                \
    extern "C" uint32_t asc_launcher_##kernel(const asc_program::LooseLaunch *);                   \
    template <typename... Values>                                                                  \
    uint32_t aclrtlaunch_##kernel(asc_program::BlockDim blocks, aclrtStream stream,                \
                                  const Values &...values)                                         \
    {                                                                                              \
        return asc_program::launch_loosely(asc_launcher_##kernel, blocks.site, blocks.value,       \
                                           stream, values...);                                     \
    }

#endif
