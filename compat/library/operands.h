// How the high-level calls take their tensors and their temporary buffer.
#ifndef ASCCPU_COMPAT_LIBRARY_OPERANDS_H
#define ASCCPU_COMPAT_LIBRARY_OPERANDS_H

#include "../common/library_options.h"
#include "../common/library_tilings.h"
#include "../kernel/elementwise.h"

#include <asccpu/library.h>

namespace asc_compat {

// A tensor of any type, for the calls that mix them. The C call checks the dtypes.
struct AnyLocal {
    AnyLocal() = default;
    template <typename T>
    AnyLocal(const AscendC::LocalTensor<T> &tensor) : asc(tensor.asc), shape(tensor.asc_shape)
    {
    }
    asc_local asc{};
    const AscendC::ShapeInfo *shape = nullptr;
};

// It converts to what the C call takes, and lasts until that has returned.
struct Temporary : asc_temporary {
    template <typename T>
    explicit Temporary(const AscendC::LocalTensor<T> &buffer, bool reuses = false)
        : asc_temporary{buffer.asc, reuses, 0, {}}
    {
        if (buffer.GetLength() < tensor.bytes)
            tensor.bytes = buffer.GetLength();
    }
    operator const asc_temporary *() const { return this; }
};

template <typename T, typename U> asc_source source_of(const AscendC::LocalTensor<U> &tensor)
{
    return asc_source_tensor(tensor.asc);
}
template <typename T> asc_source source_of(Given<T> scalar)
{
    return asc_source_scalar(scalar_of(scalar));
}
inline asc_source real_source(float value)
{
    return asc_source_scalar(asc_scalar_real(value));
}

// The default of a `config` that only picks an approximation.
inline constexpr bool any_algorithm = true;

} // namespace asc_compat

// Defines a call twice: with a temporary `buffer` between the parameters `before` and `after`, and
// without one. The rest is its body.
#define ASC_COMPAT_LIBRARY_CALL(types, name, before, after, ...)                                   \
    template <ASC_COMPAT_SPLICE types>                                                             \
    void name(ASC_COMPAT_SPLICE before, const LocalTensor<uint8_t> &buffer,                        \
              ASC_COMPAT_SPLICE after, ASC_CALLER)                                                 \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    template <ASC_COMPAT_SPLICE types>                                                             \
    void name(ASC_COMPAT_SPLICE before, ASC_COMPAT_SPLICE after, ASC_CALLER)                       \
    {                                                                                              \
        const LocalTensor<uint8_t> buffer{};                                                       \
        __VA_ARGS__;                                                                               \
    }

#endif
