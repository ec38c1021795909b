#include "cli/files/output.h"

#include "cli/files/drafts.h"
#include "cli/files/npy.h"
#include "cli/text/print.h"

#include <asccpu/tiling.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 16 };

static const char *const format_names[] = {
    [CLI_FORMAT_NPY] = "npy", [CLI_FORMAT_CSV] = "csv", [CLI_FORMAT_TSV] = "tsv"};

const char *cli_format_name(cli_format format)
{
    return format_names[format];
}

cli_format cli_format_from_name(const char *name)
{
    for (cli_format format = CLI_FORMAT_NPY; format <= CLI_FORMAT_TSV; format++)
        if (strcasecmp(name, format_names[format]) == 0)
            return format;
    return CLI_FORMAT_BY_NAME;
}

bool cli_is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static cli_status cannot_write(const cli_output *output)
{
    return cli_fail("cannot write %s: %s", output->name, strerror(errno));
}

static cli_status write_bytes(const cli_output *output, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(output->descriptor, (const char *)bytes + done, size - done);
        if (count < 0)
            return cannot_write(output);
        done += (size_t)count;
    }
    return CLI_DONE;
}

static cli_status open_descriptor(cli_output *output, const char *path)
{
    struct stat file;
    if (cli_is_standard_output(path)) {
        output->name = "standard output";
        output->descriptor = dup(STDOUT_FILENO);
    } else if (stat(path, &file) == 0 &&
               (!S_ISREG(file.st_mode) || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0)) {
        output->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    } else {
        output->is_draft = true;
        return cli_draft_open(path, &output->descriptor);
    }
    return output->descriptor < 0 ? cannot_write(output) : CLI_DONE;
}

static cli_status check_room(const cli_output *output, double own_bytes, double all_bytes)
{
    struct stat file;
    struct statvfs disk;
    struct rlimit limit;
    const char *bound = output->format == CLI_FORMAT_NPY ? "" : "at least ";
    if (fstat(output->descriptor, &file) != 0 || !S_ISREG(file.st_mode))
        return CLI_DONE;
    /* Some network and FUSE file systems report no size at all. */
    if (fstatvfs(output->descriptor, &disk) == 0 && disk.f_blocks > 0) {
        const double free_bytes = (double)disk.f_bavail * (double)disk.f_frsize;
        if (all_bytes > free_bytes)
            return cli_fail("not enough disk space for %s: the result takes %s%s, and %s is free",
                            output->name, bound, cli_size(all_bytes).text,
                            cli_size(free_bytes).text);
    }
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && own_bytes > (double)limit.rlim_cur)
        return cli_fail("cannot write %s: it takes %s%s, and files are limited to %s (ulimit -f)",
                        output->name, bound, cli_size(own_bytes).text,
                        cli_size((double)limit.rlim_cur).text);
    return CLI_DONE;
}

static cli_status begin(const cli_output *output, asc_tensor stored, uint64_t more)
{
    const double count = (double)asc_tensor_count(&stored), all = count + (double)more;
    if (output->format != CLI_FORMAT_NPY)
        return check_room(output, 2 * count, 2 * all); /* a digit and a separator */
    if (isatty(output->descriptor))
        return cli_fail("will not write .npy to a terminal; use -o or a pipe");
    stored.dtype = stored.dtype == ASC_BFLOAT16 ? ASC_FLOAT32 : stored.dtype;
    const double size = (double)asc_dtype_size(stored.dtype);
    const cli_npy_header header = cli_npy_header_for(&stored);
    CLI_TRY(
        check_room(output, (double)header.size + count * size, (double)header.size + all * size));
    return write_bytes(output, header.bytes, header.size);
}

cli_status cli_output_open(cli_output *output, const char *path, cli_format format,
                           const asc_tensor *tensor, uint64_t more)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!format && dot)
        format = cli_format_from_name(dot + 1);
    *output = (cli_output){.name = path,
                           .format = format ? format : CLI_FORMAT_CSV,
                           .dtype = tensor->dtype,
                           .row_length =
                               tensor->rank > 1 ? (uint64_t)tensor->shape[tensor->rank - 1] : 1};
    CLI_TRY(open_descriptor(output, path));
    const cli_status status = begin(output, *tensor, more);
    return status == CLI_DONE ? CLI_DONE : cli_output_close(output, status);
}

static cli_status write_text(cli_output *output, const char *element, uint64_t count)
{
    const size_t size = asc_dtype_size(output->dtype);
    const char delimiter = output->format == CLI_FORMAT_TSV ? '\t' : ',';
    while (count > 0) {
        char text[BUFFER_BYTES], *at = text;
        for (; count > 0 && text + sizeof text - at > CLI_ELEMENT_TEXT_BYTES; count--) {
            at = cli_print_element(at, output->dtype, element);
            element += size;
            output->column = output->column + 1 < output->row_length ? output->column + 1 : 0;
            *at++ = (char)(output->column ? delimiter : '\n');
        }
        CLI_TRY(write_bytes(output, text, (size_t)(at - text)));
    }
    return CLI_DONE;
}

static cli_status write_widened(const cli_output *output, const uint16_t *elements, uint64_t count)
{
    float widened[BUFFER_BYTES / sizeof(float)];
    for (uint64_t done = 0, piece; done < count; done += piece) {
        piece = asc_min_u64(count - done, sizeof widened / sizeof widened[0]);
        for (uint64_t i = 0; i < piece; i++)
            widened[i] = asc_bfloat16_to_float(elements[done + i]);
        CLI_TRY(write_bytes(output, widened, piece * sizeof(float)));
    }
    return CLI_DONE;
}

cli_status cli_output_write(cli_output *output, const void *elements, uint64_t count)
{
    if (output->format != CLI_FORMAT_NPY)
        return write_text(output, elements, count);
    if (output->dtype == ASC_BFLOAT16)
        return write_widened(output, elements, count);
    return write_bytes(output, elements, count * asc_dtype_size(output->dtype));
}

cli_status cli_output_close(cli_output *output, cli_status status)
{
    if (status == CLI_DONE && output->is_draft)
        status = cli_draft_keep(output->descriptor);
    if (close(output->descriptor) != 0 && status == CLI_DONE)
        status = cannot_write(output);
    return status;
}

cli_status cli_output_bytes(const char *path, const void *bytes, size_t size)
{
    cli_output output = {.name = path};
    CLI_TRY(open_descriptor(&output, path));
    return cli_output_close(&output, write_bytes(&output, bytes, size));
}
