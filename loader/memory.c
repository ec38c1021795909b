#include "loader/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct piece {
    struct piece *earlier;
    alignas(max_align_t) char bytes[];
} piece;
static piece *latest, *kept;

void *loader_allocate(size_t count, size_t size)
{
    size_t bytes;
    piece *made = __builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2
                      ? NULL
                      : calloc(1, sizeof(piece) + bytes);
    if (!made) {
        fputs("asccpu: out of memory\n", stderr);
        exit(1);
    }
    made->earlier = latest;
    latest = made;
    return made->bytes;
}

void loader_release(void)
{
    while (latest != kept) {
        piece *earlier = latest->earlier;
        free(latest);
        latest = earlier;
    }
}

void loader_keep_all(void)
{
    kept = latest;
}

char *loader_format(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const size_t bytes = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = LOADER_NEW(char, bytes);
    va_start(values, format);
    vsnprintf(text, bytes, format, values);
    va_end(values);
    return text;
}

void loader_add(loader_list *list, const char *item)
{
    if ((list->count & (list->count - 1)) == 0) {
        const char **items = LOADER_NEW(const char *, 2 * list->count + 2);
        for (size_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->count++] = item;
}

void loader_add_all(loader_list *list, const char *const *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        loader_add(list, items[i]);
}

bool loader_contains(loader_list list, const char *item)
{
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.items[i], item) == 0)
            return true;
    return false;
}

char *loader_join(loader_list list, const char *separator)
{
    size_t bytes = 1;
    for (size_t i = 0; i < list.count; i++)
        bytes += strlen(list.items[i]) + strlen(separator);
    char *text = LOADER_NEW(char, bytes), *end = text;
    for (size_t i = 0; i < list.count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), list.items[i]);
    return text;
}

loader_list loader_split(const char *text, const char *separators)
{
    loader_list pieces = {0};
    char *rest = loader_format("%s", text ? text : "");
    for (const char *word; (word = strsep(&rest, separators));)
        if (*word)
            loader_add(&pieces, word);
    return pieces;
}

char *loader_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    /* Files in /proc do not know their size. */
    char *bytes = NULL;
    size_t used = 0;
    for (size_t room = 1 << 14; !feof(file) && !ferror(file); room *= 4) {
        char *more = LOADER_NEW(char, room + 1);
        bytes = bytes ? memcpy(more, bytes, used) : more;
        used += fread(bytes + used, 1, room - used, file);
    }
    const bool failed = ferror(file);
    fclose(file);
    if (size)
        *size = used;
    return failed ? NULL : bytes;
}
