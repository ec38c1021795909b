#include "cli/run/tensors.h"

#include "cli/files/input.h"
#include "cli/files/npy.h"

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
    if (size % asc_dtype_size(dtype))
        return cli_fail("%s has %zu bytes, which is no whole number of %s", path, size,
                        asc_dtype_name(dtype));
    const asc_tensor found =
        asc_tensor_make(bytes, dtype, 1, (int64_t[]){(int64_t)(size / asc_dtype_size(dtype))});
    return reshape(path, &found, operand);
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
    cli_array array = {0};
    cli_status status =
        cli_read_file(path, (cli_read_request){.user = options, .text_dtype = usual}, &array);
    if (status == CLI_DONE) {
        const asc_tensor found = run_tensor_copy(&array.tensor);
        status = reshape(path, &found, operand);
    }
    cli_array_free(&array);
    return status;
}

cli_status run_tensor_write(const char *path, cli_format format, const asc_tensor *tensor)
{
    cli_output output;
    if (format == CLI_FORMAT_BY_NAME && run_is_raw(path))
        return cli_output_bytes(path, tensor->data, asc_tensor_bytes(tensor));
    CLI_TRY(cli_output_open(&output, path, format, tensor, 0));
    return cli_output_close(&output,
                            cli_output_write(&output, tensor->data, asc_tensor_count(tensor)));
}
