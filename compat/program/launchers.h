// The kernel's side of ACLRT_LAUNCH_KERNEL: what loader/rewrite/launchers.c puts after a kernel
// uses these.
#ifndef ASCCPU_COMPAT_PROGRAM_LAUNCHERS_H
#define ASCCPU_COMPAT_PROGRAM_LAUNCHERS_H

#include "../acl/launcher.h"
#include "launch.h"

#include <utility>

namespace asc_program {

template <size_t index, typename First, typename... Rest> struct Nth : Nth<index - 1, Rest...> {};
template <typename First, typename... Rest> struct Nth<0, First, Rest...> {
    using Type = std::decay_t<First>;
};

template <typename Function> struct Signature;
template <typename... Parameters> struct Signature<void(Parameters...)> {
    // How the vendor's header declares a parameter.
    template <size_t index, typename T = typename Nth<index, Parameters...>::Type>
    using Passed =
        std::conditional_t<std::is_arithmetic_v<T> || std::is_enum_v<T>, T, const void *>;

    template <size_t... indices>
    static void call(void (*kernel)(Parameters...), [[maybe_unused]] const LooseArgument *arguments,
                     std::index_sequence<indices...>)
    {
        kernel(arguments[indices].template as<std::decay_t<Parameters>>()...);
    }

    static uint32_t launch(void (*kernel)(Parameters...), const char *name,
                           const LooseLaunch &given)
    {
        Launch launch{Site(given.site.file, given.site.line)};
        if (given.count != sizeof...(Parameters)) {
            launch.complain(name, "the launch has the wrong number of arguments");
            return ACL_ERROR_INVALID_PARAM;
        }
        launch.with(given.block_dim, nullptr, given.stream);
        call(kernel, given.arguments, std::index_sequence_for<Parameters...>());
        // What the kernel itself does is for the next wait to report.
        return Launch::last_status >= ACL_ERROR_RT_INTERNAL_ERROR ? ACL_SUCCESS
                                                                  : Launch::last_status;
    }
};

} // namespace asc_program

#endif
