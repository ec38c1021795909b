/* Printing and asserting in a kernel. */
#include "runtime/memory/scalar.h"
#include "runtime/memory/ub.h"

#include <asccpu/print.h>

#include <stdio.h>
#include <stdlib.h>

enum { ELEMENTS_PER_LINE = 8 };

void asc_vprintf_at(asc_site site, const char *format, va_list arguments)
{
    asc_block *block = asc_block_enter(site, "asc_printf");
    char *text;
    if (!block)
        return;
    if (vasprintf(&text, format, arguments) < 0)
        asc_fault(block, ASC_ERR_MEMORY, "cannot format the text");
    flockfile(stdout);
    for (const char *line = text; *line;) {
        const int length = (int)strcspn(line, "\n");
        printf("[block %" PRIu32 "] %.*s\n", block->idx, length, line);
        line += length + (line[length] == '\n');
    }
    fflush(stdout);
    funlockfile(stdout);
    free(text);
}

void asc_printf_at(asc_site site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    asc_vprintf_at(site, format, arguments);
    va_end(arguments);
}

void asc_trap_at(asc_site site, const char *format, ...)
{
    asc_block *block = asc_block_enter(site, "asc_trap");
    if (!block)
        return;
    char cause[ASC_MESSAGE_BYTES / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    asc_fault(block, ASC_ERR_KERNEL, "%s", cause);
}

static void print_element(const unsigned char *element, asc_dtype dtype)
{
    uint64_t bits = 0;
    asc_move_element(&bits, element, asc_size_of(dtype));
    const asc_scalar value = asc_scalar_decode(bits, dtype);
    const int digits = dtype == ASC_FLOAT64 ? 17 : dtype == ASC_FLOAT32 ? 9 : 5;
    if (value.kind == ASC_KIND_FLOAT)
        printf(" %.*g", digits, asc_scalar_to_double(value));
    else if (value.kind == ASC_KIND_SIGNED)
        printf(" %" PRId64, (int64_t)value.bits);
    else
        printf(" %" PRIu64, value.bits);
}

/* Looking is no access: the checker is not told. */
static void dump(const asc_block *block, const char *label, const unsigned char *data,
                 asc_dtype dtype, uint64_t count)
{
    flockfile(stdout);
    printf("[block %" PRIu32 "] %s%s: %" PRIu64 " of %s", block->idx, label ? label : "tensor",
           asc_site_describe(block->site).text, count, asc_dtype_name(dtype));
    for (uint64_t i = 0; i < count; i++) {
        if (i % ELEMENTS_PER_LINE == 0)
            printf("\n[block %" PRIu32 "] %6" PRIu64 ":", block->idx, i);
        print_element(data + i * asc_size_of(dtype), dtype);
    }
    printf("\n");
    fflush(stdout);
    funlockfile(stdout);
}

void asc_local_dump_at(asc_site site, const char *label, asc_local tensor, uint64_t count)
{
    asc_block *block = asc_block_enter(site, "asc_local_dump");
    if (!block)
        return;
    const size_t size = asc_scalar_size(block, tensor.dtype);
    asc_require_range(block, "the count", (int64_t)count, 0, UINT32_MAX);
    dump(block, label,
         asc_local_range(block, block, asc_local_memory(tensor), tensor, count * size, 1,
                         "the tensor"),
         (asc_dtype)tensor.dtype, count);
}

void asc_global_dump_at(asc_site site, const char *label, asc_global tensor, uint64_t count)
{
    asc_block *block = asc_block_enter(site, "asc_global_dump");
    if (!block)
        return;
    asc_scalar_size(block, tensor.dtype);
    dump(block, label, count ? asc_gm_address(block, tensor, 1, "the tensor") : NULL,
         (asc_dtype)tensor.dtype, count);
}
