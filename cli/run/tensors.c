#include "cli/run/tensors.h"

#include "cli/files/input.h"
#include "cli/files/npy.h"

#include <asccpu/storage.h>

#include <string.h>

bool run_is_raw(const char *path)
{
    const char *extension = path ? strrchr(path, '.') : NULL;
    return extension && strcasecmp(extension, ".bin") == 0;
}

asc_tensor run_tensor_copy(const asc_tensor *tensor)
{
    const size_t size = asc_dtype_size(tensor->dtype);
    const uint64_t count = asc_tensor_count(tensor);
    const bool is_packed = asc_tensor_is_contiguous(tensor);
    char *to = loader_allocate(count, size);
    if (is_packed && count)
        memcpy(to, tensor->data, count * size);
    for (uint64_t i = 0; !is_packed && i < count; i++) {
        int64_t offset = 0, rest = (int64_t)i;
        for (uint32_t axis = tensor->rank; axis-- > 0; rest /= tensor->shape[axis])
            offset += rest % tensor->shape[axis] * tensor->strides[axis];
        memcpy(to + i * size, (const char *)tensor->data + offset * (int64_t)size, size);
    }
    return asc_tensor_make(to, tensor->dtype, tensor->rank, tensor->shape);
}

/* `found` is packed. */
static cli_status reshape(const char *path, const asc_tensor *found, asc_operand *operand)
{
    const asc_tensor *like = operand->has_shape ? &operand->tensor : found;
    const asc_tensor made = asc_tensor_make(found->data, found->dtype, like->rank, like->shape);
    if (asc_tensor_count(&made) != asc_tensor_count(found))
        return cli_fail("%s holds %" PRIu64 " elements of %s, which do not make the shape %s", path,
                        asc_tensor_count(found), asc_dtype_name(found->dtype),
                        cli_tuple_of(like->shape, like->rank).text);
    operand->tensor = made;
    return CLI_DONE;
}

static cli_status take_raw(const char *path, const char *bytes, size_t size, asc_dtype dtype,
                           asc_operand *operand)
{
    const uint32_t bits = asc_dtype_bits(dtype);
    if (size * 8 % bits)
        return cli_fail("%s has %zu bytes, which is no whole number of %s", path, size,
                        asc_dtype_name(dtype));
    const uint64_t asked = operand->has_shape ? asc_tensor_count(&operand->tensor) : 0;
    const uint64_t count =
        asked && asc_storage_bytes(dtype, asked) == size ? asked : size * 8 / bits;
    void *elements = bits % 8 ? memcpy(loader_allocate(count + 1, 1), bytes, size) : (void *)bytes;
    asc_storage_unpack(dtype, elements, count);
    const asc_tensor found = asc_tensor_make(elements, dtype, 1, (int64_t[]){(int64_t)count});
    return reshape(path, &found, operand);
}

static asc_tensor new_like(const asc_tensor *tensor, asc_dtype dtype)
{
    return asc_tensor_make(loader_allocate(asc_tensor_count(tensor), asc_dtype_size(dtype)), dtype,
                           tensor->rank, tensor->shape);
}

asc_tensor run_tensor_widened(const asc_tensor *tensor)
{
    if (asc_dtype_kind_of(tensor->dtype) != ASC_KIND_STORAGE)
        return *tensor;
    const asc_tensor wide = new_like(tensor, asc_dtype_widened(tensor->dtype));
    asc_storage_widen(tensor->dtype, wide.data, tensor->data, asc_tensor_count(tensor));
    return wide;
}

/* Files hold the values of a storage dtype in a wider one. */
static cli_status narrow(const char *path, asc_dtype dtype, asc_tensor *tensor)
{
    if (asc_dtype_kind_of(dtype) != ASC_KIND_STORAGE || tensor->dtype != asc_dtype_widened(dtype))
        return CLI_DONE;
    const asc_tensor wide = *tensor;
    *tensor = new_like(&wide, dtype);
    return asc_storage_narrow(dtype, tensor->data, wide.data, asc_tensor_count(&wide)) == ASC_OK
               ? CLI_DONE
               : cli_fail("%s: %s", path, asc_last_error());
}

cli_status run_tensor_read(const char *path, cli_read_options options, asc_dtype usual,
                           asc_operand *operand)
{
    options.dtype = operand->tensor.dtype ? operand->tensor.dtype : options.dtype;
    size_t size;
    const char *bytes = run_is_raw(path) ? loader_read(path, &size) : NULL;
    if (bytes && !cli_is_npy(bytes, size) &&
        (options.dtype || operand->has_shape || memchr(bytes, 0, size)))
        return options.dtype ? take_raw(path, bytes, size, options.dtype, operand)
                             : cli_misuse("%s holds raw elements: give it as %s:SHAPE:DTYPE, such "
                                          "as :8,2048:float16",
                                          path, path);
    const asc_dtype asked = options.dtype;
    options.dtype = asc_dtype_widened(options.dtype);
    const cli_read_request request = {.user = options, .text_dtype = asc_dtype_widened(usual)};
    cli_array array = {0};
    const cli_status status = cli_read_file(path, request, &array);
    asc_tensor found = status == CLI_DONE ? run_tensor_copy(&array.tensor) : (asc_tensor){0};
    cli_array_free(&array);
    CLI_TRY(status);
    CLI_TRY(narrow(path, asked, &found));
    return reshape(path, &found, operand);
}

cli_status run_tensor_write(const char *path, cli_format format, const asc_tensor *tensor)
{
    const uint64_t count = asc_tensor_count(tensor);
    if (format == CLI_FORMAT_BY_NAME && run_is_raw(path)) {
        const asc_tensor packed =
            asc_dtype_bits(tensor->dtype) % 8 ? run_tensor_copy(tensor) : *tensor;
        asc_storage_pack(packed.dtype, packed.data, count);
        return cli_output_bytes(path, packed.data, asc_storage_bytes(packed.dtype, count));
    }
    const asc_tensor wide = run_tensor_widened(tensor);
    cli_output output;
    CLI_TRY(cli_output_open(&output, path, format, &wide, 0));
    return cli_output_close(&output, cli_output_write(&output, wide.data, count));
}
