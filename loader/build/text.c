#include "loader/build/text.h"

#include <ctype.h>
#include <string.h>

#include <xxhash.h>

bool loader_is(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool loader_starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool loader_ends(const char *text, const char *end)
{
    const size_t length = strlen(text);
    return length >= strlen(end) && loader_is(text + length - strlen(end), end);
}

bool loader_among(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool loader_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

void loader_add_new(loader_list *list, const char *item)
{
    if (!loader_contains(*list, item))
        loader_add(list, item);
}

void loader_append(loader_list *list, loader_list more)
{
    loader_add_all(list, more.items, more.count);
}

bool loader_is_word(const char *token)
{
    return isalpha((unsigned char)*token) || *token == '_';
}

/* Where `stop` next stands without a backslash, or else where the line ends. */
static const char *find_in_line(const char *at, char stop)
{
    for (; *at && *at != '\n' && *at != stop; at++)
        if (*at == '\\' && at[1])
            at += at[1] == '\r' && at[2] ? 2 : 1;
    return at;
}

const char *loader_token_end(const char *at)
{
    const char *end = at + 1;
    if (*at == '"' || *at == '\'') {
        end = find_in_line(end, *at);
        return end + (*end == *at);
    }
    const bool is_number = isdigit((unsigned char)*at);
    while ((is_number || loader_is_word(at)) &&
           (loader_is_word(end) || isdigit((unsigned char)*end) ||
            (is_number && (*end == '.' || *end == '\''))))
        end++;
    return end;
}

loader_list loader_tokens(const char *text)
{
    loader_list tokens = {0};
    char *room = LOADER_NEW(char, text ? 2 * strlen(text) + 1 : 1);
    for (const char *at = text, *end; at && *at; at = end) {
        if (*at == '#' || (*at == '/' && at[1] == '/')) {
            end = find_in_line(at, '\n');
        } else if (*at == '/' && at[1] == '*') {
            end = strstr(at + 2, "*/");
            end = end ? end + 2 : NULL;
        } else if (isspace((unsigned char)*at)) {
            end = at + 1;
        } else {
            end = loader_token_end(at);
            loader_add(&tokens, room);
            room = (char *)mempcpy(room, at, (size_t)(end - at)) + 1;
        }
    }
    return tokens;
}

const char *loader_token(loader_list tokens, size_t index)
{
    return index < tokens.count ? tokens.items[index] : "";
}

static int nesting(const char *token)
{
    return (*token == '(' || *token == '[' || *token == '{') -
           (*token == ')' || *token == ']' || *token == '}');
}

size_t loader_closing(loader_list tokens, size_t open)
{
    for (int depth = 0; open < tokens.count; open++)
        if ((depth += nesting(tokens.items[open])) <= 0)
            return open;
    return tokens.count;
}

loader_list *loader_arguments(loader_list tokens, size_t open)
{
    const size_t close = loader_closing(tokens, open);
    size_t commas = 0, count = 0;
    for (size_t i = open; i < close; i++)
        commas += *tokens.items[i] == ',';
    loader_list *arguments = LOADER_NEW(loader_list, commas + 2);
    int depth = 0;
    for (size_t i = open + 1; i < close; i++) {
        depth += nesting(tokens.items[i]);
        if (depth == 0 && *tokens.items[i] == ',')
            count += arguments[count].count > 0;
        else
            loader_add(&arguments[count], tokens.items[i]);
    }
    return arguments;
}

const char *loader_spell(loader_list tokens)
{
    loader_list pieces = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        const char *token = tokens.items[i];
        if (loader_is_word(loader_token(tokens, i - 1)) &&
            (loader_is_word(token) || isdigit((unsigned char)*token)))
            loader_add(&pieces, " ");
        loader_add(&pieces, token);
    }
    return loader_join(pieces, "");
}

struct loader_pair {
    struct loader_pair *next;
    const char *key;
    const void *value;
};

const void **loader_map_at(loader_map *map, const char *key)
{
    enum { BUCKETS = 512 };
    if (!map->buckets)
        map->buckets = LOADER_NEW(struct loader_pair *, BUCKETS);
    struct loader_pair **link = &map->buckets[XXH3_64bits(key, strlen(key)) % BUCKETS];
    while (*link && !loader_is((*link)->key, key))
        link = &(*link)->next;
    if (!*link) {
        *link = LOADER_NEW(struct loader_pair, 1);
        (*link)->key = key;
    }
    return &(*link)->value;
}
