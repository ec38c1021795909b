/* precompile HEADERS: on installing, compiles what every operator needs, so that an empty cache
 * costs little. */
#include "loader/build/failure.h"
#include "loader/build/host.h"
#include "loader/build/kernel.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Removes what earlier installs built, and lets every user read the rest. */
static void tidy(const char *folder, loader_list products)
{
    const loader_list files = loader_glob(folder, "*");
    for (size_t i = 0; i < files.count; i++) {
        const char *name = basename(files.items[i]);
        bool is_wanted = loader_ends(name, ".d") || loader_ends(name, ".version");
        for (size_t each = 0; each < products.count; each++)
            is_wanted |= strncmp(name, basename(products.items[each]), strcspn(name, ".")) == 0;
        if (is_wanted)
            chmod(files.items[i], 0644);
        else
            unlink(files.items[i]);
    }
    chmod(folder, 0755);
}

static asc_status precompile(const char *path)
{
    const loader_request request = {0};
    const char *headers = loader_real(path);
    if (!headers)
        return asc_fail(ASC_ERR_BUILD, "%s: %s", path, strerror(errno));
    loader_compiler compiler;
    ASC_TRY(loader_compiler_find(&request, headers, &compiler));
    loader_unit kernel =
        loader_kernel_unit(&request, asc_chip_of(ASC_PLATFORM_HOST), ASC_VECTOR_CORE);
    loader_add_level_flags(&compiler, &request, LOADER_QUICK, &kernel.flags);
    const loader_unit host = loader_host_unit(&request);
    loader_unit units[] = {loader_host_support(&compiler), loader_prelude_of(&compiler, &host),
                           loader_prelude_of(&compiler, &kernel)};
    const size_t count = sizeof units / sizeof *units;
    loader_build build = loader_build_start(&compiler);
    ASC_TRY(loader_compile(&build, units, count));
    ASC_TRY(loader_explain_errors(units, count));
    loader_list products = {0};
    for (size_t i = 0; i < count; i++)
        loader_add(&products, units[i].output);
    tidy(compiler.cache.folder, products);
    return ASC_OK;
}

int main(int argc, char **argv)
{
    if (argc == 2 && precompile(argv[1]) == ASC_OK)
        return 0;
    fprintf(stderr, "precompile: %s\n", argc == 2 ? asc_last_error() : "name the headers' folder");
    return 1;
}
