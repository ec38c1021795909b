/* Memory, text and lists that are freed all at once. They are for a helper and for the command,
 * which end with a message if memory runs out, so none of these fails. */
#ifndef ASC_LOADER_MEMORY_H
#define ASC_LOADER_MEMORY_H

#include "runtime/core/error.h"

/* Zeroed. */
__attribute__((returns_nonnull)) void *loader_allocate(size_t count, size_t size);
#define LOADER_NEW(type, count) ((type *)loader_allocate(count, sizeof(type)))

/* Frees what was allocated since the last loader_keep_all. */
void loader_release(void);
void loader_keep_all(void);

__attribute__((returns_nonnull, format(printf, 1, 2))) char *loader_format(const char *format, ...);

typedef struct {
    const char **items; /* ends with NULL, unless empty */
    size_t count;
} loader_list;

void loader_add(loader_list *list, const char *item);
void loader_add_all(loader_list *list, const char *const *items, size_t count);
#define LOADER_ADD(list, ...)                                                                      \
    loader_add_all(list, (const char *[]){__VA_ARGS__},                                            \
                   sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

bool loader_contains(loader_list list, const char *item);
char *loader_join(loader_list list, const char *separator);

/* The pieces between any of `separators`, without the empty ones. `text` may be NULL. */
loader_list loader_split(const char *text, const char *separators);

/* A file's bytes and a terminator, or NULL with errno set. `size` may be NULL. */
char *loader_read(const char *path, size_t *size);

#endif
