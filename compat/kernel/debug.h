// Printing and assertions. As in the vendor's CPU mode, assertions are on.
#ifndef ASCCPU_COMPAT_KERNEL_DEBUG_H
#define ASCCPU_COMPAT_KERNEL_DEBUG_H

#include "tensor.h"

#include <asccpu/print.h>

#include <cstdio>

namespace asc_compat {

template <typename T> T printable(T value)
{
    return value;
}
template <int FRACTION_BITS> double printable(Float16<FRACTION_BITS> value)
{
    return value;
}

template <typename T> asc_scalar typed(T value)
{
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>)
        return asc_scalar_bits(bits_of(value));
    else if constexpr (std::is_unsigned_v<T>)
        return asc_scalar_unsigned(value);
    else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
        return asc_scalar_signed(static_cast<int64_t>(value));
    else
        return asc_scalar_real(static_cast<double>(value));
}

// A program's host code has the same assert, and there it ends the process.
template <typename... Values>
void fail_assertion(Site site, const char *condition, const char *format = "", Values... values)
{
    char message[256];
    std::snprintf(message, sizeof message, format, printable(values)..., 0);
    const char *colon = *message ? ": " : "";
    asc_trap_at(site, "assertion failed: %s%s%s", condition, colon, message);
    std::fprintf(stderr, "%s:%u: assertion failed: %s%s%s\n", site.file, site.line, condition,
                 colon, message);
    __builtin_abort();
}

// Published logs have a comma too many, where the device never compiles them.
constexpr const char *or_empty(const char *format = "")
{
    return format;
}

struct Label {
    explicit Label(uint32_t number) { std::snprintf(text, sizeof text, "tensor %u", number); }
    template <typename Shape> Label(uint32_t number, const Shape &shape)
    {
        int length = std::snprintf(text, sizeof text, "tensor %u, of shape ", number);
        for (int axis = 0; axis < shape.shapeDim && axis < 8; axis++)
            length += std::snprintf(text + length, sizeof text - length, axis ? "x%u" : "%u",
                                    shape.shape[axis]);
    }
    char text[128];
};

template <typename T> void dump(const T *data, uint32_t label, uint32_t count, Site site)
{
    asc_local tensor;
    if (asc_local_from_pointer(data, dtype_of<T>(), &tensor))
        asc_local_dump_at(site, Label(label).text, tensor, count);
    else
        asc_global_dump_at(site, Label(label).text, asc_global_make(data, dtype_of<T>()), count);
}

} // namespace asc_compat

namespace AscendC {

// Host code that has opened this namespace comes here too.
template <typename... Values> int PRINTF(const char *format, Values... values)
{
    if (asc_block_num() == 0)
        return std::fprintf(stdout, format, asc_compat::printable(values)..., 0);
    const asc_scalar typed[] = {asc_compat::typed(values)..., {}};
    asc_print_values_at({}, format, typed, sizeof...(values));
    return 0;
}
template <typename... Values> int printf(const char *format, Values... values)
{
    return PRINTF(format, values...);
}

inline int64_t GetSystemCycle()
{
    return static_cast<int64_t>(asc_nanoseconds() / 20); // at 50 MHz
}

inline void PrintTimeStamp([[maybe_unused]] uint32_t id)
{
#ifdef ASCENDC_TIME_STAMP_ON
    PRINTF("descId is %u, timeStamp is %ld", id, GetSystemCycle());
#endif
}

template <typename T>
void DumpTensor(const LocalTensor<T> &tensor, uint32_t label, uint32_t count, ASC_CALLER)
{
    asc_local_dump_at(site, asc_compat::Label(label).text, tensor.asc, count);
}
template <typename T>
void DumpTensor(const GlobalTensor<T> &tensor, uint32_t label, uint32_t count, ASC_CALLER)
{
    asc_global_dump_at(site, asc_compat::Label(label).text, tensor.asc, count);
}
template <typename T, typename Shape, typename = decltype(Shape::shapeDim)>
void DumpTensor(const LocalTensor<T> &tensor, uint32_t label, uint32_t count, const Shape &shape,
                ASC_CALLER)
{
    asc_local_dump_at(site, asc_compat::Label(label, shape).text, tensor.asc, count);
}
template <typename T, typename Shape, typename = decltype(Shape::shapeDim)>
void DumpTensor(const GlobalTensor<T> &tensor, uint32_t label, uint32_t count, const Shape &shape,
                ASC_CALLER)
{
    asc_global_dump_at(site, asc_compat::Label(label, shape).text, tensor.asc, count);
}
template <typename Tensor>
void DumpAccChkPoint(const Tensor &tensor, uint32_t label, uint32_t first, uint32_t count,
                     ASC_CALLER)
{
    DumpTensor(tensor[first], label, count, site);
}

inline void Trap(ASC_CALLER)
{
    asc_trap_at(site, "the kernel called Trap");
}

} // namespace AscendC

using AscendC::PRINTF;

#define ASC_COMPAT_DUMP(name)                                                                      \
    template <typename T> void name(const T *data, uint32_t label, uint32_t count, ASC_CALLER)     \
    {                                                                                              \
        asc_compat::dump(data, label, count, site);                                                \
    }
ASC_COMPAT_DUMP(asc_dump)
ASC_COMPAT_DUMP(asc_dump_gm)
ASC_COMPAT_DUMP(asc_dump_ubuf)
ASC_COMPAT_DUMP(asc_dump_l1buf)
ASC_COMPAT_DUMP(asc_dump_cbuf)

#define ascendc_assert(condition, ...)                                                             \
    ((condition) ? void()                                                                          \
                 : asc_compat::fail_assertion(asc_compat::Site(), #condition, ##__VA_ARGS__))
#define ASSERT ascendc_assert
#ifndef assert
#define assert ascendc_assert
#endif
#define KERNEL_LOG(level, format, ...) AscendC::PRINTF(asc_compat::or_empty(format), ##__VA_ARGS__)
// Only CPU debug mode compiles the statements, so elsewhere they may be anything.
#ifdef ASCENDC_CPU_DEBUG
#define ASC_COMPAT_IF_DEBUG(...) __VA_ARGS__
#else
#define ASC_COMPAT_IF_DEBUG(...)
#endif
#define ASCENDC_ASSERT(condition, ...)                                                             \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ASC_COMPAT_IF_DEBUG(__VA_ARGS__);                                                      \
            asc_compat::fail_assertion(asc_compat::Site(), #condition);                            \
        }                                                                                          \
    } while (0)

#endif
