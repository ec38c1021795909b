#include "loader/messages.h"

#include <stdarg.h>
#include <stdio.h>

void loader_say(const char *text)
{
    fputs(text, stderr);
}

void loader_note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("asccpu: note: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
}
