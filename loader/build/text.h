/* C++ source as tokens, and the names in it. */
#ifndef ASC_LOADER_BUILD_TEXT_H
#define ASC_LOADER_BUILD_TEXT_H

#include "loader/memory.h"

bool loader_is(const char *a, const char *b);
bool loader_starts(const char *text, const char *start);
bool loader_ends(const char *text, const char *end);

/* Whether it is one of `words`, which spaces separate. */
bool loader_among(const char *word, const char *words);

/* Whether they differ only as AddCustom and add_custom do. */
bool loader_same_name(const char *a, const char *b);

void loader_add_new(loader_list *list, const char *item);
void loader_append(loader_list *list, loader_list more);

/* Words, numbers, quoted literals and single marks, without comments and directives. `text` may be
 * NULL. */
loader_list loader_tokens(const char *text);

/* Where the token that starts at `at` ends. */
const char *loader_token_end(const char *at);

bool loader_is_word(const char *token);

/* A token, or "" past either end. */
const char *loader_token(loader_list tokens, size_t index);

/* The index of the bracket that closes the one at `open`, or the count. */
size_t loader_closing(loader_list tokens, size_t open);

/* What commas separate between the bracket at `open` and its mate. Empty pieces are left out, and
 * the result ends with one. */
loader_list *loader_arguments(loader_list tokens, size_t open);

/* The tokens as source again. */
const char *loader_spell(loader_list tokens);

/* Text to pointers. Zeroed, it is empty. */
typedef struct {
    struct loader_pair **buckets;
} loader_map;

/* The place of the key's value, which is NULL at first. */
const void **loader_map_at(loader_map *map, const char *key);

#endif
