#include "loader/build/failure.h"

#include "loader/messages.h"

#include <string.h>

#define CHECKOUT(name) "a checkout of " name ": name one with --with"

static const struct {
    const char *folders; /* or names, anywhere on the header's path */
    const char *origin;
} origins[] = {
    {"atvoss op_common opdev bfloat16.h load_store_utils.h", CHECKOUT("opbase (cann/opbase)")},
    {"catlass tla", CHECKOUT("Catlass (cann/catlass), often a submodule")},
    {"pto", CHECKOUT("pto-isa (hw-native-sys/pto-isa)")},
    {"blaze tensor_api", CHECKOUT("ops-tensor (cann/ops-tensor), often a submodule")},
    {"nlohmann", "the package nlohmann-json3-dev"},
    {"Eigen", "the package libeigen3-dev"},
    {"torch ATen torch_npu", "PyTorch, whose bindings have no place in op_host or op_kernel"},
    {"lib adv_api basic_api simt_api c_api tiling register exe_graph graph platform",
     "the vendor's toolkit, and asccpu does not have it"},
};

asc_status loader_refuse_communication(const char *name)
{
    return asc_fail(ASC_ERR_UNSUPPORTED,
                    "%s communicates between chips (HCCL), and asccpu emulates one chip", name);
}

/* In the words of GCC or of Clang. */
static const char *missing_header(const char *message)
{
    const char *end = strstr(message, ": No such file or directory");
    if (!end && *message == '\'' && (end = strstr(message, "' file not found")))
        message++;
    return end ? loader_format("%.*s", (int)(end - message), message) : NULL;
}

static asc_status explain_header(const char *place, const char *header)
{
    if (strstr(header, "hccl") || strstr(header, "shmem"))
        return loader_refuse_communication(loader_format("%s, which includes %s,", place, header));
    const loader_list parts = loader_split(header, "/");
    for (size_t row = 0; row < sizeof origins / sizeof *origins; row++)
        for (size_t i = 0; i < parts.count; i++)
            if (loader_among(parts.items[i], origins[row].folders))
                return asc_fail(ASC_ERR_BUILD, "%s includes %s, which comes from %s", place, header,
                                origins[row].origin);
    return asc_fail(ASC_ERR_BUILD,
                    "%s includes %s, which was not found: -I names a folder of headers, and --with "
                    "a checkout",
                    place, header);
}

static asc_status explain(const char *errors)
{
    loader_say(errors);
    const loader_list lines = loader_split(errors, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *fatal = strstr(line, ": fatal error: ");
        const char *mark = fatal ? fatal : strstr(line, ": error: ");
        if (!mark)
            continue;
        const char *place = basename(loader_format("%.*s", (int)(mark - line), line));
        const char *message = strstr(mark, "error: ") + strlen("error: ");
        const char *header = missing_header(message);
        return header ? explain_header(place, header)
                      : asc_fail(ASC_ERR_BUILD, "the operator does not compile: %s: %s", place,
                                 message);
    }
    return asc_fail(ASC_ERR_BUILD, "the operator does not compile");
}

asc_status loader_explain_errors(const loader_unit *units, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (units[i].errors && !units[i].may_fail)
            return explain(units[i].errors);
    return ASC_OK;
}

asc_status loader_explain_loading(const loader_compiler *compiler, const char *library,
                                  const char *error)
{
    loader_list symbols, names;
    error = loader_format("%s", error);
    ASC_TRY(loader_undefined(compiler, library, false, &symbols));
    ASC_TRY(loader_undefined(compiler, library, true, &names));
    for (size_t i = 0; i < symbols.count; i++)
        if (loader_ends(error, loader_format(" %s", symbols.items[i])))
            return asc_fail(ASC_ERR_BUILD, "the kernel uses %s, which is declared but not defined",
                            loader_token(names, i));
    return asc_fail(ASC_ERR_BUILD, "cannot load the kernel: %s", error);
}
