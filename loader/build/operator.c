#include "loader/build/operator.h"

#include "loader/messages.h"

#include <ctype.h>
#include <dlfcn.h>
#include <string.h>

static loader_list user_flags(const loader_request *request)
{
    loader_list flags = {0};
    for (size_t i = 0; i < request->defines.count; i++)
        LOADER_ADD(&flags, "-D", request->defines.items[i]);
    return flags;
}

/* What compat/host/fields.h leaves to us. */
static const char *members_source(const loader_operator *loaded)
{
    loader_list lines = {0};
    LOADER_ADD(&lines, "#include <host/fields.h>",
               "template <typename T> void asc_compat::describe_members(const T &object, const "
               "std::string &prefix, Fields &fields) {");
    const loader_list names = loader_member_names(&loaded->folder);
    for (size_t i = 0; i < names.count; i++)
        loader_add(&lines, loader_format("#ifndef %s\nASC_COMPAT_MEMBER(%s)\n#endif",
                                         names.items[i], names.items[i]));
    loader_add(&lines, "}\n");
    return loader_join(lines, "\n");
}

static asc_status host_flags(const loader_operator *loaded, loader_list *flags)
{
    *flags = user_flags(loaded->request);
    loader_add(flags, "-DASC_COMPAT_HOST_BUILD");
    if (!loaded->request->explain)
        return ASC_OK;
    const char *members;
    ASC_TRY(loader_store(&loaded->compiler, members_source(loaded), "h", &members));
    LOADER_ADD(flags, "-DASC_COMPAT_EXPLAIN", "-include", members);
    return ASC_OK;
}

static asc_status store_includes(const loader_compiler *compiler, loader_list files,
                                 const char **source)
{
    return loader_store(compiler,
                        loader_format("#include \"%s\"\n", loader_join(files, "\"\n#include \"")),
                        "cpp", source);
}

/* Most of a file's time goes to the standard headers, so the files are compiled as one. If that
 * fails, as it does when their private names clash, they are compiled apart from then on. */
static asc_status build_host(const loader_operator *loaded, void **library)
{
    const loader_compiler *compiler = &loaded->compiler;
    loader_list flags, sources = {0};
    ASC_TRY(host_flags(loaded, &flags));
    loader_add_all(&sources, loaded->folder.host_sources.items, loaded->folder.host_sources.count);
    /* The host need not include the declaration that the kernel's tiling key is read by. */
    const char *header = loader_template_header(&loaded->folder), *declaring;
    if (header) {
        ASC_TRY(store_includes(compiler, (loader_list){&header, 1}, &declaring));
        loader_add(&sources, declaring);
    }

    loader_unit *units = LOADER_NEW(loader_unit, 1 + sources.count);
    units[0] =
        (loader_unit){loader_format("%s/host/export.cpp", compiler->headers), .stands_alone = true};
    loader_add(&units[0].flags, "-g0");
    bool is_apart = loaded->folder.host_sources.count == 1 && !header;
    for (size_t i = 0; i < sources.count; i++) {
        units[1 + i] = (loader_unit){sources.items[i], flags};
        is_apart = is_apart || loader_is_cached(compiler, &units[1 + i]);
    }
    loader_unit together[] = {units[0], {.flags = flags, .is_a_trial = true}};
    ASC_TRY(store_includes(compiler, sources, &together[1].source));
    if ((!is_apart || loader_is_cached(compiler, &together[1])) &&
        loader_build(compiler, together, 2, library) == ASC_OK)
        return ASC_OK;
    return loader_build(compiler, units, 1 + sources.count, library);
}

static asc_status choose_operator(loader_operator *loaded, asc_op_describe_fn *describe)
{
    const char *asked = loaded->request->name;
    loader_list names = {0};
    const asc_op *last = NULL;
    for (const asc_op *op; (op = describe(names.count, loaded->chip.name)); last = op) {
        loader_add(&names, op->name);
        if (loader_same_name(op->name, asked ? asked : basename(loaded->folder.path)))
            loaded->op = op;
    }
    if (!last)
        return asc_fail(ASC_ERR_BUILD, "%s/op_host defines no operator with OP_ADD",
                        loaded->folder.path);
    if (!asked && names.count == 1)
        loaded->op = last;
    if (!loaded->op)
        return asc_fail(ASC_ERR_ARGUMENT, "the folder defines %s: choose with --operator",
                        loader_join(names, ", "));
    return loaded->op->tile ? ASC_OK
                            : asc_fail(ASC_ERR_BUILD,
                                       "%s has no tiling function for %s: neither SetTiling nor "
                                       "IMPL_OP_OPTILING(%s) gives one",
                                       loaded->op->name, loaded->chip.name, loaded->op->name);
}

asc_status loader_operator_load(const loader_request *request, loader_operator *loaded)
{
    *loaded = (loader_operator){request, request->platform, asc_compat_chip_of(request->platform)};
    ASC_TRY(loader_folder_read(request->folder, loaded->chip, &loaded->folder));
    ASC_TRY(loader_compiler_find(request, loaded->folder.include_folders, &loaded->compiler));
    void *library;
    ASC_TRY(build_host(loaded, &library));
    ASC_TRY(choose_operator(loaded, (asc_op_describe_fn *)dlsym(library, "asc_op_describe")));
    const asc_op *op = loaded->op;
    if (!op->has_chip && loaded->platform != ASC_PLATFORM_HOST)
        loader_note("the definition of %s does not list %s", op->name, loaded->chip.name);
    return loader_entry_find(&loaded->folder, op->kernel_file ? op->kernel_file : op->name,
                             &loaded->entry);
}

static asc_status type_name(int64_t code, const char **name)
{
    *name = asc_compat_dtype_of(code).kernel_type;
    return *name
               ? ASC_OK
               : asc_fail(ASC_ERR_BUILD,
                          "the tiling key holds the dtype code %" PRId64 ", which has no type here",
                          code);
}

asc_status loader_template_arguments(const loader_operator *loaded,
                                     const loader_signature *signature, uint64_t key,
                                     loader_list *values)
{
    const asc_op *op = loaded->op;
    if (loaded->entry.is_template && op->parameter_count == 0)
        loader_add(values, loader_format("%" PRIu64, key));
    uint64_t rest = key;
    for (size_t i = 0; i < op->parameter_count && loaded->entry.is_template; i++) {
        const asc_op_parameter *parameter = &op->parameters[i];
        const uint64_t field =
            parameter->bits < 64 ? rest & ((UINT64_C(1) << parameter->bits) - 1) : rest;
        rest = parameter->bits < 64 ? rest >> parameter->bits : 0;
        if (parameter->by_position && field >= parameter->value_count)
            return asc_fail(ASC_ERR_BUILD,
                            "the tiling key %" PRIu64 " picks value number %" PRIu64
                            " of %s, which has %zu",
                            key, field, parameter->name, parameter->value_count);
        int64_t value = parameter->by_position ? parameter->values[field] : (int64_t)field;
        const int64_t source = parameter->value_count ? -1 - parameter->values[0] : -1;
        if (source >= 0 && (size_t)source / 2 < op->port_count[source % 2])
            value = (parameter->is_format ? signature->formats
                                          : signature->dtypes)[source % 2][source / 2];
        const char *text = loader_format("%" PRId64, value);
        if (parameter->is_type)
            ASC_TRY(type_name(value, &text));
        loader_add(values, text);
    }
    /* A kernel that tests the key itself has keys beyond those that its parameters spell. */
    const char *source = loader_read(loaded->entry.file, NULL);
    if (loaded->entry.is_template && op->parameter_count && rest &&
        !(source && strstr(source, "TILING_KEY_IS")))
        return asc_fail(ASC_ERR_BUILD,
                        "the tiling key %" PRIu64
                        " has more bits than the template parameters of %s",
                        key, op->name);
    return ASC_OK;
}

static void define_ports(const asc_op *op, const loader_signature *signature, loader_list *lines)
{
    for (int side = ASC_OP_SIDES; side-- > 0;)
        for (size_t i = 0; i < op->port_count[side]; i++) {
            char *name = loader_format("%s", op->ports[side][i].name);
            for (char *letter = name; *letter; letter++)
                *letter = (char)toupper((unsigned char)*letter);
            const asc_compat_dtype dtype = asc_compat_dtype_of(signature->dtypes[side][i]);
            if (dtype.kernel_type)
                loader_add(lines, loader_format("#ifndef DTYPE_%s\n#define DTYPE_%s %s\n#endif",
                                                name, name, dtype.kernel_type));
            loader_add(lines, loader_format("#define ORIG_DTYPE_%s %" PRId32
                                            "\n#define FORMAT_%s %" PRId32,
                                            name, dtype.code, name, signature->formats[side][i]));
        }
}

asc_status loader_kernel_load(const loader_operator *loaded, const loader_signature *signature,
                              const asc_op_tiling *tiling, loader_kernel *kernel)
{
    const asc_op *op = loaded->op;
    loader_list lines = {0}, values = {0}, pointers = {0};
    ASC_TRY(loader_template_arguments(loaded, signature, tiling->key, &values));
    for (size_t i = 0; i < op->port_count[ASC_OP_INPUTS] + op->port_count[ASC_OP_OUTPUTS] + 2; i++)
        loader_add(&pointers, loader_format("asc_compat::launch.arguments[%zu]", i));

    loader_add(
        &lines,
        loader_format("#define ASC_COMPAT_KERNEL_BUILD\n#define %s 1\n#define __CCE_AICORE__ "
                      "%d\n#define __NPU_ARCH__ %d\n#define TILING_KEY_VAR %" PRIu64 "UL",
                      loaded->chip.macro, loaded->chip.aicore, loaded->chip.npu_arch, tiling->key));
    define_ports(op, signature, &lines);
    LOADER_ADD(&lines, "#include <kernel/kernel.h>", tiling->declarations,
               loader_format("#include \"%s\"", loaded->entry.file));
    loader_add(&lines,
               "ASC_API void asc_op_prepare(const asc_op_launch *launch) { asc_compat::launch "
               "= *launch; }");
    loader_add(&lines,
               loader_format("ASC_API void asc_op_kernel(void *) { ::%s%s(%s); }\n",
                             loaded->entry.name,
                             values.count ? loader_format("<%s>", loader_join(values, ", ")) : "",
                             loader_join(pointers, ", ")));

    loader_unit unit = {.flags = user_flags(loaded->request)};
    void *library;
    ASC_TRY(loader_store(&loaded->compiler, loader_join(lines, "\n"), "cpp", &unit.source));
    ASC_TRY(loader_build(&loaded->compiler, &unit, 1, &library));
    *kernel = (loader_kernel){(asc_op_prepare_fn *)dlsym(library, "asc_op_prepare"),
                              (asc_kernel_fn)dlsym(library, "asc_op_kernel")};
    return ASC_OK;
}
