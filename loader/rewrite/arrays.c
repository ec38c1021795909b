/* Rewrites     __ubuf__ float x[4][8];
 * as           typedef float asc_array_x[4][8]; auto &x = static_array<asc_array_x>(...);
 *
 * so that such an array lies in the block's UB, and not on a stack. Elsewhere the qualifier goes.
 */
#include "loader/rewrite/rewrite.h"

#define PREFIXES "static extern volatile const alignas __attribute__"

/* Of the statement whose specifiers include token `i`; 0 if that is in none. */
static size_t statement_start(const cxx_tokens *tokens, size_t i)
{
    for (; !cxx_is_among(tokens, i - 1, "; { }"); i--) {
        if (cxx_is(tokens, i - 1, ")") && tokens->items[i - 1].partner)
            i = tokens->items[i - 1].partner;
        if (!cxx_is_among(tokens, i - 1, PREFIXES))
            return 0;
    }
    return i;
}

/* The `;` of a statement that declares arrays and nothing else; 0 for any other. */
static size_t declaration_end(const cxx_tokens *tokens, size_t i)
{
    bool has_array = false;
    for (; i < tokens->count && !cxx_is(tokens, i, ";"); i = cxx_skip(tokens, i)) {
        if (cxx_is(tokens, i, "<") && !(i = cxx_angle_partner(tokens, i)))
            return 0;
        if (cxx_is_among(tokens, i, "* & = { } ) ] typedef") ||
            (cxx_is(tokens, i, "(") && !cxx_is_among(tokens, i - 1, PREFIXES " decltype")) ||
            (cxx_is(tokens, i, ",") && !cxx_is(tokens, i - 1, "]")))
            return 0;
        has_array |= cxx_is(tokens, i, "[");
    }
    return has_array && i < tokens->count ? i : 0;
}

/* Only there can an array be a reference to memory of the block. */
static bool is_in_function(const cxx_tokens *tokens, size_t i)
{
    while ((i = cxx_enclosing(tokens, i)))
        if (cxx_is(tokens, i, "{") && cxx_is_among(tokens, i - 1, ") const noexcept"))
            return true;
    return false;
}

static void rewrite_declaration(cxx_tokens *tokens, size_t first, size_t end)
{
    cxx_token *items = tokens->items;
    cxx_insert(tokens, &items[first].before, "typedef ");
    for (size_t i = first; i < end; i = cxx_skip(tokens, i)) {
        if (cxx_is_among(tokens, i, "static extern"))
            cxx_erase(tokens, i, i + 1);
        if (cxx_is(tokens, i, "alignas")) /* each array starts a data block */
            cxx_erase(tokens, i, cxx_skip(tokens, i + 1));
        if (!cxx_is_word(tokens, i) || !cxx_is(tokens, i + 1, "["))
            continue;
        const int length = (int)items[i].length;
        cxx_insert(tokens, &items[i].before, "asc_array_");
        cxx_insert(tokens, &items[end].after,
                   " auto &%.*s = ::asc_compat::static_array<asc_array_%.*s>([] {});", length,
                   items[i].text, length, items[i].text);
    }
}

bool cxx_declares_ub_array(const cxx_tokens *tokens, size_t qualifier)
{
    const size_t first = statement_start(tokens, qualifier);
    return first && declaration_end(tokens, qualifier) && is_in_function(tokens, first);
}

size_t cxx_rewrite_arrays(cxx_tokens *tokens)
{
    size_t count = 0;
    for (size_t i = 1; i < tokens->count; i++) {
        if (!cxx_is(tokens, i, "__ubuf__"))
            continue;
        if (cxx_declares_ub_array(tokens, i)) {
            rewrite_declaration(tokens, statement_start(tokens, i), declaration_end(tokens, i));
            count++;
        }
        cxx_erase(tokens, i, i + 1);
    }
    return count;
}
