/* Arrays that grow. A list is a struct of `items`, `count` and `capacity`; zeros are an empty one.
 */
#ifndef ASC_CORE_LIST_H
#define ASC_CORE_LIST_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define ASC_LIST_OF(type)                                                                          \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

static inline bool asc_list_grow(void *items_field, size_t *capacity, size_t needed, size_t size)
{
    const size_t grown = needed > 2 * *capacity ? needed + 15 : 2 * *capacity;
    void *items;
    memcpy(&items, items_field, sizeof items);
    if (!(items = reallocarray(items, grown, size)))
        return false;
    memcpy(items_field, &items, sizeof items);
    *capacity = grown;
    return true;
}

/* Makes room for `more` items; false if memory is out. */
#define asc_list_reserve(list, more)                                                               \
    ((list)->count + (more) <= (list)->capacity ||                                                 \
     asc_list_grow((void *)&(list)->items, &(list)->capacity, (list)->count + (more),              \
                   sizeof(__typeof__(*(list)->items))))

/* Unlike qsort, it takes the NULL of an empty list. */
#define asc_list_sort(list, compare)                                                               \
    ((list)->count ? qsort((void *)(list)->items, (list)->count,                                   \
                           sizeof(__typeof__(*(list)->items)), compare)                            \
                   : (void)0)

/* For a comparison function: returns unless the two are equal. */
#define ASC_ORDER_BY(a, b)                                                                         \
    do {                                                                                           \
        if ((a) != (b))                                                                            \
            return (a) < (b) ? -1 : 1;                                                             \
    } while (0)

#endif
