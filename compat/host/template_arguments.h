// The host's side of ASCENDC_TPL_*: it makes tiling keys from the declaration.
#ifndef ASCCPU_COMPAT_HOST_TEMPLATE_ARGUMENTS_H
#define ASCCPU_COMPAT_HOST_TEMPLATE_ARGUMENTS_H

#include "../common/template_arguments.h"
#include "log.h"

namespace asc_compat {

// Constant data, since a declaration may be long and every source has its copy.
struct TemplateValue {
    template <typename T> constexpr TemplateValue(T given) : value(static_cast<int64_t>(given)) {}
    int64_t value;
};

struct TemplateParameter {
    const char *name;
    uint32_t bits;
    int form; // ASCENDC_TPL_UI_* if the key holds a value's position, and else -1
    std::initializer_list<TemplateValue> words;
};

// Throws if the values are not those declared.
uint64_t encode_key(std::initializer_list<TemplateParameter> parameters,
                    std::initializer_list<TemplateValue> values);

} // namespace asc_compat

// Any value goes: the kernel takes that port's.
#define ASCENDC_TPL_INPUT(index) (-1)
#define ASCENDC_TPL_OUTPUT(index) (-1)

// clang-format off
#define ASCENDC_TPL_UINT_DECL(name, bits, form, ...) {#name, bits, form, {__VA_ARGS__}}
#define ASCENDC_TPL_BOOL_DECL(name, ...) {#name, 1, -1, {__VA_ARGS__}}
#define ASCENDC_TPL_DTYPE_DECL(name, ...) {#name, 8, -1, {__VA_ARGS__}}
// clang-format on
#define ASCENDC_TPL_DATATYPE_DECL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_FORMAT_DECL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_KERNEL_TYPE_DECL ASCENDC_TPL_DTYPE_DECL

#undef ASCENDC_TPL_ARGS_DECL
#define ASCENDC_TPL_ARGS_DECL(op, ...)                                                             \
    static const std::initializer_list<asc_compat::TemplateParameter> asc_template_parameters = {  \
        __VA_ARGS__};

#define GET_TPL_TILING_KEY(...) asc_compat::encode_key(asc_template_parameters, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#ifndef ASC_COMPAT_HOST_BUILD
#include "template_arguments.cpp"
#endif

#endif
