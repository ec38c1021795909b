#include "tests/compat/operators.h"

#include <limits.h>

static void set_path(const char *variable, const char *folder, const char *name)
{
    char path[PATH_MAX], whole[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    ck_assert_ptr_nonnull(realpath(path, whole));
    setenv(variable, whole, 1);
}

void operators_enter(void)
{
    const char *sources = getenv("srcdir");
    EXPECT(sources, "srcdir is not set: run this through make check");
    set_path("examples", sources, "examples/operators");
    set_path("misfit", sources, "tests/compat/misfit");
    set_path("repository", sources, "tests/compat/repository");
    shell_enter();
    setenv("CCACHE_DISABLE", "1", 1); /* it would overlook a header that hides another */
    set_path("XDG_CACHE_HOME", "..", ".");
}

void save_floats(const char *path, const float *values, int64_t rows, int64_t columns)
{
    const asc_tensor tensor = asc_tensor_make(values, ASC_FLOAT32, 2, (int64_t[]){rows, columns});
    save_tensor(path, &tensor);
}
