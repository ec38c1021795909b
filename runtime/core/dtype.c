#include "runtime/core/dtype.h"

#include "runtime/core/names.h"

#define DTYPE_ROW(constant, value, name, bytes, kind) [constant] = {name, kind, bytes},
#define STORAGE_ROW(constant, value, name, bits, widened)                                          \
    [constant] = {name, ASC_KIND_STORAGE, ((bits) + 7) / 8},
static const struct {
    const char *name;
    asc_dtype_kind kind;
    uint32_t bytes;
} dtypes[] = {ASC_DTYPE_TABLE(DTYPE_ROW) ASC_STORAGE_DTYPE_TABLE(STORAGE_ROW)};

#define CONSTANT(constant, ...) constant,
static const asc_dtype listed[] = {ASC_DTYPE_NONE,
                                   ASC_DTYPE_TABLE(CONSTANT) ASC_STORAGE_DTYPE_TABLE(CONSTANT)};

static const char *name_in_list(int place)
{
    return (size_t)place < ASC_COUNT_OF(listed) ? dtypes[listed[place]].name : NULL;
}

size_t asc_dtype_size(asc_dtype dtype)
{
    return (size_t)dtype < ASC_COUNT_OF(dtypes) ? dtypes[dtype].bytes : 0;
}

const char *asc_dtype_name(asc_dtype dtype)
{
    return asc_dtype_size(dtype) ? dtypes[dtype].name : "unknown";
}

asc_dtype_kind asc_dtype_kind_of(asc_dtype dtype)
{
    return (size_t)dtype < ASC_COUNT_OF(dtypes) ? dtypes[dtype].kind : ASC_KIND_NONE;
}

asc_status asc_dtype_from_name(const char *name, asc_dtype *dtype)
{
    if (!dtype)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_dtype_from_name: dtype is NULL");
    *dtype = listed[asc_value_from_name("dtype", name, name_in_list)];
    return *dtype ? ASC_OK : ASC_ERR_DTYPE;
}
