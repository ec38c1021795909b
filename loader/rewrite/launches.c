/* Rewrites     kernel<<<configuration>>>(arguments)
 * as           (::asc_program::Launch().with(configuration), kernel(arguments))
 *
 * The call is an ordinary one, so overloads, deduction and conversions are the compiler's. The
 * kernel's first statement then takes over the pending launch: see kernels.c. */
#include "loader/rewrite/rewrite.h"

#include <string.h>

#include <stdlib.h>

static bool is_name(const cxx_tokens *tokens, size_t i)
{
    return cxx_is_word(tokens, i) &&
           !cxx_is_among(tokens, i, "if else for while do switch return constexpr operator");
}

/* A formatter may have split the brackets into `<< <` and `>> >`. */
static bool opens_configuration(const cxx_tokens *tokens, size_t i)
{
    return cxx_is(tokens, i, "<") && cxx_is(tokens, i + 1, "<") && cxx_is(tokens, i + 2, "<") &&
           cxx_touches_next(tokens, i) && !cxx_is(tokens, i - 1, "operator");
}

/* The first token of the expression that ends at `last`; 0 if none does. */
static size_t callee_start(const cxx_tokens *tokens, size_t last)
{
    for (size_t i = last;;) {
        if (cxx_is_among(tokens, i, ") ]")) {
            i = tokens->items[i].partner;
            if (!i || !(is_name(tokens, i - 1) || cxx_is_among(tokens, i - 1, "] >")))
                return i;
            i--;
            continue;
        }
        if (cxx_is(tokens, i, ">"))
            i = cxx_angle_partner(tokens, i) - 1;
        if (!is_name(tokens, i))
            return 0;
        i -= cxx_is(tokens, i - 1, "template");
        if (cxx_is(tokens, i - 1, "::") && !is_name(tokens, i - 2) && !cxx_is(tokens, i - 2, ">"))
            return i - 1;
        if (!cxx_is_among(tokens, i - 1, ":: . ->"))
            return i;
        i -= 2;
    }
}

/* The `(` of the arguments; 0 if there is none. A `>>>(` may also close three templates, and a `<`
 * may be a comparison, so it is the first that the open templates leave free, or else the last. */
static size_t arguments_start(const cxx_tokens *tokens, size_t first)
{
    size_t found = 0, open = 0, run = 0;
    for (size_t i = first; i < tokens->count; i = cxx_skip(tokens, i)) {
        if (cxx_is_among(tokens, i, "; ) ] }") || opens_configuration(tokens, i))
            break;
        if (cxx_is(tokens, i, ">")) {
            run++;
            continue;
        }
        if (run >= 3 && cxx_is(tokens, i, "(") && tokens->items[i].partner) {
            found = i;
            if (open + 3 <= run)
                break;
        }
        open -= run < open ? run : open;
        run = 0;
        open += cxx_is(tokens, i, "<") && cxx_is_word(tokens, i - 1) &&
                !cxx_is_among(tokens, i + 1, "< =");
    }
    return found;
}

/* The callee moves, and not the configuration, which may hold line markers. */
static bool rewrite_launch(cxx_tokens *tokens, size_t brackets)
{
    cxx_token *items = tokens->items;
    const size_t callee = callee_start(tokens, brackets - 1);
    const size_t arguments = callee ? arguments_start(tokens, brackets + 3) : 0;
    if (!arguments)
        return false;

    char *name = NULL;
    size_t length;
    FILE *text = open_memstream(&name, &length);
    if (text)
        cxx_spell(tokens, callee, brackets, text);
    if (!text || fclose(text) != 0)
        tokens->is_out_of_memory = true;
    else
        cxx_insert(tokens, &items[arguments].before, "), %s", name);
    free(name);
    cxx_insert(tokens, &items[callee].before, "(::asc_program::Launch().with(");
    cxx_erase(tokens, callee, brackets + 3);
    cxx_erase(tokens, arguments - 3, arguments);
    cxx_insert(tokens, &items[items[arguments].partner].after, ")");
    return true;
}

size_t cxx_rewrite_launches(cxx_tokens *tokens)
{
    size_t count = 0;
    for (size_t i = 1; i < tokens->count; i++)
        count += opens_configuration(tokens, i) && rewrite_launch(tokens, i);
    return count;
}

/* In an operator they stand in functions for a host program, which nothing calls. */
size_t cxx_erase_launches(cxx_tokens *tokens)
{
    size_t count = 0;
    for (size_t i = 1; i + 2 < tokens->count; i++) {
        if (strncmp(tokens->items[i].text, "<<<", 3) != 0 || cxx_is(tokens, i - 1, "operator"))
            continue;
        size_t first = i;
        while (first > 1 && !cxx_is_among(tokens, first - 1, "; { } ) else"))
            first--;
        const size_t end = cxx_find(tokens, i, tokens->count, "; }");
        cxx_erase(tokens, first, end);
        count++;
    }
    return count;
}
