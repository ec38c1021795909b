#include "loader/build/operator.h"

#include "loader/build/failure.h"
#include "loader/build/host.h"
#include "loader/build/includes.h"
#include "loader/messages.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

static asc_status make_absolute(loader_list paths, const char *option, loader_list *absolute)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = loader_real(paths.items[i]);
        if (!path)
            return asc_fail(ASC_ERR_BUILD, "%s %s: %s", option, paths.items[i], strerror(errno));
        loader_add(absolute, path);
    }
    return ASC_OK;
}

static asc_status read_folder(const loader_request *request, loader_folder *folder)
{
    loader_list includes = {0}, checkouts = {0};
    const char *path = loader_real(request->folder);
    if (!path)
        return asc_fail(ASC_ERR_BUILD, "%s: %s", request->folder, strerror(errno));
    ASC_TRY(make_absolute(request->includes, "-I", &includes));
    ASC_TRY(make_absolute(request->checkouts, "--with", &checkouts));
    *folder = loader_folder_read(path, asc_chip_of(ASC_PLATFORM_HOST), includes, checkouts);
    for (loader_side side = LOADER_HOST; side <= LOADER_KERNEL; side++)
        if (!loader_folder_sources(folder, side).count)
            return asc_fail(ASC_ERR_BUILD, "%s is no operator's folder: it has no %s/*.cpp",
                            request->folder, side == LOADER_HOST ? "op_host" : "op_kernel");
    return ASC_OK;
}

/* The definition's own text, since the chip decides which sources there are to compile. It may be
 * made by a macro from a header. */
static asc_status chips_listed(const loader_operator *loaded, loader_list *names)
{
    loader_list files = loader_folder_sources(&loaded->folder, LOADER_HOST);
    bool is_here = false;
    for (size_t i = 0; i < files.count; i++)
        is_here = is_here || loader_mentions(files.items[i], "AddConfig");
    loader_build build = loader_build_start(&loaded->compiler);
    if (!is_here)
        ASC_TRY(loader_find_includes(&build, &loaded->folder, LOADER_HOST, files, &(loader_unit){0},
                                     &files));
    for (size_t i = 0; i < files.count; i++) {
        const loader_list tokens = loader_tokens(loader_mentions(files.items[i], "AddConfig")
                                                     ? loader_read(files.items[i], NULL)
                                                     : NULL);
        for (size_t at = 0; at < tokens.count; at++)
            if (loader_starts(tokens.items[at], "\"ascend"))
                loader_add(names, loader_split(tokens.items[at], "\"").items[0]);
    }
    return ASC_OK;
}

static loader_folder folder_for(const loader_folder *folder, asc_platform platform)
{
    return loader_folder_read(folder->path, asc_chip_of(platform), folder->includes,
                              folder->checkouts);
}

/* `host` passes for a 910B, so it serves unless the operator is only for other chips. */
static asc_status default_platform(const loader_operator *loaded, asc_platform *platform)
{
    static const struct {
        asc_platform platform;
        const char *names;
    } choices[] = {{ASC_PLATFORM_HOST, "ascend910b ascend910_93"},
                   {ASC_PLATFORM_950, "ascend950 ascend910_95"},
                   {ASC_PLATFORM_310P, "ascend310p"},
                   {ASC_PLATFORM_310B, "ascend310b"}};
    loader_list listed = {0};
    ASC_TRY(chips_listed(loaded, &listed));
    *platform = ASC_PLATFORM_HOST;
    for (size_t row = 0; row < sizeof choices / sizeof *choices; row++)
        for (size_t i = 0; i < listed.count; i++) {
            if (!loader_among(listed.items[i], choices[row].names))
                continue;
            const loader_folder folder = folder_for(&loaded->folder, choices[row].platform);
            if (loader_folder_select(&folder, loader_folder_sources(&folder, LOADER_KERNEL))
                    .count) {
                *platform = choices[row].platform;
                return ASC_OK;
            }
        }
    return ASC_OK;
}

static asc_status choose_operator(loader_operator *loaded, asc_op_describe_fn *describe)
{
    const char *asked = loaded->request->name, *chip = loaded->folder.chip->family;
    loader_list names = {0};
    const asc_op *last = NULL;
    for (const asc_op *op; (op = describe(names.count, chip)); last = op) {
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
                                       loaded->op->name, chip, loaded->op->name);
}

/* Such a definition names its group of chips. Nothing else of it need be compiled to know. */
static asc_status refuse_if_it_communicates(const loader_folder *folder)
{
    const loader_list sources = loader_folder_sources(folder, LOADER_HOST);
    for (size_t i = 0; i < sources.count; i++)
        if (loader_mentions(sources.items[i], "HcclGroup") &&
            loader_contains(loader_tokens(loader_read(sources.items[i], NULL)), "HcclGroup"))
            return loader_refuse_communication(basename(folder->path));
    return ASC_OK;
}

asc_status loader_operator_load(const loader_request *request, loader_operator *loaded)
{
    *loaded = (loader_operator){request, request->platform};
    ASC_TRY(read_folder(request, &loaded->folder));
    ASC_TRY(refuse_if_it_communicates(&loaded->folder));
    ASC_TRY(loader_compiler_find(request, NULL, &loaded->compiler));
    if (request->platform == ASC_PLATFORM_DEFAULT)
        ASC_TRY(default_platform(loaded, &loaded->platform));
    loaded->folder = folder_for(&loaded->folder, loaded->platform);

    void *library;
    ASC_TRY(loader_host_load(loaded, &library));
    ASC_TRY(choose_operator(loaded, (asc_op_describe_fn *)dlsym(library, "asc_op_describe")));
    const asc_op *op = loaded->op;
    if (!op->has_chip && loaded->platform != ASC_PLATFORM_HOST)
        loader_note("the definition of %s does not list %s", op->name, loaded->folder.chip->family);
    return loader_entry_find(&loaded->folder, op->name, op->kernel_file, &loaded->entry);
}
