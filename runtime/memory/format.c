/* printf as the device has it: each value prints as what it is, whatever size the format gives. */
#include "runtime/core/block.h"

#include <asccpu/print.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LONGEST_LAYOUT = 16 };

/* `layout` has the flags, width and precision. */
static void print_value(FILE *to, const char *layout, char conversion, asc_scalar value)
{
    char format[LONGEST_LAYOUT + 8];
    const bool is_real = strchr("aefgAEFG", conversion) != NULL;
    snprintf(format, sizeof format, "%%%s%s%c", layout, strchr("diouxX", conversion) ? "j" : "",
             conversion);
    const uint64_t bits =
        value.kind == ASC_KIND_FLOAT ? (uint64_t)asc_scalar_to_int(value) : value.bits;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    if (is_real)
        fprintf(to, format, asc_scalar_to_double(value));
    else if (conversion == 'c')
        fprintf(to, format, (int)bits);
    else if (conversion == 's' && value.kind != ASC_KIND_NONE)
        fputs("(no string)", to);
    else if (conversion == 's' || conversion == 'p')
        fprintf(to, format, (void *)(uintptr_t)bits); /* NOLINT(performance-no-int-to-ptr) */
    else
        fprintf(to, format, (uintmax_t)bits);
#pragma GCC diagnostic pop
}

/* What is not understood, or has no value, is printed as it stands. */
static void print_all(FILE *to, const char *format, const asc_scalar *values, size_t count)
{
    for (const asc_scalar *next = values; *format;) {
        const size_t flags = *format == '%' ? strspn(format + 1, "#0123456789+-. ") : 0;
        const char *last = format + 1 + flags;
        last += strspn(last, "hjlLtz");
        if (*format != '%' || flags > LONGEST_LAYOUT || !*last || next == values + count ||
            !strchr("acdefgiopsuxAEFGX", *last)) {
            fputc(*format, to);
            format += format[0] == '%' && format[1] == '%' ? 2 : 1;
            continue;
        }
        char layout[LONGEST_LAYOUT + 1];
        snprintf(layout, sizeof layout, "%.*s", (int)flags, format + 1);
        asc_scalar value = *next++;
        /* A negative int is 32 bits wide, unless the format says more. */
        if (last == format + 1 + flags && strchr("ouxX", *last) && value.kind == ASC_KIND_SIGNED &&
            (int64_t)value.bits == (int32_t)value.bits)
            value.bits = (uint32_t)value.bits;
        print_value(to, layout, *last, value);
        format = last + 1;
    }
}

void asc_print_values_at(asc_site site, const char *format, const asc_scalar *values, size_t count)
{
    asc_block *block = asc_block_enter(site, "asc_print_values");
    char *text = NULL;
    size_t length;
    if (!block)
        return;
    FILE *to = open_memstream(&text, &length);
    if (to)
        print_all(to, format, values, count);
    if (!to || fclose(to) != 0)
        asc_fault(block, ASC_ERR_MEMORY, "cannot format the text");
    asc_printf_at(site, "%s", text);
    free(text);
}

uint64_t asc_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
