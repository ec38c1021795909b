/* Our half is a class that converts to and from float, so C++ cannot choose a type for
 * `c ? a_half : a_float`. Where one side is a variable and the other is a number or a sum, this
 * pass hands the variable to a call that widens a half and leaves any other type as it is. */
#include "loader/rewrite/rewrite.h"

#include <string.h>

static const char ends[] = "; , ) ] } ? :";

/* The end of `a`, `a[i].b` or `*p`; 0 if nothing like it starts here. */
static size_t end_of_variable(const cxx_tokens *tokens, size_t i)
{
    i += cxx_is(tokens, i, "*");
    if (!cxx_is_word(tokens, i) || cxx_is_among(tokens, i, "__null nullptr throw"))
        return 0;
    for (i++; !cxx_is_among(tokens, i, ends); i = cxx_skip(tokens, i))
        if (cxx_is_among(tokens, i, ". ->") && cxx_is_word(tokens, i + 1))
            i++;
        else if (!cxx_is(tokens, i, "["))
            return 0;
    return i;
}

static bool is_number(const cxx_token *token)
{
    return token->kind == CXX_LITERAL && strchr("0123456789.", *token->text);
}

static size_t end_of_operand(const cxx_tokens *tokens, size_t i)
{
    while (i < tokens->count && !cxx_is_among(tokens, i, ends))
        i = cxx_skip(tokens, i);
    return i;
}

static bool is_computed(const cxx_tokens *tokens, size_t first)
{
    while (cxx_is(tokens, first, "(") && cxx_is_among(tokens, cxx_skip(tokens, first), ends))
        first++;
    const size_t end = end_of_operand(tokens, first);
    return end > first && !cxx_find(tokens, first, end, "=") &&
           (is_number(&tokens->items[end - 1]) || cxx_is(tokens, first, "float") ||
            (cxx_is(tokens, first, "(") && cxx_is(tokens, first + 1, "float")) ||
            (cxx_is(tokens, first, "static_cast") && cxx_is(tokens, first + 2, "float")) ||
            cxx_find(tokens, first + 1, end, "+ - * /"));
}

static void widen(cxx_tokens *tokens, size_t variable, size_t other)
{
    const size_t end = end_of_variable(tokens, variable);
    if (end && is_computed(tokens, other)) {
        cxx_insert(tokens, &tokens->items[variable].before, " ::asc_compat::widened(");
        cxx_insert(tokens, &tokens->items[end - 1].after, ")");
    }
}

void cxx_rewrite_choices(cxx_tokens *tokens)
{
    size_t first = 1; /* past the header that declares the call */
    while (first < tokens->count && !cxx_is(tokens, first, "by_bytes"))
        first++;
    bool has_halves = false;
    for (size_t i = first; i < tokens->count && !has_halves; i++)
        has_halves = !tokens->items[i].is_system && cxx_is_among(tokens, i, "half bfloat16_t");
    for (size_t i = first; i < tokens->count && has_halves; i++) {
        if (tokens->items[i].is_system || !cxx_is(tokens, i, "?"))
            continue;
        const size_t colon = end_of_operand(tokens, i + 1);
        if (cxx_is(tokens, colon, ":")) {
            widen(tokens, i + 1, colon + 1);
            if (!cxx_is(tokens, end_of_operand(tokens, colon + 1), "?"))
                widen(tokens, colon + 1, i + 1);
        }
    }
}
