#include "cli/files/input.h"

#include "cli/files/npy.h"
#include "cli/text/cells.h"
#include "cli/text/table.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool starts_with(const char *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static bool is_utf16(const char *bytes, size_t size)
{
    return starts_with(bytes, size, "\xff\xfe") || starts_with(bytes, size, "\xfe\xff");
}

/* Takes long strides, so it costs next to nothing on text that passes. */
static cli_status check_text(const char *text, size_t size)
{
    enum { SNIFFED_BYTES = 4096 };
    if (memchr(text, '\0', size < SNIFFED_BYTES ? size : SNIFFED_BYTES))
        return cli_fail("this is neither .npy nor text in UTF-8, or in UTF-16 with a byte-order "
                        "mark; unpack an archive, and save a spreadsheet as CSV");
    for (const char *at = text; text + size - at > CLI_MAX_LINE_BYTES;) {
        const char *end = memrchr(at, '\n', CLI_MAX_LINE_BYTES + 1);
        end = end ? end : memrchr(at, '\r', CLI_MAX_LINE_BYTES + 1);
        if (!end) {
            cli_cursor before = {text, at, 1};
            while (before.at < before.end)
                cli_skip_line(&before);
            return cli_fail("line %" PRIu64 " is longer than the limit of %s; use a .npy file",
                            before.line, cli_size(CLI_MAX_LINE_BYTES).text);
        }
        at = end + 1;
    }
    return CLI_DONE;
}

static cli_status read_text(const char *text, size_t size, const cli_read_request *request,
                            cli_array *array)
{
    const size_t mark = starts_with(text, size, "\ufeff") ? strlen("\ufeff") : 0;
    CLI_TRY(check_text(text, size));
    return cli_table_read(text + mark, size - mark, request, array);
}

static cli_status read_utf16(const char *bytes, size_t size, const cli_read_request *request,
                             cli_array *array)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return cli_fail("cannot convert UTF-16: %s", strerror(errno));
    size_t left = size, room = size / 2 * 3;
    char *text = malloc(room), *from = (char *)bytes, *to = text;
    cli_status status;
    if (!text)
        status = cli_fail("out of memory");
    else if (iconv(converter, &from, &left, &to, &room) == (size_t)-1)
        status = cli_fail("the UTF-16 is damaged at byte %zu", size - left);
    else
        status = read_text(text, (size_t)(to - text), request, array);
    free(text);
    iconv_close(converter);
    return status;
}

static cli_status read_npy(const char *bytes, size_t size, const cli_read_request *request,
                           cli_array *array)
{
    CLI_TRY(cli_npy_read(bytes, size, array));
    if (request->user.skip_lines)
        return cli_fail("--skip-lines is for text, and this is .npy");
    if (request->user.columns)
        CLI_TRY(cli_array_pick_columns(array, request->user.columns));
    const asc_dtype_kind kind = asc_dtype_kind_of(array->tensor.dtype);
    asc_dtype dtype = request->user.dtype;
    if (!dtype && kind != ASC_KIND_FLOAT && kind != ASC_KIND_COMPLEX)
        dtype = request->integer_dtype;
    return dtype ? cli_array_convert(array, dtype) : CLI_DONE;
}

cli_status cli_read_memory(const char *bytes, size_t size, const cli_read_request *request,
                           cli_array *array)
{
    if (cli_is_npy(bytes, size))
        return read_npy(bytes, size, request, array);
    return (is_utf16(bytes, size) ? read_utf16 : read_text)(bytes, size, request, array);
}

typedef struct {
    char *bytes;
    size_t size;
    size_t mapped;
} contents;

/* A stream may never end, so what has come is checked whenever the buffer is full. */
static cli_status grow(contents *c)
{
    if (!cli_is_npy(c->bytes, c->size) && !is_utf16(c->bytes, c->size))
        CLI_TRY(check_text(c->bytes, c->size));
    const bool fits = c->size / (size_t)getpagesize() < (size_t)sysconf(_SC_PHYS_PAGES) / 2;
    char *larger = fits ? mremap(c->bytes, c->mapped, 2 * c->mapped, MREMAP_MAYMOVE) : MAP_FAILED;
    if (larger == MAP_FAILED)
        return cli_fail("out of memory after reading %s", cli_size((double)c->size).text);
    c->bytes = larger;
    c->mapped *= 2;
    return CLI_DONE;
}

static cli_status load(int descriptor, contents *c)
{
    struct stat file;
    if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
        lseek(descriptor, 0, SEEK_CUR) == 0) {
        c->size = c->mapped = (size_t)file.st_size;
        c->bytes = mmap(NULL, c->mapped, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (c->bytes != MAP_FAILED)
            return CLI_DONE;
    }
    *c = (contents){.mapped = 1 << 16};
    c->bytes = mmap(NULL, c->mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (c->bytes == MAP_FAILED)
        return cli_fail("out of memory");
    for (;;) {
        const ssize_t count = read(descriptor, c->bytes + c->size, c->mapped - c->size);
        if (count <= 0)
            return count == 0 ? CLI_DONE : cli_fail("%s", strerror(errno));
        c->size += (size_t)count;
        if (c->size == c->mapped)
            CLI_TRY(grow(c));
    }
}

cli_status cli_read_file(const char *path, cli_read_request request, cli_array *array)
{
    const bool standard = strcmp(path, "-") == 0;
    request.name = standard ? "standard input" : path;
    request.notes = stderr;
    const int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cli_fail("%s: %s", path, strerror(errno));
    contents c;
    cli_status status = load(descriptor, &c);
    if (!standard)
        close(descriptor);
    if (status == CLI_DONE)
        status = cli_read_memory(c.bytes, c.size, &request, array);

    const bool keeps_text =
        status == CLI_DONE && request.keeps_text && !cli_is_npy(c.bytes, c.size);
    if (keeps_text || (status == CLI_DONE && !array->memory)) {
        array->text_bytes = keeps_text ? c.size : 0;
        array->mapping = c.bytes;
        array->mapping_bytes = c.mapped;
    } else if (c.bytes != MAP_FAILED) {
        munmap(c.bytes, c.mapped);
    }
    if (status != CLI_DONE)
        cli_set_error("%s: %s", request.name, cli_last_error());
    return status;
}

bool cli_keeps_text(const cli_array *array)
{
    return array->text_bytes > 0;
}

cli_status cli_read_again(const cli_array *array, cli_read_request request, asc_dtype dtype,
                          cli_array *again)
{
    request.user.dtype = dtype;
    request.notes = NULL;
    return cli_read_memory(array->mapping, array->text_bytes, &request, again);
}

void cli_drop_text(cli_array *array)
{
    if (!cli_keeps_text(array))
        return;
    munmap(array->mapping, array->mapping_bytes);
    *array = (cli_array){array->tensor, array->memory};
}
