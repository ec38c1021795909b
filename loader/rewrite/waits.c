/* Finds, by their names alone, the functions in which a SIMT thread may wait for others. */
#include "loader/rewrite/loops.h"

#include <string.h>

static bool has_part(const cxx_token *word, const char *parts)
{
    for (size_t length; *parts; parts += length + (parts[length] == ' '))
        if (memmem(word->text, word->length, parts, length = strcspn(parts, " ")))
            return true;
    return false;
}

static bool is_waiting_call(const cxx_tokens *tokens, size_t i, const cxx_waiters *waiters)
{
    if (!cxx_is_word(tokens, i) || !cxx_is_among(tokens, i + 1, "( <"))
        return false;
    for (size_t each = 0; each < waiters->count; each++)
        if (cxx_are_alike(tokens, i, waiters->names[each]))
            return true;
    return has_part(&tokens->items[i], "syncthreads ThreadBarrier thread_barrier Warp warp_ shfl "
                                       "ballot activemask _reduce_ sync_workitems") ||
           cxx_is_among(tokens, i, "asc_all asc_any __all __any");
}

/* The name of the outermost function around the token, or 0. */
static size_t function_around(const cxx_tokens *tokens, size_t i)
{
    size_t name = 0;
    while ((i = cxx_enclosing(tokens, i))) {
        const size_t close = i - 1 - cxx_is_among(tokens, i - 1, "const noexcept");
        if (cxx_is(tokens, i, "{") && cxx_is(tokens, close, ")") && tokens->items[close].partner)
            name = tokens->items[close].partner - 1;
    }
    return name && cxx_is(tokens, name, ">") && cxx_angle_partner(tokens, name)
               ? cxx_angle_partner(tokens, name) - 1
               : name;
}

void cxx_find_waiters(const cxx_tokens *tokens, cxx_waiters *waiters)
{
    *waiters = (cxx_waiters){0};
    for (size_t known = SIZE_MAX; known != waiters->count;) {
        known = waiters->count;
        for (size_t i = 1; i < tokens->count && waiters->count < CXX_MOST_WAITERS; i++) {
            const size_t name = !tokens->items[i].is_system && is_waiting_call(tokens, i, waiters)
                                    ? function_around(tokens, i)
                                    : 0;
            if (cxx_is_word(tokens, name) && !is_waiting_call(tokens, name, waiters))
                waiters->names[waiters->count++] = name;
        }
    }
}

bool cxx_may_wait(const cxx_tokens *tokens, size_t first, size_t end, const cxx_waiters *waiters)
{
    bool has_atomic = false;
    for (size_t i = first; i < end; i++) {
        if (is_waiting_call(tokens, i, waiters))
            return true;
        has_atomic |= has_part(&tokens->items[i], "atomic Atomic");
    }
    return waiters->count == CXX_MOST_WAITERS ||
           (has_atomic && cxx_mentions(tokens, first, end, "while"));
}
